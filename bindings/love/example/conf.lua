---@param t table
function love.conf(t)
    t.identity = "lofx-quarry"
    t.window.title = "Quarry"
    t.window.width, t.window.height = 960, 540
    t.modules.audio = false
end

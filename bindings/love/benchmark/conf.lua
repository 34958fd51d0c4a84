---@param t table
function love.conf(t)
    t.identity = "lofx-benchmark"
    t.window.width, t.window.height, t.window.vsync = 960, 540, 0
    t.modules.audio = false
end

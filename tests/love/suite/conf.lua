function love.conf(t)
    t.identity = "lofx-tests"
    t.window.width, t.window.height, t.window.vsync = 240, 160, 0
    t.modules.audio = false
end

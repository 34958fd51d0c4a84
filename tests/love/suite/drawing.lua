-- Drawing follows love.graphics, and leaves it as it was.
local lofx = require "libs.lofx"
local rig = require "rig"
local graphics = love.graphics

local function drawChecks()
    for i = 0, 24 * 16 - 1 do
        local x, y = i % 24, math.floor(i / 24)
        graphics.setColor((x + y) % 2 * 0.8, y / 16, x / 24)
        graphics.rectangle("fill", 10 * x, 10 * y, 10, 10)
    end
end

-- Each is off the middle, so that it would show if it were upside down.
local SAMPLES = {
    particles = function(fx)
        fx:addParticles("fire", "libs/lofx/presets/fire.json")
        fx:play("fire", 80, 120)
    end,
    water = function(fx)
        fx:addEffect("water")
        for key, value in pairs { flat = true, center = { 120, 120, 0 }, up = { 0, 0, -1 }, width = 240, length = 80,
                                  wave_speed = 60, refraction = 30, drop_radius = 0.3, drop_depth = 0.3 } do
            fx:set("water." .. key, value)
        end
        fx:play("water", 60, 110)
    end,
    marks = function(fx)
        fx:addEffect("marks")
        fx:play("marks", 60, 40)
    end,
    tilt_shift = function(fx)
        fx:addEffect("tilt_shift")
        fx:set("tilt_shift.center", 0.2)
        fx:set("tilt_shift.angle", 20)
        fx:set("tilt_shift.blur", 0.03)
    end,
    shockwave = function(fx)
        fx:addEffect("shockwave")
        fx:set("shockwave.radius", 2)
        fx:play("shockwave", 70, 50)
    end,
    heat_haze = function(fx)
        fx:addEffect("heat_haze")
        fx:set("heat_haze.strength", 0.05)
        fx:play("heat_haze", 70, 50, 0, 3)
    end,
    lens_splash = function(fx) fx:addEffect("lens_splash") end,
    screen_shake = function(fx) fx:addEffect("screen_shake") end,
    glow = function(fx) fx:addEffect("glow") end,
}

local function sample(name)
    local fx = lofx.newScene { view = name == "marks" and "top" or "side" }
    SAMPLES[name](fx)
    rig.run(fx, 0.35)
    return fx
end

local function drawOverChecks(fx)
    return function()
        drawChecks()
        fx:draw()
    end
end

return function(test)
    test("follows the transform", function()
        local fx = rig.newDot(20, 10)
        rig.expectDot(rig.shootScene(fx), 20, 10)
        rig.expectDot(rig.shoot(function()
            graphics.translate(100, 30)
            graphics.rotate(math.pi / 2)
            graphics.scale(2)
            fx:draw()
        end), 80, 70, 400)
        rig.expectDot(rig.shoot(function()
            graphics.applyTransform(love.math.newTransform(200, 0, 0, -1, 1))
            fx:draw()
        end), 180, 10)
    end)

    test("is exact far from the origin", function()
        local fx = rig.newDot(200000, -100000)
        rig.expectDot(rig.shoot(function()
            graphics.translate(50, 60)
            graphics.scale(1.1)
            graphics.translate(-200000, 100000)
            fx:draw()
        end), 50, 60, 121)
    end)

    for name in pairs(SAMPLES) do
        test(name .. " looks the same in a canvas as in the window", function()
            local draw = drawOverChecks(sample(name))
            local window = rig.shoot(draw)
            local shown = rig.psnr(window, rig.shoot(drawChecks))
            local alike = rig.psnr(window, rig.shoot(draw, graphics.newCanvas()))
            assert(shown < 40 and alike >= 45, ("%.1f dB, and %.1f without it"):format(alike, shown))
        end)

        test(name .. " stays inside the scissor", function()
            local fx = sample(name)
            for _, canvas in ipairs { false, graphics.newCanvas() } do
                local expected = rig.shoot(drawChecks, canvas or nil)
                expected:paste(rig.shoot(drawOverChecks(fx), canvas or nil), 30, 20, 30, 20, 50, 90)
                local alike = rig.psnr(expected, rig.shoot(function()
                    drawChecks()
                    graphics.setScissor(30, 20, 50, 90)
                    fx:draw()
                end, canvas or nil))
                assert(alike >= 60, alike)
            end
        end)
    end

    test("follows a canvas's size, density and multisampling", function()
        local fx = rig.newDot(20, 10)
        local function draw() fx:draw() end
        local clear = rig.shoot(draw, graphics.newCanvas(64, 48))
        rig.expectDot(clear, 20, 10)
        rig.expectColor(clear, 20, 10, 1, 1, 1, 1)
        rig.expectColor(clear, 40, 30, 0, 0, 0, 0)
        rig.expectDot(rig.shoot(draw, graphics.newCanvas(64, 48, { dpiscale = 2 })), 40, 20, 400)
        fx:addEffect("chromatic_aberration")
        fx:set("chromatic_aberration.strength", 0.001)
        rig.expectDot(rig.shoot(draw, graphics.newCanvas(64, 48, { msaa = 4 })), 20, 10)
    end)

    test("draws into a canvas that has its own depth buffer", function()
        local fx, canvas = rig.newDot(20, 10), graphics.newCanvas(64, 48)
        graphics.setCanvas { canvas, depthstencil = graphics.newCanvas(64, 48, { format = "depth24stencil8" }) }
        fx:draw()
        graphics.setCanvas()
        rig.expectDot(canvas:newImageData(), 20, 10)
    end)

    test("follows the stencil test", function()
        local fx = rig.newDot(20, 10)
        rig.expectDot(rig.shoot(function()
            graphics.stencil(function() graphics.rectangle("fill", 20, 0, 50, 50) end)
            graphics.setStencilTest("equal", 1)
            fx:draw()
        end), 22.5, 10, 50)
    end)

    test("keeps its place among batched draws, and their state", function()
        local fx = rig.newDot(20, 10)
        fx:addEffect("vignette")
        fx:set("vignette.strength", 0.001)
        local picture = rig.shoot(function()
            graphics.setShader(graphics.newShader [[
                vec4 effect(vec4 color, Image image, vec2 uv, vec2 at) { return Texel(image, uv) * color.bgra; }]])
            graphics.setBlendMode("subtract")
            graphics.clear(1, 1, 1)
            graphics.setColor(0, 0, 1)
            graphics.rectangle("fill", 0, 0, 20, 20)
            fx:draw()
            graphics.rectangle("fill", 20, 0, 20, 20)
        end)
        rig.expectColor(picture, 5, 10, 0, 1, 1)
        rig.expectColor(picture, 17, 10, 1, 1, 1)
        rig.expectColor(picture, 22, 10, 0, 1, 1)
    end)

    test("draws one layer, or only the post-effects", function()
        local fx = rig.newScene()
        fx:setLayers("dot", 2, 32)
        fx:play("dot", 20, 10)
        fx:addEffect("flash")
        fx:set("flash.color", 1, 0, 0, 1)
        fx:set("flash.strength", 1)
        fx:update(0.01)
        assert(select(3, rig.find(rig.shoot(function() fx:drawWorld(1) end))) == 0)
        rig.expectDot(rig.shoot(function() fx:drawWorld(32) end), 20, 10)
        rig.expectDot(rig.shoot(function() fx:drawWorld() end), 20, 10)
        rig.expectColor(rig.shoot(function() fx:drawPost() end), 20, 10, 1, 0, 0)
    end)

    test("outlives a new window", function()
        local fx = rig.newDot(20, 10)
        fx:preload()
        for _, msaa in ipairs { 4, 0 } do
            assert(love.window.setMode(rig.WIDTH, rig.HEIGHT, { msaa = msaa, vsync = 0 }))
            rig.expectDot(rig.shootScene(fx), 20, 10)
        end
    end)
end

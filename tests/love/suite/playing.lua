-- Playing, steering, parameters, files and the level.
local lofx = require "libs.lofx"
local rig = require "rig"

-- Its particle flies up at 100 pixels a second, and reports what it hits.
local function newBall()
    local fx = lofx.newScene { meter = 10 }
    fx:addParticles("ball", "files/ball.json")
    return fx
end

local function awaitHit(fx)
    for _ = 1, 120 do
        fx:update(1 / 60)
        for kind, id, x, y in fx:events() do -- luacheck: ignore 512
            assert(kind == "hit")
            return id, x, y
        end
    end
end

return function(test)
    test("a play is turned clockwise, scaled and aimed", function()
        for _, case in ipairs { { "play", 0, 1, 100, 50, 100 }, { "play", math.pi / 2, 2, 200, 100, 400 },
                                { "fire", 0, 100, 50, 100, 100 } } do
            local fx = newBall()
            fx[case[1]](fx, "ball", 100, 100, case[2], case[3])
            rig.run(fx, 0.5)
            rig.expectDot(rig.shootScene(fx), unpack(case, 4))
        end
    end)

    test("an id moves, scales, colours, freezes and stops its effect", function()
        local fx = newBall()
        local id = fx:play("ball", 0, 0)
        fx:moveTo(id, 100, 100)
        fx:setAngle(id, math.pi)
        fx:setScale(id, 2)
        fx:update(0)
        fx:setColor(id, 1, 0, 0)
        rig.run(fx, 0.1)
        fx:setTimeScale(id, 0)
        rig.run(fx, 0.1)
        rig.expectDot(rig.shootScene(fx), 100, 120, 400)
        rig.expectColor(rig.shootScene(fx), 100, 120, 1, 0, 0)
        fx:shift(-30, 10)
        rig.expectDot(rig.shootScene(fx), 70, 130, 400)
        fx:setTimeScale(id, 10)
        assert(fx:isPlaying(id))
        rig.run(fx, 1)
        assert(not fx:isPlaying(id) and not fx:isPlaying(0))
    end)

    test("an id changes hue, rate and named values", function()
        local fx = rig.newScene()
        fx:set("dot.color", 1, 0, 0)
        local id = fx:play("dot", 40, 30)
        fx:setHue(id, 0, 0, 1)
        fx:setValue(id, "power", 3)
        fx:update(0.01)
        rig.expectDot(rig.shootScene(fx), 40, 30, 900)
        rig.expectColor(rig.shootScene(fx), 40, 30, 0, 0, 1)

        fx = rig.newScene() -- which is never drawn, and so does not thin an effect that looks small
        fx:set("dot.capacity", 500)
        fx:set("dot.rate", 100)
        id = fx:play("dot")
        fx:setRate(id, 2)
        rig.run(fx, 1)
        fx:stop(id)
        rig.run(fx, 1)
        rig.near(fx:getCount(), 202, 2)
    end)

    test("a tracer ends at its target", function()
        local fx = lofx.newScene()
        fx:addParticles("tracer", "libs/lofx/presets/tracer.json")
        fx:set("tracer.on_death", '{"event": true}')
        local id = fx:fire("tracer", 0, 0, 900, 0)
        fx:setTarget(id, 300, 0)
        local last
        for _ = 1, 60 do
            fx:update(1 / 60)
            for _, _, x in fx:events() do
                last = math.max(last or x, x)
            end
        end
        rig.near(last, 300, 5)
    end)

    test("ids stay apart when thousands play, and end", function()
        local fx = lofx.newScene { meter = 10 }
        fx:addParticles("dot", "files/dot.json", 3001)
        fx:addParticles("ball", "files/ball.json")
        local ids = {}
        for i = 1, 3000 do
            ids[i] = fx:play("dot")
            fx:setTimeScale(ids[i], i % 2 * 100)
        end
        rig.run(fx, 0.2)
        for _ = 1, 10000 do
            fx:stop(fx:play("ball"))
            fx:update(0.001)
        end
        for i, id in ipairs(ids) do
            assert(id > 0 and fx:isPlaying(id) == (i % 2 == 0), i)
        end
    end)

    test("particles hit tiles and lines", function()
        local fx = newBall()
        fx:setLevel { tiles = { { 0, 1 }, { false, true } }, tileWidth = 50, tileHeight = 10, x = 20, y = 5 }
        for _, expected in ipairs { 25, 15 } do
            local played = fx:play("ball", 100, 100)
            local id, x, y = awaitHit(fx)
            assert(id == played and x == 100)
            rig.near(y, expected, 0.1)
            fx:setTile(2, 2, 0)
        end
        fx:setLevel { lines = { 0, 60, 200, 40 } }
        fx:play("ball", 100, 100)
        rig.near(select(3, awaitHit(fx)), 50, 0.1)
        fx:setLevel()
        fx:play("ball", 100, 100)
        assert(not awaitHit(fx))
    end)

    test("parameters of every type are set and read", function()
        local fx = rig.newScene()
        fx:addEffect("pond", "water")
        for _, case in ipairs { { "pond.width", 3 }, { "pond.flat", true }, { "pond.edges", "absorb" },
                                { "dot.rate", 1, 2 }, { "scene.wind", 1, 2, 3 }, { "pond.tint", 0, 0.5, 1, 0.25 } } do
            fx:set(unpack(case))
            local got = { case[1], fx:get(case[1]) }
            for i = 1, math.max(#case, #got) do
                assert(got[i] == case[i], case[1])
            end
        end
        fx:remake("pond.resolution", 16)
        assert(fx:get("pond.resolution") == 16 and fx:has("pond"))
        fx:addEffect("marks")
        fx:remake("marks.ignores_level", true)
        assert(fx:get("marks.ignores_level") == true)
        fx:remove("pond")
        assert(not fx:has("pond"))
        fx:setEnabled("dot", false)
        assert(fx:play("dot") == 0)
        lofx.setQuality(0.5)
        assert(lofx.getQuality() == 0.5)
        lofx.setQuality(1)
    end)

    test("a texture is an ImageData or a path", function()
        local fx = rig.newDot(20, 10)
        local image = love.image.newImageData(16, 16)
        image:mapPixel(function(_, y) return y < 8 and 1 or 0, y < 8 and 0 or 1, 0, 1 end)
        fx:set("dot.texture", image)
        image:release()
        rig.expectColor(rig.shootScene(fx), 20, 6, 1, 0, 0)
        rig.expectColor(rig.shootScene(fx), 20, 13, 0, 1, 0)
        fx:set("dot.texture", "files/white.png")
        rig.expectColor(rig.shootScene(fx), 20, 6, 1, 1, 1)
    end)

    test("a reload reads the save folder, and a broken one changes nothing", function()
        local fx = rig.newDot(20, 10)
        local scene = love.filesystem.read("files/scene.json"):gsub("dot.json", "files/dot.json")
        love.filesystem.write("edited.json", "\239\187\191" .. scene:gsub('"instances"', '"set": {"size": 2}, %0'))
        fx:reload("edited.json")
        rig.expectDot(rig.shootScene(fx), 20, 10, 400)
        love.filesystem.write("edited.json", scene:sub(1, -9))
        assert(not pcall(fx.reload, fx, "edited.json"))
        rig.expectDot(rig.shootScene(fx), 20, 10, 400)
    end)

    test("the library is found beside lofx.lua, however that is loaded", function()
        local requirePath = love.filesystem.getRequirePath()
        love.filesystem.setRequirePath("libs/?.lua")
        local ok, required = pcall(require, "lofx")
        love.filesystem.setRequirePath(requirePath)
        assert(ok, required)
        assert(required._VERSION == lofx._VERSION)
        assert(love.filesystem.load("libs/lofx.lua")()._VERSION == lofx._VERSION)
        local stripped = string.dump(love.filesystem.load("libs/lofx.lua"), true)
        assert(loadstring(stripped)("libs.lofx")._VERSION == lofx._VERSION)
    end)

    test("every preset loads and plays", function()
        local names = love.filesystem.getDirectoryItems("libs/lofx/presets")
        assert(#names >= 10)
        for _, name in ipairs(names) do
            local fx = lofx.newScene()
            fx:addParticles("preset", "libs/lofx/presets/" .. name, 1)
            assert(fx:fire("preset", 120, 120, 120, 20) > 0, name)
            fx:update(0.05)
            fx:draw()
        end
    end)
end

-- A mistake raises an error that names its cause, at the caller's line.
local lofx = require "libs.lofx"
local rig = require "rig"

return function(test)
    local fx, id = rig.newDot(20, 10)
    local released = rig.newScene()
    released:release()
    love.filesystem.write("typo.json", '{"lofx": 1, "emitters": [{"colour": "#fff"}]}')
    love.filesystem.write("orphan.json", '{"lofx": 1, "emitters": [{"texture": "gone.png"}]}')
    love.filesystem.write("empty.json", "")
    love.filesystem.write("huge.png", ("x"):rep(64 * 2 ^ 20 + 1))

    for cause, call in pairs {
        ["absent.json: cannot be read: the game has no such file"] = function() lofx.loadScene("absent.json") end,
        ["files: cannot be read: it is a folder"] = function() lofx.loadScene("files") end,
        ["the path must be a string, not nil"] = function() lofx.loadScene() end,
        ["a scene file is needed"] = function() lofx.loadScene("files/dot.json") end,
        ["empty.json"] = function() lofx.loadScene("empty.json") end,
        ["loadScene() takes a path"] = function() lofx.newScene("files/scene.json") end,
        ['no setting "metre"'] = function() lofx.newScene { metre = 3 } end,
        ['not "left"'] = function() lofx.newScene { view = "left" } end,
        ["pixels_per_meter"] = function() lofx.newScene { meter = 0 } end,
        ['not "fast"'] = function() lofx.setRenderPath("fast") end,
        ["typo.json: emitters[0]"] = function() fx:addParticles("a", "typo.json") end,
        ["gone.png: cannot be read: the game has no such file (named by orphan.json"] = function()
            fx:addParticles("a", "orphan.json")
        end,
        ["huge.png: cannot be read: it is larger than the limit"] = function() fx:set("dot.texture", "huge.png") end,
        ['the nearest is "glow"'] = function() fx:addEffect("glwo") end,
        ['"dot"'] = function() fx:addEffect("dot", "glow") end,
        ['dto: the scene has no such effect to play; the nearest is "dot"'] = function() fx:play("dto") end,
        ['x must be a number from -1e9 to 1e9, not "3"'] = function() fx:play("dot", "3", 4) end,
        ["y must be a number from -1e9 to 1e9, not nan"] = function() fx:moveTo(id, 1, 0 / 0) end,
        ["the id must be"] = function() fx:stop() end,
        ["dt must be a number from 0 to 1e9, not -1"] = function() fx:update(-1) end,
        ["with a colon"] = function() fx.update(0.1) end,
        ["has been released"] = function() released:draw() end,
        ['the nearest is "size"'] = function() fx:set("dot.sise", 1) end,
        ['the nearest is "rate"'] = function() fx:get("dot.rat") end,
        ["out of range"] = function() fx:set("dot.rate", -1) end,
        ["takes 3 numbers, not 2"] = function() fx:set("scene.wind", 1, 2) end,
        ["4 numbers at most"] = function() fx:set("dot.color", { 1, 1, 1, 1, 1 }) end,
        ["dot.rate: it is not a texture"] = function() fx:set("dot.rate", love.image.newImageData(1, 1)) end,
        ["must be rgba8, not r8"] = function() fx:set("dot.texture", love.image.newImageData(1, 1, "r8")) end,
        ["a path, or an ImageData"] = function() fx:set("dot.texture", love.graphics.newCanvas(1, 1)) end,
        ["a texture must be a path"] = function() fx:set("dot.texture", newproxy()) end,
        ["an ImageData that has not been released"] = function()
            local image = love.image.newImageData(1, 1)
            image:release()
            fx:set("dot.texture", image)
        end,
        ["a level needs tiles or lines"] = function() fx:setLevel { { 0, 1 }, { 1, 1 } } end,
        ["rows count from 1"] = function() fx:setLevel { tiles = { [0] = { 1 }, { 1 } }, tileWidth = 8 } end,
        ["columns count from 1"] = function() fx:setLevel { tiles = { { [0] = 1, 1 } }, tileWidth = 8 } end,
        ["tiles[2] must be a table, not nil"] = function()
            fx:setLevel { tiles = { { 1 }, [3] = { 1 } }, tileWidth = 8 }
        end,
        ["the layer must be a whole number from 1 to 32, not 33"] = function() fx:drawWorld(33) end,
        ["tileWidth must be"] = function() fx:setLevel { tiles = { { 1 } } } end,
        ["tiles[1] must be a table"] = function() fx:setLevel { tiles = { 1 }, tileWidth = 8 } end,
        ["4 numbers each"] = function() fx:setLevel { lines = { 1, 2, 3 } } end,
        ["the number of tiles"] = function() fx:setLevel { tiles = { { [2 ^ 30] = 1 } }, tileWidth = 8 } end,
        ["has no tiles"] = function() fx:setTile(1, 1, 1) end,
    } do
        test(cause, function()
            local ok, message = pcall(call)
            assert(not ok, "there was no error")
            assert(message:match("^errors%.lua:%d+: lofx: ") and message:find(cause, 1, true), message)
        end)
    end

    test("none of those changed the scene", function()
        assert(not fx:has("a"))
        rig.expectDot(rig.shootScene(fx), 20, 10)
    end)

    test("drawing needs a window, and updating does not", function()
        love.window.close()
        local ok, message = pcall(fx.draw, fx)
        fx:update(0.1)
        love.window.setMode(rig.WIDTH, rig.HEIGHT)
        assert(not ok and message:find("there is no window"), message)
        rig.expectDot(rig.shootScene(fx), 20, 10)
    end)
end

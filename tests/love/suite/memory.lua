-- Scenes are collected, and frames make no garbage.
local ffi = require "ffi"
local lofx = require "libs.lofx"
local rig = require "rig"
local graphics = love.graphics

-- glibc's. `used` and `mapped` are the bytes that malloc has handed out.
ffi.cdef "struct heap { size_t a[4], mapped, b[2], used, c[2]; }; struct heap mallinfo2(void);"

local function heapBytes()
    collectgarbage()
    collectgarbage()
    local heap = ffi.C.mallinfo2()
    return tonumber(heap.used + heap.mapped)
end

local function garbageOfFrames()
    local fx, canvas, wind = rig.newScene(), graphics.newCanvas(16, 16), { 1, 0, 0 }
    fx:addParticles("ball", "files/ball.json", 64)
    fx:addEffect("vignette")
    fx:setLevel { tiles = { { 1 } }, tileWidth = 50 }
    local events = 0
    local function frame(i)
        local id = fx:play("ball", 10, 55)
        fx:stop(fx:fire("ball", 0, 0, 1, 1))
        fx:moveTo(id, 11, 55)
        fx:setTarget(id, 1, 1)
        fx:setAngle(id, 0.1)
        fx:setScale(id, 1)
        fx:setColor(id, 1, 1, 1)
        fx:setRate(id, 1)
        fx:setTimeScale(id, fx:isPlaying(id) and 1 or 2)
        fx:set("vignette.strength", fx:get("vignette.strength"))
        fx:set("scene.wind", wind)
        fx:setTile(1, 1, true)
        fx:update(1 / 60)
        for _ in fx:events() do
            events = events + fx:getCount()
        end
        graphics.setCanvas(i % 50 > 0 and canvas or nil)
        fx:draw()
        fx:drawWorld(1)
        fx:drawPost()
    end
    -- The first frames grow Lua's stack, and the JIT allocates whenever it tries to compile.
    local bytes, measured = 0, 0
    local compiled
    local function noteTrace() compiled = true end
    jit.attach(noteTrace, "trace")
    collectgarbage("stop")
    for i = 1, 800 do
        compiled = false
        local before = collectgarbage("count")
        frame(i)
        local made = 1024 * (collectgarbage("count") - before)
        if i > 100 and not compiled then
            bytes, measured = bytes + made, measured + 1
        end
    end
    collectgarbage("restart")
    jit.attach(noteTrace)
    assert(events > 0 and measured > 200, measured)
    return bytes
end

return function(test)
    test("the collector frees a scene's memory", function()
        local before, scenes, kept = heapBytes(), lofx.getSceneCount(), {}
        for i = 1, 20 do
            kept[i] = lofx.newScene()
            kept[i]:addEffect("water")
        end
        local taken = heapBytes() - before
        assert(lofx.getSceneCount() == scenes + #kept and taken > 20 * 100000)
        kept = nil -- luacheck: no unused
        assert(heapBytes() - before < taken / 100 and lofx.getSceneCount() == scenes)
    end)

    test("release frees it at once, and only once", function()
        heapBytes()
        local scenes, fx = lofx.getSceneCount(), rig.newScene()
        assert(fx:type() == "Scene" and fx:typeOf("Object") and not fx:typeOf("Image"))
        assert(fx:release() and not fx:release() and lofx.getSceneCount() == scenes)
        fx = nil -- luacheck: no unused
        heapBytes()
        assert(lofx.getSceneCount() == scenes)
    end)

    test("a scene may be collected while another is loading", function()
        local old, getInfo = rig.newScene(), love.filesystem.getInfo -- luacheck: no unused
        love.filesystem.getInfo = function(path) -- luacheck: ignore 122
            old = path ~= "files/white.png" and old or nil
            heapBytes()
            return getInfo(path)
        end
        local fx = rig.newDot(20, 10)
        love.filesystem.getInfo = getInfo -- luacheck: ignore 122
        rig.expectDot(rig.shootScene(fx), 20, 10)
    end)

    test("loading works in a loop that the JIT compiles", function()
        local fx = rig.newScene()
        for _ = 1, 300 do
            fx:set("dot.texture", "files/white.png")
        end
        assert(fx:get("dot.texture") == "files/white.png")
    end)

    test("frames make no garbage", function()
        rig.near(garbageOfFrames(), 0, 0)
    end)

    test("frames make no garbage without the JIT", function()
        jit.off()
        jit.flush()
        local bytes = garbageOfFrames()
        jit.on()
        rig.near(bytes, 0, 0)
    end)
end

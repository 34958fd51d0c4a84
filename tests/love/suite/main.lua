-- Runs every test of lofx.lua. The package is in libs/, as many games keep theirs.
local failures, count = 0, 0

function love.errorhandler(message)
    io.stderr:write(debug.traceback(message), "\n")
    os.exit(1)
end

local function test(name, body)
    love.graphics.reset()
    local ok, why = xpcall(body, debug.traceback)
    count, failures = count + 1, failures + (ok and 0 or 1)
    if not ok then
        print(("FAILED: %s: %s"):format(name, why))
    end
end

local function countPrograms()
    local ffi = require "ffi"
    ffi.cdef "void *SDL_GL_GetProcAddress(const char *name);"
    local isProgram, found = ffi.cast("bool (*)(unsigned)", ffi.C.SDL_GL_GetProcAddress("glIsProgram")), 0
    for name = 1, 1000 do
        found = found + (isProgram(name) and 1 or 0)
    end
    return found
end

-- This comes first, while nothing else keeps the library loaded.
local function reloadModule()
    local programs = countPrograms()
    for _ = 1, 3 do
        local function use()
            local fx = require("libs.lofx").loadScene("files/scene.json")
            fx:play("dot", 20, 10)
            fx:update(0.01)
            fx:draw()
        end
        use()
        assert(countPrograms() > programs)
        package.loaded["libs.lofx"] = nil
        for _ = 1, 4 do
            collectgarbage()
        end
        assert(countPrograms() == programs, "its shaders were not freed")
    end
end

function love.run()
    test("the module can be dropped and required again", reloadModule)
    local lofx = require "libs.lofx"
    for _, path in ipairs { "shader", "fallback" } do
        lofx.setRenderPath(path)
        assert(lofx.getRenderPath() == path)
        require "drawing" (function(name, body) test(path .. " path: " .. name, body) end)
    end
    lofx.setRenderPath("auto")
    require "playing" (test)
    require "memory" (test)
    require "errors" (test)
    print(("%d of %d tests passed"):format(count - failures, count))
    return function() return failures == 0 and 0 or 1 end
end

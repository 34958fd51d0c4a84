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

function love.run()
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

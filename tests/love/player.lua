-- Plays the example, whose main.lua has become game.lua, at a fixed step, and saves its last frame.
-- Arguments: OUT.png, the frames to run, "art" or "bare", and then the frame, x and y of each click.
local out, frames, look = arg[2], tonumber(arg[3]), arg[4]

function love.errorhandler(message)
    io.stderr:write(debug.traceback(message), "\n")
    os.exit(1)
end

-- lofx render knows nothing of the game's art and tiles, so this leaves only its background.
if look == "bare" then
    local function nothing() end
    package.loaded.land = {
        load = function() return 1 end,
        dig = function() return {} end,
        drawSky = function() love.graphics.clear(0x30 / 255, 0x30 / 255, 0x50 / 255) end,
        drawRock = nothing,
        drawScore = nothing,
    }
end
require "game"

local function save(picture)
    local file = assert(io.open(out, "wb"))
    file:write(picture:encode("png"):getString())
    file:close()
end

function love.run()
    if love.load then
        love.load()
    end
    for frame = 0, frames - 1 do
        for i = 5, #arg, 3 do
            if tonumber(arg[i]) == frame then
                love.mousepressed(tonumber(arg[i + 1]), tonumber(arg[i + 2]), 1)
            end
        end
        love.update(1 / 60)
        if frame % 20 == 0 or frame == frames - 1 then
            love.graphics.clear()
            love.draw()
            if frame == frames - 1 then
                love.graphics.captureScreenshot(save)
            end
            love.graphics.present()
        end
    end
    return function() return 0 end
end

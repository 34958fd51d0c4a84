-- Quarry: click to blast the rock, and free all the gems before the dynamite runs out.
local lofx = require "lofx"
local land = require "land"

local fx, gems, dynamite

function love.load()
    fx = lofx.loadScene("quarry.json")
    gems, dynamite = land.load(fx), 12
    fx:preload()
end

---@param x number
---@param y number
function love.mousepressed(x, y)
    if gems == 0 or dynamite == 0 then
        love.load() -- the old scene is collected like any other object
        return
    end
    dynamite = dynamite - 1
    fx:play("dynamite", x, y)
    for _, gem in ipairs(land.dig(fx, x, y, 56)) do
        gems = gems - 1
        fx:setHue(fx:play("sparks", gem.x, gem.y, 0, 4), unpack(gem.color))
    end
end

---@param key string
function love.keypressed(key)
    if key == "escape" then
        love.event.quit()
    end
end

---@param dt number
function love.update(dt)
    fx:update(dt)
end

function love.draw()
    land.drawSky()
    fx:drawWorld(1) -- rain and the lake, behind the rock
    land.drawRock()
    fx:drawWorld(2) -- fire and explosions, in front of it
    fx:drawPost()
    land.drawScore(gems, dynamite)
end

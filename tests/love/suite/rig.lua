-- What the tests share.
local lofx = require "libs.lofx"
local graphics = love.graphics
local rig = { WIDTH = 240, HEIGHT = 160 }

-- Its effect "dot" is a white square of 10 pixels, which stays where it is played.
function rig.newScene()
    return lofx.loadScene("files/scene.json")
end

function rig.newDot(x, y)
    local fx = rig.newScene()
    local id = fx:play("dot", x, y)
    fx:update(0.01)
    return fx, id
end

function rig.run(fx, seconds)
    for _ = 1, seconds * 60 do
        fx:update(1 / 60)
    end
end

-- What `draw` puts in the window, or in a canvas.
function rig.shoot(draw, canvas)
    local picture
    graphics.push("all")
    graphics.setCanvas(canvas and { canvas, stencil = true })
    graphics.clear(0, 0, 0, canvas and 0 or 1)
    draw()
    graphics.pop()
    if canvas then
        return canvas:newImageData()
    end
    graphics.captureScreenshot(function(taken) picture = taken end)
    graphics.present()
    return picture
end

function rig.shootScene(fx)
    return rig.shoot(function() fx:draw() end)
end

-- The middle and the area of what is bright in any channel.
function rig.find(picture)
    local sumX, sumY, area = 0, 0, 0
    for y = 0, picture:getHeight() - 1 do
        for x = 0, picture:getWidth() - 1 do
            local r, g, b = picture:getPixel(x, y)
            if math.max(r, g, b) > 0.5 then
                sumX, sumY, area = sumX + x + 0.5, sumY + y + 0.5, area + 1
            end
        end
    end
    return sumX / area, sumY / area, area
end

function rig.near(got, expected, within)
    if not (math.abs(got - expected) <= (within or 1e-4)) then -- luacheck: ignore 581
        error(("got %s, and expected %s"):format(got, expected), 2)
    end
end

function rig.expectDot(picture, x, y, area)
    local gotX, gotY, gotArea = rig.find(picture)
    rig.near(gotArea, area or 100, (area or 100) / 10)
    rig.near(gotX, x, 0.6)
    rig.near(gotY, y, 0.6)
end

function rig.expectColor(picture, x, y, ...)
    for i, expected in ipairs { ... } do
        rig.near(select(i, picture:getPixel(x, y)), expected, 0.02)
    end
end

function rig.psnr(a, b)
    local sum = 0
    for y = 0, a:getHeight() - 1 do
        for x = 0, a:getWidth() - 1 do
            local r1, g1, b1 = a:getPixel(x, y)
            local r2, g2, b2 = b:getPixel(x, y)
            sum = sum + (r1 - r2) ^ 2 + (g1 - g2) ^ 2 + (b1 - b2) ^ 2
        end
    end
    return -10 * math.log10(sum / (3 * a:getWidth() * a:getHeight()))
end

return rig

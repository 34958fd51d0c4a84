-- The quarry's tiles and art. Only setLevel() and setTile() have to do with lofx.
local graphics = love.graphics
local land = {}

local TILE, COLUMNS, ROWS = 20, 48, 27
local SHORE, LAKE_TOP = 33, 400
local TORCHES = { { 130, 260 }, { 510, 340 }, { 250, 460 } }
local GEM_COLORS = { { 0.2, 1, 0.8 }, { 1, 0.3, 0.6 }, { 0.4, 0.6, 1 } }
local GEM_TILES = { { 4, 17 }, { 9, 19 }, { 15, 18 }, { 19, 22 }, { 23, 21 }, { 27, 24 }, { 3, 24 }, { 30, 22 } }

---@class Gem
---@field x number
---@field y number
---@field color number[]

local tiles, gems, sky, hills, font

---@param column integer
---@return integer row the highest that is solid
local function surfaceAt(column)
    local steps = { 13, 13, 14, 14, 14, 15, 16, 16, 17, 17, 18, 18, 18, 18, 19, 20, 22, 25, 26, 27, 27, 27, 26, 26 }
    return steps[math.ceil(column / 2)]
end

---@param column integer
---@param row integer
---@return boolean
local function isCave(column, row)
    return ((column - 12) / 5.2) ^ 2 + ((row - 22.2) / 1.7) ^ 2 < 1
end

--- A band across the window, with these colours at its top and bottom. `top` gives its top edge at each x.
---@param top fun(x: number): number
---@param bottom number
---@param upper number[]
---@param lower number[]
---@return love.Mesh
local function newBand(top, bottom, upper, lower)
    local vertices = {}
    for x = 0, COLUMNS * TILE, 8 do
        table.insert(vertices, { x, top(x), 0, 0, unpack(upper) })
        table.insert(vertices, { x, bottom, 0, 0, unpack(lower) })
    end
    return graphics.newMesh(vertices, "strip", "static")
end

local function makeArt()
    font = graphics.newFont(18)
    sky = newBand(function() return 0 end, LAKE_TOP, { 0.05, 0.07, 0.2 }, { 0.85, 0.45, 0.45 })
    hills = {}
    for i = 1, 3 do
        local shade = 1.1 - 0.22 * i
        local function ridge(x)
            return 200 + 48 * i - (150 - 32 * i) * (love.math.noise(x / 260, i * 7.3) - 0.4)
                - 16 * love.math.noise(x / 50, i * 3.1)
        end
        hills[i] = newBand(ridge, LAKE_TOP, { 0.22 * shade, 0.2 * shade, 0.42 * shade },
                           { 0.55 * shade, 0.4 * shade, 0.62 * shade })
    end
end

--- Builds the land afresh.
---@param fx lofx.Scene
---@return integer gems
function land.load(fx)
    makeArt()
    tiles, gems = {}, {}
    for row = 1, ROWS do
        tiles[row] = {}
        for column = 1, COLUMNS do
            tiles[row][column] = row >= surfaceAt(column) and not isCave(column, row)
        end
    end
    for i, at in ipairs(GEM_TILES) do
        gems[i] = { x = (at[1] - 0.5) * TILE, y = (at[2] - 0.5) * TILE, color = GEM_COLORS[i % 3 + 1] }
    end
    fx:setLevel { tiles = tiles, tileWidth = TILE }
    return #gems
end

--- Clears the tiles within a circle, so that sparks and rain can enter.
---@param fx lofx.Scene
---@param x number
---@param y number
---@param radius number
---@return Gem[] freed
function land.dig(fx, x, y, radius)
    for row = 1, ROWS - 1 do
        for column = 1, SHORE - 1 do
            if ((column - 0.5) * TILE - x) ^ 2 + ((row - 0.5) * TILE - y) ^ 2 < radius ^ 2 then
                tiles[row][column] = false
                fx:setTile(column, row, false)
            end
        end
    end
    local freed = {}
    for i = #gems, 1, -1 do
        if (gems[i].x - x) ^ 2 + (gems[i].y - y) ^ 2 < radius ^ 2 then
            table.insert(freed, table.remove(gems, i))
        end
    end
    return freed
end

local function drawHorizon()
    graphics.setColor(1, 1, 1)
    graphics.draw(sky)
    graphics.setColor(1, 0.95, 0.82)
    graphics.circle("fill", 810, 150, 26)
    graphics.setColor(1, 1, 1)
    for _, hill in ipairs(hills) do
        graphics.draw(hill)
    end
end

function land.drawSky()
    drawHorizon()
    graphics.push() -- the lake's reflection, which the water then ripples
    graphics.translate(0, LAKE_TOP * 1.35)
    graphics.scale(1, -0.35)
    drawHorizon()
    graphics.pop()
end

---@param column integer
---@param row integer
local function drawTile(column, row)
    local x, y, depth = (column - 1) * TILE, (row - 1) * TILE, row - surfaceAt(column)
    local shade = (0.8 + 0.3 * love.math.noise(column * 0.83, row * 1.37)) * (1 - 0.035 * (row - 13))
    if not tiles[row][column] then
        graphics.setColor(0.09 * shade, 0.07 * shade, 0.12 * shade)
        graphics.rectangle("fill", x, y, TILE, TILE)
        return
    end
    graphics.setColor(0.27 * shade, 0.2 * shade, 0.26 * shade)
    graphics.rectangle("fill", x, y, TILE, TILE)
    graphics.setColor(0.4 * shade, 0.3 * shade, 0.33 * shade)
    graphics.rectangle("fill", x + 1, y + 1, TILE - 2, TILE - 2, 3)
    if depth == 0 and y < LAKE_TOP then
        graphics.setColor(0.24, 0.46, 0.36)
        graphics.rectangle("fill", x, y, TILE, 6, 2)
    end
end

function land.drawRock()
    for column = 1, COLUMNS do
        for row = surfaceAt(column), ROWS do
            drawTile(column, row)
        end
    end
    graphics.setColor(0.16, 0.1, 0.08)
    for _, torch in ipairs(TORCHES) do
        graphics.rectangle("fill", torch[1] - 2, torch[2] - 22, 4, 22)
    end
    for _, gem in ipairs(gems) do
        local x, y = gem.x, gem.y
        graphics.setColor(gem.color)
        graphics.polygon("fill", x - 8, y - 2, x - 4, y - 7, x + 4, y - 7, x + 8, y - 2, x, y + 8)
        graphics.setColor(1, 1, 1, 0.7)
        graphics.polygon("fill", x - 4, y - 2, x - 2, y - 6, x + 3, y - 6, x + 4, y - 2)
    end
end

---@param left integer gems
---@param dynamite integer
function land.drawScore(left, dynamite)
    local score = left == 0 and "All found! Click to play again."
        or dynamite == 0 and "Out of dynamite. Click to try again."
        or ("Gems left: %d     Dynamite: %d"):format(left, dynamite)
    graphics.setColor(1, 0.95, 0.85)
    graphics.print(score, font, 16, 12)
end

return land

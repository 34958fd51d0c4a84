-- Times one effect in lofx and in LÖVE's own ParticleSystem, in alternate frames of one run.
-- Usage: love benchmark [PARTICLES [FRAMES]]
local ffi = require "ffi"
local lofx = require "lofx"
local graphics, now = love.graphics, love.timer.getTime

local PARTICLES, FRAMES = tonumber(arg[2]) or 20000, tonumber(arg[3]) or 300
local STEP, MEAN_LIFETIME, X, Y = 1 / 60, 2, 480, 520

ffi.cdef "void *SDL_GL_GetProcAddress(const char *name);"
local sdl = ffi.os == "Windows" and ffi.load("SDL2") or ffi.C

---@param name string
---@param parameters string
---@return ffi.cdata*
local function gl(name, parameters)
    return ffi.cast(("void (__stdcall *)(%s)"):format(parameters), sdl.SDL_GL_GetProcAddress("gl" .. name))
end

local glFinish = gl("Finish", "void")

--- Has the driver drop every draw call that `body` makes, which leaves only the CPU's part. It needs OpenGL 3.
---@param body fun()
local function withoutGpu(body)
    local GL_SAMPLES_PASSED, GL_QUERY_WAIT, query = 0x8914, 0x8E13, ffi.new("unsigned[1]")
    gl("GenQueries", "int, unsigned *")(1, query)
    gl("BeginQuery", "unsigned, unsigned")(GL_SAMPLES_PASSED, query[0])
    gl("EndQuery", "unsigned")(GL_SAMPLES_PASSED)
    gl("BeginConditionalRender", "unsigned, unsigned")(query[0], GL_QUERY_WAIT)
    body()
    gl("EndConditionalRender", "void")()
end

---@class Contender
---@field name string
---@field system lofx.Scene|love.ParticleSystem
---@field draw fun()

---@return love.ImageData
local function newDot()
    local dot = love.image.newImageData(16, 16)
    dot:mapPixel(function(x, y) return 1, 1, 1, math.max(1 - ((x - 7.5) ^ 2 + (y - 7.5) ^ 2) / 64, 0) end)
    return dot
end

--- The same effect as fountain.json.
---@return Contender
local function newLove()
    local image = graphics.newImage(newDot(), { mipmaps = true })
    local system = graphics.newParticleSystem(image, 2 * PARTICLES)
    system:setPosition(X, Y)
    system:setEmissionRate(PARTICLES / MEAN_LIFETIME)
    system:setParticleLifetime(1.5, 2.5)
    system:setEmissionArea("uniform", 300, 0)
    system:setDirection(-math.pi / 2)
    system:setSpeed(300, 520)
    system:setLinearAcceleration(0, 300)
    system:setLinearDamping(0.3)
    system:setSizes(5 / 16, 2 / 16)
    system:setColors(1, 0.8, 0.3, 0.6, 1, 0.3, 0.1, 0.4, 0.3, 0.1, 0.6, 0)
    local function draw()
        graphics.setBlendMode("add")
        graphics.draw(system)
        graphics.flushBatch()
    end
    return { name = "ParticleSystem", system = system, draw = draw }
end

---@param path "shader"|"fallback"
---@return Contender
local function newLofx(path)
    local fx = lofx.newScene { meter = 1 }
    fx:addParticles("fountain", "fountain.json", 1)
    fx:set("fountain.texture", newDot())
    fx:set("fountain.capacity", 2 * PARTICLES)
    fx:set("fountain.rate", PARTICLES / MEAN_LIFETIME)
    fx:play("fountain", X, Y)
    lofx.setRenderPath(path)
    return { name = "lofx, " .. path, system = fx, draw = function() fx:draw() end }
end

---@param contender Contender
local function update(contender)
    contender.system:update(STEP)
end

---@param contender Contender
local function frame(contender)
    graphics.clear(0, 0, 0)
    contender.system:update(STEP)
    contender.draw()
    glFinish()
end

---@param seconds number[]
---@return number milliseconds
local function median(seconds)
    table.sort(seconds)
    return 1000 * seconds[math.ceil(#seconds / 2)]
end

---@param what string
---@param work fun(contender: Contender)
---@param contenders Contender[] LÖVE's, and then lofx's
local function race(what, work, contenders)
    local times = { {}, {} }
    for i = 1, FRAMES do
        for j, contender in ipairs(contenders) do
            local start = now()
            work(contender)
            times[j][i] = now() - start
        end
        love.event.pump()
        graphics.present()
        glFinish()
    end
    local theirs, ours = median(times[1]), median(times[2])
    print(("  %-15s %9.3f %9.3f %6.1fx"):format(what, theirs, ours, theirs / ours))
end

--- The light in its picture, and the height of that light's middle.
---@param contender Contender
---@return number
---@return number
local function measureLight(contender)
    local canvas, light, moment = graphics.newCanvas(), 0, 0
    canvas:renderTo(contender.draw)
    canvas:newImageData():mapPixel(function(_, y, r, g, b)
        light, moment = light + r + g + b, moment + (Y - y) * (r + g + b)
        return r, g, b
    end)
    return light, moment / light
end

--- A ratio means nothing unless both draw the same thing.
---@param ours Contender
---@param theirs Contender
local function checkAlike(ours, theirs)
    local a, b = { ours.system:getCount(), measureLight(ours) }, { theirs.system:getCount(), measureLight(theirs) }
    for i, what in ipairs { "particles", "light", "height" } do
        print(("  %-15s %9.0f %9.0f"):format(what, b[i], a[i]))
        assert(math.abs(a[i] / b[i] - 1) < 0.1, "the effects differ in " .. what)
    end
end

---@param path "shader"|"fallback"
local function compare(path)
    local ours, theirs = newLofx(path), newLove()
    for _, contender in ipairs { ours, theirs } do
        for _ = 1, 3 / STEP do
            update(contender)
        end
        frame(contender)
    end
    print(("%s against %s; median milliseconds of %d frames"):format(theirs.name, ours.name, FRAMES))
    race("update", update, { theirs, ours })
    withoutGpu(function() race("the CPU's part", frame, { theirs, ours }) end)
    race("whole frame", frame, { theirs, ours })
    checkAlike(ours, theirs)
end

---@return fun(): integer
function love.run()
    print(table.concat({ graphics.getRendererInfo() }, ", "))
    local ok, why = pcall(function()
        compare("shader")
        compare("fallback")
    end)
    print(why or "")
    return function() return ok and 0 or 1 end
end

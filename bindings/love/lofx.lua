-- lofx for LÖVE 11: particles, world effects and post-effects. docs/love.md is its manual.
-- It loads lofx/lofx_love.so (or .dll) from the folder beside this file.

local bit = require "bit"
local ffi = require "ffi"

local INTERFACE = 1 -- see lofx_love_interface()
local MAX_FILE_BYTES = 64 * 2 ^ 20
local MAX_TILES = 2 ^ 22
local ALL_LAYERS = -1
local PATHS = { auto = 0, shader = 1, fallback = 2 }
local EVENTS = { "birth", "hit", "death", "arrival" }

ffi.cdef [[
typedef struct lofx_love lofx_love;
typedef struct lofx_love_scene lofx_love_scene;
typedef const void *lofx_love_reader(const char *path, double *size);
typedef void (*lofx_love_gl_function)(void);
typedef lofx_love_gl_function lofx_love_gl_loader(const char *name);
typedef void *lofx_love_window_getter(void);
typedef unsigned lofx_love_id_getter(void *window);

int lofx_love_interface(void);
const char *lofx_love_version(void);
lofx_love *lofx_love_open(lofx_love_reader *read, lofx_love_gl_loader *get_function,
                          lofx_love_window_getter *get_window, lofx_love_id_getter *get_id);
void lofx_love_close(lofx_love *host);
const char *lofx_love_error(const lofx_love *host);
bool lofx_love_use_window(lofx_love *host, int path);
const char *lofx_love_get_path(const lofx_love *host);
void lofx_love_set_quality(lofx_love *host, float quality);
float lofx_love_get_quality(const lofx_love *host);
int lofx_love_count_scenes(const lofx_love *host);

lofx_love_scene *lofx_love_create(lofx_love *host, bool from_top, float meter, unsigned seed);
lofx_love_scene *lofx_love_load(lofx_love *host, const char *path, const void *data, double size, unsigned seed);
void lofx_love_destroy(lofx_love_scene *self);
bool lofx_love_reload(lofx_love_scene *self, const char *path, const void *data, double size);
bool lofx_love_add_particles(lofx_love_scene *self, const char *name, const char *path, const void *data,
                             double size, int instances);
bool lofx_love_add_effect(lofx_love_scene *self, const char *name, const char *kind_name);
bool lofx_love_remove(lofx_love_scene *self, const char *name);
bool lofx_love_has(const lofx_love_scene *self, const char *name);
bool lofx_love_enable(lofx_love_scene *self, const char *name, bool enabled);
bool lofx_love_set_layers(lofx_love_scene *self, const char *name, int layers);

bool lofx_love_set_numbers(lofx_love_scene *self, const char *key, const float *numbers, int count);
bool lofx_love_set_text(lofx_love_scene *self, const char *key, const char *text, bool may_remake);
bool lofx_love_set_pixels(lofx_love_scene *self, const char *key, const void *pixels, int width, int height);
int lofx_love_get_numbers(lofx_love_scene *self, const char *key, float *numbers);
bool lofx_love_get_text(lofx_love_scene *self, const char *key, char *text, int size);

bool lofx_love_set_level(lofx_love_scene *self, const uint8_t *tiles, int columns, int rows, const float *grid,
                         const float *points, int point_count);
void lofx_love_set_tile(lofx_love_scene *self, int column, int row, bool solid);

double lofx_love_play(lofx_love_scene *self, const char *name, float x, float y, float angle, float scale);
double lofx_love_fire(lofx_love_scene *self, const char *name, float x, float y, float to_x, float to_y);
bool lofx_love_is_playing(lofx_love_scene *self, unsigned id);
void lofx_love_stop(lofx_love_scene *self, unsigned id);
void lofx_love_move(lofx_love_scene *self, unsigned id, float x, float y);
void lofx_love_set_target(lofx_love_scene *self, unsigned id, float x, float y);
void lofx_love_turn(lofx_love_scene *self, unsigned id, float angle);
void lofx_love_set_color(lofx_love_scene *self, unsigned id, float red, float green, float blue, float alpha,
                         bool recolors);
void lofx_love_set_scale(lofx_love_scene *self, unsigned id, float scale);
void lofx_love_set_rate(lofx_love_scene *self, unsigned id, float rate);
void lofx_love_set_time_scale(lofx_love_scene *self, unsigned id, float time_scale);
void lofx_love_set_value(lofx_love_scene *self, unsigned id, const char *name, float value);

void lofx_love_update(lofx_love_scene *self, float dt);
void lofx_love_shift(lofx_love_scene *self, float x, float y);
int lofx_love_count_particles(lofx_love_scene *self);
int lofx_love_poll(lofx_love_scene *self, double *fields);
bool lofx_love_draw(lofx_love_scene *self, const float *transform, int width, int height, bool is_canvas,
                    int layers, bool world, bool post);
bool lofx_love_preload(lofx_love_scene *self, const float *transform, int width, int height, bool is_canvas);
]]

-- These have names of their own, so that they cannot clash with another library's declarations of SDL.
ffi.cdef [[
lofx_love_gl_function lofx_sdl_get_function(const char *name) asm("SDL_GL_GetProcAddress");
void *lofx_sdl_get_window(void) asm("SDL_GL_GetCurrentWindow");
unsigned lofx_sdl_get_window_id(void *window) asm("SDL_GetWindowID");
]]

-- Files

--- Reads a whole file through love.filesystem.
---@param path string
---@return love.FileData? data
---@return string? why
local function readFile(path)
    local info = love.filesystem.getInfo(path)
    if not info then
        return nil, "the game has no such file"
    elseif info.type == "directory" then
        return nil, "it is a folder"
    elseif (info.size or 0) > MAX_FILE_BYTES then
        return nil, "it is larger than the limit of 64 MiB"
    end
    return love.filesystem.newFileData(path)
end

-- The files that the library is reading, which must not be collected yet, and why one could not be read.
local openFiles, unreadable = {}, nil

---@param path ffi.cdata*
---@param size ffi.cdata*
---@return lightuserdata?
local function serveFile(path, size)
    local ok, data, why = pcall(readFile, ffi.string(path)) -- an error must not pass through C
    if not (ok and data) then
        unreadable = tostring(ok and why or data)
        return nil
    end
    openFiles[#openFiles + 1] = data
    size[0] = data:getSize()
    return data:getPointer()
end

-- The library

--- A library inside a .love file cannot be loaded where it is, so it is copied to the save folder.
---@param path string
---@return string
local function unpackLibrary(path)
    local data = assert(love.filesystem.newFileData(path))
    local name = ("lofx_love-%s.%s"):format(love.data.encode("string", "hex", love.data.hash("md5", data)),
                                            data:getExtension())
    local copy = love.filesystem.getInfo(name)
    if not copy or copy.size ~= data:getSize() then
        assert(love.filesystem.write(name, data))
    end
    return love.filesystem.getSaveDirectory() .. "/" .. name
end

--- The folder that has this file's name. The module's name does not give it if the game has changed its require path,
--- and stripped bytecode has nothing else.
---@param module? string the name that this file was required by, such as "libs.lofx"
---@return string
local function ownFolder(module)
    local file = debug.getinfo(1, "S").source:match("^@(.*)%.lua$")
    return file and love.filesystem.getInfo(file .. ".lua") and file or ((module or "lofx"):gsub("%.", "/"))
end

---@param folder string
---@return ffi.namespace*
local function loadLibrary(folder)
    local path = folder .. "/lofx_love." .. (ffi.os == "Windows" and "dll" or "so")
    if not love.filesystem.getInfo(path) then
        error(("lofx: the game has no %s; build it as docs/love.md describes"):format(path), 0)
    end
    local ok, library = pcall(ffi.load, love.filesystem.getRealDirectory(path) .. "/" .. path)
    if not ok then
        ok, library = pcall(function() return ffi.load(unpackLibrary(path)) end)
    end
    if not ok then
        error(("lofx: cannot load %s on %s %s: %s"):format(path, ffi.os, ffi.arch, library), 0)
    elseif library.lofx_love_interface() ~= INTERFACE then
        error(("lofx: %s and lofx.lua come from different releases"):format(path), 0)
    end
    -- If the game drops this module, the library must stay loaded for the finalizers of its scenes.
    debug.getregistry()[library] = true
    return library
end

local C = loadLibrary(ownFolder(...))
local sdl = ffi.os == "Windows" and ffi.load("SDL2") or ffi.C
local host = C.lofx_love_open(ffi.cast("lofx_love_reader *", serveFile), sdl.lofx_sdl_get_function,
                              sdl.lofx_sdl_get_window, sdl.lofx_sdl_get_window_id)
assert(host ~= nil, "lofx: this processor lacks the instructions that lofx needs, or memory has run out")
ffi.gc(host, C.lofx_love_close)

local path = PATHS.auto
local floats, doubles = ffi.new("float[6]"), ffi.new("double[5]") -- reused, so that frames make no garbage

-- Errors. Each of these blames the line that called the public function, so none may be a tail call.

---@param ok boolean
local function check(ok)
    if not ok then
        error("lofx: " .. ffi.string(C.lofx_love_error(host)), 3)
    end
end

--- Calls a function that may read files. LuaJIT cannot compile a call that calls back into Lua.
---@param call fun(...): any
---@return any
local function reading(call, ...)
    unreadable = nil
    local result = call(...)
    openFiles = {}
    if result == nil or result == false then
        local message = ffi.string(C.lofx_love_error(host))
        error("lofx: " .. message:gsub("the file source does not have it", function() return unreadable end), 3)
    end
    return result
end
jit.off(reading)

---@param value any
---@param name string
---@param expected string
local function refuse(value, name, expected)
    local got = type(value) == "string" and ("%q"):format(value) or type(value) == "number" and value or type(value)
    error(("lofx: %s must be %s, not %s"):format(name, expected, got), 4)
end

---@param value any
---@param name string
---@return string
local function text(value, name)
    if type(value) ~= "string" then
        refuse(value, name, "a string")
    end
    return value
end

---@param value any
---@param name string
---@param least? number
---@return number
local function number(value, name, least)
    if type(value) ~= "number" or not (value >= (least or -1e9) and value <= 1e9) then -- luacheck: ignore 581
        refuse(value, name, ("a number from %s to 1e9"):format(least or "-1e9"))
    end
    return value
end

---@param value any
---@param name string
---@param least integer
---@param most integer
---@return integer
local function integer(value, name, least, most)
    if type(value) ~= "number" or value % 1 ~= 0 or value < least or value > most then
        refuse(value, name, ("a whole number from %d to %.0f"):format(least, most))
    end
    return value
end

---@param id any
---@return lofx.Id
local function idOf(id)
    if type(id) ~= "number" or id % 1 ~= 0 or id < 0 or id >= 2 ^ 32 then
        refuse(id, "the id", "a number that play() or fire() returned")
    end
    return id
end

---@param value userdata
---@return string
local function formatOfImageData(value)
    ---@cast value love.ImageData
    return assert(value:typeOf("ImageData") and value:getFormat())
end

---@param file any
---@return love.FileData
local function fileAt(file)
    if type(file) ~= "string" then
        refuse(file, "the path", "a string")
    end
    local data, why = readFile(file)
    if not data then
        error(("lofx: %s: cannot be read: %s"):format(file, why), 3)
    end
    openFiles[#openFiles + 1] = data
    return data
end

--- A set of named effects, with one update and one draw.
---@class lofx.Scene
---@field package handle? ffi.cdata*
---@field package columns integer of its tile map
---@field package rows integer
local Scene = {}
Scene.__index = Scene

--- Names one play of an effect. It is 0 if nothing lasts that can be controlled. Once the effect has ended,
--- calls that take its id do nothing.
---@alias lofx.Id integer

---@param scene any
---@return ffi.cdata*
local function handleOf(scene)
    if getmetatable(scene) ~= Scene then
        error("lofx: call a scene's methods with a colon, as in scene:update(dt)", 3)
    elseif not scene.handle then
        error("lofx: the scene has been released", 3)
    end
    return scene.handle
end

-- The module

---@class lofx
local lofx = { _VERSION = ffi.string(C.lofx_love_version()) }

---@class lofx.Settings
---@field view? "side"|"top" where the world is seen from; the default is "side"
---@field meter? number how many pixels make a metre; the default is 64
---@field seed? integer the same seed and the same calls give the same particles; the default is 0

--- Makes an empty scene for a 2D game.
---@param settings? lofx.Settings
---@return lofx.Scene
function lofx.newScene(settings)
    settings = settings or {}
    if type(settings) ~= "table" then
        error("lofx: newScene() takes a table of settings; loadScene() takes a path", 2)
    end
    for key in pairs(settings) do
        if key ~= "view" and key ~= "meter" and key ~= "seed" then
            error(('lofx: there is no setting "%s"; there are view, meter and seed'):format(tostring(key)), 2)
        end
    end
    local view = settings.view or "side"
    if view ~= "side" and view ~= "top" then
        error(('lofx: view must be "side" or "top", not "%s"'):format(tostring(view)), 2)
    end
    local handle = C.lofx_love_create(host, view == "top", number(settings.meter or 64, "meter"),
                                      integer(settings.seed or 0, "seed", 0, 2 ^ 32 - 1))
    check(handle ~= nil)
    return setmetatable({ handle = ffi.gc(handle, C.lofx_love_destroy), columns = 0, rows = 0 }, Scene)
end

--- Loads a scene file, and all that it names, through love.filesystem.
---@param file string
---@param seed? integer
---@return lofx.Scene
function lofx.loadScene(file, seed)
    seed = integer(seed or 0, "seed", 0, 2 ^ 32 - 1)
    local data = fileAt(file)
    local handle = reading(C.lofx_love_load, host, file, data:getPointer(), data:getSize(), seed)
    return setmetatable({ handle = ffi.gc(handle, C.lofx_love_destroy), columns = 0, rows = 0 }, Scene)
end

--- Trades looks for speed, in every scene. It may change in every frame.
---@param quality number from 0, the cheapest, to 1, the default
function lofx.setQuality(quality)
    C.lofx_love_set_quality(host, number(quality, "quality", 0))
end

---@return number
function lofx.getQuality()
    return C.lofx_love_get_quality(host)
end

--- Chooses how effects are drawn: with shaders, or as plain triangles. "auto" uses shaders where they work.
---@param name "auto"|"shader"|"fallback"
function lofx.setRenderPath(name)
    if not PATHS[name] then
        error(('lofx: the path must be "auto", "shader" or "fallback", not "%s"'):format(tostring(name)), 2)
    end
    check(C.lofx_love_use_window(host, PATHS[name]))
    path = PATHS[name]
end

---@return "shader"|"fallback"
function lofx.getRenderPath()
    check(C.lofx_love_use_window(host, path))
    return ffi.string(C.lofx_love_get_path(host))
end

--- How many scenes have been neither released nor collected.
---@return integer
function lofx.getSceneCount()
    return C.lofx_love_count_scenes(host)
end

-- A scene's life

---@return "Scene"
function Scene:type() -- luacheck: no self
    return "Scene"
end

---@param name string
---@return boolean
function Scene:typeOf(name) -- luacheck: no self
    return name == "Scene" or name == "Object"
end

--- Frees the scene now, instead of when it is collected.
---@return boolean released false if it had been released already
function Scene:release()
    local handle = self.handle
    if handle then
        self.handle = nil
        C.lofx_love_destroy(ffi.gc(handle, nil))
    end
    return handle ~= nil
end

--- Reads a scene file into the running scene. If the file is broken, the scene stays as it was.
---@param file string
function Scene:reload(file)
    local handle, data = handleOf(self), fileAt(file)
    reading(C.lofx_love_reload, handle, file, data:getPointer(), data:getSize())
end

-- Its effects

--- Adds a particle effect from an effect file, such as "lofx/presets/fire.json".
---@param name string
---@param file string
---@param instances? integer how many play at once; the default is 8
function Scene:addParticles(name, file, instances)
    local handle, count = handleOf(self), integer(instances or 8, "instances", 0, 2 ^ 31 - 1)
    local data = fileAt(file)
    reading(C.lofx_love_add_particles, handle, text(name, "the name"), file, data:getPointer(), data:getSize(), count)
end

--- Adds any other effect, such as "water", "marks" or "glow", with its default parameters.
---@param name string
---@param kind? string the default is the name
function Scene:addEffect(name, kind)
    check(C.lofx_love_add_effect(handleOf(self), text(name, "the name"), text(kind or name, "the kind")))
end

---@param name string
function Scene:remove(name)
    check(C.lofx_love_remove(handleOf(self), text(name, "the name")))
end

---@param name string
---@return boolean
function Scene:has(name)
    return (C.lofx_love_has(handleOf(self), text(name, "the name")))
end

--- A disabled effect is not updated, drawn or played.
---@param name string
---@param enabled boolean
function Scene:setEnabled(name, enabled)
    check(C.lofx_love_enable(handleOf(self), text(name, "the name"), not not enabled))
end

--- Puts an effect on these layers only, for drawWorld(). It starts on all.
---@param name string
---@param ... integer from 1 to 32
function Scene:setLayers(name, ...)
    local layers = 0
    for i = 1, select("#", ...) do
        layers = bit.bor(layers, bit.lshift(1, integer(select(i, ...), "a layer", 1, 32) - 1))
    end
    check(C.lofx_love_set_layers(handleOf(self), text(name, "the name"), layers))
end

-- Parameters

--- Changes a parameter, such as "glow.strength" or "scene.wind". Numbers and booleans may be set in every frame.
---@param key string
---@param value number|boolean|string|number[]|love.ImageData a string is written as in a file, or is a path
---@param b? number
---@param c? number
---@param d? number
function Scene:set(key, value, b, c, d)
    local handle = handleOf(self)
    text(key, "the key")
    if type(value) == "string" then
        reading(C.lofx_love_set_text, handle, key, value, false)
    elseif type(value) == "userdata" then
        local ok, format = pcall(formatOfImageData, value)
        if not ok then
            error(("lofx: %s: a texture must be a path, or an ImageData that has not been released"):format(key), 2)
        elseif format ~= "rgba8" then
            error(("lofx: %s: the ImageData must be rgba8, not %s"):format(key, format), 2)
        end
        check(C.lofx_love_set_pixels(handle, key, value:getPointer(), value:getDimensions()))
    else
        if type(value) == "table" then
            if #value > 4 then
                error(("lofx: %s: a table can hold 4 numbers at most, not %d"):format(key, #value), 2)
            end
            value, b, c, d = value[1], value[2], value[3], value[4]
        elseif type(value) == "boolean" then
            value = value and 1 or 0
        end
        local count = d and 4 or c and 3 or b and 2 or 1
        floats[0], floats[1] = number(value, key), number(count < 2 and 0 or b, key)
        floats[2], floats[3] = number(count < 3 and 0 or c, key), number(d or 0, key)
        check(C.lofx_love_set_numbers(handle, key, floats, count))
    end
end

--- Changes a parameter that sizes memory, such as "water.resolution", by making its effect again.
---@param key string
---@param value number|boolean|string
function Scene:remake(key, value)
    local handle = handleOf(self)
    text(key, "the key")
    local written = (type(value) == "number" or type(value) == "boolean") and tostring(value) or text(value, key)
    reading(C.lofx_love_set_text, handle, key, written, true)
end

--- Gives a parameter as numbers or a boolean if it is made of those, and otherwise as a string that set() takes.
---@param key string
---@return number|boolean|string ...
function Scene:get(key)
    local handle = handleOf(self)
    local count = C.lofx_love_get_numbers(handle, text(key, "the key"), floats)
    if count == -1 then
        return floats[0] ~= 0
    elseif count == 1 then
        return floats[0]
    elseif count == 2 then
        return floats[0], floats[1]
    elseif count == 3 then
        return floats[0], floats[1], floats[2]
    elseif count == 4 then
        return floats[0], floats[1], floats[2], floats[3]
    end
    local size = 2 ^ 16
    local buffer = ffi.new("char[?]", size)
    check(C.lofx_love_get_text(handle, key, buffer, size))
    local written = ffi.string(buffer)
    return written:match('^"([^\\]*)"$') or written
end

-- The level

---@class lofx.Level
---@field tiles? (integer|boolean)[][] rows from the top; a tile is solid unless it is 0 or false
---@field tileWidth? number
---@field tileHeight? number the default is tileWidth
---@field x? number of the first tile's left side
---@field y? number of its top
---@field lines? number[] x1, y1, x2, y2 for each wall

---@param tile any
---@return boolean
local function isSolid(tile)
    return tile ~= nil and tile ~= false and tile ~= 0
end

--- Gives the scene the tiles and walls that particles collide with and weather stops at. nil removes them.
---@param level? lofx.Level
function Scene:setLevel(level)
    local handle = handleOf(self)
    level = level or {}
    local rows, lines = type(level) == "table" and (level.tiles or {}), type(level) == "table" and (level.lines or {})
    if type(rows) ~= "table" or type(lines) ~= "table" or #lines % 4 ~= 0 then
        error("lofx: a level is a table, whose tiles are a table of rows, and whose lines have 4 numbers each", 2)
    elseif next(level) ~= nil and not (level.tiles or level.lines) then
        error("lofx: a level needs tiles or lines, as in setLevel { tiles = rows, tileWidth = 32 }", 2)
    end
    local columns = 0
    if rows[0] ~= nil then
        error("lofx: tiles has a row 0, but rows count from 1", 2)
    end
    for y = 1, table.maxn(rows) do
        local row = rows[y]
        if type(row) ~= "table" then
            error(("lofx: tiles[%d] must be a table, not %s"):format(y, type(row)), 2)
        elseif row[0] ~= nil then
            error(("lofx: tiles[%d] has a column 0, but columns count from 1"):format(y), 2)
        end
        columns = math.max(columns, table.maxn(row))
    end
    local tiles = ffi.new("uint8_t[?]", integer(columns * #rows, "the number of tiles", 0, MAX_TILES))
    for y, row in ipairs(rows) do
        for x = 1, columns do
            tiles[(y - 1) * columns + x - 1] = isSolid(row[x]) and 1 or 0
        end
    end
    if columns > 0 then
        floats[0], floats[1] = number(level.x or 0, "x"), number(level.y or 0, "y")
        floats[2] = number(level.tileWidth, "tileWidth")
        floats[3] = number(level.tileHeight or level.tileWidth, "tileHeight")
    end
    local points = ffi.new("float[?]", #lines)
    for i = 1, #lines do
        points[i - 1] = number(lines[i], "each number in lines")
    end
    check(C.lofx_love_set_level(handle, tiles, columns, #rows, floats, points, #lines / 2))
    self.columns, self.rows = columns, #rows
end

--- Changes one tile of the level.
---@param column integer from 1
---@param row integer from 1
---@param tile integer|boolean
function Scene:setTile(column, row, tile)
    local handle = handleOf(self)
    if self.columns == 0 then
        error("lofx: the scene has no tiles; give it some with setLevel()", 2)
    end
    C.lofx_love_set_tile(handle, integer(column, "the column", 1, self.columns) - 1,
                         integer(row, "the row", 1, self.rows) - 1, isSolid(tile))
end

-- Playing

--- Starts particles or a composite, leaves a decal, makes a ripple, or sets off a post-effect.
---@param name string
---@param x? number
---@param y? number
---@param angle? number in radians, clockwise from upright
---@param scale? number
---@return lofx.Id
function Scene:play(name, x, y, angle, scale)
    local id = C.lofx_love_play(handleOf(self), text(name, "the name"), number(x or 0, "x"), number(y or 0, "y"),
                                number(angle or 0, "the angle"), number(scale or 1, "the scale"))
    check(id >= 0)
    return id
end

--- Plays an effect at one point, aimed at another, where its tracers and beams end.
---@param name string
---@param x number
---@param y number
---@param targetX number
---@param targetY number
---@return lofx.Id
function Scene:fire(name, x, y, targetX, targetY)
    local id = C.lofx_love_fire(handleOf(self), text(name, "the name"), number(x, "x"), number(y, "y"),
                                number(targetX, "the target's x"), number(targetY, "the target's y"))
    check(id >= 0)
    return id
end

---@param id lofx.Id
---@return boolean
function Scene:isPlaying(id)
    return (C.lofx_love_is_playing(handleOf(self), idOf(id)))
end

--- Stops spawning. Live particles live out their lives.
---@param id lofx.Id
function Scene:stop(id)
    C.lofx_love_stop(handleOf(self), idOf(id))
end

--- Moves it there during the next update, and spreads new particles along the way.
---@param id lofx.Id
---@param x number
---@param y number
function Scene:moveTo(id, x, y)
    C.lofx_love_move(handleOf(self), idOf(id), number(x, "x"), number(y, "y"))
end

--- Moves the point where its tracers and beams end.
---@param id lofx.Id
---@param x number
---@param y number
function Scene:setTarget(id, x, y)
    C.lofx_love_set_target(handleOf(self), idOf(id), number(x, "x"), number(y, "y"))
end

---@param id lofx.Id
---@param angle number in radians, clockwise from upright
function Scene:setAngle(id, angle)
    C.lofx_love_turn(handleOf(self), idOf(id), number(angle, "the angle"))
end

---@param id lofx.Id
---@param scale number
function Scene:setScale(id, scale)
    C.lofx_love_set_scale(handleOf(self), idOf(id), number(scale, "the scale"))
end

--- Multiplies its colours.
---@param id lofx.Id
---@param red number
---@param green number
---@param blue number
---@param alpha? number
function Scene:setColor(id, red, green, blue, alpha)
    C.lofx_love_set_color(handleOf(self), idOf(id), number(red, "red", 0), number(green, "green", 0),
                          number(blue, "blue", 0), number(alpha or 1, "alpha", 0), false)
end

--- Changes its hue to this colour's, and keeps its whites, greys and hot cores.
---@param id lofx.Id
---@param red number
---@param green number
---@param blue number
---@param amount? number from 0, which changes nothing, to 1, the default
function Scene:setHue(id, red, green, blue, amount)
    C.lofx_love_set_color(handleOf(self), idOf(id), number(red, "red", 0), number(green, "green", 0),
                          number(blue, "blue", 0), number(amount or 1, "the amount", 0), true)
end

--- Multiplies how many particles it spawns.
---@param id lofx.Id
---@param rate number
function Scene:setRate(id, rate)
    C.lofx_love_set_rate(handleOf(self), idOf(id), number(rate, "the rate", 0))
end

--- Makes it run slower or faster. 0 freezes it.
---@param id lofx.Id
---@param scale number
function Scene:setTimeScale(id, scale)
    C.lofx_love_set_time_scale(handleOf(self), idOf(id), number(scale, "the time scale", 0))
end

--- Sets one of the named values that its effect file declares.
---@param id lofx.Id
---@param name string
---@param value number
function Scene:setValue(id, name, value)
    C.lofx_love_set_value(handleOf(self), idOf(id), text(name, "the name"), number(value, "the value"))
end

-- Each frame

---@param dt number in seconds
function Scene:update(dt)
    C.lofx_love_update(handleOf(self), number(dt, "dt", 0))
end

--- Adds an offset to every position, for a game that moves its origin.
---@param x number
---@param y number
function Scene:shift(x, y)
    C.lofx_love_shift(handleOf(self), number(x, "x"), number(y, "y"))
end

--- How many particles are alive.
---@return integer
function Scene:getCount()
    return (C.lofx_love_count_particles(handleOf(self)))
end

---@param scene lofx.Scene
---@return "birth"|"hit"|"death"|"arrival"|nil, lofx.Id?, number?, number?, number?, number?
local function nextEvent(scene)
    local kind = EVENTS[C.lofx_love_poll(handleOf(scene), doubles)]
    if kind then
        return kind, doubles[0], doubles[1], doubles[2], doubles[3], doubles[4]
    end
end

--- Iterates over the events that effect files asked for in the latest update:
--- `for kind, id, x, y, vx, vy in scene:events() do`
---@return fun(scene: lofx.Scene): "birth"|"hit"|"death"|"arrival"|nil, lofx.Id, number, number, number, number
---@return lofx.Scene
function Scene:events()
    handleOf(self)
    return nextEvent, self
end

--- Writes love.graphics' transform into `floats`, in pixels. Gives the size of what is being drawn to.
---@return integer width
---@return integer height
---@return boolean isCanvas
local function readView()
    local graphics = love.graphics
    local canvas, mipmap = graphics.getCanvas(), nil
    if type(canvas) == "table" then
        canvas, mipmap = canvas[1][1], canvas[1].mipmap
    end
    local width, height, pixelWidth, pixelHeight
    if canvas then
        width, height = canvas:getDimensions(mipmap)
        pixelWidth, pixelHeight = canvas:getPixelDimensions(mipmap)
    else
        width, height = graphics.getDimensions()
        pixelWidth, pixelHeight = graphics.getPixelDimensions()
    end
    -- LÖVE 11 cannot give its matrix, but three points do. Far ones keep a large scroll from costing precision.
    local far = 2 ^ 24
    local scaleX, scaleY = pixelWidth / width, pixelHeight / height
    local x0, y0 = graphics.transformPoint(0, 0)
    local x1, y1 = graphics.transformPoint(far, 0)
    local x2, y2 = graphics.transformPoint(0, far)
    floats[0], floats[1] = (x1 - x0) / far * scaleX, (y1 - y0) / far * scaleY
    floats[2], floats[3] = (x2 - x0) / far * scaleX, (y2 - y0) / far * scaleY
    floats[4], floats[5] = x0 * scaleX, y0 * scaleY
    return pixelWidth, pixelHeight, canvas ~= nil
end

---@param handle ffi.cdata*
---@param layers integer
---@param world boolean
---@param post boolean
---@return boolean
local function draw(handle, layers, world, post)
    if not C.lofx_love_use_window(host, path) then
        return false
    end
    love.graphics.flushBatch()
    local width, height, isCanvas = readView()
    return (C.lofx_love_draw(handle, floats, width, height, isCanvas, layers, world, post))
end

--- Draws everything: world effects and particles, and then post-effects over all that is there.
function Scene:draw()
    check(draw(handleOf(self), ALL_LAYERS, true, true))
end

--- Draws world effects and particles, with no post-effects.
---@param layer? integer from 1 to 32; the default is all
function Scene:drawWorld(layer)
    local layers = layer and bit.lshift(1, integer(layer, "the layer", 1, 32) - 1) or ALL_LAYERS
    check(draw(handleOf(self), layers, true, false))
end

--- Runs the post-effects over all that has been drawn.
function Scene:drawPost()
    check(draw(handleOf(self), ALL_LAYERS, false, true))
end

--- Compiles the shaders and uploads the textures now, so that the first explosion does not stutter.
--- Call it with the canvas that the scene will be drawn to.
function Scene:preload()
    local handle = handleOf(self)
    check(C.lofx_love_use_window(host, path))
    check(C.lofx_love_preload(handle, floats, readView()))
end

return lofx

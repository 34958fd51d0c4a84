/* The C side of lofx.lua. Every function takes and returns only numbers, strings and opaque
   pointers. So the Lua side knows no struct's layout, and LuaJIT compiles each call and boxes no
   result. A function that returns false leaves the cause in lofx_love_error(). */
#include <lofx/gl.h>
#include <lofx/io.h>
#include <lofx/lofx.h>
#ifdef LOFX_LOVE_OBJ
#include <lofx/models.h>
#endif

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT __attribute__((visibility("default")))
#endif

typedef const void *lofx_love_reader(const char *path, double *size);
typedef void (*lofx_love_gl_function)(void);
typedef lofx_love_gl_function lofx_love_gl_loader(const char *name); /* SDL_GL_GetProcAddress */
typedef void *lofx_love_window_getter(void);                         /* SDL_GL_GetCurrentWindow */
typedef unsigned lofx_love_id_getter(void *window);                  /* SDL_GetWindowID */

/* What all of a game's scenes share. Each scene keeps it alive, because Lua may collect them in any
   order. */
typedef struct lofx_love {
    lofx_context *ctx;
    lofx_gl *gl;
    lofx_path path;
    unsigned window; /* SDL's id of the one that `gl` was made for */
    lofx_love_reader *read;
    lofx_love_gl_loader *get_function;
    lofx_love_window_getter *get_window;
    lofx_love_id_getter *get_id;
    int references;
} lofx_love;

/* A lofx_instance has more bits than a Lua number, so Lua is given a serial number instead. */
typedef struct ticket {
    uint32_t number;
    lofx_instance instance;
} ticket;

typedef struct lofx_love_scene {
    lofx_love *host;
    lofx_scene *scene;
    ticket *tickets; /* each is at its number modulo the count */
    uint32_t ticket_count, last_number;
} lofx_love_scene;

/* ---- The host ---- */

/* Lua raises errors itself, so only warnings are printed. */
static void print_warning(void *user, const char *message) {
    const lofx_love *host = user;
    if (host->ctx && strcmp(message, lofx_last_error(host->ctx)) != 0) {
        fprintf(stderr, "lofx: %s\n", message);
    }
}

static bool refuse(const lofx_love *host, const char *why) {
    lofx_set_error(host->ctx, LOFX_ERROR_INVALID, why);
    return false;
}

/* Raise this and INTERFACE in lofx.lua whenever a function here changes. */
EXPORT int lofx_love_interface(void) { return 1; }

EXPORT const char *lofx_love_version(void) { return LOFX_VERSION; }

EXPORT lofx_love *lofx_love_open(lofx_love_reader *read, lofx_love_gl_loader *get_function,
                                 lofx_love_window_getter *get_window, lofx_love_id_getter *get_id) {
    lofx_love *host = calloc(1, sizeof *host);
    if (!host) {
        return NULL;
    }
    *host = (lofx_love){.read = read,
                        .get_function = get_function,
                        .get_window = get_window,
                        .get_id = get_id,
                        .references = 1};
    lofx_context_desc desc = lofx_context_defaults();
    desc.log = print_warning;
    desc.user = host;
    host->ctx = lofx_context_create(&desc);
    if (!host->ctx) {
        free(host);
        return NULL;
    }
#ifdef LOFX_LOVE_OBJ
    lofx_models_enable(host->ctx);
#endif
    return host;
}

/* SDL's id of the current window, or 0 if there is none. */
static unsigned current_window(const lofx_love *host) {
    void *current = host->get_window();
    return current ? host->get_id(current) : 0;
}

/* If its window has gone, so have its GL objects. */
static void destroy_renderer(const lofx_love *host) {
    if (host->gl && host->window != current_window(host)) {
        lofx_gl_context_lost(host->gl);
    }
    lofx_gl_destroy(host->gl);
}

/* The game may be ending, or may have dropped lofx.lua to load it again. */
EXPORT void lofx_love_close(lofx_love *host) {
    if (--host->references == 0) {
        destroy_renderer(host);
        lofx_context_destroy(host->ctx);
        free(host);
    }
}

EXPORT const char *lofx_love_error(const lofx_love *host) { return lofx_last_error(host->ctx); }

/* Makes sure that there is a renderer for the current window and this path. love.window.setMode()
   may replace the window, and its GL context with it. */
EXPORT bool lofx_love_use_window(lofx_love *host, int path) {
    const unsigned window = current_window(host);
    if (host->gl && host->window == window && host->path == (lofx_path)path) {
        return true;
    }
    if (window == 0) {
        return refuse(host, "there is no window to draw in");
    }
    lofx_gl_desc desc = lofx_gl_defaults();
    desc.get_function = host->get_function;
    desc.path = (lofx_path)path;
    lofx_gl *gl = lofx_gl_create(host->ctx, &desc);
    if (!gl) {
        return false;
    }
    destroy_renderer(host);
    lofx_gl_follow_scissor(gl, true);
    lofx_gl_follow_stencil(gl, true);
    host->gl = gl;
    host->window = window;
    host->path = desc.path;
    return true;
}

EXPORT const char *lofx_love_get_path(const lofx_love *host) {
    return lofx_path_name(lofx_gl_get_info(host->gl)->path);
}

EXPORT void lofx_love_set_quality(lofx_love *host, float quality) {
    lofx_context_set_quality(host->ctx, quality);
}

EXPORT float lofx_love_get_quality(const lofx_love *host) {
    return lofx_context_get_quality(host->ctx);
}

EXPORT int lofx_love_count_scenes(const lofx_love *host) { return host->references - 1; }

/* ---- Files ---- */

static bool open_file(void *user, const char *path, lofx_bytes *bytes) {
    const lofx_love *host = user;
    double size = 0;
    const void *data = host->read(path, &size);
    *bytes = (lofx_bytes){data, (size_t)size};
    return data != NULL;
}

static lofx_file_source files_of(lofx_love *host) {
    return (lofx_file_source){.open = open_file, .user = host};
}

/* ---- Scenes ---- */

static lofx_love_scene *wrap(lofx_love *host, lofx_scene *scene) {
    enum { FIRST_TICKETS = 1024 };
    if (!scene) {
        return NULL;
    }
    lofx_love_scene *self = malloc(sizeof *self);
    ticket *tickets = calloc(FIRST_TICKETS, sizeof *tickets);
    if (!self || !tickets) {
        free(self);
        free(tickets);
        lofx_scene_destroy(scene);
        refuse(host, "out of memory");
        return NULL;
    }
    *self = (lofx_love_scene){host, scene, tickets, FIRST_TICKETS, 0};
    host->references++;
    return self;
}

EXPORT lofx_love_scene *lofx_love_create(lofx_love *host, bool from_top, float meter,
                                         unsigned seed) {
    lofx_scene_desc desc = lofx_scene_defaults();
    desc.environment = lofx_environment_flat(from_top ? LOFX_FLAT_TOP : LOFX_FLAT_SIDE, meter);
    desc.seed = seed;
    return wrap(host, lofx_scene_create(host->ctx, &desc));
}

EXPORT lofx_love_scene *lofx_love_load(lofx_love *host, const char *path, const void *data,
                                       double size, unsigned seed) {
    const lofx_file_source files = files_of(host);
    lofx_scene_desc settings = lofx_scene_defaults();
    settings.seed = seed;
    const lofx_bytes bytes = {data, (size_t)size};
    return wrap(host, lofx_scene_load_memory_with(host->ctx, path, bytes, &files, &settings));
}

EXPORT void lofx_love_destroy(lofx_love_scene *self) {
    lofx_scene_destroy(self->scene);
    lofx_love_close(self->host);
    free(self->tickets);
    free(self);
}

EXPORT bool lofx_love_reload(lofx_love_scene *self, const char *path, const void *data,
                             double size) {
    const lofx_file_source files = files_of(self->host);
    const lofx_bytes bytes = {data, (size_t)size};
    return lofx_scene_reload_memory(self->scene, path, bytes, &files) == LOFX_OK;
}

EXPORT bool lofx_love_add_particles(lofx_love_scene *self, const char *name, const char *path,
                                    const void *data, double size, int instances) {
    const lofx_file_source files = files_of(self->host);
    const lofx_bytes bytes = {data, (size_t)size};
    const lofx_particles_desc desc = {
        .effect = lofx_effect_load_memory(self->host->ctx, path, bytes, &files),
        .instances = instances};
    const bool added =
        desc.effect && lofx_scene_add(self->scene, name, lofx_particles_kind(), &desc) == LOFX_OK;
    lofx_effect_destroy(desc.effect);
    return added;
}

EXPORT bool lofx_love_add_effect(lofx_love_scene *self, const char *name, const char *kind_name) {
    const lofx_kind *kind = lofx_kind_find(self->host->ctx, kind_name);
    return kind && lofx_scene_add(self->scene, name, kind, NULL) == LOFX_OK;
}

EXPORT bool lofx_love_remove(lofx_love_scene *self, const char *name) {
    return lofx_scene_remove(self->scene, name) == LOFX_OK;
}

EXPORT bool lofx_love_has(const lofx_love_scene *self, const char *name) {
    return lofx_scene_has(self->scene, name);
}

EXPORT bool lofx_love_enable(lofx_love_scene *self, const char *name, bool enabled) {
    return lofx_scene_enable(self->scene, name, enabled) == LOFX_OK;
}

EXPORT bool lofx_love_set_layers(lofx_love_scene *self, const char *name, int layers) {
    return lofx_scene_set_layers(self->scene, name, (uint32_t)layers) == LOFX_OK;
}

/* ---- Parameters ---- */

EXPORT bool lofx_love_set_numbers(lofx_love_scene *self, const char *key, const float *numbers,
                                  int count) {
    return lofx_scene_set_floats(self->scene, key, numbers, count) == LOFX_OK;
}

EXPORT bool lofx_love_set_text(lofx_love_scene *self, const char *key, const char *text,
                               bool may_remake) {
    const lofx_file_source files = files_of(self->host);
    return lofx_scene_set_from(self->scene, key, text, &files, may_remake) == LOFX_OK;
}

EXPORT bool lofx_love_set_pixels(lofx_love_scene *self, const char *key, const void *pixels,
                                 int width, int height) {
    lofx_texture_desc desc = lofx_texture_defaults();
    desc.width = width;
    desc.height = height;
    desc.pixels = pixels;
    lofx_texture *texture = lofx_texture_create(self->host->ctx, &desc);
    const bool set = texture && lofx_scene_set_texture(self->scene, key, texture) == LOFX_OK;
    lofx_texture_destroy(texture);
    return set;
}

/* Returns how many numbers it wrote, -1 if it wrote a boolean, or 0 if the value is for text. */
EXPORT int lofx_love_get_numbers(lofx_love_scene *self, const char *key, float *numbers) {
    lofx_scene_param found;
    if (lofx_scene_find_param(self->scene, key, &found) != LOFX_OK ||
        found.param->type == LOFX_PARAM_ENUM) {
        return 0;
    }
    const int count = lofx_scene_get_param(self->scene, found, numbers);
    return found.param->type == LOFX_PARAM_BOOL ? -1 : count;
}

EXPORT bool lofx_love_get_text(lofx_love_scene *self, const char *key, char *text, int size) {
    return lofx_scene_get(self->scene, key, text, (size_t)size) > 0;
}

/* ---- The level ---- */

/* `grid` is the first tile's x and y, and then a tile's width and height. */
EXPORT bool lofx_love_set_level(lofx_love_scene *self, const uint8_t *tiles, int columns, int rows,
                                const float *grid, const float *points, int point_count) {
    lofx_level_desc desc = lofx_level_defaults();
    if (columns > 0) {
        desc.tile_map = (lofx_tile_map){.tiles = tiles,
                                        .columns = columns,
                                        .rows = rows,
                                        .x = grid[0],
                                        .y = grid[1],
                                        .width = grid[2],
                                        .height = grid[3]};
    }
    desc.lines.points.first = points;
    desc.lines.point_count = point_count;
    const bool is_empty = columns == 0 && point_count == 0;
    return lofx_scene_set_level(self->scene, is_empty ? NULL : &desc) == LOFX_OK;
}

/* The scene must have a level. */
EXPORT void lofx_love_set_tile(lofx_love_scene *self, int column, int row, bool solid) {
    lofx_level_set_tile(lofx_scene_get_level(self->scene), column, row, solid);
}

/* ---- Playing ---- */

static ticket *ticket_at(const lofx_love_scene *self, uint32_t number) {
    return &self->tickets[number % self->ticket_count];
}

static bool add_tickets(lofx_love_scene *self) {
    const uint32_t count = 2 * self->ticket_count;
    ticket *more = calloc(count, sizeof *more);
    if (!more) {
        return refuse(self->host, "out of memory");
    }
    for (const ticket *old = self->tickets; old < self->tickets + self->ticket_count; old++) {
        if (old->number != 0) {
            more[old->number % count] = *old;
        }
    }
    free(self->tickets);
    self->tickets = more;
    self->ticket_count = count;
    return true;
}

/* Passes over the tickets of what still plays. Returns 0 if there is no memory for more. */
static uint32_t next_number(lofx_love_scene *self) {
    for (uint32_t passed = 0; passed < self->ticket_count / 2 || add_tickets(self); passed++) {
        const uint32_t number = ++self->last_number;
        if (number != 0 && !lofx_scene_is_playing(self->scene, ticket_at(self, number)->instance)) {
            return number;
        }
    }
    return 0;
}

static lofx_instance instance_of(const lofx_love_scene *self, unsigned number) {
    const ticket *held = ticket_at(self, number);
    return held->number == number ? held->instance : (lofx_instance){0};
}

/* Returns the play's number, 0 if nothing lasts that can be controlled, or -1 on failure. */
static double play(lofx_love_scene *self, const char *name, lofx_play_desc how) {
    lofx_context *ctx = self->host->ctx;
    const uint32_t number = next_number(self);
    if (number == 0) {
        return -1;
    }
    how.user = (void *)(uintptr_t)number; /* NOLINT(performance-no-int-to-ptr): for its events */
    lofx_set_error(ctx, LOFX_OK, "");
    const lofx_instance instance = lofx_scene_play_with(self->scene, name, &how);
    if (instance.generation == 0) {
        return lofx_last_result(ctx) == LOFX_OK ? 0 : -1;
    }
    *ticket_at(self, number) = (ticket){number, instance};
    return number;
}

static lofx_quat turn_by(float radians) {
    return (lofx_quat){0, 0, sinf(radians / 2), cosf(radians / 2)};
}

EXPORT double lofx_love_play(lofx_love_scene *self, const char *name, float x, float y, float angle,
                             float scale) {
    lofx_play_desc how = lofx_play_defaults();
    how.position = (lofx_vec3){x, y, 0};
    how.orientation = turn_by(angle);
    how.scale = scale;
    return play(self, name, how);
}

EXPORT double lofx_love_fire(lofx_love_scene *self, const char *name, float x, float y, float to_x,
                             float to_y) {
    const lofx_vec3 ahead = {to_x - x, to_y - y, 0};
    lofx_play_desc how = lofx_play_defaults();
    how.position = (lofx_vec3){x, y, 0};
    how.orientation = lofx_aim(lofx_scene_get_world(self->scene), ahead);
    how.has_target = true;
    how.target = (lofx_vec3){to_x, to_y, 0};
    return play(self, name, how);
}

static bool control(lofx_love_scene *self, unsigned id, lofx_control change) {
    return lofx_scene_control(self->scene, instance_of(self, id), &change);
}

EXPORT bool lofx_love_is_playing(lofx_love_scene *self, unsigned id) {
    return lofx_scene_is_playing(self->scene, instance_of(self, id));
}

EXPORT void lofx_love_stop(lofx_love_scene *self, unsigned id) {
    lofx_scene_stop(self->scene, instance_of(self, id));
}

EXPORT void lofx_love_move(lofx_love_scene *self, unsigned id, float x, float y) {
    lofx_scene_move(self->scene, instance_of(self, id), (lofx_vec3){x, y, 0});
}

EXPORT void lofx_love_set_target(lofx_love_scene *self, unsigned id, float x, float y) {
    lofx_scene_set_target(self->scene, instance_of(self, id), (lofx_vec3){x, y, 0});
}

EXPORT void lofx_love_turn(lofx_love_scene *self, unsigned id, float angle) {
    control(self, id, (lofx_control){.type = LOFX_CONTROL_TURN, .orientation = turn_by(angle)});
}

EXPORT void lofx_love_set_color(lofx_love_scene *self, unsigned id, float red, float green,
                                float blue, float alpha, bool recolors) {
    const lofx_control_type type = recolors ? LOFX_CONTROL_RECOLOR : LOFX_CONTROL_TINT;
    control(self, id, (lofx_control){.type = type, .tint = {red, green, blue, alpha}});
}

EXPORT void lofx_love_set_scale(lofx_love_scene *self, unsigned id, float scale) {
    control(self, id, (lofx_control){.type = LOFX_CONTROL_SCALE, .value = scale});
}

EXPORT void lofx_love_set_rate(lofx_love_scene *self, unsigned id, float rate) {
    control(self, id, (lofx_control){.type = LOFX_CONTROL_RATE, .value = rate});
}

EXPORT void lofx_love_set_time_scale(lofx_love_scene *self, unsigned id, float time_scale) {
    control(self, id, (lofx_control){.type = LOFX_CONTROL_TIME_SCALE, .value = time_scale});
}

EXPORT void lofx_love_set_value(lofx_love_scene *self, unsigned id, const char *name, float value) {
    control(self, id, (lofx_control){.type = LOFX_CONTROL_VALUE, .name = name, .value = value});
}

/* ---- Each frame ---- */

EXPORT void lofx_love_update(lofx_love_scene *self, float dt) {
    lofx_scene_update(self->scene, dt);
}

EXPORT void lofx_love_shift(lofx_love_scene *self, float x, float y) {
    lofx_scene_shift(self->scene, (lofx_vec3){x, y, 0});
}

EXPORT int lofx_love_count_particles(lofx_love_scene *self) {
    return lofx_world_get_stats(lofx_scene_get_world(self->scene)).particles;
}

/* Writes the next event's play number, x, y and velocity. Returns 1 for a birth, 2 for a hit, 3 for
   a death, 4 for an arrival, and 0 when there are no more. */
EXPORT int lofx_love_poll(lofx_love_scene *self, double *fields) {
    lofx_event event;
    if (!lofx_scene_poll(self->scene, &event)) {
        return 0;
    }
    const double values[] = {(double)(uintptr_t)event.user, event.position.x, event.position.y,
                             event.velocity.x, event.velocity.y};
    memcpy(fields, values, sizeof values);
    return 1 + (int)event.type - LOFX_EVENT_BIRTH;
}

/* `transform` takes the world to pixels: its x axis, its y axis and its origin. LÖVE keeps a
   canvas's top row first, which to GL is upside down. */
static lofx_camera camera_of(const float transform[6], int width, int height, bool is_canvas) {
    lofx_camera camera = lofx_camera_pixels(width, height);
    memcpy(camera.view, transform, 2 * sizeof(float));
    memcpy(camera.view + 4, transform + 2, 2 * sizeof(float));
    memcpy(camera.view + 12, transform + 4, 2 * sizeof(float));
    if (is_canvas) {
        camera.projection[5] = -camera.projection[5];
        camera.projection[13] = -camera.projection[13];
        camera.flip = LOFX_FLIP_YES;
    }
    return camera;
}

/* lofx_love_use_window() must have succeeded. */
EXPORT bool lofx_love_draw(lofx_love_scene *self, const float *transform, int width, int height,
                           bool is_canvas, int layers, bool world, bool post) {
    lofx_camera camera = camera_of(transform, width, height, is_canvas);
    camera.layers = (uint32_t)layers;
    const unsigned stages = (world ? LOFX_STAGE_PREPARE | LOFX_WORLD_STAGES : 0U) |
                            (post ? (unsigned)LOFX_STAGE_POST : 0U);
    return lofx_gl_draw_scene(self->host->gl, self->scene, &camera, stages) == LOFX_OK;
}

EXPORT bool lofx_love_preload(lofx_love_scene *self, const float *transform, int width, int height,
                              bool is_canvas) {
    const lofx_camera camera = camera_of(transform, width, height, is_canvas);
    return lofx_gl_preload_scene(self->host->gl, self->scene, &camera) == LOFX_OK;
}

/* What lofx::gl itself costs: a list of particles, rendered on a driver that does nothing. */
#include "bench/bench.h"
#include "bench/costs.h"
#include "bench/null_gl.h"

#include <fnmatch.h>
#include <lofx/lofx.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 1280, HEIGHT = 720, PARTICLES = 10000 };

typedef struct gl_setting {
    const char *version, *extensions;
    int commands;
    bool told; /* where the game draws, so that lofx neither reads nor restores GL's state */
} gl_setting;

typedef struct scene {
    lofx_context *ctx;
    lofx_gl *gl;
    lofx_draw_list *list;
} scene;

static lofx_effect *create_burst(lofx_context *ctx, int count) {
    static const uint8_t white[] = {255, 255, 255, 255};
    lofx_emitter_desc e = lofx_emitter_defaults();
    e.texture =
        lofx_texture_create(ctx, &(lofx_texture_desc){.width = 1, .height = 1, .pixels = white});
    e.capacity = count;
    e.rate = (lofx_range){0, 0};
    e.burst_count = 1;
    e.bursts[0].count = (lofx_range){(float)count, (float)count};
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = &e;
    desc.emitter_count = 1;
    return lofx_effect_create(ctx, &desc);
}

/* Two textures alternate from back to front, so each burst needs a command of its own. */
static bool fill_list(scene *s, int commands) {
    const lofx_camera camera =
        lofx_camera_perspective(WIDTH, HEIGHT, &(lofx_look_at){.eye = {0, 0, 8}});
    lofx_world_desc desc = lofx_world_defaults();
    desc.max_particles = 4 * PARTICLES;
    desc.max_instances = desc.max_emitters = commands;
    lofx_world *world = lofx_world_create(s->ctx, &desc);
    lofx_effect *bursts[] = {create_burst(s->ctx, PARTICLES / commands),
                             create_burst(s->ctx, PARTICLES / commands)};
    if (!world || !bursts[0] || !bursts[1]) {
        return false;
    }
    for (int i = 0; i < commands; i++) {
        lofx_play(world, bursts[i % 2], (lofx_vec3){0, 0, -(float)i});
    }
    lofx_world_update(world, 1.0f / 60);
    lofx_world_draw(world, &camera, s->list);
    int count = 0;
    lofx_draw_list_get_commands(s->list, &count);
    return count == commands && lofx_world_get_stats(world).particles == PARTICLES;
}

static void destroy(void *state) {
    lofx_context_destroy(((scene *)state)->ctx);
    free(state);
}

static void *create(const void *any_setting) {
    const gl_setting *setting = any_setting;
    scene *s = calloc(1, sizeof *s);
    if (!s) {
        return NULL;
    }
    null_gl = (null_gl_state){.version = setting->version, .extensions = setting->extensions};
    lofx_gl_desc desc = lofx_gl_defaults();
    desc.get_function = null_gl_get_function;
    s->ctx = bench_context();
    s->gl = s->ctx ? lofx_gl_create(s->ctx, &desc) : NULL;
    if (s->gl) {
        const lofx_draw_list_desc list = lofx_draw_list_defaults(lofx_gl_get_info(s->gl)->caps);
        s->list = lofx_draw_list_create(s->ctx, &list);
        lofx_gl_set_frame(s->gl, setting->told ? &(lofx_gl_frame){.viewport = {0, 0, WIDTH, HEIGHT}}
                                               : NULL);
    }
    if (!s->list || !fill_list(s, setting->commands) || lofx_gl_render(s->gl, s->list) != LOFX_OK) {
        destroy(s);
        return NULL;
    }
    return s;
}

static double render(void *state) {
    const scene *s = state;
    lofx_gl_render(s->gl, s->list);
    return PARTICLES;
}

/* The floor for any renderer: each command's vertices or sprites, a texture and a draw call. */
static double only_upload_and_draw(void *state) {
    int count = 0;
    const lofx_command *commands = lofx_draw_list_get_commands(((scene *)state)->list, &count);
    for (const lofx_command *command = commands; command < commands + count; command++) {
        const lofx_sprites *sprites = &command->as.sprites;
        const lofx_triangles *quads = &command->as.triangles;
        if (command->type == LOFX_COMMAND_SPRITES) {
            null_gl_upload(0, sprites->count * (ptrdiff_t)sizeof(lofx_sprite), sprites->sprites, 0);
        } else {
            null_gl_upload(0, quads->vertex_count * (ptrdiff_t)sizeof(lofx_vertex), quads->vertices,
                           0);
        }
        null_gl_call();
        null_gl_call();
    }
    return PARTICLES;
}

static const contender with_lofx = {create, render, destroy};
static const contender bare_uploads = {create, only_upload_and_draw, destroy};

#define GL_CASE(name, ...)                                                                         \
    {                                                                                              \
        name, "particle", &(const gl_setting){__VA_ARGS__}, &with_lofx, "bare uploads", {          \
            &bare_uploads                                                                          \
        }                                                                                          \
    }

#define GL_CASES(name, version, extensions)                                                        \
    GL_CASE(name "_1", version, extensions, 1, false),                                             \
        GL_CASE(name "_1_told", version, extensions, 1, true),                                     \
        GL_CASE(name "_200", version, extensions, 200, false),                                     \
        GL_CASE(name "_200_told", version, extensions, 200, true)

const bench_case gl_cases[] = {
    GL_CASES("gl_instanced", "OpenGL ES 2.0", "GL_OES_vertex_array_object GL_EXT_instanced_arrays"),
    GL_CASES("gl_uninstanced", "OpenGL ES 2.0", ""),
    GL_CASES("gl_fallback", "OpenGL ES-CM 1.1", ""),
    {0},
};

int print_gl_calls(const char *glob) {
    puts("| case | GL calls | of which gets | KB uploaded |\n| --- | --- | --- | --- |");
    int printed = 0;
    for (const bench_case *c = gl_cases; c->name; c++) {
        if (fnmatch(glob, c->name, 0) != 0) {
            continue;
        }
        scene *s = create(c->setting);
        if (!s) {
            fprintf(stderr, "lofx-bench: %s could not start\n", c->name);
            return 1;
        }
        null_gl = (null_gl_state){0};
        render(s);
        printf("| `%s` | %d | %d | %zu |\n", c->name, null_gl.calls, null_gl.gets,
               null_gl.uploaded / 1000);
        destroy(s);
        printed++;
    }
    return printed == 0;
}

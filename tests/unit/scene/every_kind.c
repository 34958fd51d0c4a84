/* What must hold for every kind of effect. A new kind is tested here without being named. */
#include "rig.h"

#include <criterion/parameterized.h>
#include <headless.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define TestEachKind(name)                                                                         \
    ParameterizedTestParameters(every_kind, name) { return each_index(); }                         \
    static void name(const lofx_kind *kind);                                                       \
    ParameterizedTest(const int *index, every_kind, name) {                                        \
        rig_open();                                                                                \
        add_sample(lofx_kind_at(NULL, *index));                                                    \
        name(lofx_kind_at(NULL, *index));                                                          \
        rig_close();                                                                               \
    }                                                                                              \
    static void name(const lofx_kind *kind)

static struct criterion_test_params each_index(void) {
    static int indices[LOFX_MAX_SCENE_EFFECTS];
    int count = 0;
    for (; lofx_kind_at(NULL, count); count++) {
        indices[count] = count;
    }
    return cr_make_param_array(int, indices, (size_t)count);
}

/* Pictures */

enum { WIDTH = 320, HEIGHT = 180, BYTES = 4 * WIDTH * HEIGHT };

typedef struct studio {
    headless *screen;
    lofx_gl *gl[2]; /* with shaders, and without */
    lofx_texture *floor;
} studio;

static studio open_studio(void) {
    char error[256];
    studio room = {0};
    room.screen =
        headless_open(&(headless_desc){.profile = LOFX_GL_GLES2, .width = WIDTH, .height = HEIGHT},
                      error, sizeof error);
    cr_assert_not_null(room.screen, "%s", error);
    for (int i = 0; i < 2; i++) {
        const lofx_gl_desc desc = {headless_get_function, LOFX_GL_GLES2,
                                   i ? LOFX_PATH_FALLBACK : LOFX_PATH_SHADER};
        room.gl[i] = lofx_gl_create(ctx, &desc);
    }
    static lofx_rgba8 tiles[32 * 32];
    for (int i = 0; i < 32 * 32; i++) {
        tiles[i] =
            (i ^ i / 32) & 1 ? (lofx_rgba8){250, 240, 200, 255} : (lofx_rgba8){60, 90, 70, 255};
    }
    room.floor = lofx_texture_create(
        ctx, &(lofx_texture_desc){.width = 32, .height = 32, .pixels = &tiles->r, .mipmaps = true});
    return room;
}

static void close_studio(const studio *room) {
    lofx_texture_destroy(room->floor);
    lofx_gl_destroy(room->gl[0]);
    lofx_gl_destroy(room->gl[1]);
    headless_close(room->screen);
}

/* As a game would: a tiled floor of its own, and then the scene. */
static void shoot(const studio *room, int path, lofx_vec3 origin, uint8_t *picture) {
    static const lofx_vertex corners[] = {{{-8, -0.02f, 8}, {255, 255, 255, 255}},
                                          {{8, -0.02f, 8}, {255, 255, 255, 255}},
                                          {{8, -0.02f, -8}, {255, 255, 255, 255}},
                                          {{-8, -0.02f, -8}, {255, 255, 255, 255}}};
    static const lofx_uv uvs[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    static const uint16_t indices[] = {0, 1, 2, 0, 2, 3};
    lofx_command floor = {.stage = LOFX_STAGE_GROUND,
                          .state = {.texture = room->floor, .depth = LOFX_DEPTH_WRITE},
                          .as.triangles = {corners, uvs, indices, 4, 6}};
    lofx_camera camera = camera_at(ORIGIN, WIDTH, HEIGHT);
    lofx_camera_transform(&camera, floor.state.transform);
    lofx_draw_list *list = default_list(ctx, lofx_gl_get_info(room->gl[path])->caps);
    lofx_draw_list_add(list, &(lofx_command){.type = LOFX_COMMAND_CLEAR,
                                             .stage = LOFX_STAGE_GROUND,
                                             .as.clear = {true, true, {0.2f, 0.3f, 0.5f, 1}}});
    lofx_draw_list_add(list, &floor);
    expect_ok(lofx_gl_render(room->gl[path], list));
    lofx_draw_list_destroy(list);
    camera = camera_at(origin, WIDTH, HEIGHT);
    camera.layers = 1;
    expect_ok(lofx_gl_draw_scene(room->gl[path], scene, &camera, LOFX_STAGE_ALL));
    headless_read(room->screen, picture);
}

static double psnr(const uint8_t *a, const uint8_t *b) {
    double squares = 0;
    for (int i = 0; i < BYTES; i++) {
        squares += (a[i] - b[i]) * (a[i] - b[i]);
    }
    return 10 * log10(255.0 * 255 * 3 * WIDTH * HEIGHT / squares);
}

static void set_each(lofx_result (*set)(lofx_scene *, const char *, uint32_t), uint32_t value) {
    const lofx_scene_desc *desc = lofx_scene_get_desc(scene);
    for (int i = 0; i < desc->effect_count; i++) {
        expect_ok(set(scene, desc->effects[i].name, value));
    }
}

static uint8_t one[BYTES], other[BYTES], bare[BYTES];

TestEachKind(shows_alike_on_both_paths_and_only_on_its_layers) {
    const studio room = open_studio();
    if (kind == lofx_color_grade_kind()) { /* whose defaults change nothing */
        expect_ok(lofx_scene_set_float(scene, "color_grade.exposure", 0.5f));
    }
    provoke(kind, ORIGIN);
    run(10);
    shoot(&room, 0, ORIGIN, one);
    shoot(&room, 1, ORIGIN, other);
    set_each(lofx_scene_set_layers, 2);
    shoot(&room, 0, ORIGIN, bare);
    const double apart = psnr(one, other);
    const double unseen = psnr(one, bare);
    cr_expect(apart >= 36 && apart > unseen + 6 && isfinite(unseen),
              "%s: %.1f dB between the paths, and %.1f without it", kind->name, apart, unseen);
    for (const lofx_scene_desc *desc; (desc = lofx_scene_get_desc(scene))->effect_count > 0;) {
        expect_ok(lofx_scene_remove(scene, desc->effects[0].name));
    }
    shoot(&room, 0, ORIGIN, other);
    cr_expect_arr_eq(other, bare, BYTES, "%s", kind->name);
    close_studio(&room);
}

TestEachKind(is_the_same_after_a_restore_and_after_a_shift) {
    const studio room = open_studio();
    const lofx_vec3 far = {16, -8, 32};
    provoke(kind, ORIGIN);
    run(4);
    const size_t size = lofx_scene_save_state(scene, NULL, 0);
    void *state = malloc(size);
    lofx_scene_save_state(scene, state, size);
    for (int path = 0; path < 2; path++) {
        for (int take = 0; take < 3; take++) {
            expect_ok(lofx_scene_restore_state(scene, state, size));
            const lofx_vec3 origin = take == 2 ? far : ORIGIN;
            lofx_scene_shift(scene, origin);
            run(3);
            provoke(kind, (lofx_vec3){origin.x + 1, origin.y, origin.z});
            run(5);
            shoot(&room, path, origin, take ? other : one);
            cr_expect(take == 0 || psnr(one, other) >= (take == 1 ? INFINITY : 50),
                      "%s, path %d, take %d: %.1f dB", kind->name, path, take, psnr(one, other));
        }
    }
    free(state);
    close_studio(&room);
}

/* Without pictures */

static const lofx_caps full_caps = {.premultiplied = true,
                                    .depth = true,
                                    .color_mask = true,
                                    .npot = true,
                                    .max_texture_size = 2048,
                                    .capture = true,
                                    .targets = true,
                                    .subtract = true};

static void play_frames(const lofx_kind *kind, bool shaders, int frames) {
    const lofx_camera camera = camera_at(ORIGIN, 1280, 720);
    lofx_caps caps = full_caps;
    caps.shaders = shaders;
    for (int frame = 0; frame < frames; frame++) {
        if (frame % 8 == 0) {
            provoke(kind, ORIGIN);
        }
        run(1);
        const lofx_draw_list *list = lofx_scene_get_list(scene, caps, &camera, LOFX_STAGE_ALL);
        cr_assert_eq(lofx_draw_list_get_dropped(list), 0, "%s", kind->name);
    }
}

TestEachKind(allocates_nothing_in_a_frame) {
    for (int shaders = 0; shaders < 2; shaders++) {
        play_frames(kind, shaders, 1);
        const int made = allocations.made;
        play_frames(kind, shaders, 20);
        expect_ok(lofx_scene_set_floats(scene, "scene.wind", (float[]){1, 0, (float)shaders}, 3));
        lofx_scene_shift(scene, (lofx_vec3){0.5f, 0, 0});
        play_frames(kind, shaders, 20);
        cr_expect_eq(allocations.made, made, "%s", kind->name);
    }
}

typedef void key_check(const lofx_kind *kind, const char *key, const lofx_param *param);

/* Calls `check` for each parameter that is made of numbers. */
static void each_key(const lofx_kind *kind, const char *prefix, const lofx_param_table *table,
                     key_check *check) {
    for (const lofx_param *param = table->params; param < table->params + table->count; param++) {
        char key[128];
        lofx_scene_param found;
        snprintf(key, sizeof key, "%s.%s%s", prefix, param->name,
                 param->type == LOFX_PARAM_LIST ? "[0]" : "");
        cr_expect(param->help && *param->help, "%s", key);
        if (param->table) {
            each_key(kind, key, param->table, check);
        } else if (lofx_scene_find_param(scene, key, &found) == LOFX_OK) {
            check(kind, key, param);
        }
    }
}

static void try_bad_values(const lofx_kind *kind, const char *key, const lofx_param *param) {
    (void)kind;
    float before[4];
    const int count = lofx_scene_get_floats(scene, key, before);
    const float most = param->type == LOFX_PARAM_ENUM ? 99 : fmaxf(param->max, 1);
    const float bad[] = {NAN, INFINITY, 2 * most + 1, -2 * fabsf(param->min) - 1};
    for (int i = 0; i < 4; i++) {
        const float values[] = {bad[i], bad[i], bad[i], bad[i]};
        float after[4];
        expect_refused(lofx_scene_set_floats(scene, key, values, count), param->name);
        lofx_scene_get_floats(scene, key, after);
        cr_expect_arr_eq(after, before, (size_t)count * sizeof(float), "%s", key);
    }
}

TestEachKind(refuses_bad_values_by_name) {
    each_key(kind, kind->name, kind->params, try_bad_values);
}

/* A kind may refuse an end of the range, such as a direction of zero, but must say which. */
static void try_extremes(const lofx_kind *kind, const char *key, const lofx_param *param) {
    float before[4];
    const int count = lofx_scene_get_floats(scene, key, before);
    const float ends[] = {param->min,
                          param->type == LOFX_PARAM_BOOL || param->choices ? 1 : param->max};
    for (int i = 0; i < 2; i++) {
        const float values[] = {ends[i], ends[i], ends[i], ends[i]};
        const int made = allocations.made;
        const int64_t instances = lofx_scene_get_room(scene).instances;
        if (lofx_scene_set_floats(scene, key, values, count) == LOFX_OK) {
            const bool needs_room = lofx_scene_get_room(scene).instances > instances;
            cr_expect_eq(get_float(key), ends[i], "%s", key);
            cr_expect(allocations.made == made || needs_room, "%s", key);
            play_frames(kind, i, 2);
        } else {
            expect_invalid(ctx, kind->name);
        }
    }
    lofx_scene_set_floats(scene, key, before, count);
}

TestEachKind(runs_at_both_ends_of_every_range) {
    each_key(kind, kind->name, kind->params, try_extremes);
}

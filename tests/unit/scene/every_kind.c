/* What must hold for every kind of effect. A new kind is tested here without being named. */
#include "each_kind.h"
#include "studio.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Pictures */

/* As a game would: a tiled floor of its own, and then the scene. */
static void shoot(studio *room, int path, lofx_vec3 origin, uint8_t *picture) {
    lofx_camera camera = camera_at(ORIGIN, WIDTH, HEIGHT);
    room->gl = room->renderers[path];
    draw_floor(room, &camera);
    camera = camera_at(origin, WIDTH, HEIGHT);
    camera.layers = 1;
    draw_scene(room, &camera, LOFX_STAGE_ALL);
    headless_read(room->screen, picture);
}

static void set_each(lofx_result (*set)(lofx_scene *, const char *, uint32_t), uint32_t value) {
    const lofx_scene_desc *desc = lofx_scene_get_desc(scene);
    for (int i = 0; i < desc->effect_count; i++) {
        expect_ok(set(scene, desc->effects[i].name, value));
    }
}

static uint8_t one[BYTES], other[BYTES], bare[BYTES];

TestEachKind(every_kind, shows_alike_on_both_paths_and_only_on_its_layers) {
    studio room = open_studio(LOFX_GL_GLES2);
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

TestEachKind(every_kind, is_the_same_after_a_restore_and_after_a_shift) {
    studio room = open_studio(LOFX_GL_GLES2);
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

TestEachKind(every_kind, allocates_nothing_in_a_frame) {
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

TestEachKind(every_kind, refuses_bad_values_by_name) {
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

TestEachKind(every_kind, runs_at_both_ends_of_every_range) {
    each_key(kind, kind->name, kind->params, try_extremes);
}

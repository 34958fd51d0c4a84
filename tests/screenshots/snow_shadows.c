/* Snow shadows from close up, where things stand in the way and the pool runs past the eye. */
#include "rig.h"

#include "compare.h"

#include <string.h>

static const char *const methods[] = {"snow_shadows.method=sprites", "snow_shadows.method=buffer",
                                      "snow_shadows.method=baked"};

/* The pillar box then only stands in the way, and takes no shadows of its own. */
static void leave_only_the_snow_in_the_level(lofx_scene *scene) {
    lofx_level *level = lofx_scene_get_level(scene);
    lofx_ray_hit hit;
    lofx_level_cast(level, &(lofx_ray){{-1.9f, 3, 1.3f}, {-1.9f, 0, 1.3f}}, &hit, 1);
    cr_assert_neq(hit.body.generation, 0);
    lofx_level_remove_body(level, hit.body);
    lofx_scene_update(scene, 0);
}

static picture seen_from(studio *room, lofx_vec3 eye, const char *method, const char *without) {
    take moment;
    take_open(&moment, room, &(shot){"street_lamp", {0.1}, .set = {method}}, 0, without);
    leave_only_the_snow_in_the_level(moment.shown->scene);
    moment.shown->hint.eye = eye;
    moment.shown->hint.target = (lofx_vec3){0, 0.2f, -0.6f};
    const picture frame = take_picture(&moment, room);
    demo_close(moment.shown);
    return frame;
}

static void check_hiding(const picture *shaded, const picture *bare) {
    int red = 0;
    int red_changed = 0;
    int changed = 0;
    int brightened = 0;
    for (size_t at = 0; at < picture_area(bare) * 3; at += 3) {
        const uint8_t *before = bare->pixels + at;
        const bool differs = memcmp(before, shaded->pixels + at, 3) != 0;
        const bool is_red = before[0] > 30 && before[0] > 2 * before[1];
        red += is_red;
        red_changed += is_red && differs;
        changed += differs;
        brightened += shaded->pixels[at] > before[0] + 1;
    }
    cr_expect(red > 3000 && changed > 3000, "%d red pixels and %d changed", red, changed);
    cr_expect_eq(red_changed, 0);
    cr_expect_eq(brightened, 0);
}

TestEachProfile(snow_shadows, are_hidden_by_the_red_pillar_box) {
    const lofx_vec3 behind_box = {-3.6f, 1.5f, 3};
    studio room = rig_open(*profile, FRAME_WIDTH, FRAME_HEIGHT);
    do {
        picture bare = seen_from(&room, behind_box, NULL, "snow_shadows");
        for (int i = 0; i < 3; i++) {
            picture shaded = seen_from(&room, behind_box, methods[i], NULL);
            check_hiding(&shaded, &bare);
            picture_destroy(&shaded);
        }
        picture_destroy(&bare);
    } while (rig_next_path(&room));
    rig_close(&room);
}

Test(snow_shadows, look_the_same_on_both_paths_from_within_the_pool) {
    const lofx_vec3 crouching = {0.5f, 0.7f, 1.4f};
    studio room = rig_open(LOFX_GL_GLES2, FRAME_WIDTH, FRAME_HEIGHT);
    picture bare = seen_from(&room, crouching, NULL, "snow_shadows");
    for (int i = 0; i < 3; i++) {
        cr_assert(renderer_set_path(&room.drawer, LOFX_PATH_FALLBACK));
        picture fallback = seen_from(&room, crouching, methods[i], NULL);
        cr_assert(rig_next_path(&room));
        picture shader = seen_from(&room, crouching, methods[i], NULL);
        const double db = compare_touched_psnr(&shader, &fallback, &bare);
        cr_log_info("%s: %.1f dB", methods[i], db);
        cr_expect_geq(db, 40);
        cr_expect_geq(db, compare_touched_psnr(&shader, &bare, &bare) + 8);
        picture_destroy(&fallback);
        picture_destroy(&shader);
    }
    picture_destroy(&bare);
    rig_close(&room);
}

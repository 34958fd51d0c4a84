/* What docs/presets.md promises of every preset. */
#include "fixture.h"
#include "support/first_presets.h"

#include <glob.h>
#include <lofx/world.h>
#include <math.h>
#include <string.h>

static void for_each_preset(void (*check)(const char *path, lofx_effect *effect)) {
    glob_t found;
    cr_assert_eq(glob(LOFX_SOURCE_DIR "/media/presets/*.json", 0, NULL, &found), 0);
    cr_assert_geq(found.gl_pathc, 10);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        lofx_effect *effect = lofx_effect_load(ctx, found.gl_pathv[i]);
        cr_assert_not_null(effect, "%s", lofx_last_error(ctx));
        check(found.gl_pathv[i], effect);
        lofx_effect_destroy(effect);
    }
    globfree(&found);
}

static void check_texture(const char *path, lofx_effect *effect) {
    lofx_texture *atlas = lofx_texture_load(ctx, LOFX_SOURCE_DIR "/media/textures/atlas.png");
    lofx_texture *second = lofx_texture_load(ctx, LOFX_SOURCE_DIR "/media/textures/atlas2.png");
    lofx_texture *pixel_art =
        lofx_texture_load(ctx, LOFX_SOURCE_DIR "/media/textures/pixel_art.png");
    cr_assert(atlas && second && pixel_art);
    const lofx_effect_desc *desc = lofx_effect_get_desc(effect);
    for (int i = 0; i < desc->emitter_count; i++) {
        const lofx_texture *texture = desc->emitters[i].texture;
        cr_expect(texture == atlas || (!is_first_preset(strrchr(path, '/') + 1) &&
                                       (!texture || texture == second || texture == pixel_art)),
                  "%s, emitter %d", path, i);
    }
    lofx_texture_destroy(pixel_art);
    lofx_texture_destroy(second);
    lofx_texture_destroy(atlas);
}

IO_TEST(presets, share_the_atlases) { for_each_preset(check_texture); }

/* How many times over the world's sprites would fill the picture. */
static float fill_of(const lofx_world *world, const lofx_camera *camera, lofx_draw_list *list,
                     int most_calls) {
    lofx_draw_list_reset(list);
    lofx_world_draw(world, camera, list);
    const lofx_draw_list_stats stats =
        lofx_draw_list_get_stats(list, camera->width, camera->height);
    cr_assert_leq(stats.draw_calls, most_calls, "a preset should take few batches");
    return stats.fill;
}

static void check_run(const char *path, lofx_effect *effect) {
    const lofx_preview *hint = &lofx_effect_get_desc(effect)->preview;
    const lofx_look_at look = {.eye = hint->eye, .target = hint->target, .fov = hint->fov};
    const lofx_camera camera = lofx_camera_perspective(1280, 720, &look);
    const lofx_draw_list_desc desc = lofx_draw_list_defaults((lofx_caps){.premultiplied = true});
    lofx_draw_list *list = lofx_draw_list_create(ctx, &desc);
    lofx_world *world = lofx_world_create(ctx, NULL);
    lofx_world_set_colliders(world, &(lofx_collider){.normal = {0, 1, 0}}, 1);
    lofx_play_desc play = lofx_play_defaults();
    play.position = hint->position;
    play.orientation = lofx_aim(world, hint->aim);
    lofx_play_with(world, effect, &play);
    lofx_world_stats stats = {0};
    const int most_calls = is_first_preset(strrchr(path, '/') + 1) ? 1 : 4;
    int most_particles = 0;
    float most_fill = 0;
    for (int frame = 0; frame < 8 * 30; frame++) {
        lofx_world_update(world, 1.0f / 30);
        stats = lofx_world_get_stats(world);
        most_particles = stats.particles > most_particles ? stats.particles : most_particles;
        most_fill = fmaxf(most_fill, fill_of(world, &camera, list, most_calls));
    }
    cr_log_info("%s: %d particles, fill %.2f", strrchr(path, '/') + 1, most_particles, most_fill);
    cr_expect(most_fill > 0 && most_fill < 3, "%s fills %.2f pictures", path, most_fill);
    cr_expect_eq(stats.dropped_particles, 0, "%s lacks capacity", path);
    cr_expect_eq(stats.instances == 0, hint->repeat > 0, "%s: only one-shots repeat", path);
    lofx_world_destroy(world);
    lofx_draw_list_destroy(list);
}

IO_TEST(presets, are_cheap_and_fit_their_capacity) { for_each_preset(check_run); }

/* What docs/presets.md promises of every preset. */
#include "fixture.h"

#include <glob.h>
#include <lofx/world.h>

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
    const lofx_effect_desc *desc = lofx_effect_get_desc(effect);
    for (int i = 0; i < desc->emitter_count; i++) {
        cr_expect_eq(desc->emitters[i].texture, atlas, "%s, emitter %d", path, i);
    }
    lofx_texture_destroy(atlas);
}

IO_TEST(presets, share_the_atlas) { for_each_preset(check_texture); }

static void check_run(const char *path, lofx_effect *effect) {
    const lofx_preview *preview = &lofx_effect_get_desc(effect)->preview;
    lofx_world *world = lofx_world_create(ctx, NULL);
    lofx_play(world, effect, preview->position);
    for (int frame = 0; frame < 8 * 30; frame++) {
        lofx_world_update(world, 1.0f / 30);
    }
    const lofx_world_stats stats = lofx_world_get_stats(world);
    cr_expect_eq(stats.dropped_particles, 0, "%s lacks capacity", path);
    cr_expect_eq(stats.instances == 0, preview->repeat > 0, "%s: only one-shots repeat", path);
    lofx_world_destroy(world);
}

IO_TEST(presets, fit_their_capacity_and_one_shots_end) { for_each_preset(check_run); }

/* A scene that was exported as C must draw what its file draws. */
#include "exported_odd.h"
#include "support/counted_context.h"
#include "support/list_hash.h"

#include <criterion/criterion.h>
#include <lofx/io.h>

#define AWKWARD LOFX_SOURCE_DIR "/tests/export/files/awkward.json"

static void expect_same_entries(lofx_scene *made, lofx_scene *loaded) {
    const lofx_scene_desc *a = lofx_scene_get_desc(made);
    const lofx_scene_desc *b = lofx_scene_get_desc(loaded);
    cr_assert_eq(a->effect_count, b->effect_count);
    cr_expect_arr_eq(&a->environment, &b->environment, sizeof a->environment);
    cr_expect_arr_eq(&a->preview.eye, &b->preview.eye, sizeof a->preview.eye);
    for (int i = 0; i < a->effect_count; i++) {
        const lofx_scene_entry *x = &a->effects[i];
        const lofx_scene_entry *y = &b->effects[i];
        cr_expect_str_eq(x->name, y->name);
        cr_expect(x->kind == y->kind && x->disabled == y->disabled &&
                  x->hidden_layers == y->hidden_layers);
    }
}

static void expect_as_loaded(lofx_scene *(*create)(lofx_context *, const lofx_scene_desc *),
                             const char *path) {
    lofx_context *ctx = lofx_context_create(NULL);
    lofx_scene_desc settings = lofx_scene_defaults();
    settings.seed = 9;
    lofx_scene *made = create(ctx, &settings);
    lofx_scene *loaded = lofx_scene_load_with(ctx, path, &settings);
    cr_assert(made && loaded, "%s", lofx_last_error(ctx));
    expect_same_entries(made, loaded);
    play_each_effect(made);
    play_each_effect(loaded);
    uint64_t last = 0;
    for (int frame = 0; frame < 4; frame++) {
        lofx_scene_update(made, 0.05f);
        lofx_scene_update(loaded, 0.05f);
        const uint64_t hash = scene_hash(made);
        cr_expect_eq(hash, scene_hash(loaded), "%s differs in frame %d", path, frame);
        cr_expect_neq(hash, last, "nothing moves");
        last = hash;
    }
    lofx_context_destroy(ctx);
}

Test(export, a_scene_with_changes_textures_and_names_that_look_like_c) {
    expect_as_loaded(create_awkward_scene, AWKWARD);
}

/* It would not compile if a kind's struct, or a field, were not named after it. */
Test(export, a_scene_of_every_kind) {
    expect_as_loaded(create_every_kind_scene, LOFX_BINARY_DIR "/tests/export/every_kind.json");
}

static bool create_and_destroy(lofx_context *ctx) {
    lofx_scene *scene = create_awkward_scene(ctx, NULL);
    lofx_scene_destroy(scene);
    return scene != NULL;
}

Test(export, a_scene_that_runs_out_of_memory_leaks_nothing) {
    fail_each_allocation(create_and_destroy);
}

#include "rig.h"

DecalSuite(blobs);

Test(blobs, one_drops_to_the_floor_and_fades_with_height) {
    add_blobs();
    for (int has_level = 1; has_level >= 0; has_level--) {
        const lofx_instance id = lofx_scene_play(scene, "blob_shadow", at(5, 0, 2));
        for (int height = 0; height < 4; height++) {
            lofx_scene_move(scene, id, at(5, (float)height, 2));
            const coverage floor = covered_in(at(4, -1e-4f, 1), at(6, 1e-4f, 3));
            expect_about(floor.area, 1, 1e-4f);
            expect_about(floor.most_alpha, 0.7f * (1 - (float)height / 4), 0.003f);
        }
        lofx_scene_move(scene, id, at(5, 4.1f, 2));
        cr_expect_eq(covered().area, 0);
        lofx_scene_stop(scene, id);
        cr_expect(!lofx_scene_is_playing(scene, id));
        expect_ok(lofx_scene_set_level(scene, NULL));
    }
}

Test(blobs, one_at_an_edge_is_shared_between_a_platform_and_the_floor) {
    add_blobs();
    lofx_scene_play(scene, "blob_shadow", at(-2.25f, 0.4f, 2));
    expect_about(covered_in(at(-4, 0.399f, 1), at(0, 0.401f, 3)).area, 0.75f, 1e-3f);
    const coverage floor = covered_in(at(-4, -1e-3f, 1), at(0, 1e-3f, 3));
    expect_about(floor.area, 0.25f, 1e-3f);
    expect_about(floor.most_alpha, 0.63f, 0.003f);
    move_platform(at(-2.25f, 0.3f, 2), (lofx_quat){0, 0, 0, 1});
    expect_about(covered_in(at(-4, 0.299f, 1), at(0, 0.301f, 3)).area, 1, 1e-3f);
    expect_about(covered().area, 1, 1e-3f);
}

Test(blobs, one_fades_out_a_short_way_up_a_wall) {
    add_blobs();
    lofx_scene_play(scene, "blob_shadow", at(-2, 1.5f, -1.7f));
    const coverage wall = covered_in(at(-3, 0, -2.001f), at(-1, 9, -1.999f));
    expect_about(wall.area, 0.5f, 1e-3f);
    cr_expect(wall.least_alpha == 0 && wall.most_alpha > 0.4f);
}

Test(blobs, one_passes_through_the_body_that_casts_it) {
    add_blobs();
    lofx_body_desc body = lofx_body_defaults();
    body.position = at(5, 0.15f, 2);
    body.size = at(0.3f, 0.3f, 0.3f);
    lofx_level_add_body(lofx_scene_get_level(scene), &body);
    lofx_scene_play(scene, "blob_shadow", at(5, 0, 2));
    expect_about(covered_in(at(4, -1e-4f, 1), at(6, 1e-4f, 3)).area, 1, 1e-4f);
    expect_about(covered().area, 1, 1e-4f);
}

Test(blobs, a_full_batch_on_stairs_is_one_command_and_allocates_nothing) {
    lofx_blob_shadow *shadow = add_blobs();
    covered();
    const int made = allocations.made;
    lofx_blob batch[256];
    for (int i = 0; i < 256; i++) {
        batch[i] = (lofx_blob){{0.02f * (float)i - 2, 1, 0}, 0.5f, 1};
    }
    expect_ok(lofx_blob_shadow_set_batch(shadow, batch, 256));
    int count = 0;
    commands_drawn(&count);
    cr_expect(count == 1 && covered().area > 64 && allocations.made == made);

    lofx_blob_shadow_set_batch(shadow, batch, 257);
    expect_invalid(ctx, "capacity");
    batch[3].scale = NAN;
    lofx_blob_shadow_set_batch(shadow, batch, 4);
    expect_invalid(ctx, "blobs[3]");
    cr_expect_eq(lofx_blob_shadow_get_count(shadow), 256);
}

Test(blobs, slots_are_used_again_and_stale_ids_do_nothing) {
    lofx_blob_shadow_desc desc = lofx_blob_shadow_defaults();
    desc.capacity = 2;
    lofx_blob_shadow *shadow = lofx_blob_shadow_create(ctx, &desc);
    const lofx_blob blob = {.scale = 1, .opacity = 1};
    const lofx_instance first = lofx_blob_shadow_add(shadow, &blob);
    cr_expect_eq(lofx_blob_shadow_add(shadow, &blob).index, 1);
    cr_expect_eq(lofx_blob_shadow_add(shadow, &blob).generation, 0);
    expect_invalid(ctx, "full");
    lofx_blob_shadow_remove(shadow, first);
    cr_expect_eq(lofx_blob_shadow_add(shadow, &blob).index, first.index);
    lofx_blob_shadow_remove(shadow, first);
    cr_expect_eq(lofx_blob_shadow_get_count(shadow), 2);
    lofx_blob_shadow_destroy(shadow);
}

Test(blobs, rays_alone_drop_one_onto_the_landing) {
    keep_only_rays();
    add_blobs();
    lofx_scene_play(scene, "blob_shadow", at(2, 2, 0));
    expect_about(covered_in(at(1, 0.799f, -1), at(3, 0.801f, 1)).area, 1, 1e-3f);
}

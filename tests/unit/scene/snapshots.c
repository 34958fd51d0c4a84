/* Saving and restoring a whole scene. every_kind.c tries each kind alone. */
#include "rig.h"

#include <stdlib.h>

TestSuite(snapshots, .init = rig_open, .fini = rig_close);

typedef struct saved {
    uint8_t *bytes;
    size_t size;
} saved;

static saved save(void) {
    const size_t size = lofx_scene_save_state(scene, NULL, 0);
    const saved state = {malloc(size), size};
    cr_assert_eq(lofx_scene_save_state(scene, state.bytes, size), size);
    return state;
}

/* The same calls each time, of every sort, ending in a hash of what they leave. */
static uint64_t play_on(int frames) {
    const lofx_camera camera = camera_at(ORIGIN, 64, 64);
    uint64_t ids = 0;
    for (int frame = 0; frame < frames; frame++) {
        const lofx_kind *kind = lofx_kind_at(NULL, frame % 20);
        if (kind && kind->play) {
            const lofx_instance id =
                lofx_scene_play(scene, kind->name, (lofx_vec3){0.1f * (float)frame, 0, 0});
            ids = 31 * ids + id.index + id.generation;
        }
        if (frame == frames / 2) {
            expect_ok(lofx_scene_set_float(scene, "fire.size", get_float("fire.size") * 1.5f));
            expect_ok(
                lofx_scene_set_float(scene, "water.wave_speed", get_float("water.wave_speed") / 2));
            expect_ok(lofx_scene_set_floats(scene, "scene.wind",
                                            (float[]){get_float("scene.wind") + 1, 0, 0}, 3));
            expect_ok(lofx_scene_enable(scene, "sparks", frames % 2));
            lofx_scene_set_quality(scene, lofx_context_get_quality(ctx) * 0.8f);
            lofx_scene_shift(scene, (lofx_vec3){0.25f, 0, 0});
        }
        lofx_scene_get_list(scene, (lofx_caps){0}, &camera, LOFX_STAGE_ALL);
        run(1);
    }
    return ids ^ drawn_hash();
}

static void add_all_kinds(void) {
    for (int i = 0; lofx_kind_at(NULL, i); i++) {
        add_sample(lofx_kind_at(NULL, i));
    }
}

Test(snapshots, the_same_calls_give_the_same_bits) {
    add_all_kinds();
    const saved start = save();
    const uint64_t first_part = play_on(25);
    const saved middle = save();
    const uint64_t moment = drawn_hash();
    const uint64_t second_part = play_on(30);
    expect_ok(lofx_scene_restore_state(scene, start.bytes, start.size));
    cr_expect_eq(play_on(25), first_part);
    play_on(8);
    expect_ok(lofx_scene_restore_state(scene, middle.bytes, middle.size));
    cr_expect_eq(drawn_hash(), moment);
    cr_expect_eq(play_on(30), second_part);
    cr_expect_neq(first_part, second_part);
    free(start.bytes);
    free(middle.bytes);
}

Test(snapshots, neither_way_allocates) {
    static uint8_t buffer[1 << 21];
    add_all_kinds();
    play_on(20);
    int made = allocations.made;
    const size_t size = lofx_scene_save_state(scene, buffer + 1, sizeof buffer - 1);
    cr_expect_eq(allocations.made, made);
    play_on(20);
    made = allocations.made;
    expect_ok(lofx_scene_restore_state(scene, buffer + 1, size));
    cr_expect_eq(allocations.made, made);
}

Test(snapshots, the_size_follows_what_is_alive) {
    add_dot("dot", 9);
    add_default(lofx_water_kind());
    add_default(lofx_marks_kind());
    add_composite("both", (const char *[]){"dot", "marks", NULL}, NULL);
    lofx_scene_play(scene, "both", ORIGIN);
    run(1);
    const size_t small = lofx_scene_save_state(scene, NULL, 0);
    expect_ok(lofx_scene_set_float(scene, "dot.instances", 2000));
    cr_expect_eq(lofx_scene_save_state(scene, NULL, 0), small);
    cr_expect_lt(small, 16384);
}

Test(snapshots, a_short_buffer_is_not_written) {
    uint8_t buffer[64] = {0};
    cr_expect_gt(lofx_scene_save_state(scene, buffer, sizeof buffer), sizeof buffer);
    cr_expect_arr_eq(buffer, (uint8_t[64]){0}, sizeof buffer);
}

Test(snapshots, a_wrong_buffer_changes_nothing) {
    add_sample(lofx_cue_kind());
    run(10);
    const saved state = save();
    run(10);
    const uint64_t now = drawn_hash();
    expect_refused(lofx_scene_restore_state(scene, NULL, state.size), "too short");
    for (size_t size = 0; size < state.size; size += 1 + size / 4) {
        expect_refused(lofx_scene_restore_state(scene, state.bytes, size), "too short");
    }
    for (size_t at = 0; at < state.size; at += 1 + at / 64) {
        state.bytes[at] ^= 0x10;
        expect_refused(lofx_scene_restore_state(scene, state.bytes, state.size),
                       at / 8 == 1 ? "another build" : "cannot restore");
        state.bytes[at] ^= 0x10;
    }
    lofx_scene *twin = lofx_scene_create(ctx, lofx_scene_get_desc(scene));
    expect_refused(lofx_scene_restore_state(twin, state.bytes, state.size), "another scene");
    lofx_scene_destroy(twin);
    expect_ok(lofx_scene_reorder(scene, "cue", 0));
    expect_refused(lofx_scene_restore_state(scene, state.bytes, state.size), "have changed");
    cr_expect_eq(drawn_hash(), now);
    free(state.bytes);
}

Test(snapshots, one_that_holds_a_freed_texture_is_refused) {
    lofx_marks_desc desc = lofx_marks_defaults();
    desc.texture = lofx_texture_create(
        ctx, &(lofx_texture_desc){.width = 1, .height = 1, .pixels = (uint8_t[4]){1, 2, 3, 4}});
    expect_ok(lofx_scene_add(scene, "marks", lofx_marks_kind(), &desc));
    lofx_texture_destroy(desc.texture);
    const saved state = save();
    desc.texture = NULL;
    expect_ok(lofx_marks_set(lofx_scene_get_object(scene, "marks", lofx_marks_kind()), &desc));
    expect_refused(lofx_scene_restore_state(scene, state.bytes, state.size), "textures");
    free(state.bytes);
}

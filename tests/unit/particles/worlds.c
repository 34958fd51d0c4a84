/* Changing a world while it runs: its size, its ground, its groups and its effects. */
#include "particles/world.h"
#include "random_game.h"
#include "rig.h"

RIG_SUITE(worlds);

/* ---- Growing ---- */

/* Before each frame, it makes just enough room for what that frame can add. */
static void grow_ahead(void) {
    const lofx_world_stats stats = lofx_world_get_stats(rig.world);
    const lofx_world_desc desc = {.max_particles = stats.particles + 6000,
                                  .max_instances = stats.instances + 40,
                                  .max_emitters = 2 * stats.instances + 80,
                                  .max_events = 256};
    assert_near(lofx_world_reserve(rig.world, &desc), LOFX_OK, 0);
}

Test(worlds, growing_changes_no_bit) {
    const lofx_world_desc tiny = {1, 1, 1, 0, 0, {0, 1, 0}};
    for (uint32_t seed = 0; seed < 30; seed++) {
        random_game roomy = game_open(seed, false, NULL);
        game_run(&roomy, 50);
        random_game game = game_open(seed, false, &tiny);
        for (int frame = 0; frame < 50; frame++) {
            grow_ahead();
            game_run(&game, 1);
        }
        cr_assert_eq(game.seen.hash, roomy.seen.hash, "seed %u", seed);
        game_close(&roomy);
        game_close(&game);
    }
}

Test(worlds, all_the_new_room_can_be_used_and_a_failure_changes_nothing) {
    const lofx_emitter_desc emitter = burst_of(65);
    const lofx_world_desc larger = {650, 10, 10, 9};
    rig_new_world(&(lofx_world_desc){65, 1, 1, 1, 0, {0, 1, 0}});
    const lofx_instance id = play(&emitter);
    run(0.1f, 10);
    const int allocations = rig.counts.live;
    cr_assert_eq(lofx_world_reserve(rig.world, &(lofx_world_desc){5000000, 9}), LOFX_ERROR_INVALID);
    cr_assert_not_null(strstr(lofx_last_error(rig.ctx), "max_particles is 5000000"));
    for (int refused = 1; refused <= 7; refused++) {
        rig.counts.fail_at = rig.counts.made + refused;
        cr_assert_eq(lofx_world_reserve(rig.world, &larger), LOFX_ERROR_MEMORY);
        cr_assert_eq(rig.counts.live, allocations);
        cr_assert_eq(play(&emitter).generation, 0);
    }
    cr_assert_eq(lofx_world_reserve(rig.world, &larger), LOFX_OK);
    cr_assert_eq(rig.counts.live, allocations);
    const int made = rig.counts.made;
    cr_assert_eq(lofx_world_reserve(rig.world, &(lofx_world_desc){0}), LOFX_OK);
    cr_assert_eq(rig.counts.made, made);
    for (int i = 1; i <= 10; i++) {
        cr_assert_eq(play(&emitter).generation != 0, i < 10);
    }
    cr_assert_eq(run(0.1f, 10), 650);
    cr_assert(lofx_is_playing(rig.world, id));
}

static void level_ground(void *user, const lofx_ground_query *query) {
    for (int i = 0; i < query->count; i++) {
        query->height[i] = *(const float *)user;
    }
}

Test(worlds, the_ground_can_come_and_go) {
    float height = -1;
    lofx_emitter_desc emitter = burst_of(1);
    emitter.gravity = at(0, -10, 0);
    emitter.collision.response = LOFX_RESPONSE_BOUNCE;
    play(&emitter);
    lofx_world_set_ground(rig.world, (lofx_ground){level_ground, &height});
    run(4, 60);
    assert_near(rig.particles[0].position.y, -1, 1e-3);
    lofx_world_set_ground(rig.world, (lofx_ground){0});
    run(1, 60);
    assert_near(rig.particles[0].position.y, -6, 1e-2);
}

/* ---- Groups ---- */

/* One particle of its own, and two of a sub-effect. */
static lofx_instance play_in(int group) {
    const lofx_emitter_desc inner = burst_of(2);
    lofx_emitter_desc outer = burst_of(1);
    lofx_play_desc how = lofx_play_defaults();
    outer.on_birth.effect = effect_of(&inner, 1);
    how.group = group;
    how.layers = 3;
    return play_with(&outer, &how);
}

Test(worlds, a_group_is_hidden_frozen_and_ended_with_its_sub_effects) {
    const lofx_instance kept = play_in(0);
    const lofx_instance id = play_in(255);
    cr_assert_eq(run(0.1f, 10), 6);
    lofx_world_set_group(rig.world, 255, 6, false);
    for (rig.camera.layers = 1; rig.camera.layers <= 4; rig.camera.layers *= 2) {
        const int expected[] = {[1] = 3, [2] = 6, [4] = 0};
        cr_assert_eq(snapshot(), expected[rig.camera.layers]);
    }
    rig.camera.layers = 1;
    lofx_world_set_group(rig.world, 0, 0, false);
    lofx_world_set_group(rig.world, 255, 1, true);
    cr_assert_eq(run(1, 10), 3);
    for (int i = 0; i < 3; i++) {
        assert_near(rig.particles[i].age, 0.1, 1e-5);
    }
    lofx_world_clear_group(rig.world, 255);
    cr_assert_not(lofx_is_playing(rig.world, id));
    cr_assert(lofx_is_playing(rig.world, kept));
    cr_assert_eq(lofx_world_get_stats(rig.world).instances, 2);
    cr_assert_eq(lofx_world_get_stats(rig.world).particles, 3);
    cr_assert_eq(rig.ctx->mistake_count, 0);
}

Test(worlds, a_group_out_of_range_is_a_mistake) {
    cr_assert_eq(play_in(256).generation, 0);
    cr_assert_not_null(strstr(lofx_last_error(rig.ctx), "the group is not from 0 to 255"));
    lofx_world_set_group(rig.world, -1, 0, true);
    lofx_world_clear_group(rig.world, 256);
    cr_assert_eq(rig.ctx->mistake_count, 3);
}

Test(worlds, a_skipped_seed_is_the_one_that_a_play_would_have_taken) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.size.value = (lofx_range){0, 1};
    lofx_stop(rig.world, play(&emitter));
    play(&emitter);
    cr_assert_eq(run(0.1f, 10), 1);
    const float size = rig.particles[0].size;
    rig_new_world(NULL);
    lofx_world_skip_seed(rig.world);
    play(&emitter);
    run(0.1f, 10);
    assert_near(rig.particles[0].size, size, 0);
}

/* ---- Replacing an effect ---- */

static uint64_t hash_of_picture(void) {
    tally drawn = {0};
    int count = 0;
    draw_for((lofx_caps){.premultiplied = true}, &count);
    tally_add_list(&drawn, rig.list);
    cr_assert_gt(drawn.values, 0);
    return drawn.hash;
}

Test(worlds, a_replaced_instance_is_a_new_play_with_the_old_id) {
    lofx_emitter_desc emitters[2] = {stream_of(100, 1), burst_of(5)};
    emitters[0].turbulence.strength = 2;
    emitters[0].color.value.from.b = emitters[0].color.value.to.b = 0;
    emitters[1].facing = LOFX_FACING_FLAT;
    lofx_effect_desc desc = {emitters, 2, 0.3f, lofx_effect_defaults().preview};
    lofx_effect *with = lofx_effect_create(rig.ctx, &desc);
    lofx_play_desc how = lofx_play_defaults();
    how.position = at(1, 2, 3);
    how.orientation = lofx_aim(rig.world, at(1, 0, 1));
    how.scale = -2;
    how.tint.g = 0.5f;
    how.user = &how;
    how.recolor = (lofx_color){0, 0.5f, 1, 1};
    how.time_scale = 0.5f;
    lofx_play_with(rig.world, with, &how);
    run(0.2f, 60);
    const uint64_t expected = hash_of_picture();

    rig_new_world(NULL);
    lofx_effect *old = effect_of(emitters, 1);
    const lofx_instance id = lofx_play_with(rig.world, old, &how);
    lofx_effect_destroy(old);
    run(0.5f, 60);
    lofx_world_replace_effect(rig.world, old, with);
    lofx_effect_destroy(with);
    run(0.2f, 60);
    cr_assert_eq(hash_of_picture(), expected);
    cr_assert_eq(lofx_get_user(rig.world, id), &how);
}

Test(worlds, replacing_ends_what_was_stopped_or_no_longer_fits) {
    const lofx_emitter_desc emitters[2] = {stream_of(10, 10), stream_of(10, 10)};
    lofx_effect *old = effect_of(emitters, 1);
    lofx_instance ids[4];
    rig_new_world(&(lofx_world_desc){1000, 5, 5, 0, 0, {0, 1, 0}});
    const lofx_instance other = play(emitters);
    for (int i = 0; i < 4; i++) {
        ids[i] = lofx_play(rig.world, old, at(0, 0, 0));
    }
    run(1, 10);
    lofx_stop(rig.world, ids[0]);
    lofx_world_replace_effect(rig.world, old, NULL);
    cr_assert_eq(snapshot(), 50);
    lofx_world_replace_effect(rig.world, old, effect_of(emitters, 2));
    for (int i = 0; i < 4; i++) {
        cr_assert_eq(lofx_is_playing(rig.world, ids[i]), i == 1 || i == 2);
    }
    cr_assert(lofx_is_playing(rig.world, other));
    cr_assert_eq(lofx_world_get_stats(rig.world).dropped_instances, 1);
    cr_assert_eq(run(1, 10), 60);
}

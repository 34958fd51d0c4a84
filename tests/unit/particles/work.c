/* However effects multiply their work, an update or a play does no more than the world's size
   allows. The ground is asked about every particle that moves, which counts the work. */
#include "rig.h"

RIG_SUITE(work);

static long moved;

static void count_moves(void *user, const lofx_ground_query *query) {
    (void)user;
    moved += query->count;
}

/* Returns the most moves that one step of it may take. */
static long open_counted_world(int particles) {
    lofx_world_desc desc = lofx_world_defaults();
    desc.max_particles = particles;
    desc.ground.query = count_moves;
    rig_new_world(&desc);
    moved = 0;
    return 21L * particles + 2 * (256L * desc.max_emitters + 4096);
}

static lofx_effect *prewarmed(const lofx_emitter_desc *emitters, int count, float seconds) {
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = emitters;
    desc.emitter_count = count;
    desc.prewarm = seconds;
    return lofx_effect_create(rig.ctx, &desc);
}

static lofx_effect *torrent(float prewarm, float lifetime) {
    lofx_emitter_desc emitters[2] = {stream_of(1e7f, lifetime), stream_of(0, 0)};
    emitters[0].duration = only(9);
    emitters[0].on_death.emitter[0] = emitters[1].name[0] = 'b';
    for (int i = 0; i < 2; i++) {
        emitters[i].capacity = LOFX_MAX_CAPACITY;
        emitters[i].collision.response = LOFX_RESPONSE_DIE;
    }
    return prewarmed(emitters, 2, prewarm);
}

Test(work, sub_effects_share_one_allowance_and_what_it_leaves_out_is_counted) {
    const float prewarms[] = {0, 4, 9};
    for (int i = 0; i < 6; i++) {
        const long most = open_counted_world(16384);
        lofx_emitter_desc parent = burst_of(255);
        parent.on_birth.effect = torrent(prewarms[i % 3], i < 3 ? 0 : 5);
        play(&parent);
        lofx_world_update(rig.world, 1 / 60.0f);
        cr_expect(moved > 0 && moved <= most, "case %d: %ld moves", i, moved);
        cr_expect_gt(lofx_world_get_stats(rig.world).dropped_particles, 30000000);
    }
}

Test(work, a_play_does_no_more_than_the_longest_update) {
    const long most = open_counted_world(100000);
    lofx_play(rig.world, torrent(4, 0), at(0, 0, 0));
    cr_expect(moved > 0 && moved <= 15 * most, "%ld moves", moved);
}

Test(work, short_loops_and_their_envelopes_are_bounded_and_counted) {
    const long most = open_counted_world(1000);
    lofx_emitter_desc emitter = stream_of(1e7f, 0);
    emitter.duration = only(1e-4f);
    emitter.loop = true;
    emitter.envelope.width.value = only(0.5f);
    emitter.collision.response = LOFX_RESPONSE_DIE;
    emitter.on_birth.event = true;
    for (int i = 0; i < 200; i++) {
        play(&emitter);
    }
    lofx_world_update(rig.world, 0.05f);
    cr_expect_leq(moved, most);
    const double dropped = (double)lofx_world_get_stats(rig.world).dropped_particles;
    assert_near((double)moved + dropped, 200 * 1e7 * 0.05, 1e4);
}

Test(work, a_full_world_whose_every_particle_is_replaced_loses_nothing) {
    lofx_emitter_desc emitters[2] = {burst_of(8000), stream_of(0, 10)};
    emitters[0].lifetime = only(0.1f);
    emitters[0].on_death.emitter[0] = emitters[1].name[0] = 'b';
    lofx_play(rig.world, effect_of(emitters, 2), at(0, 0, 0));
    cr_assert_eq(run(0.2f, 60), 8000);
    cr_assert_eq(lofx_world_get_stats(rig.world).dropped_particles, 0);
}

Test(work, a_long_prewarming_spends_its_steps_on_what_will_be_left) {
    lofx_emitter_desc emitters[2] = {stream_of(1000, 1), stream_of(0, 2)};
    emitters[0].on_death.emitter[0] = emitters[1].name[0] = 'b';
    lofx_play(rig.world, prewarmed(emitters, 2, 3600), at(0, 0, 0));
    assert_near(snapshot(), 3000, 2);
    cr_assert_eq(lofx_world_get_stats(rig.world).dropped_particles, 0);
}

Test(work, a_trail_leaves_other_effects_their_births) {
    lofx_emitter_desc emitters[2] = {burst_of(8000), stream_of(0, 0.001f)};
    emitters[0].capacity = 8000;
    emitters[0].name[0] = emitters[1].trail.follows[0] = 'a';
    emitters[1].facing = LOFX_FACING_TRAIL;
    emitters[1].strip.segments = LOFX_MAX_STRIP_SEGMENTS;
    emitters[1].capacity = 1;
    lofx_play(rig.world, effect_of(emitters, 2), at(0, 0, 0));
    const lofx_emitter_desc stream = stream_of(600, 10);
    play(&stream);
    assert_near(run(0.1f, 60), 8000 + 60, 1);
}

/* They never fill the list, so only a count of what is looked at can stop them. */
Test(work, beams_and_faces_that_do_not_show_are_dropped_in_the_end) {
    static uint16_t indices[3 * 4000];
    static const float corners[] = {0, 0, 0, 0, 1, 0, 1, 0, 0};
    for (int i = 0; i < 3 * 4000; i++) {
        indices[i] = (uint16_t)(i % 3);
    }
    const lofx_geometry facing_away = {
        .positions = {corners, 0}, .vertex_count = 3, .indices = indices, .index_count = 3 * 4000};
    lofx_emitter_desc emitters[2] = {burst_of(1000), burst_of(1000)};
    emitters[0].model = lofx_model_create(rig.ctx, &facing_away);
    emitters[1].facing = LOFX_FACING_BEAM;
    emitters[1].strip.segments = LOFX_MAX_STRIP_SEGMENTS;
    emitters[1].beam.branches = LOFX_MAX_BRANCHES;
    emitters[1].color.value = plain(0, 0, 0, 0);
    for (int i = 0; i < 2; i++) {
        int commands = 0;
        run_anew(&emitters[i], 0.1f, 10);
        draw_for((lofx_caps){0}, &commands);
        cr_assert_eq(commands, 0);
        cr_assert_gt(lofx_draw_list_get_dropped(rig.list), 0);
    }
}

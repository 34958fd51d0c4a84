/* However cues and composites multiply an effect, one update or one play does no more work than the
   world's size allows. The ground is asked about every particle that moves, which counts it. */
#include "rig.h"

#include <stdio.h>

TestSuite(work, .init = rig_open, .fini = rig_close);

enum { PARTICLES = 2000, STEPS = 15 };

static long moved;

static void count_moves(void *user, const lofx_ground_query *query) {
    (void)user;
    moved += query->count;
}

static lofx_emitter_desc stream(float rate, float lifetime, int capacity) {
    lofx_emitter_desc emitter = lofx_emitter_defaults();
    emitter.rate = (lofx_range){rate, rate};
    emitter.lifetime = (lofx_range){lifetime, lifetime};
    emitter.duration = (lofx_range){4.5f, 4.5f};
    emitter.capacity = capacity;
    emitter.shape.offset.y = 1;
    emitter.collision.response = LOFX_RESPONSE_DIE;
    return emitter;
}

static void add_prewarmed(const char *name, const lofx_emitter_desc *emitters, int count) {
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = emitters;
    desc.emitter_count = count;
    desc.prewarm = 4;
    add_particles(name, lofx_effect_create(ctx, &desc));
}

static void add_eight(const char *name, const char *part, float delay) {
    add_composite(name, (const char *[]){part, part, part, part, part, part, part, part, NULL},
                  (float[]){delay, delay, delay, delay, delay, delay, delay, delay});
}

/* "flood" plays 64 torrents, each of which alone would use a whole allowance. */
static void add_flood(float delay) {
    lofx_scene_desc desc = lofx_scene_defaults();
    desc.max_particles = PARTICLES;
    desc.environment.ground.query = count_moves;
    lofx_scene_destroy(scene);
    scene = lofx_scene_create(ctx, &desc);
    lofx_emitter_desc torrent[] = {stream(1e7f, 0, PARTICLES), stream(0, 0, PARTICLES)};
    torrent[0].on_death.emitter[0] = torrent[1].name[0] = 'b';
    add_prewarmed("torrent", torrent, 2);
    add_eight("eight", "torrent", delay);
    add_eight("flood", "eight", 0);
}

/* Of prewarming, and of one step beside it. Only births move here, since nothing outlives one. */
static void expect_one_allowance(void) {
    const long births = 4L * PARTICLES + 256L * lofx_scene_get_room(scene).emitters + 4096;
    cr_expect(moved > births && moved <= (STEPS + 1) * births, "%ld moves of %ld", moved, births);
    cr_expect_gt(lofx_world_get_stats(lofx_scene_get_world(scene)).dropped_particles, 0);
    moved = 0;
}

Test(work, the_parts_of_one_play_share_one_allowance) {
    add_flood(0);
    lofx_scene_play(scene, "flood", ORIGIN);
    expect_one_allowance();
}

Test(work, all_that_one_update_starts_shares_one_allowance) {
    const float delays[] = {0, STEP / 2};
    for (int i = 0; i < 2; i++) {
        add_flood(delays[i]);
        add_cue("cue", "flood", 0, 0);
        run(1);
        expect_one_allowance();
    }
}

Test(work, effects_that_fill_the_scene_all_prewarm_in_full) {
    const lofx_emitter_desc mist = stream(500, 2, 1100);
    add_prewarmed("mist", &mist, 1);
    expect_ok(lofx_scene_set_float(scene, "mist.instances", 0));
    for (int i = 0; i < 40; i++) {
        char name[LOFX_NAME_SIZE];
        snprintf(name, sizeof name, "cue%d", i);
        add_cue(name, "mist", 0, 0);
    }
    run(1);
    cr_expect_float_eq(particle_count(), 40 * 1000, 80);
    cr_expect_eq(lofx_world_get_stats(lofx_scene_get_world(scene)).dropped_particles, 0);
}

Test(work, composites_that_play_each_other_after_a_delay_come_to_an_end) {
    add_dot("dot", 9);
    add_composite("ping", (const char *[]){"dot", "pong", NULL}, (float[]){0, 0.05f});
    add_composite("pong", (const char *[]){"dot", "ping", NULL}, (float[]){0, 0.05f});
    lofx_scene_play(scene, "ping", ORIGIN);
    run(90);
    cr_expect_eq(particle_count(), 8);
    expect_invalid(ctx, "ping: composites are nested more than 8 deep");
}

static float depth_after_drops(int count) {
    lofx_scene_destroy(scene);
    scene = lofx_scene_create(ctx, NULL);
    add_default(lofx_water_kind());
    expect_ok(lofx_scene_set_float(scene, "water.drop_radius", 4));
    expect_ok(lofx_scene_set_float(scene, "water.drop_depth", 0.001f));
    for (int i = 0; i < count; i++) {
        lofx_scene_play(scene, "water", ORIGIN);
    }
    return -lofx_water_at(lofx_scene_get_object(scene, "water", lofx_water_kind()), ORIGIN).height;
}

Test(work, water_takes_only_so_many_wide_drops_between_updates) {
    const float one = depth_after_drops(1);
    cr_assert_gt(one, 0);
    cr_expect_float_eq(depth_after_drops(10), 10 * one, one / 10);
    const float many = depth_after_drops(1000);
    cr_expect_lt(many, 40 * one);
    lofx_scene_update(scene, 0);
    lofx_scene_play(scene, "water", ORIGIN);
    const lofx_water *water = lofx_scene_get_object(scene, "water", lofx_water_kind());
    cr_expect_float_eq(-lofx_water_at(water, ORIGIN).height, many + one, one / 10);
}

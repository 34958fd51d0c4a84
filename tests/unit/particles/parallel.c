/* The game's threads must change nothing, in whatever order they take the jobs. */
#include "rig.h"

#include "determinism/tally.h"
#include "support/second_thread.h"

RIG_SUITE(parallel);

static void run_backwards(void *user, void (*job)(void *data, int index), void *data, int count) {
    *(int *)user += count;
    while (count-- > 0) {
        job(data, count);
    }
}

/* One of each way through the code: deferred, with forces and order, and sorted with frames. */
static lofx_effect *big_effect(void) {
    lofx_emitter_desc e[3] = {stream_of(14000, 0.5f)};
    e[0].capacity = 6500;
    e[0].lifetime.min = 0.3f;
    e[0].speed.value = (lofx_range){1, 5};
    e[0].spread = only(90);
    e[0].gravity.y = -9;
    e[0].blend = LOFX_PARTICLE_ADDITIVE;
    e[1] = e[0];
    e[1].blend = LOFX_PARTICLE_ALPHA;
    e[1].turbulence.strength = 3;
    e[1].collision.response = LOFX_RESPONSE_BOUNCE;
    e[2] = e[1];
    e[2].sort = true;
    e[2].flipbook.columns = 4;
    e[2].rotation = (lofx_range){0, 360};
    return effect_of(e, 3);
}

static uint64_t hash_of_drawing(bool shaders, int max_quads) {
    lofx_draw_list_desc desc = lofx_draw_list_defaults((lofx_caps){.shaders = shaders});
    desc.max_quads = max_quads;
    lofx_draw_list *list = lofx_draw_list_create(rig.ctx, &desc);
    lofx_world_draw(rig.world, &rig.camera, list);
    tally t = {0};
    tally_add_list(&t, list);
    cr_assert_gt(t.values, 100000);
    lofx_draw_list_destroy(list);
    return t.hash;
}

/* The smaller list fills up part of the way through the sorted emitter. */
static uint64_t hash_of_run(lofx_parallel parallel) {
    lofx_world_desc desc = lofx_world_defaults();
    desc.max_particles = RIG_PARTICLES;
    desc.parallel = parallel;
    rig_new_world(&desc);
    lofx_world_set_colliders(rig.world, &(lofx_collider){.normal = {0, 1, 0}}, 1);
    lofx_play(rig.world, big_effect(), at(0, 0, 0));
    cr_assert_gt(run(0.8f, 60), 16000);
    return hash_of_drawing(false, RIG_PARTICLES) + 3 * hash_of_drawing(true, RIG_PARTICLES) +
           5 * hash_of_drawing(false, 14001);
}

Test(parallel, jobs_in_any_order_give_the_same_bits) {
    int jobs = 0;
    cr_expect_eq(hash_of_run((lofx_parallel){run_backwards, &jobs}),
                 hash_of_run((lofx_parallel){0}));
    cr_expect_gt(jobs, 300);
}

Test(parallel, two_threads_give_the_same_bits) {
    second_thread *thread = second_thread_start();
    cr_assert_not_null(thread);
    cr_expect_eq(hash_of_run(second_thread_parallel(thread)), hash_of_run((lofx_parallel){0}));
    second_thread_stop(thread);
}

/* On one thread so many quads are streamed past the cache. A job's share of them is not. */
Test(parallel, a_huge_emitter_gives_the_same_bits) {
    enum { COUNT = 300001 };
    uint64_t hashes[2];
    int jobs = 0;
    for (int shared = 0; shared < 2; shared++) {
        lofx_world_desc desc = lofx_world_defaults();
        desc.max_particles = COUNT;
        desc.parallel = (lofx_parallel){shared ? run_backwards : NULL, &jobs};
        rig_new_world(&desc);
        lofx_emitter_desc e = burst_of(COUNT);
        e.speed.value = (lofx_range){1, 5};
        e.capacity = COUNT;
        e.spread = only(90);
        e.size.value = only(0.001f);
        play(&e);
        lofx_world_update(rig.world, 0.05f);
        cr_assert_eq(lofx_world_get_stats(rig.world).particles, COUNT);
        hashes[shared] = hash_of_drawing(false, COUNT);
    }
    cr_expect_eq(hashes[0], hashes[1]);
}

Test(parallel, small_emitters_stay_on_the_calling_thread) {
    int jobs = 0;
    lofx_world_desc desc = lofx_world_defaults();
    desc.parallel = (lofx_parallel){run_backwards, &jobs};
    rig_new_world(&desc);
    const lofx_emitter_desc e = burst_of(1000);
    play(&e);
    cr_assert_eq(run(0.1f, 60), 1000);
    cr_assert_eq(draw_quads()->vertex_count, 4000);
    cr_expect_eq(jobs, 0);
}

/* Memory, and descriptions that are refused. */
#include "rig.h"

#include <stdio.h>

RIG_SUITE(memory);

static bool make_everything(lofx_context *ctx) {
    lofx_emitter_desc emitter = burst_of(10);
    const lofx_effect_desc desc = {
        .emitters = &emitter, .emitter_count = 1, .preview = lofx_effect_defaults().preview};
    const lofx_draw_list_desc list_desc = lofx_draw_list_defaults((lofx_caps){.shaders = true});
    lofx_effect *inner = emitter.on_death.effect = lofx_effect_create(ctx, &desc);
    lofx_effect *outer = inner ? lofx_effect_create(ctx, &desc) : NULL;
    lofx_world *world = outer ? lofx_world_create(ctx, NULL) : NULL;
    lofx_draw_list *list = world ? lofx_draw_list_create(ctx, &list_desc) : NULL;
    if (list) {
        lofx_play(world, outer, at(0, 0, 0));
    }
    lofx_effect_destroy(inner);
    lofx_effect_destroy(outer);
    lofx_world_destroy(world);
    lofx_draw_list_destroy(list);
    return list != NULL;
}

Test(memory, every_failed_allocation_is_survived) { fail_each_allocation(make_everything); }

Test(memory, playing_updating_and_drawing_allocate_nothing) {
    lofx_emitter_desc emitter = burst_of(100);
    emitter.lifetime = (lofx_range){0.1f, 0.5f};
    emitter.sort = true;
    emitter.on_death.effect = effect_of(&emitter, 1);
    lofx_effect *effect = effect_of(&emitter, 1);
    int count = 0;
    draw_for((lofx_caps){0}, &count);
    const int before = rig.counts.made;
    for (int frame = 0; frame < 60; frame++) {
        lofx_play(rig.world, effect, at(0, 0, 0));
        lofx_world_update(rig.world, 0.02f);
        lofx_draw_list_reset(rig.list);
        lofx_world_draw(rig.world, &rig.camera, rig.list);
    }
    cr_assert_gt(lofx_world_get_stats(rig.world).particles, 1000);
    cr_assert_eq(rig.counts.made, before);
}

Test(memory, a_particle_takes_at_most_48_bytes) {
    lofx_world_desc desc = lofx_world_defaults();
    desc.max_particles = 100000;
    desc.max_emitters = desc.max_instances = 256;
    const size_t before = rig.counts.bytes;
    rig_new_world(&desc);
    cr_assert_leq(rig.counts.bytes - before, 48 * (size_t)100000);
}

RIG_SUITE(refusal);

static void assert_refused(const lofx_emitter_desc *emitters, int count, const char *expected) {
    const int live = rig.counts.live;
    cr_assert_null(effect_of(emitters, count), "accepted, but expected: %s", expected);
    cr_assert_eq(lofx_last_result(rig.ctx), LOFX_ERROR_INVALID);
    cr_assert_not_null(strstr(lofx_last_error(rig.ctx), expected), "%s", lofx_last_error(rig.ctx));
    cr_assert_eq(rig.counts.live, live);
}

#define REFUSE(change, expected)                                                                   \
    do {                                                                                           \
        lofx_emitter_desc e = burst_of(1);                                                         \
        (change);                                                                                  \
        assert_refused(&e, 1, expected);                                                           \
    } while (0)

Test(refusal, messages_name_the_key_and_the_cause) {
    REFUSE(e.drag = only(-0.5f),
           "emitters[0].drag: -0.5 is out of range; it must be from 0 to 1000");
    REFUSE(e.gravity.y = NAN, "emitters[0].gravity: nan is out of range");
    REFUSE(e.lifetime.min = 11, "lifetime: in [min, max], min is above max");
    REFUSE(e.bursts[0].time = -1, "emitters[0].bursts[0].time: -1");
    REFUSE(e.blend = (lofx_particle_blend)9, "blend: 9 is out of range");
    REFUSE(e.size.key_count = 17, "size: 17 keys; the limit is 16");
    REFUSE((e.color.key_count = 2, e.color.keys[0].time = 0.5f), "color: the keys' times");
    REFUSE(e.direction.y = 0, "direction: it must not be zero");
    REFUSE(e.region.x = 0.5f, "region: it reaches outside");
    REFUSE(e.loop = true, "loop: to repeat the bursts it needs a duration");
    REFUSE((e.duration = only(1), e.bursts[0].time = 2), "bursts: one comes after the duration");
    REFUSE(memset(e.name, 'x', sizeof e.name), "name: it is too long");
    assert_refused(NULL, 0, "emitters: there are 0");
}

Test(refusal, sub_emitters_must_exist_and_neither_cycle_nor_nest_too_deep) {
    static lofx_emitter_desc chain[10];
    for (int i = 0; i < 10; i++) {
        chain[i] = burst_of(1);
        snprintf(chain[i].name, LOFX_NAME_SIZE, "link%d", i);
        snprintf(chain[i].on_hit.emitter, LOFX_NAME_SIZE, "link%d", (i + 1) % 10);
    }
    assert_refused(chain, 10, "emitters[9].on_hit.emitter: a cycle");
    assert_refused(chain + 8, 1, "none is called \"link9\"; the nearest is \"link8\"");
    chain[9].on_hit.emitter[0] = 0;
    assert_refused(chain, 10, "sub-emitters nest more than 8 deep");
    cr_assert_not_null(effect_of(chain + 1, 9));
}

Test(refusal, sub_effects_must_end_and_not_nest_too_deep) {
    lofx_emitter_desc emitter = stream_of(1, 1);
    emitter.on_death.effect = effect_of(&emitter, 1);
    assert_refused(&emitter, 1, "on_death.effect: a sub-effect must end");
    emitter = burst_of(1);
    for (int i = 0; i <= LOFX_MAX_NESTING; i++) {
        emitter.on_death.effect = effect_of(&emitter, 1);
    }
    assert_refused(&emitter, 1, "sub-effects nest more than 8 deep");
}

Test(refusal, worlds_name_what_is_wrong) {
    lofx_world_desc desc = lofx_world_defaults();
    desc.max_particles = 2000000000;
    cr_assert_null(lofx_world_create(rig.ctx, &desc));
    cr_assert_not_null(strstr(lofx_last_error(rig.ctx), "max_particles"));
    cr_assert_eq(lofx_world_set_colliders(rig.world, &(lofx_collider){0}, 1), LOFX_ERROR_INVALID);
    cr_assert_eq(lofx_world_set_shelters(rig.world, NULL, 33), LOFX_ERROR_INVALID);
}

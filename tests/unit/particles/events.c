/* The events by which a trigger asks a scene to play one of its effects. */
#include "rig.h"

RIG_SUITE(events);

static int count_events(void) {
    int count = 0;
    for (lofx_event event; lofx_world_poll(rig.world, &event);) {
        count++;
    }
    return count;
}

Test(events, the_name_to_play_outlives_the_instance_and_its_effect) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.lifetime = only(0.01f);
    emitter.on_birth.event = true;
    memcpy(emitter.on_death.play, "scorch", sizeof "scorch");
    emitter.on_death.scale = 3;
    lofx_play_desc how = lofx_play_defaults();
    how.scale = -2;
    play_with(&emitter, &how);
    lofx_world_update(rig.world, 0.02f);
    cr_assert_eq(lofx_world_get_stats(rig.world).instances, 0);

    lofx_event birth;
    lofx_event death;
    cr_assert(lofx_world_poll(rig.world, &birth) && lofx_world_poll(rig.world, &death));
    cr_expect(birth.requested && !birth.play && birth.scale == 2);
    cr_expect(!death.requested && death.type == LOFX_EVENT_DEATH && death.scale == 6);
    const lofx_emitter_desc other = burst_of(1);
    play(&other); /* likely to take the memory that the first effect had */
    cr_expect_str_eq(death.play, "scorch");
}

Test(events, play_honours_the_chance_and_keeps_an_unseen_instance_awake) {
    lofx_emitter_desc emitter = stream_of(1000, 0.1f);
    memcpy(emitter.on_birth.play, "ripple", sizeof "ripple");
    emitter.on_birth.chance = 0.25f;
    emitter.size.value = only(10); /* so that distance does not thin it */
    rig.camera.layers = 2;
    lofx_world_set_viewers(rig.world, &rig.camera, 1);
    play(&emitter);
    int events = 0;
    for (int i = 0; i < 40; i++) {
        run(0.1f, 10);
        events += count_events();
        cr_assert_eq(lofx_world_get_stats(rig.world).sleeping, 0);
    }
    assert_near(events / 4000.0, 0.25, 0.05);
}

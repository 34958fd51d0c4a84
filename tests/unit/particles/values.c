/* Named values, and the mappings from them to an emitter's rate, size, speed and colour. */
#include "rig.h"

RIG_SUITE(values);

/* As "power" goes from 0 to 2, every multiplier goes from 0 to 2, and red from 0 to 1. */
static lofx_emitter_desc mapped(lofx_emitter_desc emitter) {
    emitter.speed.value = only(1);
    emitter.size.value = only(1);
    emitter.mappings[emitter.mapping_count++] =
        (lofx_mapping){"power", {0, 2}, {0, 0, 0, {0, 1, 1, 1}}, {2, 2, 2, {1, 1, 1, 1}}};
    return emitter;
}

static lofx_effect *powered(const lofx_emitter_desc *emitters, int count, float prewarm) {
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = emitters;
    desc.emitter_count = count;
    desc.prewarm = prewarm;
    desc.values[desc.value_count++] = (lofx_value_desc){"spare", 7};
    desc.values[desc.value_count++] = (lofx_value_desc){"power", 0.5f};
    lofx_effect *effect = lofx_effect_create(rig.ctx, &desc);
    cr_assert_not_null(effect, "%s", lofx_last_error(rig.ctx));
    return effect;
}

static void assert_particle(int index, float size, float speed, float red) {
    assert_near(rig.particles[index].size, size, 1e-6);
    assert_near(rig.particles[index].velocity.y, speed, 1e-5);
    assert_near(rig.particles[index].color.r, red, 1e-6);
}

Test(values, size_and_colour_follow_at_once_and_rate_and_speed_from_the_next_spawn) {
    const lofx_emitter_desc emitter = mapped(stream_of(100, 10));
    const lofx_instance id = lofx_play(rig.world, powered(&emitter, 1, 0), at(0, 0, 0));
    cr_assert_eq(run(1, 60), 50);
    assert_particle(0, 0.5f, 0.5f, 0.25f);
    lofx_set_value(rig.world, id, "power", 1.5f);
    cr_assert_eq(run(1, 60), 200);
    assert_particle(0, 1.5f, 0.5f, 0.75f);
    assert_particle(199, 1.5f, 1.5f, 0.75f);
    lofx_set_value(rig.world, id, "power", 1000);
    lofx_set_value(rig.world, id, "power", NAN);
    cr_assert_eq(run(1, 60), 400);
    assert_particle(399, 2, 2, 1);
}

Test(values, they_reach_the_first_burst_and_the_prewarming_of_their_own_instance_alone) {
    const lofx_emitter_desc burst = mapped(burst_of(10));
    lofx_effect *effect = powered(&burst, 1, 0);
    lofx_set_value(rig.world, lofx_play(rig.world, effect, at(0, 0, 0)), "power", 2);
    lofx_play(rig.world, effect, at(0, 0, 0));
    cr_assert_eq(run(0.1f, 60), 20 + 5);

    rig_new_world(NULL);
    const lofx_emitter_desc stream = mapped(stream_of(100, 10));
    lofx_play_desc how = lofx_play_defaults();
    how.values = &(lofx_value){"power", 2};
    how.value_count = 1;
    lofx_play_with(rig.world, powered(&stream, 1, 1), &how);
    cr_assert_eq(snapshot(), 200);
}

Test(values, mappings_multiply_and_an_empty_range_is_a_switch) {
    lofx_emitter_desc emitter = mapped(burst_of(2));
    emitter.mappings[emitter.mapping_count++] =
        (lofx_mapping){"spare", {8, 8}, {1, 3, 1, {1, 1, 1, 1}}, {1, 5, 1, {1, 1, 1, 1}}};
    const lofx_instance id = lofx_play(rig.world, powered(&emitter, 1, 0), at(0, 0, 0));
    run(0.1f, 60);
    assert_near(rig.particles[0].size, 1.5, 1e-6);
    lofx_set_value(rig.world, id, "spare", 8);
    snapshot();
    assert_near(rig.particles[0].size, 2.5, 1e-6);
}

Test(values, they_reach_sub_emitters_and_sub_effects_that_declare_them) {
    const lofx_emitter_desc child = mapped(burst_of(10));
    lofx_emitter_desc emitters[2] = {burst_of(1), mapped(stream_of(0, 10))};
    memcpy(emitters[1].name, "sparks", sizeof "sparks");
    memcpy(emitters[0].on_birth.emitter, "sparks", sizeof "sparks");
    emitters[0].on_birth.count = only(100);
    emitters[0].on_birth.effect = powered(&child, 1, 0);
    lofx_set_value(rig.world, lofx_play(rig.world, powered(emitters, 2, 0), at(0, 0, 0)), "power",
                   2);
    cr_assert_eq(run(0.1f, 60), 1 + 200 + 20);
}

static bool is_drawn(void) {
    int commands = 0;
    draw_for((lofx_caps){0}, &commands);
    return commands > 0;
}

Test(values, bounds_and_culling_follow_a_size_that_grows) {
    lofx_emitter_desc emitter = mapped(burst_of(2));
    emitter.speed.value = only(0);
    emitter.mappings[0].high.size = 40;
    emitter.mappings[0].low.rate = emitter.mappings[0].high.rate = 0.5f;
    lofx_world_set_viewers(rig.world, &rig.camera, 1);
    const lofx_instance id = lofx_play(rig.world, powered(&emitter, 1, 0), at(25, 0, 0));
    lofx_set_value(rig.world, id, "power", 0.1f); /* 2 wide, and the picture ends at 10 */
    run(0.1f, 60);
    cr_assert_eq(lofx_world_get_stats(rig.world).particles, 1);
    cr_assert_not(is_drawn());
    lofx_set_value(rig.world, id, "power", 2);
    cr_assert(is_drawn());
    run(0.1f, 60);
    cr_assert(is_drawn());
    lofx_box box;
    cr_assert(lofx_get_bounds(rig.world, id, &box));
    cr_assert_leq(box.min.x, 25 - 20);
}

Test(values, what_the_game_set_stays_with_its_name_when_the_effect_is_edited_or_replaced) {
    const lofx_emitter_desc emitter = mapped(burst_of(2));
    lofx_effect *effect = powered(&emitter, 1, 0);
    lofx_set_value(rig.world, lofx_play(rig.world, effect, at(0, 0, 1)), "power", 2);
    lofx_play(rig.world, effect, at(0, 0, -1));
    run(0.1f, 60);
    lofx_effect_desc edited = *lofx_effect_get_desc(effect);
    edited.value_count = 1;
    edited.values[0] = (lofx_value_desc){"power", 1};
    cr_assert_eq(lofx_effect_set(effect, &edited), LOFX_OK);
    cr_assert_eq(snapshot(), 1 + 4);
    assert_particle(0, 1, 0.5f, 0.5f);
    assert_particle(1, 2, 2, 1);
    edited.value_count = 0;
    cr_assert_eq(lofx_effect_set(effect, &edited), LOFX_ERROR_INVALID);
    lofx_world_replace_effect(rig.world, effect, powered(&emitter, 1, 0));
    cr_assert_eq(run(0.1f, 60), 1 + 4);
    assert_particle(1, 2, 2, 1);
}

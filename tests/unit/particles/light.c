/* Lit emitters, read from the draw list. */
#include "rig.h"

RIG_SUITE(light);

static const lofx_sky_light dusk = {{0.2f, 0.4f, 0.8f, 1}, {0.4f, 0.2f, 0, 1}, {0, 3, 0}};

static void play_at(lofx_vec3 position, bool lit) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.shape.offset = position;
    emitter.lit = lit;
    run_anew(&emitter, 0.1f, 10);
}

static void expect_color(lofx_vec3 expected) {
    const lofx_rgba8 color = draw_quads()->vertices[0].color;
    assert_place(at((float)color.r / 255, (float)color.g / 255, (float)color.b / 255), expected,
                 1.0 / 255);
    cr_assert_eq(color.a, 255);
}

Test(light, changes_only_lit_emitters_and_only_while_it_is_set) {
    play_at(at(0, 0, 0), false);
    cr_assert_eq(lofx_world_set_light(rig.world, &dusk, NULL, 0), LOFX_OK);
    expect_color(at(1, 1, 1));
    play_at(at(0, 0, 0), true);
    expect_color(at(1, 1, 1));
    lofx_world_set_light(rig.world, &dusk, NULL, 0);
    expect_color(at(0.3f, 0.3f, 0.4f));
    lofx_world_set_light(rig.world, NULL, NULL, 0);
    expect_color(at(1, 1, 1));
}

Test(light, of_the_sky_falls_on_the_side_toward_the_eye) {
    for (int y = -30; y <= 30; y += 10) {
        play_at(at(0, (float)y, 0), true);
        lofx_world_set_light(rig.world, &dusk, NULL, 0);
        const float sky = 0.5f - 0.5f * (float)y / hypotf((float)y, 10);
        expect_color(at(0.4f - 0.2f * sky, 0.2f + 0.2f * sky, 0.8f * sky));
    }
    lofx_sky_light z_up = dusk;
    z_up.up = at(0, 0, 1);
    play_at(at(0, 0, 0), true);
    lofx_world_set_light(rig.world, &z_up, NULL, 0);
    expect_color(at(0.2f, 0.4f, 0.8f));
}

Test(light, of_lamps_adds_up_within_their_cones_and_stops_at_white) {
    lofx_lamp lamps[2] = {lofx_lamp_defaults(), lofx_lamp_defaults()};
    lamps[0].reach = 4;
    lamps[0].color = (lofx_color){1, 0.5f, 9, 1};
    lamps[1].position = at(5, 0, 0);
    lamps[1].direction = at(-2, 0, 0);
    lamps[1].color = (lofx_color){0.5f, 0, 0, 1};
    play_at(at(0, 0, 0), true);
    lofx_world_set_light(rig.world, NULL, lamps, 2);
    expect_color(at(0.75f, 0.25f, 1));
    lofx_world_shift(rig.world, at(20, 0, 0));
    expect_color(at(0.75f, 0.25f, 1));
    play_at(at(3.4f, 0, 0), true);
    lofx_world_set_light(rig.world, NULL, lamps, 1);
    expect_color(at(0, 0, 0));
}

Test(light, of_a_lamp_follows_its_formula) {
    const lofx_lamp lamp = lofx_lamp_defaults();
    const double degree = acos(-1) / 180;
    for (int angle = 0; angle <= 180; angle++) {
        const double cosine = cos(angle * degree);
        const double edge = (cosine - cos(40 * degree)) / (cos(28 * degree) - cos(40 * degree));
        const double t = fmin(fmax(edge, 0), 1);
        const lofx_vec3 point = at((float)(10 * sin(angle * degree)), (float)(4 - 10 * cosine), 0);
        assert_near(lofx_lamp_light(&lamp, point).g, t * t * (3 - 2 * t) / 5, 1e-4);
    }
}

Test(light, that_is_bad_is_refused_and_leaves_the_last) {
    play_at(at(0, 0, 0), true);
    lofx_world_set_light(rig.world, &dusk, NULL, 0);
    lofx_lamp lamps[2] = {lofx_lamp_defaults(), lofx_lamp_defaults()};
    lamps[1].position.x = NAN;
    cr_expect_eq(lofx_world_set_light(rig.world, NULL, lamps, 2), LOFX_ERROR_INVALID);
    cr_expect(strstr(lofx_last_error(rig.ctx), "lamps[1].position"));
    lamps[0].direction = at(0, 0, 0);
    cr_expect_eq(lofx_world_set_light(rig.world, NULL, lamps, 1), LOFX_ERROR_INVALID);
    cr_expect(strstr(lofx_last_error(rig.ctx), "lamps[0].direction"));
    cr_expect_eq(lofx_world_set_light(rig.world, &(lofx_sky_light){0}, NULL, 0),
                 LOFX_ERROR_INVALID);
    cr_expect(strstr(lofx_last_error(rig.ctx), "sky.up"));
    cr_expect_eq(lofx_world_set_light(rig.world, NULL, lamps, LOFX_MAX_WORLD_LAMPS + 1),
                 LOFX_ERROR_INVALID);
    expect_color(at(0.3f, 0.3f, 0.4f));
}

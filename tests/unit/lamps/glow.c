/* Cones, halos, flicker and flashes. */
#include "rig.h"

RIG_SUITE(glow);

static const lofx_vec3 on_floor = {0.313f, 0, 0.217f};

static drawn glow_with(float cone, float halo) {
    lofx_lamps_desc desc = lofx_lamps_defaults();
    desc.cone = cone;
    desc.halo = halo;
    lofx_lamps_set(rig.lamps, &desc);
    shine();
    return drawn_in(LOFX_STAGE_TRANSPARENT);
}

Test(glow, of_a_cone_runs_from_the_bulb_to_the_ground) {
    rig.lamp.angle = 12;
    const drawn cone = glow_with(1, 0);
    cr_expect_eq(cone.commands, 1);
    cr_expect_float_eq(cone.bounds.max.y, 4, 0.01f);
    cr_expect(cone.bounds.min.y > -0.01f && cone.bounds.min.y < 0.5f, "%g", cone.bounds.min.y);
    cr_expect(cone.bounds.max.x > 0.6f && cone.bounds.max.x < 0.86f, "%g", cone.bounds.max.x);
    cr_expect_float_eq(glow_with(2, 0).red / cone.red, 2, 0.2);
    rig.lamp.point = true;
    cr_expect_eq(glow_with(1, 0).commands, 0);
}

/* Spokes that ran on past the floor would be joined to the others by streaks. */
Test(glow, of_a_cone_keeps_its_shape_over_the_floor_s_edge) {
    rig.lamp.angle = 12;
    rig.lamp.position.z = 8;
    const drawn cone = glow_with(1, 0);
    cr_expect(cone.bounds.min.y > -0.01f && cone.bounds.min.y < 0.5f, "%g", cone.bounds.min.y);
    cr_expect_gt(cone.bounds.max.z, 8.6f);
}

Test(glow, of_a_halo_is_round_the_bulb) {
    rig.lamp.point = true;
    const drawn halo = glow_with(0, 1);
    const float radius = lofx_lamps_defaults().halo_size * rig.lamp.reach;
    cr_expect_eq(halo.commands, 1);
    cr_expect(halo.bounds.max.x > radius / 2 && halo.bounds.max.x < radius * 1.01f);
    cr_expect_float_eq(halo.bounds.min.x + halo.bounds.max.x, 0, 0.01f);
    cr_expect_float_eq(halo.bounds.min.y + halo.bounds.max.y, 2 * rig.lamp.position.y, 0.01f);
    cr_expect_eq(glow_with(0, 0).commands, 0);
}

Test(glow, flickers_with_the_pool_and_within_its_bounds) {
    const double steady = glow_with(1, 1).red;
    rig.lamp.flicker = 0.6f;
    float least = 1;
    float most = 0;
    for (int frame = 0; frame < 100; frame++) {
        lofx_lamps_update(rig.lamps, 0.07f);
        shine();
        const float share = lofx_lamps_get_brightness(rig.lamps, 0);
        least = fminf(least, share);
        most = fmaxf(most, share);
        cr_expect_float_eq(light_at(on_floor), NIGHT + share * formula(&rig.lamp, on_floor, UP),
                           0.02f);
        cr_expect_float_eq(drawn_in(LOFX_STAGE_TRANSPARENT).red / steady, share, 0.05);
    }
    cr_expect(least >= 0.399f && least < 0.6f && most > 0.95f && most <= 1, "%g to %g", least,
              most);
    cr_expect_eq(lofx_lamps_get_brightness(rig.lamps, 1), 0);
}

static void flash_at(lofx_vec3 position) {
    lofx_play_desc how = lofx_play_defaults();
    how.position = position;
    const int allocations = rig.counts.made;
    lofx_lamps_flash(rig.lamps, &how);
    cr_assert_eq(rig.counts.made, allocations);
}

Test(glow, of_a_flash_lights_the_ground_and_fades) {
    const lofx_lamp_flash flash = lofx_lamps_defaults().flash;
    const lofx_lamp bulb = {{0, flash.height, 0}, UP,           flash.color, 40,
                            .reach = flash.reach, .point = true};
    lofx_lamps_set_light(rig.lamps, &rig.sky, NULL, 0);
    flash_at(at(0, 0, 0));
    for (int quarter = 4; quarter > 0; quarter--) {
        draw();
        const float wanted = formula(&bulb, on_floor, UP) * (float)(quarter * quarter) / 16;
        cr_expect_float_eq(light_at(on_floor) - NIGHT, wanted, 0.08f * wanted);
        lofx_lamps_update(rig.lamps, flash.seconds / 4);
    }
    draw();
    cr_expect_eq(drawn_in(LOFX_STAGE_GROUND).commands, 0);
}

Test(glow, of_a_flash_stays_under_a_low_roof) {
    add_box(at(0, 0.35f, 0), at(1.5f, 0.1f, 3));
    lofx_lamps_set_light(rig.lamps, &rig.sky, NULL, 0);
    flash_at(at(0, 0, 0));
    draw();
    cr_expect_gt(light_at(on_floor), 2 * NIGHT);
    cr_expect_eq(light_at(at(0.313f, 0.4f, 0.217f)), NIGHT);
}

Test(glow, of_a_flash_is_blocked_only_if_it_has_shadows) {
    add_box(at(0, 1, 0.6f), at(1, 2, 0.1f));
    lofx_lamps_set_light(rig.lamps, &rig.sky, NULL, 0);
    flash_at(at(0, 0, 0));
    draw();
    cr_expect_gt(light_at(at(0.313f, 0, 0.917f)), 2 * NIGHT);
    cr_expect_gt(light_at(at(0.313f, 0.617f, 0.55f)), 2 * NIGHT);
    lofx_lamps_desc desc = *lofx_lamps_get_desc(rig.lamps);
    desc.flash.shadows = true;
    lofx_lamps_set(rig.lamps, &desc);
    draw();
    cr_expect_eq(light_at(at(0.313f, 0, 0.917f)), NIGHT);
    cr_expect_gt(light_at(at(0.313f, 0.617f, 0.55f)), 2 * NIGHT);
}

Test(glow, of_one_flash_too_many_replaces_the_oldest) {
    lofx_lamps_set_light(rig.lamps, &rig.sky, NULL, 0);
    flash_at(at(0, 0, -7));
    for (int i = 0; i < lofx_lamps_defaults().max_flashes; i++) {
        lofx_lamps_update(rig.lamps, 0.01f);
        draw();
        cr_expect_gt(light_at(at(0.313f, 0, -7.217f)), 2 * NIGHT);
        flash_at(at(0, 0, 5));
    }
    draw();
    cr_expect_eq(light_at(at(0.313f, 0, -7.217f)), NIGHT);
}

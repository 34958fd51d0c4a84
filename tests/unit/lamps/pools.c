/* The light on surfaces, against the formula. */
#include "rig.h"

RIG_SUITE(pools);

#define TOLERANCE 0.04f /* of white light */

static const lofx_vec3 on_floor = {0.313f, 0, 0.217f};

static void expect_lit(lofx_vec3 point, lofx_vec3 normal) {
    cr_expect_float_eq(light_at(point), NIGHT + formula(&rig.lamp, point, normal), TOLERANCE,
                       "%g for %g at %g, %g, %g", light_at(point),
                       NIGHT + formula(&rig.lamp, point, normal), point.x, point.y, point.z);
}

/* Checks 80 points. */
static void survey_yard(void (*check)(lofx_vec3 point, lofx_vec3 normal)) {
    for (int row = 0; row < 5; row++) {
        const float z = -2.917f + 1.3f * (float)row;
        check(at(0.313f, 0, z), UP);
        for (int i = 0; i < STEPS; i++) {
            const float x = 1 + TREAD * (float)i;
            check(at(x + 0.213f, yard_height(x + 0.213f), z), UP);
            check(at(x, RISER * ((float)i + 0.513f), z), at(-1, 0, 0));
            check(at(-x - 0.9f, yard_height(-x - 0.9f), z), at(RAMP_SLOPE, 1, 0));
        }
    }
}

Test(pools, of_a_spot_follow_floors_treads_risers_and_slopes) {
    shine();
    cr_expect_gt(light_at(on_floor), 3 * NIGHT);
    survey_yard(expect_lit);
    cr_expect_eq(light_at(at(0.313f, 0, 6.1f)), NIGHT, "outside the cone");
}

Test(pools, of_a_point_light_all_round) {
    add_box(at(0, 6.5f, 0), at(4, 1, 4));
    rig.lamp.point = true;
    shine();
    survey_yard(expect_lit);
    expect_lit(at(0.313f, 0, 6.1f), UP);
    expect_lit(at(0.313f, 6, 0.217f), at(0, -1, 0));
    cr_expect_gt(light_at(at(0.313f, 6, 0.217f)), 4 * NIGHT, "on the ceiling");
}

Test(pools, stop_at_the_level_s_edge) {
    rig.lamp.position.z = 7;
    shine();
    cr_expect_float_eq(drawn_in(LOFX_STAGE_GROUND).bounds.max.z, 8, 1e-3f);
}

/* The plank is halfway down, so its shadow is twice as wide. */
Test(pools, have_the_shadow_of_a_body_as_it_moves) {
    shine();
    const lofx_body plank = add_box(at(0, 1.995f, 0), at(0.6f, 0.01f, 1));
    lofx_lamps_update(rig.lamps, 0.1f);
    draw();
    cr_expect_eq(light_at(at(0.313f, 0, 0.98f)), NIGHT);
    expect_lit(at(0.313f, 0, 1.02f), UP);
    expect_lit(at(0.113f, 2, 0.217f), UP);
    lofx_level_move_body(rig.level, plank, at(0, 1.995f, 1), UNTURNED);
    lofx_lamps_update(rig.lamps, 0.1f);
    draw();
    expect_lit(at(0.313f, 0, 0.98f), UP);
    cr_expect_eq(light_at(at(0.313f, 0, 1.02f)), NIGHT);
}

/* The cells that no body is in come from a cache, which must leave no trace of the past. */
Test(pools, are_the_same_wherever_a_body_has_been) {
    const lofx_body crate = add_box(at(1.5f, 1, 0), at(1, 1, 1));
    shine();
    const drawn first = drawn_in(LOFX_STAGE_GROUND);
    lofx_level_move_body(rig.level, crate, at(-2, 2, 1), UNTURNED);
    draw();
    cr_expect_neq(drawn_in(LOFX_STAGE_GROUND).red, first.red);
    lofx_level_move_body(rig.level, crate, at(1.5f, 1, 0), UNTURNED);
    draw();
    cr_expect_eq(drawn_in(LOFX_STAGE_GROUND).red, first.red);
    lofx_level_remove_body(rig.level, crate);
    draw();
    survey_yard(expect_lit);
}

static uint32_t mesh_version(void) {
    int count = 0;
    const lofx_command *commands = lofx_draw_list_get_commands(rig.list, &count);
    return lofx_mesh_get_info(commands[0].as.triangles.mesh)->version;
}

Test(pools, stay_on_the_gpu_while_a_body_moves) {
    const lofx_body crate = add_box(at(0, 1, 0), at(1, 1, 1));
    shine();
    const uint32_t version = mesh_version();
    lofx_level_move_body(rig.level, crate, at(0.5f, 1, 1), UNTURNED);
    draw();
    cr_expect_eq(mesh_version(), version);
}

static void expect_lit_if_seen(lofx_vec3 point, lofx_vec3 normal) {
    const lofx_ray ray = {rig.lamp.position, point};
    lofx_ray_hit hit;
    lofx_level_cast(rig.level, &ray, &hit, 1);
    if (hit.fraction > 0.999f) {
        expect_lit(point, normal);
    } else {
        cr_expect_eq(light_at(point), NIGHT, "at %g, %g, %g", point.x, point.y, point.z);
    }
}

/* One is sunk in the stairs, and the other passes over it. */
Test(pools, of_bodies_agree_with_rays) {
    add_box(at(1.52f, 0.2f, 0.4f), at(1.4f, 0.5f, 1.9f));
    const lofx_body plank = add_box(at(0, 0, 0), at(0.7f, 0.1f, 1.1f));
    shine();
    for (int i = 0; i < 12; i++) {
        const lofx_vec3 place = at(-1.51f + 0.253f * (float)i, 2.03f, 0.31f);
        lofx_level_move_body(rig.level, plank, place, UNTURNED);
        draw();
        survey_yard(expect_lit_if_seen);
        expect_lit(at(place.x + 0.013f, 2.08f, 0.217f), UP);
        expect_lit_if_seen(at(1.113f, 0.45f, 0.217f), UP);
        expect_lit_if_seen(at(1.613f, 0.45f, 0.217f), UP);
    }
}

Test(pools, are_traced_whole_when_a_crowd_of_bodies_comes) {
    shine();
    lofx_body_desc ball = lofx_body_defaults();
    ball.shape = LOFX_BODY_CAPSULE;
    ball.size = at(0.1f, 0.2f, 0.1f);
    for (int i = 0; i < 30; i++) {
        ball.position = at(-0.9f + 0.06f * (float)i, 0.5f + 0.05f * (float)i, -1);
        cr_assert(lofx_level_add_body(rig.level, &ball).generation);
    }
    add_box(at(0, 1.995f, 0), at(0.6f, 0.01f, 1));
    draw();
    cr_expect_eq(light_at(on_floor), NIGHT);
    expect_lit(at(0.113f, 2, 0.217f), UP);
}

/* The ramp hides this point from the first lamp, so the second must not count on that light. */
Test(pools, allow_for_the_shadows_in_earlier_ones) {
    lofx_lamp pair[2] = {rig.lamp, rig.lamp};
    pair[0].position = at(-3, 0.5f, 0);
    pair[0].point = true;
    lofx_lamps_set_light(rig.lamps, &rig.sky, pair, 2);
    draw();
    expect_lit(on_floor, UP);
}

Test(pools, shine_through_what_is_within_the_clearance) {
    add_box(at(0, 3.8f, 0), at(1, 0.01f, 1));
    shine();
    cr_expect_eq(light_at(on_floor), NIGHT);
    lofx_lamps_desc desc = *lofx_lamps_get_desc(rig.lamps);
    desc.clearance = 0.5f;
    cr_assert_eq(lofx_lamps_set(rig.lamps, &desc), LOFX_OK);
    draw();
    expect_lit(on_floor, UP);
}

Test(pools, add_up_where_they_meet) {
    lofx_lamp pair[2] = {rig.lamp, rig.lamp};
    pair[0].flicker = 0.8f;
    pair[1].position.z = 1.5f;
    lofx_lamps_set_light(rig.lamps, &rig.sky, pair, 2);
    for (int frame = 0; frame < 10; frame++) {
        lofx_lamps_update(rig.lamps, 0.13f);
        draw();
        const float first =
            formula(&pair[0], on_floor, UP) * lofx_lamps_get_brightness(rig.lamps, 0);
        cr_expect_float_eq(light_at(on_floor), NIGHT + first + formula(&pair[1], on_floor, UP),
                           TOLERANCE);
    }
}

Test(pools, are_as_bright_with_fewer_passes_and_at_the_lowest_quality) {
    lofx_lamps_desc desc = lofx_lamps_defaults();
    for (desc.passes = 0; desc.passes <= 4; desc.passes++) {
        lofx_lamps_set(rig.lamps, &desc);
        shine();
        expect_lit(on_floor, UP);
        cr_expect_leq(drawn_in(LOFX_STAGE_GROUND).commands, desc.passes + 1);
    }
    const int vertices = lofx_draw_list_get_stats(rig.list, 200, 200).vertices;
    lofx_context_set_quality(rig.ctx, 0);
    lofx_lamps_update(rig.lamps, 0.1f);
    draw();
    expect_lit(on_floor, UP);
    cr_expect_lt(lofx_draw_list_get_stats(rig.list, 200, 200).vertices, vertices / 2);
}

Test(pools, lie_on_a_plane_when_there_is_no_level) {
    lofx_lamps_set_level(rig.lamps, NULL);
    shine();
    expect_lit(on_floor, UP);
    expect_lit(at(2.513f, 0, 0.217f), UP);
}

static void ask_yard(void *user, const lofx_ray *rays, lofx_ray_hit *hits, int count) {
    *(int *)user += count;
    lofx_level_cast(rig.level, rays, hits, count);
}

static int missed;

static void expect_lit_or_missed(lofx_vec3 point, lofx_vec3 normal) {
    if (light_at(point) == NIGHT && formula(&rig.lamp, point, normal) > TOLERANCE) {
        missed++;
    } else {
        expect_lit(point, normal);
    }
}

/* The steps are narrower than the grid's cells, so the rays miss a little of them. */
Test(pools, are_found_by_a_game_s_rays_and_only_once) {
    int rays = 0;
    lofx_level_desc desc = lofx_level_defaults();
    desc.caster = (lofx_ray_caster){ask_yard, &rays};
    lofx_level *physics = lofx_level_create(rig.ctx, &desc);
    lofx_lamps_desc bare = lofx_lamps_defaults();
    bare.halo = 0; /* which casts rays toward each camera */
    lofx_lamps_set(rig.lamps, &bare);
    lofx_lamps_set_level(rig.lamps, physics);
    shine();
    survey_yard(expect_lit_or_missed);
    cr_expect_leq(missed, 6);
    const int at_first = rays;
    lofx_lamps_update(rig.lamps, 0.1f);
    rig.lamp.color.g = 0.5f;
    shine();
    cr_expect_eq(rays, at_first);
    lofx_lamps_set_level(rig.lamps, NULL);
    lofx_level_destroy(physics);
}

Test(pools, move_with_the_origin) {
    shine();
    const float before = light_at(on_floor);
    lofx_level_shift(rig.level, at(5, 2, -3));
    lofx_lamps_shift(rig.lamps, at(5, 2, -3));
    lofx_lamps_update(rig.lamps, 0.1f);
    draw();
    cr_expect_float_eq(light_at(at(on_floor.x + 5, 2, on_floor.z - 3)), before, 0.005f);
}

/* Beams. */
#include "strips.h"

RIG_SUITE(beams);

static lofx_effect *effect;
static lofx_instance id;

static lofx_emitter_desc beam_of(int segments) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.facing = LOFX_FACING_BEAM;
    emitter.strip.segments = segments;
    return emitter;
}

static const strips *after(float seconds) {
    run(seconds, 100);
    return draw_strips_of(effect, 0);
}

/* From the origin to 4 along x. */
static const strips *fire(const lofx_emitter_desc *emitter) {
    effect = checked_effect_of(emitter, 1);
    id = lofx_fire(rig.world, effect, at(0, 0, 0), at(4, 0, 0));
    return after(0.01f);
}

Test(beams, follow_both_ends_with_no_delay) {
    const lofx_emitter_desc emitter = beam_of(4);
    cr_assert_eq(fire(&emitter)->count, 4);
    lofx_move(rig.world, id, at(-1, 2, 0));
    lofx_set_target(rig.world, id, at(3, -2, 0));
    const strips *s = draw_strips_of(effect, 0);
    for (int i = 0; i < 4; i++) {
        assert_place(start_of(&s->quads[i]), at((float)i - 1, 2 - (float)i, 0), 1e-5);
        assert_near(start_width(&s->quads[i]), 0.1, 1e-6);
    }
    assert_place(end_of(last_of(s)), at(3, -2, 0), 1e-5);
}

Test(beams, reach_their_length_along_the_direction_if_there_is_no_target) {
    lofx_emitter_desc emitter = beam_of(1);
    emitter.strip.length = 3;
    effect = checked_effect_of(&emitter, 1);
    id = lofx_play(rig.world, effect, at(1, 0, 0));
    lofx_set_scale(rig.world, id, 2);
    lofx_turn(rig.world, id, lofx_aim(rig.world, at(-1, 0, 0)));
    assert_place(end_of(after(0.01f)->quads), at(-5, 0, 0), 1e-5);
}

Test(beams, arch_toward_the_worlds_up) {
    const lofx_vec3 ups[] = {{0, 1, 0}, {0, 0, 1}, {0, -1, 0}};
    lofx_emitter_desc emitter = beam_of(4);
    emitter.beam.arch = at(0, 2, 0);
    for (const lofx_vec3 *up = ups; up < ups + 3; up++) {
        lofx_world_desc desc = lofx_world_defaults();
        desc.up = *up;
        rig_new_world(&desc);
        const strips *s = fire(&emitter);
        assert_place(start_of(&s->quads[1]), at(1, 1.5f * up->y, 1.5f * up->z), 1e-5);
        assert_place(start_of(&s->quads[2]), at(2, 2 * up->y, 2 * up->z), 1e-5);
    }
}

Test(beams, jitter_between_fixed_ends_and_take_a_new_shape_at_their_frequency) {
    lofx_emitter_desc emitter = beam_of(32);
    emitter.planar = true;
    emitter.beam.jitter = 0.5f;
    emitter.beam.frequency = 10;
    const strips *s = fire(&emitter);
    const lofx_vec3 middle = start_of(&s->quads[16]);
    float farthest = 0;
    for (int i = 0; i < 32; i++) {
        const lofx_vec3 p = start_of(&s->quads[i]);
        assert_place(p, at((float)i / 8, i ? p.y : 0, 0), 1e-5);
        farthest = fmaxf(farthest, fabsf(p.y));
    }
    cr_assert(farthest > 0.1f && farthest < 1.25f, "%g", farthest);
    assert_place(end_of(last_of(s)), at(4, 0, 0), 1e-5);
    assert_place(start_of(&after(0.08f)->quads[16]), middle, 0);
    cr_assert_gt(distance(start_of(&after(0.02f)->quads[16]), middle), 1e-3);
}

Test(beams, fork_from_their_joints_into_branches_that_taper_to_nothing) {
    lofx_emitter_desc emitter = beam_of(8);
    emitter.beam.branches = 3;
    emitter.beam.branch_length = only(0.5f);
    emitter.beam.branch_angle = only(60);
    const strips *s = fire(&emitter);
    cr_assert_eq(s->count, 8 + 3 * (4 + 2));
    for (const quad *branch = s->quads + 8; branch < last_of(s); branch += 6) {
        const lofx_vec3 root = start_of(branch);
        const lofx_vec3 end = end_of(branch + 3);
        assert_place(root, at(roundf(2 * root.x) / 2, 0, 0), 1e-5);
        assert_near(distance(root, end), 2, 1e-4);
        assert_near(end.x - root.x, 1, 1e-4);
        assert_near(start_width(branch), 0.06, 1e-6);
        assert_near(end_width(branch + 3), 0, 1e-6);
    }
}

Test(beams, draw_their_core_along_the_same_path) {
    lofx_emitter_desc emitter = beam_of(8);
    emitter.color.value = plain(1, 0, 0, 0.5f);
    emitter.beam.jitter = 1;
    emitter.beam.core_width = 0.25f;
    const strips *s = fire(&emitter);
    cr_assert_eq(s->count, 16);
    for (const quad *q = s->quads; q < s->quads + 8; q++) {
        assert_place(end_of(q + 8), end_of(q), 1e-5);
        assert_near(end_width(q + 8), 0.025, 1e-5);
        cr_assert(q->corners[0].color.g == 0 && q[8].corners[0].color.g == 255);
        cr_assert_eq(q[8].corners[0].color.a, 128);
    }
}

Test(beams, are_cut_where_their_texture_repeats_and_scroll_within_an_atlas_region) {
    lofx_emitter_desc emitter = beam_of(3);
    emitter.texture = clear_texture();
    emitter.region = (lofx_rect){0.25f, 0.5f, 0.125f, 0.25f};
    emitter.strip.tile_length = 0.9f;
    emitter.strip.scroll = 2;
    fire(&emitter);
    for (int frame = 1; frame < 9; frame++) {
        const strips *s = after(0.07f);
        float covered = 0;
        for (const quad *q = s->quads; q <= last_of(s); q++) {
            const double repeats =
                (start_of(q).x + end_of(q).x) / 2 / 0.9 - 2 * (0.01 + 0.07 * frame);
            const float length = end_of(q).x - start_of(q).x;
            assert_near((q->uvs[0].v + q->uvs[2].v) / 2, 0.5 + 0.25 * (repeats - floor(repeats)),
                        1e-4);
            assert_near(q->uvs[2].v - q->uvs[0].v, 0.25 * length / 0.9, 1e-4);
            cr_assert(q->uvs[0].v >= 0.5f && q->uvs[2].v <= 0.75f);
            cr_assert(q->uvs[0].u == 0.25f && q->uvs[1].u == 0.375f);
            covered += length;
        }
        assert_near(covered, 4, 1e-4);
    }
}

Test(beams, stretch_a_texture_that_would_repeat_over_64_times) {
    lofx_emitter_desc emitter = beam_of(1);
    emitter.strip.tile_length = 1e-6f;
    cr_assert_eq(fire(&emitter)->count, 64);
}

Test(beams, are_recoloured_after_their_colour_along_their_length) {
    lofx_emitter_desc emitter = beam_of(1);
    emitter.strip.color.key_count = 2;
    emitter.strip.color.keys[0] = (lofx_gradient_key){0, plain(1, 1, 1, 1)};
    emitter.strip.color.keys[1] = (lofx_gradient_key){1, plain(1, 0, 0, 1)};
    fire(&emitter);
    lofx_set_recolor(rig.world, id, (lofx_color){0, 0, 1, 1});
    const lofx_vertex *corners = after(0)->quads[0].corners;
    cr_assert_arr_eq(&corners[0].color, ((uint8_t[]){255, 255, 255, 255}), 4);
    cr_assert_arr_eq(&corners[2].color, ((uint8_t[]){0, 0, 255, 255}), 4);
}

Test(beams, are_drawn_when_only_their_middle_is_in_view) {
    const lofx_emitter_desc emitter = beam_of(2);
    effect = checked_effect_of(&emitter, 1);
    lofx_world_set_viewers(rig.world, &rig.camera, 1);
    lofx_fire(rig.world, effect, at(-90, 0, 0), at(90, 0, 0));
    cr_assert_eq(after(0.5f)->count, 2);
}

Test(beams, count_their_whole_length_against_a_cap_on_fill) {
    lofx_emitter_desc emitter = beam_of(4);
    emitter.size.value = only(2); /* so it covers 0.02 of the picture */
    lofx_world_set_viewers(rig.world, &rig.camera, 1);
    lofx_world_set_budget(rig.world, &(lofx_budget){.fill = 0.021f});
    fire(&emitter);
    assert_near(start_width(after(1)->quads), 2, 1e-5);
    lofx_world_set_budget(rig.world, &(lofx_budget){.fill = 0.01f});
    const strips *s = after(1);
    cr_assert(s->count == 0 || start_width(s->quads) < 1.5f);
}

/* A laser is a new particle every few frames, so thinning those would make it blink. */
Test(beams, narrow_under_a_cap_on_fill) {
    lofx_emitter_desc emitter = beam_of(1);
    emitter.burst_count = 0;
    emitter.min_count = 1;
    emitter.lifetime = only(0.04f);
    emitter.size.value = only(10);
    lofx_world_set_viewers(rig.world, &rig.camera, 1);
    lofx_world_set_budget(rig.world, &(lofx_budget){.fill = 0.02f});
    fire(&emitter);
    for (int frame = 0; frame < 100; frame++) {
        cr_assert_eq(after(0.01f)->count, 1);
    }
    cr_assert_lt(start_width(after(0.01f)->quads), 7);
}

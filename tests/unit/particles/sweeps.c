/* Swept trails. */
#include "strips.h"

RIG_SUITE(sweeps);

enum { COLUMNS = 4 };

static lofx_effect *effect;
static lofx_instance id;

typedef struct blade {
    lofx_vec3 base, tip;
} blade;

typedef blade motion(float seconds);

static lofx_emitter_desc sweep_of(float lifetime) {
    lofx_emitter_desc emitter = stream_of(0, lifetime);
    emitter.facing = LOFX_FACING_SWEEP;
    return emitter;
}

static void start(const lofx_emitter_desc *emitter, blade first) {
    rig_new_world(NULL);
    effect = checked_effect_of(emitter, 1);
    id = lofx_fire(rig.world, effect, first.base, first.tip);
}

static const strips *swing(motion *move, int first, int last, int hz) {
    for (int frame = first; frame <= last; frame++) {
        const blade now = move((float)frame / (float)hz);
        lofx_move(rig.world, id, now.base);
        lofx_set_target(rig.world, id, now.tip);
        lofx_world_update(rig.world, 1 / (float)hz);
    }
    return draw_strips_of(effect, 0);
}

/* A rung's four quads run from the base to the tip. */
static blade blade_at(const strips *s, int rung) {
    const quad *first = &s->quads[(size_t)rung * COLUMNS];
    return (blade){first->corners[3].position, first[COLUMNS - 1].corners[2].position};
}

/* 20 radians a second, which is 57 degrees a frame at 20 Hz. The blade leans out of the plane. */
static blade spin(float seconds) {
    const float angle = 20 * seconds;
    return (blade){{0.5f * cosf(angle), 0.5f * sinf(angle), 0},
                   {1.7f * cosf(angle), 1.7f * sinf(angle), 0.5f}};
}

static blade slide(float seconds) { return (blade){{4 * seconds, 0, 0}, {4 * seconds, 1, 0}}; }

Test(sweeps, keep_the_arc_and_the_blades_length_at_any_frame_rate) {
    const lofx_emitter_desc emitter = sweep_of(0.22f);
    const int rates[] = {10, 20, 60, 500};
    for (int r = 0; r < 4; r++) {
        start(&emitter, spin(0));
        const strips *s = swing(spin, 1, rates[r] / 2, rates[r]);
        float turned = 0;
        lofx_vec3 last = spin(0.5f).tip;
        assert_place(s->quads[COLUMNS - 1].corners[1].position, last, 1e-5);
        for (int rung = 0; rung < s->count / COLUMNS; rung++) {
            const blade b = blade_at(s, rung);
            const float piece = 2 * asinf(distance(b.tip, last) / 3.4f);
            assert_near(hypotf(b.base.x, b.base.y), 0.5, 0.002);
            assert_near(hypotf(b.tip.x, b.tip.y), 1.7, 0.005);
            assert_near(b.tip.z, 0.5, 0.005);
            assert_near(distance(b.base, b.tip), 1.3, 1e-4);
            assert_near(piece, 0, 0.11);
            turned += piece;
            last = b.tip;
        }
        assert_near(turned, 20 * 0.22, 0.04);
    }
}

/* It speeds up and slows down, while the arm that holds it runs along x. */
static blade lunge(float seconds) {
    const float t = seconds / 0.4f;
    const float angle = 3.5f * t * t * (3 - 2 * t);
    const float x = 3 * seconds;
    return (blade){{x + 0.5f * cosf(angle), 0.5f * sinf(angle), 0},
                   {x + 1.5f * cosf(angle), 1.5f * sinf(angle), 0}};
}

Test(sweeps, follow_an_uneven_swing_within_2_cm_at_20_frames_a_second) {
    const lofx_emitter_desc emitter = sweep_of(0.3f);
    start(&emitter, lunge(0));
    const strips *s = swing(lunge, 1, 7, 20);
    cr_assert_gt(s->count, 30 * COLUMNS);
    for (int rung = 0; rung < s->count / COLUMNS; rung++) {
        float nearest = 9;
        for (int i = 0; i <= 2000; i++) {
            nearest = fminf(nearest, distance(blade_at(s, rung).tip, lunge((float)i / 5000).tip));
        }
        assert_near(nearest, 0, 0.02);
    }
}

/* A texture bends at the diagonal. This is how far that moves the middle of a quad. */
Test(sweeps, bend_their_texture_by_under_a_hundredth_of_the_blade) {
    const lofx_emitter_desc emitter = sweep_of(0.2f);
    start(&emitter, spin(0));
    const strips *s = swing(spin, 1, 10, 20);
    cr_assert_gt(s->count, 0);
    for (int i = 0; i < s->count; i++) {
        const lofx_vertex *c = s->quads[i].corners;
        assert_near(distance(between(c[0].position, c[2].position, 0.5f),
                             between(c[1].position, c[3].position, 0.5f)) /
                        2,
                    0, 0.013);
        assert_near(s->quads[i].uvs[0].u, i % COLUMNS / 4.0, 1e-6);
        assert_near(s->quads[i].uvs[2].u, (i % COLUMNS + 1) / 4.0, 1e-6);
    }
}

Test(sweeps, take_a_part_of_the_blade_and_narrow_toward_its_tip) {
    lofx_emitter_desc emitter = sweep_of(0.25f);
    emitter.strip.span = (lofx_range){0.5f, 1.5f};
    taper(&emitter.strip.width);
    start(&emitter, slide(0));
    const strips *s = swing(slide, 1, 15, 30);
    for (int rung = 0; rung < s->count / COLUMNS; rung++) {
        const blade b = blade_at(s, rung);
        assert_near(b.tip.y, 1.5, 1e-5);
        assert_place(b.base, at(b.tip.x, 0.5f + (2 - b.tip.x), 0), 1e-4);
    }
    assert_near(blade_at(s, s->count / COLUMNS - 1).tip.x, 1, 1e-4);
}

Test(sweeps, turn_with_the_effect_if_it_has_no_target) {
    lofx_emitter_desc emitter = sweep_of(1);
    emitter.strip.length = 2;
    effect = checked_effect_of(&emitter, 1);
    id = lofx_play(rig.world, effect, at(0, 0, 0));
    lofx_turn(rig.world, id, lofx_aim(rig.world, at(1, 0, 0)));
    run(0.2f, 5);
    const strips *s = draw_strips_of(effect, 0);
    assert_place(s->quads[COLUMNS - 1].corners[1].position, at(2, 0, 0), 1e-5);
    assert_place(blade_at(s, s->count / COLUMNS - 1).tip, at(0, 2, 0), 1e-5);
    assert_near(length(blade_at(s, s->count / COLUMNS / 2).tip), 2, 1e-5);
}

static float swept_length(const strips *s) {
    float sum = 0;
    for (int i = 0; i < s->count; i += COLUMNS) {
        sum += distance(start_of(&s->quads[i]), end_of(&s->quads[i]));
    }
    return sum;
}

Test(sweeps, break_at_a_jump_and_while_their_rate_is_0) {
    const lofx_emitter_desc emitter = sweep_of(9);
    start(&emitter, slide(0));
    swing(slide, 1, 2, 4);
    lofx_teleport(rig.world, id, slide(2).base);
    assert_near(swept_length(swing(slide, 8, 9, 4)), 2 + 1, 1e-4);
    lofx_move(rig.world, id, slide(4).base);
    lofx_set_target(rig.world, id, slide(4).tip);
    lofx_world_update(rig.world, 0);
    assert_near(swept_length(swing(slide, 17, 17, 4)), 3 + 1, 1e-4);
    lofx_set_rate(rig.world, id, 0);
    assert_near(swept_length(swing(slide, 18, 22, 4)), 4 + 1, 1e-4);
    lofx_set_rate(rig.world, id, 1);
    assert_near(swept_length(swing(slide, 23, 25, 4)), 5 + 2, 1e-4);
}

Test(sweeps, sweep_nothing_on_the_way_to_their_first_target) {
    const lofx_emitter_desc emitter = sweep_of(1);
    effect = checked_effect_of(&emitter, 1);
    id = lofx_play(rig.world, effect, at(0, 0, 0));
    lofx_set_target(rig.world, id, at(3, 0, 0));
    run(0.1f, 60);
    cr_assert_eq(draw_strips_of(effect, 0)->count, 0);
}

Test(sweeps, fade_away_after_their_duration) {
    lofx_emitter_desc emitter = sweep_of(0.25f);
    emitter.duration = only(0.49f);
    start(&emitter, slide(0));
    const strips *s = swing(slide, 1, 12, 20);
    assert_near(start_of(s->quads).x, 2, 1e-4);
    assert_near(end_of(last_of(s)).x, 1.4, 1e-4);
    swing(slide, 13, 16, 20);
    cr_assert_not(lofx_is_playing(rig.world, id));
}

static blade wiping(float seconds) { return (blade){at(3 * seconds, 0, 0), at(3 * seconds, 1, 0)}; }

Test(sweeps, take_their_colour_from_the_speed_of_the_tip) {
    lofx_emitter_desc emitter = sweep_of(0.3f);
    emitter.by_speed.range = (lofx_range){0, 5};
    emitter.by_speed.color =
        (lofx_gradient){plain(1, 1, 1, 1), 2, {{0, plain(0, 1, 1, 1)}, {1, plain(1, 1, 1, 1)}}};
    start(&emitter, wiping(0));
    const strips *s = swing(wiping, 1, 30, 60);
    cr_assert_gt(s->count, 20);
    for (const quad *q = s->quads; q <= last_of(s); q++) {
        assert_near(q->corners[0].color.r, 0.6 * 255, 2);
    }
}

/* An effect that dozes out of view ends up as it would have in view. */
#include "rig.h"

RIG_SUITE(unseen);

typedef void steering(lofx_instance id, int frame);

static lofx_particle watched[RIG_PARTICLES];

/* Runs it beside the origin, where the viewer may or may not look, and then looks at it. */
static int steer(const lofx_emitter_desc *emitter, steering *each_frame, bool is_watched) {
    const lofx_camera away =
        lofx_camera_perspective(400, 400, &(lofx_look_at){{0, 0, 60}, {0, 0, 70}});
    lofx_emitter_desc large = *emitter; /* so that distance does not thin it */
    large.size.value = only(10);
    rig_new_world(NULL);
    lofx_world_set_viewers(rig.world, is_watched ? &rig.camera : &away, 1);
    const lofx_instance id = play(&large);
    int dozes = 0;
    for (int frame = 0; frame < 100; frame++) {
        each_frame(id, frame);
        lofx_world_update(rig.world, 1 / 60.0f);
        dozes += lofx_world_get_stats(rig.world).dozing;
    }
    cr_assert_eq(dozes > 0, !is_watched);
    lofx_world_set_viewers(rig.world, &rig.camera, 1);
    return run(1 / 60.0f, 60);
}

static int compare(const lofx_emitter_desc *emitter, steering *each_frame, double tolerance) {
    const int count = steer(emitter, each_frame, true);
    memcpy(watched, rig.particles, sizeof watched);
    cr_assert_eq(steer(emitter, each_frame, false), count);
    for (int i = 0; i < count; i++) {
        assert_near(rig.particles[i].age, watched[i].age, 1e-3);
        assert_place(rig.particles[i].position, watched[i].position, tolerance);
    }
    return count;
}

static void (*change)(lofx_world *world, lofx_instance id);

static void change_once(lofx_instance id, int frame) {
    if (frame == 12) {
        change(rig.world, id);
    }
}

static void halve_rate(lofx_world *world, lofx_instance id) { lofx_set_rate(world, id, 0.5f); }
static void grow(lofx_world *world, lofx_instance id) { lofx_set_scale(world, id, 2); }
static void pause_it(lofx_world *world, lofx_instance id) { lofx_pause(world, id, true); }
static void jump(lofx_world *world, lofx_instance id) { lofx_teleport(world, id, at(3, 0, 0)); }
static void hop(lofx_world *world, lofx_instance id) { lofx_move(world, id, at(3, 0, 0)); }
static void tip(lofx_world *world, lofx_instance id) {
    lofx_turn(world, id, lofx_aim(world, at(1, 0, 0)));
}
static void slow_down(lofx_world *world, lofx_instance id) { lofx_set_time_scale(world, id, 0.5f); }
static void tilt(lofx_world *world, lofx_instance id) {
    (void)id;
    lofx_world_set_gravity(world, at(1, 0, 0));
}
static void hurry(lofx_world *world, lofx_instance id) {
    lofx_set_velocity(world, id, at(2, 0, 0));
}

Test(unseen, a_change_takes_effect_at_its_own_moment) {
    void (*const changes[])(lofx_world *, lofx_instance) = {
        lofx_stop, pause_it, lofx_clear, halve_rate, grow, jump, hop, tip, hurry, slow_down, tilt};
    for (int i = 0; i < 22; i++) {
        lofx_emitter_desc emitter = stream_of(1000, 9);
        emitter.speed.value = only(1);
        emitter.inherit_velocity = only(changes[i / 2] == hurry ? 1 : 0);
        emitter.world_gravity = changes[i / 2] == tilt ? 0.5f : 0;
        emitter.space = i % 2 ? LOFX_SPACE_LOCAL : LOFX_SPACE_WORLD;
        change = changes[i / 2];
        const int count = compare(&emitter, change_once, 1e-3);
        cr_assert(i >= 4 || count == 200, "case %d has %d", i, count);
    }
}

/* A ceiling is there for a third of a second, and is stated anew in every frame. */
static void raise_ceiling(lofx_instance id, int frame) {
    (void)id;
    const lofx_collider ceiling = {LOFX_COLLIDER_PLANE, {0, 0.1f, 0}, {0, -1, 0}, 0};
    lofx_world_set_colliders(rig.world, &ceiling, frame >= 12 && frame < 32);
}

Test(unseen, colliders_come_and_go_at_their_own_moments) {
    lofx_emitter_desc emitter = stream_of(200, 9);
    emitter.speed.value = only(1);
    emitter.collision.response = LOFX_RESPONSE_DIE;
    cr_assert_lt(compare(&emitter, raise_ceiling, 1e-3), 300);
}

static void circle(lofx_instance id, int frame) {
    const float angle = (float)frame * 0.2f;
    lofx_move(rig.world, id, at(sinf(angle), 0, cosf(angle) - 1));
}

static void cruise(lofx_instance id, int frame) {
    lofx_move(rig.world, id, at((float)frame * 0.05f, 0, 0));
}

Test(unseen, births_follow_its_path) {
    lofx_emitter_desc emitter = stream_of(0, 2);
    emitter.rate_per_distance = 10;
    emitter.inherit_velocity = only(0.1f);
    cr_assert_eq(compare(&emitter, circle, 1e-3), 198);
    emitter.rate_per_distance = 7;
    cr_assert_eq(compare(&emitter, cruise, 1e-3), 35);
}

static void gust(lofx_instance id, int frame) {
    (void)id;
    lofx_world_set_wind(rig.world, at(frame % 2 ? 4.0f : 0.0f, 0, 0));
}

Test(unseen, it_feels_the_wind_of_its_whole_doze) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.drag = only(3);
    compare(&emitter, gust, 0.05);
}

static int first_frame_drawn(lofx_effect *effect, int viewers) {
    rig_new_world(NULL);
    lofx_world_set_viewers(rig.world, &rig.camera, viewers);
    lofx_world_set_wind(rig.world, at(-40, 0, 0));
    lofx_play(rig.world, effect, at(13, 0, 0));
    for (int frame = 0; frame < 30; frame++) {
        int count = 0;
        lofx_world_update(rig.world, 1 / 60.0f);
        draw_for((lofx_caps){.shaders = true}, &count);
        if (lofx_draw_list_get_stats(rig.list, 400, 400).fill > 0) {
            return frame;
        }
    }
    return -1;
}

Test(unseen, what_is_born_during_a_doze_comes_into_view_on_time) {
    enum { LAUNCHED, FALLING, BLOWN, GROWING, SCRIPTED, SET_OFF, WAYS };
    for (int way = 0; way < WAYS; way++) {
        lofx_emitter_desc e[2] = {burst_of(1), stream_of(0, 0.2f)};
        e[0].delay = only(0.05f);
        e[0].lifetime = only(way == SET_OFF ? 0.01f : 0.2f);
        e[0].direction = e[1].direction = at(-1, 0, 0);
        e[0].speed.value = only(way == LAUNCHED ? 30 : 0);
        e[0].gravity.x = way == FALLING ? -400 : 0;
        e[0].drag = only(way == BLOWN ? 20 : 0);
        e[0].course.x.value = only(way == SCRIPTED ? -30 : 0);
        if (way == GROWING) {
            e[0].size =
                (lofx_curve){only(9), 3, {{0.5f, only(0)}, {0.6f, only(1)}, {0.7f, only(0)}}};
        } else if (way == SET_OFF) {
            e[0].on_death.emitter[0] = e[1].name[0] = 'b';
            e[1].speed.value = only(30);
        }
        lofx_effect *effect = effect_of(e, 2);
        const int frame = first_frame_drawn(effect, 0);
        cr_expect_gt(frame, 3, "way %d", way);
        cr_expect_eq(first_frame_drawn(effect, 1), frame, "way %d", way);
    }
}

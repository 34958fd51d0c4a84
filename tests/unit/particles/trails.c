/* A trail behind each particle. */
#include "strips.h"

RIG_SUITE(trails);

static lofx_emitter_desc emitters[2];
static lofx_emitter_desc *const leader = &emitters[0];
static lofx_emitter_desc *const trail = &emitters[1];
static lofx_effect *effect;

/* Particles that fly along x at 2 m/s, with trails of 0.5 s. */
static void describe(int count) {
    *leader = burst_of(count);
    snprintf(leader->name, LOFX_NAME_SIZE, "dot");
    leader->direction = at(1, 0, 0);
    leader->speed.value = only(2);
    *trail = stream_of(0, 0.5f);
    trail->facing = LOFX_FACING_TRAIL;
    trail->strip.segments = 10;
    snprintf(trail->trail.follows, LOFX_NAME_SIZE, "dot");
}

static lofx_instance start(void) {
    rig_new_world(NULL);
    effect = checked_effect_of(emitters, 2);
    return lofx_play(rig.world, effect, at(0, 0, 0));
}

static const strips *after(float seconds, int hz) {
    run(seconds, hz);
    return draw_strips_of(effect, 1);
}

Test(trails, reach_from_the_particle_back_by_their_lifetime_in_every_frame) {
    describe(1);
    start();
    for (int frame = 1; frame < 140; frame++) {
        const strips *s = after(1.0f / 137, 137);
        const float head = 2 * (float)frame / 137;
        assert_place(start_of(s->quads), at(head, 0, 0), 1e-4);
        assert_place(end_of(last_of(s)), at(fmaxf(head - 1, 0), 0, 0), 1e-4);
        cr_assert_leq(s->count, 12);
    }
}

Test(trails, have_their_own_width_colour_and_texture_along_their_length) {
    describe(1);
    trail->size.value = only(0.4f);
    trail->texture = clear_texture();
    trail->region = (lofx_rect){0.5f, 0.25f, 0.25f, 0.5f};
    taper(&trail->strip.width);
    trail->color.key_count = 2;
    trail->color.keys[0] = (lofx_gradient_key){0, plain(1, 0, 0, 1)};
    trail->color.keys[1] = (lofx_gradient_key){1, plain(0, 0, 1, 1)};
    start();
    const strips *s = after(1.02f, 50);
    cr_assert_eq(s->count, 11);
    for (const quad *q = s->quads; q <= last_of(s); q++) {
        const float along = 2.04f - end_of(q).x;
        assert_near(end_width(q), 0.4 * (1 - along), 1e-4);
        assert_near(q->corners[2].color.b, 255 * along, 1);
        assert_near(q->corners[2].color.r, 255 * (1 - along), 1);
        assert_near(q->uvs[2].v, 0.25 + 0.5 * along, 1e-4);
    }
}

/* It is dropped from 1 m, lands after 0.5 s at 4 m/s, and leaves at 2 m/s. */
static void describe_bounce(void) {
    describe(1);
    leader->shape.offset = at(0, 1, 0);
    leader->gravity = at(0, -8, 0);
    leader->collision = (lofx_collision){LOFX_RESPONSE_BOUNCE, .bounce = 0.5f, .collider_count = 1};
    leader->collision.colliders[0].normal = at(0, 1, 0);
    trail->lifetime = only(0.72f);
    trail->size.value = only(0.01f);
}

Test(trails, follow_a_bounce_into_its_corner_at_any_frame_rate) {
    describe_bounce();
    for (int hz = 5; hz < 700; hz *= 3) {
        start();
        const strips *s = after(0.8f, hz);
        float nearest = 9;
        for (const quad *q = s->quads; q <= last_of(s); q++) {
            const lofx_vec3 p = start_of(q);
            const float t = p.x / 2;
            const float since = t - 0.5f;
            assert_near(p.y, since < 0 ? 1 - 4 * t * t : 2 * since - 4 * since * since, 2e-3);
            nearest = fminf(nearest, distance(p, at(1, 0, 0)));
        }
        assert_near(nearest, 0, 2e-3);
    }
}

Test(trails, are_the_same_at_any_frame_rate_under_turbulence_and_drag) {
    static strips fine;
    describe(5);
    leader->spread = only(90);
    leader->drag = only(1);
    leader->turbulence.strength = 6;
    trail->lifetime = only(0.47f);
    trail->gravity = at(0, 1, 0);
    start();
    fine = *after(1, 240);
    cr_assert_eq(fine.count, 5 * 11);
    for (int hz = 10; hz <= 60; hz += 25) {
        start();
        const strips *s = after(1, hz);
        cr_assert_eq(s->count, fine.count);
        for (int i = 0; i < s->count; i++) {
            assert_place(end_of(&s->quads[i]), end_of(&fine.quads[i]), 0.01);
        }
    }
}

Test(trails, run_on_into_the_place_where_their_particle_died) {
    describe(1);
    leader->lifetime = only(0.63f);
    const lofx_instance id = start();
    const strips *s = after(0.9f, 20);
    assert_place(start_of(s->quads), at(1.26f, 0, 0), 1e-4);
    assert_place(end_of(last_of(s)), at(0.8f, 0, 0), 1e-4);
    cr_assert_eq(after(0.25f, 20)->count, 0);
    run(0.05f, 20);
    cr_assert_not(lofx_is_playing(rig.world, id));
}

Test(trails, end_at_the_surface_that_killed_their_particle) {
    describe_bounce();
    leader->collision.response = LOFX_RESPONSE_DIE;
    start();
    assert_place(start_of(after(0.6f, 15)->quads), at(1, 0, 0), 2e-3);
}

Test(trails, inherit_what_the_particle_had_as_it_passed_even_after_its_death) {
    describe(1);
    leader->lifetime = only(1);
    leader->size.value = only(0.5f);
    taper(&leader->size);
    leader->color.key_count = 2;
    leader->color.keys[0] = (lofx_gradient_key){0, plain(0, 1, 0, 1)};
    leader->color.keys[1] = (lofx_gradient_key){1, plain(1, 0, 0, 1)};
    trail->size.value = only(2);
    trail->trail.inherit_color = trail->trail.inherit_size = true;
    start();
    for (int round = 0; round < 2; round++) {
        const strips *s = after(0.6f, 30);
        cr_assert_geq(s->count, 6);
        for (const quad *q = s->quads; q <= last_of(s); q++) {
            assert_near(start_width(q), 1 - start_of(q).x / 2, 2e-3);
            assert_near(q->corners[0].color.r, 255 * start_of(q).x / 2, 1);
        }
    }
}

/* Among so many, some seeds are alike in all the bits that the sort reads. */
Test(trails, never_join_one_particles_to_anothers) {
    describe(9000);
    leader->spread = only(180);
    leader->size.value = only(0);
    trail->capacity = 30000;
    trail->strip.segments = 1;
    trail->lifetime = only(0.7f);
    lofx_world_desc roomy = lofx_world_defaults();
    roomy.max_particles = 40000;
    start();
    cr_assert_eq(lofx_world_reserve(rig.world, &roomy), LOFX_OK);
    run(1, 10);
    int count = 0;
    int quads = 0;
    lofx_draw_list_desc desc = lofx_draw_list_defaults((lofx_caps){0});
    desc.max_quads = 40000;
    lofx_draw_list *list = lofx_draw_list_create(rig.ctx, &desc);
    lofx_world_draw_only(rig.world, &rig.camera, list, effect, 1);
    for (const lofx_command *c = lofx_draw_list_get_commands(list, &count); count--; c++) {
        for (int i = 0; i < c->as.triangles.vertex_count; i += 4, quads++) {
            quad q;
            memcpy(q.corners, c->as.triangles.vertices + i, sizeof q.corners);
            assert_near(distance(start_of(&q), end_of(&q)),
                        length(start_of(&q)) - length(end_of(&q)), 1e-3);
        }
    }
    cr_assert_eq(quads, 2 * 9000);
}

Test(trails, take_their_points_from_the_worlds_particles_and_count_what_does_not_fit) {
    describe(4);
    trail->rate = only(1000); /* it has no births of its own */
    start();
    const allocation_counts before = rig.counts;
    for (int frame = 0; frame < 61; frame++) {
        lofx_world_update(rig.world, 1.0f / 60);
    }
    cr_assert_arr_eq(&before, &rig.counts, sizeof before);
    cr_assert_eq(lofx_world_get_stats(rig.world).particles, 4 + 4 * 11);
    trail->capacity = 8;
    start();
    run(0.12f, 50);
    cr_assert_eq(lofx_world_get_stats(rig.world).dropped_particles, 4);
}

Test(trails, stay_behind_a_particle_that_moves_with_the_effect) {
    describe(1);
    leader->speed.value = only(0);
    leader->space = LOFX_SPACE_LOCAL;
    const lofx_instance id = start();
    for (int frame = 1; frame <= 4; frame++) {
        lofx_move(rig.world, id, at(0, (float)frame, 0));
        lofx_world_update(rig.world, 0.23f);
    }
    const strips *s = draw_strips_of(effect, 1);
    assert_place(start_of(s->quads), at(0, 4, 0), 1e-4);
    assert_place(start_of(&s->quads[2]), at(0, 0.85f / 0.23f, 0), 1e-4);
    lofx_teleport(rig.world, id, at(50, 0, 0));
    cr_assert_eq(after(0.1f, 60)->count, 0);
}

Test(trails, can_be_given_to_particles_that_are_in_flight) {
    describe(1);
    trail->trail.follows[0] = 0;
    start();
    cr_assert_eq(after(0.22f, 50)->count, 0);
    lofx_effect_desc desc = *lofx_effect_get_desc(effect);
    describe(1);
    desc.emitters = emitters;
    cr_assert_eq(lofx_effect_set(effect, &desc), LOFX_OK);
    const strips *s = after(0.2f, 50);
    assert_place(start_of(s->quads), at(0.84f, 0, 0), 1e-4);
    assert_place(end_of(last_of(s)), at(0.5f, 0, 0), 1e-4);
}

static void expect_refusal(const char *words) {
    cr_expect_null(effect_of(emitters, 2));
    cr_expect_not_null(strstr(lofx_last_error(rig.ctx), words), "%s", lofx_last_error(rig.ctx));
}

Test(trails, are_refused_if_they_have_nothing_to_follow) {
    describe(1);
    snprintf(trail->trail.follows, LOFX_NAME_SIZE, "dots");
    expect_refusal("emitters[1].trail.follows: \"dots\" is not the name of an emitter");
    snprintf(trail->name, LOFX_NAME_SIZE, "dots");
    expect_refusal("which a trail cannot follow");
    snprintf(leader->name, LOFX_NAME_SIZE, "dots");
    expect_refusal("is the name of several emitters");
}

/* From nothing at rest to 1 at 4 m/s. */
static void grow_with_speed(lofx_emitter_desc *emitter) {
    emitter->by_speed.range = (lofx_range){0, 4};
    emitter->by_speed.size = (lofx_curve){only(1), 2, {{0, only(0)}, {1, only(1)}}};
}

static void expect_width(float width) {
    start();
    const strips *s = after(1, 60);
    cr_assert_geq(s->count, 10);
    for (const quad *q = s->quads; q <= last_of(s); q++) {
        assert_near(start_width(q), width, 2e-3);
    }
}

Test(trails, go_by_the_speed_that_their_particle_had) {
    describe(1);
    leader->size.value = trail->size.value = only(1);
    grow_with_speed(trail);
    expect_width(0.5f);
    grow_with_speed(leader);
    trail->trail.inherit_size = true;
    expect_width(0.25f);
    leader->speed = (lofx_curve){only(2), 1, {{0, only(1.5f)}}};
    expect_width(0.75f * 0.75f);
}

Test(trails, inherit_what_a_named_value_does_to_their_particle) {
    describe(1);
    leader->size.value = trail->size.value = only(1);
    trail->trail.inherit_size = trail->trail.inherit_color = true;
    const lofx_multipliers by = {.rate = 1, .size = 3, .speed = 1, .color = {1, 0, 1, 1}};
    leader->mappings[leader->mapping_count++] = (lofx_mapping){"power", {0, 1}, by, by};
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.values[desc.value_count++] = (lofx_value_desc){"power", 1};
    desc.emitters = emitters;
    desc.emitter_count = 2;
    effect = lofx_effect_create(rig.ctx, &desc);
    lofx_play(rig.world, effect, at(0, 0, 0));
    const strips *s = after(1, 60);
    assert_near(end_width(last_of(s)), 3, 1e-3);
    cr_assert_eq(last_of(s)->corners[2].color.g, 0);
}

Test(trails, end_with_their_particles_whatever_their_own_timing) {
    describe(1);
    leader->lifetime = only(0.5f);
    trail->delay = trail->duration = only(5);
    trail->loop = true;
    const lofx_instance id = start();
    cr_assert_gt(after(0.9f, 60)->count, 0);
    run(0.3f, 60);
    cr_assert_not(lofx_is_playing(rig.world, id));
}

Test(trails, cannot_stick) {
    describe(1);
    trail->collision.response = LOFX_RESPONSE_STICK;
    cr_assert_null(effect_of(emitters, 2));
    cr_assert(strstr(lofx_last_error(rig.ctx), "emitters[1].collision.response"));
}

/* Such particles keep the surface's normal in their seeds. */
Test(trails, stay_apart_behind_flat_sprites_that_a_hit_on_a_wall_spawns) {
    describe(1);
    lofx_emitter_desc all[3] = {*leader, *trail, *leader};
    all[0].burst_count = 0;
    all[0].facing = LOFX_FACING_FLAT;
    all[0].spread = only(60);
    all[1].strip.segments = 1;
    all[1].lifetime = only(5);
    all[2].name[0] = 0;
    all[2].collision = (lofx_collision){LOFX_RESPONSE_DIE, .collider_count = 1};
    all[2].collision.colliders[0] = (lofx_collider){.position.x = 1, .normal.x = -1};
    snprintf(all[2].on_hit.emitter, LOFX_NAME_SIZE, "dot");
    all[2].on_hit.count = only(200);
    effect = checked_effect_of(all, 3);
    lofx_play(rig.world, effect, at(0, 0, 0));
    cr_assert_eq(after(1, 60)->count, 200);
}

Test(trails, with_snapped_colours_have_none_in_between) {
    describe(1);
    trail->snap.color = true;
    trail->color =
        (lofx_gradient){plain(1, 1, 1, 1), 2, {{0, plain(1, 1, 1, 1)}, {0.3f, plain(0, 1, 1, 1)}}};
    trail->strip.color =
        (lofx_gradient){plain(1, 1, 1, 1), 2, {{0, plain(1, 1, 1, 1)}, {0.7f, plain(1, 0, 1, 1)}}};
    start();
    const strips *s = after(1.02f, 50);
    for (const quad *q = s->quads; q <= last_of(s); q++) {
        const lofx_rgba8 color = q->corners[0].color;
        cr_assert(color.r % 255 == 0 && color.g % 255 == 0);
        cr_assert(color.r == q->corners[2].color.r && color.g == q->corners[2].color.g);
    }
    cr_assert_eq(s->quads[0].corners[0].color.r, 255);
    cr_assert_eq(last_of(s)->corners[0].color.r + last_of(s)->corners[0].color.g, 0);
}

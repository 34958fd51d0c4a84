/* What a scene asks of them: the environment, playing, and room in a list. */
#include "rig.h"

GroundSuite(kinds);

static const lofx_vec3 origin = {0, 0, 0};

#define expect_near(a, b) cr_expect_lt(distance(a, b), 1e-4f, "%g %g %g", (a).x, (a).y, (a).z)

Test(kinds, they_are_listed_in_the_order_to_draw_them) {
    const char *const names[] = {"hemisphere", "snow_shadows", "marks", "planar_shadow", "water"};
    for (int i = 0; i < 5; i++) {
        const lofx_kind *kind = lofx_kind_find(rig.ctx, names[i]);
        cr_assert_not_null(kind);
        cr_expect_eq(kind->rank, 100 * (i + 1));
    }
}

Test(kinds, the_plain_environment_gives_the_typed_defaults) {
    rig.environment = lofx_environment_defaults();
    for (const subject *s = rig.subjects; s < rig.subjects + SUBJECTS; s++) {
        any_desc defaults;
        lofx_params_reset(s->kind->params, &defaults);
        const any_desc desc = inherited(s->kind);
        cr_expect_arr_eq(&desc, &defaults, s->kind->params->size, "%s", s->kind->name);
    }
}

Test(kinds, the_sun_sky_and_floor_reach_those_that_use_them) {
    rig.environment.up = at(0, 0, 2);
    rig.environment.floor.height = 3;
    rig.environment.sun = (lofx_sun){{1, 2, 3}, {1, 0.5f, 0, 1}};
    const lofx_water_desc water = inherited(lofx_water_kind()).water;
    expect_near(water.up, at(0, 0, 1));
    expect_near(water.toward_sun, at(1, 2, 3));
    cr_expect(water.sun.g == 0.5f && water.zenith.b == 0.3f);
    const lofx_planar_shadow_desc shadow = inherited(lofx_planar_shadow_kind()).planar_shadow;
    expect_near(shadow.light, at(1, 2, 3));
    expect_near(shadow.plane_point, at(0, 0, 3));
    const lofx_snow_shadows_desc snow = inherited(lofx_snow_shadows_kind()).snow_shadows;
    cr_expect(snow.ground_height == 3 && snow.up.z == 2 && snow.light.sky.b == 0.3f);
    const lofx_sky_light light = inherited(lofx_hemisphere_kind()).hemisphere.light;
    cr_expect(light.up.z == 2 && light.sky.b == 0.3f);
}

Test(kinds, any_up_axis_works_and_keeps_the_default_sun_overhead) {
    const lofx_vec3 ups[] = {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}};
    for (int i = 0; i < 3; i++) {
        const lofx_vec3 up = rig.environment.up = ups[i];
        const any_desc water = inherited(lofx_water_kind());
        const lofx_vec3 sun = water.water.toward_sun;
        cr_expect_float_eq(sun.x * up.x + sun.y * up.y + sun.z * up.z, 0.7f, 1e-4f);
        expect_near(lofx_water_at(make(lofx_water_kind(), &water), origin).normal, up);
    }
}

Test(kinds, snow_shadows_in_a_scene_are_those_of_the_typed_calls) {
    const subject *s = &rig.subjects[SNOW_SPRITES];
    lofx_snow_shadows_desc desc = lofx_snow_shadows_defaults();
    desc.count = s->desc.snow_shadows.count;
    desc.seed = 7;
    lofx_snow_shadows *typed = lofx_snow_shadows_create(rig.ctx, &desc);
    lofx_snow_shadows_set_light(typed, &s->desc.snow_shadows.light, rig.environment.lamps, 2);
    lofx_snow_shadows_set_wind(typed, rig.environment.wind);
    void *in_scene = make(s->kind, &s->desc);
    run(s, typed, 0, 5, origin);
    run(s, in_scene, 0, 5, origin);
    cr_expect_eq(picture_of(s->kind, in_scene), picture_of(s->kind, typed));
}

static void raised_ground(void *user, const lofx_ground_query *query) {
    for (int i = 0; i < query->count; i++) {
        query->height[i] = *(float *)user;
    }
}

Test(kinds, snow_shadows_move_onto_a_ground_that_comes_later) {
    const subject *s = &rig.subjects[SNOW_SPRITES];
    void *shadows = make(s->kind, &s->desc);
    float height = 1.5f;
    rig.environment.ground = (lofx_ground){raised_ground, &height};
    s->kind->set_environment(shadows, &rig.environment);
    lofx_snow_shadow first;
    cr_assert_eq(lofx_snow_shadows_inspect(shadows, 0, &first, 1), 1);
    cr_expect_float_eq(first.position.y, 1.5f, 1e-3f);
}

Test(kinds, a_mesh_effect_draws_nothing_until_its_first_geometry_sizes_it) {
    for (int i = HEMISPHERE; i <= PLANAR_SHADOW; i++) {
        const subject *s = &rig.subjects[i];
        void *effect = make_bare(s->kind, &s->desc);
        run(s, effect, 0, 3, origin);
        int count = 0;
        draw(s->kind, effect, rig.lists[0], &count);
        cr_expect_eq(count, 0);
        lofx_geometry half = rig.ball;
        half.index_count /= 2;
        for (int pass = 0; pass < 2; pass++) {
            const lofx_geometry *mesh = pass ? &rig.ball : &half;
            cr_expect_eq(i == HEMISPHERE ? lofx_hemisphere_set_geometry(effect, mesh)
                                         : lofx_planar_shadow_set_geometry(effect, mesh),
                         pass ? LOFX_ERROR_INVALID : LOFX_OK);
        }
        draw(s->kind, effect, rig.lists[0], &count);
        cr_expect_gt(count, 0);
    }
}

static bool size_afterwards(lofx_context *ctx) {
    lofx_hemisphere *lit = lofx_hemisphere_create(ctx, NULL);
    lofx_planar_shadow *shadow = lit ? lofx_planar_shadow_create(ctx, NULL) : NULL;
    const bool made = shadow && lofx_hemisphere_set_geometry(lit, &rig.ball) == LOFX_OK &&
                      lofx_planar_shadow_set_geometry(shadow, &rig.ball) == LOFX_OK;
    lofx_hemisphere_destroy(lit);
    lofx_planar_shadow_destroy(shadow);
    return made;
}

Test(kinds, a_first_geometry_that_finds_no_memory_leaks_nothing) {
    fail_each_allocation(size_afterwards);
}

static void expect_room_is_enough(const subject *s, const void *effect) {
    lofx_room room = {0};
    s->kind->reserve(effect, &room);
    for (int variant = 0; variant < 4; variant++) {
        lofx_draw_list_desc desc = {.caps = lofx_draw_list_get_caps(rig.lists[variant % 2]),
                                    .max_commands = (int)room.commands,
                                    .geometry_bytes = (size_t)room.geometry_bytes};
        desc.caps.depth = variant < 2;
        lofx_draw_list *list = lofx_draw_list_create(rig.ctx, &desc);
        int count = 0;
        draw(s->kind, effect, list, &count); /* which asserts that nothing is dropped */
        cr_expect_gt(count, 0, "%s", s->kind->name);
        lofx_draw_list_destroy(list);
    }
}

Test(kinds, a_list_of_the_reserved_size_drops_nothing) {
    rig.subjects[WATER].desc.water.resolution = 400; /* more than one band */
    for (const subject *s = rig.subjects; s < rig.subjects + SUBJECTS; s++) {
        void *effect = make(s->kind, &s->desc);
        run(s, effect, 0, s == &rig.subjects[WATER] ? 1 : 30, origin);
        rig.camera = camera_near(origin);
        expect_room_is_enough(s, effect);
        rig.camera = lofx_camera_perspective(320, 200, &(lofx_look_at){.eye = {0, 1, 1}});
        expect_room_is_enough(s, effect);
    }
}

/* The corners of the one mark that `how` leaves: back left, back right, front right, front left. */
static const lofx_vertex *played_mark(const any_desc *desc, const lofx_play_desc *how) {
    const lofx_kind *kind = lofx_marks_kind();
    lofx_marks *marks = make(kind, desc);
    kind->play(marks, how);
    cr_assert_eq(lofx_marks_get_count(marks), 1);
    int count = 0;
    return draw(kind, marks, rig.lists[1], &count)->as.triangles.vertices;
}

Test(kinds, a_played_mark_takes_the_plays_place_scale_tint_and_twist) {
    any_desc desc = inherited(lofx_marks_kind());
    desc.marks.turn = 0;
    desc.marks.color = (lofx_color){1, 1, 0, 1};
    lofx_play_desc how = lofx_play_defaults();
    how.position = at(5, 1, 0);
    how.scale = 2;
    how.tint = (lofx_color){0.2f, 1, 1, 0.4f};
    const lofx_vertex *corners = played_mark(&desc, &how);
    expect_near(corners[0].position, at(4, 1, 1));
    expect_near(corners[2].position, at(6, 1, -1));
    cr_expect_arr_eq(&corners[0].color, ((uint8_t[]){51, 255, 0, 102}), 4);
    how.orientation = (lofx_quat){0, 1, 0, 1}; /* a quarter turn to the left */
    expect_near(played_mark(&desc, &how)[2].position, at(4, 1, -1));
    how.mirror = LOFX_MIRROR_X;
    expect_near(played_mark(&desc, &how)[2].position, at(4, 1, 1));
}

Test(kinds, a_mark_aimed_at_a_wall_stands_upright_with_z_up) {
    lofx_world_desc world_desc = lofx_world_defaults();
    world_desc.up = rig.environment.up = at(0, 0, 1);
    any_desc desc = inherited(lofx_marks_kind());
    desc.marks.turn = 0;
    lofx_play_desc how = lofx_play_defaults();
    how.orientation = lofx_aim(lofx_world_create(rig.ctx, &world_desc), at(1, 0, 0));
    const lofx_vertex *corners = played_mark(&desc, &how);
    expect_near(corners[0].position, at(0, -0.5f, -0.5f));
    expect_near(corners[2].position, at(0, 0.5f, 0.5f));
}

Test(kinds, played_marks_vary_within_their_size_and_turn) {
    any_desc desc = inherited(lofx_marks_kind());
    desc.marks.size = (lofx_range){1, 2};
    desc.marks.turn = 30;
    lofx_marks *marks = make(lofx_marks_kind(), &desc);
    for (int i = 0; i < 200; i++) {
        play_at(lofx_marks_kind(), marks, origin);
    }
    int count = 0;
    const lofx_vertex *quad =
        draw(lofx_marks_kind(), marks, rig.lists[1], &count)->as.triangles.vertices;
    lofx_range sizes = {9, 0};
    lofx_range sines = {1, -1};
    for (int i = 0; i < 200; i++, quad += 4) {
        const float size = distance(quad[0].position, quad[3].position);
        const float sine = (quad[3].position.x - quad[0].position.x) / size;
        sizes = (lofx_range){fminf(sizes.min, size), fmaxf(sizes.max, size)};
        sines = (lofx_range){fminf(sines.min, sine), fmaxf(sines.max, sine)};
    }
    cr_expect(sizes.min > 0.999f && sizes.min < 1.05f && sizes.max > 1.95f && sizes.max < 2.001f);
    cr_expect(sines.min > -0.501f && sines.min < -0.45f && sines.max > 0.45f && sines.max < 0.501f);
}

static float dent_from(lofx_vec3 position, float scale) {
    lofx_water *water = lofx_water_create(rig.ctx, NULL);
    lofx_play_desc how = lofx_play_defaults();
    how.position = position;
    how.scale = scale;
    lofx_water_kind()->play(water, &how);
    return -lofx_water_at(water, at(fminf(position.x, 4), 0, 0)).height;
}

Test(kinds, playing_water_dents_it_if_near_enough_for_the_scale) {
    cr_expect_float_eq(dent_from(at(1, 0.4f, 0), 1), 0.1f, 0.01f);
    cr_expect_float_eq(dent_from(at(1, -0.4f, 0), 1), 0.1f, 0.01f);
    cr_expect_eq(dent_from(at(1, 0.6f, 0), 1), 0);
    cr_expect_float_eq(dent_from(at(1, 0.6f, 0), 2), 0.2f, 0.02f);
    cr_expect_eq(dent_from(at(4.1f, 0, 0), 1), 0);
}

Test(kinds, water_raises_the_ground_only_where_it_is_higher) {
    lofx_water *water = lofx_water_create(rig.ctx, NULL);
    const float x[3] = {0, 1, 9};
    const float zeros[3] = {0};
    float height[3] = {-1, 1, -1};
    float normal[3][3];
    lofx_water_kind()->raise_ground(
        water, &(lofx_ground_query){3, x, zeros, zeros, height, normal[0], normal[1], normal[2]});
    cr_expect(height[0] == 0 && height[1] == 1 && height[2] == -1);
}

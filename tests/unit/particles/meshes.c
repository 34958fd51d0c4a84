/* Mesh particles: their faces, their order, their light, and how they come to rest. */
#include "rig.h"

RIG_SUITE(meshes);

static const lofx_caps with_depth = {.depth = true, .premultiplied = true};

static lofx_emitter_desc one_mesh(lofx_mesh_type type) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.mesh = type;
    emitter.size.value = only(2);
    emitter.shading = 0;
    return emitter;
}

static lofx_box bounds_of(const lofx_triangles *drawn) {
    lofx_box box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (int i = 0; i < drawn->vertex_count; i++) {
        const lofx_vec3 p = drawn->vertices[i].position;
        box.min = (lofx_vec3){fminf(box.min.x, p.x), fminf(box.min.y, p.y), fminf(box.min.z, p.z)};
        box.max = (lofx_vec3){fmaxf(box.max.x, p.x), fmaxf(box.max.y, p.y), fmaxf(box.max.z, p.z)};
    }
    return box;
}

static lofx_box draw_bounds(const lofx_emitter_desc *emitter, float seconds) {
    run_anew(emitter, seconds, 60);
    return bounds_of(draw_quads());
}

static void expect_box(lofx_box box, lofx_vec3 min, lofx_vec3 max) {
    assert_place(box.min, min, 2e-3);
    assert_place(box.max, max, 2e-3);
}

static void expect_color(lofx_rgba8 c, int r, int g, int b, int a) {
    cr_expect(abs(c.r - r) <= 1 && abs(c.g - g) <= 1 && abs(c.b - b) <= 1 && abs(c.a - a) <= 1,
              "it is %d %d %d %d, and not %d %d %d %d", c.r, c.g, c.b, c.a, r, g, b, a);
}

/* Two squares that face the camera. The nearer comes first, and is red. */
static lofx_model *two_squares(void) {
    static const float positions[] = {10, 0, 1, 14, 0, 1, 14, 2, 1, 10, 2, 1,
                                      10, 0, 0, 14, 0, 0, 14, 2, 0, 10, 2, 0};
    static const uint8_t colors[8][4] = {{255}, {255}, {255}, {255}};
    static const uint16_t indices[] = {0, 1, 2, 2, 3, 0, 4, 5, 6, 4, 6, 7};
    return lofx_model_create(rig.ctx, &(lofx_geometry){.positions = {positions},
                                                       .albedos = {colors},
                                                       .vertex_count = 8,
                                                       .indices = indices,
                                                       .index_count = 12});
}

Test(meshes, a_box_seen_from_the_front_is_its_front_face) {
    lofx_emitter_desc box = one_mesh(LOFX_MESH_BOX);
    box.aspect = 0.5f;
    run_anew(&box, 0.1f, 60);
    const lofx_triangles *drawn = draw_quads();
    cr_assert_eq(drawn->vertex_count, 4);
    expect_box(bounds_of(drawn), (lofx_vec3){-1, -0.5f, 1}, (lofx_vec3){1, 0.5f, 1});
}

Test(meshes, each_built_in_mesh_is_as_long_as_its_size_and_faces_outward) {
    for (lofx_mesh_type type = LOFX_MESH_SHARD; type <= LOFX_MESH_BOX; type++) {
        lofx_emitter_desc emitter = one_mesh(type);
        emitter.two_sided = true;
        emitter.back_color = (lofx_color){0, 0, 0, 1};
        const lofx_box box = draw_bounds(&emitter, 0.1f);
        assert_near(fmaxf(box.max.x, fmaxf(box.max.y, box.max.z)), 1, 1e-3);
        expect_box(box, (lofx_vec3){-box.max.x, -box.max.y, -box.max.z}, box.max);
        const lofx_triangles *drawn = draw_quads();
        float front_ahead = 0;
        for (int i = 0; i < drawn->vertex_count; i++) {
            front_ahead +=
                drawn->vertices[i].position.z * (drawn->vertices[i].color.r ? 1.0f : -1.0f);
        }
        cr_expect(type == LOFX_MESH_RING || front_ahead > 1, "mesh %d is inside out", type);
    }
}

Test(meshes, a_model_is_centred_and_fitted_and_sorted_where_there_is_no_depth) {
    lofx_emitter_desc emitter = one_mesh(LOFX_MESH_NONE);
    emitter.model = two_squares();
    expect_box(draw_bounds(&emitter, 0.1f), (lofx_vec3){-1, -0.5f, -0.25f},
               (lofx_vec3){1, 0.5f, 0.25f});
    const lofx_triangles *drawn = draw_quads();
    cr_assert_eq(drawn->vertex_count, 8);
    expect_color(drawn->vertices[0].color, 0, 0, 0, 255);
    expect_color(drawn->vertices[4].color, 255, 0, 0, 255);
    lofx_model_destroy(emitter.model);
}

Test(meshes, opaque_ones_write_depth_before_any_sprite_and_fading_ones_keep_their_turn) {
    lofx_emitter_desc emitters[] = {burst_of(1), one_mesh(LOFX_MESH_BOX), one_mesh(LOFX_MESH_BOX)};
    emitters[1].color.value = plain(1, 0, 0, 0.5f);
    lofx_effect *effect = effect_of(emitters, 3);
    lofx_play(rig.world, effect, (lofx_vec3){0, 0, 0});
    lofx_play(rig.world, effect, (lofx_vec3){0, 0, -4});
    run(0.1f, 60);
    int count = 0;
    const lofx_command *commands = draw_for(with_depth, &count);
    cr_assert_eq(count, 5);
    cr_expect(commands[0].state.depth == LOFX_DEPTH_WRITE && !commands[0].state.texture);
    cr_expect_eq(commands[0].state.blend, LOFX_BLEND_NONE);
    cr_expect_eq(commands[0].as.triangles.vertex_count, 8, "both instances share a draw call");
    cr_expect_not_null(commands[1].state.texture);
    cr_expect_eq(commands[2].state.depth, LOFX_DEPTH_TEST);
    expect_color(commands[2].as.triangles.vertices->color, 128, 0, 0, 128);
}

Test(meshes, a_texture_with_holes_writes_no_depth) {
    static const uint8_t pixels[] = {255, 255, 255, 255, 0, 0, 0, 0};
    lofx_emitter_desc box = one_mesh(LOFX_MESH_BOX);
    box.texture = lofx_texture_create(rig.ctx, &(lofx_texture_desc){2, 1, pixels});
    int count = 0;
    run_anew(&box, 0.1f, 60);
    cr_expect_eq(draw_for(with_depth, &count)->state.depth, LOFX_DEPTH_TEST);
    box.region.width = 0.5f;
    run_anew(&box, 0.1f, 60);
    cr_expect_eq(draw_for(with_depth, &count)->state.depth, LOFX_DEPTH_WRITE);
}

Test(meshes, they_are_sorted_from_far_to_near_where_there_is_no_depth) {
    lofx_emitter_desc boxes = one_mesh(LOFX_MESH_BOX);
    boxes.bursts[0].count = only(100);
    boxes.shape = (lofx_shape){.type = LOFX_SHAPE_LINE, .size = {0, 0, 8}};
    rig.max_large_sprites = 100;
    run_anew(&boxes, 0.1f, 60);
    const lofx_triangles *drawn = draw_quads();
    cr_assert_eq(drawn->vertex_count, 400);
    for (int i = 4; i < 400; i += 4) {
        cr_assert_geq(drawn->vertices[i].position.z, drawn->vertices[i - 4].position.z - 1e-3f);
    }
}

Test(meshes, a_lit_face_takes_the_sky_and_the_lamps_that_it_faces) {
    lofx_emitter_desc box = one_mesh(LOFX_MESH_BOX);
    box.lit = true;
    run_anew(&box, 0.1f, 60);
    const lofx_sky_light sky = {{0.8f, 0, 0, 1}, {0, 0, 0, 1}, {0, 0.6f, 0.8f}};
    lofx_lamp lamps[] = {lofx_lamp_defaults(), lofx_lamp_defaults()};
    lamps[0].point = lamps[1].point = true;
    lamps[0].position = (lofx_vec3){0, 0, 2};
    lamps[0].color = (lofx_color){0, 1, 0, 1};
    lamps[0].reach = 3;
    lamps[1].position = (lofx_vec3){0, 0, -2};
    cr_assert_eq(lofx_world_set_light(rig.world, &sky, lamps, 2), LOFX_OK);
    /* Red is 0.8 (0.5 + 0.4). A corner is sqrt(3) from the lamp: 1 / (1 + 3 / 9) / sqrt(3). */
    expect_color(draw_quads()->vertices->color, 184, 110, 0, 255);
}

Test(meshes, fog_turns_them_to_its_colour) {
    const lofx_emitter_desc box = one_mesh(LOFX_MESH_BOX);
    run_anew(&box, 0.1f, 60);
    rig.camera.fog = (lofx_fog){.mode = LOFX_FOG_LINEAR, .color = {0, 0, 1, 1}, .end = 36};
    expect_color(draw_quads()->vertices->color, 191, 191, 255, 255);
}

Test(meshes, one_that_faces_its_velocity_leads_with_its_top) {
    lofx_emitter_desc box = one_mesh(LOFX_MESH_BOX);
    box.two_sided = true;
    box.aspect = 2;
    box.facing = LOFX_FACING_VELOCITY;
    box.direction = (lofx_vec3){1, 0, 0};
    box.speed.value = only(2);
    box.stretch = 0.5f;
    expect_box(draw_bounds(&box, 1), (lofx_vec3){-1, -1, -1}, (lofx_vec3){4, 1, 1});
}

Test(meshes, a_pivot_stands_one_on_its_base) {
    lofx_emitter_desc cone = one_mesh(LOFX_MESH_CONE);
    cone.two_sided = true;
    cone.pivot.y = -0.5f;
    expect_box(draw_bounds(&cone, 0.1f), (lofx_vec3){-1, 0, -1}, (lofx_vec3){1, 2, 1});
}

/* ---- Tumbling ---- */

static lofx_emitter_desc card(void) {
    lofx_emitter_desc emitter = one_mesh(LOFX_MESH_NONE);
    emitter.axis = (lofx_vec3){0, 0, 1};
    emitter.tumble = (lofx_tumble){.speed = only(60), .axis = {0, 1, 0}};
    return emitter;
}

Test(meshes, a_sprite_tumbles_about_its_axis_and_shows_its_back) {
    lofx_emitter_desc emitter = card();
    emitter.color.value = plain(1, 0, 0, 1);
    emitter.back_color = (lofx_color){0, 0, 1, 0.75f};
    expect_box(draw_bounds(&emitter, 1), (lofx_vec3){-0.5f, -1, -0.866f},
               (lofx_vec3){0.5f, 1, 0.866f});
    const lofx_vertex bottom_right = draw_quads()->vertices[1];
    assert_place(bottom_right.position, ((lofx_vec3){0.5f, -1, -0.866f}), 1e-3);
    expect_color(bottom_right.color, 255, 0, 0, 255);
    run(1, 60);
    expect_color(draw_quads()->vertices->color, 64, 0, 191, 255);
}

Test(meshes, sway_rocks_it_no_further_than_its_angle) {
    lofx_emitter_desc emitter = card();
    emitter.tumble.sway = 30;
    assert_near(draw_bounds(&emitter, 1.5f).max.z, 0.5, 1e-3);
    assert_near(draw_bounds(&emitter, 3).max.z, 0, 1e-3);
}

Test(meshes, a_mirrored_instance_tumbles_as_the_mirror_image) {
    lofx_emitter_desc rock = one_mesh(LOFX_MESH_ROCK);
    rock.tumble.speed = only(200);
    run_anew(&rock, 1, 60);
    const lofx_triangles *drawn = draw_quads();
    const int count = drawn->vertex_count;
    const lofx_box box = bounds_of(drawn);
    lofx_play_desc how = lofx_play_defaults();
    how.mirror = LOFX_MIRROR_X;
    rig_new_world(NULL);
    play_with(&rock, &how);
    run(1, 60);
    cr_expect_eq(draw_quads()->vertex_count, count);
    expect_box(bounds_of(draw_quads()), (lofx_vec3){-box.max.x, box.min.y, box.min.z},
               (lofx_vec3){-box.min.x, box.max.y, box.max.z});
}

static const lofx_collider slope = {.normal = {0.28f, 0.96f, 0}};

static lofx_emitter_desc thrown(lofx_mesh_type type, float aspect) {
    lofx_emitter_desc emitter = one_mesh(type);
    emitter.bursts[0].count = only(20);
    emitter.size.value = only(0.2f);
    emitter.aspect = aspect;
    emitter.two_sided = true;
    emitter.shape.offset.y = 1;
    emitter.spread = only(40);
    emitter.speed.value = only(2);
    emitter.gravity.y = -10;
    emitter.spin.value = only(200);
    emitter.tumble.speed = (lofx_range){300, 900};
    emitter.collision.response = LOFX_RESPONSE_BOUNCE;
    emitter.collision.friction = 1;
    emitter.collision.radius = 0.15f;
    return emitter;
}

/* All must lie between the slope and `thickness` above it, and then keep still. */
static void expect_lying_on_slope(float thickness) {
    run(4, 60);
    const lofx_triangles *drawn = draw_quads();
    const lofx_box before = bounds_of(drawn);
    lofx_range heights = {INFINITY, -INFINITY};
    for (int i = 0; i < drawn->vertex_count; i++) {
        const lofx_vec3 p = drawn->vertices[i].position;
        const float height = p.x * slope.normal.x + p.y * slope.normal.y;
        heights = (lofx_range){fminf(heights.min, height), fmaxf(heights.max, height)};
    }
    assert_near(heights.min, 0.002, 0.003);
    assert_near(heights.max, thickness + 0.002, 0.004);
    run(1, 60);
    expect_box(bounds_of(draw_quads()), before.min, before.max);
}

Test(meshes, coins_casings_and_paper_lie_flat_on_a_collider) {
    const lofx_emitter_desc kinds[] = {thrown(LOFX_MESH_CYLINDER, 0.1f),
                                       thrown(LOFX_MESH_CYLINDER, 3), thrown(LOFX_MESH_NONE, 2)};
    const float thicknesses[] = {0.02f, 0.2f, 0};
    for (int i = 0; i < 3; i++) {
        lofx_emitter_desc emitter = kinds[i];
        emitter.collision.colliders[emitter.collision.collider_count++] = slope;
        rig_new_world(NULL);
        play(&emitter);
        expect_lying_on_slope(thicknesses[i]);
    }
}

static void sloping_ground(void *user, const lofx_ground_query *query) {
    (void)user;
    for (int i = 0; i < query->count; i++) {
        query->height[i] = -query->x[i] * slope.normal.x / slope.normal.y;
        query->normal_x[i] = slope.normal.x;
        query->normal_y[i] = slope.normal.y;
    }
}

Test(meshes, they_lie_flat_on_the_games_ground_however_their_instance_turns) {
    const lofx_emitter_desc coins = thrown(LOFX_MESH_CYLINDER, 0.1f);
    lofx_world_set_ground(rig.world, (lofx_ground){.query = sloping_ground});
    const lofx_instance id = play(&coins);
    expect_lying_on_slope(0.02f);
    const lofx_box before = bounds_of(draw_quads());
    lofx_turn(rig.world, id, (lofx_quat){0.6f, 0, 0, 0.8f});
    run(0.1f, 60);
    expect_box(bounds_of(draw_quads()), before.min, before.max);
}

Test(meshes, they_lie_flat_on_a_level) {
    lofx_level *level = lofx_level_create(rig.ctx, NULL);
    lofx_body_desc slab = lofx_body_defaults();
    slab.size = (lofx_vec3){40, 2, 40};
    slab.position = (lofx_vec3){-0.28f, -0.96f, 0};
    slab.orientation = (lofx_quat){0, 0, -0.14142136f, 0.98994949f};
    lofx_level_add_body(level, &slab);
    lofx_world_set_level(rig.world, level);
    const lofx_emitter_desc coins = thrown(LOFX_MESH_CYLINDER, 0.1f);
    play(&coins);
    expect_lying_on_slope(0.02f);
}

Test(meshes, a_live_edit_changes_the_mesh_and_lets_the_old_one_go) {
    lofx_emitter_desc emitter = one_mesh(LOFX_MESH_BOX);
    lofx_effect *effect = effect_of(&emitter, 1);
    lofx_play(rig.world, effect, (lofx_vec3){0, 0, 0});
    run(0.1f, 60);
    lofx_effect_desc desc = *lofx_effect_get_desc(effect);
    desc.emitters = &emitter;
    emitter.model = two_squares();
    cr_assert_eq(lofx_effect_set(effect, &desc), LOFX_OK);
    lofx_model_destroy(emitter.model);
    cr_expect_eq(draw_quads()->vertex_count, 8);
    emitter.model = NULL;
    cr_assert_eq(lofx_effect_set(effect, &desc), LOFX_OK);
    cr_expect_eq(draw_quads()->vertex_count, 4);
}

Test(meshes, a_scene_makes_room_for_their_faces) {
    lofx_emitter_desc boxes = one_mesh(LOFX_MESH_BOX);
    boxes.capacity = 100;
    boxes.bursts[0].count = only(100);
    const lofx_particles_desc particles = {.effect = effect_of(&boxes, 1), .instances = 3};
    lofx_scene_desc desc = lofx_scene_defaults();
    desc.effects =
        &(lofx_scene_entry){.name = "boxes", .kind = lofx_particles_kind(), .desc = &particles};
    desc.effect_count = 1;
    cr_expect_eq(lofx_scene_get_room(lofx_scene_create(rig.ctx, &desc)).quads, 3L * 100 * 6);
}

/* Where the fallback puts a shadow. The pixels are tested in screenshots/. */
#include "support/ball_rig.h"

static lofx_planar_shadow_desc desc;

static const float raised[16] = {2, 0, 0, 0, 0, 0.5f, 0, 0, 0, 0, 1, 0, 1, 3, 4, 1};

static void set_up(void) {
    desc = lofx_planar_shadow_defaults();
    desc.geometry = ball_rig_open();
    camera = lofx_camera_defaults(64, 64); /* the identity, so commands give world positions */
}

TestSuite(planar_shadow, .init = set_up, .fini = ball_rig_close);

static lofx_planar_shadow *create_in(lofx_context *owner) {
    lofx_planar_shadow *shadow = lofx_planar_shadow_create(owner, &desc);
    cr_assert_not_null(shadow, "%s", lofx_last_error(owner));
    lofx_planar_shadow_set_model(shadow, raised);
    return shadow;
}

/* NULL if nothing is drawn. */
static const lofx_command *draw(const lofx_planar_shadow *shadow) {
    int count = 0;
    lofx_draw_list_reset(list);
    lofx_planar_shadow_draw(shadow, &camera, list);
    const lofx_command *commands = lofx_draw_list_get_commands(list, &count);
    return count ? commands : NULL;
}

static lofx_vec3 shadow_of(const lofx_command *command, size_t vertex) {
    const lofx_vec3 p = command->as.triangles.vertices[2 * vertex].position;
    const float *m = command->state.transform;
    return (lofx_vec3){m[0] * p.x + m[4] * p.y + m[12], m[1] * p.x + m[5] * p.y + m[13],
                       m[2] * p.x + m[6] * p.y + m[14]};
}

static float dot(lofx_vec3 a, lofx_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static lofx_vec3 minus(lofx_vec3 a, lofx_vec3 b, float times) {
    return (lofx_vec3){a.x - b.x * times, a.y - b.y * times, a.z - b.z * times};
}

static void expect_rays_to_meet_the_plane(const lofx_command *command) {
    cr_assert_not_null(command);
    for (size_t i = 0; i < BALL_VERTICES; i++) {
        const lofx_vec3 local = sphere.vertices[i].position;
        const lofx_vec3 p = {2 * local.x + 1, local.y / 2 + 3, local.z + 4};
        const lofx_vec3 ray = minus(desc.light, p, desc.source == LOFX_PLANAR_SHADOW_POINT ? 1 : 0);
        const float along =
            dot(minus(p, desc.plane_point, 1), desc.plane_normal) / dot(ray, desc.plane_normal);
        const lofx_vec3 miss = minus(shadow_of(command, i), minus(p, ray, along), 1);
        cr_assert_lt(dot(miss, miss), 1e-8f);
    }
}

Test(planar_shadow, follows_each_ray_to_any_plane) {
    lofx_planar_shadow *shadow = create_in(ctx);
    const int allocations = counts.made;
    expect_rays_to_meet_the_plane(draw(shadow));
    desc.plane_point = (lofx_vec3){5, -1, 0.5f};
    desc.plane_normal = (lofx_vec3){0.2f, 0.4f, 2};
    lofx_planar_shadow_set_plane(shadow, desc.plane_point, desc.plane_normal);
    expect_rays_to_meet_the_plane(draw(shadow));
    desc.source = LOFX_PLANAR_SHADOW_POINT;
    desc.light = (lofx_vec3){-2, 4, 9};
    lofx_planar_shadow_set_light(shadow, desc.source, desc.light);
    expect_rays_to_meet_the_plane(draw(shadow));
    sphere.vertices[7].position.x = 0.5f;
    lofx_planar_shadow_set_geometry(shadow, &desc.geometry);
    expect_rays_to_meet_the_plane(draw(shadow));
    cr_expect_eq(counts.made, allocations);
}

Test(planar_shadow, is_60_percent_black_and_thins_in_fog) {
    lofx_planar_shadow *shadow = create_in(ctx);
    const lofx_vertex *pair = draw(shadow)->as.triangles.vertices;
    cr_expect_arr_eq(&pair[0].color, ((uint8_t[]){0, 0, 0, 153}), 4);
    cr_expect_arr_eq(&pair[1].color, ((uint8_t[]){0, 0, 0, 0}), 4);
    lofx_planar_shadow_set_color(shadow, (lofx_color){1, 0, 0, 0.8f});
    camera.fog = (lofx_fog){.mode = LOFX_FOG_LINEAR, .start = 0, .end = 8};
    cr_expect_arr_eq(&draw(shadow)->as.triangles.vertices->color, ((uint8_t[]){102, 0, 0, 102}), 4);
}

Test(planar_shadow, is_cast_only_from_between_the_light_and_the_plane) {
    lofx_planar_shadow *shadow = create_in(ctx);
    lofx_planar_shadow_set_light(shadow, LOFX_PLANAR_SHADOW_DIRECTIONAL, (lofx_vec3){1, -1, 0});
    cr_expect_null(draw(shadow), "the sun has set");
    lofx_planar_shadow_set_light(shadow, LOFX_PLANAR_SHADOW_DIRECTIONAL, (lofx_vec3){1, 0, 0});
    cr_expect_null(draw(shadow), "the sun is on the horizon");
    lofx_planar_shadow_set_light(shadow, LOFX_PLANAR_SHADOW_POINT, (lofx_vec3){0, 2, 0});
    cr_expect_null(draw(shadow), "the mesh is above the lamp");

    /* Level with the mesh, a lamp casts a long shadow, all of it away from the lamp. */
    lofx_planar_shadow_set_light(shadow, LOFX_PLANAR_SHADOW_POINT, (lofx_vec3){0, 3, 0});
    const lofx_command *command = draw(shadow);
    for (size_t i = 0; i < BALL_VERTICES; i++) {
        cr_assert(shadow_of(command, i).z > 3 && shadow_of(command, i).z < 5.01f * 64);
    }
    lofx_planar_shadow_set_plane(shadow, (lofx_vec3){0, 4, 0}, (lofx_vec3){0, 1, 0});
    lofx_planar_shadow_set_light(shadow, LOFX_PLANAR_SHADOW_DIRECTIONAL, (lofx_vec3){0, 1, 0});
    cr_expect_null(draw(shadow), "the mesh is underground");
}

Test(planar_shadow, covers_its_outline_once_without_a_depth_buffer) {
    use_caps((lofx_caps){0});
    desc.light = (lofx_vec3){0, 1, 0};
    const lofx_command *command = draw(create_in(ctx));
    const lofx_triangles *fan = &command->as.triangles;
    cr_expect_eq(command->state.depth, LOFX_DEPTH_OFF);
    float area = 0;
    for (int i = 0; i < fan->index_count; i += 3) {
        const lofx_vertex *corner = &fan->vertices[fan->indices[i]];
        const lofx_vec3 a = minus(fan->vertices[fan->indices[i + 1]].position, corner->position, 1);
        const lofx_vec3 b = minus(fan->vertices[fan->indices[i + 2]].position, corner->position, 1);
        cr_assert_eq(corner->color.a, 153);
        area += fabsf(a.x * b.y - a.y * b.x) / 2;
    }
    cr_expect(area > 6.1f && area < 6.2832f, "an ellipse of 2 by 1 came to %g", area);
}

static void expect_the_same_bits(lofx_context *other) {
    static uint8_t expected[sizeof(lofx_vertex[2 * BALL_VERTICES])];
    memcpy(expected, draw(create_in(ctx))->as.triangles.vertices, sizeof expected);
    const void *actual = draw(create_in(other))->as.triangles.vertices;
    cr_expect_arr_eq(actual, expected, sizeof expected);
}

Test(planar_shadow, gives_the_same_bits_on_every_instruction_set) {
    desc.source = LOFX_PLANAR_SHADOW_POINT;
    desc.light.y = 3.2f;
    for_each_simd(expect_the_same_bits);
}

Test(planar_shadow, is_unharmed_by_numbers_that_are_not_finite) {
    lofx_planar_shadow *shadow = create_in(ctx);
    const lofx_vec3 nan = {NAN, 1, 0};
    lofx_planar_shadow_set_model(shadow, (float[16]){INFINITY});
    cr_expect_eq(lofx_planar_shadow_set_light(shadow, LOFX_PLANAR_SHADOW_POINT, nan),
                 LOFX_ERROR_INVALID);
    cr_expect_eq(lofx_planar_shadow_set_plane(shadow, nan, nan), LOFX_ERROR_INVALID);
    cr_expect_eq(lofx_planar_shadow_set_color(shadow, (lofx_color){.a = NAN}), LOFX_ERROR_INVALID);
    expect_rays_to_meet_the_plane(draw(shadow));

    sphere.vertices[200].position = nan;
    lofx_planar_shadow_set_geometry(shadow, &desc.geometry);
    const lofx_triangles *triangles = &draw(shadow)->as.triangles;
    cr_expect_eq(triangles->index_count, 2 * (BALL_INDICES - 6 * 3));
    for (int i = 0; i < triangles->index_count; i++) {
        cr_assert_neq(triangles->indices[i] / 2, 200);
        cr_assert_eq(triangles->indices[i] % 2, i / 3 % 2, "colour and depth copies take turns");
    }
    camera.view[0] = NAN;
    cr_expect_null(draw(shadow));
}

Test(planar_shadow, refuses_bad_descriptions_by_name) {
    EXPECT_REFUSED(lofx_planar_shadow, light = (lofx_vec3){0}, "planar_shadow.light");
    EXPECT_REFUSED(lofx_planar_shadow, plane_normal.y = 0, "planar_shadow.plane_normal");
    EXPECT_REFUSED(lofx_planar_shadow, color.a = 2, "planar_shadow.color");
    EXPECT_REFUSED(lofx_planar_shadow, lift = 0, "planar_shadow.lift");
    EXPECT_REFUSED(lofx_planar_shadow, geometry.vertex_count = 32769, "from 1 to 32768");
    EXPECT_REFUSED(lofx_planar_shadow, geometry.indices = NULL, "needs positions and indices");
}

static bool create_and_destroy(lofx_context *scarce) {
    lofx_planar_shadow *shadow = lofx_planar_shadow_create(scarce, &desc);
    const bool made = shadow != NULL;
    lofx_planar_shadow_destroy(shadow);
    return made;
}

Test(planar_shadow, survives_each_failed_allocation) { fail_each_allocation(create_and_destroy); }

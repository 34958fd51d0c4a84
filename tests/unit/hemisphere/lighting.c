/* The fallback's vertices, and what both paths share. The pixels are tested in screenshots/. */
#include "support/ball_rig.h"

static lofx_hemisphere_desc desc;

static void set_up(void) {
    desc = lofx_hemisphere_defaults();
    desc.geometry = ball_rig_open();
    desc.light = (lofx_sky_light){{1, 0, 0.8f, 1}, {0, 1, 0.4f, 1}, {0, 0, 2}};
    camera = lofx_camera_perspective(64, 64, &(lofx_look_at){.eye = {0, 0, 5}});
}

TestSuite(hemisphere, .init = set_up, .fini = ball_rig_close);

static lofx_hemisphere *create(void) {
    lofx_hemisphere *lit = lofx_hemisphere_create(ctx, &desc);
    cr_assert_not_null(lit, "%s", lofx_last_error(ctx));
    return lit;
}

static const lofx_command *draw(const lofx_hemisphere *lit) {
    int count = 0;
    lofx_draw_list_reset(list);
    lofx_hemisphere_draw(lit, &camera, list);
    const lofx_command *commands = lofx_draw_list_get_commands(list, &count);
    cr_assert_gt(count, 0);
    return commands;
}

static uint32_t version_drawn(const lofx_hemisphere *lit) {
    return lofx_mesh_get_info(draw(lit)->as.triangles.mesh)->version;
}

static double length(double x, double y, double z) { return sqrt(x * x + y * y + z * z); }

Test(hemisphere, multiplies_the_formula_by_albedo_and_occlusion) {
    for (int i = 0; i < BALL_VERTICES; i++) {
        sphere.vertices[i].albedo[0] = (uint8_t)i;
        sphere.vertices[i].occlusion = (float)(i % 11) / 10;
        sphere.vertices[i].normal.z *= 3; /* normals need not have unit length */
    }
    desc.albedo.b = 0.5f;
    const lofx_vertex *lit = draw(create())->as.triangles.vertices;
    for (int i = 0; i < BALL_VERTICES; i++) {
        const ball_vertex *v = &sphere.vertices[i];
        const double t = 0.5 + 0.5 * v->normal.z / length(v->normal.x, v->normal.y, v->normal.z);
        const double open = 1 - v->occlusion;
        cr_assert_float_eq(lit[i].color.r, v->albedo[0] * t * open, 0.75);
        cr_assert_float_eq(lit[i].color.g, 255 * (1 - t) * open, 0.75);
        cr_assert_float_eq(lit[i].color.b, 127.5 * (0.4 + 0.4 * t) * open, 0.75);
        cr_assert_eq(lit[i].color.a, 255);
    }
}

/* The red channel is 255 (0.5 + 0.5 normal.z), so it shows the normal that was used. */
static double worst_error_against_the_surface(const lofx_vertex *lit, const float m[16]) {
    double worst = 0;
    for (int i = 4 * (BALL_COLUMNS + 1); i < BALL_VERTICES - 4 * (BALL_COLUMNS + 1); i++) {
        if (i % (BALL_COLUMNS + 1) % BALL_COLUMNS == 0) {
            continue;
        }
        double d[2][3];
        for (int k = 0; k < 2; k++) {
            const lofx_vec3 a = lit[i - (k ? BALL_COLUMNS + 1 : 1)].position;
            const lofx_vec3 b = lit[i + (k ? BALL_COLUMNS + 1 : 1)].position;
            for (int c = 0; c < 3; c++) {
                d[k][c] = m[c] * (b.x - a.x) + m[4 + c] * (b.y - a.y) + m[8 + c] * (b.z - a.z);
            }
        }
        const double z = d[0][0] * d[1][1] - d[0][1] * d[1][0];
        const double size =
            length(d[0][1] * d[1][2] - d[0][2] * d[1][1], d[0][2] * d[1][0] - d[0][0] * d[1][2], z);
        worst = fmax(worst, fabs(lit[i].color.r - 127.5 * (1 + z / size)));
    }
    return worst;
}

Test(hemisphere, keeps_normals_square_to_a_stretched_and_sheared_surface) {
    const float model[16] = {0, 3, 1, 0, -0.5f, 0, 0.2f, 0, 0.4f, 0, 1.5f, 0, 7, 8, 9, 1};
    lofx_hemisphere *lit = create();
    lofx_hemisphere_set_model(lit, model);
    cr_expect_lt(worst_error_against_the_surface(draw(lit)->as.triangles.vertices, model), 1.5);
}

Test(hemisphere, ripples_along_normals_and_corrects_them_even_after_a_day) {
    const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    desc.ripple = (lofx_ripple){0.04f, 1, 0.5f, {0, 3, 4}};
    lofx_hemisphere *lit = create();
    for (int i = 0; i < 24 * 3600 * 64 + 32; i++) { /* whole turns, and a quarter */
        lofx_hemisphere_update(lit, 1.0f / 64);
    }
    const lofx_vertex *moved = draw(lit)->as.triangles.vertices;
    for (int i = 0; i < BALL_VERTICES; i++) {
        const lofx_vec3 p = sphere.vertices[i].position;
        const double radius = 1 + 0.04 * sin(6.28318531 * (0.6 * p.y + 0.8 * p.z - 0.25));
        const lofx_vec3 q = moved[i].position;
        cr_assert_lt(length(q.x - p.x * radius, q.y - p.y * radius, q.z - p.z * radius), 1e-5);
    }
    /* Uncorrected normals would be 30 levels out. */
    cr_expect_lt(worst_error_against_the_surface(moved, identity), 2.5);
}

Test(hemisphere, turns_culling_round_for_a_mirrored_model) {
    desc.cull = LOFX_CULL_BACK;
    lofx_hemisphere *lit = create();
    const int front = BALL_VERTICES / 2 - BALL_COLUMNS / 2; /* at +z */
    cr_expect_eq(draw(lit)->state.cull, LOFX_CULL_BACK);
    lofx_hemisphere_set_model(lit, (float[16]){-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
    cr_expect_eq(draw(lit)->state.cull, LOFX_CULL_FRONT);
    cr_expect_eq(draw(lit)->as.triangles.vertices[front].color.r, 255);
}

Test(hemisphere, works_again_only_when_the_result_can_differ) {
    lofx_hemisphere *lit = create();
    const int allocations = counts.made;
    uint32_t version = version_drawn(lit);
    lofx_hemisphere_update(lit, 1.3f);
    lofx_hemisphere_set_light(lit, &desc.light);
    lofx_hemisphere_set_model(lit, (float[16]){2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 5, 6, 7, 1});
    camera.view[12] = 3;
    cr_expect_eq(version_drawn(lit), version);

    lofx_hemisphere_set_model(lit, (float[16]){0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
    cr_expect_eq(version_drawn(lit), ++version);
    desc.light.sky.g = 0.5f;
    lofx_hemisphere_set_light(lit, &desc.light);
    cr_expect_eq(version_drawn(lit), ++version);
    sphere.vertices[0].position.y = -2;
    cr_expect_eq(lofx_hemisphere_set_geometry(lit, &desc.geometry), LOFX_OK);
    cr_expect_eq(version_drawn(lit), ++version);
    cr_expect_eq(draw(lit)->as.triangles.vertices[0].position.y, -2);
    desc.ripple.amplitude = 0.1f;
    lofx_hemisphere_set_ripple(lit, &desc.ripple);
    cr_expect_eq(version_drawn(lit), ++version);
    lofx_hemisphere_update(lit, 0.1f);
    cr_expect_eq(version_drawn(lit), ++version);
    cr_expect_eq(version_drawn(lit), version);
    cr_expect_eq(counts.made, allocations);
}

Test(hemisphere, uploads_once_and_shares_a_program_on_the_shader_path) {
    use_caps((lofx_caps){.shaders = true, .depth = true});
    desc.ripple.amplitude = 0.1f;
    lofx_hemisphere *lit = create();
    const uint32_t version = version_drawn(lit);
    lofx_hemisphere_update(lit, 0.3f);
    cr_expect_eq(version_drawn(lit), version);
    lofx_program *program = draw(lit)->state.shading.program;
    cr_assert_not_null(program);
    cr_expect_eq(draw(create())->state.shading.program, program);
    lofx_program_reject(program);
    cr_expect_null(draw(lit)->state.shading.program);
}

static void expect_the_same_bits(lofx_context *other) {
    const void *expected = draw(create())->as.triangles.vertices;
    const void *actual = draw(lofx_hemisphere_create(other, &desc))->as.triangles.vertices;
    cr_expect_arr_eq(actual, expected, sizeof(lofx_vertex[BALL_VERTICES]));
}

Test(hemisphere, gives_the_same_bits_on_every_instruction_set) {
    desc.ripple = (lofx_ripple){0.1f, 0.3f, 1, {1, 2, 3}};
    for_each_simd(expect_the_same_bits);
}

Test(hemisphere, is_unharmed_by_numbers_that_are_not_finite) {
    sphere.vertices[200].position.x = NAN;
    sphere.vertices[400].position.z = 1e30f;
    sphere.vertices[600].normal.y = INFINITY;
    sphere.vertices[700].occlusion = NAN;
    sphere.vertices[800].position.y = 1e9f;
    desc.ripple = (lofx_ripple){0.1f, 0.001f, 1, {0, 1, 0}};
    lofx_hemisphere *lit = create();
    const lofx_command before = *draw(lit);
    const uint32_t version = version_drawn(lit);
    lofx_hemisphere_set_model(lit, (float[16]){1, 0, NAN});
    lofx_hemisphere_update(lit, NAN);
    lofx_hemisphere_update(lit, INFINITY);
    lofx_hemisphere_update(lit, -1);
    cr_expect_eq(version_drawn(lit), version);
    cr_expect_arr_eq(draw(lit)->state.transform, before.state.transform, sizeof(float[16]));

    const lofx_triangles *triangles = &before.as.triangles;
    cr_expect_eq(triangles->index_count, BALL_INDICES - 2 * 6 * 3);
    for (int i = 0; i < triangles->index_count; i++) {
        const lofx_vec3 p = triangles->vertices[triangles->indices[i]].position;
        cr_assert(triangles->indices[i] != 200 && isfinite(p.x + p.y + p.z));
    }
    lofx_hemisphere_set_model(lit, (float[16]){0}); /* with no normals left, light is the mean */
    cr_expect_float_eq(draw(lit)->as.triangles.vertices[0].color.r, 127.5, 0.6);
}

Test(hemisphere, refuses_bad_descriptions_by_name) {
    const lofx_texture_desc white = {.width = 1, .height = 1, .pixels = sphere.vertices[0].albedo};
    desc.texture = lofx_texture_create(ctx, &white);
    EXPECT_REFUSED(lofx_hemisphere, light.sky.r = NAN, "hemisphere.light.sky");
    EXPECT_REFUSED(lofx_hemisphere, light.up.z = 0, "hemisphere.light.up");
    EXPECT_REFUSED(lofx_hemisphere, ripple.wavelength = 0, "hemisphere.ripple.wavelength");
    EXPECT_REFUSED(lofx_hemisphere, ripple.direction.y = 0, "hemisphere.ripple.direction");
    EXPECT_REFUSED(lofx_hemisphere, geometry.positions.first = NULL, "needs positions");
    EXPECT_REFUSED(lofx_hemisphere, geometry.normals.first = NULL, "needs normals");
    EXPECT_REFUSED(lofx_hemisphere, geometry.uvs.first = NULL, "needs uvs");
    EXPECT_REFUSED(lofx_hemisphere, geometry.normals.stride = 3, "normals: a stride is in bytes");
    EXPECT_REFUSED(lofx_hemisphere, geometry.vertex_count = 65537, "vertex_count");
    EXPECT_REFUSED(lofx_hemisphere, geometry.vertex_count = 100, "no vertex 100");
    EXPECT_REFUSED(lofx_hemisphere, geometry.index_count = 4, "multiple of 3");
}

Test(hemisphere, keeps_its_state_when_a_change_is_refused) {
    lofx_hemisphere *lit = create();
    const uint32_t version = version_drawn(lit);
    desc.light.ground.b = -1;
    desc.ripple.amplitude = INFINITY;
    desc.geometry.vertex_count++;
    cr_expect_eq(lofx_hemisphere_set_light(lit, &desc.light), LOFX_ERROR_INVALID);
    cr_expect_eq(lofx_hemisphere_set_ripple(lit, &desc.ripple), LOFX_ERROR_INVALID);
    cr_expect_eq(lofx_hemisphere_set_geometry(lit, &desc.geometry), LOFX_ERROR_INVALID);
    cr_expect_eq(version_drawn(lit), version);
}

static bool create_and_destroy(lofx_context *scarce) {
    lofx_hemisphere *lit = lofx_hemisphere_create(scarce, &desc);
    const bool made = lit != NULL;
    lofx_hemisphere_destroy(lit);
    return made;
}

Test(hemisphere, survives_each_failed_allocation) { fail_each_allocation(create_and_destroy); }

/* Upright copies at x = -1, 0 and 1, of which the second is turned about up and the third halved.
 */
static const float row_of_three[3][16] = {
    {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1},
    {0.6f, 0.8f, 0, 0, -0.8f, 0.6f, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
    {0.5f, 0, 0, 0, 0, 0.5f, 0, 0, 0, 0, 0.5f, 0, 1, 0, 0, 1},
};

Test(hemisphere, upright_copies_share_one_set_of_lit_vertices) {
    lofx_hemisphere *lit = create();
    cr_assert_eq(lofx_hemisphere_set_models(lit, row_of_three[0], 3), LOFX_OK);
    const uint32_t version = version_drawn(lit);
    const lofx_command *commands = draw(lit);
    for (int i = 0; i < 3; i++) {
        const lofx_mesh_info *mesh = lofx_mesh_get_info(commands[i].as.triangles.mesh);
        cr_expect(commands[i].as.triangles.vertices == mesh->data && mesh->version == version);
    }
}

Test(hemisphere, refuses_bad_copies_by_name_and_keeps_the_old_ones) {
    lofx_hemisphere *lit = create();
    cr_assert_eq(lofx_hemisphere_set_models(lit, row_of_three[0], 3), LOFX_OK);
    const float bad[2][16] = {{1}, {1, NAN}};
    cr_expect_eq(lofx_hemisphere_set_models(lit, bad[0], 2), LOFX_ERROR_INVALID);
    cr_expect_not_null(strstr(lofx_last_error(ctx), "hemisphere.models[1]"));
    cr_expect_eq(lofx_hemisphere_set_models(lit, bad[0], LOFX_MAX_MESH_COPIES + 1),
                 LOFX_ERROR_INVALID);
    int count = 0;
    draw(lit);
    lofx_draw_list_get_commands(list, &count);
    cr_expect_eq(count, 3);
}

Test(hemisphere, takes_each_three_vertices_as_a_triangle_if_there_are_no_indices) {
    desc.geometry.indices = NULL;
    desc.geometry.index_count = 0;
    desc.geometry.vertex_count = 9;
    sphere.vertices[4].position.x = NAN;
    const lofx_triangles *drawn = &draw(create())->as.triangles;
    cr_assert_eq(drawn->index_count, 6);
    cr_expect_arr_eq(drawn->indices, ((uint16_t[]){0, 1, 2, 6, 7, 8}), sizeof(uint16_t[6]));
    desc.geometry.vertex_count = 8;
    cr_expect_null(lofx_hemisphere_create(ctx, &desc));
    cr_expect_not_null(strstr(lofx_last_error(ctx), "vertex_count: 8 is not a multiple of 3"));
}

/* A lit sphere against the formula, pixel by pixel, on every profile and path. */
#include "canvas.h"

#include "compare.h"
#include "maths.h"
#include "support/ball.h"

#include <lofx/hemisphere.h>

enum { SIDE = 160 };

static ball sphere;
static const lofx_color black = {0, 0, 0, 1};
static const lofx_sky_light light = {{1, 0.1f, 0.9f, 1}, {0, 1, 0.3f, 1}, {0.36f, 0.8f, 0.48f}};

/* What the pixels should show. The camera looks down -z at the square from -1 to 1. */
typedef struct subject {
    vec3s radii, albedo;
    float fog_density;
} subject;

static lofx_camera front_view(void) {
    lofx_camera camera = lofx_camera_defaults(SIDE, SIDE);
    camera.view[14] = -2;
    camera.projection[10] = -0.25f;
    return camera;
}

static float worst_error(const picture *frame, subject s) {
    float worst = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int row = i / SIDE;
        const float x = ((float)(2 * (i % SIDE) + 1) / SIDE - 1) / s.radii.x;
        const float y = (1 - (float)(2 * row + 1) / SIDE) / s.radii.y;
        if (x * x + y * y > 0.96f) { /* at the very rim, the facets are not the sphere */
            continue;
        }
        const vec3s on_sphere = xyz(x, y, sqrtf(1 - x * x - y * y));
        const vec3s normal = glms_vec3_normalize(glms_vec3_div(on_sphere, s.radii));
        const float t = 0.5f + 0.5f * glms_vec3_dot(normal, from_lofx(light.up));
        const vec3s lit =
            glms_vec3_mul(s.albedo, glms_vec3_lerp(rgb_of(light.ground), rgb_of(light.sky), t));
        const float clear = expf(-s.fog_density * (2 - on_sphere.z * s.radii.z));
        for (int c = 0; c < 3; c++) {
            const float expected = 255 * glm_lerp(1, lit.raw[c], clear);
            worst = fmaxf(worst, fabsf((float)picture_at(frame, i % SIDE, row)[c] - expected));
        }
    }
    return worst;
}

static void expect_formula(studio *room, lofx_draw_list *list, subject s, const char *what) {
    picture frame = canvas_finish(room, list);
    const float worst = worst_error(&frame, s);
    cr_log_info("%s on %s: %.2f of 255 from the formula", what, rig_name(room), worst);
    cr_expect_leq(worst, 2, "%s on %s is %.2f from the formula", what, rig_name(room), worst);
    picture_destroy(&frame);
}

static lofx_hemisphere_desc sphere_desc(void) {
    lofx_hemisphere_desc desc = lofx_hemisphere_defaults();
    desc.geometry = ball_fill(&sphere);
    desc.light = light;
    desc.cull = LOFX_CULL_BACK;
    return desc;
}

static void check(studio *room, const lofx_hemisphere_desc *desc, subject s, const char *what) {
    lofx_hemisphere *lit = lofx_hemisphere_create(room->drawer.ctx, desc);
    lofx_camera camera = front_view();
    if (s.fog_density > 0) {
        camera.fog = (lofx_fog){LOFX_FOG_EXPONENTIAL, {1, 1, 1, 1}, .density = s.fog_density};
    }
    const mat4s model = glms_rotate_x(glms_scale_make(s.radii), 0.7f);
    lofx_hemisphere_set_model(lit, model.raw[0]);
    lofx_draw_list *list = canvas_begin(room, black);
    lofx_hemisphere_draw(lit, &camera, list);
    expect_formula(room, list, s, what);
    lofx_hemisphere_destroy(lit);
}

TestEachProfile(hemisphere, matches_the_formula_within_2_of_255) {
    studio room = rig_open(*profile, SIDE, SIDE);
    const vec3s one = xyz(1, 1, 1);
    const lofx_texture_desc texel = {
        .width = 1, .height = 1, .pixels = (uint8_t[]){255, 255, 102, 255}};
    do {
        lofx_hemisphere_desc desc = sphere_desc();
        check(&room, &desc, (subject){one, one, 0}, "a sphere");
        check(&room, &desc, (subject){xyz(-1, 0.5f, 0.8f), one, 0}, "a mirrored ellipsoid");
        check(&room, &desc, (subject){one, one, 0.3f}, "a sphere in fog");
        for (int i = 0; i < BALL_VERTICES; i++) {
            sphere.vertices[i].albedo[0] = 204;
            sphere.vertices[i].occlusion = 0.25f;
        }
        desc.albedo.g = 0.5f;
        desc.texture = lofx_texture_create(room.drawer.ctx, &texel);
        check(&room, &desc, (subject){one, xyz(0.6f, 0.375f, 0.3f), 0}, "a tinted sphere");
    } while (rig_next_path(&room));
    rig_close(&room);
}

TestEachShaderProfile(hemisphere, lends_its_function_to_a_games_shader) {
    studio room = rig_open(*profile, SIDE, SIDE);
    cr_assert(rig_next_path(&room));
    char fragment[2048];
    snprintf(
        fragment, sizeof fragment,
        "%s varying vec3 n; uniform vec3 sun[3];"
        "void main() { gl_FragColor = vec4(lofx_hemisphere(n, sun[0], sun[1], sun[2]), 1.0); }",
        lofx_hemisphere_glsl());
    const lofx_program_desc own = {
        .name = "the game's",
        .vertex = "attribute vec4 a_position; varying vec3 n;"
                  "void main() { n = 3.0 * a_position.xyz; gl_Position = a_position; }",
        .fragment = fragment,
        .uniforms = {{"sun", 3, 3}}};
    const lofx_vec3 sun[] = {light.up, to_lofx(rgb_of(light.sky)), to_lofx(rgb_of(light.ground))};
    static lofx_vertex vertices[BALL_VERTICES];
    ball_fill(&sphere);
    for (int i = 0; i < BALL_VERTICES; i++) {
        vertices[i].position = sphere.vertices[i].position;
    }
    const lofx_command command = {
        .stage = LOFX_STAGE_GROUND,
        .state = {.cull = LOFX_CULL_BACK,
                  .shading = {.program = lofx_program_create(room.drawer.ctx, &own),
                              .uniforms = &sun[0].x}},
        .as.triangles = {.vertices = vertices,
                         .indices = sphere.indices,
                         .vertex_count = BALL_VERTICES,
                         .index_count = BALL_INDICES}};
    lofx_draw_list *list = canvas_begin(&room, black);
    lofx_draw_list_add(list, &command);
    expect_formula(&room, list, (subject){xyz(1, 1, 1), xyz(1, 1, 1), 0}, "a game's shader");
    rig_close(&room);
}

static picture shoot(studio *room, const lofx_hemisphere *lit) {
    const lofx_camera camera = front_view();
    lofx_draw_list *list = canvas_begin(room, black);
    lofx_hemisphere_draw(lit, &camera, list);
    return canvas_finish(room, list);
}

TestEachProfile(hemisphere, ripples_alike_on_both_paths_after_a_day) {
    studio room = rig_open(*profile, SIDE, SIDE);
    lofx_hemisphere_desc desc = sphere_desc();
    lofx_hemisphere *still = lofx_hemisphere_create(room.drawer.ctx, &desc);
    desc.ripple = (lofx_ripple){0.05f, 0.8f, 0.7f, {1, 2, 0.5f}};
    lofx_hemisphere *rippled = lofx_hemisphere_create(room.drawer.ctx, &desc);
    lofx_hemisphere_update(rippled, 24 * 3600 + 0.3f);
    picture without = shoot(&room, still);
    picture fallback = shoot(&room, rippled);
    cr_expect_lt(compare_psnr(&fallback, &without), 30);
    if (rig_next_path(&room)) {
        picture shader = shoot(&room, rippled);
        cr_expect_gt(compare_psnr(&fallback, &shader), 45);
        picture_destroy(&shader);
    }
    picture_destroy(&without);
    picture_destroy(&fallback);
    rig_close(&room);
}

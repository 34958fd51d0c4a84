#include "rig.h"

#include "support/ball.h"

#include <headless.h>

allocation_counts allocations;
lofx_context *ctx;
lofx_scene *scene;
lofx_body platform;

static const lofx_box blocks[] = {
    {{-6, -0.3f, -4}, {6, 0, 4}},     {{0, 0, -1}, {3, 0.2f, 1}},
    {{0.4f, 0.2f, -1}, {3, 0.4f, 1}}, {{0.8f, 0.4f, -1}, {3, 0.6f, 1}},
    {{1.2f, 0.6f, -1}, {3, 0.8f, 1}}, {{-4, 0, -2.05f}, {4, 2, -2}},
};
enum { BLOCKS = sizeof blocks / sizeof *blocks };

static lofx_level *twin; /* answers rays, and is drawn */
static headless *screen;
static lofx_gl *renderers[2];

/* Half of the faces wind inward, as a game's may. */
static void write_block(lofx_box box, lofx_vec3 *corners) {
    static const int faces[6][4] = {{0, 2, 6, 4}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 5, 7, 6}};
    static const int order[6] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < 36; i++) {
        const int corner = faces[i / 6][order[i % 6]];
        corners[i] = at(corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                        corner & 4 ? box.max.z : box.min.z);
    }
}

void rig_open(void) {
    ctx = counted_context(&allocations);
    scene = lofx_scene_create(ctx, NULL);
    lofx_vec3 corners[BLOCKS][36];
    for (int i = 0; i < BLOCKS; i++) {
        write_block(blocks[i], corners[i]);
    }
    lofx_level_desc desc = lofx_level_defaults();
    desc.mesh = (lofx_level_mesh){.positions = {corners, 0}, .vertex_count = BLOCKS * 36};
    expect_ok(lofx_scene_set_level(scene, &desc));
    twin = lofx_level_create(ctx, &desc);
    lofx_body_desc body = lofx_body_defaults();
    body.size = at(2, 0.1f, 2);
    body.position = at(-3, 0.35f, 2);
    platform = lofx_level_add_body(lofx_scene_get_level(scene), &body);
}

void rig_close(void) {
    if (screen) {
        lofx_gl_destroy(renderers[0]);
        lofx_gl_destroy(renderers[1]);
        headless_close(screen);
    }
    lofx_scene_destroy(scene);
    lofx_level_destroy(twin);
    lofx_context_destroy(ctx);
}

static void cast_at_twin(void *user, const lofx_ray *rays, lofx_ray_hit *hits, int count) {
    lofx_level_cast(user, rays, hits, count);
}

void keep_only_rays(void) {
    expect_ok(lofx_scene_set_level(scene, &(lofx_level_desc){.caster = {cast_at_twin, twin}}));
}

void move_platform(lofx_vec3 top, lofx_quat orientation) {
    lofx_level_move_body(lofx_scene_get_level(scene), platform, at(top.x, top.y - 0.05f, top.z),
                         orientation);
    lofx_scene_update(scene, 1.0f / 60);
}

static void *add(const lofx_kind *kind, const void *desc) {
    expect_ok(lofx_scene_add(scene, kind->name, kind, desc));
    return lofx_scene_get_object(scene, kind->name, kind);
}

lofx_marks *add_marks(int trails) {
    lofx_marks_desc desc = lofx_marks_defaults();
    desc.turn = 0;
    desc.trails = trails;
    return add(lofx_marks_kind(), &desc);
}

lofx_blob_shadow *add_blobs(void) { return add(lofx_blob_shadow_kind(), NULL); }

void place_ball(lofx_planar_shadow *shadow, lofx_vec3 center, float radius) {
    const float model[16] = {
        [0] = radius, [5] = radius, [10] = radius, [12] = center.x, center.y, center.z, 1};
    lofx_planar_shadow_set_model(shadow, model);
}

lofx_planar_shadow *add_ball_shadow(lofx_vec3 center, float radius, lofx_vec3 light) {
    static ball sphere;
    lofx_planar_shadow_desc desc = lofx_planar_shadow_defaults();
    desc.light = light;
    desc.geometry = ball_fill(&sphere);
    lofx_planar_shadow *shadow = add(lofx_planar_shadow_kind(), &desc);
    place_ball(shadow, center, radius);
    return shadow;
}

lofx_camera camera_from(lofx_vec3 eye, lofx_vec3 target) {
    return lofx_camera_perspective(WIDTH, HEIGHT, &(lofx_look_at){.eye = eye, .target = target});
}

const lofx_command *commands_drawn(int *count) {
    const lofx_camera camera = camera_from(at(-1, 20, 8), at(0, 0, 0));
    const lofx_caps caps = {.premultiplied = true, .depth = true, .max_texture_size = 2048};
    const lofx_draw_list *list = lofx_scene_get_list(scene, caps, &camera, LOFX_STAGE_ALL);
    cr_expect_eq(lofx_draw_list_get_dropped(list), 0);
    return lofx_draw_list_get_commands(list, count);
}

static float area_of(lofx_vec3 a, lofx_vec3 b, lofx_vec3 c) {
    const lofx_vec3 u = at(b.x - a.x, b.y - a.y, b.z - a.z);
    const lofx_vec3 v = at(c.x - a.x, c.y - a.y, c.z - a.z);
    return length(at(u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x)) / 2;
}

static void cover(coverage *sum, const lofx_triangles *drawn, const uint16_t *indices,
                  lofx_box box) {
    lofx_vec3 p[3];
    lofx_vec3 uv[3];
    for (int k = 0; k < 3; k++) {
        p[k] = drawn->vertices[indices[k]].position;
        uv[k] = at(drawn->uvs[indices[k]].u, drawn->uvs[indices[k]].v, 0);
    }
    const lofx_vec3 m = at((p[0].x + p[1].x + p[2].x) / 3, (p[0].y + p[1].y + p[2].y) / 3,
                           (p[0].z + p[1].z + p[2].z) / 3);
    if (m.x < box.min.x || m.y < box.min.y || m.z < box.min.z || m.x > box.max.x ||
        m.y > box.max.y || m.z > box.max.z || area_of(p[0], p[1], p[2]) == 0) {
        return;
    }
    sum->area += area_of(p[0], p[1], p[2]);
    sum->texture_area += area_of(uv[0], uv[1], uv[2]);
    for (int k = 0; k < 3; k++) {
        const float alpha = (float)drawn->vertices[indices[k]].color.a / 255;
        sum->least_alpha = fminf(sum->least_alpha, alpha);
        sum->most_alpha = fmaxf(sum->most_alpha, alpha);
    }
}

coverage covered_in(lofx_vec3 low, lofx_vec3 high) {
    coverage sum = {.least_alpha = 1};
    int count = 0;
    const lofx_command *commands = commands_drawn(&count);
    for (const lofx_command *command = commands; command < commands + count; command++) {
        const lofx_triangles *drawn = &command->as.triangles;
        for (int i = 0; command->stage == LOFX_STAGE_GROUND && i < drawn->index_count; i += 3) {
            cover(&sum, drawn, drawn->indices + i, (lofx_box){low, high});
        }
    }
    return sum;
}

coverage covered(void) { return covered_in(at(-99, -99, -99), at(99, 99, 99)); }

/* Pictures */

typedef struct scenery {
    lofx_vertex vertices[512];
    uint16_t indices[512];
    int count;
} scenery;

static bool add_scenery(void *user, const lofx_level_triangle *triangle) {
    scenery *all = user;
    const lofx_vec3 n = triangle->normal;
    const uint8_t grey = (uint8_t)(160 + 80 * fabsf(n.y) + 40 * fabsf(n.z));
    for (int i = 0; i < 3; i++, all->count++) {
        all->vertices[all->count] = (lofx_vertex){triangle->corners[i], {grey, grey, grey, 255}};
        all->indices[all->count] = (uint16_t)all->count;
    }
    return true;
}

static lofx_gl *renderer_for(lofx_path path) {
    if (!screen) {
        char error[256];
        screen = headless_open(
            &(headless_desc){.profile = LOFX_GL_GLES2, .width = WIDTH, .height = HEIGHT}, error,
            sizeof error);
        cr_assert_not_null(screen, "%s", error);
        for (int i = 0; i < 2; i++) {
            renderers[i] =
                lofx_gl_create(ctx, &(lofx_gl_desc){headless_get_function, LOFX_GL_GLES2,
                                                    i ? LOFX_PATH_FALLBACK : LOFX_PATH_SHADER});
        }
    }
    return renderers[path == LOFX_PATH_FALLBACK];
}

void shoot(lofx_scene *shown, lofx_path path, const lofx_camera *camera, picture out) {
    lofx_gl *gl = renderer_for(path);
    const lofx_level *level = lofx_scene_get_level(scene);
    scenery all = {0};
    lofx_level_visit(lofx_level_has_caster(level) ? twin : level,
                     (lofx_box){{-99, -99, -99}, {99, 99, 99}}, add_scenery, &all);
    lofx_command solid = {.stage = LOFX_STAGE_GROUND,
                          .state.depth = LOFX_DEPTH_WRITE,
                          .as.triangles = {all.vertices, NULL, all.indices, all.count, all.count}};
    lofx_camera_transform(camera, solid.state.transform);
    lofx_draw_list *list = default_list(ctx, lofx_gl_get_info(gl)->caps);
    lofx_draw_list_add(list, &(lofx_command){.type = LOFX_COMMAND_CLEAR,
                                             .stage = LOFX_STAGE_GROUND,
                                             .as.clear = {true, true, {0.4f, 0.6f, 1, 1}}});
    lofx_draw_list_add(list, &solid);
    expect_ok(lofx_gl_render(gl, list));
    lofx_draw_list_destroy(list);
    if (shown) {
        expect_ok(lofx_gl_draw_scene(gl, shown, camera, LOFX_STAGE_ALL));
    }
    headless_read(screen, (uint8_t *)out);
}

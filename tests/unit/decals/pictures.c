/* What reaches the pixels, on both paths. */
#include "rig.h"

#include <stdlib.h>

DecalSuite(pictures);

static picture bare, shown, other;

static lofx_vec3 along(lofx_vec3 from, lofx_vec3 way, float by) {
    return at(from.x + way.x * by, from.y + way.y * by, from.z + way.z * by);
}

static float dot(lofx_vec3 a, lofx_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

/* What a ray tracer finds for a ball of radius 0.5, under a light that may be very far away. */
typedef enum verdict { LIT, SHADED, UNSURE } verdict;

static verdict trace(const lofx_camera *camera, lofx_vec3 eye, float x, float y, lofx_vec3 center,
                     lofx_vec3 light) {
    const float *v = camera->view;
    lofx_vec3 way = at(-v[2], -v[6], -v[10]);
    way = along(way, at(v[0], v[4], v[8]), (2 * x / WIDTH - 1) / camera->projection[0]);
    way = along(way, at(v[1], v[5], v[9]), (1 - 2 * y / HEIGHT) / camera->projection[5]);
    const lofx_level *level = lofx_scene_get_level(scene);
    lofx_ray_hit hit;
    lofx_level_cast(level, &(lofx_ray){eye, along(eye, way, 30)}, &hit, 1);
    if (!hit.hit) {
        return LIT;
    }
    const lofx_vec3 point = along(along(eye, way, 30 * hit.fraction), hit.normal, 1e-3f);
    const lofx_vec3 toward =
        along(at(0, 0, 0), along(light, point, -1), 1 / distance(light, point));
    const float ahead = dot(along(center, point, -1), toward);
    const float miss = distance(along(point, toward, ahead), center);
    if (ahead < 0 || miss > 0.505f) {
        return LIT;
    }
    lofx_level_cast(level, &(lofx_ray){point, along(point, toward, ahead)}, &hit, 1);
    return hit.hit ? LIT : miss < 0.495f ? SHADED : UNSURE;
}

/* Every pixel is darkened once or not at all, and as the tracer says, away from the outlines. */
static void expect_traced(lofx_vec3 eye, lofx_vec3 center, lofx_vec3 light) {
    const lofx_camera camera = camera_from(eye, at(center.x, 0.4f, center.z));
    shoot(NULL, LOFX_PATH_SHADER, &camera, bare);
    for (int path = 0; path < 2; path++) {
        shoot(scene, path ? LOFX_PATH_FALLBACK : LOFX_PATH_SHADER, &camera, shown);
        int shaded = 0;
        int wrong = 0;
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            const int x = i % WIDTH;
            const int y = i / WIDTH;
            const bool is_dark = shown[y][x].g != bare[y][x].g;
            shaded += is_dark;
            wrong += is_dark && fabsf((float)shown[y][x].g - 0.4f * (float)bare[y][x].g) > 1.5f;
            bool is_denied = is_dark || abs(x - WIDTH / 2) + abs(y - HEIGHT / 2) < 160;
            for (int k = 0; k < 5 && is_denied; k++) {
                static const float near[5][2] = {{0, 0}, {-2, -2}, {2, -2}, {-2, 2}, {2, 2}};
                is_denied =
                    trace(&camera, eye, (float)x + 0.5f + near[k][0], (float)y + 0.5f + near[k][1],
                          center, light) == (is_dark ? LIT : SHADED);
            }
            wrong += is_denied;
        }
        cr_expect(shaded > 1000 && wrong == 0, "at x = %g, path %d: %d shaded, %d wrong",
                  (double)center.x, path, shaded, wrong);
    }
}

Test(pictures, a_planar_shadow_falls_where_a_ray_tracer_puts_it) {
    const lofx_vec3 sun = at(-0.5f, 1, 0.3f);
    const lofx_vec3 centers[] = {{-0.1f, 1.3f, 0.1f}, {2.6f, 1.5f, 0.9f}, {-2.6f, 1.1f, 2.9f},
                                 {-2, 0.7f, -1.45f},  {4.6f, 0.6f, 2.5f}, {5.6f, 0.6f, 0}};
    lofx_planar_shadow *shadow = add_ball_shadow(centers[0], 0.5f, sun);
    for (int i = 0; i < 6; i++) {
        place_ball(shadow, centers[i], 0.5f);
        expect_traced(along(centers[i], at(-1, 2, 3), 1), centers[i], along(centers[i], sun, 1e4f));
    }
    const lofx_vec3 lamp = at(-1.5f, 3.5f, 0.5f);
    expect_ok(lofx_planar_shadow_set_light(shadow, LOFX_PLANAR_SHADOW_POINT, lamp));
    place_ball(shadow, centers[0], 0.5f);
    expect_traced(at(-2, 3, 3), centers[0], lamp);
}

Test(pictures, a_planar_shadow_on_one_surface_is_not_clipped_and_rides_a_platform) {
    const lofx_vec3 center = at(-3, 1.8f, 2);
    add_ball_shadow(center, 0.5f, at(0, 1, 0));
    move_platform(at(-3.1f, 1, 2), (lofx_quat){0, 0, 0.1f, 1});
    int count = 0;
    cr_expect(commands_drawn(&count)->as.triangles.mesh && count == 1);
    expect_traced(at(-3.5f, 4, 4), center, at(-3, 1e4f, 2));
}

Test(pictures, with_no_depth_a_planar_shadow_is_an_outline_without_overlap) {
    lofx_planar_shadow *shadow = add_ball_shadow(at(-2, 1, 2), 0.5f, at(0, 1, 0));
    const lofx_camera camera = camera_from(at(-2, 5, 5), at(-2, 0, 2));
    lofx_draw_list *list = default_list(ctx, (lofx_caps){0});
    lofx_planar_shadow_draw(shadow, &camera, list);
    int count = 0;
    const lofx_command *commands = lofx_draw_list_get_commands(list, &count);
    float area = 0;
    for (int i = 0; i < count; i++) {
        const lofx_triangles *drawn = &commands[i].as.triangles;
        cr_expect_eq(commands[i].state.depth, LOFX_DEPTH_OFF);
        for (int k = 0; k < drawn->vertex_count; k += 6) {
            const lofx_vertex *corners = drawn->vertices + k;
            const lofx_vec3 u = along(corners[1].position, corners[0].position, -1);
            const lofx_vec3 v = along(corners[2].position, corners[0].position, -1);
            area += fabsf(u.x * v.y - u.y * v.x) / 2;
        }
    }
    cr_expect_geq(count, 2);
    expect_about(area, 0.785f, 0.01f);
    lofx_draw_list_destroy(list);
}

static int count_unlike(picture a, picture b) {
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        count += abs(a[i / WIDTH][i % WIDTH].g - b[i / WIDTH][i % WIDTH].g) > 2;
    }
    return count;
}

Test(pictures, each_shows_alike_on_both_paths_and_in_a_mirror_and_fades_in_fog) {
    add_marks(0);
    add_blobs();
    add_ball_shadow(at(0.6f, 1.5f, 0), 0.5f, at(-0.2f, 1, 0));
    lofx_scene_play(scene, "marks", at(0.6f, 0.4f, 0));
    lofx_scene_play(scene, "blob_shadow", at(0.6f, 0.6f, 0));
    const char *const names[] = {"marks", "blob_shadow", "planar_shadow"};
    const lofx_camera plain = camera_from(at(-3, 3, 2), at(0.6f, 0.4f, 0));
    const lofx_camera facing_mirror = camera_from(at(-3, 3, 0), at(0.6f, 0.4f, 4));
    for (int i = 0; i < 6; i++) {
        for (int k = 0; k < 3; k++) {
            expect_ok(lofx_scene_set_layers(scene, names[k], k == i / 2 ? 1 : 2));
        }
        lofx_camera camera =
            i % 2 ? lofx_camera_mirror(&facing_mirror, (lofx_plane){{0, 0, -1}, 2}) : plain;
        camera.layers = 1;
        shoot(NULL, LOFX_PATH_SHADER, &camera, bare);
        shoot(scene, LOFX_PATH_SHADER, &camera, shown);
        shoot(scene, LOFX_PATH_FALLBACK, &camera, other);
        cr_expect(count_unlike(shown, bare) > 1000 && count_unlike(shown, other) == 0, "%d: %d %d",
                  i, count_unlike(shown, bare), count_unlike(shown, other));
        camera.fog = (lofx_fog){.mode = LOFX_FOG_LINEAR, .start = 0, .end = 2};
        shoot(scene, LOFX_PATH_SHADER, &camera, shown);
        cr_expect_eq(count_unlike(shown, bare), 0, "%d", i);
    }
}

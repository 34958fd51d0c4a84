#include "draw/view.h"
#include "draw/clip.h"

#include <criterion/criterion.h>
#include <string.h>

static void expect_near(lofx_vec3 found, lofx_vec3 expected) {
    cr_assert_lt(v3_length(v3_sub(found, expected)), 1e-4f, "%g %g %g", found.x, found.y, found.z);
}

static lofx_view view_of(lofx_camera camera) {
    lofx_view view;
    cr_assert(lofx_view_from_camera(&view, &camera));
    return view;
}

/* At (5, 2, 0), looking along -x, with a right angle from top to bottom. */
static lofx_camera right_handed(void) {
    const lofx_look_at look = {.eye = {5, 2, 0}, .target = {0, 2, 0}, .fov = 90};
    return lofx_camera_perspective(200, 100, &look);
}

static void expect_along_x(lofx_view view) {
    expect_near(view.eye, v3(5, 2, 0));
    expect_near(view.forward, v3(-1, 0, 0));
    expect_near(view.right, v3(0, 0, -1));
    expect_near(view.up, v3(0, 1, 0));
    cr_assert_float_eq(view_depth(&view, v3(1, 7, 7)), 4, 1e-5);
}

Test(view, is_the_same_from_either_handedness) {
    lofx_camera camera = right_handed();
    for (int round = 0; round < 2; round++) {
        const lofx_view view = view_of(camera);
        expect_along_x(view);
        cr_assert(!view.orthographic && view.span_at_eye == 0);
        cr_assert_float_eq(view.span_per_depth, 2, 1e-5);
        for (int i = 0; i < 4; i++) { /* the eye looks along +z instead */
            camera.view[i * 4 + 2] *= -1;
            camera.projection[8 + i] *= -1;
        }
    }
}

Test(view, of_an_orthographic_camera_has_one_span) {
    lofx_camera camera = right_handed();
    const float projection[16] = {[0] = 0.1f, [5] = 0.2f, [10] = -0.01f, [15] = 1};
    for (int i = 0; i < 16; i++) {
        camera.projection[i] = projection[i];
    }
    const lofx_view view = view_of(camera);
    expect_along_x(view);
    cr_assert(view.orthographic && view.span_per_depth == 0);
    cr_assert_float_eq(view.span_at_eye, 10, 1e-5);
}

Test(view, in_pixels_has_y_down_and_follows_a_zoom) {
    lofx_camera camera = lofx_camera_pixels(200, 100);
    camera.view[0] = camera.view[5] = 2;
    const lofx_view view = view_of(camera);
    expect_near(view.eye, v3(50, 25, 0));
    expect_near(view.right, v3(1, 0, 0));
    expect_near(view.up, v3(0, -1, 0));
    cr_assert_float_eq(view.span_at_eye, 50, 1e-4);
}

Test(view, of_a_camera_that_shows_nothing_is_refused) {
    lofx_camera cameras[] = {right_handed(), right_handed(), right_handed(), {.width = 1, 1}};
    cameras[0].height = 0;
    cameras[1].view[13] = NAN;
    cameras[2].projection[5] = 0;
    for (int i = 0; i < 4; i++) {
        lofx_view view;
        cr_assert_not(lofx_view_from_camera(&view, &cameras[i]), "camera %d", i);
    }
}

/* Whether GL would draw the point, with depths from `least` to 1. Also gives its depth. */
static bool shows(const lofx_camera *camera, lofx_vec3 point, float least, float *depth) {
    const lofx_view view = view_of(*camera);
    const clip_point p = to_clip(view.transform, point);
    *depth = (view.reversed_depth ? -p.z : p.z) / p.w;
    return fabsf(p.x) < p.w && fabsf(p.y) < p.w && p.z >= least * p.w && p.z <= p.w;
}

static void expect_clipping(lofx_camera whole, lofx_plane plane, float least) {
    lofx_camera clipped = whole;
    clipped.clip_plane = plane;
    const lofx_view view = view_of(clipped);
    expect_near(view.forward, view_of(whole).forward);
    int kept = 0;
    int cut = 0;
    for (int i = 0; i < 4000; i++) {
        const float t = (float)i;
        const lofx_vec3 point = v3(-5 + 9 * sinf(t), 2 + 4 * sinf(1.7f * t), 6 * sinf(2.9f * t));
        const float side = v3_dot(plane.normal, point) + plane.offset;
        float depth;
        float behind;
        if (fabsf(side) < 0.05f || !shows(&whole, point, least, &depth)) {
            continue;
        }
        cr_assert_eq(shows(&clipped, point, least, &depth), side > 0);
        const lofx_vec3 farther = view.orthographic ? v3_add_scaled(point, view.forward, 5)
                                                    : v3_mix(view.eye, point, 1.5f);
        shows(&clipped, farther, least, &behind);
        cr_assert_gt(behind, depth);
        kept += side > 0;
        cut += side < 0;
    }
    cr_assert(kept > 100 && cut > 100);
}

Test(view, a_clip_plane_cuts_at_the_plane_and_keeps_the_order_of_depths) {
    const lofx_plane planes[] = {{{0, 1, 0}, -3},
                                 {{0, 2, 0}, -2},
                                 {{-1, 0.3f, 0.2f}, -4},
                                 {{1, 0, 0.5f}, 4},
                                 {{0, 1, 0}, -2} /* through the eye */};
    const float ranges[][3] = {{1, 0, -1}, {0.5f, 0.5f, 0}, {-0.5f, 0.5f, 0}, {-1, 0, -1}};
    for (int i = 0; i < 2 * 4 * 5; i++) {
        const float *range = ranges[i / 2 % 4]; /* z's scale and shift, and its least value */
        lofx_camera camera = right_handed();
        if (i % 2) {
            const float box[16] = {[0] = 0.2f, [5] = 0.3f, [10] = -0.05f, [14] = -1, [15] = 1};
            memcpy(camera.projection, box, sizeof box);
        }
        for (float *z = camera.projection + 2; z < camera.projection + 16; z += 4) {
            z[0] = z[0] * range[0] + z[1] * range[1];
        }
        camera.reversed_depth = range[0] < 0;
        camera.clip_depth =
            range[2] < 0 ? LOFX_CLIP_DEPTH_MINUS_ONE_TO_ONE : LOFX_CLIP_DEPTH_ZERO_TO_ONE;
        expect_clipping(camera, planes[i / 8], range[2]);
    }
}

Test(view, in_a_mirror_is_from_behind_it_whichever_way_the_normal_points) {
    const lofx_camera camera = right_handed();
    for (int sign = -2; sign <= 2; sign += 4) {
        const lofx_plane level = {{0, (float)sign, 0}, -0.5f * (float)sign};
        const lofx_camera mirror = lofx_camera_mirror(&camera, level);
        lofx_view view = view_of(mirror);
        float depth;
        expect_near(view.eye, v3(5, -1, 0));
        cr_assert(view_reverses_winding(&view));
        cr_assert(shows(&mirror, v3(0, 0.6f, 0), -1, &depth));
        cr_assert(!shows(&mirror, v3(0, 0.4f, 0), -1, &depth));
        lofx_view_stand_upright(&view, v3(0, 1, 0));
        expect_near(view.up, v3(0, 1, 0));
        expect_near(view.right, v3(0, 0, -1));
    }
    lofx_view wall = view_of(lofx_camera_mirror(&camera, (lofx_plane){{1, 0, 0}, 0}));
    lofx_view_stand_upright(&wall, v3(0, 1, 0));
    expect_near(wall.up, v3(0, 1, 0));
    expect_near(wall.right, v3(0, 0, 1));
}

#include "draw/view.h"

#include <criterion/criterion.h>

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

#include "rig.h"

RIG_SUITE(weather);

static lofx_instance let_it_snow(void) {
    lofx_emitter_desc emitter = burst_of(4000);
    emitter.weather = at(20, 10, 20);
    emitter.speed.value = (lofx_range){-30, -3};
    const lofx_instance id = play(&emitter);
    run(1, 20);
    return id;
}

static void look_from(lofx_vec3 eye) {
    rig.camera = lofx_camera_perspective(400, 400, &(lofx_look_at){eye, {eye.x, eye.y, eye.z - 1}});
}

static int count_visible(lofx_box box) {
    const lofx_triangles *quads = draw_quads();
    int count = 0;
    for (const lofx_vertex *v = quads->vertices; v < quads->vertices + quads->vertex_count;
         v += 4) {
        const lofx_vec3 p = at(v->position.x + 0.05f, v->position.y + 0.05f, v->position.z);
        count += v->color.a > 0 && p.x > box.min.x && p.x < box.max.x && p.y > box.min.y &&
                 p.y < box.max.y && p.z > box.min.z && p.z < box.max.z;
    }
    return count;
}

Test(weather, fills_the_space_ahead_of_any_camera_at_one_count) {
    let_it_snow();
    for (int i = 0; i < 4; i++) {
        const lofx_vec3 eye = at((float)i * 777, (float)i * -31, (float)i * 1234);
        look_from(eye);
        cr_assert_eq(snapshot(), 4000);
        const lofx_box ahead = {{eye.x - 5, eye.y - 4, eye.z - 10}, {eye.x + 5, eye.y + 4, eye.z}};
        assert_near(count_visible(ahead), 800, 100);
    }
}

Test(weather, flakes_stay_put_as_the_camera_moves_and_wrap_unseen) {
    let_it_snow();
    static lofx_vertex before[4000 * 4];
    look_from(at(0, 0, 0));
    memcpy(before, draw_quads()->vertices, sizeof before);
    look_from(at(0.1f, 0, 0));
    const lofx_vertex *after = draw_quads()->vertices;
    int wrapped = 0;
    for (int i = 0; i < 4000 * 4; i += 4) {
        if (distance(before[i].position, after[i].position) > 0.1f) {
            wrapped++;
            assert_near(before[i].color.a + after[i].color.a, 0, 14);
        }
    }
    assert_near(wrapped, 20, 15);
}

Test(weather, keeps_out_of_shelters) {
    const lofx_box room = {{-3, -2, -8}, {3, 2, -1}};
    let_it_snow();
    look_from(at(0, 0, 0));
    cr_assert_gt(count_visible(room), 100);
    lofx_world_set_shelters(rig.world, &room, 1);
    cr_assert_eq(count_visible(room), 0);
    cr_assert_gt(count_visible((lofx_box){{3, -2, -8}, {6, 2, -1}}), 50);
}

/* An orthographic camera, `width` across, that looks at `target` from 50 m along `back`. */
static void look_flatly(lofx_vec3 target, lofx_vec3 back, float width) {
    const lofx_vec3 eye = {target.x + 50 * back.x, target.y + 50 * back.y, target.z + 50 * back.z};
    const float flat[16] = {[0] = 2 / width, [5] = 2 / width, [10] = -1 / 1000.0f, [15] = 1};
    rig.camera = lofx_camera_perspective(400, 400, &(lofx_look_at){eye, target});
    memcpy(rig.camera.projection, flat, sizeof flat);
}

enum { CELLS = 4 };

/* The least and the most light in any cell of the picture, in whole flakes. */
static lofx_range flakes_in_cells(void) {
    float cells[CELLS * CELLS] = {0};
    float m[16];
    lofx_camera_transform(&rig.camera, m);
    const lofx_triangles *quads = draw_quads();
    cr_assert_eq(lofx_draw_list_get_dropped(rig.list), 0);
    for (int i = 0; i < quads->vertex_count; i += 4) {
        const lofx_vec3 p = quads->vertices[i].position;
        const float x = m[0] * p.x + m[4] * p.y + m[8] * p.z + m[12];
        const float y = m[1] * p.x + m[5] * p.y + m[9] * p.z + m[13];
        if (fabsf(x) < 0.999f && fabsf(y) < 0.999f) {
            cells[(int)((y + 1) / 2 * CELLS) * CELLS + (int)((x + 1) / 2 * CELLS)] +=
                (float)quads->vertices[i].color.a / 255;
        }
    }
    lofx_range light = {INFINITY, 0};
    for (int i = 0; i < CELLS * CELLS; i++) {
        light = (lofx_range){fminf(light.min, cells[i]), fmaxf(light.max, cells[i])};
    }
    return light;
}

Test(weather, fills_an_orthographic_picture_of_any_width_evenly) {
    const lofx_vec3 backs[] = {{0, 0, 1}, {-1, 0.1f, 0}, {0.6f, 0.5f, 0.6f}, {0, 1, 0.01f}};
    let_it_snow();
    for (int i = 0; i < 4; i++) {
        for (int width = 19; width < 2000; width *= 3) {
            look_flatly(at(300, 0, -70), backs[i], (float)width);
            const lofx_range light = flakes_in_cells();
            const float unevenness =
                width < 600 ? 1.7f : 3; /* the widest has gaps between copies */
            cr_assert(light.min > 40 && light.max < unevenness * light.min,
                      "view %d, %d m: %g to %g", i, width, light.min, light.max);
        }
    }
}

Test(weather, keeps_its_density_as_an_orthographic_camera_widens) {
    lofx_emitter_desc emitter = burst_of(400);
    emitter.weather = at(10, 10, 0);
    emitter.planar = true;
    play(&emitter);
    run(0.1f, 10);
    look_flatly(at(3, 4, 0), at(0, 0, 1), 40);
    const lofx_range light = flakes_in_cells();
    assert_near(light.min, 400, 5);
    assert_near(light.max, 400, 5);
    cr_assert_eq(snapshot(), 400, "inspecting gives each particle once");
}

Test(weather, stays_at_its_height_under_an_orthographic_camera_that_pans) {
    let_it_snow();
    look_flatly(at(500, 0, 500), at(0.6f, 0.5f, 0.6f), 10);
    const lofx_triangles *quads = draw_quads();
    for (int i = 0; i < quads->vertex_count; i++) {
        assert_near(quads->vertices[i].position.y, 0, 5.1);
    }
}

Test(weather, has_endless_bounds) {
    lofx_box bounds;
    cr_assert(lofx_get_bounds(rig.world, let_it_snow(), &bounds));
    cr_assert(isinf(bounds.min.x) && isinf(bounds.max.y));
}

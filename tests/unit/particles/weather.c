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

Test(weather, has_endless_bounds) {
    lofx_box bounds;
    cr_assert(lofx_get_bounds(rig.world, let_it_snow(), &bounds));
    cr_assert(isinf(bounds.min.x) && isinf(bounds.max.y));
}

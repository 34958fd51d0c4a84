/* Spawning on a mesh's surface. */
#include "rig.h"

RIG_SUITE(mesh_shape);

enum { MANY = 4000 };

static lofx_emitter_desc on_surface(lofx_mesh_type mesh, lofx_vec3 size) {
    lofx_emitter_desc emitter = burst_of(MANY);
    emitter.shape.type = LOFX_SHAPE_MESH;
    emitter.shape.mesh = mesh;
    emitter.shape.size = size;
    emitter.shape.outward = 1;
    emitter.speed.value = only(1);
    return emitter;
}

/* Where it was born. */
static lofx_vec3 start_of(const lofx_particle *p) {
    return at(p->position.x - p->velocity.x * p->age, p->position.y - p->velocity.y * p->age,
              p->position.z - p->velocity.z * p->age);
}

Test(mesh_shape, a_stretched_box_spawns_by_area_and_launches_along_each_normal) {
    const lofx_emitter_desc box = on_surface(LOFX_MESH_BOX, at(4, 2, 1));
    cr_assert_eq(run_anew(&box, 0.1f, 10), MANY);
    lofx_vec3 shares = {0};
    for (const lofx_particle *p = rig.particles; p < rig.particles + MANY; p++) {
        const lofx_vec3 v = p->velocity;
        const lofx_vec3 start = start_of(p);
        assert_near(fabsf(v.x) + fabsf(v.y) + fabsf(v.z), 1, 1e-4);
        assert_near(v.x * start.x / 2 + v.y * start.y + v.z * start.z * 2, 1, 1e-4);
        shares = at(shares.x + fabsf(v.x) / MANY, shares.y + fabsf(v.y) / MANY,
                    shares.z + fabsf(v.z) / MANY);
    }
    assert_place(shares, at(1 / 7.0f, 2 / 7.0f, 4 / 7.0f), 0.025);
}

Test(mesh_shape, the_cone_keeps_its_spread_round_the_normal) {
    lofx_emitter_desc ball = on_surface(LOFX_MESH_SPHERE, at(2, 2, 2));
    ball.spread = only(30);
    ball.hollow = 1;
    run_anew(&ball, 0.1f, 10);
    for (const lofx_particle *p = rig.particles; p < rig.particles + MANY; p++) {
        const lofx_vec3 start = start_of(p);
        const lofx_vec3 v = p->velocity;
        assert_near(length(start), 0.98, 0.021);
        assert_near((v.x * start.x + v.y * start.y + v.z * start.z) / length(start), 0.866, 2e-3);
    }
}

/* A triangle of area 1 with its centroid at (32/3, 1/3), and a trapezium of area 3 with its at
   (7/9, 8/9). */
static void expect_even_by_area(bool even, double tolerance) {
    static const float positions[] = {10, 0, 0, 12, 0, 0, 10, 1, 0, 0, 0,
                                      0,  2, 0, 0,  1, 2, 0,  0, 2, 0};
    static const uint16_t indices[] = {0, 1, 2, 3, 4, 5, 3, 5, 6};
    lofx_emitter_desc emitter = on_surface(LOFX_MESH_NONE, at(1, 1, 1));
    emitter.shape.even = even;
    emitter.shape.model = lofx_model_create(rig.ctx, &(lofx_geometry){.positions = {positions},
                                                                      .vertex_count = 7,
                                                                      .indices = indices,
                                                                      .index_count = 9});
    run_anew(&emitter, 0.1f, 10);
    lofx_model_destroy(emitter.shape.model);
    lofx_vec3 sums[2] = {{0}};
    for (const lofx_particle *p = rig.particles; p < rig.particles + MANY; p++) {
        lofx_vec3 *sum = &sums[p->position.x > 5];
        assert_place(p->velocity, at(0, 0, 1), 1e-5);
        *sum = at(sum->x + p->position.x, sum->y + p->position.y, sum->z + 1);
    }
    assert_place(at(sums[0].x / sums[0].z, sums[0].y / sums[0].z, sums[0].z / MANY),
                 at(7 / 9.0f, 8 / 9.0f, 0.75f), tolerance);
    assert_place(at(sums[1].x / sums[1].z, sums[1].y / sums[1].z, 0), at(32 / 3.0f, 1 / 3.0f, 0),
                 tolerance);
}

Test(mesh_shape, a_model_keeps_its_units_and_is_covered_evenly) {
    expect_even_by_area(false, 0.04);
    expect_even_by_area(true, 0.004);
}

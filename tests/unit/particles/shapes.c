/* Where particles are born and which way they leave, as statistics of seeded samples. */
#include "rig.h"

RIG_SUITE(shapes);

enum { SAMPLES = 8000 };

static void sample(const lofx_emitter_desc *emitter) {
    rig_new_world(NULL);
    play(emitter);
    lofx_world_update(rig.world, 1e-6f);
    cr_assert_eq(snapshot(), SAMPLES);
}

/* Checks that `measure` is spread evenly from `low` to `high`, and never leaves that range. */
static void assert_uniform(float (*measure)(const lofx_particle *), double low, double high) {
    int bins[8] = {0};
    for (int i = 0; i < SAMPLES; i++) {
        const double share = (measure(&rig.particles[i]) - low) / (high - low);
        assert_near(share, 0.5, 0.501);
        bins[(int)fmin(share * 8, 7)]++;
    }
    for (int i = 0; i < 8; i++) {
        assert_near(bins[i], SAMPLES / 8.0, 120); /* four standard deviations */
    }
}

static float x_of(const lofx_particle *p) { return p->position.x; }
static float z_of(const lofx_particle *p) { return p->position.z; }
static float radius_squared(const lofx_particle *p) { return powf(length(p->position), 2); }
static float radius_cubed(const lofx_particle *p) { return powf(length(p->position), 3); }
static float latitude(const lofx_particle *p) { return p->position.y / length(p->position); }
static float longitude(const lofx_particle *p) { return atan2f(p->position.z, p->position.x); }
static float speed_of(const lofx_particle *p) { return length(p->velocity); }
static float rise_of(const lofx_particle *p) { return p->velocity.y / speed_of(p); }
static float heading_of(const lofx_particle *p) { return atan2f(p->velocity.z, p->velocity.x); }
static float fan_angle(const lofx_particle *p) { return atan2f(p->velocity.x, p->velocity.y); }

static lofx_emitter_desc shaped(lofx_shape_type type) {
    lofx_emitter_desc emitter = burst_of(SAMPLES);
    emitter.shape = (lofx_shape){.type = type, .size = {2, 4, 6}, .radius = 2};
    return emitter;
}

Test(shapes, box_and_line) {
    lofx_emitter_desc emitter = shaped(LOFX_SHAPE_BOX);
    emitter.shape.offset.x = 5;
    sample(&emitter);
    assert_uniform(x_of, 4, 6);
    assert_uniform(z_of, -3, 3);
    emitter = shaped(LOFX_SHAPE_LINE);
    sample(&emitter);
    assert_uniform(x_of, -1, 1);
    const float x = rig.particles[7].position.x;
    assert_place(rig.particles[7].position, at(x, 2 * x, 3 * x), 1e-5);
}

Test(shapes, sphere) {
    const lofx_emitter_desc emitter = shaped(LOFX_SHAPE_SPHERE);
    sample(&emitter);
    assert_uniform(radius_cubed, 0, 8);
    assert_uniform(latitude, -1, 1);
    assert_uniform(longitude, -M_PI, M_PI);
}

Test(shapes, disc_and_ring_lie_across_the_direction) {
    lofx_emitter_desc emitter = shaped(LOFX_SHAPE_DISC);
    sample(&emitter);
    assert_uniform(radius_squared, 0, 4);
    assert_uniform(longitude, -M_PI, M_PI);
    emitter = shaped(LOFX_SHAPE_RING);
    emitter.direction = at(3, 0, 0);
    emitter.shape.outward = 1;
    emitter.speed.value = only(2);
    sample(&emitter);
    for (int i = 0; i < SAMPLES; i++) {
        assert_near(rig.particles[i].position.x, 0, 1e-6);
        assert_near(length(rig.particles[i].position), 2, 1e-4);
        assert_place(rig.particles[i].velocity, rig.particles[i].position, 1e-4);
    }
}

Test(shapes, a_cone_is_uniform_over_its_solid_angle) {
    lofx_emitter_desc emitter = shaped(LOFX_SHAPE_POINT);
    emitter.spread = only(60);
    emitter.speed.value = (lofx_range){4, 6};
    sample(&emitter);
    assert_uniform(rise_of, 0.5, 1);
    assert_uniform(heading_of, -M_PI, M_PI);
    assert_uniform(speed_of, 4, 6);
    emitter.spread = only(180);
    emitter.hollow = 0.5f;
    sample(&emitter);
    assert_uniform(rise_of, -1, 0);
}

Test(shapes, a_particles_draws_are_independent) {
    lofx_emitter_desc emitter = shaped(LOFX_SHAPE_BOX);
    emitter.speed.value = emitter.size.value = (lofx_range){0, 2};
    sample(&emitter);
    int cells[16] = {0};
    for (int i = 0; i < SAMPLES; i++) {
        const lofx_particle *p = &rig.particles[i];
        cells[(p->position.x > 0) + 2 * (p->position.z > 0) + 4 * (speed_of(p) > 1) +
              8 * (p->size > 1)]++;
    }
    for (int i = 0; i < 16; i++) {
        assert_near(cells[i], SAMPLES / 16.0, 90);
    }
}

Test(shapes, planar_emitters_never_leave_their_plane) {
    lofx_emitter_desc emitter = shaped(LOFX_SHAPE_SPHERE);
    emitter.planar = true;
    emitter.spread = only(45);
    emitter.speed.value = only(1);
    sample(&emitter);
    assert_uniform(radius_squared, 0, 4);
    assert_uniform(fan_angle, -M_PI / 4, M_PI / 4);
    emitter.turbulence.strength = emitter.vortex.strength = 3;
    emitter.flutter.strength = emitter.tangential_acceleration = only(2);
    sample(&emitter);
    for (int i = run(0.5f, 60) - 1; i >= 0; i--) {
        assert_near(rig.particles[i].position.z, 0, 0);
    }
}

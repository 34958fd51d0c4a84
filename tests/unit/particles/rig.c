#include "rig.h"

test_rig rig;

void rig_new_world(const lofx_world_desc *desc) {
    lofx_world_destroy(rig.world);
    rig.world = lofx_world_create(rig.ctx, desc);
    cr_assert_not_null(rig.world, "%s", lofx_last_error(rig.ctx));
}

void rig_open(void) {
    rig.ctx = counted_context(&rig.counts);
    rig.camera = lofx_camera_perspective(400, 400, &(lofx_look_at){.eye = {0, 0, 10}, .fov = 90});
    rig_new_world(NULL);
}

void rig_close(void) { lofx_context_destroy(rig.ctx); }

lofx_emitter_desc burst_of(int count) {
    lofx_emitter_desc emitter = stream_of(0, 10);
    emitter.burst_count = 1;
    emitter.bursts[0].count = only((float)count);
    return emitter;
}

lofx_emitter_desc stream_of(float rate, float lifetime) {
    lofx_emitter_desc emitter = lofx_emitter_defaults();
    emitter.capacity = RIG_PARTICLES;
    emitter.rate = only(rate);
    emitter.lifetime = only(lifetime);
    return emitter;
}

lofx_effect *effect_of(const lofx_emitter_desc *emitters, int count) {
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = emitters;
    desc.emitter_count = count;
    return lofx_effect_create(rig.ctx, &desc);
}

lofx_instance play(const lofx_emitter_desc *emitter) {
    const lofx_play_desc desc = lofx_play_defaults();
    return play_with(emitter, &desc);
}

lofx_instance play_with(const lofx_emitter_desc *emitter, const lofx_play_desc *desc) {
    lofx_effect *effect = effect_of(emitter, 1);
    cr_assert_not_null(effect, "%s", lofx_last_error(rig.ctx));
    const lofx_instance id = lofx_play_with(rig.world, effect, desc);
    lofx_effect_destroy(effect);
    return id;
}

static void keep(void *user, const lofx_particle *particle) {
    (void)user;
    if (rig.count < RIG_PARTICLES) {
        rig.particles[rig.count++] = *particle;
    }
}

int snapshot(void) {
    rig.count = 0;
    cr_assert_eq(lofx_world_inspect(rig.world, &rig.camera, keep, NULL), LOFX_OK);
    return rig.count;
}

int run(float seconds, int hz) {
    for (long i = 0; i < lroundf(seconds * (float)hz); i++) {
        lofx_world_update(rig.world, 1 / (float)hz);
    }
    return snapshot();
}

int run_anew(const lofx_emitter_desc *emitter, float seconds, int hz) {
    rig_new_world(NULL);
    play(emitter);
    return run(seconds, hz);
}

const lofx_command *draw_for(lofx_caps caps, int *count) {
    lofx_draw_list_desc desc = lofx_draw_list_defaults(caps);
    desc.max_large_sprites = rig.max_large_sprites;
    lofx_draw_list_destroy(rig.list);
    rig.list = lofx_draw_list_create(rig.ctx, &desc);
    lofx_world_draw(rig.world, &rig.camera, rig.list);
    return lofx_draw_list_get_commands(rig.list, count);
}

const lofx_triangles *draw_quads(void) {
    int count = 0;
    const lofx_command *commands = draw_for((lofx_caps){.premultiplied = true}, &count);
    cr_assert_eq(count, 1);
    return &commands->as.triangles;
}

/* Criterion is slow to record a pass, so these call it only to fail. */
void assert_near_at(double actual, double expected, double tolerance, int line) {
    if (!(fabs(actual - expected) <= tolerance)) {
        cr_assert_fail("line %d: %.9g is not within %g of %.9g", line, actual, tolerance, expected);
    }
}

void assert_place_at(lofx_vec3 actual, lofx_vec3 expected, double tolerance, int line) {
    if (!(distance(actual, expected) <= tolerance)) {
        cr_assert_fail("line %d: (%g, %g, %g) is not within %g of (%g, %g, %g)", line, actual.x,
                       actual.y, actual.z, tolerance, expected.x, expected.y, expected.z);
    }
}

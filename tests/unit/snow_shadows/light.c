/* How much light the shadows take, and where, by each method. */
#include "rig.h"

RIG_SUITE(light);

static float lamp_on(const lofx_lamp *lamp, lofx_vec3 point, int channel) {
    const lofx_color light = lofx_lamp_light(lamp, point);
    const float channels[3] = {light.r, light.g, light.b};
    return channels[channel] * lamp->position.y / distance(lamp->position, point);
}

static float share_at(lofx_vec3 point, int channel) {
    const float sky[3] = {rig.sky.sky.r, rig.sky.sky.g, rig.sky.sky.b};
    const float lamp = lamp_on(&rig.lamp, point, channel);
    return lamp / (lamp + sky[channel]);
}

/* The least and the most of the lamp's share that is taken, between two shares of the radius. */
static lofx_range range_taken(float inner, float outer) {
    const plan *seen = draw_plan();
    lofx_range range = {INFINITY, 0};
    for (int i = 0; i < PLAN * PLAN * 3; i++) {
        const int row = i / 3 / PLAN;
        const int column = i / 3 % PLAN;
        const lofx_vec3 point = plan_point(row, column);
        if (length(point) >= inner * POOL_RADIUS && length(point) < outer * POOL_RADIUS) {
            const float taken = (1 - seen->left[row][column][i % 3]) / share_at(point, i % 3);
            range = (lofx_range){fminf(range.min, taken), fmaxf(range.max, taken)};
        }
    }
    return range;
}

Test(light, that_is_taken_is_within_the_lamps_share_of_each_channel) {
    for (int i = 0; i < 2 * METHODS; i++) {
        const int method = i % METHODS;
        lofx_context_set_quality(rig.ctx, i < METHODS ? 1 : 0);
        rig.desc.method = method;
        rig_create();
        float most = 0;
        for (int frame = 0; frame < 20; frame++) {
            lofx_snow_shadows_update(rig.shadows, 0.37f);
            most = fmaxf(most, range_taken(0, 0.95f).max);
        }
        cr_expect(most > 0.4f && most <= 1, "method %d takes %g", method, most);
    }
}

Test(light, under_a_heap_of_shadows_is_that_of_the_sky_alone) {
    rig.desc.count = MANY;
    rig.desc.opacity = (lofx_range){1, 1};
    rig.desc.radius = (lofx_range){0.1f, 0.1f};
    for (int method = LOFX_SNOW_SHADOWS_BUFFER; method < METHODS; method++) {
        rig.desc.method = method;
        rig_create();
        for (int frame = 0; frame < 2; frame++) { /* on a baked frame, then between two */
            const lofx_range taken = range_taken(0.3f, 0.5f);
            cr_expect(taken.min > 0.7f && taken.max < 1.03f, "%g to %g", taken.min, taken.max);
            cr_expect(frame > 0 || taken.min > 0.9f);
            lofx_snow_shadows_update(rig.shadows, 0.06f);
        }
    }
}

Test(light, is_never_taken_outside_the_cone) {
    rig.desc.count = MANY;
    rig.desc.wander = rig.desc.surge = 0.5f;
    rig.desc.radius = (lofx_range){0.02f, 0.1f};
    rig.lamp = (lofx_lamp){{-2, 4, 0}, {1, -2, 0.3f}, {1, 1, 1, 1}, 30, 0, .reach = 5};
    for (int method = 0; method < METHODS; method++) {
        rig.desc.method = method;
        rig_create();
        lofx_snow_shadows_set_wind(rig.shadows, at(0, 0, 50));
        lofx_snow_shadows_update(rig.shadows, 10.1f);
        const plan *seen = draw_plan();
        int lit = 0;
        int shaded = 0;
        for (int i = 0; i < PLAN * PLAN; i++) {
            const bool in_cone = lamp_on(&rig.lamp, plan_point(i / PLAN, i % PLAN), 0) > 0;
            const bool dark = seen->left[i / PLAN][i % PLAN][0] < 1 - 0.5f / 255;
            cr_assert(in_cone || !dark, "method %d", method);
            lit += in_cone;
            shaded += dark;
        }
        cr_expect_gt(shaded, lit * 7 / 10);
    }
}

Test(light, taken_falls_with_the_lamp_with_other_light_and_with_fog) {
    const lofx_lamp bright = rig.lamp;
    for (int method = 0; method < METHODS; method++) {
        rig.desc.method = method;
        rig.lamp = bright;
        rig_create();
        const double full = total_taken(2);
        cr_expect_gt(total_taken(0), 1.3 * full); /* the sky is blue */

        rig.camera.fog = (lofx_fog){LOFX_FOG_LINEAR, .start = -10, .end = 10};
        cr_expect_float_eq(total_taken(2), full / 2, full / 20);
        rig.camera.fog.mode = LOFX_FOG_NONE;

        rig.lamp.reach = 1;
        lofx_snow_shadows_set_light(rig.shadows, &rig.sky, &rig.lamp, 1);
        cr_expect(total_taken(2) > 0 && total_taken(2) < full / 4);

        /* Two lamps cast twice the shadows, each with a smaller share. */
        const lofx_lamp pair[2] = {bright, bright};
        lofx_snow_shadows_set_light(rig.shadows, &rig.sky, pair, 2);
        cr_expect(total_taken(2) > 1.1 * full && total_taken(2) < 1.6 * full);
        lofx_snow_shadows_set_light(rig.shadows, &rig.sky, pair, 1);
        cr_expect_eq(total_taken(2), full);

        lofx_snow_shadows_set_light(rig.shadows, NULL, pair, 1);
        cr_expect_gt(total_taken(2), 1.5 * full);
        rig.lamp.color = (lofx_color){0};
        lofx_snow_shadows_set_light(rig.shadows, NULL, &rig.lamp, 1);
        cr_expect_eq(total_taken(2), 0);
    }
}

static double difference(const plan *a, const plan *b) {
    double sum = 0;
    for (int i = 0; i < PLAN * PLAN; i++) {
        sum += fabsf(a->left[i / PLAN][i % PLAN][0] - b->left[i / PLAN][i % PLAN][0]);
    }
    return sum;
}

Test(light, is_taken_where_the_model_has_its_shadows_by_every_method_and_in_a_wind) {
    rig.desc.count = 40;
    rig.desc.radius = (lofx_range){0.05f, 0.05f};
    rig.desc.buffer_scale = 1;
    for (int method = 0; method < METHODS; method++) {
        rig.desc.method = method;
        rig_create();
        lofx_snow_shadows_set_wind(rig.shadows, at(3, 0, 1));
        lofx_snow_shadows_update(rig.shadows, 10);
        lofx_snow_shadow shadows[40];
        lofx_snow_shadows_inspect(rig.shadows, 0, shadows, 40);
        const plan *seen = draw_plan();
        for (int i = 0; i < 40; i++) {
            const lofx_vec3 p = shadows[i].position;
            const float left =
                seen->left[(int)((p.z + 5) * PLAN / 10)][(int)((p.x + 5) * PLAN / 10)][0];
            cr_expect(length(p) > 0.7f * POOL_RADIUS ||
                      1 - left >= 0.75f * shadows[i].opacity * share_at(p, 0) - 0.005f);
        }
    }
}

Test(light, of_the_baked_loop_has_no_seam) {
    static plan last;
    rig.desc.method = LOFX_SNOW_SHADOWS_BAKED;
    rig_create();
    last = *draw_plan();
    lofx_range change = {INFINITY, 0};
    const int steps = 2 * rig.desc.baked_frames;
    for (int step = 0; step < steps + 2; step++) {
        lofx_snow_shadows_update(rig.shadows, rig.desc.lifetime.max / (float)steps);
        const plan *seen = draw_plan();
        const float moved = (float)difference(seen, &last);
        change = (lofx_range){fminf(change.min, moved), fmaxf(change.max, moved)};
        last = *seen;
    }
    cr_expect(change.min > 0 && change.max < 1.25f * change.min, "%g to %g", change.min,
              change.max);
}

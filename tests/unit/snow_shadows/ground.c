/* Tilted and moving lamps, over the game's own ground. */
#include "rig.h"

RIG_SUITE(ground);

static lofx_snow_shadow shadows[MANY];
static int queries;
static float level;

static float hills(float x, float z) { return level + 0.3f * sinf(x) * cosf(0.7f * z) + 0.1f * x; }

static void query_hills(void *user, const lofx_ground_query *query) {
    (void)user;
    queries++;
    for (int i = 0; i < query->count; i++) {
        query->height[i] = hills(query->x[i], query->z[i]);
    }
}

static int inspect(void) { return lofx_snow_shadows_inspect(rig.shadows, 0, shadows, MANY); }

static void expect_on_hills(void) {
    for (int i = inspect() - 1; i >= 0; i--) {
        const lofx_vec3 p = shadows[i].position;
        cr_assert_float_eq(p.y, hills(p.x, p.z), rig.desc.lift);
    }
}

/* The mean place of the shadows that have ended. */
static lofx_vec3 gathering(void) {
    lofx_vec3 sum = {0};
    float count = 0;
    for (int i = inspect() - 1; i >= 0; i--) {
        const lofx_vec3 p = shadows[i].position;
        if (shadows[i].age > 0.999f) {
            sum = at(sum.x + p.x, sum.y + p.y, sum.z + p.z);
            count++;
        }
    }
    return at(sum.x / count, sum.y / count, sum.z / count);
}

Test(ground, is_followed_and_is_asked_again_only_when_something_moves) {
    rig.desc.ground.query = query_hills;
    rig.lamp.direction = at(0.3f, -1, 0);
    rig.lamp.angle = 35;
    rig_create();
    expect_on_hills();
    queries = 0;
    rig.lamp.color.r = 0.5f;
    lofx_snow_shadows_set_light(rig.shadows, &rig.sky, &rig.lamp, 1);
    lofx_snow_shadows_update(rig.shadows, 0.5f);
    draw_plan();
    cr_expect_eq(queries, 0);
    rig.lamp.position.x = -7;
    lofx_snow_shadows_set_light(rig.shadows, &rig.sky, &rig.lamp, 1);
    expect_on_hills();
    level = 1;
    lofx_snow_shadows_ground_changed(rig.shadows);
    expect_on_hills();
}

Test(ground, under_the_axis_is_where_shadows_gather_whichever_way_is_up) {
    const struct {
        lofx_vec3 up, position, direction, middle;
    } cases[] = {
        {{0, 1, 0}, {5, 4, 1}, {1, -2, 0}, {6.5f, 1, 1}},
        {{0, 0, 2}, {0, 0, 5}, {0, 1, -2}, {0, 2, 1}},
        {{0, -1, 0}, {3, -5, 0}, {0, 1, 0}, {3, -1, 0}},
    };
    rig.desc.count = MANY;
    rig.desc.ground_height = 1;
    rig.lamp.angle = 30;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        rig.desc.up = cases[i].up;
        rig.lamp.position = cases[i].position;
        rig.lamp.direction = cases[i].direction;
        rig_create();
        cr_expect_lt(distance(gathering(), cases[i].middle), 0.05f);
    }
}

Test(ground, shadows_go_smoothly_with_a_lamp_that_swings_through_the_vertical) {
    static lofx_snow_shadow before[MANY];
    rig.lamp.angle = 30;
    rig_create();
    for (int step = -50; step <= 50; step++) {
        memcpy(before, shadows, sizeof before);
        rig.lamp.direction = at(0.004f * (float)step, -1, 0.002f * (float)step);
        lofx_snow_shadows_set_light(rig.shadows, &rig.sky, &rig.lamp, 1);
        for (int i = inspect() - 1; step > -50 && i >= 0; i--) {
            const float moved = distance(shadows[i].position, before[i].position);
            cr_assert(moved > 0.01f && moved < 0.04f, "%g", moved);
        }
    }
}

/* No ground beyond x = 1, and nonsense beyond z = 1. */
static void query_ledge(void *user, const lofx_ground_query *query) {
    (void)user;
    for (int i = 0; i < query->count; i++) {
        if (query->x[i] < 1) {
            query->height[i] = query->z[i] < 1 ? 0 : NAN;
            query->normal_y[i] = query->x[i] < -2 ? INFINITY : 1;
        }
    }
}

Test(ground, that_is_missing_or_not_finite_takes_no_shadows) {
    rig.desc.count = MANY;
    rig.desc.ground.query = query_ledge;
    for (int method = 0; method < METHODS; method++) {
        rig.desc.method = method;
        rig_create();
        const plan *seen = draw_plan();
        int shaded = 0;
        for (int i = 0; i < PLAN * PLAN; i++) {
            const lofx_vec3 p = plan_point(i / PLAN, i % PLAN);
            const float left = seen->left[i / PLAN][i % PLAN][0];
            cr_assert(left >= 0 && left < 1.001f);
            cr_assert((p.x < 1 && p.z < 1) || left > 0.999f, "method %d at %g, %g", method, p.x,
                      p.z);
            shaded += left < 0.99f;
        }
        cr_expect_gt(shaded, 2000, "method %d", method);
    }
}

Test(ground, that_a_lamp_does_not_reach_has_nothing_drawn) {
    const lofx_lamp lamps[] = {{{0, 4, 0}, {0, 1, 0}, {1, 1, 1, 1}, 40, 0.3f, .reach = 5},
                               {{0, -1, 0}, {0, -1, 0}, {1, 1, 1, 1}, 40, 0.3f, .reach = 5},
                               {{0, 0, 0}, {0, -1, 0}, {1, 1, 1, 1}, 40, 0.3f, .reach = 5},
                               {{0, 1e9f, 0}, {0, -1, 0}, {1, 1, 1, 1}, 40, 0.3f, .reach = 5}};
    for (int method = 0; method < METHODS; method++) {
        rig.desc.method = method;
        rig_create();
        lofx_snow_shadows_set_light(rig.shadows, &rig.sky, lamps, 4);
        int count;
        draw_for(fixed_caps, &count);
        cr_expect_eq(count, 0);
    }
}

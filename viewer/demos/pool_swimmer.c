#include "demos/pool_swimmer.h"

#include "demos/pool_set.h"

#define DUCK_RADIUS 0.36f
#define DUCK_DRAFT 0.13f

static const lofx_param swimmer_rows[] = {
    {.name = "speed",
     .offset = offsetof(swimmer_desc, speed),
     .type = LOFX_PARAM_FLOAT,
     .max = 5,
     .help = "How fast the duck swims its laps.",
     .initial = {1.5f}},
};
static const lofx_param_table swimmer_params = {swimmer_rows, COUNT_OF(swimmer_rows),
                                                sizeof(swimmer_desc)};
const lofx_kind swimmer_kind = {.name = "swimmer",
                                .summary = "the duck of the pool",
                                .params = &swimmer_params,
                                .size = sizeof(swimmer_desc)};

static vec3s course(float lap) { return xyz(0.2f - 3.1f * cosf(lap), 0, 1.6f * sinf(lap) - 0.1f); }

swimmer swimmer_start(void) {
    swimmer duck = {.lap = 3.9f};
    duck.position = course(duck.lap);
    return duck;
}

/* The nearest place to `point` where the duck fits. */
static vec3s afloat(vec3s point) {
    const vec3s island = xyz(ISLAND_X, 0, ISLAND_Z);
    const vec3s away = glms_vec3_sub(point, island);
    const float overlap = fmaxf(ISLAND_RADIUS + DUCK_RADIUS - glms_vec3_norm(away), 0);
    point = glms_vec3_muladds(glms_vec3_normalize(away), overlap, point);
    const vec3s corner = xyz(POOL_WIDTH / 2 - DUCK_RADIUS, 0, POOL_LENGTH / 2 - DUCK_RADIUS);
    return glms_vec3_minv(glms_vec3_maxv(point, glms_vec3_negate(corner)), corner);
}

/* It chases the pointer, or else a point that runs ahead of it round the course. */
static void steer(swimmer *duck, float speed, float dt) {
    if (!duck->led) {
        const float lead = glms_vec3_distance(course(duck->lap), duck->position);
        duck->lap = fmodf(duck->lap + (lead < 0.6f ? speed * dt : 0), 2 * GLM_PIf);
        duck->goal = course(duck->lap);
    }
    const vec3s way = glms_vec3_sub(duck->goal, duck->position);
    const float distance = glms_vec3_norm(way);
    const float travel = fminf((duck->led ? 4 : speed) * dt, distance);
    if (travel > 1e-4f) {
        const float turn = remainderf(atan2f(-way.z, way.x) - duck->heading, 2 * GLM_PIf);
        duck->heading += turn * fminf(10 * dt, 1);
        duck->position = afloat(glms_vec3_muladds(way, travel / distance, duck->position));
    }
}

void swimmer_lead(swimmer *duck, bool led, lofx_vec3 point) {
    duck->led = led;
    duck->goal = afloat(from_lofx(point));
}

void swimmer_update(swimmer *duck, float speed, lofx_water *water, double time, float dt) {
    const lofx_vec3 from = to_lofx(duck->position);
    steer(duck, speed, dt);
    if (water) {
        /* It dips with each stroke, which puts ripples in its wake. */
        const float stroke = 1 + 0.6f * (float)sin(time * 15);
        lofx_water_swim(water, from, to_lofx(duck->position), 0.8f * DUCK_RADIUS,
                        DUCK_DRAFT * stroke);
    }
}

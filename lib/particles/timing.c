/* What stepping needs to know of an effect, from its description alone. */
#include "particles/effect.h"
#include "particles/kernels.h"

/* However stiff a force, a frame at 60 Hz takes no more than two steps. */
static const float shortest_split = 1.0f / 110;

static float largest(lofx_range range) { return f_max(fabsf(range.min), fabsf(range.max)); }

static float largest_key(const lofx_curve *curve) {
    float key = curve->key_count ? 0 : 1;
    for (int k = 0; k < curve->key_count; k++) {
        key = f_max(key, largest(curve->keys[k].value));
    }
    return key;
}

static float peak(const lofx_curve *curve) {
    return largest(curve->value) * largest_key(curve) + largest(curve->from);
}

static float own_speed(const lofx_emitter_desc *desc) {
    const float orbit =
        peak(&desc->orbit.radius) * (largest(desc->orbit.speed) * (LOFX_PI / 180) +
                                     2 / f_max(desc->lifetime.min, LOFX_LONGEST_STEP));
    const float course = peak(&desc->course.speed) + peak(&desc->course.x) + peak(&desc->course.y);
    return (largest(desc->speed.value) + orbit + course) * largest_key(&desc->speed);
}

static float vortex_strength(const lofx_emitter_desc *desc) {
    return fabsf(desc->vortex.strength) + fabsf(desc->vortex.pull);
}

static float radial_strength(const lofx_emitter_desc *desc) {
    return largest(desc->radial_acceleration) + largest(desc->tangential_acceleration);
}

static float greatest_acceleration(const lofx_emitter_desc *desc) {
    const float sum = v3_length(desc->gravity) + 2 * desc->turbulence.strength +
                      2 * desc->flutter.strength.max + fabsf(desc->attractor.strength) +
                      vortex_strength(desc) + radial_strength(desc);
    return sum * largest_key(&desc->speed);
}

/* The radians a second at which a force toward or round a centre turns a particle's path. The
   orbit is as wide as births are far from the centre, or as their speed carries them. */
static float orbit_rate(const lofx_emitter *emitter, float strength, lofx_vec3 center,
                        float falloff) {
    if (strength == 0) {
        return 0;
    }
    const lofx_emitter_desc *desc = emitter->desc;
    const float speed = largest(desc->speed.value);
    const float apart = v3_length(v3_sub(center, desc->shape.offset)) + emitter->birth_radius -
                        v3_length(desc->shape.offset);
    const float radius = f_min(f_max(apart, speed * speed / strength), falloff);
    return sqrtf(strength / f_max(radius, 1e-6f));
}

/* A wave that a particle merely passes through needs only a quarter as many steps as an orbit. */
static float fastest_rate(const lofx_emitter *emitter) {
    const lofx_emitter_desc *desc = emitter->desc;
    const lofx_turbulence *eddies = &desc->turbulence;
    float rate = desc->flutter.strength.max > 0 ? desc->flutter.frequency.max * (LOFX_PI / 2) : 0;
    if (eddies->strength > 0) {
        const float passing =
            (own_speed(desc) + v3_length(desc->wind)) / eddies->size + eddies->frequency * LOFX_PI;
        rate = f_max(rate, f_max(passing, sqrtf(2 * LOFX_PI * eddies->strength / eddies->size)));
    }
    rate = f_max(rate, orbit_rate(emitter, fabsf(desc->attractor.strength),
                                  desc->attractor.position, desc->attractor.radius));
    rate = f_max(rate, orbit_rate(emitter, vortex_strength(desc), desc->vortex.position,
                                  desc->vortex.radius));
    return f_max(rate, orbit_rate(emitter, radial_strength(desc), desc->shape.offset, INFINITY));
}

/* Gravity, drag and an orbit are exact over any step. Other forces get a quarter of a radian. */
static float longest_step(const lofx_emitter *emitter) {
    const lofx_emitter_desc *desc = emitter->desc;
    float step = INFINITY;
    if (desc->collision.response != LOFX_RESPONSE_NONE || desc->min_count > 0) {
        step = LOFX_LONGEST_STEP;
    }
    if (emitter->has_speed_curve || emitter->has_course) {
        step = f_min(step, f_max(desc->lifetime.min / 12, LOFX_LONGEST_STEP / 2));
    }
    if (emitter->has_forces && !emitter->is_tracer) {
        step = f_min(step, f_max(0.25f / f_max(fastest_rate(emitter), 1e-3f), shortest_split));
    }
    return step;
}

/* Of an emitter and all that it sets off. */
typedef struct trigger_tree {
    float longest_life, speed;
} trigger_tree;

/* A tracer's flight depends on its target, and a top-up on every death before it. */
static trigger_tree measure_tree(const lofx_emitter *emitter, const trigger_tree *others) {
    const lofx_emitter_desc *desc = emitter->desc;
    trigger_tree below = {0, 0};
    for (int type = 0; type < LOFX_TRIGGERS; type++) {
        const int target = emitter->targets[type];
        if (target != LOFX_NO_EMITTER) {
            below = (trigger_tree){f_max(below.longest_life, others[target].longest_life),
                                   f_max(below.speed, others[target].speed)};
        }
    }
    const bool is_endless = emitter->is_tracer || desc->min_count > 0;
    return (trigger_tree){is_endless ? INFINITY : desc->lifetime.max + below.longest_life,
                          own_speed(desc) + below.speed};
}

static float sprite_reach(const lofx_emitter_desc *desc) {
    const float width =
        peak(&desc->size) + f_max(desc->variance.start_size, desc->variance.end_size);
    return (width * sqrtf(1 + desc->aspect * desc->aspect) + peak(&desc->height)) / 2;
}

void find_timing(lofx_effect *effect) {
    trigger_tree trees[LOFX_MAX_EMITTERS];
    lofx_timing t = {.longest_step = INFINITY};
    for (int i = 0; i < effect->desc.emitter_count; i++) {
        const int index = effect->step_order[i];
        lofx_emitter *emitter = &effect->emitters[index];
        const lofx_emitter_desc *desc = emitter->desc;
        trees[index] = measure_tree(emitter, trees);
        emitter->longest_step = longest_step(emitter);
        t.longest_life = f_max(t.longest_life, trees[index].longest_life);
        t.longest_step = f_min(t.longest_step, emitter->longest_step);
        t.launch_speed = f_max(t.launch_speed, trees[index].speed);
        t.acceleration = f_max(t.acceleration, greatest_acceleration(desc));
        t.inheritance = f_max(t.inheritance, largest(desc->inherit_velocity));
        t.sprite_reach = f_max(t.sprite_reach, sprite_reach(desc));
        t.stretch = f_max(t.stretch, desc->facing == LOFX_FACING_VELOCITY ? desc->stretch : 0);
        t.wind = f_max(t.wind, v3_length(desc->wind));
        t.has_scripts |= emitter->has_speed_curve || emitter->has_orbit || emitter->has_course;
        t.has_drag |= desc->drag.max > 0;
        for (int type = 0; type < LOFX_TRIGGERS; type++) {
            t.has_sub_emitters |= emitter->targets[type] != LOFX_NO_EMITTER;
        }
    }
    effect->timing = t;
}

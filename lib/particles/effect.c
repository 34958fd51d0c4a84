/* Creates an effect from its description: checks it, links its triggers and bounds its motion. */
#include "particles/effect.h"

#include "core/vector.h"
#include "particles/kernels.h"

#include <stdio.h>
#include <string.h>

/* ---- Bounds on motion, and step lengths ----
   What stepping needs to know of an effect, from its description alone. */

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

static void find_timing(lofx_effect *effect) {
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

/* ---- Triggers ----
   The graph that triggers make among an effect's emitters and sub-effects. */

enum { UNSEEN = 0, VISITING = -1 };

typedef struct linker {
    lofx_effect *effect;
    int levels[LOFX_MAX_EMITTERS]; /* the longest chain of triggers from each, itself included */
    int ordered;
} linker;

/* A trigger, for messages: "emitters[2].on_hit". */
#define AT "emitters[%d].%s"

static bool find_target(lofx_effect *effect, int index, int type) {
    lofx_context *ctx = effect->resource.ctx;
    const char *name = emitter_trigger(&effect->descs[index], type)->emitter;
    int *target = &effect->emitters[index].targets[type];
    const char *nearest = effect->descs[0].name;
    int matches = 0;
    *target = LOFX_NO_EMITTER;
    for (int i = 0; *name && i < effect->desc.emitter_count; i++) {
        const char *other = effect->descs[i].name;
        if (strcmp(other, name) == 0) {
            *target = i;
            matches++;
        }
        if (!*nearest ||
            (*other && lofx_name_distance(name, other) < lofx_name_distance(name, nearest))) {
            nearest = other;
        }
    }
    if (matches > 1) {
        lofx_fail(ctx, LOFX_ERROR_INVALID, AT ".emitter: %d emitters are called \"%s\"", index,
                  trigger_name(type), matches, name);
    } else if (*name && !matches) {
        lofx_fail(ctx, LOFX_ERROR_INVALID,
                  AT ".emitter: none is called \"%s\"; the nearest is \"%s\"", index,
                  trigger_name(type), name, nearest);
    }
    return !*name || matches == 1;
}

static bool ends_by_itself(const lofx_effect *effect) {
    bool ends = true;
    for (int i = 0; i < effect->desc.emitter_count; i++) {
        const lofx_emitter_desc *desc = &effect->descs[i];
        ends = ends && (desc->duration.max > 0 ? !desc->loop : !emits_steadily(desc));
    }
    return ends;
}

/* The game has no id with which to stop a sub-effect, so an endless one would play for ever. */
static bool check_sub_effect(lofx_effect *effect, int index, int type) {
    lofx_context *ctx = effect->resource.ctx;
    const lofx_effect *sub = emitter_trigger(&effect->descs[index], type)->effect;
    if (sub && !ends_by_itself(sub)) {
        lofx_fail(ctx, LOFX_ERROR_INVALID,
                  AT ".effect: a sub-effect must end; give its emitters a duration and no loop",
                  index, trigger_name(type));
        return false;
    }
    if (sub && sub->nesting >= LOFX_MAX_NESTING) {
        lofx_fail(ctx, LOFX_ERROR_INVALID, AT ".effect: sub-effects nest more than %d deep", index,
                  trigger_name(type), LOFX_MAX_NESTING);
        return false;
    }
    effect->nesting = i_max(effect->nesting, sub ? sub->nesting + 1 : 0);
    return true;
}

/* Depth first, so an emitter takes its place in the order after all those that it triggers. */
static bool order_emitter(linker *l, int index) {
    lofx_context *ctx = l->effect->resource.ctx;
    int below = 0;
    l->levels[index] = VISITING;
    for (int type = 0; type < LOFX_TRIGGERS; type++) {
        const int target = l->effect->emitters[index].targets[type];
        if (target == LOFX_NO_EMITTER) {
            continue;
        }
        if (l->levels[target] == VISITING) {
            lofx_fail(ctx, LOFX_ERROR_INVALID,
                      AT ".emitter: a cycle: \"%s\" leads back to this emitter", index,
                      trigger_name(type), l->effect->descs[target].name);
            return false;
        }
        if (l->levels[target] == UNSEEN && !order_emitter(l, target)) {
            return false;
        }
        below = i_max(below, l->levels[target]);
        if (below > LOFX_MAX_NESTING) {
            lofx_fail(ctx, LOFX_ERROR_INVALID, AT ".emitter: sub-emitters nest more than %d deep",
                      index, trigger_name(type), LOFX_MAX_NESTING);
            return false;
        }
    }
    l->levels[index] = below + 1;
    l->effect->step_order[l->ordered++] = (uint8_t)index;
    return true;
}

static lofx_result link_effect(lofx_effect *effect) {
    linker l = {.effect = effect};
    bool ok = true;
    for (int i = 0; i < effect->desc.emitter_count; i++) {
        for (int type = 0; ok && type < LOFX_TRIGGERS; type++) {
            ok = find_target(effect, i, type) && check_sub_effect(effect, i, type);
        }
    }
    for (int i = 0; ok && i < effect->desc.emitter_count; i++) {
        ok = l.levels[i] != UNSEEN || order_emitter(&l, i);
    }
    if (ok) {
        find_timing(effect);
    }
    return ok ? LOFX_OK : LOFX_ERROR_INVALID;
}

/* ---- Default texture ----
   The default sprite: white, fading smoothly to nothing just inside its edge. */

enum { SIDE = 32 };

static const uint64_t soft_dot_key = 0x736f667420646f74; /* "soft dot" */

static lofx_texture *soft_dot(lofx_context *ctx) {
    lofx_texture *existing = lofx_texture_find(ctx, soft_dot_key);
    if (existing) {
        return existing;
    }
    uint8_t pixels[SIDE][SIDE][4];
    const float middle = (SIDE - 1) / 2.0f;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const lofx_vec3 offset = v3((float)x / middle - 1, (float)y / middle - 1, 0);
            const float inside = f_max(1 - v3_dot(offset, offset), 0);
            memset(pixels[y][x], (int)lrintf(inside * inside * 255), 4);
        }
    }
    lofx_texture_desc desc = lofx_texture_defaults();
    desc.width = desc.height = SIDE;
    desc.pixels = (const uint8_t *)pixels;
    desc.premultiplied = true;
    desc.key = soft_dot_key;
    return lofx_texture_create(ctx, &desc);
}

/* ---- Creation ---- */

static lofx_result check_desc(lofx_context *ctx, const lofx_effect_desc *desc) {
    if (!desc->emitters || desc->emitter_count < 1 || desc->emitter_count > LOFX_MAX_EMITTERS) {
        return lofx_fail(ctx, LOFX_ERROR_INVALID,
                         "emitters: there are %d; there must be from 1 to %d",
                         desc->emitters ? desc->emitter_count : 0, LOFX_MAX_EMITTERS);
    }
    lofx_result result = lofx_params_check(ctx, lofx_effect_params(), desc, "");
    for (int i = 0; result == LOFX_OK && i < desc->emitter_count; i++) {
        char path[32];
        snprintf(path, sizeof path, "emitters[%d]", i);
        result = lofx_emitter_check(ctx, &desc->emitters[i], path);
    }
    return result;
}

/* A ribbon shows its whole region, whatever the flipbook. One with seams is not trimmed. */
static bool study_texture(lofx_context *ctx, lofx_emitter *emitter) {
    const lofx_emitter_desc *desc = emitter->desc;
    const bool is_ribbon = desc->facing == LOFX_FACING_RIBBON;
    const lofx_frames frames = {emitter->texture, desc->region,
                                is_ribbon ? 1 : desc->flipbook.columns,
                                is_ribbon ? 1 : desc->flipbook.rows};
    lofx_emitter_set_seams(emitter, lofx_find_seams(&frames));
    if (!lofx_can_outline(&frames) || (is_ribbon && emitter->seams.least > 0)) {
        return true;
    }
    emitter->outlines = lofx_outlines_share(ctx, &frames);
    return emitter->outlines != NULL;
}

/* False if there is no memory for its look. The references are taken either way. */
static bool add_emitter(lofx_effect *effect, const lofx_emitter_desc *desc) {
    const int index = effect->desc.emitter_count++;
    lofx_emitter *emitter = &effect->emitters[index];
    effect->descs[index] = *desc;
    lofx_emitter_prepare(emitter, &effect->descs[index]);
    effect->has_local |= desc->space == LOFX_SPACE_LOCAL;
    effect->has_planar |= desc->planar;
    effect->has_decals |= emitter->is_decal;
    effect->has_weather |= emitter->is_weather;
    effect->cannot_sleep |= emitter->is_tracer;
    effect->reach = f_max(effect->reach, emitter->reach);
    effect->birth_radius = f_max(effect->birth_radius, emitter->birth_radius);
    for (int type = 0; type < LOFX_TRIGGERS; type++) {
        const lofx_trigger *trigger = emitter_trigger(desc, type);
        effect->cannot_sleep |= trigger_queues_event(trigger) || trigger->effect;
        lofx_resource_retain(trigger->effect);
    }
    lofx_resource_retain(desc->texture);
    emitter->texture = desc->texture ? desc->texture : soft_dot(effect->resource.ctx);
    return emitter->texture && study_texture(effect->resource.ctx, emitter);
}

lofx_effect *lofx_effect_create(lofx_context *ctx, const lofx_effect_desc *desc) {
    if (check_desc(ctx, desc) != LOFX_OK) {
        return NULL;
    }
    const size_t count = (size_t)desc->emitter_count;
    lofx_effect *effect = lofx_resource_create(ctx, sizeof *effect + count * sizeof(lofx_emitter));
    if (!effect) {
        return NULL;
    }
    effect->descs = lofx_alloc(ctx, count, sizeof(lofx_emitter_desc));
    effect->desc = *desc;
    effect->desc.emitters = effect->descs;
    effect->desc.emitter_count = 0;
    bool ok = effect->descs != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        ok = add_emitter(effect, &desc->emitters[i]);
    }
    if (!ok || link_effect(effect) != LOFX_OK) {
        lofx_effect_destroy(effect);
        return NULL;
    }
    return effect;
}

void lofx_effect_destroy(lofx_effect *effect) {
    if (effect && effect->resource.references == 1) {
        for (int i = 0; i < effect->desc.emitter_count; i++) {
            lofx_resource_release(effect->emitters[i].outlines);
            lofx_texture_destroy(effect->emitters[i].texture);
            for (int type = 0; type < LOFX_TRIGGERS; type++) {
                lofx_effect_destroy(emitter_trigger(&effect->descs[i], type)->effect);
            }
        }
        lofx_free(effect->resource.ctx, effect->descs);
    }
    lofx_resource_release(effect);
}

const lofx_effect_desc *lofx_effect_get_desc(const lofx_effect *effect) { return &effect->desc; }

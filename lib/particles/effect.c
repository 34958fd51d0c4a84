/* Creates an effect from its description: checks it, links its triggers and bounds its motion. */
#include "particles/effect.h"

#include "core/vector.h"
#include "draw/texture.h"
#include "particles/builtin_meshes.h"
#include "particles/kernels.h"
#include "particles/soft.h"
#include "particles/trail_links.h"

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

/* The most that named values can make of its size and its speed. */
static lofx_multipliers largest_multipliers(const lofx_emitter_desc *desc) {
    lofx_multipliers most = {.size = 1, .speed = 1};
    for (const lofx_mapping *m = desc->mappings; m < desc->mappings + desc->mapping_count; m++) {
        most.size *= f_max(f_max(m->low.size, m->high.size), 1);
        most.speed *= f_max(f_max(m->low.speed, m->high.speed), 1);
    }
    return most;
}

static float own_speed(const lofx_emitter_desc *desc) {
    const float launch = largest(desc->speed.value) * largest_multipliers(desc).speed;
    const float orbit =
        peak(&desc->orbit.radius) * (largest(desc->orbit.speed) * (LOFX_PI / 180) +
                                     2 / f_max(desc->lifetime.min, LOFX_LONGEST_STEP));
    const float course = peak(&desc->course.speed) + peak(&desc->course.x) + peak(&desc->course.y);
    const lofx_homing *homing = &desc->homing;
    const float homes =
        homing->speed > 0 ? homing->speed + homing->acceleration * desc->lifetime.max : 0;
    return (launch + orbit + course) * largest_key(&desc->speed) + homes;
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

/* Weather that wraps meets other forces and surfaces at once. So one step may take it across only a
   little of the volume's shortest side. */
static float longest_weather_step(const lofx_emitter_desc *desc) {
    const bool depends_on_place = desc->turbulence.strength > 0 || desc->attractor.strength != 0 ||
                                  has_vortex(desc) || has_radial_forces(desc) ||
                                  desc->collision.response != LOFX_RESPONSE_NONE;
    const float sides[] = {desc->weather.x, desc->weather.y, desc->weather.z};
    float step = INFINITY;
    for (int i = 0; i < 3 && depends_on_place; i++) {
        if (sides[i] > 0) {
            const float speed = own_speed(desc) + v3_length(desc->wind) +
                                sqrtf(2 * greatest_acceleration(desc) * sides[i]);
            step = f_min(step, sides[i] / f_max(16 * speed, 1e-3f));
        }
    }
    return f_max(step, shortest_split);
}

/* Gravity, drag and an orbit are exact over any step. The world's gravity may have a centre, and
   then is not. Other forces get a quarter of a radian. */
static float longest_step(const lofx_emitter *emitter) {
    const lofx_emitter_desc *desc = emitter->desc;
    float step = emitter->is_tracer ? INFINITY : longest_weather_step(desc);
    if (desc->collision.response != LOFX_RESPONSE_NONE || desc->min_count > 0 ||
        desc->world_gravity != 0) {
        step = f_min(step, LOFX_LONGEST_STEP);
    }
    if (emitter->trails) { /* their points lie on a curve that is fitted to each step */
        step = f_min(step, LOFX_LONGEST_STEP / 2);
    }
    if (emitter->has_speed_curve || emitter->has_course) {
        step = f_min(step, f_max(desc->lifetime.min / 12, LOFX_LONGEST_STEP / 2));
    }
    if (emitter->has_homing) {
        step = f_min(step, f_clamp(desc->homing.turn_time / 24, 1.0f / 55, LOFX_LONGEST_STEP / 2));
    }
    if (emitter->has_speed_limit) { /* at the limit, gravity turns a path instead */
        const float gravity =
            v3_length(desc->gravity) + fabsf(desc->world_gravity) * LOFX_EARTH_GRAVITY;
        const float turning = 0.25f * desc->max_speed / f_max(gravity, 1e-3f);
        step = f_min(step, f_clamp(turning, shortest_split, LOFX_LONGEST_STEP / 2));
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
    return (width * sqrtf(1 + desc->aspect * desc->aspect) + peak(&desc->height)) / 2 *
           largest_multipliers(desc).size * f_max(peak(&desc->by_speed.size), 1);
}

static void find_timing(lofx_effect *effect) {
    trigger_tree trees[LOFX_MAX_EMITTERS];
    lofx_timing t = {.longest_step = INFINITY};
    for (int i = 0; i < effect->desc.emitter_count; i++) {
        const int index = effect->step_order[i];
        lofx_emitter *emitter = &effect->emitters[index];
        const lofx_emitter_desc *desc = emitter->desc;
        trees[index] = measure_tree(emitter, trees);
        trees[index].longest_life += lofx_trails_outlast(effect, emitter);
        emitter->longest_step = longest_step(emitter);
        t.longest_life = f_max(t.longest_life, trees[index].longest_life);
        t.longest_step = f_min(t.longest_step, emitter->longest_step);
        t.launch_speed = f_max(t.launch_speed, trees[index].speed);
        t.acceleration = f_max(t.acceleration, greatest_acceleration(desc));
        t.world_gravity =
            f_max(t.world_gravity, fabsf(desc->world_gravity) * largest_key(&desc->speed));
        t.inheritance = f_max(t.inheritance, largest(desc->inherit_velocity));
        t.sprite_reach = f_max(t.sprite_reach, sprite_reach(desc) * emitter->reach_factor);
        t.stretch =
            f_max(t.stretch,
                  desc->facing == LOFX_FACING_VELOCITY ? desc->stretch * emitter->reach_factor : 0);
        t.wind = f_max(t.wind, v3_length(desc->wind));
        t.has_scripts |= emitter->has_speed_curve || emitter->has_orbit || emitter->has_course ||
                         emitter->has_homing;
        t.has_min_count |= desc->min_count > 0;
        t.has_drag |= desc->drag.max > 0;
        for (int type = 0; type < LOFX_TRIGGERS; type++) {
            t.has_sub_emitters |= emitter->targets[type] != LOFX_NO_EMITTER;
        }
    }
    effect->timing = t;
}

/* ---- Named values ----
   A value or a mapping with no name does nothing, so an editor can add one and then name it. */

static lofx_result check_values(lofx_context *ctx, const lofx_effect_desc *desc) {
    for (int i = 0; i < desc->value_count; i++) {
        const char *name = desc->values[i].name;
        if (*name && lofx_find_value(desc, name) != i) {
            return lofx_fail(ctx, LOFX_ERROR_INVALID,
                             "values[%d].name: another value is called \"%s\"", i, name);
        }
    }
    for (int i = 0; i < desc->emitter_count; i++) {
        for (int m = 0; m < desc->emitters[i].mapping_count; m++) {
            const char *name = desc->emitters[i].mappings[m].value;
            if (*name && lofx_find_value(desc, name) < 0) {
                return lofx_fail(
                    ctx, LOFX_ERROR_INVALID,
                    "emitters[%d].mappings[%d].value: the effect's values have none called \"%s\"",
                    i, m, name);
            }
        }
    }
    return LOFX_OK;
}

static void link_mappings(const lofx_effect *effect, lofx_emitter *emitter) {
    for (int i = 0; i < emitter->desc->mapping_count; i++) {
        emitter->mapped_values[i] =
            lofx_find_value(&effect->desc, emitter->desc->mappings[i].value);
    }
}

/* ---- Triggers ----
   The graph that triggers make among an effect's emitters and sub-effects. */

enum { UNSEEN = 0, VISITING = -1 };

typedef struct linker {
    lofx_context *ctx;
    const lofx_effect_desc *desc;
    lofx_links *links;
    int levels[LOFX_MAX_EMITTERS]; /* the longest chain of triggers from each, itself included */
    int ordered;
} linker;

/* A trigger, for messages: "emitters[2].on_hit". */
#define AT "emitters[%d].%s"

static const char *nearest_name(const lofx_effect_desc *desc, const char *name) {
    const char *nearest = "";
    for (int i = 0; i < desc->emitter_count; i++) {
        const char *other = desc->emitters[i].name;
        if (!*nearest ||
            (*other && lofx_name_distance(name, other) < lofx_name_distance(name, nearest))) {
            nearest = other;
        }
    }
    return nearest;
}

static bool find_target(const linker *l, int index, int type) {
    const lofx_emitter_desc *from = &l->desc->emitters[index];
    const char *name = has_births(from) ? emitter_trigger(from, type)->emitter : "";
    int *target = &l->links->targets[index][type];
    int matches = 0;
    *target = LOFX_NO_EMITTER;
    for (int i = 0; *name && i < l->desc->emitter_count; i++) {
        if (strcmp(l->desc->emitters[i].name, name) == 0) {
            *target = i;
            matches++;
        }
    }
    if (matches > 1) {
        lofx_fail(l->ctx, LOFX_ERROR_INVALID, AT ".emitter: %d emitters are called \"%s\"", index,
                  trigger_name(type), matches, name);
    } else if (*name && !matches) {
        lofx_fail(l->ctx, LOFX_ERROR_INVALID,
                  AT ".emitter: none is called \"%s\"; the nearest is \"%s\"", index,
                  trigger_name(type), name, nearest_name(l->desc, name));
    }
    return !*name || matches == 1;
}

/* The game has no id with which to stop a sub-effect, so an endless one would play for ever. */
static bool check_sub_effect(const linker *l, int index, int type) {
    const lofx_effect *sub = emitter_trigger(&l->desc->emitters[index], type)->effect;
    if (sub && sub->longest_run == INFINITY) {
        lofx_fail(l->ctx, LOFX_ERROR_INVALID,
                  AT ".effect: a sub-effect must end; give its emitters a duration and no loop",
                  index, trigger_name(type));
        return false;
    }
    if (sub && sub->nesting >= LOFX_MAX_NESTING) {
        lofx_fail(l->ctx, LOFX_ERROR_INVALID, AT ".effect: sub-effects nest more than %d deep",
                  index, trigger_name(type), LOFX_MAX_NESTING);
        return false;
    }
    return true;
}

/* Depth first, so an emitter takes its place in the order after all those that it triggers. */
static bool order_emitter(linker *l, int index) {
    int below = 0;
    l->levels[index] = VISITING;
    for (int type = 0; type < LOFX_TRIGGERS; type++) {
        const int target = l->links->targets[index][type];
        if (target == LOFX_NO_EMITTER) {
            continue;
        }
        if (l->levels[target] == VISITING) {
            lofx_fail(l->ctx, LOFX_ERROR_INVALID,
                      AT ".emitter: a cycle: \"%s\" leads back to this emitter", index,
                      trigger_name(type), l->desc->emitters[target].name);
            return false;
        }
        if (l->levels[target] == UNSEEN && !order_emitter(l, target)) {
            return false;
        }
        below = i_max(below, l->levels[target]);
        if (below > LOFX_MAX_NESTING) {
            lofx_fail(l->ctx, LOFX_ERROR_INVALID,
                      AT ".emitter: sub-emitters nest more than %d deep", index, trigger_name(type),
                      LOFX_MAX_NESTING);
            return false;
        }
    }
    l->levels[index] = below + 1;
    l->links->step_order[l->ordered++] = (uint8_t)index;
    return true;
}

static lofx_result find_links(lofx_context *ctx, const lofx_effect_desc *desc, lofx_links *links) {
    linker l = {.ctx = ctx, .desc = desc, .links = links};
    bool ok = true;
    for (int i = 0; i < desc->emitter_count; i++) {
        for (int type = 0; ok && type < LOFX_TRIGGERS; type++) {
            ok = find_target(&l, i, type) && check_sub_effect(&l, i, type);
        }
    }
    for (int i = 0; i < desc->emitter_count; i++) { /* trails move on before they get new points */
        if (is_trail(&desc->emitters[i])) {
            l.levels[i] = 1;
            links->step_order[l.ordered++] = (uint8_t)i;
        }
    }
    for (int i = 0; ok && i < desc->emitter_count; i++) {
        ok = l.levels[i] != UNSEEN || order_emitter(&l, i);
    }
    return ok ? LOFX_OK : LOFX_ERROR_INVALID;
}

static double last_birth(const lofx_emitter *emitter) {
    const lofx_emitter_desc *desc = emitter->desc;
    const float time = f_max(desc->duration.max, emitter->last_burst_time);
    return (double)(ends_by_itself(desc) ? desc->delay.max + time : INFINITY);
}

void lofx_effect_measure_run(lofx_effect *effect) {
    double lives[LOFX_MAX_EMITTERS]; /* from a birth until all that it sets off is over */
    effect->nesting = 0;
    effect->longest_run = 0;
    for (int i = 0; i < effect->desc.emitter_count; i++) {
        const int index = effect->step_order[i];
        const lofx_emitter *emitter = &effect->emitters[index];
        const lofx_emitter_desc *desc = emitter->desc;
        const float flight = emitter->is_tracer ? desc->tracer.range / desc->tracer.speed : 0;
        double after = (double)lofx_trails_outlast(effect, emitter);
        for (int type = 0; type < LOFX_TRIGGERS; type++) {
            const lofx_effect *sub = emitter_trigger(desc, type)->effect;
            const int target = emitter->targets[type];
            after = fmax(after, target != LOFX_NO_EMITTER ? lives[target] : 0);
            after = fmax(after, sub ? sub->longest_run : 0);
            effect->nesting = i_max(effect->nesting, sub ? sub->nesting + 1 : 0);
        }
        lives[index] = (double)flight + (double)desc->lifetime.max + after;
        effect->longest_run = fmax(effect->longest_run, last_birth(emitter) + lives[index]);
    }
}

static void sum_up_emitters(lofx_effect *effect) {
    effect->has_local = effect->has_planar = effect->has_decals = effect->has_weather = false;
    effect->cannot_sleep = effect->has_opaque_meshes = effect->has_sweeps = false;
    effect->reach = effect->birth_radius = 0;
    for (int i = 0; i < effect->desc.emitter_count; i++) {
        const lofx_emitter *emitter = &effect->emitters[i];
        effect->has_local |= moves_with_effect(emitter->desc);
        effect->has_planar |= emitter->desc->planar;
        effect->has_decals |= emitter->is_decal;
        effect->has_opaque_meshes |= emitter->can_be_opaque;
        effect->has_weather |= emitter->is_weather;
        effect->cannot_sleep |=
            emitter->is_tracer || is_beam(emitter->desc) || is_sweep(emitter->desc);
        effect->has_sweeps |= is_sweep(emitter->desc);
        effect->reach = f_max(effect->reach, emitter->reach);
        effect->birth_radius = f_max(effect->birth_radius, emitter->birth_radius);
        for (int type = 0; type < LOFX_TRIGGERS; type++) {
            const lofx_trigger *trigger = emitter_trigger(emitter->desc, type);
            effect->cannot_sleep |= trigger_queues_event(trigger) || trigger->effect;
        }
    }
}

static void find_causes_of_births(lofx_effect *effect) {
    lofx_emitter *const end = effect->emitters + effect->desc.emitter_count;
    for (lofx_emitter *e = effect->emitters; e < end; e++) {
        e->stands_on_hits = false;
        e->has_other_births = emits_steadily(e->desc) || e->desc->burst_count > 0;
    }
    for (const lofx_emitter *e = effect->emitters; e < end; e++) {
        for (int type = 0; type < LOFX_TRIGGERS; type++) {
            if (e->targets[type] != LOFX_NO_EMITTER) {
                lofx_emitter *target = &effect->emitters[e->targets[type]];
                const lofx_facing facing = target->desc->facing;
                const bool stands = facing == LOFX_FACING_FLAT || facing == LOFX_FACING_AXIS;
                target->stands_on_hits |= type == LOFX_EVENT_HIT && stands;
                target->has_other_births |= type != LOFX_EVENT_HIT;
            }
        }
    }
}

void lofx_effect_link(lofx_effect *effect, const lofx_links *links) {
    for (int i = 0; i < effect->desc.emitter_count; i++) {
        memcpy(effect->emitters[i].targets, links->targets[i], sizeof links->targets[i]);
        effect->step_order[i] = links->step_order[i];
        link_mappings(effect, &effect->emitters[i]);
    }
    lofx_trails_link(effect);
    sum_up_emitters(effect);
    find_causes_of_births(effect);
    find_timing(effect);
    lofx_effect_measure_run(effect);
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

static const uint64_t square_key = 0x6120737175617265; /* "a square" */

/* The default sprite of pixel art. */
static lofx_texture *square(lofx_context *ctx) {
    static const uint8_t white[] = {255, 255, 255, 255};
    const lofx_texture_desc desc = {.width = 1, .height = 1, .pixels = white, .key = square_key};
    lofx_texture *existing = lofx_texture_find(ctx, square_key);
    return existing ? existing : lofx_texture_create(ctx, &desc);
}

/* A new reference to the texture that an emitter is drawn with. */
static lofx_texture *take_texture(lofx_context *ctx, const lofx_emitter_desc *desc) {
    const bool is_nearest = desc->filter == LOFX_FILTER_NEAREST;
    lofx_texture *texture = lofx_reel_take_texture(desc);
    if (!desc->texture) {
        texture = is_nearest ? square(ctx) : soft_dot(ctx);
    }
    if (!texture || !is_nearest) {
        return texture;
    }
    lofx_texture *nearest = lofx_texture_share_nearest(texture);
    lofx_texture_destroy(texture);
    return nearest;
}

/* ---- Assets ---- */

/* A ribbon shows its whole region, whatever the flipbook. One with seams is not trimmed, and nor
   is pixel art. */
static bool study_texture(lofx_context *ctx, lofx_emitter_assets *assets,
                          const lofx_emitter_desc *desc) {
    const bool is_ribbon = draws_strips(desc);
    const lofx_reel reel = lofx_reel_of(desc);
    const lofx_frames frames = {assets->texture, reel.region, is_ribbon ? 1 : reel.columns,
                                is_ribbon ? 1 : reel.rows};
    assets->seams = lofx_find_seams(&frames);
    if (draws_meshes(desc) || desc->filter == LOFX_FILTER_NEAREST || !lofx_can_outline(&frames) ||
        (is_ribbon && assets->seams.least > 0)) {
        return true;
    }
    assets->outlines = lofx_outlines_share(ctx, &frames);
    return assets->outlines != NULL;
}

static bool shows_same_frames(const lofx_emitter_desc *a, const lofx_emitter_desc *b) {
    return a->texture == b->texture && a->filter == b->filter && !DESC_DIFFERS(a, b, region) &&
           a->flipbook.columns == b->flipbook.columns && a->flipbook.rows == b->flipbook.rows &&
           lofx_reels_blend_alike(a, b) && draws_meshes(a) == draws_meshes(b) &&
           draws_strips(a) == draws_strips(b);
}

/* Of a flipbook, it looks at the first, the middle and the last frame. */
static bool can_be_opaque(const lofx_emitter_assets *assets, const lofx_emitter_desc *desc) {
    const lofx_reel reel = lofx_reel_of(desc);
    const float width = reel.region.width / (float)reel.columns;
    const float height = reel.region.height / (float)reel.rows;
    bool is_opaque = assets->model && assets->texture && desc->blend == LOFX_PARTICLE_ALPHA;
    for (int i = 0; is_opaque && desc->texture && i < i_min(reel.count, 3); i++) {
        const int frame = reel.first + i * reel.count / 2 - i / 2;
        const int row = frame / reel.columns;
        const lofx_rect region = {reel.region.x + (float)(frame % reel.columns) * width,
                                  reel.region.y + (float)row * height, width, height};
        is_opaque =
            lofx_model_is_opaque_in(assets->model, lofx_texture_get_info(assets->texture), region);
    }
    return is_opaque;
}

/* `studied` is an emitter that shows the same frames, or NULL. */
static bool take_models(lofx_context *ctx, lofx_emitter_assets *assets,
                        const lofx_emitter_desc *desc, const lofx_emitter *studied) {
    const bool is_taken = lofx_take_model(ctx, &assets->model, desc->model, desc->mesh);
    const bool is_known = studied && studied->held_model == assets->model &&
                          studied->desc->blend == desc->blend &&
                          studied->desc->flipbook.first_frame == desc->flipbook.first_frame &&
                          studied->desc->flipbook.frame_count == desc->flipbook.frame_count;
    assets->can_be_opaque =
        is_known ? studied->can_be_opaque : draws_meshes(desc) && can_be_opaque(assets, desc);
    const lofx_shape *shape = &desc->shape;
    const lofx_mesh_type surface = shape->type == LOFX_SHAPE_MESH ? shape->mesh : LOFX_MESH_NONE;
    return lofx_take_model(ctx, &assets->surface, shape->model, surface) && is_taken;
}

bool lofx_assets_take(lofx_context *ctx, lofx_emitter_assets *assets, const lofx_emitter_desc *desc,
                      const lofx_emitter *old) {
    const bool is_studied = old && shows_same_frames(old->desc, desc);
    *assets = is_studied ? lofx_assets_of(old) : (lofx_emitter_assets){0};
    lofx_resource_retain(assets->texture);
    lofx_resource_retain(assets->outlines);
    for (int type = 0; type < LOFX_TRIGGERS; type++) {
        assets->sub_effects[type] = emitter_trigger(desc, type)->effect;
        lofx_resource_retain(assets->sub_effects[type]);
    }
    if (!assets->texture) {
        assets->texture = take_texture(ctx, desc);
    }
    assets->given_texture = desc->texture;
    lofx_resource_retain(assets->given_texture);
    const bool has_models = take_models(ctx, assets, desc, is_studied ? old : NULL);
    assets->image = desc->shape.image;
    lofx_resource_retain(assets->image);
    const bool has_pixels =
        lofx_pixel_table_take(ctx, &assets->pixels, &desc->shape, old ? old->pixels : NULL);
    assets->soft_program = desc->soft_distance > 0 ? lofx_soft_program(ctx) : NULL;
    return has_models && has_pixels && (desc->soft_distance == 0 || assets->soft_program) &&
           (is_studied || (assets->texture && study_texture(ctx, assets, desc)));
}

void lofx_assets_release(const lofx_emitter_assets *assets) {
    lofx_resource_release(assets->outlines);
    lofx_program_destroy(assets->soft_program);
    lofx_texture_destroy(assets->texture);
    lofx_texture_destroy(assets->given_texture);
    lofx_model_destroy(assets->model);
    lofx_model_destroy(assets->surface);
    lofx_texture_destroy(assets->image);
    lofx_resource_release(assets->pixels);
    for (int type = 0; type < LOFX_TRIGGERS; type++) {
        lofx_effect_destroy(assets->sub_effects[type]);
    }
}

lofx_emitter_assets lofx_assets_of(const lofx_emitter *emitter) {
    lofx_emitter_assets assets = {.texture = emitter->texture,
                                  .outlines = emitter->outlines,
                                  .seams = emitter->seams,
                                  .soft_program = emitter->soft_program,
                                  .given_texture = emitter->desc->texture,
                                  .model = emitter->held_model,
                                  .surface = emitter->surface,
                                  .image = emitter->desc->shape.image,
                                  .pixels = emitter->pixels};
    for (int type = 0; type < LOFX_TRIGGERS; type++) {
        assets.sub_effects[type] = emitter_trigger(emitter->desc, type)->effect;
    }
    return assets;
}

/* ---- Creation ---- */

lofx_result lofx_effect_check(lofx_context *ctx, const lofx_effect_desc *desc, uint64_t unchecked,
                              lofx_links *links) {
    if (!desc->emitters || desc->emitter_count < 1 || desc->emitter_count > LOFX_MAX_EMITTERS) {
        lofx_fail(ctx, LOFX_ERROR_INVALID, "emitters: there are %d; there must be from 1 to %d",
                  desc->emitters ? desc->emitter_count : 0, LOFX_MAX_EMITTERS);
        return LOFX_ERROR_INVALID;
    }
    lofx_result result = lofx_params_check(ctx, lofx_effect_params(), desc, "");
    for (int i = 0; result == LOFX_OK && i < desc->emitter_count; i++) {
        if (unchecked >> i & 1) {
            char path[32];
            snprintf(path, sizeof path, "emitters[%d]", i);
            result = lofx_emitter_check(ctx, &desc->emitters[i], path);
        }
    }
    result = result == LOFX_OK ? check_values(ctx, desc) : result;
    result = result == LOFX_OK ? lofx_trails_check(ctx, desc) : result;
    return result == LOFX_OK ? find_links(ctx, desc, links) : result;
}

void lofx_effect_set_emitter(lofx_effect *effect, int index, const lofx_emitter_desc *desc,
                             const lofx_emitter_assets *assets) {
    lofx_emitter *emitter = &effect->emitters[index];
    effect->descs[index] = *desc;
    *emitter = (lofx_emitter){.texture = assets->texture,
                              .outlines = assets->outlines,
                              .soft_program = assets->soft_program,
                              .pixels = assets->pixels,
                              .surface = assets->surface,
                              .held_model = assets->model,
                              .model = draws_meshes(desc) ? assets->model : NULL,
                              .can_be_opaque = assets->can_be_opaque};
    lofx_emitter_prepare(emitter, &effect->descs[index]);
    lofx_emitter_set_seams(emitter, assets->seams);
}

lofx_effect *lofx_effect_create(lofx_context *ctx, const lofx_effect_desc *desc) {
    lofx_links links;
    if (lofx_effect_check(ctx, desc, UINT64_MAX, &links) != LOFX_OK) {
        return NULL;
    }
    const size_t count = (size_t)desc->emitter_count;
    lofx_effect *effect = lofx_resource_create(ctx, sizeof *effect + count * sizeof(lofx_emitter));
    if (!effect) {
        return NULL;
    }
    effect->resource.kind = LOFX_RESOURCE_EFFECT;
    effect->descs = lofx_alloc(ctx, count, sizeof(lofx_emitter_desc));
    effect->desc = *desc;
    effect->desc.emitters = effect->descs;
    effect->desc.emitter_count = 0;
    bool ok = effect->descs != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        lofx_emitter_assets assets;
        ok = lofx_assets_take(ctx, &assets, &desc->emitters[i], NULL);
        lofx_effect_set_emitter(effect, effect->desc.emitter_count++, &desc->emitters[i], &assets);
    }
    if (!ok) {
        lofx_effect_destroy(effect);
        return NULL;
    }
    lofx_effect_link(effect, &links);
    return effect;
}

void lofx_effect_destroy(lofx_effect *effect) {
    if (effect && effect->resource.references == 1) {
        for (int i = 0; i < effect->desc.emitter_count; i++) {
            const lofx_emitter_assets assets = lofx_assets_of(&effect->emitters[i]);
            lofx_assets_release(&assets);
        }
        lofx_free(effect->resource.ctx, effect->descs);
    }
    lofx_resource_release(effect);
}

const lofx_effect_desc *lofx_effect_get_desc(const lofx_effect *effect) { return &effect->desc; }

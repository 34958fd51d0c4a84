/* Creates and frees effect instances, and keeps their transforms. */
#include "particles/instance.h"

#include "core/random.h"
#include "particles/ribbon.h"
#include "particles/world.h"

/* ---- Transform ----
   Moves an instance, and with it the particles that must follow. Particles are kept relative to
   their instance's origin, which stays near it: far from zero, a float is too coarse for one step
   of a slow particle. */

lofx_pose lofx_pose_between(lofx_pose from, lofx_pose to, float fraction) {
    const lofx_quat a = from.orientation;
    const lofx_quat b = to.orientation;
    const lofx_vec3 axis = v3_mix(quat_axis(a), quat_axis(b), fraction);
    const lofx_quat between = {axis.x, axis.y, axis.z, f_mix(a.w, b.w, fraction)};
    return (lofx_pose){v3_mix(from.position, to.position, fraction),
                       quat_equal(a, b) ? b : quat_unit(between)};
}

/* In multiples of an instance's scale: how far it may be from its origin, and the longest jump that
   the particles which it leaves behind can stand being measured across. */
static const float max_origin_distance = 32;
static const float longest_jump = 1024;

/* The images of the three axes. */
typedef struct basis {
    lofx_vec3 x, y, z;
} basis;

/* Undoes one orientation, scales along the effect's own axes, and applies the other. */
static basis basis_between(lofx_quat from, lofx_quat to, lofx_vec3 growth) {
    const bool is_even = growth.x == growth.y && growth.x == growth.z;
    lofx_vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    if (is_even) {
        const lofx_quat turn = quat_equal(from, to)
                                   ? (lofx_quat){0, 0, 0, 1}
                                   : quat_unit(quat_multiply(to, quat_inverse(from)));
        for (int i = 0; i < 3; i++) {
            axes[i] = quat_rotate(turn, v3_scale(axes[i], growth.x));
        }
    } else {
        for (int i = 0; i < 3; i++) {
            axes[i] = quat_rotate(to, v3_mul(quat_rotate(quat_inverse(from), axes[i]), growth));
        }
    }
    return (basis){axes[0], axes[1], axes[2]};
}

static inline lofx_vec3 image_of(const basis *b, lofx_vec3 v) {
    return v3_add_scaled(v3_add_scaled(v3_scale(b->x, v.x), b->y, v.y), b->z, v.z);
}

static void transform_vectors(float (*streams)[LOFX_BLOCK], int count, basis b, lofx_vec3 from,
                              lofx_vec3 to) {
    for (int i = 0; i < count; i++) {
        const lofx_vec3 v = v3_sub(v3(streams[0][i], streams[1][i], streams[2][i]), from);
        const lofx_vec3 moved = v3_flush(v3_add(image_of(&b, v), to));
        streams[0][i] = moved.x;
        streams[1][i] = moved.y;
        streams[2][i] = moved.z;
    }
}

static void transform_particles(const lofx_pool *pool, lofx_emitter_instance *em, basis b,
                                lofx_vec3 from, lofx_vec3 to) {
    const lofx_vec3 none = {0};
    for (lofx_reader r = chain_reader(pool, &em->chain); reader_advance(&r);) {
        transform_vectors(r.block->position, r.count, b, from, to);
        transform_vectors(r.block->velocity, r.count, b, none, none);
    }
    em->tip = image_of(&b, em->tip);
}

static void translate_particles(const lofx_pool *pool, const lofx_emitter_instance *em,
                                lofx_vec3 offset) {
    for (lofx_reader r = chain_reader(pool, &em->chain); reader_advance(&r);) {
        for (int i = 0; i < r.count; i++) {
            r.block->position[0][i] += offset.x;
            r.block->position[1][i] += offset.y;
            r.block->position[2][i] += offset.z;
        }
    }
}

static bool is_within(lofx_vec3 a, lofx_vec3 b, float reach) {
    const lofx_vec3 apart = v3_abs(v3_sub(a, b));
    return f_max(f_max(apart.x, apart.y), apart.z) <= reach;
}

static lofx_vec3 first_origin(lofx_vec3 position, float scale) {
    return is_within(position, v3(0, 0, 0), max_origin_distance * scale) ? v3(0, 0, 0) : position;
}

static bool leaves_particles(const lofx_effect_instance *instance) {
    const lofx_emitter_instance *em = instance->emitters;
    while (em && (em->chain.count == 0 || moves_with_effect(em->emitter->desc))) {
        em = em->next;
    }
    return em != NULL;
}

/* After a long jump, the origin waits for the particles that were left behind to die. */
static lofx_vec3 choose_origin(lofx_effect_instance *instance, lofx_vec3 position, float scale) {
    const bool waits =
        !is_within(position, instance->origin, longest_jump * scale) && leaves_particles(instance);
    if (waits && instance->origin_due == 0) {
        instance->origin_due = instance->age + (double)instance->effect->timing.longest_life + 1e-3;
    }
    if (waits && instance->age < instance->origin_due) {
        return instance->origin;
    }
    instance->origin_due = 0;
    return is_within(position, instance->origin, max_origin_distance * scale) ? instance->origin
                                                                              : position;
}

bool lofx_transform_affects_particles(const lofx_effect_instance *instance, float scale,
                                      lofx_vec3 mirror) {
    return scale / instance->scale != 1 || !v3_equal(mirror, instance->mirror) ||
           instance->effect->has_local;
}

void lofx_instance_set_transform(lofx_world *world, lofx_effect_instance *instance, lofx_pose pose,
                                 float scale, lofx_vec3 mirror) {
    const lofx_vec3 growth = v3_scale(v3_mul(mirror, instance->mirror), scale / instance->scale);
    if (lofx_transform_affects_particles(instance, scale, mirror)) {
        instance->bounds_state = BOUNDS_UNKNOWN;
    }
    const lofx_vec3 origin = choose_origin(instance, pose.position, scale);
    const lofx_vec3 offset = v3_sub(instance->origin, origin);
    for (lofx_emitter_instance *em = instance->emitters; em; em = em->next) {
        if (moves_with_effect(em->emitter->desc)) {
            transform_particles(&world->pool, em,
                                basis_between(instance->pose.orientation, pose.orientation, growth),
                                v3_sub(instance->pose.position, instance->origin),
                                v3_sub(pose.position, origin));
            instance->spawn_center = em->chain.count ? pose.position : instance->spawn_center;
        } else if (!v3_is_zero(offset)) {
            translate_particles(&world->pool, em, offset);
        }
    }
    instance->eddies.position = v3_add(instance->eddies.position, offset);
    instance->origin = origin;
    instance->pose = pose;
    instance->scale = scale;
    instance->mirror = mirror;
}

void lofx_instance_jump(const lofx_world *world, lofx_effect_instance *instance) {
    for (lofx_emitter_instance *em = instance->emitters; em; em = em->next) {
        if (!moves_with_effect(em->emitter->desc)) {
            lofx_strand_end(world, instance, em, instance->stepped);
        }
    }
    instance->stepped = instance->pose;
}

/* ---- Velocity from moves ---- */

/* In seconds. A longer wait between moves is a stop. */
static const float longest_gap = 0.15f;
static const float longest_beat = 0.3f; /* between the game's two rates */
static const float smoothing = 0.06f;   /* of each stage */

/* One sudden change of speed is a start, a stop or a blow. One that is soon undone is a beat. */
static void watch_for_jerks(lofx_velocity_filter *filter, float speed, float dt) {
    const float change = speed - filter->speed;
    filter->since_jerk += dt;
    filter->uneven = f_max(filter->uneven - dt, 0);
    if (fabsf(change) > 0.2f * f_max(speed, filter->speed)) {
        if (change * filter->jerk < 0 && filter->since_jerk < longest_beat) {
            filter->uneven = longest_beat;
        }
        filter->jerk = change;
        filter->since_jerk = 0;
    }
    filter->speed = speed;
}

/* Two low-pass filters in a row. Their weights start from 0 too, so a start is not held back. */
static lofx_vec3 smooth(lofx_velocity_filter *filter, lofx_vec3 velocity, float dt) {
    const float fraction = dt / (smoothing + dt);
    lofx_average in = {velocity, 1};
    for (lofx_average *stage = filter->stages; stage < filter->stages + 2; stage++) {
        *stage = (lofx_average){v3_mix(stage->sum, in.sum, fraction),
                                f_mix(stage->weight, in.weight, fraction)};
        in = *stage;
    }
    return v3_flush(v3_scale(in.sum, 1 / in.weight));
}

lofx_vec3 lofx_velocity_filter_update(lofx_velocity_filter *filter, lofx_vec3 travel, float dt) {
    const bool moves = !v3_is_zero(travel);
    if (!moves && (filter->stages[0].weight == 0 || filter->still > longest_gap)) {
        *filter = (lofx_velocity_filter){0};
        return travel;
    }
    const lofx_vec3 velocity = v3_scale(travel, 1 / dt);
    filter->still = moves ? 0 : filter->still + dt;
    watch_for_jerks(filter, v3_length(velocity), dt);
    const lofx_vec3 average = smooth(filter, velocity, dt);
    return filter->uneven > 0 ? average : velocity;
}

/* ---- Slots ---- */

lofx_effect_instance *lofx_instance_find(const lofx_world *world, lofx_instance id) {
    lofx_effect_instance *slot =
        id.index < (uint32_t)world->desc.max_instances ? &world->slots[id.index] : NULL;
    return slot && slot->effect && slot->id.generation == id.generation ? slot : NULL;
}

static bool are_values_valid(const lofx_value *values, int count) {
    bool valid = count == 0 || (count > 0 && values);
    for (int i = 0; valid && i < count; i++) {
        valid = values[i].name && isfinite(values[i].value);
    }
    return valid;
}

const char *lofx_play_fault(const lofx_effect *effect, const lofx_play_desc *desc) {
    if (!effect) {
        return "the effect is NULL; did it fail to load?";
    }
    if (!is_rotation(desc->orientation)) {
        return "the orientation is zero or not finite; start from lofx_play_defaults()";
    }
    if (!v3_is_sane(desc->position) || (desc->has_target && !v3_is_sane(desc->target))) {
        return "the position or target is not finite, or is beyond 1e9";
    }
    if (!is_group(desc->group)) {
        return "the group is not from 0 to 255";
    }
    if (!isfinite(desc->delay) || !is_finite_color(desc->recolor)) {
        return "the delay or recolor is not finite";
    }
    if (!is_time_scale(desc->time_scale)) {
        return "the time scale is negative or not finite";
    }
    if (!are_values_valid(desc->values, desc->value_count)) {
        return "the values must be as many as value_count, each with a name and a finite number";
    }
    const bool is_finite =
        isfinite(desc->scale) && isfinite(desc->rate) && is_finite_color(desc->tint);
    return is_finite ? NULL : "the scale, rate or tint is not finite";
}

lofx_quat lofx_aim(const lofx_world *world, lofx_vec3 normal) {
    return quat_between(world->surfaces.up, v3_unit_or(normal, world->surfaces.up));
}

/* From the effect's own axes to the world's. What lofx_aim() gives has no twist: it says which way
   a surface faces, and not which way up to put things on it. So decals are then turned upright. */
lofx_quat lofx_instance_orientation(const lofx_world *world, const lofx_effect *effect,
                                    lofx_quat given) {
    const lofx_quat unit = quat_unit(given);
    const lofx_quat turn = quat_multiply(unit, world->upright);
    const lofx_vec3 up = world->surfaces.up;
    if (!effect->has_decals || effect->has_planar || fabsf(v3_dot(quat_axis(unit), up)) > 1e-5f) {
        return turn;
    }
    const lofx_vec3 normal = quat_rotate(turn, v3(0, 1, 0));
    const lofx_vec3 level = quat_rotate(turn, v3(0, 0, -1));
    const lofx_vec3 top = v3_top_on(normal, up, level);
    const float cosine = v3_dot(level, top);
    const float sine = v3_dot(v3_cross(level, top), normal);
    const lofx_quat twist =
        cosine > 0 ? (lofx_quat){0, sine, 0, 1 + cosine} : (lofx_quat){0, 1 - cosine, 0, sine};
    return v3_equal(top, level) ? turn : quat_multiply(turn, quat_unit(twist));
}

void lofx_instance_take_emitters(lofx_world *world, lofx_effect_instance *instance) {
    world->opaque_mesh_count += instance->effect->has_opaque_meshes;
    for (int i = instance->effect->desc.emitter_count - 1; i >= 0; i--) {
        lofx_emitter_instance *em = world->free_emitters;
        world->free_emitters = em->next;
        world->free_emitter_count--;
        *em = (lofx_emitter_instance){.next = instance->emitters,
                                      .emitter = &instance->effect->emitters[i],
                                      .seed = hash_pair(instance->seed, (uint32_t)i + 1),
                                      .detail = 1};
        instance->emitters = em;
    }
}

void lofx_instance_free_emitters(lofx_world *world, lofx_effect_instance *instance) {
    world->opaque_mesh_count -= instance->emitters && instance->effect->has_opaque_meshes;
    while (instance->emitters) {
        lofx_emitter_instance *em = instance->emitters;
        lofx_pool_truncate(&world->pool, &em->chain, 0);
        instance->emitters = em->next;
        em->next = world->free_emitters;
        world->free_emitters = em;
        world->free_emitter_count++;
    }
}

bool lofx_instance_reset(lofx_world *world, lofx_effect_instance *instance, lofx_effect *effect) {
    if (world->free_emitter_count < effect->desc.emitter_count) {
        world->dropped_instances++;
        return false;
    }
    if (instance->values_set) {
        lofx_instance_remap_values(instance, &effect->desc);
    }
    lofx_resource_retain(effect);
    lofx_effect_destroy(instance->effect);
    instance->effect = effect;
    instance->pose.orientation = lofx_instance_orientation(world, effect, instance->aim);
    instance->stepped = instance->pose;
    instance->origin = first_origin(instance->pose.position, instance->scale);
    instance->eddies =
        (lofx_pose){v3_sub(world->shifted, instance->origin), instance->pose.orientation};
    instance->spawn_center = instance->pose.position;
    instance->age = instance->origin_due = 0;
    instance->slept = instance->held = 0;
    instance->slept_travel = instance->slept_wind = v3(0, 0, 0);
    instance->bounds_state = BOUNDS_UNKNOWN;
    instance->hidden = false;
    lofx_instance_take_emitters(world, instance);
    return true;
}

/* The lowest free slot, and a generation that the whole world shares. So the next id depends only
   on what is playing, and a snapshot need hold nothing of the free slots. */
static lofx_instance take_id(lofx_world *world) {
    while (world->slots[world->first_free_slot].effect) {
        world->first_free_slot++;
    }
    world->order[world->instance_count++] = world->first_free_slot;
    world->last_generation = world->last_generation % UINT32_MAX + 1;
    return (lofx_instance){world->first_free_slot++, world->last_generation};
}

lofx_effect_instance *lofx_instance_create(lofx_world *world, lofx_effect *effect,
                                           const lofx_play_desc *desc) {
    if (lofx_play_fault(effect, desc)) {
        return NULL;
    }
    if (world->instance_count == world->desc.max_instances ||
        world->free_emitter_count < effect->desc.emitter_count) {
        world->dropped_instances++;
        return NULL;
    }
    const lofx_instance id = take_id(world);
    lofx_effect_instance *instance = &world->slots[id.index];
    *instance = (lofx_effect_instance){
        .id = id,
        .pose.position = desc->position,
        .aim = desc->orientation,
        .scale = clamp_scale(desc->scale),
        .flips = desc->mirror,
        .is_inverted = desc->scale < 0,
        .mirror = mirror_of(desc->mirror, desc->scale < 0),
        .rate = clamp_rate(desc->rate),
        .tint = clamp_tint(desc->tint),
        .recolor = clamp_tint(desc->recolor),
        .time_scale = desc->time_scale == 0 ? 1 : clamp_time_scale(desc->time_scale),
        .seed = desc->seed ? desc->seed : hash_pair(world->desc.seed, world->plays++),
        .layers = desc->layers,
        .group = desc->group,
        .user = desc->user,
        .has_target = desc->has_target,
        .target = desc->target,
        .delay = (double)f_max(desc->delay, 0),
    };
    lofx_instance_reset(world, instance, effect);
    for (int i = 0; i < desc->value_count; i++) {
        lofx_instance_set_value(instance, desc->values[i]);
    }
    return instance;
}

void lofx_instances_free_from(lofx_world *world, int kept) {
    for (int place = kept; place < world->instance_count; place++) {
        lofx_effect_instance *instance = world_instance(world, place);
        lofx_instance_free_emitters(world, instance);
        lofx_effect_destroy(instance->effect);
        instance->effect = NULL;
        if (instance->id.index < world->first_free_slot) {
            world->first_free_slot = instance->id.index;
        }
    }
    world->instance_count = kept;
}

void lofx_instances_free_empty(lofx_world *world) {
    int kept = 0;
    for (int i = 0; i < world->instance_count; i++) {
        const uint32_t slot = world->order[i];
        if (world->slots[slot].emitters) {
            world->order[i] = world->order[kept];
            world->order[kept++] = slot;
        }
    }
    lofx_instances_free_from(world, kept);
}

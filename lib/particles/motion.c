/* Prepares what the move kernel needs for one emitter's step. */
#include "particles/motion.h"

#include "core/random.h"
#include "level/sweep.h"

#include <string.h>

static lofx_vec3 place(const lofx_effect_instance *instance, lofx_pose pose, lofx_vec3 point) {
    return v3_add_scaled(pose.position, own_to_world(instance, pose.orientation, point),
                         instance->scale);
}

static lofx_vec3 aim(const lofx_effect_instance *instance, lofx_pose pose, lofx_vec3 direction) {
    return own_to_world(instance, pose.orientation, v3_unit_or(direction, v3(0, 1, 0)));
}

static lofx_vec3 aim_axle(const lofx_effect_instance *instance, lofx_pose pose, lofx_vec3 axis) {
    return v3_scale(aim(instance, pose, axis), instance_handedness(instance));
}

static lofx_pose from_origin(const lofx_effect_instance *instance, lofx_pose pose) {
    return (lofx_pose){v3_sub(pose.position, instance->origin), pose.orientation};
}

static void place_eddies(lofx_force_field *field, const lofx_effect_instance *instance,
                         lofx_pose pose) {
    const lofx_vec3 mirror = instance->mirror;
    field->eddy_center = pose.position;
    field->are_eddies_turned =
        !v3_is_zero(quat_axis(pose.orientation)) || mirror.x + mirror.y + mirror.z < 3;
    if (field->are_eddies_turned) {
        field->eddy_axes[0] = own_to_world(instance, pose.orientation, v3(1, 0, 0));
        field->eddy_axes[1] = own_to_world(instance, pose.orientation, v3(0, 1, 0));
        field->eddy_axes[2] = own_to_world(instance, pose.orientation, v3(0, 0, 1));
    }
}

/* Sets only the parts that the emitter's forces read. */
static void place_field(lofx_force_field *field, const lofx_step *step, const lofx_emitter *emitter,
                        lofx_pose pose) {
    const lofx_emitter_desc *desc = emitter->desc;
    const lofx_effect_instance *instance = step->instance;
    const lofx_vec3 z = {0, 0, 1};
    if (desc->turbulence.strength > 0) {
        const double midway = instance->age + (double)(step->dt / 2 - LOFX_NOISE_DELAY);
        const double turns = midway * (double)desc->turbulence.frequency;
        field->phase = (float)(turns - floor(turns)) + random_unit(instance->seed, 0);
        place_eddies(field, instance, moves_with_effect(desc) ? pose : instance->eddies);
    }
    if (desc->flutter.strength.max > 0 || desc->planar) {
        const lofx_quat level = desc->planar ? pose.orientation : step->world->upright;
        field->side = own_to_world(instance, level, v3(1, 0, 0));
        field->depth = own_to_world(instance, level, z);
    }
    if (desc->attractor.strength != 0) {
        field->attractor = place(instance, pose, desc->attractor.position);
    }
    if (has_vortex(desc)) {
        field->vortex = place(instance, pose, desc->vortex.position);
        field->vortex_axis = aim_axle(instance, pose, desc->planar ? z : desc->vortex.axis);
    }
    if (has_radial_forces(desc)) {
        field->center = place(instance, pose, desc->shape.offset);
        field->swirl_axis = aim_axle(instance, pose, desc->planar ? z : emitter->direction);
    }
}

static void place_colliders(lofx_motion *motion, const lofx_effect_instance *instance,
                            lofx_pose pose) {
    const lofx_collision *collision = &motion->emitter->desc->collision;
    motion->has_spheres = false;
    for (int i = 0; i < motion->surfaces->collider_count; i++) {
        motion->has_spheres |= motion->surfaces->colliders[i].type == LOFX_COLLIDER_SPHERE;
    }
    for (int i = 0; i < collision->collider_count; i++) {
        const lofx_collider *own = &collision->colliders[i];
        motion->has_spheres |= own->type == LOFX_COLLIDER_SPHERE;
        motion->own_colliders[i] =
            (lofx_collider){own->type, place(instance, pose, own->position),
                            aim(instance, pose, own->normal), own->radius * motion->scale};
    }
}

static void place_level(lofx_motion *motion, const lofx_step *step, lofx_pose pose) {
    const lofx_world *world = step->world;
    const lofx_effect_instance *instance = step->instance;
    const lofx_vec3 offset = v3_sub(instance->origin, motion->level->origin);
    const float rate = step->keeps_time ? 1 / (instance->time_scale * world->update_dt) : 0;
    const float end = world->progress + (step->begun + step->dt) * rate;
    motion->level_step = (lofx_level_step){
        .offset = offset,
        .moments = {world->progress + step->begun * rate, end > 0.99999f ? 1 : end},
        .pace = step->keeps_time ? 1 / instance->time_scale : 0,
        .skin = 2e-4f * instance->scale + LOFX_SKIN * v3_largest(pose.position),
        .launch = aim(instance, pose, motion->emitter->direction)};
}

void lofx_motion_allow_rest(lofx_motion *motion, lofx_emitter_instance *em) {
    const lofx_emitter_desc *desc = em->emitter->desc;
    const lofx_vec3 g = motion->gravity;
    const lofx_vec3 w = motion->wind;
    const float numbers[] = {g.x,
                             g.y,
                             g.z,
                             w.x,
                             w.y,
                             w.z,
                             desc->drag.min,
                             desc->drag.max,
                             desc->collision.friction,
                             desc->collision.radius * motion->scale};
    uint32_t words[LOFX_COUNT(numbers)];
    memcpy(words, numbers, sizeof words);
    uint32_t hash = hash_pair(motion->level->id, motion->level->upheavals);
    for (int i = 0; i < LOFX_COUNT(words); i++) {
        hash = hash_pair(hash, words[i]);
    }
    motion->level_step.can_rest =
        hash == em->rest && desc->collision.response == LOFX_RESPONSE_BOUNCE &&
        !moves_with_effect(desc) && !em->emitter->has_forces && !em->emitter->has_course &&
        !em->emitter->has_orbit && !em->emitter->has_homing && !motion->falls_to_center &&
        !motion->level->caster.cast;
    em->rest = hash;
}

/* Gravity and wind belong to the world: they are mirrored with the instance, but do not turn. */
static inline lofx_vec3 world_vector(const lofx_step *step, lofx_vec3 vector) {
    const lofx_quat upright = step->world->upright;
    vector = v3_mul(vector, step->instance->mirror);
    return v3_scale(upright.w == 1 ? vector : quat_rotate(upright, vector), step->instance->scale);
}

void lofx_ballistics_prepare(lofx_step *step, const lofx_emitter *emitter) {
    const lofx_emitter_desc *desc = emitter->desc;
    lofx_vec3 gravity = world_vector(step, desc->gravity);
    if (desc->world_gravity != 0 && !step->world->has_gravity_center) {
        gravity = v3_flush(v3_add_scaled(gravity, step->world->gravity, desc->world_gravity));
    }
    const lofx_vec3 wind = v3_add(world_vector(step, desc->wind), step->wind);
    const lofx_vec3 pull = v3_add_scaled(gravity, wind, desc->drag.min);
    const lofx_drag_terms terms = step->world->kernels->drag_terms(desc->drag.min, step->dt);
    const lofx_drift drift = {terms.decay, terms.reach, v3_flush(v3_scale(pull, terms.reach)),
                              v3_flush(v3_scale(pull, terms.push))};
    step->ballistics = (lofx_ballistics){
        emitter, step->dt, step->instance->scale, step->instance->mirror, gravity, wind,
        terms,   drift};
}

void lofx_motion_prepare(lofx_motion *motion, lofx_step *step, const lofx_emitter *emitter) {
    const lofx_emitter_desc *desc = emitter->desc;
    const lofx_world *world = step->world;
    const lofx_effect_instance *instance = step->instance;
    const lofx_pose pose =
        from_origin(instance, moves_with_effect(desc) ? instance->pose : step->to);
    motion->emitter = emitter;
    motion->dt = step->dt;
    motion->orientation = pose.orientation;
    motion->scale = instance->scale;
    motion->mirror = instance->mirror;
    motion->origin = instance->origin;
    const lofx_ballistics *ballistics = step_ballistics(step, emitter);
    motion->gravity = ballistics->gravity;
    motion->wind = ballistics->wind;
    motion->terms = ballistics->terms;
    motion->drift = ballistics->drift;
    motion->weather =
        emitter->is_weather ? world_weather(world, emitter, instance->scale) : v3(0, 0, 0);
    motion->target = NULL;
    if (instance->has_target) {
        motion->target_place = v3_sub(instance->target, instance->origin);
        motion->target = &motion->target_place;
    }
    if (emitter->has_homing) {
        motion->home =
            motion->target ? *motion->target : place(instance, pose, desc->homing.position);
    }
    motion->surfaces = &world->surfaces;
    motion->falls_to_center = falls_to_center(world, emitter);
    if (motion->falls_to_center) {
        motion->gravity_center = v3_sub(world->gravity_center, instance->origin);
        motion->central_gravity = f_flush(v3_length(world->gravity) * desc->world_gravity);
    }
    if (emitter->is_weather) {
        motion->center = place(instance, pose, desc->shape.offset);
    }
    if (emitter->has_forces) {
        const bool is_placed =
            desc->attractor.strength != 0 || has_vortex(desc) || has_radial_forces(desc);
        const bool travels = is_placed && !moves_with_effect(desc);
        place_field(&motion->field, step, emitter,
                    travels ? lofx_pose_between(from_origin(instance, step->from), pose, 0.5f)
                            : pose);
    }
    motion->level = NULL;
    if (desc->collision.response != LOFX_RESPONSE_NONE) {
        place_colliders(motion, instance, pose);
        motion->level = emitter->is_weather ? NULL : world->roofs.level; /* see shelter.h */
    }
    if (level_exists(motion->level)) {
        place_level(motion, step, pose);
    }
}

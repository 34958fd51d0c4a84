/* Moves an instance, and with it the particles that must follow. Particles are kept relative to
   their instance's origin, which stays near it: far from zero, a float is too coarse for one step
   of a slow particle. */
#include "particles/step.h"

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

lofx_vec3 first_origin(lofx_vec3 position, float scale) {
    return is_within(position, v3(0, 0, 0), max_origin_distance * scale) ? v3(0, 0, 0) : position;
}

static bool leaves_particles(const lofx_effect_instance *instance) {
    const lofx_emitter_instance *em = instance->emitters;
    while (em && (em->chain.count == 0 || em->emitter->desc->space == LOFX_SPACE_LOCAL)) {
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

void lofx_instance_set_transform(lofx_world *world, lofx_effect_instance *instance, lofx_pose pose,
                                 float scale, lofx_vec3 mirror) {
    const lofx_vec3 growth = v3_scale(v3_mul(mirror, instance->mirror), scale / instance->scale);
    const bool grows = growth.x != 1 || growth.y != 1 || growth.z != 1;
    if (grows || instance->effect->has_local) {
        lofx_instance_wake(world, instance);
        instance->bounds_state = BOUNDS_UNKNOWN;
    }
    const lofx_vec3 origin = choose_origin(instance, pose.position, scale);
    const lofx_vec3 offset = v3_sub(instance->origin, origin);
    for (lofx_emitter_instance *em = instance->emitters; em; em = em->next) {
        if (em->emitter->desc->space == LOFX_SPACE_LOCAL) {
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

/* Moves an instance, and with it the particles that must follow. Particles are kept relative to
   their instance's origin, which stays near it: far from zero, a float is too coarse for one step
   of a slow particle. */
#include "particles/step.h"

/* In multiples of an instance's scale: how far it may be from its origin, and the longest jump that
   the particles which it leaves behind can bear being measured across. */
static const float leash = 32;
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

static void transform(float (*streams)[LOFX_BLOCK], int count, basis b, lofx_vec3 from,
                      lofx_vec3 to) {
    for (int i = 0; i < count; i++) {
        const lofx_vec3 v = v3_sub(v3(streams[0][i], streams[1][i], streams[2][i]), from);
        const lofx_vec3 moved = v3_flush(v3_add(image_of(&b, v), to));
        streams[0][i] = moved.x;
        streams[1][i] = moved.y;
        streams[2][i] = moved.z;
    }
}

static void carry(const lofx_pool *pool, lofx_source *source, basis b, lofx_vec3 from,
                  lofx_vec3 to) {
    const lofx_vec3 none = {0};
    for (lofx_reader r = chain_reader(pool, &source->chain); reader_advance(&r);) {
        transform(r.block->position, r.count, b, from, to);
        transform(r.block->velocity, r.count, b, none, none);
    }
    source->tip = image_of(&b, source->tip);
}

static void translate(const lofx_pool *pool, const lofx_source *source, lofx_vec3 offset) {
    for (lofx_reader r = chain_reader(pool, &source->chain); reader_advance(&r);) {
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

lofx_vec3 lofx_first_origin(lofx_vec3 position, float scale) {
    return is_within(position, v3(0, 0, 0), leash * scale) ? v3(0, 0, 0) : position;
}

static bool leaves_particles(const lofx_playing *playing) {
    const lofx_source *source = playing->sources;
    while (source &&
           (source->chain.count == 0 || source->emitter->desc->space == LOFX_SPACE_LOCAL)) {
        source = source->next;
    }
    return source != NULL;
}

/* After a long jump, the origin waits for the particles that were left behind to die. */
static lofx_vec3 choose_origin(lofx_playing *playing, lofx_vec3 position, float scale) {
    const bool waits =
        !is_within(position, playing->origin, longest_jump * scale) && leaves_particles(playing);
    if (waits && playing->origin_due == 0) {
        playing->origin_due = playing->age + (double)playing->effect->timing.memory + 1e-3;
    }
    if (waits && playing->age < playing->origin_due) {
        return playing->origin;
    }
    playing->origin_due = 0;
    return is_within(position, playing->origin, leash * scale) ? playing->origin : position;
}

void lofx_playing_place(lofx_world *world, lofx_playing *playing, lofx_pose pose, float scale,
                        lofx_vec3 mirror) {
    const lofx_vec3 growth = v3_scale(v3_mul(mirror, playing->mirror), scale / playing->scale);
    const bool grows = growth.x != 1 || growth.y != 1 || growth.z != 1;
    if (grows || playing->effect->has_local) {
        lofx_playing_wake(world, playing);
        playing->whereabouts = WHEREABOUTS_UNKNOWN;
    }
    const lofx_vec3 origin = choose_origin(playing, pose.position, scale);
    const lofx_vec3 offset = v3_sub(playing->origin, origin);
    for (lofx_source *source = playing->sources; source; source = source->next) {
        if (source->emitter->desc->space == LOFX_SPACE_LOCAL) {
            carry(&world->pool, source,
                  basis_between(playing->pose.orientation, pose.orientation, growth),
                  v3_sub(playing->pose.position, playing->origin), v3_sub(pose.position, origin));
            playing->birthplace = source->chain.count ? pose.position : playing->birthplace;
        } else if (!v3_is_zero(offset)) {
            translate(&world->pool, source, offset);
        }
    }
    playing->eddies.position = v3_add(playing->eddies.position, offset);
    playing->origin = origin;
    playing->pose = pose;
    playing->scale = scale;
    playing->mirror = mirror;
}

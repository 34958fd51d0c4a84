#include "particles/surface.h"

#include "core/random.h"

#include <string.h>

/* ---- Packing ----
   A normal is projected onto an octahedron, whose lower half is folded out over the corners of its
   upper one. That square holds it to a tenth of a degree, and the axes exactly. */

enum { AXIS_BITS = 11, AXIS_STEPS = 1020, AXIS_ZERO = 1024, RANDOM_BITS = 32 - 2 * AXIS_BITS };

static lofx_vec3 fold(lofx_vec3 v) {
    return v.y < 0 ? v3(copysignf(1 - fabsf(v.z), v.x), v.y, copysignf(1 - fabsf(v.x), v.z)) : v;
}

static uint32_t pack_normal(lofx_vec3 normal) {
    const float sum = fabsf(normal.x) + fabsf(normal.y) + fabsf(normal.z);
    const lofx_vec3 square = v3_scale(fold(v3_scale(normal, 1 / sum)), AXIS_STEPS);
    return (uint32_t)((lrintf(square.x) + AXIS_ZERO) << AXIS_BITS | (lrintf(square.z) + AXIS_ZERO));
}

static lofx_vec3 unpack_normal(uint32_t packed) {
    const float x = (float)((int)(packed >> AXIS_BITS) - AXIS_ZERO) / AXIS_STEPS;
    const float z = (float)((int)(packed % (1 << AXIS_BITS)) - AXIS_ZERO) / AXIS_STEPS;
    return v3_unit_or(fold(v3(x, 1 - fabsf(x) - fabsf(z), z)), v3(0, 1, 0));
}

/* The normal is mixed with a hash of the seed's last bits, so that all of it still looks random. */
static uint32_t scrambler(uint32_t seed) {
    const uint32_t random = seed % (1 << RANDOM_BITS);
    return hash_pair(random, 0) << RANDOM_BITS | random;
}

/* So few random bits would often agree, and join two trails. So those that have trails count. */
void lofx_surface_put_in_seeds(const lofx_births *births, lofx_block *block, int count) {
    for (int i = 0; i < count; i++) {
        const uint32_t number = births->seed + births->first_index + (uint32_t)i;
        block->seed[i] = scrambler(births->emitter->trails ? number : block->seed[i]) ^
                         births->normal << RANDOM_BITS;
    }
}

/* The lowest that kernels/settle.h leaves free. It changes a life by 0.03% at most. */
static const uint32_t mark_bit = 2048;

static uint32_t life_bits(const lofx_block *block, int lane) {
    uint32_t bits;
    memcpy(&bits, block->inverse_life + lane, sizeof bits);
    return bits;
}

void lofx_surface_mark(lofx_block *block, int count, bool has_normal) {
    for (int i = 0; i < count; i++) {
        const uint32_t bits = (life_bits(block, i) & ~mark_bit) | (has_normal ? mark_bit : 0);
        memcpy(block->inverse_life + i, &bits, sizeof bits);
    }
}

/* ---- Orientations ---- */

static bool is_local(const lofx_emitter *emitter) { return moves_with_effect(emitter->desc); }

static bool is_same_way(lofx_vec3 a, lofx_vec3 b) {
    const lofx_vec3 apart = v3_sub(a, b);
    return v3_dot(apart, apart) < 1e-8f;
}

/* What only hits spawn stays on the world's floor, however the instance is aimed. */
lofx_quat lofx_floor_orientation(const lofx_world *world, const lofx_effect_instance *instance,
                                 const lofx_emitter *emitter) {
    const lofx_quat turn = instance->pose.orientation;
    const lofx_vec3 own_up = quat_rotate(turn, v3(0, 1, 0));
    const lofx_vec3 up = world->surfaces.up;
    return emitter->has_other_births || is_local(emitter) || is_same_way(own_up, up)
               ? turn
               : quat_multiply(quat_between(own_up, up), turn);
}

uint32_t lofx_surface_pack(const lofx_world *world, const lofx_effect_instance *instance,
                           lofx_emitter_instance *em, lofx_vec3 normal) {
    const lofx_quat floor = lofx_floor_orientation(world, instance, em->emitter);
    const lofx_vec3 own = quat_rotate(quat_inverse(floor), normal);
    if (is_same_way(own, v3(0, instance->mirror.y, 0))) {
        return 0;
    }
    for (lofx_reader r = chain_reader(&world->pool, &em->chain);
         !em->has_normals && reader_advance(&r);) {
        lofx_surface_mark(r.block, r.count, false);
    }
    em->has_normals = true;
    return pack_normal(v3_unit_or(is_local(em->emitter) ? own : normal, v3(0, 1, 0)));
}

static void turn_lane(lofx_lanes *vectors, int lane, lofx_quat turn) {
    const lofx_vec3 turned =
        quat_rotate(turn, (lofx_vec3){vectors[0][lane], vectors[1][lane], vectors[2][lane]});
    vectors[0][lane] = f_flush(turned.x);
    vectors[1][lane] = f_flush(turned.y);
    vectors[2][lane] = f_flush(turned.z);
}

/* From the emitter's floor to the orientation that a sub-effect would have there. */
static lofx_quat turn_to(const lofx_draw_item *item, uint32_t packed) {
    const lofx_world *world = item->normals_in;
    const lofx_quat floor = lofx_floor_orientation(world, item->instance, item->emitter);
    const lofx_vec3 stored = v3_scale(unpack_normal(packed), item->instance->mirror.y);
    const lofx_vec3 normal = is_local(item->emitter) ? quat_rotate(floor, stored) : stored;
    return quat_multiply(lofx_instance_orientation(world, item->effect, lofx_aim(world, normal)),
                         quat_inverse(floor));
}

/* Neighbours have usually hit the same surface. */
void lofx_surface_turn_axes(const lofx_draw_item *item, const lofx_block *block, int count,
                            lofx_lanes *right, lofx_lanes *up) {
    uint32_t latest = 0;
    lofx_quat turn = {0, 0, 0, 1};
    for (int i = 0; i < count; i++) {
        if (life_bits(block, i) & mark_bit) {
            const uint32_t packed = (block->seed[i] ^ scrambler(block->seed[i])) >> RANDOM_BITS;
            turn = packed == latest ? turn : turn_to(item, packed);
            latest = packed;
            turn_lane(up, i, turn);
            if (right) {
                turn_lane(right, i, turn);
            }
        }
    }
}

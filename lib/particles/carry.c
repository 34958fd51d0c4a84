/* Moves live particles from one frame of reference to another. */
#include "particles/world.h"

/* The images of the three axes. */
typedef struct basis {
    lofx_vec3 x, y, z;
} basis;

static basis basis_between(lofx_quat from, lofx_quat to, float growth) {
    const lofx_quat turn = quat_equal(from, to) ? (lofx_quat){0, 0, 0, 1}
                                                : quat_unit(quat_multiply(to, quat_inverse(from)));
    return (basis){quat_rotate(turn, v3(growth, 0, 0)), quat_rotate(turn, v3(0, growth, 0)),
                   quat_rotate(turn, v3(0, 0, growth))};
}

static void transform(float (*streams)[LOFX_BLOCK], int count, basis b, lofx_vec3 from,
                      lofx_vec3 to) {
    for (int i = 0; i < count; i++) {
        const lofx_vec3 v = v3_sub(v3(streams[0][i], streams[1][i], streams[2][i]), from);
        const lofx_vec3 turned =
            v3_add_scaled(v3_add_scaled(v3_scale(b.x, v.x), b.y, v.y), b.z, v.z);
        const lofx_vec3 moved = v3_flush(v3_add(turned, to));
        streams[0][i] = moved.x;
        streams[1][i] = moved.y;
        streams[2][i] = moved.z;
    }
}

void lofx_pool_carry(lofx_pool *pool, const lofx_block_chain *chain, lofx_pose from, lofx_pose to,
                     float growth) {
    const basis b = basis_between(from.orientation, to.orientation, growth);
    const lofx_vec3 none = {0};
    int at = chain->first;
    for (int left = chain->count; left > 0; left -= LOFX_BLOCK, at = pool->links[at].next) {
        const int count = i_min(left, LOFX_BLOCK);
        transform(pool->blocks[at].position, count, b, from.position, to.position);
        transform(pool->blocks[at].velocity, count, b, none, none);
    }
}

/* Ripples and lights vertices. Positions stay in the mesh's own space: the renderer places them.
   Each step is a short loop over a small batch. One long loop does the same sums more slowly,
   because each waits for the last, and its constants do not fit the registers. */
#include "hemisphere/kernel.h"

#include "core/vector.h"
#include "core/wide.h"

enum { BATCH = 8 };

#define EACH_VECTOR(count)                                                                         \
    for (size_t b = 0; b < (count); b++)                                                           \
        for (int lane = 0; lane < LOFX_LIT_BLOCK; lane += WIDE_LANES)

typedef float column[BATCH][LOFX_LIT_BLOCK]; /* a number for each vertex of a batch */

WIDE_INLINE w3 load(const float rows[3][LOFX_LIT_BLOCK], int lane) {
    return (w3){wf_load(rows[0] + lane), wf_load(rows[1] + lane), wf_load(rows[2] + lane)};
}

WIDE_INLINE void store(float rows[3][LOFX_LIT_BLOCK], int lane, w3 value) {
    wf_store(rows[0] + lane, value.x);
    wf_store(rows[1] + lane, value.y);
    wf_store(rows[2] + lane, value.z);
}

/* A surface raised by h along its normal leans away from the slope of h along the surface. */
static void ripple(const lofx_lighting *l, const lofx_lit_block *from, size_t count,
                   lofx_lit_block *to) {
    const w3 wave = w3_set(l->wave);
    const w3 steepest = w3_set(v3_scale(l->wave, 2 * LOFX_PI * l->amplitude));
    const wf limit = wf_set(0x1p21f); /* beyond this a float has no angle left to give */
    column turns;
    column sines;
    column cosines;
    EACH_VECTOR(count) {
        const wf far = wf_offset(w3_dot(wave, load(from[b].position, lane)), l->phase);
        wf_store(turns[b] + lane, wf_keep(wf_less(wf_abs(far), limit), far));
    }
    EACH_VECTOR(count) {
        wf_store(sines[b] + lane, wf_sin_turns(wf_load(turns[b] + lane)));
        wf_store(cosines[b] + lane, wf_cos_turns(wf_load(turns[b] + lane)));
    }
    EACH_VECTOR(count) {
        const w3 normal = load(from[b].normal, lane);
        const wf height = wf_scale(wf_load(sines[b] + lane), l->amplitude);
        const w3 slope = w3_scale(w3_across(steepest, normal), wf_load(cosines[b] + lane));
        store(to[b].position, lane, w3_add_scaled(load(from[b].position, lane), normal, height));
        store(to[b].normal, lane, w3_sub(normal, slope));
    }
}

/* wf_inverse_root() with one step, not three. It is at most 0.18% low, a quarter of a level of
   colour, and never high, so no channel can overflow. */
WIDE_INLINE wf rough_inverse_root(wf a) {
    const wf x = wf_from_bits(wi_sub(wi_set(0x5f375a86), wi_shift_right(wf_bits(a), 1)));
    return wf_mul(x, wf_sub(wf_set(1.5f), wf_mul(wf_mul(wf_scale(a, 0.5f), x), x)));
}

/* The row of the normal matrix that gives a normal's part along a world axis. */
static lofx_vec3 row_along(const lofx_lighting *l, lofx_vec3 axis) {
    const lofx_vec3 *m = l->normal_matrix;
    return v3_flush(v3(v3_dot(m[0], axis), v3_dot(m[1], axis), v3_dot(m[2], axis)));
}

/* The cosine between each normal and up. In axes where up is the first, it takes no dot product. */
static void find_upward(const lofx_vec3 rows[3], const lofx_lit_block *blocks, size_t count,
                        column upward) {
    const w3 up = w3_set(rows[0]);
    const w3 side = w3_set(rows[1]);
    const w3 ahead = w3_set(rows[2]);
    column squares;
    EACH_VECTOR(count) {
        const w3 normal = load(blocks[b].normal, lane);
        const w3 turned = {w3_dot(up, normal), w3_dot(side, normal), w3_dot(ahead, normal)};
        wf_store(upward[b] + lane, turned.x);
        wf_store(squares[b] + lane, w3_dot(turned, turned));
    }
    EACH_VECTOR(count) {
        const wf square = wf_max(wf_load(squares[b] + lane), wf_set(1e-18f));
        wf_store(upward[b] + lane, wf_mul(wf_load(upward[b] + lane), rough_inverse_root(square)));
    }
}

static void run(const lofx_lighting *l, const lofx_lit_block *blocks, size_t block_count,
                lofx_vertex *vertices) {
    const lofx_vec3 side = v3_perpendicular(l->up);
    const lofx_vec3 rows[3] = {row_along(l, l->up), row_along(l, side),
                               row_along(l, v3_cross(l->up, side))};
    const w3 middle = w3_set(v3_mix(l->ground, l->sky, 0.5f));
    const w3 half_range = w3_set(v3_scale(v3_sub(l->sky, l->ground), 0.5f));
    for (size_t first = 0; first < block_count; first += BATCH) {
        const size_t count = block_count - first < BATCH ? block_count - first : BATCH;
        const lofx_lit_block *batch = blocks + first;
        const lofx_lit_block *shape = batch;
        lofx_lit_block rippled[BATCH];
        column upward;
        if (l->amplitude > 0) {
            ripple(l, batch, count, rippled);
            shape = rippled;
        }
        find_upward(rows, shape, count, upward);
        EACH_VECTOR(count) {
            const w3 light = w3_add_scaled(middle, half_range, wf_load(upward[b] + lane));
            const w3 color = w3_mul(load(batch[b].albedo, lane), light);
            w3_store_vertices(vertices, sizeof *vertices, load(shape[b].position, lane),
                              wf_pack_bytes(color.x, color.y, color.z, wf_set(255)));
            vertices += WIDE_LANES;
        }
    }
}

const lofx_lighting_kernel LOFX_WIDE(lofx_hemisphere_kernel) = {run};

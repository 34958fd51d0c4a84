/* Ripples and lights vertices. Positions stay in the mesh's own space: the renderer places them. */
#include "kernel.h"

#include "core/vector.h"
#include "core/wide.h"

/* A lofx_lighting in every lane. The colour is middle + half_range * dot(normal, up). */
typedef struct terms {
    w3 normal_matrix[3], up, middle, half_range;
    w3 wave, steepest;
    wf phase, amplitude;
} terms;

WIDE_INLINE terms spread(const lofx_lighting *l) {
    return (terms){
        .normal_matrix = {w3_set(l->normal_matrix[0]), w3_set(l->normal_matrix[1]),
                          w3_set(l->normal_matrix[2])},
        .up = w3_set(l->up),
        .middle = w3_set(v3_mix(l->ground, l->sky, 0.5f)),
        .half_range = w3_set(v3_scale(v3_sub(l->sky, l->ground), 0.5f)),
        .wave = w3_set(l->wave),
        .steepest = w3_set(v3_scale(l->wave, 2 * LOFX_PI * l->amplitude)),
        .phase = wf_set(l->phase),
        .amplitude = wf_set(l->amplitude),
    };
}

WIDE_INLINE w3 load(const float rows[3][LOFX_LIT_BLOCK], int lane) {
    return (w3){wf_load(rows[0] + lane), wf_load(rows[1] + lane), wf_load(rows[2] + lane)};
}

/* A surface raised by h along its normal leans away from the slope of h along the surface. */
WIDE_INLINE void ripple(const terms *t, w3 *position, w3 *normal) {
    const wf limit = wf_set(0x1p21f); /* beyond this a float has no angle left to give */
    const wf far = wf_add(w3_dot(t->wave, *position), t->phase);
    const wf turns = wf_keep(wf_less(wf_abs(far), limit), far);
    *position = w3_add_scaled(*position, *normal, wf_mul(t->amplitude, wf_sin_turns(turns)));
    *normal = w3_sub_scaled(*normal, w3_across(t->steepest, *normal), wf_cos_turns(turns));
}

/* wf_inverse_root() with one step, not three. It is at most 0.18% low, a quarter of a level of
   colour, and never high, so no channel can overflow. */
WIDE_INLINE wf rough_inverse_root(wf a) {
    const wf x = wf_from_bits(wi_sub(wi_set(0x5f375a86), wi_shift_right(wf_bits(a), 1)));
    return wf_mul(x, wf_sub(wf_set(1.5f), wf_mul(wf_mul(wf_scale(a, 0.5f), x), x)));
}

WIDE_INLINE wi shade(const terms *t, w3 normal, w3 albedo) {
    w3 world = w3_scale(t->normal_matrix[0], normal.x);
    world = w3_add_scaled(world, t->normal_matrix[1], normal.y);
    world = w3_add_scaled(world, t->normal_matrix[2], normal.z);
    const wf square = wf_max(w3_dot(world, world), wf_set(1e-18f));
    const wf upward = wf_mul(w3_dot(world, t->up), rough_inverse_root(square));
    const w3 color = w3_mul(albedo, w3_add_scaled(t->middle, t->half_range, upward));
    return wf_pack_bytes(color.x, color.y, color.z, wf_set(255));
}

WIDE_INLINE void light_blocks(const terms *t, bool rippled, const lofx_lit_block *blocks,
                              size_t block_count, lofx_vertex *vertices) {
    for (const lofx_lit_block *block = blocks; block < blocks + block_count; block++) {
        for (int lane = 0; lane < LOFX_LIT_BLOCK; lane += WIDE_LANES, vertices += WIDE_LANES) {
            w3 position = load(block->position, lane);
            w3 normal = load(block->normal, lane);
            if (rippled) {
                ripple(t, &position, &normal);
            }
            w3_store_vertices(vertices, sizeof *vertices, position,
                              shade(t, normal, load(block->albedo, lane)));
        }
    }
}

static void run(const lofx_lighting *lighting, const lofx_lit_block *blocks, size_t block_count,
                lofx_vertex *vertices) {
    const terms t = spread(lighting);
    if (lighting->amplitude > 0) {
        light_blocks(&t, true, blocks, block_count, vertices);
    } else {
        light_blocks(&t, false, blocks, block_count, vertices);
    }
}

const lofx_lighting_kernel LOFX_WIDE(lofx_hemisphere_kernel) = {run};

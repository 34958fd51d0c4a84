/* Slides each vertex along its ray of light to the plane. */
#include "planar_shadow/kernel.h"

#include "core/wide.h"

WIDE_INLINE wf along(lofx_linear f, w3 point) {
    return wf_offset(w3_dot(w3_set(f.slope), point), f.offset);
}

WIDE_INLINE wf slide(wf foot, float light, float nearness, wf reach) {
    return wf_mul_add(wf_offset(wf_scale(foot, nearness), -light), reach, foot);
}

static void run(const lofx_flattening *flattening, const float *positions, size_t count,
                lofx_rgba8 color, lofx_vertex *vertices) {
    const lofx_flattening f = *flattening; /* a copy, which the stores cannot alias */
    uint32_t packed;
    memcpy(&packed, &color, sizeof packed);
    for (size_t i = 0; i < count; i += WIDE_LANES) {
        const w3 point = {wf_load(positions + i), wf_load(positions + count + i),
                          wf_load(positions + 2 * count + i)};
        const wf height = wf_min(wf_max(along(f.height, point), wf_set(0)), wf_set(f.ceiling));
        const wf below_light = wf_sub(wf_set(f.light.z), wf_scale(height, f.nearness));
        const wf reach = wf_mul(height, wf_reciprocal(below_light));
        const wf u = slide(along(f.u, point), f.light.x, f.nearness, reach);
        const wf v = slide(along(f.v, point), f.light.y, f.nearness, reach);
        lofx_vertex *pairs = vertices + 2 * i;
        w3_store_vertices(pairs, 2 * sizeof *pairs, (w3){u, v, wf_set(LOFX_COLOR_LAYER)},
                          wi_set(packed));
        w3_store_vertices(pairs + 1, 2 * sizeof *pairs, (w3){u, v, wf_set(LOFX_DEPTH_LAYER)},
                          wi_set(0));
    }
}

const lofx_flattening_kernel LOFX_WIDE(lofx_planar_shadow_kernel) = {run};

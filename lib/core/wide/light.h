/* How much light reaches a point. */
#ifndef LOFX_CORE_WIDE_LIGHT_H
#define LOFX_CORE_WIDE_LIGHT_H

#include "core/light.h"
#include "core/wide.h"

WIDE_INLINE w3 ambient_light(const lofx_ambient *ambient, w3 normal) {
    return w3_add_scaled(w3_set(ambient->level), w3_set(ambient->rise),
                         w3_dot(normal, w3_set(ambient->up)));
}

/* On a surface that faces the lamp. */
WIDE_INLINE w3 spot_light(const lofx_spot *spot, w3 point) {
    const w3 ray = w3_sub(point, w3_set(spot->position));
    const wf square = w3_dot(ray, ray);
    const wf cosine = wf_mul(w3_dot(ray, w3_set(spot->axis)), wf_inverse_root(square));
    const wf cone = wf_ease(wf_scale(wf_offset(cosine, -spot->rim_cosine), spot->edge_rate));
    const wf falloff = wf_reciprocal(wf_offset(wf_scale(square, spot->inverse_reach_squared), 1));
    return w3_scale(w3_set(spot->color), wf_flush(wf_mul(cone, falloff)));
}

#endif

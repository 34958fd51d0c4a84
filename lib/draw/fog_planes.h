/* A camera's fog as two linear functions of position, so that every mode is one formula:
   clearness = clamp(dot(ramp, p), 0, 1) * exp(-max(dot(thickness, p), 0)) */
#ifndef LOFX_DRAW_FOG_PLANES_H
#define LOFX_DRAW_FOG_PLANES_H

#include "draw/geometry.h"
#include "draw/view.h"

/* dot(slope, p) + offset. Its four floats can be a shader's vec4. */
typedef struct lofx_linear {
    lofx_vec3 slope;
    float offset;
} lofx_linear;

typedef struct lofx_fog_planes {
    lofx_linear ramp, thickness;
} lofx_fog_planes;

static inline float linear_at(lofx_linear f, lofx_vec3 point) {
    return v3_dot(f.slope, point) + f.offset;
}

/* The same function, of points that `model` has yet to place. */
static inline lofx_linear linear_before(lofx_linear f, const float model[16]) {
    return (lofx_linear){v3(v3_dot(f.slope, matrix_column(model, 0)),
                            v3_dot(f.slope, matrix_column(model, 1)),
                            v3_dot(f.slope, matrix_column(model, 2))),
                         linear_at(f, matrix_column(model, 3))};
}

static inline lofx_fog_planes fog_planes_of(const lofx_view *view) {
    const lofx_fog *fog = &view->fog;
    const float origin = view_depth(view, v3(0, 0, 0));
    lofx_fog_planes planes = {.ramp.offset = 1};
    if (fog->mode == LOFX_FOG_LINEAR) {
        const float rate = 1 / f_max(fog->end - fog->start, 1e-6f);
        planes.ramp = (lofx_linear){v3_scale(view->forward, -rate), (fog->end - origin) * rate};
    } else if (fog->mode == LOFX_FOG_EXPONENTIAL) {
        planes.thickness =
            (lofx_linear){v3_scale(view->forward, fog->density), origin * fog->density};
    }
    return planes;
}

static inline lofx_fog_planes fog_planes_before(const lofx_view *view, const float model[16]) {
    const lofx_fog_planes world = fog_planes_of(view);
    return (lofx_fog_planes){linear_before(world.ramp, model),
                             linear_before(world.thickness, model)};
}

/* The fraction of a point's colour that the fog leaves. */
static inline float fog_clearness(const lofx_fog_planes *planes, lofx_vec3 point) {
    const float thickness = linear_at(planes->thickness, point);
    return f_clamp(linear_at(planes->ramp, point), 0, 1) * (thickness > 0 ? expf(-thickness) : 1);
}

#endif

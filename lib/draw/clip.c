#include "draw/clip.h"

#include "core/context.h"
#include "core/vector.h"
#include "draw/geometry.h"

/* Negative outside the plane. */
static float distance_to(const clip_point *p, int plane) {
    const float along = plane < 2 ? p->x : plane < 4 ? p->y : p->z;
    return plane % 2 ? p->w - along : p->w + along;
}

/* Always from the inner end, so that two triangles cut the edge between them at one point. */
static clip_point crossing(const clip_point *inner, const clip_point *outer, int plane) {
    const float inside = distance_to(inner, plane);
    const float t = inside / (inside - distance_to(outer, plane));
    return (clip_point){f_mix(inner->x, outer->x, t), f_mix(inner->y, outer->y, t),
                        f_mix(inner->z, outer->z, t), f_mix(inner->w, outer->w, t)};
}

static void cut(clip_polygon *shape, int plane) {
    const clip_polygon whole = *shape;
    shape->count = 0;
    for (int i = 0; i < whole.count && shape->count + 2 <= LOFX_COUNT(shape->corners); i++) {
        const clip_point *from = &whole.corners[i];
        const clip_point *to = &whole.corners[(i + 1) % whole.count];
        const bool kept = distance_to(from, plane) >= 0;
        if (kept) {
            shape->corners[shape->count++] = *from;
        }
        if (kept != (distance_to(to, plane) >= 0)) {
            shape->corners[shape->count++] = crossing(kept ? from : to, kept ? to : from, plane);
        }
    }
}

/* A bit for each plane that any corner is outside. */
static unsigned planes_crossed(const clip_polygon *shape, int planes) {
    unsigned codes = 0;
    for (int i = 0; i < shape->count; i++) {
        codes |= clip_code(shape->corners[i], planes);
    }
    return codes;
}

void lofx_clip_polygon(clip_polygon *shape, int planes) {
    unsigned crossed = planes_crossed(shape, planes);
    for (int plane = 0; crossed >> plane; plane++) {
        if (crossed >> plane & 1) {
            cut(shape, plane);
            crossed = planes_crossed(shape, planes);
        }
    }
}

void lofx_clip_split(lofx_draw_state *state, float first[16]) {
    const bool near_at_zero =
        state->clip_depth == LOFX_CLIP_DEPTH_ZERO_TO_ONE && !state->reversed_depth;
    const float scale = state->reversed_depth ? -1.0f : near_at_zero ? 2.0f : 1.0f;
    const float shift = near_at_zero ? -1.0f : 0.0f;
    memcpy(first, state->transform, sizeof state->transform);
    for (int z = 2; z < 16; z += 4) {
        first[z] = first[z] * scale + first[z + 1] * shift;
    }
    matrix_identity(state->transform);
    state->transform[10] = 1 / scale;
    state->transform[14] = -shift / scale;
}

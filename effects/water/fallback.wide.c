/* What shaders/water/ does, done on the CPU for each point of the grid. */
#include "water/look.h"
#include "water/slopes.h"

/* Just nearer than the near plane. */
#define CLIPPED_DEPTH (-1.01f)

typedef struct point {
    w3 position;
    wf slope_x, slope_z, shore;
} point;

typedef struct light {
    w3 seen, added;
} light;

WIDE_INLINE wf clamp(wf a, float low, float high) {
    return wf_min(wf_max(a, wf_set(low)), wf_set(high));
}

WIDE_INLINE wf plane(w3 position, lofx_vec3 normal, float offset) {
    return wf_offset(w3_dot(position, w3_set(normal)), offset);
}

WIDE_INLINE wf clip(const float *row, w3 position) {
    return plane(position, v3(row[0], row[4], row[8]), row[12]);
}

/* Vertices are projected here, and those off the screen are pulled to its edge. The captured
   picture then lies on the triangles exactly, with no perspective or clamping to distort it. */
WIDE_INLINE w3 project(const float *transform, w3 position, wf *per_w) {
    *per_w = wf_reciprocal(wf_max(clip(transform + 3, position), wf_set(1e-9f)));
    return (w3){clamp(wf_mul(clip(transform, position), *per_w), -1, 1),
                clamp(wf_mul(clip(transform + 1, position), *per_w), -1, 1),
                clamp(wf_mul(clip(transform + 2, position), *per_w), CLIPPED_DEPTH, 2)};
}

WIDE_INLINE void refract(const lofx_water_look *look, const point *p, w3 screen, wf per_w,
                         lofx_uv *uvs) {
    const wf bend = wf_mul(wf_saturate(wf_scale(p->shore, look->per_shore_cell)), per_w);
    const w3 shift = w3_combine(v3(look->bend_x.u, look->bend_x.v, 0), wf_mul(p->slope_x, bend),
                                v3(look->bend_z.u, look->bend_z.v, 0), wf_mul(p->slope_z, bend));
    const wf straight_u = wf_offset(wf_scale(screen.x, look->below.scale.u), look->below.origin.u);
    const wf straight_v = wf_offset(wf_scale(screen.y, look->below.scale.v), look->below.origin.v);
    float u[WIDE_LANES];
    float v[WIDE_LANES];
    wf_store(u, clamp(wf_add(straight_u, shift.x), look->least.u, look->most.u));
    wf_store(v, clamp(wf_add(straight_v, shift.y), look->least.v, look->most.v));
    for (int i = 0; i < WIDE_LANES; i++) {
        uvs[i] = (lofx_uv){u[i], v[i]};
    }
}

WIDE_INLINE wf squared(wf a) { return wf_mul(a, a); }

WIDE_INLINE light shade(const lofx_water_look *look, const point *p) {
    const wf zero = wf_set(0);
    const w3 normal = w3_unit((w3){wf_sub(zero, p->slope_x), wf_set(1), wf_sub(zero, p->slope_z)});
    const w3 toward_eye =
        w3_unit(w3_sub_scaled(w3_set(look->eye), p->position, wf_set(look->perspective)));
    const wf facing = w3_dot(normal, toward_eye);
    const w3 mirrored = w3_sub(w3_scale(normal, wf_add(facing, facing)), toward_eye);

    const wf grazing = wf_complement(wf_abs(facing));
    const wf clear =
        wf_scale(wf_complement(wf_mul(squared(squared(grazing)), grazing)), 1 - look->reflection);
    const w3 sky = w3_add_scaled(w3_set(look->horizon), w3_set(v3_sub(look->zenith, look->horizon)),
                                 wf_saturate(mirrored.y));
    const w3 miss = w3_sub(mirrored, w3_set(look->toward_sun));
    const wf glint = wf_reciprocal(
        wf_offset(squared(wf_scale(w3_dot(miss, miss), look->sharpness * look->sharpness)), 1));
    const wf sunward =
        wf_add(wf_scale(normal.x, look->toward_sun.x), wf_scale(normal.z, look->toward_sun.z));
    const wf lit = wf_scale(sunward, look->shading);

    /* Vertex colour cannot brighten a texture, so light that a slope gains is added instead. */
    const wf dimmed = wf_mul(clear, wf_saturate(wf_offset(lit, 1)));
    w3 added = w3_add_scaled(w3_scale(w3_set(look->murk), dimmed), sky, wf_complement(clear));
    added = w3_add_scaled(added, w3_set(look->horizon), wf_scale(wf_max(lit, zero), 0.5f));
    return (light){w3_scale(w3_set(look->tint), dimmed),
                   w3_add_scaled(added, w3_set(look->sun), glint)};
}

WIDE_INLINE wf opacity(const lofx_water_look *look, const point *p) {
    const wf depth = wf_max(plane(p->position, look->forward, look->eye_depth), wf_set(0));
    const wf unfogged = look->fog_density > 0
                            ? wf_fade(wf_scale(depth, look->fog_density))
                            : wf_offset(wf_scale(depth, -look->fog_slope), look->fog_clear);
    return wf_mul(wf_saturate(wf_offset(p->shore, 1)), wf_saturate(unfogged));
}

WIDE_INLINE wi pack(w3 color, wf alpha) {
    return wf_pack_color(wf_saturate(color.x), wf_saturate(color.y), wf_saturate(color.z), alpha);
}

WIDE_INLINE void paint_points(const lofx_water_look *look, const float *transform, const point *p,
                              const lofx_water_coats *coats, size_t index) {
    wf per_w;
    const w3 screen = project(transform, p->position, &per_w);
    const wf alpha = opacity(look, p);
    light color = shade(look, p);
    if (coats->captured) {
        refract(look, p, screen, per_w, coats->uvs + index);
    } else {
        color.seen = w3_scale(color.seen, alpha);
    }
    w3_store_vertices(coats->seen + index, sizeof(lofx_vertex), screen, pack(color.seen, alpha));
    w3_store_vertices(coats->added + index, sizeof(lofx_vertex), screen, pack(color.added, alpha));
}

static void paint(const lofx_water_field *field, const float *shore, const lofx_water_look *look,
                  const float transform[16], const lofx_water_coats *coats) {
    for (int row = 0; row < field->rows; row++) {
        const slope_rows rows = slope_rows_at(field, row, 1);
        const size_t first = field_index(field, 0, row);
        for (int i = 0; i < field->columns; i += WIDE_LANES) {
            const w3 position = {wf_scale(wf_from_int(wi_count_from((uint32_t)i)), field->cell_x),
                                 wf_scale(wf_load(rows.here + i), look->lift),
                                 wf_set((float)row * field->cell_z)};
            const point p = {position, clamp(slope_x(&rows, i), -WATER_STEEPEST, WATER_STEEPEST),
                             clamp(slope_z(&rows, i), -WATER_STEEPEST, WATER_STEEPEST),
                             wf_load(shore + first + i)};
            paint_points(look, transform, &p, coats, first + (size_t)i);
        }
    }
}

const lofx_water_painter LOFX_WIDE(lofx_water_fallback_kernel) = {paint};

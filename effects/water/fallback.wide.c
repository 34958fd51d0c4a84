/* What shaders/water/ does, done on the CPU for each point of the grid. */
#include "water/draw.h"
#include "water/slopes.h"

/* Just nearer than the near plane. */
#define CLIPPED_DEPTH (-1.01f)

typedef struct point {
    w3 position;
    wf slope_x, slope_z, shore;
} point;

typedef struct light {
    w3 base, added;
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

WIDE_INLINE void refract(const lofx_water_uniforms *uniforms, const point *p, w3 screen, wf per_w,
                         lofx_uv *uvs) {
    const wf bend = wf_mul(wf_saturate(wf_scale(p->shore, uniforms->per_shore_cell)), per_w);
    const w3 shift =
        w3_combine(v3(uniforms->bend_x.u, uniforms->bend_x.v, 0), wf_mul(p->slope_x, bend),
                   v3(uniforms->bend_z.u, uniforms->bend_z.v, 0), wf_mul(p->slope_z, bend));
    const wf straight_u =
        wf_offset(wf_scale(screen.x, uniforms->below.scale.u), uniforms->below.origin.u);
    const wf straight_v =
        wf_offset(wf_scale(screen.y, uniforms->below.scale.v), uniforms->below.origin.v);
    float u[WIDE_LANES];
    float v[WIDE_LANES];
    wf_store(u, clamp(wf_add(straight_u, shift.x), uniforms->least.u, uniforms->most.u));
    wf_store(v, clamp(wf_add(straight_v, shift.y), uniforms->least.v, uniforms->most.v));
    for (int i = 0; i < WIDE_LANES; i++) {
        uvs[i] = (lofx_uv){u[i], v[i]};
    }
}

WIDE_INLINE wf squared(wf a) { return wf_mul(a, a); }

WIDE_INLINE light shade(const lofx_water_uniforms *uniforms, const point *p) {
    const wf zero = wf_set(0);
    const w3 normal = w3_unit((w3){wf_sub(zero, p->slope_x), wf_set(1), wf_sub(zero, p->slope_z)});
    const w3 toward_eye =
        w3_unit(w3_sub_scaled(w3_set(uniforms->eye), p->position, wf_set(uniforms->perspective)));
    const wf facing = w3_dot(normal, toward_eye);
    const w3 mirrored = w3_sub(w3_scale(normal, wf_add(facing, facing)), toward_eye);

    const wf grazing = wf_complement(wf_abs(facing));
    const wf clear = wf_scale(wf_complement(wf_mul(squared(squared(grazing)), grazing)),
                              1 - uniforms->reflection);
    const w3 sky =
        w3_add_scaled(w3_set(uniforms->horizon),
                      w3_set(v3_sub(uniforms->zenith, uniforms->horizon)), wf_saturate(mirrored.y));
    const w3 miss = w3_sub(mirrored, w3_set(uniforms->toward_sun));
    const wf glint = wf_reciprocal(wf_offset(
        squared(wf_scale(w3_dot(miss, miss), uniforms->sharpness * uniforms->sharpness)), 1));
    const wf sunward = wf_add(wf_scale(normal.x, uniforms->toward_sun.x),
                              wf_scale(normal.z, uniforms->toward_sun.z));
    const wf lit = wf_scale(sunward, uniforms->shading);

    /* Vertex colour cannot brighten a texture, so light that a slope gains is added instead. */
    const wf dimmed = wf_mul(clear, wf_saturate(wf_offset(lit, 1)));
    w3 added = w3_add_scaled(w3_scale(w3_set(uniforms->murk), dimmed), sky, wf_complement(clear));
    added = w3_add_scaled(added, w3_set(uniforms->horizon), wf_scale(wf_max(lit, zero), 0.5f));
    return (light){w3_scale(w3_set(uniforms->tint), dimmed),
                   w3_add_scaled(added, w3_set(uniforms->sun), glint)};
}

WIDE_INLINE wf opacity(const lofx_water_uniforms *uniforms, const point *p) {
    const wf depth = wf_max(plane(p->position, uniforms->forward, uniforms->eye_depth), wf_set(0));
    const wf unfogged = uniforms->fog_density > 0
                            ? wf_fade(wf_scale(depth, uniforms->fog_density))
                            : wf_offset(wf_scale(depth, -uniforms->fog_slope), uniforms->fog_clear);
    return wf_mul(wf_saturate(wf_offset(p->shore, 1)), wf_saturate(unfogged));
}

WIDE_INLINE wi pack(w3 color, wf alpha) {
    return wf_pack_color(wf_saturate(color.x), wf_saturate(color.y), wf_saturate(color.z), alpha);
}

WIDE_INLINE void write_vertices(const lofx_water_uniforms *uniforms, const float *transform,
                                const point *p, const lofx_water_passes *passes, size_t index) {
    wf per_w;
    const w3 screen = project(transform, p->position, &per_w);
    const wf alpha = opacity(uniforms, p);
    light color = shade(uniforms, p);
    if (passes->captured) {
        refract(uniforms, p, screen, per_w, passes->uvs + index);
    } else {
        color.base = w3_scale(color.base, alpha);
    }
    w3_store_vertices(passes->base + index, sizeof(lofx_vertex), screen, pack(color.base, alpha));
    w3_store_vertices(passes->added + index, sizeof(lofx_vertex), screen, pack(color.added, alpha));
}

static void run(const lofx_water_field *field, const float *shore,
                const lofx_water_uniforms *uniforms, const float transform[16],
                const lofx_water_passes *passes) {
    for (int row = 0; row < field->rows; row++) {
        const slope_rows rows = slope_rows_at(field, row, 1);
        const size_t first = field_index(field, 0, row);
        for (int i = 0; i < field->columns; i += WIDE_LANES) {
            const w3 position = {wf_scale(wf_from_int(wi_count_from((uint32_t)i)), field->cell_x),
                                 wf_scale(wf_load(rows.here + i), uniforms->lift),
                                 wf_set((float)row * field->cell_z)};
            const point p = {position, clamp(slope_x(&rows, i), -WATER_STEEPEST, WATER_STEEPEST),
                             clamp(slope_z(&rows, i), -WATER_STEEPEST, WATER_STEEPEST),
                             wf_load(shore + first + i)};
            write_vertices(uniforms, transform, &p, passes, first + (size_t)i);
        }
    }
}

const lofx_water_vertex_kernel LOFX_WIDE(lofx_water_fallback_kernel) = {run};

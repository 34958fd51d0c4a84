/* Vertices for each point of the grid: the fallback's, which do on the CPU what shaders/water/
   does, and those of the caustics. */
#include "water/draw.h"
#include "water/slopes.h"

/* Just nearer than the near plane. */
#define CLIPPED_DEPTH (-1.01f)

typedef struct point {
    w3 position;
    wf slope_x, slope_z, shore, depth;
} point;

typedef struct light {
    w3 base, added;
    w3 toward_eye, mirrored; /* unit vectors */
    wf reflected;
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

/* With a clip plane, depth changes across the picture and passes the near plane in plain sight. So
   a vertex that was pulled to the edge takes the depth that the surface has there. */
WIDE_INLINE wf oblique_depth(const float *transform, lofx_vec3 gradient, w3 position, w3 screen,
                             wf per_w) {
    const w3 whole = {clip(transform, position), clip(transform + 1, position),
                      clip(transform + 2, position)};
    const wf at_middle = wf_mul(wf_sub(whole.z, w3_dot(whole, w3_set(gradient))), per_w);
    const wf depth = clamp(wf_add(at_middle, w3_dot(screen, w3_set(gradient))), -16, 16);
    return wf_select(wf_less(wf_set(1e-6f), clip(transform + 3, position)), depth, screen.z);
}

WIDE_INLINE void store_uvs(lofx_uv *uvs, wf u, wf v, lofx_uv least, lofx_uv most) {
    float us[WIDE_LANES];
    float vs[WIDE_LANES];
    wf_store(us, clamp(u, least.u, most.u));
    wf_store(vs, clamp(v, least.v, most.v));
    for (int i = 0; i < WIDE_LANES; i++) {
        uvs[i] = (lofx_uv){us[i], vs[i]};
    }
}

WIDE_INLINE wf offshore(const lofx_water_uniforms *uniforms, wf shore) {
    return wf_saturate(wf_scale(shore, uniforms->per_shore_cell));
}

WIDE_INLINE void refract(const lofx_water_uniforms *uniforms, const point *p, w3 screen, wf per_w,
                         lofx_uv *uvs) {
    const wf bend = wf_mul(offshore(uniforms, p->shore), per_w);
    const w3 shift =
        w3_combine(v3(uniforms->bend_x.u, uniforms->bend_x.v, 0), wf_mul(p->slope_x, bend),
                   v3(uniforms->bend_z.u, uniforms->bend_z.v, 0), wf_mul(p->slope_z, bend));
    const wf straight_u =
        wf_offset(wf_scale(screen.x, uniforms->below.scale.u), uniforms->below.origin.u);
    const wf straight_v =
        wf_offset(wf_scale(screen.y, uniforms->below.scale.v), uniforms->below.origin.v);
    store_uvs(uvs, wf_add(straight_u, shift.x), wf_add(straight_v, shift.y), uniforms->least,
              uniforms->most);
}

WIDE_INLINE wf squared(wf a) { return wf_mul(a, a); }

/* What the way down and up again leaves of each colour. */
WIDE_INLINE w3 unabsorbed(const lofx_water_uniforms *uniforms, wf depth, wf facing) {
    const wf way = wf_mul(depth, wf_offset(wf_scale(squared(facing), -0.25f), 1.25f));
    const w3 lost = w3_scale(w3_set(uniforms->absorption), way);
    return (w3){wf_fade(lost.x), wf_fade(lost.y), wf_fade(lost.z)};
}

WIDE_INLINE light shade(const lofx_water_uniforms *uniforms, const point *p,
                        const lofx_water_passes *passes) {
    const wf zero = wf_set(0);
    const w3 normal = w3_unit((w3){wf_sub(zero, p->slope_x), wf_set(1), wf_sub(zero, p->slope_z)});
    const w3 toward_eye =
        w3_unit(w3_sub_scaled(w3_set(uniforms->eye), p->position, wf_set(uniforms->perspective)));
    const wf facing = w3_dot(normal, toward_eye);
    const w3 mirrored = w3_sub(w3_scale(normal, wf_add(facing, facing)), toward_eye);

    const wf grazing = wf_complement(wf_abs(facing));
    const wf clear = wf_scale(wf_complement(wf_mul(squared(squared(grazing)), grazing)),
                              1 - uniforms->reflection);
    const wf sunward = wf_add(wf_scale(normal.x, uniforms->toward_sun.x),
                              wf_scale(normal.z, uniforms->toward_sun.z));
    const wf lit = wf_scale(sunward, uniforms->shading);
    w3 filter = w3_set(uniforms->tint);
    w3 murk = w3_set(uniforms->murk);
    if (uniforms->absorption.x > 0) {
        const w3 left = unabsorbed(uniforms, p->depth, facing);
        filter = w3_mul(filter, left);
        murk = w3_add(murk, w3_mul(w3_set(uniforms->deep), w3_sub(w3_set(v3(1, 1, 1)), left)));
    }

    /* Vertex colour cannot brighten a texture, so light that a slope gains is added instead. */
    const wf dimmed = wf_mul(clear, wf_saturate(wf_offset(lit, 1)));
    w3 added = w3_scale(murk, dimmed);
    if (!passes->mirrored) {
        const w3 sky = w3_add_scaled(w3_set(uniforms->horizon),
                                     w3_set(v3_sub(uniforms->zenith, uniforms->horizon)),
                                     wf_saturate(mirrored.y));
        added = w3_add_scaled(added, sky, wf_complement(clear));
    }
    added = w3_add_scaled(added, w3_set(uniforms->horizon), wf_scale(wf_max(lit, zero), 0.5f));
    if (!passes->glint_uvs) {
        const w3 miss = w3_sub(mirrored, w3_set(uniforms->toward_sun));
        const wf off = wf_scale(w3_dot(miss, miss), uniforms->sharpness * uniforms->sharpness);
        added =
            w3_add_scaled(added, w3_set(uniforms->sun), wf_reciprocal(wf_offset(squared(off), 1)));
    }
    return (light){w3_scale(filter, dimmed), added, toward_eye, mirrored, wf_complement(clear)};
}

WIDE_INLINE wf unfogged(const lofx_water_uniforms *uniforms, w3 position) {
    const wf depth = wf_max(plane(position, uniforms->forward, uniforms->eye_depth), wf_set(0));
    return wf_saturate(uniforms->fog_density > 0
                           ? wf_fade(wf_scale(depth, uniforms->fog_density))
                           : wf_offset(wf_scale(depth, -uniforms->fog_slope), uniforms->fog_clear));
}

WIDE_INLINE wi pack(w3 color, wf alpha) {
    return wf_pack_color(wf_saturate(color.x), wf_saturate(color.y), wf_saturate(color.z), alpha);
}

/* ---- The fallback ---- */

/* What is the same for every point. */
typedef struct job {
    const lofx_water_uniforms *uniforms;
    const float *transform;
    const lofx_water_passes *passes;
    lofx_vec3 glint_u, glint_v; /* across the way to the sun, in the highlight's texture */
} job;

/* In the mirror, a point looks where its ray would be after `mirror_distance`. */
WIDE_INLINE void reflect(const job *j, const point *p, const light *l, w3 screen, wf per_w,
                         lofx_uv *uvs) {
    const lofx_water_uniforms *uniforms = j->uniforms;
    const float *m = j->transform;
    wf x;
    wf y;
    if (uniforms->reflects_sky > 0) {
        const wf shrink = wf_reciprocal(wf_offset(wf_abs(l->mirrored.y), 1));
        x = wf_mul(l->mirrored.x, shrink);
        y = wf_mul(l->mirrored.z, shrink);
    } else {
        const w3 turn = w3_add(w3_mul(l->mirrored, w3_set(v3(1, -1, 1))), l->toward_eye);
        const wf reach =
            wf_mul(wf_scale(offshore(uniforms, p->shore), uniforms->mirror_distance), per_w);
        x = wf_mul_add(w3_dot(turn, w3_set(v3(m[0], m[4], m[8]))), reach, screen.x);
        y = wf_mul_add(w3_dot(turn, w3_set(v3(m[1], m[5], m[9]))), reach, screen.y);
    }
    const lofx_uv_map map = uniforms->mirror;
    store_uvs(uvs, wf_offset(wf_scale(x, map.scale.u), map.origin.u),
              wf_offset(wf_scale(y, map.scale.v), map.origin.v), j->passes->mirror_least,
              j->passes->mirror_most);
}

WIDE_INLINE wi bit_if_less(wf a, wf b, uint32_t bit) { return wi_and(wf_less(a, b), wi_set(bit)); }

/* An equal-area projection keeps the distance from the sun, which is all that the shader uses. */
WIDE_INLINE void place_glint(const job *j, w3 mirrored, size_t index) {
    const wf nearness = w3_dot(mirrored, w3_set(j->uniforms->toward_sun));
    const wf spread =
        wf_inverse_root(wf_max(wf_offset(wf_scale(nearness, 0.5f), 0.5f), wf_set(1e-6f)));
    const wf u = wf_mul(w3_dot(mirrored, w3_set(j->glint_u)), spread);
    const wf v = wf_mul(w3_dot(mirrored, w3_set(j->glint_v)), spread);
    const wf reach = wf_set(0.5f * 4 / WATER_GLINT_REACH); /* 4 radii out, it adds under 1/255 */
    const wf back = wf_sub(wf_set(0), reach);
    const wi sides = wi_or(wi_or(bit_if_less(u, back, 1), bit_if_less(reach, u, 2)),
                           wi_or(bit_if_less(v, back, 4), bit_if_less(reach, v, 8)));
    uint32_t codes[WIDE_LANES];
    wi_store(codes, wi_or(sides, bit_if_less(nearness, wf_set(0), 16)));
    for (size_t i = 0; i < WIDE_LANES; i++) {
        j->passes->glint_codes[index + i] = (uint8_t)codes[i];
    }
    store_uvs(j->passes->glint_uvs + index, wf_offset(u, 0.5f), wf_offset(v, 0.5f), (lofx_uv){0, 0},
              (lofx_uv){1, 1});
}

WIDE_INLINE void write_vertices(const job *j, const point *p, size_t index) {
    const lofx_water_uniforms *uniforms = j->uniforms;
    const lofx_water_passes *passes = j->passes;
    wf per_w;
    w3 screen = project(j->transform, p->position, &per_w);
    if (passes->clipped) {
        screen.z = oblique_depth(j->transform, passes->gradient, p->position, screen, per_w);
    }
    const wf alpha = wf_mul(wf_saturate(wf_offset(p->shore, 1)), unfogged(uniforms, p->position));
    light color = shade(uniforms, p, passes);
    if (passes->captured) {
        refract(uniforms, p, screen, per_w, passes->uvs + index);
    } else {
        color.base = w3_scale(color.base, alpha);
    }
    w3_store_vertices(passes->base + index, sizeof(lofx_vertex), screen, pack(color.base, alpha));
    w3_store_vertices(passes->added + index, sizeof(lofx_vertex), screen, pack(color.added, alpha));
    if (passes->mirrored) {
        const w3 grey = {color.reflected, color.reflected, color.reflected};
        reflect(j, p, &color, screen, per_w, passes->mirrored_uvs + index);
        w3_store_vertices(passes->mirrored + index, sizeof(lofx_vertex), screen, pack(grey, alpha));
    }
    if (passes->glint_uvs) {
        place_glint(j, color.mirrored, index);
    }
}

/* A sharp highlight moves with the least change of slope, so it gets the bytes that a shader does.
 */
WIDE_INLINE wf drawn_slope(wf slope, const lofx_water_passes *passes) {
    const wf limited = clamp(slope, -WATER_STEEPEST, WATER_STEEPEST);
    return passes->glint_uvs
               ? wf_scale(wf_round(wf_scale(limited, WATER_SLOPE_SCALE)), 1 / WATER_SLOPE_SCALE)
               : limited;
}

WIDE_INLINE wf columns_from(int first) { return wf_from_int(wi_count_from((uint32_t)first)); }

static void run(const lofx_water *water, const lofx_water_uniforms *uniforms,
                const float transform[16], const lofx_water_passes *passes) {
    const lofx_water_field *field = &water->field;
    const float *shore = water->assets->shore;
    const float *depths = water->assets->depths;
    const lofx_vec3 glint_u = v3_scale(v3_perpendicular(uniforms->toward_sun),
                                       uniforms->sharpness / (2 * WATER_GLINT_REACH));
    const job j = {uniforms, transform, passes, glint_u, v3_cross(uniforms->toward_sun, glint_u)};
    for (int row = 0; row < field->rows; row++) {
        const slope_rows rows = slope_rows_at(field, row, 1);
        const size_t first = field_index(field, 0, row);
        for (int i = 0; i < field->columns; i += WIDE_LANES) {
            const w3 position = {wf_scale(columns_from(i), field->cell_x),
                                 wf_scale(wf_load(rows.here + i), uniforms->lift),
                                 wf_set((float)row * field->cell_z)};
            const point p = {position, drawn_slope(slope_x(&rows, i), passes),
                             drawn_slope(slope_z(&rows, i), passes), wf_load(shore + first + i),
                             wf_load(depths + first + i)};
            write_vertices(&j, &p, first + (size_t)i);
        }
    }
}

/* ---- Caustics ---- */

/* How much brighter than under calm water the light from these points is where it lands: the
   inverse of the area that it is spread over. From 0 to about 3. */
WIDE_INLINE wf gain_at(const lofx_water_field *field, const slope_rows *rows, int i, float focus) {
    const wf twice = wf_scale(wf_load(rows->here + i), 2);
    const wf xx = wf_sub(wf_add(wf_load(rows->here + i - 1), wf_load(rows->here + i + 1)), twice);
    const wf zz = wf_sub(wf_add(wf_load(rows->above + i), wf_load(rows->below + i)), twice);
    const wf xz = wf_sub(slope_z(rows, i + 1), slope_z(rows, i - 1));
    const wf area =
        wf_sub(wf_mul(wf_offset(wf_scale(xx, focus / (field->cell_x * field->cell_x)), 1),
                      wf_offset(wf_scale(zz, focus / (field->cell_z * field->cell_z)), 1)),
               squared(wf_scale(xz, focus / (2 * field->cell_x))));
    const wf spread = wf_min(wf_abs(area), wf_set(1));
    return wf_offset(wf_reciprocal(wf_offset(spread, 0.25f)), -0.8f);
}

/* The light keeps to the bottom as it shifts, and fades on a cliff, which the grid cannot follow.
 */
static void focus(const lofx_water *water, const lofx_water_uniforms *uniforms,
                  const lofx_water_caustics *c, lofx_vertex *vertices) {
    const lofx_water_field *field = &water->field;
    const float *shore = water->assets->shore;
    const float farthest = 4 * water_cell(water);
    lofx_water_field bed = *field;
    bed.surface = water->assets->depths;
    for (int row = 0; row < field->rows; row++) {
        const int entry_row = i_min(i_max(row + c->toward_sun_z, 1), field->rows - 2);
        const slope_rows rows = slope_rows_at(field, entry_row, 1);
        const slope_rows depths = slope_rows_at(&bed, row, 1);
        const size_t first = field_index(field, 0, row);
        const float *entry_shore = shore + field_index(field, 0, entry_row);
        const float row_inside = entry_row == row + c->toward_sun_z ? 1 : 0;
        for (int i = 0; i < field->columns; i += WIDE_LANES) {
            const int entry = i + c->toward_sun_x;
            const wf entry_column = wf_offset(columns_from(i), (float)c->toward_sun_x);
            const wf inside = wf_saturate(
                wf_min(entry_column, wf_sub(wf_set((float)field->columns - 1), entry_column)));
            const wf open = wf_mul(wf_scale(inside, row_inside),
                                   offshore(uniforms, wf_min(wf_load(shore + first + i),
                                                             wf_load(entry_shore + entry))));
            const wf x =
                wf_mul(clamp(wf_scale(slope_x(&rows, entry), c->focus), -farthest, farthest), open);
            const wf z =
                wf_mul(clamp(wf_scale(slope_z(&rows, entry), c->focus), -farthest, farthest), open);
            const wf fall_x = clamp(slope_x(&depths, i), -2, 2);
            const wf fall_z = clamp(slope_z(&depths, i), -2, 2);
            const wf depth =
                wf_add(wf_load(depths.here + i), wf_add(wf_mul(fall_x, x), wf_mul(fall_z, z)));
            const w3 position = {wf_add(wf_scale(columns_from(i), field->cell_x), x),
                                 wf_scale(wf_sub(wf_set(c->lift), depth), uniforms->lift),
                                 wf_offset(z, (float)row * field->cell_z)};
            const wf level = wf_saturate(wf_sub(wf_set(2), wf_add(wf_abs(fall_x), wf_abs(fall_z))));
            const wf shown = wf_mul(wf_mul(open, level),
                                    wf_mul(wf_saturate(wf_scale(depth, c->per_shallow_depth)),
                                           unfogged(uniforms, position)));
            const w3 color =
                w3_scale(w3_set(c->color), wf_mul(gain_at(field, &rows, entry, c->focus), shown));
            w3_store_vertices(vertices + first + i, sizeof *vertices, position,
                              pack(color, wf_set(0)));
        }
    }
}

const lofx_water_vertex_kernel LOFX_WIDE(lofx_water_vertex_kernels) = {run, focus};

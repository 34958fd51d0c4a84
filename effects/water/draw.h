/* How the water looks from one camera. shaders/water/ and vertices.wide.c both work from this, in
   the water's own axes, by the same formulas. */
#ifndef LOFX_WATER_DRAW_H
#define LOFX_WATER_DRAW_H

#include "draw/surface.h"
#include "draw/view.h"
#include "water/model.h"

/* All floats, in the order of the program's uniforms. */
typedef struct lofx_water_uniforms {
    lofx_vec3 eye;
    float perspective;      /* 0 if `eye` is a direction, and 1 if it is a position */
    lofx_uv_map below;      /* from x and y in clip space, over w, to the captured picture */
    lofx_uv bend_x, bend_z; /* what a slope of 1 adds to those coordinates, times w */
    float fog_clear, fog_slope, fog_density; /* of the depth */
    lofx_vec3 forward;
    float eye_depth; /* depth = dot(position, forward) + this */
    float lift;      /* 0 for flat water */
    float per_shore_cell;
    float per_w; /* brings w within mediump's range */

    lofx_uv least, most; /* the captured picture's bounds */
    lofx_vec3 tint;      /* what is left of the picture below */
    lofx_vec3 murk;      /* premultiplied */
    float shading;
    lofx_vec3 toward_sun;
    float sharpness; /* 1 over the highlight's radius */
    lofx_vec3 horizon;
    float reflection;
    lofx_vec3 zenith, sun;

    /* Only the deep variants have the rest. */
    lofx_vec3 deep;
    float mirror_distance;
    lofx_vec3 absorption;
    float reflects_sky; /* 1 if the reflected picture is the sky's, and 0 if it is the mirror's */
    lofx_uv_map mirror; /* to that picture: as `below`, or from the sky's disc of radius 1 */
} lofx_water_uniforms;

/* One draw of the water. */
typedef struct lofx_water_drawing {
    const lofx_water *water;
    lofx_draw_list *list;
    lofx_view view;
    lofx_water_uniforms uniforms;
    /* The surface's stage, transform, depth, blend, indices, and picture below. */
    lofx_command command;
    lofx_area needed;              /* of that picture */
    const lofx_texture *reflected; /* NULL for the sky of two colours */
    bool masks;                    /* the foreground is to be taken out of the picture below */
} lofx_water_drawing;

/* The fallback's highlight is a texture that reaches this many radii each way. */
#define WATER_GLINT_REACH 12.0f

/* The fallback's vertices: one pass shows what is below, and a second adds light. */
typedef struct lofx_water_passes {
    lofx_vertex *base, *added;
    lofx_uv *uvs;
    bool captured; /* if not, the first pass multiplies the picture where it lies */

    bool clipped;       /* by the camera's clip plane */
    lofx_vec3 gradient; /* from depth_gradient() */

    /* A third adds the reflected picture, unless these are NULL. */
    lofx_vertex *mirrored;
    lofx_uv *mirrored_uvs;
    lofx_uv mirror_least, mirror_most;

    /* Each point's place in the highlight's texture, and a bit for each side that it is too far to.
       If these are NULL, highlights are in the second pass. */
    lofx_uv *glint_uvs;
    uint8_t *glint_codes;
} lofx_water_passes;

/* Light that enters at each point, and lands on the bottom. */
typedef struct lofx_water_caustics {
    int toward_sun_x, toward_sun_z; /* in cells, from where it lands to where it enters */
    float focus, lift, per_shallow_depth;
    lofx_vec3 color;
} lofx_water_caustics;

typedef struct lofx_water_vertex_kernel {
    void (*run)(const lofx_water *water, const lofx_water_uniforms *uniforms,
                const float transform[16], const lofx_water_passes *passes);
    void (*focus)(const lofx_water *water, const lofx_water_uniforms *uniforms,
                  const lofx_water_caustics *caustics, lofx_vertex *vertices);
} lofx_water_vertex_kernel;

LOFX_WIDE_DECLARE(lofx_water_vertex_kernel, lofx_water_vertex_kernels);

static inline const lofx_water_vertex_kernel *water_vertex_kernels(const lofx_water *water) {
    return LOFX_WIDE_PICK(lofx_context_get_simd(water->ctx), lofx_water_vertex_kernels);
}

/* From this grid down, highlights are worked out for each point, and not for each pixel. */
static inline bool water_has_sharp_highlights(const lofx_water *water) {
    enum { LEAN_LOD = 3 };
    return water->lod < LEAN_LOD && water->desc.highlights > 0;
}

static inline void draw_grid(const lofx_water_drawing *drawing, const lofx_command *command) {
    const lofx_grid grid = field_grid(&drawing->water->field);
    lofx_grid_draw(drawing->list, command, grid, 0, grid.rows);
}

/* How much clip z the calm surface gains with clip x and y, as the x and y of the result. */
static inline lofx_vec3 depth_gradient(const float m[16]) {
    const lofx_vec3 x = {m[0], m[8], m[12]};
    const lofx_vec3 y = {m[1], m[9], m[13]};
    const lofx_vec3 z = {m[2], m[10], m[14]};
    const lofx_vec3 w = {m[3], m[11], m[15]};
    const float whole = v3_dot(x, v3_cross(y, w));
    const lofx_vec3 gradient = {v3_dot(z, v3_cross(y, w)) / whole,
                                v3_dot(x, v3_cross(z, w)) / whole, 0};
    return v3_is_sane(gradient) ? gradient : v3(0, 0, 0); /* seen edge-on, it has none */
}

/* Takes the foreground out of the picture below. Both commands draw the grid where it reads from,
   over only what hides the water. `paint` shows the picture as the point that reads there would see
   it straight through, and once that is captured, `restore` puts back what was there. */
static inline void mask_foreground(lofx_water_drawing *drawing, lofx_command paint,
                                   lofx_command restore) {
    lofx_texture *masked = drawing->water->assets->masked;
    paint.state.blend = restore.state.blend = LOFX_BLEND_NONE;
    paint.state.depth = restore.state.depth = LOFX_DEPTH_TEST;
    paint.state.reversed_depth = restore.state.reversed_depth = !drawing->view.reversed_depth;
    draw_grid(drawing, &paint);
    lofx_draw_list_add(drawing->list, &(lofx_command){.type = LOFX_COMMAND_CAPTURE,
                                                      .stage = LOFX_STAGE_WATER,
                                                      .as.capture = {.surface = masked,
                                                                     .needed = drawing->needed}});
    draw_grid(drawing, &restore);
    drawing->command.state.texture = masked;
}

/* False, and nothing is drawn, if this renderer cannot run the programs. */
bool lofx_water_draw_shader(lofx_water_drawing *drawing);
void lofx_water_draw_fallback(lofx_water_drawing *drawing);
void lofx_water_draw_foam(const lofx_water_drawing *drawing);

lofx_program *lofx_water_program_create(lofx_context *ctx, lofx_water_variant variant);

/* Every water of a context shares these. The lace is blank until it is painted. */
lofx_texture *lofx_water_glint_create(lofx_context *ctx);
lofx_texture *lofx_water_lace_create(lofx_context *ctx);
void lofx_water_lace_paint(lofx_texture *lace);

/* Prepares the programs and textures that its parameters call for. */
void lofx_water_ready_assets(const lofx_water *water);

/* The most that a draw takes of a list, for a grid of this many points. */
size_t lofx_water_list_bytes(const lofx_water_desc *desc, size_t points);

#endif

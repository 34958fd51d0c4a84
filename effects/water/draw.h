/* How the water looks from one camera. shaders/water/ and fallback.wide.c both work from this, in
   the water's own axes, by the same formulas. */
#ifndef LOFX_WATER_DRAW_H
#define LOFX_WATER_DRAW_H

#include "draw/surface.h"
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
} lofx_water_uniforms;

/* The fallback's vertices: one pass shows what is below, and a second adds light. */
typedef struct lofx_water_passes {
    lofx_vertex *base, *added;
    lofx_uv *uvs;
    bool captured; /* if not, the first pass multiplies the picture where it lies */
} lofx_water_passes;

typedef struct lofx_water_vertex_kernel {
    void (*run)(const lofx_water_field *field, const float *shore,
                const lofx_water_uniforms *uniforms, const float transform[16],
                const lofx_water_passes *passes);
} lofx_water_vertex_kernel;

LOFX_WIDE_DECLARE(lofx_water_vertex_kernel, lofx_water_fallback_kernel);

/* `command` has the stage, transform, depth, blend, texture and indices. */
void lofx_water_draw_shader(const lofx_water *water, const lofx_water_uniforms *uniforms,
                            lofx_command *command, lofx_draw_list *list);
void lofx_water_draw_fallback(const lofx_water *water, const lofx_water_uniforms *uniforms,
                              lofx_command *command, lofx_draw_list *list);

lofx_program *lofx_water_program_create(lofx_context *ctx, lofx_water_variant variant);
lofx_program *lofx_water_program_for(const lofx_water *water, lofx_caps caps);

/* What the fallback takes of a list for a grid of this many points. */
size_t lofx_water_fallback_bytes(size_t points);

#endif

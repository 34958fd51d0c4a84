/* The shadow of one of the game's meshes, flattened onto a plane. It needs no stencil buffer, and
   never darkens a pixel twice. */
#ifndef LOFX_PLANAR_SHADOW_H
#define LOFX_PLANAR_SHADOW_H

#include <lofx/camera.h>
#include <lofx/draw.h>
#include <lofx/geometry.h>
#include <lofx/params.h>

#define LOFX_MAX_PLANAR_SHADOW_VERTICES 32768

typedef struct lofx_planar_shadow lofx_planar_shadow;

typedef enum lofx_planar_shadow_source {
    LOFX_PLANAR_SHADOW_DIRECTIONAL,
    LOFX_PLANAR_SHADOW_POINT
} lofx_planar_shadow_source;

typedef struct lofx_planar_shadow_desc {
    lofx_planar_shadow_source source;
    lofx_vec3 light; /* the direction toward it, or its position */
    lofx_vec3 plane_point, plane_normal;
    lofx_color color;       /* multiplies the ground, as strongly as its alpha */
    float lift;             /* toward the eye, as a share of the distance */
    lofx_geometry geometry; /* only positions and indices are used */
} lofx_planar_shadow_desc;

/* 60% black on y = 0, with no geometry yet. */
LOFX_API lofx_planar_shadow_desc lofx_planar_shadow_defaults(void);
LOFX_API const lofx_param_table *lofx_planar_shadow_params(void);

LOFX_API lofx_planar_shadow *lofx_planar_shadow_create(lofx_context *ctx,
                                                       const lofx_planar_shadow_desc *desc);
LOFX_API void lofx_planar_shadow_destroy(lofx_planar_shadow *shadow);

/* Appends to the ground stage. It writes depth, so call it after marks and other decals. */
LOFX_API void lofx_planar_shadow_draw(const lofx_planar_shadow *shadow, const lofx_camera *camera,
                                      lofx_draw_list *list);

/* Places the mesh by 16 floats, column-major, which are ignored if not finite. Commands already
   appended keep their place, so one shadow can be placed and drawn many times in a frame. */
LOFX_API void lofx_planar_shadow_set_model(lofx_planar_shadow *shadow, const float *model);

/* What these refuse changes nothing. */
LOFX_API lofx_result lofx_planar_shadow_set_light(lofx_planar_shadow *shadow,
                                                  lofx_planar_shadow_source source,
                                                  lofx_vec3 light);
LOFX_API lofx_result lofx_planar_shadow_set_plane(lofx_planar_shadow *shadow, lofx_vec3 point,
                                                  lofx_vec3 normal);
LOFX_API lofx_result lofx_planar_shadow_set_color(lofx_planar_shadow *shadow, lofx_color color);

/* For a mesh that the game animates. It may not be larger than at creation. */
LOFX_API lofx_result lofx_planar_shadow_set_geometry(lofx_planar_shadow *shadow,
                                                     const lofx_geometry *geometry);

#endif

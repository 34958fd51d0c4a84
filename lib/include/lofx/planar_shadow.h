/* The shadow of one of the game's meshes, flattened onto a plane or a level. It needs no stencil
   buffer, and never darkens a pixel twice. */
#ifndef LOFX_PLANAR_SHADOW_H
#define LOFX_PLANAR_SHADOW_H

#include <lofx/geometry.h>
#include <lofx/kind.h>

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
    float lift;             /* toward the eye, as a fraction of the distance */
    lofx_geometry geometry; /* only positions and indices are used */
    float reach;            /* on a level, how far beyond the mesh it falls; 0 keeps to the plane */
} lofx_planar_shadow_desc;

/* 60% black on y = 0, with no geometry yet. */
LOFX_API lofx_planar_shadow_desc lofx_planar_shadow_defaults(void);
LOFX_API const lofx_param_table *lofx_planar_shadow_params(void);

/* With no geometry it draws nothing until it is given some. A NULL `desc` means the defaults. */
LOFX_API lofx_planar_shadow *lofx_planar_shadow_create(lofx_context *ctx,
                                                       const lofx_planar_shadow_desc *desc);
LOFX_API void lofx_planar_shadow_destroy(lofx_planar_shadow *shadow);

/* Its geometry holds only the counts that there is room for. */
LOFX_API const lofx_planar_shadow_desc *
lofx_planar_shadow_get_desc(const lofx_planar_shadow *shadow);

/* Changes all but the geometry, which it ignores. It allocates nothing, and a refusal changes
   nothing. */
LOFX_API lofx_result lofx_planar_shadow_set(lofx_planar_shadow *shadow,
                                            const lofx_planar_shadow_desc *desc);

/* Moves the model, the plane and a point light by `offset`, for a game that moves its origin. */
LOFX_API void lofx_planar_shadow_shift(lofx_planar_shadow *shadow, lofx_vec3 offset);

/* Appends to the ground stage. It writes depth, so call it after marks and other decals. */
LOFX_API void lofx_planar_shadow_draw(const lofx_planar_shadow *shadow, const lofx_camera *camera,
                                      lofx_draw_list *list);

/* Places the mesh by 16 floats, column-major, which are ignored if not finite. Commands already
   appended keep their place, so one shadow can be placed and drawn many times in a frame. */
LOFX_API void lofx_planar_shadow_set_model(lofx_planar_shadow *shadow, const float *model);

/* Draws the shadows of `count` copies instead, as lofx_hemisphere_set_models() places them. */
LOFX_API lofx_result lofx_planar_shadow_set_models(lofx_planar_shadow *shadow, const float *models,
                                                   int count);

/* Casts it onto a level in place of the plane. The level must last until another or NULL is set. A
   scene gives it its own. */
LOFX_API void lofx_planar_shadow_set_level(lofx_planar_shadow *shadow, const lofx_level *level);

/* What these refuse changes nothing. */
LOFX_API lofx_result lofx_planar_shadow_set_light(lofx_planar_shadow *shadow,
                                                  lofx_planar_shadow_source source,
                                                  lofx_vec3 light);
LOFX_API lofx_result lofx_planar_shadow_set_plane(lofx_planar_shadow *shadow, lofx_vec3 point,
                                                  lofx_vec3 normal);
LOFX_API lofx_result lofx_planar_shadow_set_color(lofx_planar_shadow *shadow, lofx_color color);

/* The first geometry, given here or at creation, sizes its memory. A later one, for a mesh that the
   game animates, allocates nothing and may be no larger. */
LOFX_API lofx_result lofx_planar_shadow_set_geometry(lofx_planar_shadow *shadow,
                                                     const lofx_geometry *geometry);

/* "planar_shadow", for scenes. Its object is a lofx_planar_shadow, to which the game gives
   geometry. */
LOFX_API const lofx_kind *lofx_planar_shadow_kind(void);

#endif

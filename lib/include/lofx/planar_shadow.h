/* Planar shadows: the shadow of one of your meshes, projected onto a plane or a level. It needs no
   stencil buffer, and never darkens a pixel twice. See docs/planar-shadow.md. */
#ifndef LOFX_PLANAR_SHADOW_H
#define LOFX_PLANAR_SHADOW_H

#include <lofx/geometry.h>
#include <lofx/kind.h>

#define LOFX_MAX_PLANAR_SHADOW_VERTICES 32768 /* The most vertices in the mesh. */

/* The projected shadow of one mesh. */
typedef struct lofx_planar_shadow lofx_planar_shadow;

/* The type of light that casts the shadow. */
typedef enum lofx_planar_shadow_source {
    LOFX_PLANAR_SHADOW_DIRECTIONAL, /* Parallel rays, like the sun's. */
    LOFX_PLANAR_SHADOW_POINT,       /* Rays from one point, like a bulb's. */
} lofx_planar_shadow_source;

/* The settings of a planar shadow. */
typedef struct lofx_planar_shadow_desc {
    lofx_planar_shadow_source source; /* A directional light or a point light. */
    lofx_vec3 light; /* The direction toward a directional light, or a point light's position. */
    lofx_vec3 plane_point, plane_normal; /* Any point on the ground, and the ground's normal. */
    lofx_color color;       /* Multiplies the ground. Its alpha is the shadow's strength. */
    float lift;             /* A depth bias, as a fraction of the distance to the camera. */
    lofx_geometry geometry; /* The mesh. Only its positions and indices are used. */
    /* On a level, how far behind the mesh the shadow can fall. With 0, it uses only the plane. */
    float reach;
} lofx_planar_shadow_desc;

/* Returns the default settings: a 60% black shadow on the plane y = 0, and no geometry. */
LOFX_API lofx_planar_shadow_desc lofx_planar_shadow_defaults(void);

/* Returns the parameter table of lofx_planar_shadow_desc. */
LOFX_API const lofx_param_table *lofx_planar_shadow_params(void);

/* Creates a planar shadow, or returns NULL. A NULL `desc` means the defaults. It draws nothing
   until it has geometry. */
LOFX_API lofx_planar_shadow *lofx_planar_shadow_create(lofx_context *ctx,
                                                       const lofx_planar_shadow_desc *desc);

/* Frees a planar shadow. */
LOFX_API void lofx_planar_shadow_destroy(lofx_planar_shadow *shadow);

/* Returns the current settings. Their `geometry` has no arrays, only the counts that there is room
   for. */
LOFX_API const lofx_planar_shadow_desc *
lofx_planar_shadow_get_desc(const lofx_planar_shadow *shadow);

/* Changes any setting except `geometry`, which it ignores. It does not allocate, and changes
   nothing if it fails. */
LOFX_API lofx_result lofx_planar_shadow_set(lofx_planar_shadow *shadow,
                                            const lofx_planar_shadow_desc *desc);

/* Moves the model, the plane and a point light by `offset`, for a game that moves its origin. */
LOFX_API void lofx_planar_shadow_shift(lofx_planar_shadow *shadow, lofx_vec3 offset);

/* Appends the shadow to the ground stage. It writes depth, so call it after you draw marks and
   other decals. */
LOFX_API void lofx_planar_shadow_draw(const lofx_planar_shadow *shadow, const lofx_camera *camera,
                                      lofx_draw_list *list);

/* Sets the model matrix: 16 floats, column-major. A matrix with a NaN or infinite number is
   ignored. Earlier draws keep their matrix, so you can move and draw one shadow many times in a
   frame. */
LOFX_API void lofx_planar_shadow_set_model(lofx_planar_shadow *shadow, const float *model);

/* Draws the shadows of `count` copies of the mesh. It takes the same matrices as
   lofx_hemisphere_set_models(). */
LOFX_API lofx_result lofx_planar_shadow_set_models(lofx_planar_shadow *shadow, const float *models,
                                                   int count);

/* Casts the shadow onto a level instead of the plane. Keep the level alive until you set another or
   NULL. A scene does this for you. */
LOFX_API void lofx_planar_shadow_set_level(lofx_planar_shadow *shadow, const lofx_level *level);

/* Sets the light's type, and its direction or position. It changes nothing if it fails. */
LOFX_API lofx_result lofx_planar_shadow_set_light(lofx_planar_shadow *shadow,
                                                  lofx_planar_shadow_source source,
                                                  lofx_vec3 light);

/* Sets the ground plane. It changes nothing if it fails. */
LOFX_API lofx_result lofx_planar_shadow_set_plane(lofx_planar_shadow *shadow, lofx_vec3 point,
                                                  lofx_vec3 normal);

/* Sets the shadow's colour and strength. It changes nothing if it fails. */
LOFX_API lofx_result lofx_planar_shadow_set_color(lofx_planar_shadow *shadow, lofx_color color);

/* Copies new geometry, for example for an animated mesh. Memory is allocated only for the first
   geometry, whether it is given here or at creation. Later ones cannot be larger. */
LOFX_API lofx_result lofx_planar_shadow_set_geometry(lofx_planar_shadow *shadow,
                                                     const lofx_geometry *geometry);

/* Returns the kind "planar_shadow", whose object in a scene is a lofx_planar_shadow. You must give
   that object its geometry. */
LOFX_API const lofx_kind *lofx_planar_shadow_kind(void);

#endif

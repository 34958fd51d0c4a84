/* Hemispheric lighting of one of the game's meshes:
   colour = albedo * mix(ground, sky, 0.5 + 0.5 dot(normal, up)) * (1 - occlusion) */
#ifndef LOFX_HEMISPHERE_H
#define LOFX_HEMISPHERE_H

#include <lofx/geometry.h>
#include <lofx/kind.h>

#define LOFX_MAX_HEMISPHERE_VERTICES 65536

typedef struct lofx_hemisphere lofx_hemisphere;

/* A sine wave that travels through the mesh and moves it along its normals, in the mesh's own
   units and axes. */
typedef struct lofx_ripple {
    float amplitude; /* 0 is none */
    float wavelength, speed;
    lofx_vec3 direction;
} lofx_ripple;

typedef struct lofx_hemisphere_desc {
    lofx_sky_light light;
    lofx_color albedo; /* multiplies the geometry's own */
    lofx_ripple ripple;
    lofx_cull cull;
    lofx_geometry geometry;
    lofx_texture *texture; /* optional: multiplies the albedo, and needs the geometry's uvs */
    bool repeat;           /* the texture tiles where uvs run beyond 0..1 */
} lofx_hemisphere_desc;

/* Daylight, with no geometry yet. */
LOFX_API lofx_hemisphere_desc lofx_hemisphere_defaults(void);
LOFX_API const lofx_param_table *lofx_hemisphere_params(void);

/* With no geometry it draws nothing until it is given some. A NULL `desc` means the defaults. */
LOFX_API lofx_hemisphere *lofx_hemisphere_create(lofx_context *ctx,
                                                 const lofx_hemisphere_desc *desc);
LOFX_API void lofx_hemisphere_destroy(lofx_hemisphere *lit);

/* Its geometry holds only the counts that there is room for. */
LOFX_API const lofx_hemisphere_desc *lofx_hemisphere_get_desc(const lofx_hemisphere *lit);

/* Changes all but the geometry, which it ignores. It allocates nothing, and a refusal changes
   nothing. */
LOFX_API lofx_result lofx_hemisphere_set(lofx_hemisphere *lit, const lofx_hemisphere_desc *desc);

/* Adds `offset` to the model's position, for a game that moves its origin. */
LOFX_API void lofx_hemisphere_shift(lofx_hemisphere *lit, lofx_vec3 offset);

/* Moves the ripple on. */
LOFX_API void lofx_hemisphere_update(lofx_hemisphere *lit, float dt);

/* Appends the mesh, opaque, to the ground stage. Call it before the effects that lie on it. */
LOFX_API void lofx_hemisphere_draw(const lofx_hemisphere *lit, const lofx_camera *camera,
                                   lofx_draw_list *list);

/* Places the mesh by 16 floats, column-major. They may stretch, shear or mirror it, and are ignored
   if not finite. */
LOFX_API void lofx_hemisphere_set_model(lofx_hemisphere *lit, const float *model);

/* Draws `count` copies instead, from 0 to LOFX_MAX_MESH_COPIES, each placed by 16 floats. They
   share the mesh and the light. It allocates only for more copies than ever before. */
LOFX_API lofx_result lofx_hemisphere_set_models(lofx_hemisphere *lit, const float *models,
                                                int count);

/* In a scene, each update places the mesh where this body of the scene's level is. That ends when
   the body or the level goes, or with an id of zeros. */
LOFX_API void lofx_hemisphere_follow(lofx_hemisphere *lit, lofx_body body);

/* What these refuse changes nothing. */
LOFX_API lofx_result lofx_hemisphere_set_light(lofx_hemisphere *lit, const lofx_sky_light *light);
LOFX_API lofx_result lofx_hemisphere_set_ripple(lofx_hemisphere *lit, const lofx_ripple *ripple);

/* NULL removes it. A texture needs the geometry's uvs. */
LOFX_API lofx_result lofx_hemisphere_set_texture(lofx_hemisphere *lit, lofx_texture *texture);

/* The first geometry, given here or at creation, sizes its memory. A later one, for a mesh that the
   game animates, allocates nothing: it may be no larger, and its uvs count only if the first had
   some. */
LOFX_API lofx_result lofx_hemisphere_set_geometry(lofx_hemisphere *lit,
                                                  const lofx_geometry *geometry);

/* GLSL source for a game's own shaders, in any version. It defines
   vec3 lofx_hemisphere(vec3 normal, vec3 up, vec3 sky, vec3 ground) */
LOFX_API const char *lofx_hemisphere_glsl(void);

/* "hemisphere", for scenes. Its object is a lofx_hemisphere, to which the game gives geometry. */
LOFX_API const lofx_kind *lofx_hemisphere_kind(void);

#endif

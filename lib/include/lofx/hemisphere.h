/* Hemispheric lighting: cheap ambient light from the sky and the ground, on one of your meshes. The
   formula is colour = albedo * mix(ground, sky, 0.5 + 0.5 dot(normal, up)) * (1 - occlusion). See
   docs/hemisphere.md. */
#ifndef LOFX_HEMISPHERE_H
#define LOFX_HEMISPHERE_H

#include <lofx/geometry.h>
#include <lofx/kind.h>

#define LOFX_MAX_HEMISPHERE_VERTICES 65536 /* The most vertices in a lit mesh. */

/* A mesh that is drawn with hemispheric lighting. */
typedef struct lofx_hemisphere lofx_hemisphere;

/* A sine wave that travels through the mesh and moves its vertices along their normals. It is
   measured in the mesh's local space. */
typedef struct lofx_ripple {
    float amplitude;         /* How far vertices move each way. 0 turns the ripple off. */
    float wavelength, speed; /* The distance between crests, and their speed. */
    lofx_vec3 direction;     /* The direction in which the crests travel. */
} lofx_ripple;

/* The settings of a lit mesh. */
typedef struct lofx_hemisphere_desc {
    lofx_sky_light light;   /* The colours of the sky and the ground, and which way is up. */
    lofx_color albedo;      /* Multiplies the vertex colours. */
    lofx_ripple ripple;     /* An optional wave that makes the mesh wobble. */
    lofx_cull cull;         /* Which faces are not drawn. */
    lofx_geometry geometry; /* The mesh, with its normals. It is copied. */
    /* Optional. It multiplies the albedo, and needs the geometry to have uvs. */
    lofx_texture *texture;
    bool repeat; /* Tiles the texture where uvs are outside 0..1. */
} lofx_hemisphere_desc;

/* Returns the default settings: daylight, and no geometry. */
LOFX_API lofx_hemisphere_desc lofx_hemisphere_defaults(void);

/* Returns the parameter table of lofx_hemisphere_desc. */
LOFX_API const lofx_param_table *lofx_hemisphere_params(void);

/* Creates a lit mesh, or returns NULL. A NULL `desc` means the defaults. It draws nothing until it
   has geometry. */
LOFX_API lofx_hemisphere *lofx_hemisphere_create(lofx_context *ctx,
                                                 const lofx_hemisphere_desc *desc);

/* Frees a lit mesh. */
LOFX_API void lofx_hemisphere_destroy(lofx_hemisphere *lit);

/* Returns the current settings. Their `geometry` has no arrays, only the counts that there is room
   for. */
LOFX_API const lofx_hemisphere_desc *lofx_hemisphere_get_desc(const lofx_hemisphere *lit);

/* Changes any setting except `geometry`, which it ignores. It does not allocate, and changes
   nothing if it fails. */
LOFX_API lofx_result lofx_hemisphere_set(lofx_hemisphere *lit, const lofx_hemisphere_desc *desc);

/* Adds `offset` to the mesh's position, for a game that moves its origin. */
LOFX_API void lofx_hemisphere_shift(lofx_hemisphere *lit, lofx_vec3 offset);

/* Advances the ripple by `dt` seconds. */
LOFX_API void lofx_hemisphere_update(lofx_hemisphere *lit, float dt);

/* Appends the opaque mesh to the ground stage. Call it before you draw the decals and shadows that
   lie on it. */
LOFX_API void lofx_hemisphere_draw(const lofx_hemisphere *lit, const lofx_camera *camera,
                                   lofx_draw_list *list);

/* Sets the model matrix: 16 floats, column-major. It can stretch, shear or mirror the mesh. A
   matrix with a NaN or infinite number is ignored. */
LOFX_API void lofx_hemisphere_set_model(lofx_hemisphere *lit, const float *model);

/* Draws `count` copies of the mesh, from 0 to LOFX_MAX_MESH_COPIES, with one model matrix of 16
   floats for each. They share the mesh and the light. It allocates only if `count` is higher than
   ever before. */
LOFX_API lofx_result lofx_hemisphere_set_models(lofx_hemisphere *lit, const float *models,
                                                int count);

/* Attaches the mesh to a body of the scene's level, so that each update of the scene moves it
   there. It is detached when the body or the level is removed, or if you pass an id of all
   zeros. */
LOFX_API void lofx_hemisphere_follow(lofx_hemisphere *lit, lofx_body body);

/* Sets the sky and ground colours and the up axis. It changes nothing if it fails. */
LOFX_API lofx_result lofx_hemisphere_set_light(lofx_hemisphere *lit, const lofx_sky_light *light);

/* Sets the ripple. It changes nothing if it fails. */
LOFX_API lofx_result lofx_hemisphere_set_ripple(lofx_hemisphere *lit, const lofx_ripple *ripple);

/* Sets the texture, or removes it if `texture` is NULL. The geometry must have uvs. */
LOFX_API lofx_result lofx_hemisphere_set_texture(lofx_hemisphere *lit, lofx_texture *texture);

/* Copies new geometry, for example for an animated mesh. Memory is allocated only for the first
   geometry, whether it is given here or at creation. Later ones cannot be larger, and their uvs are
   used only if the first had uvs. */
LOFX_API lofx_result lofx_hemisphere_set_geometry(lofx_hemisphere *lit,
                                                  const lofx_geometry *geometry);

/* Returns GLSL source for your own shaders, valid in any GLSL version. It defines `vec3
   lofx_hemisphere(vec3 normal, vec3 up, vec3 sky, vec3 ground)`. */
LOFX_API const char *lofx_hemisphere_glsl(void);

/* Returns the kind "hemisphere", whose object in a scene is a lofx_hemisphere. You must give that
   object its geometry. */
LOFX_API const lofx_kind *lofx_hemisphere_kind(void);

#endif

/* A model is a 3D shape made of triangles. Mesh particles are drawn as one, and particles can spawn
   on its surface. It never changes. To read one from a file, see <lofx/models.h>. */
#ifndef LOFX_MODEL_H
#define LOFX_MODEL_H

#include <lofx/context.h>
#include <lofx/geometry.h>

#define LOFX_MAX_MODEL_VERTICES 65536  /* in one model */
#define LOFX_MAX_MODEL_TRIANGLES 65536 /* in one model */

typedef struct lofx_model lofx_model;

/* Copies the arrays. Only positions are required: without normals each triangle is shaded flat,
   without albedos the model is white, and `occlusion` is not used. A triangle's corners run
   counter-clockwise as seen from outside, and v = 0 is the top of a texture. It refuses an index
   with no vertex, a number that is not finite or is beyond 1e6, and a model with no area. */
LOFX_API lofx_model *lofx_model_create(lofx_context *ctx, const lofx_geometry *geometry);

/* Gives up one reference. Effects that use the model keep it alive. */
LOFX_API void lofx_model_destroy(lofx_model *model);

/* The model's copy of its arrays. They are packed, and there are always indices. */
LOFX_API const lofx_geometry *lofx_model_get_geometry(const lofx_model *model);

#endif

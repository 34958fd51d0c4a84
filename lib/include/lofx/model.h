/* A model is a 3D shape made of triangles. Mesh particles are drawn as one, and particles can spawn
   on its surface. It never changes. To read one from a file, see <lofx/models.h>. */
#ifndef LOFX_MODEL_H
#define LOFX_MODEL_H

#include <lofx/context.h>
#include <lofx/geometry.h>

#define LOFX_MAX_MODEL_VERTICES 65536  /* The most vertices in one model. */
#define LOFX_MAX_MODEL_TRIANGLES 65536 /* The most triangles in one model. */

/* An immutable, reference-counted triangle mesh. */
typedef struct lofx_model lofx_model;

/* Creates a model from a copy of the arrays. Only positions are required: without normals it is
   flat-shaded, and without albedos it is white. `occlusion` is not used. Triangles wind
   counter-clockwise as seen from outside, and v = 0 is the top of a texture. It returns NULL if an
   index is out of range, if a number is NaN, infinite or beyond 1e6, or if the model has no
   area. */
LOFX_API lofx_model *lofx_model_create(lofx_context *ctx, const lofx_geometry *geometry);

/* Releases your reference to a model. Effects that use it keep it alive. */
LOFX_API void lofx_model_destroy(lofx_model *model);

/* Returns the model's own arrays. They are tightly packed, and always include indices. */
LOFX_API const lofx_geometry *lofx_model_get_geometry(const lofx_model *model);

#endif

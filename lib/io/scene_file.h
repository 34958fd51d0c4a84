/* What reading and saving a scene file agree on. */
#ifndef LOFX_IO_SCENE_FILE_H
#define LOFX_IO_SCENE_FILE_H

#include <lofx/scene.h>

enum { LOFX_LAYER_COUNT = 32 }; /* a file counts them from 1 */

/* The keys of an effect that are not parameters, and then NULL. A parameter with one of these names
   is written in "set". */
extern const char *const lofx_entry_keys[];

/* The table of lofx_preview. */
const lofx_param_table *lofx_preview_params(void);

/* The gravity of a file that gives none: the Earth's, in the world's units, against `up`. */
lofx_vec3 lofx_default_gravity(const lofx_environment *environment);

#endif

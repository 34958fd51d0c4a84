/* Wavefront OBJ files as models. Link lofx::models, which uses tinyobjloader and is the only one of
   lofx's libraries that needs the C++ runtime. */
#ifndef LOFX_MODELS_H
#define LOFX_MODELS_H

#include <lofx/io.h>

/* Call this once, after creating the context. From then on lofx_model_load() reads OBJ files, and
   effect files and scene files can name them, as in "model": "rock.obj". */
LOFX_API void lofx_models_enable(lofx_context *ctx);

#endif

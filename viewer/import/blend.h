/* OpenGL's blend factors to lofx's modes. */
#ifndef VIEWER_IMPORT_BLEND_H
#define VIEWER_IMPORT_BLEND_H

#include "import/images.h"

enum {
    FACTOR_ZERO,
    FACTOR_ONE,
    FACTOR_COLOR = 768,
    FACTOR_NOT_COLOR,
    FACTOR_ALPHA,
    FACTOR_NOT_ALPHA,
    FACTOR_BEHIND_ALPHA,
    FACTOR_NOT_BEHIND_ALPHA,
    FACTOR_BEHIND_COLOR,
};

/* For an emitter whose two colour keys and their variance are set. Returns what its image needs. */
image_alpha set_blend(const import_job *job, int source, int destination, lofx_emitter_desc *e);

#endif

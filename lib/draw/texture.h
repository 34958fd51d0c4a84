#ifndef LOFX_DRAW_TEXTURE_H
#define LOFX_DRAW_TEXTURE_H

#include "core/resource.h"

#include <lofx/texture.h>

struct lofx_texture {
    lofx_resource resource;
    lofx_texture_info info;
    uint8_t pixels[];
};

#endif

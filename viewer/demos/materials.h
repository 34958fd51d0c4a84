/* Tiling textures for demos. They are pale, so that a vertex's colour decides the hue. */
#ifndef VIEWER_DEMOS_MATERIALS_H
#define VIEWER_DEMOS_MATERIALS_H

#include <lofx/texture.h>

/* The last two have no texture. */
typedef enum material { ASHLAR, BRICK, PLANKS, SNOWFIELD, PLAIN, UNLIT, MATERIALS } material;

/* False after a failure, which is reported. Destroy them either way. */
bool materials_create(lofx_context *ctx, lofx_texture *textures[MATERIALS]);
void materials_destroy(lofx_texture *textures[MATERIALS]);

/* The side of the square that one copy of its texture covers. */
float material_tile(material made_of);

#endif

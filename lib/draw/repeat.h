/* Repeating textures: see lofx_draw_list_add_repeating(). */
#ifndef LOFX_DRAW_REPEAT_H
#define LOFX_DRAW_REPEAT_H

#include <lofx/draw.h>

/* The most of a list's geometry_bytes that cutting these triangles into tiles takes. Only their uvs
   and indices are read. */
int64_t lofx_repeat_bytes(const lofx_triangles *triangles);

#endif

/* Queries of one part of a level, for what keeps its answers about the fixed part. */
#ifndef LOFX_LEVEL_QUERY_H
#define LOFX_LEVEL_QUERY_H

#include <lofx/level.h>

typedef void lofx_level_walk(const lofx_level *level, lofx_box box, lofx_triangle_visitor *visit,
                             void *user);

/* As lofx_level_cast() and lofx_level_visit(), but they leave out the bodies. */
void lofx_level_cast_fixed(const lofx_level *level, const lofx_ray *rays, lofx_ray_hit *hits,
                           int count);
void lofx_level_visit_fixed(const lofx_level *level, lofx_box box, lofx_triangle_visitor *visit,
                            void *user);

void lofx_level_visit_bodies(const lofx_level *level, lofx_box box, lofx_triangle_visitor *visit,
                             void *user);

#endif

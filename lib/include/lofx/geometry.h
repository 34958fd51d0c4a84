/* A game's own triangles, in whatever layout it keeps them. */
#ifndef LOFX_GEOMETRY_H
#define LOFX_GEOMETRY_H

#include <lofx/base.h>

#define LOFX_MAX_MESH_COPIES 4096 /* that one effect draws */

/* One value for each vertex. It needs no alignment. */
typedef struct lofx_array {
    const void *first;
    size_t stride; /* in bytes; zero means packed */
} lofx_array;

/* An effect copies what it needs. It leaves out any triangle with a corner that is not finite. */
typedef struct lofx_geometry {
    lofx_array positions; /* three floats */
    lofx_array normals;   /* three floats, of any length */
    lofx_array albedos;   /* optional: red, green and blue bytes; packed, they take four */
    lofx_array occlusion; /* optional: a float, from 0 in the open to 1 where no light reaches */
    lofx_array uvs;       /* optional: two floats, clamped to 0..1 unless the texture repeats */
    int vertex_count;
    const uint16_t *indices; /* NULL, with a count of 0, if each three vertices are a triangle */
    int index_count;
} lofx_geometry;

#endif

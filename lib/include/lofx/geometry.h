/* Describes your own meshes to lofx, in whatever vertex layout you use. */
#ifndef LOFX_GEOMETRY_H
#define LOFX_GEOMETRY_H

#include <lofx/base.h>

#define LOFX_MAX_MESH_COPIES 4096 /* The most copies of a mesh that one effect can draw. */

/* A vertex attribute: a strided array with one value for each vertex. It need not be aligned. */
typedef struct lofx_array {
    const void *first; /* The first vertex's value. */
    size_t stride;     /* The bytes from one value to the next, or 0 if they are tightly packed. */
} lofx_array;

/* A triangle mesh. An effect copies the arrays that it needs, and skips any triangle that has a NaN
   or infinite corner. */
typedef struct lofx_geometry {
    lofx_array positions; /* Three floats. */
    lofx_array normals;   /* Three floats, which need not have unit length. */
    /* Optional vertex colours: red, green and blue bytes. A stride of 0 means four bytes. */
    lofx_array albedos;
    lofx_array occlusion;    /* Optional ambient occlusion: one float, from 0 (open) to 1 (dark). */
    lofx_array uvs;          /* Optional: two floats, clamped to 0..1 unless the texture repeats. */
    int vertex_count;        /* The number of values in each of those arrays. */
    const uint16_t *indices; /* NULL, with a count of 0, if every three vertices form a triangle. */
    int index_count;         /* The length of `indices`: three for each triangle. */
} lofx_geometry;

#endif

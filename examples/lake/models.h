/* The game's art, built from drums and balls. */
#ifndef LAKE_MODELS_H
#define LAKE_MODELS_H

#include "common.h"

enum { MAX_VERTICES = 26000 };

/* The game's own layout, which both GL and lofx read as it is. */
typedef struct vertex {
    lofx_vec3 position, normal;
    lofx_rgba8 color;
} vertex;

typedef struct model {
    vertex vertices[MAX_VERTICES];
    uint16_t indices[6 * MAX_VERTICES];
    int vertex_count, index_count;
} model;

typedef struct models {
    model land, scenery, boat, mine; /* the boat's bow points along x */
} models;

/* `art` must be all zeros. */
void build_models(models *art);

/* The water is at 0. */
float land_height(float x, float z);

#endif

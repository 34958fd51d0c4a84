/* A bounding volume hierarchy over triangles, with eight children to a node. */
#ifndef LOFX_LEVEL_TREE_H
#define LOFX_LEVEL_TREE_H

#include "core/context.h"
#include "level/shapes.h"

enum { LOFX_BRANCHES = 8, LOFX_MOST_TREE_DEPTH = 32 };

/* Spare children have empty boxes. */
typedef struct lofx_node {
    _Alignas(32) float min[3][LOFX_BRANCHES];
    float max[3][LOFX_BRANCHES];
    int32_t children[LOFX_BRANCHES]; /* a node's index, a triangle's complement, or 0 if spare */
} lofx_node;

typedef struct lofx_tree {
    lofx_node *nodes; /* the first is the root */
    lofx_triangle *triangles;
    int count; /* of triangles */
    lofx_box bounds;
} lofx_tree;

/* Builds the nodes for a tree that has its triangles. */
lofx_result lofx_tree_build(lofx_context *ctx, lofx_tree *tree);
void lofx_tree_free(lofx_context *ctx, lofx_tree *tree);

static inline lofx_box node_box(const lofx_node *node, int i) {
    return (lofx_box){{node->min[0][i], node->min[1][i], node->min[2][i]},
                      {node->max[0][i], node->max[1][i], node->max[2][i]}};
}

#endif

/* Finds the triangles of a level that may matter to a query. Every query is built on this. */
#ifndef LOFX_LEVEL_SEARCH_H
#define LOFX_LEVEL_SEARCH_H

#include "level/level.h"

/* The space that a box sweeps along a path, which may be zero. */
typedef struct lofx_probe {
    lofx_vec3 from, path;
    lofx_vec3 half; /* of the box's size */
} lofx_probe;

typedef struct lofx_search lofx_search;

/* A query keeps one of these as its first member. As it finds things it may lower `limit`, or the
   probe's `half`, so that less is left to search. A limit below 0 ends the search. */
struct lofx_search {
    void (*meet)(lofx_search *search, const lofx_triangle *triangle);
    void (*meet_capsule)(lofx_search *search, const lofx_capsule *capsule); /* NULL: as triangles */
    float limit; /* the fraction of the path that still matters */

    /* Of the part that is being searched, and in its frame. */
    lofx_probe probe;
    const lofx_body_state *body; /* or NULL */
    bool two_sided;
};

static inline lofx_box probe_bounds(const lofx_probe *probe, float from, float to) {
    const lofx_box box = box_between(v3_add_scaled(probe->from, probe->path, from),
                                     v3_add_scaled(probe->from, probe->path, to));
    const lofx_box swept = {v3_sub(box.min, probe->half), v3_add(box.max, probe->half)};
    return box_grown(swept, box_rounding(swept));
}

/* Each searches with the probe as it is: in the level's frame, or in the body's own. */
void lofx_search_tree(const lofx_tree *tree, lofx_search *search);
void lofx_search_fixed(const lofx_level *level, lofx_search *search);
void lofx_search_flat(const lofx_level *level, lofx_search *search);
void lofx_search_body(const lofx_level *level, const lofx_body_state *body, lofx_search *search);

/* Quicker for a small probe: it meets every triangle whose bounds touch the box, in no order. */
void lofx_search_fixed_within(const lofx_level *level, lofx_box box, lofx_search *search);

#endif

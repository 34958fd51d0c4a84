/* A beam is a grid of rays from a bulb. Tracing it gives the surfaces that the bulb can see, as a
   mesh that is cut along the grid's cells. */
#ifndef LOFX_LAMPS_BEAM_H
#define LOFX_LAMPS_BEAM_H

#include "core/context.h"
#include "lamps/terrain.h"
#include "level/patch.h"

enum { BEAM_COLUMNS = 32, BEAM_ROWS = 20, INDICES_A_VERTEX = 6 };

/* The rays between two columns lie in one plane, and the ends of a cell's four do too. A cell's
   corners run anticlockwise, as the bulb sees them, from its column and row to the next column. */
typedef struct lofx_beam {
    lofx_vec3 bulb;
    lofx_range span; /* it begins and ends at these multiples of its rays */
    int columns, rows;
    lofx_vec3 rays[BEAM_COLUMNS + 1][BEAM_ROWS + 1];
} lofx_beam;

/* Its positions are from the bulb, so a shift leaves them alone. */
typedef struct lofx_beam_mesh {
    lofx_vec3 *positions, *normals;
    uint16_t *indices; /* room for INDICES_A_VERTEX times max_vertices */
    int max_vertices;
    int vertex_count, index_count;
    int cell_starts[BEAM_COLUMNS * BEAM_ROWS + 1]; /* in the indices, column by column */
    bool is_full;                                  /* something did not fit */

    lofx_box bounds;  /* of the mesh */
    lofx_box watched; /* only what happens in here can change the mesh */
} lofx_beam_mesh;

/* Scratch memory for building meshes, in which each place and normal has one vertex. */
typedef struct lofx_welder {
    uint16_t *slots; /* a hash table of vertices, each plus 1 */
    int slot_count;
    uint16_t *copies; /* where each vertex of another mesh went, plus 1 */
    float per_length; /* the steps in which places are told apart */
    lofx_beam_mesh *mesh;
} lofx_welder;

/* The share of a lamp's light that is left as it nears the end of its range. */
static inline float range_fade(float distance, float end) {
    return f_ease(2 * (1 - distance / end));
}

/* Allocates the arrays. Free them even if that fails. */
bool lofx_beam_mesh_create(lofx_context *ctx, lofx_beam_mesh *mesh, int max_vertices);
void lofx_beam_mesh_free(lofx_context *ctx, lofx_beam_mesh *mesh);

bool lofx_welder_create(lofx_context *ctx, lofx_welder *welder, int max_vertices);

/* Empties `mesh`, and builds in it from now on. */
void lofx_welder_begin(lofx_welder *welder, lofx_beam_mesh *mesh, const lofx_beam *beam);

/* Adds a convex polygon, with a normal for each corner. */
void lofx_welder_add(lofx_welder *welder, const lofx_vec3 *corners, const lofx_vec3 *normals,
                     int count);

/* Adds the triangles of one cell of `from`, which is the same mesh until the next beginning. */
void lofx_welder_copy_cell(lofx_welder *welder, const lofx_beam_mesh *from, int cell);

/* The plane that the ends of a cell's rays lie in, as the vector whose dot product with them is 1.
 */
lofx_vec3 lofx_beam_cell_depth(const lofx_beam *beam, int column, int row);

/* Light changes fast with distance, so a patch that runs away from the bulb needs more vertices.
   This cuts off its farthest part and returns true, until nothing is left. */
bool lofx_beam_peel(const lofx_beam *beam, lofx_vec3 depth, lofx_patch *patch, lofx_patch *part);

/* Light leaves the cell without landing, so the mesh must watch all of it. */
void lofx_beam_leave_open(const lofx_beam *beam, int column, int row, lofx_beam_mesh *mesh);

/* The level's version where a mesh watches. */
uint64_t lofx_beam_version(const lofx_level *level, lofx_box watched, lofx_vec3 bulb);

#endif

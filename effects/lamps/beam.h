/* A beam is a grid of rays from a bulb. Tracing it gives the surfaces that the bulb can see, as a
   mesh that is cut along the grid's cells. */
#ifndef LOFX_LAMPS_BEAM_H
#define LOFX_LAMPS_BEAM_H

#include "core/context.h"
#include "lamps/terrain.h"
#include "level/patch.h"

enum { BEAM_COLUMNS = 32, BEAM_ROWS = 20, INDICES_A_VERTEX = 6 };

/* What is thinner than this, over its distance from the bulb, is put down to rounding. */
#define HAIR 2e-5f

/* Faces that meet at a smaller angle than the one with this cosine are shaded as one curve. */
#define CREASE 0.87f

/* The rays between two columns lie in one plane, and the ends of a cell's four do too. A cell's
   corners run anticlockwise, as the bulb sees them, from its column and row to the next column. */
typedef struct lofx_beam {
    lofx_vec3 bulb;
    lofx_range span; /* it begins and ends at these multiples of its rays */
    int columns, rows;
    lofx_vec3 rays[BEAM_COLUMNS + 1][BEAM_ROWS + 1];
    lofx_vec3 sides[BEAM_COLUMNS + 1]; /* the planes between columns, facing the next */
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

/* The lowest and the highest of some points. */
static inline lofx_range heights_over(lofx_plane plane, const lofx_vec3 *points, int count) {
    lofx_range heights = {INFINITY, -INFINITY};
    for (int i = 0; i < count; i++) {
        const float height = plane_height(plane, points[i]);
        heights = (lofx_range){f_min(heights.min, height), f_max(heights.max, height)};
    }
    return heights;
}

/* Whether the box round a triangle comes that near to the bulb. */
static inline bool comes_within(lofx_vec3 a, lofx_vec3 b, lofx_vec3 c, float distance) {
    const lofx_box box = box_union(box_between(a, b), (lofx_box){c, c});
    const lofx_vec3 gap = v3_max(v3_max(box.min, v3_scale(box.max, -1)), v3(0, 0, 0));
    return v3_dot(gap, gap) < distance * distance;
}

/* The share that each corner has in a point of a triangle. */
static inline lofx_vec3 weights_in(lofx_vec3 a, lofx_vec3 b, lofx_vec3 c, lofx_vec3 point) {
    const lofx_vec3 to[3] = {v3_sub(a, point), v3_sub(b, point), v3_sub(c, point)};
    const lofx_vec3 areas = {v3_length(v3_cross(to[1], to[2])) + 1e-30f,
                             v3_length(v3_cross(to[2], to[0])), v3_length(v3_cross(to[0], to[1]))};
    return v3_scale(areas, 1 / (areas.x + areas.y + areas.z));
}

static inline lofx_vec3 v3_weighted(lofx_vec3 a, lofx_vec3 b, lofx_vec3 c, lofx_vec3 weights) {
    return v3_add_scaled(v3_add_scaled(v3_scale(a, weights.x), b, weights.y), c, weights.z);
}

/* The same for a point of the triangle that begins at a mesh's index `first`. */
static inline lofx_vec3 mesh_weights(const lofx_beam_mesh *mesh, int first, lofx_vec3 point) {
    const uint16_t *at = &mesh->indices[first];
    return weights_in(mesh->positions[at[0]], mesh->positions[at[1]], mesh->positions[at[2]],
                      point);
}

/* The plane after a row of a column, facing back over that row. */
static inline lofx_plane beam_row_end(const lofx_beam *beam, int column, int row) {
    return (lofx_plane){v3_cross(beam->rays[column][row + 1], beam->rays[column + 1][row + 1]), 0};
}

/* Works out its `sides` from its rays. */
void lofx_beam_find_sides(lofx_beam *beam);

/* Writes a level's triangle from the bulb, and facing it. False if the bulb cannot light it. */
bool lofx_beam_face(const lofx_beam *beam, const lofx_level_triangle *found, lofx_triangle *face);

/* A bit for each column that a polygon may cross. */
uint32_t lofx_beam_columns_crossed(const lofx_beam *beam, const lofx_vec3 *corners, int count);

/* Keeps what lies in that column before its last row ends, and returns whether anything does. */
bool lofx_beam_clip_to_column(const lofx_beam *beam, int column, lofx_patch *patch);

/* Whether the mesh that a beam was traced into lies between its bulb and the end of `ray`. */
bool lofx_beam_is_blocked(const lofx_beam *beam, const lofx_beam_mesh *mesh, lofx_vec3 ray);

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

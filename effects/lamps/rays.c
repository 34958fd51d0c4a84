/* Where a cell's four rays land on one surface, they are a quad of it. Where they do not, more rays
   find the edges between the surfaces, as in marching squares. */
#include "lamps/rays.h"

#include <string.h>

enum { HALVINGS = 6, QUADS_IN_CELL = 10 };

typedef struct caster {
    const lofx_beam *beam;
    const lofx_terrain *terrain;
    lofx_welder *welder;
    lofx_vec3 depth; /* of the cell */
} caster;

typedef struct sample {
    lofx_vec3 ray;
    lofx_landing landing;
} sample;

/* What lies along a quad's side, from one corner to the next. */
typedef struct side {
    bool is_broken; /* the corners are on different surfaces, */
    bool has_gap;   /* and there are others between them */
    sample ends[2]; /* of the corners' surfaces */
    sample gap[2];  /* the ends of what is between those */
} side;

/* The corners of one surface's part of a cell. */
typedef struct outline {
    lofx_vec3 corners[6], normals[6];
    int count;
} outline;

static void cast(const caster *c, sample *samples, int count) {
    lofx_vec3 directions[TERRAIN_RAYS] = {0};
    lofx_landing landings[TERRAIN_RAYS];
    for (int i = 0; i < count; i++) {
        directions[i] = v3_unit_or(samples[i].ray, c->terrain->up);
    }
    lofx_terrain_cast(c->terrain, c->beam->bulb, c->beam->span, directions, landings, count);
    for (int i = 0; i < count; i++) {
        samples[i].landing = landings[i];
    }
}

/* Moves `inner` and `outer` together, to either side of where the inner surface ends. */
static void find_edge(const caster *c, sample *inner, sample *outer) {
    for (int step = 0; step < HALVINGS; step++) {
        sample middle = {.ray = v3_scale(v3_add(inner->ray, outer->ray), 0.5f)};
        cast(c, &middle, 1);
        *(landings_join(&inner->landing, &middle.landing) ? inner : outer) = middle;
    }
}

/* The second search stops where the first ended, or light would fall twice where they crossed. */
static side search_side(const caster *c, const sample *from, const sample *to) {
    side found = {.is_broken = !landings_join(&from->landing, &to->landing)};
    if (!found.is_broken) {
        return found;
    }
    found.ends[0] = *from;
    found.ends[1] = *to;
    find_edge(c, &found.ends[0], &found.ends[1]);
    found.has_gap = !landings_join(&found.ends[1].landing, &to->landing);
    memcpy(found.gap, found.ends, sizeof found.gap);
    if (found.has_gap) {
        found.gap[0] = found.gap[1];
        found.ends[1] = *to;
        find_edge(c, &found.ends[1], &found.gap[1]);
    }
    return found;
}

static void extend(const caster *c, outline *shape, const sample *at) {
    shape->corners[shape->count] = v3_sub(at->landing.point, c->beam->bulb);
    shape->normals[shape->count++] = at->landing.normal;
}

static lofx_vec3 normal_at(const outline *shape, lofx_vec3 point) {
    lofx_vec3 sum = {0, 0, 0};
    for (int i = 0; i < shape->count; i++) {
        const lofx_vec3 gap = v3_sub(shape->corners[i], point);
        sum = v3_add_scaled(sum, shape->normals[i], 1 / (v3_dot(gap, gap) + 1e-12f));
    }
    return v3_unit_or(sum, shape->normals[0]);
}

static void add_outline(const caster *c, const outline *shape) {
    lofx_patch patch = {.count = shape->count};
    memcpy(patch.corners, shape->corners, sizeof shape->corners);
    for (lofx_patch part; lofx_beam_peel(c->beam, c->depth, &patch, &part);) {
        lofx_vec3 normals[PATCH_CORNERS];
        for (int i = 0; i < part.count; i++) {
            normals[i] = normal_at(shape, part.corners[i]);
        }
        lofx_welder_add(c->welder, part.corners, normals, part.count);
    }
}

/* Adds the surface that begins on a broken side, and runs through the corners to the next. */
static void add_run(const caster *c, const sample corners[4], const side sides[4], int at) {
    outline shape = {.count = 0};
    extend(c, &shape, &sides[at].ends[1]);
    do {
        at = (at + 1) % 4;
        extend(c, &shape, &corners[at]);
    } while (!sides[at].is_broken);
    extend(c, &shape, &sides[at].ends[0]);
    add_outline(c, &shape);
}

/* Adds the surfaces that the corners are on. If others lie between those, it writes the corners of
   that gap and returns how many. */
static int add_quad(const caster *c, const sample corners[4], sample gap[8]) {
    side sides[4];
    bool has_gap = false;
    int count = 0;
    for (int i = 0; i < 4; i++) {
        sides[i] = search_side(c, &corners[i], &corners[(i + 1) % 4]);
        has_gap |= sides[i].has_gap;
    }
    for (int i = 0; i < 4; i++) {
        if (sides[i].is_broken) {
            gap[count++] = sides[i].gap[0];
            gap[count++] = sides[i].gap[1];
        }
        if (sides[i].is_broken && corners[(i + 1) % 4].landing.hit) {
            add_run(c, corners, sides, i);
        }
    }
    if (count == 0 && corners[0].landing.hit) {
        outline shape = {.count = 0};
        for (int i = 0; i < 4; i++) {
            extend(c, &shape, &corners[i]);
        }
        add_outline(c, &shape);
    }
    return has_gap ? count : 0;
}

/* A gap is cut into further quads, which so find the steps that are narrower than a cell. */
static void add_cell(const caster *c, const sample corners[4]) {
    sample quads[QUADS_IN_CELL][4];
    memcpy(quads[0], corners, sizeof quads[0]);
    for (int next = 0, count = 1; next < count; next++) {
        sample gap[8];
        const int sides = add_quad(c, quads[next], gap);
        for (int i = 1; i + 2 < sides && count < QUADS_IN_CELL; i += 2, count++) {
            quads[count][0] = gap[0];
            memcpy(&quads[count][1], &gap[i], sizeof(sample[3]));
        }
    }
}

static void cast_column(const caster *c, int column, sample *samples) {
    for (int row = 0; row <= c->beam->rows; row++) {
        samples[row].ray = c->beam->rays[column][row];
    }
    cast(c, samples, c->beam->rows + 1);
}

void lofx_beam_cast(const lofx_beam *beam, const lofx_terrain *terrain, lofx_welder *welder) {
    caster c = {.beam = beam, .terrain = terrain, .welder = welder};
    lofx_beam_mesh *mesh = welder->mesh;
    sample sides[2][BEAM_ROWS + 1] = {0};
    cast_column(&c, 0, sides[0]);
    for (int column = 0; column < beam->columns; column++) {
        const sample *left = sides[column % 2];
        sample *right = sides[(column + 1) % 2];
        cast_column(&c, column + 1, right);
        for (int row = 0; row < beam->rows; row++) {
            const sample corners[4] = {left[row], right[row], right[row + 1], left[row + 1]};
            mesh->cell_starts[column * beam->rows + row] = mesh->index_count;
            c.depth = lofx_beam_cell_depth(beam, column, row);
            add_cell(&c, corners);
            if (!(corners[0].landing.hit && corners[1].landing.hit && corners[2].landing.hit &&
                  corners[3].landing.hit)) {
                lofx_beam_leave_open(beam, column, row, mesh);
            }
        }
    }
    mesh->cell_starts[(size_t)beam->columns * (size_t)beam->rows] = mesh->index_count;
}

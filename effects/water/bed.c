/* The shore and the depth, from rays cast at the level. A ray cannot tell the inside of a wall from
   the outside, so the walls that cross the surface cut it into regions, and each is judged whole.
 */
#include "water/model.h"

#include <lofx/level.h>

/* What is known of a point. */
enum {
    WALL_X = 1, /* between it and the next point along x */
    WALL_Z = 2,
    ROOFED = 4,
    BURIED = 8, /* it has ground above it and none below */
    VISITED = 16,
};

enum { BATCH = 64, MOST_BODIES_PASSED = 16 };

typedef struct survey {
    const lofx_water *water;
    lofx_water_field grid;
    float *depths;
    uint8_t *flags;
    uint32_t *queue;
} survey;

static lofx_vec3 place_of(const survey *s, float column, float row) {
    const lofx_water *water = s->water;
    return v3_add_scaled(v3_add_scaled(water->origin, water->across, column * s->grid.cell_x),
                         water->along, row * s->grid.cell_z);
}

/* What moves would leave a hole in the water where it had been. */
static bool is_fixed(const lofx_ray_hit *hit) {
    return hit->body.generation == 0 && v3_is_zero(hit->velocity);
}

/* Follows a ray on from a hit to the first that is fixed. Gives the fraction of the way to that,
 * or 1. */
static float first_fixed(const survey *s, lofx_ray ray, lofx_ray_hit hit) {
    const float step = s->grid.cell_x / 64 / v3_length(v3_sub(ray.to, ray.from));
    float start = 0;
    for (int i = 0; hit.hit && i < MOST_BODIES_PASSED; i++) {
        const float fraction = f_mix(start, 1, hit.fraction);
        if (is_fixed(&hit)) {
            return fraction;
        }
        start = f_min(fraction + step, 1);
        lofx_level_cast(s->water->level, &(lofx_ray){v3_mix(ray.from, ray.to, start), ray.to}, &hit,
                        1);
    }
    return 1;
}

/* Casts a ray from each of some points of a row, and gives how far along it the level is. */
static void cast_row(const survey *s, int first, int count, int row, lofx_vec3 way,
                     float *fractions) {
    lofx_ray rays[BATCH] = {0};
    lofx_ray_hit hits[BATCH];
    for (int i = 0; i < count; i++) {
        rays[i].from = place_of(s, (float)(first + i), (float)row);
        rays[i].to = v3_add(rays[i].from, way);
    }
    lofx_level_cast(s->water->level, rays, hits, count);
    for (int i = 0; i < count; i++) {
        fractions[i] = first_fixed(s, rays[i], hits[i]);
    }
}

static void sound(const survey *s, int first, int count, int row) {
    const lofx_water *water = s->water;
    const float reach = f_max(water->desc.width, water->desc.length) + 4 * water->desc.depth;
    float down[BATCH];
    float up[BATCH];
    float x[BATCH];
    float z[BATCH];
    cast_row(s, first, count, row, v3_scale(water->up, -reach), down);
    cast_row(s, first, count, row, v3_scale(water->up, reach), up);
    /* A little more than a cell, so that a wall through a point is not missed from both sides. */
    cast_row(s, first, count, row, v3_scale(water->across, 1.01f * s->grid.cell_x), x);
    cast_row(s, first, count, row, v3_scale(water->along, 1.01f * s->grid.cell_z), z);
    for (int i = 0; i < count; i++) {
        const size_t at = field_index(&s->grid, first + i, row);
        s->depths[at] = down[i] < 1 ? down[i] * reach : water->desc.depth;
        s->flags[at] =
            (uint8_t)((x[i] < 1 ? WALL_X : 0) | (z[i] < 1 ? WALL_Z : 0) | (up[i] < 1 ? ROOFED : 0) |
                      (up[i] < 1 && down[i] == 1 ? BURIED : 0));
    }
}

/* Points that no wall divides. Until the next is found, they are the first `size` in the queue. */
typedef struct region {
    int first, size;
    int open;        /* how many have nothing above them */
    int over_ground; /* how many are not buried */
    bool at_rim;
} region;

static void enqueue(const survey *s, region *r, int point) {
    if (!(s->flags[point] & VISITED)) {
        s->flags[point] |= VISITED;
        s->queue[r->size++] = (uint32_t)point;
    }
}

static region flood(const survey *s, int first) {
    const int columns = s->grid.columns;
    region r = {.first = first};
    enqueue(s, &r, first);
    for (int i = 0; i < r.size; i++) {
        const int point = (int)s->queue[i];
        const int column = point % columns;
        const int row = point / columns;
        const uint8_t *flags = s->flags + point;
        r.open += !(*flags & ROOFED);
        r.over_ground += !(*flags & BURIED);
        r.at_rim |= field_is_rim(&s->grid, column, row);
        enqueue(s, &r, column > 0 && !(flags[-1] & WALL_X) ? point - 1 : point);
        enqueue(s, &r, column < columns - 1 && !(*flags & WALL_X) ? point + 1 : point);
        enqueue(s, &r, row > 0 && !(flags[-columns] & WALL_Z) ? point - columns : point);
        enqueue(s, &r, row < s->grid.rows - 1 && !(*flags & WALL_Z) ? point + columns : point);
    }
    return r;
}

/* The main body of water has the most sky, or indoors, the most bottom. */
static region find_main_region(const survey *s) {
    const int size = (int)field_size(&s->grid);
    region best = {0};
    for (int point = 0; point < size; point++) {
        const region r = flood(s, point);
        if (r.size > 0 && (best.size == 0 || r.open > best.open ||
                           (r.open == best.open && r.over_ground > best.over_ground))) {
            best = r;
        }
    }
    for (int point = 0; point < size; point++) {
        s->flags[point] &= (uint8_t)~VISITED;
    }
    return best;
}

/* Under a bank, within a pillar, or outside the basin that holds the main body. */
static bool is_dry(const region *r, const region *main_body) {
    return r->first != main_body->first &&
           (r->over_ground == 0 || (r->open == 0 && main_body->open > 0) ||
            (r->at_rim && !main_body->at_rim));
}

static void drain(const survey *s) {
    const int columns = s->grid.columns;
    const int size = (int)field_size(&s->grid);
    const region main_body = find_main_region(s);
    for (int point = 0; point < size; point++) {
        const region r = flood(s, point);
        for (int i = 0; i < r.size && is_dry(&r, &main_body); i++) {
            s->depths[s->queue[i]] = DRY;
        }
    }
    /* A thin wall with water on both sides takes the point before it. */
    for (int point = 0; point < size; point++) {
        const bool next = point % columns < columns - 1 && s->depths[point + 1] >= 0;
        const bool below = point + columns < size && s->depths[point + columns] >= 0;
        if (s->flags[point] & ((next ? WALL_X : 0) | (below ? WALL_Z : 0))) {
            s->depths[point] = DRY;
        }
    }
}

bool lofx_water_measure_bed(lofx_water *water, lofx_water_field finest) {
    lofx_water_bed *bed = &water->bed;
    const bool is_used = water->level && !water->desc.ignores_level && !water->desc.flat;
    const uint64_t version = is_used ? lofx_level_get_version(water->level, NULL) : 0;
    if (is_used ? version == bed->version : bed->columns == 0) {
        return false;
    }
    *bed = (lofx_water_bed){.depths = bed->depths, .version = version};
    if (!is_used) {
        return true;
    }
    uint32_t *queue = water->assets->scratch;
    const survey s = {water, finest, bed->depths, (uint8_t *)(queue + water->capacity), queue};
    bed->columns = s.grid.columns;
    bed->rows = s.grid.rows;
    for (int row = 0; row < s.grid.rows; row++) {
        for (int first = 0; first < s.grid.columns; first += BATCH) {
            sound(&s, first, i_min(BATCH, s.grid.columns - first), row);
        }
    }
    drain(&s);
    return true;
}

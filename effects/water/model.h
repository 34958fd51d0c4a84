/* The water's state. Its own axes are x across, y up and z along, from its first point. */
#ifndef LOFX_WATER_MODEL_H
#define LOFX_WATER_MODEL_H

#include "core/context.h"
#include "core/vector.h"
#include "draw/grid.h"
#include "water/field.h"

#include <lofx/water.h>

/* Refraction fades in over this many cells from a shore, so that it never reaches dry land. */
#define WATER_SHORE_CELLS 5.0f

/* The quality picks a level of detail, from 0, the finest grid, to this. */
enum { WATER_COARSEST_LOD = 4 };

enum { WATER_SCRATCH_BYTES = 9 };

typedef enum lofx_water_variant {
    WATER_SHARP,  /* highlights for each pixel */
    WATER_LEAN,   /* highlights for each point */
    WATER_PADDED, /* sharp, and clamps to a picture that does not fill its texture */
    WATER_DEEP,   /* sharp, with colour from the depth */
    WATER_DEEP_LEAN,
    WATER_MIRROR, /* deep, with a reflected picture */
    WATER_MIRROR_LEAN,
    WATER_MASK, /* keeps the foreground out of the picture below */
    WATER_VARIANTS,
} lofx_water_variant;

/* What drawing needs. It is all derived, so a draw may refresh it. */
typedef struct lofx_water_assets {
    lofx_mesh *mesh; /* the indices, the calm surface's vertices, and `shore` */
    float *shore;    /* cells from the rim or an obstacle; -1 where no water is drawn */
    float *depths;   /* also the y of the mesh's vertices */
    float *coast;    /* distance from a shore that foam gathers on, while there is foam */
    float *slopes;
    void *scratch; /* WATER_SCRATCH_BYTES for each point */
    float highest; /* above or below the calm surface */
    uint64_t slopes_version, highest_version;
    lofx_texture *below, *masked; /* the picture below, and that without its foreground */
    lofx_texture *glint, *lace;   /* a highlight, and foam */
    lofx_texture *reflection;
    lofx_camera reflected, mirror; /* the camera that it was taken for, and with */
    lofx_program *programs[WATER_VARIANTS];
} lofx_water_assets;

/* The game's mask, sampled on what was then the finest grid. With no mask, it has no columns. */
typedef struct lofx_water_obstacles {
    int columns, rows;
    bool *solid;
} lofx_water_obstacles;

/* What the level has under each point of what was then the finest grid. With no level, it has no
   columns. */
typedef struct lofx_water_bed {
    int columns, rows;
    float *depths;    /* below 0 on dry land */
    uint64_t version; /* of the level; 0 once the water has moved */
} lofx_water_bed;

struct lofx_water {
    lofx_context *ctx;
    lofx_water_desc desc;
    lofx_vec3 origin, across, up, along;
    const lofx_water_kernels *kernels;
    lofx_water_field field;
    size_t capacity; /* the points that each array has room for */
    int lod;
    lofx_water_obstacles obstacles;
    const lofx_level *level;
    lofx_vec3 scene_up; /* zero outside a scene */
    lofx_water_bed bed;
    float *wake;     /* foam at each point, from 0 to 1 */
    float wake_peak; /* no point has more */
    float *memory, *composed, *rim_kicks;
    uint64_t version;          /* grows whenever the surface changes */
    bool dented;               /* the surface has been changed in place since it was composed */
    uint64_t disturbed_points; /* by drops and swimmers since the last update, with repeats */

    lofx_water_step step;
    double step_seconds;
    double phase; /* steps since the latest kick, below 1 */
    int unsettled_steps;
    bool asleep;

    lofx_water_swell swell;
    double swell_turns[WATER_SWELL_WAVES];

    lofx_water_assets *assets;
};

extern const lofx_param_table lofx_water_table;

/* A field with its sizes and no arrays, and with no more points than `capacity`. */
lofx_water_field lofx_water_grid(const lofx_water_desc *desc, size_t capacity, int lod);
lofx_water_field lofx_water_finest_grid(const lofx_water *water);

/* The depth of dry land. */
#define DRY (-1.0f)

/* Begins the simulation, once the water has its parameters and memory. */
void lofx_water_start(lofx_water *water);

/* Takes parameters that have been checked, and redoes only what depends on those that differ. */
void lofx_water_apply(lofx_water *water, const lofx_water_desc *desc);

/* Measures the level again if it or the water has changed. True if `bed` may be different. */
bool lofx_water_measure_bed(lofx_water *water, lofx_water_field finest);

void lofx_water_snapshot(lofx_water *water, lofx_archive *archive);

static inline lofx_grid field_grid(const lofx_water_field *field) {
    return (lofx_grid){field->columns - 1, field->rows - 1};
}

static inline lofx_vec3 water_direction(const lofx_water *water, lofx_vec3 direction) {
    return v3(v3_dot(direction, water->across), v3_dot(direction, water->up),
              v3_dot(direction, water->along));
}

static inline lofx_vec3 water_position(const lofx_water *water, lofx_vec3 position) {
    return water_direction(water, v3_sub(position, water->origin));
}

/* From its own axes to the world. */
static inline void water_model_matrix(const lofx_water *water, float model[16]) {
    const lofx_vec3 columns[4] = {water->across, water->up, water->along, water->origin};
    for (size_t i = 0; i < 4; i++) {
        model[4 * i] = columns[i].x;
        model[4 * i + 1] = columns[i].y;
        model[4 * i + 2] = columns[i].z;
        model[4 * i + 3] = i == 3 ? 1 : 0;
    }
}

/* The grid that the quality asks for, before rounding. */
static inline float water_wanted_lod(const lofx_water *water) {
    return (1 - water->ctx->quality) * WATER_COARSEST_LOD;
}

/* The lowest quality leaves out the parts that take a pass of their own. */
static inline bool water_has_passes_to_spare(const lofx_water *water) {
    return water->lod < WATER_COARSEST_LOD;
}

static inline bool water_has_mirror(const lofx_water *water) {
    return water->desc.mirror > 0 && !water->desc.flat && water_has_passes_to_spare(water);
}

static inline float water_cell(const lofx_water *water) {
    return f_max(water->field.cell_x, water->field.cell_z);
}

#endif

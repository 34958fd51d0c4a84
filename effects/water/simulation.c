/* The wave simulation: swell, obstacles, the grid for each quality, edges, time steps and sleep,
   and carrying it all through a change of parameters or a snapshot. */
#include "water/model.h"

#include "core/mistakes.h"
#include "core/snapshot.h"

/* ---- Swell ---- */

/* A few sine waves, added to the ripples and never simulated. Their lengths share no simple ratio,
   so the pattern does not repeat. The heights sum to 1. */
static const struct {
    float x, z; /* its heading */
    float length, height;
} shapes[WATER_SWELL_WAVES] = {
    {0.940f, 0.342f, 1, 0.27f},       {0.454f, -0.891f, 0.787f, 0.22f},
    {-0.276f, 0.961f, 0.613f, 0.17f}, {-0.906f, -0.423f, 0.479f, 0.14f},
    {0.588f, 0.809f, 0.383f, 0.11f},  {0.875f, -0.485f, 0.307f, 0.09f},
};

/* Each phase wraps by itself, so it is as precise after a year as at the start. */
static void advance_swell(lofx_water *water, float dt) {
    const double lengths = (double)dt * water->desc.wave_speed / water->desc.swell_length;
    for (int i = 0; i < WATER_SWELL_WAVES; i++) {
        const double turns = water->swell_turns[i] - lengths / shapes[i].length;
        water->swell_turns[i] = turns - floor(turns);
        water->swell.waves[i].phase = (float)water->swell_turns[i];
    }
}

static void fit_swell(lofx_water *water) {
    for (int i = 0; i < WATER_SWELL_WAVES; i++) {
        const float length = shapes[i].length * water->desc.swell_length;
        /* A wave too short for the grid would show as a false, longer one. */
        const bool fits = length >= 3 * water_cell(water);
        water->swell.waves[i] =
            fits ? (lofx_water_wave){.height = shapes[i].height * water->desc.swell_height,
                                     .turns_x = shapes[i].x * water->field.cell_x / length,
                                     .turns_z = shapes[i].z * water->field.cell_z / length}
                 : (lofx_water_wave){0};
    }
    advance_swell(water, 0);
}

/* ---- Obstacles, and each point's distance from a shore ---- */

/* Brings `field.surface` up to date with the ripples, swell and obstacles. */
static void compose_surface(lofx_water *water) {
    lofx_water_field *field = &water->field;
    const bool swelling = water->desc.swell_height > 0;
    field->surface = swelling || field->obstructed ? water->composed : field->height;
    water->kernels->compose(field, swelling ? &water->swell : NULL);
    water->dented = false;
    water->version++;
}

static size_t texel_under(int point, int points, int texels) {
    return (size_t)i_min((int)((int64_t)point * texels / (points - 1)), texels - 1);
}

/* Water is drawn one point into an obstacle, so that no gap shows beside it. */
static float seed_distance(const lofx_water_field *field, int column, int row) {
    if (field->open[field_index(field, column, row)] > 0) {
        return field_is_rim(field, column, row) ? 0 : WATER_SHORE_CELLS;
    }
    for (int z = i_max(row - 1, 0); z <= i_min(row + 1, field->rows - 1); z++) {
        for (int x = i_max(column - 1, 0); x <= i_min(column + 1, field->columns - 1); x++) {
            if (field->open[field_index(field, x, z)] > 0) {
                return 0;
            }
        }
    }
    return DRY;
}

/* Carries distances one way over the grid. Points on the rim start at 0 or less, so those that
   look at their neighbours have them all. */
static void sweep(const lofx_water_field *field, float *point, ptrdiff_t way) {
    for (size_t left = field_size(field); left > 1; left--, point += way) {
        if (*point > 0) {
            *point = f_min(*point, f_min(point[-way], point[-way * field->columns]) + 1);
        }
    }
}

static void measure_shore(const lofx_water_field *field, float *shore) {
    for (int row = 0; row < field->rows; row++) {
        for (int column = 0; column < field->columns; column++) {
            shore[field_index(field, column, row)] = seed_distance(field, column, row);
        }
    }
    sweep(field, shore, 1);
    sweep(field, shore + field_size(field) - 1, -1);
}

static size_t nearest_point(int point, int points, int others) {
    return (size_t)((point * (others - 1) + (points - 1) / 2) / i_max(points - 1, 1));
}

/* A chamfer: each point looks at the four neighbours that came before it. */
static void sweep_coast(const lofx_water_field *field, float *coast, int way) {
    const float diagonal = sqrtf(field->cell_x * field->cell_x + field->cell_z * field->cell_z);
    const int last = field->columns - 1;
    const ptrdiff_t back = (ptrdiff_t)-way * field->columns;
    for (int row = 0; row < field->rows; row++) {
        for (int column = 0; column <= last; column++, coast += way) {
            *coast = column > 0 ? f_min(*coast, coast[-way] + field->cell_x) : *coast;
            if (row > 0) {
                const float corner = f_min(coast[column > 0 ? back - way : back],
                                           coast[column < last ? back + way : back]);
                *coast = f_min(*coast, f_min(coast[back] + field->cell_z, corner + diagonal));
            }
        }
    }
}

/* A rim that absorbs is open water, and gathers no foam. */
static void measure_coast(const lofx_water *water) {
    const lofx_water_field *field = &water->field;
    const bool walled = water->desc.edges == LOFX_WATER_REFLECT;
    float *coast = water->assets->coast;
    if (water->desc.foam == 0) {
        return;
    }
    for (int row = 0; row < field->rows; row++) {
        for (int column = 0; column < field->columns; column++) {
            const size_t i = field_index(field, column, row);
            const bool is_shore =
                field->open[i] == 0 || (walled && field_is_rim(field, column, row));
            coast[i] = is_shore ? 0 : LOFX_FAR;
        }
    }
    sweep_coast(field, coast, 1);
    sweep_coast(field, coast + field_size(field) - 1, -1);
}

static float bed_depth(const lofx_water *water, int column, int row) {
    const lofx_water_bed *bed = &water->bed;
    return bed->columns == 0
               ? water->desc.depth
               : bed->depths[nearest_point(row, water->field.rows, bed->rows) *
                                 (size_t)bed->columns +
                             nearest_point(column, water->field.columns, bed->columns)];
}

/* Fills `field.open`, the depths, and the distances from shores. */
static void apply_obstacles(lofx_water *water) {
    lofx_water_field *field = &water->field;
    const lofx_water_obstacles *mask = &water->obstacles;
    lofx_vertex *vertices = lofx_mesh_get_info(water->assets->mesh)->data;
    field->obstructed = false;
    for (int row = 0; row < field->rows; row++) {
        for (int column = 0; column < field->columns; column++) {
            const size_t i = field_index(field, column, row);
            const float depth = bed_depth(water, column, row);
            const bool solid =
                depth < 0 ||
                (mask->columns > 0 &&
                 mask->solid[nearest_point(row, field->rows, mask->rows) * (size_t)mask->columns +
                             nearest_point(column, field->columns, mask->columns)]);
            field->open[i] = solid ? 0 : 1;
            vertices[i].position.y = water->assets->depths[i] = f_max(depth, 0);
            field->obstructed |= solid;
        }
    }
    measure_shore(field, water->assets->shore);
    measure_coast(water);
    lofx_mesh_changed(water->assets->mesh);
}

/* Follows a change to the obstacles or the bed. */
static void move_shores(lofx_water *water) {
    apply_obstacles(water);
    const lofx_water_field *field = &water->field;
    for (size_t i = 0; i < field_size(field); i++) {
        if (field->open[i] == 0) {
            field->height[i] = field->velocity[i] = 0;
        }
    }
    compose_surface(water);
}

static void follow_level(lofx_water *water) {
    if (lofx_water_measure_bed(water, lofx_water_finest_grid(water))) {
        move_shores(water);
    }
}

void lofx_water_set_level(lofx_water *water, const lofx_level *level) {
    water->bed.version = level == water->level ? water->bed.version : 0;
    water->level = level;
    follow_level(water);
}

lofx_result lofx_water_set_obstacles(lofx_water *water, const uint8_t *mask, int width,
                                     int height) {
    if (mask && (width < 1 || height < 1)) {
        return lofx_fail(water->ctx, LOFX_ERROR_INVALID, "an obstacle mask of %dx%d has no texels",
                         width, height);
    }
    const lofx_water_field finest = mask ? lofx_water_finest_grid(water) : (lofx_water_field){0};
    water->obstacles.columns = finest.columns;
    water->obstacles.rows = finest.rows;
    for (int row = 0; row < finest.rows; row++) {
        for (int column = 0; column < finest.columns; column++) {
            water->obstacles.solid[field_index(&finest, column, row)] =
                mask[texel_under(row, finest.rows, height) * (size_t)width +
                     texel_under(column, finest.columns, width)] != 0;
        }
    }
    move_shores(water);
    return LOFX_OK;
}

/* ---- The grid and time step for a quality ---- */

/* The scheme is stable while (speed^2 step^2 + 2 viscosity step) (1/cell_x^2 + 1/cell_z^2) < 1. */
#define STABILITY_MARGIN 0.8

/* Damping comes once a step, and would be seen to flicker at a lower rate. */
#define LONGEST_STEP (1.0 / 30)

/* Cells are as near to square as whole numbers of them allow. */
static lofx_water_field grid_for(const lofx_water_desc *desc, int resolution, int lod) {
    const float fraction = f_mix(1, 0.5f, (float)lod / WATER_COARSEST_LOD);
    const float cells = (float)(resolution - 1) * fraction;
    const float cells_per_unit = cells / f_max(desc->width, desc->length);
    const int wanted = (int)(desc->width * cells_per_unit + 1.5f);
    const int columns = (wanted + WATER_LANES - 1) / WATER_LANES * WATER_LANES;
    const int rows = i_max((int)(desc->length * cells_per_unit + 1.5f), 3);
    return (lofx_water_field){.columns = columns,
                              .rows = rows,
                              .cell_x = desc->width / (float)(columns - 1),
                              .cell_z = desc->length / (float)(rows - 1)};
}

lofx_water_field lofx_water_grid(const lofx_water_desc *desc, size_t capacity, int lod) {
    int resolution = desc->resolution;
    lofx_water_field finest = grid_for(desc, resolution, 0);
    while (field_size(&finest) > capacity) {
        finest = grid_for(desc, --resolution, 0);
    }
    return grid_for(desc, resolution, lod);
}

lofx_water_field lofx_water_finest_grid(const lofx_water *water) {
    return lofx_water_grid(&water->desc, water->capacity, 0);
}

static void choose_step(lofx_water *water) {
    const double speed_squared = (double)water->desc.wave_speed * water->desc.wave_speed;
    const double viscosity = water->desc.viscosity;
    const double per_x = 1 / ((double)water->field.cell_x * water->field.cell_x);
    const double per_z = 1 / ((double)water->field.cell_z * water->field.cell_z);
    const double limit = STABILITY_MARGIN / (per_x + per_z);
    const double stable = limit / (viscosity + sqrt(viscosity * viscosity + speed_squared * limit));
    const double step = fmin(stable, LONGEST_STEP);
    /* Some loss must survive rounding, or rounding errors could pile up for ever. */
    const double loss = fmax(water->desc.damping * step, 1e-6);
    water->step_seconds = step;
    water->step = (lofx_water_step){.lead = (float)(viscosity / (speed_squared * step)),
                                    .pull_x = (float)(speed_squared * step * step * per_x),
                                    .pull_z = (float)(speed_squared * step * step * per_z),
                                    .keep = (float)((2 - loss) / (2 + loss))};
}

static float bilinear(const lofx_water_field *field, const float *values, float x, float z) {
    const int column = i_min((int)x, field->columns - 2);
    const int row = i_min((int)z, field->rows - 2);
    const float *top = values + field_index(field, column, row);
    const float *bottom = top + field->columns;
    return f_mix(f_mix(top[0], top[1], x - (float)column),
                 f_mix(bottom[0], bottom[1], x - (float)column), z - (float)row);
}

/* Takes `values` from the old grid to the water's, and leaves them in `composed`. */
static float *stretch(const lofx_water *water, const lofx_water_field *old, const float *values,
                      float scale) {
    const lofx_water_field *field = &water->field;
    for (int row = 0; row < field->rows; row++) {
        for (int column = 0; column < field->columns; column++) {
            const size_t i = field_index(field, column, row);
            water->composed[i] = scale * field->open[i] *
                                 bilinear(old, values, (float)column * field->cell_x / old->cell_x,
                                          (float)row * field->cell_z / old->cell_z);
        }
    }
    return water->composed;
}

/* The same in place, for heights or velocities. They sum to nothing, and must go on doing so,
   or the level would drift. So what interpolation adds is taken off again, from where the ripples
   are: calm water behind a wall stays calm. */
static void resample(const lofx_water *water, const lofx_water_field *old, float *values,
                     float scale) {
    const lofx_water_field *field = &water->field;
    const float *out = stretch(water, old, values, scale);
    double total = 0;
    double magnitude = 0;
    for (size_t i = 0; i < field_size(field); i++) {
        total += out[i];
        magnitude += fabsf(out[i]);
    }
    const float excess = (float)(total / fmax(magnitude, 1e-12));
    for (size_t i = 0; i < field_size(field); i++) {
        values[i] = f_flush(out[i] - excess * fabsf(out[i]));
    }
}

static void build_mesh(lofx_water *water) {
    const lofx_water_field *field = &water->field;
    lofx_water_assets *assets = water->assets;
    const lofx_mesh_info *mesh = lofx_mesh_get_info(assets->mesh);
    lofx_vertex *vertex = mesh->data;
    for (int row = 0; row < field->rows; row++) {
        for (int column = 0; column < field->columns; column++, vertex++) {
            *vertex = (lofx_vertex){
                .position = v3((float)column * field->cell_x, 0, (float)row * field->cell_z)};
        }
    }
    assets->shore = (float *)vertex;
    lofx_grid_indices(field_grid(field), mesh->indices);
}

/* Carries the ripples over to the grid for the water's size and this level of detail, and makes
   them `speedup` times as fast. */
static void regrid(lofx_water *water, int lod, double speedup) {
    lofx_water_field *field = &water->field;
    lofx_water_field old = *field;
    const double old_step = water->step_seconds;
    const lofx_water_field grid = lofx_water_grid(&water->desc, water->capacity, lod);
    water->lod = lod;
    field->columns = grid.columns;
    field->rows = grid.rows;
    field->cell_x = grid.cell_x;
    field->cell_z = grid.cell_z;
    choose_step(water);
    fit_swell(water);
    build_mesh(water);
    apply_obstacles(water);
    old.cell_x = water->desc.width / (float)(old.columns - 1); /* stretched to a new size */
    old.cell_z = water->desc.length / (float)(old.rows - 1);
    if (water->wake_peak > 0) {
        memcpy(water->wake, stretch(water, &old, water->wake, 1),
               field_size(field) * sizeof(float));
    }
    if (!water->asleep) {
        resample(water, &old, field->height, 1);
        resample(water, &old, field->velocity, (float)(speedup * water->step_seconds / old_step));
    }
    /* What a larger grid left beyond the end is now a margin. */
    const size_t size = field_size(field);
    const size_t spare = field_size(&old) > size ? (field_size(&old) - size) * sizeof(float) : 0;
    memset(field->height + size, 0, spare);
    memset(field->velocity + size, 0, spare);
    memset(field->open + size, 0, spare);
    memset(water->composed + size, 0, spare);
    memset(water->wake + size, 0, spare);
    compose_surface(water);
}

/* ---- Absorbing edges ---- */

/* A rim that drags in proportion to the wave speed feels to a wave just like more water. The kernel
   steps the rim as a wall, and these functions correct it. */

/* A point of the rim, and the way inward along each axis: 1, -1, or 0 if the rim runs that way. */
typedef struct rim_point {
    size_t index;
    int inward_x, inward_z;
} rim_point;

/* The first and last rows, then the ends of the others. */
static rim_point rim_point_at(const lofx_water_field *field, int place) {
    const int last_column = field->columns - 1;
    const int last_row = field->rows - 1;
    const int along = place / 2;
    const int far = place % 2;
    const int column = along <= last_column ? along : far * last_column;
    const int row = along <= last_column ? far * last_row : along - last_column;
    return (rim_point){field_index(field, column, row), (column == 0) - (column == last_column),
                       (row == 0) - (row == last_row)};
}

static float drag(const lofx_water_step *step, rim_point point) {
    return (point.inward_x ? sqrtf(step->pull_x) : 0) + (point.inward_z ? sqrtf(step->pull_z) : 0);
}

/* How much higher a neighbour will be at the kick. */
static float gap(const lofx_water *water, size_t index, int offset) {
    const float *height = water->field.height + index;
    const float *velocity = water->field.velocity + index;
    const float *open = water->field.open + index;
    const float ahead = water->step.before + water->step.lead;
    return (height[offset] - *height + (velocity[offset] - *velocity) * ahead) * open[offset] *
           *open;
}

/* A rim point has half a cell's water, so the pull from inside counts twice. Half of the drag
   acts on its rate before the kick. */
static void prepare_rim(const lofx_water *water) {
    const lofx_water_field *field = &water->field;
    const lofx_water_step *step = &water->step;
    for (int i = 0; i < field_rim_size(field); i++) {
        const rim_point p = rim_point_at(field, i);
        const float pull = step->pull_x * gap(water, p.index, p.inward_x) +
                           step->pull_z * gap(water, p.index, p.inward_z * field->columns);
        water->rim_kicks[i] = step->keep * (pull - drag(step, p) * field->velocity[p.index]);
    }
}

/* The other half acts on its rate after. */
static void absorb_at_rim(const lofx_water *water) {
    const lofx_water_field *field = &water->field;
    for (int i = 0; i < field_rim_size(field); i++) {
        const rim_point p = rim_point_at(field, i);
        const float walled = field->velocity[p.index];
        const float velocity =
            f_flush((walled + water->rim_kicks[i]) / (1 + drag(&water->step, p)));
        field->velocity[p.index] = velocity;
        field->height[p.index] += (velocity - walled) * water->step.after;
    }
}

/* ---- Fixed steps and sleep ---- */

/* Often enough that nothing shrinks from what wf_flush() keeps to a denormal number. */
enum { STEPS_BETWEEN_SETTLING = 12 };

/* As a fraction of a cell. The slopes left are too small for either path to show. */
#define CALM 5e-4f

static void put_to_sleep(lofx_water *water) {
    const lofx_water_field *field = &water->field;
    memset(field->height, 0, field_size(field) * sizeof(float));
    memset(field->velocity, 0, field_size(field) * sizeof(float));
    water->asleep = true;
}

static void sleep_if_calm(lofx_water *water) {
    const lofx_water_field *field = &water->field;
    water->unsettled_steps = 0;
    if (water->kernels->settle(field, CALM * f_min(field->cell_x, field->cell_z))) {
        put_to_sleep(water);
    }
}

static void take_step(lofx_water *water, double before, double after) {
    const bool open_edges = water->desc.edges == LOFX_WATER_ABSORB;
    water->step.before = (float)before;
    water->step.after = (float)after;
    if (open_edges) {
        prepare_rim(water);
    }
    water->kernels->step(&water->field, &water->step);
    if (open_edges) {
        absorb_at_rim(water);
    }
    if (++water->unsettled_steps == STEPS_BETWEEN_SETTLING) {
        sleep_if_calm(water);
    }
}

static void advance_ripples(lofx_water *water, float dt) {
    const double span = fmin(dt / water->step_seconds, water->desc.max_steps);
    const double start = water->phase;
    const int kicks = (int)(start + span);
    water->phase = start + span - kicks;
    if (kicks == 0) {
        water->kernels->drift(&water->field, (float)span);
    }
    for (int i = 1; i <= kicks && !water->asleep; i++) {
        take_step(water, i == 1 ? 1 - start : 1, i == kicks ? water->phase : 0);
    }
}

/* A quality that hovers between two grids keeps the one that it has. */
static void follow_quality(lofx_water *water) {
    const float lod = water_wanted_lod(water);
    if (fabsf(lod - (float)water->lod) > 0.75f) {
        regrid(water, (int)(lod + 0.5f), 1);
    }
}

static void clear_wake(lofx_water *water) {
    if (water->wake_peak > 0) {
        memset(water->wake, 0, field_size(&water->field) * sizeof(float));
        water->wake_peak = 0;
    }
}

static void fade_wake(lofx_water *water, float dt) {
    const float loss = dt / f_max(water->desc.foam_life, 1e-6f);
    if (water->wake_peak <= loss) {
        clear_wake(water);
    } else {
        water->wake_peak -= loss;
        water->kernels->fade(&water->field, water->wake, loss);
    }
}

void lofx_water_update(lofx_water *water, float dt) {
    water->disturbed_points = 0;
    if (!check_dt(water->ctx, __func__, dt)) {
        return;
    }
    follow_quality(water);
    follow_level(water);
    fade_wake(water, dt);
    if (water->asleep && water->desc.swell_height == 0) {
        return;
    }
    if (!water->asleep) {
        advance_ripples(water, dt);
    }
    advance_swell(water, dt);
    compose_surface(water);
}

/* ---- Starting, new parameters and snapshots ---- */

static void find_axes(lofx_water *water) {
    const lofx_water_desc *desc = &water->desc;
    const lofx_vec3 none = {0};
    water->up = v3_unit_or(desc->up, none);
    water->along = v3_unit_or(v3_cross(v3_unit_or(desc->across, none), water->up), none);
    water->across = v3_cross(water->up, water->along);
    water->origin = v3_add_scaled(v3_add_scaled(desc->center, water->across, -desc->width / 2),
                                  water->along, -desc->length / 2);
}

void lofx_water_start(lofx_water *water) {
    for (int i = 0; i < WATER_SWELL_WAVES; i++) {
        water->swell_turns[i] = 0.37 * i * i;
    }
    water->asleep = true;
    find_axes(water);
    regrid(water, (int)(water_wanted_lod(water) + 0.5f), 1);
}

static void change_step(lofx_water *water, double speedup) {
    const lofx_water_field *field = &water->field;
    const double old_step = water->step_seconds;
    choose_step(water);
    const float scale = (float)(speedup * water->step_seconds / old_step);
    for (size_t i = 0; !water->asleep && scale != 1 && i < field_size(field); i++) {
        field->velocity[i] = f_flush(field->velocity[i] * scale);
    }
}

/* How often a wave crosses the water's shorter side. */
static double crossing_rate(const lofx_water_desc *desc) {
    return (double)desc->wave_speed / f_min(desc->width, desc->length);
}

/* The ripples' velocities follow the waves' speed across the grid. Left as they were, they would
   throw slower waves far higher. */
void lofx_water_apply(lofx_water *water, const lofx_water_desc *desc) {
    const lofx_water_desc old = water->desc;
    const double speedup = crossing_rate(desc) / crossing_rate(&old);
    const bool resized = desc->width != old.width || desc->length != old.length;
    lofx_resource_retain(desc->sky);
    lofx_texture_destroy(old.sky);
    water->desc = *desc;
    find_axes(water);
    if (resized || !v3_equal(desc->center, old.center) || !v3_equal(desc->up, old.up) ||
        !v3_equal(desc->across, old.across) || desc->depth != old.depth) {
        water->bed.version = 0;
    }
    if (resized) {
        regrid(water, water->lod, speedup);
        return;
    }
    if (desc->depth != old.depth) {
        apply_obstacles(water);
    } else if (old.foam == 0 || desc->edges != old.edges) {
        measure_coast(water);
    }
    if (desc->wave_speed != old.wave_speed || desc->damping != old.damping ||
        desc->viscosity != old.viscosity) {
        change_step(water, speedup);
    }
    if (desc->swell_height != old.swell_height || desc->swell_length != old.swell_length) {
        fit_swell(water);
        compose_surface(water);
    }
}

/* The parameters, grid and obstacles. A restore leaves the water calm. */
static void snapshot_grid(lofx_water *water, lofx_archive *archive) {
    lofx_water_obstacles *mask = &water->obstacles;
    lofx_water_desc desc = water->desc;
    int lod = water->lod;
    ARCHIVE_VALUE(archive, desc);
    desc.sky = archive_resource(archive, water->ctx, water->desc.sky);
    bool changed = archive_changed(archive, &lod, sizeof lod);
    changed |= archive_changed(archive, &mask->columns, sizeof mask->columns);
    changed |= archive_changed(archive, &mask->rows, sizeof mask->rows);
    changed |= archive_changed(archive, mask->solid, (size_t)mask->columns * (size_t)mask->rows);
    if (archive->restoring) {
        if (!water->asleep) {
            put_to_sleep(water);
        }
        clear_wake(water);
        lofx_water_apply(water, &desc);
        if (lofx_water_measure_bed(water, lofx_water_finest_grid(water)) || changed) {
            regrid(water, lod, 1);
        }
    }
}

void lofx_water_snapshot(lofx_water *water, lofx_archive *archive) {
    const bool was_still = water->asleep && water->desc.swell_height == 0;
    const lofx_water_field *field = &water->field;
    bool dented = water->dented && field->surface != field->height;
    snapshot_grid(water, archive);
    ARCHIVE_VALUE(archive, water->phase);
    ARCHIVE_VALUE(archive, water->unsettled_steps);
    ARCHIVE_VALUE(archive, water->asleep);
    ARCHIVE_VALUE(archive, water->disturbed_points);
    ARCHIVE_VALUE(archive, water->swell_turns);
    ARCHIVE_VALUE(archive, dented);
    ARCHIVE_VALUE(archive, water->wake_peak);
    const size_t bytes = field_size(field) * sizeof(float);
    if (water->wake_peak > 0) {
        lofx_archive_copy(archive, water->wake, bytes);
    }
    if (!water->asleep) {
        lofx_archive_copy(archive, field->height, bytes);
        lofx_archive_copy(archive, field->velocity, bytes);
    }
    if (archive->restoring && !(was_still && water->asleep && water->desc.swell_height == 0)) {
        advance_swell(water, 0);
        compose_surface(water);
    }
    if (dented) { /* composing it again would round differently */
        lofx_archive_copy(archive, field->surface, bytes);
        water->dented = true;
    }
}

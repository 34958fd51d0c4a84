#include "water/field.h"

#include "core/vector.h"
#include "water/slopes.h"

/* Rows of heights as they will be at the kick. Keeping a few lets a step work in place. */
typedef struct window {
    const float *above;
    float *here, *below, *next;
} window;

/* The hottest loops take this many points a turn: their own upkeep is a fifth of a shorter one. */
enum { RUN = 4 * WIDE_LANES };

/* A step is compiled once for each of these, as it is limited by its arithmetic. */
typedef enum grid_kind { SQUARE_CELLS, OBLONG_CELLS, OBSTRUCTED } grid_kind;

WIDE_INLINE float *window_row(const lofx_water_field *field, int row) {
    return field->scratch +
           (size_t)(row % WATER_WINDOW_ROWS) * ((size_t)field->columns + WATER_LANES);
}

WIDE_INLINE wf look_ahead(const float *height, const float *velocity, const lofx_water_step *step) {
    return wf_add(wf_load(height), wf_scale(wf_load(velocity), step->before + step->lead));
}

/* No water flows to or from an obstacle. */
WIDE_INLINE wf open_curvature(wf before, wf here, wf after, const float *open, int stride) {
    const wf sum = wf_add(wf_mul(wf_sub(before, here), wf_load(open - stride)),
                          wf_mul(wf_sub(after, here), wf_load(open + stride)));
    return wf_mul(sum, wf_load(open));
}

WIDE_INLINE wf kick_at(const lofx_water_step *step, window w, int i, const float *open, int columns,
                       grid_kind kind) {
    const wf here = wf_load(w.here + i);
    const wf left = wf_load(w.here + i - 1);
    const wf right = wf_load(w.here + i + 1);
    const wf above = wf_load(w.above + i);
    const wf below = wf_load(w.below + i);
    if (kind == SQUARE_CELLS) {
        const wf around = wf_add(wf_add(left, right), wf_add(above, below));
        return wf_scale(wf_sub(around, wf_scale(here, 4)), step->pull_x * step->keep);
    }
    const wf x = kind == OBSTRUCTED ? open_curvature(left, here, right, open + i, 1)
                                    : wf_sub(wf_add(left, right), wf_add(here, here));
    const wf z = kind == OBSTRUCTED ? open_curvature(above, here, below, open + i, columns)
                                    : wf_sub(wf_add(above, below), wf_add(here, here));
    return wf_add(wf_scale(x, step->pull_x * step->keep), wf_scale(z, step->pull_z * step->keep));
}

/* A place in a row, in each array that a step uses. */
typedef struct cursor {
    window w;
    float *height, *velocity;
    const float *later_height, *later_velocity; /* two rows on */
    const float *open;
} cursor;

/* It also looks ahead for the row after next, so that those loads overlap the arithmetic. */
WIDE_INLINE void step_points(const cursor *c, int i, lofx_water_step step, int columns,
                             grid_kind kind) {
    const wf ahead = look_ahead(c->later_height + i, c->later_velocity + i, &step);
    const wf old = wf_scale(wf_load(c->velocity + i), step.keep);
    const wf kicked = wf_add(old, kick_at(&step, c->w, i, c->open, columns, kind));
    const wf at_kick =
        wf_sub(wf_scale(wf_load(c->w.here + i), step.keep), wf_scale(old, step.lead));
    wf_store(c->w.next + i, ahead);
    wf_store(c->velocity + i, kicked);
    wf_store(c->height + i, wf_add(at_kick, wf_scale(kicked, step.after)));
}

WIDE_INLINE void step_row(const lofx_water_field *field, lofx_water_step step, int row, window w,
                          grid_kind kind) {
    const size_t at = field_index(field, 0, row);
    const size_t later = row + 2 < field->rows ? field_index(field, 0, row + 2) : at;
    cursor c = {w,
                field->height + at,
                field->velocity + at,
                field->height + later,
                field->velocity + later,
                field->open + at};
    int left = field->columns;
    for (; kind == SQUARE_CELLS && left >= RUN; left -= RUN) {
        WIDE_UNROLL
        for (int i = 0; i < RUN; i += WIDE_LANES) {
            step_points(&c, i, step, field->columns, kind);
        }
        c = (cursor){{c.w.above + RUN, c.w.here + RUN, c.w.below + RUN, c.w.next + RUN},
                     c.height + RUN,
                     c.velocity + RUN,
                     c.later_height + RUN,
                     c.later_velocity + RUN,
                     c.open + RUN};
    }
    for (int i = 0; i < left; i += WIDE_LANES) {
        step_points(&c, i, step, field->columns, kind);
    }
}

/* At the rim, each point stands in for its missing neighbour, which makes the rim a wall. */
WIDE_INLINE void wall_in(float *row, int columns) {
    row[-1] = row[0];
    row[columns] = row[columns - 1];
}

/* Fills the window's first two rows. */
WIDE_INLINE void open_window(const lofx_water_field *field, lofx_water_step step) {
    const int columns = field->columns;
    for (int i = 0; i < columns; i += WIDE_LANES) {
        wf_store(window_row(field, 0) + i,
                 look_ahead(field->height + i, field->velocity + i, &step));
        wf_store(window_row(field, 1) + i,
                 look_ahead(field->height + columns + i, field->velocity + columns + i, &step));
    }
    wall_in(window_row(field, 0), columns);
}

WIDE_INLINE void step_rows(const lofx_water_field *field, lofx_water_step step, grid_kind kind) {
    const int columns = field->columns;
    window w = {NULL, window_row(field, 0), window_row(field, 0), window_row(field, 1)};
    for (int row = 0; row < field->rows; row++) {
        w = (window){w.here, w.below, row + 1 < field->rows ? w.next : w.below,
                     window_row(field, row + 2)};
        wall_in(w.below, columns); /* a row early: a vector load would wait on those stores */
        step_row(field, step, row, w, kind);
    }
}

static void step_field(const lofx_water_field *field, const lofx_water_step *step) {
    const lofx_water_field f = *field; /* a copy, which no store can alias */
    open_window(&f, *step);
    if (f.obstructed) {
        step_rows(&f, *step, OBSTRUCTED);
    } else if (step->pull_x == step->pull_z) {
        step_rows(&f, *step, SQUARE_CELLS);
    } else {
        step_rows(&f, *step, OBLONG_CELLS);
    }
}

static void drift(const lofx_water_field *field, float steps) {
    const lofx_water_field f = *field;
    for (size_t i = 0; i < field_size(&f); i += WIDE_LANES) {
        wf_store(f.height + i,
                 wf_add(wf_load(f.height + i), wf_scale(wf_load(f.velocity + i), steps)));
    }
}

static bool settle(const lofx_water_field *field, float calm) {
    const lofx_water_field f = *field;
    wf peak = wf_set(0);
    for (size_t i = 0; i < field_size(&f); i += WIDE_LANES) {
        const wf height = wf_load(f.height + i);
        const wf velocity = wf_load(f.velocity + i);
        peak = wf_max(peak, wf_max(wf_abs(height), wf_abs(velocity)));
        wf_store(f.height + i, wf_flush(height));
        wf_store(f.velocity + i, wf_flush(velocity));
    }
    return !wi_mask_bits(wf_less(wf_set(calm), peak));
}

static void fade(const lofx_water_field *field, float *values, float loss) {
    const size_t size = field_size(field);
    for (size_t i = 0; i < size; i += WIDE_LANES) {
        wf_store(values + i, wf_max(wf_offset(wf_load(values + i), -loss), wf_set(0)));
    }
}

WIDE_INLINE wf sum_around(const float *at, int stride) {
    return wf_add(wf_add(wf_load(at - 1), wf_load(at + 1)),
                  wf_add(wf_load(at - stride), wf_load(at + stride)));
}

/* An obstacle's points stay at 0. Shown so, they would put a crease along every shore, so they
   take the mean of the water beside them. */
static void level_shores(const lofx_water_field *field) {
    const lofx_water_field f = *field;
    for (size_t i = 0; i < field_size(&f); i += WIDE_LANES) {
        wf height = wf_load(f.height + i);
        const wi solid = wf_less(wf_load(f.open + i), wf_set(1));
        if (wi_mask_bits(solid)) {
            const wf fraction = wf_reciprocal(wf_max(sum_around(f.open + i, f.columns), wf_set(1)));
            height =
                wf_select(solid, wf_mul(sum_around(f.height + i, f.columns), fraction), height);
        }
        wf_store(f.surface + i, height);
    }
}

static void fill_swell_tables(const lofx_water_swell *swell, int columns) {
    float *table = swell->tables;
    for (const lofx_water_wave *wave = swell->waves; wave < swell->waves + WATER_SWELL_WAVES;
         wave++) {
        for (int i = 0; i < columns; i += WIDE_LANES) {
            const wf column = wf_from_int(wi_count_from((uint32_t)i));
            const wf turns = wf_offset(wf_scale(column, wave->turns_x), wave->phase);
            wf_store(table + i, wf_scale(wf_sin_turns(turns), wave->height));
            wf_store(table + columns + i, wf_scale(wf_cos_turns(turns), wave->height));
        }
        table += 2 * (size_t)columns;
    }
}

/* sin(a + b) = sin a cos b + cos a sin b needs sines for each row and column, not each point. */
static void add_swell(const lofx_water_field *field, const float *from,
                      const lofx_water_swell *swell) {
    const lofx_water_field f = *field;
    const float *tables = swell->tables;
    fill_swell_tables(swell, f.columns);
    for (int row = 0; row < f.rows; row++) {
        wf factors[WATER_SWELL_WAVES][2];
        for (int k = 0; k < WATER_SWELL_WAVES; k++) {
            const wf turns = wf_set(swell->waves[k].turns_z * (float)row);
            factors[k][0] = wf_cos_turns(turns);
            factors[k][1] = wf_sin_turns(turns);
        }
        for (int i = 0; i < f.columns; i += WIDE_LANES) {
            wf sum = wf_load(from + field_index(&f, i, row));
            for (int k = 0; k < WATER_SWELL_WAVES; k++) {
                const float *table = tables + field_index(&f, i, 2 * k);
                sum = wf_add(sum, wf_add(wf_mul(wf_load(table), factors[k][0]),
                                         wf_mul(wf_load(table + f.columns), factors[k][1])));
            }
            wf_store(f.surface + field_index(&f, i, row), sum);
        }
    }
}

static void compose(const lofx_water_field *field, const lofx_water_swell *swell) {
    if (field->obstructed) {
        level_shores(field);
    }
    if (swell) {
        add_swell(field, field->obstructed ? field->surface : field->height, swell);
    }
}

WIDE_INLINE void pack_points(const slope_rows *rows, int i, float *slopes) {
    wf_store(slopes + i, wf_from_int(wf_pack_centred(slope_x(rows, i), slope_z(rows, i))));
}

WIDE_INLINE void pack_row(slope_rows rows, int left, float *slopes) {
    for (; left >= RUN; left -= RUN, slopes += RUN) {
        WIDE_UNROLL
        for (int i = 0; i < RUN; i += WIDE_LANES) {
            pack_points(&rows, i, slopes);
        }
        rows.above += RUN;
        rows.here += RUN;
        rows.below += RUN;
    }
    for (int i = 0; i < left; i += WIDE_LANES) {
        pack_points(&rows, i, slopes);
    }
}

/* It starts at the last row, where a step ends, to find what is still in the cache. */
static void pack_slopes(const lofx_water_field *field, float *slopes) {
    const lofx_water_field f = *field;
    const int columns = f.columns;
    for (int row = f.rows - 1; row >= 0; row--) {
        float *packed = slopes + field_index(&f, 0, row);
        pack_row(slope_rows_at(&f, row, WATER_SLOPE_SCALE), columns, packed);
        packed[0] = packed[1];
        packed[columns - 1] = packed[columns - 2];
    }
}

/* Each vector of a run has a maximum of its own, so that none waits for the last. */
static float highest(const lofx_water_field *field) {
    const float *next = field->surface;
    size_t left = field_size(field);
    wf most[RUN / WIDE_LANES];
    for (int i = 0; i < RUN / WIDE_LANES; i++) {
        most[i] = wf_set(0);
    }
    for (; left >= RUN; left -= RUN, next += RUN) {
        WIDE_UNROLL
        for (int i = 0; i < RUN; i += WIDE_LANES) {
            most[i / WIDE_LANES] = wf_max(most[i / WIDE_LANES], wf_abs(wf_load(next + i)));
        }
    }
    float lanes[RUN];
    for (int i = 0; i < RUN; i += WIDE_LANES) {
        wf_store(lanes + i, most[i / WIDE_LANES]);
    }
    float found = 0;
    for (size_t i = 0; i < RUN; i++) {
        found = f_max(found, f_max(lanes[i], i < left ? fabsf(next[i]) : 0));
    }
    return found;
}

const lofx_water_kernels LOFX_WIDE(lofx_water_field_kernels) = {
    step_field, drift, settle, fade, compose, pack_slopes, highest};

/* The height field, and the vector kernels that run over it. */
#ifndef LOFX_WATER_FIELD_H
#define LOFX_WATER_FIELD_H

#include "core/simd.h"

/* Rows are a multiple of the widest vector long, so no kernel has a remainder to handle. */
enum { WATER_LANES = 8, WATER_SWELL_WAVES = 6, WATER_WINDOW_ROWS = 4 };

/* A point's slopes are packed into one float, 256 z + x, where x and z are the bytes
   128 + WATER_SLOPE_SCALE * slope. Both paths draw no steeper slope. */
#define WATER_STEEPEST 0.5f
#define WATER_SLOPE_SCALE 254.0f

/* Each array has a number for each point, row after row, between margins that may be read. */
typedef struct lofx_water_field {
    int columns, rows;
    float cell_x, cell_z;
    float *height;   /* of the ripples, now */
    float *velocity; /* what they gain in a step */
    float *open;     /* 1 for water, 0 for an obstacle */
    float *surface;  /* what is seen: `height` itself, or that with swell and shores added */
    float *scratch;  /* WATER_WINDOW_ROWS rows with margins */
    bool obstructed;
} lofx_water_field;

/* One leapfrog step: heights drift at their rates, the rates are kicked by the surface's
   curvature, and heights drift on. Times are in steps. A frame may end anywhere in a drift, so
   motion is smooth however long the step. */
typedef struct lofx_water_step {
    float before, after;  /* the drifts */
    float lead;           /* taking the curvature this far ahead is what makes viscosity */
    float pull_x, pull_z; /* (speed * step / cell) squared */
    float keep;           /* what damping leaves */
} lofx_water_step;

/* height * sin(turns_x * column + turns_z * row + phase), in turns. */
typedef struct lofx_water_wave {
    float height, turns_x, turns_z, phase;
} lofx_water_wave;

typedef struct lofx_water_swell {
    lofx_water_wave waves[WATER_SWELL_WAVES];
    float *tables; /* two rows for each wave */
} lofx_water_swell;

typedef struct lofx_water_kernels {
    void (*step)(const lofx_water_field *field, const lofx_water_step *step);
    void (*drift)(const lofx_water_field *field, float steps);

    /* Zeroes what is too small to matter. True if no height or rate exceeds `calm`. */
    bool (*settle)(const lofx_water_field *field, float calm);

    /* Takes `loss` off a number for each point, and stops at 0. */
    void (*fade)(const lofx_water_field *field, float *values, float loss);

    /* Fills `surface`. `swell` may be NULL. */
    void (*compose)(const lofx_water_field *field, const lofx_water_swell *swell);
    void (*pack_slopes)(const lofx_water_field *field, float *slopes);

    /* How far `surface` reaches above or below 0. */
    float (*highest)(const lofx_water_field *field);
} lofx_water_kernels;

LOFX_WIDE_DECLARE(lofx_water_kernels, lofx_water_field_kernels);

static inline size_t field_index(const lofx_water_field *field, int column, int row) {
    return (size_t)row * (size_t)field->columns + (size_t)column;
}

static inline size_t field_size(const lofx_water_field *field) {
    return field_index(field, 0, field->rows);
}

static inline bool field_is_rim(const lofx_water_field *field, int column, int row) {
    return column == 0 || row == 0 || column == field->columns - 1 || row == field->rows - 1;
}

static inline int field_rim_size(const lofx_water_field *field) {
    return 2 * (field->columns + field->rows - 2);
}

#endif

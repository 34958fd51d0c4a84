/* libGDX's ranges, scaled values and gradients, as lofx's. */
#ifndef VIEWER_IMPORT_GDX_VALUES_H
#define VIEWER_IMPORT_GDX_VALUES_H

#include "import/gdx_text.h"

/* low + (high - low) * line, or low + high * line if it is relative. An inactive one is 0. */
typedef struct gdx_scaled {
    gdx_span emitter;
    const char *heading;
    bool active, relative, independent;
    lofx_range low, high;
    lofx_curve line; /* its keys; it has at least one */
} gdx_scaled;

lofx_range gdx_read_range(gdx_span section);
gdx_scaled gdx_read_scaled(gdx_span emitter, const char *heading);

/* The simplest curve that is the same. It has no keys if it never changes. */
lofx_curve gdx_curve(const gdx_scaled *value);

/* The same, for a value that cannot be below 0. */
lofx_curve gdx_positive_curve(gdx_scaled value);

/* An angle, as a draw at birth and a curve that is added to it. */
lofx_curve gdx_angle_curve(gdx_scaled value, lofx_range *start);

/* Tint and Transparency together. */
lofx_gradient gdx_read_color(gdx_span emitter);

void gdx_warn(gdx_span emitter, const char *field, const char *what);

#endif

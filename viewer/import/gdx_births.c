#include "import/gdx_births.h"

#include "import/gdx_values.h"
#include "import/motion.h"

#include <strings.h>

static const float second = 1000;

static lofx_range read_seconds(gdx_span section) {
    const lofx_range time = within(gdx_read_range(section), 0, INFINITY);
    return between(time.min / second, time.max / second);
}

static bool is_constant(const lofx_curve *curve) {
    return curve->key_count == 0 && !is_random(curve->value);
}

/* Splits a curve from gdx_curve(), which is never below 0, into its peak and shares of that. */
static float split_envelope(lofx_curve curve, lofx_curve *shares) {
    const bool is_in_keys = curve.value.min == 1 && curve.value.max == 1 && is_zero(curve.from);
    float peak = is_in_keys && curve.key_count > 0 ? 0 : fmaxf(curve.value.max, curve.from.max);
    for (int k = 0; is_in_keys && k < curve.key_count; k++) {
        peak = fmaxf(peak, curve.keys[k].value.max);
    }
    if (peak < 1e-6f || is_constant(&curve)) {
        return peak;
    }
    for (int k = 0; is_in_keys && k < curve.key_count; k++) {
        curve.keys[k].value = exactly(curve.keys[k].value.max / peak);
    }
    if (!is_in_keys) {
        curve.value = between(curve.value.min / peak, curve.value.max / peak);
        curve.from = between(curve.from.min / peak, curve.from.max / peak);
    }
    *shares = curve;
    return peak;
}

/* A loop that is shorter than a frame is always at its end, and draws anew for nearly every
   particle. */
static gdx_scaled read_over_duration(gdx_span emitter, const char *heading, bool is_instant) {
    gdx_scaled value = gdx_read_scaled(emitter, heading);
    if (is_instant) {
        value.line.keys[0] = value.line.keys[value.line.key_count - 1];
        value.line.key_count = 1;
        value.independent = true;
    }
    return value;
}

static void read_rate(gdx_scaled emission, lofx_emitter_desc *e) {
    emission.low = between(truncf(emission.low.min), truncf(emission.low.max));
    emission.high = between(truncf(emission.high.min), truncf(emission.high.max));
    const lofx_curve rate = gdx_positive_curve(emission);
    if (rate.key_count > 0) {
        e->rate = exactly(split_envelope(rate, &e->envelope.rate));
    } else {
        e->rate = emission.independent ? exactly(middle(rate.value)) : rate.value;
    }
}

static void read_life(const gdx_scaled *value, lofx_emitter_desc *e) {
    lofx_curve life = gdx_positive_curve(*value);
    lofx_range milliseconds = life.value;
    if (!value->independent || !is_zero(life.from) || !is_random(life.value)) {
        if (value->independent && (is_random(life.from) || is_random(life.value))) {
            gdx_warn(value->emitter, "Life", "independent: it is drawn once a loop instead");
        }
        milliseconds = exactly(split_envelope(life, &e->envelope.lifetime));
    } else {
        life.value = exactly(1);
        e->envelope.lifetime = life;
    }
    e->lifetime = between(milliseconds.min / second, milliseconds.max / second);
}

static void read_life_offset(gdx_scaled value, lofx_emitter_desc *e) {
    if (value.line.key_count > 1) {
        gdx_warn(value.emitter, "Life Offset", "its curve is taken at its first point");
        value.line.key_count = 1;
    }
    const lofx_curve offset = gdx_positive_curve(value);
    const float share = offset.key_count > 0 ? offset.keys[0].value.min : 1;
    const lofx_range milliseconds = plus(times(offset.from, 1 - share), times(offset.value, share));
    if (is_random(milliseconds) && !value.independent) {
        gdx_warn(value.emitter, "Life Offset", "it is drawn for each particle, not once a loop");
    }
    e->head_start = between(milliseconds.min / second, milliseconds.max / second);
}

/* Returns whether the loop is shorter than a frame. */
static bool read_timing(gdx_span emitter, bool continuous, lofx_emitter_desc *e) {
    const gdx_span delay = gdx_section(emitter, "Delay");
    if (gdx_is_active(delay)) {
        e->delay = read_seconds(delay);
    }
    e->duration = read_seconds(gdx_section(emitter, "Duration"));
    const bool is_instant = continuous && e->duration.max < ONE_FRAME && is_zero(e->delay);
    e->duration = is_instant ? exactly(0) : within(e->duration, 1 / second, INFINITY);
    e->loop = continuous && !is_instant;
    e->bursts[e->burst_count++].once = e->loop; /* one is born at once, whatever the rate */
    read_rate(read_over_duration(emitter, "Emission", is_instant), e);
    const gdx_scaled life = read_over_duration(emitter, "Life", is_instant);
    read_life(&life, e);
    read_life_offset(read_over_duration(emitter, "Life Offset", is_instant), e);
    return is_instant;
}

static float read_extent(gdx_span emitter, const char *heading, bool is_instant,
                         lofx_curve *shares) {
    const gdx_scaled value = read_over_duration(emitter, heading, is_instant);
    const lofx_curve curve = gdx_curve(&value);
    return is_constant(&curve) ? curve.value.min
                               : split_envelope(gdx_positive_curve(value), shares);
}

/* The runtime's names are for a y that points down, so its top is the lower half. */
static lofx_range arc_for(gdx_span emitter, const char *side) {
    if (strcasecmp(side, "top") == 0 || strcasecmp(side, "bottom") == 0) {
        return between(0, strcasecmp(side, "top") == 0 ? -179 : 179);
    }
    if (*side && strcasecmp(side, "both") != 0) {
        gdx_warn(emitter, "Spawn Shape", "side: it is unknown, and is taken as both");
    }
    return exactly(0);
}

static void read_shape(gdx_span emitter, bool is_instant, lofx_emitter_desc *e) {
    const gdx_span section = gdx_section(emitter, "Spawn Shape");
    const char *shape = gdx_word(section, "shape");
    const char *side = gdx_word(section, "side");
    const bool edges = gdx_flag(section, "edges");
    lofx_envelope envelope = e->envelope;
    const float width = read_extent(emitter, "Spawn Width", is_instant, &envelope.width);
    const lofx_vec3 size = {width,
                            read_extent(emitter, "Spawn Height", is_instant, &envelope.height), 0};
    if (strcasecmp(shape, "line") == 0) {
        e->shape.type = LOFX_SHAPE_LINE;
        e->shape.offset = (lofx_vec3){size.x / 2, size.y / 2, 0};
        if (!is_constant(&envelope.width) || !is_constant(&envelope.height)) {
            gdx_warn(emitter, "Spawn Width, Spawn Height",
                     "the line changes about its middle, not its start");
        }
    } else if (strcasecmp(shape, "square") == 0) {
        e->shape.type = LOFX_SHAPE_BOX;
    } else if (strcasecmp(shape, "ellipse") == 0 && size.x != 0 && size.y != 0) {
        e->shape.type = edges ? LOFX_SHAPE_ELLIPSE_EDGE : LOFX_SHAPE_ELLIPSE;
        e->shape.arc = edges ? arc_for(emitter, side) : exactly(0);
    } else if (strcasecmp(shape, "point") != 0 && strcasecmp(shape, "ellipse") != 0) {
        job_fail(emitter.text->job,
                 "line %d: Spawn Shape: \"%.32s\" is not point, line, square or ellipse",
                 section.first + 1, shape);
    }
    if (e->shape.type != LOFX_SHAPE_POINT) {
        e->shape.size = size;
        e->envelope = envelope;
    }
}

/* The runtime uses only their low ranges. */
static void read_offsets(gdx_span emitter, lofx_emitter_desc *e) {
    const lofx_range x = gdx_read_scaled(emitter, "X Offset").low;
    const lofx_range y = gdx_read_scaled(emitter, "Y Offset").low;
    e->shape.offset.x += middle(x);
    e->shape.offset.y += middle(y);
    if (!is_random(x) && !is_random(y)) {
        return;
    }
    if (e->shape.type == LOFX_SHAPE_POINT) {
        e->shape.type = LOFX_SHAPE_BOX;
        e->shape.size = (lofx_vec3){x.max - x.min, y.max - y.min, 0};
    } else {
        gdx_warn(emitter, "X Offset, Y Offset",
                 "beside a shape, each range is taken at its middle");
    }
}

void gdx_read_births(gdx_span emitter, bool continuous, lofx_emitter_desc *e) {
    const bool is_instant = read_timing(emitter, continuous, e);
    read_shape(emitter, is_instant, e);
    read_offsets(emitter, e);
}

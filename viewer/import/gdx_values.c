#include "import/gdx_values.h"

#include "import/motion.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_POINTS = 128, CHANNELS = 4 };

typedef struct point {
    float time, value[CHANNELS];
} point;

/* Straight lines between its points, and level beyond them. */
typedef struct polyline {
    int count;
    point points[4 * MOST_POINTS];
} polyline;

void gdx_warn(gdx_span emitter, const char *field, const char *what) {
    job_warn(emitter.text->job, "%.64s: %s: %s", emitter.name, field, what);
}

static float numbered(gdx_span section, const char *key, int index) {
    char name[32];
    snprintf(name, sizeof name, "%s%d", key, index);
    return gdx_number(section, name);
}

static void read_polyline(gdx_span emitter, gdx_span section, const char *key, int channels,
                          polyline *line) {
    char count_key[32];
    snprintf(count_key, sizeof count_key, "%sCount", key);
    const float values = gdx_number(section, count_key);
    const float count = gdx_number(section, "timelineCount");
    *line = (polyline){.count = 1};
    if (count < 1 || count > MOST_POINTS || values != count * (float)channels) {
        job_fail(section.text->job,
                 "line %d: %s: %s and timelineCount must agree on 1 to %d points", section.first,
                 section.name, count_key, MOST_POINTS);
        return;
    }
    bool changed = false;
    line->count = (int)count;
    for (int i = 0; i < line->count; i++) {
        point *p = &line->points[i];
        const float time = numbered(section, "timeline", i);
        p->time = clamped(time, i ? p[-1].time : 0, 1);
        changed |= p->time != time;
        for (int c = 0; c < channels; c++) {
            const float value = numbered(section, key, i * channels + c);
            p->value[c] = clamped(value, 0, 1);
            changed |= p->value[c] != value;
        }
    }
    if (changed) {
        gdx_warn(emitter, section.name, "its points are put in order, and kept from 0 to 1");
    }
}

static point mixed(const point *a, const point *b, float time) {
    const float weight = b->time > a->time ? (time - a->time) / (b->time - a->time) : 1;
    point p = {.time = time};
    for (int c = 0; c < CHANNELS; c++) {
        p.value[c] = clamped(a->value[c] * (1 - weight) + b->value[c] * weight, 0, 1);
    }
    return p;
}

/* Where two points make a step at `time`, `after` picks its far side. */
static point sample(const polyline *line, float time, bool after) {
    int next = 0;
    while (next < line->count &&
           (after ? line->points[next].time <= time : line->points[next].time < time)) {
        next++;
    }
    return mixed(&line->points[next > 0 ? next - 1 : 0],
                 &line->points[next < line->count ? next : next - 1], time);
}

/* How far the line would move without this point. */
static float worth(const polyline *line, int i) {
    const point *p = &line->points[i];
    const point *before = i > 0 ? p - 1 : p + 1;
    const point without = mixed(before, i + 1 < line->count ? p + 1 : before, p->time);
    float most = 0;
    for (int c = 0; c < CHANNELS; c++) {
        most = fmaxf(most, fabsf(without.value[c] - p->value[c]));
    }
    return most;
}

/* Drops the points that change nothing, and then the least of the others until the rest fit. */
static void simplify(gdx_span emitter, const char *field, polyline *line) {
    const float unseen = 1e-6f;
    float lost = 0;
    while (line->count > 1) {
        int least = 0;
        for (int i = 1; i < line->count; i++) {
            least = worth(line, i) < worth(line, least) ? i : least;
        }
        if (line->count <= LOFX_MAX_KEYS && worth(line, least) > unseen) {
            break;
        }
        lost = fmaxf(lost, worth(line, least));
        line->count--;
        memmove(line->points + least, line->points + least + 1,
                (size_t)(line->count - least) * sizeof(point));
    }
    if (lost > unseen) {
        gdx_warn(emitter, field,
                 "it has more points than a curve holds, so the least are left out");
    }
}

lofx_range gdx_read_range(gdx_span section) {
    const float min = gdx_number(section, "lowMin");
    return between(min, gdx_number(section, "lowMax"));
}

static gdx_scaled read_scaled(gdx_span emitter, const char *heading, polyline *line) {
    const gdx_span section = gdx_section(emitter, heading);
    gdx_scaled value = {.emitter = emitter, .heading = heading, .active = gdx_is_active(section)};
    value.independent = gdx_flag(section, "independent");
    *line = (polyline){.count = 1};
    if (value.active) {
        value.low = gdx_read_range(section);
        const float min = gdx_number(section, "highMin");
        value.high = between(min, gdx_number(section, "highMax"));
        value.relative = gdx_flag(section, "relative");
        read_polyline(emitter, section, "scaling", 1, line);
    }
    return value;
}

gdx_scaled gdx_read_scaled(gdx_span emitter, const char *heading) {
    polyline line;
    gdx_scaled value = read_scaled(emitter, heading, &line);
    simplify(emitter, heading, &line);
    value.line.key_count = line.count;
    for (int i = 0; i < line.count; i++) {
        value.line.keys[i] =
            (lofx_curve_key){line.points[i].time, exactly(line.points[i].value[0])};
    }
    return value;
}

static lofx_range value_for(const gdx_scaled *value, float line) {
    return plus(times(value->low, value->relative ? 1 : 1 - line), times(value->high, line));
}

lofx_curve gdx_curve(const gdx_scaled *value) {
    lofx_curve curve = value->line;
    const float first = curve.keys[0].value.min;
    const bool both_random = is_random(value->low) && is_random(value->high);
    if (curve.key_count == 1 && (!both_random || first == 0 || (first == 1 && !value->relative))) {
        return (lofx_curve){.value = value_for(value, first)};
    }
    if (!is_random(value->low) && !is_random(value->high)) {
        curve.value = exactly(1);
        for (int k = 0; k < curve.key_count; k++) {
            curve.keys[k].value = value_for(value, curve.keys[k].value.min);
        }
        const bool is_level = value_for(value, 0).min == value_for(value, 1).min;
        return is_level ? (lofx_curve){.value = value->low} : curve;
    }
    if (value->relative && is_random(value->low)) {
        gdx_warn(value->emitter, value->heading,
                 "relative: its high end is drawn apart from its low end");
    }
    curve.from = value->low;
    curve.value = value_for(value, 1);
    return curve;
}

lofx_curve gdx_positive_curve(gdx_scaled value) {
    if (value.low.min < 0 || value_for(&value, 1).min < 0) {
        gdx_warn(value.emitter, value.heading, "what is below 0 is taken as 0");
        value.high = within(value_for(&value, 1), 0, INFINITY);
        value.low = within(value.low, 0, INFINITY);
        value.relative = false;
    }
    return gdx_curve(&value);
}

lofx_curve gdx_angle_curve(gdx_scaled value, lofx_range *start) {
    *start = exactly(0);
    if (value.relative) {
        *start = value.low;
        value.low = exactly(0);
    }
    const lofx_curve curve = gdx_curve(&value);
    if (curve.key_count > 0 || (is_random(*start) && is_random(curve.value))) {
        return curve;
    }
    *start = plus(*start, curve.value);
    return (lofx_curve){0};
}

static int by_time(const void *a, const void *b) {
    const float first = ((const point *)a)->time;
    const float second = ((const point *)b)->time;
    return (first > second) - (first < second);
}

/* Both sides of each time at which either line has a point. */
static void merge(const polyline *tint, const polyline *opacity, polyline *both) {
    polyline times = *tint;
    memcpy(times.points + tint->count, opacity->points, (size_t)opacity->count * sizeof(point));
    times.count += opacity->count;
    qsort(times.points, (size_t)times.count, sizeof(point), by_time);
    both->count = 0;
    for (int i = 0; i < times.count; i++) {
        const float time = times.points[i].time;
        for (int after = 0; after < 2 && (i == 0 || time > times.points[i - 1].time); after++) {
            point *p = &both->points[both->count++];
            *p = sample(tint, time, after);
            p->value[3] = sample(opacity, time, after).value[0];
        }
    }
}

lofx_gradient gdx_read_color(gdx_span emitter) {
    polyline tint;
    polyline opacity;
    polyline both;
    read_polyline(emitter, gdx_section(emitter, "Tint"), "colors", 3, &tint);
    const gdx_scaled alpha = read_scaled(emitter, "Transparency", &opacity);
    merge(&tint, &opacity, &both);
    simplify(emitter, "Tint and Transparency", &both);

    const lofx_range low = within(alpha.low, 0, 1);
    const lofx_range high = within(alpha.high, 0, 1);
    const lofx_range factor = is_zero(low) ? high : exactly(1);
    if (!is_zero(low) && (is_random(low) || is_random(high))) {
        gdx_warn(emitter, "Transparency", "each of its ranges is taken at its middle");
    }
    lofx_gradient color = {.value = {{1, 1, 1, factor.min}, {1, 1, 1, factor.max}},
                           .key_count = both.count};
    for (int i = 0; i < both.count; i++) {
        const float *v = both.points[i].value;
        const float a = is_zero(low) ? v[3] : middle(low) + (middle(high) - middle(low)) * v[3];
        const lofx_color key = {v[0], v[1], v[2], clamped(a, 0, 1)};
        color.keys[i] = (lofx_gradient_key){both.points[i].time, {key, key}};
    }
    return color;
}

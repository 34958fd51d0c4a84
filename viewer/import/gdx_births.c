#include "import/gdx_births.h"

#include "import/gdx_frames.h"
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

/* How a share of lofx's duration, s, becomes one of libGDX's: s * scale + shift. */
typedef struct loop_clock {
    float scale, shift;
    bool is_instant;   /* the loop is shorter than a frame */
    lofx_curve bursts; /* if each frame is a burst: a key for each, from lofx's share to libGDX's */
} loop_clock;

/* lofx reads an envelope in the middle of each of its equal steps. */
static float envelope_step_middle(float share) {
    const float steps = 128;
    return (fminf(floorf(share * steps), steps - 1) + 0.5f) / steps;
}

/* The first particle may be alone in its burst, and is born before the timer has run. */
static lofx_curve burst_times(const gdx_loop *loop, const lofx_emitter_desc *e) {
    const int alone = e->burst_count - loop->frame_count;
    lofx_curve times = {.key_count = e->burst_count};
    for (int i = 0; i < e->burst_count; i++) {
        times.keys[i] = (lofx_curve_key){envelope_step_middle(e->bursts[i].time / e->duration.min),
                                         exactly(i < alone ? 0 : loop->progress[i - alone])};
    }
    return times;
}

/* A life that is a millisecond out can end a whole burst a frame early, so each gets its own key.
 */
static void sample_at_bursts(lofx_curve *line, const lofx_curve *bursts) {
    const lofx_curve whole = *line;
    line->key_count = 0;
    for (int i = 0; i < bursts->key_count; i++) {
        const float value = gdx_line_at(&whole, bursts->keys[i].value.min);
        const lofx_curve_key *end = line->keys + line->key_count;
        if (line->key_count > 1 && end[-1].value.min == value && end[-2].value.min == value) {
            line->key_count--;
        }
        line->keys[line->key_count++] = (lofx_curve_key){bursts->keys[i].time, exactly(value)};
    }
}

static void retime(lofx_curve *line, loop_clock clock) {
    if (line->key_count > 1 && clock.bursts.key_count > 0) {
        sample_at_bursts(line, &clock.bursts);
        return;
    }
    const lofx_curve whole = *line;
    for (int k = 0; k < line->key_count && line->key_count > 1; k++) {
        const float time = (whole.keys[k].time - clock.shift) / clock.scale;
        line->keys[k].time = fmaxf(fminf(time, 1), 0);
        if (time < 0) {
            line->keys[k].value = exactly(gdx_line_at(&whole, clock.shift));
        }
    }
}

/* An instant loop is always at its end, and draws anew for nearly every particle. */
static gdx_scaled read_over_duration(gdx_span emitter, const char *heading, loop_clock clock) {
    gdx_scaled value = gdx_read_scaled(emitter, heading);
    if (clock.is_instant) {
        value.line.keys[0] = value.line.keys[value.line.key_count - 1];
        value.line.key_count = 1;
        value.independent = true;
    }
    retime(&value.line, clock);
    return value;
}

static gdx_scaled in_whole_births(gdx_scaled emission) {
    emission.low = between(truncf(emission.low.min), truncf(emission.low.max));
    emission.high = between(truncf(emission.high.min), truncf(emission.high.max));
    return emission;
}

static void read_rate(gdx_scaled emission, float yield, lofx_emitter_desc *e) {
    const lofx_curve rate = gdx_positive_curve(in_whole_births(emission));
    if (rate.key_count > 0) {
        e->rate = exactly(split_envelope(rate, &e->envelope.rate));
    } else {
        e->rate = emission.independent ? exactly(middle(rate.value)) : rate.value;
    }
    e->rate = times(e->rate, yield);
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

/* With the middle of each range. */
static gdx_loop run_loop(const gdx_scaled *emission, bool continuous, const lofx_emitter_desc *e) {
    gdx_emission typical = {roundf(middle(e->delay) * second), middle(e->duration) * second,
                            continuous, emission->line};
    const float low = middle(emission->low);
    const float span = middle(emission->high) - (emission->relative ? 0 : low);
    for (int k = 0; k < typical.rate.key_count; k++) {
        typical.rate.keys[k].value = exactly(low + span * typical.rate.keys[k].value.min);
    }
    return gdx_run_loop(&typical);
}

/* A range is moved to have this middle. */
static lofx_range centered(lofx_range range, float center) {
    const float half = (range.max - range.min) / 2;
    return within(between(center - half, center + half), 0, INFINITY);
}

/* The first particle is born at once, whatever the rate. False if the bursts would not fit. */
static bool add_bursts(const lofx_burst *bursts, int count, lofx_emitter_desc *e) {
    const bool joins = count > 0 && bursts[0].time == 0 && !e->loop;
    e->burst_count = 1;
    e->bursts[0].once = e->loop;
    if (count + !joins > LOFX_MAX_BURSTS) {
        return false;
    }
    if (joins) {
        e->bursts[0].count = plus(bursts[0].count, exactly(1));
    }
    for (int i = joins; i < count; i++) {
        e->bursts[e->burst_count++] = bursts[i];
    }
    return true;
}

/* libGDX shows every particle of one lifetime for the same number of frames. This is the lifetime
   that does so wherever in a frame a birth falls, once `early` is added to the head start. */
static lofx_range for_whole_frames(const lofx_emitter_desc *e, float early) {
    const float frames = ceilf(e->lifetime.min / ONE_FRAME - 0.01f) - 1;
    const bool is_fixed = !is_random(e->lifetime) && is_zero(e->head_start) &&
                          is_constant(&e->envelope.lifetime) && frames > 0;
    return is_fixed ? exactly(frames * ONE_FRAME + early) : e->lifetime;
}

/* A short emitter becomes a burst for each frame. Any other gets the rate that libGDX achieves. */
static loop_clock read_timing(gdx_span emitter, bool continuous, lofx_emitter_desc *e) {
    const gdx_span delay = gdx_section(emitter, "Delay");
    if (gdx_is_active(delay)) {
        e->delay = read_seconds(delay);
    }
    e->duration = read_seconds(gdx_section(emitter, "Duration"));
    const bool is_instant = continuous && e->duration.max < ONE_FRAME && is_zero(e->delay);
    const float written = fmaxf(middle(e->duration), 1 / second);
    loop_clock clock = {.scale = 1, .is_instant = is_instant};
    const gdx_scaled emission = in_whole_births(read_over_duration(emitter, "Emission", clock));
    const gdx_loop loop = run_loop(&emission, continuous, e);
    e->delay = centered(e->delay, loop.delay);
    e->duration =
        is_instant ? exactly(0) : within(centered(e->duration, loop.duration), ONE_FRAME, INFINITY);
    e->loop = continuous && !is_instant;
    const bool is_sure = !continuous && !is_random(e->duration) && !is_random(emission.low) &&
                         !is_random(emission.high);
    const bool in_bursts = is_sure && add_bursts(loop.frames, loop.frame_count, e);
    /* libGDX bears a frame's particles as it begins, so on average half a frame before a steady
       rate would. It reads its curves as the frame ends, by a timer that starts at -1 ms. */
    const float early = in_bursts || e->min_count > 0 ? 0 : ONE_FRAME / 2;
    clock.scale = fmaxf(loop.duration, ONE_FRAME) / written;
    clock.shift = (ONE_FRAME - early - 1 / second) / written;
    if (in_bursts) {
        clock.bursts = burst_times(&loop, e);
    } else {
        if (!add_bursts(loop.surges, is_instant ? 0 : loop.surge_count, e)) {
            gdx_warn(emitter, "Emission", "the bursts that follow its pauses are left out");
        }
        for (int i = 0; i < e->burst_count; i++) { /* these are on time without a head start */
            e->bursts[i].time =
                fminf(e->bursts[i].time + early, is_instant ? early : e->duration.min);
        }
        read_rate(read_over_duration(emitter, "Emission", clock), loop.yield, e);
    }
    const gdx_scaled life = read_over_duration(emitter, "Life", clock);
    read_life(&life, e);
    read_life_offset(read_over_duration(emitter, "Life Offset", clock), e);
    if (early > 0) {
        e->lifetime = for_whole_frames(e, early);
    }
    /* A life of whole frames must end in its last one, however the times round. */
    e->head_start = plus(e->head_start, exactly(fmaxf(early, 0.5f / second)));
    return clock;
}

static float read_extent(gdx_span emitter, const char *heading, loop_clock clock,
                         lofx_curve *shares) {
    const gdx_scaled value = read_over_duration(emitter, heading, clock);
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

static void read_shape(gdx_span emitter, loop_clock clock, lofx_emitter_desc *e) {
    const gdx_span section = gdx_section(emitter, "Spawn Shape");
    const char *shape = gdx_word(section, "shape");
    const char *side = gdx_word(section, "side");
    const bool edges = gdx_flag(section, "edges");
    lofx_envelope envelope = e->envelope;
    const float width = read_extent(emitter, "Spawn Width", clock, &envelope.width);
    const lofx_vec3 size = {width, read_extent(emitter, "Spawn Height", clock, &envelope.height),
                            0};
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
    const loop_clock clock = read_timing(emitter, continuous, e);
    read_shape(emitter, clock, e);
    read_offsets(emitter, e);
}

static int greatest_common_divisor(int a, int b) {
    while (b > 0) {
        const int rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

static lofx_color_range color_at(const lofx_gradient *color, float time) {
    int next = 0;
    while (next < color->key_count - 1 && color->keys[next].time <= time) {
        next++;
    }
    const lofx_gradient_key *a = &color->keys[next > 0 ? next - 1 : 0];
    const lofx_gradient_key *b = &color->keys[next];
    const float w = b->time > a->time ? clamped((time - a->time) / (b->time - a->time), 0, 1) : 1;
    const lofx_color from = a->value.from;
    const lofx_color to = b->value.from;
    const lofx_color mixed = {from.r + (to.r - from.r) * w, from.g + (to.g - from.g) * w,
                              from.b + (to.b - from.b) * w, from.a + (to.a - from.a) * w};
    return (lofx_color_range){mixed, mixed};
}

/* A slow stream's particles are seen one by one, so their colours must be on time. libGDX shows
   none that is younger than a frame. It gives the first particle no head start, and the others
   `head_start` on average, so the colours wait for half of that. They keep to the file's Life,
   which for_whole_frames() has changed. */
static void align_colors(gdx_span emitter, float head_start, lofx_emitter_desc *e) {
    const float life = middle(e->lifetime);
    if (e->color.key_count < 2 || life < 2 * ONE_FRAME || !is_constant(&e->envelope.lifetime)) {
        return;
    }
    const lofx_gradient whole = e->color;
    const lofx_curve milliseconds = gdx_positive_curve(gdx_read_scaled(emitter, "Life"));
    const float written = is_constant(&milliseconds) ? milliseconds.value.min / second : life;
    const float wait = head_start / 2;
    for (lofx_gradient_key *key = e->color.keys; key < e->color.keys + whole.key_count; key++) {
        const float time = clamped(key->time, ONE_FRAME / written, (life - wait) / written);
        key->value = time == key->time ? key->value : color_at(&whole, time);
        key->time = fminf((time * written + wait) / life, 1);
    }
}

float gdx_align_births(gdx_span emitter, lofx_emitter_desc *e) {
    const float half_interval = 0.5f / fmaxf(e->rate.min, 1e-3f);
    const bool is_even = !is_random(e->rate) && e->envelope.rate.key_count == 0 &&
                         is_zero(e->delay) && e->burst_count == 1 && e->min_count == 0;
    /* The prewarm moves the loop's curves too, which must not show. */
    const bool is_long = is_zero(e->duration) || (e->loop && e->duration.min > 5 * half_interval);
    if (!is_even || !is_long || half_interval < ONE_FRAME / 2 || half_interval > 1) {
        return 0;
    }
    /* libGDX's interval is whole milliseconds. If it keeps time with the frames, as 50 ms does,
       births fall at a few places in a frame, the last of which is its very end. */
    const int interval = (int)lroundf(2 * half_interval * second);
    const float later = (float)greatest_common_divisor(3 * interval, 50) / 6 / second;
    if (!is_random(e->lifetime) && is_constant(&e->envelope.lifetime)) {
        e->lifetime = plus(e->lifetime, exactly(later));
    }
    e->head_start = plus(e->head_start, exactly(later));
    align_colors(emitter, ONE_FRAME / 2 + later, e);
    /* The first birth is just after the start, and the rest just before they are due, so that
       rounding cannot put one in the next frame. */
    const float hair = 1e-4f;
    e->rate = exactly(second / (float)interval * (1 + hair));
    e->burst_count = 0;
    return 0.5f / e->rate.min * (1 - hair);
}

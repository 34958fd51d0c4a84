#include "core/ramp.h"

#include "core/random.h"
#include "core/vector.h"

static lofx_ramp_value make_value(const lofx_color_range *range, uint32_t stream) {
    const float from[4] = {range->from.r, range->from.g, range->from.b, range->from.a};
    const float to[4] = {range->to.r, range->to.g, range->to.b, range->to.a};
    lofx_ramp_value value = {0};
    for (int i = 0; i < 4; i++) {
        value.low[i] = f_flush(from[i]);
        value.span[i] = f_flush(to[i] - from[i]);
        value.stream = value.span[i] != 0 ? stream : value.stream;
    }
    return value;
}

static void fold_factor(lofx_ramp *ramp) {
    for (int k = 0; !ramp->factor.stream && k < ramp->key_count; k++) {
        lofx_ramp_value *value = &ramp->keys[k].value;
        for (int i = 0; i < 4; i++) {
            value->low[i] = f_flush(value->low[i] * ramp->factor.low[i]);
            value->span[i] = f_flush(value->span[i] * ramp->factor.low[i]);
        }
    }
}

static void build(lofx_ramp *ramp, const lofx_gradient *gradient, uint32_t name) {
    const float shortest = 1e-6f; /* two keys at one time make a step */
    *ramp = (lofx_ramp){.key_count = i_max(gradient->key_count, 1),
                        .factor = make_value(&gradient->value, random_stream(name)),
                        .keys[0].value.low = {1, 1, 1, 1}};
    for (int k = 0; k < gradient->key_count; k++) {
        const lofx_gradient_key *key = &gradient->keys[k];
        const float start = k ? key[-1].time : 0;
        const uint32_t stream = random_stream(hash_pair(name, (uint32_t)k));
        ramp->keys[k] = (lofx_ramp_key){start, 1 / f_max(key->time - start, shortest),
                                        make_value(&key->value, stream)};
        ramp->has_random_keys |= ramp->keys[k].value.stream != 0;
    }
}

void lofx_ramp_from_gradient(lofx_ramp *ramp, const lofx_gradient *gradient, uint32_t name) {
    build(ramp, gradient, name);
    fold_factor(ramp);
}

static lofx_color_range first_channel(lofx_range range) {
    return (lofx_color_range){.from.r = range.min, .to.r = range.max};
}

void lofx_ramp_from_curve(lofx_ramp *ramp, const lofx_curve *curve, uint32_t name) {
    lofx_gradient gradient = {.value = first_channel(curve->value), .key_count = curve->key_count};
    for (int k = 0; k < curve->key_count; k++) {
        gradient.keys[k] =
            (lofx_gradient_key){curve->keys[k].time, first_channel(curve->keys[k].value)};
    }
    build(ramp, &gradient, name);
    if (curve->from.min != 0 || curve->from.max != 0) {
        const lofx_color_range from = first_channel(curve->from);
        ramp->from = make_value(&from, random_stream(hash_pair(name, LOFX_MAX_KEYS)));
        ramp->factor.stream = random_stream(name); /* even a constant cannot be folded */
        ramp->has_from = ramp->has_random_keys = true;
    }
    fold_factor(ramp);
}

static bool varies(lofx_color by) { return by.r > 0 || by.g > 0 || by.b > 0 || by.a > 0; }

static void vary(lofx_ramp_value *value, lofx_color by, float ceiling, uint32_t name) {
    const float variance[4] = {by.r, by.g, by.b, by.a};
    for (int i = 0; i < 4; i++) {
        value->variance[i] = f_flush(variance[i]);
    }
    value->ceiling = ceiling;
    value->stream = value->stream ? value->stream : random_stream(name);
}

void lofx_ramp_vary(lofx_ramp *ramp, lofx_color start, lofx_color end, float ceiling,
                    uint32_t name) {
    if (!varies(start) && !varies(end)) {
        return;
    }
    if (ramp->key_count == 1) {
        ramp->keys[ramp->key_count++] = (lofx_ramp_key){0, 1, ramp->keys[0].value};
    }
    vary(&ramp->keys[0].value, start, ceiling, hash_pair(name, 0));
    vary(&ramp->keys[ramp->key_count - 1].value, end, ceiling, hash_pair(name, 1));
    ramp->has_random_keys = true;
}

void lofx_ramp_hold_keys(lofx_ramp *ramp, const lofx_gradient *gradient) {
    for (int k = 1; k < gradient->key_count; k++) {
        ramp->keys[k].start = gradient->keys[k].time - 1e-6f; /* so that its own time shows it */
        ramp->keys[k].rate = 1e20f;
    }
}

float lofx_curve_at(const lofx_curve *curve, float t, uint32_t seed) {
    float line = curve->key_count ? random_in(curve->keys[0].value, seed, 0) : 1;
    for (int k = 1; k < curve->key_count; k++) {
        const lofx_curve_key *key = &curve->keys[k];
        const float weight =
            f_clamp((t - key[-1].time) / f_max(key->time - key[-1].time, 1e-6f), 0, 1);
        line = f_mix(line, random_in(key->value, seed, (uint32_t)k), weight);
    }
    return f_flush(f_mix(random_in(curve->from, seed, LOFX_MAX_KEYS),
                         random_in(curve->value, seed, LOFX_MAX_KEYS + 1), line));
}

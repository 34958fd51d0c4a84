/* What an emitter will roughly amount to, from its description alone. */
#include "core/vector.h"
#include "particles/emitter.h"

static float middle(lofx_range range) { return (range.min + range.max) / 2; }

static float usual_count(const lofx_emitter_desc *desc) {
    const float life = middle(desc->lifetime);
    const float duration = middle(desc->duration);
    const float cycle = duration + middle(desc->delay);
    const bool repeats = desc->loop && duration > 0;
    float bursts = 0;
    for (int i = 0; i < desc->burst_count; i++) {
        bursts += middle(desc->bursts[i].count);
    }
    const float steady = middle(desc->rate) * (duration > 0 ? f_min(duration, life) : life);
    const float born = (steady + bursts) * (repeats ? f_max(life / cycle, 1) : 1);
    return f_min(f_max(born, (float)desc->min_count), (float)desc->capacity);
}

static float middle_at(const lofx_curve *curve, float t) {
    float value = curve->key_count ? middle(curve->keys[0].value) : 1;
    for (const lofx_curve_key *key = curve->keys + 1; key < curve->keys + curve->key_count; key++) {
        const float weight =
            f_clamp((t - key[-1].time) / f_max(key->time - key[-1].time, 1e-6f), 0, 1);
        value = f_mix(value, middle(key->value), weight);
    }
    return value * middle(curve->value) + (1 - value) * middle(curve->from);
}

static float usual_area(const lofx_emitter_desc *desc) {
    enum { SAMPLES = 16 };
    float area = 0;
    for (int i = 0; i < SAMPLES; i++) {
        const float t = ((float)i + 0.5f) / SAMPLES;
        const float size = middle_at(&desc->size, t);
        const float height =
            curve_is_zero(&desc->height) ? size * desc->aspect : middle_at(&desc->height, t);
        area += size * height / SAMPLES;
    }
    return area;
}

static float peak_of(const lofx_curve *curve) {
    float peak = curve->key_count ? 0 : 1;
    for (int k = 0; k < curve->key_count; k++) {
        peak = f_max(peak, curve->keys[k].value.max);
    }
    return f_max(peak * curve->value.max, curve->from.max);
}

static float widest(const lofx_emitter_desc *desc) {
    const float width =
        peak_of(&desc->size) + f_max(desc->variance.start_size, desc->variance.end_size);
    return sqrtf(width *
                 (curve_is_zero(&desc->height) ? width * desc->aspect : peak_of(&desc->height)));
}

static float peak_opacity(const lofx_gradient *color) {
    float peak = color->key_count ? 0 : 1;
    for (int k = 0; k < color->key_count; k++) {
        peak = f_max(peak, f_max(color->keys[k].value.from.a, color->keys[k].value.to.a));
    }
    return f_max(peak * f_max(color->value.from.a, color->value.to.a), 1e-3f);
}

static float shape_radius(const lofx_shape *shape) {
    switch (shape->type) {
    case LOFX_SHAPE_POINT: return 0;
    case LOFX_SHAPE_LINE:
    case LOFX_SHAPE_ELLIPSE:
    case LOFX_SHAPE_ELLIPSE_EDGE:
    case LOFX_SHAPE_BOX: return v3_length(shape->size) / 2;
    default: return shape->radius;
    }
}

void estimate(lofx_emitter *emitter) {
    const lofx_emitter_desc *desc = emitter->desc;
    const float life = middle(desc->lifetime);
    const float coasting = life / (1 + life * middle(desc->drag));
    const float speed = fabsf(middle(desc->speed.value)) +
                        fabsf(middle_at(&desc->course.speed, 0.5f)) +
                        v3_length(desc->gravity) * life / 2;
    emitter->usual_count = usual_count(desc);
    emitter->usual_width = sqrtf(usual_area(desc));
    emitter->widest = widest(desc);
    emitter->peak_opacity = f_min(peak_opacity(&desc->color) + f_max(desc->variance.start_color.a,
                                                                     desc->variance.end_color.a),
                                  1);
    emitter->birth_radius = v3_length(desc->shape.offset) + shape_radius(&desc->shape) +
                            fabsf(middle_at(&desc->orbit.radius, 0)) + emitter->usual_width +
                            speed * f_min(desc->head_start.max, desc->lifetime.max);
    emitter->reach = emitter->birth_radius + speed * coasting;
}

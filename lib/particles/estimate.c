/* What an emitter will roughly amount to, from its description and the viewers alone. */
#include "core/wide.h"
#include "particles/world.h"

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

/* Of a velocity sprite, at a share of its life. Its launch and its fall are taken as square to each
   other, which is between the best case and the worst. */
static float trail_at(const lofx_emitter_desc *desc, float t) {
    if (desc->tracer.speed > 0) {
        return f_min(desc->tracer.length, desc->tracer.range) * (1 - t);
    }
    const float age = t * middle(desc->lifetime);
    const float drag = middle(desc->drag);
    const float launch = middle_at(&desc->speed, t) * wf_fade(drag * age);
    const float fall =
        v3_length(v3_add_scaled(desc->gravity, desc->wind, drag)) * age / (1 + drag * age);
    return sqrtf(launch * launch + fall * fall) * f_min(desc->stretch, age);
}

static lofx_usual_sprite usual_sprite(const lofx_emitter_desc *desc) {
    enum { SAMPLES = 16 };
    lofx_usual_sprite sprite = {0};
    float square = 0;
    for (int i = 0; i < SAMPLES; i++) {
        const float t = ((float)i + 0.5f) / SAMPLES;
        const float size = middle_at(&desc->size, t);
        const float height =
            curve_is_zero(&desc->height) ? size * desc->aspect : middle_at(&desc->height, t);
        square += size * size / SAMPLES;
        sprite.area += size * height / SAMPLES;
        sprite.trail += desc->facing == LOFX_FACING_VELOCITY ? trail_at(desc, t) / SAMPLES : 0;
    }
    sprite.width = f_max(sqrtf(square), 1e-12f);
    return sprite;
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

void lofx_emitter_estimate(lofx_emitter *emitter) {
    const lofx_emitter_desc *desc = emitter->desc;
    const float life = middle(desc->lifetime);
    const float coasting = life / (1 + life * middle(desc->drag));
    const float speed = fabsf(middle(desc->speed.value)) +
                        fabsf(middle_at(&desc->course.speed, 0.5f)) +
                        v3_length(desc->gravity) * life / 2;
    emitter->usual_count = usual_count(desc);
    emitter->usual_sprite = usual_sprite(desc);
    emitter->peak_opacity = f_min(peak_opacity(&desc->color) + f_max(desc->variance.start_color.a,
                                                                     desc->variance.end_color.a),
                                  1);
    emitter->birth_radius = v3_length(desc->shape.offset) + shape_radius(&desc->shape) +
                            fabsf(middle_at(&desc->orbit.radius, 0)) +
                            sqrtf(emitter->usual_sprite.area) +
                            speed * f_min(desc->head_start.max, desc->lifetime.max);
    emitter->reach = emitter->birth_radius + speed * coasting;
}

/* One emitter of one instance, as one viewer sees it. */
typedef struct sighting {
    const lofx_view *view;
    const lofx_emitter *emitter;
    float width, trail; /* in the world */
    lofx_vec3 axis;
} sighting;

/* How much of a sprite shows, seen along a unit vector. */
static float foreshortening(const sighting *seen, lofx_vec3 sight) {
    const float along = fabsf(v3_dot(seen->axis, sight));
    switch (seen->emitter->desc->facing) {
    case LOFX_FACING_FLAT: return along;
    case LOFX_FACING_AXIS: return sqrtf(f_max(1 - along * along, 0));
    default: return 1;
    }
}

/* In screens, for a sprite at `offset` from the eye. Its width is limited as kernels/view.h limits
 * it. */
static float sprite_fill(const sighting *seen, lofx_vec3 offset, float depth) {
    const lofx_view *view = seen->view;
    const lofx_emitter *emitter = seen->emitter;
    const lofx_usual_sprite *usual = &emitter->usual_sprite;
    const float span = f_max(view->span_at_eye + view->span_per_depth * depth, 1e-6f);
    const float widest =
        emitter->desc->max_screen_size > 0 ? emitter->desc->max_screen_size : LOFX_FAR;
    const float width =
        f_max(f_min(seen->width / span, widest), emitter->min_pixels / view->height);
    const float height = width * (usual->area / usual->width / usual->width) + seen->trail / span;
    const lofx_vec3 sight = view->orthographic ? view->forward : v3_unit_or(offset, view->forward);
    return f_min(width * height * foreshortening(seen, sight) * view->height / view->width, 1);
}

/* Points that spread evenly through a cube from -0.5 to 0.5, by steps of irrational length. */
static lofx_vec3 spread_point(uint32_t index) {
    const lofx_vec3 bits = {(float)(index * 0xd1b54a33U >> 8), (float)(index * 0xabc98389U >> 8),
                            (float)(index * 0x8cb92ba7U >> 8)};
    return v3_sub(v3_scale(bits, 0x1p-24f), v3(0.5f, 0.5f, 0.5f));
}

/* Weather is all round the eye, so this averages over points of its volume, most of them out of
   view. Along a side that does not wrap, it lies where it is born. */
static float weather_fill(const sighting *seen, lofx_vec3 sides, lofx_vec3 birth) {
    enum { SAMPLES = 256 };
    const lofx_view *view = seen->view;
    const lofx_vec3 center = weather_center(view, sides, birth);
    const float nearest = view->orthographic ? -LOFX_FAR : seen->emitter->desc->near_fade / 2;
    float sum = 0;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        const lofx_vec3 share = spread_point(i);
        const lofx_vec3 point = {sides.x > 0 ? center.x + share.x * sides.x : birth.x,
                                 sides.y > 0 ? center.y + share.y * sides.y : birth.y,
                                 sides.z > 0 ? center.z + share.z * sides.z : birth.z};
        const lofx_vec3 offset = v3_sub(point, view->eye);
        const float depth = v3_dot(offset, view->forward);
        const float half_span = (view->span_at_eye + view->span_per_depth * depth) / 2;
        const bool shows =
            depth > nearest && fabsf(v3_dot(offset, view->up)) < half_span &&
            fabsf(v3_dot(offset, view->right)) * view->height < half_span * view->width;
        sum += shows ? sprite_fill(seen, offset, depth) : 0;
    }
    return sum / SAMPLES;
}

float lofx_source_fill(const lofx_world *world, const lofx_playing *playing,
                       const lofx_source *source) {
    const lofx_emitter *emitter = source->emitter;
    const lofx_pose *pose = &playing->pose;
    sighting seen = {
        .emitter = emitter,
        .width = emitter->usual_sprite.width * playing->scale * lofx_source_boost(source).size,
        .trail = emitter->usual_sprite.trail * playing->scale,
        .axis = quat_rotate(pose->orientation, v3_unit_or(emitter->desc->axis, v3(0, 1, 0)))};
    float most = 0;
    for (seen.view = world->viewers; seen.view < world->viewers + world->viewer_count;
         seen.view++) {
        const lofx_vec3 offset = v3_sub(pose->position, seen.view->eye);
        const float fill =
            emitter->is_weather
                ? weather_fill(&seen, world_weather(world, emitter, playing->scale), pose->position)
                : sprite_fill(&seen, offset, v3_length(offset));
        most = f_max(most, playing->layers & seen.view->layers ? fill : 0);
    }
    return most;
}

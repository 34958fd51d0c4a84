/* Roughly how much of the screen a particle fills, for a budget to plan with. */
#include "particles/world.h"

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

/* In screens, for a sprite at `offset` from the eye, with the limits of kernels/view.h. */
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
        .width = emitter->usual_sprite.width * playing->scale * source_boost(source).size,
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

/* Where instances are, and whether anyone can see them. */
#include "particles/world.h"

/* A ribbon reaches beyond its particles. */
static void measure_ends(const lofx_world *world, const lofx_playing *playing,
                         const lofx_source *source, lofx_look look, lofx_extent *extent) {
    lofx_box *box = &extent->box;
    *box = (lofx_box){v3_min(box->min, v3_add(box->min, source->tip)),
                      v3_max(box->max, v3_add(box->max, source->tip))};
    lofx_block head;
    if (lofx_strand_head(world, playing, source, &head)) {
        const lofx_pool one = {.blocks = &head};
        look.owed = NULL;
        world->kernels->measure(&look, &(lofx_reader){.pool = &one, .left = 1}, extent);
    }
}

static lofx_extent measure(const lofx_world *world, const lofx_playing *playing) {
    lofx_extent extent = {{{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}}, 0};
    for (const lofx_source *source = playing->sources; source; source = source->next) {
        if (source->chain.count == 0) {
            continue;
        }
        const lofx_look look = {.emitter = source->emitter,
                                .owed = source_owed(source),
                                .origin = playing->origin,
                                .scale = playing->scale * source_boost(source).size};
        lofx_reader reader = chain_reader(&world->pool, &source->chain);
        world->kernels->measure(&look, &reader, &extent);
        if (source->emitter->desc->facing == LOFX_FACING_RIBBON) {
            measure_ends(world, playing, source, look, &extent);
        }
        if (source->emitter->is_weather) {
            const lofx_vec3 sides = world_weather(world, source->emitter, 1);
            const lofx_vec3 endless = {sides.x > 0 ? INFINITY : 0, sides.y > 0 ? INFINITY : 0,
                                       sides.z > 0 ? INFINITY : 0};
            extent.box =
                (lofx_box){v3_sub(extent.box.min, endless), v3_add(extent.box.max, endless)};
        }
    }
    return extent;
}

bool lofx_get_bounds(const lofx_world *world, lofx_instance id, lofx_box *bounds) {
    const lofx_playing *playing = lofx_world_find(world, id);
    if (!playing || !playing_has_particles(playing)) {
        return false;
    }
    *bounds = measure(world, playing).box;
    return true;
}

lofx_result lofx_world_set_viewers(lofx_world *world, const lofx_camera *cameras, int count) {
    if (count < 0 || count > LOFX_MAX_VIEWERS) {
        return lofx_fail(world->ctx, LOFX_ERROR_INVALID, "%d viewers; a world holds up to %d",
                         count, LOFX_MAX_VIEWERS);
    }
    world->viewer_count = 0;
    for (int i = 0; i < count; i++) {
        if (lofx_view_to_draw(world->ctx, &world->viewers[world->viewer_count], &cameras[i])) {
            world->viewer_count++;
        }
    }
    return LOFX_OK;
}

/* Its particles as last measured, and its source, with `drift` to spare. */
static lofx_box possible_box(const lofx_playing *playing, const lofx_extent *extent, float drift) {
    const float spare = drift + playing->effect->birth_radius * playing->scale;
    const lofx_vec3 margin = {spare, spare, spare};
    const lofx_vec3 from = playing->stepped.position;
    const lofx_vec3 to = playing->pose.position;
    return (lofx_box){v3_sub(v3_min(extent->box.min, v3_min(from, to)), margin),
                      v3_add(v3_max(extent->box.max, v3_max(from, to)), margin)};
}

static bool is_emitting(const lofx_playing *playing) {
    const lofx_source *source = playing->sources;
    while (source && !source->schedule.emitting) {
        source = source->next;
    }
    return source != NULL;
}

/* How far its sprites can get from that box by the end of a step of `dt`. Those that are still to
   be born count too, and so does speeding up and growing. */
static float possible_drift(const lofx_world *world, const lofx_playing *playing, float dt) {
    const lofx_timing *timing = &playing->effect->timing;
    const float seconds = playing->dozed + dt;
    const bool may_launch = timing->has_sub_emitters || timing->has_scripts || is_emitting(playing);
    float launch = may_launch ? timing->launch_speed * playing->scale : 0;
    if (timing->inheritance > 0) {
        const lofx_vec3 travel = v3_sub(playing->pose.position, playing->stepped.position);
        const float own = f_max(v3_length(playing->velocity), v3_length(travel) / seconds);
        launch +=
            timing->inheritance * (timing->has_sub_emitters ? own + playing->extent.speed : own);
    }
    const float wind =
        timing->has_drag ? v3_length(world->wind) + timing->wind * playing->scale : 0;
    const float gained = timing->acceleration * playing->scale * seconds / 2;
    const float speed = f_max(playing->extent.speed, launch) + wind + gained;
    return speed * (seconds + f_min(timing->stretch, seconds)) +
           timing->sprite_reach * playing->scale;
}

static bool is_in_picture(const lofx_view *view, lofx_vec3 point) {
    float clip[4];
    for (int row = 0; row < 4; row++) {
        const float *m = view->transform + row;
        clip[row] = m[0] * point.x + m[4] * point.y + m[8] * point.z + m[12];
    }
    return fabsf(clip[0]) < clip[3] && fabsf(clip[1]) < clip[3] && fabsf(clip[2]) < clip[3];
}

bool lofx_playing_is_in_view(const lofx_world *world, const lofx_playing *playing,
                             const lofx_view *view) {
    if (!(playing->layers & view->layers) || playing->hidden) {
        return false;
    }
    if (playing->whereabouts == WHEREABOUTS_UNKNOWN ||
        is_in_picture(view, playing->pose.position)) {
        return true;
    }
    /* Only a camera that is not one of the viewers finds it unmeasured. */
    const lofx_extent extent =
        playing->whereabouts == WHEREABOUTS_MEASURED ? playing->extent : measure(world, playing);
    return lofx_view_may_show(view, possible_box(playing, &extent, 0));
}

static bool is_seen(const lofx_world *world, lofx_playing *playing, float dt) {
    const lofx_budget *budget = &world->budget;
    const lofx_box box =
        possible_box(playing, &playing->extent, possible_drift(world, playing, dt));
    bool in_view = world->viewer_count == 0;
    for (const lofx_view *view = world->viewers; view < world->viewers + world->viewer_count;
         view++) {
        in_view = in_view || ((playing->layers & view->layers) && lofx_view_may_show(view, box));
    }
    playing->hidden =
        in_view && budget->is_hidden && budget->is_hidden(budget->user, &box, playing->user);
    return in_view && !playing->hidden;
}

/* An instance's box holds its source, so it needs no measuring while every viewer sees that. */
static bool is_in_plain_sight(const lofx_world *world, const lofx_playing *playing) {
    bool seen = !world->budget.is_hidden;
    for (int i = 0; seen && i < world->viewer_count; i++) {
        const lofx_view *view = &world->viewers[i];
        seen = (playing->layers & view->layers) && is_in_picture(view, playing->pose.position);
    }
    return seen;
}

bool lofx_playing_is_unseen(const lofx_world *world, lofx_playing *playing, float dt) {
    playing->hidden = false;
    if (playing->whereabouts == WHEREABOUTS_UNKNOWN || is_in_plain_sight(world, playing)) {
        return false;
    }
    if (playing->whereabouts == WHEREABOUTS_IN_SIGHT) {
        lofx_playing_measure(world, playing);
    }
    return !is_seen(world, playing, dt);
}

void lofx_playing_measure(const lofx_world *world, lofx_playing *playing) {
    if ((world->viewer_count == 0 && !world->budget.is_hidden) || playing->effect->has_weather) {
        playing->whereabouts = WHEREABOUTS_UNKNOWN;
    } else if (is_in_plain_sight(world, playing)) {
        playing->whereabouts = WHEREABOUTS_IN_SIGHT;
    } else {
        playing->whereabouts = WHEREABOUTS_MEASURED;
        playing->extent = measure(world, playing);
    }
}

/* Measures instances' bounds, and tests them against the viewers. */
#include "particles/visibility.h"

#include "level/occlusion.h"
#include "particles/beam.h"
#include "particles/budget.h"
#include "particles/ribbon.h"
#include "particles/snap.h"
#include "particles/sweep.h"
#include "particles/trail.h"

/* A ribbon reaches beyond its particles. */
static void measure_ends(const lofx_world *world, const lofx_effect_instance *instance,
                         const lofx_emitter_instance *em, lofx_draw_item item,
                         lofx_extent *extent) {
    lofx_box *box = &extent->box;
    *box = (lofx_box){v3_min(box->min, v3_add(box->min, em->tip)),
                      v3_max(box->max, v3_add(box->max, em->tip))};
    lofx_block head;
    if (lofx_strand_head(world, instance, em, &head)) {
        const lofx_pool one = {.blocks = &head};
        item.deferred = NULL;
        world->kernels->measure(&item, &(lofx_reader){.pool = &one, .left = 1}, extent);
    }
}

/* A strip's width is not that of a sprite, and only a trail's spine runs through its particles. */
static void measure_strips(const lofx_world *world, const lofx_effect_instance *instance,
                           const lofx_emitter_instance *em, const lofx_draw_item *item,
                           lofx_extent *extent) {
    const lofx_emitter_desc *desc = em->emitter->desc;
    lofx_extent own = {box_empty(), extent->speed};
    lofx_reader reader = chain_reader(&world->pool, &em->chain);
    float reach = 1.001f * lofx_strip_half_width(em->emitter) * item->scale;
    if (is_sweep(desc)) {
        lofx_sweep_measure(world, instance, em, &own.box);
        reach = 0;
    } else if (is_beam(desc)) {
        lofx_beams_measure(world, instance, em, &own.box);
    } else {
        world->kernels->measure(item, &reader, &own);
        reach *= lofx_trail_measure_leaders(world, instance, em, &own.box);
    }
    *extent = (lofx_extent){box_union(extent->box, box_grown(own.box, reach)), own.speed};
}

static lofx_extent measure(const lofx_world *world, const lofx_effect_instance *instance) {
    lofx_extent extent = {{{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}}, 0};
    for (const lofx_emitter_instance *em = instance->emitters; em; em = em->next) {
        if (em->chain.count == 0) {
            continue;
        }
        const lofx_draw_item item = {.emitter = em->emitter,
                                     .deferred = deferred_drift(em),
                                     .origin = instance->origin,
                                     .scale = instance->scale * detail_boost(em).size *
                                              emitter_multipliers(instance, em->emitter).size};
        if (is_strip(em->emitter->desc)) {
            measure_strips(world, instance, em, &item, &extent);
            continue;
        }
        lofx_reader reader = chain_reader(&world->pool, &em->chain);
        world->kernels->measure(&item, &reader, &extent);
        if (em->emitter->desc->facing == LOFX_FACING_RIBBON) {
            measure_ends(world, instance, em, item, &extent);
        }
        if (em->emitter->snaps) { /* which moves a corner by under two pixels, but for a pivot */
            const float pixel = lofx_snap_pixel_size(world, instance, em->emitter);
            extent.box = box_grown(extent.box, 2 * pixel * em->emitter->reach_factor);
        }
        if (em->emitter->is_weather) {
            const lofx_vec3 sides = world_weather(world, em->emitter, 1);
            const lofx_vec3 endless = {sides.x > 0 ? INFINITY : 0, sides.y > 0 ? INFINITY : 0,
                                       sides.z > 0 ? INFINITY : 0};
            extent.box =
                (lofx_box){v3_sub(extent.box.min, endless), v3_add(extent.box.max, endless)};
        }
    }
    return extent;
}

bool lofx_get_bounds(const lofx_world *world, lofx_instance id, lofx_box *bounds) {
    const lofx_effect_instance *instance = lofx_instance_find(world, id);
    if (!instance || !instance_has_particles(instance)) {
        return false;
    }
    *bounds = measure(world, instance).box;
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

/* Its particles as last measured, and where it spawns them, with `drift` to spare. */
static lofx_box possible_box(const lofx_effect_instance *instance, const lofx_extent *extent,
                             float drift) {
    const float spare = drift + instance->effect->birth_radius * instance->scale;
    const lofx_vec3 margin = {spare, spare, spare};
    const lofx_vec3 from = instance->stepped.position;
    const lofx_vec3 to = instance->pose.position;
    return (lofx_box){v3_sub(v3_min(extent->box.min, v3_min(from, to)), margin),
                      v3_add(v3_max(extent->box.max, v3_max(from, to)), margin)};
}

static bool is_emitting(const lofx_effect_instance *instance) {
    const lofx_emitter_instance *em = instance->emitters;
    while (em && !em->schedule.emitting) {
        em = em->next;
    }
    return em != NULL;
}

/* How far its sprites can get from that box by the end of a step of `dt`. Those that are still to
   be born count too, and so does speeding up and growing. */
static float possible_drift(const lofx_world *world, const lofx_effect_instance *instance,
                            float dt) {
    const lofx_timing *timing = &instance->effect->timing;
    const float seconds = instance->slept + dt;
    const bool may_launch =
        timing->has_sub_emitters || timing->has_scripts || is_emitting(instance);
    float launch = may_launch ? timing->launch_speed * instance->scale : 0;
    if (timing->inheritance > 0) {
        const lofx_vec3 travel = v3_sub(instance->pose.position, instance->stepped.position);
        const float own = f_max(v3_length(instance->velocity), v3_length(travel) / seconds);
        launch +=
            timing->inheritance * (timing->has_sub_emitters ? own + instance->extent.speed : own);
    }
    const float wind =
        timing->has_drag ? v3_length(world->wind) + timing->wind * instance->scale : 0;
    const float gravity =
        timing->world_gravity > 0 ? timing->world_gravity * v3_length(world->gravity) : 0;
    const float gained = (timing->acceleration * instance->scale + gravity) * seconds / 2;
    const float speed = f_max(instance->extent.speed, launch) + wind + gained;
    return speed * (seconds + f_min(timing->stretch, seconds)) +
           timing->sprite_reach * instance->scale;
}

static bool is_in_picture(const lofx_view *view, lofx_vec3 point) {
    float clip[4];
    for (int row = 0; row < 4; row++) {
        const float *m = view->transform + row;
        clip[row] = m[0] * point.x + m[4] * point.y + m[8] * point.z + m[12];
    }
    return fabsf(clip[0]) < clip[3] && fabsf(clip[1]) < clip[3] && fabsf(clip[2]) < clip[3];
}

/* Its box holds its position, so this one ray spares most instances from being measured. */
static bool may_be_behind_wall(const lofx_world *world, const lofx_effect_instance *instance,
                               const lofx_view *view) {
    return level_exists(world->roofs.level) && !instance->effect->has_weather &&
           lofx_level_hides_point(world->roofs.level, view, instance->pose.position);
}

/* A sprite may be widened after its box is taken. */
static bool is_behind_wall(const lofx_world *world, const lofx_effect_instance *instance,
                           const lofx_view *view, lofx_box box) {
    if (!level_exists(world->roofs.level)) {
        return false;
    }
    float widening = 0;
    for (const lofx_emitter_instance *em = instance->emitters; em; em = em->next) {
        widening = f_max(widening, em->emitter->min_pixels * f_max(em->emitter->desc->aspect, 1));
    }
    return lofx_level_hides_box(world->roofs.level, view, box, 1 + widening);
}

bool lofx_instance_is_in_view(const lofx_world *world, const lofx_effect_instance *instance,
                              const lofx_view *view) {
    if (!(instance_layers(world, instance) & view->layers) || instance->hidden) {
        return false;
    }
    const bool is_ahead =
        instance->bounds_state == BOUNDS_UNKNOWN || is_in_picture(view, instance->pose.position);
    if (is_ahead && !may_be_behind_wall(world, instance, view)) {
        return true;
    }
    const lofx_extent extent =
        instance->bounds_state == BOUNDS_MEASURED ? instance->extent : measure(world, instance);
    return (is_ahead || lofx_view_may_show(view, possible_box(instance, &extent, 0))) &&
           !is_behind_wall(world, instance, view, extent.box);
}

static bool is_seen(const lofx_world *world, lofx_effect_instance *instance, float dt) {
    const lofx_budget *budget = &world->budget;
    const lofx_box box =
        possible_box(instance, &instance->extent, possible_drift(world, instance, dt));
    bool in_view = world->viewer_count == 0;
    for (const lofx_view *view = world->viewers; view < world->viewers + world->viewer_count;
         view++) {
        in_view = in_view ||
                  ((instance_layers(world, instance) & view->layers) &&
                   lofx_view_may_show(view, box) && !is_behind_wall(world, instance, view, box));
    }
    instance->hidden =
        in_view && budget->is_hidden && budget->is_hidden(budget->user, &box, instance->user);
    return in_view && !instance->hidden;
}

/* An instance's box holds its position, so it needs no measuring while every viewer sees that. */
static bool is_in_plain_sight(const lofx_world *world, const lofx_effect_instance *instance,
                              bool minds_walls) {
    bool seen = !world->budget.is_hidden;
    for (int i = 0; seen && i < world->viewer_count; i++) {
        const lofx_view *view = &world->viewers[i];
        seen = (instance_layers(world, instance) & view->layers) &&
               is_in_picture(view, instance->pose.position) &&
               !(minds_walls && may_be_behind_wall(world, instance, view));
    }
    return seen;
}

bool lofx_instance_is_unseen(const lofx_world *world, lofx_effect_instance *instance, float dt) {
    instance->hidden = false;
    if (instance->bounds_state == BOUNDS_UNKNOWN || is_in_plain_sight(world, instance, true)) {
        return false;
    }
    if (instance->bounds_state == BOUNDS_IN_SIGHT) {
        instance->bounds_state = BOUNDS_MEASURED;
        instance->extent = measure(world, instance);
    }
    return !is_seen(world, instance, dt);
}

void lofx_instance_update_bounds(const lofx_world *world, lofx_effect_instance *instance) {
    if ((world->viewer_count == 0 && !world->budget.is_hidden) || instance->effect->has_weather) {
        instance->bounds_state = BOUNDS_UNKNOWN;
    } else if (is_in_plain_sight(world, instance, instance->bounds_state == BOUNDS_MEASURED)) {
        instance->bounds_state = BOUNDS_IN_SIGHT;
    } else {
        instance->bounds_state = BOUNDS_MEASURED;
        instance->extent = measure(world, instance);
    }
}

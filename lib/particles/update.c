/* Cuts the game's time into steps, and gives each instance its own, or lets it sleep. */
#include "particles/update.h"

#include "particles/births.h"
#include "particles/budget.h"
#include "particles/step.h"
#include "particles/sweep.h"
#include "particles/visibility.h"

/* An unseen instance catches up this often, so it still drifts into view by itself. */
static const float longest_sleep = 0.25f;

enum { MOST_SLEPT_STEPS = 12 };

/* Where it would be by now, had it not slept. */
static lofx_pose pose_reached(const lofx_effect_instance *instance) {
    return (lofx_pose){v3_add(instance->stepped.position, instance->slept_travel),
                       instance->stepped.orientation};
}

static void catch_up(lofx_world *world, lofx_effect_instance *instance) {
    const float seconds = instance->slept;
    lofx_step step = {.world = world,
                      .instance = instance,
                      .to = pose_reached(instance),
                      .wind = instance->slept_wind};
    instance->slept = 0;
    instance->slept_travel = instance->slept_wind = v3(0, 0, 0);
    lofx_run_steps(&step, seconds, lofx_steps_wanted(instance, seconds));
    lofx_instance_update_bounds(world, instance);
}

void lofx_instance_wake(lofx_world *world, lofx_effect_instance *instance) {
    if (instance->slept > 0) {
        lofx_allowance_reset(world, 1);
        catch_up(world, instance);
    }
}

/* Catching up spreads births evenly along a straight line, so a sleep must keep to one. */
static bool keeps_course(const lofx_effect_instance *instance, lofx_vec3 travel, float dt) {
    const lofx_vec3 expected = v3_scale(instance->slept_travel, dt / instance->slept);
    const lofx_vec3 error = v3_sub(travel, expected);
    return v3_dot(error, error) <= 0.03f * 0.03f * v3_dot(expected, expected);
}

static void sleep_through(lofx_world *world, lofx_effect_instance *instance, lofx_vec3 place,
                          float dt) {
    const float longest =
        f_min(longest_sleep, MOST_SLEPT_STEPS * instance->effect->timing.longest_step);
    instance->slept += dt;
    instance->slept_travel = v3_sub(place, instance->stepped.position);
    instance->slept_wind = v3_mix(instance->slept_wind, world->wind, dt / instance->slept);
    if (instance->slept < longest) {
        world->sleeping_count++;
    } else {
        catch_up(world, instance);
    }
}

/* Whether a body that moves could touch its particles before it next catches up. */
static bool may_be_pushed(const lofx_world *world, const lofx_effect_instance *instance) {
    const lofx_level *level = world->roofs.level;
    bool collides = false;
    for (const lofx_emitter_instance *em = instance->emitters; level_exists(level) && em;
         em = em->next) {
        collides |= em->emitter->desc->collision.response != LOFX_RESPONSE_NONE;
    }
    const float reach =
        instance->extent.speed * longest_sleep + instance->effect->reach * instance->scale;
    for (int i = 0; collides && i < level->body_count; i++) {
        const lofx_body_state *body = &level->bodies[i];
        if (body->is_moving && boxes_touch(box_moved(body->swept, level->origin),
                                           box_grown(instance->extent.box, reach))) {
            return true;
        }
    }
    return false;
}

/* Follows it to `to`, and says whether it sleeps through the step. */
static bool try_to_sleep(lofx_world *world, lofx_effect_instance *instance, lofx_pose to, float dt,
                         bool is_unseen) {
    const lofx_pose from = pose_reached(instance);
    const lofx_vec3 travel = v3_sub(to.position, from.position);
    const bool sleeps = is_unseen && !instance->effect->cannot_sleep &&
                        quat_equal(from.orientation, to.orientation) &&
                        !may_be_pushed(world, instance);
    if (instance->slept > 0 && !(sleeps && keeps_course(instance, travel, dt))) {
        catch_up(world, instance);
    }
    if (instance->effect->timing.inheritance > 0 && !instance->is_velocity_stated) {
        const lofx_vec3 velocity = lofx_velocity_filter_update(&instance->velocity_filter, travel,
                                                               dt / instance->time_scale);
        instance->velocity = v3_scale(velocity, 1 / instance->time_scale);
    }
    if (sleeps) {
        sleep_through(world, instance, to.position, dt);
    }
    return sleeps;
}

/* The seconds to step an instance that has a frame rate: whole frames, or none. Its first step is
   a short one, so that it shows at once. */
static float whole_frames(lofx_effect_instance *instance, float dt) {
    const float rate = f_max(instance->effect->desc.frame_rate, 1e-3f);
    const float due = instance->held + dt;
    const float first = instance->age == 0 && instance->slept == 0 ? f_min(dt, 1e-4f) : 0;
    const float seconds = first + floorf((due - first) * rate) / rate;
    instance->held = f_max(due - seconds, 0);
    return seconds;
}

static void step_instance(lofx_step *step, float dt, int steps_left) {
    lofx_world *world = step->world;
    lofx_effect_instance *instance = step->instance;
    const bool is_unseen = lofx_instance_is_unseen(world, instance, dt);
    const bool paused = instance_is_paused(world, instance);
    if (paused && !v3_equal(instance->stepped.position, instance->pose.position)) {
        lofx_instance_jump(world, instance);
    } else if (paused) {
        instance->stepped = instance->pose;
    }
    if (paused || dt < LOFX_SHORTEST_STEP) {
        return;
    }
    step->keeps_time = instance->effect->desc.frame_rate == 0;
    dt = step->keeps_time ? dt : whole_frames(instance, dt);
    if (dt < LOFX_SHORTEST_STEP) {
        return;
    }
    step->to = steps_left > 1 ? lofx_pose_between(pose_reached(instance), instance->pose,
                                                  1 / (float)steps_left)
                              : instance->pose;
    const bool needs_following =
        is_unseen || instance->slept > 0 || instance->effect->timing.inheritance > 0;
    if (!needs_following || !try_to_sleep(world, instance, step->to, dt, is_unseen)) {
        step->begun = instance->late_start * instance->time_scale;
        lofx_run_steps(step, dt, lofx_steps_wanted(instance, dt));
        if (instance->effect->has_sweeps && steps_left == 1) {
            lofx_sweeps_record(world, instance);
        }
        lofx_instance_update_bounds(world, instance);
    }
}

/* Counts down a delay. The prewarming after it takes nothing from the step's allowance. */
static void wait_to_start(lofx_world *world, lofx_effect_instance *instance, float dt) {
    const double time_scale = (double)instance->time_scale;
    instance->late_start = (float)fmin(instance->delay / time_scale, (double)dt);
    instance->delay = fmax(instance->delay - (double)dt * time_scale, 0);
    instance->stepped = instance->pose;
    if (!instance_is_waiting(instance)) {
        lofx_allowance_swap(world);
        lofx_instance_prewarm(world, instance);
        lofx_allowance_swap(world);
        lofx_sweeps_record(world, instance);
    }
}

/* Sub-effects join the end of the order meanwhile, and so get the rest of this same step. The
   order is compacted on the way, which leaves the finished ones last. */
static void step_world(lofx_world *world, float dt, int steps_left) {
    lofx_step step = {.world = world, .wind = world->wind};
    uint32_t *order = world->order;
    int kept = 0;
    world->sleeping_count = 0;
    lofx_allowance_reset(world, 1);
    for (int i = 0; i < world->instance_count; i++) {
        step.instance = world_instance(world, i);
        if (instance_is_waiting(step.instance) && !instance_is_paused(world, step.instance)) {
            wait_to_start(world, step.instance, dt);
        }
        step_instance(&step, (dt - step.instance->late_start) * step.instance->time_scale,
                      steps_left);
        step.instance->late_start = 0;
        if (!instance_is_finished(step.instance)) {
            order[i] = order[kept];
            order[kept++] = step.instance->id.index;
        }
    }
    lofx_instances_free_from(world, kept);
}

/* A move that takes no time is a jump: it has no speed, and no births lie along it. */
static void skip_travel(lofx_world *world) {
    lofx_allowance_reset(world, 1);
    for (int i = 0; i < world->instance_count; i++) {
        lofx_effect_instance *instance = world_instance(world, i);
        if (instance->slept > 0) {
            catch_up(world, instance);
        }
        instance->stepped = instance->pose;
        lofx_sweeps_jump(world, instance);
    }
}

void lofx_world_update(lofx_world *world, float dt) {
    world->event_count = world->events_polled = 0;
    if (!isfinite(dt) || dt < 0) {
        lofx_mistake(world->ctx, "lofx_world_update", "dt is negative or not finite");
        return;
    }
    if (dt < LOFX_SHORTEST_STEP) {
        skip_travel(world);
        return;
    }
    dt = f_min(dt, 1);
    world->lighting.seconds += (double)dt;
    lofx_budget_limit_particles(world);
    world->update_dt = dt;
    const int steps = steps_in(dt, LOFX_LONGEST_STEP);
    lofx_world_begin_call(world);
    for (int left = steps; left > 0; left--) {
        world->progress = (float)(steps - left) / (float)steps;
        step_world(world, dt / (float)steps, left);
    }
    world->progress = 1;
    lofx_world_end_call(world);
    lofx_budget_limit_fill(world, dt);
}

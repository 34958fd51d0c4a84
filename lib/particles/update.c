/* Cuts the game's time into steps, and gives each instance its own. */
#include "particles/step.h"

/* Anything shorter counts as no time, so that dividing by a step is safe. */
static const float shortest_step = 1e-7f;

/* An unseen instance catches up this often, so it still drifts into view by itself. */
static const float longest_doze = 0.25f;

enum { USUAL_PREWARM_STEPS = 64, MOST_DOZED_STEPS = 12 };

static int steps_in(float seconds, float step) { return i_max((int)ceilf(seconds / step), 1); }

void lofx_world_allow(lofx_world *world, int steps) {
    const int64_t particles = world->desc.max_particles;
    const int64_t base = 256 * (int64_t)world->desc.max_emitters + 4096;
    world->allowance = (lofx_allowance){.births = steps * (4 * particles + base),
                                        .moves = steps * (16 * particles + base)};
}

/* A step costs each emitter as much as moving a few dozen particles would. */
static int64_t moves_in_step(const lofx_world *world, const lofx_playing *playing, bool if_full) {
    int64_t particles = 0;
    for (const lofx_source *source = playing->sources; source; source = source->next) {
        particles += if_full ? source->emitter->desc->capacity : source->chain.count;
    }
    const int64_t most = world->desc.max_particles;
    return (particles < most ? particles : most) +
           32 * (int64_t)playing->effect->desc.emitter_count;
}

/* Emitters that have finished have no say. */
static int steps_wanted(const lofx_playing *playing, float seconds) {
    const lofx_timing *timing = &playing->effect->timing;
    if (seconds <= timing->longest_step) {
        return 1;
    }
    float longest = INFINITY;
    for (const lofx_source *source = playing->sources; source; source = source->next) {
        if (source->chain.count > 0 || source->schedule.emitting || timing->has_sub_emitters) {
            longest = f_min(longest, source->emitter->longest_step);
        }
    }
    return steps_in(seconds, longest);
}

lofx_pose lofx_pose_between(lofx_pose from, lofx_pose to, float share) {
    const lofx_quat a = from.orientation;
    const lofx_quat b = to.orientation;
    const lofx_vec3 axis = v3_mix(quat_axis(a), quat_axis(b), share);
    const lofx_quat between = {axis.x, axis.y, axis.z, f_mix(a.w, b.w, share)};
    return (lofx_pose){v3_mix(from.position, to.position, share),
                       quat_equal(a, b) ? b : quat_unit(between)};
}

/* Travels to `step->to` in as many of the `wanted` steps as the allowance is sure to pay for. */
static void run_in_steps(lofx_step *step, float seconds, int wanted) {
    lofx_world *world = step->world;
    step->dt = seconds;
    if (wanted > 1) {
        const int64_t extra = world->allowance.moves / moves_in_step(world, step->playing, true);
        const int steps = extra < wanted ? (int)extra + 1 : wanted;
        const lofx_pose end = step->to;
        step->dt = seconds / (float)steps;
        for (int left = steps; left > 1; left--) {
            step->to = lofx_pose_between(step->playing->stepped, end, 1 / (float)left);
            lofx_step_run(step);
            step->begun += step->dt;
            world->allowance.moves -= moves_in_step(world, step->playing, false);
        }
        step->to = end;
    }
    lofx_step_run(step);
}

/* Only the end of a long prewarming leaves anything behind, so that gets all the steps. */
void lofx_playing_prewarm(lofx_world *world, lofx_playing *playing) {
    float seconds = playing->effect->desc.prewarm;
    if (seconds < shortest_step) {
        return;
    }
    lofx_step step = {.world = world,
                      .playing = playing,
                      .to = playing->pose,
                      .wind = world->wind,
                      .quiet = true};
    const float remembered = playing->effect->timing.memory + LOFX_LONGEST_STEP;
    if (seconds > f_max(USUAL_PREWARM_STEPS * LOFX_LONGEST_STEP, remembered)) {
        step.forgotten = true;
        run_in_steps(&step, seconds - remembered, 1);
        step.forgotten = false;
        seconds = remembered;
    }
    const int usual = i_min(steps_in(seconds, LOFX_LONGEST_STEP), USUAL_PREWARM_STEPS);
    run_in_steps(&step, seconds, i_max(usual, steps_wanted(playing, seconds)));
}

/* Where it would be by now, had it not dozed. */
static lofx_pose pose_reached(const lofx_playing *playing) {
    return (lofx_pose){v3_add(playing->stepped.position, playing->dozed_travel),
                       playing->stepped.orientation};
}

static void catch_up(lofx_world *world, lofx_playing *playing) {
    const float seconds = playing->dozed;
    lofx_step step = {.world = world,
                      .playing = playing,
                      .to = pose_reached(playing),
                      .wind = playing->dozed_wind};
    playing->dozed = 0;
    playing->dozed_travel = playing->dozed_wind = v3(0, 0, 0);
    run_in_steps(&step, seconds, steps_wanted(playing, seconds));
    lofx_playing_measure(world, playing);
}

void lofx_playing_wake(lofx_world *world, lofx_playing *playing) {
    if (playing->dozed > 0) {
        lofx_world_allow(world, 1);
        catch_up(world, playing);
    }
}

/* Catching up spreads births evenly along a straight line, so a doze must keep to one. */
static bool keeps_course(const lofx_playing *playing, lofx_vec3 travel, float dt) {
    const lofx_vec3 expected = v3_scale(playing->dozed_travel, dt / playing->dozed);
    const lofx_vec3 error = v3_sub(travel, expected);
    return v3_dot(error, error) <= 0.03f * 0.03f * v3_dot(expected, expected);
}

static void doze(lofx_world *world, lofx_playing *playing, lofx_vec3 place, float dt) {
    const float longest =
        f_min(longest_doze, MOST_DOZED_STEPS * playing->effect->timing.longest_step);
    playing->dozed += dt;
    playing->dozed_travel = v3_sub(place, playing->stepped.position);
    playing->dozed_wind = v3_mix(playing->dozed_wind, world->wind, dt / playing->dozed);
    if (playing->dozed < longest) {
        world->dozing_count++;
    } else {
        catch_up(world, playing);
    }
}

/* Follows it to `to`, and says whether it sleeps through the step. */
static bool follow(lofx_world *world, lofx_playing *playing, lofx_pose to, float dt,
                   bool is_unseen) {
    const lofx_pose from = pose_reached(playing);
    const lofx_vec3 travel = v3_sub(to.position, from.position);
    const bool dozes =
        is_unseen && !playing->effect->reaches_out && quat_equal(from.orientation, to.orientation);
    if (playing->dozed > 0 && !(dozes && keeps_course(playing, travel, dt))) {
        catch_up(world, playing);
    }
    if (playing->effect->timing.inheritance > 0 && !playing->is_velocity_stated) {
        playing->velocity = lofx_speedometer_read(&playing->speedometer, travel, dt);
    }
    if (dozes) {
        doze(world, playing, to.position, dt);
    }
    return dozes;
}

static void step_playing(lofx_step *step, float dt, int steps_left) {
    lofx_world *world = step->world;
    lofx_playing *playing = step->playing;
    const bool is_unseen = lofx_playing_is_unseen(world, playing, dt);
    if (playing->paused && !v3_equal(playing->stepped.position, playing->pose.position)) {
        lofx_playing_jump(world, playing);
    } else if (playing->paused) {
        playing->stepped = playing->pose;
    }
    if (playing->paused || dt < shortest_step) {
        return;
    }
    step->to = steps_left > 1
                   ? lofx_pose_between(pose_reached(playing), playing->pose, 1 / (float)steps_left)
                   : playing->pose;
    const bool needs_following =
        is_unseen || playing->dozed > 0 || playing->effect->timing.inheritance > 0;
    if (!needs_following || !follow(world, playing, step->to, dt, is_unseen)) {
        step->begun = playing->late_start;
        run_in_steps(step, dt, steps_wanted(playing, dt));
        lofx_playing_measure(world, playing);
    }
}

/* Sub-effects join the end of the order meanwhile, and so get the rest of this same step. Those
   that play on close ranks, which leaves the finished ones last. */
static void step_world(lofx_world *world, float dt, int steps_left) {
    lofx_step step = {.world = world, .wind = world->wind};
    uint32_t *order = world->order;
    int kept = 0;
    world->dozing_count = 0;
    lofx_world_allow(world, 1);
    for (int i = 0; i < world->playing_count; i++) {
        step.playing = world_playing(world, i);
        step_playing(&step, dt - step.playing->late_start, steps_left);
        step.playing->late_start = 0;
        if (!playing_is_finished(step.playing)) {
            order[i] = order[kept];
            order[kept++] = step.playing->id.index;
        }
    }
    lofx_world_retire(world, kept);
}

/* A move that takes no time is a jump: it has no speed, and no births lie along it. */
static void skip_travel(lofx_world *world) {
    lofx_world_allow(world, 1);
    for (int i = 0; i < world->playing_count; i++) {
        lofx_playing *playing = world_playing(world, i);
        if (playing->dozed > 0) {
            catch_up(world, playing);
        }
        playing->stepped = playing->pose;
    }
}

void lofx_world_update(lofx_world *world, float dt) {
    world->event_count = world->events_polled = 0;
    if (!isfinite(dt) || dt < 0) {
        lofx_mistake(world->ctx, "lofx_world_update", "dt is negative or not finite");
        return;
    }
    if (dt < shortest_step) {
        skip_travel(world);
        return;
    }
    dt = f_min(dt, 1);
    lofx_world_plan(world);
    const int steps = steps_in(dt, LOFX_LONGEST_STEP);
    for (int left = steps; left > 0; left--) {
        step_world(world, dt / (float)steps, left);
    }
    lofx_world_hold_fill(world, dt);
}

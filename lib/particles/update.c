/* Cuts the game's time into steps, and gives each instance its own. */
#include "particles/step.h"

/* Anything shorter counts as no time, so that dividing by a step is safe. */
static const float shortest_step = 1e-7f;

/* Forces other than gravity and drag are held steady through a step, so a long one is split. */
static const float longest_step = 0.07f;

enum { MOST_PREWARM_STEPS = 64 };

static int steps_in(float seconds) { return (int)ceilf(seconds / longest_step); }

void lofx_playing_prewarm(lofx_world *world, lofx_playing *playing) {
    const float seconds = playing->effect->desc.prewarm;
    if (seconds < shortest_step) {
        return;
    }
    const int steps = i_min(steps_in(seconds), MOST_PREWARM_STEPS);
    lofx_step step = {.world = world,
                      .playing = playing,
                      .dt = seconds / (float)steps,
                      .to = playing->pose,
                      .quiet = true};
    for (int i = 0; i < steps; i++) {
        lofx_step_run(&step);
    }
}

/* `share` of the way from where it was to where the game has put it. */
static lofx_pose pose_toward(const lofx_playing *playing, float share) {
    const lofx_quat a = playing->stepped.orientation;
    const lofx_quat b = playing->pose.orientation;
    const lofx_vec3 position = v3_mix(playing->stepped.position, playing->pose.position, share);
    const lofx_vec3 axis = v3_mix(quat_axis(a), quat_axis(b), share);
    const lofx_quat between = {axis.x, axis.y, axis.z, f_mix(a.w, b.w, share)};
    return (lofx_pose){position, quat_equal(a, b) ? b : quat_unit(between)};
}

static void step_playing(lofx_step *step, float dt, int steps_left) {
    lofx_playing *playing = step->playing;
    if (lofx_playing_dozes(step->world, playing, dt) && !playing->paused) {
        playing->dozed += dt;
        step->world->dozing_count++;
    } else if (playing->paused) {
        playing->stepped = playing->pose;
    } else if (dt >= shortest_step) {
        step->dt = dt + playing->dozed;
        step->to = steps_left > 1 ? pose_toward(playing, 1 / (float)steps_left) : playing->pose;
        playing->dozed = 0;
        lofx_step_run(step);
        lofx_playing_measure(step->world, playing);
    }
}

/* Sub-effects join the end of the order meanwhile, and so get the rest of this same step. Those
   that play on close ranks, which leaves the finished ones last. */
static void step_world(lofx_world *world, float dt, int steps_left) {
    lofx_step step = {.world = world};
    uint32_t *order = world->order;
    int kept = 0;
    world->dozing_count = 0;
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

void lofx_world_update(lofx_world *world, float dt) {
    world->event_count = world->events_polled = 0;
    if (!isfinite(dt) || dt < shortest_step) {
        return;
    }
    dt = f_min(dt, 1);
    lofx_world_plan(world);
    const int steps = steps_in(dt);
    for (int left = steps; left > 0; left--) {
        step_world(world, dt / (float)steps, left);
    }
}

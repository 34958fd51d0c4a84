/* Cuts the game's time into steps, and gives each instance its own. */
#include "particles/step.h"

/* Anything shorter counts as no time, so that dividing by a step is safe. */
static const float shortest_step = 1e-7f;

/* Forces other than gravity and drag are held steady through a step, so a long one is split. */
static const float longest_step = 0.07f;

enum { USUAL_PREWARM_STEPS = 64 };

static int steps_in(float seconds) { return (int)ceilf(seconds / longest_step); }

void lofx_world_allow(lofx_world *world, int steps) {
    const int64_t particles = world->desc.max_particles;
    const int64_t emitters = world->desc.max_emitters;
    const int64_t each = 16 * particles + 256 * emitters + 4096;
    world->allowance = (lofx_allowance){steps * each, steps * each};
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

/* Runs for `seconds` in as many of the `wanted` steps as the allowance is sure to pay for. */
static void run_in_steps(lofx_step *step, float seconds, int wanted) {
    lofx_world *world = step->world;
    const int64_t extra = world->allowance.moves / moves_in_step(world, step->playing, true);
    const int steps = extra < wanted ? (int)extra + 1 : wanted;
    step->dt = seconds / (float)steps;
    for (int left = steps; left > 0; left--) {
        lofx_step_run(step);
        world->allowance.moves -= left > 1 ? moves_in_step(world, step->playing, false) : 0;
    }
}

/* Only the end of a long prewarming leaves anything behind, so that gets all the steps. */
void lofx_playing_prewarm(lofx_world *world, lofx_playing *playing) {
    float seconds = playing->effect->desc.prewarm;
    if (seconds < shortest_step) {
        return;
    }
    lofx_step step = {.world = world, .playing = playing, .to = playing->pose, .quiet = true};
    const float remembered = playing->effect->timing.memory + longest_step;
    if (steps_in(seconds) > USUAL_PREWARM_STEPS && seconds > remembered) {
        step.forgotten = true;
        run_in_steps(&step, seconds - remembered, 1);
        step.forgotten = false;
        seconds = remembered;
    }
    run_in_steps(&step, seconds, i_min(steps_in(seconds), USUAL_PREWARM_STEPS));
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
    lofx_world_hold_fill(world, dt);
}

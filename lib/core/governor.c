/* Finds the highest quality at which the frames keep their time. */
#include "core/context.h"
#include "core/vector.h"

#include <lofx/quality.h>

#include <string.h>

/* Speeds are in quality a second, and slow enough that no change is seen to happen. */
static const float fall_speed = 0.3f, rise_speed = 0.04f;
static const float tolerance = 1.05f, clear_headroom = 0.75f;
static const float margin = 0.08f; /* kept below the ceiling */
static const float least_patience = 8, most_patience = 300;

lofx_governor lofx_governor_start(float target) {
    return (lofx_governor){
        .quality = 1, .target = target, .ceiling = INFINITY, .patience = least_patience};
}

/* A lone spike, such as a level loading, does not move a median. */
static float typical_frame(lofx_governor *governor, float seconds) {
    float *recent = governor->recent;
    const int count = LOFX_COUNT(governor->recent);
    memmove(recent + 1, recent, sizeof governor->recent - sizeof *recent);
    recent[0] = seconds;
    float median = INFINITY;
    for (int i = 0; i < count; i++) {
        int no_longer = 0;
        for (int k = 0; k < count; k++) {
            no_longer += recent[k] <= recent[i];
        }
        median = no_longer > count / 2 ? f_min(median, recent[i]) : median;
    }
    return median;
}

/* Vsync hides how much time is to spare, so the only way to find out is to try. Each try that
   ends in slow frames doubles the wait before the next, so the quality does not oscillate. */
static void back_off(lofx_governor *governor, float dt) {
    if (!governor->overloaded) {
        const bool was_trying = governor->calm > governor->patience && isfinite(governor->ceiling);
        governor->patience =
            was_trying ? f_min(2 * governor->patience, most_patience) : governor->patience;
        governor->ceiling = governor->quality;
    }
    governor->ceiling = f_min(governor->ceiling, governor->quality + margin);
    governor->quality = f_max(governor->quality - fall_speed * dt, 0);
    governor->calm = 0;
}

static void recover(lofx_governor *governor, float frame, float dt) {
    governor->calm += dt;
    const bool may_try = governor->calm > governor->patience ||
                         (governor->calm > 1 && frame < clear_headroom * governor->target);
    const float limit = may_try ? 1 : f_max(governor->ceiling - margin, 0);
    governor->quality = f_clamp(
        f_clamp(limit, governor->quality - fall_speed * dt, governor->quality + rise_speed * dt), 0,
        1);
    if (governor->quality > governor->ceiling + margin) { /* the load has gone */
        governor->ceiling = INFINITY;
        governor->patience = least_patience;
    }
}

float lofx_governor_update(lofx_governor *governor, float frame_seconds) {
    if (isfinite(frame_seconds) && frame_seconds > 0 && governor->target > 0) {
        const float frame = typical_frame(governor, frame_seconds);
        const float dt = f_min(frame_seconds, 0.05f);
        const bool overloaded = frame > tolerance * governor->target;
        if (overloaded) {
            back_off(governor, dt);
        } else {
            recover(governor, frame, dt);
        }
        governor->overloaded = overloaded;
    }
    return governor->quality;
}

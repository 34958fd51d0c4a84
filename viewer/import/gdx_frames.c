#include "import/gdx_frames.h"

#include "import/job.h"
#include "import/motion.h"

/* A continuous emitter is averaged over a minute. No loop is followed for more than ten. */
enum { AVERAGED_FRAMES = 3600, MOST_FRAMES_RUN = 36000 };

/* The runtime's own variables, with their types. */
typedef struct timers {
    float accumulator, duration_timer;
    int emission_delta;
} timers;

typedef struct tally {
    int frames, loops;
    double born, asked;
} tally;

float gdx_line_at(const lofx_curve *line, float time) {
    int next = 0;
    while (next < line->key_count && line->keys[next].time <= time) {
        next++;
    }
    const lofx_curve_key *a = &line->keys[next > 0 ? next - 1 : 0];
    const lofx_curve_key *b = next < line->key_count ? &line->keys[next] : a;
    const float weight = b->time > a->time ? (time - a->time) / (b->time - a->time) : 0;
    return a->value.min + (b->value.min - a->value.min) * weight;
}

static int tick(timers *t) {
    t->accumulator += ONE_FRAME * 1000;
    const int milliseconds = (int)t->accumulator;
    t->accumulator -= (float)milliseconds;
    return milliseconds;
}

/* Returns the frames that it takes. */
static int wait_for(timers *t, float delay) {
    int frames = 0;
    for (int waited = 0; (float)waited < delay && frames < MOST_FRAMES_RUN; frames++) {
        waited += tick(t);
    }
    return frames;
}

/* Time gathers even while the rate is 0, and what is left over loses its fraction. */
static float emit(timers *t, int milliseconds, float rate) {
    t->emission_delta += milliseconds;
    const float interval = rate > 0 ? 1000 / rate : INFINITY;
    if ((float)t->emission_delta < interval) {
        return 0;
    }
    const float count = floorf((float)t->emission_delta / interval);
    t->emission_delta = (int)((float)t->emission_delta - count * interval);
    t->emission_delta = (int)fmodf((float)t->emission_delta, interval);
    return count;
}

/* A little late, so that rounding cannot move it into the frame before. */
static float start_of(int frame) {
    return frame > 0 ? floorf((float)frame * ONE_FRAME * 1e4f + 1.5f) / 1e4f : 0;
}

static void list(lofx_burst *bursts, int *count, int frame, float births) {
    if (*count < LOFX_MAX_BURSTS) {
        bursts[*count] = (lofx_burst){start_of(frame), exactly(births), false};
    }
    ++*count;
}

/* The duration is tested before it advances, so a loop overruns it. Starting again takes one more
   frame, which emits too. Only the first loop is listed. */
static void run_once(const gdx_emission *emission, timers *t, tally *sum, gdx_loop *loop) {
    bool over = false;
    for (int frame = 0; !over && frame < MOST_FRAMES_RUN; frame++, sum->frames++) {
        over = t->duration_timer >= emission->duration;
        if (over && !emission->continuous) {
            break;
        }
        const int milliseconds = tick(t);
        t->duration_timer += over ? -emission->duration : (float)milliseconds;
        const float progress = emission->duration > 0 ? t->duration_timer / emission->duration : 1;
        const float rate = gdx_line_at(&emission->rate, progress);
        const float births = emit(t, milliseconds, rate);
        const float asked = rate * ONE_FRAME;
        const float surge = births > asked * 1.1f + 2 ? roundf(births - asked) : 0;
        if (sum->loops == 0 && births > 0) {
            if (loop->frame_count < LOFX_MAX_BURSTS) {
                loop->progress[loop->frame_count] = progress;
            }
            list(loop->frames, &loop->frame_count, frame, births);
        }
        if (sum->loops == 0 && surge > 0) {
            list(loop->surges, &loop->surge_count, frame, surge);
        }
        sum->born += births - surge;
        sum->asked += asked;
    }
    sum->loops++;
}

gdx_loop gdx_run_loop(const gdx_emission *emission) {
    const float longest = MOST_FRAMES_RUN * ONE_FRAME * 1000;
    timers t = {.duration_timer = -1};
    tally sum = {0};
    gdx_loop loop = {.delay = start_of(wait_for(&t, emission->delay))};
    run_once(emission, &t, &sum, &loop);
    while (emission->continuous && sum.frames < AVERAGED_FRAMES) {
        wait_for(&t, fminf(emission->delay, 1000));
        run_once(emission, &t, &sum, &loop);
    }
    if (emission->continuous) { /* the part of a birth that is gathered would be born later */
        sum.born += fmin(t.emission_delta / 1e3 * (double)gdx_line_at(&emission->rate, 0), 1);
    }
    loop.delay = emission->delay < longest ? loop.delay : emission->delay / 1000;
    loop.duration = emission->duration < longest ? (float)sum.frames / (float)sum.loops * ONE_FRAME
                                                 : emission->duration / 1000;
    loop.yield = sum.asked > 0 ? (float)(round(sum.born / sum.asked * 1e5) / 1e5) : 1;
    return loop;
}

#include "bench/bench.h"

#include <math.h>
#include <time.h>

/* Contenders take turns, so that a busy spell of the machine slows them all. A turn is timed whole,
   and is long enough to hold the work that lofx does only once in 32 frames. */
enum { CONTENDERS = 3, FEWEST_ROUNDS = 12, MOST_ROUNDS = 100, TURN = 32 };

static const double turn_limit_ns = 1e8;
static const double case_limit_ns = 6e9;

typedef struct runner {
    const contender *contender;
    void *state;
    double best; /* the rest of the machine only ever adds time */
} runner;

static double now_ns(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return (double)t.tv_sec * 1e9 + (double)t.tv_nsec;
}

static void take_turn(runner *r) {
    const double began = now_ns();
    double elapsed = 0;
    double items = 0;
    for (int i = 0; i < TURN && elapsed < turn_limit_ns; i++) {
        items += r->contender->frame(r->state);
        elapsed = now_ns() - began;
    }
    r->best = r->best > 0 ? fmin(r->best, elapsed / items) : elapsed / items;
}

bool bench_measure(const bench_case *c, bench_result *result) {
    runner runners[CONTENDERS] = {
        {.contender = c->subject}, {.contender = c->baselines[0]}, {.contender = c->baselines[1]}};
    const int count = c->baselines[1] ? 3 : 2;
    bool ready = true;
    for (int i = 0; ready && i < count; i++) {
        runners[i].state = runners[i].contender->create(c->setting);
        ready = runners[i].state != NULL;
    }
    const double end = now_ns() + case_limit_ns;
    for (int round = 0; ready && round < MOST_ROUNDS && (round < FEWEST_ROUNDS || now_ns() < end);
         round++) {
        for (int i = 0; i < count; i++) {
            take_turn(&runners[i]);
        }
    }
    if (ready) {
        *result = (bench_result){runners[0].best, fmin(runners[1].best, runners[count - 1].best)};
    }
    for (int i = 0; i < count && runners[i].state; i++) {
        runners[i].contender->destroy(runners[i].state);
    }
    return ready;
}

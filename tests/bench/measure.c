#include "bench/bench.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

/* Contenders take turns, so that a busy spell of the machine slows them all. A turn is timed whole,
   and is long enough to hold the work that lofx does only once in 32 frames. */
enum { CONTENDERS = 3, FEWEST_ROUNDS = 12, MOST_ROUNDS = 100, TURN = 32 };

static const double turn_limit_ns = 1e8;
static const double case_limit_ns = 4e9;

typedef struct runner {
    const contender *contender;
    void *state;
    double turns[MOST_ROUNDS]; /* the time for an item in each */
} runner;

static double now_ns(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return (double)t.tv_sec * 1e9 + (double)t.tv_nsec;
}

static bool take_turn(const bench_case *c, runner *r, int round) {
    const double began = now_ns();
    double elapsed = 0;
    double items = 0;
    for (int i = 0; c->turn ? i < c->turn : i < TURN && elapsed < turn_limit_ns; i++) {
        const double handled = r->contender->frame(r->state);
        if (handled == 0) {
            return false;
        }
        items += handled;
        elapsed = now_ns() - began;
    }
    r->turns[round] = elapsed / items;
    return true;
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Where frames are alike the best turn counts, for the rest of the machine only ever adds time. */
static double time_of(const bench_case *c, runner *r, int rounds) {
    qsort(r->turns, (size_t)rounds, sizeof *r->turns, compare_times);
    return r->turns[c->turn ? rounds / 2 : 0];
}

bool bench_measure(const bench_case *c, bench_result *result) {
    runner runners[CONTENDERS] = {
        {.contender = c->subject}, {.contender = c->baselines[0]}, {.contender = c->baselines[1]}};
    const int count = c->baselines[1] ? 3 : 2;
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        runners[i].state = runners[i].contender->create(c->setting);
        ok = runners[i].state != NULL;
    }
    const double end = now_ns() + case_limit_ns;
    int rounds = 0;
    for (; ok && rounds < MOST_ROUNDS && (rounds < FEWEST_ROUNDS || now_ns() < end); rounds++) {
        for (int i = 0; ok && i < count; i++) {
            ok = take_turn(c, &runners[i], rounds);
        }
    }
    if (ok) {
        result->ns = time_of(c, &runners[0], rounds);
        result->baseline_ns =
            fmin(time_of(c, &runners[1], rounds), time_of(c, &runners[count - 1], rounds));
    }
    for (int i = 0; i < count && runners[i].state; i++) {
        runners[i].contender->destroy(runners[i].state);
    }
    return ok;
}

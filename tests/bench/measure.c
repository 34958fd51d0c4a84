#include "bench/bench.h"

#include <stdlib.h>
#include <time.h>

/* Contenders take turns, so that a busy spell of the machine slows them all. A turn is several
   frames, so that each runs with its own data in the cache. */
enum { CONTENDERS = 3, ROUNDS = 12, TURN = 12, SAMPLES = ROUNDS * TURN };

static const double turn_limit_ns = 1e8;

typedef struct runner {
    const contender *contender;
    void *state;
    double samples[SAMPLES];
    size_t count;
} runner;

static double now_ns(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return (double)t.tv_sec * 1e9 + (double)t.tv_nsec;
}

static void take_turn(runner *r) {
    const double began = now_ns();
    double start = began;
    for (int i = 0; i < TURN && start - began < turn_limit_ns; i++) {
        const double items = r->contender->frame(r->state);
        const double end = now_ns();
        r->samples[r->count++] = (end - start) / items;
        start = end;
    }
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Every frame does the same work, and the rest of the machine only ever adds time. */
static double first_decile(runner *r) {
    qsort(r->samples, r->count, sizeof *r->samples, compare);
    return r->samples[r->count / 10];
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
    for (int turn = 0; ready && turn < ROUNDS * count; turn++) {
        take_turn(&runners[turn % count]);
    }
    if (ready) {
        const double first = first_decile(&runners[1]);
        const double last = first_decile(&runners[count - 1]);
        *result = (bench_result){first_decile(&runners[0]), first < last ? first : last};
    }
    for (int i = 0; i < count && runners[i].state; i++) {
        runners[i].contender->destroy(runners[i].state);
    }
    return ready;
}

#include "cost/ledger.h"

#include <assert.h>
#include <string.h>
#include <time.h>

double cpu_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static account *account_named(ledger *self, const char *name) {
    for (account *each = self->accounts; each < self->accounts + self->account_count; each++) {
        if (strcmp(each->name, name) == 0) {
            return each;
        }
    }
    assert(self->account_count < LEDGER_ACCOUNTS);
    self->accounts[self->account_count].name = name;
    return &self->accounts[self->account_count++];
}

static void stop_clock(ledger *self) {
    if (self->running) {
        self->running->figures.of[COST_CPU_MS] += cpu_ms() - self->since;
    }
    self->running = NULL;
}

/* Cues and composites draw nothing, and only play what has an account already. */
static const char *payer(const ledger *self, const char *name) {
    const plan_effect *effect = self->effects->lone ? NULL : plan_find(self->effects, name);
    const bool only_plays = effect && !effect->kind->draw && !effect->particles;
    return only_plays || (self->effects->lone && strcmp(name, DEMO_LONE_CUE) == 0) ? DEMO_OWN
                                                                                   : name;
}

static void charge(void *user, const char *name) {
    ledger *self = user;
    stop_clock(self);
    self->running = account_named(self, payer(self, name));
    if (self->drawer) {
        assert(self->share_count < LEDGER_SHARES);
        meter_share *share = &self->shares[self->share_count++];
        share->figures = &self->running->figures;
        lofx_draw_list_get_commands(self->drawer->list, &share->first);
    }
    self->since = cpu_ms();
}

bool ledger_run(ledger *self, demo *shown, double time, double fps, renderer *drawer,
                const lofx_camera *camera) {
    *self = (ledger){.accounts = {{.name = DEMO_OWN}}, .account_count = 1, .effects = shown->plan};
    demo_set_profiler(shown, (lofx_profiler){charge, self});
    demo_run_to(shown, time, fps);
    stop_clock(self);
    self->drawer = drawer;
    const bool recorded = renderer_record(drawer, shown, camera);
    stop_clock(self);
    demo_set_profiler(shown, (lofx_profiler){0});
    return recorded;
}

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

static void charge(void *user, const char *name) {
    ledger *self = user;
    stop_clock(self);
    self->running = account_named(self, name);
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
    *self = (ledger){.accounts = {{.name = DEMO_OWN}}, .account_count = 1};
    shown->accountant = (demo_accountant){charge, self};
    demo_run_to(shown, time, fps);
    stop_clock(self);
    self->drawer = drawer;
    const bool recorded = renderer_record(drawer, shown, camera);
    stop_clock(self);
    shown->accountant = (demo_accountant){0};
    return recorded;
}

/* Shares a frame's time and commands among the names that its scene's profiler is told. */
#ifndef VIEWER_COST_LEDGER_H
#define VIEWER_COST_LEDGER_H

#include "cost/meter.h"
#include "renderer.h"

/* Each effect, the demo's own work, the particles and the post-effects. A reflection is a
   second share. */
enum { LEDGER_ACCOUNTS = LOFX_MAX_SCENE_EFFECTS + 3, LEDGER_SHARES = 2 * LEDGER_ACCOUNTS };

typedef struct account {
    const char *name;
    cost_figures figures;
} account;

typedef struct ledger {
    account accounts[LEDGER_ACCOUNTS];
    meter_share shares[LEDGER_SHARES];
    int account_count, share_count;

    const plan *effects;
    const renderer *drawer; /* while the scene draws */
    account *running;
    double since;
} ledger;

/* The time that this thread has run for, which other programs do not add to. */
double cpu_ms(void);

/* Updates the scene up to `time` and records it, and leaves each account its CPU time and its
   shares of the list. The first account is the scene's own. */
bool ledger_run(ledger *self, demo *shown, double time, double fps, renderer *drawer,
                const lofx_camera *camera);

#endif

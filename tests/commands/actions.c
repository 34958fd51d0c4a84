/* What the keys and the panels ask for, with no window and no real clock. */
#include "shell.h"

#include "ui/actions.h"

#include <stdio.h>

static const options given = {.fps = DEMO_FPS};
static workbench bench = {.given = &given, .first = "", .speed = 1};

static void open_bench(const char *what) {
    bench.ctx = lofx_context_create(NULL);
    bench.leaving = DEPARTURE_OPEN;
    snprintf(bench.destination, sizeof bench.destination, "%s", what);
    cr_assert(action_leave(&bench));
}

static void leave(void) {
    session_close(bench.work);
    lofx_context_destroy(bench.ctx);
    shell_leave();
}

/* That many frames, each of `seconds`, move the timeline on by `played`. */
static void expect_played(int frames, double seconds, double played) {
    const double expected = session_time(bench.work) + played;
    for (int i = 0; i < frames; i++) {
        action_pass_time(&bench, seconds);
    }
    const double time = session_time(bench.work);
    cr_expect_float_eq(time, expected, 1e-9, "it is at %g s, not %g", time, expected);
}

TestSuite(actions, .init = shell_enter, .fini = leave);

Test(actions, slow_motion_scales_real_time_at_any_frame_rate_but_not_a_step) {
    open_bench("fire");
    expect_played(30, 1.0 / 60, 0.5);
    bench.speed = 0.25f;
    expect_played(60, 1.0 / 60, 0.25);
    expect_played(12, 1.0 / 12, 0.25);
    action_step(&bench, 1);
    cr_expect_float_eq(session_time(bench.work), 1 + 1.0 / DEMO_FPS, 1e-9);
}

Test(actions, a_stall_is_no_jump_and_a_pause_or_a_scrub_holds_the_scene) {
    open_bench("fire");
    expect_played(1, 30, 0.1);
    bench.speed = 0.5f;
    expect_played(1, 30, 0.05);
    bench.scrubbing = true;
    expect_played(1, 0.1, 0);
    bench.scrubbing = false;
    bench.paused = true;
    expect_played(1, 0.1, 0);
}

Test(actions, the_warnings_of_an_import_become_a_notice) {
    write_file("a.pex", "<particleEmitterConfig><maxParticles value='2'/><wobble value='1'/>"
                        "<particleLifespan value='2'/></particleEmitterConfig>");
    open_bench("a.pex");
    cr_expect_str_eq(bench.notice, "The terminal has 2 warnings. The last is:\nwarning: a.pex: "
                                   "wobble: it is unknown or repeated, and is left out");
    action_open(&bench, "fire");
    cr_expect_str_empty(bench.notice);
}

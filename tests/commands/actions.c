/* What the keys and the panels ask for, with no window and no real clock. */
#include "shell.h"

#include "ui/actions.h"
#include "ui/file_actions.h"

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

static void save_under(const char *name) {
    action_save(&bench, true);
    snprintf(bench.files.name, sizeof bench.files.name, "%s", name);
    action_choose(&bench);
    cr_assert_eq(bench.files.purpose, BROWSE_NOTHING, "%s", bench.files.complaint);
}

Test(actions, a_saved_file_ends_in_json_whatever_dots_its_name_has) {
    write_file("a.json", DOT_EFFECT(""));
    open_bench("a.json");
    save_under("fire v1.2");
    save_under("100% ##b.JSON");
    save_under("c.png");
    cr_expect_str_eq(succeeds("LC_ALL=C ls"),
                     "100% ##b.JSON\na.json\nc.png.json\nfire v1.2.json\n");
}

#define EIGHT_LETTERS "абвгдежз"

Test(actions, a_scene_takes_and_saves_particles_from_any_file) {
    const char *const paths[] = {"scene.json", ".hidden.json", "my fire.v2.json",
                                 EIGHT_LETTERS EIGHT_LETTERS EIGHT_LETTERS EIGHT_LETTERS ".json"};
    write_file("level.json", "{\"lofx_scene\": 1, \"effects\": []}");
    open_bench("level.json");
    for (int i = 0; i < 8; i++) {
        write_file(paths[i / 2], DOT_EFFECT(""));
        cr_expect(action_add_particles(&bench, paths[i / 2]), "%s", bench.notice);
    }
    write_file("a.pex", "<particleEmitterConfig><maxParticles value='2'/>"
                        "<particleLifespan value='2'/></particleEmitterConfig>");
    cr_expect(action_add_particles(&bench, "a.pex"), "%s", bench.notice);
    cr_assert(action_save_as(&bench, bench.work->doc.outline, "level.json"), "%s", bench.notice);
    cr_expect_str_eq(succeeds("rm a.pex && lofx check level.json >../checked &&"
                              " grep -c particles level.json"),
                     "9\n");
}

Test(actions, a_reload_shuts_the_browser_of_an_emitter_that_may_have_gone) {
    write_file("a.json", "{\"lofx\": 1, \"emitters\": [{\"name\": \"a\"}, {\"name\": \"b\"}]}");
    open_bench("a.json");
    bench.emitter = 1;
    const file_slot slot = slot_of_emitter(bench.page, 1, "texture");
    action_browse(&bench, BROWSE_SLOT, &slot);
    action_reload(&bench, false);
    cr_expect_eq(bench.files.purpose, BROWSE_SLOT);
    write_file("a.json", DOT_EFFECT(""));
    action_reload(&bench, false);
    cr_expect(bench.files.purpose == BROWSE_NOTHING && bench.emitter == 0);
}

/* What the keys and the panels ask for, with no window and no real clock. */
#include "shell.h"

#include "edit/outline.h"
#include "maths.h"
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

/* Flat worlds, in a picture of 640x360 that shows as many of the game's pixels */

static void open_flat(const char *view) {
    char text[512];
    snprintf(text, sizeof text,
             "{\"lofx_scene\": 1, \"environment\": {\"flat\": {\"view\": \"%s\", \"slant\": 0.5,"
             " \"pixels_per_meter\": 40}}, \"preview\": {\"target\": [320, 180, 0], \"eye\":"
             " [320, 180, 180], \"fov\": 90}, \"effects\": [{\"name\": \"dot\", \"kind\":"
             " \"particles\", \"effect\": \"dot.json\"}, {\"kind\": \"cue\", \"play\": \"dot\","
             " \"position\": [400, 100, 0]}]}",
             view);
    write_file("flat.json", text);
    write_file("dot.json", "{\"lofx\": 1, \"emitters\": [{\"bursts\": [{}], \"lifetime\": 9,"
                           " \"shape\": {\"offset\": [1, 2, 0]}}]}");
    open_bench("flat.json");
    bench.area = (lofx_area){0, 0, 640, 360};
}

static lofx_camera camera(void) {
    return monitor_camera(&bench.screen, bench.work->shown, &bench.view, bench.area);
}

static void expect_pixel(const lofx_camera *seen_by, lofx_vec3 point, float x, float y) {
    float transform[16];
    lofx_camera_transform(seen_by, transform);
    const vec3s at = glms_mat4_mulv3(from_floats(transform), from_lofx(point), 1);
    const vec2s pixel = {{(1 + at.x) * 320, (1 - at.y) * 180}};
    cr_expect(glms_vec2_distance(pixel, (vec2s){{x, y}}) < 0.01f, "it is at %g, %g, not %g, %g",
              (double)pixel.x, (double)pixel.y, (double)x, (double)y);
}

static void note_place(void *user, const lofx_particle *particle) {
    *(lofx_vec3 *)user = particle->position;
}

static lofx_vec3 last_particle(void) {
    const lofx_camera seen_by = camera();
    lofx_vec3 place = {0};
    session_advance(bench.work, 0.01);
    lofx_world_inspect(bench.work->shown->world, &seen_by, note_place, &place);
    return place;
}

Test(actions, a_flat_world_zooms_about_the_pointer_and_plays_under_it) {
    open_flat("side");
    orbit_zoom(&bench.view, bench.work->shown, 5, 160 / 360.0f, -90 / 360.0f);
    const lofx_camera zoomed = camera();
    expect_pixel(&zoomed, (lofx_vec3){480, 90, 0}, 480, 90);
    expect_pixel(&zoomed, (lofx_vec3){490, 90, 0}, 480 + 10 * expf(0.6f), 90);
    cr_assert(outline_remove(&bench.work->doc, &bench.work->doc.sheets[1]));
    cr_assert(session_rerun(bench.work, 0));
    action_touch(&bench, DEMO_PRESS, 0.5f, 0.5f);
    const lofx_vec3 place = last_particle();
    cr_expect(glms_vec3_distance(from_lofx(place), xyz(480 + 40, 90 - 80, 0)) < 0.01f,
              "it is at %g, %g", (double)place.x, (double)place.y);
}

/* The offset's knob is on the particle, and a drag of 40 pixels is a metre. */
static void expect_offset_knob(float y, int axis) {
    const handle_view view = handle_view_of(bench.work->shown, camera(), 360);
    handle_set *set = &bench.handles.set;
    handles_find(set, bench.work, bench.page, 0, TAB_LAUNCH, &view);
    const handle *knob = set->knobs;
    cr_expect(glms_vec3_distance(from_lofx(knob->position), from_lofx(last_particle())) < 0.01f);
    expect_pixel(&view.camera, knob->position, 440, y);
    const handle_grip grip = handle_press(knob, 0, 0);
    vec3s offset;
    handle_drag(&grip, &view, 40 / 320.0f, 40 / 180.0f, offset.raw);
    cr_expect(offset.x == 2 && fabsf(offset.raw[axis] - grip.start[axis]) == 1 &&
              offset.raw[3 - axis] == grip.start[3 - axis]);
}

Test(actions, handles_suit_a_side_view) {
    open_flat("side");
    expect_offset_knob(20, 1);
}

Test(actions, handles_suit_a_slanted_view_from_the_top) {
    open_flat("top");
    expect_offset_knob(60, 2);
}

Test(actions, a_scene_can_be_made_flat_while_it_plays) {
    write_file("a.json", "{\"lofx_scene\": 1, \"effects\": [{\"kind\": \"marks\"}]}");
    open_bench("a.json");
    bench.page = bench.work->doc.environment;
    lofx_environment *environment = bench.page->draft;
    const float fall = -environment->gravity.y;
    environment->flat.view = LOFX_FLAT_TOP;
    cr_assert(action_commit(&bench) && session_sync(bench.work, false));
    environment->flat.pixels_per_meter = 16;
    cr_assert(action_commit(&bench) && session_sync(bench.work, false));
    const lofx_environment *running = &lofx_scene_get_desc(bench.work->shown->scene)->environment;
    cr_expect_eq(lofx_environment_get_meter(running), 16);
    cr_expect(running->up.z == -1 && running->gravity.z == 16 * fall && running->floor.solid);
    environment->up.z = 1;
    cr_assert(action_commit(&bench));
    environment->flat.pixels_per_meter = 8;
    cr_expect(action_commit(&bench) && environment->up.z == 1, "what was set stays");
}

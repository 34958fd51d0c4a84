/* The editing model, with no window. */
#include "shell.h"

#include "edit/emitters.h"
#include "edit/files.h"
#include "edit/session.h"
#include "edit/values.h"
#include "report.h"

#include <lofx/io.h>

#include <stdio.h>
#include <string.h>

#define TEXTURED "{\"lofx\": 1, \"emitters\": [{\"rate\": 5, \"texture\": \"dot.png\"}]}"
#define TEN_LETTERS "абвгдежзик"

static lofx_context *ctx;
static session *work;
static document *doc;
static sheet *page;

static void open_session(const char *what) {
    static const demo_settings plain;
    session_close(work);
    ctx = ctx ? ctx : lofx_context_create(NULL);
    work = session_open(ctx, what, &plain, DEMO_FPS);
    cr_assert_not_null(work);
    doc = &work->doc;
    page = &doc->sheets[0];
}

static void open_dot(void) {
    write_file("dot.json", DOT_EFFECT(""));
    open_session("dot.json");
}

static void leave(void) {
    session_close(work);
    lofx_context_destroy(ctx);
    shell_leave();
}

static bool drag_speed_to(float speed) {
    page->emitters[0].speed.value = (lofx_range){speed, speed};
    return document_commit(doc, page);
}

static void set_speed(float speed) {
    cr_assert(drag_speed_to(speed));
    document_end_gesture(doc);
}

static float speed(void) { return page->emitters[0].speed.value.min; }

static void note_particle(void *user, const lofx_particle *particle) {
    *(lofx_particle *)user = *particle;
}

static lofx_vec3 dot_position(void) {
    cr_assert(session_sync(work, true));
    const lofx_camera camera = demo_camera(work->shown, NULL, 16, 9);
    lofx_particle dot = {0};
    lofx_world_inspect(work->shown->world, &camera, note_particle, &dot);
    return dot.position;
}

static void write_texture(const char *path, int side) {
    picture image = picture_create(side, side);
    cr_assert(picture_save(&image, path));
    picture_destroy(&image);
}

static int texture_side(const lofx_emitter_desc *emitter) {
    return lofx_texture_get_info(emitter->texture)->width;
}

TestSuite(editing, .init = shell_enter, .fini = leave);

Test(editing, an_edit_shows_at_the_same_moment) {
    open_dot();
    cr_assert(session_seek(work, 1.5));
    cr_expect_float_eq(dot_position().x, 3, 1e-4);
    set_speed(4);
    cr_expect_float_eq(dot_position().x, 6, 1e-4);
    cr_assert(session_seek(work, 0.5));
    cr_expect_float_eq(dot_position().x, 2, 1e-4);
}

Test(editing, a_gesture_is_one_step_and_undo_makes_it_clean_again) {
    open_dot();
    cr_expect_not(document_undo(doc));
    cr_assert(drag_speed_to(3) && drag_speed_to(4));
    set_speed(5);
    set_speed(6);
    cr_expect(document_is_dirty(doc));
    cr_expect(document_undo(doc) && speed() == 5);
    cr_expect(document_undo(doc) && speed() == 2);
    cr_expect_not(document_is_dirty(doc) || document_undo(doc));
    cr_expect(document_redo(doc) && speed() == 5);
    set_speed(7);
    cr_expect_not(document_redo(doc), "a new edit ends what could be redone");
    cr_assert(drag_speed_to(8));
    set_speed(7);
    cr_expect(document_undo(doc) && speed() == 5, "a gesture that changed nothing was a step");
}

Test(editing, the_history_forgets_its_oldest_steps) {
    open_dot();
    for (int i = 1; i <= DOCUMENT_MAX_STEPS + 10; i++) {
        set_speed((float)(100 + i));
    }
    int undone = 0;
    while (document_undo(doc)) {
        undone++;
    }
    cr_expect(undone == DOCUMENT_MAX_STEPS && speed() == 110);
    document_reset(doc, page);
    cr_expect(speed() == 2 && !document_is_dirty(doc));
    cr_expect(document_undo(doc) && speed() == 110);
}

Test(editing, a_refused_edit_changes_nothing) {
    open_dot();
    cr_expect_not(drag_speed_to(1e9f));
    expect_text(lofx_last_error(ctx), "speed");
    cr_expect(speed() == 2 && !document_is_dirty(doc) && !document_undo(doc));
}

Test(editing, triggers_follow_their_emitter) {
    open_dot();
    cr_expect_eq(emitters_add(page, &page->emitters[0]), 1);
    cr_expect_eq(emitters_add(page, NULL), 2);
    cr_expect_str_eq(page->emitters[1].name, "dot_2");
    snprintf(page->emitters[0].on_death.emitter, LOFX_NAME_SIZE, "dot_2");
    emitters_rename(page, 1, "ember");
    cr_expect_str_eq(page->emitters[0].on_death.emitter, "ember");
    cr_expect(emitters_move(page, 1, 1) == 2 && emitters_move(page, 2, 1) == 2);
    cr_assert(document_commit(doc, page));
    cr_expect_eq(emitters_remove(page, 2), 1);
    cr_expect_str_empty(page->emitters[0].on_death.emitter);
    emitters_remove(page, 0);
    emitters_remove(page, 0);
    cr_assert(emitters_count(page) == 1 && document_commit(doc, page));
    cr_expect_str_eq(page->emitters[0].name, "emitter");
    for (int i = 0; i < 2 * LOFX_MAX_EMITTERS; i++) {
        emitters_add(page, NULL);
    }
    cr_expect(emitters_count(page) == LOFX_MAX_EMITTERS && document_commit(doc, page));
}

Test(editing, a_file_that_changes_is_read_again_and_loses_no_edit) {
    open_dot();
    set_speed(5);
    succeeds("echo >>dot.json");
    cr_expect(session_reload(work, false) && speed() == 5, "the effect in the file is the same");
    succeeds("sed -i 's/\"speed\": 2/\"speed\": 30/' dot.json");
    cr_expect(session_reload(work, false) && speed() == 30 && !document_is_dirty(doc));
    cr_expect(document_undo(doc) && speed() == 5 && document_is_dirty(doc));
}

Test(editing, a_file_saved_under_the_name_of_a_preset_is_read_again_as_a_file) {
    open_dot();
    cr_assert(session_save(work, page, "fire"));
    succeeds("sed -i 's/\"speed\": 2/\"speed\": 30/' fire");
    cr_expect(session_reload(work, false) && speed() == 30);
}

Test(editing, a_broken_file_leaves_the_last_good_version) {
    open_dot();
    write_file("dot.json", "{");
    cr_expect(!session_reload(work, false) && session_is_broken(work));
    cr_expect(session_reload(work, false) && session_is_broken(work), "it is reported once");
    cr_assert(session_seek(work, 1));
    cr_expect_float_eq(dot_position().x, 2, 1e-4);
    write_file("dot.json", TEXTURED);
    cr_expect_not(session_reload(work, false));
    write_texture("dot.png", 2);
    cr_expect(session_reload(work, true) && !session_is_broken(work));
}

Test(editing, a_texture_that_changes_keeps_the_edits_and_is_no_step) {
    write_texture("dot.png", 2);
    write_file("dot.json", TEXTURED);
    open_session("dot.json");
    set_speed(5);
    write_texture("dot.png", 4);
    cr_expect(session_reload(work, false) && texture_side(page->emitters) == 4 && speed() == 5);
    cr_assert(document_undo(doc) && session_reload(work, false));
    cr_expect(texture_side(page->emitters) == 4 && !document_is_dirty(doc));
    write_file("dot.png", "half written");
    cr_expect(!session_reload(work, false) && texture_side(page->emitters) == 4);
}

Test(editing, the_texture_of_a_sub_effect_is_watched) {
    write_texture("dot.png", 2);
    write_file("sub.json", "{\"lofx\": 1, \"emitters\": [{\"texture\": \"dot.png\"}]}");
    write_file("top.json",
               "{\"lofx\": 1, \"emitters\": [{\"on_hit\": {\"effect\": \"sub.json\"}}]}");
    open_session("top.json");
    write_texture("dot.png", 4);
    cr_assert(session_reload(work, false));
    cr_expect_eq(texture_side(lofx_effect_get_desc(page->emitters[0].on_hit.effect)->emitters), 4);
}

Test(editing, what_is_saved_loads_the_same_and_is_not_reloaded) {
    open_dot();
    set_speed(1.0f / 3);
    cr_expect(!session_save(work, page, "absent/dot.json") && document_is_dirty(doc));
    cr_assert(session_save(work, page, page->path));
    const unsigned revision = doc->revision;
    cr_expect(session_reload(work, false) && doc->revision == revision && !document_is_dirty(doc));
    const lofx_effect *loaded = lofx_effect_load(ctx, "dot.json");
    cr_expect(loaded && effects_equal(lofx_effect_get_desc(loaded), page->draft));
    cr_expect(document_undo(doc) && document_is_dirty(doc));
}

Test(editing, a_preset_is_saved_with_the_files_that_it_needs) {
    write_file("mine-texture.png", "someone else's");
    open_session("tracer");
    cr_expect_not(sheet_has_own_file(page));
    cr_assert(session_save(work, page, "mine.json"));
    cr_expect(sheet_has_own_file(page) && !document_is_dirty(doc));
    cr_expect_str_eq(succeeds("cat mine-texture.png"), "someone else's");
    succeeds("lofx render tracer -o a.png --size 96x54 && lofx render mine.json -o b.png"
             " --size 96x54 && lofx diff a.png b.png --min-psnr 60");
}

Test(editing, a_dragged_effect_stays_where_it_is_put_and_is_no_edit) {
    open_dot();
    session_drag_to(work, (lofx_vec3){0, 3, 0});
    cr_assert(session_seek(work, 1));
    cr_expect_float_eq(dot_position().y, 3, 1e-4);
    cr_expect_not(document_is_dirty(doc));
}

Test(editing, the_timeline_laps_without_restarting_the_scene) {
    open_dot();
    cr_assert_eq(work->span, 2);
    for (int i = 0; i < 5; i++) {
        session_advance(work, 0.5);
    }
    cr_expect_float_eq(session_time(work), 0.5, 1e-9);
    cr_expect_float_eq(dot_position().x, 5, 1e-4);
}

Test(editing, an_effect_is_not_saved_as_its_own_sub_effect) {
    write_file("outer.json",
               "{\"lofx\": 1, \"emitters\": [{\"on_death\": {\"effect\": \"dot.json\"}}]}");
    open_dot();
    const char *const named[] = {"dot.json", "outer.json"};
    for (int i = 0; i < 2; i++) {
        cr_assert(sheet_name_file(doc, page, LOFX_PARAM_EFFECT, &page->emitters[0].on_death.effect,
                                  named[i]));
        cr_expect(!session_save(work, page, "./dot.json") && document_is_dirty(doc));
        expect_text(report_latest(), "cannot save as ./dot.json");
        succeeds("lofx check dot.json");
    }
    cr_expect(session_save(work, page, "another.json"));
}

/* One byte, and then 30 letters of two bytes each. */
Test(editing, a_long_name_is_cut_between_letters) {
    open_dot();
    emitters_rename(page, 0, "_" TEN_LETTERS TEN_LETTERS TEN_LETTERS);
    emitters_add(page, &page->emitters[0]);
    cr_assert(document_commit(doc, page) && session_save(work, page, "dot.json"));
    cr_expect_str_eq(page->emitters[1].name, "_" TEN_LETTERS TEN_LETTERS "абв_2");
    succeeds("lofx check dot.json");
}

/* Editing a scene of several effects, with no window. */
#include "shell.h"

#include "demos/registry.h"
#include "edit/files.h"
#include "edit/outline.h"
#include "edit/session.h"

#include <lofx/io.h>
#include <lofx/lofx.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define POND(water, more)                                                                          \
    "{\"lofx_scene\": 1, \"effects\": [{\"kind\": \"water\", \"swell_height\": 0" water "},"       \
    " {\"kind\": \"marks\"}, {\"name\": \"dot\", \"kind\": \"particles\", \"effect\":"             \
    " \"dot.json\"}" more "]}"

static lofx_context *ctx;
static session *work;
static document *doc;

static void open_session(const char *what) {
    static const demo_settings plain;
    session_close(work);
    ctx = ctx ? ctx : lofx_context_create(NULL);
    work = session_open(ctx, what, &plain, DEMO_FPS);
    cr_assert_not_null(work, "%s: %s", what, lofx_last_error(ctx));
    doc = &work->doc;
}

static void leave(void) {
    session_close(work);
    lofx_context_destroy(ctx);
    shell_leave();
}

static sheet *named(const char *name) {
    sheet *page = doc->sheets;
    while (strcmp(page->name, name) != 0) {
        cr_assert(++page < doc->sheets + doc->sheet_count, "no sheet is called %s", name);
    }
    return page;
}

static void show(void) {
    document_end_gesture(doc);
    cr_assert(session_sync(work, true), "%s", lofx_last_error(ctx));
}

static void edit(const char *name, const char *key, const char *value) {
    sheet *page = named(name);
    cr_assert_eq(page->emitters
                     ? lofx_params_set(ctx, lofx_emitter_params(), page->emitters, key, value)
                     : lofx_params_set(ctx, page->table, page->draft, key, value),
                 LOFX_OK, "%s", lofx_last_error(ctx));
    cr_assert(document_commit(doc, page));
    show();
}

static float running(const char *key) {
    float values[4] = {0};
    cr_assert(lofx_scene_get_floats(work->shown->scene, key, values) > 0, "%s", key);
    return values[0];
}

static void expect_order(const char *expected) {
    char names[256] = "";
    const lofx_scene_desc *desc = lofx_scene_get_desc(work->shown->scene);
    for (int i = 0; i < desc->effect_count; i++) {
        const size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", i ? " " : "", desc->effects[i].name);
    }
    cr_expect_str_eq(names, expected);
}

static float ripple_at(lofx_vec3 point) {
    return lofx_water_at(demo_find_object(work->shown, "water", lofx_water_kind()), point).height;
}

static const lofx_draw_list *record(void) {
    const lofx_camera camera = demo_camera(work->shown, NULL, 160, 90);
    return lofx_scene_get_list(work->shown->scene, (lofx_caps){0}, &camera, LOFX_STAGE_ALL);
}

static int mark_vertices(void) {
    int count = 0;
    const lofx_command *commands = lofx_draw_list_get_commands(record(), &count);
    int vertices = 0;
    for (int i = 0; i < count; i++) {
        vertices +=
            commands[i].stage == LOFX_STAGE_GROUND ? commands[i].as.triangles.vertex_count : 0;
    }
    return vertices;
}

static int particles(void) { return lofx_world_get_stats(work->shown->world).particles; }

/* Leaves a ripple, a mark and a particle that no run from the start would give. */
static void open_touched_pond(void) {
    write_file("dot.json", DOT_EFFECT(""));
    write_file("pond.json", POND("", ""));
    open_session("pond.json");
    cr_assert(session_seek(work, 0.5));
    const char *const touched[] = {"water", "marks", "dot"};
    for (int i = 0; i < 3; i++) {
        session_touch(work, DEMO_PRESS, (lofx_vec3){0}, named(touched[i]));
    }
    session_advance(work, 0.05);
    cr_assert(ripple_at((lofx_vec3){0}) != 0 && mark_vertices() > 0 && particles() == 1);
}

static void expect_traces(float ripple) {
    cr_expect_eq(ripple_at((lofx_vec3){0}), ripple);
    cr_expect(mark_vertices() > 0 && particles() == 1);
}

TestSuite(editing_scenes, .init = shell_enter, .fini = leave);

Test(editing_scenes, edits_keep_ripples_marks_and_particles) {
    open_touched_pond();
    const float ripple = ripple_at((lofx_vec3){0});
    edit("water", "shading", "2");
    edit("marks", "lifetime", "30");
    edit("dot", "size", "0.25");
    edit("environment", "wind", "[3, 0, 0]");
    cr_expect(running("water.shading") == 2 && running("marks.lifetime") == 30);
    cr_expect(running("dot.size") == 0.25f && running("scene.wind") == 3);
    expect_traces(ripple);
    while (document_undo(doc)) {
    }
    show();
    cr_expect(running("dot.size") == 0.5f && !document_is_dirty(doc));
    expect_traces(ripple);
}

Test(editing_scenes, an_edit_keeps_the_ripples_of_a_demo_that_gives_its_water_an_island) {
    open_session("pool");
    const lofx_vec3 point = {-2, 0, 1};
    session_touch(work, DEMO_PRESS, point, named("water"));
    session_advance(work, 0.05);
    const float ripple = ripple_at(point);
    edit("water", "tint", "#ff8000");
    cr_expect_eq(ripple_at(point), ripple);
}

Test(editing_scenes, what_sizes_memory_makes_only_that_effect_again) {
    open_touched_pond();
    edit("water", "resolution", "32");
    cr_expect_eq(running("water.resolution"), 32);
    expect_traces(0);
}

Test(editing_scenes, a_wave_keeps_its_progress_through_an_edit) {
    open_session("firefight");
    cr_assert(session_seek(work, 2.2));
    const demo *before = work->shown;
    edit("shockwave", "radius", "3");
    cr_expect(work->shown == before && running("shockwave.radius") == 3);
    cr_expect(running("shockwave.progress") > 0 && running("shockwave.progress") < 1);
}

Test(editing_scenes, effects_come_go_move_and_turn_off_as_steps) {
    open_touched_pond();
    const float ripple = ripple_at((lofx_vec3){0});
    for (int i = 0; i < 2; i++) {
        cr_assert(outline_add(doc, "glow", lofx_glow_kind(), NULL));
        show();
    }
    cr_assert(outline_move(doc, named("glow_2"), -1));
    show();
    expect_order("water marks dot glow_2 glow");
    outline_find(doc, named("marks"))->enabled = false;
    cr_assert(document_commit(doc, doc->outline));
    show();
    cr_expect_eq(mark_vertices(), 0);
    cr_assert(outline_remove(doc, named("glow")));
    show();
    expect_order("water marks dot glow_2");
    int steps = 0;
    while (document_undo(doc)) {
        steps++;
    }
    show();
    cr_expect(steps == 5 && !document_is_dirty(doc));
    expect_order("water marks dot");
    expect_traces(ripple);
}

Test(editing_scenes, every_kind_can_be_added_and_saved_until_there_is_no_room) {
    for (int i = 0; lofx_kind_at(NULL, i); i++) {
        const lofx_kind *kind = lofx_kind_at(NULL, i);
        write_file("empty.json", "{\"lofx_scene\": 1, \"effects\": []}");
        open_session("empty.json");
        if (kind != lofx_particles_kind()) {
            cr_assert(outline_add(doc, kind->name, kind, NULL), "%s", lofx_last_error(ctx));
            show();
            cr_assert(session_save(work, doc->outline, "empty.json"), "%s", lofx_last_error(ctx));
            open_session("empty.json");
            expect_order(kind->name);
        }
    }
    write_file("empty.json", "{\"lofx_scene\": 1, \"effects\": []}");
    open_session("empty.json");
    for (int i = 0; i < LOFX_MAX_POST_EFFECTS; i++) {
        cr_assert(outline_add(doc, "vignette", lofx_vignette_kind(), NULL));
    }
    cr_expect_null(outline_add(doc, "vignette", lofx_vignette_kind(), NULL));
    show();
}

Test(editing_scenes, effects_follow_the_environment_in_the_same_step) {
    open_session("statue");
    edit("court", "light.sky", "[0.5, 0, 0, 1]");
    edit("environment", "light.sky", "[0.25, 0, 0, 1]");
    cr_expect(running("knot.light.sky") == 0.25f && running("court.light.sky") == 0.5f);
    cr_assert(document_undo(doc));
    show();
    cr_expect(running("knot.light.sky") == 1 && running("court.light.sky") == 0.5f);
    cr_assert(document_redo(doc) && !document_redo(doc));
    show();
    cr_expect_eq(running("knot.light.sky"), 0.25f);
}

Test(editing_scenes, a_scene_is_saved_with_paths_from_its_new_folder) {
    open_touched_pond();
    edit("dot", "size", "0.25");
    succeeds("mkdir other && cp dot.json dot.before");
    cr_expect(!session_save(work, doc->outline, "absent/pond.json") && document_is_dirty(doc));
    cr_assert(session_save(work, doc->outline, "other/pond.json"));
    const unsigned revision = doc->revision;
    cr_expect(session_reload(work, false) && doc->revision == revision && !document_is_dirty(doc));
    expect_text(succeeds("cat other/pond.json"), "\"../dot.json\"");
    cr_expect_str_eq(succeeds("cmp dot.json dot.before && ls -A other"), "pond.json\n");
    open_session("other/pond.json");
    cr_expect_eq(running("dot.size"), 0.25f);
}

Test(editing_scenes, each_demo_is_saved_with_the_files_that_it_needs) {
    for (int i = 0; i < demo_type_count(); i++) {
        const char *name = demo_type_at(i)->name;
        char path[128];
        snprintf(path, sizeof path, "%s.json", name);
        open_session(name);
        cr_assert(session_save(work, doc->outline, path), "%s", lofx_last_error(ctx));
        cr_expect(session_reload(work, true) && !document_is_dirty(doc) && !document_undo(doc));
    }
    succeeds("mkdir moved && mv *.json *.png moved && lofx check moved/*.json");
    succeeds("lofx dump showcase --time 1 >a && lofx dump moved/showcase.json --time 1 | cmp a");
}

Test(editing_scenes, a_file_that_changes_is_read_into_the_running_scene) {
    open_touched_pond();
    const float ripple = ripple_at((lofx_vec3){0});
    edit("marks", "lifetime", "30");
    write_file("pond.json", POND(", \"shading\": 2", ", {\"kind\": \"glow\"}"));
    cr_assert(session_reload(work, false) && !document_is_dirty(doc));
    show();
    expect_order("water marks dot glow");
    cr_expect(running("water.shading") == 2 && running("marks.lifetime") != 30);
    expect_traces(ripple);
    cr_assert(document_undo(doc));
    show();
    expect_order("water marks dot");
    cr_expect(running("marks.lifetime") == 30 && document_is_dirty(doc));

    succeeds("sed -i 's/\"size\": 0.5/\"size\": 4/' dot.json");
    cr_assert(session_reload(work, false));
    show();
    cr_expect_eq(running("dot.size"), 4);
}

Test(editing_scenes, a_broken_file_leaves_the_last_good_version) {
    open_touched_pond();
    const char *const broken[] = {"{", POND(", \"shadng\": 2", ""), DOT_EFFECT("")};
    for (int i = 0; i < 3; i++) {
        write_file("pond.json", broken[i]);
        cr_expect(!session_reload(work, false) && session_is_broken(work));
        cr_expect(session_reload(work, false), "it is reported once");
        show();
        expect_order("water marks dot");
    }
    write_file("pond.json", POND("", ""));
    cr_expect(session_reload(work, false) && !session_is_broken(work) && particles() == 1);
}

Test(editing_scenes, scrubbing_keeps_what_was_touched) {
    open_touched_pond();
    const demo *before = work->shown;
    cr_assert(session_seek(work, 1.5));
    const float ripple = ripple_at((lofx_vec3){0});
    cr_assert(session_seek(work, 0.25));
    cr_expect(ripple_at((lofx_vec3){0}) == 0 && mark_vertices() == 0 && particles() == 0);
    cr_assert(session_seek(work, 1.5) && work->shown == before);
    expect_traces(ripple);
    cr_assert(session_rerun(work, 1.5));
    cr_expect_eq(particles(), 0);
}

static void add_up(void *user, const lofx_particle *particle) {
    *(double *)user += (double)particle->position.x + particle->position.y + particle->position.z;
}

static double fingerprint(void) {
    const lofx_camera camera = demo_camera(work->shown, NULL, 160, 90);
    double sum = 0;
    lofx_world_inspect(work->shown->world, &camera, add_up, &sum);
    int count = 0;
    const lofx_command *commands = lofx_draw_list_get_commands(record(), &count);
    for (const lofx_command *each = commands; each < commands + count; each++) {
        const lofx_triangles *mesh = &each->as.triangles;
        for (int i = 0; each->type == LOFX_COMMAND_TRIANGLES && i < mesh->vertex_count; i++) {
            sum += (double)mesh->vertices[i].position.y + mesh->vertices[i].color.g;
        }
    }
    return sum;
}

Test(editing_scenes, scrubbing_each_demo_gives_what_a_run_from_the_start_does) {
    for (int i = 0; i < demo_type_count(); i++) {
        open_session(demo_type_at(i)->name);
        cr_assert(session_seek(work, 0.71));
        const double straight = fingerprint();
        const demo *before = work->shown;
        cr_assert(session_seek(work, 2.3) && session_seek(work, 0.71) && work->shown == before);
        cr_expect_eq(fingerprint(), straight, "%s", work->what);
    }
}

Test(editing_scenes, snapshots_thin_out_when_there_are_too_many) {
    open_touched_pond();
    for (int i = 0; i < 2 * MAX_SNAPSHOTS; i++) {
        session_advance(work, 0.001);
        session_touch(work, DEMO_PRESS, (lofx_vec3){0}, named("marks"));
    }
    const demo *before = work->shown;
    cr_expect_leq(work->moments.count, MAX_SNAPSHOTS);
    cr_expect(session_seek(work, 0.1) && work->shown == before && mark_vertices() == 0);
}

static lofx_effect *load_other(void) {
    write_file("other.json", DOT_EFFECT(""));
    return lofx_effect_load(ctx, "other.json");
}

Test(editing_scenes, an_effect_that_takes_the_name_of_a_removed_one_is_no_change_on_disk) {
    open_touched_pond();
    edit("marks", "lifetime", "30");
    cr_assert(outline_remove(doc, named("dot")));
    lofx_effect *other = load_other();
    cr_assert(outline_add(doc, "dot", lofx_particles_kind(), other));
    lofx_effect_destroy(other);
    show();
    const unsigned revision = doc->revision;
    cr_expect(session_reload(work, false) && doc->revision == revision);
    succeeds("touch -d '+1 minute' pond.json");
    cr_expect(session_reload(work, false) && doc->revision == revision && document_is_dirty(doc));
}

Test(editing_scenes, an_effect_file_that_changes_leaves_the_other_edits) {
    open_touched_pond();
    edit("marks", "lifetime", "30");
    edit("dot", "size", "0.25");
    cr_assert(session_save(work, named("dot"), "dot.json") && session_reload(work, false));
    show();
    cr_expect(running("marks.lifetime") == 30 && document_is_dirty(doc));
    succeeds("sed -i 's/\"size\": 0.25/\"size\": 4/' dot.json");
    cr_assert(session_reload(work, false));
    show();
    cr_expect(running("marks.lifetime") == 30 && running("dot.size") == 4);
    cr_assert(document_undo(doc));
    show();
    cr_expect(running("marks.lifetime") == 30 && running("dot.size") == 0.25f);
}

Test(editing_scenes, a_scene_is_not_saved_over_an_effect_that_it_plays) {
    open_touched_pond();
    cr_expect_not(session_save(work, doc->outline, "./dot.json"));
    succeeds("lofx check pond.json");
}

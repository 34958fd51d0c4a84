/* What the editor's tools stand on, with no window: the rules of which parameters show, solo and
   mute, the clipboard and recovery. */
#include "shell.h"

#include "compare.h"
#include "demos/registry.h"
#include "edit/clipboard.h"
#include "edit/emitters.h"
#include "edit/files.h"
#include "edit/mixer.h"
#include "edit/outline.h"
#include "edit/recovery.h"
#include "edit/relevance.h"
#include "edit/sprites.h"
#include "edit/state.h"
#include "maths.h"
#include "presets.h"
#include "report.h"
#include "studio.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const demo_settings plain;
static lofx_context *ctx;
static session *work;
static document *doc;
static sheet *page;

/* In a new context, as another run of the program would be. */
static void end_session(void) {
    session_close(work);
    lofx_context_destroy(ctx);
    work = NULL;
    ctx = lofx_context_create(NULL);
}

static void take_session(session *next) {
    work = next;
    cr_assert_not_null(work);
    doc = &work->doc;
    page = &doc->sheets[0];
}

static void open_session(const char *what) {
    end_session();
    take_session(session_open(ctx, what, &plain, DEMO_FPS));
}

static void open_text(const char *path, const char *text) {
    write_file(path, text);
    open_session(path);
}

static void leave(void) {
    session_close(work);
    lofx_context_destroy(ctx);
    shell_leave();
}

static void commit(void) {
    cr_assert(document_commit(doc, page));
    document_end_gesture(doc);
}

TestSuite(authoring, .init = shell_enter, .fini = leave);

/* Which parameters show */

typedef void param_visitor(const char *key, const lofx_param *param, void *owner,
                           lofx_emitter_desc *emitter);

/* A list is met as its first item, whether or not that is in use. */
static void walk(const char *prefix, const lofx_param *param, char *owner,
                 lofx_emitter_desc *emitter, param_visitor *visit) {
    char key[KEY_SIZE];
    snprintf(key, sizeof key, "%.80s%s%.40s", prefix, *prefix ? "." : "", param->name);
    visit(key, param, owner, emitter);
    for (int i = 0; param->table && i < param->table->count; i++) {
        walk(key, &param->table->params[i], owner + param->offset, emitter, visit);
    }
}

static void walk_tabs(lofx_emitter_desc *emitter, param_visitor *visit) {
    for (int tab = 0; tab < TAB_EFFECT; tab++) {
        const tab_rows rows = relevance_rows((param_tab)tab);
        for (int i = 0; i < rows.count; i++) {
            walk("", rows.params[i], (char *)emitter, emitter, visit);
        }
    }
}

Test(authoring, every_parameter_but_the_name_is_in_one_tab) {
    const lofx_param_table *table = lofx_emitter_params();
    for (const lofx_param *param = table->params; param < table->params + table->count; param++) {
        int count = 0;
        for (int tab = 0; tab <= TAB_EFFECT; tab++) {
            const tab_rows rows = relevance_rows((param_tab)tab);
            for (int i = 0; i < rows.count; i++) {
                count += rows.params[i] == param;
            }
        }
        cr_expect_eq(count, strcmp(param->name, "name") != 0, "%s is in %d", param->name, count);
    }
}

/* Does what a user would: changes the parameters on show, one at a time, until no more appear. */
static char reached[1 << 15];
static bool grew;

static bool is_shown(const char *key, const void *owner, const lofx_emitter_desc *emitter) {
    char condition[CONDITION_SIZE];
    char group[KEY_SIZE];
    snprintf(group, sizeof group, "\n%.*s\n",
             (int)(strrchr(key, '.') ? strrchr(key, '.') - key : 0), key);
    return strstr(reached, group) && relevance_applies(key, emitter, owner, condition);
}

static bool was_reached(const char *key) {
    char line[KEY_SIZE + 2];
    snprintf(line, sizeof line, "\n%s\n", key);
    return strstr(reached, line) != NULL;
}

static void note_shown(const char *key, const lofx_param *param, void *owner,
                       lofx_emitter_desc *emitter) {
    (void)param;
    if (!was_reached(key) && is_shown(key, owner, emitter)) {
        snprintf(reached + strlen(reached), sizeof reached - strlen(reached), "%s\n", key);
        grew = true;
    }
}

static bool is_named_by_a_rule(const char *key) {
    for (const rule *each = relevance_rules; each->keys; each++) {
        for (int i = 0; i < COUNT_OF(each->any) && each->any[i].key; i++) {
            const char *named = each->any[i].key;
            const char *dot = strrchr(key, '.');
            if (strcmp(*named == '.' && dot ? dot : key, named) == 0) {
                return true;
            }
        }
    }
    return false;
}

/* The value of that number that is not the default; false when there are no more. */
static bool set_other(const lofx_param *param, char *value, int number) {
    switch (param->type) {
    case LOFX_PARAM_ENUM:
        *(int *)value = param->choices[number] ? number : 0;
        return param->choices[number];
    case LOFX_PARAM_INT: *(int *)value += 1; break;
    case LOFX_PARAM_BOOL: *(bool *)value = !*(bool *)value; break;
    case LOFX_PARAM_NAME: memcpy(value, "a", 2); break;
    case LOFX_PARAM_TEXTURE: *(lofx_texture **)value = page->emitters[0].texture; break;
    case LOFX_PARAM_FLOAT:
    case LOFX_PARAM_VEC3: *(float *)value += 1; break;
    case LOFX_PARAM_RANGE:
    case LOFX_PARAM_CURVE: ((lofx_range *)value)->max += 1; break;
    default: return false;
    }
    return number == 0;
}

/* A trigger may name an emitter called "a". */
static bool is_accepted(const lofx_emitter_desc *emitter) {
    lofx_emitter_desc pair[] = {*emitter, lofx_emitter_defaults()};
    memcpy(pair[1].name, "a", 2);
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = pair;
    desc.emitter_count = COUNT_OF(pair);
    lofx_effect *effect = lofx_effect_create(ctx, &desc);
    lofx_effect_destroy(effect);
    return effect != NULL;
}

static void try_changing(const char *key, const lofx_param *param, void *owner,
                         lofx_emitter_desc *emitter) {
    static int depth;
    if (depth == 2 || !is_named_by_a_rule(key) || !is_shown(key, owner, emitter)) {
        return;
    }
    const lofx_emitter_desc before = *emitter;
    depth++;
    for (int number = 0; set_other(param, (char *)owner + param->offset, number); number++) {
        if (!is_accepted(emitter)) {
            continue;
        }
        grew = false;
        walk_tabs(emitter, note_shown);
        if (grew || depth == 1) {
            walk_tabs(emitter, try_changing);
        }
    }
    depth--;
    *emitter = before;
}

static void expect_reached(const char *key, const lofx_param *param, void *owner,
                           lofx_emitter_desc *emitter) {
    (void)owner;
    (void)emitter;
    char top[KEY_SIZE];
    snprintf(top, sizeof top, "%.*s", (int)strcspn(key, "."), key);
    cr_expect(was_reached(key), "no change to what is on show brings up %s", key);
    cr_expect(
        relevance_matches(key, key, param, false) &&
            relevance_holds_match(key, top, lofx_params_find(lofx_emitter_params(), top), false),
        "a search does not find %s", key);
}

Test(authoring, every_parameter_can_be_reached_in_the_tabs_and_by_a_search) {
    open_session("fire");
    lofx_emitter_desc emitter = lofx_emitter_defaults();
    snprintf(reached, sizeof reached, "\n\n");
    walk_tabs(&emitter, note_shown);
    cr_expect(was_reached("shape.type") && !was_reached("shape.radius") && !was_reached("stretch"));
    walk_tabs(&emitter, try_changing);
    walk_tabs(&emitter, expect_reached);
}

static const char *pattern;
static int pattern_count;

static void count_pattern(const char *key, const lofx_param *param, void *owner,
                          lofx_emitter_desc *emitter) {
    (void)param;
    (void)owner;
    (void)emitter;
    pattern_count += fnmatch(pattern, key, 0) == 0;
}

Test(authoring, every_rule_is_for_some_parameter) {
    lofx_emitter_desc emitter = lofx_emitter_defaults();
    for (const rule *each = relevance_rules; each->keys; each++) {
        pattern = each->keys;
        pattern_count = 0;
        walk_tabs(&emitter, count_pattern);
        cr_expect_gt(pattern_count, 0, "no parameter is called %s", pattern);
    }
}

static void expect_shown_if_set(const char *key, const lofx_param *param, void *owner,
                                lofx_emitter_desc *emitter) {
    const lofx_emitter_desc defaults = lofx_emitter_defaults();
    const char *base = (const char *)&defaults + ((char *)owner - (char *)emitter);
    char condition[CONDITION_SIZE];
    if (strncmp(key, "collision.colliders.", 20) != 0) { /* whose defaults are not the emitter's */
        cr_expect(
            relevance_applies(key, emitter, owner, condition) || value_equal(param, owner, base),
            "%s sets %s.%s, which is hidden until %s", work->what, emitter->name, key, condition);
    }
}

Test(authoring, nothing_that_a_preset_uses_is_hidden) {
    for (int i = 0; i < preset_count(); i++) {
        open_session(preset_name(i));
        for (int k = 0; k < emitters_count(page); k++) {
            walk_tabs(&page->emitters[k], expect_shown_if_set);
        }
    }
}

Test(authoring, the_picker_has_the_sprites_of_the_manual) {
    static const char *const modes[] = {"life", "random", "loop"};
    char *manual = path_read(LOFX_SOURCE_DIR "/docs/presets.md", 1 << 20, NULL);
    cr_assert_not_null(manual);
    int count = 0;
    for (const atlas *each = builtin_atlases; each < builtin_atlases + ATLAS_COUNT; each++) {
        for (const atlas_sprite *s = each->sprites; s->name; s++, count++) {
            char frames[64] = "|";
            char row[256];
            if (s->columns * s->rows > 1) {
                snprintf(frames, sizeof frames, "%d by %d, `%s`", s->columns, s->rows,
                         modes[s->mode]);
            }
            const double side = each->side;
            snprintf(row, sizeof row, "| %s | `[%.9g, %.9g, %.9g, %.9g]` | %s", s->name,
                     s->texels.x / side, s->texels.y / side, s->texels.width / side,
                     s->texels.height / side, frames);
            cr_expect_not_null(strstr(manual, row), "docs/presets.md lacks %s", row);
        }
    }
    for (const char *at = manual; (at = strstr(at, " | `[")); at++) {
        count--;
    }
    cr_expect_eq(count, 0, "viewer/edit/sprites.c lacks %d sprites", -count);
    free(manual);
}

Test(authoring, every_preset_saves_to_a_folder_that_can_be_moved) {
    succeeds("mkdir saved");
    char path[128];
    for (int i = 0; i < preset_count(); i++) {
        open_session(preset_name(i));
        snprintf(path, sizeof path, "saved/%s.json", preset_name(i));
        cr_expect(session_save(work, page, path), "%s", path);
    }
    succeeds("mkdir deeper && mv saved deeper");
    for (int i = 0; i < preset_count(); i++) {
        snprintf(path, sizeof path, "deeper/saved/%s.json", preset_name(i));
        open_session(path);
    }
}

/* Solo and mute */

#define FAMILY                                                                                     \
    "{\"lofx\": 1, \"values\": [{\"name\": \"power\", \"initial\": 3}], \"emitters\": ["           \
    "{\"name\": \"rocket\", \"bursts\": [{}], \"lifetime\": 0.5, \"speed\": 4,"                    \
    " \"on_death\": {\"emitter\": \"star\"}},"                                                     \
    "{\"name\": \"star\", \"lifetime\": 5, \"mappings\": [{\"value\": \"power\"}]},"               \
    "{\"name\": \"star_2\"}]}"

static void note_visible(void *user, const lofx_particle *particle) {
    *(float *)user = particle->size > 0 && particle->color.a > 0 ? particle->position.y : -1;
}

/* The height of the one live particle, or -1 if it cannot be seen. */
static float height_at(double time) {
    cr_assert(session_sync(work, true) && session_seek(work, time));
    const lofx_camera camera = demo_camera(work->shown, NULL, 16, 9);
    float height = -1;
    lofx_world_inspect(work->shown->world, &camera, note_visible, &height);
    return height;
}

Test(authoring, a_muted_emitter_still_sets_off_others) {
    open_text("a.json", FAMILY);
    cr_expect_float_eq(height_at(0.25), 1, 1e-3);
    mixer_flip(doc, page, 0, MIXER_MUTE);
    cr_expect_eq(height_at(0.25), -1);
    cr_expect_float_eq(height_at(1), 2, 1e-3);
    cr_expect(!document_is_dirty(doc) && !document_undo(doc));
}

Test(authoring, a_preset_with_every_emitter_muted_draws_nothing) {
    static const demo_settings without = {.without = {DEMO_PARTICLES}};
    end_session();
    studio room;
    cr_assert(studio_open(&room, ctx, &(headless_desc){.width = 96, .height = 54}, LOFX_PATH_AUTO));
    for (int i = 0; i < preset_count(); i++) {
        session_close(work);
        take_session(session_open(ctx, preset_name(i), &plain, 15));
        for (int k = 0; k < emitters_count(page); k++) {
            mixer_flip(doc, page, k, MIXER_MUTE);
        }
        cr_assert(session_seek(work, DEMO_BEST_TIME));
        demo *empty = demo_open(ctx, preset_name(i), &without);
        picture muted = studio_shoot(&room, work->shown, NULL);
        picture bare = studio_shoot(&room, empty, NULL);
        cr_expect(muted.pixels && bare.pixels && isinf(compare_psnr(&muted, &bare)), "%s",
                  preset_name(i));
        picture_destroy(&muted);
        picture_destroy(&bare);
        demo_close(empty);
    }
    studio_close(&room);
}

Test(authoring, a_switch_stays_with_its_emitter_through_edits_and_undo) {
    open_text("a.json", FAMILY);
    mixer_flip(doc, page, 2, MIXER_SOLO);
    emitters_move(page, 2, -1);
    commit();
    cr_expect(mixer_shows(page, 1) && !mixer_shows(page, 2));
    emitters_remove(page, 0);
    commit();
    cr_expect(mixer_shows(page, 0) && !mixer_shows(page, 1));
    emitters_remove(page, 0);
    commit();
    cr_expect(mixer_shows(page, 0), "the solo has gone with its emitter");
    cr_assert(document_undo(doc) && document_undo(doc) && document_undo(doc));
    cr_expect(!mixer_shows(page, 0) && !mixer_shows(page, 1) && mixer_shows(page, 2));
}

/* The clipboard */

static int paste_into(const char *what, int copied) {
    char *text = clipboard_copy(ctx, page, copied);
    cr_assert_not_null(text);
    open_session(what);
    const int first = clipboard_paste(doc, page, text);
    free(text);
    return first;
}

Test(authoring, a_pasted_emitter_brings_what_it_sets_off_under_new_names) {
    open_text("a.json", FAMILY);
    cr_assert_eq(paste_into("a.json", 0), 3);
    cr_assert_eq(emitters_count(page), 5);
    cr_expect_str_eq(page->emitters[3].on_death.emitter, "star_3");
    cr_expect_str_eq(page->emitters[4].name, "star_3");
    cr_expect_str_eq(page->emitters[0].on_death.emitter, "star");
    write_file("dot.json", DOT_EFFECT(""));
    cr_assert_eq(paste_into("dot.json", 1), 1);
    cr_expect_eq(((lofx_effect_desc *)page->draft)->values[0].initial, 3);
}

Test(authoring, a_trail_is_copied_with_its_emitter_or_alone) {
    open_text("a.json",
              "{\"lofx\": 1, \"emitters\": [{\"name\": \"star\", \"rate\": 5},"
              " {\"name\": \"tail\", \"facing\": \"trail\", \"trail\": {\"follows\": \"star\"}}]}");
    cr_assert(paste_into("a.json", 0) == 2 && emitters_count(page) == 4);
    cr_expect_str_eq(page->emitters[3].trail.follows, "star_2");
    cr_assert(paste_into("a.json", 1) == 2 && emitters_count(page) == 3);
    cr_expect_str_empty(page->emitters[2].trail.follows);
}

Test(authoring, takes_text_from_windows_under_a_name_with_spaces) {
    static const char text[] =
        "\xef\xbb\xbf{\r\n\"lofx\": 1,\r\n\"emitters\": [{\"rate\": 5}]\r\n}\r\n";
    succeeds("mkdir 'my effects'");
    open_text("my effects/100% fire.JSON", text);
    cr_assert(clipboard_paste(doc, page, text) == 1 && sheet_has_own_file(page));
    cr_assert(session_save(work, page, page->path));
    open_session("my effects/100% fire.JSON");
    cr_expect(emitters_count(page) == 2 && page->emitters[1].rate.min == 5);
}

Test(authoring, a_paste_that_is_refused_changes_nothing) {
    open_text("a.json", FAMILY);
    const char *const texts[] = {NULL, "", "some words", "{\"emitters\": [",
                                 "{\"lofx\": 1, \"emitters\": [{\"texture\": \"absent.png\"}]}"};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        cr_expect_eq(clipboard_paste(doc, page, texts[i]), -1);
    }
    cr_expect(emitters_count(page) == 3 && !document_is_dirty(doc));
    while (clipboard_paste(doc, page, FAMILY) >= 0) {
    }
    cr_expect_eq(emitters_count(page), 63);
    expect_text(report_latest(), "64 at most");
}

#define TEXTURED(name) "{\"lofx\": 1, \"emitters\": [{\"rate\": 5, \"texture\": \"" name "\"}]}"

Test(authoring, a_paste_does_not_rename_an_equal_texture) {
    succeeds("cp \"$MEDIA/textures/atlas.png\" a.png && cp a.png b.png");
    write_file("b.json", TEXTURED("b.png"));
    open_text("a.json", TEXTURED("a.png"));
    cr_assert(paste_into("b.json", 0) == 1 && session_save(work, page, "b.json"));
    cr_expect_str_eq(run("grep -c b.png b.json").out, "2\n");
}

Test(authoring, a_pasted_texture_that_is_in_no_file_is_saved_beside_the_effect) {
    succeeds("mkdir to && cp \"$MEDIA/textures/atlas2.png\" gone.png");
    write_file("to/dot.json", DOT_EFFECT(""));
    open_session("fire");
    cr_assert(paste_into("to/dot.json", 0) == 1 && session_save(work, page, page->path));
    open_text("a.json", TEXTURED("gone.png"));
    succeeds("rm gone.png");
    cr_assert(paste_into("to/dot.json", 0) == 2 && session_save(work, page, page->path));
    cr_expect_str_eq(
        succeeds("rm -r \"$XDG_STATE_HOME\" && mv to moved && lofx check moved/dot.json"
                 " >../checked && LC_ALL=C ls moved"),
        "dot-2-texture.png\ndot-texture.png\ndot.json\n");
}

/* Recovery */

static void crash(void) {
    recovery own = {.lock = 0};
    cr_assert(recovery_write(&own, work));
    recovery found = {.lock = 0};
    cr_expect_not(recovery_find(&found), "its editor is alive");
    recovery_release(&own);
    end_session();
}

/* Gives whether the file had changed meanwhile. */
static bool recover(void) {
    recovery found = {.lock = 0};
    recovery other = {.lock = 0};
    cr_assert(recovery_find(&found));
    cr_expect_not(recovery_find(&other), "one editor at a time may take it");
    const bool behind = recovery_is_behind(&found);
    take_session(recovery_open(&found, ctx, &plain, DEMO_FPS));
    recovery_delete(&found);
    cr_expect(document_is_dirty(doc));
    return behind;
}

static void set_rate(float rate) {
    page->emitters[0].rate = (lofx_range){rate, rate};
    commit();
}

Test(authoring, recovers_a_preset_in_another_folder_and_saves_it_whole) {
    open_session("fire");
    set_rate(77);
    crash();
    succeeds("mkdir elsewhere");
    cr_assert_eq(chdir("elsewhere"), 0);
    recover();
    cr_expect(page->emitters[0].rate.min == 77 && !*page->path);
    cr_assert(session_save(work, page, "mine.json"));
    cr_assert_eq(chdir(".."), 0);
    succeeds("lofx check elsewhere/mine.json && test -f elsewhere/mine-texture.png");
}

Test(authoring, recovers_over_a_file_that_has_changed_or_gone) {
    open_text("a.json", FAMILY);
    set_rate(77);
    crash();
    write_file("a.json", DOT_EFFECT(""));
    succeeds("touch -d '+1 minute' a.json");
    cr_expect(recover() && emitters_count(page) == 3);
    cr_expect(document_undo(doc) && emitters_count(page) == 1 && !document_is_dirty(doc));
    cr_assert(document_redo(doc));
    crash();
    write_file("a.json", "{");
    recover();
    cr_expect(page->emitters[0].rate.min == 77 && !*page->path, "a broken file is not replaced");
    crash();
    recover();
    cr_expect(page->emitters[0].rate.min == 77 && strcmp(work->what, "a") == 0);
}

Test(authoring, recovers_a_scene_with_its_actor_and_its_new_effects) {
    open_session("pool");
    const int count = ((const outline *)doc->outline->draft)->count;
    lofx_effect *fire = preset_or_file_load(ctx, "fire");
    page = outline_add(doc, "torch", lofx_particles_kind(), fire);
    lofx_effect_destroy(fire);
    set_rate(77);
    crash();
    recover();
    cr_expect_eq(((const outline *)doc->outline->draft)->count, count + 1);
    const sheet *torch = document_find(doc, "torch", lofx_effect_params());
    cr_expect(torch && torch->emitters[0].rate.min == 77 && session_sync(work, true));
}

Test(authoring, recovers_a_scene_with_imported_particles) {
    write_file("a.pex", "<particleEmitterConfig><maxParticles value='2'/>"
                        "<particleLifespan value='7'/></particleEmitterConfig>");
    open_text("level.json", "{\"lofx_scene\": 1, \"effects\": []}");
    lofx_effect *imported = preset_or_file_load(ctx, "a.pex");
    cr_assert(outline_add(doc, "a", lofx_particles_kind(), imported));
    lofx_effect_destroy(imported);
    crash();
    recover();
    const sheet *found = document_find(doc, "a", lofx_effect_params());
    cr_assert(found && found->emitters[0].lifetime.max == 7);
    cr_assert(session_save(work, doc->outline, "level.json"));
    succeeds("rm -r a.pex \"$XDG_STATE_HOME\" && lofx check level.json");
}

Test(authoring, keeps_its_state_where_the_xdg_specification_says) {
    char folder[256];
    setenv("HOME", getcwd(folder, sizeof folder), 1);
    setenv("XDG_STATE_HOME", "relative", 1);
    for (int i = 0; i < 13; i++) {
        char name[32];
        snprintf(name, sizeof name, "%d.json", i % 12);
        write_file(name, "");
        recent_add(name);
    }
    succeeds("test -f .local/state/lofx/recent && rm 11.json");
    static recent_files list;
    recent_read(&list);
    cr_assert_eq(list.count, MOST_RECENT_FILES - 1);
    cr_expect_str_eq(path_name(list.paths[0]), "0.json");
    cr_expect_str_eq(path_name(list.paths[1]), "10.json");

    setenv("XDG_STATE_HOME", "/dev/null/state", 1);
    open_session("fire");
    cr_expect_not(recovery_write(&(recovery){.lock = 0}, work));
    expect_text(report_latest(), "would not outlive a crash");
}

#include "scenes.h"

#include <stdio.h>
#include <string.h>

static void load_some(void) {
    load_scene(
        EFFECTS("{'name': 'fire', 'kind': 'particles', 'effect': 'fire.json'},"
                "{'kind': 'water'}, {'kind': 'marks'}, {'kind': 'beacon'}, {'kind': 'cue'}"));
}

static const char *get(const char *key) {
    static char text[8192];
    cr_assert(lofx_scene_get(scene, key, text, sizeof text), "%s: %s", key, lofx_last_error(ctx));
    return text;
}

SCENE_TEST(scene_set, every_type_is_set_and_comes_back) {
    static const char *const rows[][3] = {
        {"scene.floor.solid", "true", "true"},
        {"water.max_steps", "3", "3"},
        {"water.edges", "absorb", "'absorb'"},
        {"beacon.power", "0.1", "0.1"},
        {"fire.core.rate", "[1, 2]", "[1, 2]"},
        {"scene.wind", "[1, 2, 3]", "[1, 2, 3]"},
        {"fire.region", "[0, 0, 0.5, 1]", "[0, 0, 0.5, 1]"},
        {"water.tint", "#80C0FF", "'#80c0ff'"},
        {"fire.smoke.size", "{'over_life': [[0, 1], [1, 2]]}", "{'over_life': [[0, 1], [1, 2]]}"},
        {"fire.color", "['#000000', '#ff0000']", "['#000000', '#ff0000']"},
        {"cue.play", "fire", "'fire'"},
        {"marks.texture", "dot.png", "'dot.png'"},
        {"marks.texture", "null", "null"},
        {"scene.floor", "{'height': 2}", "{'height': 2, 'solid': true}"},
        {"scene.lamps", "[{}, {}]", "[{}, {}]"},
        {"scene.lamps[1].color", "#102030", "'#102030'"},
        {"scene.lamps[1].color", "[3, 2, 1, 1]", "[3, 2, 1, 1]"},
        {"fire.smoke.shape.radius", "4", "4"},
    };
    load_some();
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        cr_expect_eq(lofx_scene_set(scene, rows[i][0], json(rows[i][1])), LOFX_OK, "%s",
                     lofx_last_error(ctx));
        cr_expect_str_eq(get(rows[i][0]), json(rows[i][2]));
    }
    cr_expect_eq(playing("fire")->emitters[2].region.width, 0.5f);
    cr_expect_eq(playing("fire")->emitters[2].rate.min, 3);
    cr_expect_eq(lofx_last_result(ctx), LOFX_OK);
}

static void set_each_to_itself(const char *name, const lofx_param_table *table) {
    for (int i = 0; i < table->count; i++) {
        char key[128];
        snprintf(key, sizeof key, "%s.%s", name, table->params[i].name);
        cr_expect_eq(lofx_scene_set(scene, key, get(key)), LOFX_OK, "%s", lofx_last_error(ctx));
    }
}

SCENE_TEST(scene_set, every_parameter_of_every_kind_takes_what_it_gives) {
    load_scene(EFFECTS("{'name': 'fire', 'kind': 'particles', 'effect': 'fire.json'}"));
    const lofx_kind *kind = NULL;
    for (int i = 0; (kind = lofx_kind_at(ctx, i)); i++) {
        cr_assert(kind == lofx_particles_kind() ||
                  lofx_scene_add(scene, kind->name, kind, NULL) == LOFX_OK);
    }
    char before[4096];
    snprintf(before, sizeof before, "%s", scene_text());
    for (int i = 0; (kind = lofx_kind_at(ctx, i)); i++) {
        set_each_to_itself(kind == lofx_particles_kind() ? "fire" : kind->name, kind->params);
    }
    set_each_to_itself("scene", lofx_environment_params());
    set_each_to_itself("fire", lofx_effect_params());
    set_each_to_itself("fire.core", lofx_emitter_params());
    cr_expect_str_eq(scene_text(), before);
}

SCENE_TEST(scene_set, a_refusal_names_the_whole_key_and_changes_nothing) {
    static const char *const rows[][3] = {
        {"water.tnt", "1", "water: unknown key 'tnt'; the nearest is 'tint'"},
        {"water.tint", "blue", "water.tint: expected '#rrggbb'"},
        {"beacon.power", "10", "beacon.power: 10 is out of range"},
        {"beacon.cells", "2", "beacon.cells: it is fixed"},
        {"fire.core.rate", "-1", "fire.core.rate: -1 is out of range"},
        {"scene.lamps[0].color", "#000000", "scene.lamps: no item 0 in a list of 0"},
        {"marks.texture", "gone.png",
         "gone.png: cannot be read: No such file or directory (named by marks.texture)"},
    };
    load_some();
    char before[1024];
    snprintf(before, sizeof before, "%s", scene_text());
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        cr_expect_neq(lofx_scene_set(scene, rows[i][0], rows[i][1]), LOFX_OK);
        expect_error(json(rows[i][2]));
    }
    cr_expect_neq(lofx_scene_set(scene, "watr.tint", "#000000"), LOFX_OK);
    cr_expect_not_null(strstr(lofx_last_error(ctx), "the nearest is \"water\""));
    cr_expect_str_eq(scene_text(), before);
    cr_expect_eq(lofx_scene_get(scene, "water.tnt", before, sizeof before), 0);
    expect_error("water: unknown key");
}

SCENE_TEST(scene_set, remake_changes_what_sizes_memory) {
    load_some();
    cr_expect_eq(lofx_scene_set(scene, "water.resolution", "16"), LOFX_ERROR_INVALID);
    cr_expect_eq(lofx_scene_remake(scene, "water.resolution", "16"), LOFX_OK);
    cr_expect_str_eq(get("water.resolution"), "16");
}

static bool serve_dot(void *user, const char *path, lofx_bytes *bytes) {
    *bytes = *(const lofx_bytes *)user;
    return strcmp(path, "packed/dot.png") == 0;
}

SCENE_TEST(scene_set, a_file_can_come_from_the_games_own_source) {
    char png[1024];
    FILE *file = fopen("dot.png", "rb");
    lofx_bytes bytes = {png, fread(png, 1, sizeof png, file)};
    fclose(file);
    const lofx_file_source source = {.open = serve_dot, .user = &bytes};
    load_some();
    cr_expect_eq(lofx_scene_set_from(scene, "marks.texture", "packed/dot.png", &source, false),
                 LOFX_OK);
    cr_expect_eq(lofx_scene_set_from(scene, "marks.texture", "dot.png", &source, false),
                 LOFX_ERROR_FILE);
    cr_expect_str_eq(get("marks.texture"), "\"packed/dot.png\"");
    cr_expect_eq(lofx_scene_set_from(scene, "water.resolution", "16", NULL, false),
                 LOFX_ERROR_INVALID);
    cr_expect_eq(lofx_scene_set_from(scene, "water.resolution", "16", NULL, true), LOFX_OK);
    cr_expect_str_eq(get("water.resolution"), "16");
}

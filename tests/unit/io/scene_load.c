#include "scenes.h"

#include <stdio.h>
#include <string.h>

#define FIRE(set) "{'name': 'fire', 'kind': 'particles', 'effect': 'fire.json', 'set': {" set "}}"

SCENE_TEST(scene_load, every_part_of_the_format_is_read) {
    load_scene(
        json("{'lofx_scene': 1, 'preview': {'eye': [0, 2, 6]},"
             " 'environment': {'wind': [1, 0, 0], 'floor': {'solid': true}}, 'effects': ["
             "{'kind': 'water', 'tint': '#80c0ff'},"
             "{'name': 'fire', 'kind': 'particles', 'effect': 'fire.json', 'instances': 4},"
             "{'name': 'bomb', 'kind': 'composite', 'parts': [{'play': 'fire', 'delay': 2}]},"
             "{'kind': 'glow', 'strength': 0.6, 'enabled': false, 'layers': [1, 32]}]}"));
    const lofx_scene_desc *desc = lofx_scene_get_desc(scene);
    cr_assert_eq(desc->effect_count, 4);
    cr_expect(desc->environment.wind.x == 1 && desc->environment.floor.solid);
    cr_expect_eq(desc->preview.eye.z, 6);
    const lofx_scene_entry *e = desc->effects;
    cr_expect_str_eq(e[0].name, "water");
    cr_expect(e[0].kind == lofx_water_kind() && !e[0].disabled && e[0].hidden_layers == 0);
    cr_expect_eq(((const lofx_water_desc *)e[0].desc)->tint.r, 128.0f / 255);
    cr_expect_eq(((const lofx_particles_desc *)e[1].desc)->instances, 4);
    cr_expect_eq(((const lofx_composite_desc *)e[2].desc)->parts[0].delay, 2);
    cr_expect_eq(((const lofx_glow_desc *)e[3].desc)->strength, 0.6f);
    cr_expect(e[3].disabled && e[3].hidden_layers == 0x7ffffffe);
}

SCENE_TEST(scene_load, a_games_kind_inherits_and_keeps_a_clashing_key_in_set) {
    load_scene(json("{'effects': [{'kind': 'beacon', 'name': 'a', 'set': {'name': 'b'}}],"
                    " 'environment': {'wind': [2, 0, 0]}, 'lofx_scene': 1}"));
    const beacon_desc *beacon = entry_called("a")->desc;
    cr_expect_eq(beacon->wind.x, 2);
    cr_expect_str_eq(beacon->name, "b");
}

SCENE_TEST(scene_load, gravity_points_against_up_unless_it_is_given) {
    load_scene(json("{'lofx_scene': 1, 'environment': {'up': [0, 0, 2]}, 'effects': []}"));
    cr_expect_arr_eq(&lofx_scene_get_environment(scene)->gravity, (&(lofx_vec3){0, 0, -9.81f}),
                     sizeof(lofx_vec3));
    load_scene(json("{'lofx_scene': 1, 'effects': [],"
                    " 'environment': {'gravity': [0, -9.81, 0], 'up': [0, 0, 1]}}"));
    cr_expect_eq(lofx_scene_get_environment(scene)->gravity.y, -9.81f);
}

static void expect_rates(const char *text, float core, float smoke, float third) {
    load_scene(text);
    const lofx_emitter_desc *e = playing("fire")->emitters;
    cr_expect(e[0].rate.min == core && e[1].rate.min == smoke && e[2].rate.min == third, "%s",
              text);
}

SCENE_TEST(scene_load, the_narrower_change_wins_in_any_order) {
    expect_rates(EFFECTS(FIRE("")), 1, 2, 3);
    expect_rates(EFFECTS(FIRE("'rate': 5, 'core.rate': 6")), 6, 5, 5);
    expect_rates(EFFECTS(FIRE("'core.rate': 6, 'rate': 5")), 6, 5, 5);
    expect_rates(EFFECTS(FIRE("'emitters[2].rate': 7")), 1, 2, 7);
    expect_rates(EFFECTS(FIRE("'core.name': 'x', 'core.rate': 8")), 8, 2, 3);
    load_scene(EFFECTS(FIRE("'smoke.shape.radius': 5, 'shape': {'type': 'disc'}, 'prewarm': 1")));
    const lofx_effect_desc *fire = playing("fire");
    cr_expect(fire->prewarm == 1 && fire->emitters[1].shape.radius == 5);
    cr_expect_eq(fire->emitters[1].shape.type, LOFX_SHAPE_DISC);
}

SCENE_TEST(scene_load, changes_stay_with_one_effect_of_those_that_share_a_file) {
    load_scene(EFFECTS(FIRE("'rate': 9") ", {'kind': 'particles', 'effect': 'fire.json'}"));
    cr_expect_eq(playing("fire")->emitters->rate.min, 9);
    cr_expect_eq(playing("particles")->emitters->rate.min, 1);
}

static void expect_scene_refused(const char *text, const char *message) {
    char whole[256];
    snprintf(whole, sizeof whole, "s.json: %s", json(message));
    write_text("s.json", text);
    cr_expect_null(lofx_scene_load(ctx, "s.json"), "loaded, but expected: %s", whole);
    expect_error(whole);
}

static void expect_effect_refused(const char *effect, const char *message) {
    char text[512];
    snprintf(text, sizeof text, "{\"lofx_scene\": 1, \"effects\": [%s]}", json(effect));
    expect_scene_refused(text, message);
}

SCENE_TEST(scene_load, a_wrong_file_is_refused_with_its_key_and_cause) {
    static const char *const rows[][2] = {
        {"{'lofx_scene': 2, 'new': 1}", "lofx_scene: format version 2 needs a newer lofx"},
        {"{'lofx': 1}", "it is an effect file, and a scene file is needed here"},
        {"[]", "not a lofx scene: it needs an object with 'lofx_scene': 1"},
        {"{'lofx_scene': 1,\n}", "line 2, column 1"},
        {"{'lofx_scene': 1}", "effects: expected a list, found nothing"},
        {"{'lofx_scene': 1, 'efects': []}", "unknown key 'efects'; the nearest is 'effects'"},
        {"{'lofx_scene': 1, 'environment': {'wnid': 1}}",
         "environment: unknown key 'wnid'; the nearest is 'wind'"},
        {"{'lofx_scene': 1, 'preview': {'fov': -1}}", "preview.fov: -1 is out of range"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        char text[128];
        snprintf(text, sizeof text, "%s", json(rows[i][0]));
        expect_scene_refused(text, rows[i][1]);
    }
    expect_refused(EFFECTS(""), "a.json: it is a scene file, and an effect file is needed here");
}

SCENE_TEST(scene_load, a_wrong_effect_is_refused_with_its_key_and_cause) {
    static const char *const rows[][2] = {
        {"3", "effects[0]: expected an object, found a number"},
        {"{}", "effects[0].kind: expected a kind of effect"},
        {"{'kind': 'watr'}",
         "effects[0].kind: there is no kind of effect 'watr'; the nearest is 'water'"},
        {"{'kind': 'glow', 'strenght': 1}",
         "effects[0]: unknown key 'strenght'; the nearest is 'strength'"},
        {"{'kind': 'glow', 'enable': true}",
         "effects[0]: unknown key 'enable'; the nearest is 'enabled'"},
        {"{'kind': 'beacon', 'power': 10}", "effects[0].power: 10 is out of range"},
        {"{'kind': 'glow', 'name': 'a.b'}", "effects[0].name: it cannot be 'a.b'"},
        {"{'kind': 'glow', 'name': 'scene'}", "effects[0].name: it cannot be 'scene'"},
        {"{'kind': 'glow', 'name': ''}", "effects[0].name: it cannot be ''"},
        {"{'kind': 'glow', 'layers': [0]}", "effects[0].layers[0]: 0 is out of range"},
        {"{'kind': 'glow', 'layers': 3}", "effects[0].layers: expected a list"},
        {"{'kind': 'particles', 'name': 'glow', 'effect': 'gone.json'}, {'kind': 'glow'}",
         "effects[1]: effects[0] is already called 'glow'"},
        {"{'kind': 'particles'}", "effects[0]: particles need 'effect'"},
        {"{'kind': 'particles', 'effect': '/a.json'}",
         "effects[0].effect: '/a.json' must be relative"},
        {"{'kind': 'particles', 'effect': 's.json'}",
         "it is a scene file, and an effect file is needed here (named by s.json at "
         "effects[0].effect)"},
        {FIRE("'core.rate': -1"), "effects[0].set.core.rate: -1 is out of range"},
        {FIRE("'cor.rate': 1"),
         "effects[0].set: unknown key or emitter 'cor'; the nearest is 'core'"},
        {FIRE("'core.rat': 1"), "effects[0].set.core: unknown key 'rat'; the nearest is 'rate'"},
        {FIRE("'prewrm': 1"),
         "effects[0].set: unknown key or emitter 'prewrm'; the nearest is 'prewarm'"},
        {FIRE("'emitters[3].rate': 1"), "effects[0].set: no emitters[3] in an effect with 3"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        expect_effect_refused(rows[i][0], rows[i][1]);
    }
}

static const char *many_beacons(int count) {
    static char text[16384];
    int length = snprintf(text, sizeof text, "{\"lofx_scene\": 1, \"effects\": [");
    for (int i = 0; i < count; i++) {
        length +=
            snprintf(text + length, sizeof text - (size_t)length,
                     "{\"kind\": \"beacon\", \"name\": \"%d\"}%s", i, i + 1 < count ? "," : "]}");
    }
    return text;
}

SCENE_TEST(scene_load, limits_are_named) {
    load_scene(many_beacons(LOFX_MAX_SCENE_EFFECTS));
    expect_scene_refused(many_beacons(LOFX_MAX_SCENE_EFFECTS + 1),
                         "effects: 129 items; the limit is 128");
    static char large[LOFX_MAX_EFFECT_BYTES + 1];
    cr_expect_null(lofx_scene_load_memory(ctx, "m.json", (lofx_bytes){large, sizeof large}, NULL));
    expect_error("m.json: the file has 1048577 bytes; the limit is 1 MiB");
}

static lofx_bytes bytes_of(const char *text) { return (lofx_bytes){text, strlen(text)}; }

static bool open_fire(void *opened, const char *path, lofx_bytes *bytes) {
    ++*(int *)opened;
    *bytes = bytes_of("{\"lofx\": 1, \"emitters\": [{\"rate\": 4}]}");
    return strcmp(path, "fx/fire.json") == 0;
}

static void no_ground(void *user, const lofx_ground_query *query) {
    (void)user;
    (void)query;
}

SCENE_TEST(scene_load, from_memory_with_what_no_file_holds) {
    const lofx_bytes file =
        bytes_of(EFFECTS("{'kind': 'particles', 'effect': '../fx/fire.json'},"
                         "{'name': 'b', 'kind': 'particles', 'effect': '../fx/./fire.json'}"));
    int opened = 0;
    const lofx_file_source source = {.open = open_fire, .user = &opened};
    lofx_scene_desc settings = lofx_scene_defaults();
    settings.seed = 77;
    settings.environment.ground.query = no_ground;
    settings.environment.wind.x = 5;
    scene = lofx_scene_load_memory_with(ctx, "scenes/s.json", file, &source, &settings);
    cr_assert_not_null(scene, "%s", lofx_last_error(ctx));
    cr_expect_eq(opened, 1);
    cr_expect_eq(lofx_scene_reload_memory(scene, "scenes/s.json", file, &source), LOFX_OK);
    const lofx_scene_desc *desc = lofx_scene_get_desc(scene);
    cr_expect(desc->seed == 77 && desc->environment.ground.query == no_ground);
    cr_expect_eq(desc->environment.wind.x, 0);
    cr_expect_eq(lofx_scene_reload_memory(scene, "scenes/s.json", file, NULL), LOFX_ERROR_FILE);
}

SCENE_TEST(scene_load, a_reload_keeps_particles_and_what_the_game_added) {
    load_scene(EFFECTS(FIRE("'rate': 50, 'lifetime': 9") ", {'kind': 'glow'}"));
    cr_assert_eq(lofx_scene_add(scene, "mine", &beacon_kind, NULL), LOFX_OK);
    const lofx_instance id = lofx_scene_play(scene, "fire", (lofx_vec3){0});
    lofx_scene_update(scene, 0.5f);
    const int alive = lofx_world_get_stats(lofx_scene_get_world(scene)).particles;
    write_text("s.json", EFFECTS(FIRE("'rate': 60, 'lifetime': 9") ", {'kind': 'water'}"));
    cr_assert_eq(lofx_scene_reload(scene, "s.json"), LOFX_OK, "%s", lofx_last_error(ctx));
    cr_expect(alive > 0 && alive == lofx_world_get_stats(lofx_scene_get_world(scene)).particles);
    cr_expect(lofx_scene_is_playing(scene, id) && playing("fire")->emitters->rate.min == 60);
    cr_expect(lofx_scene_has(scene, "mine") && lofx_scene_has(scene, "water"));
    cr_expect_not(lofx_scene_has(scene, "glow"));
}

SCENE_TEST(scene_load, a_broken_reload_keeps_the_last_good_version) {
    static const char *const broken[][3] = {
        {"s.json", "{'lofx_scene': 1, 'eff", "s.json: line 1"},
        {"s.json", "{'lofx_scene': 1, 'environment': {'up': [1, 0, 0]}, 'effects': []}",
         "s.json: "},
        {"fire.json", "{'lofx': 1, 'emitters': [{'rate': -1}]}", "fire.json: emitters[0].rate"},
        {"dot.png", "not a picture", "dot.png: "},
    };
    for (size_t i = 0; i < sizeof broken / sizeof *broken; i++) {
        set_up_scenes();
        load_scene(EFFECTS("{'kind': 'glow', 'strength': 0.25}, " FIRE("'rate': 50")));
        char before[1024];
        snprintf(before, sizeof before, "%s", scene_text());
        write_text("s.json", EFFECTS("{'kind': 'glow', 'strength': 0.5}, " FIRE("")));
        write_text(broken[i][0], json(broken[i][1]));
        cr_expect_neq(lofx_scene_reload(scene, "s.json"), LOFX_OK);
        expect_error(broken[i][2]);
        cr_expect_str_eq(scene_text(), before);
    }
}

SCENE_TEST(scene_load, a_tool_can_tell_a_scene_even_if_it_is_broken) {
    cr_expect(lofx_file_is_scene_memory(bytes_of(EFFECTS(""))));
    cr_expect(lofx_file_is_scene_memory(bytes_of(json("{'lofx_scene': 1, 'eff"))));
    cr_expect_not(lofx_file_is_scene_memory(bytes_of(EMITTER("'name': 'lofx_scene'"))));
    cr_expect_not(lofx_file_is_scene_memory((lofx_bytes){0}));
    write_text("s.json", json("\xEF\xBB\xBF{'lofx_scene': 1}"));
    cr_expect(lofx_file_is_scene(ctx, "s.json"));
    cr_expect_not(lofx_file_is_scene(ctx, "fire.json") || lofx_file_is_scene(ctx, "gone.json"));
    cr_expect_eq(lofx_last_result(ctx), LOFX_OK);
}

static bool load_set_save_and_reload(lofx_context *failing) {
    char text[1024];
    lofx_scene *made = lofx_scene_load(failing, "s.json");
    const bool ok = made && lofx_scene_set(made, "fire.smoke.texture", "dot.png") == LOFX_OK &&
                    lofx_scene_to_text(made, "fire/t.json", text, sizeof text) &&
                    lofx_scene_reload(made, "s.json") == LOFX_OK;
    lofx_scene_destroy(made);
    return ok;
}

SCENE_TEST(scene_load, a_refused_allocation_is_survived) {
    write_text("s.json", EFFECTS(FIRE("'rate': 5") ", {'kind': 'glow'}, {'kind': 'marks'}"));
    fail_each_allocation(load_set_save_and_reload);
}

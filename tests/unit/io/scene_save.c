#include "determinism/random_effect.h"
#include "scenes.h"

#include <string.h>

#define FIRE "{'name': 'fire', 'kind': 'particles', 'effect': 'fire.json'}"

static void set(const char *key, const char *text) {
    cr_assert_eq(lofx_scene_set(scene, key, json(text)), LOFX_OK, "%s", lofx_last_error(ctx));
}

static void expect_saved(const char *part) {
    cr_expect_not_null(strstr(scene_text(), json(part)), "no %s in\n%s", part, scene_text());
}

SCENE_TEST(scene_save, writes_only_what_differs_and_keeps_the_schema) {
    const char *text = json("{\n"
                            "  '$schema': 'scene.schema.json',\n"
                            "  'lofx_scene': 1,\n"
                            "  'environment': {\n"
                            "    'up': [0, 0, 1], 'wind': [1, 0, 0]\n"
                            "  },\n"
                            "  'preview': {'eye': [0, 2, 7]},\n"
                            "  'effects': [\n"
                            "    {'kind': 'water', 'tint': '#80c0ff'},\n"
                            "    " FIRE ",\n"
                            "    {'kind': 'beacon', 'power': 2, 'set': {'name': 'x'}},\n"
                            "    {'name': 'calm', 'kind': 'beacon', 'wind': [0, 0, 0]},\n"
                            "    {'kind': 'glow', 'enabled': false, 'layers': [1, 32]}\n"
                            "  ]\n"
                            "}\n");
    load_scene(text);
    cr_expect_str_eq(scene_text(), text);
    char moved[1024];
    cr_assert(lofx_scene_to_text(scene, "deep/t.json", moved, sizeof moved));
    cr_expect_not_null(strstr(moved, "\"../fire.json\""));
    cr_expect_eq(lofx_scene_to_text(scene, "t.json", moved, 8), 0);
    expect_error("t.json: the text needs");
}

SCENE_TEST(scene_save, a_flat_world_is_one_setting) {
    load_scene(json("{'lofx_scene': 1, 'environment': {'flat': {'view': 'top', "
                    "'pixels_per_meter': 10}}, 'effects': []}"));
    const lofx_environment *top = lofx_scene_get_environment(scene);
    cr_expect(top->up.z == -1 && top->floor.solid);
    cr_expect_float_eq(top->gravity.z, 98.1f, 0.01f);
    expect_saved("'view': 'top'");
    cr_expect(!strstr(scene_text(), "gravity") && !strstr(scene_text(), "floor") &&
              !strstr(scene_text(), "up"));
    set("scene.floor.solid", "false");
    expect_saved("'solid': false");
}

SCENE_TEST(scene_save, changes_to_particles_are_kept_apart_from_their_file) {
    load_scene(EFFECTS(FIRE));
    set("fire.rate", "50");
    set("fire.smoke.shape.type", "disc");
    set("fire.core.texture", "null");
    set("fire.prewarm", "1");
    set("fire.emitters[2].drag", "2");
    for (int round = 0; round < 2; round++) {
        expect_saved("'rate': 50");
        expect_saved("'smoke.shape': {'type': 'disc'}");
        expect_saved("'core.texture': null");
        expect_saved("'prewarm': 1");
        expect_saved("'emitters[2].drag': 2");
        load_scene(scene_text());
    }
    cr_expect_eq(playing("fire")->emitters[1].shape.radius, 3);
}

/* The scene's "fire" takes these emitters, and they must come back from its file. */
static void expect_emitters_kept(const lofx_emitter_desc *emitters, int count) {
    lofx_effect_desc changed = *playing("fire");
    changed.emitters = emitters;
    changed.emitter_count = count;
    lofx_particles_desc desc = *(const lofx_particles_desc *)entry_called("fire")->desc;
    desc.changed = &changed;
    cr_assert_eq(lofx_scene_set_desc(scene, "fire", &desc, true), LOFX_OK, "%s",
                 lofx_last_error(ctx));
    static char texts[2][LOFX_MAX_EFFECT_BYTES];
    cr_assert(lofx_effect_to_text(ctx, &changed, "e.json", texts[0], sizeof texts[0]));
    load_scene(scene_text());
    cr_assert(lofx_effect_to_text(ctx, playing("fire"), "e.json", texts[1], sizeof texts[1]));
    cr_assert_str_eq(texts[0], texts[1]);
}

SCENE_TEST(scene_save, any_change_to_any_emitters_comes_back) {
    load_scene(EFFECTS(FIRE));
    for (uint32_t seed = 1; seed <= 40; seed++) {
        lofx_effect *effect = random_effect(ctx, seed, seed % 2);
        cr_assert_not_null(effect);
        const lofx_effect_desc *desc = lofx_effect_get_desc(effect);
        expect_emitters_kept(desc->emitters, desc->emitter_count);
        lofx_effect_destroy(effect);
    }
}

SCENE_TEST(scene_save, awkward_names_stay_text_and_lead_to_the_right_emitter) {
    static const char *const names[] = {"a\"b\\", "a.b", "twin", "twin", "shape", "emitters[0]"};
    enum { COUNT = sizeof names / sizeof *names };
    static lofx_emitter_desc emitters[COUNT];
    for (int i = 0; i < COUNT; i++) {
        emitters[i] = lofx_emitter_defaults();
        memcpy(emitters[i].name, names[i], strlen(names[i]));
    }
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = emitters;
    desc.emitter_count = COUNT;
    char text[1024];
    cr_assert(lofx_effect_to_text(ctx, &desc, "fire.json", text, sizeof text));
    write_text("fire.json", text);
    load_scene(EFFECTS(FIRE ", {'kind': 'glow', 'name': '\\'\\n'}"));
    for (int i = 0; i < COUNT; i++) {
        emitters[i].rate = (lofx_range){(float)i + 1, 9};
    }
    expect_emitters_kept(emitters, COUNT);
    cr_expect(lofx_scene_has(scene, "\"\n"));
}

SCENE_TEST(scene_save, an_effect_made_in_code_has_no_name_to_save) {
    load_scene(EFFECTS(FIRE));
    lofx_particles_desc desc = {.effect = lofx_effect_create(ctx, playing("fire")), .instances = 1};
    cr_assert_eq(lofx_scene_add(scene, "mine", lofx_particles_kind(), &desc), LOFX_OK);
    lofx_effect_destroy(desc.effect);
    char text[1024];
    cr_expect_eq(lofx_scene_to_text(scene, "t.json", text, sizeof text), 0);
    expect_error("t.json: effects[1].effect: it was not loaded from a file");
}

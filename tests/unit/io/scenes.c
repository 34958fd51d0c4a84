#include "scenes.h"

#include <string.h>

lofx_scene *scene;

static const lofx_param beacon_rows[] = {
    {.name = "name", .type = LOFX_PARAM_NAME, .offset = offsetof(beacon_desc, name)},
    {.name = "power", .type = LOFX_PARAM_FLOAT, .offset = offsetof(beacon_desc, power), .max = 9},
    {.name = "cells",
     .type = LOFX_PARAM_INT,
     .offset = offsetof(beacon_desc, cells),
     .max = 9,
     .fixed = true},
    {.name = "wind",
     .type = LOFX_PARAM_VEC3,
     .offset = offsetof(beacon_desc, wind),
     .min = -9,
     .max = 9},
};

static void inherit_wind(void *desc, const lofx_environment *environment) {
    ((beacon_desc *)desc)->wind = environment->wind;
}

const lofx_kind beacon_kind = {
    .name = "beacon",
    .summary = "a game's own",
    .params = &(const lofx_param_table){beacon_rows, 4, sizeof(beacon_desc)},
    .size = sizeof(beacon_desc),
    .inherit = inherit_wind,
};

void set_up_scenes(void) {
    cr_assert_eq(lofx_kind_register(ctx, &beacon_kind), LOFX_OK);
    write_png("dot.png", 4, 4, 200);
    write_text("fire.json",
               json("{'lofx': 1, 'emitters': [{'name': 'core', 'rate': 1, 'texture': 'dot.png'},"
                    " {'name': 'smoke', 'rate': 2, 'shape': {'radius': 3}}, {'rate': 3}]}"));
}

void load_scene(const char *text) {
    write_text("s.json", text);
    lofx_scene_destroy(scene);
    scene = lofx_scene_load(ctx, "s.json");
    cr_assert_not_null(scene, "%s", lofx_last_error(ctx));
}

const lofx_scene_entry *entry_called(const char *name) {
    const lofx_scene_desc *desc = lofx_scene_get_desc(scene);
    int i = 0;
    while (i < desc->effect_count && strcmp(desc->effects[i].name, name) != 0) {
        i++;
    }
    cr_assert_lt(i, desc->effect_count, "there is no %s", name);
    return &desc->effects[i];
}

const lofx_effect_desc *playing(const char *name) {
    const lofx_particles *particles = lofx_scene_get_object(scene, name, lofx_particles_kind());
    cr_assert_not_null(particles);
    return lofx_effect_get_desc(lofx_particles_get_effect(particles));
}

const char *scene_text(void) {
    static char text[LOFX_MAX_EFFECT_BYTES];
    const size_t length = lofx_scene_to_text(scene, "s.json", text, sizeof text);
    cr_assert(length > 0 && length == strlen(text), "%s", lofx_last_error(ctx));
    return text;
}

void expect_error(const char *start) {
    cr_expect(strncmp(lofx_last_error(ctx), start, strlen(start)) == 0,
              "\nexpected: %s\n   found: %s", start, lofx_last_error(ctx));
}

#include "scenes/registry.h"

#include "maths.h"
#include "presets.h"
#include "report.h"

#include <string.h>
#include <unistd.h>

extern const scene_type pool_scene;
extern const scene_type preview_scene;
extern const scene_type showcase_scene;
extern const scene_type street_lamp_scene;
extern const scene_type skid_scene;
extern const scene_type statue_scene;
extern const scene_type miniature_scene;
extern const scene_type firefight_scene;
extern const scene_type wall_scene;

static const scene_type *const types[] = {
    &showcase_scene,    &miniature_scene, &firefight_scene, &pool_scene,
    &street_lamp_scene, &statue_scene,    &skid_scene,      &wall_scene,
};

int scene_type_count(void) { return COUNT_OF(types); }

const scene_type *scene_type_at(int index) { return types[index]; }

int catalogue_count(void) { return COUNT_OF(types) + preset_count(); }

const char *catalogue_name(int index) {
    return index < COUNT_OF(types) ? types[index]->name : preset_name(index - COUNT_OF(types));
}

int catalogue_find(const char *name) {
    int index = 0;
    while (index < catalogue_count() && strcmp(name, catalogue_name(index)) != 0) {
        index++;
    }
    return index;
}

scene *scene_open(lofx_context *ctx, const char *what, const scene_settings *settings) {
    const int index = catalogue_find(what);
    if (index < COUNT_OF(types)) {
        return scene_create(ctx, types[index], what, settings);
    }
    if (index < catalogue_count() || strpbrk(what, "./") || access(what, F_OK) == 0) {
        return scene_create(ctx, &preview_scene, what, settings);
    }
    suggestion search = {.typed = what};
    for (int i = 0; i < catalogue_count(); i++) {
        suggestion_offer(&search, catalogue_name(i));
    }
    report_unknown("scene, preset or file", &search);
    return NULL;
}

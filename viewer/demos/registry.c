#include "demos/registry.h"

#include "maths.h"
#include "overrides.h"
#include "presets.h"
#include "report.h"

#include <string.h>
#include <unistd.h>

extern const demo_type pool_demo;
extern const demo_type preview_demo;
extern const demo_type showcase_demo;
extern const demo_type street_lamp_demo;
extern const demo_type skid_demo;
extern const demo_type statue_demo;
extern const demo_type miniature_demo;
extern const demo_type firefight_demo;
extern const demo_type wall_demo;
extern const demo_type courtyard_demo;

static const demo_type *const types[] = {
    &showcase_demo, &miniature_demo, &firefight_demo, &pool_demo,      &street_lamp_demo,
    &statue_demo,   &skid_demo,      &wall_demo,      &courtyard_demo,
};

int demo_type_count(void) { return COUNT_OF(types); }

const demo_type *demo_type_at(int index) { return types[index]; }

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

const demo_type *demo_type_of(const char *what) {
    const int index = catalogue_find(what);
    return index < COUNT_OF(types) ? types[index] : &preview_demo;
}

/* Adds the demo's actor, if it has one, and applies --set. */
static plan *finish(lofx_context *ctx, const lofx_kind *actor, plan *loaded,
                    const demo_settings *settings) {
    if (loaded &&
        ((actor && !plan_add(loaded, &(lofx_scene_entry){.name = actor->name, .kind = actor})) ||
         !overrides_set(ctx, loaded, settings->set))) {
        plan_destroy(loaded);
        return NULL;
    }
    return loaded;
}

plan *demo_load_file(lofx_context *ctx, const demo_type *type, const char *path,
                     const demo_settings *settings) {
    return finish(ctx, type->actor, any_file_load(ctx, path), settings);
}

plan *demo_load_plan(lofx_context *ctx, const char *what, const demo_settings *settings) {
    const int index = catalogue_find(what);
    if (settings->edited) {
        return finish(ctx, NULL, settings->edited(settings->user), settings);
    }
    if (index < COUNT_OF(types)) {
        return finish(ctx, types[index]->actor, plan_from_scene(builtin_scene_load(ctx, what)),
                      settings);
    }
    if (index < catalogue_count()) {
        return finish(ctx, NULL, plan_from_effect(preset_or_file_load(ctx, what), what), settings);
    }
    if (strpbrk(what, "./") || access(what, F_OK) == 0) {
        return demo_load_file(ctx, &preview_demo, what, settings);
    }
    suggestion search = {.typed = what};
    for (int i = 0; i < catalogue_count(); i++) {
        suggestion_offer(&search, catalogue_name(i));
    }
    report_unknown("scene, preset or file", &search);
    return NULL;
}

demo *demo_open(lofx_context *ctx, const char *what, const demo_settings *settings) {
    return demo_create(ctx, demo_type_of(what), what, settings,
                       demo_load_plan(ctx, what, settings));
}

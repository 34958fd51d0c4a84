/* The page has no files and does not link lofx::io: its presets and scenes come from `lofx
 * export-c`. */
#include "presets.h"

#include "exported_presets.h"
#include "maths.h"
#include "overrides.h"
#include "report.h"

#include <string.h>

int preset_count(void) { return COUNT_OF(exported_presets) - 1; }

const char *preset_name(int index) { return exported_presets[index].name; }

lofx_effect *preset_or_file_load(lofx_context *ctx, const char *what) {
    for (int i = 0; i < preset_count(); i++) {
        if (strcmp(what, preset_name(i)) == 0) {
            return exported_presets[i].create(ctx);
        }
    }
    report("%s is not a preset", what);
    return NULL;
}

lofx_scene *builtin_scene_load(lofx_context *ctx, const char *name) {
    for (int i = 0; exported_presets_scenes[i].name; i++) {
        if (strcmp(name, exported_presets_scenes[i].name) == 0) {
            return exported_presets_scenes[i].create(ctx, NULL);
        }
    }
    report("%s is not a scene", name);
    return NULL;
}

plan *any_file_load(lofx_context *ctx, const char *path) {
    (void)ctx;
    report("cannot load %s without lofx::io", path);
    return NULL;
}

/* The page offers neither --set nor --without. */
static bool refuse_any(const char *const *list) {
    if (*list) {
        report("the page cannot apply %s", *list);
    }
    return !*list;
}

bool overrides_set(lofx_context *ctx, plan *target, const char *const *settings) {
    (void)ctx;
    (void)target;
    return refuse_any(settings);
}

bool overrides_leave_out(plan *target, const char *const *names, bool edited) {
    (void)edited;
    (void)target;
    return refuse_any(names);
}

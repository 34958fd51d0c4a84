#include "presets.h"

#include "import/import.h"
#include "maths.h"
#include "media.h"
#include "report.h"

#include <stdio.h>
#include <string.h>

static const char *const names[] = {
#include "preset_names.h"
};

int preset_count(void) { return COUNT_OF(names); }

const char *preset_name(int index) { return names[index]; }

bool builtin_find(const char *path, lofx_bytes *bytes) {
    const char *folder = strstr(path, BUILTIN_FOLDER);
    for (const media_file *file = media; folder && file->path; file++) {
        if (strcmp(file->path, folder + strlen(BUILTIN_FOLDER)) == 0) {
            *bytes = (lofx_bytes){file->data, file->size};
            return true;
        }
    }
    return false;
}

static bool open_embedded(void *user, const char *path, lofx_bytes *bytes) {
    (void)user;
    return builtin_find(path, bytes);
}

lofx_effect *effect_file_load(lofx_context *ctx, const char *path) {
    if (!import_recognises(path)) {
        return lofx_effect_load(ctx, path);
    }
    imported result = import_file(ctx, &(import_request){.path = path, .say = report_line});
    lofx_effect *effect = result.effect;
    result.effect = NULL;
    imported_free(&result);
    return effect;
}

lofx_effect *preset_or_file_load(lofx_context *ctx, const char *what) {
    char path[2 * LOFX_NAME_SIZE];
    snprintf(path, sizeof path, BUILTIN_FOLDER "presets/%s.json", what);
    lofx_bytes bytes;
    if (!open_embedded(NULL, path, &bytes)) {
        return effect_file_load(ctx, what);
    }
    return lofx_effect_load_memory(ctx, path, bytes, &(lofx_file_source){.open = open_embedded});
}

lofx_scene *builtin_scene_load(lofx_context *ctx, const char *name) {
    char path[2 * LOFX_NAME_SIZE];
    snprintf(path, sizeof path, BUILTIN_FOLDER "scenes/%s.json", name);
    lofx_bytes bytes;
    if (!open_embedded(NULL, path, &bytes)) {
        report("the program was built without %s", path);
        return NULL;
    }
    return lofx_scene_load_memory(ctx, path, bytes, &(lofx_file_source){.open = open_embedded});
}

plan *any_file_load(lofx_context *ctx, const char *path) {
    return lofx_file_is_scene(ctx, path) ? plan_from_scene(lofx_scene_load(ctx, path))
                                         : plan_from_effect(effect_file_load(ctx, path), path);
}

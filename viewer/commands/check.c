#include "commands/command.h"
#include "presets.h"
#include "report.h"

#include <lofx/io.h>
#include <lofx/particles.h>

#include <limits.h>
#include <stdio.h>
#include <string.h>

enum { KEY_SIZE = 256 };

typedef struct scene_file {
    const char *path;
    const lofx_scene_desc *desc;
} scene_file;

/* It is no error, because the game may add that effect after it loads the scene. */
static void warn_if_absent(const scene_file *file, const char *key, const char *name) {
    suggestion search = {.typed = name};
    for (int i = 0; i < file->desc->effect_count; i++) {
        suggestion_offer(&search, file->desc->effects[i].name);
        if (strcmp(file->desc->effects[i].name, name) == 0) {
            return;
        }
    }
    char text[4 * KEY_SIZE];
    snprintf(text, sizeof text, "%s: the scene has no effect called \"%s\"; the nearest is \"%s\"",
             key, name, search.nearest);
    /* Names from a file must not steer a terminal. */
    for (char *letter = text; *letter; letter++) {
        if ((unsigned char)*letter < ' ') {
            *letter = '?';
        }
    }
    report("%s: warning: %s", file->path, text);
}

/* A parameter called "play" names an effect of the scene, in a cue, a composite or a trigger. */
static void check_names(const scene_file *file, const char *prefix, const lofx_param_table *table,
                        const char *desc) {
    for (const lofx_param *param = table->params; param < table->params + table->count; param++) {
        const char *value = desc + param->offset;
        char key[KEY_SIZE];
        snprintf(key, sizeof key, "%s.%s", prefix, param->name);
        if (param->type == LOFX_PARAM_NAME && strcmp(param->name, "play") == 0 && *value) {
            warn_if_absent(file, key, value);
        } else if (param->type == LOFX_PARAM_GROUP) {
            check_names(file, key, param->table, value);
        } else if (param->type == LOFX_PARAM_LIST) {
            for (int i = 0; i < *(const int *)(desc + param->count_offset); i++) {
                snprintf(key, sizeof key, "%s.%s[%d]", prefix, param->name, i);
                check_names(file, key, param->table, value + (size_t)i * param->table->size);
            }
        }
    }
}

static void check_entry(const scene_file *file, const lofx_scene_entry *entry) {
    check_names(file, entry->name, entry->kind->params, entry->desc);
    if (entry->kind != lofx_particles_kind()) {
        return;
    }
    const lofx_particles_desc *particles = entry->desc;
    const lofx_effect_desc *effect =
        particles->changed ? particles->changed : lofx_effect_get_desc(particles->effect);
    for (int i = 0; i < effect->emitter_count; i++) {
        char key[KEY_SIZE];
        snprintf(key, sizeof key, "%s.emitters[%d]", entry->name, i);
        check_names(file, key, lofx_emitter_params(), (const char *)&effect->emitters[i]);
    }
}

static bool check_scene(lofx_context *ctx, const char *path) {
    lofx_scene *scene = lofx_scene_load(ctx, path);
    if (!scene) {
        return false;
    }
    const scene_file file = {path, lofx_scene_get_desc(scene)};
    for (int i = 0; i < file.desc->effect_count; i++) {
        check_entry(&file, &file.desc->effects[i]);
    }
    lofx_scene_destroy(scene);
    return true;
}

static bool check_effect(lofx_context *ctx, const char *path) {
    lofx_effect *effect = effect_file_load(ctx, path);
    const bool valid = effect != NULL;
    lofx_effect_destroy(effect);
    return valid;
}

static bool run(lofx_context *ctx, const options *given) {
    bool all_valid = true;
    for (int i = 0; i < given->operand_count; i++) {
        const char *path = given->operands[i];
        const bool valid =
            lofx_file_is_scene(ctx, path) ? check_scene(ctx, path) : check_effect(ctx, path);
        if (valid) {
            printf("%s: ok\n", path);
        }
        all_valid = all_valid && valid;
    }
    return all_valid;
}

const command check_command = {
    .name = "check",
    .usage = "FILE...",
    .summary = "Checks effect files and scene files for errors",
    .details =
        "Each file is loaded as a game would load it, with every file that it refers to. The\n"
        "exit status is 1 if any fails to load. You get a warning if a cue, a composite or a\n"
        "trigger plays an effect that is not in its scene.\n\n"
        "Example:\n"
        "  lofx check effects/*.json\n",
    .least_operands = 1,
    .most_operands = INT_MAX,
    .run = run,
};

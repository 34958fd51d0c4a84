#include "commands/command.h"
#include "export/c_source.h"
#include "inputs.h"
#include "output.h"
#include "presets.h"
#include "report.h"

#include <lofx/io.h>

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* "effects/big fire.json" is called "big_fire". Nothing else of the path reaches the C file. */
static void name_after(c_export *exported, const char *what) {
    const char *slash = strrchr(what, '/');
    const char *file = slash ? slash + 1 : what;
    snprintf(exported->name, sizeof exported->name, "%.*s", output_stem_length(file), file);
    for (char *c = exported->name; *c; c++) {
        if (!isalnum((unsigned char)*c)) {
            *c = '_';
        }
    }
}

static bool is_preset(const char *what) {
    bool found = false;
    for (int i = 0; i < preset_count(); i++) {
        found = found || strcmp(what, preset_name(i)) == 0;
    }
    return found;
}

static bool load(lofx_context *ctx, char **whats, c_export *exports, int index) {
    c_export *exported = &exports[index];
    const bool is_scene = !is_preset(whats[index]) && lofx_file_is_scene(ctx, whats[index]);
    name_after(exported, whats[index]);
    for (int i = 0; i < index; i++) {
        if (strcmp(exports[i].name, exported->name) == 0 &&
            is_scene == (exports[i].scene != NULL)) {
            report("%s and %s would both be create_%s_%s(): rename one", whats[i], whats[index],
                   exported->name, is_scene ? "scene" : "effect");
            return false;
        }
    }
    if (is_scene) {
        exported->scene = lofx_scene_load(ctx, whats[index]);
    } else {
        exported->effect = preset_or_file_load(ctx, whats[index]);
    }
    return exported->scene || exported->effect;
}

typedef struct export_list {
    const c_export *exports;
    int count;
} export_list;

static bool print_source(FILE *out, const void *user) {
    const export_list *list = user;
    return c_source_write(out, list->exports, list->count);
}

static bool spares_inputs(const options *given) {
    inputs read = {0};
    for (int i = 0; i < given->operand_count; i++) {
        inputs_add_effect(&read, given->operands[i]);
    }
    const bool spared = inputs_spare(&read, given->output);
    inputs_destroy(&read);
    return spared;
}

static bool run(lofx_context *ctx, const options *given) {
    const int count = given->operand_count;
    c_export *exports = calloc((size_t)count, sizeof *exports);
    if (!exports) {
        report("out of memory for %s", given->output);
        return false;
    }
    bool ok = spares_inputs(given);
    for (int i = 0; ok && i < count; i++) {
        ok = load(ctx, given->operands, exports, i);
    }
    ok = ok && output_print(given->output, print_source, &(export_list){exports, count});
    for (int i = 0; i < count; i++) {
        lofx_effect_destroy(exports[i].effect);
        lofx_scene_destroy(exports[i].scene);
    }
    free(exports);
    return ok;
}

const command export_c_command = {
    .name = "export-c",
    .usage = "WHAT... -o OUT.c",
    .summary = "Exports effects, scenes and their textures as a C file",
    .details =
        "Each WHAT is a preset, an effect file or a scene file. If it is called NAME, the C\n"
        "file defines one of these functions, which need only the core library, lofx::lofx:\n"
        "  lofx_effect *create_NAME_effect(lofx_context *ctx)\n"
        "  lofx_scene *create_NAME_scene(lofx_context *ctx, const lofx_scene_desc *settings)\n"
        "Export your effects in one command, so that a shared texture is stored only once.\n\n"
        "Example:\n"
        "  lofx export-c sparks smoke effects/portal.json -o effects.c\n",
    .least_operands = 1,
    .most_operands = C_SOURCE_MAX_PARTS,
    .accepted = OPTION_OUTPUT,
    .required = OPTION_OUTPUT,
    .run = run,
};

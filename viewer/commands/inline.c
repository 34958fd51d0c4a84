#include "commands/command.h"
#include "inputs.h"
#include "output.h"
#include "presets.h"
#include "report.h"

#include <lofx/io.h>

#include <stdlib.h>
#include <string.h>

/* A copy of a model has no path, so it is saved as arrays. The context frees the copies. */
static bool copy_models(lofx_context *ctx, const lofx_param_table *table, char *desc) {
    bool ok = true;
    for (const lofx_param *p = table->params; ok && p < table->params + table->count; p++) {
        void *value = desc + p->offset;
        lofx_model **model = value;
        if (p->type == LOFX_PARAM_GROUP) {
            ok = copy_models(ctx, p->table, value);
        } else if (p->type == LOFX_PARAM_MODEL && *model) {
            *model = lofx_model_create(ctx, lofx_model_get_geometry(*model));
            ok = *model != NULL;
        }
    }
    return ok;
}

static bool save_inline(lofx_context *ctx, lofx_effect_desc desc, const char *path) {
    lofx_emitter_desc *emitters = calloc((size_t)desc.emitter_count, sizeof *emitters);
    if (!emitters) {
        report("out of memory for %s", path);
        return false;
    }
    desc.emitters = memcpy(emitters, desc.emitters, (size_t)desc.emitter_count * sizeof *emitters);
    bool ok = true;
    for (int i = 0; ok && i < desc.emitter_count; i++) {
        ok = copy_models(ctx, lofx_emitter_params(), (char *)&emitters[i]);
    }
    ok = ok && output_effect(ctx, &desc, path);
    free(emitters);
    return ok;
}

static bool run(lofx_context *ctx, const options *given) {
    const char *path = given->operands[0];
    if (lofx_file_is_scene(ctx, path)) {
        report("%s is a scene; run this on each effect file that it names", path);
        return false;
    }
    inputs read = {0};
    inputs_add_effect(&read, path);
    lofx_effect *effect = inputs_spare(&read, given->output) ? effect_file_load(ctx, path) : NULL;
    const bool ok = effect && save_inline(ctx, *lofx_effect_get_desc(effect), given->output);
    lofx_effect_destroy(effect);
    inputs_destroy(&read);
    return ok;
}

const command inline_command = {
    .name = "inline",
    .usage = "FILE -o OUT.json",
    .summary = "Embeds an effect's OBJ models in its effect file",
    .details =
        "It replaces the path of each OBJ file with that model's vertex arrays, so that a game\n"
        "or a web page can load the effect without lofx::models. Textures and sub-effects stay\n"
        "in their own files. The result must fit in 1 MiB.\n\n"
        "Example:\n"
        "  lofx inline effects/rocks.json -o web/rocks.json\n",
    .least_operands = 1,
    .most_operands = 1,
    .accepted = OPTION_OUTPUT,
    .required = OPTION_OUTPUT,
    .run = run,
};

#include "draw/program.h"

#include "core/resource.h"

struct lofx_program {
    lofx_resource resource;
    lofx_program_info info;
};

static lofx_result check_desc(lofx_context *ctx, const lofx_program_desc *desc) {
    if (!desc->name || !desc->vertex || !desc->fragment) {
        return lofx_fail(ctx, LOFX_ERROR_INVALID, "a program needs a name and both its shaders");
    }
    for (int i = 0; i < LOFX_MAX_UNIFORMS && desc->uniforms[i].name; i++) {
        const lofx_uniform *uniform = &desc->uniforms[i];
        const bool vector = uniform->components >= 1 && uniform->components <= 4;
        const bool matrix = uniform->components == 9 || uniform->components == 16;
        if (!(vector || matrix) || uniform->count < 0) {
            return lofx_fail(ctx, LOFX_ERROR_INVALID,
                             "program \"%s\": %s needs 1, 2, 3, 4, 9 or 16 components, and a count "
                             "that is not negative",
                             desc->name, uniform->name);
        }
    }
    return LOFX_OK;
}

lofx_program *lofx_program_create(lofx_context *ctx, const lofx_program_desc *desc) {
    if (check_desc(ctx, desc) != LOFX_OK) {
        return NULL;
    }
    lofx_program *program = lofx_resource_create(ctx, sizeof *program);
    if (program) {
        program->resource.kind = LOFX_RESOURCE_PROGRAM;
        program->info = (lofx_program_info){.id = program->resource.id, .desc = *desc};
    }
    return program;
}

lofx_program *lofx_program_share(lofx_context *ctx, const lofx_program_desc *desc) {
    const uint64_t key = (uintptr_t)desc;
    lofx_program *program = lofx_resource_find(ctx, LOFX_PROGRAM_KEY, key);
    program = program ? program : lofx_program_create(ctx, desc);
    if (program) {
        program->resource.key = key;
        program->resource.key_kind = LOFX_PROGRAM_KEY;
    }
    return program;
}

void lofx_program_destroy(lofx_program *program) { lofx_resource_release(program); }

const lofx_program_info *lofx_program_get_info(const lofx_program *program) {
    return &program->info;
}

void lofx_program_reject(lofx_program *program) { program->info.rejected = true; }

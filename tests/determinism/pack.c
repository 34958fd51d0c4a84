#include "determinism/pack.h"

#include <stdlib.h>

#ifdef PACK_WITH_IO
#include <lofx/io.h>
#endif

/* One walk over the tables both writes and reads, so the two cannot disagree. */
typedef struct stream {
    lofx_context *ctx;
    FILE *file;
    bool writing;
} stream;

static bool carry(const stream *s, void *value, size_t size) {
    return (s->writing ? fwrite(value, size, 1, s->file) : fread(value, size, 1, s->file)) == 1;
}

static bool carry_effect(const stream *s, lofx_effect **effect);

static bool carry_table(const stream *s, const lofx_param_table *table, char *desc) {
    static const size_t sizes[] = {
        [LOFX_PARAM_BOOL] = 1,
        [LOFX_PARAM_INT] = 4,
        [LOFX_PARAM_ENUM] = 4,
        [LOFX_PARAM_FLOAT] = 4,
        [LOFX_PARAM_RANGE] = 8,
        [LOFX_PARAM_VEC3] = 12,
        [LOFX_PARAM_RECT] = 16,
        [LOFX_PARAM_COLOR] = 16,
        [LOFX_PARAM_CURVE] = sizeof(lofx_curve),
        [LOFX_PARAM_GRADIENT] = sizeof(lofx_gradient),
        [LOFX_PARAM_NAME] = LOFX_NAME_SIZE,
    };
    bool ok = true;
    for (const lofx_param *param = table->params; ok && param < table->params + table->count;
         param++) {
        void *value = desc + param->offset;
        if (param->type == LOFX_PARAM_EFFECT) {
            ok = carry_effect(s, value);
        } else if (param->type == LOFX_PARAM_GROUP) {
            ok = carry_table(s, param->table, value);
        } else if (param->type == LOFX_PARAM_LIST) {
            ok = carry(s, desc + param->count_offset, sizeof(int)) &&
                 carry(s, value, param->table->size * (size_t)param->max);
        } else if (param->type != LOFX_PARAM_TEXTURE) {
            ok = carry(s, value, sizes[param->type]);
        }
    }
    return ok;
}

/* A missing effect has no emitters. */
static bool carry_effect(const stream *s, lofx_effect **effect) {
    lofx_effect_desc desc = *effect ? *lofx_effect_get_desc(*effect) : lofx_effect_defaults();
    lofx_emitter_desc *emitters = calloc(LOFX_MAX_EMITTERS, sizeof *emitters);
    bool ok = emitters && carry(s, &desc.emitter_count, sizeof(int)) &&
              carry_table(s, lofx_effect_params(), (char *)&desc);
    for (int i = 0; ok && i < desc.emitter_count; i++) {
        emitters[i] = *effect ? desc.emitters[i] : lofx_emitter_defaults();
        ok = carry_table(s, lofx_emitter_params(), (char *)&emitters[i]);
    }
    if (ok && !s->writing && desc.emitter_count > 0) {
        desc.emitters = emitters;
        *effect = lofx_effect_create(s->ctx, &desc);
        ok = *effect != NULL;
    }
    free(emitters);
    return ok;
}

bool pack_files(FILE *out, char **paths, int count) {
    const stream s = {lofx_context_create(NULL), out, true};
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        lofx_effect *effect = NULL;
#ifdef PACK_WITH_IO
        effect = lofx_effect_load(s.ctx, paths[i]);
#endif
        ok = effect && carry_effect(&s, &effect);
        if (!ok) {
            fprintf(stderr, "cannot pack %s: %s\n", paths[i], lofx_last_error(s.ctx));
        }
    }
    lofx_context_destroy(s.ctx);
    return ok;
}

lofx_effect *unpack_effect(lofx_context *ctx, FILE *in) {
    lofx_effect *effect = NULL;
    carry_effect(&(stream){ctx, in, false}, &effect);
    return effect;
}

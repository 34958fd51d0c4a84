#include "edit/mixer.h"

#include "edit/emitters.h"
#include "edit/outline.h"

bool mixer_is_on(const sheet *page, int emitter, mixer_switch which) {
    return page->switches[page->tags.of[emitter]][which];
}

void mixer_flip(document *doc, sheet *page, int emitter, mixer_switch which) {
    page->switches[page->tags.of[emitter]][which] = !mixer_is_on(page, emitter, which);
    page->revision = ++doc->revision;
}

bool mixer_shows(const sheet *page, int emitter) {
    for (int i = 0; i < emitters_count(page); i++) {
        if (mixer_is_on(page, i, MIXER_SOLO)) {
            return mixer_is_on(page, emitter, MIXER_SOLO);
        }
    }
    return !mixer_is_on(page, emitter, MIXER_MUTE);
}

/* Clears every colour over life, and takes away the sub-effects. */
static void clear_colors(const lofx_param_table *table, char *owner) {
    for (const lofx_param *param = table->params; param < table->params + table->count; param++) {
        void *value = owner + param->offset;
        if (param->type == LOFX_PARAM_GROUP) {
            clear_colors(param->table, value);
        } else if (param->type == LOFX_PARAM_GRADIENT) {
            *(lofx_gradient *)value = (lofx_gradient){.key_count = 0};
        } else if (param->type == LOFX_PARAM_EFFECT) {
            lofx_effect_destroy(*(lofx_effect **)value);
            *(lofx_effect **)value = NULL;
        }
    }
}

static void hide(lofx_emitter_desc *emitter) {
    clear_colors(lofx_emitter_params(), (char *)emitter);
    emitter->size = emitter->height = (lofx_curve){.key_count = 0};
    emitter->variance = (lofx_variance){.start_size = 0};
}

void mixer_apply(const document *doc, plan *shown) {
    const outline *list = edition_desc(&doc->outline->current);
    for (int i = 0; i < list->count; i++) {
        const sheet *page = &doc->sheets[list->rows[i].sheet];
        const plan_effect *effect = &shown->effects[i];
        for (int k = 0; effect->particles && k < effect->particles->emitter_count; k++) {
            if (!mixer_shows(page, k)) {
                hide(&effect->emitters[k]);
            }
        }
    }
}

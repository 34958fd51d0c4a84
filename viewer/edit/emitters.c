#include "edit/emitters.h"

#include "edit/names.h"
#include "maths.h"

#include <stdio.h>

int emitters_count(const sheet *page) {
    return ((const lofx_effect_desc *)page->draft)->emitter_count;
}

static bool has_name(const lofx_emitter_desc *emitters, int count, const char *name) {
    for (int i = 0; i < count; i++) {
        if (strcmp(emitters[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* The field in which the emitter's trigger of that number names another; NULL past the last. */
static char *trigger_name(const lofx_emitter_desc *emitter, int number) {
    const lofx_param_table *table = lofx_emitter_params();
    const lofx_param_table *trigger = lofx_params_find(table, "on_birth")->table;
    for (const lofx_param *param = table->params; param < table->params + table->count; param++) {
        if (param->table == trigger && number-- == 0) {
            return (char *)emitter + param->offset + offsetof(lofx_trigger, emitter);
        }
    }
    return NULL;
}

bool emitter_sets_off(const lofx_emitter_desc *parent, const lofx_emitter_desc *child) {
    for (int i = 0; *child->name && trigger_name(parent, i); i++) {
        if (strcmp(trigger_name(parent, i), child->name) == 0) {
            return true;
        }
    }
    return *parent->name && strcmp(child->trail.follows, parent->name) == 0;
}

static void rename_among(lofx_emitter_desc *emitters, int count, int index, const char *name) {
    char *old = emitters[index].name;
    for (int i = 0; *old && i < count; i++) {
        if (strcmp(emitters[i].trail.follows, old) == 0) {
            snprintf(emitters[i].trail.follows, LOFX_NAME_SIZE, "%s", name);
        }
        for (int k = 0; trigger_name(&emitters[i], k); k++) {
            if (strcmp(trigger_name(&emitters[i], k), old) == 0) {
                snprintf(trigger_name(&emitters[i], k), LOFX_NAME_SIZE, "%s", name);
            }
        }
    }
    snprintf(old, LOFX_NAME_SIZE, "%s", name);
}

lofx_emitter_desc emitter_plain(const lofx_preview *hint) {
    const float unit = glms_vec3_distance(from_lofx(hint->eye), from_lofx(hint->target)) / 5;
    lofx_emitter_desc fountain = lofx_emitter_defaults();
    snprintf(fountain.name, sizeof fountain.name, "emitter");
    fountain.rate = (lofx_range){30, 30};
    fountain.spread = (lofx_range){20, 20};
    fountain.speed.value = (lofx_range){roundf(unit * 10) / 10, roundf(unit * 15) / 10};
    fountain.size.value.min = fountain.size.value.max = roundf(unit * 10) / 100;
    fountain.planar = hint->flat;
    return fountain;
}

void emitters_add_family(sheet *page, lofx_emitter_desc *family, int count) {
    lofx_effect_desc *draft = page->draft;
    for (int i = 0; i < count; i++) {
        char name[LOFX_NAME_SIZE];
        memcpy(name, family[i].name, sizeof name);
        for (int number = 2; has_name(page->emitters, draft->emitter_count, name) ||
                             (number > 2 && has_name(family, count, name));
             number++) {
            name_numbered(name, family[i].name, number);
        }
        rename_among(family, count, i, name);
    }
    for (int i = 0; i < count; i++) {
        memset(page->switches[page->tags.of[draft->emitter_count]], 0, sizeof *page->switches);
        page->emitters[draft->emitter_count++] = family[i];
    }
}

int emitters_add(sheet *page, const lofx_emitter_desc *model) {
    const lofx_effect_desc *draft = page->draft;
    if (draft->emitter_count < LOFX_MAX_EMITTERS) {
        lofx_emitter_desc added = model ? *model : emitter_plain(&draft->preview);
        emitters_add_family(page, &added, 1);
    }
    return draft->emitter_count - 1;
}

void emitters_rename(sheet *page, int index, const char *name) {
    rename_among(page->emitters, emitters_count(page), index, name);
}

int emitters_remove(sheet *page, int index) {
    lofx_effect_desc *draft = page->draft;
    if (draft->emitter_count > 1) {
        emitters_rename(page, index, "");
        draft->emitter_count--;
        uint8_t *tags = page->tags.of;
        const uint8_t freed = tags[index];
        memmove(tags + index, tags + index + 1, (size_t)(LOFX_MAX_EMITTERS - 1 - index));
        tags[LOFX_MAX_EMITTERS - 1] = freed;
        memmove(&page->emitters[index], &page->emitters[index + 1],
                (size_t)(draft->emitter_count - index) * sizeof *page->emitters);
    }
    return index < draft->emitter_count ? index : index - 1;
}

int emitters_move(sheet *page, int index, int step) {
    const int other = index + step;
    if (other < 0 || other >= emitters_count(page)) {
        return index;
    }
    const lofx_emitter_desc moved = page->emitters[index];
    page->emitters[index] = page->emitters[other];
    page->emitters[other] = moved;
    const uint8_t tag = page->tags.of[index];
    page->tags.of[index] = page->tags.of[other];
    page->tags.of[other] = tag;
    return other;
}

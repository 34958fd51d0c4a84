#include "edit/emitters.h"

#include "maths.h"

#include <stdio.h>

int emitters_count(const sheet *page) {
    return ((const lofx_effect_desc *)page->draft)->emitter_count;
}

static int count_named(const sheet *page, const char *name) {
    int count = 0;
    for (int i = 0; i < emitters_count(page); i++) {
        count += strcmp(page->emitters[i].name, name) == 0;
    }
    return count;
}

/* Sized to the preview, so that it shows whatever the unit of length. */
static lofx_emitter_desc small_fountain(const lofx_preview *hint) {
    const float unit = glms_vec3_distance(from_lofx(hint->eye), from_lofx(hint->target)) / 5;
    lofx_emitter_desc fountain = lofx_emitter_defaults();
    snprintf(fountain.name, sizeof fountain.name, "emitter");
    fountain.rate = (lofx_range){30, 30};
    fountain.spread = (lofx_range){20, 20};
    fountain.speed.value = (lofx_range){roundf(unit * 10) / 10, roundf(unit * 15) / 10};
    fountain.size.value.min = fountain.size.value.max = roundf(unit * 10) / 100;
    return fountain;
}

int emitters_add(sheet *page, const lofx_emitter_desc *model) {
    lofx_effect_desc *draft = page->draft;
    if (draft->emitter_count < LOFX_MAX_EMITTERS) {
        const lofx_emitter_desc source = model ? *model : small_fountain(&draft->preview);
        lofx_emitter_desc *added = &page->emitters[draft->emitter_count];
        *added = source;
        for (int number = 2; count_named(page, added->name) > 0; number++) {
            snprintf(added->name, sizeof added->name, "%.48s_%d", source.name, number);
        }
        draft->emitter_count++;
    }
    return draft->emitter_count - 1;
}

void emitters_rename(sheet *page, int index, const char *name) {
    char *old = page->emitters[index].name;
    for (int i = 0; *old && i < emitters_count(page); i++) {
        lofx_emitter_desc *each = &page->emitters[i];
        lofx_trigger *triggers[] = {&each->on_birth, &each->on_hit, &each->on_death,
                                    &each->on_arrival};
        for (int k = 0; k < COUNT_OF(triggers); k++) {
            if (strcmp(triggers[k]->emitter, old) == 0) {
                snprintf(triggers[k]->emitter, LOFX_NAME_SIZE, "%s", name);
            }
        }
    }
    snprintf(old, LOFX_NAME_SIZE, "%s", name);
}

int emitters_remove(sheet *page, int index) {
    lofx_effect_desc *draft = page->draft;
    if (draft->emitter_count > 1) {
        emitters_rename(page, index, "");
        draft->emitter_count--;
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
    return other;
}

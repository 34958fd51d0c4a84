#include "edit/clipboard.h"

#include "edit/bundle.h"
#include "edit/emitters.h"
#include "edit/files.h"
#include "edit/state.h"
#include "edit/textures.h"
#include "edit/values.h"
#include "presets.h"
#include "report.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void find_stash(path_text stash) {
    if (!state_path(stash, "clipboard")) {
        *stash = 0;
    }
}

static void mark_family(const sheet *page, int index, bool marked[LOFX_MAX_EMITTERS]) {
    marked[index] = true;
    for (int i = 0; i < emitters_count(page); i++) {
        if (!marked[i] && emitter_sets_off(&page->emitters[index], &page->emitters[i])) {
            mark_family(page, i, marked);
        }
    }
}

static const lofx_value_desc *find_value(const lofx_effect_desc *desc, const char *name) {
    for (int i = 0; i < desc->value_count; i++) {
        if (strcmp(desc->values[i].name, name) == 0) {
            return &desc->values[i];
        }
    }
    return NULL;
}

/* Gives `to` the values that an emitter of `from` maps. False if they do not fit. */
static bool take_values(lofx_effect_desc *to, const lofx_effect_desc *from,
                        const lofx_emitter_desc *emitter) {
    for (int i = 0; i < emitter->mapping_count; i++) {
        const lofx_value_desc *value = find_value(from, emitter->mappings[i].value);
        if (value && !find_value(to, value->name)) {
            if (to->value_count == LOFX_MAX_VALUES) {
                report("no room for the value \"%s\": an effect has %d at most", value->name,
                       LOFX_MAX_VALUES);
                return false;
            }
            to->values[to->value_count++] = *value;
        }
    }
    return true;
}

/* A trail that is copied without the emitter that it follows then follows none. */
static void leave_parents(lofx_emitter_desc *emitters, int count) {
    for (int i = 0; i < count; i++) {
        bool found = false;
        for (int k = 0; k < count; k++) {
            found = found || strcmp(emitters[k].name, emitters[i].trail.follows) == 0;
        }
        if (!found) {
            *emitters[i].trail.follows = 0;
        }
    }
}

char *clipboard_copy(lofx_context *ctx, const sheet *page, int index) {
    lofx_emitter_desc *emitters = calloc(LOFX_MAX_EMITTERS, sizeof *emitters);
    if (!emitters) {
        report("out of memory for the clipboard");
        return NULL;
    }
    bool marked[LOFX_MAX_EMITTERS] = {false};
    mark_family(page, index, marked);
    lofx_effect_desc part = lofx_effect_defaults();
    part.emitters = emitters;
    for (int i = 0; i < emitters_count(page); i++) {
        if (marked[i]) {
            emitters[part.emitter_count++] = page->emitters[i];
            take_values(&part, page->draft, &page->emitters[i]);
        }
    }
    leave_parents(emitters, part.emitter_count);
    path_text stash;
    find_stash(stash);
    char *text = bundle_effect(ctx, &part, stash);
    free(emitters);
    return text;
}

static bool print_path(void *user, lofx_param_type type, void *field) {
    if (type == LOFX_PARAM_TEXTURE) {
        fprintf(user, "%s%c", value_file(type, field), 0);
    }
    return true;
}

/* A texture takes the path of the last equal file that was loaded. The document's own are loaded
   again afterwards, or it would come to name the files of the effect that was copied. */
static plan *load_beside(document *doc, const char *text) {
    char *paths = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&paths, &size);
    if (!out) {
        report("out of memory for the clipboard");
        return NULL;
    }
    for (const sheet *page = doc->sheets; page < doc->sheets + doc->sheet_count; page++) {
        sheet_visit_files(page, print_path, out);
    }
    fclose(out);
    path_text stash;
    find_stash(stash);
    plan *loaded = bundle_load(doc->ctx, "clipboard", text, stash);
    for (size_t at = 0; paths && at < size; at += strlen(paths + at) + 1) {
        if (file_stamp(paths + at) || builtin_find(paths + at, &(lofx_bytes){0})) {
            lofx_texture_destroy(texture_load(doc->ctx, paths + at));
        }
    }
    free(paths);
    return loaded;
}

static bool append(sheet *page, const plan_effect *pasted) {
    const int count = pasted->particles->emitter_count;
    if (emitters_count(page) + count > LOFX_MAX_EMITTERS) {
        report("no room for %d more emitters: an effect has %d at most", count, LOFX_MAX_EMITTERS);
        return false;
    }
    lofx_effect_desc widened = *(const lofx_effect_desc *)page->draft;
    for (int i = 0; i < count; i++) {
        if (!take_values(&widened, pasted->particles, &pasted->emitters[i])) {
            return false;
        }
    }
    *(lofx_effect_desc *)page->draft = widened;
    emitters_add_family(page, pasted->emitters, count);
    return true;
}

int clipboard_paste(document *doc, sheet *page, const char *text) {
    if (!text || !strstr(text, "\"emitters\"")) {
        report("the clipboard holds no emitter: copy one first");
        return -1;
    }
    const int first = emitters_count(page);
    plan *pasted = load_beside(doc, text);
    if (pasted && !pasted->lone) {
        report("the clipboard holds a scene, and only emitters can be pasted");
    }
    const bool taken =
        pasted && pasted->lone && append(page, pasted->effects) && document_commit(doc, page);
    plan_destroy(pasted);
    return taken ? first : -1;
}

#include "edit/files.h"

#include "edit/emitters.h"
#include "maths.h"
#include "output.h"
#include "picture.h"
#include "report.h"

#include <lofx/io.h>

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>

enum { TRIGGERS = 3 };

static uint64_t mix(uint64_t stamp, uint64_t more) { return stamp * 0x100000001b3 + more; }

uint64_t file_stamp(const char *path) {
    struct stat file;
    if (!path || stat(path, &file) != 0) {
        return 0;
    }
    const uint64_t when = mix((uint64_t)file.st_mtim.tv_sec, (uint64_t)file.st_mtim.tv_nsec);
    return mix(mix(when, file.st_ino), (uint64_t)file.st_size);
}

typedef struct effect_set {
    const lofx_effect *effects[LOFX_MAX_LOAD_FILES];
    int count;
} effect_set;

static bool is_new_to(effect_set *seen, const lofx_effect *effect) {
    for (int i = 0; i < seen->count; i++) {
        if (seen->effects[i] == effect) {
            return false;
        }
    }
    const bool fits = seen->count < COUNT_OF(seen->effects);
    if (fits) {
        seen->effects[seen->count++] = effect;
    }
    return fits;
}

/* Each sub-effect is visited once, however often it is named. */
static uint64_t stamp_unseen(const lofx_effect_desc *desc, effect_set *seen) {
    uint64_t stamp = 0;
    for (int i = 0; i < desc->emitter_count; i++) {
        const lofx_emitter_desc *each = &desc->emitters[i];
        stamp += each->texture ? file_stamp(lofx_texture_get_path(each->texture)) : 0;
        const lofx_effect *subs[] = {each->on_birth.effect, each->on_hit.effect,
                                     each->on_death.effect};
        for (int k = 0; k < TRIGGERS; k++) {
            if (subs[k] && is_new_to(seen, subs[k])) {
                stamp += file_stamp(lofx_effect_get_path(subs[k])) +
                         stamp_unseen(lofx_effect_get_desc(subs[k]), seen);
            }
        }
    }
    return stamp;
}

uint64_t named_stamp(const lofx_effect_desc *desc) {
    return stamp_unseen(desc, &(effect_set){.count = 0});
}

/* The draft borrows what is loaded until `keep` has made an edition of it. */
static bool load_into(document *doc, sheet *page, lofx_param_type type, void *field,
                      const char *path, bool (*keep)(document *, sheet *)) {
    char copy[DOCUMENT_PATH_SIZE]; /* a texture's own path does not outlast a load */
    snprintf(copy, sizeof copy, "%s", path);
    const bool image = type == LOFX_PARAM_TEXTURE;
    lofx_texture *texture = *copy && image ? lofx_texture_load(doc->ctx, copy) : NULL;
    lofx_effect *effect = *copy && !image ? lofx_effect_load(doc->ctx, copy) : NULL;
    if (*copy && !texture && !effect) {
        return false;
    }
    if (image) {
        *(lofx_texture **)field = texture;
    } else {
        *(lofx_effect **)field = effect;
    }
    const bool kept = keep(doc, page);
    lofx_texture_destroy(texture);
    lofx_effect_destroy(effect);
    return kept;
}

bool sheet_name_file(document *doc, sheet *page, lofx_param_type type, void *field,
                     const char *path) {
    return load_into(doc, page, type, field, path, document_commit);
}

static bool refresh(document *doc, sheet *page, lofx_param_type type, void *field,
                    const char *path) {
    return !file_stamp(path) || load_into(doc, page, type, field, path, document_amend);
}

bool sheet_refresh_named(document *doc, sheet *page) {
    page->current.named_stamp = named_stamp(page->draft);
    bool ok = true;
    for (int i = 0; ok && i < emitters_count(page); i++) {
        lofx_emitter_desc *each = &page->emitters[i];
        ok = !each->texture || refresh(doc, page, LOFX_PARAM_TEXTURE, &each->texture,
                                       lofx_texture_get_path(each->texture));
        lofx_effect **subs[] = {&each->on_birth.effect, &each->on_hit.effect,
                                &each->on_death.effect};
        for (int k = 0; ok && k < TRIGGERS; k++) {
            ok = !*subs[k] ||
                 refresh(doc, page, LOFX_PARAM_EFFECT, subs[k], lofx_effect_get_path(*subs[k]));
        }
    }
    return ok;
}

bool sheet_has_own_file(const sheet *page) {
    const char *dot = strrchr(page->path, '.');
    return dot && strcasecmp(dot, ".json") == 0;
}

static void unused_name(char path[DOCUMENT_PATH_SIZE], const char *beside, const char *ending) {
    const int stem = output_stem_length(beside);
    snprintf(path, DOCUMENT_PATH_SIZE, "%.*s-%s", stem, beside, ending);
    for (int number = 2; file_stamp(path); number++) {
        snprintf(path, DOCUMENT_PATH_SIZE, "%.*s-%d-%s", stem, beside, number, ending);
    }
}

static bool export_texture(document *doc, sheet *page, lofx_texture *texture, const char *beside) {
    if (!texture || file_stamp(lofx_texture_get_path(texture))) {
        return true;
    }
    char path[DOCUMENT_PATH_SIZE];
    unused_name(path, beside, "texture.png");
    bool ok = picture_save_texture(texture, path);
    for (int i = 0; ok && i < emitters_count(page); i++) {
        lofx_texture **field = &page->emitters[i].texture;
        ok = *field != texture ||
             load_into(doc, page, LOFX_PARAM_TEXTURE, field, path, document_amend);
    }
    return ok;
}

static bool export_effect(document *doc, sheet *page, lofx_effect **field, const char *beside) {
    if (!*field || file_stamp(lofx_effect_get_path(*field))) {
        return true;
    }
    document *aside = calloc(1, sizeof *aside);
    if (!aside) {
        report("out of memory for %s", beside);
        return false;
    }
    aside->ctx = doc->ctx;
    char path[DOCUMENT_PATH_SIZE];
    unused_name(path, beside, "part.json");
    sheet *part = document_add(aside, "", lofx_effect_params(), lofx_effect_get_desc(*field));
    const bool ok = part && sheet_save(aside, part, path) &&
                    load_into(doc, page, LOFX_PARAM_EFFECT, field, path, document_amend);
    document_close(aside);
    free(aside);
    return ok;
}

bool sheet_save(document *doc, sheet *page, const char *path) {
    char target[DOCUMENT_PATH_SIZE]; /* `path` may be the sheet's own */
    snprintf(target, sizeof target, "%s", path);
    for (int i = 0; i < emitters_count(page); i++) {
        lofx_emitter_desc *each = &page->emitters[i];
        if (!export_texture(doc, page, each->texture, target) ||
            !export_effect(doc, page, &each->on_birth.effect, target) ||
            !export_effect(doc, page, &each->on_hit.effect, target) ||
            !export_effect(doc, page, &each->on_death.effect, target)) {
            return false;
        }
    }
    if (!output_effect(doc->ctx, page->draft, target)) {
        return false;
    }
    memcpy(page->path, target, sizeof target);
    page->stamp = file_stamp(target);
    page->file_broken = false;
    return document_mark_saved(doc, page);
}

#include "edit/files.h"

#include "edit/outline.h"
#include "edit/textures.h"
#include "maths.h"
#include "output.h"
#include "picture.h"
#include "report.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>

static uint64_t mix(uint64_t stamp, uint64_t more) { return stamp * 0x100000001b3 + more; }

uint64_t file_stamp(const char *path) {
    struct stat file;
    if (!path || stat(path, &file) != 0) {
        return 0;
    }
    const uint64_t when = mix((uint64_t)file.st_mtim.tv_sec, (uint64_t)file.st_mtim.tv_nsec);
    return mix(mix(when, file.st_ino), (uint64_t)file.st_size);
}

bool effect_set_add(effect_set *seen, const lofx_effect *effect) {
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

bool effect_visit_files(const lofx_effect_desc *desc, file_visitor *visit, void *user) {
    bool going = true;
    for (int i = 0; going && i < desc->emitter_count; i++) {
        going = values_visit_files(lofx_emitter_params(), &desc->emitters[i], visit, user);
    }
    return going;
}

bool sheet_visit_files(const sheet *page, file_visitor *visit, void *user) {
    return page->emitters ? effect_visit_files(page->draft, visit, user)
                          : values_visit_files(page->table, page->draft, visit, user);
}

/* Each sub-effect is visited once, however often it is named. */
static bool add_stamp(void *user, lofx_param_type type, void *field) {
    effect_set *seen = user;
    const lofx_effect *effect = type == LOFX_PARAM_EFFECT ? *(lofx_effect **)field : NULL;
    if (effect && !effect_set_add(seen, effect)) {
        return true;
    }
    seen->stamp += file_stamp(value_file(type, field));
    return !effect || effect_visit_files(lofx_effect_get_desc(effect), add_stamp, seen);
}

uint64_t named_stamp(const sheet *page) {
    effect_set seen = {.count = 0};
    sheet_visit_files(page, add_stamp, &seen);
    return seen.stamp;
}

uint64_t played_stamp(const document *doc) {
    effect_set seen = {.count = 0};
    if (!doc->lone) {
        values_visit_files(doc->outline->table, edition_desc(&doc->outline->saved), add_stamp,
                           &seen);
    }
    return seen.stamp;
}

/* The draft borrows what is loaded until `keep` has made an edition of it. */
static bool load_into(document *doc, sheet *page, lofx_param_type type, void *field,
                      const char *path, bool (*keep)(document *, sheet *)) {
    char copy[DOCUMENT_PATH_SIZE]; /* a texture's own path does not outlast a load */
    snprintf(copy, sizeof copy, "%s", path);
    const bool image = type == LOFX_PARAM_TEXTURE;
    lofx_texture *texture = *copy && image ? texture_load(doc->ctx, copy) : NULL;
    const bool shape = type == LOFX_PARAM_MODEL;
    lofx_model *model = *copy && shape ? lofx_model_load(doc->ctx, copy) : NULL;
    lofx_effect *effect = *copy && !image && !shape ? lofx_effect_load(doc->ctx, copy) : NULL;
    if (*copy && !texture && !model && !effect) {
        return false;
    }
    if (image) {
        *(lofx_texture **)field = texture;
    } else if (shape) {
        *(lofx_model **)field = model;
    } else {
        *(lofx_effect **)field = effect;
    }
    const bool kept = keep(doc, page);
    lofx_texture_destroy(texture);
    lofx_model_destroy(model);
    lofx_effect_destroy(effect);
    return kept;
}

bool sheet_name_file(document *doc, sheet *page, lofx_param_type type, void *field,
                     const char *path) {
    return load_into(doc, page, type, field, path, document_commit);
}

/* Work on each file that a sheet names. */
typedef struct errand {
    document *doc;
    sheet *page;
    const char *path;
    const lofx_texture *replaced;
} errand;

static bool refresh(void *user, lofx_param_type type, void *field) {
    const errand *job = user;
    const char *path = value_file(type, field);
    return !file_stamp(path) || load_into(job->doc, job->page, type, field, path, document_amend);
}

bool sheet_refresh_named(document *doc, sheet *page) {
    page->current.named_stamp = named_stamp(page);
    return sheet_visit_files(page, refresh, &(errand){.doc = doc, .page = page});
}

bool sheet_has_own_file(const sheet *page) {
    const char *dot = strrchr(page->path, '.');
    return dot && strcasecmp(dot, ".json") == 0;
}

static bool holds_texture(lofx_context *ctx, const char *path, const lofx_texture *texture) {
    lofx_texture *held = texture ? texture_peek_quietly(ctx, path) : NULL;
    const bool same = textures_look_alike(held, texture);
    lofx_texture_destroy(held);
    return same;
}

/* A name that no file has, or that of a file which holds `texture` already, if that is given. */
static void unused_name(char path[DOCUMENT_PATH_SIZE], const char *beside, const char *ending,
                        lofx_context *ctx, const lofx_texture *texture) {
    const int stem = output_stem_length(beside);
    snprintf(path, DOCUMENT_PATH_SIZE, "%.*s-%s", stem, beside, ending);
    for (int number = 2; file_stamp(path) && !holds_texture(ctx, path, texture); number++) {
        snprintf(path, DOCUMENT_PATH_SIZE, "%.*s-%d-%s", stem, beside, number, ending);
    }
}

static bool replace_texture(void *user, lofx_param_type type, void *field) {
    const errand *job = user;
    return *(void **)field != job->replaced ||
           load_into(job->doc, job->page, type, field, job->path, document_amend);
}

bool effect_export(lofx_context *ctx, const lofx_effect_desc *desc, const char *path) {
    document *aside = calloc(1, sizeof *aside);
    if (!aside) {
        report("out of memory for %s", path);
        return false;
    }
    aside->ctx = ctx;
    sheet *part = document_add(aside, "", lofx_effect_params(), desc);
    const bool saved = part && sheet_save(aside, part, path);
    document_close(aside);
    free(aside);
    return saved;
}

/* Gives a texture or a sub-effect that is in no file one of its own, beside the errand's path. A
   model that is in no file is saved as its arrays. */
static bool export_file(void *user, lofx_param_type type, void *field) {
    const errand *job = user;
    char path[DOCUMENT_PATH_SIZE];
    if (type == LOFX_PARAM_MODEL || file_stamp(value_file(type, field))) {
        return true;
    }
    if (type == LOFX_PARAM_TEXTURE) {
        const lofx_texture *texture = *(lofx_texture **)field;
        unused_name(path, job->path, "texture.png", job->doc->ctx, texture);
        return (file_stamp(path) || picture_save_texture(texture, path)) &&
               sheet_visit_files(job->page, replace_texture,
                                 &(errand){job->doc, job->page, path, texture});
    }
    unused_name(path, job->path, "part.json", NULL, NULL);
    return effect_export(job->doc->ctx, lofx_effect_get_desc(*(lofx_effect **)field), path) &&
           load_into(job->doc, job->page, type, field, path, document_amend);
}

static bool export_named(document *doc, sheet *page, const char *beside) {
    return sheet_visit_files(page, export_file,
                             &(errand){.doc = doc, .page = page, .path = beside});
}

/* A scene file holds how particles differ from their effect file, so that is read as it is now. */
static bool export_row(document *doc, outline_row *row, const char *beside) {
    sheet *page = &doc->sheets[row->sheet];
    if (!export_named(doc, page, beside)) {
        return false;
    }
    char path[DOCUMENT_PATH_SIZE];
    snprintf(path, sizeof path, "%s", value_file(LOFX_PARAM_EFFECT, &row->effect));
    if (row->effect && !file_stamp(path)) {
        char ending[sizeof page->name + 8];
        snprintf(ending, sizeof ending, "%s.json", page->name);
        unused_name(path, beside, ending, NULL, NULL);
        if (!output_effect(doc->ctx, page->draft, path)) {
            return false;
        }
    }
    return !row->effect ||
           load_into(doc, doc->outline, LOFX_PARAM_EFFECT, &row->effect, path, document_amend);
}

static bool save_scene(document *doc, const char *path) {
    outline *list = doc->outline->draft;
    bool saved = true;
    for (int i = 0; saved && i < list->count; i++) {
        saved = export_row(doc, &list->rows[i], path);
    }
    plan *whole = saved ? outline_plan(doc, true) : NULL;
    lofx_scene *scene = whole ? plan_create_scene(doc->ctx, whole) : NULL;
    saved = scene && output_scene(scene, path);
    lofx_scene_destroy(scene);
    plan_destroy(whole);
    return saved;
}

/* The set's stamp is that of the file to look for. */
static bool is_other_file(void *user, lofx_param_type type, void *field) {
    effect_set *seen = user;
    const lofx_effect *effect = type == LOFX_PARAM_EFFECT ? *(lofx_effect **)field : NULL;
    return !effect || !effect_set_add(seen, effect) ||
           (file_stamp(value_file(type, field)) != seen->stamp &&
            effect_visit_files(lofx_effect_get_desc(effect), is_other_file, seen));
}

static bool plays_file(const document *doc, const sheet *page, const char *path) {
    effect_set seen = {.stamp = file_stamp(path)};
    bool plays = seen.stamp && !sheet_visit_files(page, is_other_file, &seen);
    const outline *list = seen.stamp && page == doc->outline ? page->draft : NULL;
    for (int i = 0; list && i < list->count; i++) {
        plays =
            plays || !sheet_visit_files(&doc->sheets[list->rows[i].sheet], is_other_file, &seen);
    }
    return plays;
}

bool sheet_save(document *doc, sheet *page, const char *path) {
    char target[DOCUMENT_PATH_SIZE]; /* `path` may be the sheet's own */
    snprintf(target, sizeof target, "%s", path);
    if (plays_file(doc, page, target)) {
        report("cannot save as %s: it plays that file, and a file cannot play itself", target);
        return false;
    }
    const bool saved = page == doc->outline ? save_scene(doc, target)
                                            : export_named(doc, page, target) &&
                                                  output_effect(doc->ctx, page->draft, target);
    if (saved) {
        memcpy(page->path, target, sizeof target);
        page->stamp = file_stamp(target);
        page->file_broken = false;
    }
    return saved && document_mark_saved(doc);
}

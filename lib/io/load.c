#include "io/load.h"

#include "core/resource.h"
#include "io/decode.h"
#include "io/effect_file.h"
#include "io/file.h"
#include "io/model.h"

#include <string.h>

/* A file met during one load. It holds a reference until the load ends. An effect's file that
   holds nothing yet is still being read. A model that a file holds as arrays has no path. */
typedef struct known_file {
    struct known_file *next;
    char *path;
    lofx_param_type type;
    lofx_texture *texture;
    lofx_effect *effect;
    lofx_model *model;
} known_file;

static size_t size_limit(lofx_param_type type) {
    if (type == LOFX_PARAM_MODEL) {
        return LOFX_MAX_MODEL_BYTES;
    }
    return type == LOFX_PARAM_TEXTURE ? LOFX_MAX_IMAGE_BYTES : LOFX_MAX_EFFECT_BYTES;
}

static bool open_file(const lofx_loader *l, const char *path, lofx_param_type type,
                      lofx_bytes *bytes) {
    if (l->from_disk) {
        return lofx_file_read(l->ctx, path, size_limit(type), bytes);
    }
    if (l->source && l->source->open && l->source->open(l->source->user, path, bytes)) {
        return true;
    }
    lofx_fail(l->ctx, LOFX_ERROR_FILE, "cannot be read: %s",
              l->source ? "the file source does not have it" : "no file source was given");
    return false;
}

static void close_file(const lofx_loader *l, lofx_bytes bytes) {
    if (l->from_disk) {
        lofx_free(l->ctx, (void *)bytes.data);
    } else if (l->source->close) {
        l->source->close(l->source->user, bytes);
    }
}

static bool read_named_file(const lofx_reader *reader, lofx_param_type type, const char *name,
                            void *field);

static bool read_inline_model(const lofx_reader *reader, json_t *json, lofx_model **field) {
    lofx_loader *l = reader->user;
    known_file *file = lofx_alloc(l->ctx, 1, sizeof *file);
    if (!file) {
        return false;
    }
    *file = (known_file){.next = l->files, .model = lofx_read_inline_model(reader, json)};
    l->files = file;
    *field = file->model;
    return file->model;
}

static lofx_reader reader_of(lofx_loader *l) {
    return (lofx_reader){
        .ctx = l->ctx, .read_file = read_named_file, .read_model = read_inline_model, .user = l};
}

static bool admit(lofx_loader *l, lofx_param_type type, lofx_bytes bytes) {
    return lofx_file_check_size(l->ctx, bytes.size, size_limit(type)) &&
           lofx_spend(l->ctx, &l->budget, bytes.size);
}

static bool decode(lofx_loader *l, known_file *file, lofx_bytes bytes) {
    if (!admit(l, file->type, bytes)) {
        return false;
    }
    if (file->type == LOFX_PARAM_TEXTURE) {
        file->texture = lofx_decode_texture(l->ctx, bytes, &l->budget);
        return file->texture;
    }
    if (file->type == LOFX_PARAM_MODEL) {
        file->model = lofx_decode_model(l->ctx, bytes);
        return file->model;
    }
    const char *outer = l->holder;
    l->holder = file->path;
    l->depth++;
    const lofx_reader reader = reader_of(l);
    file->effect = lofx_read_effect(&reader, bytes);
    l->depth--;
    l->holder = outer;
    return file->effect;
}

static bool fetch(lofx_loader *l, known_file *file, const char *path) {
    lofx_bytes bytes = {0};
    if (!open_file(l, path, file->type, &bytes)) {
        return false;
    }
    const bool ok = decode(l, file, bytes);
    close_file(l, bytes);
    return ok;
}

/* The record of the file called `name`, which is made if this is its first mention. */
static known_file *find_file(lofx_loader *l, lofx_param_type type, const char *name, bool *is_new) {
    char *path = lofx_path_join(l->ctx, l->holder, name);
    if (!path) {
        return NULL;
    }
    known_file *file = l->files;
    while (file && (!file->path || file->type != type || strcmp(file->path, path) != 0)) {
        file = file->next;
    }
    *is_new = !file;
    if (!file && (file = lofx_alloc(l->ctx, 1, sizeof *file))) {
        *file = (known_file){.next = l->files, .path = path, .type = type};
        l->files = file;
        return file;
    }
    lofx_free(l->ctx, path);
    return file;
}

static bool check_room(lofx_loader *l, const lofx_reader *reader, lofx_param_type type) {
    if (++l->file_count > LOFX_MAX_LOAD_FILES) {
        return lofx_reader_refuse(reader,
                                  "one effect or scene names more than the limit of %d files",
                                  LOFX_MAX_LOAD_FILES);
    }
    return type != LOFX_PARAM_EFFECT || l->depth < LOFX_MAX_NESTING ||
           lofx_reader_refuse(reader, "sub-effects nest deeper than the limit of %d levels",
                              LOFX_MAX_NESTING);
}

/* The file at fault comes first in a message, and then the chain of those that named it. */
static void blame(lofx_loader *l, const char *path) {
    if (!l->blamed) {
        lofx_blame_file(l->ctx, path);
        l->blamed = true;
    }
}

static bool read_named_file(const lofx_reader *reader, lofx_param_type type, const char *name,
                            void *field) {
    lofx_loader *l = reader->user;
    if (*l->holder && lofx_path_is_absolute(name)) {
        return lofx_reader_refuse(reader, "\"%.256s\" must be relative to this file", name);
    }
    bool is_new = false;
    known_file *file = find_file(l, type, name, &is_new);
    if (!file || (is_new && !check_room(l, reader, type))) {
        return false;
    }
    if (is_new && !fetch(l, file, file->path)) {
        blame(l, file->path);
        lofx_fail(l->ctx, l->ctx->result, "%s (named by %s%s%s)", l->ctx->message, l->holder,
                  *l->holder ? " at " : "", reader->key);
        return false;
    }
    if (type == LOFX_PARAM_TEXTURE) {
        *(lofx_texture **)field = file->texture;
        return true;
    }
    if (type == LOFX_PARAM_MODEL) {
        *(lofx_model **)field = file->model;
        return true;
    }
    *(lofx_effect **)field = file->effect;
    return file->effect ||
           lofx_reader_refuse(reader, "a cycle of sub-effects: \"%.256s\" would play itself", name);
}

static lofx_resource *resource_of(const known_file *file) {
    if (file->model) {
        return (void *)file->model;
    }
    return file->texture ? (void *)file->texture : (void *)file->effect;
}

/* Saving needs to know where each came from. */
static void hand_over_path(known_file *file) {
    lofx_resource *resource = resource_of(file);
    char *older = resource->path;
    resource->path = file->path;
    file->path = older;
}

lofx_reader lofx_load_begin(lofx_loader *l) {
    l->scope = lofx_message_begin(l->ctx);
    l->budget = LOFX_MAX_LOAD_BYTES;
    l->holder = "";
    return reader_of(l);
}

json_t *lofx_load_json(lofx_loader *l, const char *path, const lofx_bytes *bytes) {
    lofx_bytes text = bytes ? *bytes : (lofx_bytes){0};
    if (!bytes && !open_file(l, path, LOFX_PARAM_EFFECT, &text)) {
        return NULL;
    }
    l->holder = path;
    const lofx_reader reader = reader_of(l);
    json_t *root = admit(l, LOFX_PARAM_EFFECT, text) ? lofx_reader_parse(&reader, text) : NULL;
    if (!bytes) {
        close_file(l, text);
    }
    return root;
}

lofx_result lofx_load_end(lofx_loader *l, const char *path, bool succeeded) {
    if (!succeeded && path) {
        blame(l, path);
    }
    while (l->files) {
        known_file *file = l->files;
        l->files = file->next;
        if (succeeded) {
            hand_over_path(file);
        }
        lofx_texture_destroy(file->texture);
        lofx_effect_destroy(file->effect);
        lofx_model_destroy(file->model);
        lofx_free(l->ctx, file->path);
        lofx_free(l->ctx, file);
    }
    lofx_message_end(l->ctx, &l->scope, succeeded);
    return succeeded ? LOFX_OK : l->ctx->result;
}

/* Loads the file at `path`, or `bytes` in its place, and hands over what it holds. */
static void *load(lofx_loader l, lofx_param_type type, const char *path, const lofx_bytes *bytes) {
    lofx_load_begin(&l);
    bool is_new = false;
    known_file *file = find_file(&l, type, path, &is_new);
    const bool ok = file && (bytes ? decode(&l, file, *bytes) : fetch(&l, file, path));
    lofx_resource *loaded = ok ? resource_of(file) : NULL;
    if (loaded) {
        loaded->references++;
    }
    lofx_load_end(&l, path, ok);
    return loaded;
}

lofx_effect *lofx_effect_load(lofx_context *ctx, const char *path) {
    return load((lofx_loader){.ctx = ctx, .from_disk = true}, LOFX_PARAM_EFFECT, path, NULL);
}

lofx_effect *lofx_effect_load_memory(lofx_context *ctx, const char *path, lofx_bytes bytes,
                                     const lofx_file_source *source) {
    return load((lofx_loader){.ctx = ctx, .source = source}, LOFX_PARAM_EFFECT, path, &bytes);
}

lofx_texture *lofx_texture_load(lofx_context *ctx, const char *path) {
    return load((lofx_loader){.ctx = ctx, .from_disk = true}, LOFX_PARAM_TEXTURE, path, NULL);
}

lofx_texture *lofx_texture_load_memory(lofx_context *ctx, const char *path, lofx_bytes bytes) {
    return load((lofx_loader){.ctx = ctx}, LOFX_PARAM_TEXTURE, path, &bytes);
}

lofx_model *lofx_model_load(lofx_context *ctx, const char *path) {
    return load((lofx_loader){.ctx = ctx, .from_disk = true}, LOFX_PARAM_MODEL, path, NULL);
}

lofx_model *lofx_model_load_memory(lofx_context *ctx, const char *path, lofx_bytes bytes) {
    return load((lofx_loader){.ctx = ctx}, LOFX_PARAM_MODEL, path, &bytes);
}

const char *lofx_model_get_path(const lofx_model *model) {
    return ((const lofx_resource *)(const void *)model)->path;
}

const char *lofx_texture_get_path(const lofx_texture *texture) {
    return ((const lofx_resource *)(const void *)texture)->path;
}

const char *lofx_effect_get_path(const lofx_effect *effect) {
    return ((const lofx_resource *)(const void *)effect)->path;
}

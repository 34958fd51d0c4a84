/* Reads a scene file into a description, and makes or reloads a scene from that. */
#include "io/scene_file.h"

#include "io/changes.h"
#include "io/format.h"
#include "io/key.h"
#include "io/load.h"

#include <lofx/particles.h>

#include <math.h>
#include <string.h>

const char *const lofx_entry_keys[] = {"name", "kind", "enabled", "layers", "set", NULL};

const lofx_param_table *lofx_preview_params(void) {
    return lofx_params_find(lofx_effect_params(), "preview")->table;
}

lofx_vec3 lofx_default_gravity(const lofx_environment *environment) {
    const lofx_vec3 up = environment->up;
    const lofx_vec3 earth = {
        0, lofx_environment_defaults().gravity.y * lofx_environment_get_meter(environment), 0};
    const double axis[] = {(double)up.x, (double)up.y, (double)up.z};
    const double length = sqrt(axis[0] * axis[0] + axis[1] * axis[1] + axis[2] * axis[2]);
    if (length == 0) {
        return earth;
    }
    /* Adding 0 turns -0 into 0. */
    return (lofx_vec3){earth.y * (float)(axis[0] / length) + 0.0f,
                       earth.y * (float)(axis[1] / length) + 0.0f,
                       earth.y * (float)(axis[2] / length) + 0.0f};
}

/* The memory behind one lofx_scene_entry. */
typedef struct entry_storage {
    char name[LOFX_NAME_SIZE];
    void *desc;
    lofx_effect_desc changed;
} entry_storage;

typedef struct document {
    lofx_scene_desc desc;
    lofx_scene_entry entries[LOFX_MAX_SCENE_EFFECTS];
    entry_storage storage[LOFX_MAX_SCENE_EFFECTS];
} document;

static void free_document(lofx_context *ctx, document *doc) {
    for (int i = 0; doc && i < doc->desc.effect_count; i++) {
        lofx_free(ctx, doc->storage[i].desc);
        lofx_free(ctx, (void *)doc->storage[i].changed.emitters);
    }
    lofx_free(ctx, doc);
}

/* Reads the member `key` over `value`, if the object has one. */
static bool read_optional(const lofx_reader *reader, const json_t *object, const char *key,
                          lofx_param_type type, void *value) {
    const lofx_reader member = lofx_reader_member(reader, key);
    json_t *json = json_object_get(object, key);
    return !json || lofx_read_param(&member, json, &(lofx_param){.type = type}, value);
}

static bool read_group(const lofx_reader *reader, const json_t *root, const char *key,
                       const lofx_param_table *table, void *desc) {
    const lofx_reader member = lofx_reader_member(reader, key);
    json_t *json = json_object_get(root, key);
    return !json || (lofx_read_object(&member, json, table, NULL, desc) &&
                     lofx_params_check(reader->ctx, table, desc, key) == LOFX_OK);
}

/* An effect's kind, name and layers */

static bool read_kind(const lofx_reader *reader, const json_t *json, lofx_scene_entry *entry) {
    const lofx_reader member = lofx_reader_member(reader, "kind");
    const json_t *kind = json_object_get(json, "kind");
    if (!json_is_string(kind)) {
        lofx_reader_expected(&member, "a kind of effect, such as \"water\"", kind);
        return false;
    }
    entry->kind = lofx_kind_find(reader->ctx, json_string_value(kind));
    if (!entry->kind) {
        lofx_reader_refuse(&member, "%s", lofx_last_error(reader->ctx));
    }
    return entry->kind;
}

static bool read_name(const lofx_reader *reader, const json_t *json, document *doc, int index) {
    const lofx_reader member = lofx_reader_member(reader, "name");
    char *name = doc->storage[index].name;
    doc->entries[index].name = name;
    snprintf(name, LOFX_NAME_SIZE, "%s", doc->entries[index].kind->name);
    if (!read_optional(reader, json, "name", LOFX_PARAM_NAME, name)) {
        return false;
    }
    if (!*name || strchr(name, '.') || strcmp(name, "scene") == 0) {
        return lofx_reader_refuse(
            &member, "it cannot be \"%s\": a name is not empty or \"scene\", and has no dot", name);
    }
    for (int i = 0; i < index; i++) {
        if (strcmp(doc->entries[i].name, name) == 0) {
            return lofx_reader_refuse(
                reader, "effects[%d] is already called \"%s\"; give each a \"name\" of its own", i,
                name);
        }
    }
    return true;
}

static bool read_layers(const lofx_reader *reader, const json_t *json, lofx_scene_entry *entry) {
    const lofx_reader member = lofx_reader_member(reader, "layers");
    const json_t *list = json_object_get(json, "layers");
    if (list && !lofx_reader_check_array(&member, list, LOFX_LAYER_COUNT)) {
        return false;
    }
    entry->hidden_layers = list ? LOFX_ALL_LAYERS : 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const lofx_reader item = lofx_reader_item(&member, i);
        int layer = 0;
        if (!lofx_read_param(&item, json_array_get(list, i), &(lofx_param){.type = LOFX_PARAM_INT},
                             &layer)) {
            return false;
        }
        if (layer < 1 || layer > LOFX_LAYER_COUNT) {
            return lofx_reader_refuse(&item, "%d is out of range; layers go from 1 to %d", layer,
                                      LOFX_LAYER_COUNT);
        }
        entry->hidden_layers &= ~(UINT32_C(1) << (layer - 1));
    }
    return true;
}

static bool read_entry(const lofx_reader *reader, const json_t *json, document *doc, int index) {
    lofx_scene_entry *entry = &doc->entries[index];
    if (!json_is_object(json)) {
        lofx_reader_expected(reader, "an object", json);
        return false;
    }
    bool enabled = true;
    const bool ok = read_kind(reader, json, entry) && read_name(reader, json, doc, index) &&
                    read_optional(reader, json, "enabled", LOFX_PARAM_BOOL, &enabled) &&
                    read_layers(reader, json, entry);
    entry->disabled = !enabled;
    return ok;
}

/* Its parameters */

static bool read_particle_changes(const lofx_reader *reader, json_t *set, entry_storage *storage) {
    lofx_particles_desc *desc = storage->desc;
    desc->changed = &storage->changed;
    return lofx_read_effect_changes(reader, set, lofx_effect_get_desc(desc->effect),
                                    &storage->changed);
}

static bool read_set(const lofx_reader *reader, json_t *set, const lofx_kind *kind,
                     entry_storage *storage) {
    if (!json_is_object(set)) {
        return lofx_reader_expected(reader, "an object", set);
    }
    if (kind == lofx_particles_kind()) {
        return json_object_size(set) == 0 || read_particle_changes(reader, set, storage);
    }
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(set, key, value) {
        if (!lofx_key_set(reader, kind->params, storage->desc, key, value)) {
            return false;
        }
    }
    return true;
}

static bool read_params(const lofx_reader *reader, json_t *json, document *doc, int index) {
    const lofx_kind *kind = doc->entries[index].kind;
    entry_storage *storage = &doc->storage[index];
    doc->entries[index].desc = storage->desc = lofx_alloc(reader->ctx, 1, kind->params->size);
    if (!storage->desc) {
        return false;
    }
    lofx_scene_get_defaults(&doc->desc.environment, kind, storage->desc);
    if (!lofx_read_object(reader, json, kind->params, lofx_entry_keys, storage->desc)) {
        return false;
    }
    if (kind == lofx_particles_kind() && !((lofx_particles_desc *)storage->desc)->effect) {
        return lofx_reader_refuse(reader, "particles need \"effect\", the path of an effect file");
    }
    const lofx_reader at_set = lofx_reader_member(reader, "set");
    json_t *set = json_object_get(json, "set");
    return (!set || read_set(&at_set, set, kind, storage)) &&
           lofx_params_check(reader->ctx, kind->params, storage->desc, reader->key) == LOFX_OK;
}

/* The whole file */

/* Kinds and names come first, so that a mistake in one is found before any other file is read. */
static bool read_effects(const lofx_reader *reader, const json_t *root, document *doc) {
    const lofx_reader at_list = lofx_reader_member(reader, "effects");
    const json_t *list = json_object_get(root, "effects");
    bool ok = lofx_reader_check_array(&at_list, list, LOFX_MAX_SCENE_EFFECTS);
    doc->desc.effect_count = ok ? (int)json_array_size(list) : 0;
    for (size_t i = 0; ok && i < json_array_size(list); i++) {
        const lofx_reader item = lofx_reader_item(&at_list, i);
        ok = read_entry(&item, json_array_get(list, i), doc, (int)i);
    }
    for (size_t i = 0; ok && i < json_array_size(list); i++) {
        const lofx_reader item = lofx_reader_item(&at_list, i);
        ok = read_params(&item, json_array_get(list, i), doc, (int)i);
    }
    return ok;
}

/* Some defaults depend on what the file has given. */
static void complete_environment(const json_t *given, lofx_environment *environment) {
    const lofx_environment usual = lofx_environment_flat(environment->flat.view, 1);
    if (!json_object_get(given, "up")) {
        environment->up = usual.up;
    }
    if (!json_object_get(json_object_get(given, "floor"), "solid")) {
        environment->floor.solid = usual.floor.solid;
    }
    if (!json_object_get(given, "gravity")) {
        environment->gravity = lofx_default_gravity(environment);
    }
}

static bool read_root(const lofx_reader *reader, json_t *root, document *doc) {
    static const char *const keys[] = {"lofx_scene", "environment", "preview",
                                       "effects",    "$schema",     NULL};
    lofx_environment *environment = &doc->desc.environment;
    if (!lofx_read_version(reader, root, LOFX_FORMAT_SCENE) ||
        !lofx_read_object(reader, root, &(lofx_param_table){0}, keys, NULL) ||
        !read_group(reader, root, "environment", lofx_environment_params(), environment) ||
        !read_group(reader, root, "preview", lofx_preview_params(), &doc->desc.preview)) {
        return false;
    }
    complete_environment(json_object_get(root, "environment"), environment);
    return read_effects(reader, root, doc);
}

/* `settings` gives what no file holds. */
static document *create_document(lofx_context *ctx, const lofx_scene_desc *settings) {
    const lofx_scene_desc defaults = lofx_scene_defaults();
    document *doc = lofx_alloc(ctx, 1, sizeof *doc);
    if (doc) {
        doc->desc = settings ? *settings : defaults;
        doc->desc.environment = defaults.environment;
        doc->desc.environment.ground = (settings ? settings : &defaults)->environment.ground;
        doc->desc.preview = defaults.preview;
        doc->desc.effects = doc->entries;
        doc->desc.effect_count = 0;
    }
    return doc;
}

/* Reads the file at `path`, or `bytes` in its place, into `*scene`, which it makes if it is NULL.
 */
static lofx_result load(lofx_loader loader, const char *path, const lofx_bytes *bytes,
                        const lofx_scene_desc *settings, lofx_scene **scene) {
    const lofx_reader reader = lofx_load_begin(&loader);
    json_t *root = lofx_load_json(&loader, path, bytes);
    document *doc = root ? create_document(loader.ctx, settings) : NULL;
    bool ok = doc && read_root(&reader, root, doc);
    json_decref(root);
    if (ok && *scene) {
        ok = lofx_scene_apply(*scene, &doc->desc) == LOFX_OK;
    } else if (ok) {
        *scene = lofx_scene_create(loader.ctx, &doc->desc);
        ok = *scene != NULL;
    }
    free_document(loader.ctx, doc);
    return lofx_load_end(&loader, path, ok);
}

lofx_scene *lofx_scene_load_with(lofx_context *ctx, const char *path,
                                 const lofx_scene_desc *settings) {
    lofx_scene *scene = NULL;
    load((lofx_loader){.ctx = ctx, .from_disk = true}, path, NULL, settings, &scene);
    return scene;
}

lofx_scene *lofx_scene_load_memory_with(lofx_context *ctx, const char *path, lofx_bytes bytes,
                                        const lofx_file_source *source,
                                        const lofx_scene_desc *settings) {
    lofx_scene *scene = NULL;
    load((lofx_loader){.ctx = ctx, .source = source}, path, &bytes, settings, &scene);
    return scene;
}

lofx_scene *lofx_scene_load(lofx_context *ctx, const char *path) {
    return lofx_scene_load_with(ctx, path, NULL);
}

lofx_scene *lofx_scene_load_memory(lofx_context *ctx, const char *path, lofx_bytes bytes,
                                   const lofx_file_source *source) {
    return lofx_scene_load_memory_with(ctx, path, bytes, source, NULL);
}

lofx_result lofx_scene_reload(lofx_scene *scene, const char *path) {
    const lofx_loader loader = {.ctx = lofx_scene_get_context(scene), .from_disk = true};
    return load(loader, path, NULL, NULL, &scene);
}

lofx_result lofx_scene_reload_memory(lofx_scene *scene, const char *path, lofx_bytes bytes,
                                     const lofx_file_source *source) {
    const lofx_loader loader = {.ctx = lofx_scene_get_context(scene), .source = source};
    return load(loader, path, &bytes, NULL, &scene);
}

/* A scene to the text of its file. */
#include "io/changes.h"
#include "io/format.h"
#include "io/layout.h"
#include "io/message.h"
#include "io/scene_file.h"
#include "io/writer.h"

#include <lofx/particles.h>

#include <string.h>

/* An effect that fits on a line stays on one. */
enum { OPEN_DEPTH = 1 };

/* As lofx_with_member(), but it leaves out an empty object. */
static json_t *with_group(json_t *object, const char *key, json_t *group) {
    if (group && json_object_size(group) == 0) {
        json_decref(group);
        return object;
    }
    return lofx_with_member(object, key, group);
}

static json_t *write_layers(uint32_t hidden) {
    json_t *list = json_array();
    for (int layer = 1; layer <= LOFX_LAYER_COUNT; layer++) {
        list = hidden >> (layer - 1) & 1 ? list : lofx_with_item(list, json_integer(layer));
    }
    return list;
}

/* The keys that come before the parameters. */
static json_t *write_head(const lofx_reader *place, const char *path,
                          const lofx_scene_entry *entry) {
    json_t *head = json_object();
    if (strcmp(entry->name, entry->kind->name) != 0) {
        const lofx_reader member = lofx_reader_member(place, "name");
        const lofx_param name = {.type = LOFX_PARAM_NAME};
        head = lofx_with_member(head, "name", lofx_write_param(&member, path, &name, entry->name));
    }
    head = lofx_with_member(head, "kind", json_string(entry->kind->name));
    if (entry->disabled) {
        head = lofx_with_member(head, "enabled", json_false());
    }
    if (entry->hidden_layers) {
        head = lofx_with_member(head, "layers", write_layers(entry->hidden_layers));
    }
    return head;
}

static json_t *write_params(const lofx_reader *place, const char *path,
                            const lofx_environment *environment, const lofx_scene_entry *entry) {
    void *defaults = lofx_alloc(place->ctx, 1, entry->kind->params->size);
    if (!defaults) {
        return NULL;
    }
    lofx_scene_get_defaults(environment, entry->kind, defaults);
    json_t *params = lofx_write_changes(place, path, entry->kind->params, entry->desc, defaults);
    lofx_free(place->ctx, defaults);
    return params;
}

/* Takes out of `params` those whose names mean something else beside them. */
static json_t *write_set(const lofx_reader *place, const char *path, const lofx_scene_entry *entry,
                         json_t *params) {
    const lofx_particles_desc *particles = entry->desc;
    if (entry->kind == lofx_particles_kind() && particles->changed) {
        const lofx_reader at_set = lofx_reader_member(place, "set");
        return lofx_write_effect_changes(&at_set, path, lofx_effect_get_desc(particles->effect),
                                         particles->changed);
    }
    json_t *set = json_object();
    for (const char *const *key = lofx_entry_keys; *key; key++) {
        if (json_object_get(params, *key)) {
            set = lofx_with_member(set, *key, json_incref(json_object_get(params, *key)));
            json_object_del(params, *key);
        }
    }
    return set;
}

static json_t *write_entry(const lofx_reader *place, const char *path,
                           const lofx_environment *environment, const lofx_scene_entry *entry) {
    json_t *params = write_params(place, path, environment, entry);
    json_t *set = params ? write_set(place, path, entry, params) : NULL;
    json_t *object = set ? write_head(place, path, entry) : NULL;
    if (json_object_update_new(object, params) != 0) {
        json_decref(object);
        object = NULL;
    }
    return with_group(object, "set", set);
}

static json_t *write_effects(const lofx_reader *place, const char *path,
                             const lofx_scene_desc *desc) {
    const lofx_reader at_list = lofx_reader_member(place, "effects");
    json_t *list = json_array();
    for (int i = 0; list && i < desc->effect_count; i++) {
        const lofx_reader item = lofx_reader_item(&at_list, (size_t)i);
        list =
            lofx_with_item(list, write_entry(&item, path, &desc->environment, &desc->effects[i]));
    }
    return list;
}

static json_t *write_root(lofx_context *ctx, const char *path, const lofx_scene_desc *desc) {
    const lofx_reader place = {.ctx = ctx};
    lofx_environment defaults = lofx_environment_flat(desc->environment.flat.view, 1);
    defaults.flat = lofx_environment_defaults().flat;
    defaults.gravity = lofx_default_gravity(&desc->environment);
    json_t *root = lofx_write_version(ctx, path, LOFX_FORMAT_SCENE);
    root = with_group(
        root, "environment",
        lofx_write_changes(&place, path, lofx_environment_params(), &desc->environment, &defaults));
    root = with_group(root, "preview",
                      lofx_write_object(&place, path, lofx_preview_params(), &desc->preview));
    return lofx_with_member(root, "effects", write_effects(&place, path, desc));
}

size_t lofx_scene_to_text(lofx_scene *scene, const char *path, char *text, size_t size) {
    lofx_context *ctx = lofx_scene_get_context(scene);
    const lofx_message_scope scope = lofx_message_begin(ctx);
    json_t *root = write_root(ctx, path, lofx_scene_get_desc(scene));
    const size_t length = root ? lofx_lay_out(ctx, root, OPEN_DEPTH, text, size) : 0;
    if (length == 0) {
        lofx_blame_file(ctx, path);
    }
    json_decref(root);
    lofx_message_end(ctx, &scope, length > 0);
    return length;
}

#include "io/format.h"

#include "io/file.h"
#include "io/message.h"

#include <string.h>

static const struct {
    const char *key, *noun, *file;
    int version;
} formats[] = {
    [LOFX_FORMAT_EFFECT] = {"lofx", "effect", "an effect file", LOFX_FILE_VERSION},
    [LOFX_FORMAT_SCENE] = {"lofx_scene", "scene", "a scene file", LOFX_SCENE_FILE_VERSION},
};

bool lofx_read_version(const lofx_reader *reader, const json_t *root, lofx_format format) {
    const char *key = formats[format].key;
    const int newest = formats[format].version;
    json_t *json = json_object_get(root, key);
    if (!json && json_object_get(root, formats[!format].key)) {
        return lofx_reader_refuse(reader, "it is %s, and %s is needed here", formats[!format].file,
                                  formats[format].file);
    }
    if (!json) {
        return lofx_reader_refuse(reader, "not a lofx %s: it needs an object with \"%s\": %d",
                                  formats[format].noun, key, newest);
    }
    const lofx_reader member = lofx_reader_member(reader, key);
    const lofx_param whole_number = {.type = LOFX_PARAM_INT};
    int version = 0;
    if (!lofx_read_param(&member, json, &whole_number, &version)) {
        return false;
    }
    if (version > newest) {
        return lofx_reader_refuse(
            &member, "format version %d needs a newer lofx; this one reads %d", version, newest);
    }
    return version >= 1 || lofx_reader_refuse(&member, "there is no format version %d", version);
}

/* It is the editor's, not lofx's, so only the file being replaced has it. */
static json_t *schema_of(const lofx_reader *place, const char *path) {
    lofx_bytes bytes = {0};
    json_t *old = lofx_file_read(place->ctx, path, LOFX_MAX_EFFECT_BYTES, &bytes)
                      ? lofx_reader_parse(place, bytes)
                      : NULL;
    json_t *schema = json_object_get(old, "$schema");
    schema = json_is_string(schema) ? json_incref(schema) : NULL;
    json_decref(old);
    lofx_free(place->ctx, (void *)bytes.data);
    return schema;
}

json_t *lofx_write_version(lofx_context *ctx, const char *path, lofx_format format) {
    json_t *root = json_pack("{so*si}", "$schema", schema_of(&(lofx_reader){.ctx = ctx}, path),
                             formats[format].key, formats[format].version);
    /* Jansson does not say when it runs out of memory. Any other failure replaces this message. */
    lofx_fail(ctx, LOFX_ERROR_MEMORY, "out of memory");
    return root;
}

static bool contains(lofx_bytes bytes, const char *word) {
    const size_t length = strlen(word);
    for (size_t at = 0; at + length <= bytes.size; at++) {
        if (memcmp((const char *)bytes.data + at, word, length) == 0) {
            return true;
        }
    }
    return false;
}

/* A file that is broken is judged by its words, so that a tool shows the right loader's message. */
bool lofx_file_is_scene_memory(lofx_bytes bytes) {
    if (!contains(bytes, "\"lofx_scene\"")) {
        return false;
    }
    json_t *root =
        bytes.size <= LOFX_MAX_EFFECT_BYTES ? lofx_parse(bytes, &(json_error_t){0}) : NULL;
    const bool is_scene = !root || json_object_get(root, formats[LOFX_FORMAT_SCENE].key);
    json_decref(root);
    return is_scene;
}

bool lofx_file_is_scene(lofx_context *ctx, const char *path) {
    const lofx_message_scope scope = lofx_message_begin(ctx);
    lofx_bytes bytes = {0};
    const bool is_scene = lofx_file_read(ctx, path, LOFX_MAX_EFFECT_BYTES, &bytes) &&
                          lofx_file_is_scene_memory(bytes);
    lofx_free(ctx, (void *)bytes.data);
    lofx_message_end(ctx, &scope, true);
    return is_scene;
}

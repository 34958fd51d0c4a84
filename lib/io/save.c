/* An effect's description to the text of its file, and one parameter to its part of that. */
#include "io/file.h"
#include "io/layout.h"
#include "io/message.h"
#include "io/writer.h"

/* It is the editor's, not the effect's, so only the file being replaced has it. */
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

static json_t *write_emitters(const lofx_reader *place, const char *path,
                              const lofx_effect_desc *desc) {
    const lofx_reader at_list = lofx_reader_member(place, "emitters");
    json_t *list = json_array();
    for (size_t i = 0; i < (size_t)desc->emitter_count; i++) {
        const lofx_reader item = lofx_reader_item(&at_list, i);
        if (json_array_append_new(
                list, lofx_write_object(&item, path, lofx_emitter_params(), &desc->emitters[i]))) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

static json_t *write_root(lofx_context *ctx, const lofx_effect_desc *desc, const char *path) {
    const lofx_reader place = {.ctx = ctx};
    json_t *root =
        json_pack("{so*si}", "$schema", schema_of(&place, path), "lofx", LOFX_FILE_VERSION);
    /* Jansson does not say when it runs out of memory. Any other failure replaces this message. */
    lofx_fail(ctx, LOFX_ERROR_MEMORY, "out of memory");
    if (json_object_update_new(root, lofx_write_object(&place, path, lofx_effect_params(), desc)) ||
        json_object_set_new(root, "emitters", write_emitters(&place, path, desc))) {
        json_decref(root);
        return NULL;
    }
    return root;
}

static size_t if_it_fits(lofx_context *ctx, size_t length, size_t size) {
    if (length >= size) {
        lofx_fail(ctx, LOFX_ERROR_INVALID, "the text needs %zu bytes, and has room for %zu",
                  length + 1, size);
    }
    return length < size ? length : 0;
}

size_t lofx_effect_to_text(lofx_context *ctx, const lofx_effect_desc *desc, const char *path,
                           char *text, size_t size) {
    const lofx_message_scope scope = lofx_message_begin(ctx);
    lofx_effect *valid = lofx_effect_create(ctx, desc); /* what is saved must load again */
    json_t *root = valid ? write_root(ctx, desc, path) : NULL;
    const size_t length = root ? if_it_fits(ctx, lofx_lay_out(root, text, size), size) : 0;
    if (length == 0) {
        lofx_blame_file(ctx, path);
    }
    json_decref(root);
    lofx_effect_destroy(valid);
    lofx_message_end(ctx, &scope, length > 0);
    return length;
}

static json_t *write_named(lofx_context *ctx, const lofx_param_table *table, const void *desc,
                           const char *name) {
    const lofx_reader place = {.ctx = ctx};
    const lofx_param *param = lofx_params_find(table, name);
    if (!param) {
        lofx_reader_unknown(&place, "key", name, table, NULL);
        return NULL;
    }
    const lofx_reader member = lofx_reader_member(&place, name);
    if (param->type == LOFX_PARAM_TEXTURE || param->type == LOFX_PARAM_EFFECT) {
        lofx_reader_refuse(&member, "only a file can name a texture or a sub-effect");
        return NULL;
    }
    lofx_fail(ctx, LOFX_ERROR_MEMORY, "out of memory"); /* as in write_root() */
    return lofx_params_check(ctx, table, desc, "") == LOFX_OK
               ? lofx_write_param(&member, "", param, desc)
               : NULL;
}

size_t lofx_params_get(lofx_context *ctx, const lofx_param_table *table, const void *desc,
                       const char *name, char *text, size_t size) {
    const lofx_message_scope scope = lofx_message_begin(ctx);
    json_t *value = write_named(ctx, table, desc, name);
    const size_t length = value ? if_it_fits(ctx, lofx_lay_out_line(value, text, size), size) : 0;
    json_decref(value);
    lofx_message_end(ctx, &scope, length > 0);
    return length;
}

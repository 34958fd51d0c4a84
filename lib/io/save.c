/* An effect's description to the text of its file, and one parameter to its part of that. */
#include "io/format.h"
#include "io/key.h"
#include "io/layout.h"
#include "io/message.h"
#include "io/writer.h"

enum { EMITTER_DEPTH = 2 };

static json_t *write_root(lofx_context *ctx, const lofx_effect_desc *desc, const char *path) {
    const lofx_reader place = {.ctx = ctx};
    const lofx_reader at_list = lofx_reader_member(&place, "emitters");
    json_t *root = lofx_write_version(ctx, path, LOFX_FORMAT_EFFECT);
    if (json_object_update_new(root, lofx_write_object(&place, path, lofx_effect_params(), desc))) {
        json_decref(root);
        return NULL;
    }
    return lofx_with_member(root, "emitters",
                            lofx_write_array(&at_list, path, lofx_emitter_params(), desc->emitters,
                                             desc->emitter_count));
}

size_t lofx_effect_to_text(lofx_context *ctx, const lofx_effect_desc *desc, const char *path,
                           char *text, size_t size) {
    const lofx_message_scope scope = lofx_message_begin(ctx);
    lofx_effect *valid = lofx_effect_create(ctx, desc); /* what is saved must load again */
    json_t *root = valid ? write_root(ctx, desc, path) : NULL;
    const size_t length = root ? lofx_lay_out(ctx, root, EMITTER_DEPTH, text, size) : 0;
    if (length == 0) {
        lofx_blame_file(ctx, path);
    }
    json_decref(root);
    lofx_effect_destroy(valid);
    lofx_message_end(ctx, &scope, length > 0);
    return length;
}

static json_t *write_named(lofx_context *ctx, const lofx_param_table *table, const char *desc,
                           const char *key) {
    lofx_key_target target;
    if (lofx_params_check(ctx, table, desc, "") != LOFX_OK ||
        !lofx_key_find(&(lofx_reader){.ctx = ctx}, table, desc, key, &target)) {
        return NULL;
    }
    if (lofx_param_is_file(target.param)) {
        lofx_reader_refuse(&target.reader,
                           "only a file can name a texture or a sub-effect, or a model");
        return NULL;
    }
    lofx_fail(ctx, LOFX_ERROR_MEMORY, "out of memory"); /* as in lofx_write_version() */
    return lofx_write_param(&target.reader, "", target.param, desc + target.owner);
}

size_t lofx_params_get(lofx_context *ctx, const lofx_param_table *table, const void *desc,
                       const char *key, char *text, size_t size) {
    const lofx_message_scope scope = lofx_message_begin(ctx);
    json_t *value = write_named(ctx, table, desc, key);
    const size_t length = value ? lofx_lay_out_line(ctx, value, text, size) : 0;
    json_decref(value);
    lofx_message_end(ctx, &scope, length > 0);
    return length;
}

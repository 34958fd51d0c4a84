#include "io/key.h"

#include "io/message.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *lofx_key_skip_index(const char *key, size_t *index) {
    const size_t digits = *key == '[' ? strspn(key + 1, "0123456789") : 0;
    if (digits == 0 || strncmp(key + 1 + digits, "].", 2) != 0) {
        return NULL;
    }
    *index = strtoul(key + 1, NULL, 10);
    return key + digits + 3;
}

/* Goes into the group or list that `target` has reached. `rest` follows its name in the key, and
   the result is the key within it, or NULL. */
static const char *enter(lofx_key_target *target, const char *desc, const char *rest) {
    const lofx_param *param = target->param;
    if (param->type == LOFX_PARAM_GROUP && *rest == '.') {
        target->owner += param->offset;
        return rest + 1;
    }
    if (param->type != LOFX_PARAM_LIST) {
        lofx_reader_refuse(&target->reader, "it has no part \"%.64s\"; set its whole value", rest);
        return NULL;
    }
    size_t index = 0;
    const char *inner = lofx_key_skip_index(rest, &index);
    const int count = *(const int *)(const void *)(desc + target->owner + param->count_offset);
    if (!inner) {
        lofx_reader_refuse(&target->reader, "name a member of an item, as in %s[0].%s", param->name,
                           param->table->params->name);
        return NULL;
    }
    if (index >= (size_t)count) {
        lofx_reader_refuse(&target->reader, "no item %zu in a list of %d", index, count);
        return NULL;
    }
    target->reader = lofx_reader_item(&target->reader, index);
    target->owner += param->offset + index * param->table->size;
    return inner;
}

bool lofx_key_find(const lofx_reader *reader, const lofx_param_table *table, const void *desc,
                   const char *key, lofx_key_target *target) {
    *target = (lofx_key_target){.reader = *reader};
    while (key) {
        const size_t length = strcspn(key, ".[");
        char name[LOFX_NAME_SIZE];
        snprintf(name, sizeof name, "%.*s", (int)length, key);
        target->param = lofx_params_find(table, name);
        if (!target->param) {
            lofx_reader_unknown(&target->reader, "key", name, table, NULL);
            return false;
        }
        target->reader = lofx_reader_member(&target->reader, name);
        if (key[length] == '\0') {
            return true;
        }
        table = target->param->table;
        key = enter(target, desc, key + length);
    }
    return false;
}

static bool set_target(const lofx_key_target *target, char *desc, json_t *value) {
    lofx_param checked = *target->param;
    checked.name = target->reader.key; /* so that a message gives the whole key */
    return lofx_read_param(&target->reader, value, target->param, desc + target->owner) &&
           lofx_params_check(target->reader.ctx, &(lofx_param_table){&checked, 1, 0},
                             desc + target->owner, "") == LOFX_OK;
}

bool lofx_key_set(const lofx_reader *reader, const lofx_param_table *table, void *desc,
                  const char *key, json_t *value) {
    lofx_key_target target;
    return lofx_key_find(reader, table, desc, key, &target) && set_target(&target, desc, value);
}

/* Text that does not open as a list, an object or a string may be a bare word. */
static json_t *parse_value(const lofx_reader *reader, const lofx_param *param, const char *text) {
    const lofx_bytes bytes = {text, strlen(text)};
    if (strspn(text, "[{\"") > 0) {
        return lofx_reader_parse(reader, bytes);
    }
    const bool is_path = lofx_param_is_file(param);
    const bool is_text = param->type == LOFX_PARAM_NAME || (is_path && strcmp(text, "null") != 0);
    json_t *json =
        is_text ? NULL : json_loads(text, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
    json = json ? json : json_string(text);
    if (!json) {
        lofx_reader_refuse(reader, "the value is not UTF-8");
    }
    return json;
}

bool lofx_key_set_text(const lofx_reader *reader, const lofx_param_table *table, void *desc,
                       const char *key, const char *text) {
    lofx_key_target target;
    json_t *value = lofx_key_find(reader, table, desc, key, &target)
                        ? parse_value(&target.reader, target.param, text)
                        : NULL;
    const bool ok = value && set_target(&target, desc, value);
    json_decref(value);
    return ok;
}

lofx_result lofx_params_set(lofx_context *ctx, const lofx_param_table *table, void *desc,
                            const char *key, const char *value) {
    const lofx_message_scope scope = lofx_message_begin(ctx);
    const lofx_reader reader = {.ctx = ctx};
    char *draft = lofx_alloc(ctx, 1, table->size);
    const bool ok =
        draft && lofx_key_set_text(&reader, table, memcpy(draft, desc, table->size), key, value) &&
        lofx_params_check(ctx, table, draft, "") == LOFX_OK;
    if (ok) {
        memcpy(desc, draft, table->size);
    }
    lofx_free(ctx, draft);
    lofx_message_end(ctx, &scope, ok);
    return ok ? LOFX_OK : ctx->result;
}

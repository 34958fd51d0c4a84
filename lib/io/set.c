/* Sets one parameter from text. */
#include "io/message.h"
#include "io/reader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Text that does not open as a list, an object or a string may be a bare word. */
static json_t *parse_value(const lofx_reader *reader, const lofx_param *param, const char *text) {
    const lofx_bytes bytes = {text, strlen(text)};
    if (strspn(text, "[{\"") > 0) {
        return lofx_reader_parse(reader, bytes);
    }
    json_t *json = param->type == LOFX_PARAM_NAME
                       ? NULL
                       : json_loads(text, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
    json = json ? json : json_string(text);
    if (!json) {
        lofx_reader_refuse(reader, "the value is not UTF-8");
    }
    return json;
}

static bool set_param(const lofx_reader *reader, const lofx_param *param, void *desc,
                      const char *text) {
    json_t *json = parse_value(reader, param, text);
    const bool ok = json && lofx_read_param(reader, json, param, desc);
    json_decref(json);
    return ok;
}

static bool set_member(const lofx_reader *reader, const lofx_param_table *table, char *desc,
                       const char *key, const char *text);

/* `key` is what follows the list's name. */
static bool set_item(const lofx_reader *reader, const lofx_param *list, char *desc, const char *key,
                     const char *text) {
    const char *number = key + 1;
    const size_t digits = strspn(number, "0123456789");
    if (*key != '[' || digits == 0 || strncmp(number + digits, "].", 2) != 0) {
        return lofx_reader_refuse(reader, "name a member of an item, as in %s[0].%s", list->name,
                                  list->table->params->name);
    }
    const size_t index = strtoul(number, NULL, 10);
    const int count = *(int *)(void *)(desc + list->count_offset);
    if (index >= (size_t)count) {
        return lofx_reader_refuse(reader, "no item %zu in a list of %d", index, count);
    }
    const lofx_reader item = lofx_reader_item(reader, index);
    return set_member(&item, list->table, desc + list->offset + index * list->table->size,
                      number + digits + 2, text);
}

static bool set_member(const lofx_reader *reader, const lofx_param_table *table, char *desc,
                       const char *key, const char *text) {
    const size_t length = strcspn(key, ".[");
    char name[LOFX_NAME_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)length, key);
    const lofx_param *param = lofx_params_find(table, name);
    if (!param) {
        return lofx_reader_unknown(reader, "key", name, table, NULL);
    }
    const lofx_reader member = lofx_reader_member(reader, name);
    const char *rest = key + length;
    if (*rest == '\0') {
        return set_param(&member, param, desc, text);
    }
    if (*rest == '.' && param->type == LOFX_PARAM_GROUP) {
        return set_member(&member, param->table, desc + param->offset, rest + 1, text);
    }
    if (param->type == LOFX_PARAM_LIST) {
        return set_item(&member, param, desc, rest, text);
    }
    return lofx_reader_refuse(&member, "it has no part \"%.64s\"; set its whole value", rest);
}

lofx_result lofx_params_set(lofx_context *ctx, const lofx_param_table *table, void *desc,
                            const char *key, const char *value) {
    const lofx_message_scope scope = lofx_message_begin(ctx);
    const lofx_reader reader = {.ctx = ctx};
    char *draft = lofx_alloc(ctx, 1, table->size);
    const bool ok = draft &&
                    set_member(&reader, table, memcpy(draft, desc, table->size), key, value) &&
                    lofx_params_check(ctx, table, draft, "") == LOFX_OK;
    if (ok) {
        memcpy(desc, draft, table->size);
    }
    lofx_free(ctx, draft);
    lofx_message_end(ctx, &scope, ok);
    return ok ? LOFX_OK : ctx->result;
}

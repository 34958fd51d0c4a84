/* Parsing, key paths and the wording of refusals. */
#include "io/reader.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static LOFX_PRINTF(2) lofx_reader extended(const lofx_reader *reader, const char *format, ...) {
    lofx_reader inner = *reader;
    const size_t length = strlen(inner.key);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(inner.key + length, sizeof inner.key - length, format, arguments);
    va_end(arguments);
    return inner;
}

lofx_reader lofx_reader_member(const lofx_reader *reader, const char *name) {
    return extended(reader, "%s%s", *reader->key ? "." : "", name);
}

lofx_reader lofx_reader_item(const lofx_reader *reader, size_t index) {
    return extended(reader, "[%zu]", index);
}

bool lofx_reader_refuse(const lofx_reader *reader, const char *format, ...) {
    char cause[LOFX_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    lofx_fail(reader->ctx, LOFX_ERROR_INVALID, "%s%s%s", reader->key, *reader->key ? ": " : "",
              cause);
    return false;
}

bool lofx_reader_expected(const lofx_reader *reader, const char *wanted, const json_t *found) {
    if (json_is_string(found)) {
        return lofx_reader_refuse(reader, "expected %s, found the text \"%.64s\"", wanted,
                                  json_string_value(found));
    }
    if (json_is_array(found)) {
        return lofx_reader_refuse(reader, "expected %s, found a list of %zu", wanted,
                                  json_array_size(found));
    }
    static const char *const kinds[] = {
        [JSON_OBJECT] = "an object", [JSON_INTEGER] = "a number", [JSON_REAL] = "a number",
        [JSON_TRUE] = "true",        [JSON_FALSE] = "false",      [JSON_NULL] = "null"};
    return lofx_reader_refuse(reader, "expected %s, found %s", wanted,
                              found ? kinds[json_typeof(found)] : "nothing");
}

typedef struct suggestion {
    const char *name;
    int distance;
} suggestion;

static void consider(suggestion *best, const char *typed, const char *valid) {
    const int distance = lofx_name_distance(typed, valid);
    if (distance < best->distance) {
        *best = (suggestion){valid, distance};
    }
}

bool lofx_reader_unknown(const lofx_reader *reader, const char *kind, const char *name,
                         const lofx_param_table *table, const char *const *others) {
    suggestion best = {"", INT_MAX};
    for (int i = 0; table && i < table->count; i++) {
        consider(&best, name, table->params[i].name);
    }
    for (; others && *others; others++) {
        consider(&best, name, *others);
    }
    return lofx_reader_refuse(reader, "unknown %s \"%.64s\"; the nearest is \"%s\"", kind, name,
                              best.name);
}

/* The length of its byte-order mark. */
static size_t mark_length(lofx_bytes text) {
    return text.size >= 3 && memcmp(text.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

/* JSON begins with ASCII, which has a zero byte in every wider encoding. */
static bool is_wide(lofx_bytes text) { return memchr(text.data, 0, text.size < 4 ? text.size : 4); }

/* For the slips that hand-written files make most, which Jansson's words do not explain. */
static const char *advice(const char *text, const json_error_t *error) {
    if (json_error_code(error) == json_error_invalid_utf8) {
        return "; save it as UTF-8";
    }
    int last = error->position - 1;
    if (json_error_code(error) != json_error_invalid_syntax || last < 0) {
        return "";
    }
    if (strstr(error->text, "near '/'")) {
        return "; JSON has no comments";
    }
    if (strstr(error->text, "near 'NaN'") || strstr(error->text, "near 'Infinity'")) {
        return "; JSON has only finite numbers";
    }
    const bool closes = text[last] == '}' || text[last] == ']';
    while (last > 0 && (unsigned char)text[--last] <= ' ') {
    }
    return closes && text[last] == ',' ? "; JSON allows no comma after the last item" : "";
}

json_t *lofx_parse(lofx_bytes text, json_error_t *error) {
    const size_t mark = mark_length(text);
    const size_t flags = JSON_REJECT_DUPLICATES | JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL;
    return json_loadb((const char *)text.data + mark, text.size - mark, flags, error);
}

json_t *lofx_reader_parse(const lofx_reader *reader, lofx_bytes text) {
    const size_t mark = mark_length(text);
    if (text.size == mark) {
        lofx_reader_refuse(reader, "it is empty");
        return NULL;
    }
    if (is_wide(text)) {
        lofx_reader_refuse(reader, "the text is UTF-16 or UTF-32; save it as UTF-8");
        return NULL;
    }
    json_error_t error;
    json_t *json = lofx_parse(text, &error);
    if (!json) {
        const bool has_zero = json_error_code(&error) == json_error_null_character;
        lofx_reader_refuse(reader, "line %d, column %d: %s%s", error.line, error.column,
                           has_zero ? "text cannot hold \\u0000" : error.text,
                           advice((const char *)text.data + mark, &error));
    }
    return json;
}

bool lofx_reader_check_array(const lofx_reader *reader, const json_t *json, int limit) {
    if (!json_is_array(json)) {
        return lofx_reader_expected(reader, "a list", json);
    }
    const size_t count = json_array_size(json);
    return count <= (size_t)limit ||
           lofx_reader_refuse(reader, "%zu items; the limit is %d", count, limit);
}

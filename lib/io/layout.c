#include "io/layout.h"

#include "io/file.h"

#include <float.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_WIDTH = 100, INDENT = 2 };

/* A page with no size only measures. */
typedef struct page {
    char *text;
    size_t size, length, line_start;
    int open_depth;
    bool failed; /* Jansson ran out of memory */
} page;

static int put_bytes(const char *bytes, size_t count, void *user) {
    page *p = user;
    if (p->length + count < p->size) {
        memcpy(p->text + p->length, bytes, count);
        p->text[p->length + count] = '\0';
    }
    p->length += count;
    return 0;
}

static void put(page *p, const char *text) { put_bytes(text, strlen(text), p); }

static void new_line(page *p, int depth) {
    put(p, "\n");
    p->line_start = p->length;
    for (int i = 0; i < depth * INDENT; i++) {
        put(p, " ");
    }
}

/* The fewest that load as the same float. Both calls here follow the same locale. */
static size_t digits_needed(double number) {
    int digits = 1;
    for (; digits < DBL_DECIMAL_DIG; digits++) {
        char text[40];
        snprintf(text, sizeof text, "%.*g", digits, number);
        if ((float)strtod(text, NULL) == (float)number) {
            break;
        }
    }
    return (size_t)digits;
}

static void put_value(page *p, const json_t *json) {
    const size_t digits = json_is_real(json) ? digits_needed(json_real_value(json)) : 0;
    p->failed |=
        json_dump_callback(json, put_bytes, p, JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits)) != 0;
}

/* An item of an array, or a member of an object. */
typedef struct entry {
    json_t *parent, *value; /* no value after the last */
    void *member;
    size_t index;
} entry;

static entry entry_at(json_t *parent, void *member, size_t index) {
    return (entry){parent, member ? json_object_iter_value(member) : json_array_get(parent, index),
                   member, index};
}

static entry first_entry(json_t *parent) { return entry_at(parent, json_object_iter(parent), 0); }

static entry next_entry(entry e) {
    return entry_at(e.parent, json_object_iter_next(e.parent, e.member), e.index + 1);
}

static void put_key(page *p, entry e) {
    if (e.member) {
        json_t *key = json_string(json_object_iter_key(e.member));
        put_value(p, key);
        put(p, ": ");
        json_decref(key);
    }
}

static bool is_container(const json_t *json) { return json_is_object(json) || json_is_array(json); }

static void put_on_one_line(page *p, entry whole) {
    json_t *json = whole.value;
    put_key(p, whole);
    if (!is_container(json)) {
        put_value(p, json);
        return;
    }
    put(p, json_is_array(json) ? "[" : "{");
    for (entry e = first_entry(json); e.value; e = next_entry(e)) {
        put(p, e.index ? ", " : "");
        put_on_one_line(p, e);
    }
    put(p, json_is_array(json) ? "]" : "}");
}

/* Leaves room for a space before it and a comma after. */
static bool fits(const page *p, entry e) {
    page ruler = {0};
    put_on_one_line(&ruler, e);
    return p->length - p->line_start + ruler.length + 2 <= LINE_WIDTH;
}

static bool holds_objects(const json_t *json) {
    return json_is_object(json) || json_is_object(json_array_get(json, 0));
}

/* Simple values share lines. */
static void put_entry(page *p, entry whole, int depth) {
    json_t *json = whole.value;
    const bool opens = depth <= p->open_depth && holds_objects(json) && json_object_size(json) != 1;
    if (!is_container(json) || (!opens && fits(p, whole))) {
        put_on_one_line(p, whole);
        return;
    }
    put_key(p, whole);
    put(p, json_is_array(json) ? "[" : "{");
    bool line_is_shared = false;
    for (entry e = first_entry(json); e.value; e = next_entry(e)) {
        const bool is_simple = depth > 0 && !holds_objects(e.value);
        put(p, e.index ? "," : "");
        if (line_is_shared && is_simple && fits(p, e)) {
            put(p, " ");
        } else {
            new_line(p, depth + 1);
        }
        const size_t line = p->line_start;
        put_entry(p, e, depth + 1);
        line_is_shared = is_simple && p->line_start == line;
    }
    new_line(p, depth);
    put(p, json_is_array(json) ? "]" : "}");
}

static size_t if_it_fits(lofx_context *ctx, const page *p) {
    if (p->failed) {
        lofx_fail(ctx, LOFX_ERROR_MEMORY, "out of memory");
    } else if (p->length >= p->size) {
        lofx_fail(ctx, LOFX_ERROR_INVALID, "the text needs %zu bytes, and has room for %zu",
                  p->length + 1, p->size);
    }
    return !p->failed && p->length < p->size ? p->length : 0;
}

size_t lofx_lay_out(lofx_context *ctx, json_t *root, int open_depth, char *text, size_t size) {
    page p = {.size = size, .open_depth = open_depth};
    p.text = text;
    put_entry(&p, (entry){.value = root}, 0);
    put(&p, "\n");
    /* What is saved must load again. */
    return lofx_file_check_size(ctx, p.length, LOFX_MAX_EFFECT_BYTES) ? if_it_fits(ctx, &p) : 0;
}

size_t lofx_lay_out_line(lofx_context *ctx, json_t *value, char *text, size_t size) {
    page p = {.size = size};
    p.text = text;
    put_on_one_line(&p, (entry){.value = value});
    return if_it_fits(ctx, &p);
}

/* Binary property lists to fields. */
#include "import/fields.h"

#include <inttypes.h>
#include <plist/plist.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TRAILER_SIZE = 32 };

static uint64_t big_endian(const uint8_t *bytes, size_t size) {
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++) {
        number = number << 8 | bytes[i];
    }
    return number;
}

/* libplist copies an object for each mention of it, so a small file of nested lists can fill all
   memory. An effect is one short dictionary, and anything else is refused unread. */
static bool is_nested_or_long(lofx_bytes bytes) {
    if (bytes.size < TRAILER_SIZE) {
        return false;
    }
    const uint8_t *file = bytes.data;
    const size_t end = bytes.size - TRAILER_SIZE;
    const size_t width = file[end + 6];
    uint64_t objects = big_endian(file + end + 8, 8);
    int containers = 0;
    for (uint64_t entry = big_endian(file + end + 24, 8);
         objects-- > 0 && width > 0 && entry < end && entry + width <= end; entry += width) {
        const uint64_t at = big_endian(file + entry, width);
        if (at < end && file[at] >= 0xa0) { /* an array, a set or a dictionary */
            const bool counts_past_a_byte = (file[at] & 0xf) == 0xf && file[at + 1] != 0x10;
            containers += counts_past_a_byte ? 2 : 1;
        }
    }
    return containers > 1;
}

static void add_value(fields *all, field *item, plist_t node) {
    char number[32] = "";
    const char *bytes = number;
    uint64_t size = 0;
    uint64_t whole = 0;
    uint8_t flag = 0;
    double real = 0;
    switch (plist_get_node_type(node)) {
    case PLIST_STRING: bytes = plist_get_string_ptr(node, &size); break;
    case PLIST_DATA:
        bytes = plist_get_data_ptr(node, &size);
        item->is_binary = true;
        break;
    case PLIST_BOOLEAN:
        plist_get_bool_val(node, &flag);
        snprintf(number, sizeof number, "%d", flag);
        break;
    case PLIST_UINT:
        plist_get_uint_val(node, &whole);
        snprintf(number, sizeof number, "%" PRId64, (int64_t)whole);
        break;
    case PLIST_REAL:
        plist_get_real_val(node, &real);
        snprintf(number, sizeof number, "%.17g", real);
        break;
    default: break;
    }
    if (bytes) {
        fields_append(all, item, bytes, bytes == number ? strlen(number) : (size_t)size);
    }
}

static void add_members(fields *all, plist_t dictionary) {
    plist_dict_iter iterator = NULL;
    plist_dict_new_iter(dictionary, &iterator);
    for (field *item = all->items; item && !all->job->failed;) {
        char *key = NULL;
        plist_t value = NULL;
        plist_dict_next_item(dictionary, iterator, &key, &value);
        item = key && value ? fields_add(all, key, "") : NULL;
        if (item) {
            add_value(all, item, value);
        }
        free(key);
    }
    free(iterator);
}

void fields_from_binary_plist(fields *all, lofx_bytes bytes) {
    if (is_nested_or_long(bytes)) {
        job_fail(all->job, "not a particle effect: it is not one short, flat dictionary");
        return;
    }
    plist_t root = NULL;
    plist_from_bin(bytes.data, (uint32_t)bytes.size, &root);
    if (!root) {
        job_fail(all->job, "the binary property list is damaged or cut short");
    } else if (plist_get_node_type(root) == PLIST_DICT) {
        add_members(all, root);
    }
    plist_free(root);
}

/* Binary property lists to fields. */
#include "import/fields.h"

#include <plist/plist.h>
#include <stdlib.h>

enum { TRAILER_SIZE = 32, SHARED_BYTES = 1 << 16 };

/* Kinds of object. Those from DATA on have a count, and those from ARRAY on hold others. */
enum { DATA = 0x4, ARRAY = 0xa, DICTIONARY = 0xd };

/* The number of `size` bytes at `at`. What lies outside the file reads as 0. */
static uint64_t big_endian(lofx_bytes file, uint64_t at, size_t size) {
    uint64_t number = 0;
    for (size_t i = 0; i < size && at < file.size && at + i < file.size; i++) {
        number = number << 8 | ((const uint8_t *)file.data)[at + i];
    }
    return number;
}

typedef struct object {
    uint64_t kind;
    uint64_t count; /* of its items, bytes or letters */
    uint64_t contents;
} object;

static object object_at(lofx_bytes file, uint64_t index) {
    const size_t trailer = file.size - TRAILER_SIZE;
    const size_t width = big_endian(file, trailer + 6, 1);
    const uint64_t at = big_endian(file, big_endian(file, trailer + 24, 8) + index * width, width);
    const uint64_t marker = big_endian(file, at, 1);
    object found = {marker >> 4, marker & 0xf, at + 1};
    if (found.kind >= DATA && found.count == 0xf) { /* a longer count follows, as an integer */
        const size_t size = (size_t)1 << (big_endian(file, at + 1, 1) & 0xf);
        found.count = big_endian(file, at + 2, size);
        found.contents = at + 2 + size;
    }
    return found;
}

/* libplist copies an object for each mention of it, so a small file can fill all memory. An effect
   is one short dictionary, and anything else is refused unread. */
static bool is_nested_or_long(lofx_bytes file) {
    if (file.size < TRAILER_SIZE) {
        return false;
    }
    const size_t trailer = file.size - TRAILER_SIZE;
    const size_t width = big_endian(file, trailer + 7, 1);
    const object root = object_at(file, big_endian(file, trailer + 16, 8));
    if (root.kind < ARRAY) {
        return false;
    }
    const bool is_dictionary = root.count <= MOST_FIELDS && root.kind == DICTIONARY;
    uint64_t room = file.size + SHARED_BYTES;
    for (uint64_t i = 0; is_dictionary && i < 2 * root.count; i++) {
        const object item = object_at(file, big_endian(file, root.contents + i * width, width));
        if (item.kind >= ARRAY || item.count > room) {
            return true;
        }
        room -= item.count;
    }
    return !is_dictionary;
}

/* By way of XML, because libplist aborts when it is asked for a key with a 0 byte in it. */
void fields_from_binary_plist(fields *all, lofx_bytes bytes) {
    if (is_nested_or_long(bytes)) {
        job_fail(all->job, "not a particle effect: it is not one short, flat dictionary");
        return;
    }
    plist_t root = NULL;
    char *xml = NULL;
    uint32_t size = 0;
    plist_from_bin(bytes.data, (uint32_t)bytes.size, &root);
    if (!root) {
        job_fail(all->job, "the binary property list is damaged or cut short");
        return;
    }
    plist_to_xml(root, &xml, &size);
    plist_free(root);
    fields_from_xml_plist(all, (lofx_bytes){xml, size});
    free(xml);
}

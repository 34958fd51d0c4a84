/* Binary property lists to fields. */
#include "import/fields.h"

#include <plist/plist.h>
#include <stdlib.h>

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

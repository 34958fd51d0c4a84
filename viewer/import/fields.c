#include "import/fields.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

field *fields_add(fields *all, const char *name, const char *suffix) {
    if (all->count == MOST_FIELDS) {
        job_fail(all->job, "not a particle effect: it has more than %d fields", MOST_FIELDS);
        return NULL;
    }
    field *item = &all->items[all->count++];
    snprintf(item->name, sizeof item->name, "%s%s", name, suffix);
    fields_append(all, item, "", 0);
    return item->value.data ? item : NULL;
}

void fields_append(fields *all, field *item, const void *bytes, size_t size) {
    if (!item) {
        return;
    }
    const size_t total = item->value.size + size;
    uint8_t *grown = total <= LARGEST_FILE ? realloc(item->value.data, total + 1) : NULL;
    if (!grown) {
        job_fail(all->job, "%s: it is too long", item->name);
        return;
    }
    memcpy(grown + item->value.size, bytes, size);
    grown[total] = '\0';
    item->value = (blob){grown, total};
}

void fields_free(fields *all) {
    for (int i = 0; i < all->count; i++) {
        free(all->items[i].value.data);
    }
}

/* Of two with one name the later counts, as in the runtimes. */
const field *fields_find(fields *all, const char *name, const char *suffix) {
    const size_t length = strlen(name);
    for (int i = all->count - 1; i >= 0; i--) {
        field *item = &all->items[i];
        if (strncasecmp(item->name, name, length) == 0 &&
            strcasecmp(item->name + length, suffix) == 0) {
            item->used = true;
            return item;
        }
    }
    return NULL;
}

float fields_number(fields *all, const char *name, const char *suffix, float otherwise) {
    const field *item = fields_find(all, name, suffix);
    if (!item) {
        return otherwise;
    }
    const char *text = (const char *)item->value.data;
    if (strcasecmp(text, "true") == 0 || strcasecmp(text, "false") == 0) {
        return strcasecmp(text, "true") == 0 ? 1 : 0;
    }
    return job_number(all->job, item->name, text);
}

/* Key paths, such as "shape.radius" and "bursts[0].count". */
#ifndef LOFX_IO_KEY_H
#define LOFX_IO_KEY_H

#include "io/reader.h"

/* The parameter that a key names. */
typedef struct lofx_key_target {
    lofx_reader reader; /* at the whole key */
    const lofx_param *param;
    size_t owner; /* the offset of the struct that holds it, which may be a group or an item */
} lofx_key_target;

/* Follows `key` through the groups and lists of `desc`. */
bool lofx_key_find(const lofx_reader *reader, const lofx_param_table *table, const void *desc,
                   const char *key, lofx_key_target *target);

/* If `key` begins like "[3].", this writes the index and returns what follows; otherwise NULL. */
const char *lofx_key_skip_index(const char *key, size_t *index);

/* Sets the parameter at `key`, and checks its range. A failure may leave `desc` half changed. */
bool lofx_key_set(const lofx_reader *reader, const lofx_param_table *table, void *desc,
                  const char *key, json_t *value);

/* The same from text, in which names, paths and colours need no quotes. */
bool lofx_key_set_text(const lofx_reader *reader, const lofx_param_table *table, void *desc,
                       const char *key, const char *text);

#endif

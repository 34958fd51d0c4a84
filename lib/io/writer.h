/* Structs to JSON, as parameter tables describe them. */
#ifndef LOFX_IO_WRITER_H
#define LOFX_IO_WRITER_H

#include "io/reader.h"

/* Each of these gives a new value, or NULL. `desc` has passed lofx_params_check(), and `place`
   gives a refusal its key. Other files are named from the one at `path`, or as they were loaded if
   that is NULL. */

/* The members of `desc` that differ from their defaults. */
json_t *lofx_write_object(const lofx_reader *place, const char *path, const lofx_param_table *table,
                          const void *desc);

/* An array of such structs. */
json_t *lofx_write_array(const lofx_reader *place, const char *path, const lofx_param_table *table,
                         const void *items, int count);

/* One member of `desc`. */
json_t *lofx_write_param(const lofx_reader *place, const char *path, const lofx_param *param,
                         const char *desc);

/* What, read over `base`, gives `desc`. With a NULL `base`, it is every member. */
json_t *lofx_write_changes(const lofx_reader *place, const char *path,
                           const lofx_param_table *table, const void *desc, const void *base);

/* The same for one member. */
json_t *lofx_write_change(const lofx_reader *place, const char *path, const lofx_param *param,
                          const char *desc, const char *base);

/* These two add `value` and take it over. If it is NULL, they free the rest and return NULL. */
json_t *lofx_with_item(json_t *array, json_t *value);
json_t *lofx_with_member(json_t *object, const char *key, json_t *value);

/* Whether two structs hold the same bits in this member. Unused keys and items, and letters after
   a name's end, do not count. */
bool lofx_same_param(const lofx_param *param, const void *a, const void *b);

#endif

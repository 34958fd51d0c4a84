/* JSON to structs, as parameter tables describe them. Ranges are left to lofx_params_check(). */
#ifndef LOFX_IO_READER_H
#define LOFX_IO_READER_H

#include "core/context.h"

#include <jansson.h>
#include <lofx/io.h>

typedef struct lofx_reader lofx_reader;

/* A place in a document. Going deeper makes a copy, so there is nothing to undo. */
struct lofx_reader {
    lofx_context *ctx;
    char key[128]; /* such as "emitters[0].shape" */

    /* Stores the texture, model or effect called `name` in `field`. NULL where none can be named.
     */
    bool (*read_file)(const lofx_reader *reader, lofx_param_type type, const char *name,
                      void *field);
    /* Stores in `field` the model whose arrays `json` holds. NULL in the same places. */
    bool (*read_model)(const lofx_reader *reader, json_t *json, lofx_model **field);
    void *user;
};

lofx_reader lofx_reader_member(const lofx_reader *reader, const char *name);
lofx_reader lofx_reader_item(const lofx_reader *reader, size_t index);

/* Each of these records an error at the reader's key, and returns false. */
bool lofx_reader_refuse(const lofx_reader *reader, const char *format, ...) LOFX_PRINTF(2);
bool lofx_reader_expected(const lofx_reader *reader, const char *wanted, const json_t *found);

/* Refuses `name` as a `kind` of word, and offers the nearest of the table's names and `others`,
   which ends with NULL. Either may be NULL. */
bool lofx_reader_unknown(const lofx_reader *reader, const char *kind, const char *name,
                         const lofx_param_table *table, const char *const *others);

/* Parses UTF-8 text, with or without a byte-order mark, as one value of any type. */
json_t *lofx_parse(lofx_bytes text, json_error_t *error);

/* The same, and it records why it failed. */
json_t *lofx_reader_parse(const lofx_reader *reader, lofx_bytes text);

/* Whether `json` is an array of at most `limit` items. */
bool lofx_reader_check_array(const lofx_reader *reader, const json_t *json, int limit);

/* Reads an object's members over those of `desc`. It skips the keys in `others`, which are the
   caller's to read, and refuses any other that the table lacks. */
bool lofx_read_object(const lofx_reader *reader, json_t *json, const lofx_param_table *table,
                      const char *const *others, void *desc);

/* Reads one parameter of `desc`. */
bool lofx_read_param(const lofx_reader *reader, json_t *json, const lofx_param *param, void *desc);

/* Whether `name` is one of `names`, which ends with NULL or is NULL. */
bool lofx_is_among(const char *name, const char *const *names);

#endif

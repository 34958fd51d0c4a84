/* Writes a description as C statements, by walking its parameter table. */
#ifndef VIEWER_EXPORT_C_VALUES_H
#define VIEWER_EXPORT_C_VALUES_H

#include <lofx/params.h>

#include <stdio.h>

typedef struct c_writer {
    FILE *out;
    /* The place of a texture or a sub-effect in the generated `textures` or `effects` array. */
    int (*index_of)(const void *user, const void *part);
    const void *user;
} c_writer;

/* Assigns each field of `desc` that differs from `defaults`. `prefix` is like "desc." or "e->". */
void c_write_fields(const c_writer *writer, const char *prefix, const lofx_param_table *table,
                    const char *desc, const char *defaults);

/* A string literal that holds any text. */
void c_write_string(FILE *out, const char *text);

/* The items of an initialiser. */
void c_write_float_array(FILE *out, const void *floats, int count);

#endif

/* Writes the parameter reference and the effect files' schema from the parameter tables. */
#ifndef TOOLS_REFERENCE_H
#define TOOLS_REFERENCE_H

#include <jansson.h>
#include <lofx/params.h>

/* The digits that a float holds, so that 0.1f is written 0.1. */
#define DUMP_FLAGS (JSON_ENCODE_ANY | JSON_REAL_PRECISION(7))

void print_markdown_heading(void);
void print_markdown_section(const char *title, const lofx_param_table *table);

json_t *effect_schema(void);

/* A whole number is written without a fraction. */
json_t *number_json(float number);

/* The default as a file would write it, or NULL if there is none to write. */
json_t *default_json(const lofx_param *param);

#endif

/* Writes the parameter reference and the files' schemas from the parameter tables. */
#ifndef TOOLS_REFERENCE_H
#define TOOLS_REFERENCE_H

#include <jansson.h>
#include <lofx/params.h>

/* The digits that a float holds, so that 0.1f is written 0.1. */
#define DUMP_FLAGS (JSON_ENCODE_ANY | JSON_REAL_PRECISION(7))

void print_markdown_heading(void);

/* `summary` may be NULL. */
void print_markdown_section(const char *title, const char *summary, const lofx_param_table *table);

json_t *effect_schema(void);
json_t *scene_schema(void);

/* A whole number is written without a fraction. */
json_t *number_json(float number);

/* The default as a file would write it, or NULL if there is none to write. */
json_t *default_json(const lofx_param *param);

/* An object in which each flag and float differs from its default, and each list has an item. */
json_t *changed_json(const lofx_param_table *table);

#endif

/* Comparing and copying the structs that parameter tables describe. */
#ifndef VIEWER_EDIT_VALUES_H
#define VIEWER_EDIT_VALUES_H

#include <lofx/scene.h>

/* These take the structs that own the parameter. Textures and sub-effects are equal if they come
   from the same file, and are never copied: a struct holds no reference to them. */
bool value_equal(const lofx_param *param, const void *a, const void *b);
void value_copy(const lofx_param *param, void *to, const void *from);

/* The path of the texture or sub-effect in a field; empty if there is none. */
const char *value_file(lofx_param_type type, const void *value);

bool values_equal(const lofx_param_table *table, const void *a, const void *b);
void values_copy(const lofx_param_table *table, void *to, const void *from);

bool effects_equal(const lofx_effect_desc *a, const lofx_effect_desc *b);

/* Copies into `to` what differs between `before` and `after`, and every list and file. */
void values_merge(const lofx_param_table *table, void *to, const void *before, const void *after);

/* Makes an effect's parameters follow a change of environment, as they do in a running scene. */
bool values_inherit(const lofx_kind *kind, void *desc, const lofx_environment *before,
                    const lofx_environment *after);

/* Makes the up axis, the gravity and the floor follow a change of `flat`, as their defaults do in a
   file. Any that was set stays. */
void values_follow_flat(lofx_environment *next, const lofx_environment *before);

/* Visits each field that holds a texture or an effect, until a visit gives false. */
typedef bool file_visitor(void *user, lofx_param_type type, void *field);
bool values_visit_files(const lofx_param_table *table, const void *desc, file_visitor *visit,
                        void *user);

#endif

/* A scene file's "set" object, for particles: the changes that it makes to an effect file. */
#ifndef LOFX_IO_CHANGES_H
#define LOFX_IO_CHANGES_H

#include "io/reader.h"

/* Writes into `changed` what `set` makes of `original`. The caller frees its emitters, even after a
   failure. */
bool lofx_read_effect_changes(const lofx_reader *reader, json_t *set,
                              const lofx_effect_desc *original, lofx_effect_desc *changed);

/* The object that makes `changed` of `original`, for the file at `path`; or NULL. */
json_t *lofx_write_effect_changes(const lofx_reader *place, const char *path,
                                  const lofx_effect_desc *original,
                                  const lofx_effect_desc *changed);

#endif

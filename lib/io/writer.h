/* Structs to JSON, as parameter tables describe them. */
#ifndef LOFX_IO_WRITER_H
#define LOFX_IO_WRITER_H

#include "io/reader.h"

/* The members of `desc` that differ from their defaults, for the file at `path`; or NULL. `desc`
   has passed lofx_params_check(). `place` gives a refusal its key. */
json_t *lofx_write_object(const lofx_reader *place, const char *path, const lofx_param_table *table,
                          const void *desc);

/* One member of `desc`, in the same way. */
json_t *lofx_write_param(const lofx_reader *place, const char *path, const lofx_param *param,
                         const char *desc);

#endif

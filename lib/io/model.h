/* Models, from a file of their own or as arrays inside an effect file. */
#ifndef LOFX_IO_MODEL_H
#define LOFX_IO_MODEL_H

#include "io/reader.h"

/* Each of these two gives a new reference. Equal input gives the same model, so that reloading a
   file changes nothing that has not changed. */
lofx_model *lofx_decode_model(lofx_context *ctx, lofx_bytes file);
lofx_model *lofx_read_inline_model(const lofx_reader *reader, json_t *json);

#endif

/* The top level of one effect file. */
#ifndef LOFX_IO_EFFECT_FILE_H
#define LOFX_IO_EFFECT_FILE_H

#include "io/reader.h"

lofx_effect *lofx_read_effect(const lofx_reader *reader, lofx_bytes text);

/* A new array of the emitters in `list`, which the caller frees; or NULL. */
lofx_emitter_desc *lofx_read_emitters(const lofx_reader *reader, const json_t *list);

#endif

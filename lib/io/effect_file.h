/* The top level of one effect file. */
#ifndef LOFX_IO_EFFECT_FILE_H
#define LOFX_IO_EFFECT_FILE_H

#include "io/reader.h"

lofx_effect *lofx_read_effect(const lofx_reader *reader, lofx_bytes text);

#endif

/* Effects as raw little-endian values, in table order, so that any processor can read them with
   lofx::lofx alone. Textures play no part in a simulation, and are left out. */
#ifndef TESTS_DETERMINISM_PACK_H
#define TESTS_DETERMINISM_PACK_H

#include <lofx/lofx.h>
#include <stdio.h>

/* False if a file does not load, or this build has no lofx::io. */
bool pack_files(FILE *out, char **paths, int count);

/* NULL at the end of the file. */
lofx_effect *unpack_effect(lofx_context *ctx, FILE *in);

#endif

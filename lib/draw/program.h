#ifndef LOFX_DRAW_PROGRAM_H
#define LOFX_DRAW_PROGRAM_H

#include <lofx/program.h>

/* A new reference to the context's one program for a static description, so that a renderer builds
   it once for any number of objects. */
lofx_program *lofx_program_share(lofx_context *ctx, const lofx_program_desc *desc);

#endif

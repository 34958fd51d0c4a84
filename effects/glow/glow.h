#ifndef LOFX_GLOW_GLOW_H
#define LOFX_GLOW_GLOW_H

#include "blur/blur.h"
#include "chain/effect.h"

#include <lofx/glow.h>

/* For the default power without a threshold and with one, and for any other. They follow the blur's
 * programs in the pass. */
extern const lofx_program_desc lofx_bright_programs[3];

/* Gives the bright parts of the picture, or of the blur where that shows, at quarter size. They are
   doubled, which keeps a thin spark from vanishing, while a large fire only saturates. */
const lofx_layer *lofx_glow_pick(const lofx_glow_desc *desc, lofx_pass *pass,
                                 const lofx_coat *under);

#endif

/* A kind of effect that belongs to the game: forked lightning. */
#ifndef LIGHTNING_BOLT_H
#define LIGHTNING_BOLT_H

#include <lofx/kind.h>

/* Playing it strikes that position from straight above, with y up. */
extern const lofx_kind bolt_kind;

#endif

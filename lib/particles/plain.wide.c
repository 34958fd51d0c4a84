/* The short ways, for emitters that use few features. Each is a single loop, with no stages. */
#include "particles/kernels/plain.h"
#include "particles/kernels/age.h"

const lofx_plain_kernels LOFX_WIDE(lofx_short_ways) = {.grow_older = grow_older,
                                                       .write = write_plainly};

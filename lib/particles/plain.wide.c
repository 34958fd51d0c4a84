/* The fast paths, for emitters that use few features. Each is a single loop, with no stages. */
#include "particles/kernels/plain.h"
#include "particles/kernels/age.h"

const lofx_plain_kernels LOFX_WIDE(lofx_fast_kernels) = {.age_particles = age_particles,
                                                         .write = write_plainly};

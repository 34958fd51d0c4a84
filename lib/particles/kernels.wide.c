/* The kernels are headers of static functions, so that they inline into one another.

   Most work on a block in stages: one short loop for each feature that the emitter uses, passing
   numbers on in arrays that stay in the nearest cache. Short loops keep their constants in
   registers, let the processor overlap one vector with the next, and are compiled only once. */
#include "particles/kernels/adapt.h"
#include "particles/kernels/measure.h"
#include "particles/kernels/move.h"
#include "particles/kernels/near.h"
#include "particles/kernels/spawn.h"
#include "particles/kernels/write.h"

const lofx_particle_kernels LOFX_WIDE(lofx_kernels) = {
    .spawn = spawn,
    .drag_terms = drag_terms,
    .move = move,

    .drift = drift_block,
    .adapt = adapt,
    .write = write_particles,
    .find_sort_keys = find_sort_keys,
    .count_within = count_within,
    .describe = describe,
    .shade_along = shade_along,
    .apply_view = apply_view,
    .measure = measure,
};

/* The kernels are headers of static functions, so that they inline into one another. */
#include "particles/kernels/measure.h"
#include "particles/kernels/move.h"
#include "particles/kernels/spawn.h"
#include "particles/kernels/write.h"

const lofx_particle_kernels LOFX_WIDE(lofx_kernels) = {
    .spawn = spawn,
    .drag_terms = drag_terms,
    .move = move,
    .grow_older = grow_older,
    .drift = drift_block,
    .write_quads = write_quads,
    .write_plain_quads = write_plain_quads,
    .write_sprites = write_sprites,
    .write_plain_sprites = write_plain_sprites,
    .find_depths = find_depths,
    .detail = detail,
    .measure = measure,
};

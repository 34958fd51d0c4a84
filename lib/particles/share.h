/* Shares a big emitter's particles among the game's threads. */
#ifndef LOFX_PARTICLES_SHARE_H
#define LOFX_PARTICLES_SHARE_H

#include "particles/pool.h"

#include <lofx/world.h>

/* Fewer particles than this are done before a second thread could start. */
enum { LOFX_FEWEST_SHARED = 4096 };

/* Works on a stretch that begins `first` particles into the chain. */
typedef void lofx_stretch_job(const void *data, lofx_reader *reader, int first);

void lofx_share_in_parallel(const lofx_parallel *parallel, const lofx_reader *whole,
                            lofx_stretch_job *job, const void *data);

static inline void share_out(const lofx_parallel *parallel, lofx_reader *whole,
                             lofx_stretch_job *job, const void *data) {
    if (parallel->run && whole->left >= LOFX_FEWEST_SHARED) {
        lofx_share_in_parallel(parallel, whole, job, data);
    } else {
        job(data, whole, 0);
    }
}

#endif

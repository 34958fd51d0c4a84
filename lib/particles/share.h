/* Shares a big emitter's particles among the game's threads. */
#ifndef LOFX_PARTICLES_SHARE_H
#define LOFX_PARTICLES_SHARE_H

#include "particles/pool.h"

#include <lofx/world.h>

/* Fewer particles than this are done before a second thread could start. */
enum { LOFX_PARALLEL_THRESHOLD = 4096 };

/* Works on a stretch that begins `first` particles into the chain. */
typedef void lofx_range_job(const void *data, lofx_reader *reader, int first);

void lofx_run_jobs(const lofx_parallel *parallel, const lofx_reader *whole, lofx_range_job *job,
                   const void *data);

static inline void parallel_for(const lofx_parallel *parallel, lofx_reader *whole,
                                lofx_range_job *job, const void *data) {
    if (parallel->run && whole->left >= LOFX_PARALLEL_THRESHOLD) {
        lofx_run_jobs(parallel, whole, job, data);
    } else {
        job(data, whole, 0);
    }
}

#endif

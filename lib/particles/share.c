#include "particles/share.h"

/* More jobs than threads, so that a thread that starts late holds nobody up. */
enum { MOST_JOBS = 32, FEWEST_BLOCKS = 16 };

typedef struct job_split {
    const lofx_reader *whole;
    lofx_range_job *job;
    const void *data;
    int each; /* particles, in whole blocks */
    int first_blocks[MOST_JOBS];
} job_split;

static void run_job(void *data, int index) {
    const job_split *s = data;
    lofx_reader reader = *s->whole;
    reader.at = s->first_blocks[index];
    reader.left = i_min(s->each, s->whole->left - index * s->each);
    s->job(s->data, &reader, index * s->each);
}

void lofx_run_jobs(const lofx_parallel *parallel, const lofx_reader *whole, lofx_range_job *job,
                   const void *data) {
    const int blocks = i_max(whole->left / LOFX_BLOCK / MOST_JOBS + 1, FEWEST_BLOCKS);
    job_split s = {whole, job, data, blocks * LOFX_BLOCK, {whole->at}};
    const int count = (whole->left + s.each - 1) / s.each;
    for (int index = 1; index < count; index++) {
        int at = s.first_blocks[index - 1];
        for (int i = 0; i < blocks; i++) {
            at = whole->pool->links[at].next;
        }
        s.first_blocks[index] = at;
    }
    parallel->run(parallel->user, run_job, &s, count);
}

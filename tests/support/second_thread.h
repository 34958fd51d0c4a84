/* A game's job system at its smallest: one more thread, which shares the jobs of each call. */
#ifndef TESTS_SUPPORT_SECOND_THREAD_H
#define TESTS_SUPPORT_SECOND_THREAD_H

#include <lofx/world.h>

typedef struct second_thread second_thread;

/* NULL if no thread can be started. */
second_thread *second_thread_start(void);
void second_thread_stop(second_thread *thread);

lofx_parallel second_thread_parallel(second_thread *thread);

#endif

#include "support/second_thread.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>

struct second_thread {
    pthread_t id;
    sem_t start, done;
    void (*job)(void *data, int index); /* NULL ends the thread */
    void *data;
    int count;
    atomic_int next;
};

/* Waking a thread takes longer than the gap between two calls of a frame, so it spins first. */
static void await(sem_t *signal) {
    for (int i = 0; i < 100000; i++) {
        if (sem_trywait(signal) == 0) {
            return;
        }
    }
    while (sem_wait(signal) != 0) {
    }
}

static void take_jobs(second_thread *thread) {
    for (int index; (index = atomic_fetch_add(&thread->next, 1)) < thread->count;) {
        thread->job(thread->data, index);
    }
}

static void *serve(void *user) {
    second_thread *thread = user;
    for (await(&thread->start); thread->job; await(&thread->start)) {
        take_jobs(thread);
        sem_post(&thread->done);
    }
    return NULL;
}

static void run(void *user, void (*job)(void *data, int index), void *data, int count) {
    second_thread *thread = user;
    thread->job = job;
    thread->data = data;
    thread->count = count;
    atomic_store(&thread->next, 0);
    sem_post(&thread->start);
    take_jobs(thread);
    await(&thread->done);
}

second_thread *second_thread_start(void) {
    second_thread *thread = calloc(1, sizeof *thread);
    if (thread && (sem_init(&thread->start, 0, 0) != 0 || sem_init(&thread->done, 0, 0) != 0 ||
                   pthread_create(&thread->id, NULL, serve, thread) != 0)) {
        free(thread);
        return NULL;
    }
    return thread;
}

void second_thread_stop(second_thread *thread) {
    if (thread) {
        thread->job = NULL;
        sem_post(&thread->start);
        pthread_join(thread->id, NULL);
        free(thread);
    }
}

lofx_parallel second_thread_parallel(second_thread *thread) { return (lofx_parallel){run, thread}; }

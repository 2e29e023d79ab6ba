/* Two job systems such as an engine might have, for `run_jobs`. */
#ifndef TESTS_SYSTEMS_ENGINE_H
#define TESTS_SYSTEMS_ENGINE_H

#include <pthread.h>
#include <stdlib.h>

typedef void engine_job(int index, void *data);
typedef void engine(engine_job *job, int count, void *data, void *context);

enum { ENGINE_THREADS = 8 };

/* The job that this thread is in, or -1. */
static _Thread_local int engine_job_index = -1;

typedef struct {
    pthread_t thread;
    engine_job *job;
    int index;
    void *data;
} engine_task;

static inline void *engine_work(void *argument) {
    const engine_task *task = argument;
    engine_job_index = task->index;
    task->job(task->index, task->data);
    engine_job_index = -1;
    return NULL;
}

static inline void run_on_new_threads(engine_job *job, int count, void *data, void *context) {
    (void)context;
    engine_task tasks[ENGINE_THREADS];
    for (int i = 0; i < count; i++) {
        tasks[i] = (engine_task){.job = job, .index = i, .data = data};
        if (pthread_create(&tasks[i].thread, NULL, engine_work, &tasks[i])) abort();
    }
    for (int i = 0; i < count; i++) pthread_join(tasks[i].thread, NULL);
}

/* All on the caller's thread. */
static inline void run_backwards(engine_job *job, int count, void *data, void *context) {
    (void)context;
    while (count--) engine_work(&(engine_task){.job = job, .index = count, .data = data});
}

#endif

/* Threads that share out numbered jobs, and sleep when there are none. Thread 0 is the caller's.
 * With `run_jobs` the pool starts none: each of the engine's jobs stands in for a thread while it lasts. */
#ifndef EG_SCHEDULE_POOL_H
#define EG_SCHEDULE_POOL_H

#include "base/allocator.h"

#ifdef EG_NO_THREADS
#define EG_POOL_HAS_THREADS false
#else
#define EG_POOL_HAS_THREADS true
#endif

typedef struct eg_pool eg_pool;
typedef void eg_pool_job(void *context, uint32_t job, uint32_t thread);

/* NULL if memory runs out. It has fewer threads than asked for if the system refuses some. */
eg_pool *eg_pool_new(const eg_allocator *allocator, const eg_world_options *options, eg_pool_job *job,
                     void *context);
void eg_pool_free(const eg_allocator *allocator, eg_pool *pool);

/* With the caller's. */
uint32_t eg_pool_thread_count(const eg_pool *pool);

/* The index of the calling thread, between eg_pool_start and eg_pool_finish. */
uint32_t eg_pool_thread_index(const eg_pool *pool);

/* Hands out the jobs from 0 to count - 1, in order, and returns at once. */
void eg_pool_start(eg_pool *pool, uint32_t count);

/* Takes part in the jobs, and returns when all are done. */
void eg_pool_finish(eg_pool *pool);

#endif

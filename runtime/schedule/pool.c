/* A thread claims a job by lowering `unclaimed`. Only then does it read anything else, which the caller
 * leaves alone until `unfinished` is 0. So a thread that wakes late can do no harm,
 * and nobody waits for it. */
#include "schedule/pool.h"

#include <pthread.h>
#include <stdatomic.h>

/* Stages follow each other closely, and waking a thread takes longer than many of them. So a thread spins for
 * some tens of microseconds first. It does not yield, which on a busy machine costs a whole time slice. */
enum { LOOKS_BEFORE_SLEEP = 1000 };

static void pause_briefly(void) {
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("isb");
#endif
}

struct eg_pool {
    atomic_uint unclaimed, unfinished;
    uint32_t job_count;
    eg_pool_job *job;
    void *context;

    pthread_mutex_t lock; /* for sleeping, and for `stopping` */
    pthread_cond_t jobs_ready, jobs_done;
    bool stopping;

    uint32_t thread_count, thread_capacity;
    pthread_t threads[];
};

static size_t struct_size(uint32_t threads) {
    return sizeof(eg_pool) + threads * sizeof(pthread_t);
}

/* Returns whether it finished the last job. */
static bool do_jobs(eg_pool *pool, uint32_t thread) {
    for (unsigned left = atomic_load(&pool->unclaimed); left;) {
        if (!atomic_compare_exchange_weak(&pool->unclaimed, &left, left - 1)) continue;
        pool->job(pool->context, pool->job_count - left, thread);
        if (atomic_fetch_sub(&pool->unfinished, 1) == 1) return true;
        left = atomic_load(&pool->unclaimed);
    }
    return false;
}

/* False if the pool is stopping. */
static bool wait_for_jobs(eg_pool *pool) {
    for (int looks = 0; looks < LOOKS_BEFORE_SLEEP; looks++) {
        if (atomic_load(&pool->unclaimed)) return true;
        pause_briefly();
    }
    pthread_mutex_lock(&pool->lock);
    while (!pool->stopping && !atomic_load(&pool->unclaimed))
        pthread_cond_wait(&pool->jobs_ready, &pool->lock);
    bool stopping = pool->stopping;
    pthread_mutex_unlock(&pool->lock);
    return !stopping;
}

/* The lock is held until every thread is in the list. */
static uint32_t wait_for_index(eg_pool *pool) {
    pthread_mutex_lock(&pool->lock);
    uint32_t index = 1;
    while (!pthread_equal(pool->threads[index], pthread_self())) index++;
    pthread_mutex_unlock(&pool->lock);
    return index;
}

static void *work(void *argument) {
    eg_pool *pool = argument;
    uint32_t thread = wait_for_index(pool);
    while (wait_for_jobs(pool)) {
        if (!do_jobs(pool, thread)) continue;
        pthread_mutex_lock(&pool->lock);
        pthread_cond_signal(&pool->jobs_done);
        pthread_mutex_unlock(&pool->lock);
    }
    return NULL;
}

eg_pool *eg_pool_new(const eg_allocator *allocator, uint32_t threads, eg_pool_job *job, void *context) {
    eg_pool *pool = eg_allocate_zeroed(allocator, struct_size(threads));
    if (!pool) return NULL;
    pool->job = job;
    pool->context = context;
    pool->thread_capacity = threads;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->jobs_ready, NULL);
    pthread_cond_init(&pool->jobs_done, NULL);

    pthread_mutex_lock(&pool->lock);
    pool->thread_count = 1;
    while (pool->thread_count < threads &&
           !pthread_create(&pool->threads[pool->thread_count], NULL, work, pool))
        pool->thread_count++;
    pthread_mutex_unlock(&pool->lock);
    return pool;
}

void eg_pool_free(const eg_allocator *allocator, eg_pool *pool) {
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_cond_broadcast(&pool->jobs_ready);
    pthread_mutex_unlock(&pool->lock);
    for (uint32_t i = 1; i < pool->thread_count; i++) pthread_join(pool->threads[i], NULL);
    pthread_cond_destroy(&pool->jobs_done);
    pthread_cond_destroy(&pool->jobs_ready);
    pthread_mutex_destroy(&pool->lock);
    eg_release(allocator, pool, struct_size(pool->thread_capacity));
}

uint32_t eg_pool_thread_count(const eg_pool *pool) {
    return pool->thread_count;
}

uint32_t eg_pool_thread_index(const eg_pool *pool) {
    pthread_t self = pthread_self();
    for (uint32_t i = 0; i < pool->thread_count; i++)
        if (pthread_equal(pool->threads[i], self)) return i;
    return 0;
}

void eg_pool_start(eg_pool *pool, uint32_t count) {
    pool->threads[0] = pthread_self();
    pool->job_count = count;
    atomic_store(&pool->unfinished, count);
    atomic_store(&pool->unclaimed, count);
    pthread_mutex_lock(&pool->lock);
    for (uint32_t i = 1; i < count && i < pool->thread_count; i++) pthread_cond_signal(&pool->jobs_ready);
    pthread_mutex_unlock(&pool->lock);
}

void eg_pool_finish(eg_pool *pool) {
    do_jobs(pool, 0);
    for (int looks = 0; looks < LOOKS_BEFORE_SLEEP; looks++) {
        if (!atomic_load(&pool->unfinished)) return;
        pause_briefly();
    }
    pthread_mutex_lock(&pool->lock);
    while (atomic_load(&pool->unfinished)) pthread_cond_wait(&pool->jobs_done, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

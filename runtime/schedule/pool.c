/* A thread claims a job by lowering `unclaimed`. Only then does it read anything else, which the caller
 * leaves alone until `unfinished` is 0. So a thread that wakes late can do no harm,
 * and nobody waits for it. */
#include "schedule/pool.h"

/* Stages follow each other closely, and waking a thread takes longer than many of them. So a thread spins for
 * some tens of microseconds first. It does not yield, which on a busy machine costs a whole time slice. */
enum { LOOKS_BEFORE_SLEEP = 1000 };

typedef struct {
    eg_thread thread;
    eg_pool *pool;
    eg_thread_id id;
    uint32_t has_id; /* atomic: a thread gives its own id when it starts */
} pool_worker;

struct eg_pool {
    uint32_t unclaimed, unfinished; /* atomic */
    uint32_t job_count;
    eg_pool_job *job;
    void *context;
    const eg_world_options *options;

    eg_mutex lock; /* for sleeping, and for `stopping` */
    eg_condition jobs_ready, jobs_done;
    bool stopping;

    uint32_t thread_count, thread_capacity;
    pool_worker workers[];
};

static size_t struct_size(uint32_t threads) {
    return sizeof(eg_pool) + threads * sizeof(pool_worker);
}

/* Returns whether it finished the last job. */
static bool do_jobs(eg_pool *pool, uint32_t thread) {
    for (uint32_t left = eg_atomic_load_32(&pool->unclaimed); left;) {
        if (!eg_atomic_exchange_if_32(&pool->unclaimed, &left, left - 1)) continue;
        pool->job(pool->context, pool->job_count - left, thread);
        if (eg_atomic_add_32(&pool->unfinished, UINT32_MAX) == 1) return true;
        left = eg_atomic_load_32(&pool->unclaimed);
    }
    return false;
}

/* False if the pool is stopping. */
static bool wait_for_jobs(eg_pool *pool) {
    for (int looks = 0; looks < LOOKS_BEFORE_SLEEP; looks++) {
        if (eg_atomic_load_32(&pool->unclaimed)) return true;
        eg_spin_pause();
    }
    eg_mutex_lock(&pool->lock);
    while (!pool->stopping && !eg_atomic_load_32(&pool->unclaimed))
        eg_condition_wait(&pool->jobs_ready, &pool->lock);
    bool stopping = pool->stopping;
    eg_mutex_unlock(&pool->lock);
    return !stopping;
}

static void give_id(pool_worker *worker) {
    worker->id = eg_thread_self();
    eg_atomic_store_32(&worker->has_id, 1);
}

static void work(eg_thread *self) {
    pool_worker *worker = (pool_worker *)self;
    eg_pool *pool = worker->pool;
    uint32_t thread = (uint32_t)(worker - pool->workers);
    give_id(worker);
    while (wait_for_jobs(pool)) {
        if (!do_jobs(pool, thread)) continue;
        eg_mutex_lock(&pool->lock);
        eg_condition_wake_one(&pool->jobs_done);
        eg_mutex_unlock(&pool->lock);
    }
}

/* One thread may run several of these in turn, so each gives its id back. */
static void work_as_job(int index, void *data) {
    eg_pool *pool = data;
    give_id(&pool->workers[index]);
    do_jobs(pool, (uint32_t)index);
    eg_atomic_store_32(&pool->workers[index].has_id, 0);
}

eg_pool *eg_pool_new(const eg_allocator *allocator, const eg_world_options *options, eg_pool_job *job,
                     void *context) {
    uint32_t threads = (uint32_t)options->threads;
    eg_pool *pool = eg_allocate_zeroed(allocator, struct_size(threads));
    if (!pool) return NULL;
    pool->job = job;
    pool->context = context;
    pool->options = options;
    pool->thread_capacity = threads;
    eg_mutex_init(&pool->lock);
    eg_condition_init(&pool->jobs_ready);
    eg_condition_init(&pool->jobs_done);

    for (pool->thread_count = 1; pool->thread_count < threads; pool->thread_count++) {
        pool_worker *worker = &pool->workers[pool->thread_count];
        *worker = (pool_worker){.thread.run = work, .pool = pool};
        if (!options->run_jobs && !eg_thread_start(&worker->thread)) break;
    }
    return pool;
}

void eg_pool_free(const eg_allocator *allocator, eg_pool *pool) {
    eg_mutex_lock(&pool->lock);
    pool->stopping = true;
    eg_condition_wake_all(&pool->jobs_ready);
    eg_mutex_unlock(&pool->lock);
    for (uint32_t i = 1; !pool->options->run_jobs && i < pool->thread_count; i++)
        eg_thread_join(&pool->workers[i].thread);
    eg_condition_destroy(&pool->jobs_done);
    eg_condition_destroy(&pool->jobs_ready);
    eg_mutex_destroy(&pool->lock);
    eg_release(allocator, pool, struct_size(pool->thread_capacity));
}

uint32_t eg_pool_thread_count(const eg_pool *pool) {
    return pool->thread_count;
}

uint32_t eg_pool_thread_index(const eg_pool *pool) {
    eg_thread_id self = eg_thread_self();
    for (uint32_t i = 0; i < pool->thread_count; i++)
        if (eg_atomic_load_32(&pool->workers[i].has_id) && eg_thread_equal(pool->workers[i].id, self))
            return i;
    return 0;
}

void eg_pool_start(eg_pool *pool, uint32_t count) {
    if (!pool->options->run_jobs) give_id(&pool->workers[0]);
    pool->job_count = count;
    eg_atomic_store_32(&pool->unfinished, count);
    eg_atomic_store_32(&pool->unclaimed, count);
    if (pool->options->run_jobs) return;
    eg_mutex_lock(&pool->lock);
    for (uint32_t i = 1; i < count && i < pool->thread_count; i++) eg_condition_wake_one(&pool->jobs_ready);
    eg_mutex_unlock(&pool->lock);
}

void eg_pool_finish(eg_pool *pool) {
    if (pool->options->run_jobs) {
        uint32_t count = pool->job_count < pool->thread_count ? pool->job_count : pool->thread_count;
        pool->options->run_jobs(work_as_job, (int)count, pool, pool->options->context);
        return;
    }
    do_jobs(pool, 0);
    for (int looks = 0; looks < LOOKS_BEFORE_SLEEP; looks++) {
        if (!eg_atomic_load_32(&pool->unfinished)) return;
        eg_spin_pause();
    }
    eg_mutex_lock(&pool->lock);
    while (eg_atomic_load_32(&pool->unfinished)) eg_condition_wait(&pool->jobs_done, &pool->lock);
    eg_mutex_unlock(&pool->lock);
}

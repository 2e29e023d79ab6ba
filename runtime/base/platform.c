#include "base/platform.h"

#if defined(EG_NO_THREADS)

void eg_mutex_init(eg_mutex *mutex) {
    *mutex = NULL;
}

void eg_mutex_destroy(eg_mutex *mutex) {
    (void)mutex;
}

void eg_mutex_lock(eg_mutex *mutex) {
    (void)mutex;
}

void eg_mutex_unlock(eg_mutex *mutex) {
    (void)mutex;
}

void eg_condition_init(eg_condition *condition) {
    *condition = NULL;
}

void eg_condition_destroy(eg_condition *condition) {
    (void)condition;
}

void eg_condition_wait(eg_condition *condition, eg_mutex *mutex) {
    (void)condition, (void)mutex;
}

void eg_condition_wake_one(eg_condition *condition) {
    (void)condition;
}

void eg_condition_wake_all(eg_condition *condition) {
    (void)condition;
}

bool eg_thread_start(eg_thread *thread) {
    (void)thread;
    return false;
}

void eg_thread_join(eg_thread *thread) {
    (void)thread;
}

eg_thread_id eg_thread_self(void) {
    return 0;
}

bool eg_thread_equal(eg_thread_id a, eg_thread_id b) {
    return a == b;
}

#elif defined(_WIN32)

#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <windows.h>

void eg_mutex_init(eg_mutex *mutex) {
    InitializeSRWLock((SRWLOCK *)mutex);
}

void eg_mutex_destroy(eg_mutex *mutex) {
    (void)mutex;
}

void eg_mutex_lock(eg_mutex *mutex) {
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void eg_mutex_unlock(eg_mutex *mutex) {
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

void eg_condition_init(eg_condition *condition) {
    InitializeConditionVariable((CONDITION_VARIABLE *)condition);
}

void eg_condition_destroy(eg_condition *condition) {
    (void)condition;
}

void eg_condition_wait(eg_condition *condition, eg_mutex *mutex) {
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)mutex, INFINITE, 0);
}

void eg_condition_wake_one(eg_condition *condition) {
    WakeConditionVariable((CONDITION_VARIABLE *)condition);
}

void eg_condition_wake_all(eg_condition *condition) {
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}

static unsigned __stdcall enter_thread(void *argument) {
    eg_thread *thread = argument;
    thread->run(thread);
    return 0;
}

bool eg_thread_start(eg_thread *thread) {
    thread->handle = (HANDLE)_beginthreadex(NULL, 0, enter_thread, thread, 0, NULL);
    return thread->handle != NULL;
}

void eg_thread_join(eg_thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

eg_thread_id eg_thread_self(void) {
    return GetCurrentThreadId();
}

bool eg_thread_equal(eg_thread_id a, eg_thread_id b) {
    return a == b;
}

#else

#ifdef __EMSCRIPTEN__
#include <emscripten/emscripten.h>
#include <emscripten/threading.h>

static bool may_sleep(void) {
    return !emscripten_is_main_browser_thread();
}

/* A new worker loads only once the main thread is back in its event loop, so that thread could wait for one
 * for ever. It gets only those that -sPTHREAD_POOL_SIZE has loaded beforehand. */
EM_JS(int, eg_loaded_worker_count, (void), { return PThread.unusedWorkers.length; })

static bool may_start_thread(void) {
    return may_sleep() || eg_loaded_worker_count() > 0;
}
#else
static bool may_sleep(void) {
    return true;
}

static bool may_start_thread(void) {
    return true;
}
#endif

void eg_mutex_init(eg_mutex *mutex) {
    pthread_mutex_init(mutex, NULL);
}

void eg_mutex_destroy(eg_mutex *mutex) {
    pthread_mutex_destroy(mutex);
}

void eg_mutex_lock(eg_mutex *mutex) {
    if (may_sleep())
        pthread_mutex_lock(mutex);
    else
        while (pthread_mutex_trylock(mutex)) eg_spin_pause();
}

void eg_mutex_unlock(eg_mutex *mutex) {
    pthread_mutex_unlock(mutex);
}

void eg_condition_init(eg_condition *condition) {
    pthread_cond_init(condition, NULL);
}

void eg_condition_destroy(eg_condition *condition) {
    pthread_cond_destroy(condition);
}

void eg_condition_wait(eg_condition *condition, eg_mutex *mutex) {
    if (may_sleep()) {
        pthread_cond_wait(condition, mutex);
    } else {
        eg_mutex_unlock(mutex);
        eg_mutex_lock(mutex);
    }
}

void eg_condition_wake_one(eg_condition *condition) {
    pthread_cond_signal(condition);
}

void eg_condition_wake_all(eg_condition *condition) {
    pthread_cond_broadcast(condition);
}

static void *enter_thread(void *argument) {
    eg_thread *thread = argument;
    thread->run(thread);
    eg_atomic_store_32(&thread->finished, 1);
    return NULL;
}

bool eg_thread_start(eg_thread *thread) {
    thread->finished = 0;
    return may_start_thread() && !pthread_create(&thread->handle, NULL, enter_thread, thread);
}

void eg_thread_join(eg_thread *thread) {
    if (may_sleep()) {
        pthread_join(thread->handle, NULL);
    } else {
        pthread_detach(thread->handle);
        while (!eg_atomic_load_32(&thread->finished)) eg_spin_pause();
    }
}

eg_thread_id eg_thread_self(void) {
    return pthread_self();
}

bool eg_thread_equal(eg_thread_id a, eg_thread_id b) {
    return pthread_equal(a, b);
}

#endif

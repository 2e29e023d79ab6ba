/* The heap, atomics, locks and threads: POSIX or Win32. With EG_NO_THREADS there is one thread. */
#ifndef EG_BASE_PLATFORM_H
#define EG_BASE_PLATFORM_H

#include <ecsgen/detail/compiler.h>

#include <stdbool.h>
#include <stddef.h>

/* The C library's heap, in the form of a world's hooks. */
void *eg_heap_allocate(size_t size, size_t alignment, void *context);
void eg_heap_release(void *memory, size_t size, void *context);
void *eg_heap_reallocate(void *memory, size_t old_size, size_t size, size_t alignment, void *context);

/* A hint that all of this memory is about to be written: its pages are then mapped in one go. */
void eg_will_write(void *memory, size_t size);

/* A compiler whose atomics we cannot spell, and WebAssembly without shared memory, get one thread. */
#if !defined(EG_NO_THREADS) && \
    ((!defined(EG_GNU_COMPILER) && !defined(_MSC_VER)) || (defined(__wasm__) && !defined(__wasm_atomics__)))
#define EG_NO_THREADS 1
#endif

/* eg_atomic_load_32, _store_32, _add_32 and _exchange_if_32 work on a uint32_t; likewise _64, and _size on a
 * size_t. `add` returns the old value. `exchange_if` stores `value` if it finds `*expected`, and otherwise
 * puts what it found there. Loads acquire, stores release, and the others do both. */
/* NOLINTBEGIN(bugprone-macro-parentheses, readability-non-const-parameter) */
#if defined(EG_NO_THREADS)
#define EG_ATOMIC_LOAD(Word, word) (*(word))
#define EG_ATOMIC_STORE(Word, word, value) (*(word) = (value))
#define EG_ATOMIC_ADD(Word, word, amount) ((*(word) += (amount)) - (amount))
#define EG_ATOMIC_EXCHANGE_IF(Word, word, expected, value) \
    (*(word) == *(expected) ? (*(word) = (value), true) : (*(expected) = *(word), false))
#elif defined(EG_GNU_COMPILER)
#define EG_ATOMIC_LOAD(Word, word) __atomic_load_n(word, __ATOMIC_ACQUIRE)
#define EG_ATOMIC_STORE(Word, word, value) __atomic_store_n(word, value, __ATOMIC_RELEASE)
#define EG_ATOMIC_ADD(Word, word, amount) __atomic_fetch_add(word, amount, __ATOMIC_ACQ_REL)
#define EG_ATOMIC_EXCHANGE_IF(Word, word, expected, value) \
    __atomic_compare_exchange_n(word, expected, value, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)
#else
/* MSVC has this one operation for both widths on every processor, so the rest are made of it. */
EG_INLINE uint64_t eg_interlocked_swap(const void *word, size_t size, uint64_t expected, uint64_t value) {
    return size == 8
               ? (uint64_t)_InterlockedCompareExchange64((volatile __int64 *)word, (__int64)value,
                                                         (__int64)expected)
               : (uint32_t)_InterlockedCompareExchange((volatile long *)word, (long)value, (long)expected);
}

/* Stores the old value times `keep`, plus `amount`. */
EG_INLINE uint64_t eg_interlocked_update(void *word, size_t size, bool keep, uint64_t amount) {
    uint64_t seen = 0, found;
    while ((found = eg_interlocked_swap(word, size, seen, seen * keep + amount)) != seen) seen = found;
    return seen;
}
#define EG_ATOMIC_LOAD(Word, word) (Word) eg_interlocked_swap(word, sizeof(Word), 0, 0)
#define EG_ATOMIC_STORE(Word, word, value) eg_interlocked_update(word, sizeof(Word), false, value)
#define EG_ATOMIC_ADD(Word, word, amount) (Word) eg_interlocked_update(word, sizeof(Word), true, amount)
#define EG_ATOMIC_EXCHANGE_IF(Word, word, expected, value) \
    ((*(expected) = (Word)eg_interlocked_swap(word, sizeof(Word), wanted, value)) == wanted)
#endif

#define EG_DEFINE_ATOMICS(suffix, Word)                                                     \
    EG_INLINE Word eg_atomic_load_##suffix(const Word *word) {                              \
        return EG_ATOMIC_LOAD(Word, word);                                                  \
    }                                                                                       \
    EG_INLINE void eg_atomic_store_##suffix(Word *word, Word value) {                       \
        EG_ATOMIC_STORE(Word, word, value);                                                 \
    }                                                                                       \
    EG_INLINE Word eg_atomic_add_##suffix(Word *word, Word amount) {                        \
        return EG_ATOMIC_ADD(Word, word, amount);                                           \
    }                                                                                       \
    EG_INLINE bool eg_atomic_exchange_if_##suffix(Word *word, Word *expected, Word value) { \
        const Word wanted = *expected;                                                      \
        (void)wanted;                                                                       \
        return EG_ATOMIC_EXCHANGE_IF(Word, word, expected, value);                          \
    }

EG_DEFINE_ATOMICS(32, uint32_t)
EG_DEFINE_ATOMICS(64, uint64_t)
EG_DEFINE_ATOMICS(size, size_t)
/* NOLINTEND(bugprone-macro-parentheses, readability-non-const-parameter) */

#if defined(EG_NO_THREADS) || defined(_WIN32)
/* As SRWLOCK, CONDITION_VARIABLE, HANDLE and DWORD, without <windows.h> and its macros. */
typedef void *eg_mutex, *eg_condition, *eg_thread_handle;
typedef unsigned long eg_thread_id;
#else
#include <pthread.h>
typedef pthread_mutex_t eg_mutex;
typedef pthread_cond_t eg_condition;
typedef pthread_t eg_thread_handle, eg_thread_id;
#endif

#if defined(EG_NO_THREADS)
#define EG_THREAD_LOCAL
#elif defined(_MSC_VER)
#define EG_THREAD_LOCAL __declspec(thread)
#else
#define EG_THREAD_LOCAL _Thread_local
#endif

void eg_mutex_init(eg_mutex *mutex);
void eg_mutex_destroy(eg_mutex *mutex);
void eg_mutex_lock(eg_mutex *mutex);
void eg_mutex_unlock(eg_mutex *mutex);

void eg_condition_init(eg_condition *condition);
void eg_condition_destroy(eg_condition *condition);
/* May return early. On a browser's main thread, which must not sleep, it always does. */
void eg_condition_wait(eg_condition *condition, eg_mutex *mutex);
void eg_condition_wake_one(eg_condition *condition);
void eg_condition_wake_all(eg_condition *condition);

/* Stays in place from its start to its join. */
typedef struct eg_thread {
    void (*run)(struct eg_thread *thread);
    eg_thread_handle handle;
    uint32_t finished;
} eg_thread;

/* Calls thread->run on a new thread. False if the system gives none. */
bool eg_thread_start(eg_thread *thread);
void eg_thread_join(eg_thread *thread);

eg_thread_id eg_thread_self(void);
bool eg_thread_equal(eg_thread_id a, eg_thread_id b);

/* For each turn of a loop that waits without sleeping. */
EG_INLINE void eg_spin_pause(void) {
#if defined(EG_GNU_COMPILER) && (defined(__x86_64__) || defined(__i386__))
    __builtin_ia32_pause();
#elif defined(EG_GNU_COMPILER) && defined(__aarch64__)
    __asm__ volatile("isb");
#elif defined(_MSC_VER) && (defined(_M_X64) || defined(_M_IX86))
    _mm_pause();
#endif
}

#endif

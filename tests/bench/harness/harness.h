/* The timer and the command line that every driver shares. Valid as C and as C++.
 *
 *   DRIVER list                                  prints each "workload idiom"
 *   DRIVER [--direct] WORKLOAD IDIOM [PASSES]    prints "figure checksum"
 *
 * The figure is nanoseconds an operation, or bytes for a memory_ workload. Drivers that did the same
 * work print the same checksum. One process runs one case, so nothing is freed. */
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    double figure;
    uint64_t checksum;
} Result;

/* One way to do one workload. `run` gets the workload's size, and `how`. */
typedef struct {
    const char *workload, *idiom;
    Result (*run)(uint32_t size, int how);
    int how;
} Case;

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Offers a file's cases to the command line. */
#define OFFER(cases)                                            \
    __attribute__((constructor)) static void offer_file(void) { \
        offer(cases, COUNT(cases));                             \
    }
void offer(const Case *cases, size_t count);

extern int passes;
extern bool direct;              /* ecsgen is called from main, with no observer, as the peers always are */
extern uint64_t events;          /* counted by observers, for the checksum */
extern volatile float time_step; /* always 1, which the compiler cannot know */
extern void *volatile escaped;   /* what is stored here cannot be optimised away */

void timer_start(void);
void timer_stop(void);

/* Runs its body once to warm up (pass 0), then `passes` times on the clock. */
#define TIMED_PASSES for (int pass = 0; next_pass(pass); pass++)
bool next_pass(int pass);

Result per_operation(double operations_a_pass, uint64_t checksum);
Result in_bytes(double bytes);
double heap_bytes(void);
double peak_resident_bytes(void);

/* Zeroed, and already paged in. */
#define ARRAY(T, count) ((T *)touched(sizeof(T) * (size_t)(count)))
void *touched(size_t bytes);

/* Runs `work` in another process, so that it adds nothing to this one's peak memory. */
void run_apart(void (*work)(uint32_t size), uint32_t size);

/* The path of a file that is removed at exit. */
const char *scratch_file(void);

/* Ends the run, saying why, unless `ok`. */
void require(bool ok, const char *what);

#ifdef __cplusplus
}
#endif

#endif

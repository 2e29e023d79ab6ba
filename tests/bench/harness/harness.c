#include "harness.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

int passes;
bool direct;
uint64_t events;
volatile float time_step = 1;
void *volatile escaped;

static double started, elapsed;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

void timer_start(void) {
    started = now();
}

void timer_stop(void) {
    elapsed += now() - started;
}

bool next_pass(int pass) {
    if (pass == 1) timer_start();
    if (pass > passes) timer_stop();
    return pass <= passes;
}

Result per_operation(double operations_a_pass, uint64_t checksum) {
    return (Result){elapsed / operations_a_pass / passes, checksum};
}

Result in_bytes(double bytes) {
    return (Result){bytes, 0};
}

double heap_bytes(void) {
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
}

/* Not getrusage: its peak starts from that of the process that launched us. */
double peak_resident_bytes(void) {
    FILE *status = fopen("/proc/self/status", "r");
    require(status != NULL, "cannot read /proc/self/status");
    double kilobytes = 0;
    for (char line[256]; fgets(line, sizeof line, status);)
        if (strncmp(line, "VmHWM:", 6) == 0) kilobytes = strtod(line + 6, NULL);
    fclose(status);
    require(kilobytes > 0, "this kernel does not report peak memory");
    return kilobytes * 1024;
}

void *touched(size_t bytes) {
    escaped = malloc(bytes);
    require(escaped != NULL, "out of memory");
    return memset(escaped, 0, bytes);
}

void run_apart(void (*work)(uint32_t size), uint32_t size) {
    pid_t child = fork();
    if (child == 0) {
        work(size);
        _exit(0);
    }
    int status = 1;
    require(child > 0 && waitpid(child, &status, 0) == child && status == 0, "the set-up process failed");
}

static char scratch_path[] = P_tmpdir "/ecsgen-bench-XXXXXX";

static void remove_scratch_file(void) {
    remove(scratch_path);
}

const char *scratch_file(void) {
    static bool made;
    if (!made) {
        int file = mkstemp(scratch_path);
        require(file >= 0, "cannot make a scratch file");
        close(file);
        atexit(remove_scratch_file);
        made = true;
    }
    return scratch_path;
}

void require(bool ok, const char *what) {
    if (ok) return;
    fprintf(stderr, "%s\n", what);
    exit(1);
}

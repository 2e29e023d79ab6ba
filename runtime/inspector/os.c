#ifdef _WIN32
#define _CRT_RAND_S
#endif

#include "inspector/os.h"

#ifdef _WIN32
#include <stdlib.h>
#include <windows.h>

uint64_t eg_os_now(void) {
    LARGE_INTEGER ticks, frequency;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&frequency);
    return (uint64_t)((double)ticks.QuadPart * 1e9 / (double)frequency.QuadPart);
}

void eg_os_nap(void) {
    Sleep(1);
}

bool eg_os_random(unsigned char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        unsigned number;
        if (rand_s(&number)) return false;
        bytes[i] = (unsigned char)number;
    }
    return true;
}
#else
#include <sys/random.h>
#include <time.h>
#include <unistd.h>

uint64_t eg_os_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 * EG_MILLISECOND + (uint64_t)now.tv_nsec;
}

void eg_os_nap(void) {
    nanosleep(&(struct timespec){.tv_nsec = EG_MILLISECOND}, NULL);
}

bool eg_os_random(unsigned char *bytes, size_t size) {
    return getentropy(bytes, size) == 0;
}
#endif

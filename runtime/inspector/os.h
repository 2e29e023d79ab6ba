/* The three things that the inspector needs of the system besides sockets. */
#ifndef EG_INSPECTOR_OS_H
#define EG_INSPECTOR_OS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define EG_MILLISECOND UINT64_C(1000000)

/* Nanoseconds on a clock that never goes back. */
uint64_t eg_os_now(void);

/* About a millisecond. */
void eg_os_nap(void);

/* From the system's random source, which is fit for secrets. */
bool eg_os_random(unsigned char *bytes, size_t size);

#endif

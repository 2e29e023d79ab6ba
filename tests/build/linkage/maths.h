/* A C library with a part for C++, which cannot have C linkage. */
#pragma once

typedef struct {
    float x;
} Vec;

#ifdef __cplusplus
template <typename T> T twice(T value) {
    return value + value;
}
#endif

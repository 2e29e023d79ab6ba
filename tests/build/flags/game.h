#pragma once
#include <ecsgen/schema.h>

EG_COMPONENT()
typedef struct {
    char quoted[sizeof QUOTED];
#if defined(IN_SHELL) && defined(IN_TWO_WORDS)
    int split;
#endif
#if defined(FOR_PREPROCESSOR) && defined(PASSED_ON)
    int wrapped;
#endif
#if defined(SET_LATE) && defined(OLD_PROPERTY)
    int late;
#endif
#if defined(PRECOMPILED) && CHAR_MAX == 255
    int precompiled;
#endif
#if __STDC_VERSION__ == 201112L && defined(__STRICT_ANSI__)
    int standard;
#endif
} Seen;

#pragma once

#include <ecsgen/schema.h>

EG_COMPONENT(default(5))
typedef struct {
    int value;
} Loudness;

/* Only the generator sees this tag, and only if FLAGS reach it. */
#ifdef ONLY_FOR_THE_PARSER
EG_TAG(Muted);
#endif

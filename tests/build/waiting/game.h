#pragma once
#include <ecsgen/schema.h>

#include "among_sources.h"
#include "by_target.h"
#include "of_library.h"

EG_COMPONENT()
typedef struct {
    char items[by_target * among_sources * of_library];
} Bag;

/* A user's module that watches the standard schema. */
#ifndef TESTS_SPATIAL_WATCHER_H
#define TESTS_SPATIAL_WATCHER_H

#include <ecsgen/spatial.h>

EG_TAG(Marked);

EG_QUERY(changed GlobalTransform or Shown)
typedef struct {
    eg_entity self;
} Redrawn;

#endif

/* A second module, for worlds that differ in what they have registered, or in the order. */
#ifndef EXTRA_H
#define EXTRA_H

#include <ecsgen/schema.h>

EG_MODULE(extra);

EG_COMPONENT()
typedef struct {
    int hue;
} Paint;

EG_RELATION_TAG(Likes);

EG_QUERY(changed Paint)
typedef struct {
    eg_entity self;
} Repainted;

#endif

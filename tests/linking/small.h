#pragma once
#include <ecsgen/schema.h>
EG_COMPONENT()
typedef struct {
    float x, y;
} Position;
EG_RELATION_TAG(PartOf, tree, cascade);
EG_QUERY(self PartOf whole)
typedef struct {
    Position *pos;
    struct {
        const Position *pos;
    } whole;
} Parts;

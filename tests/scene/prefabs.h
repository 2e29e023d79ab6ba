/* Prefabs. forms-version-1.json is written for them: add to them only what keeps that file loading. */
#ifndef TESTS_SCENE_PREFABS_H
#define TESTS_SCENE_PREFABS_H

#include "../support/stores.h"

EG_RELATION_TAG(IsA, tree, inherits);

EITHER_COMPONENT_WITH(shared, default(.speed = 1, .armour = 1))
typedef struct {
    int speed, armour;
} Stats;

EITHER_COMPONENT_WITH(tracked)
typedef struct {
    EG_KEY eg_entity weapon;
    int skill;
} Wielder;

#endif

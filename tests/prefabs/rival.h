/* A module with a relation of its own that says `inherits`, with data and a requirement. */
#ifndef RIVAL_H
#define RIVAL_H

#include <ecsgen/schema.h>

EG_MODULE(rival);

EG_COMPONENT(default(7))
typedef int Age;

EG_RELATION(tree, inherits, requires(Age), default(3))
typedef int Kin;

#endif

/* Each macro that is tested here makes another version of the module. */
#pragma once
#include <ecsgen/schema.h>

EG_MODULE(game);

#ifdef Health_DEFAULT
EG_COMPONENT(default(.points = 5))
#elif defined(SAME)
EG_COMPONENT(default(.points = /* plenty */ 10))
#else
EG_COMPONENT(default(.points = 10))
#endif
typedef struct {
#ifdef Health_TRANSIENT
    EG_TRANSIENT
#endif
    int points;
} Health;

EG_COMPONENT()
#ifdef Mood_VALUES
typedef enum { ANGRY, CALM } Mood;
#else
typedef enum { CALM, ANGRY } Mood;
#endif

EG_TAG(Asleep);

EG_BUNDLE()
typedef struct {
#ifdef Orc_ORDER
    Mood mood;
    Health health;
#else
    Health health;
    Mood mood;
#endif
} Orc;

#ifdef Awake_CLAUSE
EG_QUERY(has Asleep)
#else
EG_QUERY(lacks Asleep)
#endif
typedef struct {
    Health *health;
} Awake;

#ifdef heal_OPTIONS
EG_SYSTEM(uses(Awake), in(night))
#else
EG_SYSTEM(uses(Awake))
#endif
void heal(eg_world *world);

#ifdef regrow_ADDED
EG_SYSTEM()
#endif
void regrow(eg_world *world);

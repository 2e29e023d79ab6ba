/* Names that are also words of the clauses, of C or of C++. */
#include <ecsgen/schema.h>

#define limit 100

EG_TAG(changed);
EG_TAG(player);
EG_RELATION_TAG(Under, tree);

EG_RELATION()
typedef int Knows;

EG_COMPONENT()
typedef int kind;

EG_RESOURCE()
typedef int Round;

EG_BUNDLE(has changed, player)
typedef struct {
    kind sort;
} Hero;

EG_QUERY(self Knows nearest as deep, nearest has changed, nearest Under nearest has, has is not self)
typedef struct {
    eg_entity nearest, has;
    const Knows *deep;
} ClauseWords;

EG_QUERY(Knows deep, deep has player)
typedef struct {
    eg_entity self;
} DeepAlone;

EG_QUERY(self Knows friend, friend Under default, default Under limit)
typedef struct {
    eg_entity self;
} Keywords;

EG_QUERY(player has player)
typedef struct {
    struct {
        const kind *sort;
    } player;
} Players;

/* Its rows are joined, though no field belongs to a subject. */
EG_QUERY(has player, not Under any, parents first)
typedef struct {
    const Round *round;
} Rounds;

/* Hooks and a macro that are named like words of the generated code. */
#define initialize(pool, size) ((pool) = (size))

static inline void value(int *charge) {
    *charge = 0;
}

static inline void to(int *copy, const int *charge) {
    *copy = *charge + 1;
}

EG_COMPONENT(drop(value), copy(to))
typedef int Charge;

EG_COMPONENT(default(3))
typedef int Volts;

EG_BUNDLE()
typedef struct {
    Charge charge;
    Volts volts;
} Battery;

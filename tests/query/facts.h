/* A random world, and what holds in it, as plain tables. Here an entity is its place in `facts.ids`. */
#ifndef TESTS_QUERY_FACTS_H
#define TESTS_QUERY_FACTS_H

#include "queries.ecs.h"
#include "support/random.h"

enum { MOST_ENTITIES = 330, EMPTY = -1 };
enum { MASS, LAMP, RED, AWAKE, TYPE_COUNT };

/* The first few entities serve as tags and as kinds of relation. The kinds follow the declared relations. */
enum { LIKES, EATS, TOUCHES, UNDER, INSIDE, AIMS, NEEDS, FEEDS, DECLARED_COUNT };
enum { LABEL_COUNT = 3, NO_RELATION = DECLARED_COUNT + LABEL_COUNT };

typedef struct {
    eg_world *world;
    int count;
    eg_entity ids[MOST_ENTITIES];
    bool active[MOST_ENTITIES];
    bool has[MOST_ENTITIES][TYPE_COUNT]; /* and it is enabled */
    bool tagged[MOST_ENTITIES][LABEL_COUNT];
    bool pairs[NO_RELATION + 1][MOST_ENTITIES][MOST_ENTITIES];
    bool as_related[MOST_ENTITIES][MOST_ENTITIES]; /* of Touches */
    bool reaches[DECLARED_COUNT][MOST_ENTITIES][MOST_ENTITIES];
    int parent[DECLARED_COUNT][MOST_ENTITIES];
    int targets[NO_RELATION + 1][MOST_ENTITIES], sources[NO_RELATION + 1][MOST_ENTITIES];
} world_facts;

extern world_facts facts;

void facts_begin(eg_world *world, int count);

/* Makes this many random changes, and then reads the tables off the world, entity by entity. */
void facts_churn(test_random *random, int changes);

/* A relation field holds an entity, or a declared relation as a number past the entities. */
eg_entity id_of(int value);
int value_of(eg_entity id);

/* The relation that a field's value stands for. */
static inline int kind(int value) {
    if (value >= facts.count) return value - facts.count;
    return value != EMPTY && value < LABEL_COUNT ? DECLARED_COUNT + value : NO_RELATION;
}

static inline bool has(int entity, int type) {
    return entity != EMPTY && facts.has[entity][type];
}

static inline bool tagged(int entity, int tag) {
    return entity != EMPTY && tag != EMPTY && tag < LABEL_COUNT && facts.tagged[entity][tag];
}

static inline bool pair(int from, int relation, int to) {
    return from != EMPTY && to != EMPTY && facts.pairs[relation][from][to];
}

static inline bool reaches(int from, int relation, int to) {
    return facts.reaches[relation][from][to];
}

static inline bool has_target(int entity, int relation) {
    return facts.targets[relation][entity];
}

static inline bool has_source(int entity, int relation) {
    return facts.sources[relation][entity];
}

bool has_some_tag(int entity);
bool related(int from, int to);
bool is_used_as_tag(int value);
bool is_used_as_relation(int value);

#endif

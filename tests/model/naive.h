/* The model: a world that is an array of entities and one list of pairs, searched from end to end. */
#ifndef MODEL_NAIVE_H
#define MODEL_NAIVE_H

#include "trace.h"

enum { MAX_SLOTS = 1 << 13, MAX_PAIRS = 1 << 15, MAX_MESSAGES = 1 << 12, NAME_COUNT = 4 };

typedef struct {
    eg_entity id; /* stays after its death, as a stale id */
    bool alive, inactive;
    unsigned name;          /* 0 for none */
    uint32_t has, disabled; /* a bit for each component */
    value values[COMPONENT_COUNT];
} naive_entity;

/* Also an entity tag: T_TAG, with no `to`. A symmetric pair is turned as it was last related. */
typedef struct {
    type_index type;
    eg_entity from, kind, to;
    value value;
} naive_pair;

typedef struct {
    int32_t number;
    int age; /* in frames */
    bool received;
} naive_message;

/* What the queries of spy.h last saw in one slot. */
typedef struct {
    eg_entity fan, linked;
    value link;
} naive_look;

typedef struct {
    naive_entity entities[MAX_SLOTS]; /* by the index in their ids */
    naive_pair pairs[MAX_PAIRS];      /* children stand in their order */
    naive_look looks[MAX_SLOTS];
    naive_message messages[MAX_MESSAGES];
    size_t slot_count, entity_count, pair_count, message_count;
    int32_t score;
} naive_world;

#define EACH_NAIVE_PAIR(w, p) for (naive_pair *p = (w)->pairs; p < (w)->pairs + (w)->pair_count; p++)
#define EACH_NAIVE_ENTITY(w, e) \
    for (naive_entity *e = (w)->entities; e < (w)->entities + (w)->slot_count; e++)

/* What real_balance should be. */
extern uint64_t naive_balance;

/* State and reads: naive.c */

void naive_drop(type_index type, value dropped);
void naive_create(naive_world *w, eg_entity id);
void naive_append(naive_world *w, naive_pair pair);
/* Drops every value. */
void naive_clear(naive_world *w);

/* A list of messages is compared as a hash, which starts at 0. */
uint64_t with_message(uint64_t hash, int32_t number);
void naive_send(naive_world *w, int32_t number);
uint64_t naive_receive(naive_world *w);
void naive_end_frame(naive_world *w);

static inline naive_entity *naive_find(naive_world *w, eg_entity id) {
    if ((uint32_t)id >= w->slot_count) return NULL;
    naive_entity *e = &w->entities[(uint32_t)id];
    return e->alive && e->id == id ? e : NULL;
}

static inline fact fact_of(const naive_pair *p, eg_event_kind event) {
    return (fact){.event = event, .type = p->type, .from = p->from, .kind = p->kind, .to = p->to};
}

/* Whether the pair fits the call's type, kind, a and b, which may be wildcards: as it stands, or turned. */
bool naive_fits(const naive_pair *p, const call *c, bool turned);
naive_pair *naive_pair_of(naive_world *w, type_index type, eg_entity from, eg_entity kind, eg_entity to);
/* The value of a component or a pair, or NULL. */
value *naive_value(naive_world *w, type_index type, eg_entity a, eg_entity b);
eg_entity naive_parent(naive_world *w, type_index type, eg_entity child);

/* Entities, each once. */
typedef struct {
    eg_entity ids[MAX_SLOTS];
    bool member[MAX_SLOTS];
    size_t count;
} family;

/* A bit for each relation with `cascade`. */
uint32_t cascading_types(void);
/* The root and its sources along these relations, and theirs, breadth first. Nothing if it is dead. */
void naive_family(naive_world *w, eg_entity root, uint32_t types, family *found);

void join_family(family *f, eg_entity id);

static inline bool in_family(const family *f, eg_entity live_or_none) {
    return live_or_none && f->member[(uint32_t)live_or_none];
}

/* The answer to a question. Where several are right and `given` is one of them, that one. */
uint64_t naive_answer(naive_world *w, const call *c, uint64_t given);

static inline uint64_t value_answer(const value *v) {
    return v ? 1 + (uint64_t)v->number + v->link * 0x9e3779b97f4a7c15U : 0;
}

/* Changes: rules.c. A change is checked, takes things away, and then gives things. */

bool naive_names_dead(naive_world *w, const call *c);
eg_status naive_verdict(naive_world *w, const call *c);
/* Drops the values that the call hands over. */
void naive_refuse(const call *c);
/* `dying` is empty unless the call destroys. */
void naive_losses(naive_world *w, const call *c, facts *lost, family *dying);
void naive_lose(naive_world *w, const facts *lost, const family *dying);
void naive_gain(naive_world *w, const call *c, const facts *lost, facts *events);

/* Loops: rows.c */

typedef struct {
    const char *name;
    type_index type; /* of the row's value: a component of a, or the relation from a to b */
    uint32_t a_has, a_lacks, b_lacks;
    enum { NO_WORD, LIKES_ANY, NO_BONES, ONCE, BOTH_WAYS, PARENTS_FIRST, CHILDREN_FIRST } word;
} query_rules;

enum { ADMIRERS = 4, QUERY_COUNT = 14 };
extern const query_rules queries[QUERY_COUNT];

/* In their order, where the loop has one. */
void naive_rows(naive_world *w, const call *loop, facts *rows);
value naive_row_value(naive_world *w, const call *loop, const fact *row);

/* Whole worlds: transplant.c */

/* The new id of each entity that was cloned, merged or loaded, by its old slot. */
typedef struct {
    eg_entity now[MAX_SLOTS];
} id_map;

typedef enum { CLONED, INSTANTIATED, MERGED, LOADED } passage;

/* Gives `to` the entities of `from`: all, or a root's family. A clone's root is already alive. */
void naive_transplant(naive_world *to, naive_world *from, eg_entity root_or_none, const id_map *map,
                      passage how, facts *events);
void naive_copy(naive_world *to, naive_world *from);

#endif

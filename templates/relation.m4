m4_dnl The calls of a relation. Its TYPE is empty if the pairs have no data.

m4_dnl eg_emit_relation(NAME, TYPE, DESCRIPTOR). Slots: SYMMETRIC, EXCLUSIVE.
m4_define(«eg_emit_relation», «
eg_emit_either($2, «m4_dnl
/* Makes a pair of $1, or replaces its value.m4_dnl
eg_emit_either(EXCLUSIVE, « A new target replaces the old one.»)eg_emit_doc */
eg_emit_function(«eg_status $1_relate(eg_world *world, eg_entity from, eg_entity to, $2 value)», «
    return eg_relation_relate(world, &$3, from, to, eg_emit_value_address);
»)», «m4_dnl
/* Makes a pair of $1.eg_emit_either(EXCLUSIVE, « A new target replaces the old one.»)eg_emit_doc */
eg_emit_function(«eg_status $1_relate(eg_world *world, eg_entity from, eg_entity to)», «
    return eg_relation_relate(world, &$3, from, to, NULL);
»)»)

/* Removes the $1 pairs that match. Either end may be EG_ANY. */
eg_emit_function(«eg_status $1_unrelate(eg_world *world, eg_entity from, eg_entity to)», «
    return eg_relation_unrelate(world, &$3, from, to);
»)

/* Whether a pair of $1 matches. Either end may be EG_ANY.eg_emit_doc */
eg_emit_function(«bool $1_has(const eg_world *world, eg_entity from, eg_entity to)», «
    return eg_relation_has(world, &$3, from, to);
»)
eg_emit_if($2, «
/* The pair's $1, or NULL if there is no such pair.eg_emit_doc */
eg_emit_function(«const $2 *$1_get(const eg_world *world, eg_entity from, eg_entity to)», «
    return (const $2 *)eg_relation_get(world, &$3, from, to);
»)

/* The pair's $1 for writing, or NULL if there is no such pair.eg_emit_doc */
eg_emit_function(«$2 *$1_mut(eg_world *world, eg_entity from, eg_entity to)», «
    return ($2 *)eg_relation_mut(world, &$3, from, to);
»)»)
eg_emit_if(SYMMETRIC, «
/* Whether the last $1_relate of this pair said (b, a). */
eg_emit_function(«bool $1_flipped(const eg_world *world, eg_entity a, eg_entity b)», «
    return eg_relation_flipped(world, &$3, a, b);
»)»)

/* eg_emit_either(EXCLUSIVE, «The entity's $1 target», «One of the entity's $1 targets»), or EG_NONE. */
eg_emit_function(«eg_entity $1_target(const eg_world *world, eg_entity from)», «
    return eg_relation_target(world, &$3, from);
»)

/* How many $1 pairs lead from the entity. */
eg_emit_function(«size_t $1_target_count(const eg_world *world, eg_entity from)», «
    return eg_relation_target_count(world, &$3, from);
»)

/* How many $1 pairs lead to the entity. */
eg_emit_function(«size_t $1_source_count(const eg_world *world, eg_entity to)», «
    return eg_relation_source_count(world, &$3, to);
»)

/* Loops over the targets of `from`, as a new eg_entity named `to`. */
#define $1_each_target(world, from, to) \
    EG_EACH_ITEM(eg_entity, to, eg_open_targets(world, &$3, from))

/* Loops over the sources of `to`, as a new eg_entity named `from`. */
#define $1_each_source(world, to, from) \
    EG_EACH_ITEM(eg_entity, from, eg_open_sources(world, &$3, to))

/* What an observer of $1 is told. */
typedef struct {
    eg_event_kind kind;
eg_emit_if($2, «    const $2 *value;»)
    eg_entity from, to;
    eg_entity previous; /* with EG_MOVED, the old target */
} $1_event;
eg_emit_observe($@)»)

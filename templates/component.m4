m4_dnl The calls of a component, or of a tag, whose TYPE is empty.

m4_dnl eg_emit_component(NAME, TYPE, DESCRIPTOR). Slots: SPARSE, TOGGLE.
m4_define(«eg_emit_component», «
/* Whether the entity has $1«»eg_emit_either(TOGGLE, «, enabled or not»).eg_emit_doc */
eg_emit_function(«bool $1_has(const eg_world *world, eg_entity entity)», «
eg_emit_either(SPARSE, «m4_dnl
    EG_CHECK_ACCESS(world, &$3, false);
    return eg_sparse_has(world, entity, &$3);», «m4_dnl
    return eg_inline_has(world, entity, &$3, $1_id());»)
»)
eg_emit_if($2, «
/* The entity's $1, or NULL if it has none or is dead.eg_emit_doc */
eg_emit_function(«const $2 *$1_get(const eg_world *world, eg_entity entity)», «
eg_emit_either(SPARSE, «m4_dnl
    EG_CHECK_ACCESS(world, &$3, false);
    return (const $2 *)eg_sparse_get(world, entity, &$3);», «m4_dnl
    return (const $2 *)eg_inline_get(
        world, entity, &$3, $1_id(), sizeof($2));»)
»)

/* The entity's $1 for writing, or NULL if it has none or is dead.eg_emit_doc */
eg_emit_function(«$2 *$1_mut(eg_world *world, eg_entity entity)», «
eg_emit_either(SPARSE, «m4_dnl
    EG_CHECK_ACCESS(world, &$3, true);
    return ($2 *)eg_sparse_mut(world, entity, &$3);», «m4_dnl
    return ($2 *)eg_inline_mut(
        world, entity, &$3, $1_id(), sizeof($2));»)
»)

/* Adds or replaces the entity's $1. The world takes ownership of the value.eg_emit_doc */
eg_emit_function(«eg_status $1_set(eg_world *world, eg_entity entity, $2 value)», «
    return eg_emit_either(SPARSE, «eg_sparse_set», «eg_component_set»)(world, entity, &$3, eg_emit_value_address);
»)»)

/* Adds $1«»eg_emit_either($2, « with its default value»), unless the entity has it.eg_emit_doc */
eg_emit_function(«eg_status $1_add(eg_world *world, eg_entity entity)», «
    return eg_emit_either(SPARSE, «eg_sparse_add», «eg_component_add»)(world, entity, &$3);
»)

/* Removes $1, if the entity has it. Fails while something else on the entity requires it. */
eg_emit_function(«eg_status $1_remove(eg_world *world, eg_entity entity)», «
    return eg_emit_either(SPARSE, «eg_sparse_remove», «eg_component_remove»)(world, entity, &$3);
»)
eg_emit_if(TOGGLE, «
/* Switches the entity's $1 on or off. Queries treat it as absent while it is off. */
eg_emit_function(«eg_status $1_enable(eg_world *world, eg_entity entity, bool on)», «
    return eg_inline_enable(world, entity, &$3, $1_id(), on);
»)

/* Whether the entity has $1, switched on. */
eg_emit_function(«bool $1_enabled(const eg_world *world, eg_entity entity)», «
    return eg_component_enabled(world, entity, &$3);
»)»)

/* What an observer of $1 is told. */
typedef struct {
    eg_event_kind kind;
eg_emit_if($2, «    const $2 *value;»)
    eg_entity entity;
} $1_event;
eg_emit_observe($@)»)

m4_dnl eg_emit_inherited(NAME, TYPE, DESCRIPTOR): for a component that says `shared`.
m4_define(«eg_emit_inherited», «
/* The entity's own $1, or else that of its nearest prefab that has one, or NULL.eg_emit_doc */
eg_emit_function(«const $2 *$1_inherited(const eg_world *world, eg_entity entity)», «
    return (const $2 *)eg_component_inherited(world, entity, &$3);
»)
»)

m4_dnl The calls and the descriptor of a bundle.

m4_dnl eg_emit_bundle(NAME, TYPE, DESCRIPTOR, FULL_NAME)
m4_define(«eg_emit_bundle», «eg_emit_extern($1, eg_bundle, $3)eg_emit_internal(«m4_dnl
EG_API $2 ecsgen_default_$4(void);
»)
/* The $1 in which each member has its default value.eg_emit_doc */
eg_emit_function(«$2 $1_default(void)», «
    return ecsgen_default_$4();
»)

/* A new entity with these components, or EG_NONE.eg_emit_doc */
eg_emit_function(«eg_entity $1_spawn(eg_world *world, $2 value)», «
    return eg_bundle_spawn(world, &$3, &value);
»)

/* Spawns an entity, and relates it to `parent`. `relation` is an id, such as that of a tree.eg_emit_doc */
eg_emit_function(«eg_entity $1_spawn_child(
    eg_world *world, eg_entity relation, eg_entity parent, $2 value)», «
    return eg_bundle_spawn_child(world, &$3, relation, parent, &value);
»)

/* Spawns an entity for each value, all or none.eg_emit_doc */
eg_emit_function(«eg_status $1_spawn_many(
    eg_world *world, size_t count, const $2 *values, eg_entity *ids_or_null)», «
    return eg_bundle_spawn_many(world, &$3, count, values, ids_or_null);
»)

/* Adds or replaces these components, in one move.eg_emit_doc */
eg_emit_function(«eg_status $1_insert(eg_world *world, eg_entity entity, $2 value)», «
    return eg_bundle_insert(world, entity, &$3, &value);
»)
»)

m4_dnl eg_emit_bundle_descriptor(NAME, TYPE, DESCRIPTOR, FULL_NAME). Slots: HASH, DEFAULTS, MEMBERS, MEMBER_COUNT.
m4_define(«eg_emit_bundle_descriptor», «
$2 ecsgen_default_$4(void) {
    $2 value;
    memset(&value, 0, sizeof value);
DEFAULTS
    return value;
}

const eg_bundle $3 = {
    .name = "$1",
    .id = UINT64_C(HASH),
    .fingerprint = UINT64_C(FINGERPRINT),
    .size = sizeof($2),
    .alignment = _Alignof($2),
    .member_count = MEMBER_COUNT,
    .members = (const eg_bundle_member[]){
MEMBERS
    },
};
»)

m4_dnl eg_emit_member_default(DESCRIPTOR, PATH): it copies bytes, so the member may be const or packed.
m4_define(«eg_emit_member_default», «    $1.internal.initialize((void *)&value.$2);
»)

m4_dnl eg_emit_bundle_value(DESCRIPTOR, BUNDLE_TYPE, PATH)
m4_define(«eg_emit_bundle_value», «        {.type = &$1, .offset = offsetof($2, $3)},
»)

m4_dnl eg_emit_bundle_has(DESCRIPTOR): a type from `has`.
m4_define(«eg_emit_bundle_has», «        {.type = &$1, .offset = EG_NO_OFFSET},
»)

m4_dnl The calls of a resource.

m4_dnl eg_emit_resource(NAME, TYPE, DESCRIPTOR)
m4_define(«eg_emit_resource», «
/* The world's $1, which is there from registration.eg_emit_doc */
eg_emit_function(«const $2 *$1_get(const eg_world *world)», «
    return (const $2 *)eg_resource_get(world, &$3);
»)

/* The world's $1, for writing.eg_emit_doc */
eg_emit_function(«$2 *$1_mut(eg_world *world)», «
    return ($2 *)eg_resource_get_mut(world, &$3);
»)

/* Replaces the world's $1. The world takes ownership of the value.eg_emit_doc */
eg_emit_function(«eg_status $1_set(eg_world *world, $2 value)», «
    return eg_resource_set(world, &$3, eg_emit_value_address);
»)
»)

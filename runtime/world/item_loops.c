/* The loops that need no query. A dead entity gives an empty one. */
#include "query/items.h"
#include "world/loops.h"

static eg_walk *begin(eg_world *world, eg_call call) {
    if (!world) {
        eg_fail_no_world(call);
        return NULL;
    }
    eg_open_loop *loop = eg_begin_loop(eg_current(world), call);
    return loop ? &loop->walk : NULL;
}

static eg_cursor *cursor_of(eg_walk *walk) {
    return walk ? &walk->cursor : NULL;
}

typedef void relation_walk(eg_walk *walk, const eg_relation *relation, uint32_t entity);

static eg_cursor *open_relation(eg_world *world, const eg_type *type, const char *verb, eg_entity entity,
                                relation_walk *start) {
    eg_call call = eg_typed_call(type, verb);
    eg_walk *walk = eg_require_type(world, call, type, false) ? NULL : begin(world, call);
    if (walk && eg_record_of(&world->storage, entity))
        start(walk, eg_relation_named(&world->relations, type->id), eg_index_of(entity));
    return cursor_of(walk);
}

eg_cursor *eg_open_targets(eg_world *world, const eg_type *type, eg_entity from) {
    return open_relation(world, type, "each_target", from, eg_walk_targets);
}

eg_cursor *eg_open_sources(eg_world *world, const eg_type *type, eg_entity to) {
    return open_relation(world, type, type->options & EG_OPTION_TREE ? "each_child" : "each_source", to,
                         eg_walk_sources);
}

eg_cursor *eg_open_ancestors(eg_world *world, const eg_type *type, eg_entity entity) {
    return open_relation(world, type, "each_ancestor", entity, eg_walk_ancestors);
}

eg_cursor *eg_open_descendants(eg_world *world, const eg_type *type, eg_entity entity) {
    return open_relation(world, type, "each_descendant", entity, eg_walk_descendants);
}

eg_cursor *eg_open_pairs(eg_world *world, eg_entity from, eg_entity relation, eg_entity to) {
    eg_call call = EG_CALL("each_pair");
    const eg_type *type = NULL;
    if (world && eg_is_type_id(relation) && eg_require_id(world, call, relation, EG_ROLE_RELATION, &type))
        return NULL;
    if (type) eg_note_access(world, type, false);
    eg_walk *walk = begin(world, call);
    eg_match_walk matches;
    if (walk && eg_pairs_matching_ids(&world->relations, from, relation, to, &matches))
        eg_walk_pairs(walk, matches);
    return cursor_of(walk);
}

eg_cursor *eg_open_entities(eg_world *world) {
    eg_walk *walk = begin(world, EG_CALL("each_entity"));
    if (walk) eg_walk_entities(walk);
    return cursor_of(walk);
}

eg_cursor *eg_open_components(eg_world *world, eg_entity entity) {
    eg_walk *walk = begin(world, EG_CALL("each_component"));
    if (walk && eg_record_of(&world->storage, entity)) eg_walk_components(walk, eg_index_of(entity));
    return cursor_of(walk);
}

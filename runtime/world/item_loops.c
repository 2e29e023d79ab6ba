/* The loops that need no query. A dead entity gives an empty one. */
#include "relations/tree.h"
#include "world/loops.h"

#include <ecsgen/by_id.h>

/* A batch that is not full is the last. */
static size_t finish(eg_cursor *cursor, size_t count, size_t capacity) {
    if (count < capacity) cursor->fill = NULL;
    return count;
}

static size_t fill_neighbours(eg_cursor *cursor) {
    eg_walk *walk = eg_walk_of(cursor);
    eg_link links[EG_BATCH_ROWS];
    size_t count = eg_next_neighbours(&walk->items.matches.pairs, links, EG_BATCH_ROWS);
    for (size_t i = 0; i < count; i++)
        walk->entities[i] = eg_entity_at(walk->relations->storage, links[i].other);
    return finish(cursor, count, EG_BATCH_ROWS);
}

static size_t fill_ancestors(eg_cursor *cursor) {
    eg_walk *walk = eg_walk_of(cursor);
    const eg_relation *tree = walk->items.matches.pairs.relation;
    size_t count = 0;
    while (count < EG_BATCH_ROWS && (walk->items.entity = eg_parent_of(tree, walk->items.entity)))
        walk->entities[count++] = eg_entity_at(tree->storage, walk->items.entity);
    return finish(cursor, count, EG_BATCH_ROWS);
}

/* `entity` is the next node, and the scratch from `at` on holds the first children that are still to come. */
static size_t fill_descendants(eg_cursor *cursor) {
    eg_walk *walk = eg_walk_of(cursor);
    eg_items_position *at = &walk->items;
    const eg_relation *tree = at->matches.pairs.relation;
    size_t count = 0;
    while (count < EG_BATCH_ROWS && (at->entity || at->at < walk->scratch.count)) {
        if (!at->entity) at->entity = walk->scratch.items[at->at++];
        if (at->at == walk->scratch.count) at->at = walk->scratch.count = 0;
        const eg_node *node = eg_node_at(tree, at->entity);
        if (node->first_child &&
            !eg_array_push(&tree->storage->allocator, &walk->scratch, node->first_child)) {
            walk->failed = true;
            break;
        }
        walk->entities[count++] = eg_entity_at(tree->storage, at->entity);
        at->entity = node->next;
    }
    return finish(cursor, count, EG_BATCH_ROWS);
}

static size_t fill_pairs(eg_cursor *cursor) {
    eg_walk *walk = eg_walk_of(cursor);
    const eg_storage *storage = walk->relations->storage;
    eg_match_walk *matches = &walk->items.matches;
    size_t count = 0;
    for (eg_found_pair pair; count < EG_BATCH_PAIRS && eg_next_match(matches, &pair);)
        walk->pairs[count++] = (eg_pair){eg_entity_at(storage, pair.from), matches->pairs.relation->id,
                                         eg_entity_at(storage, pair.to), pair.value};
    return finish(cursor, count, EG_BATCH_PAIRS);
}

/* In order of index. Entities made since the loop began are not yet placed, and so are left out. */
static size_t fill_entities(eg_cursor *cursor) {
    eg_walk *walk = eg_walk_of(cursor);
    const eg_storage *storage = walk->relations->storage;
    size_t count = 0;
    for (; count < EG_BATCH_ROWS && walk->items.at < storage->head.record_count; walk->items.at++)
        if (eg_record_at(storage, walk->items.at)->place.archetype != EG_NOWHERE)
            walk->entities[count++] = eg_entity_at(storage, walk->items.at);
    return finish(cursor, count, EG_BATCH_ROWS);
}

static size_t fill_components(eg_cursor *cursor) {
    eg_walk *walk = eg_walk_of(cursor);
    size_t count = 0;
    for (eg_component held; count < EG_BATCH_ROWS && eg_next_component(&walk->items.components, &held);)
        walk->entities[count++] = held.id;
    return finish(cursor, count, EG_BATCH_ROWS);
}

/* A batch of one, which is the world's own pointer: nothing is registered while a loop is open. */
static size_t fill_types(eg_cursor *cursor) {
    eg_walk *walk = eg_walk_of(cursor);
    const eg_storage *storage = walk->relations->storage;
    if (walk->items.at == storage->types.count) return 0;
    cursor->items = &storage->types.items[walk->items.at++]->type;
    return 1;
}

/* The loop is empty if `fill` is NULL. */
EG_INLINE eg_cursor *begin(eg_world *world, eg_call call, size_t (*fill)(eg_cursor *cursor)) {
    if (!world) {
        eg_fail_no_world(call);
        return NULL;
    }
    eg_open_loop *loop = eg_begin_loop(eg_current(world), call);
    if (!loop) return NULL;
    loop->walk.items.at = loop->walk.scratch.count = 0;
    loop->walk.cursor.items = loop->walk.entities;
    loop->walk.cursor.fill = fill;
    return &loop->walk.cursor;
}

/* `side` is the entity's. */
static eg_cursor *open_relation(eg_world *world, const eg_type *type, const char *verb, eg_entity entity,
                                eg_side side, size_t (*fill)(eg_cursor *cursor)) {
    eg_call call = eg_typed_call(type, verb);
    if (eg_require_type(world, call, type, false)) return NULL;
    uint32_t index = eg_living_index(&world->storage, entity);
    eg_cursor *cursor = begin(world, call, index ? fill : NULL);
    if (!cursor) return NULL;
    const eg_relation *relation = eg_relation_declared(&world->relations, type->id);
    eg_items_position *at = &eg_walk_of(cursor)->items;
    at->matches.pairs = eg_pairs_of(relation, side, index);
    at->entity = index;
    return cursor;
}

eg_cursor *eg_open_targets(eg_world *world, const eg_type *type, eg_entity from) {
    return open_relation(world, type, "each_target", from, EG_SOURCE, fill_neighbours);
}

eg_cursor *eg_open_sources(eg_world *world, const eg_type *type, eg_entity to) {
    return open_relation(world, type, type->options & EG_OPTION_TREE ? "each_child" : "each_source", to,
                         EG_TARGET, fill_neighbours);
}

eg_cursor *eg_open_ancestors(eg_world *world, const eg_type *type, eg_entity entity) {
    return open_relation(world, type, "each_ancestor", entity, EG_SOURCE, fill_ancestors);
}

eg_cursor *eg_open_descendants(eg_world *world, const eg_type *type, eg_entity entity) {
    eg_cursor *cursor = open_relation(world, type, "each_descendant", entity, EG_TARGET, fill_descendants);
    eg_items_position *at = cursor ? &eg_walk_of(cursor)->items : NULL;
    if (at) at->entity = eg_node_of(at->matches.pairs.relation, at->entity).first_child;
    return cursor;
}

eg_cursor *eg_open_pairs(eg_world *world, eg_entity from, eg_entity relation, eg_entity to) {
    eg_call call = EG_CALL("each_pair");
    const eg_type *type = NULL;
    if (world && eg_is_type_id(relation) && eg_require_id(world, call, relation, EG_ROLE_RELATION, &type))
        return NULL;
    if (type) eg_note_access(world, type, false);
    eg_cursor *cursor = begin(world, call, NULL);
    if (cursor &&
        eg_pairs_matching_ids(&world->relations, from, relation, to, &eg_walk_of(cursor)->items.matches))
        cursor->fill = fill_pairs;
    return cursor;
}

eg_cursor *eg_open_entities(eg_world *world) {
    return begin(world, EG_CALL("each_entity"), fill_entities);
}

eg_cursor *eg_open_components(eg_world *world, eg_entity entity) {
    eg_cursor *cursor =
        begin(world, EG_CALL("each_component"), eg_is_alive(world, entity) ? fill_components : NULL);
    if (cursor) eg_walk_of(cursor)->items.components = eg_components_of(&world->storage, eg_index_of(entity));
    return cursor;
}

eg_iterator *eg_iterate_types(eg_world *world) {
    return begin(world, EG_CALL("each_type"), fill_types);
}

/* The loops that need no query. A dead entity gives an empty one. */
#include "relations/tree.h"
#include "world/loops.h"

static void begin_walk(eg_walk *walk, size_t (*fill)(eg_cursor *cursor), const eg_relation *relation,
                       uint32_t entity) {
    walk->items.matches.pairs.relation = relation;
    walk->items.entity = entity;
    walk->items.at = 0;
    walk->cursor.items = walk->entities;
    walk->cursor.fill = fill;
}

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

static void walk_targets(eg_walk *walk, const eg_relation *relation, uint32_t entity) {
    begin_walk(walk, fill_neighbours, relation, entity);
    walk->items.matches.pairs = eg_pairs_of(relation, EG_SOURCE, entity);
}

static void walk_sources(eg_walk *walk, const eg_relation *relation, uint32_t entity) {
    begin_walk(walk, fill_neighbours, relation, entity);
    walk->items.matches.pairs = eg_pairs_of(relation, EG_TARGET, entity);
}

static size_t fill_ancestors(eg_cursor *cursor) {
    eg_walk *walk = eg_walk_of(cursor);
    const eg_relation *tree = walk->items.matches.pairs.relation;
    size_t count = 0;
    while (count < EG_BATCH_ROWS && (walk->items.entity = eg_parent_of(tree, walk->items.entity)))
        walk->entities[count++] = eg_entity_at(tree->storage, walk->items.entity);
    return finish(cursor, count, EG_BATCH_ROWS);
}

static void walk_ancestors(eg_walk *walk, const eg_relation *tree, uint32_t entity) {
    begin_walk(walk, fill_ancestors, tree, entity);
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

static void walk_descendants(eg_walk *walk, const eg_relation *tree, uint32_t entity) {
    begin_walk(walk, fill_descendants, tree, eg_node_of(tree, entity).first_child);
    walk->scratch.count = 0;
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

/* Of eg_pair. */
static void walk_pairs(eg_walk *walk, eg_match_walk matches) {
    begin_walk(walk, fill_pairs, NULL, 0);
    walk->items.matches = matches;
}

/* Entities made since the loop began are not yet placed, and so are left out. */
static size_t fill_entities(eg_cursor *cursor) {
    eg_walk *walk = eg_walk_of(cursor);
    const eg_storage *storage = walk->relations->storage;
    size_t count = 0;
    for (; count < EG_BATCH_ROWS && walk->items.at < storage->head.record_count; walk->items.at++)
        if (eg_record_at(storage, walk->items.at)->place.archetype != EG_NOWHERE)
            walk->entities[count++] = eg_entity_at(storage, walk->items.at);
    return finish(cursor, count, EG_BATCH_ROWS);
}

/* In order of index. */
static void walk_entities(eg_walk *walk) {
    begin_walk(walk, fill_entities, NULL, 0);
}

static size_t fill_components(eg_cursor *cursor) {
    eg_walk *walk = eg_walk_of(cursor);
    size_t count = 0;
    for (eg_component held; count < EG_BATCH_ROWS && eg_next_component(&walk->items.components, &held);)
        walk->entities[count++] = held.id;
    return finish(cursor, count, EG_BATCH_ROWS);
}

static void walk_components(eg_walk *walk, uint32_t entity) {
    begin_walk(walk, fill_components, NULL, entity);
    walk->items.components = eg_components_of(walk->relations->storage, entity);
}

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
    return open_relation(world, type, "each_target", from, walk_targets);
}

eg_cursor *eg_open_sources(eg_world *world, const eg_type *type, eg_entity to) {
    return open_relation(world, type, type->options & EG_OPTION_TREE ? "each_child" : "each_source", to,
                         walk_sources);
}

eg_cursor *eg_open_ancestors(eg_world *world, const eg_type *type, eg_entity entity) {
    return open_relation(world, type, "each_ancestor", entity, walk_ancestors);
}

eg_cursor *eg_open_descendants(eg_world *world, const eg_type *type, eg_entity entity) {
    return open_relation(world, type, "each_descendant", entity, walk_descendants);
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
        walk_pairs(walk, matches);
    return cursor_of(walk);
}

eg_cursor *eg_open_entities(eg_world *world) {
    eg_walk *walk = begin(world, EG_CALL("each_entity"));
    if (walk) walk_entities(walk);
    return cursor_of(walk);
}

eg_cursor *eg_open_components(eg_world *world, eg_entity entity) {
    eg_walk *walk = begin(world, EG_CALL("each_component"));
    if (walk && eg_record_of(&world->storage, entity)) walk_components(walk, eg_index_of(entity));
    return cursor_of(walk);
}

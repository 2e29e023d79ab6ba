/* The other tests lean on eg_world_validate, so it has to be able to fail. This file alone reaches into the
 * runtime: it breaks one invariant at a time, and mends it again. */
#include "cast.h"
#include "zoo.ecs.h"

#include "relations/adjacency.h"
#include "relations/cycles.h"
#include "relations/tables.h"
#include "relations/tree.h"
#include "storage/edges.h"
#include "world/state.h"

#define DAMAGE(place, wrong, complaint)                                         \
    do {                                                                        \
        __typeof__(place) *broken = &(place), right = *broken;                  \
        *broken = wrong;                                                        \
        assert_nothing(t, eg_world_validate(world), EG_ERR_INVALID, complaint); \
        *broken = right;                                                        \
    } while (0)

static uint32_t index_of(eg_entity entity) {
    return (uint32_t)entity;
}

static eg_record *record_of(eg_world *world, eg_entity entity) {
    return eg_record_at(&world->storage, index_of(entity));
}

static eg_archetype *archetype_of(eg_world *world, eg_entity entity) {
    return eg_archetype_of(&world->storage, index_of(entity));
}

TEST(validation_finds_damaged_records) {
    cast(world);
    eg_destroy(world, H);
    eg_record *a = record_of(world, A);
    DAMAGE(a->flags, EG_FLAG_MARK, "still marked");
    DAMAGE(a->flags, EG_FLAG_DYING, "still marked as dying");
    DAMAGE(a->place.row, 1, "its entity's row");
    DAMAGE(a->place.row, 100, "its entity's row");
    DAMAGE(a->place.archetype, EG_NOWHERE, "its entity's record");
    DAMAGE(record_of(world, H)->flags, EG_FLAG_FREE | EG_FLAG_NAMED, "free indices is broken");
    DAMAGE(record_of(world, H)->place.row, index_of(H), "free indices is broken");
    DAMAGE(world->storage.free_count, 2, "free indices is wrong");
    DAMAGE(world->storage.alive_count, 8, "count of entities");
    DAMAGE(world->dying.capacity, 0, "would need memory");
    eg_defer_begin(world);
    eg_create(world);
    DAMAGE(world->main.depth, 0, "has no row");
    eg_defer_end(world);
    eg_defer_begin(world);
    Frozen_add(world, A);
    DAMAGE(world->main.depth, 0, "nothing is open");
    eg_defer_end(world);
}

TEST(validation_finds_damaged_archetypes) {
    cast(world);
    Velocity_add(world, A);
    eg_add(world, B, C);
    InZone_relate(world, D, E);
    eg_archetype *archetype = archetype_of(world, A);
    eg_column *column = eg_column_of(archetype, Position_id());
    eg_slot *slot = eg_slot_in(&archetype->slot_table, Position_id());
    DAMAGE(archetype->expected, 1, "counts are wrong");
    DAMAGE(archetype->capacity, 0, "counts are wrong");
    DAMAGE(archetype->incoming->to, NULL, "an edge dangles");
    DAMAGE(archetype->incoming->key, Big_id(), "an edge dangles");
    DAMAGE(archetype->columns[1].key, archetype->columns[0].key, "out of order");
    DAMAGE(slot->data, NULL, "slot is out of date");
    DAMAGE(column->capacity, 0, "too short");
    DAMAGE(column->index_position, 9, "the ID index");
    DAMAGE(column->registered, eg_registered_as(&world->storage, Player_id()), "lacks a required component");
    DAMAGE(record_of(world, C)->flags, 0, "names a dead entity");
    DAMAGE(record_of(world, E)->flags, 0, "names a dead entity");
}

TEST(validation_finds_damaged_pairs) {
    cast(world);
    Likes_relate(world, A, B, (Likes){0});
    Likes_relate(world, A, C, (Likes){0});
    eg_relate(world, D, H, E, NULL);
    eg_relation *likes = eg_relation_named(&world->relations, Likes_id());
    eg_link *links = eg_links_of(eg_list_of(likes, EG_SOURCE, index_of(A)));
    DAMAGE(likes->count, 3, "count of pairs");
    DAMAGE(likes->options, EG_OPTION_EXCLUSIVE, "two targets");
    DAMAGE(likes->type, eg_type_of(world, Touches_id()), "lacks what its relation requires");
    DAMAGE(likes->present.words[0], 1, "links are broken");
    DAMAGE(likes->graph.pool.count, 3, "free pair ids are wrong");
    DAMAGE(likes->graph.vacant_words.capacity, 0, "no room to list");
    DAMAGE(links[0].pair_id, 1, "links are broken");
    DAMAGE(links[0].other, index_of(G), "links are broken");
    DAMAGE(record_of(world, A)->flags, 0, "does not lead to its relation");
    DAMAGE(record_of(world, B)->flags, 0, "does not lead to its relation");
    DAMAGE(eg_relation_named(&world->relations, H)->id, H + 100, "a kind of relation is dead");
    DAMAGE(world->relations.cascade_pairs, 1, "cascading pairs");

    assert_int_equal(Friends_count(world), 2);
    eg_place *target = eg_place_at(likes->tables, EG_TARGET, 0);
    DAMAGE(target->row, 7, "table is out of date");
    DAMAGE(target->archetype, EG_NOWHERE, "wrong table");
    eg_map_entry *keys = eg_map_find(&likes->tables->all.items[0].words, 1);
    DAMAGE(keys->number, 1, "in no table");
    DAMAGE(keys->number, 7, "a pair that is gone");
}

TEST(validation_finds_damaged_trees) {
    cast(world);
    ChildOf_add_children(world, H, LIST(G, F));
    ChildOf_relate(world, A, G);
    eg_relation *tree = eg_relation_named(&world->relations, ChildOf_id());
    DAMAGE(eg_node_at(tree, index_of(F))->previous, index_of(A), "sibling links");
    DAMAGE(eg_node_at(tree, index_of(H))->child_count, 3, "links are broken");
    DAMAGE(tree->tree.in_index_order, true, "the order that it claims");
}

/* It takes billions of changes for ranks to drift this far. */
TEST(ranks_are_checked_and_closed_up) {
    cast(world);
    Needs_relate(world, A, B);
    Needs_relate(world, B, C);
    eg_relation *needs = eg_relation_named(&world->relations, Needs_id());
    assert_true(eg_index_map_reserve(eg_allocator_of(world), &needs->ranks, index_of(C)));
    int64_t *top = eg_index_map_find(&needs->ranks, index_of(C));
    DAMAGE(*top, -(INT64_C(1) << 40), "the ranks of its ends");
    *top = INT64_C(1) << 59;
    assert_ok(Needs_relate(world, C, D));
    assert_in_range(eg_rank_of(needs, index_of(D)), 1, INT64_C(1) << 40);
    assert_refused(t, Needs_relate(world, D, A), EG_ERR_CYCLE, "cycle");
}

TEST(validation_finds_damaged_names) {
    cast(world);
    eg_set_name(world, A, "Bob");
    eg_set_name(world, B, "Bob");
    eg_name_entry *entry = eg_name_entry_of(&world->names, index_of(A));
    DAMAGE(record_of(world, A)->flags, 0, "a name dangles");
    DAMAGE(record_of(world, C)->flags, EG_FLAG_NAMED, "lost its name");
    DAMAGE(world->names.count, 1, "a name dangles");
    DAMAGE(world->names.count, 3, "count of names");
    DAMAGE(world->names.bytes_in_use, 1, "count of names");
    DAMAGE(world->names.text.items[entry->offset], 'R', "ring of names");
    DAMAGE(entry->previous, index_of(A), "ring of names");
}

/* Two billion pairs do not fit in a test, so the relation is told that it has them. */
TEST(the_last_pair_within_the_limit_is_made_and_the_next_refused) {
    const eg_entity kinds[] = {Likes_id(), InZone_id(), Touches_id()};
    cast(world);
    for (size_t i = 0; i < LENGTH(kinds); i++) {
        eg_relation *relation = eg_relation_named(&world->relations, kinds[i]);
        relation->count = EG_MAX_PAIRS - 1;
        assert_ok(eg_relate(world, A, kinds[i], B, NULL));
        assert_ok(eg_relate(world, A, kinds[i], B, NULL));
        assert_refused(t, eg_relate(world, C, kinds[i], B, NULL), EG_ERR_LIMIT, "EG_MAX_PAIRS");
        assert_nothing(t, Body_spawn_child(world, kinds[i], B, Body_default()), EG_ERR_LIMIT, "EG_MAX_PAIRS");
        assert_nothing(t, eg_clone(world, world, A), EG_ERR_LIMIT, "eg_clone");
        relation->count = 1;
    }
    assert_int_equal(eg_count(world), 8);
}

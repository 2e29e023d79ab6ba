#include "world/destroy.h"

#include "relations/pairs.h"
#include "relations/tree.h"

enum { LINKS_AT_ONCE = 64 };

static inline uint32_t mark_dying(eg_world *world, uint32_t entity) {
    eg_record *record = eg_record_at(&world->storage, entity);
    if (!(record->flags & EG_FLAG_DYING)) world->dying.items[world->dying.count++] = entity;
    return record->flags |= EG_FLAG_DYING;
}

static uint32_t mark_sources(eg_world *world, const eg_relation *relation, uint32_t target) {
    uint32_t flags = 0;
    eg_link links[LINKS_AT_ONCE];
    eg_pair_walk sources = eg_pairs_of(relation, EG_TARGET, target);
    for (size_t count = LINKS_AT_ONCE; count == LINKS_AT_ONCE;) {
        count = eg_next_neighbours(&sources, links, LINKS_AT_ONCE);
        for (size_t i = 0; i < count; i++) flags |= mark_dying(world, links[i].other);
    }
    return flags;
}

/* The whole subtree of the root, while nothing else is dying. Each node brings its next sibling and its
 * first child, with no branch on the shape of the tree. */
static uint32_t mark_subtree(eg_world *world, const eg_relation *tree, uint32_t root) {
    uint32_t *dying = world->dying.items;
    uint32_t count = 1;
    uint32_t flags = 0;
    dying[count] = eg_node_of(tree, root).first_child;
    count += dying[count] != 0;
    for (uint32_t i = 1; i < count; i++) {
        eg_node node = *eg_node_at(tree, dying[i]);
        flags |= eg_record_at(&world->storage, dying[i])->flags |= EG_FLAG_DYING;
        dying[count] = node.next;
        count += node.next != 0;
        dying[count] = node.first_child;
        count += node.first_child != 0;
    }
    world->dying.count = count;
    return flags;
}

static const eg_relation *first_cascading_tree(const eg_world *world, uint32_t entity) {
    eg_relation_walk walk = eg_relations_of(&world->relations, entity);
    for (const eg_relation *relation; (relation = eg_next_relation(&walk)) && relation->type;)
        if (relation->store == EG_STORE_TREE && relation->options & EG_OPTION_CASCADE &&
            eg_node_of(relation, entity).first_child)
            return relation;
    return NULL;
}

/* Adds what cascades from the dying: relation by relation, until a round finds nothing new. Their subtrees in
 * `tree` are listed already. */
static uint32_t mark_cascade(eg_world *world, uint32_t flags, const eg_relation *tree) {
    for (uint32_t done = 0, end; done < (end = world->dying.count); done = end) {
        eg_relation_walk walk = eg_relations_flagged(&world->relations, flags);
        for (const eg_relation *relation; (relation = eg_next_relation(&walk));) {
            if (!(relation->options & EG_OPTION_CASCADE) || !relation->count || (relation == tree && !done))
                continue;
            for (uint32_t i = done; i < end; i++)
                flags |= mark_sources(world, relation, world->dying.items[i]);
        }
    }
    return flags;
}

uint32_t eg_mark_dying(eg_world *world, uint32_t root, const eg_relation *tree) {
    world->dying.count = 0;
    uint32_t flags = mark_dying(world, root);
    if (!tree) tree = first_cascading_tree(world, root);
    if (tree) flags |= mark_subtree(world, tree, root);
    return mark_cascade(world, flags, tree);
}

uint32_t eg_mark_all_dying(eg_world *world, const eg_entity *roots, size_t count) {
    uint32_t flags = world->dying.count = 0;
    for (size_t i = 0; i < count; i++) flags |= mark_dying(world, eg_index_of(roots[i]));
    return mark_cascade(world, flags, NULL);
}

static void clear_flag(eg_world *world, const uint32_t *entities, uint32_t count, uint32_t flag) {
    for (uint32_t i = 0; i < count; i++) eg_record_at(&world->storage, entities[i])->flags &= ~flag;
}

void eg_unmark_dying(eg_world *world) {
    clear_flag(world, world->dying.items, world->dying.count, EG_FLAG_DYING);
}

/* On the stack of the search, an entity with this bit has had its children pushed. */
#define OPENED (UINT32_C(1) << 31)

/* Lists entities children first, at the bottom of world->scratch. The search's stack lies above the list. */
typedef struct {
    eg_world *world;
    const eg_relation *tree;
    bool of_all;            /* every entity is listed, and every tree counts; else only the dying */
    uint32_t count, listed; /* in the end, and so far */
} ordering;

/* They are pushed so that the first child comes off first. */
static bool push_children(const ordering *order, uint32_t entity) {
    eg_world *world = order->world;
    eg_index_array *stack = &world->scratch;
    uint32_t first = stack->count;
    eg_relation_walk walk = eg_relations_of(&world->relations, entity);
    for (const eg_relation *relation; (relation = eg_next_relation(&walk)) && relation->type;) {
        if (order->of_all ? !eg_can_cascade(relation)
                          : relation != order->tree && !(relation->options & EG_OPTION_CASCADE))
            continue;
        eg_pair_walk sources = eg_pairs_of(relation, EG_TARGET, entity);
        for (eg_found_pair pair; eg_next_pair(&sources, &pair);)
            if ((order->of_all || eg_record_at(&world->storage, pair.from)->flags & EG_FLAG_DYING) &&
                !eg_array_push(eg_allocator_of(world), stack, pair.from))
                return false;
    }
    eg_reverse_indices(stack->items + first, stack->count - first);
    return true;
}

/* Depth first, because an entity may cascade from two others of which one cascades from the other. It sets
 * EG_FLAG_MARK on those that it reaches. */
static bool list_from(ordering *order, uint32_t root) {
    eg_index_array *stack = &order->world->scratch;
    stack->count = order->count;
    bool has_memory = eg_array_push(eg_allocator_of(order->world), stack, root);
    while (has_memory && stack->count > order->count) {
        uint32_t top = stack->items[--stack->count];
        eg_record *record = eg_record_at(&order->world->storage, top & ~OPENED);
        if (top & OPENED) stack->items[order->listed++] = top & ~OPENED;
        if (record->flags & EG_FLAG_MARK) continue;
        record->flags |= EG_FLAG_MARK;
        stack->items[stack->count++] |= OPENED;
        has_memory = push_children(order, top);
    }
    stack->count = order->listed;
    return has_memory;
}

bool eg_order_dying(eg_world *world, const eg_relation *tree) {
    ordering order = {world, tree, false, world->dying.count, 0};
    bool has_memory = true;
    for (uint32_t i = 0; has_memory && order.listed < order.count; i++)
        has_memory = list_from(&order, world->dying.items[i]);
    clear_flag(world, world->dying.items, world->dying.count, EG_FLAG_MARK);
    return has_memory;
}

bool eg_order_all(eg_world *world) {
    const eg_storage *storage = &world->storage;
    ordering order = {world, NULL, true, storage->alive_count, 0};
    bool has_memory = true;
    world->scratch.count = 0;
    for (uint32_t root = 1; has_memory && root < storage->head.record_count; root++)
        has_memory = eg_record_at(storage, root)->flags & EG_FLAG_FREE || list_from(&order, root);
    for (uint32_t i = 1; i < storage->head.record_count; i++)
        eg_record_at(storage, i)->flags &= ~(uint32_t)EG_FLAG_MARK;
    return has_memory;
}

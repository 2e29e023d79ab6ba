/* Putting a tree's pairs in an order in which parents come first. */
#include "relations/tables.h"
#include "relations/tree.h"

#include <string.h>

/* Goes through `count` waiting pairs, from `first` on by `step`. Lists the children whose parents do not
 * wait, moves the others up to `first`, and returns their count. Which it will be cannot be predicted, so
 * both are written. */
static uint32_t sweep(eg_tree *tree, eg_ends *first, ptrdiff_t step, uint32_t count) {
    uint64_t *waiting = tree->waiting.words;
    uint32_t *order = tree->order.items + tree->order.count;
    size_t listed = 0;
    eg_ends *kept = first;
    for (uint32_t i = 0; i < count; i++, first += step) {
        eg_ends pair = *kept = *first;
        uint32_t child = pair.at[EG_SOURCE], parent = pair.at[EG_TARGET];
        uint64_t is_ready = ~waiting[parent / 64] >> parent % 64 & 1;
        waiting[child / 64] ^= is_ready << child % 64;
        order[listed] = child;
        listed += is_ready;
        kept += step & ((ptrdiff_t)is_ready - 1);
    }
    tree->order.count += (uint32_t)listed;
    return count - (uint32_t)listed;
}

/* Lists a waiting child, after those of its ancestors that wait too. */
static void list_with_ancestors(eg_relation *relation, uint32_t child) {
    eg_tree *tree = &relation->tree;
    uint32_t start = tree->order.count;
    for (; eg_bit_test(&tree->waiting, child); child = eg_node_at(relation, child)->parent) {
        eg_bit_clear(&tree->waiting, child);
        tree->order.items[tree->order.count++] = child;
    }
    eg_reverse_indices(tree->order.items + start, tree->order.count - start);
}

/* A sweep reads memory in order, and a climb waits for it at each step, which costs about this much more. */
enum { SWEEPS_A_CLIMB = 8 };

static void list_children(eg_relation *relation) {
    eg_tree *tree = &relation->tree;
    eg_ends *pairs = (void *)tree->places[EG_TARGET].items; /* which are yet to be written */
    uint32_t count = 0;
    for (uint32_t word = 0; word < relation->present.count; word++) {
        tree->waiting.words[word] = relation->present.words[word];
        for (uint64_t bits = relation->present.words[word]; bits; bits &= bits - 1) {
            uint32_t child = word * 64 + eg_lowest_bit(bits), parent = eg_node_at(relation, child)->parent;
            /* A root may lie past the last bit. Entity 0 never waits either. */
            pairs[count++] = (eg_ends){{child, parent / 64 < relation->present.count ? parent : 0}};
        }
    }

    tree->order.count = 0;
    if (count) count = sweep(tree, pairs, 1, count);
    tree->in_index_order = !count;
    uint64_t work = 0;
    for (bool down = true; count && work < SWEEPS_A_CLIMB * (uint64_t)relation->count; down = !down) {
        uint32_t left = down ? sweep(tree, pairs + count - 1, -1, count) : sweep(tree, pairs, 1, count);
        if (down) pairs += count - left;
        work += count;
        count = left;
    }
    for (uint32_t i = 0; i < count; i++) list_with_ancestors(relation, pairs[i].at[EG_SOURCE]);
    tree->order_is_fresh = true;
}

static void list_places(eg_relation *relation) {
    const eg_index_map *maps = relation->tables->places;
    eg_pages of_children = maps[EG_SOURCE].pages, of_parents = maps[EG_TARGET].pages;
    of_children.item_size = of_parents.item_size = sizeof(eg_place);
    const uint32_t *order = relation->tree.order.items;
    eg_place *children = relation->tree.places[EG_SOURCE].items,
             *parents = relation->tree.places[EG_TARGET].items;
    for (size_t i = 0, count = relation->count; i < count; i++) {
        uint32_t child = order[i];
        memcpy(&children[i], eg_item_in(&maps[EG_SOURCE], of_children, child), sizeof(eg_place));
        memcpy(&parents[i], eg_item_in(&maps[EG_TARGET], of_parents, child), sizeof(eg_place));
    }
}

bool eg_tree_order(eg_relation *relation) {
    const eg_allocator *allocator = &relation->storage->allocator;
    eg_tree *tree = &relation->tree;
    if (!eg_tables_repair(relation)) return false;
    if (tree->order_is_fresh && tree->places_version == relation->tables_version) return true;
    if (!eg_array_reserve(allocator, &tree->order, relation->count) ||
        !eg_array_reserve(allocator, &tree->places[EG_SOURCE], relation->count) ||
        !eg_array_reserve(allocator, &tree->places[EG_TARGET], relation->count) ||
        !eg_words_cover(allocator, &tree->waiting, 64 * (size_t)relation->present.count))
        return false;
    if (!tree->order_is_fresh) list_children(relation);
    list_places(relation);
    tree->places_version = relation->tables_version;
    return true;
}

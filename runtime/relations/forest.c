#include "relations/forest.h"

#include "relations/edit.h"
#include "relations/tables.h"
#include "relations/tree.h"

/* The end of the entities from `first`, the start of a page, that have nodes in that page. */
static uint32_t page_end(const eg_forest *forest, uint32_t first) {
    if (!eg_pages_hold(&forest->source->tree.nodes, first)) return first;
    return forest->newcomers->count - first < EG_PAGE_ITEMS ? forest->newcomers->count
                                                            : first + EG_PAGE_ITEMS;
}

static bool is_in_tree(const eg_node *node) {
    return node->parent || node->first_child;
}

/* Promises a page of the donor's, from those before `read`, if there is one left. */
static bool find_heir(eg_forest *forest, uint32_t page, uint32_t read) {
    eg_index_array *heirs = &forest->heirs;
    while (forest->donor && page && heirs->count < read) {
        bool exists = eg_pages_hold(&forest->source->tree.nodes, heirs->count * EG_PAGE_ITEMS);
        heirs->items[heirs->count++] = exists ? page : 0;
        if (exists) return true;
    }
    return false;
}

/* Only pages past the last that was promised can be promised, so that none is twice. One that was, and is
 * wanted again later, is then made after all. */
static bool reserve_node(eg_forest *forest, uint32_t entity, uint32_t read, uint32_t *last_promised) {
    const eg_allocator *allocator = &forest->tree->storage->allocator;
    eg_pages *nodes = &forest->tree->tree.nodes;
    uint32_t page = entity / EG_PAGE_ITEMS;
    if (eg_pages_hold(nodes, entity) || (page && page == *last_promised)) return true;
    if (page < *last_promised || !find_heir(forest, page, read))
        return eg_pages_add(allocator, nodes, entity);
    *last_promised = page;
    return eg_pages_cover(allocator, nodes, page);
}

/* Room for one entity is room for its neighbours in a word of bits. */
bool eg_forest_reserve(eg_forest *forest) {
    const uint32_t *newcomers = forest->newcomers->items;
    if (forest->donor && !eg_array_reserve(&forest->tree->storage->allocator, &forest->heirs,
                                           forest->source->tree.nodes.count))
        return false;
    uint32_t reserved_word = UINT32_MAX;
    uint32_t last_promised = 0;
    for (uint32_t first = 0; first < forest->newcomers->count; first += EG_PAGE_ITEMS) {
        for (uint32_t old = first, end = page_end(forest, first); old < end; old++) {
            uint32_t entity = newcomers[old];
            if (entity / 64 == reserved_word || !is_in_tree(eg_node_at(forest->source, old))) continue;
            if (!eg_child_reserve(forest->tree, entity) ||
                !reserve_node(forest, entity, first / EG_PAGE_ITEMS, &last_promised))
                return false;
            reserved_word = entity / 64;
        }
    }
    return true;
}

/* Counts in new children, which are bits of one word. A tick stands for a word too. */
static void add_keys(eg_relation *tree, uint32_t word, uint64_t keys) {
    if (!keys) return;
    tree->present.words[word] |= keys;
    uint32_t child = word * 64 + eg_lowest_bit(keys);
    if (eg_relation_watched(tree)) eg_relation_stamp(tree, child, tree->storage->tick);
    if (!tree->tables) return;
    eg_tables_note(tree, child);
    tree->tables->stale.bits.words[word] |= keys;
}

static void add_page(const eg_forest *forest, uint32_t first, uint32_t end) {
    eg_relation *tree = forest->tree;
    const uint32_t *now = forest->newcomers->items;
    const eg_node *nodes = eg_node_at(forest->source, first);
    eg_record *records = tree->storage->head.records;
    uint32_t flag = tree->flag;
    uint32_t word = 0;
    uint64_t keys = 0;
    for (uint32_t old = first; old < end; old++) {
        const eg_node *node = &nodes[old - first];
        if (!is_in_tree(node)) continue;
        uint32_t entity = now[old];
        uint32_t parent = now[node->parent];
        if (parent > entity && eg_bit_test(&forest->source->present, node->parent))
            tree->tree.in_index_order = false;
        eg_node *copy = eg_node_at(tree, entity);
        copy->parent = parent;
        copy->first_child = now[node->first_child];
        copy->child_count = node->child_count;
        copy->next = now[node->next];
        copy->previous = now[node->previous];
        records[entity].flags |= flag;
        if (entity / 64 != word) {
            add_keys(tree, word, keys);
            word = entity / 64;
            keys = 0;
        }
        if (parent) keys |= eg_bit(entity);
    }
    add_keys(tree, word, keys);
}

static void pass_on(const eg_forest *forest, uint32_t page) {
    uint32_t heir = page < forest->heirs.count ? forest->heirs.items[page] : 0;
    char **pages = forest->tree->tree.nodes.pages;
    if (!heir || pages[heir]) return;
    size_t size = EG_PAGE_ITEMS * sizeof(eg_node);
    pages[heir] = memset(forest->donor->tree.nodes.pages[page], 0, size);
    forest->donor->tree.nodes.pages[page] = NULL;
    eg_hand_over(&forest->tree->storage->allocator, &forest->donor->storage->allocator, size);
}

void eg_forest_add(const eg_forest *forest) {
    eg_relation *tree = forest->tree;
    for (uint32_t first = 0; first < forest->newcomers->count; first += EG_PAGE_ITEMS) {
        uint32_t end = page_end(forest, first);
        if (end == first) continue;
        add_page(forest, first, end);
        pass_on(forest, first / EG_PAGE_ITEMS);
    }
    tree->tree.order_is_fresh = false;
    tree->count += forest->source->count;
    tree->owner->cascade_pairs += forest->source->count;
}

void eg_forest_free(eg_forest *forest) {
    eg_array_free(&forest->tree->storage->allocator, &forest->heirs);
}

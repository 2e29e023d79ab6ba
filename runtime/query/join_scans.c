/* The ops that go through the rows of archetypes, or through a tree's order. */
#include "query/join_ops.h"
#include "relations/tree.h"

/* In a scan `bits` holds the rows still to come of the word before `at`, and `end` ends the range's words. */
static void begin_scan(eg_op *op, eg_scan scan, uint64_t key) {
    op->scan = scan;
    op->scanned_key = key;
    op->at = op->end = 0;
    op->bits = 0;
}

static bool next_word(const eg_search *search, eg_op *op) {
    uint64_t since = search->walk->since;
    while (!op->bits) {
        if (op->at == op->end) {
            if (!eg_scan_next(&op->scan, search->cache, op->sought, since)) return false;
            op->at = op->scan.begin / 64;
            op->end = (uint32_t)eg_words_for(op->scan.end);
            op->column = op->scanned_key ? eg_column_of(op->scan.archetype, op->scanned_key) : NULL;
        }
        op->bits = eg_scan_word(&op->scan, search->cache, op->sought, op->at, since);
        if (op->column && op->column->toggles) op->bits &= op->column->switches.words[op->at];
        for (const eg_op *test = op + 1; op->writes_rows && test != search->writer; test++)
            op->bits &= eg_rows_passing_tags(search, test->clause, op->scan.archetype, op->at);
        op->at++;
    }
    return true;
}

EG_INLINE bool scan_rows(eg_search *search, eg_op *op, bool wants_data, const eg_relation *roots_of) {
    for (; next_word(search, op); op->bits = 0) {
        const eg_entity *entities = op->scan.archetype->entities;
        uint32_t archetype = op->scan.archetype->index, first = (op->at - 1) * 64;
        for (uint64_t bits = op->bits; bits;) {
            uint32_t row = first + eg_lowest_bit(bits), entity = eg_index_of(entities[row]);
            bits &= bits - 1;
            if (roots_of && eg_parent_of(roots_of, entity)) continue;
            eg_set_binding(search, op->sought, entity, &(eg_place){archetype, row});
            if (wants_data) op->data.data = eg_column_value(op->column, row);
            if (!eg_go_on(search, op)) continue;
            op->bits = bits;
            return true;
        }
    }
    return false;
}

static bool resume_scan(eg_search *search, eg_op *op) {
    return op->wants_data ? scan_rows(search, op, true, NULL) : scan_rows(search, op, false, NULL);
}

/* A batch stays within one archetype, so that the loop looks up its columns once. The values are all pins,
 * and `base` counts the rows that have them from earlier batches. */
static bool write_rows(eg_search *search, eg_op *op) {
    eg_walk *walk = search->walk;
    if (!next_word(search, op)) return false;
    uint32_t archetype = op->scan.archetype->index, count = 0;
    do {
        uint32_t first = (op->at - 1) * 64;
        uint64_t bits = op->bits;
        if (bits == UINT64_MAX && count + 64 <= search->capacity) {
            eg_place *places = &walk->places[count];
            for (uint32_t i = 0; i < 64; i++) places[i] = (eg_place){archetype, first + i};
            count += 64;
            bits = 0;
        }
        for (; bits && count < search->capacity; bits &= bits - 1)
            walk->places[count++] = (eg_place){archetype, first + eg_lowest_bit(bits)};
        op->bits = bits;
    } while (count < search->capacity && next_word(search, op) && op->scan.archetype->index == archetype);

    for (; op->base < count; op->base++)
        for (uint32_t i = 0; i < search->value_count; i++)
            walk->values[op->base * search->value_count + i] = *search->value_sources[i];
    walk->cursor.mixed = false;
    search->count = count;
    return true;
}

static bool start_scan(eg_search *search, eg_op *op, eg_archetype_span span, uint64_t key) {
    begin_scan(op, eg_scan_share(span, op->share), key);
    op->base = 0;
    op->resume = op->writes_rows ? write_rows : resume_scan;
    return op->resume(search, op);
}

bool eg_op_scan(eg_search *search, eg_op *op) {
    return start_scan(search, op, eg_subject_span(search->cache, op->sought), 0);
}

bool eg_op_holders(eg_search *search, eg_op *op) {
    eg_entity tag = eg_bound_id(search, op->known);
    return tag && start_scan(search, op, eg_archetypes_with(search->storage, tag), tag);
}

bool eg_op_archetype_pairs(eg_search *search, eg_op *op) {
    uint32_t target = op->known == EG_ANY_VARIABLE ? 0 : eg_bound_entity(search, op->known);
    if (!target && op->known != EG_ANY_VARIABLE) return false;
    uint64_t key = eg_pair_key(op->relation->id, target);
    return start_scan(search, op, eg_archetypes_with(search->storage, key), key);
}

/* The order of a tree has two parts: the entities without a parent, which are found by a scan, and the
 * children, from `base` up to `limit`. A share is one stretch of the two together. */

static bool scan_roots(eg_search *search, eg_op *op) {
    return scan_rows(search, op, false, op->relation);
}

static bool scan_children(eg_search *search, eg_op *op, bool backward) {
    const eg_index_array *order = &op->relation->tree.order;
    for (uint32_t at = op->base, end = op->limit; at < end; at++) {
        if (!eg_offer(search, op, order->items[backward ? order->count - 1 - at : at])) continue;
        op->base = at + 1;
        return true;
    }
    op->base = op->limit;
    return false;
}

static bool resume_in_order(eg_search *search, eg_op *op) {
    if (search->cache->query->join->order == EG_ORDER_PARENTS_FIRST)
        return scan_roots(search, op) || scan_children(search, op, false);
    return scan_children(search, op, true) || scan_roots(search, op);
}

bool eg_op_scan_in_order(eg_search *search, eg_op *op) {
    const eg_join *join = search->cache->query->join;
    eg_archetype_span span =
        join->orders_roots ? eg_subject_span(search->cache, op->sought) : (eg_archetype_span){0};
    size_t rows = eg_span_rows(span), children = op->relation->count;
    bool roots_first = join->order == EG_ORDER_PARENTS_FIRST;
    eg_stretch of_rows = eg_share_of_part(op->share, rows + children, roots_first ? 0 : children, rows);
    eg_stretch of_children = eg_share_of_part(op->share, rows + children, roots_first ? rows : 0, children);

    begin_scan(op, eg_scan_stretch(span, of_rows), 0);
    op->base = (uint32_t)of_children.begin;
    op->limit = (uint32_t)of_children.end;
    op->resume = resume_in_order;
    return resume_in_order(search, op);
}

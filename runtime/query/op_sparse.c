/* Queries of sparse types: a scan through the holders of one, and pointers to its values. */
#include "query/compile.h"
#include "storage/sparse.h"

typedef struct {
    const eg_sparse *store;
    bool tests_rows;  /* the archetype does not settle the subject's other tests */
    bool only_recent; /* slots that were not written since the last run cannot match */
} holder_scan;

static void begin_slots(const eg_pipeline *pipeline, eg_op *op, const eg_sparse *store) {
    eg_share share = op->is_shared_out ? pipeline->walk->share : EG_WHOLE;
    op->sparse.at = (uint32_t)eg_share_bound(store->holders.count, share.index, share.count);
    op->sparse.end = (uint32_t)eg_share_bound(store->holders.count, share.index + 1, share.count);
}

/* The first slot from `at` on in a block of 64 that may have a row, or else at least `end`. */
static uint32_t skip_blocks(const eg_pipeline *pipeline, holder_scan scan, uint32_t at, uint32_t end) {
    const uint64_t *present = scan.store->present.words, *ticks = scan.store->block_ticks.words;
    uint64_t since = pipeline->walk->since.tick;
    while (at < end && (!present[at / 64] || (scan.only_recent && eg_tick_read(&ticks[at / 64]) <= since)))
        at = (at | 63) + 1;
    return at;
}

/* Lists the next slots that are in use, at most `most` of them. */
static uint32_t list_slots(const eg_pipeline *pipeline, eg_op *op, holder_scan scan, uint32_t *slots,
                           uint32_t most) {
    uint32_t count = 0;
    uint32_t at = op->sparse.at;
    while (count < most && (at = skip_blocks(pipeline, scan, at, op->sparse.end)) < op->sparse.end) {
        uint32_t stop = (at | 63) + 1;
        if (stop > op->sparse.end) stop = op->sparse.end;
        if (stop - at > most - count) stop = at + (most - count);
        uint64_t bits = scan.store->present.words[at / 64] >> at % 64;
        if (stop - at < 64) bits &= eg_bit(stop - at) - 1;
        if (bits == UINT64_MAX)
            for (uint32_t i = 0; i < 64; i++) slots[count++] = at + i;
        else
            for (; bits; bits &= bits - 1) slots[count++] = at + eg_lowest_bit(bits);
        at = stop;
    }
    op->sparse.at = at;
    if (!scan.only_recent) return count;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (eg_tick_read(&scan.store->ticks.words[slots[i]]) > pipeline->walk->since.tick)
            slots[kept++] = slots[i];
    return kept;
}

static uint32_t keep_matching(const eg_pipeline *pipeline, const eg_op *op, holder_scan scan,
                              eg_value *places, uint32_t *slots, uint32_t count) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        eg_place place = places[i].place;
        places[kept].place = place;
        slots[kept] = slots[i];
        kept += scan.tests_rows
                    ? eg_place_matches(pipeline, op->sought, place)
                    : eg_cache_verdict(pipeline->cache, op->sought, place.archetype) != EG_NO_ROWS;
    }
    return kept;
}

/* All the records are read before any is looked at, so that their cache misses overlap. */
static uint32_t scan_holders(eg_pipeline *pipeline, eg_op *op, uint32_t first, holder_scan scan) {
    if (!op->under_way) begin_slots(pipeline, op, scan.store);
    uint32_t slots[EG_OP_ROWS];
    uint32_t count = list_slots(pipeline, op, scan, slots, EG_OP_ROWS - first);
    const eg_record *records = pipeline->storage->head.records;
    const uint32_t *holders = scan.store->holders.items;
    eg_value *places = op->columns[op->sought] + first;
    uint32_t archetype = count ? records[holders[slots[0]]].place.archetype : EG_NOWHERE;
    uint32_t differences = 0;
    for (uint32_t i = 0; i < count; i++) {
        const eg_place *place = &records[holders[slots[i]]].place;
        differences |= place->archetype ^ archetype;
        memcpy(&places[i], place, sizeof *place);
    }
    if (differences || first) op->mixed |= eg_variable_bit(op->sought);
    if (differences || scan.tests_rows || !eg_cache_verdict(pipeline->cache, op->sought, archetype))
        count = keep_matching(pipeline, op, scan, places, slots, count);

    if (op->data != EG_NO_SLOT) {
        /* A copy, which the writes below cannot touch. Not of the ticks, which other threads raise. */
        const eg_sparse store = {
            .pages = scan.store->pages, .size = scan.store->size, .page_shift = scan.store->page_shift};
        eg_value *pointers = op->columns[op->data] + first;
        for (uint32_t i = 0; i < count; i++) pointers[i].data = eg_sparse_value(&store, slots[i]);
    }
    for (uint32_t i = 0; op->input_count > 1 && i < count; i++) op->picks[first + i] = (uint16_t)op->row;
    op->under_way = op->sparse.at < op->sparse.end;
    op->row += !op->under_way;
    return first + count;
}

uint32_t eg_scan_sparse_tag(eg_pipeline *pipeline, eg_op *op, uint32_t count, const eg_sparse *store) {
    return scan_holders(pipeline, op, count, (holder_scan){store, true, false});
}

static uint32_t scan_from_start(eg_pipeline *pipeline, eg_op *op, uint32_t count) {
    return scan_holders(pipeline, op, count,
                        (holder_scan){eg_sparse_named(pipeline->storage, op->sparse.type),
                                      op->sparse.tests_rows, op->sparse.only_recent});
}

void eg_compile_sparse_scan(eg_compiler *c, uint32_t subject, const eg_type *type) {
    const eg_query *query = c->pipeline->cache->query;
    const eg_subject *tests = &query->subjects[subject];
    eg_op *op = eg_add_expander(c, scan_from_start, NULL, 0);
    op->sought = (uint8_t)subject;
    op->sparse.type = type->id;
    eg_binds_place(c, subject);
    for (uint32_t i = 0; i < tests->test_count; i++) {
        const eg_test *test = &tests->tests[i];
        bool is_own = eg_test_stands_alone(tests, i) && test->type->id == type->id;
        if (is_own && test->kind == EG_TEST_CHANGED) {
            op->sparse.only_recent = true;
            op->sparse.tests_rows |= type->options & EG_OPTION_TRACKED;
        } else if (!is_own || test->kind != EG_TEST_HAS) {
            op->sparse.tests_rows |= !eg_test_is_settled(test);
        }
    }
    for (const eg_query_field *field = query->fields; field < query->fields + query->field_count; field++) {
        if (field->locate != eg_locate_sparse || field->subject != subject || field->type->id != type->id)
            continue;
        eg_writes_slot(c, op->data = (uint8_t)(query->subject_count + field->value));
        return;
    }
}

void eg_locate_sparse(const eg_walk *walk, const eg_query_field *field, const eg_value *places,
                      eg_value *pointers, uint32_t count) {
    const eg_storage *storage = walk->relations->storage;
    const eg_sparse *store = eg_sparse_named(storage, field->type->id);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = eg_sparse_slot_at(storage, store, places[i].place);
        pointers[i].data = slot == EG_NO_SPARSE_SLOT ? NULL : eg_sparse_value(store, slot);
    }
}

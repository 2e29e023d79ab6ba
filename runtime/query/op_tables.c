/* The op that starts from a relation's tables, and binds both ends of the selected pairs. */
#include "query/compile.h"
#include "relations/tables.h"

/* The parts of its walk, in the order in which they come. */
enum { NOT_BEGUN, ROOTS_FIRST, AS_RELATED, IN_ORDER, TURNED, ROOTS_LAST, DONE };

/* Fewer consecutive pairs than this are cheaper to copy than to hand out where they lie. */
enum { FEWEST_IN_PLACE = 24 };

static const eg_selection *selection_of(const eg_pipeline *pipeline, const eg_op *op) {
    return &pipeline->cache->selections.items[op->table.source.selection];
}

static bool has_part(const eg_table_source *table, int part) {
    bool backward = table->order == EG_ORDER_CHILDREN_FIRST;
    bool in_order = backward || (table->order && !table->relation->tree.in_index_order);
    switch (part) {
    case ROOTS_FIRST: return table->with_roots && !backward;
    case AS_RELATED: return !in_order;
    case IN_ORDER: return in_order;
    case TURNED: return eg_is_symmetric(table->relation) && !table->once;
    default: return table->with_roots && backward;
    }
}

static size_t size_of_part(const eg_pipeline *pipeline, const eg_op *op, int part) {
    if (!has_part(&op->table.source, part)) return 0;
    if (part == ROOTS_FIRST || part == ROOTS_LAST)
        return eg_span_rows(eg_subject_span(pipeline->cache, op->table.source.from));
    return part == IN_ORDER ? op->relation->count : 64 * (size_t)op->relation->present.count;
}

/* A share is a range of all the parts together, so that the shares in turn give the whole walk. The unused
 * words at the end of `present` depend on history, and so must not count. */
static eg_range share_of_part(const eg_pipeline *pipeline, const eg_op *op) {
    if (!op->is_shared_out || pipeline->walk->share.count == 1)
        return (eg_range){0, size_of_part(pipeline, op, op->table.part)};
    size_t total = 0, first = 0, own = 0;
    for (int part = ROOTS_FIRST; part < DONE; part++) {
        size_t size = size_of_part(pipeline, op, part);
        if (size && (part == AS_RELATED || part == TURNED))
            size = 64 * (size_t)eg_words_in_use(&op->relation->present);
        if (part == op->table.part) first = total, own = size;
        total += size;
    }
    return eg_share_of_part(pipeline->walk->share, total, first, own);
}

static void begin_next_part(const eg_pipeline *pipeline, eg_op *op) {
    do op->table.part++;
    while (op->table.part != DONE && !has_part(&op->table.source, op->table.part));
    if (op->table.part == DONE) return;
    eg_range share = share_of_part(pipeline, op);
    size_t unit = op->table.part == IN_ORDER ? 1 : 64;
    op->table.at = (uint32_t)(share.begin / unit);
    op->table.end = (uint32_t)(share.end / unit);
    op->table.bits = 0;
    if (op->table.part == ROOTS_FIRST || op->table.part == ROOTS_LAST)
        eg_begin_scan(op, eg_scan_range(eg_subject_span(pipeline->cache, op->table.source.from), share), 0);
}

static uint64_t pairs_in_word(const eg_selection *selection, const eg_op *op, uint32_t word) {
    uint64_t pair_ids = selection->pair_ids[op->table.part == TURNED].words[word];
    return op->table.source.once ? pair_ids | selection->pair_ids[1].words[word] : pair_ids;
}

static bool next_word(const eg_selection *selection, eg_op *op) {
    while (!op->table.bits) {
        if (!eg_bit_next(&selection->summary, &op->table.at) || op->table.at >= op->table.end) return false;
        op->table.word = op->table.at++;
        op->table.bits = pairs_in_word(selection, op, op->table.word);
    }
    return true;
}

/* A word with at most two gaps. Its consecutive pairs mostly go on in the next word. */
static bool is_dense(uint64_t pair_ids) {
    uint64_t gaps = ~pair_ids;
    gaps &= gaps - 1;
    return !(gaps & (gaps - 1));
}

static bool wants_data(const eg_op *op) {
    return op->clause && op->clause->has_value;
}

static eg_value *targets_of(const eg_op *op) {
    return op->columns[op->table.target_slot];
}

static void use_places(eg_op *op, eg_place *sources, eg_place *targets) {
    op->columns[op->sought] = (void *)sources;
    op->columns[op->table.target_slot] = (void *)targets;
}

/* A loop of a single pair can step through the values. Anything else needs a pointer for each row. */
static void use_values(eg_pipeline *pipeline, const eg_op *op, char *values, uint32_t count) {
    if (op == pipeline->program->last && pipeline->cache->single_pair)
        pipeline->walk->cursor.data = values;
    else
        for (size_t i = 0; i < count; i++)
            op->columns[op->data][i].data = values + i * op->relation->value_size;
}

/* The processor cannot guess where the next pages lie, and needs some lines of each before it follows them.
 */
EG_INLINE void prefetch_pages(const eg_relation *relation, uint32_t pair_id) {
    enum { LINE = 64, FIRST_BYTES = 4 * LINE };
    const eg_pages *values = &relation->graph.values;
    if (!eg_pages_hold(values, pair_id) || !eg_places_are_adjacent(relation->tables, pair_id)) return;
    for (size_t at = 0; at < FIRST_BYTES; at += LINE) {
        EG_PREFETCH((char *)eg_place_at(relation->tables, EG_SOURCE, pair_id) + at);
        EG_PREFETCH((char *)eg_place_at(relation->tables, EG_TARGET, pair_id) + at);
        EG_PREFETCH((char *)eg_page_of(values, pair_id) + at);
    }
}

/* Gives consecutive pairs where they lie in the table's pages, if that is cheaper than copying. */
static uint32_t give_in_place(eg_pipeline *pipeline, eg_op *op, const eg_selection *selection) {
    const uint64_t *pair_ids = selection->pair_ids[0].words;
    uint32_t word = op->table.word, first = word * 64 + eg_lowest_bit(op->table.bits);
    if (!eg_places_are_adjacent(op->relation->tables, first) || !eg_values_are_adjacent(op->relation, first))
        return 0;
    uint64_t gaps = ~(pair_ids[word] | (eg_bit(first) - 1));
    while (!gaps && word + 1 < op->table.end && (word + 1) % (EG_PAGE_ITEMS / 64)) gaps = ~pair_ids[++word];
    uint32_t count = word * 64 + (gaps ? eg_lowest_bit(gaps) : 64) - first;
    if (count < FEWEST_IN_PLACE && !(count && is_dense(pair_ids[first / 64]))) return 0;

    op->table.word = word;
    op->table.at = word + 1;
    op->table.bits = gaps ? pairs_in_word(selection, op, word) & ~((gaps & (0 - gaps)) - 1) : 0;
    const eg_tables *tables = op->relation->tables;
    use_places(op, eg_place_at(tables, EG_SOURCE, first), eg_place_at(tables, EG_TARGET, first));
    if (!wants_data(op)) return count;
    use_values(pipeline, op, eg_pair_value(op->relation, first), count);
    if ((first + count) % EG_PAGE_ITEMS == 0) prefetch_pages(op->relation, first + count);
    return count;
}

/* Until find_data, the data column holds pair ids. */
static size_t gather_word(const eg_selection *selection, eg_op *op, size_t count) {
    uint32_t first = op->table.word * 64;
    const uint64_t pair_ids = op->table.bits;
    const eg_tables *tables = op->relation->tables;
    eg_place scattered[2][64];
    const eg_place *word[2] = {scattered[EG_SOURCE], scattered[EG_TARGET]};
    for (int side = EG_SOURCE; side <= EG_TARGET; side++)
        if (EG_LIKELY(eg_places_are_adjacent(tables, first)))
            word[side] = eg_place_at(tables, side, first);
        else
            for (uint64_t bits = pair_ids; bits; bits &= bits - 1)
                scattered[side][eg_lowest_bit(bits)] =
                    *eg_place_at(tables, side, first + eg_lowest_bit(bits));

    eg_value *sources = op->columns[op->sought], *targets = targets_of(op), *data = op->columns[op->data];
    size_t end = count;
    for (uint64_t bits = pair_ids; bits; bits &= bits - 1, end++) {
        size_t i = eg_lowest_bit(bits);
        memcpy(&sources[end], &word[EG_SOURCE][i], sizeof(eg_place));
        memcpy(&targets[end], &word[EG_TARGET][i], sizeof(eg_place));
        data[end].id = first + i;
    }
    uint64_t turned =
        op->table.part == TURNED ? pair_ids : pair_ids & ~selection->pair_ids[0].words[first / 64];
    for (size_t i = count; turned && i < end; i++) {
        uint64_t swap = (sources[i].id ^ targets[i].id) & (0 - (turned >> data[i].id % 64 & 1));
        sources[i].id ^= swap;
        targets[i].id ^= swap;
    }
    op->table.bits = 0;
    return end;
}

static uint32_t next_in_order(const eg_selection *selection, eg_op *op, bool may_give_in_place) {
    const eg_tree *tree = &op->relation->tree;
    bool backward = op->table.source.order == EG_ORDER_CHILDREN_FIRST;
    uint32_t at = backward ? op->relation->count - 1 - op->table.at : op->table.at, count = 0;
    uint32_t taken = op->table.end - op->table.at < EG_OP_ROWS ? op->table.end - op->table.at : EG_OP_ROWS;
    op->table.at += taken;
    if (may_give_in_place && !backward && selection->count == op->relation->count && !wants_data(op)) {
        use_places(op, &tree->places[EG_SOURCE].items[at], &tree->places[EG_TARGET].items[at]);
        return taken;
    }
    const uint32_t *order = tree->order.items;
    const eg_place *children = tree->places[EG_SOURCE].items, *parents = tree->places[EG_TARGET].items;
    const uint64_t *selected = selection->pair_ids[0].words;
    eg_value *sources = op->columns[op->sought], *targets = targets_of(op), *pair_ids = op->columns[op->data];
    for (uint32_t step = backward ? UINT32_MAX : 1; taken; taken--, at += step) {
        uint32_t pair_id = order[at];
        memcpy(&sources[count], &children[at], sizeof(eg_place));
        memcpy(&targets[count], &parents[at], sizeof(eg_place));
        pair_ids[count].id = pair_id;
        count += selected[pair_id / 64] >> pair_id % 64 & 1;
    }
    return count;
}

static bool ends_match(const eg_pipeline *pipeline, const eg_op *op, eg_place source, eg_place target) {
    return eg_place_matches(pipeline, op->table.source.from, source) &&
           (op->table.source.to == EG_ANY_VARIABLE ||
            eg_place_matches(pipeline, op->table.source.to, target));
}

/* For what archetypes do not settle. A row may be dropped, be turned, or lose its target. */
static uint32_t test_rows(const eg_pipeline *pipeline, eg_op *op, uint32_t count) {
    eg_value *sources = op->columns[op->sought], *targets = targets_of(op), *data = op->columns[op->data];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        eg_value source = sources[i], target = targets[i];
        sources[kept] = source;
        targets[kept] = target;
        data[kept] = data[i];
        if (ends_match(pipeline, op, source.place, target.place)) {
            kept += op->table.part != TURNED || source.id != target.id;
        } else if (op->table.source.once) {
            sources[kept] = target;
            targets[kept] = source;
            kept += ends_match(pipeline, op, target.place, source.place);
        } else if (op->table.source.optional_target) {
            targets[kept].id = 0;
            data[kept].data = NULL;
            kept += eg_place_matches(pipeline, op->table.source.from, source.place);
        }
    }
    return kept;
}

static void find_data(const eg_op *op, uint32_t count) {
    eg_value *data = op->columns[op->data];
    for (uint32_t i = 0; i < count; i++) data[i].data = eg_pair_value(op->relation, (uint32_t)data[i].id);
}

static uint32_t next_pairs(eg_pipeline *pipeline, eg_op *op) {
    const eg_selection *selection = selection_of(pipeline, op);
    bool tests = pipeline->cache->has_row_tests || selection->misses_targets || op->table.part == TURNED;
    op->mixed = selection->mixed || tests ? UINT32_MAX : 0;
    /* Which pairs lie in pages depends on history. That must not decide where a batch ends if the loop stamps
     * it, since a `break` leaves the rest of the batch stamped. */
    bool may_give_in_place = !tests && !pipeline->walk->stamps;
    uint32_t count = 0;
    while (!count && (op->table.part == IN_ORDER ? op->table.at < op->table.end : next_word(selection, op))) {
        if (op->table.part == IN_ORDER) {
            count = next_in_order(selection, op, !tests);
        } else {
            if (may_give_in_place && (count = give_in_place(pipeline, op, selection))) break;
            do count = (uint32_t)gather_word(selection, op, count);
            while (count + 64 <= EG_OP_ROWS && next_word(selection, op));
        }
        if (wants_data(op)) find_data(op, count);
        if (tests) count = test_rows(pipeline, op, count);
    }
    return count;
}

static uint32_t next_roots(eg_pipeline *pipeline, eg_op *op) {
    uint32_t count = eg_scan_rows(pipeline, op, 0, op->relation);
    for (uint32_t i = 0; i < count; i++) {
        targets_of(op)[i].id = 0;
        op->columns[op->data][i].data = NULL;
    }
    return count;
}

/* Its input is the seed's one row, without pins. */
static uint32_t run_table(eg_pipeline *pipeline, eg_op *op) {
    if (!op->input_count) {
        op->input_count = 1;
        op->table.part = NOT_BEGUN;
        begin_next_part(pipeline, op);
    }
    for (; op->table.part != DONE; begin_next_part(pipeline, op)) {
        op->mixed = 0;
        op->columns[op->sought] = op->buffers[op->sought];
        op->columns[op->table.target_slot] = op->buffers[op->table.target_slot];
        bool of_roots = op->table.part == ROOTS_FIRST || op->table.part == ROOTS_LAST;
        uint32_t count = of_roots ? next_roots(pipeline, op) : next_pairs(pipeline, op);
        if (count) return count;
    }
    return 0;
}

/* Targets and data that are not wanted go to slots that nothing reads. */
void eg_compile_table(eg_compiler *c, eg_table_source source, const eg_clause *clause) {
    eg_op *op = eg_add_expander(c, NULL, clause, 0);
    op->run = run_table;
    op->table.source = source;
    op->relation = source.relation;
    op->sought = source.from;
    op->table.target_slot = clause ? source.to : (uint8_t)c->slot_count++;
    c->program->table = &op->table.source;
    eg_binds_place(c, source.from);
    eg_writes_slot(c, op->table.target_slot);
    if (clause) {
        eg_binds_place(c, source.to);
        eg_writes_data(c, clause);
    }
    if (op->data == EG_NO_SLOT) eg_writes_slot(c, op->data = (uint8_t)c->slot_count++);
}

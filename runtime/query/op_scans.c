/* The ops that go through the rows of archetypes. */
#include "query/compile.h"
#include "relations/tables.h"

/* A batch with this many rows ends with its archetype, so that the loop looks up its columns once. */
enum { ENOUGH_ROWS = 16 };

void eg_begin_scan(eg_op *op, eg_scan scan, uint64_t key) {
    op->scan.rows = scan;
    op->scan.key = key;
    op->scan.next_word = op->scan.end_word = 0;
    op->scan.bits = 0;
}

static void test_words(const eg_pipeline *pipeline, eg_op *op, const eg_relation *roots_of) {
    uint32_t count = op->scan.end_word - op->scan.next_word < EG_SCAN_WORDS
                         ? op->scan.end_word - op->scan.next_word
                         : EG_SCAN_WORDS;
    op->scan.first_word = op->scan.next_word;
    eg_scan_words(&op->scan.rows, pipeline->cache, op->sought, op->scan.next_word, count, op->scan.words,
                  pipeline->walk->since);
    const eg_column *column = op->scan.key ? eg_column_of(op->scan.rows.archetype, op->scan.key) : NULL;
    for (uint32_t i = 0; column && column->toggles && i < count; i++)
        op->scan.words[i] &= column->switches.words[op->scan.next_word + i];
    if (!roots_of) return;
    eg_words children = eg_paired_rows_of(roots_of, EG_SOURCE, op->scan.rows.archetype->index);
    for (uint32_t i = 0; i < count; i++) op->scan.words[i] &= ~eg_word_at(&children, op->scan.next_word + i);
}

static uint32_t append_rows(eg_op *op, uint32_t count) {
    uint32_t archetype = op->scan.rows.archetype->index, first = (op->scan.next_word - 1) * 64, begin = count;
    eg_value *places = op->columns[op->sought];
    uint64_t bits = op->scan.bits;
    if (bits == UINT64_MAX && count + 64 <= EG_OP_ROWS) {
        for (uint32_t i = 0; i < 64; i++) places[(size_t)count + i].place = (eg_place){archetype, first + i};
        count += 64;
        bits = 0;
    }
    for (; bits && count < EG_OP_ROWS; bits &= bits - 1)
        places[count++].place = (eg_place){archetype, first + eg_lowest_bit(bits)};
    op->scan.bits = bits;
    if (archetype != places->place.archetype) op->mixed |= eg_variable_bit(op->sought);
    for (uint32_t i = begin; op->input_count > 1 && i < count; i++) op->picks[i] = (uint16_t)op->row;
    if (!op->scan.key || op->data == EG_NO_SLOT) return count;
    const eg_column *column = eg_column_of(op->scan.rows.archetype, op->scan.key);
    for (uint32_t i = begin; i < count; i++)
        op->columns[op->data][i].data = eg_column_value(column, places[i].place.row);
    return count;
}

uint32_t eg_scan_rows(eg_pipeline *pipeline, eg_op *op, uint32_t count, const eg_relation *roots_of) {
    op->under_way = true;
    while (count < EG_OP_ROWS) {
        if (op->scan.bits) {
            count = append_rows(op, count);
        } else if (op->scan.next_word < op->scan.end_word) {
            if (op->scan.next_word - op->scan.first_word == EG_SCAN_WORDS) test_words(pipeline, op, roots_of);
            op->scan.bits = op->scan.words[op->scan.next_word++ - op->scan.first_word];
        } else if (count >= ENOUGH_ROWS && !(op->mixed & eg_variable_bit(op->sought)) &&
                   op->input_count == 1) {
            break;
        } else if (eg_scan_next(&op->scan.rows, pipeline->cache, op->sought, pipeline->walk->since)) {
            op->scan.next_word = op->scan.rows.begin / 64;
            op->scan.end_word = (uint32_t)eg_words_for(op->scan.rows.end);
            test_words(pipeline, op, roots_of);
        } else {
            op->under_way = false;
            break;
        }
    }
    return count;
}

/* The key whose holders the op scans for this row: a tag, or a pair of a fragmenting relation. */
static uint64_t key_for_row(const eg_pipeline *pipeline, const eg_op *op) {
    if (!op->relation) return eg_field_in(pipeline, op->input, op->known, op->row);
    uint32_t target = eg_entity_in(pipeline, op->input, op->known, op->row);
    return target || op->known == EG_ANY_VARIABLE ? eg_pair_key(op->relation->id, target) : 0;
}

uint32_t eg_scan_archetypes(eg_pipeline *pipeline, eg_op *op, uint32_t count) {
    if (!op->under_way) {
        eg_archetype_span span = eg_subject_span(pipeline->cache, op->sought);
        uint64_t key = 0;
        if (op->relation || op->known != EG_ANY_VARIABLE) {
            key = key_for_row(pipeline, op);
            span = key ? eg_archetypes_with(pipeline->storage, key) : (eg_archetype_span){0};
        }
        eg_begin_scan(op, eg_scan_share(span, op->is_shared_out ? pipeline->walk->share : EG_WHOLE), key);
    }
    count = eg_scan_rows(pipeline, op, count, NULL);
    op->row += !op->under_way;
    return count;
}

EG_COLD void eg_compile_scan(eg_compiler *c, uint32_t subject) {
    eg_add_expander(c, eg_scan_archetypes, NULL, 0)->sought = (uint8_t)subject;
    eg_binds_place(c, subject);
    c->program->scanned |= eg_variable_bit(subject);
}

EG_COLD eg_op *eg_compile_holders(eg_compiler *c, uint32_t subject, uint32_t known, const eg_clause *pair) {
    eg_op *op = eg_add_expander(c, eg_scan_archetypes, pair, eg_variable_bit(known));
    op->known = (uint8_t)known;
    op->sought = (uint8_t)subject;
    eg_binds_place(c, subject);
    if (pair) eg_writes_data(c, pair);
    c->program->by_word |= eg_variable_bit(subject);
    return op;
}

/* The calls and the descriptor of a query. */
#include "emit/code/declarations.h"

static void declare_pins(M4 *m4, const QueryLayout *layout, const Names *names) {
    StringList pins = {0}, pins_in_cxx = {0};
    for (int i = 0; i < layout->variable_count; i++) {
        const Subject *subject = &layout->query->subjects.items[layout->subject_of[i]];
        LIST_PUSH(pins, string_format("%s, ecsgen_given_%d", subject->pin, i));
        LIST_PUSH(pins_in_cxx, string_format("%s, ecsgen_given_%d", subject->pin_in_cxx, i));
    }
    const char *in_c = string_join(&pins, ", "), *in_cxx = string_join(&pins_in_cxx, ", ");
    slot_text(m4, "PINS", in_c);
    slot_text(m4, "PINS_IN_CXX", string_equal(in_c, in_cxx) ? NULL : in_cxx);
    slot_number(m4, "VARIABLE_COUNT", layout->variable_count);
    slot_text(m4, "FIRST_NAME", layout->query->subjects.items[layout->query->first_subject].pin);
    call_with_names(m4, "eg_emit_pins", names);
}

void declare_query(M4 *m4, const QueryLayout *layout) {
    const Query *query = layout->query;
    Names names = begin_query(m4, query);
    declare_rows(m4, layout, &names);

    slot_text(m4, "CLAUSES", query->text);
    call_with_names(m4, "eg_emit_query", &names);
    if (query->watched) call_with_names(m4, "eg_emit_watched", &names);
    if (layout->subject_count) declare_pins(m4, layout, &names);
    if (query_is_of_self_alone(query) && !query->keys.count) declare_batches(m4, layout, &names);
}

static const char *test_kind(const Clause *clause) {
    static const char *const kinds[] = {[TEST_HAS] = "EG_TEST_HAS",
                                        [TEST_LACKS] = "EG_TEST_LACKS",
                                        [TEST_CHANGED] = "EG_TEST_CHANGED",
                                        [TEST_HAS_TARGET] = "EG_TEST_HAS_TARGET",
                                        [TEST_LACKS_TARGET] = "EG_TEST_LACKS_TARGET",
                                        [TEST_HAS_SOURCE] = "EG_TEST_HAS_SOURCE",
                                        [TEST_LACKS_SOURCE] = "EG_TEST_LACKS_SOURCE"};
    return kinds[test_kind_of(clause)];
}

static void add_tests(M4 *m4, const Clause *clause, Lines *tests) {
    if (clause->kind == CLAUSE_PAIR || clause->kind == CLAUSE_NOT_PAIR)
        ADD_LINE(tests, "eg_emit_test", test_kind(clause), type_descriptor(m4, clause->relation.type));
    for (size_t i = 0; i < clause->terms.count; i++)
        ADD_LINE(tests, "eg_emit_test", test_kind(clause), type_descriptor(m4, clause->terms.items[i].type),
                 m4_flag(i + 1 < clause->terms.count));
}

static void add_subject(M4 *m4, const Query *query, int subject, Lines *subjects) {
    Lines tests = {0};
    for (size_t i = 0; i < query->fields.count; i++) {
        const RowField *field = &query->fields.items[i];
        if (field->kind == ROW_COMPONENT && field->subject == subject && !field->optional)
            ADD_LINE(&tests, "eg_emit_test", field->inherited ? "EG_TEST_INHERITS" : "EG_TEST_HAS",
                     type_descriptor(m4, field->type));
    }
    for (size_t i = 0; i < query->clauses.count; i++) {
        const Clause *clause = &query->clauses.items[i];
        if (tested_subject(clause) == subject) add_tests(m4, clause, &tests);
    }
    ADD_LINE(subjects, "eg_emit_subject", m4_text(m4, query->subjects.items[subject].name),
             tests.count ? m4_number((long long)tests.count) : "", lines_argument(&tests),
             m4_flag(query->subjects.items[subject].may_be_inactive));
}

static const char *index_argument(int index) {
    return index == NO_INDEX ? "" : m4_number(index);
}

static void add_column(M4 *m4, const Column *column, Lines *columns) {
    static const char *const sources[] = {
        [COLUMN_IDS] = "EG_FIELD_IDS",
        [COLUMN_COMPONENT] = "EG_FIELD_COMPONENT",
        [COLUMN_SWITCHES] = "EG_FIELD_SWITCHES",
        [COLUMN_RESOURCE] = "EG_FIELD_RESOURCE",
        [COLUMN_PAIR_DATA] = "EG_FIELD_PAIR_DATA",
        [COLUMN_VARIABLE] = "EG_FIELD_VARIABLE",
        [COLUMN_LOCATED] = "EG_FIELD_LOCATED",
    };
    const RowField *field = column->field;
    bool writes = field->type && !field->is_const && column->source != COLUMN_SWITCHES;
    ADD_LINE(columns, "eg_emit_query_field", sources[column->source],
             field->type ? type_descriptor(m4, field->type) : "", index_argument(column->variable),
             index_argument(column->value), m4_flag(writes), column->locator ? column->locator : "");
}

static void fill_single_pair(M4 *m4, const QueryLayout *layout) {
    const Query *query = layout->query;
    const Clause *pair = layout->single_pair;
    const Flag options[] = {
        {query->ways == WAYS_ONCE, "EG_PAIR_ONCE"},
        {layout->distinct, "EG_PAIR_DISTINCT"},
        {pair && pair->maybe, "EG_PAIR_MAYBE"},
    };
    M4_CALL(m4, "m4_define", "SINGLE_PAIR", pair ? type_descriptor(m4, pair->relation.type) : "");
    slot_flags(m4, "PAIR_OPTIONS", options, pair ? COUNT_OF(options) : 0);
}

static bool needs_ticks(const Query *query) {
    for (size_t i = 0; i < query->clauses.count; i++)
        if (query->clauses.items[i].kind == CLAUSE_CHANGED) return true;
    return query->watched;
}

void define_query(M4 *m4, const QueryLayout *layout) {
    static const char *const shapes[] = {[BATCH_RUNS] = "EG_SHAPE_SLICES",
                                         [BATCH_MASKED] = "EG_SHAPE_MASKED",
                                         [BATCH_JOINED] = "EG_SHAPE_JOINED"};
    Names names = begin_query(m4, layout->query);

    slot_flag(m4, "HAS_JOIN", layout->batch_kind == BATCH_JOINED);
    if (layout->batch_kind == BATCH_JOINED) define_join(m4, layout, &names);

    Lines subjects = {0}, columns = {0};
    for (int i = 0; i < layout->subject_count; i++)
        add_subject(m4, layout->query, layout->subject_of[i], &subjects);
    for (size_t i = 0; i < layout->columns.count; i++) add_column(m4, &layout->columns.items[i], &columns);

    slot_text(m4, "SHAPE", shapes[layout->batch_kind]);
    slot_lines(m4, "SUBJECTS", &subjects);
    slot_count(m4, "SUBJECT_COUNT", subjects.count);
    slot_number(m4, "VARIABLE_COUNT", layout->variable_count);
    slot_lines(m4, "COLUMNS", &columns);
    slot_count(m4, "COLUMN_COUNT", columns.count);
    slot_count(m4, "VALUE_COUNT", (size_t)layout->value_count);
    fill_single_pair(m4, layout);
    slot_flag(m4, "IS_WATCHED", layout->query->watched);
    slot_flag(m4, "TESTS_ROWS", query_tests_rows(layout->query));
    slot_flag(m4, "NEEDS_TICKS", needs_ticks(layout->query));
    call_with_names(m4, "eg_emit_query_descriptor", &names);
    if (!layout->subject_count) return;

    slot_number(m4, "FIRST_VARIABLE", layout->variable_of[layout->query->first_subject]);
    call_with_names(m4, "eg_emit_query_get", &names);
}

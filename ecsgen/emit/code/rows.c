/* The inline code that turns a cursor's batches into the rows of one query. */
#include "emit/code/declarations.h"

/* What a column is an array of. */
static const char *element_type(M4 *m4, const RowField *field) {
    if (field->kind == ROW_ID) return "const eg_entity";
    return m4_text(
        m4, string_format("%s%s", field->is_const ? "const " : "", safe_spelling(field->type->spelling)));
}

static const char *member_of(M4 *m4, const char *pointer, const char *member) {
    return m4_text(m4, string_format("%s->%s", pointer, member));
}

/* Beyond a single pair, whatever hangs on the far end of a `maybe` may be empty with it. */
static bool may_be_empty(const QueryLayout *layout, int variable) {
    if (layout->single_pair) return layout->single_pair->maybe && variable == 1;
    return query_has_maybe(layout->query);
}

static const char *joined_macro(const QueryLayout *layout, const Column *column, bool ids_as_array) {
    if (column->source == COLUMN_IDS) return ids_as_array ? "eg_emit_joined_pointer" : "eg_emit_joined_id";
    if (column->switches != NO_INDEX) return "eg_emit_joined_toggled";
    bool may_be_null = column->field->optional || may_be_empty(layout, column->variable);
    return may_be_null ? "eg_emit_joined_optional" : "eg_emit_joined_pointer";
}

static const char *value_macro(const QueryLayout *layout, const Column *column) {
    if (column->source == COLUMN_VARIABLE) return "eg_emit_joined_variable";
    return column->source == COLUMN_PAIR_DATA && layout->single_pair ? "eg_emit_single_pair_data"
                                                                     : "eg_emit_joined_data";
}

/* `targets` has what each field is assigned to. */
static void add_joined_values(M4 *m4, const QueryLayout *layout, const char **targets, Lines *steps) {
    for (size_t i = 0; i < layout->query->fields.count; i++) {
        const Column *column = &layout->columns.items[i];
        const char *type = element_type(m4, column->field);
        if (column->source == COLUMN_RESOURCE)
            ADD_LINE(steps, "eg_emit_step_column", targets[i], type, m4_number((long long)i));
        else if (column->value != NO_INDEX)
            ADD_LINE(steps, value_macro(layout, column), targets[i], type,
                     m4_number(layout->subject_count + column->value));
    }
}

static bool has_subject_column(const QueryLayout *layout, const Column *column) {
    return column->variable != NO_INDEX && column->variable < layout->subject_count &&
           column->value == NO_INDEX;
}

static void add_binds(const QueryLayout *layout, Lines *binds) {
    for (size_t i = 0; i < layout->columns.count; i++)
        if (has_subject_column(layout, &layout->columns.items[i]))
            ADD_LINE(binds, "eg_emit_bind", m4_number((long long)i),
                     m4_number(layout->columns.items[i].variable));
}

static bool binds_columns(const QueryLayout *layout) {
    bool binds = false;
    for (size_t i = 0; i < layout->columns.count; i++)
        binds |= has_subject_column(layout, &layout->columns.items[i]);
    return binds && layout->batch_kind == BATCH_JOINED;
}

/* For the macros that take (NAME, SLOT_FETCHES, BINDS). */
static void add_joined_part(const QueryLayout *layout, const Names *names, const char *macro, Lines *lines) {
    Lines fetches = {0};
    for (int slot = 0; slot < layout->subject_count + layout->value_count; slot++)
        ADD_LINE(&fetches, "eg_emit_fetch_slot", m4_number(slot));
    ADD_LINE(lines, macro, names->name, lines_argument(&fetches), m4_flag(binds_columns(layout)));
}

static void add_joined_steps(M4 *m4, const QueryLayout *layout, const char **targets, bool ids_as_array,
                             Lines *steps) {
    for (size_t i = 0; i < layout->query->fields.count; i++) {
        const Column *column = &layout->columns.items[i];
        if (has_subject_column(layout, column))
            ADD_LINE(steps, joined_macro(layout, column, ids_as_array), targets[i],
                     element_type(m4, column->field), m4_number((long long)i), m4_number(column->variable),
                     m4_number(column->switches));
    }
    add_joined_values(m4, layout, targets, steps);
}

/* In runs, resources and the target of a single pair are the same for a whole batch. */
static bool is_single(const Column *column) {
    return column->source == COLUMN_RESOURCE || column->variable == 1;
}

static const char *step_macro(const Column *column) {
    if (is_single(column)) return "eg_emit_step_single";
    if (column->source == COLUMN_IDS) return "eg_emit_step_id";
    return column->field->optional ? "eg_emit_step_optional" : "eg_emit_step_pointer";
}

void declare_rows(M4 *m4, const QueryLayout *layout, const Names *names) {
    size_t count = layout->query->fields.count;
    const char **targets = NEW_ARRAY(const char *, count);
    for (size_t i = 0; i < count; i++) targets[i] = member_of(m4, "row", layout->query->fields.items[i].path);

    Lines columns = {0}, fetches = {0}, steps = {0}, binds = {0};
    if (layout->batch_kind == BATCH_JOINED) {
        ADD_LINE(&columns, "eg_emit_joined_columns", m4_number((long long)layout->columns.count),
                 m4_number(layout->subject_count + layout->value_count));
        add_binds(layout, &binds);
        add_joined_part(layout, names, "eg_emit_joined_fetches", &fetches);
        add_joined_steps(m4, layout, targets, false, &steps);
    } else {
        Map taken = {0};
        unique_name(&taken, "loop");
        unique_name(&taken, "mask");
        for (size_t i = 0; i < count; i++) {
            const Column *column = &layout->columns.items[i];
            const char *name = unique_name(&taken, column->field->path),
                       *type = element_type(m4, column->field);
            bool is_one_id = column->source == COLUMN_IDS && is_single(column);
            ADD_LINE(&columns, is_one_id ? "eg_emit_column_id" : "eg_emit_column", m4_text(m4, name), type);
            ADD_LINE(&fetches, is_one_id ? "eg_emit_fetch_id" : "eg_emit_fetch", member_of(m4, "it", name),
                     type, m4_number((long long)i));
            ADD_LINE(&steps, step_macro(column), targets[i], type, m4_text(m4, name));
        }
    }
    slot_lines(m4, "COLUMNS", &columns);
    slot_flag(m4, "HAS_BINDS", binds_columns(layout));
    slot_lines(m4, "BINDS", &binds);
    slot_lines(m4, "FETCHES", &fetches);
    slot_lines(m4, "STEPS", &steps);
    slot_flag(m4, "MASKED", layout->batch_kind == BATCH_MASKED);
    slot_text(m4, "ADVANCE", layout->batch_kind == BATCH_MASKED ? "EG_NEXT_BIT" : "EG_NEXT_ROW");
    call_with_names(m4, "eg_emit_rows", names);
}

void declare_batches(M4 *m4, const QueryLayout *layout, const Names *names) {
    size_t count = layout->query->fields.count;
    const char **targets = NEW_ARRAY(const char *, count);
    bool joined = layout->batch_kind == BATCH_JOINED;
    Lines columns = {0}, steps = {0};
    Map taken = {0};
    unique_name(&taken, "count");
    for (size_t i = 0; i < count; i++) {
        const RowField *field = &layout->query->fields.items[i];
        const char *name = unique_name(&taken, field->path), *type = element_type(m4, field);
        targets[i] = member_of(m4, "batch", name);
        ADD_LINE(&columns, "eg_emit_column", m4_text(m4, name), type);
        if (!joined) ADD_LINE(&steps, "eg_emit_step_column", targets[i], type, m4_number((long long)i));
    }
    if (joined) {
        add_joined_part(layout, names, "eg_emit_joined_batch", &steps);
        add_joined_steps(m4, layout, targets, true, &steps);
    }
    slot_lines(m4, "COLUMNS", &columns);
    slot_lines(m4, "STEPS", &steps);
    slot_flag(m4, "JOINED", joined);
    call_with_names(m4, "eg_emit_batches", names);
}

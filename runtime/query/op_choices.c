/* The ops of `maybe` and `once`, which choose a row by what other steps find. */
#include "query/compile.h"

/* maybe. Its start hands on one batch of its input, with each row's number in the slot `data`. Its end takes
 * all that the steps between make of that batch, and puts in an empty row for each number that is missing. */

enum { EMPTY_ROW = 0x8000 };

static uint32_t run_maybe_start(eg_pipeline *pipeline, eg_op *op) {
    (void)pipeline;
    uint32_t count = op->input_count;
    op->input_count = 0;
    op->mixed = op->input->mixed;
    for (uint32_t i = 0; i < op->kept_count; i++)
        memcpy(op->columns[op->live[i]], op->input->columns[op->live[i]], count * sizeof(eg_value));
    for (uint32_t i = 0; i < count; i++) op->columns[op->data][i].id = i;
    return count;
}

/* `row` is the first number that has not come. `under_way` says that the steps between may give more batches.
 */
static uint32_t merge_rows(eg_pipeline *pipeline, eg_op *op) {
    const eg_value *numbers = op->input->columns[op->maybe.start->data];
    uint32_t count = 0;
    while (count < EG_OP_ROWS) {
        if (op->under_way && op->maybe.at == op->maybe.end) {
            if (count) break;
            op->maybe.at = 0;
            op->maybe.end = eg_pull(pipeline, op->input);
            op->under_way = op->maybe.end != 0;
        }
        uint32_t next = op->under_way ? (uint32_t)numbers[op->maybe.at].id : op->input_count;
        if (op->row < next) {
            op->picks[count++] = (uint16_t)(EMPTY_ROW | op->row++);
        } else if (op->under_way) {
            op->picks[count++] = (uint16_t)op->maybe.at++;
            op->row = next + 1;
        } else {
            break;
        }
    }
    return count;
}

static uint32_t run_maybe_end(eg_pipeline *pipeline, eg_op *op) {
    eg_op *start = op->maybe.start;
    uint32_t count = 0;
    while (!(count = merge_rows(pipeline, op))) {
        op->row = op->maybe.at = op->maybe.end = 0;
        op->input_count = start->input_count = eg_pull(pipeline, start->input);
        if (!op->input_count) return 0;
        op->under_way = true;
    }
    op->mixed = UINT32_MAX;
    for (uint32_t k = 0; k < op->live_count; k++) {
        const eg_value *before = start->input->columns[op->live[k]],
                       *within = op->input->columns[op->live[k]];
        eg_value *column = op->columns[op->live[k]];
        for (uint32_t i = 0; i < count; i++) {
            uint32_t pick = op->picks[i];
            if (!(pick & EMPTY_ROW))
                column[i] = within[pick];
            else
                column[i].id = before ? before[pick - EMPTY_ROW].id : 0;
        }
    }
    return count;
}

/* A `maybe` with a pinned subject cannot be empty, so its steps stand as any others.  The ids of all that is
 * bound are found first, as empty rows need them too. */
void eg_compile_maybe(eg_compiler *c, eg_step step) {
    const eg_clause *clause = &c->join->clauses[step.index];
    uint32_t subjects = (uint32_t)((UINT64_C(1) << c->pipeline->subject_count) - 1);
    eg_op *start = c->open_maybe;
    if (step.kind == EG_STEP_MAYBE && !(clause->optional & subjects & c->bound)) {
        eg_op *op = c->open_maybe = eg_add_expander(c, NULL, clause, c->bound);
        op->run = run_maybe_start;
        op->maybe.outer = start;
        eg_writes_slot(c, op->data = (uint8_t)c->slot_count++);
    } else if (step.kind == EG_STEP_END_MAYBE && !c->failed && start && start->clause == clause) {
        eg_op *op = eg_add_expander(c, NULL, clause, 0);
        op->run = run_maybe_end;
        op->maybe.start = start;
        eg_reads_slot(c, start->data);
        c->open_maybe = start->maybe.outer;
    }
}

/* once */

/* Drops a row whose pair is turned, if the pair also leads to a row as it was related. */
static uint32_t keep_once(eg_pipeline *pipeline, eg_op *op, uint32_t count) {
    const eg_clause *clause = op->clause;
    eg_op *seed = eg_restart(op->probe, 0);
    bool turned[EG_OP_ROWS], found[EG_OP_ROWS];
    for (uint32_t i = 0; i < count; i++) {
        uint32_t from = eg_entity_in(pipeline, op, clause->from, i),
                 to = eg_entity_in(pipeline, op, clause->to, i);
        eg_found_pair pair;
        turned[i] = from && to && eg_pair_find(op->relation, from, to, &pair) &&
                    eg_as_related(op->relation, pair).from != from;
        if (!turned[i]) continue;
        eg_ids_in(pipeline, seed, clause->from)[seed->input_count].id = to;
        eg_ids_in(pipeline, seed, clause->to)[seed->input_count++].id = from;
    }
    eg_probe(pipeline, op->probe, seed->input_count, found);
    uint32_t kept = 0;
    for (uint32_t i = 0, probed = 0; i < count; i++) {
        op->picks[kept] = (uint16_t)i;
        kept += !turned[i] || !found[probed++];
    }
    return kept;
}

/* With an end pinned, the pair cannot match the other way round. */
void eg_compile_once(eg_compiler *c, eg_step step) {
    const eg_clause *clause = &c->join->clauses[step.index];
    uint32_t ends = eg_clause_variables(clause), pinned = c->pipeline->pinned;
    if (c->is_probe || clause->from == clause->to || ends & pinned) return;
    eg_op *op = eg_add_filter(c, keep_once, clause, ends);
    op->probe = eg_compile_probe(c, &c->join->plans[clause->from], ends, pinned);
}

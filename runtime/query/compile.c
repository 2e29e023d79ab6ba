/* From the steps of a plan to the ops that run them, given what is bound. */
#include "query/compile.h"

/* Only queries that come and go, as those from text do, lead to this many. */
enum { MOST_PROGRAMS = 1024 };

static void *allocate(eg_compiler *c, size_t size) {
    void *memory =
        eg_arena_allocate(&c->pipeline->storage->allocator, &c->pipeline->arena, size, EG_DEFAULT_ALIGNMENT);
    c->failed |= !memory;
    return memory ? memset(memory, 0, size) : NULL;
}

static eg_op *add_op(eg_compiler *c, eg_op_run *run, eg_op_work *work) {
    eg_op *op = allocate(c, sizeof *op);
    if (!op) op = &c->dummy;
    op->run = run;
    op->work = work;
    op->input = c->last;
    op->known = op->sought = EG_ANY_VARIABLE;
    op->data = EG_NO_SLOT;
    c->op_count++;
    return c->last = op;
}

void eg_reads_slot(eg_compiler *c, uint32_t slot) {
    c->reader[slot] = (uint16_t)c->op_count;
}

void eg_writes_slot(eg_compiler *c, uint32_t slot) {
    c->writer[slot] = (uint16_t)c->op_count;
}

void eg_writes_data(eg_compiler *c, const eg_clause *clause) {
    if (!clause->has_value || c->is_probe) return;
    c->last->data = (uint8_t)(c->pipeline->subject_count + clause->value);
    eg_writes_slot(c, c->last->data);
}

void eg_binds_place(eg_compiler *c, uint32_t subject) {
    c->bound |= eg_variable_bit(subject);
    eg_writes_slot(c, subject);
}

void eg_binds_id(eg_compiler *c, uint32_t variable) {
    c->bound |= eg_variable_bit(variable);
    eg_writes_slot(c, c->program->id_slots[variable]);
}

/* Adds the ops that test the subjects that were bound by id. */
static void test_subjects(eg_compiler *c) {
    for (uint32_t subject = 0; subject < c->pipeline->subject_count; subject++) {
        if (!eg_is_bound(c, subject) || c->writer[subject]) continue;
        eg_add_filter(c, eg_find_places, NULL, eg_variable_bit(subject));
        eg_binds_place(c, subject);
        c->last->sought = (uint8_t)subject;
    }
}

/* Scans and tables give only places, so ids are found when the first op needs them. */
static void find_ids(eg_compiler *c, uint32_t variables) {
    for (uint32_t left = variables; left; left &= left - 1) {
        uint32_t subject = eg_lowest_bit(left);
        if (c->writer[c->program->id_slots[subject]]) continue;
        add_op(c, eg_run_filter, eg_find_ids)->sought = (uint8_t)subject;
        eg_reads_slot(c, subject);
        eg_binds_id(c, subject);
    }
}

eg_op *eg_add_filter(eg_compiler *c, eg_op_work *work, const eg_clause *clause, uint32_t variables) {
    find_ids(c, variables);
    eg_op *op = add_op(c, eg_run_filter, work);
    op->clause = clause;
    if (clause && clause->term_count && clause->terms->type)
        op->relation = eg_relation_named(c->pipeline->cache->relations, clause->terms->type->id);
    for (; variables; variables &= variables - 1)
        eg_reads_slot(c, c->program->id_slots[eg_lowest_bit(variables)]);
    return op;
}

eg_op *eg_add_expander(eg_compiler *c, eg_op_work *work, const eg_clause *clause, uint32_t variables) {
    eg_op *op = eg_add_filter(c, work, clause, variables);
    op->run = eg_run_expander;
    op->copies = true;
    return op;
}

bool eg_test_in_last_op(eg_compiler *c, const eg_clause *clause) {
    eg_op *op = c->last;
    if (!op->can_test || (op->sought == clause->from) == (op->sought == clause->to)) return false;
    uint8_t other = op->sought == clause->from ? clause->to : clause->from;
    if (other >= c->pipeline->subject_count || !c->writer[c->program->id_slots[other]]) return false;
    op->can_test = false;
    op->links.other = other;
    eg_reads_slot(c, c->program->id_slots[other]);
    return true;
}

static void compile_clause(eg_compiler *c, eg_step step) {
    const eg_clause *clause = &c->join->clauses[step.index];
    if (clause->kind == EG_CLAUSE_DISTINCT && eg_test_in_last_op(c, clause)) return;
    if (clause->kind == EG_CLAUSE_DISTINCT)
        eg_add_filter(c, eg_keep_distinct, clause, eg_clause_variables(clause));
    else if (clause->kind == EG_CLAUSE_DEEP || clause->kind == EG_CLAUSE_NEAREST)
        c->join->code.reach(c, step);
    else if (clause->kind == EG_CLAUSE_HAS || clause->kind == EG_CLAUSE_LACKS || !clause->terms->type)
        c->join->code.fields(c, step);
    else if (clause->terms->type->options & EG_OPTION_FRAGMENTING)
        c->join->code.fragmenting(c, clause);
    else if (clause->terms->type->options & EG_OPTION_TREE)
        c->join->code.tree(c, clause);
    else
        c->join->code.graph(c, clause);
}

/* Such a step goes before the tests of the subjects, which then have fewer records to read. */
static bool only_compares_ids(const eg_compiler *c, eg_step step) {
    if (step.kind != EG_STEP_CLAUSE) return false;
    const eg_clause *clause = &c->join->clauses[step.index];
    return (clause->kind == EG_CLAUSE_DISTINCT || clause->kind == EG_CLAUSE_PAIR) &&
           !(eg_clause_variables(clause) & ~c->bound);
}

static bool is_distinct(const eg_compiler *c, eg_step step) {
    return step.kind == EG_STEP_CLAUSE && c->join->clauses[step.index].kind == EG_CLAUSE_DISTINCT;
}

static void compile_steps(eg_compiler *c, const eg_plan *plan, uint32_t first) {
    for (uint32_t i = first; i < plan->step_count; i++) {
        eg_step step = plan->steps[i];
        /* The op of this step may see to an `is not` that follows, if the ids come before it. */
        if (step.kind == EG_STEP_CLAUSE && i + 1 < plan->step_count && is_distinct(c, plan->steps[i + 1]))
            find_ids(c, eg_clause_variables(&c->join->clauses[plan->steps[i + 1].index]) & c->bound);
        if (step.kind == EG_STEP_CLAUSE)
            compile_clause(c, step);
        else if (step.kind == EG_STEP_ONCE)
            c->join->code.once(c, step);
        else if (step.kind != EG_STEP_BIND)
            c->join->code.maybe(c, step);
        else if (!eg_is_bound(c, step.index) && step.index < c->pipeline->subject_count)
            eg_compile_scan(c, step.index);
        else if (!eg_is_bound(c, step.index))
            c->join->code.fields(c, step);
        if (i + 1 == plan->step_count || !only_compares_ids(c, plan->steps[i + 1])) test_subjects(c);
    }
}

static eg_value *take_column(eg_compiler *c) {
    eg_pipeline *pipeline = c->pipeline;
    const eg_allocator *allocator = &pipeline->storage->allocator;
    if (c->shared->columns_used == pipeline->columns.count) {
        eg_value *column =
            eg_array_reserve(allocator, &pipeline->columns, (size_t)c->shared->columns_used + 1)
                ? eg_allocate_zeroed(allocator, EG_OP_ROWS * sizeof(eg_value))
                : NULL;
        c->failed |= !column;
        if (!column) return NULL;
        pipeline->columns.items[pipeline->columns.count++] = column;
    }
    return pipeline->columns.items[c->shared->columns_used++];
}

/* Gives the op with this number, and those before it, their columns. A plan has a few hundred at most. */
static void lay_out(eg_compiler *c, eg_op *op, uint32_t number) {
    if (op->input) lay_out(c, op->input, number - 1);
    bool shares = op->input && !op->copies;
    op->columns = shares ? op->input->columns : allocate(c, 2 * sizeof *op->columns * c->slot_count);
    op->live = allocate(c, c->slot_count);
    if (c->failed) return;
    op->buffers = op->columns + c->slot_count;
    for (uint32_t slot = 0; op->input && slot < c->slot_count; slot++) {
        if (!c->writer[slot] || c->writer[slot] >= number) continue;
        bool is_live = c->reader[slot] > number;
        op->columns[slot] = op->buffers[slot] =
            is_live && op->copies ? take_column(c) : op->input->columns[slot];
        if (is_live) op->live[op->live_count++] = (uint8_t)slot;
    }
    op->kept_count = op->live_count;
    for (uint32_t slot = 0; slot < c->slot_count; slot++) {
        if (c->writer[slot] != number) continue;
        op->columns[slot] = op->buffers[slot] = take_column(c);
        if (c->reader[slot] > number) op->live[op->live_count++] = (uint8_t)slot;
    }
}

/* The pins were tested as the walk began. */
static void begin_chain(eg_compiler *c, uint32_t pinned) {
    const eg_query *query = c->pipeline->cache->query;
    c->slot_count = query->subject_count + query->value_count + query->variable_count;
    add_op(c, eg_run_seed, NULL)->seed_pins = pinned;
    for (; pinned; pinned &= pinned - 1) {
        uint32_t variable = eg_lowest_bit(pinned);
        eg_binds_id(c, variable);
        if (variable < query->subject_count) eg_binds_place(c, variable);
    }
}

/* `op_count` has gone past the last op, and the slots read there are the results. */
static eg_op *end_chain(eg_compiler *c) {
    if (!c->failed) lay_out(c, c->last, c->op_count - 1);
    return c->last;
}

eg_op *eg_compile_probe(eg_compiler *c, const eg_plan *plan, uint32_t given, uint32_t pinned) {
    eg_compiler probe = {.pipeline = c->pipeline,
                         .program = c->program,
                         .join = c->join,
                         .shared = c->shared,
                         .is_probe = true};
    begin_chain(&probe, pinned);
    uint32_t origins = probe.slot_count++;
    probe.last->data = (uint8_t)origins;
    eg_writes_slot(&probe, origins);
    for (; given; given &= given - 1) eg_binds_id(&probe, eg_lowest_bit(given));
    test_subjects(&probe);
    compile_steps(&probe, plan, 0);
    probe.op_count++;
    eg_reads_slot(&probe, origins);
    eg_op *last = end_chain(&probe);
    c->failed |= probe.failed;
    return probe.failed ? NULL : last;
}

static const eg_clause *opening_clause(const eg_join *join, const eg_plan *plan) {
    return &join->clauses[plan->steps[1].index];
}

/* A fragmenting relation has archetypes in place of tables. Tables settle all that a query of a single pair
 * asks, but for `is not`. */
static void compile_from_pairs(eg_compiler *c, eg_start start) {
    const eg_query_cache *cache = c->pipeline->cache;
    const eg_plan *plan = &c->join->plans[start.plan];
    eg_table_source source = eg_source_of(cache, start);
    if (source.relation->store == EG_STORE_ARCHETYPES) {
        eg_compile_holders(c, source.from, EG_ANY_VARIABLE, NULL)->relation = source.relation;
        compile_steps(c, plan, 1);
        return;
    }
    bool has_clause = source.to != EG_ANY_VARIABLE;
    eg_compile_table(c, source, has_clause ? &c->join->clauses[source.selection] : NULL);
    if (start.takes_parents) return;
    if (!cache->single_pair) {
        compile_steps(c, plan, has_clause ? 2 : 1);
        return;
    }
    for (uint32_t i = 0; i < c->join->clause_count; i++)
        if (i != source.selection) compile_clause(c, (eg_step){EG_STEP_CLAUSE, (uint8_t)i});
}

static void compile_outputs(eg_compiler *c, eg_start start) {
    const eg_query *query = c->pipeline->cache->query;
    for (uint32_t i = 0; i < query->field_count; i++) {
        const eg_query_field *field = &query->fields[i];
        if (field->source <= EG_FIELD_SWITCHES || field->locate)
            c->program->outputs |= eg_variable_bit(field->subject);
        if (!field->locate || c->writer[query->subject_count + field->value]) continue;
        eg_op *op = eg_add_filter(c, eg_locate_field, NULL, 0);
        op->field = i;
        eg_reads_slot(c, field->subject);
        eg_writes_slot(c, op->data = (uint8_t)(query->subject_count + field->value));
    }
    if (start.sorts) c->join->code.sort(c);
    c->op_count++;
    for (uint32_t slot = 0; slot < query->subject_count + query->value_count; slot++)
        if (slot >= query->subject_count || c->program->outputs & eg_variable_bit(slot))
            eg_reads_slot(c, slot);
}

static eg_op *compile_walk(eg_compiler *c, eg_start start) {
    const eg_plan *plan = &c->join->plans[start.plan];
    begin_chain(c, c->pipeline->pinned);
    const eg_op *seed = c->last;
    if (start.sparse_test)
        c->join->code.sparse(
            c, start.plan, c->pipeline->cache->query->subjects[start.plan].tests[start.sparse_test - 1].type);
    if (start.kind == EG_START_AS_PLANNED)
        compile_steps(c, plan, 0);
    else
        compile_from_pairs(c, start);
    if (c->failed) return NULL;
    eg_op *first = c->last;
    while (first != seed && first->input != seed) first = first->input;
    first->is_shared_out = !start.sorts;
    compile_outputs(c, start);
    return end_chain(c);
}

/* The slots are the subjects' places, a row's values, and the variables' ids. A field's id is a value. */
static void number_slots(const eg_query *query, eg_program *program) {
    for (uint32_t i = 0; i < query->variable_count; i++)
        program->id_slots[i] = (uint8_t)(query->subject_count + query->value_count + i);
    for (const eg_query_field *field = query->fields; field < query->fields + query->field_count; field++)
        if (field->source == EG_FIELD_VARIABLE)
            program->id_slots[field->subject] = (uint8_t)(query->subject_count + field->value);
}

EG_COLD static eg_program *compile(eg_pipeline *pipeline, eg_start start, uint64_t key) {
    eg_compilation shared = {0};
    eg_compiler c = {.pipeline = pipeline, .join = pipeline->cache->query->join, .shared = &shared};
    eg_program *program = c.program = allocate(&c, sizeof *program);
    if (!program) return NULL;
    program->cache = pipeline->cache->serial;
    program->key = key;
    program->sorts = start.sorts;
    number_slots(pipeline->cache->query, program);
    const eg_plan *plan = &c.join->plans[start.plan];
    program->last = start.kind == EG_START_AS_PROBE
                        ? eg_compile_probe(&c, plan, eg_clause_variables(opening_clause(c.join, plan)), 0)
                        : compile_walk(&c, start);
    return c.failed ? NULL : program;
}

static const eg_program *find_or_compile(eg_pipeline *pipeline, eg_start start, uint64_t key) {
    uint64_t hash = (pipeline->cache->serial << 46 ^ key) << 1 | 1;
    eg_program *program = eg_map_pointer(&pipeline->programs, hash);
    if (program && program->cache == pipeline->cache->serial && program->key == key) return program;
    pipeline->program = NULL;
    if (pipeline->programs.count == MOST_PROGRAMS) {
        eg_map_clear(&pipeline->programs);
        eg_arena_reset(&pipeline->arena);
        pipeline->orders_used = 0;
    }
    if (!eg_map_reserve(&pipeline->storage->allocator, &pipeline->programs, 1)) return NULL;
    program = compile(pipeline, start, key);
    if (program) eg_map_put(&pipeline->programs, hash)->pointer = program;
    return program;
}

bool eg_load_program(eg_pipeline *pipeline, eg_start start) {
    uint64_t key = (uint64_t)start.sparse_test << 41 | (uint64_t)start.takes_parents << 40 |
                   (uint64_t)pipeline->pinned << 8 | start.plan << 3 | start.kind << 1 | start.sorts;
    const eg_program *program = pipeline->program;
    if (!program || program->cache != pipeline->cache->serial || program->key != key)
        program = pipeline->program = find_or_compile(pipeline, start, key);
    pipeline->settled_for = 0;
    return program && eg_prepare_program(pipeline);
}

bool eg_prepare_program(const eg_pipeline *pipeline) {
    const eg_program *program = pipeline->program;
    for (uint32_t left = program->scanned; left; left &= left - 1)
        if (!eg_cache_prepare_scan(pipeline->cache, eg_lowest_bit(left))) return false;
    for (uint32_t left = program->by_word; left; left &= left - 1)
        if (!eg_cache_prepare_words(pipeline->cache, eg_lowest_bit(left))) return false;
    return !program->table || eg_select(pipeline->cache, program->table);
}

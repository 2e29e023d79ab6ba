/* Running a pipeline, and the ops that look at no relation. */
#include "query/pipeline.h"

/* Moves the rows in `picks` to the front of a column. */
static void pick_rows(eg_value *to, const eg_value *from, const uint16_t *picks, uint32_t count) {
    size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        eg_value first = from[picks[i]], second = from[picks[i + 1]];
        eg_value third = from[picks[i + 2]], fourth = from[picks[i + 3]];
        to[i] = first, to[i + 1] = second, to[i + 2] = third, to[i + 3] = fourth;
    }
    for (; i < count; i++) to[i] = from[picks[i]];
}

/* In whole blocks, as the end of a short loop is hard to predict. */
static void repeat(eg_value *column, eg_value value, uint32_t count) {
    enum { BLOCK = 16 };
    for (const eg_value *end = column + count; column < end; column += BLOCK)
        for (int i = 0; i < BLOCK; i++) column[i].id = value.id;
}

uint32_t eg_run_seed(eg_pipeline *pipeline, eg_op *op) {
    uint32_t count = op->input_count;
    op->input_count = 0;
    op->is_drained = true;
    for (uint64_t pins = count ? op->seed_pins : 0; pins; pins &= pins - 1) {
        uint32_t variable = eg_lowest_bit(pins);
        eg_entity pin = pipeline->pins[variable];
        eg_value *ids = eg_ids_in(pipeline, op, variable), *places = NULL;
        ids->id = pin;
        if (variable < pipeline->subject_count)
            (places = op->columns[variable])->place = eg_record_at(pipeline->storage, (uint32_t)pin)->place;
        if (count == 1) continue;
        repeat(ids, *ids, count);
        if (places) repeat(places, *places, count);
    }
    return count;
}

uint32_t eg_run_filter(eg_pipeline *pipeline, eg_op *op) {
    for (uint32_t count; (count = eg_pull(pipeline, op->input));) {
        op->mixed = op->input->mixed;
        op->is_drained = op->input->is_drained;
        uint32_t kept = op->work(pipeline, op, count);
        for (uint32_t i = 0; kept < count && i < op->live_count; i++) {
            uint32_t slot = op->live[i];
            pick_rows(op->buffers[slot], op->columns[slot], op->picks, kept);
            op->columns[slot] = op->buffers[slot];
        }
        if (kept) return kept;
    }
    return 0;
}

uint32_t eg_run_expander(eg_pipeline *pipeline, eg_op *op) {
    uint32_t count = 0;
    while (!count) {
        const eg_query_cache *cache = pipeline->cache;
        if (EG_UNLIKELY(cache->gives_up) && cache->gives_up(cache->gives_up_context)) {
            pipeline->walk->failed = true;
            return 0;
        }
        if (op->row == op->input_count) {
            op->row = 0;
            op->input_count = eg_pull(pipeline, op->input);
            if (!op->input_count) return 0;
        }
        op->mixed = op->input->mixed;
        do count = op->work(pipeline, op, count);
        while (!op->under_way && op->row < op->input_count && count < EG_OP_ROWS);
    }
    op->is_drained = op->input->is_drained && op->row == op->input_count;
    for (uint32_t i = 0; i < op->kept_count; i++) {
        const eg_value *from = op->input->columns[op->live[i]];
        if (op->input_count == 1)
            repeat(op->columns[op->live[i]], *from, count);
        else
            pick_rows(op->columns[op->live[i]], from, op->picks, count);
    }
    return count;
}

/* All the records are read before any is looked at, so that their cache misses overlap. */
uint32_t eg_find_places(eg_pipeline *pipeline, eg_op *op, uint32_t count) {
    const eg_record *records = pipeline->storage->head.records;
    uint32_t subject = op->sought;
    const eg_value *ids = eg_ids_in(pipeline, op, subject);
    eg_value *places = op->columns[subject];
    uint32_t any = 0, all = UINT32_MAX;
    for (size_t i = 0; i < count; i++) {
        const eg_place *place = &records[ids[i].id].place;
        any |= place->archetype;
        all &= place->archetype;
        memcpy(&places[i], place, sizeof *place);
    }
    if (any != all)
        op->mixed |= eg_variable_bit(subject);
    else if (eg_cache_verdict(pipeline->cache, subject, any) == EG_ALL_ROWS)
        return count;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        op->picks[kept] = (uint16_t)i;
        kept += eg_place_matches(pipeline, subject, places[i].place);
    }
    return kept;
}

uint32_t eg_find_ids(eg_pipeline *pipeline, eg_op *op, uint32_t count) {
    const eg_value *places = op->columns[op->sought];
    eg_value *ids = eg_ids_in(pipeline, op, op->sought);
    for (uint32_t i = 0; i < count;) {
        uint32_t archetype = places[i].place.archetype;
        const eg_entity *entities = archetype == EG_NOWHERE
                                        ? &pipeline->cache->no_entity
                                        : eg_archetype_at(pipeline->storage, archetype)->entities;
        for (uint32_t end = op->mixed & eg_variable_bit(op->sought) ? i + 1 : count; i < end; i++)
            ids[i].id = eg_index_of(entities[places[i].place.row]);
    }
    return count;
}

uint32_t eg_keep_distinct(eg_pipeline *pipeline, eg_op *op, uint32_t count) {
    const eg_value *from = eg_ids_in(pipeline, op, op->clause->from);
    const eg_value *to = eg_ids_in(pipeline, op, op->clause->to);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        op->picks[kept] = (uint16_t)i;
        kept += (from[i].id != to[i].id) | !from[i].id;
    }
    return kept;
}

uint32_t eg_locate_field(eg_pipeline *pipeline, eg_op *op, uint32_t count) {
    const eg_query_field *field = &pipeline->cache->query->fields[op->field];
    field->locate(pipeline->walk, field, op->columns[field->subject], op->columns[op->data], count);
    return count;
}

eg_op *eg_restart(eg_op *last, uint32_t count) {
    eg_op *op = last;
    for (; op->input; op = op->input) {
        op->row = op->input_count = 0;
        op->under_way = false;
    }
    op->input_count = count;
    return op;
}

uint32_t eg_probe(eg_pipeline *pipeline, eg_op *last, uint32_t count, bool *found) {
    const eg_op *seed = last;
    while (seed->input) seed = seed->input;
    for (uint32_t i = 0; i < count; i++) {
        seed->columns[seed->data][i].id = i;
        found[i] = false;
    }
    uint32_t scratch_count = pipeline->walk->scratch.count, hits = 0;
    const eg_value *origins = last->columns[seed->data];
    for (uint32_t rows; hits < count && (rows = eg_pull(pipeline, last));) {
        for (uint32_t i = 0; i < rows; i++) {
            hits += !found[origins[i].id];
            found[origins[i].id] = true;
        }
    }
    pipeline->walk->scratch.count = scratch_count;
    return hits;
}

static size_t fill(eg_cursor *cursor) {
    eg_walk *walk = eg_walk_of(cursor);
    eg_pipeline *pipeline = walk->pipeline;
    eg_op *last = pipeline->program->last;
    cursor->slots = (const eg_value *const *)last->columns;
    cursor->data = NULL;
    uint32_t count = eg_pull(pipeline, last);
    cursor->mixed = last->mixed & pipeline->program->outputs;
    if (!count || last->is_drained || walk->failed) cursor->fill = NULL;
    return walk->failed ? 0 : count;
}

/* False if a pin rules out every row. */
static bool bind_pins(eg_pipeline *pipeline, const eg_entity *pins) {
    for (uint32_t i = 0; i < pipeline->cache->query->variable_count; i++) {
        if (pins[i] == EG_ANY) continue;
        const eg_record *record = eg_record_of(pipeline->storage, pins[i]);
        if (i < pipeline->subject_count) {
            if (!record || !eg_place_matches(pipeline, i, record->place)) return false;
        } else if (!record && !(eg_is_type_id(pins[i]) && eg_registered_as(pipeline->storage, pins[i]))) {
            return false;
        }
        pipeline->pins[i] = eg_id_for(pipeline, i, pins[i]);
        pipeline->pinned |= eg_variable_bit(i);
    }
    return true;
}

/* The notes of earlier walks stay until there are enough of them to pay for clearing the map. */
static void forget_memo(eg_pipeline *pipeline) {
    pipeline->walk_number = (pipeline->walk_number + 1) % EG_MEMO_WALKS;
    if (!pipeline->walk_number || pipeline->memo.count >= pipeline->memo.capacity / 16)
        eg_map_clear(&pipeline->memo);
}

EG_COLD static bool add_pipeline(eg_walk *walk) {
    const eg_storage *storage = walk->relations->storage;
    walk->pipeline = eg_allocate_zeroed(&storage->allocator, sizeof(eg_pipeline));
    if (!walk->pipeline) return false;
    walk->pipeline->walk = walk;
    walk->pipeline->storage = storage;
    return true;
}

/* False if memory runs out, which it notes in the walk, or if there is no row. */
EG_NOINLINE static bool choose_program(eg_pipeline *pipeline, uint64_t kind) {
    eg_walk *walk = pipeline->walk;
    eg_start start;
    bool has_rows = true;
    walk->failed |= !eg_choose_start(pipeline, &start, &has_rows);
    if (walk->failed || !has_rows) return false;
    start.sorts |= walk->cache->query->join->key_count && !walk->only_counts;
    walk->failed |= !eg_load_program(pipeline, start);
    if (!walk->failed && start.is_settled) pipeline->settled_for = kind;
    return !walk->failed;
}

bool eg_join_walk(eg_walk *walk, eg_shape shape, const eg_entity *pins) {
    (void)shape;
    if (EG_UNLIKELY(!walk->pipeline) && !add_pipeline(walk)) return false;
    eg_pipeline *pipeline = walk->pipeline;
    eg_query_cache *cache = pipeline->cache = walk->cache;
    pipeline->subject_count = cache->query->subject_count;
    pipeline->pinned = pipeline->tags.count = walk->scratch.count = 0;
    pipeline->knows_tags = false;
    if (EG_UNLIKELY(pipeline->memo.count)) forget_memo(pipeline);
    if (pins && !bind_pins(pipeline, pins)) return true;

    uint64_t kind = (uint64_t)pipeline->pinned << 2 | (uint64_t)walk->only_counts << 1 | 1;
    const eg_program *program = pipeline->program;
    if (pipeline->settled_for != kind || program->cache != cache->serial) {
        if (!choose_program(pipeline, kind)) return !walk->failed;
        program = pipeline->program;
    } else if (!eg_prepare_program(pipeline)) {
        return false;
    }
    eg_restart(program->last, 1);
    walk->cursor.pages = cache->pages.items;
    walk->cursor.columns = eg_cache_columns(cache, EG_NOWHERE);
    walk->cursor.fill = fill;
    if (program->sorts) program->last->work(pipeline, program->last, 0);
    return !walk->failed;
}

void eg_pipeline_free(const eg_allocator *allocator, eg_pipeline *pipeline) {
    if (!pipeline) return;
    for (uint32_t i = 0; i < pipeline->columns.count; i++)
        eg_release(allocator, pipeline->columns.items[i], EG_OP_ROWS * sizeof(eg_value));
    eg_array_free(allocator, &pipeline->columns);
    eg_map_free(allocator, &pipeline->programs);
    eg_arena_free(allocator, &pipeline->arena);
    eg_map_free(allocator, &pipeline->memo);
    eg_words_free(allocator, &pipeline->visited);
    eg_array_free(allocator, &pipeline->tags);
    eg_array_free(allocator, &pipeline->sorting);
    for (uint32_t i = 0; i < pipeline->orders.count; i++)
        eg_array_free(allocator, &pipeline->orders.items[i]);
    eg_array_free(allocator, &pipeline->orders);
    eg_release(allocator, pipeline, sizeof *pipeline);
}

#include "search/translate.h"

#include <ecsgen/detail/calls.h>
#include <ecsgen/search.h>

#include <string.h>

struct eg_search {
    eg_world *world;
    eg_pool_block *blocks; /* which hold this struct too */
    eg_query query;        /* field i is the id of the ith subject named */
    const char *names[QUERY_MAX_SUBJECTS];
};

typedef struct {
    eg_world *world;
    const char *clauses;
    eg_search *search;
    const char *fault;
} translation;

/* The one that is furthest to the left, with dots in its names again. */
static const char *first_fault(const Report *report, const char *clauses) {
    const Message *first = NULL;
    for (size_t i = 0; i < report->messages.count; i++) {
        const Message *message = &report->messages.items[i];
        if (message->severity == SEVERITY_ERROR && (!first || message->span.offset < first->span.offset))
            first = message;
    }
    size_t column = first && first->span.offset ? first->span.offset : 1;
    char *text = (char *)string_format("column %zu: %s", column, first ? first->text : "");
    for (char *sign = text; !strchr(clauses, '$') && (sign = strchr(sign, '$'));) *sign = '.';
    return text;
}

static void translate(void *context) {
    translation *job = context;
    eg_resolved_text text = eg_resolve_text(job->world, job->clauses);
    if (text.report.error_count) {
        job->fault = first_fault(&text.report, job->clauses);
        return;
    }
    job->search = NEW(eg_search);
    job->search->query = eg_describe_text(&text);
    for (size_t i = 0; i < text.query->fields.count; i++)
        job->search->names[i] = text.query->fields.items[i].name;
}

eg_search *eg_search_new(eg_world *world, const char *clauses) {
    const char *verb = "search_new";
    if (!world || !clauses)
        return eg_access_fail(world, EG_ERR_INVALID, verb, "the world or the text is NULL"), NULL;
    for (size_t length = 0; clauses[length]; length++)
        if (length == EG_MAX_SEARCH_LENGTH)
            return eg_access_fail(world, EG_ERR_LIMIT, verb, "the text is longer than EG_MAX_SEARCH_LENGTH"),
                   NULL;

    translation job = {.world = world, .clauses = clauses};
    eg_pool_block *blocks = NULL;
    eg_status status = !eg_run_in_pool(world, &blocks, translate, &job) ? EG_ERR_MEMORY
                       : job.fault                                      ? EG_ERR_INVALID
                                                                        : EG_OK;
    if (!status) {
        job.search->world = world, job.search->blocks = blocks;
        job.search->query.id = (uintptr_t)job.search;
        status = eg_access_add_search(world, &job.search->query);
        if (!status) return job.search;
    }
    /* The handler may jump away, so nothing is held when it is told. */
    char reason[512];
    snprintf(reason, sizeof reason, "%s",
             status == EG_ERR_MEMORY ? "out of memory"
             : job.fault             ? job.fault
                                     : "not allowed in a system that declares its access");
    eg_free_pool(world, blocks);
    eg_access_fail(world, status, verb, reason);
    return NULL;
}

void eg_search_free(eg_search *search) {
    if (!search) return;
    if (eg_access_remove_search(search->world, &search->query))
        eg_free_pool(search->world, search->blocks);
    else
        eg_access_fail(search->world, EG_ERR_INVALID, "search_free",
                       "a loop over it, or a stage of systems, is still open");
}

size_t eg_search_subject_count(const eg_search *search) {
    return search ? search->query.field_count : 0;
}

const char *eg_search_subject(const eg_search *search, size_t index) {
    return index < eg_search_subject_count(search) ? search->names[index] : NULL;
}

eg_iterator *eg_search_iterate(eg_search *search, const eg_entity *pins_or_null) {
    if (!search) return eg_access_fail(NULL, EG_ERR_INVALID, "search_each", "the search is NULL"), NULL;
    eg_entity pins[QUERY_MAX_SUBJECTS];
    for (uint32_t i = 0; pins_or_null && i < search->query.field_count; i++)
        pins[search->query.fields[i].subject] = pins_or_null[i];
    return eg_open_query(search->world, &search->query, pins_or_null ? pins : NULL);
}

/* Writes one subject's ids, for `count` rows of the batch from `first` on. */
static void gather_ids(const eg_query *query, const eg_cursor *cursor, uint32_t field, size_t first,
                       size_t count, eg_entity *ids) {
    size_t width = query->field_count;
    uint8_t subject = query->fields[field].subject;
    if (query->shape == EG_SHAPE_SLICES) {
        const eg_entity *column = cursor->columns[field];
        for (size_t i = 0; i < count; i++) ids[i * width] = column[subject ? 0 : first + i];
        return;
    }
    if (query->fields[field].source == EG_FIELD_VARIABLE) {
        const eg_value *values = cursor->slots[query->subject_count + query->fields[field].value];
        for (size_t i = 0; i < count; i++) ids[i * width] = values[first + i].id;
        return;
    }
    const eg_value *slot = cursor->slots[subject] + first;
    const eg_entity *column = eg_columns_at(cursor->pages, slot->place.archetype)[field];
    bool mixed = cursor->mixed;
    for (size_t i = 0; i < count; i++) {
        eg_place place = slot[i].place;
        if (mixed) column = eg_columns_at(cursor->pages, place.archetype)[field];
        ids[i * width] = column[place.row];
    }
}

/* The position counts bits. */
static size_t gather_masked(const eg_cursor *cursor, eg_search_position *position, eg_entity *ids,
                            size_t room) {
    size_t count = 0, next = position->next;
    while (count < room && next < position->count) {
        uint64_t bits = cursor->mask[next / 64] >> next % 64;
        next += bits ? eg_lowest_bit(bits) : 63 - next % 64;
        if (bits) ids[count++] = ((const eg_entity *)cursor->columns[0])[next];
        next++;
    }
    position->next = next;
    return count;
}

size_t eg_search_next(const eg_search *search, eg_iterator *iterator, eg_search_position *position,
                      eg_entity *ids, size_t room) {
    size_t count = 0;
    while (search && iterator && room && !count) {
        const eg_query *query = &search->query;
        bool is_masked = query->shape == EG_SHAPE_MASKED;
        if (position->next == position->count) {
            *position =
                (eg_search_position){0, iterator->fill ? iterator->fill(iterator) * (is_masked ? 64 : 1) : 0};
            if (!position->count) return iterator->fill = NULL, 0;
        }
        if (is_masked) {
            count = gather_masked(iterator, position, ids, room);
            continue;
        }
        count = position->count - position->next < room ? position->count - position->next : room;
        for (uint32_t field = 0; field < query->field_count; field++)
            gather_ids(query, iterator, field, position->next, count, ids + field);
        position->next += count;
    }
    return count;
}

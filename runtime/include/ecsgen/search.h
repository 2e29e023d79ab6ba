/* Queries from text, for scripts and editors. Link ecsgen::search. */
#ifndef ECSGEN_SEARCH_H
#define ECSGEN_SEARCH_H

#include <ecsgen/runtime.h>

EG_BEGIN_C

/* Bytes in the text. Like a declared query, it has at most 16 subjects and 100 clauses. */
#define EG_MAX_SEARCH_LENGTH 16384

typedef struct eg_search eg_search;

/* Takes the clauses of EG_QUERY. A fault gives NULL, and tells the handler its column, counted from 1. */
EG_API eg_search *eg_search_new(eg_world *world, const char *clauses);

/* Call it before the world is freed, and while no loop over the search is open. NULL is allowed. */
EG_API void eg_search_free(eg_search *search);

/* The subjects, in order of first mention. A name lasts as long as its search; past the last it is NULL. */
EG_API size_t eg_search_subject_count(const eg_search *search);
EG_API const char *eg_search_subject(const eg_search *search, size_t index);

/* Loops over the rows, as a new array `ids` with an id for each subject. `pins_or_null` likewise has an entry
 * for each, which is EG_ANY where the subject is open. */
#define eg_search_each(search, ids, pins_or_null) EG_EACH_SEARCH_ROW(search, ids, pins_or_null)

/* The same loop without macros. Close it with eg_iterator_close. */
EG_API eg_iterator *eg_search_iterate(eg_search *search, const eg_entity *pins_or_null);

/* Where such a loop is among the rows that the world has handed it. It starts as zeros. */
typedef struct {
    size_t next, count;
} eg_search_position;

/* Writes the ids of up to `room` more rows, and returns how many rows that is: 0 at the end. */
EG_API size_t eg_search_next(const eg_search *search, eg_iterator *iterator, eg_search_position *position,
                             eg_entity *ids, size_t room);

/* Internal: not for programs; may change in any release. */

enum { EG_SEARCH_BUFFER = 128 };

typedef struct {
    eg_loop loop; /* counts ids, not rows */
    const eg_search *search;
    size_t width;
    eg_search_position position;
    eg_entity ids[EG_SEARCH_BUFFER];
} eg_search_loop;

static inline eg_search_loop eg_search_loop_over(eg_search *search, const eg_entity *pins) {
    eg_search_loop it = {
        eg_loop_over(eg_search_iterate(search, pins)), search, eg_search_subject_count(search), {0, 0}, {0}};
    return it;
}

static inline bool eg_search_loop_fetch(eg_search_loop *it) {
    if (it->loop.index < it->loop.count || !it->loop.cursor) return false;
    it->loop.index = 0;
    it->loop.count = it->width * eg_search_next(it->search, it->loop.cursor, &it->position, it->ids,
                                                EG_SEARCH_BUFFER / it->width);
    return it->loop.count != 0;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `row` is a name. */
#define EG_EACH_SEARCH_ROW(search, row, pins)                                                               \
    EG_LOOP_SCOPE(eg_search_loop, row, eg_search_loop_over(search, pins), eg_search_loop_fetch)             \
    for (const eg_entity *row; eg_loop_of_##row.loop.index < eg_loop_of_##row.loop.count &&                 \
                               (row = eg_loop_of_##row.ids + eg_loop_of_##row.loop.index, (void)row, true); \
         eg_loop_of_##row.loop.index += eg_loop_of_##row.width)
/* NOLINTEND(bugprone-macro-parentheses) */

EG_END_C

#endif

/* Internal: the cursor behind every loop. Not for programs; may change in any release.
 *
 * A loop is two nested `for` statements. The outer one holds an eg_loop, closes it on any exit and fetches
 * batches; the inner one steps through a batch. A `break` leaves rows unvisited, which ends the outer one. */
#ifndef ECSGEN_DETAIL_LOOPS_H
#define ECSGEN_DETAIL_LOOPS_H

#include <ecsgen/detail/lookup.h>

EG_BEGIN_C

typedef union eg_value {
    void *data;
    eg_entity id;
    eg_place place;
} eg_value;

enum { EG_PAGE_ARCHETYPES = 32 };

/* A query's columns in some archetypes, each by field. */
typedef struct {
    void *const *columns[EG_PAGE_ARCHETYPES];
} eg_column_page;

EG_INLINE void *const *eg_columns_at(eg_column_page *const *pages, uint32_t archetype) {
    return pages[archetype / EG_PAGE_ARCHETYPES]->columns[archetype % EG_PAGE_ARCHETYPES];
}

/* The batch that `fill` last made. What it returned is the count.
 *
 * EG_SHAPE_SLICES  count rows; columns[field] is the first row's value, or NULL.
 * EG_SHAPE_MASKED  count words of mask; bit i stands for row i of columns[field].
 * EG_SHAPE_JOINED  count rows. Row i has its subject s at slots[s][i].place, and its value v at
 *                  slots[subject_count + v][i]. `pages` leads from a place to its columns. An empty subject
 *                  is in archetype 0, whose ids are EG_NONE and whose components are NULL. `columns` has
 *                  the resources.
 * Other loops      count items. */
typedef struct eg_cursor {
    size_t (*fill)(struct eg_cursor *cursor); /* NULL if there is known to be no more */
    void *const *columns;
    const uint64_t *mask;
    eg_column_page *const *pages;
    const eg_value *const *slots;
    void *data; /* unless NULL, the pair data of a joined batch as an array, in place of its one value */
    const void *items;
    bool mixed; /* false if each subject of a joined batch is in one archetype throughout */
} eg_cursor;

/* Each eg_open_ call returns NULL if it fails, after telling the error handler. */
EG_API eg_cursor *eg_open_pairs(eg_world *world, eg_entity from, eg_entity relation, eg_entity to);
EG_API eg_cursor *eg_open_entities(eg_world *world);
EG_API eg_cursor *eg_open_components(eg_world *world, eg_entity entity);

/* Applies the queue, if nothing else is open. */
EG_API void eg_close_cursor(eg_cursor *cursor);

/* Never leaves the function that holds the loop, so that it lives in registers. */
typedef struct {
    eg_cursor *cursor;
    size_t index, count;
    uint64_t bits;  /* EG_SHAPE_MASKED: the rows of mask[index] that are still to come */
    size_t uniform; /* EG_SHAPE_JOINED: `count` if the columns are bound for the whole batch, or else 0 */
} eg_loop;

EG_INLINE eg_loop eg_loop_over(eg_cursor *cursor) {
    eg_loop loop = {cursor, 0, 0, 0, 0};
    return loop;
}

/* Starts the next batch. False at the end, and after a `break`. */
EG_INLINE bool eg_loop_fetch(eg_loop *loop) {
    if (loop->index < loop->count || !loop->cursor || !loop->cursor->fill) return false;
    loop->index = loop->uniform = 0;
    loop->count = loop->cursor->fill(loop->cursor);
    return loop->count != 0;
}

/* May be called twice, also if an observer throws the first time. */
EG_INLINE void eg_loop_close(eg_loop *loop) {
    eg_cursor *cursor = loop->cursor;
    *loop = eg_loop_over(NULL);
    if (cursor) eg_close_cursor(cursor);
}

/* For a masked batch: `bits` starts as mask[0], and loses its lowest bit after each row. */
EG_INLINE bool eg_loop_next_bit(eg_loop *loop, const uint64_t *mask, size_t *row) {
    while (EG_UNLIKELY(!loop->bits)) {
        if (++loop->index >= loop->count) return false;
        loop->bits = mask[loop->index];
    }
    *row = loop->index * 64 + eg_lowest_bit(loop->bits);
    return true;
}

/* An iterator is an eg_loop, or a struct that starts with one. */
EG_INLINE void eg_iter_close(void *iter) {
    eg_loop_close((eg_loop *)iter);
}

/* EG_LOOP_SCOPE is the outer `for` of the loop whose row is named `row`. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names. */
#if defined(EG_GNU_C)
#define EG_LOOP_SCOPE(Iter, row, start, fetch) \
    for (Iter eg_loop_of_##row EG_CLEANUP(eg_iter_close) = start; fetch(&eg_loop_of_##row);)
#elif defined(__cplusplus)
extern "C++" template <class Iter> struct eg_closing : Iter {
    explicit eg_closing(const Iter &start) : Iter(start) {}
    eg_closing(const eg_closing &) = delete;
    /* Closing applies the queue, whose observers may throw. */
    ~eg_closing() noexcept(false) { eg_iter_close(static_cast<Iter *>(this)); }
};
#define EG_LOOP_SCOPE(Iter, row, start, fetch) \
    for (eg_closing<Iter> eg_loop_of_##row{start}; fetch(&eg_loop_of_##row);)
#else
#define EG_LOOP_SCOPE(Iter, row, start, fetch) \
    for (Iter eg_loop_of_##row = start;        \
         fetch(&eg_loop_of_##row) || (eg_iter_close(&eg_loop_of_##row), false);)
#endif

#define EG_CLOSE_LOOP_OF(row) eg_iter_close(&eg_loop_of_##row)

#define EG_EACH_ITEM(Item, item, open)                                                                \
    EG_LOOP_SCOPE(eg_loop, item, eg_loop_over(open), eg_loop_fetch)                                   \
    for (Item item; eg_loop_of_##item.index < eg_loop_of_##item.count &&                              \
                    (item = ((const Item *)eg_loop_of_##item.cursor->items)[eg_loop_of_##item.index], \
                    (void)item, true);                                                                \
         eg_loop_of_##item.index++)
/* NOLINTEND(bugprone-macro-parentheses) */

EG_END_C

#endif

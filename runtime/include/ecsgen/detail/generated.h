/* Internal: what a generated header is made of. Not for programs; may change in any release. */
#ifndef ECSGEN_DETAIL_GENERATED_H
#define ECSGEN_DETAIL_GENERATED_H

#include <ecsgen/detail/calls.h>
#include <ecsgen/detail/collect.h>
#include <ecsgen/detail/pins.h>

/* The user's globals and types may have the names of our parameters, and a type may be qualified or
 * deprecated. */
/* clang-format off */
#define EG_BEGIN_GENERATED                                     \
    EG_BEGIN_C                                                 \
    _Pragma("GCC diagnostic push")                             \
    _Pragma("GCC diagnostic ignored \"-Wshadow\"")             \
    _Pragma("GCC diagnostic ignored \"-Wignored-qualifiers\"") \
    _Pragma("GCC diagnostic ignored \"-Wdeprecated-declarations\"")
#define EG_END_GENERATED _Pragma("GCC diagnostic pop") EG_END_C

#ifdef __cplusplus
#define EG_ZEROS {}
#else
#define EG_ZEROS {0}
#endif
/* clang-format on */

/* How an eg_loop leaves a row. A `break` skips this, which is how eg_loop_fetch knows of it. */
#define EG_NEXT_ROW(loop) ((loop).index++)
#define EG_NEXT_BIT(loop) ((loop).bits &= (loop).bits - 1)
#define EG_NEXT_BATCH(loop) ((loop).index = (loop).count)

/* An iterator starts with its eg_loop. */
EG_INLINE void eg_iter_close(void *iter) {
    eg_loop_close((eg_loop *)iter);
}

/* Keeps a loop that has no more rows from asking again. Returns false. */
EG_INLINE bool eg_loop_exhaust(eg_loop *loop) {
    if (loop->cursor) loop->cursor->fill = NULL;
    return false;
}

/* `switches` is a column of EG_FIELD_SWITCHES. */
EG_INLINE bool eg_switch_is_on(const void *switches, uint32_t row) {
    return !switches || (((const uint64_t *)switches)[row / 64] >> row % 64 & 1);
}

#define EG_EACH_ROW(Row, Iter, row, open, advance)                                                  \
    for (Iter eg_rows_of_##row __attribute__((cleanup(eg_iter_close))) = ecsgen_start_##Iter(open); \
         ecsgen_fetch_##Iter(&eg_rows_of_##row);)                                                   \
        for (Row row = EG_ZEROS; ecsgen_step_##Iter(&eg_rows_of_##row, &row); advance(eg_rows_of_##row.loop))

#define EG_EACH_BATCH(Batch, batch, open, advance)                                                \
    for (eg_loop eg_rows_of_##batch __attribute__((cleanup(eg_loop_close))) = eg_loop_over(open); \
         eg_loop_fetch(&eg_rows_of_##batch);)                                                     \
        for (Batch batch = EG_ZEROS; ecsgen_step_##Batch(&eg_rows_of_##batch, &batch);            \
             advance(eg_rows_of_##batch))

#endif

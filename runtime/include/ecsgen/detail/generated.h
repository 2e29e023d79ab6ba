/* Internal: what a generated header is made of. Not for programs; may change in any release. */
#ifndef ECSGEN_DETAIL_GENERATED_H
#define ECSGEN_DETAIL_GENERATED_H

#include <ecsgen/detail/calls.h>
#include <ecsgen/detail/collect.h>
#include <ecsgen/detail/messages.h>
#include <ecsgen/detail/pins.h>
#include <ecsgen/detail/tracking.h>

#define EG_BEGIN_GENERATED EG_BEGIN_C EG_PUSH_WARNINGS
#define EG_END_GENERATED EG_POP_WARNINGS EG_END_C

/* clang-format off */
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

/* Keeps a loop that has no more rows from asking again. Returns false. */
EG_INLINE bool eg_loop_exhaust(eg_loop *loop) {
    if (loop->cursor) loop->cursor->fill = NULL;
    return false;
}

/* `switches` is a column of EG_FIELD_SWITCHES. */
EG_INLINE bool eg_switch_is_on(const void *switches, uint32_t row) {
    return !switches || (((const uint64_t *)switches)[row / 64] >> row % 64 & 1);
}

#define EG_EACH_ROW(Row, Iter, row, open, advance)                           \
    EG_LOOP_SCOPE(Iter, row, ecsgen_start_##Iter(open), ecsgen_fetch_##Iter) \
    for (Row row = EG_ZEROS; ecsgen_step_##Iter(&eg_loop_of_##row, &row); advance(eg_loop_of_##row.loop))

#define EG_EACH_BATCH(Batch, batch, open, advance)                                 \
    EG_LOOP_SCOPE(eg_loop, batch, eg_loop_over(open), eg_loop_fetch)               \
    for (Batch batch = EG_ZEROS; ecsgen_step_##Batch(&eg_loop_of_##batch, &batch); \
         advance(eg_loop_of_##batch))

#endif

/* What the ops that sort have in common. They gather all rows in the pipeline's `sorting`, each as its live
 * slots and then some keys, and list the rows' numbers in order. */
#ifndef EG_QUERY_OP_SORT_H
#define EG_QUERY_OP_SORT_H

#include "query/compile.h"

/* Appends the input's batch, with room for `key_count` keys after each row. `input_count` counts the rows,
 * and `base` is their width. Returns the first new row's keys, or NULL if memory runs out. */
uint64_t *eg_gather_rows(eg_pipeline *pipeline, eg_op *op, uint32_t count, uint32_t key_count);

/* Has the op hand out the rows in this order. It is NULL if there are none, or if memory ran out. */
void eg_set_order(eg_pipeline *pipeline, eg_op *op, const uint32_t *order);

/* Adds an op whose `work` gathers, sorts and sets the order. That is called as the walk starts. */
eg_op *eg_add_sorter(eg_compiler *c, eg_op_work *work, uint32_t variables);

#endif

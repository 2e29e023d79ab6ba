/* What the ops that sort have in common. They gather all rows in the pipeline's `sorting`, each as its live
 * slots and then some keys, and list the rows' numbers in order in the walk's scratch. */
#ifndef EG_QUERY_OP_SORT_H
#define EG_QUERY_OP_SORT_H

#include "query/compile.h"

/* Appends the input's batch, with room for `key_count` keys after each row. `input_count` counts the rows,
 * and `base` is their width. Returns the first new row's keys, or NULL if memory runs out. */
uint64_t *eg_gather_rows(eg_pipeline *pipeline, eg_op *op, uint32_t count, uint32_t key_count);

/* Adds an op whose `work` gathers and sorts, and returns 0 if memory runs out. */
eg_op *eg_add_sorter(eg_compiler *c, eg_op_work *work, uint32_t variables);

#endif

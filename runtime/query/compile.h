/* Building a chain of ops. Each op says which slots it reads and writes, and a slot is carried from its
 * writer to its last reader and no further. */
#ifndef EG_QUERY_COMPILE_H
#define EG_QUERY_COMPILE_H

#include "query/pipeline.h"

/* What the chains of one program share. */
typedef struct {
    uint32_t columns_used;
    eg_op *probes[UINT8_MAX]; /* by clause, for `nearest` */
} eg_compilation;

typedef struct eg_compiler {
    eg_pipeline *pipeline;
    eg_program *program;
    const eg_join *join;
    eg_compilation *shared;
    bool is_probe;

    eg_op *last;
    uint32_t op_count;
    uint32_t bound; /* variables */
    eg_op *open_maybe;
    uint32_t slot_count;
    uint16_t writer[EG_MAX_SLOTS], reader[EG_MAX_SLOTS]; /* ops, from 1; or 0 */
    bool failed;
    eg_op dummy; /* stands in for an op that there was no memory for */
} eg_compiler;

static inline bool eg_is_bound(const eg_compiler *c, uint32_t variable) {
    return c->bound & eg_variable_bit(variable);
}

/* Each adds an op, which reads the ids of the `variables`. */
eg_op *eg_add_filter(eg_compiler *c, eg_op_work *work, const eg_clause *clause, uint32_t variables);
eg_op *eg_add_expander(eg_compiler *c, eg_op_work *work, const eg_clause *clause, uint32_t variables);

/* These speak of the last op. */
void eg_reads_slot(eg_compiler *c, uint32_t slot);
void eg_writes_slot(eg_compiler *c, uint32_t slot);
void eg_writes_data(eg_compiler *c, const eg_clause *clause);
void eg_binds_place(eg_compiler *c, uint32_t subject); /* of an entity that passes the subject's tests */
void eg_binds_id(eg_compiler *c, uint32_t variable);

/* Has the last op test a clause between what it binds and a subject bound before, so that it never makes the
 * rows that fail. False if it cannot. */
bool eg_test_in_last_op(eg_compiler *c, const eg_clause *clause);

/* Compiles a probe whose seed has ids for the subjects in `given`, and the pins in `pinned`. */
eg_op *eg_compile_probe(eg_compiler *c, const eg_plan *plan, uint32_t given, uint32_t pinned);

/* op_scans.c */
eg_op_work eg_scan_archetypes;
void eg_compile_scan(eg_compiler *c, uint32_t subject);

/* Scans those who have the tag in `known`, or with `pair` a pair of a fragmenting relation to it. */
eg_op *eg_compile_holders(eg_compiler *c, uint32_t subject, uint32_t known, const eg_clause *pair);

/* For op_tables.c too: goes on with the op's `scan` of the subject `sought`. Skips those with a parent in
 * `roots_of`. Clears `under_way` at its end. */
void eg_begin_scan(eg_op *op, eg_scan scan, uint64_t key);
uint32_t eg_scan_rows(eg_pipeline *pipeline, eg_op *op, uint32_t count, const eg_relation *roots_of);

/* op_sparse.c: the work of an op that scans those who have a sparse tag. */
uint32_t eg_scan_sparse_tag(eg_pipeline *pipeline, eg_op *op, uint32_t count, const eg_sparse *store);

/* op_tables.c */
void eg_compile_table(eg_compiler *c, eg_table_source source, const eg_clause *clause);

/* op_pairs.c: a clause of direct pairs, in any store, with its relation and an end bound. */
void eg_compile_any_pair(eg_compiler *c, const eg_clause *clause);

/* Adds an op that goes from the bound end of a clause, and binds the other. */
eg_op *eg_add_follower(eg_compiler *c, eg_op_work *work, const eg_clause *clause, bool is_filter);

/* What the ops that sort have in common. They gather all rows in the pipeline's `sorting`, each as its live
 * slots and then some keys, and list the rows' numbers in order. */

/* Appends the input's batch, with room for `key_count` keys after each row. `input_count` counts the rows.
 * Returns the first new row's keys, or NULL if memory runs out. */
uint64_t *eg_gather_rows(eg_pipeline *pipeline, eg_op *op, uint32_t count, uint32_t key_count);

/* Has the op hand out the rows in this order. It is NULL if there are none, or if memory ran out. */
void eg_set_order(eg_pipeline *pipeline, eg_op *op, const uint32_t *order);

/* Adds an op whose `work` gathers, sorts and sets the order. That is called as the walk starts. */
eg_op *eg_add_sorter(eg_compiler *c, eg_op_work *work, uint32_t variables);

#endif

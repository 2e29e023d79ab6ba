/* From text to the descriptor that the generator would have written for it. */
#ifndef EG_SEARCH_TRANSLATE_H
#define EG_SEARCH_TRANSLATE_H

#include "base/report.h"
#include "emit/code/layout.h"

#include <ecsgen/detail/join.h>
#include <ecsgen/detail/scenes.h>

/* The generator's code never frees, and never sees an allocation fail. So it runs in a pool, which
 * is freed as a whole, and a failed allocation jumps out of it. No user's code lies between, and no state
 * outlasts the call. */
typedef struct eg_pool_block eg_pool_block;

/* Runs `work`, and adds all that it allocates to `*blocks`. False if memory ran out, which cut it short. */
bool eg_run_in_pool(const eg_world *world, eg_pool_block **blocks, void (*work)(void *context),
                    void *context);
void eg_free_pool(const eg_world *world, eg_pool_block *blocks);

typedef struct {
    Report report;
    /* Fit to use if the report has no error. Field i is the id of the ith subject named. */
    const Query *query;
    LIST(const eg_type *) types; /* by Type.index */
} eg_resolved_text;

eg_resolved_text eg_resolve_text(const eg_world *world, const char *clauses);

eg_query eg_describe_text(const eg_resolved_text *text);

#endif

/* A view remembers where both ends of each link of one run are, so that a pinned loop need not read a record
 * for each row. It is made by the first such loop, and lasts until the run changes or one of its entities
 * moves. Its rows are in the run's order, so whether there is one changes no result.
 *
 * Only a run whose links lie in a block has one: the handle takes the room that the links have left. */
#ifndef EG_RELATIONS_VIEWS_H
#define EG_RELATIONS_VIEWS_H

#include "relations/runs.h"
#include "relations/tables.h"

enum { EG_MOST_VIEW_ROWS = 256 };

typedef struct {
    eg_pair_places *rows;
    uint32_t epoch;     /* the relation's, plus the eg_side of the run's entity; else there is no view */
    uint32_t archetype; /* of all the far ends, or EG_NOWHERE if they differ */
} eg_view;

static inline eg_view eg_view_in(const eg_link_run *run) {
    eg_view view;
    memcpy(&view, &run->links[1], sizeof view);
    return view;
}

static inline void eg_view_store(eg_link_run *run, eg_view view) {
    memcpy(&run->links[1], &view, sizeof view);
}

/* The run has changed, or an entity in it has moved. */
static inline void eg_view_forget(eg_relation *relation, eg_link_run *run) {
    if (EG_LIKELY(!run->capacity || (eg_view_in(run).epoch & ~UINT32_C(1)) != relation->views.epoch)) return;
    eg_view_store(run, (eg_view){0});
    relation->views.rows_forgotten += relation->views.is_full ? relation->views.rows_made : run->count + 1;
}

/* Call it before reading or making a view, outside a stage. It acts only after a change, when no loop holds
 * one. */
void eg_views_catch_up(eg_relation *relation);

static inline bool eg_views_are_behind(const eg_relation *relation) {
    return relation->views.rows_made &&
           (relation->storage->moved.any || 2 * relation->views.rows_forgotten > relation->views.rows_made);
}

/* Room for the rows of a new view, or NULL. */
eg_pair_places *eg_view_allocate(eg_relation *relation, uint32_t count);

/* Forgets the views in which a moved entity is. */
void eg_views_forget_entity(eg_relation *relation, uint32_t entity);

void eg_views_forget_all(eg_relation *relation);

#endif

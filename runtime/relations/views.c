#include "relations/views.h"

/* For an entity with more links than this, it is cheaper to start over than to visit them. */
enum { MOST_LINKS_VISITED = 64 };

void eg_views_catch_up(eg_relation *relation) {
    eg_share_out_moves(relation->owner);
    if (2 * relation->views.rows_forgotten > relation->views.rows_made) eg_views_forget_all(relation);
}

/* An epoch is never used twice: once they run out, no more views are made. The arena does not grow on account
 * of forgotten views, so that steady churn does not call the allocator. */
eg_pair_places *eg_view_allocate(eg_relation *relation, uint32_t count) {
    eg_views *views = &relation->views;
    if (views->epoch == EG_LAST_VIEW_EPOCH) return NULL;
    if (!views->rows_made) eg_share_out_moves(relation->owner);
    const eg_allocator *allocator = views->rows_forgotten ? NULL : &relation->storage->allocator;
    eg_pair_places *rows = eg_arena_allocate(allocator, &views->arena, count * sizeof *rows, sizeof *rows);
    if (rows) views->rows_made += count;
    views->is_full = !rows;
    return rows;
}

void eg_views_forget_entity(eg_relation *relation, uint32_t entity) {
    for (int side = EG_SOURCE; relation->views.rows_made && side <= (int)eg_stored_side(relation, EG_TARGET);
         side++) {
        eg_link_run *run = eg_run_of(relation, side, entity);
        if (!run) continue;
        if (run->count > MOST_LINKS_VISITED) {
            eg_views_forget_all(relation);
            return;
        }
        eg_view_forget(relation, run);
        const eg_link *links = eg_links_of(run);
        for (uint32_t i = 0; i < run->count; i++)
            eg_view_forget(relation, eg_run_of(relation, eg_other_side(side), links[i].other));
    }
}

void eg_views_forget_all(eg_relation *relation) {
    if (!relation->views.rows_made) return;
    eg_arena_reset(&relation->views.arena);
    relation->views.rows_made = relation->views.rows_forgotten = 0;
    relation->views.is_full = false;
    relation->views.epoch += 2;
}

/* The driver makes random calls on a real world and records them, with their results, rows, events and
 * errors. After each step the checker replays that trace on the model. So the runtime may choose any order
 * that the interface leaves open, and the model follows it. */
#ifndef MODEL_DRIVER_H
#define MODEL_DRIVER_H

#include "naive.h"

#include "support/allocator.h"
#include "support/random.h"

typedef struct {
    eg_world *world;
    naive_world naive;
    uint32_t observed; /* a bit for each type */
} side;

/* One run: everything in it follows from these. */
typedef struct {
    uint64_t seed;
    size_t population; /* the entities that a world grows to */
    size_t step_count;
    bool starved;     /* allocations may fail, so a queue holds one change at most */
    size_t fail_at;   /* the allocation that fails, if any; the run ends soon after */
    bool inquisitive; /* reads every query after each step, which must change no later order */
    const bool *skip; /* NULL, or for each step whether to leave it out */
    bool verbose;     /* prints each step */
} plan;

typedef struct {
    test_allocator allocator; /* first: the hooks share one context */
    plan plan;
    side sides[2];
    side *here, *there; /* this step changes `here` */
    trace trace;
    id_map map;
    uint64_t calls;
    uint64_t order; /* a hash of every row and event, in the order shown */

    /* A run favours a few types and verbs, which takes it to extremes. */
    uint32_t types;
    uint64_t verbs;
    bool spied; /* spy.h is registered */

    test_random random;
    int depth;       /* of bodies */
    int fuel;        /* calls that bodies may still make in this step */
    eg_entity fresh; /* the last entity that this step made or was shown */
} driver;

typedef struct {
    uint64_t calls, order;
    size_t refusals, largest_world;
} outcome;

/* driver.c. A difference ends the process. */
plan plan_for(uint64_t seed);
outcome run_plan(const plan *p);
/* Makes the call and records it. */
entry *act(driver *d, call c);
entry *record(driver *d, entry_kind kind);
void on_event(driver *d, eg_world *world, fact event, const void *bytes);
/* False to leave the loop. */
bool on_row(driver *d, entry *loop, fact row, const void *bytes);

/* choose.c */
eg_entity choose_entity(driver *d);
call choose_call(driver *d);
/* A call that is queued, and makes no entity. */
call choose_change(driver *d);

/* perform.c: the status or the answer. Fills in the ids that the call made. */
uint64_t perform(eg_world *world, call *c);

/* loops.c */
void perform_loop(driver *d, entry *loop);
size_t count_rows(eg_world *world, const call *c);

/* check.c: replays the trace on the model of `here`, and empties it. */
void check_trace(driver *d);
/* The same, for a trace that starts with the events of a change that the model has already made. */
void check_events(driver *d, facts *events);

/* compare.c */
void compare_side(side *s);
/* Runs the query of spy.h, which may be coarse but must miss nothing. */
void compare_changes(side *s);

/* frames.c */
uint64_t read_shouts(eg_world *world);
/* Ends the frame, or gives the receiver a turn. */
void frame_step(driver *d);
void compare_keys(side *s);
/* Runs the `tracked` and the `watched` query of spy.h, which must be exact. */
void compare_looks(side *s);

/* worlds.c: a step that clones, merges, copies, or saves and loads. */
void whole_world_step(driver *d);

/* shrink.c */

/* Runs `work` in a child process, and says whether that ended well. */
bool survives(void (*work)(void *context), void *context, bool quiet);
/* Leaves out as many steps as it can while `fails` holds. `skip` starts all false. */
void shrink(bool *skip, size_t step_count, bool (*fails)(const bool *skip, void *context), void *context);

#endif

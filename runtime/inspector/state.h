/* An inspector, and the answers that it gives. All of this runs on the game's thread, inside a poll. */
#ifndef EG_INSPECTOR_STATE_H
#define EG_INSPECTOR_STATE_H

#include "inspector/os.h"
#include "inspector/server.h"

#include <ecsgen/detail/probe.h>
#include <ecsgen/search.h>

enum { EG_TIMED_CALLS = 2048, EG_TIMED_FRAMES = 120, EG_UNDO_DEPTH = 64, EG_PATH_SIZE = 512 };

/* One call of a system. The system is only compared, since a reload may have replaced it. */
typedef struct {
    const eg_system *system;
    int thread;
    uint64_t begin, end;
} eg_timed_call;

/* One frame's calls are gathered while the last one's are shown. */
typedef struct {
    eg_timed_call calls[2][EG_TIMED_CALLS];
    uint32_t gathered, shown; /* how many; the first is atomic, and may pass the limit */
    int gathering;            /* which of the two lists */
    uint64_t frames;
    size_t system_count;
    uint32_t (*history)[EG_TIMED_FRAMES]; /* by system, and then a ring by frame: nanoseconds */
} eg_timings;

typedef struct {
    eg_world *world;
    uint64_t frame;
    size_t bytes;
} eg_snapshot;

/* Snapshots, oldest first. */
typedef struct {
    bool on;
    bool scrubbed;   /* the world is a copy of the snapshot of its frame */
    uint64_t stride; /* frames between snapshots: more than 1 where they are slow to take */
    size_t count, bytes;
    eg_snapshot snapshots[EG_MAX_RECORDED_FRAMES];
    char notice[256]; /* why it stopped by itself */
} eg_recording;

typedef struct eg_edit eg_edit;

struct eg_inspector {
    /* A frame leaves the caches cold, so all that an idle poll touches lies together here. */
    uint64_t frame; /* polls that returned true */
    bool idle;      /* there is nothing to do until a request comes */
    eg_server server;

    eg_world *world;
    eg_system_probe probe;
    bool paused;
    uint64_t steps;      /* frames that may run though it is paused */
    bool attached;       /* a browser has asked lately, so systems are timed */
    uint64_t last_asked; /* when */
    bool polling;        /* the world's errors are then the inspector's own */
    eg_server_slot *answering;
    char error[1024]; /* the first of them */
    eg_timings timings;
    eg_recording recording;
    size_t undo_count;
    eg_edit *applying;            /* kept here, so that a jump out of an observer does not lose it */
    eg_edit *undo[EG_UNDO_DEPTH]; /* each takes back an edit; the newest is last */
};

/* A request that is being answered, with the members of one JSON object. */
typedef struct {
    eg_inspector *inspector;
    eg_world *world;
    const char *form;
    eg_json *reply;
    uint64_t deadline; /* for a search, which then says where it got to */
    bool refused;
    eg_search *search; /* of a typed query; it is freed after the answer */
    uint64_t limit;    /* when its join gives up; 0 until that begins */
    bool gave_up;
} eg_ask;

/* Replaces the reply with the reason. Returns false. */
EG_PRINTF(2, 3) bool eg_ask_refuse(eg_ask *ask, const char *format, ...);

/* Refuses with the world's own message, unless the status is EG_OK. */
bool eg_ask_check(eg_ask *ask, eg_status status);

/* A parameter that is a whole number or an id; 0 if it is absent or is something else. */
uint64_t eg_ask_number(const eg_ask *ask, const char *name);

/* Counts a step of a search, and looks at the clock now and then. */
static inline bool eg_ask_is_late(const eg_ask *ask, uint64_t step) {
    return step % 32 == 31 && eg_os_now() > ask->deadline;
}

/* entities.c. An id, with its name and the names of its components. */
void eg_json_entity(eg_json *json, const char *key, eg_world *world, eg_entity id);
void eg_answer_types(eg_ask *ask);
void eg_answer_entities(eg_ask *ask);
void eg_answer_entity(eg_ask *ask);
void eg_answer_pairs(eg_ask *ask);
void eg_answer_resources(eg_ask *ask);

/* edits.c */
void eg_answer_edit(eg_ask *ask);
void eg_answer_undo(eg_ask *ask);
const char *eg_undo_label(const eg_inspector *inspector);
void eg_undo_clear(eg_inspector *inspector);
/* Forgets what only a snapshot could take back, which would now take a frame back too. */
void eg_undo_next_frame(eg_inspector *inspector);

/* queries.c. Whether the entity is that subject in some row. */
bool eg_query_has_row(eg_world *world, const eg_query *query, uint32_t subject, eg_entity entity);
void eg_answer_queries(eg_ask *ask);
void eg_answer_query(eg_ask *ask);
/* The one that the parameter "query" numbers, from 1, or else the typed one; or NULL, with the request
 * refused. */
const eg_query *eg_query_asked(eg_ask *ask);

/* typed.c. The query that the parameter "text" spells; or NULL, with the request refused. */
const eg_query *eg_query_typed(eg_ask *ask);
void eg_answer_typed(eg_ask *ask);

/* why.c */
void eg_answer_why(eg_ask *ask);

/* systems.c */
size_t eg_time_begin(void *inspector, eg_world *world, const eg_system *system);
void eg_time_end(void *inspector, size_t call);
void eg_time_end_frame(eg_inspector *inspector);
void eg_answer_systems(eg_ask *ask);
void eg_answer_apart(eg_ask *ask);
void eg_answer_switch(eg_ask *ask);

/* recording.c. eg_snapshot_of gives NULL if it fails, and leaves the reason in `error`. */
eg_world *eg_snapshot_of(eg_inspector *inspector, eg_world *reused_or_null);
void eg_record_frame(eg_inspector *inspector);
void eg_recording_clear(eg_recording *recording);
/* Clears it, and keeps the reason for the page. Returns false. */
bool eg_recording_stop(eg_recording *recording, const char *reason);
eg_world *eg_recorded_world(eg_inspector *inspector, uint64_t frame);
void eg_answer_recording(eg_ask *ask);
void eg_answer_record(eg_ask *ask);
void eg_answer_scrub(eg_ask *ask);

/* changes.c */
void eg_answer_changes(eg_ask *ask);

/* memory.c */
void eg_answer_memory(eg_ask *ask);

#endif

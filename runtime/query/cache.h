/* What a world remembers of one query: which archetypes match each subject, and where their columns are.
 * It looks at an archetype only when the storage's log says that it has changed. */
#ifndef EG_QUERY_CACHE_H
#define EG_QUERY_CACHE_H

#include "query/filter.h"

/* A bit for each subject. */
typedef struct {
    uint32_t some; /* at least EG_SOME_ROWS */
    uint32_t all;
} eg_matches;

typedef struct {
    EG_ARRAY(eg_archetype *) archetypes; /* in order of index */
    bool fresh;
} eg_subject_list;

/* For a lone pair: the keys in the tables whose archetypes match. */
typedef struct {
    eg_words keys[2];    /* as last related; and, if symmetric, turned round */
    uint64_t version;    /* of the tables; 0 if the matches have changed */
    bool needs_sieve;    /* the archetypes alone do not settle all of them */
    bool leaves_out;     /* some table does not match */
    bool mixed;          /* they are between more than one pair of archetypes */
    uint64_t archetypes; /* the last such pair, source first; or 0 */
} eg_selection;

#define EG_NO_WATCH UINT32_MAX

typedef struct eg_query_cache {
    const eg_query *query;
    eg_relations *relations;
    eg_relation *lone_pair;
    uint64_t archetype_version;
    EG_ARRAY(eg_matches) matches; /* by archetype */
    EG_ARRAY(void *) columns;     /* by archetype, then field */
    eg_selection selection;
    eg_entity no_entity; /* the id column of EG_NOWHERE */

    bool stamps;          /* it writes a type that is watched */
    bool follows_links;   /* a lone pair in a graph, whose rows for a pinned entity are just its links */
    bool has_row_tests;   /* some archetype has matched with EG_SOME_ROWS */
    bool splits_runs;     /* it has a field that toggles, which if optional may end a run */
    uint32_t watch_index; /* among the queries with `changed`, or EG_NO_WATCH */
    const struct eg_tracked_runs *tracked; /* if a `changed` names a tracked type */
    uint64_t prepared_stage;               /* the stage of systems for which eg_query_prepare has run */
    eg_subject_list lists[];
} eg_query_cache;

/* Every type that the query names is registered. NULL if memory runs out. */
eg_query_cache *eg_cache_new(eg_relations *relations, const eg_query *query);
void eg_cache_free(eg_query_cache *cache);
size_t eg_cache_bytes(const eg_query_cache *cache);

/* Forgets every archetype, and gives the memory back. */
void eg_cache_trim(eg_query_cache *cache);

/* Call it for every cache after more types have become watched. */
void eg_cache_note_watches(eg_query_cache *cache);

/* Call it for every cache after archetypes have changed their indices. */
void eg_cache_forget_lists(eg_query_cache *cache);

/* Those that return bool return false if memory runs out. None writes anything if nothing has changed. */

bool eg_cache_catch_up(eg_query_cache *cache);

/* Brings `matches` and `columns` up to date. */
static inline bool eg_cache_refresh(eg_query_cache *cache) {
    return EG_LIKELY(cache->archetype_version == cache->relations->storage->archetype_version) ||
           eg_cache_catch_up(cache);
}

/* After a refresh: readies a scan of the subject, through lists[subject] and eg_filter_words. */
bool eg_cache_prepare_scan(eg_query_cache *cache, uint32_t subject);

/* The same without the list, for a scan of archetypes that a pin leads to. */
static inline bool eg_cache_prepare_words(const eg_query_cache *cache, uint32_t subject) {
    return !cache->has_row_tests ||
           eg_filter_prepare_words(cache->relations, &cache->query->subjects[subject]);
}

static inline void **eg_cache_columns(const eg_query_cache *cache, uint32_t archetype) {
    return cache->columns.items + (size_t)archetype * cache->query->field_count;
}

static inline eg_verdict eg_cache_verdict(const eg_query_cache *cache, uint32_t subject, uint32_t archetype) {
    eg_matches matches = cache->matches.items[archetype];
    return (eg_verdict)((matches.some >> subject & 1) + (matches.all >> subject & 1));
}

static inline bool eg_cache_matches(const eg_query_cache *cache, uint32_t subject, eg_place place,
                                    uint64_t since) {
    eg_verdict verdict = eg_cache_verdict(cache, subject, place.archetype);
    return verdict == EG_ALL_ROWS ||
           (verdict == EG_SOME_ROWS &&
            eg_filter_row(cache->relations, &cache->query->subjects[subject], place, since));
}

#endif

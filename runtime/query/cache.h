/* What a world remembers of one query: which archetypes match each subject, and where their columns are.
 * It looks at an archetype only when the storage's log says that it has changed. */
#ifndef EG_QUERY_CACHE_H
#define EG_QUERY_CACHE_H

#include "query/filter.h"

#include <ecsgen/detail/loops.h>

/* An archetype that matches some subject. The two masks have a bit for each subject. */
typedef struct {
    uint32_t some; /* at least EG_SOME_ROWS */
    uint32_t all;
    void *columns[]; /* by field */
} eg_match;

typedef struct {
    EG_ARRAY(eg_archetype *) archetypes; /* in order of index */
    EG_ARRAY(void *const *) columns; /* of each, so that a loop over small archetypes need not look them up */
    bool fresh;
} eg_subject_list;

/* The pairs of a relation that lie between archetypes that match; see selection.c. */
typedef struct {
    eg_words pair_ids[2]; /* as last related; and, if symmetric, turned round */
    eg_words summary;     /* a bit for each word that has a pair, either way round */
    size_t count;         /* of the bits in `pair_ids` */
    uint64_t version;     /* of the tables; 0 if the matches have changed */
    uint64_t archetypes;  /* of some pair, source first; or 0 */
    bool mixed;           /* others may have other archetypes */
    bool misses_targets;  /* the target is optional, and some may not match */
} eg_selection;

#define EG_NO_CHANGED_INDEX UINT32_MAX

typedef struct eg_query_cache {
    const eg_query *query;
    eg_relations *relations;
    eg_relation *single_pair;
    const eg_row_filter *row_filter; /* NULL if no archetype can match with EG_SOME_ROWS */
    uint64_t serial;                 /* no other cache of this world has had it */
    uint64_t archetype_version;

    /* The columns of each archetype, for eg_columns_at. Those that do not match share the entry of
     * EG_NOWHERE, and pages without a match are all `unmatched`. */
    EG_ARRAY(eg_column_page *) pages;
    eg_column_page *unmatched;
    EG_ARRAY(eg_match *) pooled_matches;
    uint32_t match_count; /* with the pooled ones */
    eg_entity no_entity;  /* the id column of EG_NOWHERE */

    EG_ARRAY(eg_selection) selections; /* by clause of the join, and then one for its order */

    bool stamps;            /* it writes a type that keeps ticks */
    bool has_row_tests;     /* some archetype has matched with EG_SOME_ROWS */
    bool splits_slices;     /* it has a field that toggles, which if optional may end a slice */
    uint32_t changed_index; /* among the queries with `changed`, or EG_NO_CHANGED_INDEX */
    const struct eg_tracked_runs *tracked; /* if a `changed` names a tracked type */
    uint64_t prepared_stage;               /* the stage of systems for which eg_query_prepare has run */
    /* If set, a join asks it for each batch, and fails once it says true; see eg_probe_limit. */
    bool (*gives_up)(void *context);
    void *gives_up_context;
    eg_subject_list lists[];
} eg_query_cache;

/* Every type that the query names is registered. NULL if memory runs out. */
eg_query_cache *eg_cache_new(eg_relations *relations, const eg_query *query);
void eg_cache_free(eg_query_cache *cache);
size_t eg_cache_bytes(const eg_query_cache *cache);

/* Frees all that the cache can work out again. No loop is open. */
void eg_cache_trim(eg_query_cache *cache);

/* Call it for every cache after more types have begun to keep ticks. */
void eg_cache_note_ticks(eg_query_cache *cache);

/* Call it for every cache after archetypes have changed their indices. */
void eg_cache_forget_lists(eg_query_cache *cache);

/* Those that return bool return false if memory runs out. None writes anything if nothing has changed. */

bool eg_cache_catch_up(eg_query_cache *cache);

/* Brings the matches and their columns up to date. */
static inline bool eg_cache_refresh(eg_query_cache *cache) {
    return EG_LIKELY(cache->archetype_version == cache->relations->storage->archetype_version) ||
           eg_cache_catch_up(cache);
}

/* After a refresh: readies a scan of the subject, through lists[subject] and the row filter. */
bool eg_cache_prepare_scan(eg_query_cache *cache, uint32_t subject);

/* The same without the list, for a scan of archetypes that a pin leads to. */
static inline bool eg_cache_prepare_words(const eg_query_cache *cache, uint32_t subject) {
    return !cache->has_row_tests ||
           cache->row_filter->prepare_words(cache->relations, &cache->query->subjects[subject]);
}

static inline void *const *eg_cache_columns(const eg_query_cache *cache, uint32_t archetype) {
    EG_ASSERT(archetype / EG_PAGE_ARCHETYPES < cache->pages.count);
    return eg_columns_at(cache->pages.items, archetype);
}

static inline eg_match *eg_match_with(void *const *columns) {
    return (eg_match *)((char *)columns - offsetof(eg_match, columns));
}

static inline eg_verdict eg_cache_verdict(const eg_query_cache *cache, uint32_t subject, uint32_t archetype) {
    const eg_match *match = eg_match_with(eg_cache_columns(cache, archetype));
    return (eg_verdict)((match->some >> subject & 1) + (match->all >> subject & 1));
}

static inline bool eg_cache_matches(const eg_query_cache *cache, uint32_t subject, eg_place place,
                                    eg_last_run since) {
    const eg_match *match = eg_match_with(eg_cache_columns(cache, place.archetype));
    return match->all >> subject & 1 ||
           (match->some >> subject & 1 &&
            cache->row_filter->row(cache->relations, &cache->query->subjects[subject], place, since));
}

#endif

/* A pass over the rows of some archetypes, or over one share of those rows. */
#ifndef EG_QUERY_SCAN_H
#define EG_QUERY_SCAN_H

#include "query/cache.h"
#include "storage/id_index.h"

#define EG_WHOLE ((eg_share){0, 1})

typedef struct {
    eg_archetype *const *next, *const *last;
    size_t skip, left; /* rows */
    /* The range in hand. */
    eg_archetype *archetype;
    uint32_t begin, end;
} eg_scan;

/* Where a share of `total` things begins; the next share's index gives its end. */
static inline size_t eg_share_bound(size_t total, uint32_t index, uint32_t count) {
    return (size_t)((uint64_t)total * index / count);
}

static inline eg_scan eg_scan_span(eg_archetype_span span) {
    return (eg_scan){
        .next = span.items, .last = span.count ? span.items + span.count : span.items, .left = SIZE_MAX};
}

typedef struct {
    size_t begin, end;
} eg_range;

/* Of `total` things, `count` from `first` on are one part. Gives those of the part that fall to the share. */
eg_range eg_share_of_part(eg_share share, size_t total, size_t first, size_t count);

static inline eg_scan eg_scan_range(eg_archetype_span span, eg_range rows) {
    eg_scan scan = eg_scan_span(span);
    scan.skip = rows.begin;
    scan.left = rows.end - rows.begin;
    return scan;
}

/* The archetypes that match a subject, after eg_cache_prepare_scan. */
static inline eg_archetype_span eg_subject_span(const eg_query_cache *cache, uint32_t subject) {
    const eg_subject_list *list = &cache->lists[subject];
    return (eg_archetype_span){list->archetypes.items, list->archetypes.count};
}

/* A scan of one share of their rows. */
eg_scan eg_scan_subject(const eg_query_cache *cache, uint32_t subject, eg_share share);

/* The same for any archetypes. */
eg_scan eg_scan_share(eg_archetype_span span, eg_share share);

/* A scan of one row. */
eg_scan eg_scan_place(const eg_storage *storage, eg_place place);

/* Takes the next range of rows in which some may match the subject. */
bool eg_scan_next(eg_scan *scan, const eg_query_cache *cache, uint32_t subject, eg_last_run since);

/* Sets a bit for each row from 64 * first on that is in the range and matches the subject. */
void eg_scan_words(const eg_scan *scan, const eg_query_cache *cache, uint32_t subject, uint32_t first,
                   uint32_t count, uint64_t *rows, eg_last_run since);

static inline uint64_t eg_scan_word(const eg_scan *scan, const eg_query_cache *cache, uint32_t subject,
                                    uint32_t word, eg_last_run since) {
    uint64_t rows = 0;
    eg_scan_words(scan, cache, subject, word, 1, &rows, since);
    return rows;
}

#endif

#include "query/scan.h"

static size_t within_part(size_t at, size_t first, size_t count) {
    if (at < first) return 0;
    return at - first < count ? at - first : count;
}

eg_range eg_share_of_part(eg_share share, size_t total, size_t first, size_t count) {
    return (eg_range){within_part(eg_share_bound(total, share.index, share.count), first, count),
                      within_part(eg_share_bound(total, share.index + 1, share.count), first, count)};
}

eg_scan eg_scan_share(eg_archetype_span span, eg_share share) {
    if (share.count == 1) return eg_scan_span(span);
    size_t total = eg_span_rows(span);
    return eg_scan_range(span, eg_share_of_part(share, total, 0, total));
}

eg_scan eg_scan_subject(const eg_query_cache *cache, uint32_t subject, eg_share share) {
    return eg_scan_share(eg_subject_span(cache, subject), share);
}

eg_scan eg_scan_place(const eg_storage *storage, eg_place place) {
    eg_scan scan = eg_scan_span((eg_archetype_span){&storage->archetypes.items[place.archetype], 1});
    scan.skip = place.row;
    scan.left = 1;
    return scan;
}

bool eg_scan_next(eg_scan *scan, const eg_query_cache *cache, uint32_t subject, eg_last_run since) {
    while (scan->left && scan->next != scan->last) {
        eg_archetype *archetype = *scan->next++;
        if (scan->skip >= archetype->count) {
            scan->skip -= archetype->count;
            continue;
        }
        size_t rows = archetype->count - scan->skip;
        if (rows > scan->left) rows = scan->left;
        scan->archetype = archetype;
        scan->begin = (uint32_t)scan->skip;
        scan->end = (uint32_t)(scan->skip + rows);
        scan->skip = 0;
        scan->left -= rows;

        eg_verdict verdict = eg_cache_verdict(cache, subject, archetype->index);
        if (verdict == EG_ALL_ROWS ||
            (verdict == EG_SOME_ROWS &&
             cache->row_filter->may_have_changed(cache->relations, &cache->query->subjects[subject],
                                                 archetype, since)))
            return true;
    }
    return false;
}

void eg_scan_words(const eg_scan *scan, const eg_query_cache *cache, uint32_t subject, uint32_t first,
                   uint32_t count, uint64_t *rows, eg_last_run since) {
    for (uint32_t i = 0; i < count; i++) rows[i] = UINT64_MAX;
    if (first == scan->begin / 64) rows[0] &= ~(eg_bit(scan->begin) - 1);
    if (first + count - 1 == scan->end / 64) rows[count - 1] &= eg_bit(scan->end) - 1;
    if (eg_cache_verdict(cache, subject, scan->archetype->index) == EG_ALL_ROWS) return;

    const eg_subject *tests = &cache->query->subjects[subject];
    /* One row is tested by itself, so that a pin needs no repair. */
    if (scan->end - scan->begin > 1)
        cache->row_filter->words(cache->relations, tests, scan->archetype, first, count, rows, since);
    else if (!cache->row_filter->row(cache->relations, tests, (eg_place){scan->archetype->index, scan->begin},
                                     since))
        rows[0] = 0;
}

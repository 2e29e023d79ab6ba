/* Walks whose batches are slices of one archetype's columns: queries of one subject, and a single pair of
 * a fragmenting relation, where the target is the same for a whole slice. */
#include "query/walk.h"

enum { LINE_BYTES = 64, FIRST_LINES = 8, FEW_ROWS = 32, ARCHETYPES_AHEAD = 4 };

/* Small archetypes lie scattered. The processor cannot guess where the next one's columns begin, and needs
 * some lines of each before it follows them. */
EG_INLINE void prefetch_columns(const eg_query_cache *cache, const eg_scan *scan) {
    if (scan->next == scan->last) return;
    const eg_subject_list *list = &cache->lists[0];
    size_t next = (size_t)(scan->next - list->archetypes.items);
    bool is_short = list->archetypes.items[next]->count < FEW_ROWS;
    for (uint32_t i = 0; i < cache->query->field_count; i++) {
        const void *column = list->columns.items[next][i];
        EG_PREFETCH(column);
        if (is_short || !column) continue;
        for (size_t line = 1; line < FIRST_LINES; line++)
            /* NOLINTNEXTLINE(performance-no-int-to-ptr): the line may be past the column's end. */
            EG_PREFETCH((const void *)((uintptr_t)column + line * LINE_BYTES));
    }
    if (next + ARCHETYPES_AHEAD >= list->archetypes.count) return;
    EG_PREFETCH(list->archetypes.items[next + ARCHETYPES_AHEAD]);
    EG_PREFETCH(list->columns.items[next + ARCHETYPES_AHEAD]);
}

/* All of the subject's list, with nothing to test, stamp or split. Over archetypes of a hundred rows,
 * fill_slices takes an eighth longer. */
static size_t fill_whole_archetypes(eg_cursor *cursor) {
    eg_walk *walk = eg_walk_of(cursor);
    const eg_subject_list *list = &walk->cache->lists[0];
    eg_scan *scan = &walk->slices.scan;
    while (scan->next != scan->last) {
        size_t at = (size_t)(scan->next - list->archetypes.items);
        const eg_archetype *archetype = *scan->next++;
        if (!archetype->count) continue;
        prefetch_columns(walk->cache, scan);
        cursor->columns = list->columns.items[at];
        return archetype->count;
    }
    return 0;
}

/* A query of resources alone has one row. */
static size_t fill_resources(eg_cursor *cursor) {
    eg_walk *walk = eg_walk_of(cursor);
    cursor->columns = eg_cache_columns(walk->cache, EG_NOWHERE);
    return walk->slices.row++ == 0 && walk->share.index == 0;
}

static eg_place place_for(const eg_walk *walk, const eg_query_field *field, uint32_t row) {
    return field->subject ? walk->slices.target : (eg_place){walk->slices.scan.archetype->index, row};
}

static eg_column *component_column(const eg_walk *walk, const eg_query_field *field) {
    uint32_t archetype = place_for(walk, field, 0).archetype;
    return eg_column_of(eg_archetype_at(walk->relations->storage, archetype), field->type->id);
}

/* Points the batch's columns at a row. */
static void bind(eg_walk *walk, uint32_t row) {
    const eg_query *query = walk->cache->query;
    for (uint32_t i = 0; i < query->field_count; i++) {
        const eg_query_field *field = &query->fields[i];
        if (field->source == EG_FIELD_PAIR_DATA) {
            walk->columns[i] = eg_column_value(walk->slices.pair_column, row);
            continue;
        }
        eg_place place = place_for(walk, field, row);
        char *column = eg_cache_columns(walk->cache, place.archetype)[i];
        size_t size = field->source == EG_FIELD_IDS ? sizeof(eg_entity) : field->type->size;
        walk->columns[i] = column && field->source != EG_FIELD_RESOURCE ? column + place.row * size : column;
    }
    walk->cursor.columns = walk->columns;
}

static void stamp(eg_walk *walk, uint32_t begin, uint32_t end) {
    walk->slices.open_begin = begin;
    walk->slices.open_end = end;
    const eg_query *query = walk->cache->query;
    for (uint32_t i = 0; i < query->field_count; i++) {
        const eg_query_field *field = &query->fields[i];
        if (!field->writes || !walk->columns[i] || field->source == EG_FIELD_RESOURCE) continue;
        uint32_t row = place_for(walk, field, begin).row;
        if (field->source == EG_FIELD_COMPONENT)
            eg_column_stamp(component_column(walk, field), row, field->subject ? row + 1 : end, walk->tick);
        else if (eg_relation_has_ticks(walk->cache->single_pair))
            eg_relation_stamp(walk->cache->single_pair, 0, walk->tick);
    }
}

static uint64_t without_target(const eg_walk *walk, uint32_t word, uint64_t rows) {
    const eg_slice_position *at = &walk->slices;
    if (walk->cache->query->pair_options & EG_PAIR_DISTINCT &&
        at->target.archetype == at->scan.archetype->index && at->target.row / 64 == word)
        rows &= ~eg_bit(at->target.row);
    return rows;
}

/* The rows of a word whose switches are all as those of row `like`. */
static uint64_t rows_switched_like(const eg_walk *walk, uint32_t word, uint32_t like) {
    const eg_query *query = walk->cache->query;
    uint64_t rows = UINT64_MAX;
    for (const eg_query_field *field = query->fields; field < query->fields + query->field_count; field++) {
        if (field->source != EG_FIELD_COMPONENT || field->subject) continue;
        const eg_column *column = component_column(walk, field);
        if (column && column->toggles)
            rows &= eg_column_enabled(column, like) ? column->switches.words[word]
                                                    : ~column->switches.words[word];
    }
    return rows;
}

static void hide_disabled(eg_walk *walk, uint32_t row) {
    const eg_query *query = walk->cache->query;
    for (uint32_t i = 0; i < query->field_count; i++) {
        const eg_query_field *field = &query->fields[i];
        if (field->source == EG_FIELD_COMPONENT && walk->columns[i] &&
            !eg_column_enabled(component_column(walk, field), place_for(walk, field, row).row))
            walk->columns[i] = NULL;
    }
}

/* The rows of a word that match. It tests more words each time, so a long walk costs little for each, and one
 * that is left early wastes little. */
static uint64_t matches_ahead(eg_walk *walk, uint32_t word) {
    eg_slice_position *at = &walk->slices;
    if (word < at->mask_begin || word >= at->mask_end) {
        uint32_t count = 2 * (at->mask_end - at->mask_begin) + 1;
        uint32_t left = (uint32_t)eg_words_for(at->scan.end) - word;
        if (count > EG_FILTER_WORDS) count = EG_FILTER_WORDS;
        if (count > left) count = left;
        eg_scan_words(&at->scan, walk->cache, 0, word, count, walk->mask, walk->since);
        at->mask_begin = word, at->mask_end = word + count;
    }
    return without_target(walk, word, walk->mask[word - at->mask_begin]);
}

/* Moves slices.row to the next row that matches, and returns the end of the slice that starts there. */
static uint32_t find_slice(eg_walk *walk) {
    eg_slice_position *at = &walk->slices;
    const eg_query_cache *cache = walk->cache;
    uint32_t end = at->scan.end;
    if (walk->stamps && walk->most_rows && end - at->row > walk->most_rows) end = at->row + walk->most_rows;
    if (eg_cache_verdict(cache, 0, at->scan.archetype->index) == EG_ALL_ROWS && !cache->splits_slices &&
        !(cache->query->pair_options & EG_PAIR_DISTINCT))
        return end;

    uint32_t word = at->row / 64;
    uint64_t rows = matches_ahead(walk, word) & ~(eg_bit(at->row) - 1);
    while (!rows) {
        if (++word * (uint64_t)64 >= end) return at->row = end;
        rows = matches_ahead(walk, word);
    }
    at->row = word * 64 + eg_lowest_bit(rows);
    if (at->row >= end) return at->row = end;
    for (uint64_t before = eg_bit(at->row) - 1;; before = 0) {
        if (cache->splits_slices) rows &= rows_switched_like(walk, word, at->row);
        uint32_t gap = ~(rows | before) ? word * 64 + eg_lowest_bit(~(rows | before)) : 0;
        if (~(rows | before)) return gap < end ? gap : end;
        if (++word * (uint64_t)64 >= end) return end;
        rows = matches_ahead(walk, word);
    }
}

static void list_pair_columns(eg_walk *walk) {
    eg_slice_position *at = &walk->slices;
    const eg_relation *relation = walk->cache->single_pair;
    if (at->pinned_target) {
        at->pair_column = eg_column_of(at->scan.archetype, eg_pair_key(relation->id, at->pinned_target));
        at->pair_columns_left = at->pair_column != NULL;
    } else {
        at->pair_column = eg_pair_columns(relation, at->scan.archetype, &at->pair_columns_left);
    }
}

static size_t pairs_in(const eg_walk *walk, const eg_archetype *archetype) {
    uint32_t columns = 0;
    eg_pair_columns(walk->cache->single_pair, archetype, &columns);
    return (size_t)columns * archetype->count;
}

/* A share is a range of pairs, not of rows, so that the shares in turn keep the order of a whole walk. */
static void scan_share_of_pairs(eg_walk *walk) {
    eg_slice_position *at = &walk->slices;
    eg_archetype_span all = eg_subject_span(walk->cache, 0), own = {0};
    size_t total = 0;
    for (uint32_t i = 0; i < all.count; i++) total += pairs_in(walk, all.items[i]);
    for (size_t i = 0, first = 0; i < all.count; first += pairs_in(walk, all.items[i++])) {
        eg_range part = eg_share_of_part(walk->share, total, first, pairs_in(walk, all.items[i]));
        if (part.begin == part.end) continue;
        if (!own.items) {
            own.items = &all.items[i];
            at->share_begin = (eg_pair_bound){all.items[i], part.begin};
        }
        own.count = (uint32_t)(&all.items[i] - own.items) + 1;
        at->share_end = (eg_pair_bound){all.items[i], part.end};
    }
    at->scan = eg_scan_span(own);
}

/* The row of the pair column in hand at which the bound lies; `otherwise` if it is in another archetype. */
static uint32_t row_at_bound(const eg_walk *walk, eg_pair_bound bound, uint32_t otherwise) {
    const eg_archetype *archetype = walk->slices.scan.archetype;
    if (bound.archetype != archetype) return otherwise;
    size_t first = pairs_in(walk, archetype) - (size_t)walk->slices.pair_columns_left * archetype->count;
    if (bound.at <= first) return 0;
    return bound.at - first < archetype->count ? (uint32_t)(bound.at - first) : archetype->count;
}

/* A range is gone through once for each of its archetype's pairs whose target matches. */
static bool next_pair_column(eg_walk *walk) {
    eg_slice_position *at = &walk->slices;
    for (;;) {
        if (at->pair_columns_left > 1) {
            at->pair_columns_left--;
            at->pair_column++;
        } else {
            at->pair_columns_left = 0;
            if (!eg_scan_next(&at->scan, walk->cache, 0, walk->since)) return false;
            list_pair_columns(walk);
            if (!at->pair_columns_left) continue;
        }
        if (walk->share.count > 1) {
            at->scan.begin = row_at_bound(walk, at->share_begin, 0);
            at->scan.end = row_at_bound(walk, at->share_end, at->scan.archetype->count);
            if (at->scan.begin == at->scan.end) continue;
        }
        at->target = eg_record_at(walk->relations->storage, eg_key_target(at->pair_column->key))->place;
        if (eg_cache_matches(walk->cache, 1, at->target, walk->since)) return true;
    }
}

/* Sees that slices.row is in a range. */
static bool have_rows(eg_walk *walk) {
    eg_slice_position *at = &walk->slices;
    if (at->row < at->scan.end) return true;
    bool more = walk->cache->single_pair ? next_pair_column(walk)
                                         : eg_scan_next(&at->scan, walk->cache, 0, walk->since);
    if (at->scans_list) prefetch_columns(walk->cache, &at->scan);
    at->mask_begin = at->mask_end = 0;
    at->row = more ? at->scan.begin : at->scan.end;
    return more;
}

static size_t fill_slices(eg_cursor *cursor) {
    eg_walk *walk = eg_walk_of(cursor);
    while (have_rows(walk)) {
        uint32_t end = find_slice(walk);
        uint32_t begin = walk->slices.row;
        if (begin == end) continue;
        walk->slices.row = end;
        bind(walk, begin);
        if (walk->cache->splits_slices) hide_disabled(walk, begin);
        if (walk->stamps) stamp(walk, begin, end);
        return end - begin;
    }
    return 0;
}

/* A mask of at most `most_rows`, within one word. */
static size_t fill_short_mask(eg_cursor *cursor) {
    eg_walk *walk = eg_walk_of(cursor);
    eg_slice_position *at = &walk->slices;
    while (have_rows(walk)) {
        uint32_t first = at->row / 64 * 64;
        uint64_t rows =
            eg_scan_word(&at->scan, walk->cache, 0, first / 64, walk->since) & ~(eg_bit(at->row) - 1);
        if (walk->most_rows == 1) rows &= ~rows + 1;
        at->row = first + (rows ? eg_highest_bit(rows) + 1 : 64);
        if (!rows) continue;
        bind(walk, first);
        stamp(walk, first + eg_lowest_bit(rows), at->row);
        walk->mask[0] = rows;
        cursor->mask = walk->mask;
        return 1;
    }
    return 0;
}

static size_t fill_masked(eg_cursor *cursor) {
    eg_walk *walk = eg_walk_of(cursor);
    eg_slice_position *at = &walk->slices;
    if (!have_rows(walk)) return 0;
    uint32_t first = at->row / 64;
    uint32_t count = (uint32_t)eg_words_for(at->scan.end) - first;
    if (count > EG_FILTER_WORDS) count = EG_FILTER_WORDS;
    at->row = (first + count) * 64;
    bind(walk, first * 64);
    eg_scan_words(&at->scan, walk->cache, 0, first, count, walk->mask, walk->since);
    for (uint32_t i = 0; walk->stamps && i < count; i++)
        if (walk->mask[i]) stamp(walk, (first + i) * 64, (first + i) * 64 + 1);
    cursor->mask = walk->mask;
    return count;
}

bool eg_slices_walk(eg_walk *walk, eg_shape shape, const eg_entity *pins) {
    eg_query_cache *cache = walk->cache;
    const eg_storage *storage = walk->relations->storage;
    uint32_t from = 0;
    uint32_t to = 0;
    if (pins && (!eg_index_or_any(storage, pins[0], &from) ||
                 (cache->single_pair && !eg_index_or_any(storage, pins[1], &to))))
        return true;

    eg_slice_position *at = &walk->slices;
    at->row = at->pair_columns_left = 0;
    at->pinned_target = to;
    at->scans_list = !from && !cache->single_pair;
    if (!cache->query->subject_count) {
        walk->cursor.fill = fill_resources;
        return true;
    }

    if (from) {
        at->scan = eg_scan_place(storage, eg_record_at(storage, from)->place);
    } else if (to) {
        if (!eg_cache_prepare_words(cache, 0)) return false;
        at->scan = eg_scan_span(eg_archetypes_with(storage, eg_pair_key(cache->single_pair->id, to)));
    } else {
        if (!eg_cache_prepare_scan(cache, 0)) return false;
        if (cache->single_pair && walk->share.count > 1)
            scan_share_of_pairs(walk);
        else
            at->scan = eg_scan_subject(cache, 0, walk->share);
    }

    bool whole = at->scans_list && !cache->has_row_tests && !cache->splits_slices && !walk->stamps &&
                 walk->share.count == 1;
    if (shape == EG_SHAPE_MASKED)
        walk->cursor.fill = walk->stamps && walk->most_rows ? fill_short_mask : fill_masked;
    else
        walk->cursor.fill = whole ? fill_whole_archetypes : fill_slices;
    return true;
}

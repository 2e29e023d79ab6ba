/* Reading ahead in the walk of a large tree. Its children mostly come in the order of their rows, but the
 * processor loses track when they jump about a little, or are spread over many archetypes. */
#include "query/lone_pair.h"
#include "relations/tables.h"

enum {
    CACHED_CHILDREN = 8192, /* a smaller tree is in the cache anyway */
    FOLLOWED_TABLES = 16,   /* the processor keeps up with the columns of this many */
    MIXED_ROWS_AHEAD = 16,
    BYTES_A_HINT = 32
};

static void hint_column(const eg_walk *walk, uint32_t field, size_t count, ptrdiff_t rows_ahead) {
    const eg_query *query = walk->cache->query;
    void *const *columns = eg_cache_columns(walk->cache, 0) + field;
    const eg_place *places = walk->cursor.places;
    size_t size = query->fields[field].type->size;
    for (size_t i = 0, step = size < BYTES_A_HINT ? BYTES_A_HINT / size : 1; i < count; i += step) {
        eg_place child = places[2 * i];
        uintptr_t column = (uintptr_t)columns[(size_t)child.archetype * query->field_count];
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): the row may be past an end, or the column absent. */
        EG_PREFETCH((const void *)(column + (child.row + (size_t)rows_ahead) * size));
    }
}

void eg_read_ahead(const eg_walk *walk, size_t count) {
    const eg_query_cache *cache = walk->cache;
    const eg_relation *tree = cache->lone_pair;
    if (tree->store != EG_STORE_TREE || tree->count < CACHED_CHILDREN) return;
    bool mixed = cache->selection.mixed;
    if (!eg_needs_order(cache) && !(mixed && tree->tables->all.count > FOLLOWED_TABLES)) return;
    ptrdiff_t rows_ahead = mixed ? MIXED_ROWS_AHEAD : EG_BATCH_ROWS;
    if (eg_pair_options(cache) & EG_PAIR_CHILDREN_FIRST) rows_ahead = -rows_ahead;
    for (uint32_t i = 0; i < cache->query->field_count; i++) {
        const eg_query_field *field = &cache->query->fields[i];
        if (field->source == EG_FIELD_COMPONENT && !field->subject && field->type->size)
            hint_column(walk, i, count, rows_ahead);
    }
}

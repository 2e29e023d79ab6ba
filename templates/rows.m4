m4_dnl From a cursor's batches to typed rows. <ecsgen/detail/loops.h> describes the three shapes of batch.

m4_dnl eg_emit_rows(NAME, TYPE, DESCRIPTOR). Slots: COLUMNS, FETCHES, STEPS, HAS_BINDS, BINDS, MASKED, ADVANCE.
m4_define(«eg_emit_rows», «eg_emit_extern($1, eg_query, $3)eg_emit_internal(«
/* A loop over $1 that is under way. */
struct $1_iter {
    eg_loop loop;
eg_emit_if(MASKED, «    const uint64_t *mask;»)
COLUMNS
};

EG_INLINE $1_iter ecsgen_start_$1_iter(eg_cursor *cursor) {
    $1_iter it = EG_ZEROS;
    it.loop.cursor = cursor;
    return it;
}
eg_emit_if(HAS_BINDS, «
/* Looks up the columns of the archetypes that the subjects of a row are in. */
EG_INLINE void ecsgen_bind_$1_iter($1_iter *it, size_t i) {
BINDS
}»)

EG_INLINE bool ecsgen_fetch_$1_iter($1_iter *it) {
    if (!eg_loop_fetch(&it->loop)) return false;
    const eg_cursor *cursor = it->loop.cursor;
eg_emit_if(MASKED, «m4_dnl
    it->mask = cursor->mask;
    it->loop.bits = it->mask[0];»)
FETCHES
eg_emit_if(HAS_BINDS, «m4_dnl
    it->loop.uniform = cursor->mixed ? 0 : it->loop.count;
    ecsgen_bind_$1_iter(it, 0);»)
    return true;
}

EG_INLINE bool ecsgen_step_$1_iter($1_iter *it, $2 *row) {
eg_emit_either(MASKED, «m4_dnl
    size_t i = 0;
    if (!eg_loop_next_bit(&it->loop, it->mask, &i)) return false;», «m4_dnl
    size_t i = it->loop.index;
eg_emit_either(HAS_BINDS, «m4_dnl
    if (EG_UNLIKELY(i >= it->loop.uniform)) {
        if (i >= it->loop.count) return false;
        ecsgen_bind_$1_iter(it, i);
    }», «m4_dnl
    if (i >= it->loop.count) return false;»)»)
STEPS
    return true;
}

#define ecsgen_loop_$1(row, cursor) \
    EG_EACH_ROW($2, $1_iter, row, cursor, ADVANCE)
»)»)

m4_dnl eg_emit_batches(NAME, TYPE, DESCRIPTOR). Slots: COLUMNS, STEPS, JOINED. A joined row is a batch of one.
m4_define(«eg_emit_batches», «
/* Rows of $1 as arrays. A resource is one value, and an optional component that is absent is NULL. */
typedef struct {
    size_t count;
COLUMNS
} $1_batch;
eg_emit_internal(«
EG_INLINE bool ecsgen_step_$1_batch(const eg_loop *loop, $1_batch *batch) {
    if (loop->index >= loop->count) return false;
eg_emit_either(JOINED, «m4_dnl
    batch->count = 1;», «m4_dnl
    const eg_cursor *it = loop->cursor;
    batch->count = loop->count;»)
STEPS
    return true;
}
»)
/* Loops over the rows in batches, as a new $1_batch named `batch`.eg_emit_doc */
#define $1_batches(world, batch) \
eg_emit_either(JOINED, «m4_dnl
    EG_EACH_BATCH( \
        $1_batch, batch, eg_open_batches(world, &$3), EG_NEXT_ROW)», «m4_dnl
    EG_EACH_BATCH( \
        $1_batch, batch, eg_open_batches(world, &$3), EG_NEXT_BATCH)»)
»)

m4_dnl The lines below take (TARGET, TYPE, COLUMN): what is assigned to, the type that the column holds, and the
m4_dnl column's name or number. Some take more.

m4_dnl A column in an iterator or a batch.
m4_define(«eg_emit_column», «    $2 *$1;
»)
m4_define(«eg_emit_column_id», «    eg_entity $1;
»)
m4_define(«eg_emit_fetch», «    $1 = ($2 *)cursor->columns[$3];
»)
m4_define(«eg_emit_fetch_id», «    $1 = *(const eg_entity *)cursor->columns[$3];
»)

m4_dnl A field of a row, from the iterator's columns.
m4_define(«eg_emit_step_id», «    $1 = it->$3[i];
»)
m4_define(«eg_emit_step_pointer», «    $1 = it->$3 + i;
»)
m4_define(«eg_emit_step_optional», «    $1 = it->$3 ? it->$3 + i : NULL;
»)
m4_define(«eg_emit_step_single», «    $1 = it->$3;
»)

m4_dnl A whole column, or a resource.
m4_define(«eg_emit_step_column», «    $1 = ($2 *)it->columns[$3];
»)

m4_dnl eg_emit_joined_columns(COLUMN_COUNT, SLOT_COUNT): the columns of a joined iterator.
m4_define(«eg_emit_joined_columns», «m4_dnl
    void *const *columns;
    eg_column_page *const *pages;
    const eg_value *slots[$2];
    void *data;
    void *bound[$1];
»)

m4_dnl eg_emit_fetch_slot(SLOT)
m4_define(«eg_emit_fetch_slot», «    it->slots[$1] = cursor->slots[$1];
»)

m4_dnl These two take (NAME, SLOT_FETCHES, BINDS), where BINDS is empty if no field has a subject's column.
m4_define(«eg_emit_joined_fetches», «m4_dnl
    it->columns = cursor->columns;
    it->pages = cursor->pages;
    it->data = cursor->data;
$2»)
m4_define(«eg_emit_joined_batch», «m4_dnl
    size_t i = loop->index;
    (void)i;
    const eg_cursor *cursor = loop->cursor;
    $1_iter one_row = ecsgen_start_$1_iter(NULL), *it = &one_row;
eg_emit_joined_fetches($@)eg_emit_either($3, «    ecsgen_bind_$1_iter(it, i);
»)»)

m4_dnl eg_emit_bind(COLUMN, SUBJECT)
m4_define(«eg_emit_bind», «    it->bound[$1] = eg_columns_at(it->pages, it->slots[$2][i].place.archetype)[$1];
»)

m4_dnl A field of a joined row. The fourth argument is its subject, and the fifth its column of switches.
m4_define(«eg_emit_joined_id», «    $1 = (($2 *)it->bound[$3])[it->slots[$4][i].place.row];
»)
m4_define(«eg_emit_joined_pointer», «    $1 = ($2 *)it->bound[$3] + it->slots[$4][i].place.row;
»)
m4_define(«eg_emit_joined_optional», «m4_dnl
    $1 = it->bound[$3] ? ($2 *)it->bound[$3] + it->slots[$4][i].place.row : NULL;
»)
m4_define(«eg_emit_joined_toggled», «m4_dnl
    $1 = it->bound[$3] && eg_switch_is_on(it->bound[$5], it->slots[$4][i].place.row)
        ? ($2 *)it->bound[$3] + it->slots[$4][i].place.row : NULL;
»)

m4_dnl A value of a joined row. The third argument is its slot.
m4_define(«eg_emit_joined_data», «    $1 = ($2 *)it->slots[$3][i].data;
»)
m4_define(«eg_emit_single_pair_data», «    $1 = EG_LIKELY(it->data) ? ($2 *)it->data + i : ($2 *)it->slots[$3][i].data;
»)
m4_define(«eg_emit_joined_variable», «    $1 = it->slots[$3][i].id;
»)

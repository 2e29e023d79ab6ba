/* EG_KEY: a hash table from each key to the first entity that has it. Its tracker holds the key that was last
 * seen on each entity, and a look-up first puts right what has changed.
 *
 * Any number of entities may share a key. They form a treap by index: a search tree that is also a heap by a
 * hash of the index, which keeps it shallow. */
#include "tracking/trackers.h"

/* What the tracker holds for an entity. Links are entity indices, or 0. */
typedef struct {
    uint32_t links[2];
    uint32_t root; /* of the treap; kept by the first entity only */
    uint32_t generation;
    uint64_t key[];
} node;

static node *node_of(const eg_key_index *index, uint32_t entity) {
    return eg_seen_value(&index->tracker, entity);
}

static uint64_t mix(uint64_t word) {
    word = (word ^ word >> 32) * UINT64_C(0x9e3779b97f4a7c15);
    return word ^ word >> 29;
}

static uint64_t priority(uint32_t entity) {
    return mix(mix(entity));
}

/* Puts the entity in, and returns the new root. */
static uint32_t treap_insert(const eg_key_index *index, uint32_t root, uint32_t entity) {
    if (!root) return entity;
    int side = entity > root;
    node *above = node_of(index, root);
    uint32_t child = above->links[side] = treap_insert(index, above->links[side], entity);
    if (child != entity || priority(child) < priority(root)) return root;
    above->links[side] = node_of(index, child)->links[!side];
    node_of(index, child)->links[!side] = root;
    return child;
}

static void treap_remove(const eg_key_index *index, uint32_t *link, uint32_t entity) {
    while (*link != entity) link = &node_of(index, *link)->links[entity > *link];
    uint32_t parts[2] = {node_of(index, entity)->links[0], node_of(index, entity)->links[1]};
    while (parts[0] && parts[1]) {
        int side = priority(parts[1]) > priority(parts[0]);
        *link = parts[side];
        link = &node_of(index, parts[side])->links[!side];
        parts[side] = *link;
    }
    *link = parts[0] | parts[1];
}

static bool treap_list(const eg_key_index *index, uint32_t root, const eg_allocator *allocator,
                       eg_index_array *list) {
    for (; root; root = node_of(index, root)->links[1])
        if (!treap_list(index, node_of(index, root)->links[0], allocator, list) ||
            !eg_array_push(allocator, list, root))
            return false;
    return true;
}

static size_t word_count(const eg_key_index *index) {
    return (index->tracker.value_size - sizeof(node)) / sizeof(uint64_t);
}

static bool same_key(const eg_key_index *index, const uint64_t *a, const uint64_t *b) {
    for (size_t i = 0; i < word_count(index); i++)
        if (a[i] != b[i]) return false;
    return true;
}

static uint64_t word_of(const eg_key_index *index, const uint64_t *key) {
    uint64_t word = key[0];
    for (size_t i = 1; i < word_count(index); i++) word = mix(word) + key[i];
    return word;
}

static eg_key_table *table_of(const eg_key_index *index) {
    return &index->tracker.registered->key_table;
}

/* The entry of a key, or the empty one where it would go. */
static eg_key_entry *entry_of(const eg_key_index *index, const uint64_t *key) {
    const eg_key_table *table = table_of(index);
    uint64_t word = word_of(index, key);
    for (uint32_t at = eg_key_home(table, word);; at = (at + 1) & table->mask) {
        eg_key_entry *entry = &table->entries[at];
        if (!entry->first ||
            (entry->word == word && (word_count(index) == 1 ||
                                     same_key(index, key, node_of(index, eg_index_of(entry->first))->key))))
            return entry;
    }
}

static bool reserve_entry(const eg_allocator *allocator, eg_key_index *index) {
    if (index->count < index->capacity / 2) return true;
    eg_key_entry *old = table_of(index)->entries;
    uint32_t old_capacity = index->capacity, capacity = old_capacity ? 2 * old_capacity : 16;
    size_t size = 0;
    eg_key_entry *entries =
        capacity && eg_size_of(capacity, sizeof *old, &size) ? eg_allocate_zeroed(allocator, size) : NULL;
    if (!entries) return false;
    table_of(index)->entries = entries; /* not the whole table: other threads read `ready_for` */
    table_of(index)->mask = capacity - 1;
    index->capacity = capacity;
    for (uint32_t i = 0; i < old_capacity; i++) {
        if (!old[i].first) continue;
        uint32_t at = eg_key_home(table_of(index), old[i].word);
        while (entries[at].first) at = (at + 1) & (capacity - 1);
        entries[at] = old[i];
    }
    eg_release(allocator, old, old_capacity * sizeof *old);
    return true;
}

/* Later entries move back, so that no search stops at the gap. */
static void remove_entry(eg_key_index *index, const eg_key_entry *entry) {
    eg_key_entry *entries = table_of(index)->entries;
    uint32_t mask = index->capacity - 1, gap = (uint32_t)(entry - entries);
    for (uint32_t at = (gap + 1) & mask; entries[at].first; at = (at + 1) & mask) {
        if (((at - eg_key_home(table_of(index), entries[at].word)) & mask) < ((at - gap) & mask)) continue;
        entries[gap] = entries[at];
        gap = at;
    }
    entries[gap].first = EG_NONE;
    index->count--;
}

static uint32_t root_of(const eg_key_index *index, const eg_key_entry *entry) {
    return entry->first ? node_of(index, eg_index_of(entry->first))->root : 0;
}

static void set_root(const eg_key_index *index, eg_key_entry *entry, uint32_t root) {
    uint32_t first = root;
    while (node_of(index, first)->links[0]) first = node_of(index, first)->links[0];
    node_of(index, first)->root = root;
    entry->first = (eg_entity)node_of(index, first)->generation << 32 | first;
}

static void take_out(eg_key_index *index, uint32_t entity) {
    eg_key_entry *entry = entry_of(index, node_of(index, entity)->key);
    uint32_t root = root_of(index, entry);
    treap_remove(index, &root, entity);
    if (root)
        set_root(index, entry, root);
    else
        remove_entry(index, entry);
    eg_remove_seen_value(&index->tracker, entity);
}

/* The key is in index->scratch. */
static bool put_in(const eg_storage *storage, eg_key_index *index, uint32_t entity) {
    node *added = reserve_entry(&storage->allocator, index)
                      ? eg_add_seen_value(storage, &index->tracker, entity)
                      : NULL;
    if (!added) return false;
    added->links[0] = added->links[1] = 0;
    added->generation = eg_record_at(storage, entity)->generation;
    memcpy(added->key, index->scratch, word_count(index) * sizeof(uint64_t));
    eg_key_entry *entry = entry_of(index, added->key);
    index->count += !entry->first;
    entry->word = word_of(index, added->key);
    set_root(index, entry, treap_insert(index, root_of(index, entry), entity));
    return true;
}

static bool compare_key(const eg_storage *storage, eg_tracker *tracker, uint32_t entity, const void *value) {
    eg_key_index *index = (eg_key_index *)tracker;
    const node *seen = node_of(index, entity);
    if (value) tracker->registered->type->internal.key->read(index->scratch, value);
    if (seen && value && seen->generation == eg_record_at(storage, entity)->generation &&
        same_key(index, seen->key, index->scratch))
        return true;
    if (seen) take_out(index, entity);
    return !value || put_in(storage, index, entity);
}

static eg_key_index *index_for(eg_world *world, eg_registered *registered) {
    size_t size = sizeof(node) + registered->type->internal.key->word_count * sizeof(uint64_t);
    eg_tracker model = {.role = EG_TRACKS_KEYS, .registered = registered, .value_size = size};
    if (!registered->keys)
        registered->keys = (eg_key_index *)eg_tracker_new(world, NULL, &model, sizeof(eg_key_index));
    eg_key_index *index = registered->keys;
    if (index && !index->scratch) index->scratch = eg_allocate_zeroed(eg_allocator_of(world), size);
    return index && index->scratch && reserve_entry(eg_allocator_of(world), index) ? index : NULL;
}

static void mark_place(eg_registered *registered, const eg_storage *storage, eg_place place) {
    if (place.archetype == EG_NOWHERE) return;
    uint32_t entity = eg_index_of(eg_archetype_at(storage, place.archetype)->entities[place.row]);
    if (entity < registered->keys->tracker.covered) eg_tracker_mark(&registered->keys->tracker, entity);
}

/* Marks the entities whose keys the loop can write through its current batch. */
static void mark_batch(eg_open_loop *loop) {
    const eg_walk *walk = &loop->walk;
    const eg_storage *storage = walk->relations->storage;
    const eg_query *query = walk->cache->query;
    for (uint32_t i = 0; loop->batch_count && i < query->field_count; i++) {
        const eg_query_field *field = &query->fields[i];
        eg_registered *registered = field->writes ? eg_registered_as(storage, field->type->id) : NULL;
        if (!registered || !registered->keys) continue;
        if (loop->shape == EG_SHAPE_JOINED) {
            for (size_t row = 0; row < loop->batch_count; row++)
                mark_place(registered, storage, walk->cursor.slots[field->subject][row].place);
        } else if (field->subject) {
            mark_place(registered, storage, walk->slices.target);
        } else {
            for (uint32_t row = walk->slices.open_begin; row < walk->slices.open_end; row++)
                mark_place(registered, storage, (eg_place){walk->slices.scan.archetype->index, row});
        }
    }
}

/* The body of a loop that writes the type has looked a key up, and may do so for every row. From now on that
 * loop goes row by row and marks each dirty, so that a look-up compares one row and not a whole batch.
 * Returns the tick of the outermost such loop, or 0. */
static uint64_t follow_writers(const eg_context *context, const eg_type *type) {
    uint64_t tick = 0;
    for (eg_open_loop *loop = context->open_loops; loop; loop = loop->next) {
        if (!eg_loop_writes(loop, type)) continue;
        tick = loop->walk.tick;
        loop->walk.most_rows = 1;
        loop->end_batch = mark_batch;
        mark_batch(loop);
    }
    return tick;
}

/* The pointers of an open loop may be kept, so all its blocks are compared again once it has ended. */
static bool catch_up(eg_world *world, eg_registered *registered) {
    const eg_storage *storage = &world->storage;
    eg_key_index *index = index_for(world, registered);
    if (!index) return false;
    eg_tracker *tracker = &index->tracker;
    uint64_t writer = follow_writers(eg_current(world), registered->type);
    if (!tracker->covered) tracker->opened = registered->opened;
    if (!eg_tracker_cover(storage, tracker) || !eg_compare_dirty(storage, tracker, compare_key)) return false;

    bool has_ended = index->open_loop && index->open_loop != writer;
    uint64_t after =
        has_ended && index->open_loop <= tracker->opened ? index->open_loop - 1 : tracker->opened;
    if ((has_ended || registered->opened != after) &&
        !eg_compare_blocks(storage, tracker, after, UINT64_MAX, compare_key))
        return false;
    tracker->opened = registered->opened;
    index->open_loop = writer;
    eg_atomic_store_32(&registered->keys_are_fresh, !writer);
    return true;
}

bool eg_key_refresh(eg_world *world, const eg_type *type) {
    eg_registered *registered = eg_registered_as(&world->storage, type->id);
    if (world->overlapping) eg_mutex_lock(&world->lock);
    bool fresh = eg_atomic_load_32(&registered->keys_are_fresh) || catch_up(world, registered);
    if (world->overlapping) eg_mutex_unlock(&world->lock);
    return fresh;
}

/* Lets eg_inline_find read the table. It uses no atomics, so this waits until no other thread runs. */
static void offer_table(eg_world *world, eg_registered *registered) {
    if (world->overlapping || !registered->keys_are_fresh) return;
    const eg_key_table **place = &world->storage.head.key_tables[registered->type->id % EG_KEY_TABLES];
    if (!*place) *place = &registered->key_table;
    registered->key_table.ready_for = registered->type->id;
}

/* While shares write the type, its index stays as the schedule left it before the stage. */
static const eg_key_index *ready_index(const eg_world *world, const eg_type *type, const char *verb) {
    eg_call call = eg_typed_call(type, verb);
    if (eg_require_type(world, call, type, false)) return NULL;
    eg_registered *registered = eg_registered_as(&world->storage, type->id);
    offer_table(world->main.world, registered);
    if (eg_atomic_load_32(&registered->keys_are_fresh)) return registered->keys;
    if (!registered->type->internal.key) {
        eg_fail(world, EG_ERR_INVALID, call, "%s is registered without a key", type->name);
        return NULL;
    }
    const eg_context *context = eg_current(world);
    bool is_shared = eg_is_share(context) && eg_query_writes(context->system->queries[0], type);
    if (is_shared ? registered->keys && registered->key_table.entries : eg_key_refresh(context->world, type))
        return registered->keys;
    eg_fail_memory(world, call, EG_NONE);
    return NULL;
}

eg_entity eg_key_find(const eg_world *world, const eg_type *type, const uint64_t *key) {
    const eg_key_index *index = ready_index(world, type, "find");
    return index && key ? entry_of(index, key)->first : EG_NONE;
}

static size_t fill_listed(eg_cursor *cursor) {
    eg_open_loop *loop = (eg_open_loop *)cursor;
    size_t count = 0;
    while (count < EG_BATCH_ROWS && loop->next_listed < loop->listed.count)
        loop->walk.entities[count++] =
            eg_entity_at(&loop->context->world->storage, loop->listed.items[loop->next_listed++]);
    cursor->items = loop->walk.entities;
    return count;
}

/* The entities are listed at once, so that the loop's body may change their keys. */
eg_cursor *eg_open_key(eg_world *world, const eg_type *type, const uint64_t *key) {
    const eg_key_index *index = ready_index(world, type, "each_with");
    eg_open_loop *loop =
        index && key ? eg_begin_loop(eg_current(world), eg_typed_call(type, "each_with")) : NULL;
    if (!loop) return NULL;
    loop->listed.count = loop->next_listed = 0;
    if (treap_list(index, root_of(index, entry_of(index, key)), eg_allocator_of(world), &loop->listed))
        loop->walk.cursor.fill = fill_listed;
    else
        loop->walk.failed = true;
    return &loop->walk.cursor;
}

/* The calls that change a whole list of children. */
#include "relations/cycles.h"
#include "relations/tree.h"
#include "storage/rows.h"
#include "world/destroy.h"
#include "world/observers.h"
#include "world/queue.h"
#include "world/relate.h"

/* The world's scratch holds these for each listed child, and after them the children that are dropped. */
enum { CHILD, OLD_PARENT, OLD_ARCHETYPE, ENTRY_SIZE };

typedef struct children_command {
    eg_status (*change)(eg_world *world, const struct children_command *command);
    eg_call call;
    const eg_type *type;
    eg_entity parent;
    const eg_entity *children;
    size_t count;
    size_t position; /* at which they go in */
} children_command;

typedef struct {
    eg_world *world;
    const children_command *change;
    eg_relation *tree;
    uint32_t parent;
    size_t count;
} edit;

static uint32_t *entry_at(const edit *list, size_t index) {
    return &list->world->scratch.items[index * ENTRY_SIZE];
}

static void set_marks(const edit *list, size_t count, bool on) {
    for (size_t i = 0; i < count; i++) {
        eg_record *record = eg_record_at(&list->world->storage, entry_at(list, i)[CHILD]);
        record->flags = on ? record->flags | EG_FLAG_MARK : record->flags & ~(uint32_t)EG_FLAG_MARK;
    }
}

static bool is_marked(const edit *list, uint32_t entity) {
    return eg_record_at(&list->world->storage, entity)->flags & EG_FLAG_MARK;
}

/* Copies the list, which may lie in the world, to the scratch. It leaves `tree` NULL if a listed child has
 * died. */
static eg_status read_list(eg_world *world, const children_command *change, edit *list) {
    const eg_entity *children = change->children;
    *list = (edit){world, change, NULL, eg_living_index(&world->storage, change->parent), change->count};
    for (size_t i = 0; i < list->count; i++)
        if (!eg_record_of(&world->storage, children[i])) return EG_OK;
    eg_relation *tree = eg_relation_named(&world->relations, change->type->id);
    if (!eg_array_reserve(eg_allocator_of(world), &world->scratch, list->count * ENTRY_SIZE))
        return eg_fail_memory(world, change->call, change->parent);
    world->scratch.count = (uint32_t)(list->count * ENTRY_SIZE);

    size_t read = 0;
    for (; read < list->count && !is_marked(list, eg_index_of(children[read])); read++) {
        uint32_t child = eg_index_of(children[read]);
        eg_record *record = eg_record_at(&world->storage, child);
        record->flags |= EG_FLAG_MARK;
        entry_at(list, read)[CHILD] = child;
        entry_at(list, read)[OLD_PARENT] = eg_parent_of(tree, child);
        entry_at(list, read)[OLD_ARCHETYPE] = record->place.archetype;
    }
    set_marks(list, read, false);
    if (read < list->count)
        return eg_fail(world, EG_ERR_INVALID, change->call, "%s is listed twice",
                       eg_label_of(world, children[read]).text);
    list->tree = tree;
    return EG_OK;
}

/* The move that brings a child what the relation requires. Once it is planned, this cannot fail. */
static eg_edge *requirement_edge(const edit *list, const uint32_t *entry) {
    eg_storage *storage = &list->world->storage;
    return eg_edge_adding(storage, eg_archetype_at(storage, entry[OLD_ARCHETYPE]), list->tree->id);
}

static bool reserve_requirements(const edit *list) {
    if (!list->tree->type->required_count) return true;
    size_t planned = 0;
    bool has_room = true;
    for (; has_room && planned < list->count; planned++) {
        const eg_edge *edge = requirement_edge(list, entry_at(list, planned));
        if (!edge) break;
        has_room = (planned || eg_edge_reserve_sparse(&list->world->storage, edge, list->count)) &&
                   (edge->to == edge->from || eg_archetype_expect(&list->world->storage, edge->to, 1));
    }
    for (size_t i = 0; i < planned; i++) requirement_edge(list, entry_at(list, i))->to->expected = 0;
    return has_room && planned == list->count;
}

static eg_status prepare(const edit *list) {
    eg_world *world = list->world;
    eg_tree_sweep(list->tree);
    for (size_t i = 0; i < list->count; i++) {
        uint32_t child = entry_at(list, i)[CHILD];
        eg_status status = eg_check_tree_cycle(list->tree, child, list->parent);
        if (!status &&
            !(eg_node_reserve(list->tree, child, true) && eg_node_reserve(list->tree, list->parent, false)))
            status = EG_ERR_MEMORY;
        if (status)
            return eg_fail_pair(world, status, list->change->call, eg_entity_at(&world->storage, child),
                                list->tree->id, list->change->parent);
    }
    return eg_reserve_dying(world, list->tree, list->count) && reserve_requirements(list)
               ? EG_OK
               : eg_fail_memory(world, list->change->call, list->change->parent);
}

static eg_found_pair pair_of(const edit *list, uint32_t child, uint32_t parent) {
    return (eg_found_pair){child, parent, child, eg_pair_value(list->tree, child)};
}

/* Adds the children that are not listed to the scratch. */
static bool list_others(const edit *list) {
    eg_world *world = list->world;
    eg_node parent = eg_node_of(list->tree, list->parent);
    if (!eg_array_reserve(eg_allocator_of(world), &world->scratch,
                          (size_t)world->scratch.count + parent.child_count))
        return false;
    set_marks(list, list->count, true);
    for (uint32_t child = parent.first_child; child; child = eg_node_at(list->tree, child)->next)
        if (!is_marked(list, child)) world->scratch.items[world->scratch.count++] = child;
    set_marks(list, list->count, false);
    return true;
}

/* The child that is at the position once the listed ones are taken out, or 0. */
static uint32_t follower(const edit *list, uint64_t position) {
    if (position >= eg_node_of(list->tree, list->parent).child_count) return 0;
    bool any_there = false;
    for (size_t i = 0; i < list->count; i++) any_there |= entry_at(list, i)[OLD_PARENT] == list->parent;
    if (!any_there) return eg_tree_child_at(list->tree, list->parent, (size_t)position);

    set_marks(list, list->count, true);
    uint32_t child = eg_node_at(list->tree, list->parent)->first_child;
    while (child && (is_marked(list, child) || position--)) child = eg_node_at(list->tree, child)->next;
    set_marks(list, list->count, false);
    return child;
}

static void notify_leavers(const edit *list) {
    eg_world *world = list->world;
    for (size_t i = list->count * ENTRY_SIZE; i < world->scratch.count; i++)
        eg_notify_pair(world, EG_REMOVED, list->tree, pair_of(list, world->scratch.items[i], list->parent));
    for (size_t i = 0; i < list->count; i++) {
        const uint32_t *entry = entry_at(list, i);
        if (entry[OLD_PARENT] && entry[OLD_PARENT] != list->parent)
            eg_notify_pair(world, EG_REMOVED, list->tree, pair_of(list, entry[CHILD], entry[OLD_PARENT]));
    }
}

static void attach(const edit *list, const uint32_t *entry, uint32_t before) {
    eg_storage *storage = &list->world->storage;
    bool is_new = entry[OLD_PARENT] != list->parent;
    const eg_edge *edge = list->tree->type->required_count ? requirement_edge(list, entry) : NULL;
    if (edge && edge->to != edge->from)
        eg_row_move(storage, edge, eg_record_at(storage, entry[CHILD])->place.row);
    if (edge) eg_edge_give_sparse(storage, edge, entry[CHILD], NULL);
    if (is_new) eg_note_reparenting(list->world, list->tree, entry[CHILD]);
    void *value = is_new ? eg_pair_insert(list->tree, entry[CHILD], list->parent) : NULL;
    if (value) eg_value_initialize(list->tree->type, value);
    if (!is_new || before) eg_child_reorder(list->tree, entry[CHILD], before);
}

/* Drops the children after the list in the scratch, and puts the listed ones before `before`. */
static eg_status commit(const edit *list, uint32_t before) {
    eg_world *world = list->world;
    if (eg_is_observed(list->tree->registered)) notify_leavers(list);
    for (size_t i = list->count * ENTRY_SIZE; i < world->scratch.count; i++) {
        eg_found_pair pair = pair_of(list, world->scratch.items[i], list->parent);
        list->tree->registered->removals++;
        eg_pair_remove(list->tree, &pair);
    }
    for (size_t i = 0; i < list->count; i++) attach(list, entry_at(list, i), before);

    for (size_t i = 0; i < list->count; i++) {
        const uint32_t *entry = entry_at(list, i);
        if (entry[OLD_PARENT] == list->parent) continue;
        if (list->tree->type->required_count)
            eg_notify_gained(world, requirement_edge(list, entry), entry[CHILD]);
        eg_notify_new_pair(world, list->tree, entry[CHILD], list->parent, entry[OLD_PARENT]);
    }
    return EG_OK;
}

/* The parent has died: under `cascade` the children that it was to have go with it, all or none. */
static eg_status orphan(const edit *list) {
    eg_world *world = list->world;
    if (!(list->tree->options & EG_OPTION_CASCADE) || !list->count) return EG_OK;
    if (!eg_reserve_dying(world, list->tree, list->count))
        return eg_fail_memory(world, list->change->call, list->change->parent);
    uint32_t flags = eg_mark_all_dying(world, list->change->children, list->count);
    return eg_destroy_marked(world, list->change->call, flags, NULL);
}

static eg_status insert_children(eg_world *world, const children_command *change) {
    edit list;
    eg_status status = read_list(world, change, &list);
    if (!list.tree) return status;
    if (!list.parent) return orphan(&list);
    status = prepare(&list);
    return status ? status : commit(&list, follower(&list, change->position));
}

static eg_status replace_children(eg_world *world, const children_command *change) {
    edit list;
    eg_status status = read_list(world, change, &list);
    if (!list.tree) return status;
    if (!list.parent) return orphan(&list);
    status = prepare(&list);
    if (status) return status;
    return list_others(&list) ? commit(&list, 0) : eg_fail_memory(world, change->call, change->parent);
}

static eg_status remove_children(eg_world *world, const children_command *change) {
    edit list;
    eg_status status = read_list(world, change, &list);
    if (!list.tree || !list.parent) return status;
    uint32_t dropped = 0;
    for (size_t i = 0; i < list.count; i++)
        if (entry_at(&list, i)[OLD_PARENT] == list.parent)
            world->scratch.items[dropped++] = entry_at(&list, i)[CHILD];
    world->scratch.count = dropped;
    list.count = 0;
    return commit(&list, 0);
}

static void apply_edits(eg_world *world, eg_batch *batch) {
    for (const children_command *command; (command = eg_take_command(batch));) {
        command->change(world, command);
        eg_reclaim(&world->storage);
    }
}

static const eg_change_kind edit_kind = {"children", apply_edits, NULL, false};

static eg_status enqueue(eg_world *world, children_command change) {
    size_t size = change.count * sizeof(eg_entity);
    void *copy = size ? eg_queue_allocate(world, size, sizeof(eg_entity)) : NULL;
    eg_request request = eg_typed_request(&edit_kind, change.type, 0, sizeof change, NULL);
    children_command *command = size && !copy ? NULL : eg_enqueue(world, request);
    if (!command) return eg_fail_memory(world, change.call, change.parent);
    if (size) change.children = memcpy(copy, change.children, size);
    *command = change;
    return EG_OK;
}

static eg_status submit(eg_world *world, eg_status (*change)(eg_world *, const children_command *),
                        const char *verb, const eg_type *type, eg_entity parent, size_t position,
                        const eg_entity *children, size_t count) {
    eg_call call = eg_typed_call(type, verb);
    eg_status status = eg_require_type(world, call, type, true);
    if (!status) status = eg_require_alive(world, call, parent);
    if (status) return status;
    if (count && !children) return eg_fail(world, EG_ERR_INVALID, call, "the list of children is NULL");
    if (count > EG_MAX_ENTITIES || count > SIZE_MAX / sizeof *children)
        return eg_fail(world, EG_ERR_LIMIT, call,
                       "more children are listed than the %u entities that a world can hold",
                       EG_MAX_ENTITIES);
    for (size_t i = 0; !status && i < count; i++) status = eg_require_alive(world, call, children[i]);
    if (status) return status;
    children_command command = {change, call, type, parent, children, count, position};
    return world->main.depth ? enqueue(world, command) : eg_finish_call(world, change(world, &command));
}

eg_status eg_tree_add_children(eg_world *world, const eg_type *type, eg_entity parent,
                               const eg_entity *children, size_t count) {
    return submit(world, insert_children, "add_children", type, parent, SIZE_MAX, children, count);
}

eg_status eg_tree_insert_children(eg_world *world, const eg_type *type, eg_entity parent, size_t index,
                                  const eg_entity *children, size_t count) {
    return submit(world, insert_children, "insert_children", type, parent, index, children, count);
}

eg_status eg_tree_replace_children(eg_world *world, const eg_type *type, eg_entity parent,
                                   const eg_entity *children, size_t count) {
    return submit(world, replace_children, "replace_children", type, parent, 0, children, count);
}

eg_status eg_tree_remove_children(eg_world *world, const eg_type *type, eg_entity parent,
                                  const eg_entity *children, size_t count) {
    return submit(world, remove_children, "remove_children", type, parent, 0, children, count);
}

eg_status eg_tree_clear_children(eg_world *world, const eg_type *type, eg_entity parent) {
    return submit(world, replace_children, "clear_children", type, parent, 0, NULL, 0);
}

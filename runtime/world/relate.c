/* Relating. A batch's `id` is the relation, and its `type` is NULL if that is an entity that serves as a
 * kind. */
#include "world/destroy.h"
#include "world/link.h"

static bool relate_again(eg_world *world, eg_relation *relation, uint32_t from, uint32_t to,
                         const void *value) {
    eg_found_pair pair;
    if (!eg_pair_find(relation, from, to, &pair)) return false;
    if (eg_is_symmetric(relation)) eg_pair_turn(relation, &pair);
    if (!value) return true;
    eg_value_drop(relation->type, pair.value);
    eg_copy_value(pair.value, value, relation->value_size);
    eg_pair_stamp(relation, from, to, world->storage.tick);
    eg_notify_pair(world, EG_SET, relation, pair, 0);
    return true;
}

/* `store` is the relation's, as a constant. */
EG_INLINE eg_status relate_in(eg_world *world, eg_relation *relation, eg_store store, uint32_t from,
                              uint32_t to, const void *value) {
    eg_pair_ref ref = eg_pair_ref_in(relation, store, from, to);
    if ((store == EG_STORE_ARCHETYPES || EG_UNLIKELY(eg_ref_pair_id(&ref) != EG_NO_PAIR)) &&
        relate_again(world, relation, from, to, value))
        return EG_OK;
    eg_pair_effects effects;
    eg_status status = eg_make_pair(world, &ref, value, &effects);
    if (EG_LIKELY(!status)) eg_announce_pair(world, &ref, &effects);
    return status;
}

/* Both ends are alive. */
static eg_status relate(eg_world *world, const eg_change_kind *kind, eg_relation *relation, eg_entity from,
                        eg_entity to, const void *value) {
    uint32_t source = eg_index_of(from);
    uint32_t target = eg_index_of(to);
    eg_status status = EG_OK;
    if (EG_LIKELY(relation->store == EG_STORE_GRAPH))
        status = relate_in(world, relation, EG_STORE_GRAPH, source, target, value);
    else if (relation->store == EG_STORE_TREE)
        status = relate_in(world, relation, EG_STORE_TREE, source, target, value);
    else
        status = relate_in(world, relation, EG_STORE_ARCHETYPES, source, target, value);
    if (EG_LIKELY(!status)) return EG_OK;
    eg_drop_refused(relation->type, value);
    return eg_fail_pair(world, status, eg_call_of(kind, relation->type), from, relation->id, to);
}

/* Tells why a call cannot go on: its type, one of its ends, or else memory. */
EG_COLD static eg_status refuse(eg_world *world, const eg_change_kind *kind, const eg_type *type,
                                eg_pair_command pair, const void *value) {
    eg_drop_refused(type, value);
    eg_call call = eg_call_of(kind, type);
    eg_status status = type ? eg_require_type(world, call, type, true) : EG_OK;
    if (!status) status = eg_require_alive(world, call, pair.from);
    if (!status) status = eg_require_alive(world, call, pair.to);
    return status ? status : eg_fail_memory(world, call, pair.from);
}

static void apply_relates(eg_world *world, eg_batch *batch) {
    const eg_type *type = batch->type;
    bool has_kind = type || eg_is_alive(world, batch->id);
    eg_relation *relation = NULL;
    for (const eg_pair_command *pair; (pair = eg_take_command(batch));) {
        const void *value = eg_command_value(batch, pair);
        uint32_t from = eg_living_index(&world->storage, pair->from);
        if (EG_UNLIKELY(!from || !has_kind || !eg_is_alive(world, pair->to))) {
            eg_drop_refused(type, value);
            if (from && type && type->options & EG_OPTION_CASCADE)
                eg_destroy_now(world, eg_call_of(batch->kind, type), from, NULL);
        } else if (EG_LIKELY(relation) || (relation = eg_relation_for(world, batch->id))) {
            eg_prefetch_pairs(batch, relation, relation->store);
            relate(world, batch->kind, relation, pair->from, pair->to, value);
        } else {
            refuse(world, batch->kind, type, *pair, value);
        }
        eg_reclaim(&world->storage);
    }
}

static const eg_change_kind relate_kind = {"relate", apply_relates, eg_discard_value, false};
static const eg_change_kind relate_id_kind = {"relate", apply_relates, eg_discard_value, true};

EG_NOINLINE static eg_status enqueue(eg_world *world, const eg_change_kind *kind, const eg_type *type,
                                     eg_entity id, eg_pair_command pair, const void *value) {
    if (type && !eg_is_registered(world, type)) return refuse(world, kind, type, pair, value);
    if (type) eg_note_access(world, type, true);
    eg_pair_command *command = eg_enqueue(world, eg_typed_request(kind, type, id, sizeof pair, value));
    if (!command) return refuse(world, kind, type, pair, value);
    *command = pair;
    return EG_OK;
}

eg_status eg_relation_relate(eg_world *world, const eg_type *type, eg_entity from, eg_entity to,
                             void *value) {
    eg_pair_command pair = {from, to};
    eg_relation *relation = eg_relation_at_once(world, type, from, to);
    if (!eg_is_alive(world, from) || !eg_is_alive(world, to))
        return refuse(world, &relate_kind, type, pair, value);
    if (!world->main.depth) {
        return relation ? eg_finish_call(world, relate(world, &relate_kind, relation, from, to, value))
                        : refuse(world, &relate_kind, type, pair, value);
    }
    eg_queue *queue = eg_likely_queue(world);
    eg_pair_command *command = eg_join_batch(queue, &relate_kind, type);
    if (!command) return enqueue(world, &relate_kind, type, type->id, pair, value);
    *command = pair;
    if (value) eg_put_value(queue, command, value, type->size);
    return EG_OK;
}

eg_status eg_relate(eg_world *world, eg_entity from, eg_entity relation, eg_entity to,
                    const void *value_or_null) {
    const eg_change_kind *kind = &relate_id_kind;
    const eg_type *type = NULL;
    if (!world) return eg_fail_no_world(EG_CALL("relate"));
    eg_status status = eg_require_id(world, EG_CALL("relate"), relation, EG_ROLE_RELATION, &type);
    if (status) return status;
    const void *value = type && type->size ? value_or_null : NULL;
    eg_pair_command pair = {from, to};
    if (!eg_is_alive(world, from) || !eg_is_alive(world, to)) return refuse(world, kind, type, pair, value);
    if (world->main.depth) return enqueue(world, kind, type, relation, pair, value);

    eg_value_buffer room;
    const void *copy = value ? eg_stash_value(world, type, value, &room) : NULL;
    eg_relation *found = value && !copy ? NULL : eg_relation_for(world, relation);
    return found ? eg_finish_call(world, relate(world, kind, found, from, to, copy))
                 : refuse(world, kind, type, pair, value);
}

/* Copying a world: every part reserves, and then every part copies, which cannot fail. */
#include "transfer/copy.h"

#include "relations/copy.h"
#include "storage/copy.h"
#include "storage/id_index.h"
#include "storage/sparse.h"
#include "storage/tracker.h"
#include "transfer/checks.h"
#include "world/messages.h"

static bool check_types(const eg_world *to, const eg_world *from, eg_failure *failure) {
    for (uint32_t i = 0; i < from->storage.types.count; i++) {
        const eg_registered *registered = from->storage.types.items[i];
        const eg_type *type = registered->type;
        if (!eg_check_receives(failure, to, type)) return false;
        if (!type->internal.drop) continue;
        bool has_values = registered->resource || (registered->relation && registered->relation->count) ||
                          (registered->sparse && registered->sparse->count) ||
                          eg_rows_with(&from->storage, type->id);
        if (has_values && !eg_check_copies(failure, type)) return false;
    }
    return true;
}

/* The source's state of the same system, or one that has never run. It is mostly in the same place. */
static const eg_system_state *same_system(const eg_world *from, const eg_system_state *state,
                                          uint32_t place) {
    static const eg_system_state never_run = {0};
    for (uint32_t i = 0; i < from->systems.count; i++) {
        const eg_system_state *other = from->systems.items[(place + i) % from->systems.count];
        if (other->system == state->system || (strcmp(other->system->name, state->system->name) == 0 &&
                                               strcmp(other->module->name, state->module->name) == 0))
            return other;
    }
    return &never_run;
}

/* Makes room for what one system's queries remember, or those outside systems. */
static bool reserve_runs(eg_world *to, const eg_world *from, eg_words *last_runs, const eg_words *their_runs,
                         eg_tracker **trackers, const eg_tracker *their_trackers) {
    return (!from->tracking || from->tracking->reserve_copy(to, trackers, their_trackers)) &&
           (!their_runs->count ||
            eg_words_cover(eg_allocator_of(to), last_runs, 64 * (size_t)to->changed_query_count));
}

/* The two worlds may number their `changed` queries differently. */
static void copy_last_runs(const eg_world *to, const eg_world *from, eg_words *last_runs,
                           const eg_words *source) {
    eg_words_clear(last_runs);
    for (uint32_t i = 0; source->count && i < to->caches.count; i++) {
        const eg_query_cache *cache = to->caches.items[i];
        const eg_query_cache *other = cache->changed_index == EG_NO_CHANGED_INDEX
                                          ? NULL
                                          : eg_map_pointer(&from->caches_by_id, cache->query->id);
        if (other) last_runs->words[cache->changed_index] = eg_word_at(source, other->changed_index);
    }
}

/* The source's mailbox for the same message, or an empty one. */
static eg_mailbox mailbox_in(const eg_world *from, const eg_mailbox *mailbox) {
    const eg_registered *source = eg_registered_as(&from->storage, mailbox->type->id);
    return source && source->mailbox ? *source->mailbox : (eg_mailbox){.type = mailbox->type};
}

static bool reserve_messages(eg_world *to, const eg_world *from) {
    for (uint32_t i = 0; i < to->storage.types.count; i++) {
        eg_mailbox *mailbox = to->storage.types.items[i]->mailbox;
        if (!mailbox) continue;
        eg_mailbox source = mailbox_in(from, mailbox);
        if (!eg_mailbox_reserve_copy(eg_allocator_of(to), mailbox, &source)) return false;
    }
    return true;
}

static void copy_messages(eg_world *to, const eg_world *from) {
    for (uint32_t i = 0; i < to->storage.types.count; i++) {
        eg_mailbox *mailbox = to->storage.types.items[i]->mailbox;
        if (!mailbox) continue;
        eg_mailbox source = mailbox_in(from, mailbox);
        eg_mailbox_copy(mailbox, &source);
    }
}

static bool reserve_own_parts(eg_world *to, const eg_world *from) {
    for (uint32_t i = 0; i < to->systems.count; i++) {
        eg_system_state *state = to->systems.items[i];
        const eg_system_state *other = same_system(from, state, i);
        if (!reserve_runs(to, from, &state->last_runs, &other->last_runs, &state->trackers, other->trackers))
            return false;
    }
    return reserve_runs(to, from, &to->last_runs, &from->last_runs, &to->trackers, from->trackers) &&
           reserve_messages(to, from) &&
           eg_array_reserve(eg_allocator_of(to), &to->dying, from->relations.cascade_pairs + 2) &&
           eg_names_reserve_copy(eg_allocator_of(to), &to->names, &from->names);
}

static void copy_system(eg_world *to, const eg_world *from, eg_system_state *state,
                        const eg_system_state *other) {
    if (to->tracking) to->tracking->copy(state->trackers, other->trackers);
    copy_last_runs(to, from, &state->last_runs, &other->last_runs);
    for (size_t i = 0; i < state->turn_count; i++) {
        const eg_turn *turn = eg_turn_of(other, state->system->receives[i]->id);
        state->turns[i] = turn ? *turn : (eg_turn){0};
    }
}

static void copy_own_parts(eg_world *to, const eg_world *from) {
    eg_trackers_mark_all(&to->storage);
    for (uint32_t i = 0; i < to->systems.count; i++)
        copy_system(to, from, to->systems.items[i], same_system(from, to->systems.items[i], i));
    if (to->tracking) to->tracking->copy(to->trackers, from->trackers);
    copy_last_runs(to, from, &to->last_runs, &from->last_runs);
    copy_messages(to, from);
    eg_names_copy(&to->names, &from->names);
}

bool eg_copy_reserve(eg_world *to, const eg_world *from) {
    if (!reserve_own_parts(to, from)) return false;
    if (eg_storage_reserve_copy(&to->storage, &from->storage, &to->scratch) &&
        eg_relations_reserve_copy(&to->relations, &from->relations))
        return true;
    eg_storage_cancel_copy(&to->storage, &to->scratch);
    return false;
}

void eg_copy_commit(eg_world *to, const eg_world *from) {
    bool renumbered =
        eg_storage_copy(&to->storage, &from->storage, &to->scratch, eg_relations_have_tables(&to->relations));
    for (uint32_t i = 0; renumbered && i < to->caches.count; i++) eg_cache_forget_lists(to->caches.items[i]);
    eg_relations_copy(&to->relations, &from->relations);
    copy_own_parts(to, from);
}

eg_status eg_world_copy(eg_world *to, eg_world *from) {
    eg_call call = EG_CALL("world_copy");
    eg_status status = eg_require_both_idle(to, from, call);
    if (status || to == from) return status;
    eg_failure failure = {0};
    if (!check_types(to, from, &failure) || !eg_check_memory(&failure, eg_copy_reserve(to, from)))
        return eg_fail_transfer(to, call, &failure);

    eg_copy_commit(to, from);
    return EG_OK;
}

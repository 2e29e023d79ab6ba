/* Who has received which messages. A system's state has an eg_turn for each message that it receives. */
#ifndef EG_WORLD_MESSAGES_H
#define EG_WORLD_MESSAGES_H

#include "storage/mailbox.h"
#include "world/state.h"

static inline eg_mailbox *eg_mailbox_of(const eg_world *world, const eg_type *type) {
    return eg_registered_as(&world->storage, type->id)->mailbox;
}

/* The system's turn has come, whether it runs or not: it uses up what has been sent since its last. */
static inline void eg_receive_messages(const eg_world *world, eg_system_state *state) {
    for (size_t i = 0; i < state->turn_count; i++) {
        const eg_mailbox *mailbox = eg_mailbox_of(world, state->system->receives[i]);
        eg_turn *turn = &state->turns[i];
        *turn = (eg_turn){turn->end > mailbox->oldest ? turn->end : mailbox->oldest, mailbox->end};
    }
}

/* NULL unless the system receives that message. */
static inline const eg_turn *eg_turn_of(const eg_system_state *state, eg_entity message) {
    for (size_t i = 0; i < state->turn_count; i++)
        if (state->system->receives[i]->id == message) return &state->turns[i];
    return NULL;
}

#endif

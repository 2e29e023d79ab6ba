/* Internal: sending and reading messages. Not for programs; may change in any release. */
#ifndef ECSGEN_DETAIL_MESSAGES_H
#define ECSGEN_DETAIL_MESSAGES_H

#include <ecsgen/detail/loops.h>

#include <string.h>

EG_BEGIN_C

EG_API eg_status eg_message_send(eg_world *world, const eg_type *type, const void *value);

/* The cursor's `items` are all the messages, `*count` of them. */
EG_API eg_cursor *eg_open_messages(eg_world *world, const eg_type *type, size_t *count);

/* Room for a message right after another of its type in the queue, or NULL. `size` is the type's. */
EG_INLINE void *eg_room_for_message(eg_world *world, const eg_type *type, size_t size) {
    if (EG_UNLIKELY(!world)) return NULL;
    eg_open_batch *batch = eg_head_of(world)->open_batch;
    char *room = batch->next;
    if (EG_UNLIKELY(batch->subject != type || size > (size_t)(batch->end - room))) return NULL;
    batch->next = room + size;
    return room;
}

#define EG_ASSERT_FRAMES(frames) \
    _Static_assert((frames) + 1 > 0 && (frames) <= 999999999, "keep takes from 0 to 999999999 frames")

typedef struct {
    eg_loop loop;
    const void *messages;
    bool started;
} eg_message_loop;

EG_INLINE eg_message_loop eg_message_loop_over(eg_world *world, const eg_type *type) {
    size_t count = 0;
    eg_message_loop it = {eg_loop_over(eg_open_messages(world, type, &count)), NULL, false};
    it.loop.count = count;
    if (count) it.messages = it.loop.cursor->items;
    return it;
}

/* There is one batch. */
EG_INLINE bool eg_message_loop_fetch(eg_message_loop *it) {
    bool is_first = !it->started;
    it->started = true;
    return is_first;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a name. */
#define EG_EACH_MESSAGE(Message, message, world, type)                                                \
    EG_LOOP_SCOPE(eg_message_loop, message, eg_message_loop_over(world, type), eg_message_loop_fetch) \
    for (Message const *message;                                                                      \
         eg_loop_of_##message.loop.index < eg_loop_of_##message.loop.count &&                         \
         (message = (Message const *)eg_loop_of_##message.messages + eg_loop_of_##message.loop.index, \
         (void)message, true);                                                                        \
         eg_loop_of_##message.loop.index++)
/* NOLINTEND(bugprone-macro-parentheses) */

EG_END_C

#endif

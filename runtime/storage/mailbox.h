/* The messages of one type, oldest first. Each has a number, which counts all that were ever sent. */
#ifndef EG_STORAGE_MAILBOX_H
#define EG_STORAGE_MAILBOX_H

#include "base/array.h"

#include <ecsgen/reflect.h>

/* The messages before `end` were sent no later than this frame. */
typedef struct {
    uint64_t frame, end;
} eg_frame_mark;

/* base <= oldest <= frame_start <= end */
typedef struct eg_mailbox {
    const eg_type *type;
    char *values;
    size_t capacity;      /* in messages */
    uint64_t base;        /* the number of values[0] */
    uint64_t oldest;      /* that can still be received */
    uint64_t frame_start; /* the first since the last eg_frame_end */
    uint64_t end;
    uint64_t frame;
    EG_ARRAY(eg_frame_mark) marks; /* one for each earlier frame that has messages from `oldest` on */
} eg_mailbox;

static inline char *eg_message_at(const eg_mailbox *mailbox, uint64_t number) {
    return mailbox->values + (size_t)(number - mailbox->base) * mailbox->type->size;
}

/* Appends all, or none if memory runs out. */
bool eg_mailbox_append(const eg_allocator *allocator, eg_mailbox *mailbox, const void *values, size_t count);

/* Forgets what is too old, and all before `first_wanted`, which no receiver waits for. Needs no memory. */
void eg_mailbox_end_frame(eg_mailbox *mailbox, uint64_t first_wanted);

/* Makes room for what `from` holds; and then replaces the mailbox's messages with that. */
bool eg_mailbox_reserve_copy(const eg_allocator *allocator, eg_mailbox *to, const eg_mailbox *from);
void eg_mailbox_copy(eg_mailbox *to, const eg_mailbox *from);

void eg_mailbox_trim(const eg_allocator *allocator, eg_mailbox *mailbox);

static inline void eg_mailbox_free(const eg_allocator *allocator, eg_mailbox *mailbox) {
    eg_release(allocator, mailbox->values, mailbox->capacity * mailbox->type->size);
    eg_array_free(allocator, &mailbox->marks);
    eg_release(allocator, mailbox, sizeof *mailbox);
}

#endif

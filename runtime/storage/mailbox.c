#include "storage/mailbox.h"

#include <string.h>

static bool resize(const eg_allocator *allocator, eg_mailbox *mailbox, size_t capacity) {
    const eg_type *type = mailbox->type;
    size_t size = 0;
    char *values = NULL;
    if (!eg_size_of(capacity, type->size, &size)) return false;
    if (size)
        values = eg_resize(allocator, mailbox->values, mailbox->capacity * type->size, size, type->alignment);
    else
        eg_release(allocator, mailbox->values, mailbox->capacity * type->size);
    if (size && !values) return false;
    mailbox->values = values;
    mailbox->capacity = capacity;
    return true;
}

/* With room for one more mark, that of the present frame. */
static bool reserve(const eg_allocator *allocator, eg_mailbox *mailbox, size_t count, size_t mark_count) {
    return (count <= mailbox->capacity ||
            resize(allocator, mailbox, eg_next_capacity(mailbox->capacity, count))) &&
           eg_array_reserve(allocator, &mailbox->marks, mark_count + 1);
}

bool eg_mailbox_append(const eg_allocator *allocator, eg_mailbox *mailbox, const void *values, size_t count) {
    if (!reserve(allocator, mailbox, (size_t)(mailbox->end - mailbox->base) + count, mailbox->marks.count))
        return false;
    memcpy(eg_message_at(mailbox, mailbox->end), values, count * mailbox->type->size);
    mailbox->end += count;
    return true;
}

static size_t bytes_waiting(const eg_mailbox *mailbox) {
    return (size_t)(mailbox->end - mailbox->oldest) * mailbox->type->size;
}

static void move_to_front(eg_mailbox *mailbox) {
    if (bytes_waiting(mailbox))
        memmove(mailbox->values, eg_message_at(mailbox, mailbox->oldest), bytes_waiting(mailbox));
    mailbox->base = mailbox->oldest;
}

void eg_mailbox_end_frame(eg_mailbox *mailbox, uint64_t first_wanted) {
    eg_frame_mark *marks = mailbox->marks.items;
    if (mailbox->end > mailbox->frame_start)
        marks[mailbox->marks.count++] = (eg_frame_mark){mailbox->frame, mailbox->end};
    mailbox->frame_start = mailbox->end;
    mailbox->frame++;

    if (first_wanted > mailbox->oldest) mailbox->oldest = first_wanted;
    uint32_t gone = 0;
    for (; gone < mailbox->marks.count; gone++) {
        if (marks[gone].end <= mailbox->oldest) continue;
        if (mailbox->frame - marks[gone].frame <= mailbox->type->internal.keep) break;
        mailbox->oldest = marks[gone].end;
    }
    mailbox->marks.count -= gone;
    if (gone) memmove(marks, marks + gone, mailbox->marks.count * sizeof *marks);
    /* Only once as many have gone as would move, so that the cost for each message is constant. */
    if (mailbox->oldest - mailbox->base >= mailbox->end - mailbox->oldest) move_to_front(mailbox);
}

bool eg_mailbox_reserve_copy(const eg_allocator *allocator, eg_mailbox *to, const eg_mailbox *from) {
    return from->end == from->oldest ||
           reserve(allocator, to, (size_t)(from->end - from->oldest), from->marks.count);
}

void eg_mailbox_copy(eg_mailbox *to, const eg_mailbox *from) {
    to->base = to->oldest = from->oldest;
    to->frame_start = from->frame_start;
    to->end = from->end;
    to->frame = from->frame;
    to->marks.count = from->marks.count;
    if (!bytes_waiting(from)) return;
    memcpy(to->values, eg_message_at(from, from->oldest), bytes_waiting(from));
    for (uint32_t i = 0; i < from->marks.count; i++) to->marks.items[i] = from->marks.items[i];
}

void eg_mailbox_trim(const eg_allocator *allocator, eg_mailbox *mailbox) {
    move_to_front(mailbox);
    resize(allocator, mailbox, (size_t)(mailbox->end - mailbox->oldest));
    if (mailbox->end == mailbox->oldest) eg_array_free(allocator, &mailbox->marks);
}

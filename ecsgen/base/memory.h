/* The generator runs once and exits, so all that it allocates lives until memory_release().
 * Running out of memory ends the program with a message, before any output is touched. */
#ifndef ECSGEN_BASE_MEMORY_H
#define ECSGEN_BASE_MEMORY_H

#include <stddef.h>

/* Zeroed, and aligned for any type. */
void *memory_alloc(size_t size);
void memory_release(void);

#define NEW(T) ((T *)memory_alloc(sizeof(T)))
#define NEW_ARRAY(T, count) ((T *)memory_alloc(sizeof(T) * (count)))
#define COUNT_OF(array) (sizeof(array) / sizeof(*(array)))

/* A growing array; all zeros is empty. A push may move the items. */
#define LIST(T)                 \
    struct {                    \
        T *items;               \
        size_t count, capacity; \
    }

/* LIST_PUSH(list, value). The list is evaluated more than once, and the value must not change it. */
#define LIST_PUSH(list, ...)                                                                            \
    ((list).items = list_make_room((list).items, (list).count, &(list).capacity, sizeof *(list).items), \
     (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)

void *list_make_room(void *items, size_t count, size_t *capacity, size_t item_size);

typedef LIST(const char *) StringList;

#endif

/* Apart from memory.c, because runtime/search takes this file and has a memory_alloc of its own. */
#include "base/memory.h"

#include <string.h>

void *list_make_room(void *items, size_t count, size_t *capacity, size_t item_size) {
    if (count < *capacity) return items;
    *capacity = count ? 2 * count : 4;
    void *grown = memory_alloc(*capacity * item_size);
    if (count) memcpy(grown, items, count * item_size);
    return grown;
}

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>

typedef union Block {
    union Block *previous;
    long double alignment; /* MSVC has no max_align_t */
} Block;

static Block *newest_block;

/* One calloc for each request, so that AddressSanitizer sees every overrun. */
void *memory_alloc(size_t size) {
    Block *block = calloc(1, sizeof(Block) + size);
    if (!block) {
        (void)fputs("ecsgen: error: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    block->previous = newest_block;
    newest_block = block;
    return block + 1;
}

void memory_release(void) {
    while (newest_block) {
        Block *previous = newest_block->previous;
        free(newest_block);
        newest_block = previous;
    }
}

/* The generator's memory_alloc, on a world's allocator. */
#include "base/platform.h"
#include "search/translate.h"

#include <setjmp.h>
#include <string.h>

enum { BLOCK_ALIGNMENT = 16 };

struct eg_pool_block {
    _Alignas(BLOCK_ALIGNMENT) eg_pool_block *previous;
    size_t size;
};

typedef struct {
    const eg_world *world;
    eg_pool_block **blocks;
    jmp_buf out_of_memory;
} pool_user;

/* Set only for the length of eg_run_in_pool. */
static EG_THREAD_LOCAL pool_user *user_of_this_thread;

void *memory_alloc(size_t size) {
    pool_user *user = user_of_this_thread;
    size += sizeof(eg_pool_block);
    eg_pool_block *block = eg_access_resize(user->world, NULL, 0, size, BLOCK_ALIGNMENT);
    if (!block) longjmp(user->out_of_memory, 1);
    memset(block, 0, size);
    *block = (eg_pool_block){*user->blocks, size};
    *user->blocks = block;
    return block + 1;
}

bool eg_run_in_pool(const eg_world *world, eg_pool_block **blocks, void (*work)(void *context),
                    void *context) {
    pool_user user = {.world = world, .blocks = blocks};
    user_of_this_thread = &user;
    if (setjmp(user.out_of_memory)) {
        user_of_this_thread = NULL;
        return false;
    }
    work(context);
    user_of_this_thread = NULL;
    return true;
}

void eg_free_pool(const eg_world *world, eg_pool_block *blocks) {
    while (blocks) {
        eg_pool_block *previous = blocks->previous;
        eg_access_resize(world, blocks, blocks->size, 0, BLOCK_ALIGNMENT);
        blocks = previous;
    }
}

/* `order by`, beside collecting the rows and calling qsort. Some sprites jump before each pass. */
#include "driver.h"
#include "sorting.ecs.h"

#include <stdlib.h>

enum { BY_QSORT = 1, ALL_MOVE = 2, LAYERS = 8 };

static uint64_t after_drawing(uint64_t sum, const Sprite *sprite, const Footing *at) {
    return 3 * sum + (uint64_t)sprite->layer + (uint64_t)(int)at->y;
}

void draw_in_order(eg_world *world) {
    uint64_t sum = batch.sum;
    Drawn_each(world, row) sum = after_drawing(sum, row.sprite, row.at);
    batch.sum = sum;
}

static int compare_sprites(const void *left, const void *right) {
    const Sprites *a = left, *b = right;
    if (a->sprite->layer != b->sprite->layer) return a->sprite->layer < b->sprite->layer ? -1 : 1;
    return (a->at->y < b->at->y) - (a->at->y > b->at->y);
}

void sort_and_draw(eg_world *world) {
    size_t count = 0;
    Sprites *rows = Sprites_collect(world, &count);
    qsort(rows, count, sizeof *rows, compare_sprites);
    uint64_t sum = batch.sum;
    for (size_t i = 0; i < count; i++) sum = after_drawing(sum, rows[i].sprite, rows[i].at);
    batch.sum = sum;
}

static Result draw(uint32_t size, int how) {
    eg_world *world = game_world();
    require(sorting_register(world) == EG_OK, "sorting_register failed");
    eg_entity *sprites = ARRAY(eg_entity, size);
    uint64_t seed = 0;
    for (uint32_t i = 0; i < size; i++) {
        Sprite_set(world, sprites[i] = eg_create(world), (Sprite){(int)(mix(seed++) % LAYERS)});
        Footing_set(world, sprites[i], (Footing){0, (float)(mix(seed++) % MILLION) / 100});
    }
    TIMED_PASSES {
        for (uint32_t i = 0; i < size; i += how & ALL_MOVE ? 1 : 100)
            Footing_mut(world, sprites[i])->y = (float)(mix(seed++) % MILLION) / 100;
        eg_run_schedule(world, how & BY_QSORT ? "by_qsort" : "by_clause");
        eg_frame_end(world);
    }
    return per_operation(size, batch.sum);
}

static const Case cases[] = {
    {"order_by", "clause", draw, 0},
    {"order_by", "qsort", draw, BY_QSORT},
    {"order_by_shuffled", "clause", draw, ALL_MOVE},
    {"order_by_shuffled", "qsort", draw, ALL_MOVE | BY_QSORT},
};
OFFER(cases)

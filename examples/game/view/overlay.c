/* The score, the gauges, the inventory and the statistics. */
#include "font.h"
#include "rules/rules.h"
#include "view.h"

enum { MARGIN = 18, MIDDLE = ARENA_WIDTH / 2, BOTTOM = ARENA_HEIGHT - MARGIN };
enum {
    BRIGHT = 0xF2F6FF,
    DIM = 0x8793BD,
    PANEL = 0x02030A,
    GOOD = 0x6BFF8E,
    BAD = 0xFF5F6B,
    PAST = 0x4FB8FF
};

static void draw_score(Canvas *canvas, const Progress *progress, int best) {
    write_text(canvas, (Pen){4, BRIGHT, ALIGN_LEFT}, MARGIN, MARGIN, "%06d", progress->score);
    write_text(canvas, (Pen){2, DIM, ALIGN_LEFT}, MARGIN, MARGIN + 38, "wave %d  best %d", progress->wave,
               best);
}

static void draw_gauge(Canvas *canvas, int y, const char *label, float level, uint32_t colour) {
    enum { LEFT = MARGIN + 82, CELLS = 20, CELL = 8 };
    write_text(canvas, (Pen){2, DIM, ALIGN_LEFT}, MARGIN, y, "%s", label);
    for (int i = 0; i < CELLS; i++)
        canvas_box(canvas, LEFT + i * CELL, y, CELL - 2, 14, colour, (float)i < level * CELLS ? 0.9F : 0.15F);
}

static void draw_inventory(Canvas *canvas, eg_world *world) {
    enum { SIZE = 48, GAP = 8 };
    for (int slot = 1; slot <= INVENTORY_SLOTS; slot++) {
        int left = ARENA_WIDTH - MARGIN + GAP - (INVENTORY_SLOTS + 1 - slot) * (SIZE + GAP),
            top = BOTTOM - SIZE;
        canvas_box(canvas, left, top, SIZE, SIZE, DIM, 0.4F);
        canvas_box(canvas, left + 1, top + 1, SIZE - 2, SIZE - 2, PANEL, 0.85F);
        const Item *item = Item_get(world, item_in_slot(world, slot));
        if (item) draw_item(canvas, item->kind, vec(left + 0.5F * SIZE, top + 0.5F * SIZE));
        write_text(canvas, (Pen){1, BRIGHT, ALIGN_LEFT}, left + 4, top + 4, "%d", slot);
    }
}

static void draw_statistics(Canvas *canvas, eg_world *world, const Status *status) {
    eg_stats stats = eg_world_stats(world);
    const struct {
        const char *label;
        double value;
        int decimals;
    } lines[] = {
        {"frame ms", status->frame_ms, 2},       {"step ms", status->step_ms, 2},
        {"draw ms", status->draw_ms, 2},         {"threads", status->threads, 0},
        {"entities", (double)stats.entities, 0}, {"archetypes", (double)stats.archetypes, 0},
        {"pairs", (double)stats.pairs, 0},       {"memory kb", (double)stats.bytes / 1000, 0},
    };
    enum {
        COUNT = sizeof lines / sizeof *lines,
        WIDTH = 128,
        LINE = 12,
        LEFT = ARENA_WIDTH - MARGIN - WIDTH
    };
    canvas_box(canvas, LEFT, MARGIN, WIDTH, COUNT * LINE + 11, PANEL, 0.6F);
    for (int i = 0; i < COUNT; i++) {
        int y = MARGIN + 8 + i * LINE;
        write_text(canvas, (Pen){1, DIM, ALIGN_LEFT}, LEFT + 8, y, "%s", lines[i].label);
        write_text(canvas, (Pen){1, BRIGHT, ALIGN_RIGHT}, LEFT + WIDTH - 8, y, "%.*f", lines[i].decimals,
                   lines[i].value);
    }
}

static void draw_banner(Canvas *canvas, uint32_t colour, const char *title, const char *advice) {
    canvas_box(canvas, 0, 140, ARENA_WIDTH, 104, PANEL, 0.55F);
    write_text(canvas, (Pen){6, colour, ALIGN_CENTRE}, MIDDLE, 156, "%s", title);
    write_text(canvas, (Pen){2, BRIGHT, ALIGN_CENTRE}, MIDDLE, 214, "%s", advice);
}

static void draw_messages(Canvas *canvas, eg_world *world, const Status *status) {
    if (status->rewinding) {
        for (int y = 0; y < ARENA_HEIGHT; y += 4) canvas_box(canvas, 0, y, ARENA_WIDTH, 1, PAST, 0.13F);
        write_text(canvas, (Pen){4, PAST, ALIGN_CENTRE}, MIDDLE, 60, "rewind");
    } else if (status->paused) {
        draw_banner(canvas, PAST, "paused", "p: go on");
    } else if (is_lost(world)) {
        draw_banner(canvas, BAD, "game over", "enter: play again   hold r: rewind");
    } else if (Progress_get(world)->wave == 0) {
        draw_banner(canvas, PAST, "tether", "arrows: fly   space: fire   swing the ball into them");
    }
    if (status->notice)
        write_text(canvas, (Pen){2, BRIGHT, ALIGN_CENTRE}, MIDDLE, MARGIN, "%s", status->notice);

    Pen small = {1, DIM, ALIGN_CENTRE};
    write_text(canvas, small, MIDDLE + 10, BOTTOM - 33,
               "arrows: fly   space: fire   1-4: use item   hold r: rewind");
    write_text(canvas, small, MIDDLE + 10, BOTTOM - 20, "f5: save   f9: load   f8: reload enemies");
    write_text(canvas, small, MIDDLE + 10, BOTTOM - 7, "p: pause   tab: statistics   esc: quit");
}

void draw_overlay(Canvas *canvas, eg_world *world, const Status *status) {
    const Hull *hull = Hull_get(world, Player_get(world)->ship);
    float health = hull ? hull->points / SHIP_POINTS : 0;
    draw_score(canvas, Progress_get(world), status->best_score);
    draw_gauge(canvas, BOTTOM - 38, "hull", health, health > 0.3F ? GOOD : BAD);
    draw_gauge(canvas, BOTTOM - 14, "rewind", status->past, PAST);
    draw_inventory(canvas, world);
    draw_messages(canvas, world, status);
    if (status->statistics) draw_statistics(canvas, world, status);
}

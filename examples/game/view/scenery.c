/* The sky behind the arena. It is drawn once, and copied for each frame. */
#include "rules/rules.h"
#include "view.h"

enum { STARS = 420, BRIGHT_STARS = 16, GRID = 60 };

void draw_scenery(Canvas *canvas) {
    canvas_box(canvas, 0, 0, ARENA_WIDTH, ARENA_HEIGHT, 0x05060F, 1);
    canvas_haze(canvas, vec(210, 170), 560, 0x1A0C30);
    canvas_haze(canvas, vec(790, 470), 520, 0x041E2C);

    for (int x = GRID; x < ARENA_WIDTH; x += GRID) canvas_box(canvas, x, 0, 1, ARENA_HEIGHT, 0x5A78FF, 0.07F);
    for (int y = GRID; y < ARENA_HEIGHT; y += GRID) canvas_box(canvas, 0, y, ARENA_WIDTH, 1, 0x5A78FF, 0.07F);

    Dice dice = {7};
    for (int i = 0; i < STARS; i++) {
        float x = roll(&dice, 0, ARENA_WIDTH - 1), y = roll(&dice, 0, ARENA_HEIGHT - 1);
        canvas_light(canvas, (int)x, (int)y, 0xC8D8FF, roll(&dice, 0.1F, 0.6F));
        if (i < BRIGHT_STARS) canvas_line(canvas, vec(x, y), vec(x, y), 1.5F, 0x7080B0);
    }
}

/* Draws the world. Nothing here changes it. */
#ifndef GAME_VIEW_H
#define GAME_VIEW_H

#include "canvas.h"
#include "game.ecs.h"

/* What the overlay tells besides the world. */
typedef struct {
    float frame_ms, step_ms, draw_ms;
    int threads, best_score;
    float past; /* how full the history is, from 0 to 1 */
    bool rewinding, paused, statistics;
    const char *notice; /* or NULL */
} Status;

void draw_scenery(Canvas *canvas);
void draw_things(Canvas *canvas, eg_world *world);
void draw_overlay(Canvas *canvas, eg_world *world, const Status *status);

void draw_shape(Canvas *canvas, Shape shape, const mat4s *matrix, uint32_t colour);
void draw_item(Canvas *canvas, ItemKind kind, vec2s at);

#endif

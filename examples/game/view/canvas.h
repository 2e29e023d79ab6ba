/* Glowing shapes, drawn in software so that a window and a screenshot look the same. Colours are 0xRRGGBB. */
#ifndef GAME_CANVAS_H
#define GAME_CANVAS_H

#include "plane.h"

#include <stdint.h>

typedef struct {
    uint8_t pixels[ARENA_HEIGHT][ARENA_WIDTH][3];
} Canvas;

/* From the first colour at 0 to the second at 1. */
uint32_t mix(uint32_t from, uint32_t to, float amount);

/* These add light. */
void canvas_light(Canvas *canvas, int x, int y, uint32_t colour, float strength);
void canvas_line(Canvas *canvas, vec2s from, vec2s to, float width, uint32_t colour);
void canvas_ring(Canvas *canvas, vec2s centre, float radius, uint32_t colour);
void canvas_haze(Canvas *canvas, vec2s centre, float radius, uint32_t colour);

/* These cover what is under them. */
void canvas_polygon(Canvas *canvas, const vec2s *corners, int count, uint32_t colour);
void canvas_box(Canvas *canvas, int left, int top, int width, int height, uint32_t colour, float opacity);

#endif

/* A picture that examples draw on and save as a PNG file. Colours are 0xRRGGBB, and y grows downward. */
#ifndef EXAMPLES_PICTURE_H
#define EXAMPLES_PICTURE_H

#include <stdbool.h>
#include <stdint.h>

enum { PICTURE_WIDTH = 640, PICTURE_HEIGHT = 400 };

typedef struct {
    uint8_t pixels[PICTURE_HEIGHT][PICTURE_WIDTH][3];
} Picture;

void picture_clear(Picture *picture, uint32_t colour);

/* (x, y) is the centre. */
void picture_box(Picture *picture, float x, float y, float half_width, float half_height, uint32_t colour);
void picture_disc(Picture *picture, float x, float y, float radius, uint32_t colour);
void picture_line(Picture *picture, float x0, float y0, float x1, float y1, uint32_t colour);

/* Says on stderr why it fails. */
bool picture_save(const Picture *picture, const char *path);

/* The FILE of `--picture FILE`, or NULL without arguments. Any others end the program with its usage. */
const char *picture_argument(int argc, char **argv);

#endif

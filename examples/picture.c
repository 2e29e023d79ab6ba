#include "picture.h"

#include "png_file.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* How far a point is outside a shape, given as four numbers; negative within it. */
typedef float Distance(float x, float y, const float shape[4]);

/* Paints a shape within its bounds, blending at the edge. */
static void paint(Picture *picture, Distance *distance, const float shape[4], const float bounds[4],
                  uint32_t colour) {
    int left = (int)fmaxf(bounds[0] - 1, 0), right = (int)fminf(bounds[2] + 1, PICTURE_WIDTH - 1);
    int top = (int)fmaxf(bounds[1] - 1, 0), bottom = (int)fminf(bounds[3] + 1, PICTURE_HEIGHT - 1);
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            float cover = fminf(fmaxf(0.5F - distance((float)x, (float)y, shape), 0), 1);
            for (int channel = 0; channel < 3; channel++) {
                uint8_t *old = &picture->pixels[y][x][channel], ink = (uint8_t)(colour >> (16 - 8 * channel));
                *old = (uint8_t)(*old + (float)(ink - *old) * cover);
            }
        }
    }
}

static float from_box(float x, float y, const float box[4]) {
    return fmaxf(fabsf(x - box[0]) - box[2], fabsf(y - box[1]) - box[3]);
}

static float from_disc(float x, float y, const float disc[4]) {
    return hypotf(x - disc[0], y - disc[1]) - disc[2];
}

static float from_line(float x, float y, const float ends[4]) {
    float dx = ends[2] - ends[0], dy = ends[3] - ends[1];
    float along = ((x - ends[0]) * dx + (y - ends[1]) * dy) / fmaxf(dx * dx + dy * dy, 1e-6F);
    along = fminf(fmaxf(along, 0), 1);
    return hypotf(x - ends[0] - along * dx, y - ends[1] - along * dy) - 0.6F;
}

void picture_clear(Picture *picture, uint32_t colour) {
    picture_box(picture, 0, 0, PICTURE_WIDTH, PICTURE_HEIGHT, colour);
}

void picture_box(Picture *picture, float x, float y, float half_width, float half_height, uint32_t colour) {
    paint(picture, from_box, (float[4]){x, y, half_width, half_height},
          (float[4]){x - half_width, y - half_height, x + half_width, y + half_height}, colour);
}

void picture_disc(Picture *picture, float x, float y, float radius, uint32_t colour) {
    paint(picture, from_disc, (float[4]){x, y, radius},
          (float[4]){x - radius, y - radius, x + radius, y + radius}, colour);
}

void picture_line(Picture *picture, float x0, float y0, float x1, float y1, uint32_t colour) {
    paint(picture, from_line, (float[4]){x0, y0, x1, y1},
          (float[4]){fminf(x0, x1), fminf(y0, y1), fmaxf(x0, x1), fmaxf(y0, y1)}, colour);
}

bool picture_save(const Picture *picture, const char *path) {
    return save_png(path, (const uint8_t *)picture->pixels, PICTURE_WIDTH, PICTURE_HEIGHT);
}

const char *picture_argument(int argc, char **argv) {
    if (argc == 1) return NULL;
    if (argc == 3 && !strcmp(argv[1], "--picture")) return argv[2];
    fprintf(stderr, "usage: %s [--picture FILE.png]\n", argv[0]);
    exit(2);
    return NULL; /* for a compiler that does not know that exit ends the program */
}

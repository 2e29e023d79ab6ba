#include "picture.h"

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

/* A PNG file is chunks, each with a CRC. Its pixels are a zlib stream, here with one stored block a line. */
typedef struct {
    FILE *file;
    uint32_t crc;
} Png;

static void put(Png *png, const void *bytes, size_t size) {
    fwrite(bytes, 1, size, png->file);
    for (size_t i = 0; i < size; i++) {
        png->crc ^= ((const uint8_t *)bytes)[i];
        for (int bit = 0; bit < 8; bit++) png->crc = png->crc >> 1 ^ (png->crc & 1 ? 0xEDB88320 : 0);
    }
}

static void put_number(Png *png, uint32_t number) {
    put(png, (uint8_t[]){number >> 24, number >> 16, number >> 8, number}, 4);
}

static void begin_chunk(Png *png, const char *name, uint32_t size) {
    put_number(png, size);
    png->crc = UINT32_MAX;
    put(png, name, 4);
}

static void end_chunk(Png *png) {
    put_number(png, ~png->crc);
}

static void put_pixels(Png *png, const Picture *picture) {
    enum { LINE = 1 + 3 * PICTURE_WIDTH, ADLER_MODULUS = 65521 };
    begin_chunk(png, "IDAT", 2 + PICTURE_HEIGHT * (5 + LINE) + 4);
    put(png, "\x78\x01", 2);
    uint32_t sum = 1, sum_of_sums = 0;
    for (int y = 0; y < PICTURE_HEIGHT; y++) {
        uint8_t line[LINE] = {0}; /* the first byte says that it is not filtered */
        memcpy(line + 1, picture->pixels[y], LINE - 1);
        put(png,
            (uint8_t[]){y == PICTURE_HEIGHT - 1, LINE % 256, LINE / 256, 255 - LINE % 256, 255 - LINE / 256},
            5);
        put(png, line, LINE);
        for (int i = 0; i < LINE; i++) {
            sum = (sum + line[i]) % ADLER_MODULUS;
            sum_of_sums = (sum_of_sums + sum) % ADLER_MODULUS;
        }
    }
    put_number(png, sum_of_sums << 16 | sum);
    end_chunk(png);
}

static void put_picture(Png *png, const Picture *picture) {
    put(png, "\x89PNG\r\n\x1a\n", 8);
    begin_chunk(png, "IHDR", 13);
    put_number(png, PICTURE_WIDTH);
    put_number(png, PICTURE_HEIGHT);
    put(png, "\x08\x02\0\0\0", 5); /* RGB, with 8 bits each */
    end_chunk(png);
    put_pixels(png, picture);
    begin_chunk(png, "IEND", 0);
    end_chunk(png);
}

bool picture_save(const Picture *picture, const char *path) {
    Png png = {.file = fopen(path, "wb")};
    bool saved = png.file != NULL;
    if (saved) {
        put_picture(&png, picture);
        saved = !ferror(png.file);
        saved &= fclose(png.file) == 0;
    }
    if (!saved) perror(path);
    return saved;
}

const char *picture_argument(int argc, char **argv) {
    if (argc == 1) return NULL;
    if (argc == 3 && !strcmp(argv[1], "--picture")) return argv[2];
    fprintf(stderr, "usage: %s [--picture FILE.png]\n", argv[0]);
    exit(2);
}

#include "png_file.h"

#include <stdio.h>

/* A PNG file is chunks, each with a CRC. Its pixels are a zlib stream, here with one stored block a line. */
typedef struct {
    FILE *file;
    uint32_t crc;
    uint32_t sum, sum_of_sums; /* of the stream */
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

static void put_summed(Png *png, const uint8_t *bytes, size_t size) {
    enum { ADLER_MODULUS = 65521 };
    put(png, bytes, size);
    for (size_t i = 0; i < size; i++) {
        png->sum = (png->sum + bytes[i]) % ADLER_MODULUS;
        png->sum_of_sums = (png->sum_of_sums + png->sum) % ADLER_MODULUS;
    }
}

static void put_pixels(Png *png, const uint8_t *pixels, uint32_t width, uint32_t height) {
    uint32_t line = 1 + 3 * width;
    begin_chunk(png, "IDAT", 2 + height * (5 + line) + 4);
    put(png, "\x78\x01", 2);
    for (size_t y = 0; y < height; y++) {
        put(png, (uint8_t[]){y == height - 1, line, line >> 8, ~line, ~line >> 8}, 5);
        put_summed(png, (uint8_t[]){0}, 1); /* the line is not filtered */
        put_summed(png, pixels + y * (line - 1), line - 1);
    }
    put_number(png, png->sum_of_sums << 16 | png->sum);
    end_chunk(png);
}

static void put_picture(Png *png, const uint8_t *pixels, uint32_t width, uint32_t height) {
    put(png, "\x89PNG\r\n\x1a\n", 8);
    begin_chunk(png, "IHDR", 13);
    put_number(png, width);
    put_number(png, height);
    put(png, "\x08\x02\0\0\0", 5); /* RGB, with 8 bits each */
    end_chunk(png);
    put_pixels(png, pixels, width, height);
    begin_chunk(png, "IEND", 0);
    end_chunk(png);
}

bool save_png(const char *path, const uint8_t *pixels, uint32_t width, uint32_t height) {
    Png png = {.file = fopen(path, "wb"), .sum = 1};
    bool saved = png.file != NULL;
    if (saved) {
        put_picture(&png, pixels, width, height);
        saved = !ferror(png.file);
        saved &= fclose(png.file) == 0;
    }
    if (!saved) perror(path);
    return saved;
}

/* Writing PNG files, without compression. */
#ifndef EXAMPLES_PNG_FILE_H
#define EXAMPLES_PNG_FILE_H

#include <stdbool.h>
#include <stdint.h>

/* A pixel is a byte each of red, green and blue. `width` is at most 21,844. Says on stderr why it fails. */
bool save_png(const char *path, const uint8_t *pixels, uint32_t width, uint32_t height);

#endif

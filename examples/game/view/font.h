/* A font of capitals, five dots wide and seven high. */
#ifndef GAME_FONT_H
#define GAME_FONT_H

#include "canvas.h"

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Alignment;

typedef struct {
    int dot; /* pixels a dot */
    uint32_t colour;
    Alignment alignment;
} Pen;

/* Formats as printf does. `y` is the top of the line. */
void write_text(Canvas *canvas, Pen pen, int x, int y, const char *format, ...)
#ifdef __GNUC__
    __attribute__((format(printf, 5, 6)))
#endif
    ;

#endif

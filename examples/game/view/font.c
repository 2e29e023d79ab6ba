#include "font.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { WIDTH = 6, HEIGHT = 7, PER_STRIP = 14 };

static const char LETTERS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,:-/!";
static const char *const STRIPS[][HEIGHT] = {
    {" ###  ####   #### ####  ##### #####  #### #   # #####     # #   # #     #   # #   # ",
     "#   # #   # #     #   # #     #     #     #   #   #       # #  #  #     ## ## ##  # ",
     "#   # #   # #     #   # #     #     #     #   #   #       # # #   #     # # # # # # ",
     "##### ####  #     #   # ####  ####  #  ## #####   #       # ##    #     # # # #  ## ",
     "#   # #   # #     #   # #     #     #   # #   #   #       # # #   #     #   # #   # ",
     "#   # #   # #     #   # #     #     #   # #   #   #   #   # #  #  #     #   # #   # ",
     "#   # ####   #### ####  ##### #      #### #   # #####  ###  #   # ##### #   # #   # "},
    {" ###  ####   ###  ####   #### ##### #   # #   # #   # #   # #   # #####  ###    #   ",
     "#   # #   # #   # #   # #       #   #   # #   # #   # #   # #   #     # #   #  ##   ",
     "#   # #   # #   # #   # #       #   #   # #   # #   #  # #   # #     #  #  ##   #   ",
     "#   # ####  #   # ####   ###    #   #   # #   # # # #   #     #     #   # # #   #   ",
     "#   # #     # # # #   #     #   #   #   #  # #  # # #  # #    #    #    ##  #   #   ",
     "#   # #     #  #  #   #     #   #   #   #  # #  ## ## #   #   #   #     #   #   #   ",
     " ###  #      ## # #   # ####    #    ###    #   #   # #   #   #   #####  ###   ###  "},
    {"####  ####  #   # #####  ###  #####  ###   ###                              #   #   ",
     "    #     # #   # #     #         # #   # #   #                             #   #   ",
     "    #     # #   # #     #        #  #   # #   #               #            #    #   ",
     " ###   ###  ##### ####  ####    #    ###   ####                    ###    #     #   ",
     "#         #     #     # #   #   #   #   #     #                          #      #   ",
     "#         #     #     # #   #   #   #   #     #         #     #         #           ",
     "##### ####      # ####   ###    #    ###   ###    #    #                #       #   "},
};

static void write_letter(Canvas *canvas, Pen pen, int x, int y, char letter) {
    const char *found = strchr(LETTERS, toupper((unsigned char)letter));
    if (!found) return;
    int index = (int)(found - LETTERS);
    for (int row = 0; row < HEIGHT; row++) {
        const char *dots = STRIPS[index / PER_STRIP][row] + index % PER_STRIP * WIDTH;
        for (int column = 0; column < WIDTH; column++)
            if (dots[column] == '#')
                canvas_box(canvas, x + column * pen.dot, y + row * pen.dot, pen.dot, pen.dot, pen.colour, 1);
    }
}

void write_text(Canvas *canvas, Pen pen, int x, int y, const char *format, ...) {
    char text[ARENA_WIDTH / WIDTH];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    int length = (int)strlen(text), width = (length * WIDTH - 1) * pen.dot;
    x -= pen.alignment == ALIGN_RIGHT ? width : pen.alignment == ALIGN_CENTRE ? width / 2 : 0;
    for (int i = 0; i < length; i++) write_letter(canvas, pen, x + i * WIDTH * pen.dot, y, text[i]);
}

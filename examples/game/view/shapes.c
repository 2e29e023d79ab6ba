/* The outlines of ships, rocks and items. */
#include "view.h"

enum { MOST_CORNERS = 16 };

/* Its nose points along x. */
typedef struct {
    int count;
    struct {
        float x, y;
    } corners[MOST_CORNERS];
} Outline;

static const Outline OUTLINES[SHAPE_COUNT] = {
    [SHAPE_SHIP] = {10,
                    {{28, 0},
                     {8, 9},
                     {-4, 22},
                     {-20, 26},
                     {-12, 9},
                     {-16, 0},
                     {-12, -9},
                     {-20, -26},
                     {-4, -22},
                     {8, -9}}},
    [SHAPE_FLAME] = {4, {{0, 0}, {-7, 6}, {-28, 0}, {-7, -6}}},
    [SHAPE_TURRET] = {8, {{14, 1}, {4, 2}, {1, 5}, {-5, 3}, {-5, -3}, {1, -5}, {4, -2}, {14, -1}}},
    [SHAPE_BALL] = {16,
                    {{19, 0},
                     {10, 4},
                     {13, 13},
                     {4, 10},
                     {0, 19},
                     {-4, 10},
                     {-13, 13},
                     {-10, 4},
                     {-19, 0},
                     {-10, -4},
                     {-13, -13},
                     {-4, -10},
                     {0, -19},
                     {4, -10},
                     {13, -13},
                     {10, -4}}},
    [SHAPE_ROCK] = {10,
                    {{32, 3},
                     {22, 23},
                     {5, 25},
                     {-9, 32},
                     {-28, 17},
                     {-25, 0},
                     {-30, -14},
                     {-10, -31},
                     {12, -29},
                     {21, -13}}},
    [SHAPE_PEBBLE] = {6, {{15, 2}, {6, 14}, {-10, 11}, {-15, -3}, {-4, -14}, {9, -11}}},
    [SHAPE_DART] = {4, {{18, 0}, {-12, 12}, {-5, 0}, {-12, -12}}},
    [SHAPE_GUNSHIP] = {14,
                       {{34, 7},
                        {14, 11},
                        {18, 27},
                        {-8, 33},
                        {-26, 24},
                        {-18, 10},
                        {-30, 0},
                        {-18, -10},
                        {-26, -24},
                        {-8, -33},
                        {18, -27},
                        {14, -11},
                        {34, -7},
                        {24, 0}}},
};

void draw_shape(Canvas *canvas, Shape shape, const mat4s *matrix, uint32_t colour) {
    if ((unsigned)shape >= SHAPE_COUNT) return; /* a saved game may have been edited */
    const Outline *outline = &OUTLINES[shape];
    vec2s corners[MOST_CORNERS];
    for (int i = 0; i < outline->count; i++)
        corners[i] = transformed(matrix, vec(outline->corners[i].x, outline->corners[i].y));
    canvas_polygon(canvas, corners, outline->count, colour);
}

static void draw_spokes(Canvas *canvas, vec2s at, int count, uint32_t colour) {
    for (int i = 0; i < count; i++) {
        vec2s outward = polar(TURN * (float)i / (float)count, 1);
        canvas_line(canvas, along(at, outward, 2), along(at, outward, 8), 8.0F / (float)count, colour);
    }
}

void draw_item(Canvas *canvas, ItemKind kind, vec2s at) {
    uint32_t colour = kind == ITEM_TURRET ? 0x4FB8FF : kind == ITEM_REPAIR ? 0x6BFF8E : 0xFFD452;
    vec2s crate[6];
    for (int i = 0; i < 6; i++) crate[i] = glms_vec2_add(at, polar(TURN * (float)i / 6, 16));
    canvas_polygon(canvas, crate, 6, colour);

    if (kind == ITEM_TURRET) {
        mat4s upright = glms_rotate_z(glms_translate_make((vec3s){{at.x, at.y + 4, 0}}), -TURN / 4);
        draw_shape(canvas, SHAPE_TURRET, &upright, colour);
    } else {
        draw_spokes(canvas, at, kind == ITEM_REPAIR ? 4 : 8, colour);
    }
}

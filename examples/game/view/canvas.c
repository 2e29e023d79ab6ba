#include "canvas.h"

static const float EDGE_WIDTH = 1.8F;

typedef struct {
    int left, top, right, bottom;
} Area;

/* Anything that is not a number gives `low`. */
static int clamped(float value, int low, int high) {
    return value > (float)low ? value < (float)high ? (int)value : high : low;
}

/* The pixels within `margin` of the box around the points. */
static Area area_around(const vec2s *points, int count, float margin) {
    vec2s least = points[0], most = points[0];
    for (int i = 1; i < count; i++) {
        least = glms_vec2_minv(least, points[i]);
        most = glms_vec2_maxv(most, points[i]);
    }
    return (Area){clamped(least.x - margin, 0, ARENA_WIDTH), clamped(least.y - margin, 0, ARENA_HEIGHT),
                  clamped(most.x + margin + 1, 0, ARENA_WIDTH),
                  clamped(most.y + margin + 1, 0, ARENA_HEIGHT)};
}

#define EACH_PIXEL(area, x, y)                       \
    for (int y = (area).top; y < (area).bottom; y++) \
        for (int x = (area).left; x < (area).right; x++)

static int channel(uint32_t colour, int index) {
    return (int)(colour >> (16 - 8 * index) & 0xFF);
}

uint32_t mix(uint32_t from, uint32_t to, float amount) {
    uint32_t mixed = 0;
    for (int i = 0; i < 3; i++)
        mixed = mixed << 8 | (uint32_t)clamped(glm_lerp(channel(from, i), channel(to, i), amount), 0, 255);
    return mixed;
}

/* In whole numbers, as this is where the time goes. */
static void blend(uint8_t pixel[3], int kept, uint32_t colour, int added) {
    for (int i = 0; i < 3; i++) {
        int sum = (pixel[i] * kept + channel(colour, i) * added) >> 8;
        pixel[i] = (uint8_t)(sum < 255 ? sum : 255);
    }
}

static void cover(Canvas *canvas, int x, int y, uint32_t colour, float opacity) {
    int added = (int)(256 * opacity);
    blend(canvas->pixels[y][x], 256 - added, colour, added);
}

void canvas_light(Canvas *canvas, int x, int y, uint32_t colour, float strength) {
    blend(canvas->pixels[y][x], 256, colour, clamped(256 * strength, 0, 1024));
}

/* How far light spreads from a stroke. */
static float glow_of(float width) {
    return glm_min(3 * width * width, 9);
}

/* A smooth stroke with a halo, at a pixel this far from its middle. */
static void stroke(Canvas *canvas, int x, int y, float distance, float width, uint32_t colour) {
    float halo = 1 - distance / glow_of(width);
    if (halo <= 0) return;
    float core = glm_clamp_zo(0.5F * width + 0.5F - distance);
    canvas_light(canvas, x, y, colour, core + 0.2F * width * halo * halo * halo);
}

/* Lowers each of a row's squared distances to that from a segment. It has no branch,
 * so that it vectorises. */
static void approach(float *restrict squares, Area area, int y, vec2s from, vec2s to) {
    vec2s line = glms_vec2_sub(to, from);
    float inverse = 1 / (glms_vec2_norm2(line) + 1e-6F), down = (float)y - from.y;
    for (int x = area.left; x < area.right; x++) {
        float across = (float)x - from.x, share = (across * line.x + down * line.y) * inverse;
        share = 0.5F * (fabsf(share) - fabsf(share - 1) + 1); /* clamped from 0 to 1 */
        float dx = across - share * line.x, dy = down - share * line.y;
        squares[x] = glm_min(dx * dx + dy * dy, squares[x]);
    }
}

/* Row `y` of the lines that join the points in a loop. */
static void trace(Canvas *canvas, Area area, int y, const vec2s *points, int count, float width,
                  uint32_t colour) {
    float squares[ARENA_WIDTH];
    for (int x = area.left; x < area.right; x++) squares[x] = INFINITY;
    for (int i = count > 2 ? 0 : 1; i < count; i++)
        approach(squares, area, y, points[i], points[(i + 1) % count]);
    for (int x = area.left; x < area.right; x++) stroke(canvas, x, y, sqrtf(squares[x]), width, colour);
}

void canvas_line(Canvas *canvas, vec2s from, vec2s to, float width, uint32_t colour) {
    vec2s ends[] = {from, to};
    Area area = area_around(ends, 2, glow_of(width));
    for (int y = area.top; y < area.bottom; y++) trace(canvas, area, y, ends, 2, width, colour);
}

void canvas_ring(Canvas *canvas, vec2s centre, float radius, uint32_t colour) {
    Area area = area_around(&centre, 1, radius + glow_of(EDGE_WIDTH));
    EACH_PIXEL(area, x, y)
    stroke(canvas, x, y, fabsf(glms_vec2_distance(vec(x, y), centre) - radius), EDGE_WIDTH, colour);
}

void canvas_haze(Canvas *canvas, vec2s centre, float radius, uint32_t colour) {
    Area area = area_around(&centre, 1, radius);
    EACH_PIXEL(area, x, y) {
        float nearness = 1 - glms_vec2_distance2(vec(x, y), centre) / (radius * radius);
        if (nearness > 0) canvas_light(canvas, x, y, colour, nearness * nearness * nearness);
    }
}

/* A pixel is inside if an odd number of edges cross its row to the left of it. */
static void fill(Canvas *canvas, Area area, int y, const vec2s *corners, int count, uint32_t colour) {
    bool crossed[ARENA_WIDTH + 1] = {0}, inside = false;
    for (int i = 0; i < count; i++) {
        vec2s from = corners[i], to = corners[(i + 1) % count];
        if ((from.y > (float)y) == (to.y > (float)y)) continue;
        float x = from.x + (to.x - from.x) * ((float)y - from.y) / (to.y - from.y);
        crossed[clamped(x + 1, area.left, area.right)] ^= true;
    }
    for (int x = area.left; x < area.right; x++) {
        inside ^= crossed[x];
        if (inside) cover(canvas, x, y, colour, 0.9F);
    }
}

void canvas_polygon(Canvas *canvas, const vec2s *corners, int count, uint32_t colour) {
    Area area = area_around(corners, count, glow_of(EDGE_WIDTH));
    uint32_t filling = mix(0x05060F, colour, 0.2F);
    for (int y = area.top; y < area.bottom; y++) {
        fill(canvas, area, y, corners, count, filling);
        trace(canvas, area, y, corners, count, EDGE_WIDTH, colour);
    }
}

void canvas_box(Canvas *canvas, int left, int top, int width, int height, uint32_t colour, float opacity) {
    Area area = area_around((vec2s[]){vec(left, top), vec(left + width - 1, top + height - 1)}, 2, 0);
    if (width > 0) EACH_PIXEL(area, x, y) cover(canvas, x, y, colour, opacity);
}

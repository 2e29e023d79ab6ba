#include "quests.h"

#include <stdlib.h>
#include <string.h>

static void *duplicate(const void *bytes, size_t size) {
    return bytes && size ? memcpy(malloc(size), bytes, size) : NULL;
}

void route_drop(Route *route) {
    free(route->title);
    free(route->points);
    free(route->speeds);
}

void route_copy(Route *to, const Route *from) {
    *to = (Route){from->title ? strdup(from->title) : NULL,
                  duplicate(from->points, from->count * sizeof *from->points),
                  duplicate(from->speeds, from->count * sizeof *from->speeds), from->count};
}

void dialogue_drop(Dialogue *dialogue) {
    for (int i = 0; dialogue->lines && i < dialogue->line_count; i++) free(dialogue->lines[i]);
    for (int i = 0; dialogue->answers && i < dialogue->answer_count; i++)
        dialogue_drop(&dialogue->answers[i]);
    free(dialogue->lines);
    free(dialogue->answers);
}

void order_drop(Order *order) {
    if (order->verb == SHOUT) free(order->as.words);
}

void heading_from_degrees(Heading *to, const HeadingInDegrees *from) {
    to->turns = from->degrees / 360;
    to->pilot = to->pilot_number = from->owner;
}

void heading_from_name(Heading *to, const struct HeadingByName *from) {
    to->turns = from->compass && !strcmp(from->compass, "south") ? 0.5F : 0;
}

#include "inspector/filter.h"

#include <ctype.h>
#include <stdlib.h>

eg_filter eg_filter_asked(const eg_ask *ask) {
    eg_filter filter;
    eg_form_value(ask->form, "search", filter.text, sizeof filter.text);
    filter.type = eg_type_named(ask->world, filter.text);
    char *end;
    filter.number = strtoull(filter.text + (*filter.text == '#'), &end, 10);
    if (*end) filter.number = 0;
    return filter;
}

static bool holds_text(const char *name, const char *text) {
    for (; name && *name; name++) {
        size_t same = 0;
        while (text[same] && tolower((unsigned char)name[same]) == tolower((unsigned char)text[same])) same++;
        if (!text[same]) return true;
    }
    return false;
}

bool eg_filter_names(const eg_filter *filter, const eg_world *world, eg_entity entity) {
    return entity && (entity == filter->number || (uint32_t)entity == filter->number ||
                      holds_text(eg_name(world, entity), filter->text));
}

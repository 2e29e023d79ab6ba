/* What the words in a search box pick out. */
#ifndef EG_INSPECTOR_FILTER_H
#define EG_INSPECTOR_FILTER_H

#include "inspector/state.h"

typedef struct {
    char text[256];      /* empty if nothing is sought */
    const eg_type *type; /* that the text names, or NULL */
    uint64_t number;     /* the id or the #index that the text is, or 0 */
} eg_filter;

/* From the parameter "search". */
eg_filter eg_filter_asked(const eg_ask *ask);

/* Whether the text is the entity's number, or a part of its name in either case. */
bool eg_filter_names(const eg_filter *filter, const eg_world *world, eg_entity entity);

#endif

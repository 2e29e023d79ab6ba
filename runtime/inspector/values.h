/* A value as a list of leaves: numbers, text and ids, each with a path such as `items[2].count`. */
#ifndef EG_INSPECTOR_VALUES_H
#define EG_INSPECTOR_VALUES_H

#include "inspector/state.h"

#include <ecsgen/detail/walk.h>

typedef struct {
    eg_piece piece;
    const char *doc; /* its own, or that of the nearest field around it */
    bool locked;     /* a write could make the value's `drop` go wrong */
    char path[EG_PATH_SIZE];
} eg_leaf;

/* Goes on while `visit` returns true. */
void eg_each_leaf(const eg_type *type, const void *value, bool (*visit)(void *context, const eg_leaf *leaf),
                  void *context);

/* Tells of each leaf that differs between two values. A side that lacks the leaf is NULL. */
typedef bool eg_leaf_change(void *context, const char *path, const eg_piece *before, const eg_piece *after);
void eg_each_changed_leaf(const eg_type *type, const void *before, const void *after, eg_leaf_change *visit,
                          void *context);

/* Spells a leaf so that eg_leaf_parse gives it back. False if it had to be cut. */
bool eg_leaf_spell(eg_piece leaf, char text[EG_JSON_TEXT_SIZE]);

/* Writes a leaf, or refuses the request and writes nothing. */
bool eg_leaf_parse(eg_ask *ask, eg_piece leaf, const char *text);

/* By its name; as #index; by its id, which may be dead, as a field's may; or nothing for EG_NONE. */
bool eg_parse_entity(eg_ask *ask, const char *text, eg_entity *entity);

/* The members "fields" and "more", for as many leaves as the request asks for. */
void eg_json_fields(eg_ask *ask, const eg_type *type, const void *value);

static inline bool eg_leaf_is_text(const eg_field *field) {
    const eg_field *element = eg_element_of(field);
    return element && element->kind == EG_KIND_CHAR && !field->selector;
}

#endif

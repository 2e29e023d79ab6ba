#include "inspector/values.h"

#include <string.h>

enum { USUAL_LEAVES = 96, MOST_LEAVES = 4096, MOST_ENUMERATORS = 256, ROOM_FOR_A_STEP = 24 };

/* A path that has no room for more ends the descent, also through a type that owns an array of itself. */
static bool is_leaf(const eg_field *field, size_t path_length) {
    if (path_length > EG_PATH_SIZE - ROOM_FOR_A_STEP || eg_leaf_is_text(field)) return true;
    return !eg_is_record(field) && !eg_element_of(field);
}

/* Adds the piece's name, or its index, to the first `length` bytes of the path. Returns the new length. */
static size_t extend(char *path, size_t length, const eg_field *holder, const eg_field *field, size_t index) {
    path[length] = '\0';
    if (eg_element_of(holder))
        snprintf(path + length, EG_PATH_SIZE - length, "[%lu]", (unsigned long)index);
    else if (field->name)
        snprintf(path + length, EG_PATH_SIZE - length, "%s%s", length ? "." : "", field->name);
    return strlen(path);
}

static bool is_selector(const eg_field *record, const eg_field *field) {
    for (size_t i = 0; eg_is_record(record) && i < eg_member_count(record); i++) {
        const eg_field *member = &eg_members_of(record)[i];
        if (member->selector && member->selector->offset == field->offset) return true;
    }
    return false;
}

typedef struct {
    eg_leaf leaf;
    bool drops;
    bool (*visit)(void *context, const eg_leaf *leaf);
    void *context;
} leaf_walk;

static bool walk_leaves(leaf_walk *walk, eg_piece piece, size_t length, const char *doc, bool locked) {
    if (piece.field->doc) doc = piece.field->doc;
    if (is_leaf(piece.field, length)) {
        walk->leaf.piece = piece;
        walk->leaf.doc = doc;
        walk->leaf.locked = locked || piece.field->kind == EG_KIND_POINTER;
        return walk->visit(walk->context, &walk->leaf);
    }
    eg_pieces pieces = eg_pieces_of(piece);
    eg_piece part;
    for (size_t i = 0; eg_next_piece(&pieces, &part); i++) {
        bool owns = walk->drops && (eg_is_untagged(piece.field) || is_selector(piece.field, part.field));
        if (!walk_leaves(walk, part, extend(walk->leaf.path, length, piece.field, part.field, i), doc,
                         locked || owns || part.field->is_count))
            return false;
    }
    return true;
}

void eg_each_leaf(const eg_type *type, const void *value, bool (*visit)(void *context, const eg_leaf *leaf),
                  void *context) {
    leaf_walk walk = {.drops = type->internal.drop != NULL, .visit = visit, .context = context};
    if (value && type->size) walk_leaves(&walk, eg_whole_value(type, value), 0, NULL, false);
}

/* Each copy of a world has pointers of its own, so only the text behind one can differ. */
static bool same_leaf(eg_piece a, eg_piece b) {
    const eg_field *field = a.field;
    if (field->bit_width) return eg_integer_get(a) == eg_integer_get(b);
    if (field->kind == EG_KIND_POINTER) {
        if (!eg_leaf_is_text(field)) return true;
        const char *x = eg_pointer_get(a), *y = eg_pointer_get(b);
        return x && y ? strcmp(x, y) == 0 : x == y;
    }
    if (eg_leaf_is_text(field)) return strncmp(eg_piece_bytes(a), eg_piece_bytes(b), field->size) == 0;
    return memcmp(eg_piece_bytes(a), eg_piece_bytes(b), eg_data_size(field)) == 0;
}

typedef struct {
    char path[EG_PATH_SIZE];
    eg_leaf_change *visit;
    void *context;
} change_walk;

static bool walk_changes(change_walk *walk, const eg_piece *before, const eg_piece *after, size_t length) {
    const eg_field *field = before ? before->field : after->field;
    if (is_leaf(field, length))
        return (before && after && same_leaf(*before, *after)) ||
               walk->visit(walk->context, walk->path, before, after);
    eg_pieces olds = before ? eg_pieces_of(*before) : (eg_pieces){0};
    eg_pieces news = after ? eg_pieces_of(*after) : (eg_pieces){0};
    for (size_t i = 0; olds.left || news.left; i++) {
        eg_piece was = {0}, now = {0};
        bool had = eg_next_piece(&olds, &was), has = eg_next_piece(&news, &now);
        bool paired = had && has && was.field == now.field;
        if (had &&
            !walk_changes(walk, &was, paired ? &now : NULL, extend(walk->path, length, field, was.field, i)))
            return false;
        if (has && !paired &&
            !walk_changes(walk, NULL, &now, extend(walk->path, length, field, now.field, i)))
            return false;
    }
    return true;
}

void eg_each_changed_leaf(const eg_type *type, const void *before, const void *after, eg_leaf_change *visit,
                          void *context) {
    if (!type || !type->size || (!type->internal.drop && memcmp(before, after, type->size) == 0)) return;
    change_walk walk = {.visit = visit, .context = context};
    eg_piece was = eg_whole_value(type, before), now = eg_whole_value(type, after);
    walk_changes(&walk, &was, &now, 0);
}

static const char *editor_of(const eg_field *field) {
    if (eg_leaf_is_text(field)) return "text";
    switch (field->kind) {
    case EG_KIND_BOOL: return "bool";
    case EG_KIND_CHAR:
    case EG_KIND_INT:
    case EG_KIND_UINT: return "integer";
    case EG_KIND_FLOAT: return "float";
    case EG_KIND_ENUM: return field->enumerator_count <= MOST_ENUMERATORS ? "enum" : "text";
    case EG_KIND_ENTITY: return "entity";
    default: return "bytes";
    }
}

typedef struct {
    eg_ask *ask;
    uint64_t left;
    bool more;
} field_list;

static bool list_field(void *context, const eg_leaf *leaf) {
    field_list *list = context;
    list->more = !list->left--;
    if (list->more) return false;

    eg_json *json = list->ask->reply;
    const eg_field *field = leaf->piece.field;
    char text[EG_JSON_TEXT_SIZE];
    bool whole = eg_leaf_spell(leaf->piece, text);
    eg_json_open(json, NULL, '{');
    eg_json_text(json, "path", leaf->path);
    eg_json_text(json, "editor", editor_of(field));
    eg_json_text(json, "value", text);
    if (leaf->doc) eg_json_text(json, "doc", leaf->doc);
    if (leaf->locked || !whole) eg_json_bool(json, "locked", true);
    if (field->kind == EG_KIND_ENTITY)
        eg_json_entity(json, "entity", list->ask->world, eg_integer_get(leaf->piece));
    if (field->kind == EG_KIND_ENUM && field->enumerator_count <= MOST_ENUMERATORS) {
        eg_json_open(json, "choices", '[');
        for (size_t i = 0; i < field->enumerator_count; i++)
            eg_json_text(json, NULL, field->enumerators[i].name);
        eg_json_close(json, ']');
    }
    eg_json_close(json, '}');
    return true;
}

void eg_json_fields(eg_ask *ask, const eg_type *type, const void *value) {
    bool wants_all = type && eg_ask_number(ask, "whole") == type->id;
    field_list list = {ask, wants_all ? MOST_LEAVES : USUAL_LEAVES, false};
    eg_json_open(ask->reply, "fields", '[');
    if (type) eg_each_leaf(type, value, list_field, &list);
    eg_json_close(ask->reply, ']');
    eg_json_bool(ask->reply, "more", list.more);
}

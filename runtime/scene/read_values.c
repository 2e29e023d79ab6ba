/* Reading a value, as its type is or as `from` says that it was. Structs, unions and arrays are read over
 * what is there already. Whenever this stops, what the value owns agrees with its counts and its selectors,
 * so that it can be freed. */
#include "scene/decoder.h"

#include <inttypes.h>
#include <stdlib.h>

/* A struct or union that is being read. */
typedef struct {
    const eg_target *to;
    eg_items items;
    size_t unseen;   /* no key has named this member or a later one */
    bool has_tagged; /* union among its members */
} object;

/* Where a key leads. */
typedef struct {
    const eg_field *field;
    size_t position;      /* of the record's own member that is it or holds it */
    const eg_field *head; /* the outermost untagged anonymous union that starts with it, or NULL */
    bool in_untagged;     /* anonymous union */
} member;

static bool decode(eg_decoder *from, const eg_target *to);

static bool decode_elements(eg_decoder *from, const eg_target *to) {
    eg_pieces elements = eg_pieces_of(to->piece);
    size_t length = elements.left;
    eg_items items = eg_items_of(to->json->value);
    eg_target element = {.json = &items, .step.outer = &to->step};
    for (; eg_next_item(from->source, &items); element.step.index++)
        if (!(eg_next_piece(&elements, &element.piece) ? decode(from, &element)
                                                       : eg_pass_over(from->source, &items)))
            return false;
    to->json->next = items.next;
    return element.step.index <= length || from->skips ||
           eg_refuse_field(from, to, "%" PRIu64 " elements are given for an array of %" PRIu64,
                           (uint64_t)element.step.index, (uint64_t)length);
}

static bool decode_array(eg_decoder *from, const eg_target *to) {
    if (!eg_is_text(to->piece.field))
        return *to->json->value == '[' ? decode_elements(from, to) : eg_refuse_kind(from, to, "an array");
    size_t size = to->piece.field->length;
    size_t length = 0;
    memset(eg_piece_bytes(to->piece), 0, size);
    if (!eg_decode_text(from, to, eg_piece_bytes(to->piece), size, &length)) return false;
    size_t room = *to->json->value == '"' && size ? size - 1 : size;
    return length <= room ||
           eg_refuse_field(from, to, "the text has %" PRIu64 " bytes, but only %" PRIu64 " fit%s",
                           (uint64_t)length, (uint64_t)room, room < size ? " before its NUL" : "");
}

static bool measure_owned(eg_decoder *from, const eg_target *to, size_t *length) {
    if (eg_is_text(to->piece.field)) return eg_decode_text(from, to, NULL, 0, length);
    if (*to->json->value != '[') return eg_refuse_kind(from, to, "an array");
    *length = 0;
    for (eg_items items = eg_items_of(to->json->value); eg_next_item(from->source, &items);) ++*length;
    return true;
}

/* The pointer is NULL, and its count is set. Characters get a NUL after them, even if they have a count. */
static bool fill_owned(eg_decoder *from, const eg_target *to, size_t length) {
    const eg_field *field = to->piece.field;
    if (!length && field->selector) return true;
    char *elements = calloc(length + eg_is_text(field), field->element->size);
    if (!elements) return eg_job_fail_memory(from->reader->job);
    eg_pointer_put(to->piece, elements);
    if (!eg_is_text(field)) return decode_elements(from, to);
    return eg_decode_text(from, to, elements, length, &length) &&
           (field->selector || strlen(elements) == length ||
            eg_refuse_field(from, to, "the text holds a NUL, which would end it"));
}

static bool decode_owned_text(eg_decoder *from, const eg_target *to) {
    size_t length = 0;
    eg_free_owned(to->piece);
    return eg_is_word(from->source, to->json->value, "null") ||
           (measure_owned(from, to, &length) && fill_owned(from, to, length));
}

static bool find_by(const eg_field *record, eg_string key, bool by_old_name, size_t first, member *found) {
    size_t count = eg_member_count(record);
    for (size_t i = 0; i < count; i++) {
        size_t position = first + i < count ? first + i : first + i - count;
        const eg_field *field = &eg_members_of(record)[position];
        if (field->anonymous) {
            if (!find_by(field, key, by_old_name, 0, found)) continue;
            found->in_untagged |= eg_is_untagged(field);
            if (eg_is_untagged(field) && eg_starts_union(found->field, field)) found->head = field;
        } else if (by_old_name ? eg_is_among(key, field->was) : eg_string_is(key, field->name)) {
            found->field = field;
        } else {
            continue;
        }
        found->position = position;
        return true;
    }
    return false;
}

/* It looks first at the member that comes next in a file that nobody has edited. */
static member find_member(eg_decoder *from, const object *in, const char *key) {
    const eg_field *record = in->to->piece.field;
    member found = {0};
    eg_string name;
    if (eg_read_string(from->source, key, &name) && !find_by(record, name, false, in->unseen, &found))
        find_by(record, name, true, 0, &found);
    return found;
}

static eg_target target_of(const object *in, const eg_field *field, eg_items *item, const char *end) {
    eg_string name = {item->key + 1, (size_t)(eg_value_end(item->key, end) - item->key) - 2};
    return (eg_target){eg_member_piece(in->to->piece, field), item, {&in->to->step, name, 0}};
}

static bool is_selected_by(const eg_field *field, const eg_field *selector) {
    return field->selector && !strcmp(field->selector->name, selector->name);
}

static void zero(eg_piece piece) {
    const eg_field *field = piece.field;
    if (field->bit_width)
        eg_integer_put(piece, 0);
    else if (!field->anonymous)
        memset(eg_piece_bytes(piece), 0, field->size);
    for (size_t i = 0; field->anonymous && i < field->member_count; i++)
        zero(eg_member_piece(piece, &field->members[i]));
}

/* Before a count or a selector gets a new value: empties the arrays that it measures, and the unions whose
 * live member it changes. */
static void release_dependents(eg_piece record, eg_piece selector, uint64_t value) {
    eg_piece piece;
    for (eg_pieces members = eg_pieces_of(record); eg_next_piece(&members, &piece);) {
        const eg_field *field = piece.field;
        if (is_selected_by(field, selector.field) &&
            (field->element || eg_member_for(field, value) != eg_live_member(piece))) {
            eg_free_owned(piece);
            zero(piece);
        } else if (field->anonymous) {
            release_dependents(piece, selector, value);
        }
    }
}

/* A number in a record with a tagged union, which it may be the selector of. */
static bool decode_selector(eg_decoder *from, const object *in, const eg_target *to) {
    uint64_t before = eg_integer_get(to->piece);
    bool done = decode(from, to);
    uint64_t after = eg_integer_get(to->piece);
    if (after == before) return done;
    eg_integer_put(to->piece, before);
    release_dependents(in->to->piece, to->piece, after);
    eg_integer_put(to->piece, after);
    return done;
}

/* Keys may come in any order, but a union cannot be read before its selector. */
static bool read_selector_ahead(eg_decoder *from, const object *in, const eg_field *tagged) {
    for (eg_items later = in->items; eg_next_item(from->source, &later);) {
        const eg_field *field = find_member(from, in, later.key).field;
        if (!field || !is_selected_by(tagged, field)) continue;
        eg_target selector = target_of(in, field, &later, from->source->end);
        return decode_selector(from, in, &selector);
    }
    return true;
}

static bool holds(const eg_field *outer, const eg_field *field) {
    for (size_t i = 0; outer->anonymous && i < outer->member_count; i++)
        if (holds(&outer->members[i], field)) return true;
    return outer == field;
}

/* Goes down from `record` to the target, and at each tagged union checks that the way is the live one. */
static bool check_live(eg_decoder *from, const object *in, eg_piece record, const eg_target *to) {
    const eg_field *way = eg_members_of(record.field);
    while (!holds(way, to->piece.field)) way++;
    if (record.field->selector && eg_live_member(record) != way)
        return eg_refuse_field(from, to, "this member of the union is not the one that `%s` selects",
                               record.field->selector->name);
    if (way->kind == EG_KIND_UNION && way->selector && !read_selector_ahead(from, in, way)) return false;
    return !way->anonymous || check_live(from, in, eg_member_piece(record, way), to);
}

/* Whether an earlier key gave an array that has the same count. */
static bool count_is_taken(eg_decoder *from, const object *in, const eg_field *count) {
    eg_items earlier = eg_items_of(in->to->json->value);
    while (eg_next_item(from->source, &earlier) && earlier.key != in->items.key) {
        const eg_field *field = find_member(from, in, earlier.key).field;
        if (field && is_selected_by(field, count) && !eg_is_word(from->source, earlier.value, "null"))
            return true;
    }
    return false;
}

static bool decode_counted(eg_decoder *from, const object *in, const eg_target *to) {
    eg_piece count = eg_selector_piece(to->piece);
    size_t length = 0;
    eg_free_owned(to->piece);
    if (eg_is_word(from->source, to->json->value, "null")) return true;
    if (!measure_owned(from, to, &length)) return false;
    if (length > eg_largest_integer(count.field))
        return eg_refuse_field(from, to, "%" PRIu64 " elements are given, but `%s` counts only to %" PRIu64,
                               (uint64_t)length, count.field->name, eg_largest_integer(count.field));
    if (length != eg_integer_get(count)) {
        if (count_is_taken(from, in, count.field))
            return eg_refuse_field(from, to,
                                   "%" PRIu64 " elements are given, but another array made `%s` %" PRIu64,
                                   (uint64_t)length, count.field->name, eg_integer_get(count));
        release_dependents(in->to->piece, count, length);
        eg_integer_put(count, length);
    }
    return fill_owned(from, to, length);
}

/* Whether the value is {"bytes": "..."} for `size` bytes of a union, and not a member that is called so. */
static bool is_bytes(eg_decoder *from, const eg_target *to, size_t size) {
    eg_string digits = eg_hex_digits(from, to->json->value);
    const eg_field *field = to->piece.field;
    member namesake = {0};
    if (!digits.bytes || !eg_is_record(field) || !find_by(field, eg_string_of("bytes"), false, 0, &namesake))
        return digits.bytes != NULL;
    return digits.length == 2 * size &&
           (namesake.field->kind == EG_KIND_ARRAY || namesake.field->size < size);
}

static bool check_once(eg_decoder *from, const object *in, const eg_field *field) {
    eg_source *source = from->source;
    eg_items earlier = eg_items_of(in->to->json->value);
    while (eg_next_item(source, &earlier) && earlier.key != in->items.key) {
        if (find_member(from, in, earlier.key).field != field) continue;
        eg_target first = target_of(in, field, &earlier, source->end);
        eg_spelled key = eg_quote(source, in->items.key);
        return eg_refuse_field(from, &first, "the field is also given as %.*s, which is a duplicate",
                               (int)strlen(key.text) - 2, key.text + 1);
    }
    return true;
}

static bool may_select(const eg_field *field) {
    eg_kind kind = eg_kind_in_scene(field);
    return kind <= EG_KIND_UINT || kind == EG_KIND_ENUM;
}

static bool decode_found(eg_decoder *from, const object *in, member found, const eg_target *to) {
    const eg_field *field = found.field;
    if (found.head && is_bytes(from, to, found.head->size))
        return eg_decode_bytes(from, to, 0, eg_room_of(found.head, in->to->piece.field->size));
    if (!eg_is_kept(field)) return eg_pass_over(from->source, to->json);
    if (in->has_tagged && !check_live(from, in, in->to->piece, to)) return false;
    if (field->element && field->selector) return decode_counted(from, in, to);
    return in->has_tagged && may_select(field) ? decode_selector(from, in, to) : decode(from, to);
}

static bool decode_member(eg_decoder *from, object *in) {
    member found = find_member(from, in, in->items.key);
    if (from->reader->job->status) return false;
    if (!found.field && from->skips) return eg_pass_over(from->source, &in->items);
    eg_target to = target_of(in, found.field, &in->items, from->source->end);
    if (!found.field)
        return eg_refuse_field(from, &to, "unknown field; give its new name an EG_WAS, or set skip_unknown");
    if (found.position >= in->unseen)
        in->unseen = found.position + 1;
    else if (!check_once(from, in, found.field))
        return false;

    from->unions += found.in_untagged;
    bool done = decode_found(from, in, found, &to);
    from->unions -= found.in_untagged;
    return done;
}

static bool has_tagged(const eg_field *record) {
    for (size_t i = 0; i < eg_member_count(record); i++) {
        const eg_field *field = &eg_members_of(record)[i];
        if (field->anonymous ? has_tagged(field) : field->selector && !field->element) return true;
    }
    return record->selector != NULL;
}

static bool decode_record(eg_decoder *from, const eg_target *to) {
    const eg_field *field = to->piece.field;
    bool untagged = eg_is_untagged(field);
    if (*to->json->value != '{')
        return eg_refuse_kind(
            from, to,
            untagged ? "an object with a member, or {\"bytes\": \"...\"} with two hexadecimal digits a byte"
                     : "an object");
    if (untagged && is_bytes(from, to, field->size)) {
        zero(to->piece);
        return eg_decode_bytes(from, to, 0, field->size);
    }
    object in = {to, eg_items_of(to->json->value), .has_tagged = has_tagged(field)};
    from->unions += untagged;
    while (eg_next_item(from->source, &in.items))
        if (!decode_member(from, &in)) return false;
    from->unions -= untagged;
    to->json->next = in.items.next;
    return true;
}

static bool decode(eg_decoder *from, const eg_target *to) {
    eg_kind kind = eg_kind_in_scene(to->piece.field);
    if (kind == EG_KIND_STRUCT || kind == EG_KIND_UNION) return decode_record(from, to);
    if (kind == EG_KIND_ARRAY) return decode_array(from, to);
    return to->piece.field->element ? decode_owned_text(from, to) : eg_decode_scalar(from, to);
}

static bool decode_whole(eg_reader *reader, eg_items *item, const char *name, eg_piece whole, bool skips) {
    eg_decoder from = {reader, &reader->source, .skips = skips};
    if (!decode(&from, &(eg_target){whole, item, {.name = eg_string_of(name)}})) return false;
    return !item->next || (uint64_t)(item->next - item->value) <= EG_MAX_SCENE_VALUE_SIZE ||
           eg_refuse(&reader->source, item->value, "the value is larger than EG_MAX_SCENE_VALUE_SIZE, %u MiB",
                     (unsigned)(EG_MAX_SCENE_VALUE_SIZE >> 20));
}

/* A value that is read in part is not for `drop` to see, unless `copy` has made it. */
static void *read_current(eg_reader *reader, eg_items *item, const eg_type *type, eg_start_value *start,
                          void *context, bool skips) {
    void *value = eg_scratch_value(reader, type);
    bool is_copy = false;
    if (!value || (start && !start(context, type, value, &is_copy))) return NULL;
    if (!is_copy && type->internal.initialize) type->internal.initialize(value);
    if (decode_whole(reader, item, type->name, eg_whole_value(type, value), skips)) return value;
    if (is_copy && type->internal.drop)
        type->internal.drop(value);
    else
        eg_free_owned(eg_whole_value(type, value));
    return NULL;
}

static void *read_older(eg_reader *reader, eg_items *item, const eg_type *type, const eg_older_form *form) {
    eg_piece older = {form->layout,
                      eg_zeros_in(reader->job, &reader->older_value, form->layout->size, form->alignment)};
    if (!older.holder) return NULL;
    void *value =
        decode_whole(reader, item, type->name, older, false) ? eg_scratch_value(reader, type) : NULL;
    if (value && type->internal.initialize) type->internal.initialize(value);
    if (value) form->convert(value, older.holder);
    eg_free_owned(older);
    return value;
}

/* NULL with no failure if no form fits exactly. */
static void *try_forms(eg_reader *reader, eg_items *item, const eg_type *type, eg_start_value *start,
                       void *context) {
    eg_job *job = reader->job;
    void *value = NULL;
    reader->source.is_trying = true;
    for (size_t i = 0; !value && !job->status && i <= type->older_count; i++) {
        value = i ? read_older(reader, item, type, &type->older_forms[i - 1])
                  : read_current(reader, item, type, start, context, false);
        if (job->status == EG_ERR_FORMAT) job->status = EG_OK;
    }
    reader->source.is_trying = false;
    return value;
}

/* A type that has lost all its data is read as a struct without fields. */
bool eg_read_value(eg_reader *reader, eg_items *item, const eg_type *type, void **value,
                   eg_start_value *start, void *context) {
    static const eg_field nothing = {.kind = EG_KIND_STRUCT};
    bool skips = reader->job->options.skip_unknown;
    *value = NULL;
    if (!type || (!type->layout && skips)) return eg_pass_over(&reader->source, item);
    if (!type->layout) return decode_whole(reader, item, type->name, (eg_piece){&nothing, &(char){0}}, false);
    if (type->older_count) *value = try_forms(reader, item, type, start, context);
    if (!*value && !reader->job->status) *value = read_current(reader, item, type, start, context, skips);
    return *value != NULL;
}

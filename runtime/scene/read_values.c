/* Reading one value by its type's reflection. The recursion is as deep as the type's declaration. */
#include "scene/decoder.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

bool eg_refuse_field(eg_decoder *from, eg_path_step *step, const char *format, ...) {
    char cause[EG_REASON_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    eg_source *source = &from->reader->source;
    return eg_refuse(source, eg_locate(source, step), "%s: %s", eg_spell_steps(step).text, cause);
}

bool eg_refuse_kind(eg_decoder *from, eg_path_step *step, const char *expected) {
    eg_source *source = &from->reader->source;
    return eg_refuse_field(from, step, "expected %s, not %s", expected,
                           eg_quote(source, eg_locate(source, step)).text);
}

static bool decode(eg_decoder *from, eg_target to);

static bool decode_text(eg_decoder *from, eg_target to) {
    size_t size = to.field->length;
    size_t length = 0;
    memset(to.place, 0, size);
    if (!eg_decode_text(from, to, size, &length)) return false;
    size_t room = json_is_string(to.json) && size ? size - 1 : size;
    return length <= room ||
           eg_refuse_field(from, to.step, "the text has %" PRIu64 " bytes, but only %" PRIu64 " fit%s",
                           (uint64_t)length, (uint64_t)room, room < size ? " before its NUL" : "");
}

static bool decode_array(eg_decoder *from, eg_target to) {
    if (!json_is_array(to.json)) return eg_refuse_kind(from, to.step, "an array");
    size_t count = json_array_size(to.json);
    if (count > to.field->length && !from->reader->job->options.skip_unknown)
        return eg_refuse_field(from, to.step, "%" PRIu64 " elements are given for an array of %" PRIu64,
                               (uint64_t)count, (uint64_t)to.field->length);
    const eg_field *element = to.field->fields;
    for (eg_path_step step = {.outer = to.step}; step.index < count && step.index < to.field->length;
         step.index++)
        if (!decode(from, (eg_target){element, to.place + step.index * element->size,
                                      json_array_get(to.json, step.index), &step}))
            return false;
    return true;
}

static const eg_field *member_named(const eg_field *whole, const char *name) {
    for (size_t i = 0; i < whole->field_count; i++)
        if (!strcmp(whole->fields[i].name, name)) return &whole->fields[i];
    return NULL;
}

static const eg_field *member_once_named(const eg_field *whole, const char *name) {
    for (size_t i = 0; i < whole->field_count; i++)
        for (const char *const *was = whole->fields[i].was; was && *was; was++)
            if (!strcmp(*was, name)) return &whole->fields[i];
    return NULL;
}

/* Another key than `name` under which the object has this member, or NULL. */
static const char *other_key(eg_target object, const eg_field *member, const char *name) {
    if (json_object_get(object.json, member->name)) return member->name;
    for (const char *const *was = member->was; *was; was++)
        if (strcmp(*was, name) && !member_named(object.field, *was) && json_object_get(object.json, *was))
            return *was;
    return NULL;
}

/* `expected` is the member that comes next in a file that nobody has edited. */
static bool decode_member(eg_decoder *from, eg_target object, size_t expected, const char *name,
                          json_t *json) {
    const eg_field *whole = object.field;
    eg_path_step step = {.outer = object.step, .name = name};
    const eg_field *member = expected < whole->field_count && !strcmp(whole->fields[expected].name, name)
                                 ? &whole->fields[expected]
                                 : member_named(whole, name);
    if (!member && (member = member_once_named(whole, name)) && other_key(object, member, name))
        return eg_refuse_field(from, &step, "the field is also given as %s", other_key(object, member, name));
    if (!member)
        return from->reader->job->options.skip_unknown ||
               eg_refuse_field(from, &step,
                               "unknown field; give its new name an EG_WAS, or set skip_unknown");
    return member->transient || decode(from, (eg_target){member, object.place + member->offset, json, &step});
}

static bool decode_members(eg_decoder *from, eg_target to) {
    if (!json_is_object(to.json)) return eg_refuse_kind(from, to.step, "an object");
    from->unions += to.field->kind == EG_KIND_UNION;
    size_t count = 0;
    for (void *at = json_object_iter(to.json); at; at = json_object_iter_next(to.json, at))
        if (!decode_member(from, to, count++, json_object_iter_key(at), json_object_iter_value(at)))
            return false;
    from->unions -= to.field->kind == EG_KIND_UNION;
    return true;
}

static bool decode(eg_decoder *from, eg_target to) {
    eg_kind kind = eg_kind_in_scene(to.field);
    if (kind == EG_KIND_ARRAY) return eg_is_text(to.field) ? decode_text(from, to) : decode_array(from, to);
    if (kind == EG_KIND_STRUCT || kind == EG_KIND_UNION) return decode_members(from, to);
    return eg_decode_scalar(from, to);
}

/* A type that has lost all its data is read as a struct without fields. */
bool eg_read_value(eg_reader *reader, eg_items *items, const eg_type *type, void *value) {
    static const eg_field nothing = {.kind = EG_KIND_STRUCT};
    json_t *json = eg_parse_value(&reader->source, items->value, &items->next);
    bool done = json != NULL;
    if (done && type && (type->layout || !reader->job->options.skip_unknown)) {
        eg_decoder from = {.reader = reader};
        eg_path_step step = {.name = type->name, .text = items->value};
        done = decode(&from, (eg_target){type->layout ? type->layout : &nothing, value, json, &step});
    }
    json_decref(json);
    return done;
}

/* No text is longer than its JSON. */
bool eg_read_name(eg_reader *reader, eg_items *items) {
    json_t *json = eg_parse_value(&reader->source, items->value, &items->next);
    size_t size = (size_t)(items->next - items->value);
    size_t length = 0;
    eg_decoder from = {.reader = reader};
    eg_path_step step = {.name = "name", .text = items->value};
    bool done = json && eg_list_reserve(reader->job, &reader->scratch, size + 1) &&
                eg_decode_text(&from, (eg_target){NULL, reader->scratch.items, json, &step}, size, &length);
    json_decref(json);
    if (!done) return false;
    if (length > EG_MAX_NAME_LENGTH)
        return eg_refuse_field(&from, &step, "it is longer than EG_MAX_NAME_LENGTH, %u bytes",
                               EG_MAX_NAME_LENGTH);
    reader->scratch.items[length] = '\0';
    return strlen(reader->scratch.items) == length ||
           eg_refuse_field(&from, &step, "a name cannot hold a NUL");
}

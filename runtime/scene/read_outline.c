/* Reading the parts that hold a scene together: objects with fixed keys, and ids. */
#include "scene/numbers.h"
#include "scene/reader.h"

#include <ecsgen/detail/descriptors.h>

#include <inttypes.h>
#include <stdio.h>

bool eg_refuse_value(eg_reader *reader, const char *value, const char *expected) {
    return eg_refuse(&reader->source, value, "expected %s, not %s", expected,
                     eg_quote(&reader->source, value).text);
}

static bool refuse_key(eg_source *source, const char *at, const char *const *keys) {
    eg_spelled list = {""};
    for (size_t i = 0, length = 0; keys[i]; i++)
        length += (size_t)snprintf(list.text + length, sizeof list.text - length, "%s\"%s\"",
                                   !i            ? ""
                                   : keys[i + 1] ? ", "
                                                 : " and ",
                                   keys[i]);
    return eg_refuse(source, at, "unknown key %s; the keys here are %s", eg_quote(source, at).text,
                     list.text);
}

bool eg_read_members(eg_reader *reader, eg_items *object, const char *const *keys, eg_items *members) {
    eg_source *source = &reader->source;
    if (!eg_expect(reader, object->value, '{', "an object")) return false;
    for (size_t i = 0; keys[i]; i++) members[i].value = NULL;
    eg_items items = eg_items_of(object->value);
    for (eg_string key; eg_next_item(source, &items);) {
        if (!eg_read_string(source, items.key, &key)) return false;
        size_t i = 0;
        while (keys[i] && !eg_string_is(key, keys[i])) i++;
        if (!keys[i]) return refuse_key(source, items.key, keys);
        if (members[i].value) return eg_refuse(source, items.key, "\"%s\" is given twice", keys[i]);
        members[i] = items;
    }
    object->next = items.next;
    return true;
}

bool eg_is_id(const char *value) {
    return *value != '"' || (value[1] >= '0' && value[1] <= '9');
}

bool eg_read_id(eg_reader *reader, const char *value, eg_entity *id) {
    eg_source *source = &reader->source;
    eg_string digits = eg_text_of(source, value);
    if (*value == '"' && !eg_read_string(source, value, &digits)) return false;
    eg_integer integer = {0};
    if (eg_parse_integer(digits.bytes, digits.length, &integer) || integer.negative || !integer.magnitude ||
        integer.magnitude & EG_TYPE_BIT)
        return eg_refuse(source, value, "expected an id, a whole number from 1 to %" PRIu64 ", not %s",
                         EG_TYPE_BIT - 1, eg_quote(source, value).text);
    *id = integer.magnitude;
    return true;
}

bool eg_read_entity(eg_reader *reader, const char *value, eg_entity *entity) {
    eg_entity id = EG_NONE;
    if (!eg_read_id(reader, value, &id)) return false;
    *entity = eg_side_entity(reader, id);
    return *entity || eg_refuse(&reader->source, value, "no entity of the scene has the id %" PRIu64, id);
}

bool eg_check_side(eg_reader *reader, eg_status status) {
    if (EG_LIKELY(!status)) return true;
    if (status == EG_ERR_MEMORY) return eg_job_fail_memory(reader->job);
    return eg_job_fail(reader->job, status, "the scene does not fit in a world");
}

void *eg_scratch_value(eg_reader *reader, const eg_type *type) {
    if (!eg_list_reserve(reader->job, &reader->scratch, type->size + type->alignment)) return NULL;
    char *value = reader->scratch.items + (-(uintptr_t)reader->scratch.items & (type->alignment - 1));
    memset(value, 0, type->size);
    if (type->internal.initialize) type->internal.initialize(value);
    return value;
}

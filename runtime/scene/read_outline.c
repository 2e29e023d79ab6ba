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

int eg_read_member(eg_reader *reader, const eg_items *member, const char *const *keys, eg_items *members) {
    eg_source *source = &reader->source;
    eg_string key;
    if (!eg_read_string(source, member->key, &key)) return -1;
    int i = 0;
    while (keys[i] && !eg_string_is(key, keys[i])) i++;
    if (!keys[i])
        refuse_key(source, member->key, keys);
    else if (members[i].value)
        eg_refuse(source, member->key, "\"%s\" is given twice", keys[i]);
    else
        members[i] = *member;
    return reader->job->status ? -1 : i;
}

bool eg_read_members(eg_reader *reader, eg_items *object, const char *const *keys, eg_items *members) {
    if (!eg_expect(reader, object->value, '{', "an object")) return false;
    for (size_t i = 0; keys[i]; i++) members[i].value = NULL;
    eg_items items = eg_items_of(object->value);
    while (eg_next_item(&reader->source, &items))
        if (eg_read_member(reader, &items, keys, members) < 0) return false;
    object->next = items.next;
    return true;
}

bool eg_is_entity(const char *value) {
    return *value != '"' || eg_is_digit(value[1]);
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

/* The parts of instances have names too, but the scene does not list them. */
static bool read_named(eg_reader *reader, const char *value, eg_entity *entity) {
    eg_items name;
    if (!eg_read_members(reader, &(eg_items){.value = value}, (const char *const[]){"named", NULL}, &name))
        return false;
    if (!name.value) return eg_refuse_value(reader, value, "an id or {\"named\": ...}");
    if (!eg_read_name(reader, &name)) return false;
    *entity = eg_lookup(reader->side, reader->name.items);
    if (*entity && *entity <= reader->listed.count) return true;
    eg_entity in_world = eg_lookup(reader->job->world, reader->name.items);
    if (!in_world)
        return eg_refuse(&reader->source, name.value, "no entity of the scene or of the world is named %s",
                         eg_quote(&reader->source, name.value).text);
    return (*entity = eg_stand_in_for(reader, in_world)) != EG_NONE;
}

bool eg_read_entity(eg_reader *reader, const char *value, eg_entity *entity) {
    if (*value == '{') return read_named(reader, value, entity);
    eg_entity id = EG_NONE;
    if (!eg_read_id(reader, value, &id)) return false;
    *entity = eg_side_entity(reader, id);
    return *entity || eg_refuse(&reader->source, value, "no entity of the scene has the id %" PRIu64, id);
}

eg_spelled eg_spell_entity(const eg_reader *reader, eg_entity entity) {
    eg_spelled spelled;
    eg_entity was = entity <= reader->listed.count ? reader->listed.items[entity - 1].was : EG_NONE;
    const char *name = eg_is_stand_in(reader, entity)
                           ? eg_name(reader->job->world, eg_id_in_world(reader, entity))
                           : eg_name(reader->side, entity);
    if (was)
        snprintf(spelled.text, sizeof spelled.text, "%" PRIu64, was);
    else
        snprintf(spelled.text, sizeof spelled.text, name ? "\"%.100s\"" : "%s",
                 name ? name : "one without a name");
    return spelled;
}

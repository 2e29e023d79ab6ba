/* Reading pairs. They are related in the order given, which is what orders a tree's children. */
#include "scene/reader.h"

#include <ecsgen/detail/calls.h>

#include <inttypes.h>

enum { FROM, TO, VALUE, MEMBER_COUNT };
static const char *const keys[] = {"from", "to", "value", NULL};

/* A relation as the side world has it. An entity that serves as a kind has no `type`. */
typedef struct {
    eg_entity id;
    const eg_type *type;
} relation;

/* Relating would quietly replace the earlier pair. */
static bool check_new(eg_reader *reader, const char *at, relation by, eg_entity from, eg_entity to) {
    unsigned options = by.type ? by.type->options : 0;
    bool exclusive = options & EG_OPTION_EXCLUSIVE;
    eg_entity taken = exclusive && eg_relation_target(reader->side, by.type, from) ? from : EG_NONE;
    if (exclusive && options & EG_OPTION_SYMMETRIC && eg_relation_target(reader->side, by.type, to))
        taken = to;

    if ((taken || !exclusive) && eg_related(reader->side, from, by.id, to))
        return eg_refuse(&reader->source, at, "the pair from %" PRIu64 " to %" PRIu64 " is given twice",
                         eg_id_in_scene(reader, from), eg_id_in_scene(reader, to));
    if (!taken) return true;
    return eg_refuse(&reader->source, at, "entity %" PRIu64 " already has a %s by %s, and may have only one",
                     eg_id_in_scene(reader, taken), options & EG_OPTION_TREE ? "parent" : "target",
                     by.type->name);
}

static bool read_pair(eg_reader *reader, eg_items *pair, relation by) {
    eg_source *source = &reader->source;
    eg_items members[MEMBER_COUNT];
    if (!eg_read_members(reader, pair, keys, members)) return false;
    if (!members[FROM].value || !members[TO].value)
        return eg_refuse(source, pair->value, "the pair has no \"%s\"",
                         keys[members[FROM].value ? TO : FROM]);
    eg_entity from = EG_NONE;
    eg_entity to = EG_NONE;
    if (!eg_read_entity(reader, members[FROM].value, &from) ||
        !eg_read_entity(reader, members[TO].value, &to))
        return false;
    if (!by.id) return !members[VALUE].value || eg_read_value(reader, &members[VALUE], NULL, NULL);
    if (!check_new(reader, pair->value, by, from, to)) return false;

    if (!by.type) {
        if (members[VALUE].value)
            return eg_refuse(source, members[VALUE].key, "an entity that serves as a relation has no value");
        return eg_check_side(reader, eg_relate(reader->side, from, by.id, to, NULL));
    }
    void *value = by.type->size ? eg_scratch_value(reader, by.type) : NULL;
    if (reader->job->status ||
        (members[VALUE].value && !eg_read_value(reader, &members[VALUE], by.type, value)))
        return false;
    eg_status status = eg_relation_relate(reader->side, by.type, from, to, value);
    if (status != EG_ERR_CYCLE) return eg_check_side(reader, status);
    return eg_refuse(source, pair->value, "the pair from %" PRIu64 " to %" PRIu64 " closes a cycle in %s",
                     eg_id_in_scene(reader, from), eg_id_in_scene(reader, to), by.type->name);
}

bool eg_read_relations(eg_reader *reader, const char *relations) {
    eg_source *source = &reader->source;
    if (!eg_expect(reader, relations, '{', "an object of relations")) return false;
    for (eg_items items = eg_items_of(relations); eg_next_item(source, &items);) {
        relation by = {0};
        if (eg_is_id(items.key) ? !eg_read_entity(reader, items.key, &by.id)
                                : !eg_read_type(reader, items.key, EG_ROLE_RELATION, relations, &by.type))
            return false;
        if (by.type) by.id = by.type->id;
        if (!eg_expect(reader, items.value, '[', "an array of pairs")) return false;
        eg_items pairs = eg_items_of(items.value);
        while (eg_next_item(source, &pairs))
            if (!read_pair(reader, &pairs, by)) return false;
        items.next = pairs.next;
    }
    return true;
}

/* Reading pairs. They are related in the order given, which is what orders a tree's children. */
#include "scene/reader.h"

#include <ecsgen/detail/calls.h>

enum { FROM, TO, VALUE, MEMBER_COUNT };
static const char *const keys[] = {"from", "to", "value", NULL};

/* Relating would quietly replace the earlier pair. */
static bool refuse_taken(eg_reader *reader, const char *at, const eg_type *type, eg_pair pair) {
    if (eg_related(reader->side, pair.from, pair.relation, pair.to))
        return eg_refuse(&reader->source, at, "the pair from %s to %s is given twice",
                         eg_spell_entity(reader, pair.from).text, eg_spell_entity(reader, pair.to).text);
    eg_entity taken = eg_relation_target(reader->side, type, pair.from) ? pair.from : pair.to;
    return eg_refuse(&reader->source, at, "entity %s already has a %s by %s, and may have only one",
                     eg_spell_entity(reader, taken).text,
                     type->options & EG_OPTION_TREE ? "parent" : "target", type->name);
}

/* An entity that serves as a kind has no `type`. With EG_NONE for `relation`, the pair is passed over. */
static bool read_pair(eg_reader *reader, eg_items *item, const eg_type *type, eg_entity relation) {
    eg_source *source = &reader->source;
    eg_items members[MEMBER_COUNT];
    if (!eg_read_members(reader, item, keys, members)) return false;
    if (!members[FROM].value || !members[TO].value)
        return eg_refuse(source, item->value, "the pair has no \"%s\"",
                         keys[members[FROM].value ? TO : FROM]);
    eg_pair pair = {.relation = relation};
    if (!eg_read_entity(reader, members[FROM].value, &pair.from) ||
        !eg_read_entity(reader, members[TO].value, &pair.to))
        return false;
    if (relation && eg_side_is_taken(reader, pair)) return refuse_taken(reader, item->value, type, pair);
    if (relation && !type && members[VALUE].value)
        return eg_refuse(source, members[VALUE].key, "an entity that serves as a relation has no value");
    void *value = NULL;
    return (!members[VALUE].value || eg_read_value(reader, &members[VALUE], type, &value, NULL, NULL)) &&
           (!relation || eg_side_relate(reader, item->value, pair, value));
}

bool eg_read_relations(eg_reader *reader, const char *relations) {
    eg_source *source = &reader->source;
    if (!eg_expect(reader, relations, '{', "an object of relations")) return false;
    for (eg_items items = eg_items_of(relations); eg_next_item(source, &items);) {
        const eg_type *type = NULL;
        eg_entity relation = EG_NONE;
        if (eg_is_entity(items.key) ? !eg_read_entity(reader, items.key, &relation)
                                    : !eg_read_type(reader, items.key, EG_ROLE_RELATION, relations, &type))
            return false;
        if (type) relation = type->id;
        if (!eg_expect(reader, items.value, '[', "an array of pairs")) return false;
        eg_items pairs = eg_items_of(items.value);
        while (eg_next_item(source, &pairs))
            if (!read_pair(reader, &pairs, type, relation)) return false;
        items.next = pairs.next;
    }
    return true;
}

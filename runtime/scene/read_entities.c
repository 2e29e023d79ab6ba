/* Reading entities: first all their ids and names, so that any may refer to any other, then what they
 * hold, and then their pairs. */
#include "scene/numbers.h"
#include "scene/reader.h"

#include <ecsgen/detail/calls.h>

#include <inttypes.h>

enum { ID, NAME, NAME_RANK, ACTIVE, IS, TAGS, COMPONENTS, DISABLED, ENTITY_KEY_COUNT };
static const char *const entity_keys[] = {"id",   "name",       "name_rank", "active", "is",
                                          "tags", "components", "disabled",  NULL};

enum { FROM, TO, VALUE, PAIR_KEY_COUNT };
static const char *const pair_keys[] = {"from", "to", "value", NULL};

/* Whether the value stands for an entity, rather than for a type. */
static bool is_entity(const char *value) {
    return *value != '"' || eg_is_digit(value[1]);
}

static bool refuse_second(eg_reader *reader, const char *entities, eg_entity id) {
    eg_items items = eg_items_of(entities);
    eg_items members[ENTITY_KEY_COUNT];
    for (size_t i = 0, seen = 0; seen < 2; i++) {
        eg_next_item(&reader->source, &items);
        seen += reader->listed.items[i].was == id;
    }
    return eg_read_members(&reader->source, &items, entity_keys, members) &&
           eg_refuse(&reader->source, members[ID].value, "an earlier entity has the id %" PRIu64 " too", id);
}

/* There are no pairs yet, so this reaches no other entity. One that is updated keeps its activity. */
static bool read_active(eg_reader *reader, eg_entity entity, const char *value) {
    if (eg_is_word(&reader->source, value, "true")) return true;
    if (!eg_is_word(&reader->source, value, "false"))
        return eg_refuse_value(&reader->source, value, "true or false");
    return eg_check_side(reader, eg_set_active(reader->side, entity, false));
}

static bool read_rank(eg_reader *reader, eg_entity entity, const char *value) {
    eg_string digits = eg_text_of(&reader->source, value);
    eg_integer rank = {0};
    if (eg_parse_integer(digits.bytes, digits.length, &rank) || rank.negative)
        return eg_refuse_value(&reader->source, value, "a whole number from 0 up");
    return !rank.magnitude ||
           eg_list_push(reader->job, &reader->ranks, (eg_name_rank){entity, rank.magnitude});
}

static int compare_ranks(const void *a, const void *b) {
    const eg_name_rank *x = a;
    const eg_name_rank *y = b;
    return x->rank != y->rank ? (x->rank > y->rank) - (x->rank < y->rank) : eg_compare_ids(a, b);
}

/* An entity that gets its name anew comes after all others of that name. */
static bool apply_ranks(eg_reader *reader) {
    eg_list_sort(&reader->ranks, compare_ranks);
    for (size_t i = 0; i < reader->ranks.count; i++) {
        eg_entity entity = reader->ranks.items[i].entity;
        const char *name = eg_name(reader->side, entity);
        if (!name) continue;
        if (!eg_list_reserve(reader->job, &reader->name, strlen(name) + 1)) return false;
        memcpy(reader->name.items, name, strlen(name) + 1);
        if (!eg_check_side(reader, eg_set_name(reader->side, entity, NULL)) ||
            !eg_check_side(reader, eg_set_name(reader->side, entity, reader->name.items)))
            return false;
    }
    return true;
}

static eg_entity create_or_find(eg_reader *reader, const char *at, const char *name) {
    if (!reader->job->options.update) return eg_side_create(reader);
    if (!name || eg_lookup(reader->side, name)) {
        eg_refuse(&reader->source, at, "with `update` each entity needs a name of its own, but %s",
                  name ? "an earlier one has this name too" : "this one has none");
        return EG_NONE;
    }
    eg_entity in_world = eg_lookup(reader->job->world, name);
    return in_world ? eg_stand_in_for(reader, in_world) : eg_side_create(reader);
}

static bool create_entity(eg_reader *reader, eg_items *item) {
    eg_items members[ENTITY_KEY_COUNT];
    eg_entity id = EG_NONE;
    if (!eg_read_members(&reader->source, item, entity_keys, members)) return false;
    if (members[ID].value && !eg_read_id(reader, members[ID].value, &id)) return false;
    bool is_named = members[NAME].value && !eg_is_word(&reader->source, members[NAME].value, "null");
    if (is_named && !eg_read_name(reader, &members[NAME])) return false;

    const char *name = is_named ? reader->name.items : NULL;
    eg_entity entity = create_or_find(reader, is_named ? members[NAME].value : item->value, name);
    eg_listed listed = {id,
                        members[TAGS].value,
                        members[COMPONENTS].value,
                        members[DISABLED].value,
                        members[IS].value,
                        .first_edit = SIZE_MAX};
    return entity && eg_list_push(reader->job, &reader->listed, listed) &&
           (!id || eg_list_push(reader->job, &reader->ids, (eg_scene_id){id, entity})) &&
           (!name || eg_check_side(reader, eg_set_name(reader->side, entity, name))) &&
           (!members[NAME_RANK].value || read_rank(reader, entity, members[NAME_RANK].value)) &&
           (!members[ACTIVE].value || read_active(reader, entity, members[ACTIVE].value));
}

bool eg_create_entities(eg_reader *reader, eg_items *entities) {
    if (!eg_expect(&reader->source, entities->value, '[', "an array of entities")) return false;
    eg_items items = eg_items_of(entities->value);
    while (eg_next_item(&reader->source, &items))
        if (!create_entity(reader, &items)) return false;
    entities->next = items.next;
    eg_list_sort(&reader->ids, eg_compare_ids);
    for (size_t i = 1; i < reader->ids.count; i++)
        if (reader->ids.items[i].was == reader->ids.items[i - 1].was)
            return refuse_second(reader, entities->value, reader->ids.items[i].was);
    return apply_ranks(reader);
}

/* A tag that has become a component gets its default. */
static bool read_tags(eg_reader *reader, eg_entity entity, const char *tags) {
    if (!eg_expect(&reader->source, tags, '[', "an array of tags")) return false;
    for (eg_items items = eg_items_of(tags); eg_next_item(&reader->source, &items);) {
        const eg_type *type = NULL;
        eg_entity tag = EG_NONE;
        if (is_entity(items.value) ? !eg_read_entity(reader, items.value, &tag)
                                   : !eg_read_type(reader, items.value, EG_ROLE_COMPONENT, NULL, &type))
            return false;
        if (type) tag = type->id;
        if (tag && !eg_side_add(reader, entity, tag)) return false;
    }
    return true;
}

static bool read_components(eg_reader *reader, eg_entity entity, const char *components,
                            eg_start_value *start, void *context) {
    if (!eg_expect(&reader->source, components, '{', "an object of components")) return false;
    for (eg_items items = eg_items_of(components); eg_next_item(&reader->source, &items);) {
        const eg_type *type = NULL;
        if (!eg_read_type(reader, items.key, EG_ROLE_COMPONENT, components, &type)) return false;
        void *value = NULL;
        if (!eg_read_value(reader, &items, type, &value, start, context)) return false;
        if (type && !eg_side_set(reader, entity, type, value)) return false;
    }
    return true;
}

static bool read_disabled(eg_reader *reader, eg_entity entity, const char *disabled) {
    eg_source *source = &reader->source;
    if (!eg_expect(source, disabled, '[', "an array of types")) return false;
    for (eg_items items = eg_items_of(disabled); eg_next_item(source, &items);) {
        const eg_type *type = NULL;
        if (!eg_read_type(reader, items.value, EG_ROLE_COMPONENT, NULL, &type)) return false;
        if (!type) continue;
        if (!eg_has(reader->side, entity, type->id) &&
            !eg_has(reader->job->world, eg_id_in_world(reader, entity), type->id))
            return eg_refuse(source, items.value, "%s is disabled, but the entity does not have it",
                             type->name);
        bool toggles = type->options & EG_OPTION_TOGGLE;
        if (toggles && !eg_side_disable(reader, entity, type)) return false;
        if (!toggles && !reader->job->options.skip_unknown)
            return eg_refuse(source, items.value, "%s is disabled, but is not declared with `toggle`",
                             type->name);
    }
    return true;
}

bool eg_read_held(eg_reader *reader, eg_entity entity, eg_start_value *start, void *context) {
    eg_listed *listed = &reader->listed.items[entity - 1];
    listed->first_edit = reader->edits.count;
    return (!listed->tags || read_tags(reader, entity, listed->tags)) &&
           (!listed->components || read_components(reader, entity, listed->components, start, context)) &&
           (!listed->disabled || read_disabled(reader, entity, listed->disabled));
}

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
    eg_items members[PAIR_KEY_COUNT];
    if (!eg_read_members(source, item, pair_keys, members)) return false;
    if (!members[FROM].value || !members[TO].value)
        return eg_refuse(source, item->value, "the pair has no \"%s\"",
                         pair_keys[members[FROM].value ? TO : FROM]);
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

/* Pairs are related in the order given, which is what orders a tree's children. */
bool eg_read_relations(eg_reader *reader, const char *relations) {
    eg_source *source = &reader->source;
    if (!eg_expect(source, relations, '{', "an object of relations")) return false;
    for (eg_items items = eg_items_of(relations); eg_next_item(source, &items);) {
        const eg_type *type = NULL;
        eg_entity relation = EG_NONE;
        if (is_entity(items.key) ? !eg_read_entity(reader, items.key, &relation)
                                 : !eg_read_type(reader, items.key, EG_ROLE_RELATION, relations, &type))
            return false;
        if (type) relation = type->id;
        if (!eg_expect(source, items.value, '[', "an array of pairs")) return false;
        eg_items pairs = eg_items_of(items.value);
        while (eg_next_item(source, &pairs))
            if (!read_pair(reader, &pairs, type, relation)) return false;
        items.next = pairs.next;
    }
    return true;
}

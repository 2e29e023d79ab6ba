/* Reading entities: first all their ids, so that any may refer to any other, and then what they hold. */
#include "scene/numbers.h"
#include "scene/reader.h"

#include <ecsgen/detail/calls.h>

#include <inttypes.h>

enum { ID, NAME, NAME_RANK, ACTIVE, TAGS, COMPONENTS, DISABLED, MEMBER_COUNT };
static const char *const keys[] = {"id",   "name",       "name_rank", "active",
                                   "tags", "components", "disabled",  NULL};

static bool refuse_second(eg_reader *reader, const char *entities, eg_entity id) {
    eg_items items = eg_items_of(entities);
    eg_items members[MEMBER_COUNT];
    for (size_t i = 0, seen = 0; seen < 2; i++) {
        eg_next_item(&reader->source, &items);
        seen += reader->was.items[i] == id;
    }
    return eg_read_members(reader, &items, keys, members) &&
           eg_refuse(&reader->source, members[ID].value, "an earlier entity has the id %" PRIu64 " too", id);
}

bool eg_create_entities(eg_reader *reader, const char *entities) {
    eg_job *job = reader->job;
    if (!eg_expect(reader, entities, '[', "an array of entities")) return false;
    for (eg_items items = eg_items_of(entities); eg_next_item(&reader->source, &items);) {
        eg_items members[MEMBER_COUNT];
        eg_entity id = EG_NONE;
        if (!eg_read_members(reader, &items, keys, members)) return false;
        if (members[ID].value && !eg_read_id(reader, members[ID].value, &id)) return false;
        eg_entity entity = eg_create(reader->side);
        if (!entity) return eg_job_fail_memory(job);
        if (!eg_list_push(job, &reader->was, id)) return false;
        if (id && !eg_list_push(job, &reader->ids, (eg_scene_id){id, entity})) return false;
    }
    eg_list_sort(&reader->ids, eg_compare_ids);
    for (size_t i = 1; i < reader->ids.count; i++)
        if (reader->ids.items[i].was == reader->ids.items[i - 1].was)
            return refuse_second(reader, entities, reader->ids.items[i].was);
    return true;
}

/* There are no pairs yet, so this reaches no other entity. */
static bool read_active(eg_reader *reader, eg_entity entity, const char *value) {
    eg_string word = eg_text_of(&reader->source, value);
    if (eg_string_is(word, "true")) return true;
    if (!eg_string_is(word, "false")) return eg_refuse_value(reader, value, "true or false");
    return eg_check_side(reader, eg_set_active(reader->side, entity, false));
}

static bool read_name(eg_reader *reader, eg_entity entity, eg_items *name) {
    if (eg_string_is(eg_text_of(&reader->source, name->value), "null")) return true;
    return eg_read_name(reader, name) &&
           eg_check_side(reader, eg_set_name(reader->side, entity, reader->scratch.items));
}

static bool read_rank(eg_reader *reader, eg_entity entity, const char *value) {
    eg_string digits = eg_text_of(&reader->source, value);
    eg_integer rank = {0};
    if (eg_parse_integer(digits.bytes, digits.length, &rank) || rank.negative)
        return eg_refuse_value(reader, value, "a whole number from 0 up");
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
        if (!eg_list_reserve(reader->job, &reader->scratch, strlen(name) + 1)) return false;
        memcpy(reader->scratch.items, name, strlen(name) + 1);
        if (!eg_check_side(reader, eg_set_name(reader->side, entity, NULL)) ||
            !eg_check_side(reader, eg_set_name(reader->side, entity, reader->scratch.items)))
            return false;
    }
    return true;
}

/* A tag that has become a component gets its default. */
static bool read_tags(eg_reader *reader, eg_entity entity, const char *tags) {
    if (!eg_expect(reader, tags, '[', "an array of tags")) return false;
    for (eg_items items = eg_items_of(tags); eg_next_item(&reader->source, &items);) {
        const eg_type *type = NULL;
        eg_entity tag = EG_NONE;
        if (eg_is_id(items.value) ? !eg_read_entity(reader, items.value, &tag)
                                  : !eg_read_type(reader, items.value, EG_ROLE_COMPONENT, NULL, &type))
            return false;
        if (type) tag = type->id;
        if (tag && !eg_check_side(reader, eg_add(reader->side, entity, tag))) return false;
    }
    return true;
}

static bool read_components(eg_reader *reader, eg_entity entity, const char *components) {
    if (!eg_expect(reader, components, '{', "an object of components")) return false;
    for (eg_items items = eg_items_of(components); eg_next_item(&reader->source, &items);) {
        const eg_type *type = NULL;
        if (!eg_read_type(reader, items.key, EG_ROLE_COMPONENT, components, &type)) return false;
        void *value = type && type->size ? eg_scratch_value(reader, type) : NULL;
        if (reader->job->status || !eg_read_value(reader, &items, type, value)) return false;
        if (type && !eg_check_side(reader, eg_component_set(reader->side, entity, type, value))) return false;
    }
    return true;
}

static bool read_disabled(eg_reader *reader, eg_entity entity, const char *disabled) {
    eg_source *source = &reader->source;
    if (!eg_expect(reader, disabled, '[', "an array of types")) return false;
    for (eg_items items = eg_items_of(disabled); eg_next_item(source, &items);) {
        const eg_type *type = NULL;
        if (!eg_read_type(reader, items.value, EG_ROLE_COMPONENT, NULL, &type)) return false;
        if (!type) continue;
        if (!eg_has(reader->side, entity, type->id))
            return eg_refuse(source, items.value, "%s is disabled, but the entity does not have it",
                             type->name);
        if (type->options & EG_OPTION_TOGGLE)
            eg_component_enable(reader->side, entity, type, false);
        else if (!reader->job->options.skip_unknown)
            return eg_refuse(source, items.value, "%s is disabled, but is not declared with `toggle`",
                             type->name);
    }
    return true;
}

bool eg_read_entities(eg_reader *reader, const char *entities) {
    eg_items items = eg_items_of(entities);
    for (eg_entity entity = 1; eg_next_item(&reader->source, &items); entity++) {
        eg_items members[MEMBER_COUNT];
        if (!eg_read_members(reader, &items, keys, members) ||
            (members[NAME].value && !read_name(reader, entity, &members[NAME])) ||
            (members[NAME_RANK].value && !read_rank(reader, entity, members[NAME_RANK].value)) ||
            (members[ACTIVE].value && !read_active(reader, entity, members[ACTIVE].value)) ||
            (members[TAGS].value && !read_tags(reader, entity, members[TAGS].value)) ||
            (members[COMPONENTS].value && !read_components(reader, entity, members[COMPONENTS].value)) ||
            (members[DISABLED].value && !read_disabled(reader, entity, members[DISABLED].value)))
            return false;
    }
    return apply_ranks(reader);
}

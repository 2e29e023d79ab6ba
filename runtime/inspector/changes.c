/* What changed between two recorded frames, to the field. It comes a page at a time, by entity index. */
#include "inspector/filter.h"
#include "inspector/values.h"

enum { PAGE = 100, MOST_OF_AN_ENTITY = 100 };

typedef struct {
    eg_ask *ask;
    eg_world *before, *after;
    eg_filter filter;
    size_t count, limit;
    /* What is being compared. `other` is a pair's target. */
    eg_entity entity, type, other;
} comparison;

static void add_party(comparison *c, const char *key, eg_entity id) {
    if (id)
        eg_json_entity(c->ask->reply, key,
                       eg_alive(c->before, id) && !eg_alive(c->after, id) ? c->before : c->after, id);
}

/* A search for a type finds the changes to that type, and any other those to the entities that it names. */
static bool is_sought(const comparison *c, eg_entity entity) {
    return !*c->filter.text || c->filter.type || eg_filter_names(&c->filter, c->before, entity) ||
           eg_filter_names(&c->filter, c->after, entity);
}

static bool add_change(comparison *c, const char *what, const char *path, const char *was, const char *now) {
    if (c->count >= c->limit || (c->filter.type && c->filter.type->id != c->type)) return false;
    c->count++;
    eg_json *json = c->ask->reply;
    eg_json_open(json, NULL, '{');
    add_party(c, "entity", c->entity);
    add_party(c, "type", c->type);
    add_party(c, "other", c->other);
    eg_json_text(json, "what", what);
    eg_json_text(json, "path", path);
    eg_json_text(json, "before", was);
    eg_json_text(json, "after", now);
    eg_json_close(json, '}');
    return true;
}

static bool add_field_change(void *context, const char *path, const eg_piece *before, const eg_piece *after) {
    char was[EG_JSON_TEXT_SIZE], now[EG_JSON_TEXT_SIZE];
    if (before) eg_leaf_spell(*before, was);
    if (after) eg_leaf_spell(*after, now);
    return add_change(context, "changed", path, before ? was : NULL, after ? now : NULL);
}

static void compare_values(comparison *c, const void *before, const void *after) {
    if (before && after)
        eg_each_changed_leaf(eg_type_of(c->after, c->type), before, after, add_field_change, c);
}

static void compare_flag(comparison *c, const char *name, bool was, bool now) {
    if (was != now) add_change(c, "changed", name, was ? "true" : "false", now ? "true" : "false");
}

static void compare_components(comparison *c) {
    eg_each_component(c->before, c->entity, id) {
        c->type = id;
        if (!eg_has(c->after, c->entity, id)) {
            add_change(c, "removed", "", NULL, NULL);
            continue;
        }
        compare_flag(c, "(enabled)", eg_enabled(c->before, c->entity, id),
                     eg_enabled(c->after, c->entity, id));
        compare_values(c, eg_get(c->before, c->entity, id), eg_get(c->after, c->entity, id));
    }
    eg_each_component(c->after, c->entity, id) {
        c->type = id;
        if (!eg_has(c->before, c->entity, id)) add_change(c, "added", "", NULL, NULL);
    }
}

/* A symmetric pair is told at one of its ends: the lower, of those that are in both frames. */
static bool takes_pair(comparison *c, const eg_pair *pair) {
    const eg_type *type = eg_type_of(c->after, pair->relation);
    c->type = pair->relation;
    c->other = pair->to;
    return !type || !(type->options & EG_OPTION_SYMMETRIC) || pair->from <= pair->to ||
           !eg_alive(c->before, pair->to) || !eg_alive(c->after, pair->to);
}

static void compare_pairs(comparison *c) {
    eg_each_pair(c->before, pair, c->entity, EG_ANY, EG_ANY) {
        if (!takes_pair(c, &pair)) continue;
        if (eg_related(c->after, pair.from, pair.relation, pair.to))
            compare_values(c, pair.value, eg_pair_get(c->after, pair.from, pair.relation, pair.to));
        else
            add_change(c, "removed", "", NULL, NULL);
    }
    eg_each_pair(c->after, pair, c->entity, EG_ANY, EG_ANY) {
        if (takes_pair(c, &pair) && !eg_related(c->before, pair.from, pair.relation, pair.to))
            add_change(c, "added", "", NULL, NULL);
    }
}

static void turn_to(comparison *c, eg_entity entity, eg_entity type) {
    c->entity = entity;
    c->type = type;
    c->other = EG_NONE;
    c->limit = c->count + MOST_OF_AN_ENTITY;
}

static void compare_entities(comparison *c, eg_entity was, eg_entity now) {
    if (!is_sought(c, was) && !is_sought(c, now)) return;
    turn_to(c, was, EG_NONE);
    if (was != now) {
        if (was) add_change(c, "destroyed", "", NULL, NULL);
        turn_to(c, now, EG_NONE);
        if (now) add_change(c, "created", "", NULL, NULL);
    } else if (now) {
        const char *old_name = eg_name(c->before, was), *name = eg_name(c->after, now);
        if (old_name && name ? strcmp(old_name, name) != 0 : old_name != name)
            add_change(c, "changed", "(name)", old_name, name);
        compare_flag(c, "(active)", eg_is_active(c->before, was), eg_is_active(c->after, now));
        compare_components(c);
        compare_pairs(c);
    }
}

static void compare_resources(comparison *c) {
    eg_each_type(c->after, type) {
        turn_to(c, EG_NONE, type->id);
        compare_values(c, eg_resource(c->before, type->id), eg_resource(c->after, type->id));
    }
}

/* Returns the last index that it compared, or 0 at the end. */
static uint64_t compare_page(comparison *c, uint64_t index) {
    if (!index && is_sought(c, EG_NONE)) compare_resources(c);
    while (++index < eg_probe_index_end(c->before) || index < eg_probe_index_end(c->after)) {
        compare_entities(c, eg_probe_entity(c->before, (uint32_t)index),
                         eg_probe_entity(c->after, (uint32_t)index));
        if (c->count >= PAGE || eg_ask_is_late(c->ask, index)) return index;
    }
    return 0;
}

void eg_answer_changes(eg_ask *ask) {
    comparison c = {.ask = ask,
                    .filter = eg_filter_asked(ask),
                    .before = eg_recorded_world(ask->inspector, eg_ask_number(ask, "from")),
                    .after = eg_recorded_world(ask->inspector, eg_ask_number(ask, "to"))};
    if (!c.before || !c.after) {
        eg_ask_refuse(ask, "That frame is not recorded.");
        return;
    }
    eg_json_open(ask->reply, "rows", '[');
    uint64_t after = compare_page(&c, eg_ask_number(ask, "after"));
    eg_json_close(ask->reply, ']');
    eg_json_id(ask->reply, "after", after);
}

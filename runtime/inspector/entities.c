/* Types, lists of entities, one entity, its pairs, and the resources. Lists come a page at a time. */
#include "inspector/filter.h"
#include "inspector/values.h"

#include <ecsgen/detail/calls.h>

enum { PAGE = 100, PAIR_PAGE = 12, MOST_COMPONENTS = 256, MOST_RELATIONS = 64, MOST_ANCESTORS = 32 };

static void add_summary(eg_json *json, eg_world *world, eg_entity entity) {
    char summary[96] = "";
    size_t length = 0;
    eg_each_component(world, entity, id) {
        const char *name = eg_name(world, id);
        if (length >= sizeof summary) break;
        if (name)
            length += (size_t)snprintf(summary + length, sizeof summary - length, "%s%.64s",
                                       length ? ", " : "", name);
    }
    eg_json_text(json, "summary", summary);
}

static void add_identity(eg_json *json, eg_world *world, eg_entity id) {
    const char *name = eg_name(world, id);
    eg_json_id(json, "id", id);
    eg_json_text(json, "name", name);
    eg_json_bool(json, "alive", eg_alive(world, id));
    add_summary(json, world, id);
}

void eg_json_entity(eg_json *json, const char *key, eg_world *world, eg_entity id) {
    eg_json_open(json, key, '{');
    add_identity(json, world, id);
    eg_json_close(json, '}');
}

void eg_answer_types(eg_ask *ask) {
    static const char *const roles[] = {"component", "relation", "resource", "message"};
    eg_json *json = ask->reply;
    eg_json_open(json, "types", '[');
    eg_each_type(ask->world, type) {
        bool is_unique = eg_type_named(ask->world, type->name) != NULL;
        eg_json_open(json, NULL, '{');
        eg_json_id(json, "id", type->id);
        eg_json_format(json, "name", "%s%s%s", is_unique ? "" : type->module, is_unique ? "" : ".",
                       type->name);
        eg_json_text(json, "role", roles[type->role]);
        eg_json_bool(json, "tree", type->options & EG_OPTION_TREE);
        eg_json_bool(json, "cascade", type->options & EG_OPTION_CASCADE);
        eg_json_close(json, '}');
    }
    eg_json_close(json, ']');
}

/* What a list holds: a query's matches, or what is sought, or else the tree's roots. */
typedef struct {
    const eg_query *query;
    eg_filter filter;
    const eg_type *tree;
} listing;

static bool passes(eg_world *world, const listing *wanted, eg_entity entity) {
    const eg_filter *filter = &wanted->filter;
    if (wanted->query) return eg_query_has_row(world, wanted->query, 0, entity);
    if (!*filter->text) return !wanted->tree || !eg_relation_target(world, wanted->tree, entity);
    return (filter->type && eg_has(world, entity, filter->type->id)) ||
           eg_filter_names(filter, world, entity);
}

static const eg_type *tree_asked(const eg_ask *ask, const char *name) {
    const eg_type *tree = eg_type_of(ask->world, eg_ask_number(ask, name));
    return tree && tree->options & EG_OPTION_TREE ? tree : NULL;
}

static void add_row(eg_ask *ask, const eg_type *tree, eg_entity entity) {
    eg_json_open(ask->reply, NULL, '{');
    add_identity(ask->reply, ask->world, entity);
    eg_json_bool(ask->reply, "active", eg_is_active(ask->world, entity));
    eg_json_number(ask->reply, "children", tree ? eg_relation_source_count(ask->world, tree, entity) : 0);
    eg_json_close(ask->reply, '}');
}

/* These two return where the list goes on, or 0 at its end. */
static uint64_t add_children(eg_ask *ask, const eg_type *tree, eg_entity parent, uint64_t after,
                             uint64_t room) {
    for (eg_entity child; (child = eg_probe_next_child(ask->world, tree, parent, after)); after = child) {
        if (!room--) return after;
        add_row(ask, tree, child);
    }
    return 0;
}

static uint64_t add_matches(eg_ask *ask, const listing *wanted, uint64_t after, uint64_t room) {
    uint32_t end = eg_probe_index_end(ask->world);
    /* An #index needs no search. */
    if (*wanted->filter.text == '#' && wanted->filter.number) {
        uint32_t index = (uint32_t)wanted->filter.number;
        if (after < index) after = index - 1;
        if (index < end) end = index + 1;
    }
    for (uint64_t index = after + 1; index < end; index++) {
        eg_entity entity = eg_probe_entity(ask->world, (uint32_t)index);
        if (entity && passes(ask->world, wanted, entity)) {
            if (!room--) return index - 1;
            add_row(ask, wanted->tree, entity);
        }
        if (eg_ask_is_late(ask, index)) return index;
    }
    return 0;
}

void eg_answer_entities(eg_ask *ask) {
    listing wanted = {eg_probe_query(ask->world, (size_t)eg_ask_number(ask, "query") - 1),
                      eg_filter_asked(ask), tree_asked(ask, "tree")};
    eg_entity parent = eg_ask_number(ask, "parent");
    uint64_t after = eg_ask_number(ask, "after"), room = eg_ask_number(ask, "room");
    if (!room || room > PAGE) room = PAGE;
    eg_json_open(ask->reply, "rows", '[');
    after = parent && wanted.tree ? add_children(ask, wanted.tree, parent, after, room)
                                  : add_matches(ask, &wanted, after, room);
    eg_json_close(ask->reply, ']');
    eg_json_id(ask->reply, "after", after);
}

/* The nearest entity up the relation that says `inherits` that has the type, or EG_NONE. */
static eg_entity prefab_with(eg_world *world, eg_entity entity, const eg_type *type) {
    const eg_type *is_a = NULL;
    eg_each_type(world, other) {
        if (other->options & EG_OPTION_INHERITS) is_a = other;
    }
    do {
        entity = is_a ? eg_relation_target(world, is_a, entity) : EG_NONE;
    } while (entity && !eg_has(world, entity, type->id));
    return entity;
}

static void add_inherited(eg_ask *ask, eg_entity entity) {
    eg_each_type(ask->world, type) {
        if (!(type->options & EG_OPTION_SHARED) || eg_has(ask->world, entity, type->id)) continue;
        eg_entity prefab = prefab_with(ask->world, entity, type);
        if (!prefab) continue;
        eg_json_open(ask->reply, NULL, '{');
        eg_json_entity(ask->reply, "type", ask->world, type->id);
        eg_json_entity(ask->reply, "prefab", ask->world, prefab);
        eg_json_fields(ask, type, eg_get(ask->world, prefab, type->id));
        eg_json_close(ask->reply, '}');
    }
}

static void add_components(eg_ask *ask, eg_entity entity) {
    size_t count = 0;
    eg_json_open(ask->reply, "components", '[');
    eg_each_component(ask->world, entity, id) {
        if (count++ == MOST_COMPONENTS) break;
        const eg_type *type = eg_type_of(ask->world, id);
        eg_json_open(ask->reply, NULL, '{');
        eg_json_entity(ask->reply, "type", ask->world, id);
        if (type && type->options & EG_OPTION_TOGGLE)
            eg_json_bool(ask->reply, "enabled", eg_enabled(ask->world, entity, id));
        eg_json_fields(ask, type, eg_get(ask->world, entity, id));
        eg_json_close(ask->reply, '}');
    }
    add_inherited(ask, entity);
    eg_json_close(ask->reply, ']');
}

typedef struct {
    eg_ask *ask;
    size_t count;
} group_list;

static void add_group(group_list *list, eg_entity relation, const char *way, size_t pairs) {
    if (!pairs || list->count++ >= MOST_RELATIONS) return;
    eg_json *json = list->ask->reply;
    eg_json_open(json, NULL, '{');
    eg_json_entity(json, "relation", list->ask->world, relation);
    eg_json_text(json, "way", way);
    eg_json_number(json, "count", pairs);
    eg_json_close(json, '}');
}

static void add_groups(void *context, eg_entity relation, size_t from, size_t to) {
    group_list *list = context;
    const eg_type *type = eg_type_of(list->ask->world, relation);
    bool symmetric = type && type->options & EG_OPTION_SYMMETRIC;
    add_group(list, relation, symmetric ? "both" : "out", from);
    if (!symmetric) add_group(list, relation, "in", to);
}

static void add_ancestors(eg_ask *ask, eg_entity entity) {
    const eg_type *tree = tree_asked(ask, "tree");
    eg_json_open(ask->reply, "ancestors", '[');
    for (int i = 0; tree && i < MOST_ANCESTORS && (entity = eg_relation_target(ask->world, tree, entity));
         i++)
        eg_json_entity(ask->reply, NULL, ask->world, entity);
    eg_json_close(ask->reply, ']');
}

void eg_answer_entity(eg_ask *ask) {
    eg_entity entity = eg_ask_number(ask, "id");
    add_identity(ask->reply, ask->world, entity);
    eg_json_bool(ask->reply, "active", eg_is_active(ask->world, entity));
    add_ancestors(ask, entity);
    add_components(ask, entity);
    eg_json_open(ask->reply, "groups", '[');
    if (eg_alive(ask->world, entity))
        eg_probe_relations(ask->world, entity, add_groups, &(group_list){ask, 0});
    eg_json_close(ask->reply, ']');
}

static void add_pair(eg_ask *ask, eg_entity other, const eg_type *type, const void *value) {
    eg_json_open(ask->reply, NULL, '{');
    eg_json_entity(ask->reply, "other", ask->world, other);
    eg_json_fields(ask, type, value);
    eg_json_close(ask->reply, '}');
}

static void add_pairs_of_children(eg_ask *ask, const eg_type *tree, eg_entity parent, size_t skipped) {
    eg_entity child = eg_probe_child_at(ask->world, tree, parent, skipped);
    for (int i = 0; child && i < PAIR_PAGE; i++) {
        add_pair(ask, child, tree, tree->size ? eg_pair_get(ask->world, child, tree->id, parent) : NULL);
        child = eg_probe_next_child(ask->world, tree, parent, child);
    }
}

static void add_pairs(eg_ask *ask, eg_entity entity, eg_entity relation, bool incoming, size_t skipped) {
    size_t seen = 0;
    eg_each_pair(ask->world, pair, incoming ? EG_ANY : entity, relation, incoming ? entity : EG_ANY) {
        if (seen++ < skipped) continue;
        if (seen - skipped > PAIR_PAGE) break;
        add_pair(ask, incoming ? pair.from : pair.to, eg_type_of(ask->world, relation), pair.value);
    }
}

/* Skipping pairs takes time, so the reply says how long, and the page asks less often. */
void eg_answer_pairs(eg_ask *ask) {
    eg_entity entity = eg_ask_number(ask, "id"), relation = eg_ask_number(ask, "relation");
    const eg_type *tree = tree_asked(ask, "relation");
    bool incoming = eg_ask_number(ask, "incoming") != 0;
    size_t skipped = (size_t)eg_ask_number(ask, "skip");
    uint64_t start = eg_os_now();
    eg_json_open(ask->reply, "pairs", '[');
    if (tree && incoming)
        add_pairs_of_children(ask, tree, entity, skipped);
    else
        add_pairs(ask, entity, relation, incoming, skipped);
    eg_json_close(ask->reply, ']');
    eg_json_number(ask->reply, "cost", (eg_os_now() - start) / EG_MILLISECOND);
}

void eg_answer_resources(eg_ask *ask) {
    eg_json_open(ask->reply, "resources", '[');
    eg_each_type(ask->world, type) {
        if (type->role != EG_ROLE_RESOURCE) continue;
        eg_json_open(ask->reply, NULL, '{');
        eg_json_entity(ask->reply, "type", ask->world, type->id);
        eg_json_fields(ask, type, eg_resource(ask->world, type->id));
        eg_json_close(ask->reply, '}');
    }
    eg_json_close(ask->reply, ']');
}

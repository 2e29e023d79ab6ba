/* Makes one call on the real world. */
#include "driver.h"

#include <string.h>

static const char *const names[NAME_COUNT] = {NULL, "ant", "bee",
                                              "a name that is far too long to fit in a word"};

static eg_entity id_of(const call *c) {
    if (c->type == T_ANY) return EG_ANY;
    return c->type < T_KIND ? calls_of[c->type].id() : c->kind;
}

static bool is_pair(const call *c) {
    return !is_component(c->type) && c->type != T_TAG;
}

/* Whether to use the call that takes an id, in place of the generated one. */
static bool by_id(const call *c) {
    return c->on || c->type >= T_KIND;
}

static eg_status change(eg_world *world, const call *c) {
    const type_calls *typed = &calls_of[c->type];
    value_bytes given;
    if (c->verb == SET) encode(c->type, c->value, &given);
    if (!by_id(c)) {
        if (c->verb == SET) return typed->set(world, c->a, c->b, &given);
        return (c->verb == ADD ? typed->add : typed->remove)(world, c->a, c->b);
    }
    if (is_pair(c)) {
        if (c->verb == REMOVE) return eg_unrelate(world, c->a, id_of(c), c->b);
        return eg_relate(world, c->a, id_of(c), c->b, c->verb == SET ? &given : NULL);
    }
    if (c->verb == SET) return eg_set(world, c->a, id_of(c), &given);
    return (c->verb == ADD ? eg_add : eg_remove)(world, c->a, id_of(c));
}

/* A call that returns an id has no status: the checker looks at what the handler was told. */
#define DEFINE_USE_BUNDLE(B)                                                                \
    static eg_status use_##B(eg_world *world, call *c) {                                    \
        B values[MAX_LIST];                                                                 \
        for (size_t i = 0; i < MAX_LIST; i++) {                                             \
            value given = {c->value.number + (int32_t)i, c->value.link, false};             \
            encode(bundles[c->choice].first, given, &values[i].first);                      \
            encode(bundles[c->choice].second, given, &values[i].second);                    \
        }                                                                                   \
        if (c->verb == INSERT) return B##_insert(world, c->a, values[0]);                   \
        if (c->verb == SPAWN_MANY) return B##_spawn_many(world, c->count, values, c->list); \
        c->list[0] = c->verb == SPAWN ? B##_spawn(world, values[0])                         \
                                      : B##_spawn_child(world, id_of(c), c->b, values[0]);  \
        return EG_OK;                                                                       \
    }
DEFINE_USE_BUNDLE(Body)
DEFINE_USE_BUNDLE(Actor)

#define DEFINE_USE_TREE(R)                                                                           \
    static uint64_t use_##R(eg_world *world, const call *c) {                                        \
        switch (c->verb) {                                                                           \
        case ADD_CHILDREN: return R##_add_children(world, c->a, c->list, c->count);                  \
        case INSERT_CHILDREN: return R##_insert_children(world, c->a, c->choice, c->list, c->count); \
        case REPLACE_CHILDREN: return R##_replace_children(world, c->a, c->list, c->count);          \
        case REMOVE_CHILDREN: return R##_remove_children(world, c->a, c->list, c->count);            \
        case CLEAR_CHILDREN: return R##_clear_children(world, c->a);                                 \
        case DESTROY_SUBTREE: return R##_destroy_subtree(world, c->a);                               \
        case ASK_ROOT: return R##_root(world, c->a);                                                 \
        default: return R##_depth(world, c->a);                                                      \
        }                                                                                            \
    }
DEFINE_USE_TREE(Bone)
DEFINE_USE_TREE(ChildOf)

#define ASK_RELATION(R)                                                        \
    if (c->type == T_##R) {                                                    \
        if (c->verb == ASK_TARGET) return R##_target(world, c->a);             \
        if (c->verb == ASK_TARGET_COUNT) return R##_target_count(world, c->a); \
        return R##_source_count(world, c->b);                                  \
    }

static uint64_t ask_relation(eg_world *world, const call *c) {
    DATA_RELATIONS(ASK_RELATION)
    RELATION_TAGS(ASK_RELATION)
    return 0;
}

static uint64_t ask_has(eg_world *world, const call *c) {
    if (!by_id(c)) return calls_of[c->type].has(world, c->a, c->b);
    return is_pair(c) ? eg_related(world, c->a, id_of(c), c->b) : eg_has(world, c->a, id_of(c));
}

/* Reads the value, and for WRITE then overwrites it. */
static uint64_t use_value(eg_world *world, const call *c) {
    const type_calls *typed = &calls_of[c->type];
    void *place = c->verb == WRITE ? typed->mut(world, c->a, c->b) : NULL;
    const void *bytes = place;
    if (c->verb == ASK_VALUE)
        bytes = c->on && !is_pair(c) ? eg_get(world, c->a, id_of(c)) : typed->get(world, c->a, c->b);
    value found = decode(c->type, bytes);
    if (place) encode(c->type, c->value, place);
    return value_answer(bytes ? &found : NULL);
}

static uint64_t ask_name(eg_world *world, eg_entity entity) {
    const char *name = eg_name(world, entity);
    for (unsigned i = 1; name && i < NAME_COUNT; i++)
        if (!strcmp(name, names[i])) return i;
    return name ? NAME_COUNT : 0;
}

uint64_t perform(eg_world *world, call *c) {
    switch (c->verb) {
    case CREATE: c->list[0] = eg_create(world); return EG_OK;
    case CLONE:
        c->list[0] = c->on ? Bone_instantiate(world, c->a) : eg_clone(world, world, c->a);
        return EG_OK;
    case SPAWN:
    case SPAWN_CHILD:
    case SPAWN_MANY:
    case INSERT: return c->choice ? use_Actor(world, c) : use_Body(world, c);
    case DESTROY: return eg_destroy(world, c->a);
    case ADD:
    case SET:
    case REMOVE: return change(world, c);
    case ENABLE: return c->type == T_Lit ? Lit_enable(world, c->a, c->on) : Switch_enable(world, c->a, c->on);
    case SET_ACTIVE: return eg_set_active(world, c->a, c->on);
    case SET_NAME: return eg_set_name(world, c->a, names[c->choice]);
    case SET_RESOURCE: return Score_set(world, (Score){.number = c->value.number});
    case SEND: return Shout_send(world, (Shout){c->value.number});
    case WRITE:
    case ASK_VALUE: return use_value(world, c);
    case ASK_ALIVE: return eg_alive(world, c->a);
    case ASK_COUNT: return eg_count(world);
    case ASK_HAS: return ask_has(world, c);
    case ASK_ENABLED: return c->type == T_Lit ? Lit_enabled(world, c->a) : Switch_enabled(world, c->a);
    case ASK_TARGET:
    case ASK_TARGET_COUNT:
    case ASK_SOURCE_COUNT: return ask_relation(world, c);
    case ASK_FLIPPED:
        if (c->type == T_Near) return Near_flipped(world, c->a, c->b);
        return c->type == T_Touches ? Touches_flipped(world, c->a, c->b) : Married_flipped(world, c->a, c->b);
    case ASK_NAME: return ask_name(world, c->a);
    case ASK_LOOKUP: return eg_lookup(world, names[c->choice]);
    case ASK_RESOURCE: return (uint64_t)Score_get(world)->number;
    case ASK_MESSAGES: return read_shouts(world);
    case ASK_QUERY_COUNT: return count_rows(world, c);
    default: return c->type == T_Bone ? use_Bone(world, c) : use_ChildOf(world, c);
    }
}

#include "types.h"

#include "driver.h"

#include <string.h>

enum {
    SYMMETRIC = EG_OPTION_SYMMETRIC,
    EXCLUSIVE = EG_OPTION_EXCLUSIVE,
    ACYCLIC = EG_OPTION_ACYCLIC,
    CASCADE = EG_OPTION_CASCADE,
    TREE = EG_OPTION_TREE | EXCLUSIVE | ACYCLIC
};

const type_rules rules_of[TYPE_COUNT] = {
    [T_Wide] = {.initial = 3},
    [T_Needy] = {.initial = 5, .required = BIT(T_Plain)},
    [T_Switch] = {.initial = 7, .options = EG_OPTION_TOGGLE},
    [T_Owned] = {.owned = true},
    [T_Link] = {.linked = true},
    [T_Lit] = {.options = EG_OPTION_TOGGLE},
    [T_Greedy] = {.required = BIT(T_Needy) | BIT(T_Plain) | BIT(T_Wide) | BIT(T_Owned)},
    [T_Likes] = {.initial = 9, .linked = true},
    [T_Touches] = {.options = SYMMETRIC, .required = BIT(T_Switch), .owned = true},
    [T_Near] = {.options = SYMMETRIC},
    [T_Married] = {.options = SYMMETRIC | EXCLUSIVE},
    [T_Bone] = {.options = TREE, .required = BIT(T_Plain), .linked = true, .owned = true},
    [T_Owes] = {.linked = true, .owned = true},
    [T_Inside] = {.options = EXCLUSIVE | ACYCLIC | CASCADE, .required = BIT(T_Mark), .initial = 11},
    [T_ChildOf] = {.options = TREE | CASCADE},
    [T_Aims] = {.options = EXCLUSIVE, .required = BIT(T_Needy) | BIT(T_Plain)},
    [T_Follows] = {.options = ACYCLIC},
    [T_Feeds] = {.options = CASCADE},
    [T_Haunts] = {.options = CASCADE},
};

const bundle_rules bundles[2] = {{T_Plain, T_Owned, BIT(T_Mark)},
                                 {T_Link, T_Needy, BIT(T_Greedy) | BIT(T_Lit)}};

uint64_t real_balance;

#define DEFINE_HOOKS(T)                                        \
    void drop_##T(T *dropped) {                                \
        real_balance -= random_mix((uint64_t)dropped->number); \
        memset(dropped, 0x5a, sizeof *dropped);                \
    }                                                          \
    void copy_##T(T *to, const T *from) {                      \
        expect(to->number == 0, "copy gets a zeroed value");   \
        real_balance += random_mix((uint64_t)from->number);    \
        *to = *from;                                           \
    }
DEFINE_HOOKS(Owned)
DEFINE_HOOKS(Touches)
DEFINE_HOOKS(Bone)
DEFINE_HOOKS(Owes)
DEFINE_HOOKS(Score)

#define ENDS eg_world *world, eg_entity a, eg_entity b __attribute__((unused))
#define WRAP(Result, name, call) \
    static Result name(ENDS) {   \
        return call;             \
    }
#define WRAP_SET(T, call)                               \
    static eg_status set_##T(ENDS, const void *bytes) { \
        return call;                                    \
    }

#define WRAP_OBSERVER(T, from, to, previous, bytes)                                                      \
    static void on_##T(eg_world *world, const T##_event *event, void *context) {                         \
        on_event(context, world, (fact){event->kind, T_##T, from, EG_NONE, to, previous, false}, bytes); \
    }                                                                                                    \
    static eg_status observe_##T(eg_world *world, bool on, void *context) {                              \
        return on ? T##_observe(world, on_##T, context) : T##_unobserve(world, on_##T, context);         \
    }

#define WRAP_COMPONENT(T, bytes)                      \
    WRAP(eg_status, add_##T, T##_add(world, a))       \
    WRAP(eg_status, remove_##T, T##_remove(world, a)) \
    WRAP(bool, has_##T, T##_has(world, a))            \
    WRAP_OBSERVER(T, event->entity, EG_NONE, EG_NONE, bytes)
#define WRAP_TAG(T) WRAP_COMPONENT(T, NULL)
#define WRAP_DATA_COMPONENT(T)                     \
    WRAP_COMPONENT(T, event->value)                \
    WRAP(const void *, get_##T, T##_get(world, a)) \
    WRAP(void *, mut_##T, T##_mut(world, a))       \
    WRAP_SET(T, T##_set(world, a, *(const T *)bytes))

#define WRAP_RELATION(T, add, bytes)                       \
    WRAP(eg_status, add_##T, add)                          \
    WRAP(eg_status, remove_##T, T##_unrelate(world, a, b)) \
    WRAP(bool, has_##T, T##_has(world, a, b))              \
    WRAP_OBSERVER(T, event->from, event->to, event->previous, bytes)
#define WRAP_RELATION_TAG(T) WRAP_RELATION(T, T##_relate(world, a, b), NULL)
#define WRAP_DATA_RELATION(T)                                              \
    WRAP_RELATION(T, eg_relate(world, a, T##_id(), b, NULL), event->value) \
    WRAP(const void *, get_##T, T##_get(world, a, b))                      \
    WRAP(void *, mut_##T, T##_mut(world, a, b))                            \
    WRAP_SET(T, T##_relate(world, a, b, *(const T *)bytes))

DATA_COMPONENTS(WRAP_DATA_COMPONENT)
WRAP_DATA_COMPONENT(Origin)
TAGS(WRAP_TAG)
DATA_RELATIONS(WRAP_DATA_RELATION)
RELATION_TAGS(WRAP_RELATION_TAG)

#define SHARED_CALLS(T) \
    .name = #T, .id = T##_id, .add = add_##T, .remove = remove_##T, .has = has_##T, .observe = observe_##T
#define WITHOUT_DATA(T) [T_##T] = {SHARED_CALLS(T)},
#define WITH_DATA(T)                                                         \
    [T_##T] = {SHARED_CALLS(T), .size = sizeof(T), .alignment = _Alignof(T), \
               .set = set_##T,  .get = get_##T,    .mut = mut_##T},

const type_calls calls_of[TYPE_COUNT] = {[T_KIND] = {.name = "kind"},
                                         [T_TAG] = {.name = "tag"},
                                         [T_ANY] = {.name = "any"},
                                         DATA_COMPONENTS(WITH_DATA) WITH_DATA(Origin) TAGS(WITHOUT_DATA)
                                             DATA_RELATIONS(WITH_DATA) RELATION_TAGS(WITHOUT_DATA)};

type_index type_with_id(eg_entity id, type_index otherwise) {
    for (type_index type = 0; type < T_KIND; type++)
        if (calls_of[type].id() == id) return type;
    return otherwise;
}

value stored_as(type_index type, value given) {
    return (value){calls_of[type].size ? given.number : 0, rules_of[type].linked ? given.link : EG_NONE,
                   false};
}

/* The number and its echoes. */
static size_t word_count(type_index type) {
    return rules_of[type].linked ? 2 : calls_of[type].size / sizeof(int32_t);
}

void encode(type_index type, value given, void *bytes) {
    int32_t *words = bytes;
    for (size_t i = 0; i < word_count(type); i++) words[i] = i ? given.number / FIRST_NUMBER : given.number;
    if (rules_of[type].linked) memcpy(words + 2, &given.link, sizeof given.link);
}

value decode(type_index type, const void *bytes) {
    if (!bytes) return (value){.number = 0};
    const int32_t *words = bytes;
    value found = {.number = words[0]};
    if ((uintptr_t)bytes & (calls_of[type].alignment - 1)) found.number = TORN;
    for (size_t i = 1; i < word_count(type); i++)
        if (words[i] != words[0] / FIRST_NUMBER) found.number = TORN;
    if (rules_of[type].linked) memcpy(&found.link, words + 2, sizeof found.link);
    return found;
}

/* The schema that the model plays with: every option, and values of many sizes.
 * A value is a number, echoes of it that show a partial copy, and perhaps an entity. */
#ifndef TOY_H
#define TOY_H

#include "../support/stores.h"

EG_MODULE(toy);

#define TOY_NUMBER(Name, echoes) \
    typedef struct {             \
        int32_t number;          \
        int32_t echo[echoes];    \
    } Name

#define TOY_LINK(Name)        \
    typedef struct {          \
        int32_t number, echo; \
        eg_entity link;       \
    } Name

#define TOY_HOOKS(Name)            \
    void drop_##Name(Name *value); \
    void copy_##Name(Name *to, const Name *from)

EITHER_COMPONENT()
typedef struct {
    int32_t number;
} Plain;

EITHER_COMPONENT_WITH(default(.number = 3))
typedef struct {
    _Alignas(64) int32_t number;
    int32_t echo[15];
} Wide;

EG_COMPONENT(requires(Plain), default(.number = 5))
TOY_NUMBER(Needy, 2);

EG_COMPONENT(toggle, default(.number = 7))
TOY_NUMBER(Switch, 1);

EITHER_COMPONENT_WITH(drop(drop_Owned), copy(copy_Owned))
TOY_NUMBER(Owned, 5);

EG_COMPONENT(shared, tracked)
typedef struct {
    int32_t number, echo;
    EG_KEY eg_entity link;
} Link;

EITHER_TAG(Mark);
EG_TAG(Lit, toggle);
EITHER_TAG(Greedy, requires(Needy, Wide, Owned));

/* Tells the driver which entity a clone was made from. */
EG_COMPONENT()
TOY_NUMBER(Origin, 1);

EG_RELATION(default(.number = 9))
TOY_LINK(Likes);

EG_RELATION(symmetric, requires(Switch), drop(drop_Touches), copy(copy_Touches))
TOY_NUMBER(Touches, 2);

EG_RELATION(symmetric)
TOY_NUMBER(Near, 1);

EG_RELATION(symmetric, exclusive)
TOY_NUMBER(Married, 1);

EG_RELATION(tree, inherits, requires(Plain), drop(drop_Bone), copy(copy_Bone))
TOY_LINK(Bone);

EG_RELATION(fragmenting, drop(drop_Owes), copy(copy_Owes))
TOY_LINK(Owes);

EG_RELATION(fragmenting, exclusive, acyclic, cascade, requires(Mark), default(.number = 11))
TOY_NUMBER(Inside, 1);

EG_RELATION_TAG(ChildOf, tree, cascade);
EG_RELATION_TAG(Aims, exclusive, requires(Needy));
EG_RELATION_TAG(Follows, acyclic);
EG_RELATION_TAG(Feeds, cascade);
EG_RELATION_TAG(Haunts, fragmenting, cascade);

EG_RESOURCE(drop(drop_Score), copy(copy_Score))
TOY_NUMBER(Score, 3);

#define SHOUT_FRAMES 2
EG_MESSAGE(keep(SHOUT_FRAMES))
typedef struct {
    int32_t number;
} Shout;

EG_SYSTEM(receives(Shout))
void listen_to_shouts(eg_world *world);

TOY_HOOKS(Owned);
TOY_HOOKS(Touches);
TOY_HOOKS(Bone);
TOY_HOOKS(Owes);
TOY_HOOKS(Score);

EG_BUNDLE(has Mark)
typedef struct {
    Plain first;
    Owned second;
} Body;

EG_BUNDLE(has Greedy, has Lit)
typedef struct {
    Link first;
    Needy second;
} Actor;

EG_QUERY()
typedef struct {
    eg_entity self;
    EG_OPTIONAL const Switch *value;
} Everyone;

EG_QUERY(lacks Mark)
typedef struct {
    eg_entity self;
    Plain *value;
} Unmarked;

EG_QUERY(has Lit)
typedef struct {
    eg_entity self;
    const Switch *value;
} Shining;

EG_QUERY(lacks Lit)
typedef struct {
    eg_entity self;
    const Wide *value;
} Dark;

EG_QUERY(self Likes any)
typedef struct {
    eg_entity self;
    const Plain *value;
} Admirers;

EG_QUERY(any not Bone self)
typedef struct {
    eg_entity self;
    const Plain *value;
} Leaves;

EG_QUERY(lacks Mark)
typedef struct {
    eg_entity self;
    const Link *value;
} Heirs;

#define TOY_PAIR_QUERY(Name, Relation, ...) \
    EG_QUERY(a Relation b, __VA_ARGS__)     \
    typedef struct {                        \
        eg_entity a, b;                     \
        const Relation *value;              \
    } Name

TOY_PAIR_QUERY(Liking, Likes, a has Plain, b lacks Mark);
TOY_PAIR_QUERY(Owing, Owes, a has Plain, b lacks Mark);
TOY_PAIR_QUERY(Touching, Touches, a has Plain, once);
TOY_PAIR_QUERY(Spouses, Married, b lacks Lit, both ways);
TOY_PAIR_QUERY(Downward, Bone, b lacks Mark, parents first);
TOY_PAIR_QUERY(Upward, Bone, children first);
TOY_PAIR_QUERY(Neighbours, Near, once);

#endif

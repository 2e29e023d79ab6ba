/* A query of each shape that a loop is generated for. */
#include <ecsgen/schema.h>

EG_COMPONENT()
typedef struct {
    int n;
} Number;

EG_COMPONENT()
typedef struct {
    int n;
} Extra;

EG_COMPONENT(toggle)
typedef struct {
    int n;
} Lamp;

EG_RESOURCE(default(.n = 9))
typedef struct {
    int n;
} Setting;

EG_RELATION()
typedef struct {
    int n;
} Link;

EG_RELATION(fragmenting)
typedef struct {
    int n;
} Member;

EG_RELATION_TAG(Under, tree);
EG_TAG(Counted);

EG_BUNDLE(has Counted)
typedef struct {
    Number number;
    Lamp lamp;
} Thing;

EG_QUERY(has Counted)
typedef struct {
    eg_entity self;
    Number *number;
    EG_OPTIONAL const Extra *extra;
    EG_OPTIONAL const Lamp *lamp;
    const Setting *setting;
} Plain;

EG_QUERY(has Lamp)
typedef struct {
    eg_entity self;
    Number *number;
    EG_OPTIONAL const Extra *extra;
    const Setting *setting;
} Masked;

/* The target is declared first, though the runtime numbers the source first. */
EG_QUERY(self Link hub)
typedef struct {
    struct {
        eg_entity id;
        const Number *number;
    } hub;
    eg_entity self;
    Number *number;
    EG_OPTIONAL const Extra *extra;
    EG_OPTIONAL const Lamp *lamp;
    const Setting *setting;
    const Link *pair;
} Linked;

EG_QUERY(self Member hub)
typedef struct {
    struct {
        eg_entity id;
        const Number *number;
    } hub;
    eg_entity self;
    Number *number;
    EG_OPTIONAL const Extra *extra;
    const Setting *setting;
    const Member *pair;
} Grouped;

EG_QUERY(self Under any, parents first)
typedef struct {
    eg_entity self;
    Number *number;
    EG_OPTIONAL const Extra *extra;
    const Setting *setting;
} Ordered;

EG_QUERY()
typedef struct {
    Setting *setting;
} Settings;

EG_QUERY(spoke Link hub)
typedef struct {
    eg_entity hub, spoke;
} Backward;

EG_QUERY(self maybe Under above)
typedef struct {
    eg_entity self;
    struct {
        eg_entity id;
        const Number *number;
    } above;
} Rooted;

EG_QUERY(self kind other, self has mark)
typedef struct {
    eg_entity kind, mark, self, other;
} Open;

/* Generated C calls this, whichever language it is written in. */
EG_SYSTEM(uses(Plain), parallel)
void negate(eg_world *world, eg_share share);

/* Who eats what, and who is on whose side. */
#include <ecsgen/schema.h>

EG_COMPONENT()
typedef struct {
    const char *text;
} Label;

EG_TAG(Fruit);

EG_RELATION()
typedef struct {
    int a_day;
} Eats;

EG_RELATION_TAG(Grows);

/* A faction has many members, so storing its pairs in the archetype pays. */
EG_RELATION_TAG(MemberOf, exclusive, fragmenting);

EG_RELATION_TAG(AtWarWith, symmetric);

/* A subject by its name. */
typedef struct {
    const Label *label;
} Named;

EG_QUERY(eater Eats food)
typedef struct {
    Named eater, food;
    const Eats *eats;
} Meals;

EG_QUERY(eater Eats food, food has Fruit, eater not Grows food)
typedef struct {
    Named eater, food;
} FruitBuyers;

/* A chain over three pairs. */
EG_QUERY(a MemberOf ours, ours AtWarWith theirs, b MemberOf theirs, both ways)
typedef struct {
    Named a, b;
} Enemies;

/* A diamond: two paths lead from the eater to the grower. */
EG_QUERY(eater Eats food, grower Grows food, eater MemberOf faction, grower MemberOf faction,
         eater is not grower)
typedef struct {
    Named eater, grower, food, faction;
} Trades;

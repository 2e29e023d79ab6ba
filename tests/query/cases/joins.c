/* The rows of the queries in joins.h, as conditions on a, b, c and d. */
#include "case.h"

CASE_WITH_POINTERS(Chain, (.a = p[0], .b = p[1], .c = p[2]), (r->a, r->b, r->c.id),
                   r->first == Likes_get(w, r->a, r->b) && r->second == Likes_get(w, r->b, r->c.id) &&
                       r->c.mass == Mass_get(w, r->c.id) && r->c.lamp == lit_lamp(r->c.id) &&
                       r->clock == Clock_get(w),
                   pair(a, LIKES, b) && pair(b, LIKES, c) && has(a, RED) && has(c, MASS), .sorts = "eee");

CASE_WITH_POINTERS(Stores, (.a = p[0], .b = p[1], .c = p[2]), (r->a, r->b, r->c),
                   r->eats == Eats_get(w, r->a, r->b) && r->under == Under_get(w, r->b, r->c) &&
                       r->touches == Touches_get(w, r->c, r->a),
                   pair(a, EATS, b) && pair(b, UNDER, c) && pair(c, TOUCHES, a), .sorts = "eee");

CASE(FoodChain, 3, pair(a, EATS, b) && pair(b, EATS, c) && has(b, AWAKE), .sorts = "eee");

CASE(Diamond, 4, pair(a, LIKES, b) && pair(a, LIKES, c) && pair(b, EATS, d) && pair(c, EATS, d) && b != c,
     .sorts = "eeee");

CASE(Square, 4, pair(a, LIKES, b) && pair(a, LIKES, c) && pair(b, LIKES, d) && pair(c, LIKES, d) && b != c,
     .sorts = "eeee");

CASE(Triangle, 3, pair(a, LIKES, b) && pair(b, LIKES, c) && pair(c, LIKES, a), .sorts = "eee");

CASE(Shortcut, 3, pair(a, LIKES, b) && pair(b, TOUCHES, c) && pair(a, NEEDS, c), .sorts = "eee");

CASE(Siblings, 3, pair(a, UNDER, c) && pair(b, UNDER, c) && a != b && has_target(c, LIKES), .sorts = "eee");

CASE(Unrequited, 2, pair(a, LIKES, b) && !pair(b, LIKES, a) && !pair(a, EATS, b) && !pair(a, UNDER, b),
     .sorts = "ee");

CASE(Strangers, 2, !pair(a, TOUCHES, b) && has(a, RED) && has(b, LAMP), .sorts = "ee");

CASE(Crossed, 4, pair(a, AIMS, b) && pair(c, INSIDE, d) && has(c, RED), .sorts = "eeee");

CASE(OnceOwned, 3, pair(a, TOUCHES, b) && pair(a, LIKES, c) && has(c, RED), .sorts = "eee", .once = true);

CASE(OnceShared, 3, pair(a, TOUCHES, b) && pair(b, TOUCHES, c) && has(a, AWAKE), .sorts = "eee",
     .once = true);

CASE(OnceDeep, 3, pair(a, TOUCHES, b) && reaches(b, NEEDS, c), .sorts = "eee", .once = true);

CASE(OnceMaybe, 2, MAYBE(b, pair(a, TOUCHES, x) && has(x, RED)), .sorts = "em", .once = true);

CASE(Needed, 2, reaches(a, NEEDS, b) && has(b, MASS), .sorts = "ee");

CASE(Fed, 3, reaches(a, FEEDS, b) && reaches(b, NEEDS, c), .sorts = "eee");

CASE(NeededTwice, 2, pair(a, LIKES, b) && reaches(a, NEEDS, b), .sorts = "ee");

CASE(Below, 2, reaches(a, UNDER, b) && has(a, MASS), .sorts = "ee", .order = 1);

CASE(Grandchildren, 3, pair(a, UNDER, b) && pair(b, UNDER, c), .sorts = "eee", .order = -1);

CASE(LikedDown, 3, pair(b, LIKES, a) && MAYBE(c, pair(a, UNDER, x)), .sorts = "eem", .order = 1);

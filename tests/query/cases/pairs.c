/* The rows of the queries in pairs.h, as conditions on a, b, c and d. */
#include "case.h"

CASE_WITH_POINTERS(Liking, (.a = p[0], .b = p[1]), (r->a.id, r->b.id),
                   r->a.mass == Mass_get(w, r->a.id) && r->b.mass == Mass_get(w, r->b.id) &&
                       r->pair == Likes_get(w, r->a.id, r->b.id),
                   has(a, MASS) && has(b, MASS) && pair(a, LIKES, b), .sorts = "ee");

CASE_WITH_POINTERS(Eating, (.a = p[0], .b = p[1]), (r->a.id, r->b.id),
                   r->a.mass == Mass_get(w, r->a.id) && r->b.mass == Mass_get(w, r->b.id) &&
                       r->pair == Eats_get(w, r->a.id, r->b.id),
                   has(a, MASS) && has(b, MASS) && pair(a, EATS, b) && a != b, .sorts = "ee");

CASE_WITH_POINTERS(EatingLit, (.a = p[0], .b = p[1]), (r->a.id, r->b.id),
                   r->a.mass == Mass_get(w, r->a.id) && r->b.lamp == lit_lamp(r->b.id) &&
                       r->pair == Eats_get(w, r->a.id, r->b.id),
                   has(a, MASS) && pair(a, EATS, b), .sorts = "ee");

CASE_WITH_POINTERS(Contacts, (.a = p[0], .b = p[1]), (r->a.id, r->b.id),
                   r->a.mass == Mass_get(w, r->a.id) && r->b.lamp == lit_lamp(r->b.id) &&
                       r->pair == Touches_get(w, r->a.id, r->b.id),
                   has(a, MASS) && pair(a, TOUCHES, b), .sorts = "ee", .once = true);

CASE_WITH_POINTERS(Placed, (.a = p[0], .b = p[1]), (r->a.id, r->b.id),
                   r->a.mass == Mass_get(w, r->a.id) && r->b.mass == Mass_get(w, r->b.id) &&
                       r->pair == Under_get(w, r->a.id, r->b.id),
                   has(a, MASS) && MAYBE(b, has(x, MASS) && pair(a, UNDER, x)), .sorts = "em", .order = 1);

CASE_WITH_POINTERS(MaybeLiking, (.a = p[0], .b = p[1]), (r->a.id, r->b.id),
                   r->a.mass == Mass_get(w, r->a.id) && r->b.mass == Mass_get(w, r->b.id) &&
                       r->pair == Likes_get(w, r->a.id, r->b.id),
                   has(a, MASS) && MAYBE(b, has(x, MASS) && pair(a, LIKES, x)), .sorts = "em");

CASE_WITH_POINTERS(MaybeEating, (.a = p[0], .b = p[1]), (r->a.id, r->b.id),
                   r->a.mass == Mass_get(w, r->a.id) && r->b.lamp == lit_lamp(r->b.id) &&
                       r->pair == Eats_get(w, r->a.id, r->b.id),
                   has(a, MASS) && MAYBE(b, pair(a, EATS, x)), .sorts = "em");

CASE(AnyLiking, 2, pair(a, LIKES, b), .sorts = "ee");

CASE(AwakeLiking, 2, pair(a, LIKES, b) && has(a, AWAKE) && !has(b, LAMP) && has_target(b, AIMS) && a != b,
     .sorts = "ee");

CASE(AwakeFeeding, 2, pair(a, FEEDS, b) && has(a, AWAKE) && has_target(a, LIKES) && has(b, LAMP),
     .sorts = "ee");

CASE(AwakeContacts, 2, pair(a, TOUCHES, b) && has(a, AWAKE) && !has(b, RED), .sorts = "ee", .once = true);

CASE(RedContacts, 2, pair(a, TOUCHES, b) && has(a, RED), .sorts = "ee");

CASE(Down, 2, pair(a, UNDER, b) && !has(b, RED), .sorts = "ee", .order = 1);

CASE(Up, 2, has(a, AWAKE) && MAYBE(b, pair(a, UNDER, x)), .sorts = "em", .order = -1);

CASE(Nearest, 2, NEAREST(a, UNDER, b, has(x, RED)), .sorts = "ee", .order = -1);

CASE(MaybeNearest, 2, b == FIRST_ABOVE(a, UNDER, has(x, LAMP)), .sorts = "em", .order = 1);

CASE(NearestOfAll, 2, has(a, RED) && NEAREST(a, UNDER, b, true), .sorts = "ee", .order = -1);

CASE(MaybeNearestOfAll, 2, b == FIRST_ABOVE(a, UNDER, true), .sorts = "em", .order = 1);

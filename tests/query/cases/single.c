/* The rows of the queries in single.h, as conditions on a, b, c and d. */
#include "case.h"

CASE_WITH_POINTERS(Masses, (.self = p[0]), (r->self),
                   r->mass == Mass_get(w, r->self) && r->clock == Clock_get(w), has(a, MASS) && !has(a, RED),
                   .sorts = "e");

CASE_WITH_POINTERS(Lamps, (.self = p[0]), (r->self), r->lamp == Lamp_get(w, r->self),
                   has(a, LAMP) && (has(a, RED) || has(a, AWAKE)), .sorts = "e");

CASE_WITH_POINTERS(MaybeLit, (.self = p[0]), (r->self),
                   r->lamp == lit_lamp(r->self) && r->mass == Mass_get(w, r->self), !has(a, AWAKE),
                   .sorts = "e");

CASE_WITH_POINTERS(Narcissists, (.self = p[0]), (r->self), r->pair == Likes_get(w, r->self, r->self),
                   pair(a, LIKES, a), .sorts = "e");

CASE(Likers, 1, has_target(a, LIKES) && !has_source(a, EATS), .sorts = "e");

CASE(Leaves, 1, !has_source(a, UNDER) && has_target(a, EATS) && !has_target(a, TOUCHES), .sorts = "e");

CASE(Aimed, 1, has_source(a, AIMS) && has_source(a, TOUCHES) && !has_target(a, FEEDS), .sorts = "e");

CASE(ChildrenDown, 1, has_target(a, UNDER) && has(a, MASS), .sorts = "e", .order = 1);

CASE(ParentsUp, 1, has_source(a, UNDER), .sorts = "e", .order = -1);

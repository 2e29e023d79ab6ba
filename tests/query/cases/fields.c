/* The rows of the queries in fields.h, as conditions on a, b, c and d. */
#include "case.h"

CASE_WITH_POINTERS(Lights, (.self = p[0], .scene = p[1]), (r->self, r->scene),
                   r->mass == Mass_get(w, r->self) && r->lamp == lit_lamp(r->self),
                   tagged(a, b) && has(a, MASS) && !has(a, RED), .sorts = "et");

CASE(Tagged, 2, tagged(a, b) && has(a, AWAKE) && has_target(a, LIKES), .sorts = "et");

CASE(TaggedNot, 3, tagged(a, b) && !tagged(a, c), .sorts = "ett");

CASE(Untagged, 2, !tagged(a, b) && has(a, MASS), .sorts = "et");

CASE(TaggedOrAwake, 2, tagged(a, b) || has(a, AWAKE), .sorts = "et");

CASE(SameTag, 3, tagged(a, c) && tagged(b, c) && pair(a, LIKES, b), .sorts = "eet");

CASE(RedTag, 2, tagged(a, b) && has(b, RED), .sorts = "ee");

CASE(NearestTagged, 3, NEAREST(a, UNDER, b, is_pinned(2) ? tagged(x, c) : has_some_tag(x)) && tagged(b, c),
     .sorts = "eet");

CASE(Related, 3, pair(a, kind(c), b), .sorts = "eek");

CASE(RelatedToAny, 2, has_target(a, kind(b)) && has(a, MASS), .sorts = "ek");

CASE(RelatedFromAny, 2, has_source(a, kind(b)) && !has_target(a, kind(b)), .sorts = "ek");

CASE(Unrelated, 3, pair(a, AIMS, b) && !pair(a, kind(c), b), .sorts = "eek");

CASE(RelatedChain, 4, pair(a, kind(d), b) && pair(b, kind(d), c) && has(c, RED), .sorts = "eeek");

CASE(RelatedByMass, 3, pair(a, kind(c), b) && has(c, MASS), .sorts = "eee");

CASE(MaybeRelated, 3,
     is_pinned(2) ? MAYBE(b, pair(a, kind(c), x) && has(x, RED))
                  : (b == EMPTY ? c == EMPTY && !SOME(x, related(a, x) && has(x, RED))
                                : pair(a, kind(c), b) && has(b, RED)),
     .sorts = "emK");

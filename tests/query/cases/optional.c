/* The rows of the queries in optional.h, as conditions on a, b, c and d. */
#include "case.h"

static int inside_red(int entity) {
    return FIRST_ABOVE(entity, INSIDE, has(x, RED));
}

CASE(MaybeChain, 3, MAYBE_BOTH(b, c, pair(a, LIKES, x) && pair(x, EATS, y) && has(y, RED)), .sorts = "emm");

CASE(MaybeOthers, 3, MAYBE_BOTH(b, c, pair(a, AIMS, x) && pair(y, AIMS, x) && y != a), .sorts = "emm");

CASE(MaybeMutual, 2, MAYBE(b, pair(a, LIKES, x) && pair(x, LIKES, a) && x != a), .sorts = "em");

CASE(MaybeNested, 3, MAYBE(b, pair(a, LIKES, x) && has(x, RED)) && MAYBE(c, pair(b, EATS, x)),
     .sorts = "emm");

CASE(MaybeEither, 3, MAYBE(b, pair(a, LIKES, x)) && MAYBE(c, pair(a, EATS, x) && !pair(b, AIMS, x)),
     .sorts = "emm");

CASE(MaybeBetween, 4, pair(a, LIKES, b) && MAYBE_BOTH(c, d, pair(b, NEEDS, x) && pair(x, FEEDS, y)),
     .sorts = "eemm");

CASE(MaybeInOrder, 3, MAYBE_BOTH(a, c, pair(b, AIMS, x) && pair(x, UNDER, y)), .sorts = "mem", .order = 1);

CASE(NearestLiker, 3,
     NEAREST(a, UNDER, b, SOME(y, pair(x, LIKES, y) && has(y, RED))) && pair(b, LIKES, c) && has(c, RED),
     .sorts = "eee");

CASE(MaybeNearestEater, 3,
     b == FIRST_ABOVE(a, UNDER, SOME(y, pair(x, EATS, y))) && (b == EMPTY ? c == EMPTY : pair(b, EATS, c)),
     .sorts = "emm");

CASE(NearestLiked, 2, NEAREST(a, UNDER, b, has(x, MASS)) && pair(a, LIKES, b), .sorts = "ee");

CASE(NearestShared, 3, NEAREST(a, UNDER, c, has(x, RED)) && NEAREST(b, INSIDE, c, has(x, RED)),
     .sorts = "eee");

CASE(NearestNested, 3, NEAREST(a, UNDER, b, inside_red(x) != EMPTY) && c == inside_red(b), .sorts = "eee");

CASE(NearestThenMaybe, 3, NEAREST(a, UNDER, b, has(x, AWAKE)) && MAYBE(c, pair(b, AIMS, x)), .sorts = "eem");

CASE(NearestNeeding, 3,
     NEAREST(a, INSIDE, b, SOME(y, reaches(x, NEEDS, y) && has(y, RED))) && reaches(b, NEEDS, c) &&
         has(c, RED),
     .sorts = "eee");

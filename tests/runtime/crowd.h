/* A module of many types, and a query with as many subjects as one may have. */
#ifndef CROWD_H
#define CROWD_H

#include <ecsgen/schema.h>

#define FOUR(X, name) X(name##a) X(name##b) X(name##c) X(name##d)
#define SIXTEEN(X, name) FOUR(X, name##a) FOUR(X, name##b) FOUR(X, name##c) FOUR(X, name##d)
#define SIXTY_FOUR(X, name) SIXTEEN(X, name##a) SIXTEEN(X, name##b) SIXTEEN(X, name##c) SIXTEEN(X, name##d)

#define NUMBERS(X) SIXTY_FOUR(X, Low) SIXTY_FOUR(X, High)
#define TIES(X) SIXTY_FOUR(X, Tie)

#define DECLARE_NUMBER(Name) \
    EG_COMPONENT()           \
    typedef int Name;
#define DECLARE_TIE(Name) EG_RELATION_TAG(Name, cascade);
NUMBERS(DECLARE_NUMBER)
TIES(DECLARE_TIE)

EG_RELATION_TAG(Next);

EG_QUERY(a Next b, b Next c, c Next d, d Next e, e Next f, f Next g, g Next h, h Next i, i Next j, j Next k,
         k Next l, l Next m, m Next n, n Next o, o Next p)
typedef struct {
    eg_entity a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p;
} Train;

#endif

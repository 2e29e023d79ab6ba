/* EG_ASSERT states what a function expects of its callers within the runtime. A user's mistake never gets
 * that far: it is a status. Only our own test builds define EG_ASSERTIONS. In any other the condition is
 * compiled but not evaluated, so the runtime never aborts. */
#ifndef EG_BASE_ASSERT_H
#define EG_BASE_ASSERT_H

#ifdef EG_ASSERTIONS
#include <stdio.h>
#include <stdlib.h>

#define EG_ASSERT(condition) \
    ((condition) ? (void)0   \
                 : (fprintf(stderr, "%s:%d: expected %s\n", __FILE__, __LINE__, #condition), abort()))
#else
#define EG_ASSERT(condition) ((void)sizeof((condition) ? 1 : 0))
#endif

#endif

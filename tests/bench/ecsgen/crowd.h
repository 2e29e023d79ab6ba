/* 500 component types that no workload touches. */
#ifndef BENCH_CROWD_H
#define BENCH_CROWD_H

#include <ecsgen/schema.h>

// clang-format off
#define TEN(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7) X(n##8) X(n##9)
#define FIFTY(X, n) TEN(X, n##0) TEN(X, n##1) TEN(X, n##2) TEN(X, n##3) TEN(X, n##4)
#define HUNDRED(X, n) FIFTY(X, n##a) FIFTY(X, n##b)
#define EACH_OTHER_TYPE(X) HUNDRED(X, OtherA) HUNDRED(X, OtherB) HUNDRED(X, OtherC) HUNDRED(X, OtherD) HUNDRED(X, OtherE)

#define DECLARE(Name) EG_COMPONENT() typedef struct { float value; } Name;
EACH_OTHER_TYPE(DECLARE)
// clang-format on

#endif

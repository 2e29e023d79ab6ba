#ifndef STOCK_H
#define STOCK_H

#include <ecsgen/schema.h>

EG_MODULE(stock);

// clang-format off
EG_COMPONENT() typedef struct { int count; } Apples;
// clang-format on

#endif

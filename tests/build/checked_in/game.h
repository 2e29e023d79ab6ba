#pragma once
#include <ecsgen/schema.h>

EG_RESOURCE(default(3))
typedef int Lives;

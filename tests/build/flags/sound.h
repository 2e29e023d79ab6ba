#pragma once
#include <ecsgen/schema.h>

EG_TAG(Muted);

#pragma once

#include "early.h"

EG_QUERY()
typedef struct {
    const Score *score;
} Scores;

/* Two archetypes, in storages that share memory, swap the blocks of their columns and ids. The taker ends up
 * with its own rows and, behind them and not yet counted, the giver's. The giver must then be emptied. */
#ifndef EG_STORAGE_TRADE_H
#define EG_STORAGE_TRADE_H

#include "storage/archetype.h"

bool eg_trade_reserve(eg_storage *to, eg_archetype *taker, eg_storage *from, eg_archetype *giver);

/* Call it for each column that holds values, and then eg_trade_finish. */
void eg_trade_column(eg_column *taker, uint32_t taker_rows, eg_column *giver, uint32_t giver_rows);

void eg_trade_finish(eg_storage *to, eg_archetype *taker, eg_storage *from, eg_archetype *giver);

#endif

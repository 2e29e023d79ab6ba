#include "support/tokens.h"
#include "town.ecs.h"

#include <stdlib.h>

static void copy_goods(Goods *to, const Goods *from) {
    if (to->token || to->worth || to->owner || (from->token && !token_live(from->token))) abort();
    *to = (Goods){from->token ? token_new() : 0, from->worth, from->owner};
}

/* NOLINTBEGIN(bugprone-macro-parentheses): T is a type. */
#define DEFINE_HOOKS(T, prefix)                \
    void prefix##_drop(T *value) {             \
        token_drop(value->goods.token);        \
    }                                          \
    void prefix##_copy(T *to, const T *from) { \
        copy_goods(&to->goods, &from->goods);  \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

DEFINE_HOOKS(Crate, crate)
DEFINE_HOOKS(Serves, serves)
DEFINE_HOOKS(Owes, owes)
DEFINE_HOOKS(Trades, trades)
DEFINE_HOOKS(Bank, bank)

void deed_drop(Deed *deed) {
    token_drop(deed->token);
}

void collect_tolls(eg_world *world) {
    Goods *goods = &Bank_mut(world)->goods;
    Moved_each(world, row) goods->worth = (goods->worth * 3 + (int)(row.self % 1000)) % 100000;
}

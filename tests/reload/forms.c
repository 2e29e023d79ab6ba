#include "forms.ecs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void deal_card(eg_world *world, eg_entity entity, const char *shorter);
void read_card(eg_world *world, eg_entity entity, char text[256]);

/* What the last turn of `report` heard of. */
extern char heard[256];
char heard[256];

static void hear(const char *what, int number) {
    snprintf(heard + strlen(heard), sizeof heard - strlen(heard), "%s %d, ", what, number);
}

void report(eg_world *world) {
    heard[0] = '\0';
    Scored_each(world, row) hear("scored", row.score->number);
    Famous_entered(world, row) hear("entered", row.score->number);
    Famous_left(world, entity) hear("left", Score_get(world, entity)->number);
    News_each(world, news) hear("news", news->number);
    NewsWider_each(world, news) hear("wider", news->number);
    hear("found", Score_find(world, 2) != EG_NONE);
    News_send(world, (News){VERSION});
    NewsWider_send(world, (NewsWider){.number = VERSION});
}

#if VERSION == 1
void card_drop(Card *card) {
    free(card->marks);
}

void deal_card(eg_world *world, eg_entity entity, const char *shorter) {
    Card card = {.owned = "mine", .old_count = 2, .marks = calloc(2, sizeof(int))};
    snprintf(card.shorter, sizeof card.shorter, "%s", shorter);
    Card_set(world, entity, card);
    Spell_set(world, entity, (Spell){ICE, {.cold = 2.5F}});
    Price_set(world, entity, (Price){300});
    Title_set(world, entity, (Title){{'R', 'I', 'F', 'F'}});
}
#define MARK_COUNT old_count
#else
void card_drop(Card *card) {
    free(card->marks), free(card->owned);
}

void price_from(Price *price, const OldPrice *old) {
    price->euros = old->cents / 100;
}
#define MARK_COUNT count
#endif

void read_card(eg_world *world, eg_entity entity, char text[256]) {
    const Card *card = Card_get(world, entity);
    const Spell *spell = Spell_get(world, entity);
    snprintf(text, 256, "%s %.*s %s %d %.1f", card->shorter, (int)sizeof(Title),
             Title_get(world, entity)->longer, card->owned, card->MARK_COUNT,
             spell->school == ICE ? spell->as.cold : 0);
}

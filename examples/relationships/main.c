/* Questions about a village, from one pair up to a diamond of four. */
#include "village.ecs.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Queries promise no particular order, so answers are sorted for printing. */
static char answers[16][80];
static size_t answer_count;

static void answer(const char *format, ...) {
    if (answer_count == sizeof answers / sizeof *answers) return;
    va_list values;
    va_start(values, format);
    vsnprintf(answers[answer_count++], sizeof *answers, format, values);
    va_end(values);
}

static int compare_text(const void *a, const void *b) {
    return strcmp(a, b);
}

static void print_answers(const char *question) {
    qsort(answers, answer_count, sizeof *answers, compare_text);
    printf("%s\n", question);
    for (size_t i = 0; i < answer_count; i++) printf("  %s\n", answers[i]);
    answer_count = 0;
}

static eg_entity labelled(eg_world *world, const char *text) {
    eg_entity entity = eg_create(world);
    Label_set(world, entity, (Label){text});
    return entity;
}

static void print_enemies(eg_world *world, eg_entity person, const char *question) {
    Enemies_where(world, e, .a = person) answer("%s", e.b.label->text);
    print_answers(question);
}

int main(void) {
    eg_world *world = eg_world_new(NULL);
    if (!world || village_register(world) != EG_OK) return 1;

    eg_entity apples = labelled(world, "apples"), pears = labelled(world, "pears"),
              beans = labelled(world, "beans");
    Fruit_add(world, apples);
    Fruit_add(world, pears);

    eg_entity hill = labelled(world, "Hill"), river = labelled(world, "River");
    AtWarWith_relate(world, hill, river);

    eg_entity ada = labelled(world, "Ada"), bo = labelled(world, "Bo");
    eg_entity cy = labelled(world, "Cy"), di = labelled(world, "Di");
    MemberOf_relate(world, ada, hill);
    MemberOf_relate(world, bo, hill);
    MemberOf_relate(world, cy, river);
    MemberOf_relate(world, di, river);

    Grows_relate(world, ada, apples);
    Grows_relate(world, bo, beans);
    Grows_relate(world, di, pears);
    Eats_relate(world, ada, apples, (Eats){2});
    Eats_relate(world, ada, beans, (Eats){30});
    Eats_relate(world, bo, pears, (Eats){4});
    Eats_relate(world, cy, apples, (Eats){3});
    Eats_relate(world, cy, pears, (Eats){2});

    Meals_each(world, m) answer("%s: %d %s a day", m.eater.label->text, m.eats->a_day, m.food.label->text);
    print_answers("Who eats what?");

    Meals_where(world, m, .food = apples) answer("%s", m.eater.label->text);
    print_answers("Who eats apples?");

    FruitBuyers_each(world, b) answer("%s: %s", b.eater.label->text, b.food.label->text);
    print_answers("Who eats fruit without growing it?");

    Trades_each(world, t) {
        answer("%s gets %s from %s, of the %s", t.eater.label->text, t.food.label->text, t.grower.label->text,
               t.faction.label->text);
    }
    print_answers("Who can get food within their faction?");

    print_enemies(world, ada, "Who are Ada's enemies?");
    MemberOf_relate(world, bo, river); /* exclusive, so Bo leaves the Hill */
    print_enemies(world, ada, "And once Bo has changed sides?");

    /* Any entity can be a kind of relation, with no declaration. */
    eg_entity admires = labelled(world, "Admires");
    eg_relate(world, ada, admires, di, NULL);
    eg_destroy(world, beans); /* its pairs go with it */
    eg_each_pair(world, pair, ada, EG_ANY, EG_ANY) {
        const eg_type *type = eg_type_of(world, pair.relation);
        answer("%s %s", type ? type->name : Label_get(world, pair.relation)->text,
               Label_get(world, pair.to)->text);
    }
    print_answers("What is known of Ada, now that the beans are gone?");

    eg_world_free(world);
    return 0;
}

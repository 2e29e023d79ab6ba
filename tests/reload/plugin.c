#include "plugin.ecs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void populate(eg_world *world, eg_entity hero, eg_entity friend, int level);
void describe(eg_world *world, eg_entity hero, eg_entity friend, char text[256]);

void walk(eg_world *world, eg_share share) {
    Walkers_share(world, walker, share) walker.position->x += VERSION == 1 ? 1 : 100;
}

/* The host has the ones that run. */
void take_note(eg_world *world) {
    (void)world;
}

void reload_from_a_system(eg_world *world) {
    (void)world;
}

void unit_drop(Unit *unit) {
#if VERSION == 1
    free(unit->lost);
#endif
    free(unit->title), free(unit->path);
}

#if VERSION == 1
void gone_drop(Gone *gone) {
    free(gone->text);
}

void populate(eg_world *world, eg_entity hero, eg_entity friend, int level) {
    Step *path = malloc(2 * sizeof *path);
    path[0].x = 4, path[1].x = 5;
    Unit_set(world, hero, (Unit){30, CALM, strdup("lost"), strdup("Sir"), 7, 2, path});
    Shield_set(world, friend, (Shield){level});
    Gone_set(world, hero, (Gone){strdup("gone")});
    Money_set(world, hero, (Money){12});
    Owes_relate(world, hero, friend, (Owes){8});
    Clock_mut(world)->turn = 3;
}

#define COINS(world, entity) Money_get(world, entity)->coins
#else
#define COINS(world, entity) (int)Cash_get(world, entity)->coins
#endif

/* What both versions have. */
void describe(eg_world *world, eg_entity hero, eg_entity friend, char text[256]) {
    const Unit *unit = Unit_get(world, hero);
    snprintf(text, 256, "%s %d %s frame %d path %d,%d shield %d coins %d debt %d turn %d", unit->title,
             (int)unit->health, unit->mood == CALM ? "calm" : "other", unit->frame, unit->path[0].x,
             unit->path[unit->count - 1].x, Shield_get(world, friend)->level, COINS(world, hero),
             Owes_get(world, hero, friend)->debt, Clock_get(world)->turn);
}

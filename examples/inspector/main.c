/* A world of 100,000 entities with no window of its own. Open the URL that it prints. */
#include "fleets.ecs.h"
#include "stopwatch.h"

#include <ecsgen/inspector.h>

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { ENTITIES = 100000, STATIONS = 6, FLEETS = 16, SHIPS = 40 };

static eg_entity part(eg_world *world, eg_entity whole, const char *name) {
    eg_entity entity = eg_create(world);
    eg_set_name(world, entity, name);
    if (whole) PartOf_relate(world, entity, whole);
    return entity;
}

/* All escort the first, and most have a shield. */
static void launch_fleet(eg_world *world, eg_entity home, eg_entity destination, int number) {
    char name[48];
    snprintf(name, sizeof name, "Fleet %d", number);
    eg_entity fleet = part(world, home, name), flagship = EG_NONE;
    for (int i = 0; i < SHIPS; i++) {
        snprintf(name, sizeof name, "%s %d-%d", i ? "Corvette" : "Flagship", number, i);
        eg_entity ship = part(world, fleet, name);
        Orders orders = {.destination = destination, .pace = i % 7 ? CRUISE : RUSH};
        snprintf(orders.callsign, sizeof orders.callsign, "KX-%d", (number * SHIPS + i) % 10000);
        Orders_set(world, ship, orders);
        Position_set(world, ship, (Position){10.0F * (float)i, -40.0F * (float)number});
        Hull_add(world, ship);
        if (i % 5 != 4) Shield_add(world, ship);
        if (i) Escorts_relate(world, ship, flagship);
        flagship = i ? flagship : ship;
    }
}

static void populate(eg_world *world, size_t entities) {
    static const char *const names[STATIONS] = {"Ceres", "Vesta", "Pallas", "Hygiea", "Juno", "Psyche"};
    eg_entity stations[STATIONS];
    for (int i = 0; i < STATIONS; i++) {
        stations[i] = part(world, EG_NONE, names[i]);
        Position_set(world, stations[i], (Position){9000.0F * (float)(i % 3), 14000.0F * (float)(i % 2)});
        Market_add(world, stations[i]);
        for (int j = 0; j < i; j++) TradesWith_relate(world, stations[j], stations[i], (TradesWith){i + j});
    }
    for (int i = 0; i < STATIONS * FLEETS; i++)
        launch_fleet(world, stations[i / FLEETS], stations[(i + 1) % STATIONS], i + 1);

    eg_entity belt = part(world, EG_NONE, "The belt");
    for (size_t i = eg_count(world); i < entities; i++) {
        eg_entity rock = part(world, belt, NULL);
        Rock_add(world, rock);
        Velocity_set(world, rock, (Velocity){(float)(i % 17) / 64, (float)(i % 29) / 128});
    }
}

int main(int argc, char **argv) {
    eg_inspector_options options = {0};
    long frames = -1, entities = ENTITIES;
    bool timed = false;
    for (int i = 1; i < argc; i++) {
        if (!strcmp(argv[i], "--read-only")) {
            options.read_only = true;
        } else if (!strcmp(argv[i], "--port") && i + 1 < argc) {
            options.port = (int)strtol(argv[++i], NULL, 10);
        } else if (!strcmp(argv[i], "--frames") && i + 1 < argc) {
            frames = strtol(argv[++i], NULL, 10);
        } else if (!strcmp(argv[i], "--entities") && i + 1 < argc) {
            entities = strtol(argv[++i], NULL, 10);
        } else if (!strcmp(argv[i], "--time-polls")) {
            timed = true;
        } else {
            fputs("usage: inspector [--port N] [--read-only] [--frames N] [--entities N] [--time-polls]\n",
                  stderr);
            return 2;
        }
    }

    eg_world *world = eg_world_new(&(eg_world_options){.threads = 2});
    eg_inspector *inspector = fleets_register(world) ? NULL : eg_inspector_open(world, &options);
    if (!inspector) {
        eg_world_free(world);
        return 1;
    }
    populate(world, entities > 0 ? (size_t)entities : 0);
    printf("%zu entities are at %s\n", eg_count(world), eg_inspector_url(inspector));
    fflush(stdout);

    for (long played = 0; played != frames;) {
        if (timed ? timed_poll(inspector) : eg_inspector_poll(inspector)) {
            eg_run(world);
            eg_frame_end(world);
            played++;
        }
        nanosleep(&(struct timespec){.tv_nsec = 16000000}, NULL);
    }
    eg_inspector_close(inspector);
    eg_world_free(world);
    return 0;
}

/* A whole frame of a game, as a pipeline. Contacts are entities kept by hand, which is far faster in flecs
 * than pairs, and the systems that make entities are immediate, which is faster than deferred. */
#include "harness/game.h"
#include "driver.h"

#include <string.h>

typedef struct {
    int how;
    Grid grid;
    uint32_t serial, missing_ships;
    ecs_table_t *ship_table, *turret_table, *contact_table;
    ecs_query_t *movers, *ships, *contacts, *mortals, *turrets;
} Game;

static void launch_ship(const Game *game, uint32_t serial) {
    ecs_entity_t ship = ecs_new_w_table(world, game->ship_table);
    ecs_record_t *record = ecs_record_find(world, ship);
    *COLUMN(record, Position, 0) = (Position)SHIP_POSITION(serial);
    *COLUMN(record, Velocity, 1) = (Velocity)VEC3(serial, 3);
    *COLUMN(record, Health, 2) = (Health)SHIP_HEALTH(serial);
    ecs_entity_t turret = ecs_new_w_table(world, game->turret_table);
    *COLUMN(ecs_record_find(world, turret), Local, 0) = (Local)VEC3(serial, 0);
    set_parent(turret, ship, game->how);
}

static void launch_ships(ecs_iter_t *system) {
    Game *game = system->ctx;
    ecs_defer_suspend(world);
    for (; game->missing_ships; game->missing_ships--) launch_ship(game, game->serial++);
    ecs_defer_resume(world);
}

static void move_ships(ecs_iter_t *system) {
    const Game *game = system->ctx;
    integrate(game->movers);
}

static void find_contacts(ecs_iter_t *system) {
    Game *game = system->ctx;
    Grid *grid = &game->grid;
    ecs_defer_suspend(world);
    grid_clear(grid);
    EACH(it, game->ships) {
        const Position *pos = ecs_field(&it, Position, 0);
        for (int i = 0; i < it.count; i++) grid_add(grid, it.entities[i], pos[i].x, pos[i].y);
    }
    /* From the last, so that no row moves; ecs_delete_with would also delete the table. */
    for (int32_t row = ecs_table_count(game->contact_table); row--;)
        ecs_delete(world, ecs_table_entities(game->contact_table)[row]);
    GRID_EACH_PAIR(grid, a, b) {
        ecs_record_t *record = ecs_record_find(world, ecs_new_w_table(world, game->contact_table));
        *COLUMN(record, Contact, 0) = (Contact)HIT;
        *COLUMN(record, Ends, 1) = (Ends){grid->ship[a], grid->ship[b]};
    }
    ecs_defer_resume(world);
}

static void hurt_ships(ecs_iter_t *system) {
    const Game *game = system->ctx;
    EACH(it, game->contacts) {
        const Contact *contact = ecs_field(&it, Contact, 0);
        const Ends *ends = ecs_field(&it, Ends, 1);
        for (int i = 0; i < it.count; i++) {
            ecs_get_mut(world, ends[i].a, Health)->value -= contact[i].depth;
            ecs_get_mut(world, ends[i].b, Health)->value -= contact[i].depth;
        }
    }
}

static void sink_ships(ecs_iter_t *system) {
    Game *game = system->ctx;
    EACH(it, game->mortals) {
        const Health *health = ecs_field(&it, Health, 0);
        for (int i = 0; i < it.count; i++) {
            if (health[i].value > 0) continue;
            ecs_delete(system->world, it.entities[i]);
            game->missing_ships++;
        }
    }
}

static void place_ships(ecs_iter_t *system) {
    const Game *game = system->ctx;
    EACH(it, game->ships)
    memcpy(ecs_field(&it, Global, 1), ecs_field(&it, Position, 0), it.count * sizeof(Global));
    place_children(game->turrets, game->how);
}

static void add_system(Game *game, ecs_iter_action_t callback, bool immediate) {
    ecs_entity_t entity = ecs_new_w_pair(world, EcsDependsOn, EcsOnUpdate);
    ecs_system(world, {.entity = entity, .callback = callback, .ctx = game, .immediate = immediate});
}

static Game new_game(int how) {
    use_world(ecs_mini());
    ECS_IMPORT(world, FlecsPipeline);
    observe(ecs_new_low_id(world));
    return (Game){
        .how = how,
        .ship_table = ecs_table_add_id(world, table_of(ecs_id(Position), ecs_id(Velocity), ecs_id(Health)),
                                       ecs_id(Global)),
        .turret_table = table_of(ecs_id(Local), ecs_id(Global), 0),
        .contact_table = table_of(ecs_id(Contact), ecs_id(Ends), 0),
        .movers = QUERY({ecs_id(Position)}, {ecs_id(Velocity), .inout = EcsIn}),
        .ships = QUERY({ecs_id(Position), .inout = EcsIn}, {ecs_id(Global)}),
        .contacts = QUERY({ecs_id(Contact)}, {ecs_id(Ends)}),
        .mortals = QUERY({ecs_id(Health), .inout = EcsIn}),
        .turrets = children_query(how),
    };
}

static Result game_frame(uint32_t size, int how) {
    Game game = new_game(how);
    game.grid = grid_new(size / 2);
    while (game.serial < size / 2) launch_ship(&game, game.serial++);
    add_system(&game, move_ships, false);
    add_system(&game, find_contacts, true);
    add_system(&game, hurt_ships, false);
    add_system(&game, sink_ships, false);
    add_system(&game, launch_ships, true);
    add_system(&game, place_ships, false);
    TIMED_PASSES ecs_progress(world, 1);
    return per_operation(size, game.serial + hash_all(ecs_id(Global)));
}

static const Case cases[] = {
    {"game_frame", "parent_get", game_frame, PARENT},
    {"game_frame", "parent_refs", game_frame, PARENT | REFS},
};
OFFER(cases)

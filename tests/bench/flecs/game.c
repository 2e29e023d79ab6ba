/* A whole frame of a game. Contacts are entities kept by hand, which is far faster in flecs than pairs. */
#include "harness/game.h"
#include "driver.h"

#include <string.h>

typedef struct {
    int how;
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

static void find_contacts(const Game *game, Grid *grid) {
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
}

/* Returns how many ships died. */
static uint32_t fight(const Game *game) {
    EACH(it, game->contacts) {
        const Contact *contact = ecs_field(&it, Contact, 0);
        const Ends *ends = ecs_field(&it, Ends, 1);
        for (int i = 0; i < it.count; i++) {
            ecs_get_mut(world, ends[i].a, Health)->value -= contact[i].depth;
            ecs_get_mut(world, ends[i].b, Health)->value -= contact[i].depth;
        }
    }
    uint32_t dead = 0;
    ecs_defer_begin(world);
    EACH(it, game->mortals) {
        const Health *health = ecs_field(&it, Health, 0);
        for (int i = 0; i < it.count; i++) {
            if (health[i].value > 0) continue;
            ecs_delete(world, it.entities[i]);
            dead++;
        }
    }
    ecs_defer_end(world);
    return dead;
}

static Game new_game(int how) {
    use_world(ecs_mini());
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
    Grid grid = grid_new(size / 2);
    uint32_t serial = 0;
    while (serial < size / 2) launch_ship(&game, serial++);
    TIMED_PASSES {
        integrate(game.movers);
        find_contacts(&game, &grid);
        for (uint32_t dead = fight(&game); dead > 0; dead--) launch_ship(&game, serial++);
        EACH(it, game.ships)
        memcpy(ecs_field(&it, Global, 1), ecs_field(&it, Position, 0), it.count * sizeof(Global));
        place_children(game.turrets, how);
    }
    return per_operation(size, serial + hash_all(ecs_id(Global)));
}

static const Case cases[] = {
    {"game_frame", "parent_get", game_frame, PARENT},
    {"game_frame", "parent_refs", game_frame, PARENT | REFS},
};
OFFER(cases)

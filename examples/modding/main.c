/* A game with a mod in Lua. The mod defines a component, queries it together with the game's, observes it,
 * and fails inside a loop, which the game survives. */
#include "binding.h"
#include "dungeon.ecs.h"

#include <lauxlib.h>

static eg_entity creature(eg_world *world, const char *name) {
    eg_entity entity = eg_create(world);
    eg_set_name(world, entity, name);
    Health_add(world, entity);
    return entity;
}

int main(int argc, char **argv) {
    eg_world *world = eg_world_new(NULL);
    dungeon_register(world);
    creature(world, "the knight");
    Undead_add(world, creature(world, "the ghoul"));

    lua_State *lua = scripts_open(world);
    bool loaded = luaL_loadfile(lua, argc > 1 ? argv[1] : SCRIPT_FILE) == LUA_OK;
    if (!loaded) fprintf(stderr, "%s\n", lua_tostring(lua, -1));
    loaded = loaded && scripts_call(lua);
    for (int turn = 1; loaded && turn <= 3; turn++) {
        printf("Turn %d\n", turn);
        lua_getglobal(lua, "on_turn");
        scripts_call(lua);
        Creatures_each(world, row)
            printf("  %s has %g health\n", eg_name(world, row.self), row.health->points);
    }
    lua_close(lua);
    eg_world_free(world);
    return !loaded;
}

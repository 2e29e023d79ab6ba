/* The world, for Lua: the table `ecs`. It uses only calls by id, so it works with any game's types. */
#ifndef MODDING_BINDING_H
#define MODDING_BINDING_H

#include <ecsgen/runtime.h>

#include <lua.h>

lua_State *scripts_open(eg_world *world);

/* Calls the function on top of the stack. An error in it is printed, and the world goes on. */
bool scripts_call(lua_State *lua);

#endif

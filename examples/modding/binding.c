#include "binding.h"

#include <ecsgen/search.h>

#include <lauxlib.h>
#include <lualib.h>
#include <string.h>

enum { MOST_FIELDS = 16 };

static eg_world *world_of(lua_State *lua) {
    return *(eg_world **)lua_getextraspace(lua);
}

static eg_entity check_entity(lua_State *lua, int index) {
    return (eg_entity)luaL_checkinteger(lua, index);
}

static const eg_type *check_type(lua_State *lua, int index) {
    const eg_type *type = eg_type_named(world_of(lua), luaL_checkstring(lua, index));
    luaL_argcheck(lua, type, index, "no such type");
    return type;
}

/* The arguments are an entity, a type and the name of a float field. */
static float *check_field(lua_State *lua) {
    const eg_type *type = check_type(lua, 2);
    char *value = eg_mut(world_of(lua), check_entity(lua, 1), type->id);
    luaL_argcheck(lua, value, 2, "the entity lacks it");
    for (const eg_field *field = type->fields; field && field < type->fields + type->field_count; field++)
        if (!strcmp(field->name, luaL_checkstring(lua, 3)) && field->kind == EG_KIND_FLOAT &&
            field->size == sizeof(float))
            return (float *)(void *)(value + field->offset);
    luaL_argerror(lua, 3, "no such field");
    return NULL;
}

/* ecs.component(name, field, ...) */
static int define_component(lua_State *lua) {
    eg_field fields[MOST_FIELDS];
    size_t count = (size_t)lua_gettop(lua) - 1;
    luaL_argcheck(lua, count <= MOST_FIELDS, 1, "too many fields");
    for (size_t i = 0; i < count; i++)
        fields[i] = (eg_field){.name = luaL_checkstring(lua, (int)i + 2),
                               .kind = EG_KIND_FLOAT,
                               .offset = i * sizeof(float),
                               .size = sizeof(float)};
    eg_type description = {.name = luaL_checkstring(lua, 1),
                           .module = "mod",
                           .size = count * sizeof(float),
                           .alignment = _Alignof(float),
                           .field_count = count,
                           .fields = fields};
    return eg_type_new(world_of(lua), &description) ? 0 : luaL_error(lua, "the component was refused");
}

static int add_component(lua_State *lua) {
    return eg_add(world_of(lua), check_entity(lua, 1), check_type(lua, 2)->id)
               ? luaL_error(lua, "cannot add it")
               : 0;
}

static int remove_component(lua_State *lua) {
    return eg_remove(world_of(lua), check_entity(lua, 1), check_type(lua, 2)->id)
               ? luaL_error(lua, "cannot remove it")
               : 0;
}

static int get_field(lua_State *lua) {
    lua_pushnumber(lua, *check_field(lua));
    return 1;
}

static int set_field(lua_State *lua) {
    *check_field(lua) = (float)luaL_checknumber(lua, 4);
    return 0;
}

static int name_of(lua_State *lua) {
    lua_pushstring(lua, eg_name(world_of(lua), check_entity(lua, 1)));
    return 1;
}

static int free_search(lua_State *lua) {
    eg_search_free(*(eg_search **)lua_touserdata(lua, 1));
    return 0;
}

/* ecs.search(clauses): make it once, and keep it. */
static int new_search(lua_State *lua) {
    const char *clauses = luaL_checkstring(lua, 1);
    eg_search **search = lua_newuserdatauv(lua, sizeof(eg_search *), 0);
    *search = eg_search_new(world_of(lua), clauses);
    luaL_setmetatable(lua, "ecs.search");
    return *search ? 1 : luaL_error(lua, "the search was refused");
}

/* ecs.each(search, function(id, ...)). An error in the function leaves the loop by longjmp. */
static int each_row(lua_State *lua) {
    eg_search *search = *(eg_search **)luaL_checkudata(lua, 1, "ecs.search");
    int count = (int)eg_search_subject_count(search);
    eg_search_each(search, ids, NULL) {
        lua_pushvalue(lua, 2);
        for (int i = 0; i < count; i++) lua_pushinteger(lua, (lua_Integer)ids[i]);
        lua_call(lua, count, 0);
    }
    return 0;
}

static void tell_script(eg_world *world, const eg_any_event *event, void *context) {
    static const char *const kinds[] = {"added", "set", "removed", "moved"};
    lua_State *lua = context;
    lua_rawgetp(lua, LUA_REGISTRYINDEX, eg_type_of(world, event->type));
    lua_pushstring(lua, kinds[event->kind]);
    lua_pushinteger(lua, (lua_Integer)event->entity);
    lua_call(lua, 2, 0);
}

/* ecs.observe(type, function(kind, id)): one for each type. */
static int observe_type(lua_State *lua) {
    const eg_type *type = check_type(lua, 1);
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, type);
    eg_unobserve(world_of(lua), type->id, tell_script, lua);
    return eg_observe(world_of(lua), type->id, tell_script, lua) ? luaL_error(lua, "cannot observe it") : 0;
}

lua_State *scripts_open(eg_world *world) {
    static const luaL_Reg calls[] = {{"component", define_component},
                                     {"add", add_component},
                                     {"remove", remove_component},
                                     {"get", get_field},
                                     {"set", set_field},
                                     {"name", name_of},
                                     {"search", new_search},
                                     {"each", each_row},
                                     {"observe", observe_type},
                                     {NULL, NULL}};
    lua_State *lua = luaL_newstate();
    *(eg_world **)lua_getextraspace(lua) = world;
    luaL_openlibs(lua);
    luaL_newmetatable(lua, "ecs.search");
    lua_pushcfunction(lua, free_search);
    lua_setfield(lua, -2, "__gc");
    luaL_newlib(lua, calls);
    lua_setglobal(lua, "ecs");
    lua_settop(lua, 0);
    return lua;
}

bool scripts_call(lua_State *lua) {
    size_t depth = eg_depth(world_of(lua));
    if (lua_pcall(lua, 0, 0, 0) == LUA_OK) return true;
    printf("The mod failed: %s\n", lua_tostring(lua, -1));
    lua_pop(lua, 1);
    eg_unwind(world_of(lua), depth); /* closes the loops that the error left, and applies their changes */
    return false;
}

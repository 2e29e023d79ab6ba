/* Telling the error handler. The handler may call the world, or leave by a jump, so a call fails as the last
 * thing it does. */
#ifndef EG_WORLD_ERRORS_H
#define EG_WORLD_ERRORS_H

#include "world/state.h"

/* The name of a public call, in the two parts that an underscore joins:
 * {"Position", "set"}, {"eg", "add"}. */
typedef struct {
    const char *prefix, *verb;
} eg_call;

#define EG_CALL(verb) ((eg_call){"eg", verb})

static inline eg_call eg_typed_call(const eg_type *type, const char *verb) {
    return (eg_call){type->name, verb};
}

/* Tells "prefix_verb: reason", and returns `status`. `world` may be NULL. In a stage the message waits its
 * turn in the context's queue. */
EG_COLD EG_PRINTF(4, 5) eg_status
    eg_fail(const eg_world *world, eg_status status, eg_call call, const char *format, ...);

/* How a message speaks of an id: a type by its name, an entity by its number and its name. */
typedef struct {
    char text[128];
} eg_label;

eg_label eg_label_of(const eg_world *world, eg_entity id);

/* The commonest failures. */
EG_COLD eg_status eg_fail_no_world(eg_call call);
EG_COLD eg_status eg_fail_memory(const eg_world *world, eg_call call, eg_entity entity);
EG_COLD eg_status eg_fail_new_entities(const eg_world *world, eg_status status, eg_call call, size_t count);
EG_COLD eg_status eg_fail_not_alive(const eg_world *world, eg_call call, eg_entity entity);

static inline bool eg_is_registered(const eg_world *world, const eg_type *type) {
    const eg_registered *registered = eg_registered_as(&world->storage, type->id);
    return registered && registered->type->size == type->size && registered->type->role == type->role &&
           !registered->sparse == !type->internal.sparse;
}

/* Each of these returns EG_OK, or fails the call. `world` may be NULL only in the first two. */

/* The world is there, and no loop, defer or observer is open in it. */
eg_status eg_require_idle(const eg_world *world, eg_call call);

/* The world is there, and has the type. */
eg_status eg_require_registered(const eg_world *world, eg_call call, const eg_type *type);

static inline eg_status eg_require_alive(const eg_world *world, eg_call call, eg_entity entity) {
    return eg_record_of(&world->storage, entity) ? EG_OK : eg_fail_not_alive(world, call, entity);
}

/* The id is a registered type of this role, which is handed back; or a living entity, and NULL is. */
eg_status eg_require_id(const eg_world *world, eg_call call, eg_entity id, eg_role role,
                        const eg_type **type);

/* A running system may ask for new ids. */
eg_status eg_require_creates(const eg_world *world, eg_call call);

/* Reports, in a build that checks, access that the running system has not declared. */
static inline void eg_note_access(const eg_world *world, const eg_type *type, bool writes) {
    if (EG_UNLIKELY(world->storage.head.checks_access)) world->system_hooks->check_call(world, type, writes);
}

/* The same for a call that hands out a pointer, whose writes are not queued. */
static inline void eg_note_pointer(const eg_world *world, const eg_type *type, bool writes) {
    if (EG_UNLIKELY(world->storage.head.checks_access)) eg_check_access(world, type, writes);
}

/* eg_require_registered, and then eg_note_access. */
static inline eg_status eg_require_type(const eg_world *world, eg_call call, const eg_type *type,
                                        bool writes) {
    eg_status status = eg_require_registered(world, call, type);
    if (!status) eg_note_access(world, type, writes);
    return status;
}

#endif

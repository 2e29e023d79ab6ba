/* Merging, for those who build entities in a side world first: scenes, and clones that must wait. */
#ifndef EG_TRANSFER_MERGE_H
#define EG_TRANSFER_MERGE_H

#include "transfer/graft.h"
#include "world/errors.h"

/* An empty world with the model's allocator and types. Its error handler is silent.
 * NULL if memory runs out. */
eg_world *eg_world_new_like(const eg_world *model, bool with_resources);

/* The error handler of such a world. */
void eg_say_nothing(eg_status status, const char *message, void *context);

typedef struct {
    eg_call call;
    /* Called in order of index in the source, which is also the order in which new ids are made. */
    void (*moved)(eg_entity was, eg_entity now, void *context);
    void *context;
    /* Distinct, and registered in both worlds. Their ids are rewritten, and the two worlds swap values. */
    const eg_type *const *resources;
    size_t resource_count;
    bool keeps_ids; /* the values hold those of the receiving world already */
} eg_merge_options;

/* eg_world_merge, with more to choose. */
eg_status eg_merge(eg_world *to, eg_world *from, const eg_merge_options *options);

/* Ends every entity that has a row, after its values were dropped or have moved elsewhere. `keeps_memory`, of
 * pairs and names, is for a world that is filled and emptied every frame. */
void eg_world_forget_entities(eg_world *world, bool keeps_memory);

#endif

/* How an untagged union is saved so that no member loses a bit. It is worked out once a save. */
#ifndef EG_SCENE_UNIONS_H
#define EG_SCENE_UNIONS_H

#include "scene/fields.h"
#include "scene/job.h"

typedef enum {
    EG_BY_MEMBER,      /* one holds all the data of the others */
    EG_BY_BYTES,       /* without those bits that are data in no member */
    EG_BY_ALL_MEMBERS, /* an anonymous one, with no member at its start to put its bytes under */
    EG_WITHOUT_DATA    /* all its members are pointers or transient */
} eg_union_form;

typedef struct {
    const eg_field *field;
    eg_union_form form;
    const eg_field *member; /* the one to save, or to put the bytes of an anonymous union under */
    char *mask;             /* the data bits of its holder, if it is anonymous; else its own */
    size_t mask_size;
} eg_union_plan;

typedef EG_LIST(eg_union_plan) eg_union_plans;

/* `holder_size` is that of the named struct or union around it. `alignment` will do for that and for the
 * union. NULL if memory runs out. The plan lasts until the next call. */
const eg_union_plan *eg_plan_union(eg_job *job, eg_union_plans *plans, const eg_field *field,
                                   size_t holder_size, size_t alignment);

void eg_free_union_plans(eg_job *job, eg_union_plans *plans);

#endif

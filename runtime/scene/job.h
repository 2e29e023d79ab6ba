/* One save or load: its memory, and its first failure.
 *
 * Steps return false once the job has failed. The handler is told at the very end, when all is undone. */
#ifndef EG_SCENE_JOB_H
#define EG_SCENE_JOB_H

#include <ecsgen/detail/scenes.h>
#include <ecsgen/scene.h>

#include <fenv.h>
#include <string.h>

#define EG_SCENE_FORMAT "ecsgen scene"

/* From here on not every integer is a double, which is all that many tools make of a number. */
#define EG_EXACT_INTEGERS (UINT64_C(1) << 53)

enum { EG_REASON_SIZE = 960 };

typedef struct {
    eg_world *world;
    const char *verb; /* of the public call */
    const char *path; /* NULL for text in memory */
    eg_scene_options options;
    eg_status status;
    char reason[EG_REASON_SIZE];
} eg_job;

/* These return false. */
EG_COLD EG_PRINTF(3, 4) bool eg_job_fail(eg_job *job, eg_status status, const char *format, ...);
EG_COLD bool eg_job_fail_memory(eg_job *job);

/* Whether a scene of this many bytes is within the limit. */
bool eg_job_allow_size(eg_job *job, uint64_t size);

/* A program may flush denormals to zero, round another way or trap, and numbers must not care. fesetenv with
 * the result undoes this. */
static inline fenv_t eg_use_plain_arithmetic(void) {
    fenv_t before;
    fegetenv(&before);
    fesetenv(FE_DFL_ENV);
    return before;
}

/* Tells the handler of the failure, if there was one and nobody has told it yet. */
eg_status eg_job_end(const eg_job *job);

/* Characters that need not end in a NUL. */
typedef struct {
    const char *bytes;
    size_t length;
} eg_string;

static inline eg_string eg_string_of(const char *text) {
    return (eg_string){text, strlen(text)};
}

static inline bool eg_string_is(eg_string string, const char *text) {
    return strlen(text) == string.length && !memcmp(string.bytes, text, string.length);
}

/* `names` is NULL, or ends with NULL. */
static inline bool eg_is_among(eg_string string, const char *const *names) {
    while (names && *names)
        if (eg_string_is(string, *names++)) return true;
    return false;
}

/* A few words for a message. */
typedef struct {
    char text[256];
} eg_spelled;

/* A growable array in the world's memory. All zeros is an empty one. */
#define EG_LIST(Item)           \
    struct {                    \
        Item *items;            \
        size_t count, capacity; \
    }

typedef EG_LIST(char) eg_bytes;

/* `items` is the address of the list's pointer. */
bool eg_job_grow_list(eg_job *job, void *items, size_t *capacity, size_t needed, size_t item_size);

#define EG_ITEM_SIZE(list) sizeof(*(list)->items)

#define eg_list_reserve(job, list, needed)      \
    (EG_LIKELY((needed) <= (list)->capacity) || \
     eg_job_grow_list(job, &(list)->items, &(list)->capacity, needed, EG_ITEM_SIZE(list)))

#define eg_list_push(job, list, ...) \
    (eg_list_reserve(job, list, (list)->count + 1) && ((list)->items[(list)->count++] = (__VA_ARGS__), true))

#define eg_list_free(job, list)                                                                              \
    ((list)->items =                                                                                         \
         eg_access_resize((job)->world, (void *)(list)->items, (list)->capacity * EG_ITEM_SIZE(list), 0, 1), \
     (list)->count = (list)->capacity = 0)

/* Zeros within a list that serves as scratch. NULL if memory runs out. */
void *eg_zeros_in(eg_job *job, eg_bytes *scratch, size_t size, size_t alignment);

/* Costs one pass if the list is in order already, as it mostly is. */
#define eg_list_sort(list, compare) eg_sort((void *)(list)->items, (list)->count, EG_ITEM_SIZE(list), compare)
void eg_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

#endif

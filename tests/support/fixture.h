/* A world that records its errors and counts its memory, and assertions on both. */
#ifndef TESTS_SUPPORT_FIXTURE_H
#define TESTS_SUPPORT_FIXTURE_H

#include "allocator.h"
#include "test.h"

#include <ecsgen/runtime.h>

/* The world points back at this struct, so it must not move. */
typedef struct {
    test_allocator allocator;
    eg_world *world;
    size_t error_count; /* told to the handler and not yet claimed by an assertion */
    eg_status error;    /* the first of them */
    char message[1024];
} test_world;

/* Options that record into `t`, which is cleared: for a test that calls eg_world_new itself. */
eg_world_options test_world_options(test_world *t);

/* Makes t->world and returns it. `prepare` is a module's register call, or NULL. */
eg_world *test_world_open(test_world *t, eg_status (*prepare)(eg_world *));

/* Frees the world. Fails the test on an unclaimed error, a broken invariant or a leak. */
void test_world_close(test_world *t);

/* Whether exactly one error was told, with this status and with `text` in its message. Forgets it. */
bool test_world_claim(test_world *t, eg_status status, const char *text);

#define assert_ok(call) assert_string_equal(eg_status_name(call), "EG_OK")

/* The handler was told of one error, whose message holds `text`. */
#define assert_told(t, status, text) assert_true(test_world_claim(t, status, text))

/* The call returns `status`, and tells the handler so. */
#define assert_refused(t, call, status, text)                              \
    do {                                                                   \
        assert_string_equal(eg_status_name(call), eg_status_name(status)); \
        assert_told(t, status, text);                                      \
    } while (0)

/* The same, for a call that returns an entity or a pointer. */
#define assert_nothing(t, call, status, text) \
    do {                                      \
        assert_false(call);                   \
        assert_told(t, status, text);         \
    } while (0)

#endif

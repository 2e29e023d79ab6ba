#include "fixture.h"

#include <stdio.h>
#include <string.h>

static void record_error(eg_status status, const char *message, void *context) {
    test_world *t = context;
    if (t->error_count++) return;
    t->error = status;
    snprintf(t->message, sizeof t->message, "%s", message);
}

eg_world_options test_world_options(test_world *t) {
    memset(t, 0, sizeof *t);
    eg_world_options options = test_allocator_options(&t->allocator);
    options.on_error = record_error;
    return options;
}

eg_world *test_world_open(test_world *t, eg_status (*prepare)(eg_world *)) {
    eg_world_options options = test_world_options(t);
    t->world = eg_world_new(&options);
    assert_non_null(t->world);
    if (prepare) assert_ok(prepare(t->world));
    return t->world;
}

void test_world_close(test_world *t) {
    test_allocator_refuse(&t->allocator, false);
    t->allocator.cap = 0;
    bool valid = eg_world_validate(t->world);
    eg_world_free(t->world);
    t->world = NULL;
    if (t->error_count) fail_msg("unexpected %s: %s", eg_status_name(t->error), t->message);
    assert_true(valid);
    assert_int_equal(t->allocator.bytes, 0);
    assert_int_equal(t->allocator.misuses, 0);
}

bool test_world_claim(test_world *t, eg_status status, const char *text) {
    size_t count = t->error_count;
    t->error_count = 0;
    if (count == 1 && t->error == status && strstr(t->message, text)) return true;
    print_error("expected one %s that says \"%s\", but the handler was told of %zu\n", eg_status_name(status),
                text, count);
    if (count) print_error("first %s: %s\n", eg_status_name(t->error), t->message);
    return false;
}

/* The linker sends pthread_create here. */
#include "probes.h"

#include <errno.h>
#include <pthread.h>

enum { ORES = 100 };

/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp, readability-identifier-naming): the
 * linker's names. */
typedef int create_thread(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                          void *argument);
create_thread __real_pthread_create, __wrap_pthread_create;

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                          void *argument) {
    static int asked;
    return asked++ ? EAGAIN : __real_pthread_create(thread, attributes, run, argument);
}
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp, readability-identifier-naming) */

PROBE(mark) {
    Ores_share(world, row, share) row.ore->value = -1;
}

TEST(a_refused_thread_is_told_once_and_the_rest_do_the_work) {
    eg_entity ores[ORES];
    world = with_threads(t, 4);
    spawn_ores(world, ores, ORES);
    assert_ok(run_with(world, "wide", mark));
    assert_told(t, EG_ERR_LIMIT, "going on with 2 of 4");
    Ores_each(world, row) assert_int_equal(row.ore->value, -1);
    assert_ok(run_with(world, "wide", mark));
}

int main(int argc, char **argv) {
    return run_world_tests(crew_register, argc, argv);
}

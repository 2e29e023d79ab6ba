/* Runs the tool in this process, in an empty folder that is the current one while a test lasts. */
#ifndef TESTS_ECSGEN_SANDBOX_H
#define TESTS_ECSGEN_SANDBOX_H

#include "base/file.h"
#include "cli/run.h"
#include "test.h"

int sandbox_enter(void **state);
int sandbox_leave(void **state);

#define SANDBOX_TEST(function) cmocka_unit_test_setup_teardown(function, sandbox_enter, sandbox_leave)

/* Creates the folders that it needs. */
void sandbox_write(const char *path, const char *content);
const char *sandbox_read(const char *path);

/* The arguments are split at spaces, except between single quotes. */
Outcome sandbox_run(const char *arguments);

void assert_holds(const char *text, const char *part);

#endif

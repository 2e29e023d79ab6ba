/* What the fragments of a page are compiled with, and how each one is run. */
#ifndef TESTS_DOCS_FRAGMENT_H
#define TESTS_DOCS_FRAGMENT_H

#include "game.ecs.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void count_error(eg_status status, const char *message, void *errors) {
    fprintf(stderr, "error %d: %s\n", (int)status, message);
    ++*(int *)errors;
}

/* Runs the fragment in a fresh world. Returns 1 if it failed, else 0. */
static int run_fragment(const char *place, void (*fragment)(eg_world *), bool may_fail) {
    int errors = 0;
    eg_world *world = eg_world_new(&(eg_world_options){.on_error = count_error, .context = &errors});
    bool passed = game_register(world) == EG_OK;
    fragment(world);
    passed = passed && (may_fail || errors == 0) && eg_world_validate(world);
    eg_world_free(world);
    if (!passed) fprintf(stderr, "%s: this fragment failed\n", place);
    return !passed;
}

#endif

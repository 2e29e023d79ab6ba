/* Feeds text to the grammar, the resolver and the views, without libclang.
 *
 * The declarations are fixed, and the input gives their annotations: each line, or part of one between two
 * bars, is a name, a space and arguments. "Q a T b, once|s uses(Q), parallel" sets those of Q and s. */
#ifndef TESTS_FUZZ_GRAMMAR_TARGET_H
#define TESTS_FUZZ_GRAMMAR_TARGET_H

#include <stddef.h>
#include <stdint.h>

/* Returns the number of errors. Aborts if a message points outside the input. */
size_t grammar_run(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif

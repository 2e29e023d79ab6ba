/* Picks, from a compiler's options, those that choose what a header says. libclang would refuse many others.
 */
#ifndef ECSGEN_CLI_COMPILER_OPTIONS_H
#define ECSGEN_CLI_COMPILER_OPTIONS_H

#include "base/memory.h"

/* What is picked from the options of gcc, clang or MSVC, as clang spells it, and then all of `given`.
 * As in CMake, an option that starts with "SHELL:" is several, with spaces and quotes. */
StringList parser_flags(const StringList *options, const StringList *given);

#endif

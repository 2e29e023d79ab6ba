/* Writes a script of macro calls, runs m4 on it, and returns what m4 wrote.
 *
 * User text never enters m4: m4_text() gives a placeholder such as @17@, and the text takes its place in m4's
 * output, once, without being scanned again. m4 runs with -P, so its builtins are m4_define, m4_dnl and so
 * on. The quotes are « and », and comments are off. Name every macro eg_emit_*: one that is left in the
 * output is misspelt, and fails the run. */
#ifndef ECSGEN_EMIT_M4_H
#define ECSGEN_EMIT_M4_H

#include <stdbool.h>

#include "base/map.h"
#include "base/report.h"
#include "base/text.h"

/* All zeros is an empty script. */
typedef struct {
    StringList templates;
    Text script;
    StringList texts; /* by placeholder number */
    Map placeholders; /* by text */
} M4;

/* The placeholder for a text. Equal texts get the same one, and NULL or "" gives "", so m4_ifelse can compare
 * and test them. Later lines of a text are indented like the line that its placeholder stands in. */
const char *m4_text(M4 *m4, const char *text);

/* A number, and "1" or "", as arguments. */
const char *m4_number(long long number);
const char *m4_flag(bool flag);

/* Reads a file of the templates folder for its definitions. Whatever it prints is dropped, so it may have
 * blank lines and prose between them. */
void m4_include(M4 *m4, const char *file);

/* M4_CALL(m4, "eg_emit_register", m4_text(m4, module->name)) writes one call, with each
 * argument quoted. Arguments are placeholders, numbers, flags or words of our own. It adds no newline. */
#define M4_CALL(m4, ...) m4_call((m4), (const char *const[]){__VA_ARGS__, NULL})
void m4_call(M4 *m4, const char *const macro_and_arguments[]);

typedef struct {
    const char *program, *template_dir;
} M4Setup;

/* Appends the result to `output`, or reports why there is none and returns false.
 * With ECSGEN_KEEP_M4=DIR the script is also saved as DIR/NAME.m4, for debugging. */
bool m4_run(M4 *m4, M4Setup setup, const char *name, Text *output, Report *report);

#endif

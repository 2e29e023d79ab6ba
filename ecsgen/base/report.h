/* Errors, warnings and notes, in the form that compilers use. They are collected, so that the stages may find
 * them in any order and the user still reads them from the top of a file down. */
#ifndef ECSGEN_BASE_REPORT_H
#define ECSGEN_BASE_REPORT_H

#include <stdbool.h>

#include "base/source.h"
#include "base/text.h"

typedef enum { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE } Severity;

typedef struct {
    Severity severity;
    Span span;
    const char *text;
} Message;

/* All zeros is empty. */
typedef struct {
    LIST(Message) messages;
    size_t error_count;
} Report;

/* For a message that is about no place in a file. */
#define NOWHERE ((Span){0})

void report_error(Report *report, Span span, const char *format, ...) PRINTF_LIKE(3, 4);
void report_warning(Report *report, Span span, const char *format, ...) PRINTF_LIKE(3, 4);

/* Belongs to the error or warning before it. */
void report_note(Report *report, Span span, const char *format, ...) PRINTF_LIKE(3, 4);

/* Every message with its line and caret; with `colour`, as for a terminal. */
const char *report_render(const Report *report, bool colour);

#endif

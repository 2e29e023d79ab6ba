#include "emit/m4.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/os.h"

#define PREAMBLE "m4_changequote(«,»)m4_changecom()m4_dnl\n"

const char *m4_text(M4 *m4, const char *text) {
    if (!text || !*text) return "";
    Text *placeholder = map_get(&m4->placeholders, text);
    if (!placeholder) {
        const char *copy = string_copy(text, strlen(text));
        placeholder = NEW(Text);
        text_printf(placeholder, "@%zu@", m4->texts.count);
        LIST_PUSH(m4->texts, copy);
        map_put(&m4->placeholders, copy, placeholder);
    }
    return text_string(placeholder);
}

const char *m4_number(long long number) {
    return string_format("%lld", number);
}

const char *m4_flag(bool flag) {
    return flag ? "1" : "";
}

void m4_include(M4 *m4, const char *file) {
    LIST_PUSH(m4->templates, file);
}

/* m4_indir fails on an unknown macro, where a plain call would be copied to the output. */
void m4_call(M4 *m4, const char *const macro_and_arguments[]) {
    text_printf(&m4->script, "m4_indir(«%s»", macro_and_arguments[0]);
    for (size_t i = 1; macro_and_arguments[i]; i++) {
        text_add(&m4->script, ", «");
        text_add(&m4->script, macro_and_arguments[i]);
        text_add(&m4->script, "»");
    }
    text_add(&m4->script, ")«»m4_dnl\n");
}

static bool check_expanded(const char *output, Report *report) {
    static const char *const marks[] = {"eg_emit_", "m4_", "«", "»"};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        const char *left = strstr(output, marks[i]);
        if (!left) continue;
        report_error(report, NOWHERE, "a template left this unexpanded: %.*s", (int)strcspn(left, "\n"),
                     left);
        return false;
    }
    return true;
}

static void add_indented(Text *output, const char *text, const char *line) {
    const char *newline;
    while ((newline = strchr(text, '\n'))) {
        text_add_bytes(output, text, (size_t)(newline - text) + 1);
        text = newline + 1;
        if (*text && *text != '\n') text_add_bytes(output, line, strspn(line, " "));
    }
    text_add(output, text);
}

static void substitute(const M4 *m4, const char *at, Text *output) {
    const char *line = at;
    while (*at) {
        size_t plain = strcspn(at, "@\n");
        text_add_bytes(output, at, plain);
        at += plain;

        size_t digits = *at == '@' ? strspn(at + 1, "0123456789") : 0;
        size_t number = digits && at[digits + 1] == '@' ? strtoul(at + 1, NULL, 10) : m4->texts.count;
        if (number < m4->texts.count) {
            add_indented(output, m4->texts.items[number], line);
            at += digits + 2;
        } else if (*at) {
            if (*at == '\n') line = at + 1;
            text_add_char(output, *at++);
        }
    }
}

static bool check_ran(const ProcessResult *result, const char *program, Report *report) {
    if (result->start_error) {
        report_error(report, NOWHERE, "cannot run '%s': %s; install GNU m4, or set M4 to its path", program,
                     strerror(result->start_error));
    } else if (!result->succeeded) {
        const char *errors = text_string(&result->errors);
        report_error(report, NOWHERE, "'%s' failed on the templates, which need GNU m4 1.4 or later",
                     program);
        if (*errors) report_note(report, NOWHERE, "%.*s", (int)strcspn(errors, "\n"), errors);
    }
    return result->succeeded;
}

/* m4 would look for a template in the working folder first, and might not bear its path. */
static bool add_templates(const M4 *m4, const char *folder, Text *script, Report *report) {
    text_add(script, "m4_divert(-1)\n");
    for (size_t i = 0; i < m4->templates.count; i++) {
        const char *path = path_join(folder, m4->templates.items[i]);
        Text text = {0};
        if (!file_read(path, &text)) {
            report_error(report, NOWHERE, "cannot read the template '%s': %s", path, strerror(errno));
            return false;
        }
        text_add(script, string_without(text_string(&text), '\r'));
    }
    text_add(script, "\nm4_divert(0)m4_dnl\n");
    return true;
}

bool m4_run(M4 *m4, M4Setup setup, const char *name, Text *output, Report *report) {
    Text script = {0};
    text_add(&script, PREAMBLE);
    if (!add_templates(m4, setup.template_dir, &script, report)) return false;
    text_add(&script, text_string(&m4->script));
    const char *keep = os_variable("ECSGEN_KEEP_M4");
    if (keep && !file_write(string_format("%s/%s.m4", keep, name), &script))
        report_warning(report, NOWHERE, "cannot keep the m4 script in '%s'", keep);

    /* -E -E stops at the first warning, and -L at runaway nesting. */
    const char *const arguments[] = {setup.program, "-P",        "-E",         "-E", "-L",
                                     "1024",        "-U__gnu__", "-U__unix__", NULL};
    ProcessResult result = os_run(arguments, &script);
    const char *expanded = string_without(text_string(&result.output), '\r'); /* as on Windows */
    if (!check_ran(&result, setup.program, report) || !check_expanded(expanded, report)) return false;
    substitute(m4, expanded, output);
    return true;
}

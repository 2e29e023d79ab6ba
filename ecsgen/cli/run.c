#include "cli/run.h"

#include "base/file.h"
#include "cli/arguments.h"
#include "cli/install.h"
#include "emit/code/code.h"
#include "emit/outputs.h"
#include "emit/views.h"
#include "resolve/resolve.h"

/* A depfile or stamp that is misnamed must not cost the user a header. */
static bool check_no_header_is_output(const OutputList *outputs, const Unit *unit, Report *report) {
    for (size_t i = 0; i < outputs->count; i++) {
        const char *path = outputs->items[i].path, *resolved = path_resolve(path);
        for (size_t j = 0; resolved && j < unit->files.count; j++) {
            if (!string_equal(resolved, unit->files.items[j])) continue;
            report_error(report, NOWHERE, "'%s' is one of the headers; give the output another name", path);
            return false;
        }
    }
    return true;
}

static void generate(const Arguments *arguments, const Install *install, const Unit *unit,
                     const Schema *schema, Report *report) {
    const char *base = path_join(arguments->request.output_dir, unit->module);
    Output header = {.path = string_format("%s.ecs.h", base)},
           source = {.path = string_format("%s.ecs.c", base)};
    M4Setup setup = {install_find_m4(arguments->m4), install->template_dir};
    if (!emit_code(schema, setup, &install->include_dirs, &header.text, &source.text, report)) return;

    OutputList outputs = {0};
    LIST_PUSH(outputs, header);
    LIST_PUSH(outputs, source);
    if (arguments->mode == MODE_VERIFY) {
        if (!outputs_verify(&outputs, report)) {
            if (arguments->stamp) report_note(report, NOWHERE, "with CMake, build the target ecsgen_update");
            return;
        }
        outputs.count = 0;
    }
    if (arguments->depfile) {
        StringList targets = {0};
        LIST_PUSH(targets, arguments->stamp ? arguments->stamp : header.path);
        if (!arguments->stamp) LIST_PUSH(targets, source.path);
        /* A stamp is for CMake. */
        Text rule = depfile_text(&targets, &unit->files, !arguments->stamp);
        LIST_PUSH(outputs, (Output){arguments->depfile, rule, true});
    }
    if (arguments->stamp) LIST_PUSH(outputs, (Output){.path = arguments->stamp, .always = true});
    if (check_no_header_is_output(&outputs, unit, report)) outputs_write(&outputs, report);
}

static int process_headers(const char *program, Arguments *arguments, Text *output, Report *report) {
    Install install = {0};
    if (!install_find(program, &install, report)) return EXIT_FAULT;
    arguments->request.include_dirs = install.include_dirs;

    Unit unit = {0};
    ParseResult parsed = parse_headers(&arguments->request, &unit, report);
    if (parsed != PARSE_DONE) return parsed == PARSE_BAD_FLAGS ? EXIT_WRONG_CALL : EXIT_FAULT;
    unit.lists_other_modules = arguments->mode == MODE_EXPLAIN && !arguments->request.module;
    Schema schema = resolve_schema(&unit, report);
    if (report->error_count) return EXIT_FAULT;

    if (arguments->mode == MODE_GENERATE || arguments->mode == MODE_VERIFY)
        generate(arguments, &install, &unit, &schema, report);
    if (arguments->mode == MODE_EXPLAIN) view_explain(&schema, output, report);
    if (arguments->mode == MODE_DOT) view_dot(&schema, output);
    if (arguments->mode == MODE_JSON) view_json(&schema, output);
    return report->error_count ? EXIT_FAULT : EXIT_DONE;
}

Outcome run_ecsgen(const char *program, const StringList *words, bool terminal_has_colour) {
    Report report = {0};
    Text output = {0};
    Arguments arguments;
    int status = EXIT_DONE;

    if (!arguments_parse(words, &arguments, &report)) {
        report_note(&report, NOWHERE, "'ecsgen --help' shows how to call it");
        status = EXIT_WRONG_CALL;
    } else if (arguments.mode == MODE_HELP) {
        text_add(&output, arguments_help);
    } else if (arguments.mode == MODE_VERSION) {
        text_printf(&output, "ecsgen %s\nlibclang: %s\n", ECSGEN_VERSION, parse_library_version());
    } else {
        status = process_headers(program, &arguments, &output, &report);
    }
    bool colour = string_equal(arguments.colour, "auto") ? terminal_has_colour
                                                         : string_equal(arguments.colour, "always");
    return (Outcome){status, text_string(&output), report_render(&report, colour)};
}

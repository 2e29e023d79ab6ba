#include "emit/outputs.h"

#include <errno.h>
#include <string.h>

#include "base/file.h"
#include "base/os.h"

static bool fail(const char *path, Report *report) {
    report_error(report, NOWHERE, "cannot write '%s': %s; choose a folder that you can write to", path,
                 strerror(errno));
    return false;
}

/* Writes the text beside its place, unless it is there already. `temporary` stays NULL in that case. */
static bool write_temporary(const Output *output, const char **temporary, Report *report) {
    Text old = {0};
    if (os_entry(output->path) == OS_FOLDER) {
        errno = EISDIR;
        return fail(output->path, report);
    }
    bool is_there = file_read(output->path, &old);
    if (is_there && !output->always && old.size == output->text.size &&
        memcmp(text_string(&old), text_string(&output->text), old.size) == 0)
        return true;

    *temporary = string_format("%s.%ld.tmp", output->path, os_process_id());
    return (folder_create(path_folder(output->path)) && file_write(*temporary, &output->text)) ||
           fail(output->path, report);
}

bool outputs_write(const OutputList *outputs, Report *report) {
    const char **temporaries = NEW_ARRAY(const char *, outputs->count);
    bool ok = true;
    for (size_t i = 0; ok && i < outputs->count; i++)
        ok = write_temporary(&outputs->items[i], &temporaries[i], report);
    for (size_t i = 0; i < outputs->count; i++) {
        if (!temporaries[i]) continue;
        ok = ok &&
             (os_replace(temporaries[i], outputs->items[i].path) || fail(outputs->items[i].path, report));
        if (!ok) os_remove(temporaries[i]);
    }
    return ok;
}

bool outputs_verify(const OutputList *outputs, Report *report) {
    bool fresh = true;
    for (size_t i = 0; i < outputs->count; i++) {
        const Output *output = &outputs->items[i];
        Text old = {0};
        bool is_there = file_read(output->path, &old);
        /* Version control or an editor may have changed the line ends. */
        const char *text = text_string(&old);
        if (is_there && string_equal(string_without(text + bom_size(text), '\r'), text_string(&output->text)))
            continue;
        report_error(report, NOWHERE, "'%s' is %s; generate it again", output->path,
                     is_there ? "out of date" : "missing");
        fresh = false;
    }
    return fresh;
}

/* The colon of a drive needs no escape. */
static void add_escaped(Text *text, const char *path, bool for_make) {
    for (const char *after_root = path + os_root_size(path); *path; path++) {
        if (*path == ' ' || *path == '#' || (*path == ':' && for_make && path >= after_root))
            text_add_char(text, '\\');
        if (*path == '$') text_add_char(text, '$');
        text_add_char(text, *path);
    }
}

Text depfile_text(const StringList *targets, const StringList *files, bool for_make) {
    Text text = {0};
    for (size_t i = 0; i < targets->count; i++) {
        add_escaped(&text, targets->items[i], for_make);
        text_add_char(&text, i + 1 < targets->count ? ' ' : ':');
    }
    for (size_t i = 0; i < files->count; i++) {
        text_add(&text, " \\\n  ");
        add_escaped(&text, files->items[i], for_make);
    }
    text_add_char(&text, '\n');

    for (size_t i = 0; for_make && i < files->count; i++) {
        add_escaped(&text, files->items[i], for_make);
        text_add(&text, ":\n");
    }
    return text;
}

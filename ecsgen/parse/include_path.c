#include "parse/include_path.h"

#include <string.h>

#include "base/file.h"
#include "base/os.h"

static StringList search_folders(const StringList *flags) {
    static const char *const prefixes[] = {"-I", "-iquote", "-isystem", "-idirafter"};
    StringList folders = {0};
    for (size_t i = 0; i < flags->count; i++) {
        for (size_t j = 0; j < COUNT_OF(prefixes); j++) {
            if (!string_starts_with(flags->items[i], prefixes[j])) continue;
            const char *folder = flags->items[i] + strlen(prefixes[j]);
            if (!*folder && i + 1 < flags->count) folder = flags->items[++i];
            LIST_PUSH(folders, os_plain_path(folder));
            break;
        }
    }
    return folders;
}

/* As path_resolve, for a folder that need not exist yet. */
static const char *absolute_folder(const char *path) {
    const char *resolved = path_resolve(path), *name = path_name(path);
    if (resolved || string_equal(path, path_folder(path))) return resolved ? resolved : path;
    const char *parent = absolute_folder(path_folder(path));
    if (string_equal(name, "..")) return path_folder(parent);
    return !*name || string_equal(name, ".") ? parent : path_join(parent, name);
}

static bool leads_only_to(const StringList *folders, const char *output_dir, const char *path,
                          const char *file) {
    const char *beside = path_resolve(path_join(output_dir, path));
    if (beside && !string_equal(beside, file)) return false;
    bool found = false;
    for (size_t i = 0; i < folders->count; i++) {
        const char *hit = path_resolve(path_join(folders->items[i], path));
        if (hit && !string_equal(hit, file)) return false;
        found |= hit != NULL;
    }
    return found;
}

const char *include_path(const ParseRequest *request, const char *header) {
    StringList folders = search_folders(&request->flags);
    const char *file = path_resolve(header);
    const char *whole = path_join(absolute_folder(path_folder(header)), path_name(header));

    /* The path as it was given may pass through a link that an -I flag also passes through. */
    const char *const spellings[] = {whole, header};
    for (size_t i = 0; file && i < COUNT_OF(spellings); i++) {
        for (const char *tail = path_name(spellings[i]); tail >= spellings[i] + 1; tail--)
            if (tail[-1] == '/' && leads_only_to(&folders, request->output_dir, tail, file)) return tail;
    }
    if (file && !os_root_size(header) && leads_only_to(&folders, request->output_dir, header, file))
        return header;
    return path_from(absolute_folder(request->output_dir), whole);
}

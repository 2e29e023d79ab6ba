#include "cli/install.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"

/* Without /proc, do as the shell did. */
static const char *program_path(const char *program) {
    const char *path = path_resolve("/proc/self/exe");
    if (path || strchr(program, '/')) return path ? path : path_resolve(program);
    for (const char *at = getenv("PATH"); at && *at && !path; at += strspn(at, ":")) {
        size_t size = strcspn(at, ":");
        path = path_resolve(path_join(string_copy(at, size), program));
        at += size;
    }
    return path;
}

bool install_find(const char *program, Install *install, Report *report) {
    const char *path = program_path(program), *folder = path ? path_folder(path) : ".";
    const char *includes = path_join(folder, ECSGEN_BIN_TO_INCLUDE),
               *templates = path_join(folder, ECSGEN_BIN_TO_TEMPLATES);

    if (path_resolve(templates) && file_exists(path_join(includes, "ecsgen/schema.h"))) {
        install->template_dir = templates;
        LIST_PUSH(install->include_dirs, path_resolve(includes));
    } else if (file_exists(ECSGEN_SOURCE_DIR "/schema/include/ecsgen/schema.h")) {
        install->template_dir = ECSGEN_SOURCE_DIR "/templates";
        LIST_PUSH(install->include_dirs, ECSGEN_SOURCE_DIR "/schema/include");
        LIST_PUSH(install->include_dirs, ECSGEN_SOURCE_DIR "/runtime/include");
    } else {
        report_error(report, NOWHERE,
                     "cannot find '%s' and '%s/ecsgen'; install ecsgen again, or move its whole prefix",
                     templates, includes);
        return false;
    }
    const char *chosen = getenv("ECSGEN_TEMPLATES");
    if (chosen && *chosen) install->template_dir = chosen;
    return true;
}

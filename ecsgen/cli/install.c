#include "cli/install.h"

#include <string.h>

#include "base/file.h"
#include "base/os.h"

/* Where the system does not tell, do as the shell did. */
static const char *program_path(const char *program) {
    const char *path = os_own_path();
    if (!path) path = strchr(program, '/') ? program : program_on_path(program);
    return path ? path_resolve(path) : NULL;
}

const char *install_find_m4(const char *given) {
    if (os_variable("M4")) return os_variable("M4");
    if (given) return given;
    if (file_exists(ECSGEN_M4)) return ECSGEN_M4;

    /* Where there is a gm4, m4 is not GNU's. */
    static const char *const names[] = {"gm4", "m4"};
    StringList folders = os_m4_folders();
    const char *found = NULL;
    for (size_t i = 0; i < COUNT_OF(names) && !found; i++) found = program_on_path(names[i]);
    for (size_t i = 0; i < folders.count; i++)
        for (size_t j = 0; j < COUNT_OF(names) && !found; j++) found = program_in(folders.items[i], names[j]);
    return found ? found : "m4";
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
    const char *chosen = os_variable("ECSGEN_TEMPLATES");
    if (chosen) install->template_dir = os_plain_path(chosen);
    return true;
}

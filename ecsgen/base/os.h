/* All that the generator asks of the operating system: os_posix.c or os_windows.c.
 * Text is UTF-8 on both. A call that fails leaves its reason in errno. */
#ifndef ECSGEN_BASE_OS_H
#define ECSGEN_BASE_OS_H

#include <stdio.h>

#include "base/text.h"

#ifdef _WIN32
#define OS_SEPARATOR "\\"
#define OS_PATH_DELIMITER ";"
#define OS_PROGRAM_SUFFIX ".exe"
#else
#define OS_SEPARATOR "/"
#define OS_PATH_DELIMITER ":"
#define OS_PROGRAM_SUFFIX ""
#endif

/* Call it first. Returns the words of the command line, the program's name among them. */
StringList os_start(int argc, char **argv);

/* NULL if the variable is unset or empty. */
const char *os_variable(const char *name);
long os_process_id(void);
bool os_errors_go_to_terminal(void);

/* The running program; NULL if the system does not tell. */
const char *os_own_path(void);

/* Where m4 is usually installed, though perhaps not on the PATH. */
StringList os_m4_folders(void);

/* With '/' between folders, which is how the rest of the generator takes paths apart. */
const char *os_plain_path(const char *path);

/* The size of the "/", "C:/" or "//server/share/" that a plain path starts with; 0 if it is relative. */
size_t os_root_size(const char *path);

/* Plain, absolute and without links; NULL if there is no such file. */
const char *os_resolve(const char *path);

typedef enum { OS_NOTHING, OS_FILE, OS_FOLDER } OsEntry;

OsEntry os_entry(const char *path);
FILE *os_open(const char *path, const char *mode);
bool os_make_folder(const char *path);
void os_remove(const char *path);

/* Renames a file, over any other that has the new name. */
bool os_replace(const char *from, const char *to);

typedef struct {
    int start_error; /* an errno if it could not be run, else 0 */
    bool succeeded;  /* it exited with 0 */
    Text output, errors;
} ProcessResult;

/* Runs arguments[0] as a filter, without a shell. A bare name is looked up on the PATH. The arguments end
 * with NULL. */
ProcessResult os_run(const char *const arguments[], const Text *input);

#endif

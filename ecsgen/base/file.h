/* Whole files, and plain paths (see os_plain_path). A call that fails leaves its reason in errno. */
#ifndef ECSGEN_BASE_FILE_H
#define ECSGEN_BASE_FILE_H

#include <stdbool.h>
#include <stdio.h>

#include "base/text.h"

bool file_read(const char *path, Text *text);
bool file_read_stream(FILE *stream, Text *text);
bool file_write(const char *path, const Text *text);
bool file_exists(const char *path);

/* With all its missing parents. */
bool folder_create(const char *path);

const char *path_join(const char *folder, const char *name);
const char *path_name(const char *path);
const char *path_folder(const char *path);

/* Absolute and without links; NULL if there is no such file. */
const char *path_resolve(const char *path);

/* The way from a folder to a file, both absolute; the file's own path if it is on another drive. */
const char *path_from(const char *folder, const char *file);

/* The path of a program, or NULL. */
const char *program_in(const char *folder, const char *name);
const char *program_on_path(const char *name);

#endif

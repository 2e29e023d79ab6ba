#include "base/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool file_read_stream(FILE *stream, Text *text) {
    char chunk[1U << 16U];
    size_t size;
    while ((size = fread(chunk, 1, sizeof chunk, stream)) > 0) text_add_bytes(text, chunk, size);
    return !ferror(stream);
}

/* Closes the stream, and keeps the errno of the first thing that went wrong. */
static bool finish(FILE *stream, bool ok) {
    int reason = errno;
    bool closed = fclose(stream) == 0;
    if (!ok) errno = reason;
    return ok && closed;
}

bool file_read(const char *path, Text *text) {
    FILE *stream = fopen(path, "rb");
    return stream && finish(stream, file_read_stream(stream, text));
}

bool file_write(const char *path, const Text *text) {
    FILE *stream = fopen(path, "wb");
    return stream && finish(stream, fwrite(text_string(text), 1, text->size, stream) == text->size);
}

bool file_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

bool folder_create(const char *path) {
    if (mkdir(path, 0777) == 0 || errno == EEXIST) return true;
    const char *parent = path_folder(path);
    if (errno != ENOENT || string_equal(parent, path) || !folder_create(parent)) return false;
    return mkdir(path, 0777) == 0 || errno == EEXIST;
}

const char *path_join(const char *folder, const char *name) {
    if (string_equal(folder, ".")) return name;
    return string_format("%s%s%s", folder, string_ends_with(folder, "/") ? "" : "/", name);
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash) return ".";
    return slash == path ? "/" : string_copy(path, (size_t)(slash - path));
}

const char *path_resolve(const char *path) {
    char *resolved = realpath(path, NULL);
    if (!resolved) return NULL;
    const char *copy = string_copy(resolved, strlen(resolved));
    free(resolved);
    return copy;
}

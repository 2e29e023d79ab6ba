#include "base/file.h"

#include <errno.h>
#include <string.h>

#include "base/os.h"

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
    FILE *stream = os_open(path, "rb");
    return stream && finish(stream, file_read_stream(stream, text));
}

bool file_write(const char *path, const Text *text) {
    FILE *stream = os_open(path, "wb");
    return stream && finish(stream, fwrite(text_string(text), 1, text->size, stream) == text->size);
}

bool file_exists(const char *path) {
    return os_entry(path) == OS_FILE;
}

bool folder_create(const char *path) {
    if (os_entry(path) == OS_FOLDER || os_make_folder(path) || errno == EEXIST) return true;
    const char *parent = path_folder(path);
    if (errno != ENOENT || string_equal(parent, path) || !folder_create(parent)) return false;
    return os_make_folder(path) || errno == EEXIST;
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
    size_t root = os_root_size(path);
    const char *slash = strrchr(path + root, '/');
    if (slash) return string_copy(path, (size_t)(slash - path));
    return root ? string_copy(path, root) : ".";
}

const char *path_resolve(const char *path) {
    return os_resolve(path);
}

const char *path_from(const char *folder, const char *file) {
    Text path = {0};
    while (!string_starts_with(file, path_join(folder, ""))) {
        if (string_equal(folder, path_folder(folder))) return file;
        text_add(&path, "../");
        folder = path_folder(folder);
    }
    text_add(&path, file + strlen(path_join(folder, "")));
    return text_string(&path);
}

const char *program_in(const char *folder, const char *name) {
    const char *path = string_format("%s/%s" OS_PROGRAM_SUFFIX, os_plain_path(folder), name);
    return file_exists(path) ? path : NULL;
}

const char *program_on_path(const char *name) {
    const char *path = NULL;
    for (const char *at = os_variable("PATH"); at && *at && !path; at += strspn(at, OS_PATH_DELIMITER)) {
        size_t size = strcspn(at, OS_PATH_DELIMITER);
        path = program_in(size ? string_copy(at, size) : ".", name);
        at += size;
    }
    return path;
}

#include "scene/os.h"

#ifndef _WIN32
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

/* Emscripten aborts when it is asked about the effective user, and Android refuses. */
#if defined(__EMSCRIPTEN__) || defined(__ANDROID__)
enum { AS_EFFECTIVE_USER = 0 };
#else
enum { AS_EFFECTIVE_USER = AT_EACCESS };
#endif

int eg_os_open(const char *path) {
    return open(path, O_RDONLY | O_CLOEXEC);
}

int eg_os_create(const char *path, const char *model) {
    struct stat old;
    bool exists = stat(model, &old) == 0;
    if (!exists && errno != ENOENT) return -1;
    if (exists && !S_ISREG(old.st_mode)) {
        errno = S_ISDIR(old.st_mode) ? EISDIR : ENOTSUP;
        return -1;
    }
    if (exists && faccessat(AT_FDCWD, model, W_OK, AS_EFFECTIVE_USER)) return -1;

    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666);
    if (descriptor < 0 || !exists) return descriptor;
    /* Few may give a file away, and some file systems have no modes. Rights of a group that cannot be kept
     * must not pass to another. */
    bool same_group =
        !fchown(descriptor, old.st_uid, old.st_gid) || !fchown(descriptor, (uid_t)-1, old.st_gid);
    fchmod(descriptor, old.st_mode & (same_group ? 0777 : 0707));
    return descriptor;
}

bool eg_os_sync(int descriptor) {
#ifdef F_FULLFSYNC /* on macOS, fsync stops at the drive's cache */
    if (fcntl(descriptor, F_FULLFSYNC) != -1) return true;
#endif
    return !fsync(descriptor) || errno == EINVAL;
}

bool eg_os_remove(const char *path) {
    return !unlink(path);
}

bool eg_os_replace(const char *from, const char *to, const char *folder) {
    if (rename(from, to)) return false;
    /* The file is replaced by now, so a failure to make that last cannot fail the save. */
    int descriptor = eg_os_open(folder);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
    return true;
}

size_t eg_os_read_link(const char *path, char *target, size_t size) {
    ssize_t length = readlink(path, target, size);
    return length < 0 ? 0 : (size_t)length;
}

size_t eg_os_folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}
#endif

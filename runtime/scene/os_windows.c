#include "scene/os.h"

#ifdef _WIN32
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

typedef struct {
    wchar_t text[4096];
} wide_path;

/* A path is UTF-8, or failing that in the system's code page, as argv is. */
static bool widen(const char *path, wide_path *wide) {
    int size = sizeof wide->text / sizeof *wide->text;
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide->text, size) ||
        MultiByteToWideChar(CP_ACP, 0, path, -1, wide->text, size))
        return true;
    errno = ENAMETOOLONG;
    return false;
}

int eg_os_open(const char *path) {
    wide_path wide;
    return widen(path, &wide) ? _wopen(wide.text, _O_RDONLY | _O_BINARY | _O_NOINHERIT) : -1;
}

/* Not every file system has them, so a failure is none. */
static void copy_permissions(const wide_path *from, const wide_path *to) {
    DWORD descriptor[2048];
    DWORD size = 0;
    if (GetFileSecurityW(from->text, DACL_SECURITY_INFORMATION, descriptor, sizeof descriptor, &size))
        SetFileSecurityW(to->text, DACL_SECURITY_INFORMATION, descriptor);
}

int eg_os_create(const char *path, const char *model) {
    wide_path draft;
    wide_path old;
    if (!widen(path, &draft) || !widen(model, &old)) return -1;
    DWORD attributes = GetFileAttributesW(old.text);
    bool exists = attributes != INVALID_FILE_ATTRIBUTES;
    if (exists && attributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY)) {
        errno = attributes & FILE_ATTRIBUTE_DIRECTORY ? EISDIR : EACCES;
        return -1;
    }
    int descriptor =
        _wopen(draft.text, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
    if (descriptor >= 0 && exists) copy_permissions(&old, &draft);
    return descriptor;
}

bool eg_os_sync(int descriptor) {
    return !_commit(descriptor);
}

bool eg_os_remove(const char *path) {
    wide_path wide;
    return widen(path, &wide) && !_wunlink(wide.text);
}

/* ReplaceFile takes several steps, and may fail with neither file in place. */
bool eg_os_replace(const char *from, const char *to, const char *folder) {
    (void)folder;
    wide_path draft;
    wide_path target;
    if (!widen(from, &draft) || !widen(to, &target)) return false;
    if (MoveFileExW(draft.text, target.text, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) return true;
    errno = GetLastError() == ERROR_DISK_FULL ? ENOSPC : EACCES;
    return false;
}

size_t eg_os_read_link(const char *path, char *target, size_t size) {
    (void)path, (void)target, (void)size;
    return 0;
}

size_t eg_os_folder_length(const char *path) {
    size_t length = strlen(path);
    while (length && !strchr("/\\:", path[length - 1])) length--;
    return length;
}
#endif

#include "scene/system.h"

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

int eg_system_open(const char *path) {
    wide_path wide;
    return widen(path, &wide) ? _wopen(wide.text, _O_RDONLY | _O_BINARY | _O_NOINHERIT) : -1;
}

/* The permissions come with eg_system_replace. */
int eg_system_create(const char *path, const char *model) {
    wide_path wide;
    if (!widen(model, &wide)) return -1;
    DWORD old = GetFileAttributesW(wide.text);
    if (old != INVALID_FILE_ATTRIBUTES && old & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY)) {
        errno = old & FILE_ATTRIBUTE_DIRECTORY ? EISDIR : EACCES;
        return -1;
    }
    if (!widen(path, &wide)) return -1;
    return _wopen(wide.text, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
}

bool eg_system_sync(int descriptor) {
    return !_commit(descriptor);
}

bool eg_system_remove(const char *path) {
    wide_path wide;
    return widen(path, &wide) && !_wunlink(wide.text);
}

/* ReplaceFile keeps the old file's permissions, but needs one to be there. */
bool eg_system_replace(const char *from, const char *to, const char *folder) {
    (void)folder;
    wide_path draft;
    wide_path target;
    if (!widen(from, &draft) || !widen(to, &target)) return false;
    if (ReplaceFileW(target.text, draft.text, NULL, REPLACEFILE_IGNORE_MERGE_ERRORS, NULL, NULL) ||
        MoveFileExW(draft.text, target.text, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
        return true;
    errno = GetLastError() == ERROR_DISK_FULL ? ENOSPC : EACCES;
    return false;
}

size_t eg_system_read_link(const char *path, char *target, size_t size) {
    (void)path, (void)target, (void)size;
    return 0;
}

size_t eg_system_folder_length(const char *path) {
    size_t length = strlen(path);
    while (length && !strchr("/\\:", path[length - 1])) length--;
    return length;
}

/* Every decimal point on Windows is one byte, which Jansson copes with. */
bool eg_system_without_locale(bool (*step)(void *context), void *context) {
    return step(context);
}
#endif

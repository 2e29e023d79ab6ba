#include "base/os.h"

#include <ctype.h>
#include <direct.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

#include <shellapi.h>

enum { LONGEST_PATH = 32768, REPLACE_TRIES = 10, REPLACE_PAUSE_MS = 50 };

static wchar_t *widen(const char *string) {
    int count = MultiByteToWideChar(CP_UTF8, 0, string, -1, NULL, 0);
    wchar_t *wide = NEW_ARRAY(wchar_t, (size_t)count + 1);
    MultiByteToWideChar(CP_UTF8, 0, string, -1, wide, count);
    return wide;
}

static const char *narrow(const wchar_t *wide) {
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *string = memory_alloc((size_t)size + 1);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, string, size, NULL, NULL);
    return string;
}

static int last_errno(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME: return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION: return EACCES;
    case ERROR_BAD_EXE_FORMAT: return ENOEXEC;
    case ERROR_DISK_FULL: return ENOSPC;
    default: return EIO;
    }
}

/* argv is in the user's code page, which may lack the letters of a path. */
StringList os_start(int argc, char **argv) {
    (void)argv;
    SetConsoleOutputCP(CP_UTF8);
    StringList words = {0};
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &argc);
    for (int i = 0; wide && i < argc; i++) LIST_PUSH(words, narrow(wide[i]));
    LocalFree((HLOCAL)wide);
    return words;
}

const char *os_variable(const char *name) {
    const wchar_t *value = _wgetenv(widen(name));
    return value && *value ? narrow(value) : NULL;
}

long os_process_id(void) {
    return (long)GetCurrentProcessId();
}

bool os_errors_go_to_terminal(void) {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) && mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING;
}

const char *os_own_path(void) {
    wchar_t *path = NEW_ARRAY(wchar_t, LONGEST_PATH);
    return GetModuleFileNameW(NULL, path, LONGEST_PATH) ? os_resolve(narrow(path)) : NULL;
}

StringList os_m4_folders(void) {
    static const struct {
        const char *variable, *rest;
    } usual[] = {{"SystemDrive", "msys64/usr/bin"}, {"SystemDrive", "tools/msys64/usr/bin"},
                 {"SystemDrive", "cygwin64/bin"},   {"USERPROFILE", "scoop/shims"},
                 {"ProgramData", "chocolatey/bin"}, {"ProgramFiles(x86)", "GnuWin32/bin"},
                 {"ProgramFiles", "GnuWin32/bin"}};
    StringList folders = {0};
    for (size_t i = 0; i < COUNT_OF(usual); i++) {
        const char *start = os_variable(usual[i].variable);
        if (start) LIST_PUSH(folders, string_format("%s/%s", os_plain_path(start), usual[i].rest));
    }
    return folders;
}

const char *os_plain_path(const char *path) {
    Text plain = {0};
    if (string_starts_with(path, "\\\\?\\UNC\\")) {
        text_add_char(&plain, '/');
        path += strlen("\\\\?\\UNC");
    } else if (string_starts_with(path, "\\\\?\\")) {
        path += strlen("\\\\?\\");
    }
    for (; *path; path++) text_add_char(&plain, *path == '\\' ? '/' : *path);
    return text_string(&plain);
}

size_t os_root_size(const char *path) {
    if (isalpha((unsigned char)path[0]) && path[1] == ':') return path[2] == '/' ? 3 : 2;
    if (!string_starts_with(path, "//")) return path[0] == '/';
    const char *share = strchr(path + 2, '/'), *end = share ? strchr(share + 1, '/') : NULL;
    return end ? (size_t)(end - path) + 1 : strlen(path);
}

/* The name that the file itself gives has its letters in their true case, so equal files get equal paths. */
const char *os_resolve(const char *path) {
    static wchar_t resolved[LONGEST_PATH];
    const wchar_t *wide = widen(path);
    HANDLE file = CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        errno = last_errno();
        return NULL;
    }
    DWORD size = GetFinalPathNameByHandleW(file, resolved, LONGEST_PATH, 0);
    CloseHandle(file);
    if (!size) size = GetFullPathNameW(wide, LONGEST_PATH, resolved, NULL); /* as on a RAM disk */
    return size && size < LONGEST_PATH ? os_plain_path(narrow(resolved)) : NULL;
}

OsEntry os_entry(const char *path) {
    DWORD attributes = GetFileAttributesW(widen(path));
    if (attributes == INVALID_FILE_ATTRIBUTES) return OS_NOTHING;
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? OS_FOLDER : OS_FILE;
}

FILE *os_open(const char *path, const char *mode) {
    return _wfopen(widen(path), widen(mode));
}

bool os_make_folder(const char *path) {
    return _wmkdir(widen(path)) == 0;
}

void os_remove(const char *path) {
    DeleteFileW(widen(path));
}

/* An editor or a virus scanner often holds a file for a moment. */
bool os_replace(const char *from, const char *to) {
    for (int tries = 1; !MoveFileExW(widen(from), widen(to), MOVEFILE_REPLACE_EXISTING); tries++) {
        errno = last_errno();
        if (errno != EACCES || tries == REPLACE_TRIES) return false;
        Sleep(REPLACE_PAUSE_MS);
    }
    return true;
}

/* As the C library of the child splits it: backslashes count double only before a quote. */
static void add_quoted(Text *line, const char *word) {
    text_add(line, line->size ? " \"" : "\"");
    for (size_t backslashes = 0;; word++) {
        if (*word == '"' || !*word)
            for (size_t i = 0; i < backslashes + (*word == '"'); i++) text_add_char(line, '\\');
        if (!*word) break;
        backslashes = *word == '\\' ? backslashes + 1 : 0;
        text_add_char(line, *word);
    }
    text_add_char(line, '"');
}

/* A file that a child inherits, and that goes when it is closed. Unlike a pipe, it cannot fill up. */
static HANDLE open_scratch(void) {
    wchar_t folder[MAX_PATH + 1], path[MAX_PATH + 1];
    if (!GetTempPathW(MAX_PATH + 1, folder) || !GetTempFileNameW(folder, L"ecs", 0, path))
        return INVALID_HANDLE_VALUE;
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    return CreateFileW(path, GENERIC_READ | GENERIC_WRITE,
                       FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, &inherited, CREATE_ALWAYS,
                       FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL);
}

static bool fill_scratch(HANDLE file, const Text *text) {
    DWORD size = 0;
    return WriteFile(file, text_string(text), (DWORD)text->size, &size, NULL) && size == text->size &&
           SetFilePointer(file, 0, NULL, FILE_BEGIN) == 0;
}

static void read_scratch(HANDLE file, Text *text) {
    char chunk[1U << 14U];
    DWORD size = 0;
    SetFilePointer(file, 0, NULL, FILE_BEGIN);
    while (ReadFile(file, chunk, sizeof chunk, &size, NULL) && size) text_add_bytes(text, chunk, size);
}

static bool run_with(const char *const arguments[], STARTUPINFOW *streams, ProcessResult *result) {
    Text line = {0};
    for (size_t i = 0; arguments[i]; i++) add_quoted(&line, arguments[i]);
    PROCESS_INFORMATION child;
    if (!CreateProcessW(NULL, widen(text_string(&line)), NULL, NULL, TRUE, 0, NULL, NULL, streams, &child))
        return false;

    DWORD status = 0;
    WaitForSingleObject(child.hProcess, INFINITE);
    result->succeeded = GetExitCodeProcess(child.hProcess, &status) && status == 0;
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    read_scratch(streams->hStdOutput, &result->output);
    read_scratch(streams->hStdError, &result->errors);
    return true;
}

ProcessResult os_run(const char *const arguments[], const Text *input) {
    HANDLE files[] = {open_scratch(), open_scratch(), open_scratch()};
    STARTUPINFOW streams = {.cb = sizeof streams,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = files[0],
                            .hStdOutput = files[1],
                            .hStdError = files[2]};
    bool ready = true;
    for (size_t i = 0; i < COUNT_OF(files); i++) ready &= files[i] != INVALID_HANDLE_VALUE;

    ProcessResult result = {0};
    if (!ready || !fill_scratch(files[0], input) || !run_with(arguments, &streams, &result))
        result.start_error = last_errno();
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (files[i] != INVALID_HANDLE_VALUE) CloseHandle(files[i]);
    return result;
}

#include "base/os.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

extern char **environ;

StringList os_start(int argc, char **argv) {
    StringList words = {0};
    for (int i = 0; i < argc; i++) LIST_PUSH(words, argv[i]);
    return words;
}

const char *os_variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

long os_process_id(void) {
    return (long)getpid();
}

bool os_errors_go_to_terminal(void) {
    return isatty(STDERR_FILENO);
}

const char *os_own_path(void) {
#ifdef __APPLE__
    char path[4096];
    uint32_t size = sizeof path;
    return _NSGetExecutablePath(path, &size) == 0 ? os_resolve(path) : NULL;
#else
    return os_resolve("/proc/self/exe");
#endif
}

StringList os_m4_folders(void) {
    static const char *const usual[] = {"/opt/homebrew/opt/m4/bin", "/usr/local/opt/m4/bin",
                                        "/home/linuxbrew/.linuxbrew/opt/m4/bin", "/opt/local/bin"};
    StringList folders = {0};
    for (size_t i = 0; i < COUNT_OF(usual); i++) LIST_PUSH(folders, usual[i]);
    return folders;
}

const char *os_plain_path(const char *path) {
    return path;
}

size_t os_root_size(const char *path) {
    return path[0] == '/';
}

const char *os_resolve(const char *path) {
    char *resolved = realpath(path, NULL);
    if (!resolved) return NULL;
    const char *copy = string_copy(resolved, strlen(resolved));
    free(resolved);
    return copy;
}

OsEntry os_entry(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return OS_NOTHING;
    return S_ISDIR(status.st_mode) ? OS_FOLDER : OS_FILE;
}

FILE *os_open(const char *path, const char *mode) {
    return fopen(path, mode);
}

bool os_make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

void os_remove(const char *path) {
    unlink(path);
}

bool os_replace(const char *from, const char *to) {
    return rename(from, to) == 0;
}

enum { STREAM_COUNT = 3 }; /* input, output and errors, by their file descriptors in the child */

static void close_stream(struct pollfd *stream) {
    if (stream->fd >= 0) close(stream->fd);
    stream->fd = -1;
}

static int open_pipe(int target, struct pollfd *ours, struct pollfd *theirs) {
    int ends[2];
    if (pipe(ends) != 0) return errno;
    bool we_write = target == STDIN_FILENO;
    *ours = (struct pollfd){.fd = ends[we_write], .events = we_write ? POLLOUT : POLLIN};
    theirs->fd = ends[!we_write];
    fcntl(ours->fd, F_SETFL, O_NONBLOCK);
    fcntl(ours->fd, F_SETFD, FD_CLOEXEC);
    fcntl(theirs->fd, F_SETFD, FD_CLOEXEC);
    return 0;
}

static int start(const char *const arguments[], struct pollfd ours[STREAM_COUNT], pid_t *child) {
    struct pollfd theirs[STREAM_COUNT] = {{.fd = -1}, {.fd = -1}, {.fd = -1}};
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error) return error;

    for (int i = 0; i < STREAM_COUNT && !error; i++) {
        error = open_pipe(i, &ours[i], &theirs[i]);
        if (!error) error = posix_spawn_file_actions_adddup2(&actions, theirs[i].fd, i);
    }
    /* POSIX promises to leave the arguments alone, but its prototype is older than const. */
    union {
        const char *const *given;
        char *const *passed;
    } list = {arguments};
    if (!error) error = posix_spawnp(child, arguments[0], &actions, NULL, list.passed, environ);

    posix_spawn_file_actions_destroy(&actions);
    for (int i = 0; i < STREAM_COUNT; i++) close_stream(&theirs[i]);
    return error;
}

static void feed(struct pollfd *stream, const Text *input, size_t *sent) {
    ssize_t size = write(stream->fd, text_string(input) + *sent, input->size - *sent);
    if (size > 0) *sent += (size_t)size;
    if (*sent == input->size || (size < 0 && errno != EAGAIN)) close_stream(stream);
}

static void drain(struct pollfd *stream, Text *text) {
    char chunk[1U << 16U];
    ssize_t size = read(stream->fd, chunk, sizeof chunk);
    if (size > 0)
        text_add_bytes(text, chunk, (size_t)size);
    else if (size == 0 || errno != EAGAIN)
        close_stream(stream);
}

/* Writes and reads in turn: either pipe may fill while the child waits on the other. */
static void exchange(struct pollfd streams[STREAM_COUNT], const Text *input, ProcessResult *result) {
    size_t sent = 0;
    while (streams[STDOUT_FILENO].fd >= 0 || streams[STDERR_FILENO].fd >= 0) {
        if (poll(streams, STREAM_COUNT, -1) < 0) {
            if (errno == EINTR) continue;
            return;
        }
        if (streams[STDIN_FILENO].revents) feed(&streams[STDIN_FILENO], input, &sent);
        if (streams[STDOUT_FILENO].revents) drain(&streams[STDOUT_FILENO], &result->output);
        if (streams[STDERR_FILENO].revents) drain(&streams[STDERR_FILENO], &result->errors);
    }
}

ProcessResult os_run(const char *const arguments[], const Text *input) {
    /* Whoever started us may have ignored this signal, and a child then leaves no status to wait for. */
    void (*inherited)(int) = signal(SIGCHLD, SIG_DFL);
    struct pollfd streams[STREAM_COUNT] = {{.fd = -1}, {.fd = -1}, {.fd = -1}};
    pid_t child = 0;
    ProcessResult result = {.start_error = start(arguments, streams, &child)};

    if (!result.start_error) {
        void (*previous)(int) = signal(SIGPIPE, SIG_IGN); /* a child may stop reading early */
        exchange(streams, input, &result);
        (void)signal(SIGPIPE, previous);
    }
    for (int i = 0; i < STREAM_COUNT; i++) close_stream(&streams[i]);

    int status = 0;
    result.succeeded = !result.start_error && waitpid(child, &status, 0) == child && status == 0;
    (void)signal(SIGCHLD, inherited);
    return result;
}

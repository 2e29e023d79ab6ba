#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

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

ProcessResult process_run(const char *const arguments[], const Text *input) {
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
    return result;
}

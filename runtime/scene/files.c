#include "scene/files.h"

#include "scene/os.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#ifdef _WIN32
#include <io.h>
#include <process.h>
#else
#include <unistd.h>
#endif

enum {
    FIRST_READ = 4096,
    MAX_TRANSFER = 1 << 30,
    MAX_LINKS = 40,
    MAX_LINK_SIZE = 4096,
    MAX_DRAFTS = 1000,
    DRAFT_NAME_SIZE = 64
};

static bool fail(eg_job *job, const char *verb) {
    return eg_job_fail(job, EG_ERR_IO, "cannot %s %.600s: %s", verb, job->path, strerror(errno));
}

static unsigned transfer_size(size_t size) {
    return size < MAX_TRANSFER ? (unsigned)size : MAX_TRANSFER;
}

/* No JSON has a NUL, so the start of a file that has one is enough to refuse it. */
static bool read_all(eg_job *job, int descriptor, eg_bytes *text) {
    struct stat status;
    if (fstat(descriptor, &status)) return fail(job, "read");
    if (!eg_job_allow_size(job, (uint64_t)status.st_size)) return false;
    for (size_t wanted = FIRST_READ; eg_list_reserve(job, text, wanted);) {
        ptrdiff_t count =
            read(descriptor, text->items + text->count, transfer_size(text->capacity - text->count));
        if (count < 0 && errno == EINTR) continue;
        if (count < 0) return fail(job, "read");
        bool is_binary = !text->count && memchr(text->items, 0, (size_t)count);
        text->count += (size_t)count;
        if (!count || is_binary) return true;
        if (!eg_job_allow_size(job, text->count)) return false;
        wanted = ((size_t)status.st_size > text->count ? (size_t)status.st_size : text->count) + 1;
    }
    return false;
}

bool eg_file_read(eg_job *job, eg_bytes *text) {
    int descriptor = eg_os_open(job->path);
    if (descriptor < 0) return fail(job, "read");
    bool done = read_all(job, descriptor, text);
    close(descriptor);
    return done;
}

/* Keeps the first `kept` bytes of the path, and appends `name`. */
static bool set_path(eg_job *job, eg_bytes *path, size_t kept, const char *name, size_t length) {
    if (!eg_list_reserve(job, path, kept + length + 1)) return false;
    memcpy(path->items + kept, name, length);
    path->items[kept + length] = '\0';
    return true;
}

/* A symbolic link stays, and the file that it leads to is replaced. */
static bool find_target(eg_job *job, eg_bytes *target) {
    if (!set_path(job, target, 0, job->path, strlen(job->path))) return false;
    char link[MAX_LINK_SIZE];
    for (int i = 0; i < MAX_LINKS; i++) {
        size_t length = eg_os_read_link(target->items, link, sizeof link);
        if (!length) return true;
        if (!set_path(job, target, link[0] == '/' ? 0 : eg_os_folder_length(target->items), link, length))
            return false;
    }
    errno = ELOOP;
    return fail(job, "write");
}

bool eg_draft_begin(eg_job *job, eg_draft *draft) {
    *draft = (eg_draft){.descriptor = -1};
    if (!find_target(job, &draft->target)) return false;
    size_t folder = eg_os_folder_length(draft->target.items);
    if (!set_path(job, &draft->draft, 0, draft->target.items, folder)) return false;
    for (int attempt = 0; attempt < MAX_DRAFTS; attempt++) {
        char name[DRAFT_NAME_SIZE];
        snprintf(name, sizeof name, ".ecsgen-%ld-%d.tmp", (long)getpid(), attempt);
        if (!set_path(job, &draft->draft, folder, name, strlen(name))) return false;
        draft->descriptor = eg_os_create(draft->draft.items, draft->target.items);
        if (draft->descriptor >= 0) return true;
        if (errno != EEXIST) break;
    }
    return fail(job, "write");
}

bool eg_draft_write(eg_job *job, const eg_draft *draft, const char *bytes, size_t size) {
    while (size) {
        ptrdiff_t count = write(draft->descriptor, bytes, transfer_size(size));
        if (count < 0 && errno == EINTR) continue;
        if (count < 0) return fail(job, "write");
        bytes += count;
        size -= (size_t)count;
    }
    return true;
}

static void replace_target(eg_job *job, const eg_draft *draft) {
    eg_bytes folder = {0};
    size_t length = eg_os_folder_length(draft->target.items);
    if (set_path(job, &folder, 0, length ? draft->target.items : ".", length ? length : 1) &&
        !eg_os_replace(draft->draft.items, draft->target.items, folder.items))
        fail(job, "replace");
    eg_list_free(job, &folder);
}

void eg_draft_end(eg_job *job, eg_draft *draft) {
    if (draft->descriptor >= 0) {
        if (!job->status && !eg_os_sync(draft->descriptor)) fail(job, "write");
        if (close(draft->descriptor)) fail(job, "write");
        if (!job->status) replace_target(job, draft);
        if (job->status) eg_os_remove(draft->draft.items);
    }
    eg_list_free(job, &draft->target);
    eg_list_free(job, &draft->draft);
}

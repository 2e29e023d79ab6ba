/* What differs between POSIX and Windows. A call that fails sets errno. */
#ifndef EG_SCENE_OS_H
#define EG_SCENE_OS_H

#include "scene/job.h"

/* These two return a descriptor, or -1. The second never opens a file that exists, and gives the new one the
 * permissions of `model` if that does. */
int eg_os_open(const char *path);
int eg_os_create(const char *path, const char *model);

bool eg_os_sync(int descriptor);
bool eg_os_remove(const char *path);

/* `folder` is the one that holds both. */
bool eg_os_replace(const char *from, const char *to, const char *folder);

/* The length of what a symbolic link holds, at most `size`; 0 if the path is no link. */
size_t eg_os_read_link(const char *path, char *target, size_t size);

/* The length of the path up to its last separator, and with it. */
size_t eg_os_folder_length(const char *path);

#endif

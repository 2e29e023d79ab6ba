/* Reading a whole file, and replacing one in a single step. The path is the job's. */
#ifndef EG_SCENE_FILES_H
#define EG_SCENE_FILES_H

#include "scene/job.h"

bool eg_file_read(eg_job *job, eg_bytes *text);

/* A new file beside the old one, which it replaces once it is whole and on the disk. */
typedef struct {
    int descriptor;
    eg_bytes target, draft; /* their paths */
} eg_draft;

/* eg_draft_end follows either way. */
bool eg_draft_begin(eg_job *job, eg_draft *draft);
bool eg_draft_write(eg_job *job, const eg_draft *draft, const char *bytes, size_t size);

/* Puts the new file in place, or removes it if the job has failed. */
void eg_draft_end(eg_job *job, eg_draft *draft);

#endif

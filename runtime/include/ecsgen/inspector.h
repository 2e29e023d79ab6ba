/* A page in the browser that shows and edits a running world. Link ecsgen::inspector; see docs/inspector.md.
 */
#ifndef ECSGEN_INSPECTOR_H
#define ECSGEN_INSPECTOR_H

#include <ecsgen/runtime.h>

EG_BEGIN_C

/* Bytes in a request's headers, and in its body. */
#define EG_MAX_INSPECTOR_REQUEST 16384
/* Frames and bytes of a recording. */
#define EG_MAX_RECORDED_FRAMES 600
#define EG_MAX_RECORDED_BYTES (256U << 20)

typedef struct eg_inspector eg_inspector;

/* Zero means the default. */
typedef struct {
    int port;       /* Default: any free one. */
    bool read_only; /* Refuse edits, pausing and recording. */
} eg_inspector_options;

/* Starts listening on 127.0.0.1. If it cannot, it tells the error handler and returns NULL. */
EG_API eg_inspector *eg_inspector_open(eg_world *world, const eg_inspector_options *options_or_null);

/* http://127.0.0.1:PORT/?token=... It lasts until the inspector is closed. NULL gives "". */
EG_API const char *eg_inspector_url(const eg_inspector *inspector);

/* Call it between frames. It serves the page, and returns false while that has paused the game. It never
 * waits, and does nothing while a loop, defer, observer or run is open. NULL gives true. */
EG_API bool eg_inspector_poll(eg_inspector *inspector);

/* Close it before its world is freed. NULL is allowed. */
EG_API void eg_inspector_close(eg_inspector *inspector);

EG_END_C

#endif

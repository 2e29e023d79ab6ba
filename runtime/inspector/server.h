/* The web server. Its threads check each request and serve the page's files. They never see the world: a
 * request under /api/ waits in a slot until the game's thread answers it. The hand-over takes no lock, so the
 * game cannot be held up by a slow browser. */
#ifndef EG_INSPECTOR_SERVER_H
#define EG_INSPECTOR_SERVER_H

#include "base/platform.h"
#include "inspector/json.h"

#include <ecsgen/inspector.h>

enum { EG_SERVER_THREADS = 12, EG_TOKEN_BYTES = 16 };

typedef enum {
    EG_HTTP_OK = 200,
    EG_HTTP_BAD_REQUEST = 400,
    EG_HTTP_FORBIDDEN = 403,
    EG_HTTP_NOT_FOUND = 404,
    EG_HTTP_BAD_METHOD = 405,
    EG_HTTP_TOO_LARGE = 413,
    EG_HTTP_UNAVAILABLE = 503
} eg_http_status;

typedef struct {
    const char *route; /* what follows /api/ */
    const char *form;  /* the query and the body, as name=value&... */
    bool is_post;
    eg_http_status status;
    eg_json reply;
} eg_exchange;

typedef struct {
    uint32_t state;
    eg_exchange *exchange;
} eg_server_slot;

typedef struct {
    uint32_t waiting; /* slots that hold a request */
    uint32_t closing;
    struct mg_context *context;
    bool read_only;
    size_t next_slot; /* where the game's thread looks first, so that each gets its turn */
    eg_server_slot slots[EG_SERVER_THREADS];
    char token[2 * EG_TOKEN_BYTES + 1];
    char url[96];
} eg_server;

/* `server` is all zeros, and stays in place. Returns NULL, or why it cannot start. */
const char *eg_server_start(eg_server *server, const eg_inspector_options *options);
void eg_server_stop(eg_server *server);

static inline bool eg_server_has_requests(eg_server *server) {
    return eg_atomic_load_32(&server->waiting) != 0;
}

/* A request that waits, or NULL. The caller fills in its exchange, and gives the slot back. */
eg_server_slot *eg_server_take(eg_server *server);
void eg_server_give_back(eg_server_slot *slot);

/* Decodes a parameter. Returns false, and gives "", if it is absent, holds a NUL or does not fit. */
bool eg_form_value(const char *form, const char *name, char *value, size_t size);

/* The page's files, up to one without a path. */
typedef struct {
    const char *path;
    const unsigned char *bytes;
    size_t size;
} eg_page_file;

extern const eg_page_file eg_page_files[];

#endif

/* An HTTP client for the inspector that a test has opened, which polls while it waits for the reply. */
#ifndef TESTS_INSPECTOR_CLIENT_H
#define TESTS_INSPECTOR_CLIENT_H

#include "shop.ecs.h"
#include "support/runner.h"

#include <ecsgen/inspector.h>

#include <inttypes.h>
#include <string.h>

typedef struct {
    eg_inspector *inspector;
    int port;
    char token[64];
    size_t frames;       /* polls that returned true */
    char reply[1 << 17]; /* the last one, with its headers */
} client;

extern client page;

/* Called by the system `sweep`, unless it is NULL. */
extern void (*while_sweeping)(eg_world *world);

void open_page(eg_world *world, bool read_only);
void close_page(void);

/* Sends the text as it is, and returns the socket. */
int send_text(const char *text);

/* Polls until the reply is whole, and returns its status. */
int await_reply(int socket);

/* The request's first line without its version, and then its headers. */
int request(const char *method, const char *target, const char *headers);

/* A well-formed request under /api/: the route, and then &name=value for each parameter. */
EG_PRINTF(1, 2) int get(const char *format, ...);
EG_PRINTF(1, 2) int post(const char *format, ...);

#define ID "%" PRIu64

/* In `text`, a backtick stands for a double quote. */
bool reply_has(const char *text);
#define assert_reply(status, call, text)                                     \
    do {                                                                     \
        int got = (call);                                                    \
        if (got != (status) || !reply_has(text)) fail_msg("%s", page.reply); \
    } while (0)

#endif

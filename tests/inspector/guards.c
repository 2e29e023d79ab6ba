/* Opening, polling, and the requests that are refused. */
#include "client.h"

#include <arpa/inet.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>

static const char *with_token(const char *path) {
    static char target[256];
    snprintf(target, sizeof target, "%s?token=%s", path, page.token);
    return target;
}

/* Each PORT in the headers becomes the inspector's. */
static int with_headers(const char *method, const char *target, const char *headers) {
    static char filled[1 << 15];
    size_t length = 0;
    for (const char *port; (port = strstr(headers, "PORT")); headers = port + strlen("PORT"))
        length += (size_t)snprintf(filled + length, sizeof filled - length, "%.*s%d", (int)(port - headers),
                                   headers, page.port);
    snprintf(filled + length, sizeof filled - length, "%s", headers);
    return request(method, target, filled);
}

#define OWN_HOST "Host: 127.0.0.1:PORT\r\n"

TEST(it_listens_on_loopback_only) {
    open_page(world, false);
    int listeners = 0;
    for (int descriptor = 0; descriptor < 1024; descriptor++) {
        struct sockaddr_in address = {0};
        if (getsockname(descriptor, (struct sockaddr *)&address, &(socklen_t){sizeof address}) ||
            address.sin_family == AF_UNIX || ntohs(address.sin_port) != page.port)
            continue;
        assert_int_equal(address.sin_family, AF_INET);
        assert_int_equal(ntohl(address.sin_addr.s_addr), INADDR_LOOPBACK);
        listeners++;
    }
    assert_int_equal(listeners, 1);
    close_page();
}

TEST(a_request_needs_the_token_and_no_other_reply_holds_it) {
    open_page(world, false);
    eg_create(world);
    assert_reply(200, get("world"), "`entities`:1,");

    char longer[128], shorter[128];
    snprintf(longer, sizeof longer, "%s0", with_token("/api/world"));
    snprintf(shorter, sizeof shorter, "/api/world?token=%.31s", page.token);
    const char *refused[] = {
        "/api/world", "/api/world?token=", "/api/none", "/x/../api/world", "/%61pi/world", longer, shorter};
    for (size_t i = 0; i < LENGTH(refused); i++) {
        assert_int_equal(with_headers("GET", refused[i], OWN_HOST), 403);
        assert_false(reply_has(page.token) || reply_has("entities"));
    }
    assert_int_equal(with_headers("POST", "/api/pause", OWN_HOST), 403);
    assert_true(eg_inspector_poll(page.inspector));

    assert_reply(200, with_headers("GET", "/", OWN_HOST), "Content-Security-Policy: default-src 'self'");
    assert_true(reply_has("<html") && !reply_has(page.token));
    assert_reply(200, with_headers("GET", "/main.js", OWN_HOST), "javascript");
    assert_int_equal(with_headers("GET", "/CMakeCache.txt", OWN_HOST), 404);
    close_page();
}

TEST(only_its_own_host_and_origin_are_served) {
    open_page(world, false);
    const struct {
        const char *headers;
        int status;
    } cases[] = {
        {OWN_HOST "Origin: http://127.0.0.1:PORT\r\n", 200},
        {"host: LOCALHOST:PORT\r\norigin: http://localhost:PORT\r\n", 200},
        {"", 403},
        {"Host: 127.0.0.1\r\n", 403},
        {"Host: 127.0.0.1:PORT0\r\n", 403},
        {"Host: site.example:PORT\r\n", 403},
        {"Host: localhost.example:PORT\r\n", 403},
        {OWN_HOST "Host: site.example\r\n", 403},
        {OWN_HOST "Origin: null\r\n", 403},
        {OWN_HOST "Origin: http://127.0.0.1:1\r\n", 403},
        {OWN_HOST "Origin: https://127.0.0.1:PORT\r\n", 403},
        {OWN_HOST "Origin: http://localhost:PORT.example\r\n", 403},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        assert_reply(cases[i].status, with_headers("GET", with_token("/api/world"), cases[i].headers), "");
        assert_false(reply_has("Access-Control"));
    }
    assert_int_equal(with_headers("OPTIONS", with_token("/api/world"), OWN_HOST), 405);
    close_page();
}

TEST(a_read_only_inspector_refuses_every_post) {
    open_page(world, true);
    const char *routes[] = {"pause", "step", "resume", "edit&verb=create", "record&on=1", "none"};
    for (size_t i = 0; i < LENGTH(routes); i++) {
        assert_reply(403, post("%s", routes[i]), "read-only");
        assert_int_not_equal(get("%s", routes[i]), 200);
    }
    assert_reply(200, get("world"), "`entities`:0,");
    assert_true(eg_inspector_poll(page.inspector));
    close_page();
}

TEST(a_request_that_is_too_large_or_senseless_is_refused) {
    open_page(world, false);
    assert_int_equal(with_headers("POST", with_token("/api/edit"), OWN_HOST "Content-Length: 16385\r\n"),
                     413);
    char padding[EG_MAX_INSPECTOR_REQUEST + 100];
    snprintf(padding, sizeof padding, OWN_HOST "Padding: %0*d\r\n", EG_MAX_INSPECTOR_REQUEST, 0);
    assert_int_not_equal(with_headers("GET", with_token("/api/world"), padding), 200);
    assert_reply(400, post("edit&verb=rename&id=1&text=%05000d", 0), "up to 4095 bytes");

    const char *routes[] = {"entities", "entity", "pairs", "query", "why", "apart", "changes"};
    const eg_entity ids[] = {0, 77, EG_ANY - 1, Item_id(), Till_id(), On_id()};
    const char *verbs[] = {"set", "rename", "switch", "activate", "add", "remove", "destroy"};
    for (size_t i = 0; i < LENGTH(routes); i++) {
        for (const eg_entity *id = ids; id < ids + LENGTH(ids); id++) {
            int status =
                get("%s&id=" ID "&tree=" ID "&parent=" ID "&relation=" ID "&after=" ID "&query=" ID "&a=" ID,
                    routes[i], *id, *id, *id, *id, *id, *id, *id);
            assert_true(status == 200 || status == 400);
            assert_reply(400, post("edit&verb=%s&id=" ID "&type=" ID "&text=", verbs[i], *id, *id),
                         "`error`");
        }
    }
    close_page();
}

TEST(a_body_or_headers_that_cannot_be_read_whole_change_nothing) {
    open_page(world, false);
    static char text[2 * EG_MAX_INSPECTOR_REQUEST];
    int head = snprintf(text, sizeof text, "POST %s HTTP/1.1\r\nHost: localhost:%d\r\n",
                        with_token("/api/edit"), page.port);
    char *rest = text + head;
    size_t room = sizeof text - (size_t)head;

    snprintf(rest, room, "Transfer-Encoding: chunked\r\n\r\n%x\r\nverb=create&%0*d\r\n0\r\n\r\n",
             EG_MAX_INSPECTOR_REQUEST + 1, EG_MAX_INSPECTOR_REQUEST + 1 - (int)strlen("verb=create&"), 0);
    assert_reply(413, await_reply(send_text(text)), "too large");

    snprintf(rest, room, "Content-Length: 99\r\n\r\nverb=create");
    int connection = send_text(text);
    assert_int_equal(shutdown(connection, SHUT_WR), 0);
    assert_reply(400, await_reply(connection), "cut short");

    /* An Origin must not hide behind more headers than the server keeps. */
    size_t length = 0;
    for (int i = 0; i < 200; i++) length += (size_t)snprintf(rest + length, room - length, "Filler: 1\r\n");
    snprintf(rest + length, room - length, "Origin: null\r\n\r\n");
    assert_int_equal(await_reply(send_text(text)), 403);

    assert_int_equal(eg_count(world), 0);
    snprintf(rest, room, "Content-Length: 11\r\n\r\nverb=create");
    assert_int_equal(await_reply(send_text(text)), 200);
    assert_int_equal(eg_count(world), 1);
    close_page();
}

TEST(a_failed_open_says_why_and_gives_null) {
    open_page(world, false);
    eg_inspector *other = eg_inspector_open(world, NULL);
    assert_int_equal(strlen(page.token), 32);
    assert_null(strstr(eg_inspector_url(other), page.token));
    eg_inspector_close(other);

    assert_nothing(t, eg_inspector_open(world, &(eg_inspector_options){.port = page.port}), EG_ERR_IO,
                   "in use");
    assert_nothing(t, eg_inspector_open(world, &(eg_inspector_options){.port = 65536}), EG_ERR_INVALID,
                   "65535");
    assert_true(eg_inspector_poll(NULL));
    eg_inspector_close(NULL);
    close_page();
}

TEST(a_step_lets_one_poll_return_true) {
    open_page(world, false);
    assert_int_equal(post("pause"), 200);
    page.frames = 0;
    assert_reply(200, get("world"), "`paused`:true");
    assert_int_equal(post("step"), 200);
    assert_int_equal(post("step"), 200);
    assert_false(eg_inspector_poll(page.inspector));
    assert_int_equal(page.frames, 2);
    assert_int_equal(post("resume"), 200);
    assert_true(eg_inspector_poll(page.inspector));
    close_page();
}

static int waiting;

static void assert_polls_serve_nothing(eg_world *world) {
    (void)world;
    for (int i = 0; i < 20; i++) {
        assert_true(eg_inspector_poll(page.inspector));
        assert_int_equal(poll(&(struct pollfd){.fd = waiting, .events = POLLIN}, 1, 2), 0);
    }
}

TEST(a_request_waits_while_anything_is_open_and_ends_with_the_inspector) {
    open_page(world, false);
    char text[512];
    snprintf(text, sizeof text, "POST %s HTTP/1.1\r\nHost: localhost:%d\r\n\r\n", with_token("/api/pause"),
             page.port);
    waiting = send_text(text);
    eg_defer_begin(world);
    assert_polls_serve_nothing(world);
    eg_defer_end(world);
    while_sweeping = assert_polls_serve_nothing;
    assert_ok(eg_run_schedule(world, "night"));
    while_sweeping = NULL;
    assert_int_equal(await_reply(waiting), 200);

    waiting = send_text(text);
    assert_int_equal(poll(&(struct pollfd){.fd = waiting, .events = POLLIN}, 1, 20), 0);
    close_page();
    assert_int_not_equal(await_reply(waiting), 200);
}

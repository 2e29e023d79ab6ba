#include "inspector/server.h"

#include "inspector/os.h"

#include <civetweb.h>
#include <stdlib.h>
#include <string.h>

#define PATIENCE (10000 * EG_MILLISECOND)
#define TEXT_OF(number) SPELLED(number)
#define SPELLED(number) #number

/* A slot goes round these states. The server's thread may also take it back from WAITING. */
enum { FREE, FILLING, WAITING, ANSWERING, ANSWERED };

static bool move_slot(eg_server_slot *slot, uint32_t from, uint32_t to) {
    return eg_atomic_exchange_if_32(&slot->state, &from, to);
}

eg_server_slot *eg_server_take(eg_server *server) {
    if (!eg_server_has_requests(server)) return NULL;
    for (size_t i = 0; i < EG_SERVER_THREADS; i++) {
        eg_server_slot *slot = &server->slots[server->next_slot++ % EG_SERVER_THREADS];
        if (move_slot(slot, WAITING, ANSWERING)) return slot;
    }
    return NULL;
}

void eg_server_give_back(eg_server_slot *slot) {
    eg_atomic_store_32(&slot->state, ANSWERED);
}

/* False if the game does not poll in time. There is a slot for each thread. */
static bool await_answer(eg_server *server, eg_exchange *exchange) {
    eg_server_slot *slot = server->slots;
    for (size_t i = 1; !move_slot(slot, FREE, FILLING); i++) slot = &server->slots[i % EG_SERVER_THREADS];
    slot->exchange = exchange;
    eg_atomic_store_32(&slot->state, WAITING);
    eg_atomic_add_32(&server->waiting, 1);

    bool answered;
    for (uint64_t deadline = eg_os_now() + PATIENCE; !(answered = move_slot(slot, ANSWERED, FREE));) {
        bool gives_up = eg_atomic_load_32(&server->closing) || eg_os_now() > deadline;
        if (gives_up && move_slot(slot, WAITING, FREE)) break;
        eg_os_nap();
    }
    eg_atomic_add_32(&server->waiting, UINT32_MAX);
    return answered;
}

bool eg_form_value(const char *form, const char *name, char *value, size_t size) {
    int length = mg_get_var(form, strlen(form), name, value, size);
    if (length >= 0 && strlen(value) == (size_t)length) return true;
    *value = '\0';
    return false;
}

static int send_reply(struct mg_connection *connection, eg_http_status status, const char *type,
                      const void *body, size_t size) {
    mg_printf(connection,
              "HTTP/1.1 %d %s\r\nContent-Type: %s; charset=utf-8\r\nContent-Length: %lu\r\n"
              "Content-Security-Policy: default-src 'self'; base-uri 'none'; frame-ancestors 'none'\r\n"
              "X-Content-Type-Options: nosniff\r\nReferrer-Policy: same-origin\r\n"
              "Cache-Control: no-store\r\nConnection: close\r\n\r\n",
              (int)status, mg_get_response_code_text(connection, (int)status), type, (unsigned long)size);
    mg_write(connection, body, size);
    return (int)status;
}

static int refuse(struct mg_connection *connection, eg_http_status status, const char *reason) {
    char body[256];
    int size = snprintf(body, sizeof body, "{\"error\":\"%s\"}", reason);
    return send_reply(connection, status, "application/json", body, (size_t)size);
}

static bool names_this_server(const char *header, const char *scheme, int port) {
    static const char *const hosts[] = {"127.0.0.1", "localhost"};
    for (size_t i = 0; i < sizeof hosts / sizeof *hosts; i++) {
        char own[48];
        snprintf(own, sizeof own, "%s%s:%d", scheme, hosts[i], port);
        if (mg_strcasecmp(header, own) == 0) return true;
        *strrchr(own, ':') = '\0';
        if (port == 80 && mg_strcasecmp(header, own) == 0) return true;
    }
    return false;
}

/* The Host keeps out a site whose name was pointed at this machine, and the Origin any other site's script.
 */
static bool comes_from_own_page(const struct mg_request_info *request) {
    bool has_host = false;
    for (int i = 0; i < request->num_headers; i++) {
        const struct mg_header *header = &request->http_headers[i];
        bool is_host = mg_strcasecmp(header->name, "Host") == 0;
        if ((is_host || mg_strcasecmp(header->name, "Origin") == 0) &&
            !names_this_server(header->value, is_host ? "" : "http://", request->server_port))
            return false;
        has_host |= is_host;
    }
    /* Headers beyond the most that CivetWeb keeps could not be checked. */
    return has_host && request->num_headers < MG_MAX_HEADERS;
}

/* It takes as long for a near miss as for a far one. */
static bool has_token(const eg_server *server, const char *query) {
    char given[sizeof server->token + 1] = {0};
    if (!query || !eg_form_value(query, "token", given, sizeof given)) return false;
    int difference = 0;
    for (size_t i = 0; i < sizeof server->token; i++) difference |= given[i] ^ server->token[i];
    return !difference;
}

static int serve_file(struct mg_connection *connection, const char *path) {
    if (strcmp(path, "/") == 0) path = "/index.html";
    for (const eg_page_file *file = eg_page_files; file->path; file++)
        if (strcmp(path, file->path) == 0)
            return send_reply(connection, EG_HTTP_OK, mg_get_builtin_mime_type(path), file->bytes,
                              file->size);
    return refuse(connection, EG_HTTP_NOT_FOUND, "There is no such file.");
}

/* Reads one byte beyond the limit, to tell that it was passed. */
static size_t read_body(struct mg_connection *connection, char *body) {
    size_t size = 0;
    for (int got; size <= EG_MAX_INSPECTOR_REQUEST; size += (size_t)got)
        if ((got = mg_read(connection, body + size, EG_MAX_INSPECTOR_REQUEST + 1 - size)) <= 0) break;
    body[size] = '\0';
    return size;
}

static int serve_api(eg_server *server, struct mg_connection *connection, const char *route, bool is_post) {
    const struct mg_request_info *request = mg_get_request_info(connection);
    if (request->content_length > EG_MAX_INSPECTOR_REQUEST)
        return refuse(connection, EG_HTTP_TOO_LARGE, "The request is too large.");
    char form[2 * EG_MAX_INSPECTOR_REQUEST + 4];
    int length = snprintf(form, sizeof form, "%.*s&", EG_MAX_INSPECTOR_REQUEST, request->query_string);
    bool has_body =
        is_post && (request->content_length > 0 || mg_get_header(connection, "Transfer-Encoding"));
    size_t size = has_body ? read_body(connection, form + length) : 0;
    if (size > EG_MAX_INSPECTOR_REQUEST)
        return refuse(connection, EG_HTTP_TOO_LARGE, "The request is too large.");
    if (has_body && (long long)size < request->content_length)
        return refuse(connection, EG_HTTP_BAD_REQUEST, "The request was cut short.");

    eg_exchange exchange = {.route = route, .form = form, .is_post = is_post};
    if (!await_answer(server, &exchange))
        return refuse(connection, EG_HTTP_UNAVAILABLE, "The game is not calling eg_inspector_poll.");
    int status = exchange.reply.failed ? refuse(connection, EG_HTTP_UNAVAILABLE, "The game is out of memory.")
                                       : send_reply(connection, exchange.status, "application/json",
                                                    exchange.reply.text, exchange.reply.size);
    free(exchange.reply.text);
    return status;
}

/* Every request ends here, so CivetWeb itself serves nothing. */
static int serve(struct mg_connection *connection) {
    static const char api[] = "/api/";
    const struct mg_request_info *request = mg_get_request_info(connection);
    eg_server *server = request->user_data;
    const char *path = request->local_uri ? request->local_uri : "";
    bool is_api = strncmp(path, api, sizeof api - 1) == 0;
    bool is_post = strcmp(request->request_method, "POST") == 0;

    if (!comes_from_own_page(request))
        return refuse(connection, EG_HTTP_FORBIDDEN, "The Host or the Origin is not this inspector's.");
    if (is_api && !has_token(server, request->query_string))
        return refuse(connection, EG_HTTP_FORBIDDEN,
                      "The token is missing or wrong. Open the URL that the game printed.");
    if (is_post && server->read_only)
        return refuse(connection, EG_HTTP_FORBIDDEN, "This inspector is read-only.");
    if (!(is_api && is_post) && strcmp(request->request_method, "GET") != 0)
        return refuse(connection, EG_HTTP_BAD_METHOD, "That method is not served.");
    return is_api ? serve_api(server, connection, path + sizeof api - 1, is_post)
                  : serve_file(connection, path);
}

const char *eg_server_start(eg_server *server, const eg_inspector_options *options) {
    unsigned char secret[EG_TOKEN_BYTES];
    if (!eg_os_random(secret, sizeof secret)) return "the system gave no random bytes for the token";
    for (size_t i = 0; i < sizeof secret; i++) snprintf(server->token + 2 * i, 3, "%02x", secret[i]);
    server->read_only = options->read_only;

    char address[32], threads[16];
    snprintf(address, sizeof address, "127.0.0.1:%d", options->port);
    snprintf(threads, sizeof threads, "%d", EG_SERVER_THREADS);
    /* clang-format off */
    const char *settings[] = {"listening_ports", address,
                              "num_threads", threads,
                              "max_request_size", TEXT_OF(EG_MAX_INSPECTOR_REQUEST),
                              "request_timeout_ms", "5000",
                              "tcp_nodelay", "1",
                              NULL};
    /* clang-format on */
    server->context = mg_start(&(struct mg_callbacks){.begin_request = serve}, server, settings);
    if (!server->context) return "cannot listen there; if the port is in use, give another, or 0 for any";

    struct mg_server_port port = {0};
    mg_get_server_ports(server->context, 1, &port);
    snprintf(server->url, sizeof server->url, "http://127.0.0.1:%d/?token=%s", port.port, server->token);
    return NULL;
}

void eg_server_stop(eg_server *server) {
    eg_atomic_store_32(&server->closing, 1);
    mg_stop(server->context);
}

#include "client.h"

#include <arpa/inet.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

client page;
void (*while_sweeping)(eg_world *world);

void drop_note(Note *note) {
    free(note->text);
}

void sell(eg_world *world) {
    Till_mut(world)->coins++;
}

void audit(eg_world *world) {
    assert_non_null(Till_get(world));
}

void sweep(eg_world *world) {
    if (while_sweeping) while_sweeping(world);
}

void open_page(eg_world *world, bool read_only) {
    static const char start[] = "http://127.0.0.1:", middle[] = "/?token=";
    page.inspector = eg_inspector_open(world, &(eg_inspector_options){.read_only = read_only});
    page.frames = 0;
    const char *url = eg_inspector_url(page.inspector);
    assert_memory_equal(url, start, strlen(start));
    char *rest;
    page.port = (int)strtol(url + strlen(start), &rest, 10);
    assert_memory_equal(rest, middle, strlen(middle));
    snprintf(page.token, sizeof page.token, "%s", rest + strlen(middle));
}

void close_page(void) {
    eg_inspector_close(page.inspector);
    page.inspector = NULL;
}

int send_text(const char *text) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons((uint16_t)page.port)};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    int connection = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(connect(connection, (struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(write(connection, text, strlen(text)), strlen(text));
    return connection;
}

int await_reply(int socket) {
    size_t size = 0;
    for (ssize_t got = 1; got > 0;) {
        page.frames += eg_inspector_poll(page.inspector);
        if (!poll(&(struct pollfd){.fd = socket, .events = POLLIN}, 1, 1)) continue;
        got = read(socket, page.reply + size, sizeof page.reply - 1 - size);
        size += got > 0 ? (size_t)got : 0;
    }
    close(socket);
    page.reply[size] = '\0';
    return size ? (int)strtol(page.reply + strlen("HTTP/1.1"), NULL, 10) : 0;
}

int request(const char *method, const char *target, const char *headers) {
    static char text[1 << 16];
    snprintf(text, sizeof text, "%s %s HTTP/1.1\r\n%s\r\n", method, target, headers);
    return await_reply(send_text(text));
}

static EG_PRINTF(2, 0) int ask(bool is_post, const char *format, va_list arguments) {
    char asked[8192], text[2 * sizeof asked + 256];
    vsnprintf(asked, sizeof asked, format, arguments);
    int length = (int)strcspn(asked, "&");
    const char *form = asked + length, *body = is_post ? form : "";
    snprintf(text, sizeof text,
             "%s /api/%.*s?token=%s%s HTTP/1.1\r\nHost: 127.0.0.1:%d\r\nContent-Length: %zu\r\n\r\n%s",
             is_post ? "POST" : "GET", length, asked, page.token, is_post ? "" : form, page.port,
             strlen(body), body);
    return await_reply(send_text(text));
}

int get(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int status = ask(false, format, arguments);
    va_end(arguments);
    return status;
}

int post(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int status = ask(true, format, arguments);
    va_end(arguments);
    return status;
}

bool reply_has(const char *text) {
    char quoted[512];
    snprintf(quoted, sizeof quoted, "%s", text);
    for (char *mark; (mark = strchr(quoted, '`'));) *mark = '"';
    return strstr(page.reply, quoted) != NULL;
}

int main(int argc, char **argv) {
    return run_world_tests(shop_register, argc, argv);
}

#include "wire.h"

#include <poll.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

enum { LOSE_EVERY = 7, REPEAT_EVERY = 5, PATIENCE_MS = 2 };

int packets_lost, packets_repeated;

void require(bool ok, const char *what) {
    if (ok) return;
    fprintf(stderr, "network: cannot %s\n", what);
    exit(1);
}

Port port_open(void) {
    Port port = {socket(AF_INET, SOCK_DGRAM, 0),
                 {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof port.address;
    require(port.socket >= 0 && !bind(port.socket, (struct sockaddr *)&port.address, size) &&
                !getsockname(port.socket, (struct sockaddr *)&port.address, &size),
            "open a port on 127.0.0.1");
    return port;
}

void port_close(Port port) {
    close(port.socket);
}

void port_send(Port from, Port to, const Packet *packet) {
    static int sent;
    int copies = ++sent % LOSE_EVERY == 0 ? 0 : sent % REPEAT_EVERY == 0 ? 2 : 1;
    packets_lost += copies == 0;
    packets_repeated += copies == 2;
    while (copies--)
        require(sendto(from.socket, packet, offsetof(Packet, delta) + packet->size, 0,
                       (struct sockaddr *)&to.address, sizeof to.address) > 0,
                "send");
}

bool port_receive(Port port, Packet *packet) {
    if (poll(&(struct pollfd){.fd = port.socket, .events = POLLIN}, 1, PATIENCE_MS) < 1) return false;
    ssize_t size = recv(port.socket, packet, sizeof *packet, 0);
    return size >= (ssize_t)offsetof(Packet, delta) && packet->size == (size_t)size - offsetof(Packet, delta);
}

/* Datagrams between ports on this machine, over a line that loses some and repeats others. */
#ifndef NETWORK_WIRE_H
#define NETWORK_WIRE_H

#include <netinet/in.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int socket;
    struct sockaddr_in address;
} Port;

/* From the server: the delta from frame `base` to `frame`. From a client: the frame that it has. Frame 0 is
 * an empty world. */
typedef struct {
    uint32_t base, frame, size;
    unsigned char delta[8000];
} Packet;

Port port_open(void);
void port_close(Port port);
void port_send(Port from, Port to, const Packet *packet);

/* The next packet, or false if none comes soon. */
bool port_receive(Port port, Packet *packet);

/* Ends the program unless `ok`. */
void require(bool ok, const char *what);

extern int packets_lost, packets_repeated;

#endif

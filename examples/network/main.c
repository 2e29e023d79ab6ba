/* A server and two clients, one of which joins late. The server keeps its last frames, and sends each client
 * the delta from the frame that the client last said it has. A lost packet only makes the next delta longer.
 */
#include "herd.ecs.h"
#include "wire.h"

#include <ecsgen/delta.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HISTORY = 16, FRAMES = 60, LATE_FRAME = 25 };

typedef struct {
    const char *name;
    eg_world *world;
    Port port, server_port;
    uint32_t frame;        /* that the client has */
    uint32_t acknowledged; /* that the server knows it to have */
} Client;

static eg_world *history[HISTORY];

static int toward(int from, int to) {
    return (from < to) - (from > to);
}

void graze(eg_world *world) {
    Followers_each(world, sheep) {
        sheep.position->x += toward(sheep.position->x, sheep.leader.position->x);
        sheep.position->y += toward(sheep.position->y, sheep.leader.position->y);
        if (--sheep.life->frames_left == 0) eg_destroy(world, sheep.self);
    }
}

static eg_world *new_pasture(void) {
    eg_world *world = eg_world_new(NULL);
    require(herd_register(world) == EG_OK, "make a world");
    return world;
}

static void simulate(eg_world *server, uint32_t frame) {
    eg_entity ram = eg_lookup(server, "ram");
    Position_mut(server, ram)->x++;
    Sheep_spawn_child(server, Follows_id(), ram, (Sheep){{(int)frame * 7 % 40, (int)frame * 3 % 20}, {20}});
    require(eg_run(server) == EG_OK && eg_world_copy(history[frame % HISTORY], server) == EG_OK, "simulate");
}

static void serve(Client *client, uint32_t frame) {
    Packet packet;
    while (port_receive(client->server_port, &packet)) client->acknowledged = packet.frame;
    require(!client->acknowledged || frame - client->acknowledged < HISTORY,
            "keep a client that is so far behind");
    eg_world *base = client->acknowledged ? history[client->acknowledged % HISTORY] : NULL;
    void *delta;
    size_t size;
    require(eg_delta_write(history[frame % HISTORY], base, &delta, &size) == EG_OK &&
                size <= sizeof packet.delta,
            "write a delta");
    packet = (Packet){.base = client->acknowledged, .frame = frame, .size = (uint32_t)size};
    memcpy(packet.delta, delta, size);
    free(delta);
    port_send(client->server_port, client->port, &packet);
}

static void follow(Client *client) {
    for (Packet packet; port_receive(client->port, &packet);)
        if (packet.base == client->frame && eg_delta_apply(client->world, packet.delta, packet.size) == EG_OK)
            client->frame = packet.frame;
    port_send(client->port, client->server_port, &(Packet){.frame = client->frame});
}

int main(void) {
    eg_world *server = new_pasture();
    eg_set_name(server, Sheep_spawn(server, Sheep_default()), "ram");
    for (int i = 0; i < HISTORY; i++) history[i] = new_pasture();
    Client clients[] = {{"The first client", new_pasture(), port_open(), port_open(), 0, 0},
                        {"The late client", new_pasture(), port_open(), port_open(), 0, 0}};

    for (uint32_t frame = 1; frame <= FRAMES; frame++) {
        simulate(server, frame);
        for (int i = 0; i < (frame < LATE_FRAME ? 1 : 2); i++) serve(&clients[i], frame), follow(&clients[i]);
    }
    for (int i = 0; i < 2; i++) {
        while (clients[i].frame != FRAMES) serve(&clients[i], FRAMES), follow(&clients[i]);
        printf("%s has %zu sheep, and %s hash.\n", clients[i].name, eg_count(clients[i].world),
               eg_world_hash(clients[i].world) == eg_world_hash(server) ? "the server's" : "ANOTHER");
    }
    if (packets_lost && packets_repeated) puts("Packets were lost and repeated on the way.");

    puts("Now the late client (a) moves the ram by itself, and no longer agrees with the server (b):");
    Position_mut(clients[1].world, eg_lookup(clients[1].world, "ram"))->y += 3;
    eg_world_diff(clients[1].world, server, stdout);

    for (int i = 0; i < 2; i++)
        port_close(clients[i].port), port_close(clients[i].server_port), eg_world_free(clients[i].world);
    for (int i = 0; i < HISTORY; i++) eg_world_free(history[i]);
    eg_world_free(server);
    return 0;
}

/* A server and two clients, one of which joins late. The server keeps its last frames, and sends each client
 * the delta from the frame that the client last said it has. So nothing needs to be sent twice: after a lost
 * packet, a later delta spans more frames. */
#include "herd.ecs.h"
#include "wire.h"

#include <ecsgen/delta.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HISTORY = 16, FRAMES = 60, LATE_FRAME = 25 };

/* Both ends of one connection. */
typedef struct {
    const char *name;
    eg_world *world;
    Port port, server_port;
    uint32_t frame;        /* that the client has */
    uint32_t acknowledged; /* that the server knows it to have */
} Client;

/* The server's world after each of its last frames. */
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
    require(eg_run(server) == EG_OK, "simulate");
    require(eg_world_copy(history[frame % HISTORY], server) == EG_OK, "keep a frame");
}

static void serve(Client *client, uint32_t frame) {
    Packet packet;
    while (port_receive(client->server_port, &packet)) client->acknowledged = packet.frame;
    bool is_kept = !client->acknowledged || frame - client->acknowledged < HISTORY;
    require(is_kept, "serve a client that is so far behind");

    eg_world *base = client->acknowledged ? history[client->acknowledged % HISTORY] : NULL;
    void *delta;
    size_t size;
    require(eg_delta_write(history[frame % HISTORY], base, &delta, &size) == EG_OK, "write a delta");
    require(size <= sizeof packet.delta, "fit the delta in a packet");
    packet = (Packet){.base = client->acknowledged, .frame = frame, .size = (uint32_t)size};
    memcpy(packet.delta, delta, size);
    free(delta);
    port_send(client->server_port, client->port, &packet);
}

/* The replica would refuse a repeated or late delta by itself. Looking at `base` first spares the message. */
static void follow(Client *client) {
    for (Packet packet; port_receive(client->port, &packet);)
        if (packet.base == client->frame && eg_delta_apply(client->world, packet.delta, packet.size) == EG_OK)
            client->frame = packet.frame;
    port_send(client->port, client->server_port, &(Packet){.frame = client->frame});
}

static void exchange(Client *client, uint32_t frame) {
    serve(client, frame);
    follow(client);
}

static Client connect_client(const char *name) {
    return (Client){.name = name, .world = new_pasture(), .port = port_open(), .server_port = port_open()};
}

static void disconnect(Client *client) {
    port_close(client->port);
    port_close(client->server_port);
    eg_world_free(client->world);
}

static void catch_up(Client *client, eg_world *server) {
    while (client->frame != FRAMES) exchange(client, FRAMES);
    printf("%s has %zu sheep, and %s hash.\n", client->name, eg_count(client->world),
           eg_world_hash(client->world) == eg_world_hash(server) ? "the server's" : "ANOTHER");
}

int main(void) {
    eg_world *server = new_pasture();
    eg_set_name(server, Sheep_spawn(server, Sheep_default()), "ram");
    for (int i = 0; i < HISTORY; i++) history[i] = new_pasture();
    Client first = connect_client("The first client"), late = connect_client("The late client");

    for (uint32_t frame = 1; frame <= FRAMES; frame++) {
        simulate(server, frame);
        exchange(&first, frame);
        if (frame >= LATE_FRAME) exchange(&late, frame);
    }
    catch_up(&first, server);
    catch_up(&late, server);
    if (packets_lost && packets_repeated) puts("Packets were lost and repeated on the way.");

    puts("Now the late client (a) moves the ram by itself, and no longer agrees with the server (b):");
    Position_mut(late.world, eg_lookup(late.world, "ram"))->y += 3;
    eg_world_diff(late.world, server, stdout);

    disconnect(&first);
    disconnect(&late);
    for (int i = 0; i < HISTORY; i++) eg_world_free(history[i]);
    eg_world_free(server);
    return 0;
}

/* Scenes and deltas are the same bytes on every platform, and bring the same world back. */
#include "convoy.ecs.h"

#include <ecsgen/delta.h>
#include <ecsgen/scene.h>
#include <ecsgen/search.h>

#include <stdio.h>
#include <stdlib.h>

#define SCENE_FILE "convoy caf\xc3\xa9 \xe6\x97\xa5.json"

static void must(eg_status status) {
    if (status) exit(EXIT_FAILURE);
}

static eg_world *empty_world(void) {
    eg_world *world = eg_world_new(NULL);
    must(convoy_register(world));
    return world;
}

static void print_checksum(const char *what, const unsigned char *bytes, size_t size) {
    uint32_t sum = 0;
    for (size_t i = 0; i < size; i++) sum = sum * 31 + bytes[i];
    printf("%s: %u bytes, checksum %08x\n", what, (unsigned)size, (unsigned)sum);
}

static void print_convoy(const char *what, eg_world *world) {
    eg_search *search = eg_search_new(world, "back Follows front, back has Truck");
    if (!search) exit(EXIT_FAILURE);
    eg_search_each(search, ids, NULL) {
        const Truck *back = Truck_get(world, ids[0]), *front = Truck_get(world, ids[1]);
        bool is_exact =
            back->fuel == (double)0.1 && back->speed == (float)1e-7 && back->serial == UINT64_MAX - 1;
        printf("%s: %s with %d crates follows %s, %s\n", what, back->label, back->crates, front->label,
               is_exact ? "bit for bit" : "CHANGED");
    }
    eg_search_free(search);
}

int main(void) {
    eg_world *world = empty_world(), *loaded = empty_world(), *replica = empty_world();
    must(eg_scene_save(world, SCENE_FILE, NULL)); /* for the next save to replace */
    eg_entity front = eg_create(world), back = eg_create(world);
    must(Truck_set(world, front, (Truck){"Ada", 258, 1e300, 2.5F, 1}));
    must(Truck_set(world, back, (Truck){"Bea", -3, 0.1, 1e-7F, UINT64_MAX - 1}));
    must(Follows_relate(world, back, front));

    char *text = NULL;
    size_t size = 0;
    must(eg_scene_write(world, &text, &size, NULL));
    print_checksum("scene", (const unsigned char *)text, size);
    must(eg_scene_save(world, SCENE_FILE, NULL));
    must(eg_scene_load(loaded, SCENE_FILE, NULL));
    print_convoy("loaded", loaded);

    void *delta = NULL;
    must(eg_delta_write(world, NULL, &delta, &size));
    print_checksum("delta", delta, size);
    must(eg_delta_apply(replica, delta, size));
    print_convoy("replica", replica);

    free(text);
    free(delta);
    eg_world_free(world);
    eg_world_free(loaded);
    eg_world_free(replica);
    return 0;
}

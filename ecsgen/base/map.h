/* A hash map from strings to pointers. All zeros is empty. Keys are not copied. */
#ifndef ECSGEN_BASE_MAP_H
#define ECSGEN_BASE_MAP_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *key; /* NULL in a free slot */
    void *value;
} MapSlot;

typedef struct {
    MapSlot *slots;
    size_t count, capacity;
} Map;

/* NULL if the key is absent. */
void *map_get(const Map *map, const char *key);
void map_put(Map *map, const char *key, void *value);

/* For a map that serves as a set: each returns false if its key was there already. */
bool map_add(Map *map, const char *key);
bool map_add_address(Map *map, const void *address);

#endif

/* Types that make_types.py has made up: every bit of data counts in saves, clones and hashes, and no other
 * does. */
#include "made.ecs.h"
#include "support/runner.h"

#include <ecsgen/scene.h>

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    eg_entity (*id)(void);
    void (*mark)(void *bytes, int bool_bits);
} made_type;

static volatile uint64_t ones = UINT64_MAX;

static void mark_bytes(void *bytes, size_t size, int bits) {
    for (size_t i = 0; i < size; i++) ((unsigned char *)bytes)[i] |= (unsigned char)bits;
}

#define LONG_DOUBLE_DATA (LDBL_MANT_DIG == 64 ? 10 : sizeof(long double))
#define MARK(member, size) mark_bytes((char *)&(member), size, 0xFF)
#define MARK_BOOL(member) mark_bytes((char *)&(member), 1, bool_bits)

#include "made_marks.inc"

typedef struct {
    eg_entity id;
    size_t size;
    unsigned char *value;
    unsigned char *data;  /* a mask */
    unsigned char *taken; /* the same, with the bits of a bool that must stay 0 */
} trial;

static void assert_same_data(const trial *of, const unsigned char *bytes, const char *text) {
    for (size_t i = 0; i < of->size; i++)
        if ((bytes[i] ^ of->value[i]) & of->data[i]) fail_msg("byte %zu is lost in\n%s", i, text);
}

static uint64_t hash_with(eg_world *world, eg_entity entity, const trial *of) {
    assert_ok(eg_set(world, entity, of->id, of->value));
    return eg_world_hash(world);
}

static void check_hash(eg_world *world, eg_entity entity, const trial *of) {
    uint64_t hash = hash_with(world, entity, of);
    for (size_t bit = 0; bit < 8 * of->size; bit++) {
        unsigned char mask = (unsigned char)(1U << bit % 8);
        bool is_data = of->data[bit / 8] & mask;
        if (!is_data && of->taken[bit / 8] & mask) continue;
        of->value[bit / 8] ^= mask;
        if ((hash_with(world, entity, of) != hash) != is_data)
            fail_msg("the hash is wrong about bit %zu of %s", bit, eg_type_of(world, of->id)->name);
        of->value[bit / 8] ^= mask;
    }
}

static char *save_with(eg_world *world, eg_entity entity, const trial *of) {
    char *text = NULL;
    assert_ok(eg_set(world, entity, of->id, of->value));
    assert_ok(eg_scene_write(world, &text, NULL, NULL));
    return text;
}

static void note_move(eg_entity was, eg_entity now, void *context) {
    (void)was;
    *(eg_entity *)context = now;
}

static void check_copies(eg_world *world, eg_entity entity, const trial *of) {
    char *text = save_with(world, entity, of);
    for (size_t i = 0; i < of->size; i++) of->value[i] ^= (unsigned char)~of->taken[i];
    char *with_other_padding = save_with(world, entity, of);
    assert_string_equal(text, with_other_padding);

    eg_entity copies[] = {eg_clone(world, world, entity), EG_NONE};
    assert_ok(eg_scene_read(world, text, strlen(text),
                            &(eg_scene_options){.moved = note_move, .context = copies + 1}));
    for (size_t i = 0; i < LENGTH(copies); i++) {
        assert_same_data(of, eg_get(world, copies[i], of->id), text);
        eg_destroy(world, copies[i]);
    }
    free(text);
    free(with_other_padding);
}

TEST(every_bit_of_data_survives_and_no_other_counts) {
    test_random random = {1};
    size_t bits = 0;
    for (size_t i = 0; i < LENGTH(types); i++) {
        size_t size = eg_type_of(world, types[i].id())->size;
        trial of = {types[i].id(), size, calloc(1, size), calloc(1, size), calloc(1, size)};
        types[i].mark(of.data, 1);
        types[i].mark(of.taken, 0xFF);
        eg_entity entity = eg_create(world);
        for (int round = 0; round < 4; round++) {
            for (size_t k = 0; k < size; k++)
                of.value[k] =
                    (unsigned char)((round ? random_next(&random) : 0xFF) & (of.data[k] | ~of.taken[k]));
            check_copies(world, entity, &of);
        }
        check_hash(world, entity, &of);
        eg_destroy(world, entity);
        bits += 8 * size;
        free(of.value);
        free(of.data);
        free(of.taken);
    }
    printf("%zu random types, %zu bits\n", LENGTH(types), bits);
}

int main(int argc, char **argv) {
    return run_world_tests(made_register, argc, argv);
}

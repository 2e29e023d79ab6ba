/* Entities and components, as packed rows that grow by doubling. */
#include "arrays.h"

typedef struct {
    Vec3 *pos, *vel;
    Scalar *mass, *health;
    uint32_t *id, count, capacity;
} Table;

static uint32_t *row_of;

static void grow(Table *table) {
    uint32_t capacity = table->capacity = table->count ? 2 * table->count : 16;
    RESIZE(table->pos, capacity);
    RESIZE(table->vel, capacity);
    RESIZE(table->mass, capacity);
    RESIZE(table->id, capacity);
}

static inline void append(Table *table, uint32_t id, Vec3 pos, Vec3 vel, Scalar mass) {
    if (table->count == table->capacity) grow(table);
    uint32_t row = row_of[id] = table->count++;
    table->pos[row] = pos;
    table->vel[row] = vel;
    table->mass[row] = mass;
    table->id[row] = id;
}

static inline void append_mover(Table *table, uint32_t id) {
    append(table, id, (Vec3)VEC3(id, 0), (Vec3)VEC3(id, 3), (Scalar){VALUE(id, 6)});
}

static inline void swap_out(Table *table, uint32_t row) {
    uint32_t last = --table->count;
    if (row == last) return;
    table->pos[row] = table->pos[last];
    table->vel[row] = table->vel[last];
    table->mass[row] = table->mass[last];
    if (table->health) table->health[row] = table->health[last];
    table->id[row] = table->id[last];
    row_of[table->id[row]] = row;
}

static Table movers(uint32_t count) {
    Table table = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (i == table.capacity) RESIZE(row_of, i ? 2 * i : 16);
        append_mover(&table, i);
    }
    escaped = table.mass;
    escaped = row_of;
    return table;
}

static void integrate(Vec3 *restrict pos, const Vec3 *restrict vel, size_t count, float dt) {
    for (size_t i = 0; i < count; i++) INTEGRATE(pos[i], vel[i], dt);
}

static Result iterate(uint32_t size, int how) {
    (void)how;
    Vec3 *pos = vectors(size, 0), *vel = vectors(size, 3);
    TIMED_PASSES integrate(pos, vel, size, time_step);
    return per_operation(size, hash_all(pos, size));
}

static Result iterate_tables(uint32_t size, int count) {
    Table *tables = ARRAY(Table, count);
    uint32_t *home = input_choices(count);
    row_of = ARRAY(uint32_t, size);
    for (uint32_t i = 0; i < size; i++) append_mover(&tables[home[i]], i);
    TIMED_PASSES {
        float dt = time_step;
        for (Table *t = tables; t < tables + count; t++) integrate(t->pos, t->vel, t->count, dt);
    }
    uint64_t sum = 0;
    for (Table *t = tables; t < tables + count; t++) sum += hash_all(t->pos, t->count);
    return per_operation(size, sum);
}

static Result spawn(uint32_t size, int how) {
    (void)how;
    timer_start();
    Table table = movers(size);
    timer_stop();
    return per_operation(size, hash_all(table.pos, size) + hash_all(table.vel, size));
}

static Result destroy(uint32_t size, int how) {
    (void)how;
    Table table = movers(size);
    uint32_t *order = input_shuffle(size);
    uint64_t before = hash_all(table.pos, size);
    timer_start();
    for (uint32_t i = 0; i < size; i++) {
        swap_out(&table, row_of[order[i]]);
        row_of[order[i]] = NONE;
    }
    timer_stop();
    return per_operation(size, before + table.count);
}

static inline void move_row(Table *from, Table *to, uint32_t id) {
    uint32_t row = row_of[id];
    append(to, id, from->pos[row], from->vel[row], from->mass[row]);
    swap_out(from, row);
}

static Result add_remove(uint32_t size, int how) {
    (void)how;
    Table without = movers(size), with = {.health = ARRAY(Scalar, size)};
    uint64_t sum = 0;
    TIMED_PASSES {
        for (uint32_t i = 0; i < size; i++) {
            move_row(&without, &with, i);
            with.health[row_of[i]].value = VALUE(i, 0);
        }
        sum += (uint64_t)with.health[row_of[pass % size]].value;
        for (uint32_t i = 0; i < size; i++) move_row(&with, &without, i);
    }
    return per_operation(2 * size, sum + with.count + hash_all(without.pos, size));
}

/* What any lookup by id must do: check a generation, find the table's column, and index it. */
static Result get_random(uint32_t size, int how) {
    (void)how;
    typedef struct {
        uint32_t generation, table, row;
    } Record;
    Record *records = ARRAY(Record, size);
    Vec3 **columns = ARRAY(Vec3 *, 1);
    columns[0] = vectors(size, 0);
    uint32_t *order = input_shuffle(size);
    for (uint32_t i = 0; i < size; i++) records[i].row = i;
    uint64_t sum = 0;
    TIMED_PASSES {
        for (uint32_t i = 0; i < size; i++) {
            Record record = records[order[i]];
            if (record.generation == order[i] >> 24 && columns[record.table])
                sum += READ3(columns[record.table][record.row]);
        }
    }
    return per_operation(size, sum);
}

static Result toggle(uint32_t size, int how) {
    (void)how;
    size_t words = (size + 63) / 64;
    Vec3 *pos = vectors(size, 0), *vel = vectors(size, 3);
    uint32_t *picks = input_samples(size, TOGGLED, passes + 1);
    uint64_t *on = ARRAY(uint64_t, words);
    for (uint32_t i = 0; i < size; i++) on[i / 64] |= 1ull << i % 64;
    TIMED_PASSES {
        const uint32_t *pick = picks + pass * TOGGLED;
        float dt = time_step;
        for (int i = 0; i < TOGGLED; i++) on[pick[i] / 64] &= ~(1ull << pick[i] % 64);
        for (size_t word = 0; word < words; word++) {
            for (uint64_t bits = on[word]; bits; bits &= bits - 1) {
                size_t i = word * 64 + __builtin_ctzll(bits);
                integrate(pos + i, vel + i, 1, dt);
            }
        }
        for (int i = 0; i < TOGGLED; i++) on[pick[i] / 64] |= 1ull << pick[i] % 64;
    }
    return per_operation(size, hash_all(pos, size));
}

static Result memory_spawn(uint32_t size, int how) {
    (void)how;
    double before = heap_bytes();
    Table table = movers(size);
    double after = heap_bytes();
    escaped = table.pos;
    escaped = table.vel;
    escaped = table.id;
    return in_bytes((after - before) / size);
}

static const Case cases[] = {
    {"iterate_hot", "flat", iterate, 0},
    {"iterate_1m", "flat", iterate, 0},
    {"iterate_frag", "tables", iterate_tables, 1 << TAGS},
    {"spawn", "append", spawn, 0},
    {"destroy", "swap_out", destroy, 0},
    {"add_remove", "move_rows", add_remove, 0},
    {"get_random", "checked_record", get_random, 0},
    {"toggle", "bitset", toggle, 0},
    {"memory_spawn", "append", memory_spawn, 0},
};
OFFER(cases)

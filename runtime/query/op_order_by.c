/* `order by`. Generated code turns each row's keys into words. A row's words and its number are packed into
 * one item, so that ties keep their order, and a radix sort orders the items. If the order of the last loop
 * still mostly holds, only the rows that have left it are sorted. The result is the same either way. */
#include "query/compile.h"

#include <ecsgen/detail/sort_keys.h>

enum { FEW_ITEMS = 48, DIGIT_BITS = 10, MOST_STRAYS = 4 /* one in so many */ };

typedef struct {
    const uint64_t *keys; /* of row 0 */
    size_t stride;
    uint32_t key_count, row_bits;
} sort_rows;

static uint32_t bits_in(uint64_t number) {
    return number ? (uint32_t)eg_highest_bit(number) + 1 : 0;
}

static uint32_t row_of(const sort_rows *rows, uint64_t item) {
    return (uint32_t)(item & ((UINT64_C(1) << rows->row_bits) - 1));
}

/* Puts as much of the keys from `first` on as fits above each item's row number. Returns the first key that
 * did not fit whole, and sets `top` to the bits that the items use. */
static uint32_t pack_keys(const sort_rows *rows, uint64_t *items, size_t count, uint32_t first,
                          uint32_t *top) {
    *top = rows->row_bits;
    for (size_t i = 0; i < count; i++) items[i] = row_of(rows, items[i]);
    for (uint32_t key = first; key < rows->key_count; key++) {
        const uint64_t *words = rows->keys + key;
        uint64_t least = UINT64_MAX, most = 0, numbers = row_of(rows, UINT64_MAX);
        for (size_t i = 0; i < count; i++) {
            uint64_t word = words[(items[i] & numbers) * rows->stride];
            least = word < least ? word : least;
            most = word > most ? word : most;
        }
        uint32_t needed = bits_in(most - least), taken = needed < 64 - *top ? needed : 64 - *top;
        for (size_t i = 0, low = rows->row_bits; taken && i < count; i++) {
            uint64_t row = items[i] & numbers, part = (words[row * rows->stride] - least) >> (needed - taken);
            items[i] = (items[i] - row) << taken | part << low | row;
        }
        *top += taken;
        if (taken < needed) return key;
    }
    return rows->key_count;
}

static void insertion_sort(uint64_t *items, size_t count) {
    for (size_t i = 1; i < count; i++) {
        uint64_t item = items[i];
        size_t at = i;
        for (; at && items[at - 1] > item; at--) items[at] = items[at - 1];
        items[at] = item;
    }
}

/* The items are already in the order of their bits below `low`. */
static void radix_sort(uint64_t *items, uint64_t *buffer, size_t count, uint32_t low, uint32_t top) {
    if (count <= FEW_ITEMS) {
        insertion_sort(items, count);
        return;
    }
    uint64_t *from = items, *to = buffer;
    for (uint32_t shift = low; shift < top; shift += DIGIT_BITS) {
        uint32_t starts[1 << DIGIT_BITS] = {0}, total = 0;
        for (size_t i = 0; i < count; i++) starts[from[i] >> shift & ((1 << DIGIT_BITS) - 1)]++;
        for (size_t digit = 0; digit < 1 << DIGIT_BITS; digit++) {
            total += starts[digit];
            starts[digit] = total - starts[digit];
        }
        for (size_t i = 0; i < count; i++) to[starts[from[i] >> shift & ((1 << DIGIT_BITS) - 1)]++] = from[i];
        uint64_t *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != items) memcpy(items, from, count * sizeof *items);
}

/* `items` is by row. Goes through them in their earlier order, and sets both aside wherever two neighbours
 * disagree, so that the rest are sorted. False, with nothing changed, if that takes too many. */
static bool repair_order(uint64_t *items, uint64_t *buffer, size_t count, const eg_index_array *earlier,
                         uint32_t top) {
    size_t kept = 0, strays = 0;
    if (count <= FEW_ITEMS || earlier->count < count / 2) return false;
    for (size_t i = 0; i < earlier->count || i < count; i++) {
        size_t row = i < earlier->count ? earlier->items[i] : i;
        if (row >= count) continue;
        if (!kept || buffer[kept - 1] < items[row]) {
            buffer[kept++] = items[row];
            continue;
        }
        uint64_t neighbour = buffer[--kept];
        buffer[count - ++strays] = neighbour;
        buffer[count - ++strays] = items[row];
        if (strays > i / MOST_STRAYS + count / 64) return false;
    }
    radix_sort(buffer + kept, items, strays, 0, top);
    for (size_t i = 0, in_order = 0, stray = kept; i < count; i++)
        items[i] = stray == count || (in_order < kept && buffer[in_order] < buffer[stray])
                       ? buffer[in_order++]
                       : buffer[stray++];
    return true;
}

/* Sorts by the keys from `first` on. Each level of the recursion settles at least 32 more bits of them. */
static void sort_items(const sort_rows *rows, uint64_t *items, uint64_t *buffer, size_t count, uint32_t first,
                       const eg_index_array *earlier) {
    uint32_t top = 0, next = pack_keys(rows, items, count, first, &top);
    if (!earlier || !repair_order(items, buffer, count, earlier, top))
        radix_sort(items, buffer, count, rows->row_bits, top);
    for (size_t begin = 0, end = 0; next < rows->key_count && begin < count; begin = end) {
        while (end < count && items[end] >> rows->row_bits == items[begin] >> rows->row_bits) end++;
        if (end - begin > 1) sort_items(rows, items + begin, buffer, end - begin, next, NULL);
    }
}

/* A cursor over one batch of an op. */
typedef struct {
    eg_cursor cursor;
    size_t count;
} one_batch;

static size_t fill_once(eg_cursor *cursor) {
    cursor->fill = NULL;
    return ((one_batch *)cursor)->count;
}

static bool gather_keys(eg_pipeline *pipeline, eg_op *op) {
    const eg_join *join = pipeline->cache->query->join;
    for (uint32_t count; (count = eg_pull(pipeline, op->input));) {
        uint64_t *keys = eg_gather_rows(pipeline, op, count, join->key_count);
        if (!keys || pipeline->walk->failed) return false;
        one_batch batch = {{.fill = fill_once,
                            .columns = pipeline->walk->cursor.columns,
                            .pages = pipeline->walk->cursor.pages,
                            .slots = (const eg_value *const *)op->input->columns,
                            .mixed = op->input->mixed != 0},
                           count};
        join->read_keys(&batch.cursor, keys, op->sort.width);
    }
    return true;
}

/* The items and their buffer follow the rows. */
static const uint32_t *find_order(eg_pipeline *pipeline, const eg_op *op) {
    const eg_allocator *allocator = &pipeline->storage->allocator;
    eg_index_array *order = &pipeline->orders.items[op->sort.order_index];
    size_t count = op->input_count, rows_end = count * op->sort.width;
    if (!eg_array_reserve(allocator, &pipeline->sorting, rows_end + 2 * count) ||
        !eg_array_reserve(allocator, order, count))
        return NULL;
    uint64_t *items = pipeline->sorting.items + rows_end;
    sort_rows rows = {pipeline->sorting.items + op->live_count, op->sort.width,
                      op->sort.width - op->live_count, bits_in(count)};
    for (size_t i = 0; i < count; i++) items[i] = i;
    sort_items(&rows, items, items + count, count, 0, order);
    for (size_t i = 0; i < count; i++) order->items[i] = row_of(&rows, items[i]);
    order->count = (uint32_t)count;
    return order->items;
}

static uint32_t sort_by_keys(eg_pipeline *pipeline, eg_op *op, uint32_t count) {
    bool gathered = gather_keys(pipeline, op);
    pipeline->walk->failed |= !gathered;
    eg_set_order(pipeline, op, gathered && op->input_count ? find_order(pipeline, op) : NULL);
    return count;
}

void eg_compile_order_by(eg_compiler *c) {
    eg_pipeline *pipeline = c->pipeline;
    eg_add_sorter(c, sort_by_keys, 0)->sort.order_index = pipeline->orders_used;
    c->failed |= pipeline->orders_used == pipeline->orders.count &&
                 !eg_array_push(&pipeline->storage->allocator, &pipeline->orders, (eg_index_array){0});
    pipeline->orders_used += !c->failed;
}

/* Scaled by powers of 2^64 into [1, 2^64), a number is its scale and three words of digits. */
uint64_t eg_long_double_key(long double number, int word) {
    enum { FIRST_SCALE = 1000, INFINITE_SCALE = 2 * FIRST_SCALE };
    const long double base = 18446744073709551616.0L;
    uint64_t rough = eg_double_key((double)number);
    if (rough > eg_double_key(0) + (UINT64_C(0x7ff) << 52)) return UINT64_MAX;
    bool negative = number < 0;
    long double size = negative ? -number : number;
    uint64_t digits = size > 0 ? FIRST_SCALE : 0;
    for (; size >= base && digits < INFINITE_SCALE; digits++) size /= base;
    for (; size > 0 && size < 1; digits--) size *= base;
    if (digits == INFINITE_SCALE) size = 0;
    if (!word) return negative ? INFINITE_SCALE - digits : INFINITE_SCALE + digits;
    for (; word; word--) {
        digits = (uint64_t)size;
        size = (size - (long double)digits) * base;
    }
    return negative ? ~digits : digits;
}

m4_dnl The loops and calls of a query. rows.m4 has the steps that they are made of.

m4_dnl eg_emit_query(NAME, TYPE, DESCRIPTOR): follows eg_emit_rows. Slots: CLAUSES, ADVANCE.
m4_define(«eg_emit_query», «
/* Loops over the rows, as a new $1 named `row`. Changes to the world wait until the loop ends.m4_dnl
eg_emit_either(CLAUSES, «
 * Its clauses: CLAUSES.»)eg_emit_doc */
#define $1_each(world, row) \
    ecsgen_loop_$1(row, eg_open_query(world, &$3, NULL))

/* As $1_each, over the rows that fall to one call of a parallel system. */
#define $1_share(world, row, share) \
    ecsgen_loop_$1(row, eg_open_share(world, &$3, share))

/* How many rows there are. */
eg_emit_function(«size_t $1_count(eg_world *world)», «
    return eg_query_count(world, &$3, NULL);
»)

/* A loop by hand: call $1_begin, $1_next for each row, and then $1_end.eg_emit_doc */
typedef struct $1_iter $1_iter;
eg_emit_function(«$1_iter $1_begin(eg_world *world)», «
    return ecsgen_start_$1_iter(eg_open_query(world, &$3, NULL));
»)

/* Fills in the next row, or returns false if there is none. */
eg_emit_function(«bool $1_next($1_iter *it, $2 *row)», «
    while (!ecsgen_step_$1_iter(it, row))
        if (!ecsgen_fetch_$1_iter(it)) return eg_loop_exhaust(&it->loop);
    ADVANCE«»(it->loop);
    return true;
»)

/* Ends the loop. Its changes are applied, unless another is open. */
eg_emit_function(«void $1_end($1_iter *it)», «
    eg_loop_close(&it->loop);
»)

/* All the rows, in frame memory. NULL, with a count of 0, if there are none or memory runs out. */
eg_emit_function(«$2 *$1_collect(eg_world *world, size_t *count)», «
    eg_collection rows = EG_COLLECTION_OF($2);
    $1_each(world, row) {
        if (!eg_collect(world, &rows, &row)) break;
    }
    return ($2 *)eg_collected(&rows, count);
»)
»)

m4_dnl eg_emit_pins(NAME, TYPE, DESCRIPTOR, FULL_NAME), for a query with subjects. Slots: PINS,
m4_dnl PINS_IN_CXX (empty if they are the same), VARIABLE_COUNT, FIRST_NAME.
m4_define(«eg_emit_pins», «eg_emit_internal(«
/* What $1_where can pin, each with a word that says whether it does. */
typedef union {
    struct {
eg_emit_either(PINS_IN_CXX, «m4_dnl
#ifdef __cplusplus
        eg_entity PINS_IN_CXX;
#else
        eg_entity PINS;
#endif», «m4_dnl
        eg_entity PINS;»)
    } named;
    eg_entity all[2 * VARIABLE_COUNT];
} ecsgen_pins_$1;
»)
/* As $1_each, with pins such as `.FIRST_NAME = entity` in any order. One left out is EG_ANY.eg_emit_doc */
#define $1_where(world, row, ...) \
    ecsgen_loop_$1(row, EG_PINNED( \
        eg_open_query, world, &$3, ecsgen_pins_$1, __VA_ARGS__))

/* How many rows there are with these pins. */
#define $1_count_where(world, ...) \
    EG_PINNED(eg_query_count, world, &$3, ecsgen_pins_$1, __VA_ARGS__)
eg_emit_internal(«
EG_API bool ecsgen_get_$4(eg_world *world, eg_entity entity, $2 *row);
»)
/* Fills in the first row whose `FIRST_NAME` is the entity, or returns false if there is none.eg_emit_doc */
eg_emit_function(«bool $1_get(eg_world *world, eg_entity entity, $2 *row)», «
    return ecsgen_get_$4(world, entity, row);
»)
»)

m4_dnl eg_emit_query_descriptor(NAME, TYPE, DESCRIPTOR, FULL_NAME). Slots: HASH, SHAPE, SUBJECTS, SUBJECT_COUNT,
m4_dnl VARIABLE_COUNT, COLUMNS, COLUMN_COUNT, VALUE_COUNT, SINGLE_PAIR, PAIR_OPTIONS, HAS_JOIN, TESTS_ROWS, NEEDS_TICKS.
m4_define(«eg_emit_query_descriptor», «
const eg_query $3 = {
    .name = "$1",
    .id = UINT64_C(HASH),
    .fingerprint = UINT64_C(FINGERPRINT),
    .shape = SHAPE,
eg_emit_if(SUBJECT_COUNT, «m4_dnl
    .subject_count = SUBJECT_COUNT,
    .subjects = (const eg_subject[]){
SUBJECTS
    },
    .variable_count = VARIABLE_COUNT,»)
    .field_count = COLUMN_COUNT,
    .fields = (const eg_query_field[]){
COLUMNS
    },
eg_emit_if(VALUE_COUNT, «    .value_count = VALUE_COUNT,»)
eg_emit_if(SINGLE_PAIR, «    .single_pair = &SINGLE_PAIR,»)
eg_emit_if(PAIR_OPTIONS, «    .pair_options = PAIR_OPTIONS,»)
eg_emit_if(IS_WATCHED, «    .watched = true,»)
eg_emit_if(HAS_JOIN, «    .join = &ecsgen_join_$4,»)
    .walk = eg_emit_either(HAS_JOIN, «eg_join_walk», «eg_slices_walk»),
eg_emit_if(TESTS_ROWS, «    .row_tests = eg_row_tests,»)
eg_emit_if(NEEDS_TICKS, «    .keep_ticks = eg_query_keep_ticks,»)
};
»)

m4_dnl eg_emit_query_get(NAME, TYPE, DESCRIPTOR, FULL_NAME). Slot: FIRST_VARIABLE. Were it inline, gcc would warn
m4_dnl each caller who knows that there is a row, and so does not test the result.
m4_define(«eg_emit_query_get», «
bool ecsgen_get_$4(eg_world *world, eg_entity entity, $2 *row) {
    $1_iter it = ecsgen_start_$1_iter(
        eg_open_row(world, &$3, FIRST_VARIABLE, entity));
    bool found = $1_next(&it, row);
    $1_end(&it);
    return found;
}
»)

m4_dnl eg_emit_subject(NAME, TEST_COUNT, TESTS, MAY_BE_INACTIVE)
m4_define(«eg_emit_subject», «m4_dnl
eg_emit_either($2, «m4_dnl
        {.name = "$1"eg_emit_either($4, «, .may_be_inactive = true»), .test_count = $2, .tests = (const eg_test[]){
$3«»m4_dnl
        }},», «m4_dnl
        {.name = "$1"eg_emit_either($4, «, .may_be_inactive = true»)},»)
»)

m4_dnl eg_emit_test(KIND, DESCRIPTOR, OR_NEXT)
m4_define(«eg_emit_test», «            {.kind = $1, .type = &$2«»eg_emit_either($3, «, .or_next = true»)},
»)

m4_dnl eg_emit_query_field(SOURCE, DESCRIPTOR, SUBJECT, VALUE, WRITES, LOCATOR): each but the first may be empty.
m4_define(«eg_emit_query_field», «m4_dnl
        {.source = $1«»m4_dnl
eg_emit_either($2, «, .type = &$2»)m4_dnl
eg_emit_either($3, «, .subject = $3»)m4_dnl
eg_emit_either($4, «, .value = $4»)m4_dnl
eg_emit_either($5, «, .writes = true»)m4_dnl
eg_emit_either($6, «, .locate = $6»)},
»)

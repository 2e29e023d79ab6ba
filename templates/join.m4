m4_dnl The plans of a query. <ecsgen/detail/join.h> describes them.

m4_dnl eg_emit_join(NAME, TYPE, DESCRIPTOR, FULL_NAME). Slots: JOIN_CLAUSES, JOIN_CLAUSE_COUNT, PLANS, ORDER,
m4_dnl ORDER_TREE, ORDER_SUBJECT, ORDERS_ROOTS, CODE, KEY_COUNT.
m4_define(«eg_emit_join», «
static const eg_join ecsgen_join_$4 = {
    .code = {
CODE
    },
eg_emit_if(JOIN_CLAUSE_COUNT, «m4_dnl
    .clause_count = JOIN_CLAUSE_COUNT,
    .clauses = (const eg_clause[]){
JOIN_CLAUSES
    },»)
    .plans = (const eg_plan[]){
PLANS
    },
eg_emit_if(ORDER, «m4_dnl
    .order = ORDER,
    .order_tree = &ORDER_TREE,
    .order_subject = ORDER_SUBJECT,eg_emit_either(ORDERS_ROOTS, «
    .orders_roots = true,»)»)
eg_emit_if(KEY_COUNT, «m4_dnl
    .key_count = KEY_COUNT,
    .read_keys = ecsgen_keys_$4,»)
};
»)

m4_dnl eg_emit_sort_keys(NAME, TYPE, DESCRIPTOR, FULL_NAME). Slot: KEYS.
m4_define(«eg_emit_sort_keys», «
/* The keys of `order by`, as words that compare as the rows should. */
static void ecsgen_keys_$4(eg_cursor *cursor, uint64_t *keys, size_t stride) {
    $1_iter it = ecsgen_start_$1_iter(cursor);
    for ($2 row = EG_ZEROS; $1_next(&it, &row); keys += stride) {
KEYS
    }
}
»)

m4_dnl eg_emit_sort_key(INDEX, DESCENDING, CONVERSION, VALUE, WORD): WORD is empty but for a long double.
m4_define(«eg_emit_sort_key», «m4_dnl
        keys[$1] = eg_emit_either($2, «~»)$3($4«»eg_emit_either($5, «, $5»));
»)

m4_dnl eg_emit_join_code(MEMBER, FUNCTION)
m4_define(«eg_emit_join_code», «        .$1 = $2,
»)

m4_dnl eg_emit_join_clause(TEXT, KIND, FROM, TO, TERM_COUNT, TERMS): the last three may be empty.
m4_define(«eg_emit_join_clause», «m4_dnl
        /* $1 */
        {.kind = $2, .from = $3«»eg_emit_either($4, «, .to = $4»)eg_emit_either($5, «,
         .term_count = $5, .terms = (const eg_term[]){$6}»)»)

m4_dnl eg_emit_join_clause_end(VALUE, OPTIONAL, STEP_COUNT, STEPS): each may be empty.
m4_define(«eg_emit_join_clause_end», «m4_dnl
eg_emit_either($1, «,
         .has_value = true, .value = $1»)m4_dnl
eg_emit_either($2, «,
         .optional = $2»)m4_dnl
eg_emit_either($3, «,
         .matching = {.step_count = $3, .steps = (const eg_step[]){
$4«»m4_dnl
        }}»)},
»)

m4_dnl eg_emit_join_term(DESCRIPTOR, VARIABLE, FOLLOWS_ANOTHER): one of the first two is empty.
m4_define(«eg_emit_join_term», «eg_emit_either($3, «, »){eg_emit_either($1, «.type = &$1», «.variable = $2»)}»)

m4_dnl eg_emit_join_plan(STEP_COUNT, NEEDS_PIN, STEPS)
m4_define(«eg_emit_join_plan», «m4_dnl
eg_emit_either($1, «m4_dnl
        {eg_emit_either($2, «.needs_pin = true, »).step_count = $1, .steps = (const eg_step[]){
$3«»m4_dnl
        }},», «m4_dnl
        {.needs_pin = true},»)
»)

m4_dnl eg_emit_join_step(KIND, INDEX, TEXT)
m4_define(«eg_emit_join_step», «            {$1, $2},eg_emit_either($3, « /* $3 */»)
»)

m4_dnl The descriptors of the module's systems.

m4_define(«eg_emit_systems_heading», «
/* ---- Systems ---- */
»)

m4_dnl eg_emit_condition(SYSTEM, FUNCTION): the function may take the world with const or without.
m4_define(«eg_emit_condition», «
static bool ecsgen_when_$1(eg_world *ecsgen_world) {
    return $2(ecsgen_world);
}
»)

m4_dnl eg_emit_systems_top(MODULE), then eg_emit_system for each, then eg_emit_systems_end.
m4_define(«eg_emit_systems_top», «
static const eg_system ecsgen_systems_$1[] = {
»)

m4_define(«eg_emit_systems_end», «};
»)

m4_dnl eg_emit_system(NAME). Slots: MODULE, SCHEDULES, HAS_CONDITION, OPTIONS, PARALLEL, and QUERIES, READS,
m4_dnl WRITES, SENDS, RECEIVES, AFTER and BEFORE, each with a count that is empty for none.
m4_define(«eg_emit_system», «m4_dnl
    {
        .name = "$1",
        .full_name = "MODULE.$1",
        .fingerprint = UINT64_C(FINGERPRINT),
eg_emit_if(SCHEDULES, «        .schedules = eg_emit_names(SCHEDULES),»)
eg_emit_if(HAS_CONDITION, «        .when = ecsgen_when_$1,»)
eg_emit_if(OPTIONS, «        .options = OPTIONS,»)
        .eg_emit_either(PARALLEL, «run_share», «run») = $1,
eg_emit_if(QUERY_COUNT, «m4_dnl
        .query_count = QUERY_COUNT,
        .queries = (const eg_query *const[]){
QUERIES
        },»)
eg_emit_if(READ_COUNT, «m4_dnl
        .read_count = READ_COUNT,
        .reads = (const eg_type *const[]){
READS
        },»)
eg_emit_if(WRITE_COUNT, «m4_dnl
        .write_count = WRITE_COUNT,
        .writes = (const eg_type *const[]){
WRITES
        },»)
eg_emit_if(SEND_COUNT, «m4_dnl
        .send_count = SEND_COUNT,
        .sends = (const eg_type *const[]){
SENDS
        },»)
eg_emit_if(RECEIVE_COUNT, «m4_dnl
        .receive_count = RECEIVE_COUNT,
        .receives = (const eg_type *const[]){
RECEIVES
        },»)
eg_emit_if(AFTER_COUNT, «m4_dnl
        .after_count = AFTER_COUNT,
        .after = (const eg_system_name[]){
AFTER
        },»)
eg_emit_if(BEFORE_COUNT, «m4_dnl
        .before_count = BEFORE_COUNT,
        .before = (const eg_system_name[]){
BEFORE
        },»)
    },
»)

m4_dnl eg_emit_system_name(MODULE, NAME)
m4_define(«eg_emit_system_name», «            {.module = "$1", .name = "$2"},
»)

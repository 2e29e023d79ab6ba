m4_dnl What components, tags, relations and resources share.

m4_dnl eg_emit_value_address: the address of `value`, for a call that takes bytes. Slot: QUALIFIED.
m4_define(«eg_emit_value_address», «eg_emit_either(QUALIFIED, «(void *)»)&value»)

m4_dnl eg_emit_type_id(NAME, TYPE, DESCRIPTOR). Slot: HASH.
m4_define(«eg_emit_type_id», «eg_emit_extern($1, eg_type, $3)
/* The id of $1, which is the same in every world and run. */
eg_emit_function(«eg_entity $1_id(void)», «
    return UINT64_C(HASH);
»)
»)

m4_dnl These two take (NAME, TYPE, DESCRIPTOR, FULL_NAME).
m4_define(«eg_emit_default_prototype», «
EG_API $2 ecsgen_default_$4(void);
»)
m4_define(«eg_emit_default», «eg_emit_internal(«
EG_API $2 ecsgen_default_$4(void);
»)
/* The value that a new $1 has unless it is given one. */
eg_emit_function(«$2 $1_default(void)», «
    return ecsgen_default_$4();
»)
»)

m4_dnl eg_emit_observe(NAME, TYPE, DESCRIPTOR): follows the typedef of the event.
m4_define(«eg_emit_observe», «
/* Calls the observer for each change to $1, after the observers that were added before it. */
eg_emit_function(«eg_status $1_observe(
    eg_world *world, void (*observer)(eg_world *, const $1_event *, void *context), void *context)», «
    return eg_type_observe(world, &$3, (void (*)(void))observer, context);
»)

/* Undoes the $1_observe that had the same arguments. */
eg_emit_function(«eg_status $1_unobserve(
    eg_world *world, void (*observer)(eg_world *, const $1_event *, void *context), void *context)», «
    return eg_type_unobserve(world, &$3, (void (*)(void))observer, context);
»)
»)

m4_dnl eg_emit_hooks(NAME, TYPE). Slots: DROP, COPY.
m4_define(«eg_emit_hooks», «m4_dnl
eg_emit_if(DROP, «
static void ecsgen_drop_$1(void *ecsgen_value) {
    DROP«»(($2 *)ecsgen_value);
}»)
eg_emit_if(COPY, «
static void ecsgen_copy_$1(void *ecsgen_to, const void *ecsgen_from) {
    COPY«»(($2 *)ecsgen_to, (const $2 *)ecsgen_from);
}»)
»)

m4_dnl eg_emit_notify(NAME, TYPE). Slot: IS_RELATION.
m4_define(«eg_emit_notify», «
static void ecsgen_notify_$1(
    void (*observer)(void), eg_world *world, const eg_event *event, void *context) {
    $1_event typed = {
        .kind = event->kind,
eg_emit_if($2, «        .value = event->value,»)
eg_emit_either(IS_RELATION, «m4_dnl
        .from = event->from,
        .to = event->to,
        .previous = event->previous,», «m4_dnl
        .entity = event->from,»)
    };
    ((void (*)(eg_world *, const $1_event *, void *))observer)(world, &typed, context);
}
»)

m4_dnl eg_emit_type_descriptor(NAME, TYPE, DESCRIPTOR). Slots: MODULE, HASH, ROLE, OPTIONS, TABLE, LAYOUT, WAS,
m4_dnl OLDER, OLDER_COUNT, REQUIRED, REQUIRED_COUNT, DEFAULT, DROP, COPY, HAS_KEY, IS_TRACKED, KEEP, OBSERVED,
m4_dnl SPARSE, LAYOUT_FINGERPRINT.
m4_define(«eg_emit_type_descriptor», «
eg_emit_if($2, «m4_dnl
EG_ASSERT_STORABLE($2);
»)
eg_emit_if(KEEP, «EG_ASSERT_FRAMES(KEEP);
»)
const eg_type $3 = {
    .name = "$1",
    .module = "MODULE",
    .id = UINT64_C(HASH),
    .role = ROLE,
eg_emit_if(OPTIONS, «    .options = OPTIONS,»)
eg_emit_either($2, «m4_dnl
    .size = sizeof($2),
    .alignment = _Alignof($2),
eg_emit_if(TABLE, «    EG_FIELDS(ecsgen_fields_«»TABLE),»)
    .layout = &(const eg_field){
        .size = sizeof($2),
        LAYOUT,
    },eg_emit_either(OLDER_COUNT, «
    .older_count = OLDER_COUNT,
    .older_forms = (const eg_older_form[]){
OLDER
    },»)», «m4_dnl
    .alignment = 1,»)
eg_emit_if(WAS, «    .was = eg_emit_names(WAS),»)
eg_emit_if(REQUIRED_COUNT, «m4_dnl
    .required_count = REQUIRED_COUNT,
    .required = (const eg_type *const[]){
REQUIRED
    },»)
    .internal.fingerprint = UINT64_C(FINGERPRINT),
    .internal.layout_fingerprint = UINT64_C(LAYOUT_FINGERPRINT),
eg_emit_if(DEFAULT, «    .internal.initialize = ecsgen_initialize_$1,»)
eg_emit_if(DROP, «    .internal.drop = ecsgen_drop_$1,»)
eg_emit_if(COPY, «    .internal.copy = ecsgen_copy_$1,»)
eg_emit_if(KEEP, «    .internal.keep = KEEP,»)
eg_emit_if(SPARSE, «    .internal.sparse = eg_sparse_store,»)
eg_emit_if(STORE, «m4_dnl
    .internal.init_store = eg_«»STORE«»_store,
    .internal.relate = eg_«»STORE«»_relate,»)
eg_emit_if(OBSERVED, «    .internal.notify = ecsgen_notify_$1,»)
eg_emit_if(HAS_KEY, «    .internal.key = &ecsgen_key_$1,»)
eg_emit_if(IS_TRACKED, «    .internal.tracked = eg_tracked,»)
};
»)

m4_dnl A type's default value. Each macro for one takes (NAME, TYPE, DESCRIPTOR, FULL_NAME).

m4_define(«eg_emit_zero_default», «
$2 ecsgen_default_$4(void) {
    static $2 zeros;
    return zeros;
}
»)

m4_dnl eg_emit_users_code(CODE): with the user's macros in force.
m4_define(«eg_emit_users_code», «
SHOW_MACROS
$1
HIDE_MACROS
»)

m4_dnl Slots: DEFAULT, IS_WHOLE.
m4_define(«eg_emit_given_default», «eg_emit_users_code(«m4_dnl
$2 ecsgen_default_$4(void) {
    return eg_emit_either(IS_WHOLE, «DEFAULT», «($2){DEFAULT}»);
}»)
static void ecsgen_initialize_$1(void *to) {
    $2 value = ecsgen_default_$4();
    memcpy(to, eg_emit_value_address, sizeof value);
}
»)

m4_dnl The last two keep a large value off the stack. Slots: DEFAULT, IS_WHOLE.
m4_define(«eg_emit_constant_default», «eg_emit_users_code(«m4_dnl
static const $2 *const ecsgen_value_$1 = &eg_emit_either(IS_WHOLE, «(DEFAULT)», «(const $2){DEFAULT}»);»)
static void ecsgen_initialize_$1(void *to) {
    memcpy(to, (const void *)ecsgen_value_$1, sizeof($2));
}

$2 ecsgen_default_$4(void) {
    return *ecsgen_value_$1;
}
»)

m4_dnl Slot: ASSIGNMENTS, each a call of eg_emit_assignment(TEXT).
m4_define(«eg_emit_assigned_default», «eg_emit_users_code(«m4_dnl
static void ecsgen_initialize_$1(void *ecsgen_to) {
    $2 *ecsgen_value = memset(ecsgen_to, 0, sizeof($2));
ASSIGNMENTS
}»)
$2 ecsgen_default_$4(void) {
    $2 value;
    ecsgen_initialize_$1(eg_emit_value_address);
    return value;
}
»)
m4_define(«eg_emit_assignment», «    ecsgen_value->$1;
»)

m4_dnl Reflection: the members of each struct and union, and the constants of each enum.

m4_dnl A KEY names one such type within the file. A HOLDER is the C type of the struct that a member is in.
m4_dnl A SHAPE is a call of one of the eg_emit_shape macros.

m4_dnl eg_emit_part(KEY, HOLDER, PATH): a name for the type of a member, which may have none.
m4_define(«eg_emit_part», «
typedef EG_TYPE_OF_MEMBER($2, $3) ecsgen_part_$1;
»)

m4_dnl These two take (NAME, IS_FIRST), and stand around the tables of a type in which a member has a macro's name.
m4_define(«eg_emit_hide_macro», «eg_emit_either($2, «
/* Here these are members, not macros. */
»)m4_dnl
#pragma push_macro("$1")
#undef $1
»)
m4_define(«eg_emit_restore_macro», «eg_emit_either($2, «
»)m4_dnl
#pragma pop_macro("$1")
»)

m4_dnl eg_emit_fields(KEY). Slot: MEMBERS.
m4_define(«eg_emit_fields», «
static const eg_field ecsgen_fields_$1[] = {
MEMBERS
};
»)

m4_dnl eg_emit_member(HOLDER, NAME, SHAPE, TRANSIENT, WAS, HAS_PARTS)
m4_define(«eg_emit_member», «    {EG_MEMBER($1, $2),eg_emit_either($6, «
     », « »)$3«»eg_emit_member_notes($4, $5)},
»)

m4_dnl eg_emit_union_bytes(HOLDER, NAME, SIZE, TRANSIENT, WAS): an anonymous union that no member fills.
m4_define(«eg_emit_union_bytes», «m4_dnl
    {.name = "$2", .offset = offsetof($1, $2), .kind = EG_KIND_BYTES,
     .size = $3«»eg_emit_member_notes($4, $5)},
»)

m4_dnl eg_emit_union_size(TWINS), where each twin is a call of eg_emit_twin(HOLDER, NAME).
m4_define(«eg_emit_union_size», «sizeof(union {$1 })»)
m4_define(«eg_emit_twin», « EG_TWIN($1, $2);»)

m4_dnl eg_emit_bit_field(KEY, NAME, SHAPE, TRANSIENT, WAS, C_TYPE, WIDTH)
m4_define(«eg_emit_bit_field», «m4_dnl
    {.name = "$2", .size = sizeof($6), $3, .bit_width = $7,
     .read_bits = ecsgen_read_$1, .write_bits = ecsgen_write_$1«»eg_emit_member_notes($4, $5)},
»)

m4_dnl eg_emit_member_notes(TRANSIENT, WAS)
m4_define(«eg_emit_member_notes», «eg_emit_either($1, «, .transient = true»)eg_emit_either($2, «,
     .was = eg_emit_names($2)»)»)

m4_dnl eg_emit_bit_access(KEY, HOLDER, NAME, ONES). ONES is given for a const bit-field: a value with each bit set.
m4_define(«eg_emit_bit_access», «
static uint64_t ecsgen_read_$1(const void *holder) {
    return (uint64_t)((const $2 *)holder)->$3;
}

static void ecsgen_write_$1(void *holder, uint64_t value) {
eg_emit_either($4, «m4_dnl
    static const $2 mask = {.$3 = $4};
    eg_write_masked(holder, &($2){.$3 = value}, &mask, sizeof mask);», «m4_dnl
    (($2 *)holder)->$3 = value;»)
}
»)

m4_dnl eg_emit_enumerators(KEY). Slot: MEMBERS.
m4_define(«eg_emit_enumerators», «
static const eg_enumerator ecsgen_enumerators_$1[] = {
MEMBERS
};
»)

m4_dnl eg_emit_enumerator(NAME)
m4_define(«eg_emit_enumerator», «    {"$1", (int64_t)$1},
»)

m4_dnl eg_emit_shape(KIND)
m4_define(«eg_emit_shape», «.kind = $1»)

m4_dnl eg_emit_shape_record(KIND, KEY)
m4_define(«eg_emit_shape_record», «.kind = $1, EG_FIELDS(ecsgen_fields_$2)»)

m4_dnl eg_emit_shape_enum(KEY, IS_SIGNED)
m4_define(«eg_emit_shape_enum», «m4_dnl
.kind = EG_KIND_ENUM, eg_emit_either($2, «.is_signed = true, »)EG_ENUMERATORS(ecsgen_enumerators_$1)»)

m4_dnl eg_emit_shape_array(HOLDER, PATH, ELEMENT_SHAPE)
m4_define(«eg_emit_shape_array», «EG_ARRAY_MEMBER($1, $2, $3)»)

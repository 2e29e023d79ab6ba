m4_dnl Reflection: the members of each struct and union, and the constants of each enum.

m4_dnl A KEY names one such type within the file. A ROOT is a C type that has a name, and a PATH leads from it to
m4_dnl a member; it is empty for the root itself. A SHAPE is a call of one of the eg_emit_shape macros. ATTRIBUTES are
m4_dnl calls of the eg_emit_attribute macros.

m4_dnl eg_emit_root_alias(ROOT, ALIAS): for a type whose name one of our variables would hide.
m4_define(«eg_emit_root_alias», «
typedef $1 $2;
»)

m4_dnl eg_emit_conversion(KEY, FUNCTION, TYPE, OLD_TYPE)
m4_define(«eg_emit_conversion», «
static void ecsgen_$1(void *ecsgen_to, const void *ecsgen_from) {
    $2(($3 *)ecsgen_to, (const $4 *)ecsgen_from);
}
»)

m4_dnl eg_emit_older_form(KEY, OLD_TYPE, SHAPE)
m4_define(«eg_emit_older_form», «m4_dnl
        {&(const eg_field){.size = sizeof($2), $3},
         _Alignof($2), ecsgen_$1},
»)

m4_dnl eg_emit_table(TABLE). Slot: MEMBERS.
m4_define(«eg_emit_table», «
static const eg_field $1[] = {
MEMBERS
};
»)

m4_dnl eg_emit_table_ahead(TABLE, COUNT): for a struct that owns an array of itself.
m4_define(«eg_emit_table_ahead», «
static const eg_field $1[$2];
»)

m4_dnl eg_emit_row(FIELD): one line of a table.
m4_define(«eg_emit_row», «    {$1},
»)

m4_dnl eg_emit_member(ROOT, PATH, NAME, SHAPE, HAS_PARTS)
m4_define(«eg_emit_member», «eg_emit_either($2, «EG_INNER_MEMBER($1, $2, $3)», «EG_MEMBER($1, $3)»),m4_dnl
eg_emit_either($5, «
     », « »)$4»)

m4_dnl eg_emit_bit_field(KEY, NAME, SHAPE, C_TYPE, WIDTH)
m4_define(«eg_emit_bit_field», «.name = "$2", .size = sizeof($4), $3, .bit_width = $5,
     .read_bits = ecsgen_read_$1, .write_bits = ecsgen_write_$1»)

m4_dnl eg_emit_anonymous(KIND, TABLE)
m4_define(«eg_emit_anonymous», «.anonymous = true, .kind = $1, EG_MEMBERS($2)»)

m4_dnl eg_emit_union_bytes(NAME): in `fields`, an anonymous union that no member fills.
m4_define(«eg_emit_union_bytes», «.name = "$1", .kind = EG_KIND_BYTES»)

m4_dnl eg_emit_attribute_extent(ROOT, PATH, FIRST_MEMBER, PARSED_SIZE, TWINS): where an anonymous union lies.
m4_define(«eg_emit_attribute_extent», «,
     .offset = eg_emit_either($2, «EG_INNER_OFFSET($1, $2, $3)», «offsetof($1, $3)»),
     .size = m4_ifelse(«$5», «», «$4», «EG_UNION_SIZE($4,$5)»)»)

m4_dnl eg_emit_twin(ROOT, PATH_OF_MEMBER, NAME)
m4_define(«eg_emit_twin», « EG_TWIN_MEMBER($1, $2, $3)»)

m4_dnl eg_emit_attribute_flag(FLAG), eg_emit_attribute_was(NAMES), eg_emit_attribute_doc(LITERAL), eg_emit_attribute_cases(VALUES)
m4_define(«eg_emit_attribute_flag», «, .$1 = true»)
m4_define(«eg_emit_attribute_was», «,
     .was = eg_emit_names($1)»)
m4_define(«eg_emit_attribute_doc», «,
     .doc = $1»)
m4_define(«eg_emit_attribute_cases», «,
     EG_CASES($1)»)

m4_dnl eg_emit_attribute_selector(FIELD)
m4_define(«eg_emit_attribute_selector», «,
     .selector = &(const eg_field){$1}»)

m4_dnl eg_emit_bit_access(KEY, ROOT, PATH, NAME, ONES). ONES is given for a const bit-field: a value with each bit set.
m4_define(«eg_emit_bit_access», «eg_emit_either($3, «
typedef EG_HOLDER_TYPE($2, $3) ecsgen_holder_$1;
»)
static uint64_t ecsgen_read_$1(const void *holder) {
    return (uint64_t)eg_emit_either($3, «EG_HOLDER(ecsgen_holder_$1, $3, holder).», «((const $2 *)holder)->»)$4;
}

static void ecsgen_write_$1(void *holder, uint64_t value) {
eg_emit_either($5, «eg_emit_masked_write($2, $3, eg_emit_either($3, «$3.»)$4, $5)», «m4_dnl
    eg_emit_either($3, «EG_HOLDER(ecsgen_holder_$1, $3, holder).», «(($2 *)holder)->»)$4 = value;»)
}
»)

m4_dnl eg_emit_masked_write(ROOT, PATH, PATH_OF_MEMBER, ONES)
m4_define(«eg_emit_masked_write», «m4_dnl
    static const $1 mask = {.$3 = $4};
    eg_write_const_bits(
        holder, value, (const void *)&mask, eg_emit_either($2, «offsetof($1, $2), EG_SIZE_OF_MEMBER($1, $2)», «0, sizeof mask»));»)

m4_dnl eg_emit_enumerators(KEY). Slot: MEMBERS.
m4_define(«eg_emit_enumerators», «
static const eg_enumerator ecsgen_enumerators_$1[] = {
MEMBERS
};
»)

m4_dnl eg_emit_enumerator(NAME, WAS)
m4_define(«eg_emit_enumerator», «    {"$1", (int64_t)$1, eg_emit_either($2, «eg_emit_names($2)», «NULL»)},
»)

m4_dnl eg_emit_shape(KIND)
m4_define(«eg_emit_shape», «.kind = $1»)

m4_dnl eg_emit_shape_record(KIND, FIELDS_TABLE, MEMBERS_TABLE). The first table may be lacking, or the same.
m4_define(«eg_emit_shape_record», «.kind = $1, m4_ifelse($2, $3, «EG_RECORD($3)»,
    «eg_emit_either($2, «EG_FIELDS($2), »)EG_MEMBERS($3)»)»)

m4_dnl eg_emit_shape_enum(KEY, IS_SIGNED)
m4_define(«eg_emit_shape_enum», «m4_dnl
.kind = EG_KIND_ENUM, eg_emit_either($2, «.is_signed = true, »)EG_ENUMERATORS(ecsgen_enumerators_$1)»)

m4_dnl These two take (ROOT, PATH, ELEMENT_SHAPE).
m4_define(«eg_emit_shape_array», «EG_ARRAY_MEMBER($1, $2, $3)»)
m4_define(«eg_emit_shape_owning», «EG_OWNING_MEMBER($1, $2, $3)»)

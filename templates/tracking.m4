m4_dnl The look-ups of a component with a key, and the loops of a watched query.

m4_dnl eg_emit_key(NAME, TYPE, DESCRIPTOR). Slots: KEY, KEY_PARAMETER, KEY_WORDS, KEY_PARTS, KEY_IS_TEXT,
m4_dnl KEY_IS_NUMBER.
m4_define(«eg_emit_key», «eg_emit_internal(«
enum { ecsgen_key_words_$1 = KEY_WORDS };

static inline const uint64_t *ecsgen_pack_key_$1(uint64_t *ecsgen_words, KEY_PARAMETER) {
eg_emit_if(KEY_IS_TEXT, «    if (!key) return NULL;»)
    uint64_t *ecsgen_next = ecsgen_words;
KEY_PARTS
    return ecsgen_next - ecsgen_key_words_$1;
}

static inline eg_cursor *ecsgen_open_key_$1(eg_world *world, KEY_PARAMETER) {
    uint64_t ecsgen_words[ecsgen_key_words_$1];
    return eg_open_key(world, &$3, ecsgen_pack_key_$1(ecsgen_words, key));
}
»)
/* The first entity whose $1 has this `KEY`, active or not; or EG_NONE. */
eg_emit_function(«eg_entity $1_find(const eg_world *world, KEY_PARAMETER)», «
eg_emit_either(KEY_IS_NUMBER, «m4_dnl
    return eg_inline_find(world, &$3, $1_id(), (uint64_t)key);», «m4_dnl
    uint64_t ecsgen_words[ecsgen_key_words_$1];
    return eg_key_find(world, &$3, ecsgen_pack_key_$1(ecsgen_words, key));»)
»)

/* Loops over all entities whose $1 has this `KEY`, by index, as a new eg_entity named `entity`. */
#define $1_each_with(world, key, entity) \
    EG_EACH_ITEM(eg_entity, entity, ecsgen_open_key_$1(world, key))
»)

m4_dnl eg_emit_key_number(VALUE) and eg_emit_key_text(VALUE, SIZE): one part of a key.
m4_define(«eg_emit_key_number», «    *ecsgen_next++ = (uint64_t)$1;
»)
m4_define(«eg_emit_key_text», «    ecsgen_next = eg_key_put_text(ecsgen_next, $1, $2);
»)

m4_dnl eg_emit_key_descriptor(NAME, TYPE). Slots: KEY, KEY_IS_TEXT.
m4_define(«eg_emit_key_descriptor», «
static void ecsgen_read_key_$1(uint64_t *ecsgen_words, const void *value) {
    ecsgen_pack_key_$1(ecsgen_words, eg_emit_either(KEY_IS_TEXT, «(const char *)»)((const $2 *)value)->KEY);
}

static const eg_key ecsgen_key_$1 = {ecsgen_key_words_$1, ecsgen_read_key_$1, eg_key_refresh};
»)

m4_dnl eg_emit_watched(NAME, TYPE, DESCRIPTOR)
m4_define(«eg_emit_watched», «
/* As $1_each, over the rows that did not match when this loop last ran to its end. */
#define $1_entered(world, row) \
    ecsgen_loop_$1(row, eg_open_entered(world, &$3))

/* Loops over the ids, perhaps dead, that matched when this loop last ran to its end and do not now. */
#define $1_left(world, entity) \
    EG_EACH_ITEM(eg_entity, entity, eg_open_left(world, &$3))
»)

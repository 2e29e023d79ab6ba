/* The look-ups of a component with EG_KEY. */
#include "emit/code/declarations.h"

typedef struct {
    Lines lines;
    Text text_words; /* " + EG_WORDS_OF_TEXT(...)" for each text */
    size_t number_count;
} Packing;

/* `value` is the part as the function has it, and `member` its designator in the component. */
static void pack(M4 *m4, const Type *type, const Shape *shape, const char *value, const char *member,
                 Packing *packing) {
    if (shape->kind == SHAPE_ARRAY) {
        const char *size = string_format("sizeof(((%s *)0)->%s)", safe_spelling(type->spelling), member);
        ADD_LINE(&packing->lines, "eg_emit_key_text", m4_text(m4, value), m4_text(m4, size));
        text_printf(&packing->text_words, " + EG_WORDS_OF_TEXT(%s)", size);
    } else if (shape->kind != SHAPE_STRUCT) {
        ADD_LINE(&packing->lines, "eg_emit_key_number", m4_text(m4, value));
        packing->number_count++;
    }
    for (size_t i = 0; i < shape->fields.count; i++) {
        const Field *field = &shape->fields.items[i];
        pack(m4, type, field->shape, field->name ? string_format("%s.%s", value, field->name) : value,
             field->name ? string_format("%s.%s", member, field->name) : member, packing);
    }
}

static void fill_key(M4 *m4, const Type *type) {
    const Field *key = type->key;
    bool is_text = key->shape->kind == SHAPE_ARRAY;
    Packing packing = {0};
    pack(m4, type, key->shape, "key", key->name, &packing);
    const char *texts = text_string(&packing.text_words);
    slot_text(m4, "KEY", key->name);
    slot_text(m4, "KEY_PARAMETER",
              is_text ? "const char *key" : string_format("%s key", safe_spelling(key->key_type)));
    slot_text(m4, "KEY_WORDS",
              packing.number_count ? string_format("%zu%s", packing.number_count, texts) : texts + 3);
    slot_lines(m4, "KEY_PARTS", &packing.lines);
    slot_flag(m4, "KEY_IS_TEXT", is_text);
    slot_flag(m4, "KEY_IS_NUMBER", !is_text && key->shape->kind != SHAPE_STRUCT);
}

void declare_key(M4 *m4, const Type *type, const Names *names) {
    fill_key(m4, type);
    call_with_names(m4, "eg_emit_key", names);
}

void define_key(M4 *m4, const Type *type, const Names *names) {
    fill_key(m4, type);
    call_with_names(m4, "eg_emit_key_descriptor", names);
}

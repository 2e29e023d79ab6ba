#include "scene/fields.h"

#include <stdio.h>

/* The recursion is as deep as the type's declaration. */
eg_spelled eg_spell_steps(const eg_path_step *step) {
    eg_spelled spelled = step->outer ? eg_spell_steps(step->outer) : (eg_spelled){""};
    size_t length = strlen(spelled.text);
    char *end = spelled.text + length;
    if (step->name)
        snprintf(end, sizeof spelled.text - length, "%s%s", length ? "." : "", step->name);
    else
        snprintf(end, sizeof spelled.text - length, "[%lu]", (unsigned long)step->index);
    return spelled;
}

/* Where the low `size` bytes of a uint64_t are. */
static size_t low_bytes(size_t size) {
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? sizeof(uint64_t) - size : 0;
}

uint64_t eg_scene_integer_get(const eg_field *field, const char *place) {
    if (field->bit_width) return field->read_bits(place);
    uint64_t value = 0;
    memcpy((char *)&value + low_bytes(field->size), place, field->size);
    uint64_t sign = eg_integer_is_signed(field) ? UINT64_C(1) << (eg_integer_bits(field) - 1) : 0;
    return (value ^ sign) - sign;
}

void eg_scene_integer_put(const eg_field *field, char *place, uint64_t value) {
    if (field->bit_width)
        field->write_bits(place, value);
    else
        memcpy(place, (const char *)&value + low_bytes(field->size), field->size);
}

/* The recursion is as deep as a type's declaration. */
#include "inspect/print.h"

#include <errno.h>
#include <inttypes.h>

enum { SHOWN_ELEMENTS = 32 };

size_t eg_printable_size(const char *text, size_t size) {
    static const uint32_t least_by_size[] = {0, 0, 0xA0, 0x800, 0x10000};
    unsigned char lead = (unsigned char)text[0];
    if (lead < 0xC0) return lead >= ' ' && lead <= '~';
    size_t length = 2 + (size_t)(lead >= 0xE0) + (size_t)(lead >= 0xF0);
    if (length > size || lead >= 0xF8) return 0;
    uint32_t code = lead & 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80) return 0;
        code = code << 6 | (uint32_t)(text[i] & 0x3F);
    }
    bool is_surrogate = code >= 0xD800 && code < 0xE000;
    return code >= least_by_size[length] && code <= 0x10FFFF && !is_surrogate ? length : 0;
}

void eg_print_text(FILE *out, const char *text, size_t size) {
    fputc('"', out);
    for (size_t at = 0, length; at < size; at += length ? length : 1) {
        length = eg_printable_size(text + at, size - at);
        if (text[at] == '"' || text[at] == '\\') fputc('\\', out);
        if (length)
            fwrite(text + at, 1, length, out);
        else if (text[at] == '\n')
            fputs("\\n", out);
        else
            fprintf(out, "\\%03o", (unsigned char)text[at]);
    }
    fputc('"', out);
}

/* Any scalar, read from wherever it lies: a packed struct may leave it unaligned. */
typedef union {
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
    float single;
    double twice;
    long double longest;
} scalar;

static bool is_signed(const eg_field *field) {
    return field->kind == EG_KIND_INT || (field->kind == EG_KIND_ENUM && field->is_signed);
}

/* A signed value is extended. */
static uint64_t integer_in(const eg_field *field, const char *holder) {
    if (field->bit_width) return field->read_bits(holder);
    scalar value = {0};
    memcpy(&value, holder + field->offset, field->size);
    uint64_t bits = value.u8;
    if (field->size == sizeof value.u16) bits = value.u16;
    if (field->size == sizeof value.u32) bits = value.u32;
    if (field->size == sizeof value.u64) bits = value.u64;
    uint64_t sign = is_signed(field) ? UINT64_C(1) << (8 * field->size - 1) : 0;
    return (bits ^ sign) - sign;
}

static void print_integer(FILE *out, const eg_world *world, const eg_field *field, uint64_t value) {
    for (size_t i = 0; i < field->enumerator_count; i++) {
        if ((uint64_t)field->enumerators[i].value != value) continue;
        fputs(field->enumerators[i].name, out);
        return;
    }
    if (field->kind == EG_KIND_BOOL)
        fputs(value ? "true" : "false", out);
    else if (field->kind == EG_KIND_ENTITY)
        fprintf(out, "%s%s", eg_label_of(world, value).text,
                eg_is_entity_key(value) && !eg_alive(world, value) ? " (dead)" : "");
    else if (is_signed(field))
        fprintf(out, "%" PRId64, (int64_t)value);
    else
        fprintf(out, "%" PRIu64, value);
}

/* With enough digits to tell any two values apart. */
static void print_float(FILE *out, const char *bytes, size_t size) {
    scalar value = {0};
    memcpy(&value, bytes, size);
    if (size == sizeof value.single)
        fprintf(out, "%.9g", (double)value.single);
    else if (size == sizeof value.twice)
        fprintf(out, "%.17g", value.twice);
    else
        fprintf(out, "%.21Lg", value.longest);
}

static void print_bytes(FILE *out, const char *bytes, size_t size) {
    fputs("bytes", out);
    for (size_t i = 0; i < size && i < SHOWN_ELEMENTS; i++) fprintf(out, " %02x", (unsigned char)bytes[i]);
    if (size > SHOWN_ELEMENTS) fputs(" ...", out);
}

static void print_field(FILE *out, const eg_world *world, const eg_field *field, const char *holder);

static void print_array(FILE *out, const eg_world *world, const eg_field *array, const char *elements) {
    if (array->fields->kind == EG_KIND_CHAR) {
        eg_print_text(out, elements, strnlen(elements, array->length));
        return;
    }
    fputc('{', out);
    for (size_t i = 0; i < array->length && i < SHOWN_ELEMENTS; i++) {
        if (i) fputs(", ", out);
        print_field(out, world, array->fields, elements + i * array->fields->size);
    }
    fputs(array->length > SHOWN_ELEMENTS ? ", ...}" : "}", out);
}

static void print_members(FILE *out, const eg_world *world, const eg_field *field, const char *value) {
    fputc('{', out);
    for (size_t i = 0; i < field->field_count; i++) {
        if (i) fputs(", ", out);
        if (field->fields[i].name) fprintf(out, ".%s = ", field->fields[i].name);
        print_field(out, world, &field->fields[i], value);
    }
    fputc('}', out);
}

static void print_field(FILE *out, const eg_world *world, const eg_field *field, const char *holder) {
    const char *value = holder + field->offset;
    if (field->kind == EG_KIND_ARRAY)
        print_array(out, world, field, value);
    else if (field->kind == EG_KIND_STRUCT || field->field_count)
        print_members(out, world, field, value);
    else if (field->kind == EG_KIND_FLOAT)
        print_float(out, value, field->size);
    else if (field->kind == EG_KIND_POINTER)
        fprintf(out, "0x%" PRIx64, integer_in(field, holder));
    else if (field->kind == EG_KIND_UNION || field->kind == EG_KIND_BYTES || field->size > sizeof(uint64_t))
        print_bytes(out, value, field->size);
    else
        print_integer(out, world, field, integer_in(field, holder));
}

void eg_print_value(FILE *out, const eg_world *world, const eg_type *type, const void *value) {
    print_field(out, world, type->layout, value);
}

eg_status eg_finish_printing(FILE *out, const eg_world *world, eg_call call) {
    if (fflush(out) == 0 && !ferror(out)) return EG_OK;
    return eg_fail(world, EG_ERR_IO, call, "cannot write: %s", strerror(errno));
}

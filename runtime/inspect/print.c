#include "inspect/print.h"

#include <ecsgen/detail/walk.h>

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
    else if (eg_is_signed(field))
        fprintf(out, "%" PRId64, (int64_t)value);
    else
        fprintf(out, "%" PRIu64, value);
}

/* From its bits, because a program that is built with -ffast-math converts a denormal to 0. */
static double widen(const char *bytes) {
    float single = 0;
    uint32_t bits = 0;
    memcpy(&single, bytes, sizeof single);
    memcpy(&bits, bytes, sizeof bits);
    uint32_t magnitude = bits & INT32_MAX;
    if (!magnitude || magnitude >> (FLT_MANT_DIG - 1)) return single;
    return (double)magnitude * (bits == magnitude ? 0x1p-149 : -0x1p-149);
}

/* With enough digits to tell any two values apart. */
static void print_float(FILE *out, const char *bytes, size_t size) {
    union {
        double twice;
        long double longest;
    } value = {0};
    memcpy(&value, bytes, size);
    if (size == sizeof(float))
        fprintf(out, "%.9g", widen(bytes));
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

static void print_piece(FILE *out, const eg_world *world, eg_piece piece);

static void print_array(FILE *out, const eg_world *world, eg_piece array) {
    eg_pieces elements = eg_pieces_of(array);
    const char *first = elements.next.holder;
    if (elements.next.field->kind == EG_KIND_CHAR) {
        const char *end = memchr(first, 0, elements.left);
        eg_print_text(out, first, end ? (size_t)(end - first) : elements.left);
        return;
    }
    fputc('{', out);
    eg_piece element;
    for (size_t i = 0; i < SHOWN_ELEMENTS && eg_next_piece(&elements, &element); i++) {
        if (i) fputs(", ", out);
        print_piece(out, world, element);
    }
    fputs(elements.left ? ", ...}" : "}", out);
}

/* Returns what goes before the next member. */
static const char *print_members(FILE *out, const eg_world *world, eg_piece record, const char *gap) {
    eg_piece member;
    for (eg_pieces members = eg_pieces_of(record); eg_next_piece(&members, &member);) {
        if (member.field->anonymous) {
            gap = print_members(out, world, member, gap);
            continue;
        }
        fprintf(out, "%s.%s = ", gap, member.field->name);
        print_piece(out, world, member);
        gap = ", ";
    }
    return gap;
}

static bool shows_bytes(const eg_field *field) {
    if (eg_is_record(field)) return eg_is_untagged(field) && !field->field_count;
    return field->kind == EG_KIND_BYTES || field->size > sizeof(uint64_t);
}

static void print_piece(FILE *out, const eg_world *world, eg_piece piece) {
    const eg_field *field = piece.field;
    if (field->kind == EG_KIND_ARRAY || (field->element && eg_pointer_get(piece))) {
        print_array(out, world, piece);
    } else if (field->kind == EG_KIND_FLOAT) {
        print_float(out, eg_piece_bytes(piece), field->size);
    } else if (field->kind == EG_KIND_POINTER) {
        fprintf(out, "0x%" PRIx64, eg_integer_get(piece));
    } else if (shows_bytes(field)) {
        print_bytes(out, eg_piece_bytes(piece), field->size);
    } else if (eg_is_record(field)) {
        fputc('{', out);
        print_members(out, world, piece, "");
        fputc('}', out);
    } else {
        print_integer(out, world, field, eg_integer_get(piece));
    }
}

void eg_print_value(FILE *out, const eg_world *world, const eg_type *type, const void *value) {
    print_piece(out, world, eg_whole_value(type, value));
}

eg_status eg_finish_printing(FILE *out, const eg_world *world, eg_call call) {
    if (fflush(out) == 0 && !ferror(out)) return EG_OK;
    return eg_fail(world, EG_ERR_IO, call, "cannot write: %s", strerror(errno));
}

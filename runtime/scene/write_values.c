/* Writing one value by its type's reflection. The recursion is as deep as the type's declaration. */
#include "scene/fields.h"
#include "scene/numbers.h"
#include "scene/writer.h"

#include <ecsgen/detail/descriptors.h>

#include <inttypes.h>

enum { LINE_WIDTH = 110 };

typedef struct {
    eg_writer *writer;
    eg_output *out;
    eg_entity owner;
    unsigned unions;  /* that the field is in */
    bool on_one_line; /* a try, which stops when the line is full */
} encoder;

static bool write_field(encoder *to, const eg_field *field, const char *place, eg_path_step *step);

static bool line_is_full(const eg_output *out) {
    return eg_output_position(out) - out->line_start >= LINE_WIDTH;
}

static void write_integer(eg_output *out, const eg_field *field, uint64_t value) {
    for (size_t i = 0; i < field->enumerator_count; i++) {
        const char *name = field->enumerators[i].name;
        if ((uint64_t)field->enumerators[i].value != value) continue;
        eg_put_text(out, name, strlen(name), false);
        return;
    }
    bool negative = eg_integer_is_signed(field) && (int64_t)value < 0;
    eg_put_integer(out, negative ? -value : value, negative, false);
}

/* Within a union a bool may hold any byte. */
static void write_bool(eg_output *out, const eg_field *field, const char *place) {
    uint64_t value = eg_scene_integer_get(field, place);
    if (value > 1)
        eg_put_hex(out, place, field->size);
    else
        eg_put(out, value ? "true" : "false");
}

static void write_char(eg_output *out, const eg_field *field, const char *place) {
    if (!field->bit_width && *place >= ' ' && *place <= '~')
        eg_put_text(out, place, 1, false);
    else
        write_integer(out, field, eg_scene_integer_get(field, place));
}

static void write_real(eg_output *out, const eg_field *field, const char *place) {
    char text[EG_NUMBER_SIZE];
    size_t length = eg_spell_real(text, place, field->size);
    if (!length)
        eg_put_hex(out, place, eg_real_bytes(field->size));
    else if (field->size > sizeof(double) || text[length - 1] > '9')
        eg_put_text(out, text, length, false);
    else
        eg_put_bytes(out, text, length);
}

/* Within a union the bytes may be no entity at all, so they stay as they are. */
static void write_reference(const encoder *to, eg_entity id) {
    const eg_type *type = to->unions ? NULL : eg_type_of(to->writer->job->world, id);
    if (type)
        eg_put_type(to->out, type);
    else if (id == EG_ANY && !to->unions)
        eg_put(to->out, "\"any\"");
    else if (to->unions || id & EG_TYPE_BIT || eg_is_saved(to->writer, id))
        eg_put_integer(to->out, id, false, false);
    else
        eg_put(to->out, "null");
}

/* Only text in pieces may fill its array, so that no edit of a string takes its NUL away by mistake. */
static void write_text(eg_output *out, const char *text, size_t size) {
    size_t length = size;
    while (length && !text[length - 1]) length--;
    eg_put_text(out, text, length, length == size);
}

static size_t items_a_line(const eg_field *field) {
    if (field->kind != EG_KIND_ARRAY) return 1;
    const eg_field *element = field->fields;
    if (element->field_count || element->kind == EG_KIND_ENUM || eg_is_opaque(element)) return 1;
    return element->size == 1 ? 16 : element->size <= 4 ? 8 : 4;
}

/* The elements of an array, or the members of a struct or union. False if a try on one line was stopped. */
static bool write_items(encoder *to, const eg_field *field, const char *place, eg_path_step *outer) {
    bool is_array = field->kind == EG_KIND_ARRAY;
    size_t count = is_array ? field->length : field->field_count;
    eg_group group = eg_begin_group(to->out, is_array ? '[' : '{', to->on_one_line ? 0 : items_a_line(field));
    to->unions += field->kind == EG_KIND_UNION;
    bool going = true;
    for (size_t i = 0; going && i < count; i++) {
        const eg_field *item = is_array ? field->fields : &field->fields[i];
        if (item->transient) continue;
        if (is_array)
            eg_begin_item(to->out, &group);
        else
            eg_begin_member(to->out, &group, item->name);
        eg_path_step step = {.outer = outer, .name = item->name, .index = i};
        going = write_field(to, item, place + (is_array ? i * item->size : item->offset), &step) &&
                (to->on_one_line ? !line_is_full(to->out) : eg_output_flush(to->out, false));
    }
    to->unions -= field->kind == EG_KIND_UNION;
    eg_end_group(to->out, &group);
    return going;
}

/* On one line if it fits there. */
static bool write_group(encoder *to, const eg_field *field, const char *place, eg_path_step *step) {
    if (to->on_one_line) return write_items(to, field, place, step);
    size_t start = to->out->length;
    to->on_one_line = true;
    bool fits = write_items(to, field, place, step);
    to->on_one_line = false;
    if (fits || to->writer->job->status) return fits;
    to->out->length = start;
    return write_items(to, field, place, step);
}

static bool refuse_pointer(const encoder *to, const eg_path_step *step) {
    eg_job *job = to->writer->job;
    const char *advice = "is a pointer, which cannot be saved; mark it EG_TRANSIENT, or its type `transient`";
    if (!to->owner) return eg_job_fail(job, EG_ERR_INVALID, "%s %s", eg_spell_steps(step).text, advice);
    const char *name = eg_name(job->world, to->owner);
    return eg_job_fail(job, EG_ERR_INVALID, "%s of %.100s%sentity %" PRIu64 " %s", eg_spell_steps(step).text,
                       name ? name : "", name ? ", " : "", to->owner, advice);
}

static bool write_field(encoder *to, const eg_field *field, const char *place, eg_path_step *step) {
    switch (eg_kind_in_scene(field)) {
    case EG_KIND_BOOL: write_bool(to->out, field, place); break;
    case EG_KIND_CHAR: write_char(to->out, field, place); break;
    case EG_KIND_INT:
    case EG_KIND_UINT:
    case EG_KIND_ENUM: write_integer(to->out, field, eg_scene_integer_get(field, place)); break;
    case EG_KIND_FLOAT: write_real(to->out, field, place); break;
    case EG_KIND_ENTITY: write_reference(to, eg_scene_integer_get(field, place)); break;
    case EG_KIND_POINTER: return refuse_pointer(to, step);
    case EG_KIND_ARRAY:
        if (!eg_is_text(field)) return write_group(to, field, place, step);
        write_text(to->out, place, field->length);
        break;
    case EG_KIND_STRUCT:
    case EG_KIND_UNION: return write_group(to, field, place, step);
    case EG_KIND_BYTES: eg_put_hex(to->out, place, field->size); break;
    }
    return true;
}

bool eg_write_value(eg_writer *writer, const eg_type *type, const void *value, eg_entity owner) {
    encoder to = {.writer = writer, .out = &writer->out, .owner = owner};
    uint64_t start = eg_output_position(to.out);
    if (!write_field(&to, type->layout, value, &(eg_path_step){.name = type->name})) return false;
    return eg_output_position(to.out) - start <= EG_MAX_SCENE_VALUE_SIZE ||
           eg_job_fail(writer->job, EG_ERR_LIMIT,
                       "the text of a %s is larger than EG_MAX_SCENE_VALUE_SIZE, %u MiB", type->name,
                       (unsigned)(EG_MAX_SCENE_VALUE_SIZE >> 20));
}

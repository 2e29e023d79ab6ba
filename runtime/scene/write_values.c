/* Writing one value by its type's reflection. The recursion stops at EG_MAX_SCENE_DEPTH. */
#include "scene/numbers.h"
#include "scene/writer.h"

#include <ecsgen/detail/descriptors.h>

#include <inttypes.h>

enum { LINE_WIDTH = 110, LEAST_ALIGNMENT = 16 };

typedef struct {
    eg_writer *writer;
    eg_output *out;
    const eg_type *type;
    eg_entity owner;
    bool on_one_line; /* a try, which stops when the line is full */
} encoder;

/* Where a field stands. */
typedef struct {
    eg_path_step step;
    bool in_union;    /* an untagged one */
    bool all_members; /* of such unions are written, because others overlap their padding */
} position;

/* The object of a named struct or union, which takes the members of anonymous ones too. */
typedef struct {
    eg_group group;
    size_t size;
} object;

static bool write_piece(encoder *to, eg_piece piece, const position *at);

static void write_integer(eg_output *out, const eg_field *field, uint64_t value) {
    for (size_t i = 0; i < field->enumerator_count; i++) {
        const char *name = field->enumerators[i].name;
        if ((uint64_t)field->enumerators[i].value != value) continue;
        eg_put_text(out, name, strlen(name), false);
        return;
    }
    bool negative = eg_is_signed(field) && (int64_t)value < 0;
    eg_put_integer(out, negative ? 0 - value : value, negative, false);
}

/* Within a union a bool may hold any byte. */
static void write_bool(eg_output *out, eg_piece piece) {
    uint64_t value = eg_integer_get(piece);
    if (value > 1)
        eg_put_hex(out, eg_piece_bytes(piece), NULL, piece.field->size);
    else
        eg_put(out, value ? "true" : "false");
}

/* A digit in quotes would read as that number if the field became an int. */
static void write_char(eg_output *out, eg_piece piece) {
    const char *place = eg_piece_bytes(piece);
    if (!piece.field->bit_width && *place >= ' ' && *place <= '~' && !eg_is_digit(*place))
        eg_put_text(out, place, 1, false);
    else
        write_integer(out, piece.field, eg_integer_get(piece));
}

static void write_real(eg_output *out, eg_piece piece) {
    char text[EG_NUMBER_SIZE];
    size_t length = eg_spell_real(text, eg_piece_bytes(piece), piece.field->size);
    if (!length)
        eg_put_hex(out, eg_piece_bytes(piece), NULL, eg_data_size(piece.field));
    else if (piece.field->size > sizeof(double) || text[length - 1] > '9')
        eg_put_text(out, text, length, false);
    else
        eg_put_bytes(out, text, length);
}

void eg_write_entity_id(eg_writer *writer, eg_entity entity) {
    eg_output *out = &writer->out;
    if (eg_is_saved(writer, entity)) {
        eg_put_integer(out, entity, false, false);
    } else if (eg_goes_by_name(writer, entity)) {
        const char *name = eg_name(writer->job->world, entity);
        eg_group named = eg_begin_group(out, '{', 0);
        eg_begin_member(out, &named, "named");
        eg_put_text(out, name, strlen(name), false);
        eg_end_group(out, &named);
    } else {
        eg_put(out, "null");
    }
}

/* Within an untagged union the bytes may be no entity at all, so they stay as they are. */
static void write_reference(const encoder *to, eg_entity id, bool in_union) {
    const eg_type *type = in_union ? NULL : eg_type_of(to->writer->job->world, id);
    if (type)
        eg_put_type(to->out, type);
    else if (id == EG_ANY && !in_union)
        eg_put(to->out, "\"any\"");
    else if (in_union || id & EG_TYPE_BIT)
        eg_put_integer(to->out, id, false, false);
    else
        eg_write_entity_id(to->writer, id);
}

/* Only text in pieces may fill its array, so that no edit of a string takes its NUL away by mistake. */
static void write_text(eg_output *out, eg_piece piece) {
    eg_pieces characters = eg_pieces_of(piece);
    const char *text = characters.next.holder;
    size_t length = characters.left;
    bool is_fixed = piece.field->kind == EG_KIND_ARRAY;
    while (is_fixed && length && !text[length - 1]) length--;
    eg_put_text(out, text, length, is_fixed && length == characters.left);
}

static bool refuse(const encoder *to, const position *at, const char *fault) {
    eg_job *job = to->writer->job;
    eg_spelled path;
    eg_spell_steps(&at->step, &path);
    if (!to->owner) return eg_job_fail(job, EG_ERR_INVALID, "%s %s", path.text, fault);
    const char *name = eg_name(job->world, to->owner);
    return eg_job_fail(job, EG_ERR_INVALID, "%s of %.100s%sentity %" PRIu64 " %s", path.text,
                       name ? name : "", name ? ", " : "", to->owner, fault);
}

/* After each item. False if the job has failed, or a try on one line has. */
static bool may_go_on(encoder *to) {
    if (!to->on_one_line) return eg_output_flush(to->out, false);
    return eg_output_position(to->out) - to->out->line_start < LINE_WIDTH;
}

static bool is_mere_pointer(const eg_field *field) {
    while (field->kind == EG_KIND_ARRAY) field = field->fields;
    return field->kind == EG_KIND_POINTER && !field->element;
}

static bool write_members(encoder *to, object *into, eg_piece record, position at);

static bool write_member(encoder *to, object *into, eg_piece member, const position *outer) {
    const eg_field *field = member.field;
    if (!eg_is_kept(field) || (outer->in_union && is_mere_pointer(field))) return true;
    if (field->anonymous) return write_members(to, into, member, *outer);
    eg_begin_member(to->out, &into->group, field->name);
    position at = {{&outer->step, eg_string_of(field->name), 0}, outer->in_union, outer->all_members};
    return write_piece(to, member, &at) && may_go_on(to);
}

static const eg_field *covering_member(const eg_union_plan *plan, char *scratch) {
    const eg_field *whole = plan->field;
    for (size_t i = 0; i < eg_member_count(whole); i++) {
        const eg_field *member = &eg_members_of(whole)[i];
        if (!whole->anonymous && !member->anonymous && (member->size != whole->size || member->bit_width))
            continue;
        eg_mark_data((eg_piece){member, memset(scratch, 0, plan->mask_size)}, false);
        if (!memcmp(scratch, plan->mask, plan->mask_size)) return member;
    }
    return NULL;
}

static const eg_field *first_member(const eg_field *record, const eg_field *anonymous) {
    for (size_t i = 0; i < record->member_count; i++) {
        const eg_field *member = &record->members[i];
        if (member->anonymous) member = first_member(member, anonymous);
        if (member && eg_starts_union(member, anonymous)) return member;
    }
    return NULL;
}

/* The mask and the scratch start as zeros. */
static eg_union_form choose_form(eg_union_plan *plan, char *scratch) {
    const eg_field *whole = plan->field;
    for (size_t i = 0; i < eg_member_count(whole); i++)
        eg_mark_data((eg_piece){&eg_members_of(whole)[i], plan->mask}, false);
    if (!memcmp(scratch, plan->mask, plan->mask_size)) return EG_WITHOUT_DATA;
    if ((plan->member = covering_member(plan, scratch))) return EG_BY_MEMBER;
    return !whole->anonymous || (plan->member = first_member(whole, whole)) ? EG_BY_BYTES : EG_BY_ALL_MEMBERS;
}

/* `holder_size` is that of the named struct or union around it. NULL if memory runs out. The plan lasts until
 * the next call. */
static const eg_union_plan *plan_union(const encoder *to, const eg_field *field, size_t holder_size) {
    eg_writer *writer = to->writer;
    for (size_t i = 0; i < writer->unions.count; i++)
        if (writer->unions.items[i].field == field) return &writer->unions.items[i];

    size_t size = field->anonymous ? holder_size : field->size;
    if (!eg_list_push(writer->job, &writer->unions, (eg_union_plan){.field = field, .mask_size = size}))
        return NULL;
    eg_union_plan *plan = &writer->unions.items[writer->unions.count - 1];
    size_t alignment = to->type->alignment > LEAST_ALIGNMENT ? to->type->alignment : LEAST_ALIGNMENT;
    size_t stride = (size + alignment - 1) / alignment * alignment;
    plan->mask = eg_zeros_in(writer->job, &plan->memory, 2 * stride, alignment);
    if (!plan->mask) return NULL;
    plan->form = choose_form(plan, plan->mask + stride);
    return plan;
}

static bool write_union_bytes(encoder *to, object *into, eg_piece piece, const eg_union_plan *plan) {
    const eg_field *field = piece.field;
    if (field->anonymous) {
        eg_begin_member(to->out, &into->group, plan->member->name);
        eg_put_hex(to->out, eg_piece_bytes(piece), plan->mask + field->offset, eg_room_of(field, into->size));
    } else {
        eg_put_hex_member(to->out, &into->group, eg_piece_bytes(piece), plan->mask, field->size);
    }
    return may_go_on(to);
}

static bool write_untagged(encoder *to, object *into, eg_piece piece, position at) {
    const eg_union_plan *plan = plan_union(to, piece.field, into->size);
    if (!plan) return false;
    at.in_union |= plan->form != EG_WITHOUT_DATA;
    at.all_members |= plan->form == EG_BY_ALL_MEMBERS;
    if (plan->form == EG_BY_MEMBER) return write_member(to, into, eg_member_piece(piece, plan->member), &at);
    if (plan->form == EG_BY_BYTES && !at.all_members) return write_union_bytes(to, into, piece, plan);
    for (size_t i = 0; i < eg_member_count(piece.field); i++)
        if (!write_member(to, into, eg_member_piece(piece, &eg_members_of(piece.field)[i]), &at))
            return false;
    return true;
}

static bool write_members(encoder *to, object *into, eg_piece record, position at) {
    if (eg_is_untagged(record.field)) return write_untagged(to, into, record, at);
    eg_piece member;
    for (eg_pieces members = eg_pieces_of(record); eg_next_piece(&members, &member);)
        if (!write_member(to, into, member, &at)) return false;
    return true;
}

static bool write_elements(encoder *to, eg_group *group, eg_piece array, const position *outer) {
    position at = {{.outer = &outer->step}, outer->in_union, outer->all_members};
    eg_piece element;
    for (eg_pieces elements = eg_pieces_of(array); eg_next_piece(&elements, &element); at.step.index++) {
        eg_begin_item(to->out, group);
        if (!write_piece(to, element, &at) || !may_go_on(to)) return false;
    }
    return true;
}

static size_t items_a_line(const eg_field *element) {
    if (!element || eg_is_record(element) || eg_element_of(element) || element->kind == EG_KIND_ENUM ||
        eg_is_opaque(element))
        return 1;
    return element->size == 1 ? 16 : element->size <= 4 ? 8 : 4;
}

static bool write_items(encoder *to, eg_piece piece, const position *at) {
    const eg_field *element = eg_element_of(piece.field);
    object into = {eg_begin_group(to->out, element ? '[' : '{', to->on_one_line ? 0 : items_a_line(element)),
                   piece.field->size};
    bool going = !to->writer->job->status && (element ? write_elements(to, &into.group, piece, at)
                                                      : write_members(to, &into, piece, *at));
    eg_end_group(to->out, &into.group);
    return going;
}

/* On one line if it fits there. */
static bool write_group(encoder *to, eg_piece piece, const position *at) {
    if (to->on_one_line) return write_items(to, piece, at);
    size_t start = to->out->length;
    to->on_one_line = true;
    bool fits = write_items(to, piece, at);
    to->on_one_line = false;
    if (fits || to->writer->job->status) return fits;
    to->out->length = start;
    return write_items(to, piece, at);
}

static bool write_array(encoder *to, eg_piece piece, const position *at) {
    if (!eg_is_text(piece.field)) return write_group(to, piece, at);
    write_text(to->out, piece);
    return true;
}

static bool write_pointer(encoder *to, eg_piece piece, const position *at) {
    if (!piece.field->element)
        return refuse(
            to, at,
            "is a pointer, which cannot be saved; mark it EG_TEXT, EG_COUNT or EG_TRANSIENT, or give its "
            "type `skip` or `transient`");
    uint64_t count = piece.field->selector ? eg_integer_get(eg_selector_piece(piece)) : 1;
    if ((int64_t)count < 0) return refuse(to, at, "has a count below 0");
    if (eg_pointer_get(piece) || !count) return write_array(to, piece, at);
    eg_put(to->out, "null");
    return true;
}

static bool write_piece(encoder *to, eg_piece piece, const position *at) {
    switch (eg_kind_in_scene(piece.field)) {
    case EG_KIND_BOOL: write_bool(to->out, piece); break;
    case EG_KIND_CHAR: write_char(to->out, piece); break;
    case EG_KIND_INT:
    case EG_KIND_UINT:
    case EG_KIND_ENUM: write_integer(to->out, piece.field, eg_integer_get(piece)); break;
    case EG_KIND_FLOAT: write_real(to->out, piece); break;
    case EG_KIND_ENTITY: write_reference(to, eg_integer_get(piece), at->in_union); break;
    case EG_KIND_POINTER: return write_pointer(to, piece, at);
    case EG_KIND_ARRAY: return write_array(to, piece, at);
    case EG_KIND_STRUCT:
    case EG_KIND_UNION: return write_group(to, piece, at);
    case EG_KIND_BYTES: eg_put_hex(to->out, eg_piece_bytes(piece), NULL, piece.field->size); break;
    }
    return true;
}

bool eg_write_value(eg_writer *writer, const eg_type *type, const void *value, eg_entity owner) {
    encoder to = {.writer = writer, .out = &writer->out, .type = type, .owner = owner};
    uint64_t start = eg_output_position(to.out);
    if (!write_piece(&to, eg_whole_value(type, value), &(position){.step.name = eg_string_of(type->name)}))
        return false;
    return eg_output_position(to.out) - start <= EG_MAX_SCENE_VALUE_SIZE ||
           eg_job_fail(writer->job, EG_ERR_LIMIT,
                       "the text of a %s is larger than EG_MAX_SCENE_VALUE_SIZE, %u MiB", type->name,
                       (unsigned)(EG_MAX_SCENE_VALUE_SIZE >> 20));
}

/* Types that are made at run time. A description is checked and measured, and then copied into one block,
 * which the world owns. From there on it is a descriptor like any other. */
#include "world/errors.h"
#include "world/register.h"

#include <ecsgen/detail/walk.h>

typedef struct {
    const char *reason, *field; /* of the first fault; `field` is NULL for the type as a whole */
    size_t field_count;
} checker;

static bool refuse(checker *check, const char *reason) {
    check->reason = reason;
    return false;
}

/* As in C, where bytes outside ASCII may be letters. */
static bool is_identifier(const char *name) {
    if (!name || !*name || (*name >= '0' && *name <= '9')) return false;
    for (const unsigned char *c = (const unsigned char *)name; *c; c++)
        if (!(*c >= 0x80 || *c == '_' || *c == '$' || (*c >= '0' && *c <= '9') ||
              ((*c | 0x20) >= 'a' && (*c | 0x20) <= 'z')))
            return false;
    return true;
}

static bool is_power_of_two(size_t number) {
    return number && !(number & (number - 1));
}

static bool size_fits_kind(const eg_field *field) {
    size_t size = field->size;
    switch (field->kind) {
    case EG_KIND_BOOL: return size == sizeof(bool);
    case EG_KIND_CHAR: return size == 1;
    case EG_KIND_INT:
    case EG_KIND_UINT:
    case EG_KIND_ENUM: return is_power_of_two(size) && size <= sizeof(uint64_t);
    case EG_KIND_FLOAT: return size == sizeof(float) || size == sizeof(double) || size == sizeof(long double);
    case EG_KIND_ENTITY: return size == sizeof(eg_entity);
    case EG_KIND_POINTER: return size == sizeof(void *);
    case EG_KIND_ARRAY:
        return field->length && size % field->length == 0 && size / field->length == field->fields->size;
    default: return size != 0;
    }
}

static bool check_enumerators(checker *check, const eg_field *field) {
    if (field->enumerator_count > EG_MAX_TYPE_FIELDS)
        return refuse(check, "has more enumerators than EG_MAX_TYPE_FIELDS");
    for (size_t i = 0; i < field->enumerator_count; i++) {
        if (!field->enumerators || !is_identifier(field->enumerators[i].name))
            return refuse(check, "has an enumerator whose name is not an identifier");
        for (size_t j = 0; j < i; j++)
            if (strcmp(field->enumerators[i].name, field->enumerators[j].name) == 0)
                return refuse(check, "has an enumerator twice");
    }
    return true;
}

/* The neighbour that tells a tagged union's live member: the one with the name of its `selector`. */
static const eg_field *selector_among(const eg_field *fields, size_t count, const eg_field *tagged) {
    for (const eg_field *field = fields; tagged->selector->name && field < fields + count; field++)
        if (field->name && strcmp(field->name, tagged->selector->name) == 0)
            return field->kind <= EG_KIND_ENUM && field->kind != EG_KIND_FLOAT ? field : NULL;
    return NULL;
}

/* A union may list its members apart. Of a struct, only `fields` is read. */
static eg_field with_members_as_fields(const eg_field *field) {
    eg_field plain = *field;
    if (field->members && (field->kind == EG_KIND_UNION || field->anonymous)) {
        plain.fields = field->members;
        plain.field_count = field->member_count;
    }
    return plain;
}

static bool check_members(checker *check, const eg_field *record, size_t room, unsigned depth);

/* `room` is the size of its holder. */
static bool check_field(checker *check, const eg_field *field, size_t room, unsigned depth) {
    if (field->name) check->field = field->name;
    if (depth > EG_MAX_TYPE_DEPTH) return refuse(check, "lies deeper than EG_MAX_TYPE_DEPTH");
    if (++check->field_count > EG_MAX_TYPE_FIELDS) return refuse(check, "is beyond EG_MAX_TYPE_FIELDS");
    if ((unsigned)field->kind > EG_KIND_BYTES) return refuse(check, "is of no known kind");
    if (field->bit_width || field->read_bits || field->write_bits) return refuse(check, "is a bit-field");
    if (field->element || field->is_count) return refuse(check, "owns memory, which would need `drop`");
    if (field->case_count > EG_MAX_TYPE_FIELDS || (field->case_count && !field->cases))
        return refuse(check, "has a `case_count` that its `cases` do not bear out");
    if (field->offset > room || field->size > room - field->offset) return refuse(check, "is out of bounds");
    if (field->kind == EG_KIND_ARRAY && (field->field_count != 1 || !field->fields))
        return refuse(check, "is an array, so its `fields` must be one element");
    if (field->anonymous) return check_members(check, field, room, depth);
    if (!size_fits_kind(field)) return refuse(check, "has the wrong size for its kind");
    if (field->kind == EG_KIND_ENUM) return check_enumerators(check, field);
    if (field->kind != EG_KIND_ARRAY)
        return !eg_is_record(field) || check_members(check, field, field->size, depth);
    if (field->fields->anonymous || field->fields->selector) return refuse(check, "has an invalid element");
    return check_field(check, field->fields, field->fields->size, depth + 1);
}

static bool overlap(const eg_field *a, const eg_field *b) {
    return a->offset < b->offset + b->size && b->offset < a->offset + a->size;
}

static bool check_members(checker *check, const eg_field *record, size_t room, unsigned depth) {
    eg_field plain = with_members_as_fields(record);
    if (plain.field_count && !plain.fields) return refuse(check, "has a `field_count`, but no `fields`");
    if (plain.field_count > EG_MAX_TYPE_FIELDS) return refuse(check, "has more than EG_MAX_TYPE_FIELDS");
    for (size_t i = 0; i < plain.field_count; i++) {
        const eg_field *field = &plain.fields[i];
        if (field->anonymous ? field->name || !eg_is_record(field) : !is_identifier(field->name))
            return refuse(check, "has a field whose name is not an identifier");
        if (!check_field(check, field, room, depth + 1)) return false;
        if (field->name) check->field = field->name;
        for (const eg_field *other = plain.fields; other < field; other++) {
            if (field->name && other->name && strcmp(field->name, other->name) == 0)
                return refuse(check, "is repeated");
            if (record->kind == EG_KIND_STRUCT && overlap(field, other))
                return refuse(check, "overlaps another field");
        }
        if (field->selector && (field->kind != EG_KIND_UNION || record->kind != EG_KIND_STRUCT ||
                                !selector_among(plain.fields, plain.field_count, field)))
            return refuse(check, "has a `selector`, so it must be a union beside an integer of that name");
        check->field = record->name;
    }
    return true;
}

static unsigned options_of_role(eg_role role) {
    if (role == EG_ROLE_COMPONENT)
        return EG_OPTION_TRANSIENT | EG_OPTION_TRACKED | EG_OPTION_TOGGLE | EG_OPTION_SPARSE |
               EG_OPTION_SHARED;
    if (role == EG_ROLE_RESOURCE) return EG_OPTION_TRANSIENT;
    return EG_OPTION_TRANSIENT | EG_OPTION_SYMMETRIC | EG_OPTION_EXCLUSIVE | EG_OPTION_ACYCLIC |
           EG_OPTION_TREE | EG_OPTION_CASCADE | EG_OPTION_FRAGMENTING | EG_OPTION_INHERITS;
}

static const struct {
    unsigned option, excluded;
    const char *reason;
} exclusions[] = {
    {EG_OPTION_SYMMETRIC, EG_OPTION_ACYCLIC | EG_OPTION_CASCADE | EG_OPTION_FRAGMENTING,
     "is symmetric, which excludes acyclic, tree, cascade and fragmenting"},
    {EG_OPTION_TREE, EG_OPTION_FRAGMENTING, "is a tree, which excludes fragmenting"},
    {EG_OPTION_INHERITS, EG_OPTION_CASCADE, "inherits, which excludes cascade"},
    {EG_OPTION_SPARSE, EG_OPTION_TOGGLE, "is sparse, which excludes toggle"},
    {EG_OPTION_SHARED, EG_OPTION_TOGGLE, "is shared, which excludes toggle"},
};

static bool check_type(checker *check, const eg_type *type) {
    if (!is_identifier(type->module)) return refuse(check, "needs a `module` that is an identifier");
    if ((unsigned)type->role > EG_ROLE_RESOURCE) return refuse(check, "has no known role");
    if (type->options & ~options_of_role(type->role))
        return refuse(check, "has an option that its role does not take");
    for (size_t i = 0; i < sizeof exclusions / sizeof *exclusions; i++)
        if (type->options & exclusions[i].option && type->options & exclusions[i].excluded)
            return refuse(check, exclusions[i].reason);
    if (type->options & EG_OPTION_INHERITS && !(type->options & EG_OPTION_TREE))
        return refuse(check, "inherits, so it must be a tree");
    if (!type->size && type->options & EG_OPTION_SHARED) return refuse(check, "is shared, but has no data");
    if (!type->size && type->options & EG_OPTION_TRACKED) return refuse(check, "is tracked, but has no data");
    if (!type->size && type->role == EG_ROLE_RESOURCE) return refuse(check, "is a resource without data");
    if (type->size > EG_MAX_TYPE_SIZE) return refuse(check, "is larger than EG_MAX_TYPE_SIZE");
    if (!is_power_of_two(type->alignment) || type->size % type->alignment)
        return refuse(check, "needs an alignment that is a power of two, and divides its size");
    return check_members(check, type->layout, type->size, 0);
}

/* Hands out the block in order. Without a block it only measures, and what it hands out is NULL. */
typedef struct {
    char *block;
    size_t size;
} copier;

static void *copy_bytes(copier *copy, const void *bytes, size_t size) {
    if (!size) return NULL;
    void *place = copy->block ? memcpy(copy->block + copy->size, bytes, size) : NULL;
    copy->size += eg_align_up(size, sizeof(uint64_t));
    return place;
}

static const char *copy_text(copier *copy, const char *text) {
    return text ? copy_bytes(copy, text, strlen(text) + 1) : NULL;
}

static const char *const *copy_names(copier *copy, const char *const *names) {
    if (!names) return NULL;
    size_t count = 0;
    while (names[count]) count++;
    const char **copies = copy_bytes(copy, names, (count + 1) * sizeof *names);
    for (size_t i = 0; i < count; i++) {
        const char *name = copy_text(copy, names[i]);
        if (copies) copies[i] = name;
    }
    return copies;
}

static const eg_enumerator *copy_enumerators(copier *copy, const eg_enumerator *from, size_t count) {
    eg_enumerator *copies = copy_bytes(copy, from, count * sizeof *from);
    for (size_t i = 0; i < count; i++) {
        eg_enumerator one = {.name = copy_text(copy, from[i].name), .value = from[i].value};
        one.was = copy_names(copy, from[i].was);
        if (copies) copies[i] = one;
    }
    return copies;
}

static eg_field *copy_fields(copier *copy, const eg_field *from, size_t count);

/* As in a generated descriptor, a union's `fields` is its first member that fills it. */
static void copy_members(copier *copy, eg_field *to, const eg_field *record) {
    eg_field plain = with_members_as_fields(record);
    to->member_count = plain.field_count;
    to->members = copy_fields(copy, plain.fields, plain.field_count);
    if (record->kind == EG_KIND_STRUCT) {
        to->field_count = to->member_count;
        to->fields = to->members;
        return;
    }
    for (size_t i = 0; to->members && !to->fields && i < to->member_count; i++) {
        if (to->members[i].anonymous || to->members[i].size != record->size) continue;
        to->field_count = 1;
        to->fields = &to->members[i];
    }
}

/* Takes only what the field's kind gives a meaning to. */
static eg_field copy_field(copier *copy, const eg_field *from) {
    eg_field to = {.kind = from->kind,
                   .offset = from->offset,
                   .size = from->size,
                   .transient = from->transient,
                   .anonymous = from->anonymous,
                   .case_count = from->case_count};
    to.name = copy_text(copy, from->name);
    to.doc = copy_text(copy, from->doc);
    to.was = copy_names(copy, from->was);
    to.cases = copy_bytes(copy, from->cases, from->case_count * sizeof *from->cases);
    if (from->kind == EG_KIND_ENUM) {
        to.is_signed = from->is_signed;
        to.enumerator_count = from->enumerator_count;
        to.enumerators = copy_enumerators(copy, from->enumerators, from->enumerator_count);
    } else if (from->kind == EG_KIND_ARRAY) {
        eg_field element = *from->fields;
        element.name = NULL;
        to.length = from->length;
        to.field_count = 1;
        to.fields = copy_fields(copy, &element, 1);
    } else if (eg_is_record(from)) {
        copy_members(copy, &to, from);
        if (!to.member_count && !to.anonymous) to.kind = EG_KIND_BYTES;
    }
    return to;
}

static eg_field *copy_fields(copier *copy, const eg_field *from, size_t count) {
    eg_field *copies = copy_bytes(copy, from, count * sizeof *from);
    for (size_t i = 0; i < count; i++) {
        eg_field one = copy_field(copy, &from[i]);
        if (!copies) continue;
        if (from[i].selector && one.kind == EG_KIND_UNION)
            one.selector = copies + (selector_among(from, count, &from[i]) - from);
        copies[i] = one;
    }
    return copies;
}

/* The descriptor comes first in the block. */
static eg_type *copy_type(copier *copy, eg_type type) {
    eg_type *place = copy_bytes(copy, &type, sizeof type);
    type.name = copy_text(copy, type.name);
    type.module = copy_text(copy, type.module);
    type.layout = copy_fields(copy, type.layout, type.size ? 1 : 0);
    type.fields = type.layout ? type.layout->fields : NULL;
    if (place) *place = type;
    return place;
}

static uint64_t hash_text(uint64_t hash, const char *text) {
    for (; *text; text++) hash = (hash ^ (unsigned char)*text) * UINT64_C(0x100000001b3);
    return hash;
}

/* The id that the generator gives to a type of this module and name. */
static eg_entity id_of(const char *module, const char *name) {
    uint64_t hash = hash_text(hash_text(hash_text(UINT64_C(0xcbf29ce484222325), module), "."), name);
    hash = (hash ^ hash >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    hash = (hash ^ hash >> 27) * UINT64_C(0x94d049bb133111eb);
    hash = (hash ^ hash >> 31) | EG_TYPE_BIT;
    return hash == EG_ANY ? hash - 1 : hash;
}

static eg_status register_copy(eg_world *world, eg_call call, const eg_type *type) {
    copier measure = {0};
    copy_type(&measure, *type);
    copier copy = {eg_allocate(eg_allocator_of(world), measure.size, EG_DEFAULT_ALIGNMENT), 0};
    if (!copy.block) return eg_fail_memory(world, call, EG_NONE);
    return eg_register_owned_type(world, call, copy_type(&copy, *type), measure.size);
}

static void name_store(eg_type *relation) {
    bool fragments = relation->options & EG_OPTION_FRAGMENTING, is_tree = relation->options & EG_OPTION_TREE;
    relation->internal.init_store = fragments ? eg_fragmenting_store
                                    : is_tree ? eg_tree_store
                                              : eg_graph_store;
    relation->internal.relate = fragments ? eg_fragmenting_relate
                                : is_tree ? eg_tree_relate
                                          : eg_graph_relate;
}

eg_entity eg_type_new(eg_world *world, const eg_type *description) {
    eg_call call = EG_CALL("type_new");
    if (eg_require_idle(world, call)) return EG_NONE;
    if (!description || !is_identifier(description->name)) {
        eg_fail(world, EG_ERR_INVALID, call, "the description needs a `name` that is an identifier");
        return EG_NONE;
    }
    eg_field layout = {.kind = EG_KIND_STRUCT,
                       .size = description->size,
                       .field_count = description->field_count,
                       .fields = description->fields};
    eg_type type = {.name = description->name,
                    .module = description->module,
                    .role = description->role,
                    .options = description->options,
                    .size = description->size,
                    .alignment = description->size ? description->alignment : 1,
                    .field_count = description->field_count,
                    .layout = &layout};
    if (type.options & EG_OPTION_TREE) type.options |= EG_OPTION_EXCLUSIVE | EG_OPTION_ACYCLIC;
    if (type.options & EG_OPTION_SPARSE) type.internal.sparse = eg_sparse_store;
    if (type.role == EG_ROLE_RELATION) name_store(&type);

    checker check = {0};
    if (!check_type(&check, &type)) {
        eg_fail(world, EG_ERR_INVALID, call, "%s%s%s %s", type.name, check.field ? "." : "",
                check.field ? check.field : "", check.reason);
        return EG_NONE;
    }
    type.id = id_of(type.module, type.name);
    return register_copy(world, call, &type) ? EG_NONE : type.id;
}

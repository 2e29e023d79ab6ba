/* Reading a whole value, as its type is or as `from` says that it was. */
#include "scene/decoder.h"

static void *zeros_in(eg_reader *reader, eg_bytes *scratch, size_t size, size_t alignment) {
    if (!eg_list_reserve(reader->job, scratch, size + alignment)) return NULL;
    return memset(scratch->items + ((0 - (uintptr_t)scratch->items) & (alignment - 1)), 0, size);
}

void *eg_scratch_value(eg_reader *reader, const eg_type *type) {
    return zeros_in(reader, &reader->value, type->size, type->alignment);
}

static bool decode_whole(eg_reader *reader, eg_items *item, const char *name, eg_piece whole, bool skips) {
    eg_decoder from = {reader, &reader->source, .skips = skips};
    if (!eg_decode(&from, &(eg_target){whole, item, {.name = eg_string_of(name)}})) return false;
    return !item->next || (uint64_t)(item->next - item->value) <= EG_MAX_SCENE_VALUE_SIZE ||
           eg_refuse(&reader->source, item->value, "the value is larger than EG_MAX_SCENE_VALUE_SIZE, %u MiB",
                     (unsigned)(EG_MAX_SCENE_VALUE_SIZE >> 20));
}

/* A value that is read in part is not for `drop` to see, unless `copy` has made it. */
static void *read_current(eg_reader *reader, eg_items *item, const eg_type *type, eg_start_value *start,
                          void *context, bool skips) {
    void *value = eg_scratch_value(reader, type);
    bool is_copy = false;
    if (!value || (start && !start(context, type, value, &is_copy))) return NULL;
    if (!is_copy && type->internal.initialize) type->internal.initialize(value);
    if (decode_whole(reader, item, type->name, eg_whole_value(type, value), skips)) return value;
    if (is_copy && type->internal.drop)
        type->internal.drop(value);
    else
        eg_free_owned(eg_whole_value(type, value));
    return NULL;
}

static void *read_older(eg_reader *reader, eg_items *item, const eg_type *type, const eg_older_form *form) {
    eg_piece older = {form->layout,
                      zeros_in(reader, &reader->older_value, form->layout->size, form->alignment)};
    if (!older.holder) return NULL;
    void *value =
        decode_whole(reader, item, type->name, older, false) ? eg_scratch_value(reader, type) : NULL;
    if (value && type->internal.initialize) type->internal.initialize(value);
    if (value) form->convert(value, older.holder);
    eg_free_owned(older);
    return value;
}

/* NULL with no failure if no form fits exactly. */
static void *try_forms(eg_reader *reader, eg_items *item, const eg_type *type, eg_start_value *start,
                       void *context) {
    eg_job *job = reader->job;
    void *value = NULL;
    reader->source.is_trying = true;
    for (size_t i = 0; !value && !job->status && i <= type->older_count; i++) {
        value = i ? read_older(reader, item, type, &type->older_forms[i - 1])
                  : read_current(reader, item, type, start, context, false);
        if (job->status == EG_ERR_FORMAT) job->status = EG_OK;
    }
    reader->source.is_trying = false;
    return value;
}

/* A type that has lost all its data is read as a struct without fields. */
bool eg_read_value(eg_reader *reader, eg_items *item, const eg_type *type, void **value,
                   eg_start_value *start, void *context) {
    static const eg_field nothing = {.kind = EG_KIND_STRUCT};
    bool skips = reader->job->options.skip_unknown;
    *value = NULL;
    if (!type || (!type->layout && skips)) return eg_pass_over(&reader->source, item);
    if (!type->layout) return decode_whole(reader, item, type->name, (eg_piece){&nothing, &(char){0}}, false);
    if (type->older_count) *value = try_forms(reader, item, type, start, context);
    if (!*value && !reader->job->status) *value = read_current(reader, item, type, start, context, skips);
    return *value != NULL;
}

/* No text is longer than its JSON. */
bool eg_read_name(eg_reader *reader, eg_items *item) {
    size_t size = eg_text_of(&reader->source, item->value).length;
    size_t length = 0;
    eg_decoder from = {reader, &reader->source, .skips = false};
    eg_target to = {.json = item, .step.name = eg_string_of("name")};
    if (!eg_list_reserve(reader->job, &reader->name, size + 1) ||
        !eg_decode_text(&from, &to, reader->name.items, size, &length))
        return false;
    if (length > EG_MAX_NAME_LENGTH)
        return eg_refuse_field(&from, &to, "it is longer than EG_MAX_NAME_LENGTH, %u bytes",
                               EG_MAX_NAME_LENGTH);
    reader->name.items[length] = '\0';
    return strlen(reader->name.items) == length || eg_refuse_field(&from, &to, "a name cannot hold a NUL");
}

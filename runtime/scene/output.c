#include "scene/output.h"

#include "scene/numbers.h"

#include <stdlib.h>

enum { FLUSH_SIZE = 1 << 16, FIRST_CAPACITY = 1 << 12 };

static const char hex_digits[] = "0123456789abcdef";

bool eg_output_grow(eg_output *out, size_t extra) {
    if (out->job->status || !eg_job_allow_size(out->job, eg_output_position(out) + extra)) return false;
    size_t capacity = out->capacity ? out->capacity * 2 : FIRST_CAPACITY;
    if (capacity <= out->length + extra) capacity = out->length + extra + 1;
    char *text = realloc(out->text, capacity);
    if (!text) return eg_job_fail_memory(out->job);
    out->text = text;
    out->capacity = capacity;
    return true;
}

bool eg_output_flush(eg_output *out, bool all) {
    if (out->job->status) return false;
    if (!all && out->length < FLUSH_SIZE) return true;
    if (!eg_job_allow_size(out->job, eg_output_position(out))) return false;
    if (!out->file) return true;
    if (!eg_draft_write(out->job, out->file, out->text, out->length)) return false;
    out->flushed += out->length;
    out->length = 0;
    return true;
}

void eg_put_line(eg_output *out) {
    size_t indent = 2 * (size_t)out->depth;
    if (!eg_output_reserve(out, 1 + indent)) return;
    out->line_start = eg_output_position(out) + 1;
    out->text[out->length] = '\n';
    memset(out->text + out->length + 1, ' ', indent);
    out->length += 1 + indent;
}

eg_group eg_begin_group(eg_output *out, char opener, size_t items_a_line) {
    if (++out->depth > EG_MAX_SCENE_DEPTH)
        eg_job_fail(out->job, EG_ERR_LIMIT, "a type is nested deeper than EG_MAX_SCENE_DEPTH, %d",
                    EG_MAX_SCENE_DEPTH);
    eg_put_bytes(out, &opener, 1);
    return (eg_group){.items_a_line = items_a_line, .closer = opener == '{' ? '}' : ']'};
}

void eg_begin_item(eg_output *out, eg_group *group) {
    if (group->count) eg_put(out, ",");
    if (group->items_a_line == 1 || (group->items_a_line && group->count % group->items_a_line == 0))
        eg_put_line(out);
    else if (group->count)
        eg_put(out, " ");
    group->count++;
}

void eg_end_group(eg_output *out, const eg_group *group) {
    out->depth--;
    if (group->items_a_line && group->count) eg_put_line(out);
    eg_put_bytes(out, &group->closer, 1);
}

void eg_begin_in_section(eg_output *out, eg_section *section) {
    if (!section->group.count) {
        eg_begin_member(out, section->outer, section->key);
        section->group = eg_begin_group(out, section->opener, section->opener == '{');
    }
    eg_begin_item(out, &section->group);
}

void eg_end_section(eg_output *out, const eg_section *section) {
    if (section->group.count) eg_end_group(out, &section->group);
}

void eg_put_integer(eg_output *out, uint64_t magnitude, bool negative, bool quoted) {
    char digits[EG_NUMBER_SIZE];
    quoted = quoted || magnitude >= EG_EXACT_INTEGERS;
    if (quoted) eg_put(out, "\"");
    if (negative) eg_put(out, "-");
    eg_put_bytes(out, digits, eg_spell_unsigned(digits, magnitude));
    if (quoted) eg_put(out, "\"");
}

void eg_put_type(eg_output *out, const eg_type *type) {
    eg_put(out, "\"");
    eg_put(out, type->module);
    eg_put(out, ".");
    eg_put(out, type->name);
    eg_put(out, "\"");
}

void eg_put_key(eg_output *out, const eg_type *type, eg_entity id) {
    if (type)
        eg_put_type(out, type);
    else
        eg_put_integer(out, id, false, true);
    eg_put(out, ": ");
}

/* The length of the UTF-8 character at the start, or 0 if there is none. */
static size_t character_length(const unsigned char *text, size_t left) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (text[0] < 0x80) return 1;
    size_t length = text[0] >= 0xF0 ? 4 : text[0] >= 0xE0 ? 3 : 2;
    if (text[0] < 0xC0 || text[0] > 0xF7 || length > left) return 0;
    uint32_t code = text[0] & 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80) return 0;
        code = code << 6 | (text[i] & 0x3F);
    }
    return code >= least[length] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF) ? length : 0;
}

static size_t valid_length(const char *text, size_t length) {
    size_t valid = 0;
    for (size_t step = 1; step && valid < length; valid += step)
        step = character_length((const unsigned char *)text + valid, length - valid);
    return valid;
}

static void put_string(eg_output *out, const char *text, size_t length) {
    static const char escaped[] = "\"\\\n\r\t";
    eg_put(out, "\"");
    for (size_t i = 0; i < length; i++) {
        unsigned char c = (unsigned char)text[i];
        const char *escape = c && (c < ' ' || c == '"' || c == '\\') ? strchr(escaped, c) : NULL;
        if (escape)
            eg_put_bytes(out, (char[]){'\\', "\"\\nrt"[escape - escaped]}, 2);
        else if (c < ' ' || c == 0x7F)
            eg_put_bytes(out, (char[]){'\\', 'u', '0', '0', hex_digits[c >> 4], hex_digits[c & 15]}, 6);
        else
            eg_put_bytes(out, text + i, 1);
    }
    eg_put(out, "\"");
}

void eg_put_text(eg_output *out, const char *text, size_t length, bool in_pieces) {
    if (!in_pieces && valid_length(text, length) == length) {
        put_string(out, text, length);
        return;
    }
    eg_group pieces = eg_begin_group(out, '[', 0);
    for (size_t at = 0; at < length;) {
        size_t valid = valid_length(text + at, length - at);
        eg_begin_item(out, &pieces);
        if (valid)
            put_string(out, text + at, valid);
        else
            eg_put_integer(out, (unsigned char)text[at], false, false);
        at += valid ? valid : 1;
    }
    eg_end_group(out, &pieces);
}

void eg_put_hex_member(eg_output *out, eg_group *object, const char *bytes, const char *mask, size_t size) {
    eg_begin_member(out, object, "bytes");
    eg_put(out, "\"");
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)(mask ? bytes[i] & mask[i] : bytes[i]);
        eg_put_bytes(out, (char[]){hex_digits[byte >> 4], hex_digits[byte & 15]}, 2);
    }
    eg_put(out, "\"");
}

void eg_put_hex(eg_output *out, const char *bytes, const char *mask, size_t size) {
    eg_group object = eg_begin_group(out, '{', 0);
    eg_put_hex_member(out, &object, bytes, mask, size);
    eg_end_group(out, &object);
}

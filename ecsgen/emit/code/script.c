#include "emit/code/script.h"

#include <inttypes.h>
#include <string.h>

#include "model/fingerprint.h"

const char *lines_argument(const Lines *lines) {
    return text_string(&lines->calls.script);
}

/* The m4_dnl takes away the line that the slot stands on. */
void slot_lines(M4 *m4, const char *slot, const Lines *lines) {
    M4_CALL(m4, "m4_define", slot, string_format("%sm4_dnl", lines_argument(lines)));
}

void slot_text(M4 *m4, const char *slot, const char *text) {
    M4_CALL(m4, "m4_define", slot, m4_text(m4, text));
}

void slot_flag(M4 *m4, const char *slot, bool flag) {
    M4_CALL(m4, "m4_define", slot, m4_flag(flag));
}

void slot_number(M4 *m4, const char *slot, long long number) {
    M4_CALL(m4, "m4_define", slot, m4_number(number));
}

void slot_count(M4 *m4, const char *slot, size_t count) {
    M4_CALL(m4, "m4_define", slot, count ? m4_number((long long)count) : "");
}

void slot_flags(M4 *m4, const char *slot, const Flag *options, size_t count) {
    Text text = {0};
    for (size_t i = 0; i < count; i++)
        if (options[i].is_set) text_printf(&text, "%s%s", text.size ? " | " : "", options[i].name);
    slot_text(m4, slot, text_string(&text));
}

/* FNV-1a and then the finalizer of SplitMix64, since archetypes index by the low bits. The top bit is
 * EG_TYPE_BIT, and all ones would be EG_ANY. Programs may store these ids, so this must never change. */
static uint64_t id_of(const Module *module, const char *name) {
    uint64_t hash = string_hash(string_format("%s.%s", module->name, name));
    hash = (hash ^ hash >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    hash = (hash ^ hash >> 27) * UINT64_C(0x94d049bb133111eb);
    hash = (hash ^ hash >> 31) | UINT64_C(1) << 63;
    return hash == UINT64_MAX ? hash - 1 : hash;
}

/* A module with an underscore gets its length in front, to keep a_b's c apart from a's b_c. */
static const char *full_name(const Module *module, const char *name) {
    if (!strchr(module->name, '_')) return string_format("%s_%s", module->name, name);
    return string_format("%zu%s_%s", strlen(module->name), module->name, name);
}

static const char *descriptor(M4 *m4, const char *kind, const Module *module, const char *name) {
    return m4_text(m4, string_format("ecsgen_%s_%s", kind, full_name(module, name)));
}

const char *type_descriptor(M4 *m4, const Type *type) {
    return descriptor(m4, "type", type->module, type->name);
}

const char *query_descriptor(M4 *m4, const Query *query) {
    return descriptor(m4, "query", query->module, query->name);
}

/* Later lines get the star of a block comment. */
static const char *comment_lines(const char *doc) {
    Text text = {0};
    for (const char *c = doc; c && *c; c++) {
        text_add_char(&text, *c);
        if (*c == '\n') text_add(&text, c[1] == '\n' ? "*" : "* ");
    }
    return text_string(&text);
}

const char *hash_literal(uint64_t hash) {
    return string_format("0x%016" PRIx64, hash);
}

const char *fingerprint_of(const Module *module, const char *name) {
    return hash_literal(declaration_fingerprint(map_get(&module->declarations, name)));
}

void slot_fingerprint(M4 *m4, const Module *module, const char *name) {
    slot_text(m4, "FINGERPRINT", fingerprint_of(module, name));
}

const char *bundle_descriptor(M4 *m4, const Bundle *bundle) {
    return descriptor(m4, "bundle", bundle->module, bundle->name);
}

static Names begin(M4 *m4, const char *kind, const Module *module, const char *name, const char *spelling,
                   const char *doc) {
    M4_CALL(m4, "eg_emit_heading", m4_text(m4, name), kind);
    slot_text(m4, "DOC", comment_lines(doc));
    slot_fingerprint(m4, module, name);
    slot_text(m4, "HASH", hash_literal(id_of(module, name)));
    return (Names){.name = m4_text(m4, name),
                   .c_type = m4_text(m4, safe_spelling(spelling)),
                   .full_name = m4_text(m4, full_name(module, name))};
}

Names begin_type(M4 *m4, const Type *type) {
    Names names = begin(m4, type_kind_name(type->kind), type->module, type->name, type->spelling, type->doc);
    names.descriptor = type_descriptor(m4, type);
    slot_flag(m4, "QUALIFIED", type->is_const || type->is_volatile);
    return names;
}

Names begin_bundle(M4 *m4, const Bundle *bundle) {
    Names names = begin(m4, "bundle", bundle->module, bundle->name, bundle->spelling, bundle->doc);
    names.descriptor = bundle_descriptor(m4, bundle);
    /* A bundle works without registration, so each version needs an id, and with it plans, of its own. */
    const char *version = string_format("%s %s", bundle->name, fingerprint_of(bundle->module, bundle->name));
    slot_text(m4, "HASH", hash_literal(id_of(bundle->module, version)));
    return names;
}

Names begin_query(M4 *m4, const Query *query) {
    Names names = begin(m4, "query", query->module, query->name, query->spelling, query->doc);
    names.descriptor = query_descriptor(m4, query);
    return names;
}

void call_with_names(M4 *m4, const char *macro, const Names *names) {
    M4_CALL(m4, macro, names->name, names->c_type, names->descriptor, names->full_name);
}

const char *safe_spelling(const char *spelling) {
    /* The parameters and variables of the templates that are in scope where a user's type is named. */
    static const char ours[] =
        " a at b batch bound columns context copy count cursor entity event found from holder i it"
        " key keys kind loop mask mixed observer one_row parent relation room row rows stride to"
        " value values world ";
    return spelling && string_is_among(spelling, ours) ? string_format("ecsgen_alias_%s", spelling)
                                                       : spelling;
}

const char *quoted_list(const StringList *strings) {
    Text text = {0};
    for (size_t i = 0; i < strings->count; i++)
        text_printf(&text, "%s\"%s\"", i ? ", " : "", strings->items[i]);
    return text_string(&text);
}

const char *unique_name(Map *taken, const char *wanted) {
    Text name = {0};
    for (const char *c = wanted; *c; c++) text_add_char(&name, *c == '.' ? '_' : *c);
    while (map_get(taken, text_string(&name))) text_add_char(&name, '_');
    map_add(taken, name.bytes);
    return name.bytes;
}

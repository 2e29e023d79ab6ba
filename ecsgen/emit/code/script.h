/* How the emitters talk to the templates: slots, lists of lines, and the names of what is generated.
 * templates/common.m4 describes the other side. */
#ifndef ECSGEN_EMIT_CODE_SCRIPT_H
#define ECSGEN_EMIT_CODE_SCRIPT_H

#include "emit/m4.h"
#include "model/schema.h"

/* Macro calls that are put off until a template asks for them. All zeros is empty. */
typedef struct {
    M4 calls;
    size_t count;
} Lines;

/* As M4_CALL. The placeholders are those of the script that will take the lines. */
#define ADD_LINE(lines, ...) (M4_CALL(&(lines)->calls, __VA_ARGS__), (void)(lines)->count++)

/* The calls, as an argument of another. */
const char *lines_argument(const Lines *lines);

void slot_lines(M4 *m4, const char *slot, const Lines *lines);
void slot_text(M4 *m4, const char *slot, const char *text);
void slot_flag(M4 *m4, const char *slot, bool flag);
void slot_number(M4 *m4, const char *slot, long long number);
/* Empty for 0, so that a template can test it. */
void slot_count(M4 *m4, const char *slot, size_t count);

typedef struct {
    bool is_set;
    const char *name;
} Flag;

/* The options that are set, joined by `|`. */
void slot_flags(M4 *m4, const char *slot, const Flag *options, size_t count);

/* A type, bundle or query, as its macros take it. */
typedef struct {
    const char *name, *c_type, *descriptor, *full_name;
} Names;

/* Writes its heading, and fills the slots DOC, HASH and FINGERPRINT; for a type also QUALIFIED. */
Names begin_type(M4 *m4, const Type *type);
Names begin_bundle(M4 *m4, const Bundle *bundle);
Names begin_query(M4 *m4, const Query *query);

const char *hash_literal(uint64_t hash);
const char *fingerprint_of(const Module *module, const char *name);
void slot_fingerprint(M4 *m4, const Module *module, const char *name);
void call_with_names(M4 *m4, const char *macro, const Names *names);

/* Placeholders for the names of descriptors. */
const char *type_descriptor(M4 *m4, const Type *type);
const char *bundle_descriptor(M4 *m4, const Bundle *bundle);
const char *query_descriptor(M4 *m4, const Query *query);

/* How generated code spells a C type: as the user does, unless one of our own names would hide it. */
const char *safe_spelling(const char *spelling);

/* The strings in quotes, with commas between. */
const char *quoted_list(const StringList *strings);

/* `wanted` as an identifier that is not yet in `taken`, to which it is added: "wheel.pos" gives wheel_pos. */
const char *unique_name(Map *taken, const char *wanted);

#endif

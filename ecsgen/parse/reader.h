/* What the files of this folder share: one translation unit, and the way from libclang's things to ours.
 * A file calls only those that are listed before it. */
#ifndef ECSGEN_PARSE_READER_H
#define ECSGEN_PARSE_READER_H

#include <clang-c/Index.h>

#include "parse/parse.h"

typedef LIST(CXCursor) CursorList;
typedef LIST(Annotation) AnnotationList;

typedef struct {
    const char *text;
    unsigned line, column; /* in the probe's code */
} ProbeError;

/* A piece of C that is tried after the headers. */
typedef struct {
    const char *code;
    LIST(ProbeError) errors;
} Probe;

typedef struct DefaultProbes DefaultProbes;

typedef struct {
    const ParseRequest *request;
    Unit *unit;
    Report *report;

    CXIndex index;
    CXTranslationUnit translation;
    StringList stubs; /* paths of generated headers, which are all read as `stub_text` */
    Text stub_text;
    Map stub_types;    /* the generated types that it declares, for the headers' prototypes */
    LIST(Span) errors; /* where libclang found the headers wrong */

    Map sources, headers; /* by libclang's name for the file */
    Map shapes;           /* of structs, unions and enums, by the hash of their cursor */
    CXFile last_file;     /* most look-ups are for the same file as the one before */
    Source *last_source;

    LIST(Probe *) probes, conditional_probes;
    LIST(DefaultProbes *) defaults;
} Reader;

/* reader.c */

/* Disposes of the string. */
const char *take_string(CXString string);
const char *file_path(CXFile file);

/* NULL if it has none. Versions of libclang make up different names for such things. */
const char *cursor_name(CXCursor cursor);
CursorList cursor_children(CXCursor cursor);

Source *reader_source(Reader *reader, CXFile file);

/* The word as it is written, or the call of the macro that supplied it. */
Span reader_span(Reader *reader, CXSourceLocation location);

/* Empty unless both ends are in one file. */
Span reader_extent(Reader *reader, CXSourceRange range);

/* The outermost macro call that supplied the word, or else the word. */
Span reader_call_span(Reader *reader, CXSourceLocation location);

/* The definition of the macro that is called there, or nowhere. */
Span reader_macro_definition(Reader *reader, CXSourceLocation location);

/* A declaration's annotations with one macro, such as "EG_WAS". Only their text and span are filled in. */
AnnotationList reader_annotations(Reader *reader, CXCursor cursor, const char *macro);
bool reader_has_annotation(Reader *reader, CXCursor cursor, const char *macro);

/* Whether it is an annotation for the fields of a stored type. */
bool is_field_macro(const char *word);

/* The first such that the declaration has, or NULL. */
const char *reader_field_macro(Reader *reader, CXCursor cursor);

/* translate.c */

/* It is on the include path, but not on disk. */
#define STUB_DIR "/ecsgen-stubs"

/* Parses the listed headers and then `appendix`, in place of the last parse. False: libclang refused. */
bool reader_translate(Reader *reader, const char *appendix);

StringList reader_included_paths(const Reader *reader);
bool reader_includes(const Reader *reader, const char *path_ending);

/* The errors of all probes are filled in by one more parse, which replaces the translation unit. */
Probe *reader_probe(Reader *reader, const char *code);
bool reader_run_probes(Reader *reader);

/* stubs.c */

/* Each returns whether it added something, so that the headers must be parsed again. */
bool reader_stub_own_output(Reader *reader, const char *module);
bool reader_stub_missing_output(Reader *reader);
bool reader_stub_generated_types(Reader *reader);

bool reader_is_stub(const Reader *reader, const char *path);

/* Fills in Unit.own_output, once the declarations are read. */
void reader_find_own_output(Reader *reader);

/* diagnostics.c */
ParseResult reader_report_diagnostics(Reader *reader);
void report_lost_annotation(Reader *reader, Span span);

/* uses.c */

/* Takes off typedefs and other sugar, and adds the names that it passes to `names`. */
CXType type_peel(CXType type, StringList *names);
bool names_hold_entity(const StringList *names);

/* Whether `type`, which is written at `place`, is eg_entity, or an array of it or a pointer to it. */
bool leads_to_entity(CXCursor place, CXType type);
TypeUse type_use(CXType type);
CursorList type_fields(CXType record);

/* "struct X", "union X" or "enum X"; NULL without a name. */
const char *tag_spelling(CXCursor cursor);
MemberList reader_members(Reader *reader, CXType record, bool is_query);

/* identifiers.c */
void reader_read_identifiers(Reader *reader, const CursorList *cursors);

/* The macros that choose what the C library declares, and so must come before its first header. */
void reader_read_feature_macros(Reader *reader, const CursorList *cursors);

/* field_annotations.c */

/* The names in EG_WAS. `what` has them: "field" or "value". */
StringList read_old_names(Reader *reader, CXCursor cursor, Span span, const char *what);

/* Notes the field that an EG_SWITCH or EG_COUNT names. False, and reported, if it is not one name. */
bool read_selector(Reader *reader, const Annotation *annotation, const char *macro, Field *field);

/* EG_SWITCH and EG_CASE, for a field that has its shape. */
void reader_read_union_annotations(Reader *reader, CXCursor cursor, const Shape *record, Field *field);

/* Marks the fields of `record` that an EG_COUNT in `within` names. */
void mark_counts(const Shape *record, const Shape *within);

/* shapes.c */
const Shape *reader_shape(Reader *reader, CXType type);

/* Corrects the shape of a field or a typedef whose eg_entity stands behind typeof. */
void reader_find_hidden_ids(Reader *reader, CXCursor declaration, const Shape *shape);

/* binding.c: completes a declaration from what stands after cursors->items[marker]. */
void reader_bind(Reader *reader, Declaration *declaration, const CursorList *cursors, size_t marker);

/* annotations.c */
void reader_read_modules(Reader *reader, const CursorList *cursors);
void reader_read_declarations(Reader *reader, const CursorList *cursors);

/* defaults.c and conditionals.c: the first of each pair adds probes, and the second reads their results. */
void reader_probe_defaults(Reader *reader);
void reader_resolve_defaults(Reader *reader);
void reader_probe_conditionals(Reader *reader);
void reader_resolve_conditionals(Reader *reader);

#endif

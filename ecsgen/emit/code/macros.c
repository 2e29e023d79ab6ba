#include "emit/code/macros.h"

#include <ctype.h>
#include <string.h>

#include "base/file.h"

typedef struct {
    const StringList *include_dirs;
    Map seen;         /* files and shapes */
    Map words;        /* all that generated code may say */
    Map loop_members; /* what follows a dot or an arrow in one of its macros */
} Vocabulary;

static void read_header(Vocabulary *vocabulary, const char *name, bool has_loops);

static void read_line(Vocabulary *vocabulary, const char *line, bool has_loops) {
    const char *include = strstr(line, "#include <ecsgen/");
    if (include) {
        include = strchr(include, '<') + 1;
        read_header(vocabulary, string_copy(include, strcspn(include, ">")), has_loops);
    }
    if (string_starts_with(line, "m4_dnl") || (*line == '#' && !string_starts_with(line, "#define"))) return;
    const char *at = line;
    for (const char *word; (word = next_word(&at));) {
        if (!islower((unsigned char)*word)) continue;
        map_add(&vocabulary->words, word);
        if (has_loops && *line == '#' && strchr(".>", *(at - strlen(word) - 1)))
            map_add(&vocabulary->loop_members, word);
    }
}

static bool read_file(Vocabulary *vocabulary, const char *path, bool has_loops) {
    Text text = {0};
    if (!file_read(path, &text)) return false;
    for (const char *at = without_comments(text_string(&text)); *(at += strspn(at, "\r\n"));) {
        size_t size = strcspn(at, "\r\n");
        read_line(vocabulary, string_copy(at, size), has_loops);
        at += size;
    }
    return true;
}

static void read_header(Vocabulary *vocabulary, const char *name, bool has_loops) {
    if (!map_add(&vocabulary->seen, name)) return;
    for (size_t i = 0; i < vocabulary->include_dirs->count; i++)
        if (read_file(vocabulary, path_join(vocabulary->include_dirs->items[i], name), has_loops)) return;
}

static void add_name(Vocabulary *vocabulary, const char *name) {
    if (name) map_add(&vocabulary->words, name);
}

static void add_shape(Vocabulary *vocabulary, const Shape *shape) {
    shape = shape_innermost(shape);
    if (!map_add_address(&vocabulary->seen, shape)) return;
    for (size_t i = 0; i < shape->enumerators.count; i++)
        add_name(vocabulary, shape->enumerators.items[i].name);
    for (size_t i = 0; i < shape->fields.count; i++) {
        add_name(vocabulary, shape->fields.items[i].name);
        add_shape(vocabulary, shape->fields.items[i].shape);
    }
}

static void add_members(Vocabulary *vocabulary, const MemberList *members) {
    for (size_t i = 0; i < members->count; i++) {
        add_name(vocabulary, members->items[i].name);
        add_members(vocabulary, &members->items[i].members);
    }
}

/* C itself, or its library, may make macros of these, and we mean the same by them. */
static bool belongs_to_c(const char *word) {
    static const char words[] =
        " alignas alignof assert bool const errno false inline memcmp memcpy memmove memset"
        " offsetof restrict static static_assert stderr stdin stdout true volatile ";
    return string_is_among(word, words) || string_ends_with(word, "_t") || string_starts_with(word, "eg_");
}

StringList colliding_macros(const Schema *schema, const StringList *templates, const StringList *include_dirs,
                            Report *report) {
    const Unit *unit = schema->unit;
    Vocabulary vocabulary = {.include_dirs = include_dirs};
    read_header(&vocabulary, "ecsgen/detail/generated.h", true);
    read_header(&vocabulary, "ecsgen/detail/describe.h", false);
    for (size_t i = 0; i < templates->count; i++) read_file(&vocabulary, templates->items[i], true);
    for (size_t i = 0; i < unit->declarations.count; i++) {
        const Declaration *declaration = unit->declarations.items[i];
        if (!declaration->header->is_listed) continue;
        if (declaration->shape) add_shape(&vocabulary, declaration->shape);
        add_members(&vocabulary, &declaration->members);
    }

    StringList hidden = {0};
    for (size_t i = 0; i < unit->identifiers.count; i++) {
        const Identifier *macro = unit->identifiers.items[i];
        bool is_macro = macro->is_plain_macro || macro->is_users_macro;
        if (!is_macro || !map_get(&vocabulary.words, macro->name) || belongs_to_c(macro->name)) continue;
        LIST_PUSH(hidden, macro->name);
        if (schema->queries.count && macro->is_plain_macro && map_get(&vocabulary.loop_members, macro->name))
            report_warning(
                report, macro->span,
                "the macro '%s' may break the loops of queries, which use that word; rename it, or "
                "#undef it before them",
                macro->name);
    }
    return hidden;
}

void fill_macros(M4 *m4, const Unit *unit, const StringList *hidden) {
    Lines hide = {0}, show = {0}, define = {0}, restore = {0};
    for (size_t i = 0; i < hidden->count; i++) {
        ADD_LINE(&hide, "eg_emit_push_macro", m4_text(m4, hidden->items[i]));
        ADD_LINE(&show, "eg_emit_pop_macro", m4_text(m4, hidden->items[i]));
    }
    for (size_t i = 0; i < unit->feature_macros.count; i++) {
        const char *definition = unit->feature_macros.items[i], *rest = definition;
        const char *name = m4_text(m4, next_word(&rest));
        ADD_LINE(&define, "eg_emit_redefine", name, m4_text(m4, definition));
        ADD_LINE(&restore, "eg_emit_pop_macro", name);
    }
    slot_flag(m4, "HIDES_MACROS", hidden->count > 0);
    slot_lines(m4, "HIDE_MACROS", &hide);
    slot_lines(m4, "SHOW_MACROS", &show);
    slot_flag(m4, "HAS_FEATURES", define.count > 0);
    slot_lines(m4, "DEFINE_FEATURES", &define);
    slot_lines(m4, "RESTORE_FEATURES", &restore);
}

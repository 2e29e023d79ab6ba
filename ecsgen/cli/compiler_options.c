#include "cli/compiler_options.h"

#include <ctype.h>
#include <string.h>

#include "base/os.h"

/* On Windows a backslash is part of a path, unless a quote follows. */
static bool escapes(const char *at, char quote) {
    if (at[0] != '\\' || !at[1] || quote == '\'') return false;
    return at[1] == '"' || (OS_SEPARATOR[0] == '/' && (!quote || at[1] == '\\'));
}

static void add_shell_words(const char *at, StringList *words) {
    while (*(at += strspn(at, " \t"))) {
        Text word = {0};
        for (char quote = 0; *at && (quote || !isblank((unsigned char)*at)); at++) {
            if (escapes(at, quote))
                text_add_char(&word, *++at);
            else if (quote ? *at == quote : *at == '"' || *at == '\'')
                quote = (char)(quote ? 0 : *at);
            else
                text_add_char(&word, *at);
        }
        LIST_PUSH(*words, text_string(&word));
    }
}

/* Takes off what only passes a word on to a part of the compiler. */
static void add_unwrapped(const char *word, StringList *words) {
    if (string_starts_with(word, "-Wp,")) {
        for (const char *comma = strchr(word, ','); comma; comma = strchr(comma + 1, ','))
            LIST_PUSH(*words, string_copy(comma + 1, strcspn(comma + 1, ",")));
    } else if (!string_equal(word, "-Xpreprocessor") && !string_equal(word, "-Xclang")) {
        LIST_PUSH(*words, word);
    }
}

static StringList plain_words(const StringList *options) {
    StringList split = {0}, words = {0};
    for (size_t i = 0; i < options->count; i++) {
        if (string_starts_with(options->items[i], "SHELL:"))
            add_shell_words(options->items[i] + strlen("SHELL:"), &split);
        else
            LIST_PUSH(split, options->items[i]);
    }
    for (size_t i = 0; i < split.count; i++) add_unwrapped(split.items[i], &words);
    return words;
}

/* Options whose value is joined to them, or is the next word. The first that fits counts. */
static const struct {
    const char *spelling, *flag; /* no flag: it is dropped with its value */
} valued[] = {
    {"-D", "-D"},
    {"/D", "-D"},
    {"--define-macro", "-D"},
    {"-U", "-U"},
    {"/U", "-U"},
    {"--undefine-macro", "-U"},
    {"-I", "-I"},
    {"/I", "-I"},
    {"--include-directory", "-I"},
    {"-isystem", "-isystem"},
    {"-imsvc", "-isystem"},
    {"/imsvc", "-isystem"},
    {"-external:I", "-isystem"},
    {"/external:I", "-isystem"},
    {"-iquote", "-iquote"},
    {"-idirafter", "-idirafter"},
    {"-imacros", "-imacros"},
    {"-include-pch", NULL},
    {"-include", "-include"},
    {"--include", "-include"},
    {"/FI", "-include"},
    {"-FI", "-include"},
    {"-isysroot", "-isysroot"},
    {"--sysroot", "--sysroot"},
    {"-Xlinker", NULL},
    {"-Xassembler", NULL},
    {"-mllvm", NULL},
    {"-MF", NULL},
    {"-MT", NULL},
    {"-o", NULL},
};

/* CMake keeps the brackets or quotes around the name of a precompiled header. */
static const char *bare_header(const char *name) {
    size_t size = strlen(name);
    return size > 2 && strchr("<\"", name[0]) ? string_copy(name + 1, size - 2) : name;
}

static bool pick_valued(const StringList *words, size_t *at, StringList *flags) {
    const char *word = words->items[*at];
    for (size_t i = 0; i < COUNT_OF(valued); i++) {
        if (!string_starts_with(word, valued[i].spelling)) continue;
        const char *value = word + strlen(valued[i].spelling), *flag = valued[i].flag;
        if (word[1] == '-' && *value == '=') value++;
        if (!*value && *at + 1 < words->count) value = words->items[++*at];
        if (flag && *value) {
            LIST_PUSH(*flags, flag);
            LIST_PUSH(*flags, string_equal(flag, "-include") ? bare_header(value) : value);
        }
        return true;
    }
    return false;
}

/* A standard of C, as libclang 14 knows it; or NULL. */
static const char *standard_of(const char *word) {
    if (string_starts_with(word, "--std=")) word++;
    if (!string_starts_with(word, "-std=") && !string_starts_with(word + 1, "std:")) return NULL;
    const char *name = word + strlen("-std=");
    bool is_gnu = string_starts_with(name, "gnu");
    if (!is_gnu && *name != 'c') return NULL;
    const char *year = name + (is_gnu ? strlen("gnu") : 1);
    if (string_is_among(year, " 23 2x 2y latest ")) year = "2x";
    return string_is_among(year, " 99 11 17 18 2x ") ? string_format("-std=%s%s", is_gnu ? "gnu" : "c", year)
                                                     : NULL;
}

/* These change the layout of types, or predefine a macro that libraries test. */
static const char plain_flags[] =
    " -m32 -m64 -mx32 -fshort-enums -fshort-wchar -fsigned-char -funsigned-char -fno-signed-char"
    " -fno-unsigned-char -fms-extensions -mms-bitfields -ffast-math -pthread -msse -msse2 -msse3 -mssse3 "
    "-msse4"
    " -msse4.1 -msse4.2 -mavx -mavx2 -mavx512f -mfma -mf16c -msimd128 -march=x86-64-v2"
#ifdef __x86_64__
    " -march=native" /* elsewhere libclang 14 refuses it */
#endif
    " -march=x86-64-v3 -march=x86-64-v4 ";

StringList parser_flags(const StringList *options, const StringList *given) {
    StringList words = plain_words(options), flags = {0};
    const char *standard = NULL;
    for (size_t at = 0; at < words.count; at++) {
        const char *word = words.items[at];
        if (!*word || pick_valued(&words, &at, &flags)) continue;
        if (standard_of(word)) standard = standard_of(word);
        if (string_is_among(word, plain_flags)) LIST_PUSH(flags, word);
        if (string_equal(word, "/J")) LIST_PUSH(flags, "-funsigned-char");
    }
    if (standard) LIST_PUSH(flags, standard);
    /* Strict C would rename members of libc's structs, and with them the fields of saved scenes. */
    if (standard && string_starts_with(standard, "-std=c")) LIST_PUSH(flags, "-D_DEFAULT_SOURCE");
    for (size_t i = 0; i < given->count; i++) LIST_PUSH(flags, given->items[i]);
    return flags;
}

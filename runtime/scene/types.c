/* Finding types by the names that they have and had. */
#include "scene/reader.h"

static int order_names(const char *module, size_t module_length, const char *name, size_t name_length,
                       const eg_known_type *known) {
    if (name_length != known->name_length) return name_length < known->name_length ? -1 : 1;
    if (module_length != known->module_length) return module_length < known->module_length ? -1 : 1;
    int order = memcmp(name, known->name, name_length);
    return order ? order : memcmp(module, known->type->module, module_length);
}

/* A type that has a name comes before one that had it. */
static int compare_known(const void *a, const void *b) {
    const eg_known_type *x = a;
    const eg_known_type *y = b;
    int order = order_names(x->type->module, x->module_length, x->name, x->name_length, y);
    return order ? order : (x->name != x->type->name) - (y->name != y->type->name);
}

static bool add_name(eg_reader *reader, const eg_type *type, const char *name, size_t number) {
    return eg_list_push(reader->job, &reader->known,
                        (eg_known_type){type, name, strlen(type->module), strlen(name), number});
}

bool eg_list_known_types(eg_reader *reader) {
    const eg_type *type = NULL;
    for (size_t number = 0; (type = eg_access_type(reader->side, number)); number++) {
        if (!add_name(reader, type, type->name, number) ||
            !eg_list_push(reader->job, &reader->named_in, NULL))
            return false;
        for (const char *const *was = type->was; was && *was; was++)
            if (!add_name(reader, type, *was, number)) return false;
    }
    eg_list_sort(&reader->known, compare_known);
    return true;
}

const eg_known_type *eg_find_type(const eg_reader *reader, eg_string name) {
    const char *dot = memchr(name.bytes, '.', name.length);
    if (!dot) return NULL;
    size_t module_length = (size_t)(dot - name.bytes);
    const eg_known_type *found = NULL;
    for (size_t low = 0, high = reader->known.count; low < high;) {
        size_t at = low + (high - low) / 2;
        int order = order_names(name.bytes, module_length, dot + 1, name.length - module_length - 1,
                                &reader->known.items[at]);
        if (!order) found = &reader->known.items[at];
        if (order > 0)
            low = at + 1;
        else
            high = at;
    }
    return found;
}

static bool refuse_unknown(eg_reader *reader, const char *at, eg_string name) {
    eg_source *source = &reader->source;
    const char *dot = memchr(name.bytes, '.', name.length);
    eg_string bare = dot ? (eg_string){dot + 1, name.length - (size_t)(dot + 1 - name.bytes)} : name;
    for (size_t i = 0; i < reader->known.count; i++) {
        const eg_known_type *known = &reader->known.items[i];
        if (eg_string_is(bare, known->name))
            return eg_refuse(source, at, "unknown type %s; did you mean \"%s.%s\"?",
                             eg_quote(source, at).text, known->type->module, known->type->name);
    }
    return eg_refuse(source, at,
                     "unknown type %s; register its module, give its new name a `was`, or set skip_unknown",
                     eg_quote(source, at).text);
}

bool eg_read_type(eg_reader *reader, const char *at, eg_role role, const char *owner, const eg_type **type) {
    static const char *const roles[] = {"component or tag", "relation", "resource"};
    eg_source *source = &reader->source;
    eg_string name;
    *type = NULL;
    if (!eg_expect(reader, at, '"', "the name of a type") || !eg_read_string(source, at, &name)) return false;
    const eg_known_type *known = eg_find_type(reader, name);
    bool skips = reader->job->options.skip_unknown;
    if (!known) return skips || refuse_unknown(reader, at, name);
    if (known->type->role != role)
        return skips || eg_refuse(source, at, "%s is a %s, not a %s", known->type->name,
                                  roles[known->type->role], roles[role]);

    if (owner && reader->named_in.items[known->number] == owner)
        return eg_refuse(source, at, "%s is given twice", known->type->name);
    if (owner) reader->named_in.items[known->number] = owner;
    if (!(known->type->options & EG_OPTION_TRANSIENT)) *type = known->type;
    return true;
}

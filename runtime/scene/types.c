/* Finding types by the names that they have and had. */
#include "scene/reader.h"

static int order_strings(eg_string a, eg_string b) {
    return a.length != b.length ? (a.length < b.length ? -1 : 1) : memcmp(a.bytes, b.bytes, a.length);
}

static int order_names(const eg_known_type *a, const eg_known_type *b) {
    int order = order_strings(a->name, b->name);
    return order ? order : order_strings(a->module, b->module);
}

/* A type that has a name comes before one that had it. */
static int compare_known(const void *a, const void *b) {
    const eg_known_type *x = a;
    const eg_known_type *y = b;
    int order = order_names(x, y);
    return order ? order : x->is_old - y->is_old;
}

/* "module.Name", or "Name" within `module`. */
static eg_known_type split(eg_string name, const char *module) {
    const char *dot = memchr(name.bytes, '.', name.length);
    if (!dot) return (eg_known_type){.module = eg_string_of(module), .name = name};
    size_t length = (size_t)(dot - name.bytes);
    return (eg_known_type){.module = {name.bytes, length}, .name = {dot + 1, name.length - length - 1}};
}

static bool add_name(eg_reader *reader, const eg_type *type, const char *name, size_t number) {
    eg_known_type known = split(eg_string_of(name), type->module);
    return eg_list_push(reader->job, &reader->known,
                        (eg_known_type){type, known.module, known.name, number, name != type->name});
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
    eg_known_type wanted = split(name, "");
    const eg_known_type *found = NULL;
    for (size_t low = 0, high = reader->known.count; low < high;) {
        size_t at = low + (high - low) / 2;
        int order = order_names(&wanted, &reader->known.items[at]);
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
    eg_string bare = split(name, "").name;
    for (size_t i = 0; i < reader->known.count; i++) {
        const eg_known_type *known = &reader->known.items[i];
        if (!order_strings(bare, known->name))
            return eg_refuse(source, at, "unknown type %s; did you mean \"%s.%s\"?",
                             eg_quote(source, at).text, known->type->module, known->type->name);
    }
    return eg_refuse(source, at,
                     "unknown type %s; register its module, give its new name a `was`, or set skip_unknown",
                     eg_quote(source, at).text);
}

bool eg_read_type(eg_reader *reader, const char *at, eg_role role, const char *owner, const eg_type **type) {
    static const char *const roles[] = {"component or tag", "relation", "resource", "message"};
    eg_source *source = &reader->source;
    eg_string name;
    *type = NULL;
    if (!eg_expect(source, at, '"', "the name of a type") || !eg_read_string(source, at, &name)) return false;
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

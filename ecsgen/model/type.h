/* Modules, and the types and bundles that they declare. */
#ifndef ECSGEN_MODEL_TYPE_H
#define ECSGEN_MODEL_TYPE_H

#include <stdbool.h>

#include "base/map.h"
#include "base/memory.h"
#include "base/source.h"
#include "model/shape.h"

/* Whether a module's headers include its NAME.ecs.h, and where. */
typedef struct {
    enum {
        OUTPUT_NOT_INCLUDED,
        OUTPUT_AFTER_TYPES, /* so the header may go on to use it */
        OUTPUT_BEFORE_TYPES
    } place;
    size_t header; /* OUTPUT_BEFORE_TYPES: the first listed header that does so */
} OwnOutput;

typedef struct {
    const char *name; /* a C identifier; its generated header is NAME.ecs.h */
    bool is_own;      /* the one being generated */
    bool is_listed;   /* the own one; under --explain, each that has a header on the command line */
    /* What goes between the quotes of an #include. The own module: the listed headers, in order. Another
     * module: its annotated headers, which the own module's headers already include. */
    StringList headers;
    OwnOutput own_output;
    bool needs_libc_extensions; /* its types may have members that strict C renames, as tm_zone */
    Map declarations;           /* by name */
} Module;

typedef enum { TYPE_COMPONENT, TYPE_TAG, TYPE_RELATION, TYPE_RESOURCE, TYPE_MESSAGE } TypeKind;

/* from(OldStruct, fn) */
typedef struct {
    const char *name, *spelling; /* "Old"; and in C, "Old" or "struct Old" */
    const char *canonical;       /* as TypeUse.canonical */
    const Shape *shape;          /* NULL if the parser has refused it */
    const char *function;
    Span span;
} OlderForm;

typedef LIST(OlderForm) OlderFormList;

typedef struct Type Type;
typedef LIST(Type *) TypeList;

struct Type {
    TypeKind kind;
    const char *name;     /* "Position": the prefix of its calls, and with the module its identity */
    const char *spelling; /* in C: "Position" or "struct Position"; NULL without data */
    const Shape *shape;   /* NULL without data: a tag, or a relation from EG_RELATION_TAG */
    const Module *module;
    /* The user's comment without its markers: lines of valid UTF-8 joined by '\n', or NULL. It is safe inside
     * a block comment: it neither opens nor closes one,
     * and has no trigraph and no backslash at a line's end. */
    const char *doc;
    Span span;    /* its name */
    size_t index; /* in Schema.types */

    TypeList required; /* as written in requires(...): components and tags */
    TypeList closure;  /* all that it requires, however indirectly: each once, and never itself */

    const char *default_text; /* the X of default(X), on one line, to go in braces; NULL: all zeros */
    const char *drop, *copy;  /* declared functions of the right type, or NULL */
    const char *keep;         /* a message: its frames, as a number or the name of a constant */
    StringList was;           /* its names in older scenes: "Old" or "module.Old" */
    OlderFormList older_forms;
    bool toggle, sparse, transient;
    bool tracked;
    const Field *key; /* EG_KEY, or NULL */
    bool shared;
    bool is_const, is_volatile; /* the C type is */
    bool lacks_default_call; /* a relation or a resource whose NAME_default the headers declare themselves */

    /* Relations. `tree` sets `exclusive` and `acyclic` too. */
    bool symmetric, exclusive, acyclic, tree, cascade, fragmenting, inherits;
};

typedef struct {
    const char *path; /* its designator: "pos", or "body.pos" where `body` is a bundle within the bundle */
    Type *type;       /* a component */
    Span span;
} BundleMember;

/* No type stands twice among `members`, `has` and `implied` together. */
typedef struct {
    const char *name, *spelling, *doc; /* as a Type's */
    const Module *module;
    Span span;
    LIST(BundleMember) members; /* at least one */
    TypeList has;               /* `has T`: tags, and components that get their default */
    TypeList implied;           /* what those require besides */
} Bundle;

/* "component", "tag", "relation", "resource" or "message". */
const char *type_kind_name(TypeKind kind);

/* The options that are set, of those without arguments. */
StringList type_flag_names(const Type *type);
bool type_list_holds(const TypeList *list, const Type *type);

/* "module.Name". The short one leaves out the own module. */
const char *qualified_name(const Module *module, const char *name);
const char *short_name(const Module *module, const char *name);

#endif

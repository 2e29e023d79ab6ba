/* What the headers say, before any name is looked up: the parser's result and the resolver's input. */
#ifndef ECSGEN_MODEL_DECLARATION_H
#define ECSGEN_MODEL_DECLARATION_H

#include <stdbool.h>

#include "base/map.h"
#include "model/type.h"

typedef enum {
    ANNOTATION_MODULE,
    ANNOTATION_COMPONENT,
    ANNOTATION_TAG,
    ANNOTATION_RELATION,
    ANNOTATION_RELATION_TAG,
    ANNOTATION_RESOURCE,
    ANNOTATION_MESSAGE,
    ANNOTATION_BUNDLE,
    ANNOTATION_QUERY,
    ANNOTATION_SYSTEM,
    ANNOTATION_KIND_COUNT
} AnnotationKind;

typedef struct {
    AnnotationKind kind;
    const char *text; /* its arguments, as the preprocessor spells them: one line, no comments */
    Span span;        /* the macro's name in the header: ours, or that of the user's wrapper */
    Span wrapper;     /* the wrapper's definition, if there is one */
} Annotation;

/* "EG_COMPONENT" and so on. */
const char *annotation_macro(AnnotationKind kind);

/* Whether it names what it declares, and stands before nothing. */
bool annotation_stands_alone(AnnotationKind kind);

/* A C type where it is used. Two typedefs of one type are two components, so it goes by names. */
typedef struct TypeUse {
    StringList names;      /* outermost first: "Place", "Position", "struct Position" */
    const char *canonical; /* without typedefs or const; equal for types that C takes to be the same */
    bool is_const, is_volatile, is_entity, is_struct;
    const struct TypeUse *pointee; /* NULL unless it is a pointer */
} TypeUse;

/* A field of a query or a bundle. */
typedef struct Member Member;
typedef LIST(Member) MemberList;

struct Member {
    const char *name; /* NULL if it has none */
    TypeUse type;
    bool optional, is_bit_field;
    MemberList members; /* of a struct; these have none of their own */
    Span span, type_span;
};

typedef struct {
    bool returns_void, returns_bool, is_variadic;
    LIST(TypeUse) parameters;
} Signature;

/* Any name that the headers declare at file scope, macros included. */
typedef struct {
    const char *name;
    Span span;
    bool is_plain_macro;        /* one without parameters */
    bool is_users_macro;        /* one with or without, from outside the system headers */
    const Signature *signature; /* NULL unless it is a function */
    bool is_static_prototype;   /* a static function that the headers do not define */
    bool is_static, has_storage_class;
} Identifier;

/* A file that is listed, or has an annotation. */
typedef struct {
    const char *path;
    const char *include; /* what goes between the quotes of an #include */
    bool is_listed;
    const char *module; /* from EG_MODULE, or NULL */
    Span module_span;
} Header;

typedef enum {
    DEFAULT_RETURNED, /* by a function, and so through the stack */
    DEFAULT_CONSTANT, /* copied from a constant */
    DEFAULT_ASSIGNED  /* zeros, and then `assignments` */
} DefaultForm;

/* What the X of default(X) is. */
typedef struct {
    bool is_whole; /* an expression of the type itself; otherwise it goes in braces */
    DefaultForm form;
    StringList assignments; /* "a.b = 1" */
} DefaultValue;

/* A condition that failed for the parser. If it holds for the compiler, the two see different schemas. */
typedef struct {
    const char *condition; /* for an #if after the headers */
    const char *owner;     /* the declaration in whose type it stands; NULL outside any */
    bool is_counted;       /* it is in a struct for which shape_can_be_counted, and has no id or annotation */
} Conditional;

/* An annotation other than EG_MODULE, and what it stands before. */
typedef struct {
    Annotation annotation;
    const Header *header;
    const char *name, *doc;
    Span span;                /* of the name */
    const char *spelling;     /* "Position" or "struct Position"; NULL unless it is a C type */
    const char *tag_spelling; /* "struct Position" for a typedef that is that struct's own; else NULL */
    TypeUse type;
    const Shape *shape;         /* components, relations, resources and messages */
    OlderFormList older_forms;  /* one for each from(...), as yet without its function */
    MemberList members;         /* queries and bundles */
    bool is_faulty;             /* the parser has reported it; only its name may be relied on */
    DefaultValue default_value; /* in a listed header */
} Declaration;

/* All the headers of one run, and all that they include. */
typedef struct {
    const char *module;
    bool lists_other_modules; /* a listed header may say EG_MODULE of another, as under --explain */
    LIST(Header *) headers;   /* the listed ones first */
    LIST(Declaration *) declarations;
    LIST(Identifier *) identifiers;
    Map identifiers_by_name;
    OwnOutput own_output;
    bool describes_system_types; /* some shape is that of a struct from a system header */
    bool has_libc_extensions;    /* _DEFAULT_SOURCE is defined */
    StringList files;            /* every file that was read, each once, as an absolute path */
    StringList feature_macros;   /* "_GNU_SOURCE 1": those that the headers define before any system header */
    LIST(Conditional) conditionals;
} Unit;

/* Whether the headers define a macro of this name, without parameters. */
bool unit_has_macro(const Unit *unit, const char *name);

#endif

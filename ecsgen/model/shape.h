/* The tree of a C type's fields, for reflection.
 *
 * It gives names and kinds, not places: generated code asks its own compiler, through offsetof and sizeof
 * with member designators, because flags and targets change the numbers. A struct, union or enum that is used
 * twice has one Shape. Only `owned` can lead in a circle. */
#ifndef ECSGEN_MODEL_SHAPE_H
#define ECSGEN_MODEL_SHAPE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/memory.h"
#include "base/source.h"
#include "base/suggest.h"

typedef enum {
    SHAPE_BOOL,
    SHAPE_CHAR,     /* plain char only; an array of it is a string */
    SHAPE_SIGNED,   /* 1 to 8 bytes; signed char too */
    SHAPE_UNSIGNED, /* 1 to 8 bytes; unsigned char too */
    SHAPE_FLOAT,
    SHAPE_DOUBLE,
    SHAPE_LONG_DOUBLE,
    SHAPE_ENUM,
    SHAPE_ENTITY, /* eg_entity, or a typedef of it */
    SHAPE_POINTER,
    SHAPE_FUNCTION_POINTER,
    SHAPE_ARRAY,
    SHAPE_STRUCT,
    SHAPE_UNION,
    SHAPE_BYTES /* all else: SIMD vectors, _Complex, __int128, the compiler's own structs */
} ShapeKind;

typedef struct Shape Shape;

typedef struct {
    const char *name; /* the enum constant */
    int64_t value;    /* the bits of a uint64_t, if the enum is not signed */
    StringList was;   /* EG_WAS: its names in older scenes */
    Span span;
} Enumerator;

/* An argument of a field's annotation. */
typedef struct {
    const char *text; /* NULL if there is none */
    Span span;
} Argument;

/* Unnamed bit-fields and arrays of length 0 hold nothing, and are left out. */
typedef struct {
    const char *name; /* NULL for an anonymous struct or union, whose fields are designated as its parent's */
    const Shape *shape;
    unsigned bit_width;   /* 0 unless it is a bit-field, which has no offsetof or sizeof */
    const char *bit_type; /* the declared type of a bit-field, in C */
    bool is_const;        /* it cannot be assigned to */
    bool is_key;          /* EG_KEY */
    const char *key_type; /* its type in C, if it is a key that has a name and is no array */
    bool transient;       /* EG_TRANSIENT */
    StringList was;       /* EG_WAS: its names in older scenes */
    Argument selector;    /* EG_SWITCH, EG_COUNT: the name of another field */
    LIST(Argument) cases; /* EG_CASE: constant expressions */
    bool is_count;        /* some EG_COUNT names it */
    const char *doc;      /* as Type.doc */
    Span span;
} Field;

struct Shape {
    ShapeKind kind;
    size_t size;     /* as libclang saw it: for decisions and --json, never for generated code */
    bool has_entity; /* it is an eg_entity, or holds one */
    /* It is or holds what a plain 0 may not initialize: an atomic, SHAPE_BYTES, or a member of size 0. */
    bool is_irregular;
    Span extent; /* of a struct, union or enum; nowhere for one in a system header */

    /* SHAPE_ENUM */
    bool is_signed;
    LIST(Enumerator) enumerators;

    /* SHAPE_ARRAY. The element of int[2][3] is int[3]. */
    const Shape *element;
    size_t length;

    /* SHAPE_POINTER with EG_TEXT or EG_COUNT: one element of what it points to */
    const Shape *owned;

    /* SHAPE_STRUCT and SHAPE_UNION */
    LIST(Field) fields;    /* in declared order */
    const char *spelling;  /* "Point" or "struct Point"; NULL if C has no name for it */
    size_t used_size;      /* up to the end of the last member that has a sizeof */
    bool has_natural_size; /* the types of its members alone give its size and alignment */

    /* SHAPE_UNION: the first member that fills it, or NULL */
    const Field *filling_field;
};

/* The element of an array, or what a pointer owns; else NULL. */
const Shape *shape_inner(const Shape *shape);

/* What is left after every array and owning pointer is looked through. */
const Shape *shape_innermost(const Shape *shape);

/* Whether it is a struct whose members a compiler can be made to count. */
bool shape_can_be_counted(const Shape *shape);

/* Whether it is a union, or has an anonymous one. */
bool shape_has_overlaps(const Shape *shape);

/* "bool", "long double", "function pointer" and so on. */
const char *shape_kind_name(ShapeKind kind);

/* A field of a struct or union, or of its anonymous members; or NULL. */
Field *shape_field_named(const Shape *record, const char *name);

/* Offers the names that shape_field_named would find. */
void shape_offer_fields(const Shape *record, Suggestion *suggestion);

/* Whether it is a union whose members have EG_CASE. */
bool shape_is_tagged(const Shape *shape);

#endif

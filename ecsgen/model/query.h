/* A query: a struct that is one row, and clauses over its subjects.
 *
 * A query of resources alone has no subject, and one row. */
#ifndef ECSGEN_MODEL_QUERY_H
#define ECSGEN_MODEL_QUERY_H

#include <stdbool.h>

#include "model/type.h"

enum { QUERY_MAX_SUBJECTS = 16, QUERY_MAX_FIELDS = 100, QUERY_MAX_CLAUSES = 100 };

/* Subjects and clauses are named by their index in the query, or by one of these. */
enum {
    NO_INDEX = -1,
    ANY_SUBJECT = -2 /* the word `any` */
};

/* A variable of the query, and so a pin. At least one of the three roles is set; they combine, as in
 * `a kind b, kind has Hostile`. */
typedef struct {
    const char *name;
    bool is_entity;        /* it has pointer fields, or is the a or b of a clause */
    bool is_tag;           /* an eg_entity field that is the T of `has` or `lacks` */
    bool is_relation_kind; /* an eg_entity field that is the R of a pair clause */
    bool may_be_inactive;
    bool in_row;                  /* false if it stands in clauses alone */
    const char *id_path;          /* where the row holds its id: "self", "wheel.id"; NULL if nowhere */
    const char *pin, *pin_in_cxx; /* in the own module: its name, with a `_` after a keyword or a macro */
    Span span;
} Subject;

typedef enum {
    ROW_ID,        /* eg_entity: the id of `subject` */
    ROW_COMPONENT, /* T *: `subject` has T, unless it is optional. No `has` clause repeats that. */
    ROW_RESOURCE,  /* T * */
    ROW_PAIR       /* R *: the data of the pair that `clause` matched; NULL where a `maybe` matched none */
} RowFieldKind;

/* Every field of the row is listed, in declared order, with subjects' structs flattened. */
typedef struct {
    RowFieldKind kind;
    const char *name; /* "pos" */
    const char *path; /* "pos" or "wheel.pos" */
    Type *type;       /* NULL for ROW_ID */
    int subject;      /* NO_INDEX for ROW_RESOURCE and ROW_PAIR */
    int clause;       /* ROW_PAIR: a CLAUSE_PAIR with REACH_DIRECT and two subjects; else NO_INDEX */
    bool is_const;    /* only read */
    bool optional;    /* EG_OPTIONAL; only ever set on ROW_COMPONENT */
    bool inherited;   /* a const pointer to a shared component, which the subject need not have itself */
    Span span;
} RowField;

/* The T or R of a clause: a declared type, or else an eg_entity field. */
typedef struct {
    Type *type;  /* NULL for a field */
    int subject; /* NO_INDEX for a type */
    Span span;
} Term;

typedef enum {
    CLAUSE_HAS,      /* from has terms[0] or terms[1] ...: components, tags, tag fields */
    CLAUSE_LACKS,    /* from lacks terms[0], the only term */
    CLAUSE_CHANGED,  /* from changed terms[0] or ...: components, tags, relations; never fields */
    CLAUSE_PAIR,     /* from [maybe] relation [nearest | deep] to */
    CLAUSE_NOT_PAIR, /* from not relation to */
    CLAUSE_DISTINCT  /* from is not to */
} ClauseKind;

typedef enum {
    REACH_DIRECT,
    REACH_NEAREST, /* a declared tree relation */
    REACH_DEEP     /* a declared acyclic relation; never with `maybe` */
} Reach;

typedef struct {
    ClauseKind kind;
    /* In a pair clause one of the two may be ANY_SUBJECT, but not with `maybe`, `nearest` or `deep`, and they
     * may be the same subject. `to` is NO_INDEX for has, lacks and changed. */
    int from, to;
    LIST(Term) terms; /* has, lacks, changed */
    Term relation;    /* pair clauses */
    Reach reach;
    bool maybe;       /* `to` is empty where nothing matches */
    const char *text; /* as written, for comments and messages: "wheel PartOf car" */
    Span span;
} Clause;

/* A key of `order by`. */
typedef struct {
    const RowField *field;
    const char *members; /* within what the field points to: ".size.x", "[2]" or "" */
    const Shape *shape;  /* of a number or an enum */
    const char *text;    /* "car.vel.x" */
    bool descending;
} SortKey;

typedef enum { ORDER_ANY, ORDER_PARENTS_FIRST, ORDER_CHILDREN_FIRST } Order;
typedef enum { WAYS_UNSAID, WAYS_ONCE, WAYS_BOTH } Ways;

typedef struct {
    const char *name, *spelling, *doc; /* as a Type's */
    const char *text;                  /* the arguments of EG_QUERY, on one line */
    const Module *module;
    Span span;

    /* `self` if there is one, then those in the row as declared, then those in clauses alone. */
    LIST(Subject) subjects;
    bool has_self;     /* subjects[0] is `self` */
    int first_subject; /* the one that Q_get takes: the first that is an entity; else NO_INDEX */

    LIST(RowField) fields;
    Type *is_a; /* the relation that its inherited pointers read, if it has any and the module knows it */
    LIST(Clause) clauses; /* as written, without the words for `order` and `ways` */

    /* Rows come in the order of `order_subject` along the tree relation of `order_clause`. That is the first
     * CLAUSE_PAIR with a tree relation, or failing that the first CLAUSE_NOT_PAIR; the subject is its `from`,
     * or its `to` if `from` is `any`. Both are NO_INDEX with ORDER_ANY. */
    Order order;
    int order_clause, order_subject;

    LIST(SortKey) keys; /* only with ORDER_ANY */
    Span order_span;    /* of `order by` */

    /* The first CLAUSE_PAIR with a symmetric relation and no `any`; NO_INDEX just if WAYS_UNSAID. */
    Ways ways;
    int ways_clause;

    bool watched; /* it has Q_entered and Q_left */
} Query;

/* "any" for ANY_SUBJECT. */
const char *subject_name(const Query *query, int subject);
const char *term_name(const Query *query, const Term *term);

/* As a query says them; NULL where it says nothing. */
const char *order_words(Order order);
const char *ways_words(Ways ways);

/* The types that it writes; or those that it only reads, or names in a clause. Each comes once. */
TypeList query_types(const Query *query, bool written);

/* Whether it is a pair clause that every row satisfies: neither `not` nor `maybe`. */
bool clause_needs_pair(const Clause *clause);

/* Whether it has a subject at each end, and so no `any`. */
bool clause_joins_subjects(const Clause *clause);

/* Whether it can be settled by looking at one subject alone. The others are a single pair's, or a join's. */
bool clause_is_test(const Clause *clause);

bool query_has_maybe(const Query *query);

/* Whether its only subject is `self`, so that without `order by` it has Q_batches. */
bool query_is_of_self_alone(const Query *query);

/* Numbers the groups of subjects that positive pair clauses and tag fields tie together, from 0, and returns
 * how many there are. More than one is a cross product. */
int query_groups(const Query *query, int group_of[QUERY_MAX_SUBJECTS]);

#endif

/* The annotations that ecsgen reads, and the few types that annotated headers use.
 *
 * To a compiler the annotations are nothing, so an annotated header needs no generated file. */
#ifndef ECSGEN_SCHEMA_H
#define ECSGEN_SCHEMA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* An index and a generation. Types have ids of the same kind. */
typedef uint64_t eg_entity;

/* No entity: it matches nothing. */
#define EG_NONE UINT64_C(0)

/* The wildcard: it matches every entity. */
#define EG_ANY UINT64_MAX

/* Entities, their components and their pairs. */
typedef struct eg_world eg_world;

/* The part of its first query that one call of a `parallel` system covers. */
typedef struct {
    uint32_t index, count;
} eg_share;

#ifndef ECSGEN_PARSING

/* EG_MODULE(name); says which module this header belongs to. */
#define EG_MODULE(...) struct eg_unused

/* Before a typedef or a struct: a value that an entity may have.
 * Options: requires(A, B), default(initializer), toggle, sparse, tracked, drop(fn), copy(fn), was(OldName),
 * transient, skip(field, inner.field), from(OldStruct, fn). */
#define EG_COMPONENT(...)

/* EG_TAG(Name, options); declares a component without data. Options: requires, toggle, sparse, was,
 * transient. */
#define EG_TAG(...) struct eg_unused

/* Before a typedef or a struct: the data of a pair of entities. Options: symmetric, exclusive, acyclic,
 * tree, cascade, fragmenting, requires, default, drop, copy, was, transient, skip, from. */
#define EG_RELATION(...)

/* EG_RELATION_TAG(Name, options); declares a relation without data. */
#define EG_RELATION_TAG(...) struct eg_unused

/* Before a typedef or a struct: one value a world. Options: default, drop, copy, was, transient, skip, from.
 */
#define EG_RESOURCE(...)

/* Before a typedef or a struct: a message that systems send and receive. Option: keep(frames). */
#define EG_MESSAGE(...)

/* Before a struct of component values that are added together. `has Tag` adds a tag as well. */
#define EG_BUNDLE(...)

/* Before the struct that is one row of the query. The arguments are its clauses. */
#define EG_QUERY(...)

/* Before `void fn(eg_world *)`, or `void fn(eg_world *, eg_share)` if it is parallel. Options: uses(Query),
 * reads(T), writes(T), after(fn), before(fn), in(schedule), when(fn), parallel, main_thread, creates. */
#define EG_SYSTEM(...)

/* Before a pointer in a query: NULL where the component is absent. */
#define EG_OPTIONAL

/* Before a field: it is neither saved nor hashed. */
#define EG_TRANSIENT

/* Before one field of a component: T_find and T_each_with look entities up by it. */
#define EG_KEY

/* Before a field, or after the name of an enum's value: the name that it has in older scenes. */
#define EG_WAS(...)

/* Before a `char *`: the value owns this text, which is saved, and loaded into memory from malloc. */
#define EG_TEXT

/* Before a pointer: likewise an array, whose length is in the field that it names. */
#define EG_COUNT(...)

/* Before a union: the field that tells which member is live. */
#define EG_SWITCH(...)

/* Before each member of such a union: the values of that field for which it is. */
#define EG_CASE(...)

#else /* Internal: what the generator sees. */

/* An attribute in front of `struct X {...};` is lost, so each annotation is a declaration of its own. Each
 * macro applies # itself, because passing the arguments on would expand the macros among them. */
#define EG_DETAIL_JOIN(a, b) a##b
#define EG_DETAIL_NAME(n) EG_DETAIL_JOIN(eg_detail_mark_, n)
#define EG_DETAIL_NOTE(text) __attribute__((annotate("ecsgen:" text)))
#define EG_DETAIL_MARK(text) extern int EG_DETAIL_NAME(__COUNTER__) EG_DETAIL_NOTE(text)

#define EG_MODULE(...) EG_DETAIL_MARK("EG_MODULE:" #__VA_ARGS__)
#define EG_COMPONENT(...) EG_DETAIL_MARK("EG_COMPONENT:" #__VA_ARGS__);
#define EG_TAG(...) EG_DETAIL_MARK("EG_TAG:" #__VA_ARGS__)
#define EG_RELATION(...) EG_DETAIL_MARK("EG_RELATION:" #__VA_ARGS__);
#define EG_RELATION_TAG(...) EG_DETAIL_MARK("EG_RELATION_TAG:" #__VA_ARGS__)
#define EG_RESOURCE(...) EG_DETAIL_MARK("EG_RESOURCE:" #__VA_ARGS__);
#define EG_MESSAGE(...) EG_DETAIL_MARK("EG_MESSAGE:" #__VA_ARGS__);
#define EG_BUNDLE(...) EG_DETAIL_MARK("EG_BUNDLE:" #__VA_ARGS__);
#define EG_QUERY(...) EG_DETAIL_MARK("EG_QUERY:" #__VA_ARGS__);
#define EG_SYSTEM(...) EG_DETAIL_MARK("EG_SYSTEM:" #__VA_ARGS__);
#define EG_OPTIONAL EG_DETAIL_NOTE("EG_OPTIONAL:")
#define EG_KEY EG_DETAIL_NOTE("EG_KEY:")
#define EG_TRANSIENT EG_DETAIL_NOTE("EG_TRANSIENT:")
#define EG_WAS(...) EG_DETAIL_NOTE("EG_WAS:" #__VA_ARGS__)
#define EG_TEXT EG_DETAIL_NOTE("EG_TEXT:")
#define EG_COUNT(...) EG_DETAIL_NOTE("EG_COUNT:" #__VA_ARGS__)
#define EG_SWITCH(...) EG_DETAIL_NOTE("EG_SWITCH:" #__VA_ARGS__)
#define EG_CASE(...) EG_DETAIL_NOTE("EG_CASE:" #__VA_ARGS__)

#endif
#endif

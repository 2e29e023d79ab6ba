/* The code of each kind of declaration. A `declare_` function writes to the header, and a `define_` function
 * to the source file. */
#ifndef ECSGEN_EMIT_CODE_DECLARATIONS_H
#define ECSGEN_EMIT_CODE_DECLARATIONS_H

#include "emit/code/fields.h"
#include "emit/code/layout.h"
#include "emit/code/script.h"

void declare_type(M4 *m4, const Type *type);
void define_type(M4 *m4, Reflection *reflection, const Type *type);

/* Parts of those two, for a component with a key. */
void declare_key(M4 *m4, const Type *type, const Names *names);
void define_key(M4 *m4, const Type *type, const Names *names);

void declare_bundle(M4 *m4, const Bundle *bundle);
void define_bundle(M4 *m4, const Bundle *bundle);

void declare_query(M4 *m4, const QueryLayout *layout);
void define_query(M4 *m4, const QueryLayout *layout);

/* The iterator of a query, and its batches: parts of declare_query. */
void declare_rows(M4 *m4, const QueryLayout *layout, const Names *names);
void declare_batches(M4 *m4, const QueryLayout *layout, const Names *names);

/* The plans of a query: part of define_query. */
void define_join(M4 *m4, const QueryLayout *layout, const Names *names);

/* Those of the own module. Returns how many there are. */
size_t define_systems(M4 *m4, const Schema *schema);

/* Fills the slots with which the header includes the annotated ones. */
void fill_includes(M4 *m4, const Schema *schema);

/* What stops the build where the compiler does not see what the parser saw. The first tests the user's
 * macros. */
void write_conditional_checks(M4 *m4, const Unit *unit);
void write_proofs(M4 *m4, const Schema *schema);

#endif

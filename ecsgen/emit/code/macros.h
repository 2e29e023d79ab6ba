/* The user's macros that would change generated code, which therefore hides them with #pragma push_macro. */
#ifndef ECSGEN_EMIT_CODE_MACROS_H
#define ECSGEN_EMIT_CODE_MACROS_H

#include "emit/code/script.h"

/* Those named like a word of the templates or of the runtime's headers, or like a member or an enum constant
 * of the module's types. Warns of one that would break a loop, which expands in the user's code.
 */
StringList colliding_macros(const Schema *schema, const StringList *templates, const StringList *include_dirs,
                            Report *report);

/* Fills the slots HIDE_MACROS and SHOW_MACROS, and DEFINE_FEATURES and RESTORE_FEATURES. */
void fill_macros(M4 *m4, const Unit *unit, const StringList *hidden);

#endif

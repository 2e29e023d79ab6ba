m4_dnl What all templates share.
m4_dnl
m4_dnl ecsgen/emit/code/ decides, and calls these macros; they only spell. A macro for a declaration takes
m4_dnl   $1  its name              Position
m4_dnl   $2  its C type            Position, or struct Position; empty without data
m4_dnl   $3  its descriptor        ecsgen_type_game_Position
m4_dnl   $4  its name in a module  game_Position
m4_dnl and reads the rest from slots: words in capitals, which are defined anew for each declaration. A slot that
m4_dnl stands alone at the start of a line is a list, and gives any number of whole lines. Every declaration has the
m4_dnl slot FINGERPRINT.
m4_dnl
m4_dnl A line that ends in an open parenthesis is joined to the next one where both fit, so break those that long
m4_dnl names could stretch.
m4_dnl
m4_dnl The user's text is a placeholder such as @17@ here, and goes in after m4 has run.

m4_dnl eg_emit_if(CONDITION, LINES): the lines, unless the condition is empty. It stands alone on its line.
m4_define(«eg_emit_if», «m4_ifelse(«$1», «», «m4_dnl», «$2»)»)

m4_dnl eg_emit_either(CONDITION, TEXT, OTHER): within a line, the text, or the other if the condition is empty.
m4_define(«eg_emit_either», «m4_ifelse(«$1», «», «$3», «$2»)«»»)

m4_dnl eg_emit_doc: the user's comment, as the last paragraph of one of ours. It follows a full stop.
m4_define(«eg_emit_doc», «eg_emit_either(DOC, «
 *
 * DOC»)»)

m4_dnl eg_emit_heading(NAME, KIND): opens the code of one declaration.
m4_define(«eg_emit_heading», «
/* ---- $1: $2 ---- */
»)

m4_dnl eg_emit_extern(NAME, C_TYPE, DESCRIPTOR): opens the implementation of one declaration.
m4_define(«eg_emit_extern», «eg_emit_internal(«
/* ---- $1 ---- */

EG_API extern const $2 $3;
»)»)

m4_dnl The header has two parts: the interface, and then its implementation. A macro for the header writes to the
m4_dnl first, and eg_emit_internal(LINES) moves lines to the second.
m4_define(«eg_emit_internal», «m4_divert(1)$1«»m4_divert(0)»)

m4_dnl eg_emit_function(SIGNATURE, BODY): a prototype in the interface, and the definition in the implementation.
m4_define(«eg_emit_function», «static inline $1;eg_emit_internal(«
static inline $1 {$2}
»)»)

m4_dnl eg_emit_line(TEXT)
m4_define(«eg_emit_line», «$1
»)

m4_dnl eg_emit_names(NAMES): a list of quoted strings, ended by NULL.
m4_define(«eg_emit_names», «(const char *const[]){$1, NULL}»)

m4_dnl eg_emit_address(INDENT, DESCRIPTOR): one line in a list of descriptors.
m4_define(«eg_emit_address», «$1&$2,
»)

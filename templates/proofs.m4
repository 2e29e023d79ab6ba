m4_dnl What stops the build where the compiler does not see what the generator saw.

m4_dnl eg_emit_proof(NAME). Slot: CLAIMS, each a call of eg_emit_claim(JOINT, CLAIM).
m4_define(«eg_emit_proof», «
EG_PROVE("$1",m4_dnl
CLAIMS
);
»)
m4_define(«eg_emit_claim», «eg_emit_either($1, « &&»)
    $2»)

m4_dnl eg_emit_conditional_check(CONDITION, OWNER, IS_COUNTED). OWNER is empty outside a type.
m4_define(«eg_emit_conditional_check», «
#if eg_emit_either($3, «!defined EG_GNU_COMPILER && »)$1
#error "eg_emit_either($2, «$2», «An annotation or a typedef») has an #if that ecsgen decided otherwise; m4_dnl
give ecsgen the same flags as the compiler"
#endif
»)

#include "model/declaration.h"

const char *annotation_macro(AnnotationKind kind) {
    static const char *const macros[ANNOTATION_KIND_COUNT] = {
        "EG_MODULE",   "EG_COMPONENT", "EG_TAG",    "EG_RELATION", "EG_RELATION_TAG",
        "EG_RESOURCE", "EG_MESSAGE",   "EG_BUNDLE", "EG_QUERY",    "EG_SYSTEM"};
    return macros[kind];
}

bool annotation_stands_alone(AnnotationKind kind) {
    return kind == ANNOTATION_MODULE || kind == ANNOTATION_TAG || kind == ANNOTATION_RELATION_TAG;
}

bool unit_has_macro(const Unit *unit, const char *name) {
    const Identifier *identifier = map_get(&unit->identifiers_by_name, name);
    return identifier && identifier->is_plain_macro;
}

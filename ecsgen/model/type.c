#include "model/type.h"

#include "base/text.h"

const char *type_kind_name(TypeKind kind) {
    static const char *const names[] = {"component", "tag", "relation", "resource", "message"};
    return names[kind];
}

StringList type_flag_names(const Type *type) {
    StringList names = {0};
    if (type->symmetric) LIST_PUSH(names, "symmetric");
    if (type->tree) LIST_PUSH(names, "tree");
    if (type->exclusive) LIST_PUSH(names, "exclusive");
    if (type->acyclic) LIST_PUSH(names, "acyclic");
    if (type->cascade) LIST_PUSH(names, "cascade");
    if (type->fragmenting) LIST_PUSH(names, "fragmenting");
    if (type->inherits) LIST_PUSH(names, "inherits");
    if (type->shared) LIST_PUSH(names, "shared");
    if (type->toggle) LIST_PUSH(names, "toggle");
    if (type->tracked) LIST_PUSH(names, "tracked");
    if (type->sparse) LIST_PUSH(names, "sparse");
    if (type->transient) LIST_PUSH(names, "transient");
    return names;
}

bool type_list_holds(const TypeList *list, const Type *type) {
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == type) return true;
    return false;
}

const char *qualified_name(const Module *module, const char *name) {
    return string_format("%s.%s", module->name, name);
}

const char *short_name(const Module *module, const char *name) {
    return module->is_own ? name : qualified_name(module, name);
}

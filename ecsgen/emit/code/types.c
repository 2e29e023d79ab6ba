/* Components, tags, relations, resources and messages. */
#include "emit/code/declarations.h"
#include "model/fingerprint.h"

void declare_type(M4 *m4, const Type *type) {
    Names names = begin_type(m4, type);
    call_with_names(m4, "eg_emit_type_id", &names);
    if (type->shape && !type->lacks_default_call) call_with_names(m4, "eg_emit_default", &names);

    if (type->kind == TYPE_RESOURCE) {
        call_with_names(m4, "eg_emit_resource", &names);
    } else if (type->kind == TYPE_MESSAGE) {
        call_with_names(m4, "eg_emit_message", &names);
    } else if (type->kind == TYPE_RELATION) {
        slot_flag(m4, "SYMMETRIC", type->symmetric);
        slot_flag(m4, "EXCLUSIVE", type->exclusive);
        call_with_names(m4, "eg_emit_relation", &names);
        if (type->tree) call_with_names(m4, "eg_emit_tree", &names);
        if (type->inherits) call_with_names(m4, "eg_emit_instantiate", &names);
    } else {
        slot_flag(m4, "TOGGLE", type->toggle);
        slot_flag(m4, "SPARSE", type->sparse);
        call_with_names(m4, "eg_emit_component", &names);
        if (type->shared) call_with_names(m4, "eg_emit_inherited", &names);
        if (type->key) declare_key(m4, type, &names);
    }
}

static const char *default_macro(DefaultForm form) {
    if (form == DEFAULT_CONSTANT) return "eg_emit_constant_default";
    return form == DEFAULT_ASSIGNED ? "eg_emit_assigned_default" : "eg_emit_given_default";
}

static void define_default(M4 *m4, const Type *type, const Names *names) {
    if (type->lacks_default_call) call_with_names(m4, "eg_emit_default_prototype", names);
    if (!type->default_text) {
        call_with_names(m4, "eg_emit_zero_default", names);
        return;
    }
    const Declaration *declaration = map_get(&type->module->declarations, type->name);
    const DefaultValue *value = &declaration->default_value;
    Lines assignments = {0};
    for (size_t i = 0; i < value->assignments.count; i++)
        ADD_LINE(&assignments, "eg_emit_assignment", m4_text(m4, value->assignments.items[i]));
    slot_lines(m4, "ASSIGNMENTS", &assignments);
    slot_flag(m4, "IS_WHOLE", value->is_whole);
    call_with_names(m4, default_macro(value->form), names);
}

static const char *role_of(const Type *type) {
    if (type->kind == TYPE_RELATION) return "EG_ROLE_RELATION";
    if (type->kind == TYPE_MESSAGE) return "EG_ROLE_MESSAGE";
    return type->kind == TYPE_RESOURCE ? "EG_ROLE_RESOURCE" : "EG_ROLE_COMPONENT";
}

static void fill_options(M4 *m4, const Type *type) {
    const Flag options[] = {
        {type->toggle, "EG_OPTION_TOGGLE"},
        {type->transient || type->kind == TYPE_MESSAGE, "EG_OPTION_TRANSIENT"},
        {type->symmetric, "EG_OPTION_SYMMETRIC"},
        {type->exclusive, "EG_OPTION_EXCLUSIVE"},
        {type->acyclic, "EG_OPTION_ACYCLIC"},
        {type->tree, "EG_OPTION_TREE"},
        {type->cascade, "EG_OPTION_CASCADE"},
        {type->fragmenting, "EG_OPTION_FRAGMENTING"},
        {type->inherits, "EG_OPTION_INHERITS"},
        {type->shared, "EG_OPTION_SHARED"},
        {type->tracked, "EG_OPTION_TRACKED"},
        {type->sparse, "EG_OPTION_SPARSE"},
    };
    slot_flags(m4, "OPTIONS", options, COUNT_OF(options));
}

static void fill_required(M4 *m4, const Type *type) {
    Lines required = {0};
    for (size_t i = 0; i < type->closure.count; i++)
        ADD_LINE(&required, "eg_emit_address", "        ", type_descriptor(m4, type->closure.items[i]));
    slot_lines(m4, "REQUIRED", &required);
    slot_count(m4, "REQUIRED_COUNT", required.count);
}

void define_type(M4 *m4, Reflection *reflection, const Type *type) {
    Names names = begin_type(m4, type);
    slot_text(m4, "DEFAULT", type->default_text);
    slot_text(m4, "DROP", type->drop);
    slot_text(m4, "COPY", type->copy);
    if (type->shape) {
        define_default(m4, type, &names);
        call_with_names(m4, "eg_emit_hooks", &names);
    }

    bool observed = type->kind != TYPE_RESOURCE && type->kind != TYPE_MESSAGE;
    slot_flag(m4, "OBSERVED", observed);
    slot_flag(m4, "IS_RELATION", type->kind == TYPE_RELATION);
    if (observed) call_with_names(m4, "eg_emit_notify", &names);
    if (type->key) define_key(m4, type, &names);
    if (type->shape) define_fields(m4, reflection, type);

    slot_text(m4, "LAYOUT_FINGERPRINT", hash_literal(layout_fingerprint(type)));
    slot_text(m4, "MODULE", type->module->name);
    slot_flag(m4, "IS_TRACKED", type->tracked);
    slot_flag(m4, "HAS_KEY", type->key != NULL);
    slot_text(m4, "KEEP", type->keep);
    slot_text(m4, "ROLE", role_of(type));
    slot_text(m4, "WAS", quoted_list(&type->was));
    slot_flag(m4, "SPARSE", type->sparse);
    slot_text(m4, "STORE", type->kind == TYPE_RELATION ? store_name(type) : NULL);
    fill_options(m4, type);
    fill_required(m4, type);
    call_with_names(m4, "eg_emit_type_descriptor", &names);
}

/* The functions that give a type its default value. */
#include "emit/code/declarations.h"

static const char *macro_of(DefaultForm form) {
    if (form == DEFAULT_CONSTANT) return "eg_emit_constant_default";
    return form == DEFAULT_ASSIGNED ? "eg_emit_assigned_default" : "eg_emit_given_default";
}

void define_default(M4 *m4, const Type *type, const Names *names) {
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
    call_with_names(m4, macro_of(value->form), names);
}

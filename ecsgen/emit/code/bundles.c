#include "emit/code/declarations.h"

void declare_bundle(M4 *m4, const Bundle *bundle) {
    Names names = begin_bundle(m4, bundle);
    call_with_names(m4, "eg_emit_bundle", &names);
}

void define_bundle(M4 *m4, const Bundle *bundle) {
    Names names = begin_bundle(m4, bundle);
    Lines defaults = {0}, members = {0};
    for (size_t i = 0; i < bundle->members.count; i++) {
        const BundleMember *member = &bundle->members.items[i];
        const char *descriptor = type_descriptor(m4, member->type), *path = m4_text(m4, member->path);
        if (member->type->default_text) ADD_LINE(&defaults, "eg_emit_member_default", descriptor, path);
        ADD_LINE(&members, "eg_emit_bundle_value", descriptor, names.c_type, path);
    }
    for (size_t i = 0; i < bundle->has.count; i++)
        ADD_LINE(&members, "eg_emit_bundle_has", type_descriptor(m4, bundle->has.items[i]));

    slot_lines(m4, "DEFAULTS", &defaults);
    slot_lines(m4, "MEMBERS", &members);
    slot_count(m4, "MEMBER_COUNT", members.count);
    call_with_names(m4, "eg_emit_bundle_descriptor", &names);
}

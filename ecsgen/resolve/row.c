/* The struct of a query: its subjects and its fields. */
#include "resolve/resolver.h"

int query_find_subject(const Query *query, const char *name) {
    for (size_t i = 0; i < query->subjects.count; i++)
        if (string_equal(query->subjects.items[i].name, name)) return (int)i;
    return NO_INDEX;
}

int query_add_subject(Query *query, const char *name, Span span, bool in_row) {
    int index = query_find_subject(query, name);
    if (index == NO_INDEX) {
        index = (int)query->subjects.count;
        LIST_PUSH(query->subjects,
                  (Subject){.name = name, .is_entity = string_equal(name, "self"), .span = span});
    }
    query->subjects.items[index].in_row |= in_row;
    return index;
}

/* The field of a member. `owner` is the subject's struct that it stands in, or NULL. */
static RowField new_field(RowFieldKind kind, const Member *member, const Member *owner) {
    return (RowField){.kind = kind,
                      .name = member->name,
                      .path = owner ? string_format("%s.%s", owner->name, member->name) : member->name,
                      .subject = NO_INDEX,
                      .clause = NO_INDEX,
                      .span = member->span};
}

static void add_id(Resolver *resolver, Query *query, const Member *member, const Member *owner) {
    const Member *named = owner ? owner : member;
    RowField field = new_field(ROW_ID, member, owner);
    field.subject = query_add_subject(query, named->name, named->span, true);

    Subject *subject = &query->subjects.items[field.subject];
    if (subject->id_path) {
        report_error(resolver->report, member->span, "subject '%s' already has its id in '%s'", subject->name,
                     subject->id_path);
        return;
    }
    subject->id_path = field.path;
    LIST_PUSH(query->fields, field);
}

static void add_pointer(Resolver *resolver, Query *query, const Member *member, const Member *owner) {
    static const Wanted wanted = {WANT_COMPONENT | WANT_RELATION | WANT_RESOURCE,
                                  "a component, a resource or a relation"};
    Symbol *symbol = symbol_of_type(resolver, member->type.pointee);
    if (!symbol) {
        const StringList *names = &member->type.pointee->names;
        report_error(resolver->report, member->type_span, "'%s' is not %s; annotate it with EG_COMPONENT",
                     names->count ? names->items[0] : member->type.pointee->canonical, wanted.words);
        return;
    }
    if (!symbol_use(resolver, symbol, member->type_span, wanted)) return;

    TypeKind kind = symbol->type->kind;
    RowField field = new_field(kind == TYPE_COMPONENT  ? ROW_COMPONENT
                               : kind == TYPE_RESOURCE ? ROW_RESOURCE
                                                       : ROW_PAIR,
                               member, owner);
    field.type = symbol->type;
    field.is_const = member->type.pointee->is_const;
    field.inherited = field.is_const && field.type->shared;
    field.optional = member->optional && kind != TYPE_RESOURCE;
    if (kind == TYPE_COMPONENT)
        field.subject = query_add_subject(query, owner ? owner->name : "self", member->span, true);
    LIST_PUSH(query->fields, field);
}

static void add_member(Resolver *resolver, Query *query, const Member *member, const Member *owner);

static void add_struct(Resolver *resolver, Query *query, const Member *member) {
    int subject = query_add_subject(query, member->name, member->span, true);
    query->subjects.items[subject].is_entity = true;
    for (size_t i = 0; i < member->members.count; i++)
        add_member(resolver, query, &member->members.items[i], member);
}

static void add_member(Resolver *resolver, Query *query, const Member *member, const Member *owner) {
    Report *report = resolver->report;
    const TypeUse *type = &member->type;
    const Symbol *by_value = symbol_of_type(resolver, type);
    /* The row of one query may serve as a subject of another. */
    if (by_value && by_value->declaration->annotation.kind == ANNOTATION_QUERY) by_value = NULL;

    if (!member->name || member->is_bit_field)
        report_error(report, member->span, "a field of a query needs a name, and cannot be a bit-field");
    else if (by_value)
        report_error(report, member->span, "a query takes %s by pointer; write '%s *%s'",
                     by_value->declaration->name, by_value->declaration->spelling, member->name);
    else if (type->is_const)
        report_error(report, member->span,
                     "each row sets '%s', so it cannot be const; only what it points to can", member->name);
    else if (type->pointee)
        add_pointer(resolver, query, member, owner);
    else if (member->optional)
        report_error(report, member->span,
                     "EG_OPTIONAL is for pointers; for a subject that may be absent, write 'a maybe R %s'",
                     owner ? owner->name : member->name);
    else if (type->is_entity)
        add_id(resolver, query, member, owner);
    else if (type->is_struct && !owner)
        add_struct(resolver, query, member);
    else if (type->is_struct)
        report_error(report, member->span,
                     "subjects do not nest; move '%s' out of '%s', and join the two with a clause",
                     member->name, owner->name);
    else
        report_error(report, member->span,
                     "'%s' must be a pointer to a component, an eg_entity, or a struct of those",
                     member->name);
}

void resolve_row(Resolver *resolver, const Symbol *symbol) {
    const MemberList *members = &symbol->declaration->members;
    for (size_t i = 0; i < members->count; i++) add_member(resolver, symbol->query, &members->items[i], NULL);
    if (!members->count)
        report_error(resolver->report, symbol->query->span,
                     "query '%s' needs a field, such as 'eg_entity self;'", symbol->query->name);
}

/* The checks of EG_KEY and of `watched`. */
#include "resolve/resolver.h"

static bool is_text(const Shape *shape) {
    return shape->kind == SHAPE_ARRAY && shape->element->kind == SHAPE_CHAR;
}

/* The first field within a key that cannot be compared, or NULL. */
static const Field *unfit_part(const Field *field) {
    const Shape *shape = field->shape;
    switch (shape->kind) {
    case SHAPE_BOOL:
    case SHAPE_CHAR:
    case SHAPE_SIGNED:
    case SHAPE_UNSIGNED:
    case SHAPE_ENUM:
    case SHAPE_ENTITY: return NULL;
    case SHAPE_STRUCT:
        for (size_t i = 0; i < shape->fields.count; i++) {
            const Field *part = unfit_part(&shape->fields.items[i]);
            if (part) return part;
        }
        return shape->fields.count ? NULL : field;
    default: return is_text(shape) ? NULL : field;
    }
}

static void check_key_type(Report *report, const Field *key) {
    const Field *part = unfit_part(key);
    if (part) {
        report_error(report, key->span,
                     "'%s' cannot be a key; use an integer, an enum, an eg_entity, an array of char, or a "
                     "struct of those",
                     key->name);
        if (part != key) report_note(report, part->span, "this part is none of them");
    } else if (key->shape->kind == SHAPE_STRUCT && !key->key_type) {
        report_error(report, key->span,
                     "the struct of the key '%s' has no name for calls to take; give it one", key->name);
    }
}

static bool is_component(const Resolver *resolver, const Shape *shape) {
    for (size_t i = 0; i < resolver->symbols.count; i++) {
        const Declaration *declaration = resolver->symbols.items[i]->declaration;
        if (declaration->shape == shape && declaration->annotation.kind == ANNOTATION_COMPONENT) return true;
    }
    return false;
}

static void take_key(Resolver *resolver, Type *type, const Field *field, bool is_direct) {
    Report *report = resolver->report;
    if (type->kind != TYPE_COMPONENT) {
        report_error(report, field->span, "EG_KEY is for a field of a component, and '%s' is a %s",
                     type->name, type_kind_name(type->kind));
    } else if (!is_direct) {
        report_error(
            report, field->span,
            "EG_KEY must stand before a field of '%s' itself, not within a union, an array or another "
            "struct",
            type->name);
    } else if (type->key) {
        report_error(report, field->span,
                     "'%s' already has a key; to look up by both, put them in one struct", type->name);
        report_note(report, type->key->span, "it is '%s'", type->key->name);
    } else {
        type->key = field;
        check_key_type(report, field);
    }
}

/* The key of a component that stands within another type is that component's affair. */
static void find_keys(Resolver *resolver, Type *type, const Shape *shape, bool is_direct) {
    for (; shape->kind == SHAPE_ARRAY; shape = shape->element) is_direct = false;
    if (!shape->fields.count) return;
    if (!(is_direct && type->kind == TYPE_COMPONENT) && is_component(resolver, shape)) return;
    is_direct &= shape->kind == SHAPE_STRUCT;
    for (const Field *field = shape->fields.items; field < shape->fields.items + shape->fields.count;
         field++) {
        if (field->is_key) take_key(resolver, type, field, is_direct);
        find_keys(resolver, type, field->shape, is_direct && !field->name);
    }
}

void resolve_key(Resolver *resolver, Type *type) {
    if (type->shape) find_keys(resolver, type, type->shape, true);
}

static void refuse_watched(Report *report, Span watched, const char *reason, Span span, const char *note) {
    report_error(report, watched, "'watched' %s", reason);
    if (span.source) report_note(report, span, "%s", note);
}

void check_watched(Resolver *resolver, Query *query, Span watched) {
    Report *report = resolver->report;
    query->watched = true;
    if (!query_is_of_self_alone(query)) {
        const Subject *other = query->subjects.count ? &query->subjects.items[query->has_self] : NULL;
        refuse_watched(report, watched,
                       "needs a query of 'self' alone; to ask about a pair, write 'any' for its other end",
                       other ? other->span : NOWHERE,
                       other ? string_format("'%s' is another", other->name) : "");
        return;
    }
    for (size_t i = 0; i < query->fields.count; i++)
        if (query->fields.items[i].inherited)
            refuse_watched(report, watched,
                           "does not go with an inherited pointer; say 'has' for the entity's own",
                           query->fields.items[i].span, "this one may point into a prefab");
    for (size_t i = 0; i < query->clauses.count; i++) {
        const Clause *clause = &query->clauses.items[i];
        if (clause->kind == CLAUSE_CHANGED)
            refuse_watched(report, watched, "does not go with 'changed'; make them two queries", clause->span,
                           "'changed' is here");
        else if (!clause_is_test(clause))
            refuse_watched(report, watched, "does not go with a pair of 'self' and itself", clause->span,
                           "the pair is here");
    }
}

/* How a type is saved: `skip`, `from`, and the annotations on its fields. */
#include "resolve/resolver.h"

#include <stdlib.h>
#include <string.h>

#include "base/suggest.h"

/* A walk over the shapes of one type. */
typedef struct {
    Resolver *resolver;
    Map seen;
    const Field *owner;                          /* the first field that owns memory */
    const Field *pointer_in_union, *id_in_union; /* the first of each, in an untagged one */
} Walk;

/* The struct that a field is in, and those that it is an anonymous member of. */
typedef struct Scope {
    const Shape *record;
    const struct Scope *outer;
} Scope;

typedef struct {
    const Field *overlapping; /* the member of an untagged union that it is in, or NULL */
    bool transient;
} Context;

static void report_no_field(Resolver *resolver, Span span, const Shape *record, const char *name,
                            const char *where) {
    Suggestion suggestion = {.word = name};
    shape_offer_fields(record, &suggestion);
    report_error(resolver->report, span, "there is no field '%s' %s%s", name, where,
                 suggestion_text(&suggestion, ""));
}

/* Other types may share a shape, so it is copied along the path. */
static const Shape *with_skipped(Resolver *resolver, const Shape *shape, const char *path, Span span) {
    Shape *copy = NEW(Shape);
    *copy = *shape;
    const Shape **inner = shape->element ? &copy->element : shape->owned ? &copy->owned : NULL;
    if (inner) {
        *inner = with_skipped(resolver, *inner, path, span);
        return copy;
    }
    const char *name = string_copy(path, strcspn(path, ".")), *rest = path + strlen(name);
    if (!shape_field_named(shape, name)) report_no_field(resolver, span, shape, name, "to skip");
    copy->fields.items = NEW_ARRAY(Field, shape->fields.count);
    copy->fields.capacity = shape->fields.count;
    for (size_t i = 0; i < shape->fields.count; i++) {
        Field *field = &copy->fields.items[i];
        *field = shape->fields.items[i];
        if (shape->filling_field == &shape->fields.items[i]) copy->filling_field = field;
        if (field->name ? !string_equal(field->name, name) : !shape_field_named(field->shape, name)) continue;
        if (field->name && !*rest)
            field->transient = true;
        else
            field->shape = with_skipped(resolver, field->shape, field->name ? rest + 1 : path, span);
    }
    return copy;
}

/* Not through a union, whose other members are not there at the same time. */
static const Field *field_beside(const Shape *record, const char *name) {
    for (size_t i = 0; record->kind == SHAPE_STRUCT && i < record->fields.count; i++) {
        const Field *field = &record->fields.items[i];
        if (!field->name) field = field_beside(field->shape, name);
        if (field && string_equal(field->name, name)) return field;
    }
    return NULL;
}

/* NULL, and reported, unless it is fit. */
static const Field *find_selector(Walk *walk, const Scope *scope, const Field *field) {
    Argument name = field->selector;
    const Field *selector = field_beside(scope->record, name.text);
    while (!selector && scope->outer) selector = field_beside((scope = scope->outer)->record, name.text);
    if (!selector) {
        if (shape_field_named(scope->record, name.text))
            report_error(walk->resolver->report, name.span, "'%s' is in a union, so it is not always there",
                         name.text);
        else
            report_no_field(walk->resolver, name.span, scope->record, name.text, "in this struct");
        return NULL;
    }
    ShapeKind kind = selector->shape->kind;
    bool is_count = field->shape->owned != NULL, is_integer = kind == SHAPE_SIGNED || kind == SHAPE_UNSIGNED;
    const char *fault = NULL;
    if (!is_integer && (is_count || (kind != SHAPE_ENUM && kind != SHAPE_BOOL && kind != SHAPE_CHAR)))
        fault = is_count ? "must be an integer, to be a count"
                         : "must be an enum or an integer, to select a member";
    else if (!is_count && !field->transient && (selector->transient || selector->is_count))
        fault = "is not saved, so a load could not tell the live member";
    if (!fault) return selector;
    report_error(walk->resolver->report, name.span, "'%s' %s", name.text, fault);
    report_note(walk->resolver->report, selector->span, "it is declared here");
    return NULL;
}

/* What two cases are compared by: the value where it is known, and else the text. NULL, and reported, if
 * wrong. */
static const char *case_key(Walk *walk, const Field *selector, Argument value) {
    Suggestion suggestion = {.word = value.text};
    const Shape *shape = selector->shape;
    for (size_t i = 0; i < shape->enumerators.count; i++) {
        const Enumerator *constant = &shape->enumerators.items[i];
        if (string_equal(constant->name, value.text))
            return string_format("%lld", (long long)constant->value);
        suggestion_offer(&suggestion, constant->name);
    }
    char *end = NULL;
    long long number = strtoll(value.text, &end, 0);
    if (!*end) return string_format("%lld", number);
    const Unit *unit = walk->resolver->unit;
    if (!is_identifier(value.text) || unit_has_macro(unit, value.text) || shape->kind == SHAPE_BOOL ||
        (shape->kind != SHAPE_ENUM && map_get(&unit->identifiers_by_name, value.text)))
        return value.text;
    report_error(walk->resolver->report, value.span, "'%s' is not a value of '%s'%s", value.text,
                 selector->name, suggestion_text(&suggestion, ""));
    return NULL;
}

static void check_cases(Walk *walk, const Field *selector, const Shape *tagged) {
    Report *report = walk->resolver->report;
    Map taken = {0};
    for (size_t i = 0; i < tagged->fields.count; i++) {
        const Field *member = &tagged->fields.items[i];
        if (!member->cases.count && !member->transient)
            report_error(report, member->span, "this member has no EG_CASE, so it would never be saved");
        for (size_t k = 0; k < member->cases.count; k++) {
            Argument *value = &member->cases.items[k];
            const char *key = case_key(walk, selector, *value);
            const Argument *other = key ? map_get(&taken, key) : NULL;
            if (key) map_put(&taken, key, value);
            if (!other) continue;
            report_error(report, value->span, "'%s' has a case already", value->text);
            report_note(report, other->span, "it is here");
        }
    }
}

static void check_old_constants(Walk *walk, const Shape *shape) {
    Map taken = {0};
    for (size_t i = 0; i < shape->enumerators.count; i++)
        map_put(&taken, shape->enumerators.items[i].name, &shape->enumerators.items[i]);
    for (size_t i = 0; i < shape->enumerators.count; i++) {
        Enumerator *constant = &shape->enumerators.items[i];
        for (size_t k = 0; k < constant->was.count; k++) {
            const Enumerator *other = map_get(&taken, constant->was.items[k]);
            map_put(&taken, constant->was.items[k], constant);
            if (!other) continue;
            report_error(walk->resolver->report, constant->span,
                         "through EG_WAS, '%s' would name two values in a scene", constant->was.items[k]);
            report_note(walk->resolver->report, other->span, "the other is here");
        }
    }
}

/* An old name must lead to one place, or a scene could not be read. */
static void check_old_field_names(Walk *walk, const Shape *record, Map *taken) {
    for (size_t i = 0; i < record->fields.count; i++) {
        Field *field = &record->fields.items[i];
        if (!field->name) check_old_field_names(walk, field->shape, taken);
        for (size_t j = field->name ? 0 : 1; j <= field->was.count; j++) {
            const char *name = j ? field->was.items[j - 1] : field->name;
            const Field *other = map_get(taken, name);
            map_put(taken, name, field);
            if (!other) continue;
            report_error(walk->resolver->report, field->span,
                         "through EG_WAS, '%s' would name two fields in a scene", name);
            report_note(walk->resolver->report, other->span, "the other is here");
        }
    }
}

static void check_shape(Walk *walk, const Shape *shape, Context context);
static void check_members(Walk *walk, const Scope *scope, Context context);

static void check_field(Walk *walk, const Scope *scope, const Field *field, Context context) {
    Report *report = walk->resolver->report;
    const Shape *bare = field->shape;
    while (bare->element) bare = bare->element;
    context.transient |= field->transient;
    if (context.overlapping && (bare->owned || field->selector.text)) {
        report_error(report, field->span,
                     "this is in a union without EG_SWITCH, so nobody knows when it is live");
        return;
    }
    if (bare->owned && !context.transient && !walk->owner) walk->owner = field;
    bool is_pointer = bare->kind == SHAPE_POINTER || bare->kind == SHAPE_FUNCTION_POINTER;
    if (is_pointer && context.overlapping && !context.transient && !walk->pointer_in_union)
        walk->pointer_in_union = field;
    if (bare->kind == SHAPE_ENTITY && !walk->id_in_union) walk->id_in_union = context.overlapping;

    const Field *selector = field->selector.text ? find_selector(walk, scope, field) : NULL;
    bool is_switch = field->selector.text && !bare->owned;
    if (selector && is_switch) check_cases(walk, selector, bare);
    if (!is_switch && shape_is_tagged(shape_innermost(bare)))
        report_error(report, field->span, "the members of this union have EG_CASE, but it has no EG_SWITCH");
    if (field->name)
        check_shape(walk, bare, context);
    else
        check_members(walk, &(Scope){bare, scope}, context);
}

static void check_members(Walk *walk, const Scope *scope, Context context) {
    const Shape *record = scope->record;
    bool overlaps = record->kind == SHAPE_UNION && !shape_is_tagged(record);
    for (size_t i = 0; i < record->fields.count; i++) {
        if (overlaps) context.overlapping = &record->fields.items[i];
        check_field(walk, scope, &record->fields.items[i], context);
    }
}

static void check_shape(Walk *walk, const Shape *shape, Context context) {
    shape = shape_innermost(shape);
    const char *key = string_format("%p %d %d", (const void *)shape, !context.overlapping, context.transient);
    if (!map_add(&walk->seen, key)) return;
    check_old_constants(walk, shape);
    check_old_field_names(walk, shape, &(Map){0});
    check_members(walk, &(Scope){shape, NULL}, context);
}

static Walk check_whole(Resolver *resolver, const char *name, const Shape *shape, Span span,
                        bool is_rewritten) {
    Walk walk = {.resolver = resolver};
    if (shape_is_tagged(shape))
        report_error(resolver->report, span,
                     "'%s' has EG_CASE, so it must stand in a struct, after EG_SWITCH", name);
    check_shape(&walk, shape, (Context){0});
    if (walk.id_in_union && is_rewritten)
        report_warning(resolver->report, walk.id_in_union->span,
                       "'%s' has an eg_entity in a union, where clone, merge and load cannot rewrite it",
                       name);
    return walk;
}

static void resolve_older_form(Resolver *resolver, const Symbol *symbol, OlderForm *form,
                               const Token *function_name) {
    check_whole(resolver, form->spelling, form->shape, form->span, true);
    check_conversion(resolver, symbol, form, function_name);
    form->function = function_name->text;
    LIST_PUSH(symbol->type->older_forms, *form);
}

void resolve_fields(Resolver *resolver, const Symbol *symbol) {
    Type *type = symbol->type;
    const TokenList *skipped = &symbol->options->of[OPTION_SKIP].arguments;
    for (size_t i = 0; i < skipped->count; i++)
        type->shape = with_skipped(resolver, type->shape, skipped->items[i].text, skipped->items[i].span);

    bool is_message = type->kind == TYPE_MESSAGE;
    Walk walk = check_whole(resolver, type->name, type->shape, type->span, !is_message);
    const Field *pointer = type->transient || is_message ? NULL : walk.pointer_in_union;
    if (pointer)
        report_warning(resolver->report,
                       pointer->span.source == type->span.source ? pointer->span : type->span,
                       "'%s' has the pointer '%s' in a union, which a scene cannot keep; use EG_SWITCH, "
                       "EG_TRANSIENT or skip(...)",
                       type->name, pointer->name);
    if (walk.owner && is_message) {
        report_error(resolver->report, walk.owner->span, "a message is never dropped, so it cannot own '%s'",
                     walk.owner->name);
    } else if (walk.owner && !type->drop) {
        report_error(resolver->report, type->span, "'%s' owns memory, so it needs drop(function)",
                     type->name);
        report_note(resolver->report, walk.owner->span, "a load fills '%s' from malloc", walk.owner->name);
    }

    const OlderFormList *forms = &symbol->declaration->older_forms;
    const TokenList *words = &symbol->options->of[OPTION_FROM].arguments;
    for (size_t i = 0; i < forms->count; i++)
        if (forms->items[i].shape)
            resolve_older_form(resolver, symbol, &forms->items[i], &words->items[2 * i + 1]);
}

/* The user's functions that generated code calls: systems, conditions, hooks and conversions. */
#include "resolve/resolver.h"

#include "base/suggest.h"

static void check_callable(Resolver *resolver, const Identifier *function) {
    if (function->is_static_prototype)
        report_error(resolver->report, function->span,
                     "'%s' is static, so the generated file cannot call it; drop 'static', or define it in "
                     "the header",
                     function->name);
}

/* NULL, and reported, if there is none. `wanted` is the prototype that it should have. */
static const Identifier *find_function(Resolver *resolver, const Token *name, const char *wanted) {
    const Unit *unit = resolver->unit;
    const Identifier *found = map_get(&unit->identifiers_by_name, name->text);
    if (found && found->signature) {
        check_callable(resolver, found);
        LIST_PUSH(resolver->schema.callbacks, found);
        return found;
    }

    Suggestion suggestion = {.word = name->text};
    for (size_t i = 0; i < unit->identifiers.count; i++)
        if (unit->identifiers.items[i]->signature)
            suggestion_offer(&suggestion, unit->identifiers.items[i]->name);
    report_error(resolver->report, name->span, "the headers declare no function '%s'%s", name->text,
                 suggestion_text(&suggestion, string_format("; declare '%s'", wanted)));
    return NULL;
}

static void report_mismatch(Resolver *resolver, const Token *name, const Identifier *function,
                            const char *wanted) {
    report_error(resolver->report, name->span, "'%s' must be '%s'", name->text, wanted);
    report_note(resolver->report, function->span, "it is declared here");
}

/* C lets `void drop(Vec *)` serve for `typedef Vec Position`, so compare what the names come down to. */
static bool points_to(const TypeUse *parameter, const char *canonical, bool is_const) {
    const TypeUse *pointee = parameter->pointee;
    return pointee && pointee->is_const == is_const && string_equal(pointee->canonical, canonical);
}

/* It must be `void name(T *)`, or with `from` as the canonical name of a type, `void name(T *, const From
 * *)`. */
static void check_value_function(Resolver *resolver, const Token *name, const char *wanted,
                                 const TypeUse *type, const char *from) {
    const Identifier *function = find_function(resolver, name, wanted);
    if (!function) return;
    const Signature *signature = function->signature;
    const TypeUse *parameters = signature->parameters.items;
    bool fits = signature->returns_void && !signature->is_variadic &&
                signature->parameters.count == (from ? 2U : 1U) &&
                points_to(&parameters[0], type->canonical, type->is_const) &&
                (!from || points_to(&parameters[1], from, true));
    if (!fits) report_mismatch(resolver, name, function, wanted);
}

static const char *copier_prototype(const Token *name, const char *to, const char *from) {
    return string_format("void %s(%s *to, const %s *from)", name->text, to, from);
}

void check_hooks(Resolver *resolver, const Symbol *symbol) {
    if (symbol->declaration->is_faulty) return;
    const TypeUse *type = &symbol->declaration->type;
    const char *spelling = symbol->type->spelling;
    const Option *drop = &symbol->options->of[OPTION_DROP], *copy = &symbol->options->of[OPTION_COPY];
    if (drop->given) {
        const Token *name = drop->arguments.items;
        check_value_function(resolver, name, string_format("void %s(%s *)", name->text, spelling), type,
                             NULL);
    }
    if (copy->given) {
        const Token *name = copy->arguments.items;
        check_value_function(resolver, name, copier_prototype(name, spelling, spelling), type,
                             type->canonical);
    }
}

void check_conversion(Resolver *resolver, const Symbol *symbol, const OlderForm *form, const Token *name) {
    check_value_function(resolver, name, copier_prototype(name, symbol->type->spelling, form->spelling),
                         &symbol->declaration->type, form->canonical);
}

static bool is_named(const TypeUse *type, const char *name) {
    for (size_t i = 0; i < type->names.count; i++)
        if (string_equal(type->names.items[i], name)) return true;
    return false;
}

void check_system_signature(Resolver *resolver, const System *system) {
    const Identifier *function = map_get(&resolver->unit->identifiers_by_name, system->name);
    const Signature *signature = function ? function->signature : NULL;
    if (signature) check_callable(resolver, function);
    bool fits = signature && signature->returns_void && !signature->is_variadic;
    size_t count = fits ? signature->parameters.count : 0;
    const TypeUse *world = count ? signature->parameters.items[0].pointee : NULL;
    bool takes_world = world && !world->is_const && is_named(world, "struct eg_world");
    bool takes_share = count == 2 && is_named(&signature->parameters.items[1], "eg_share");
    if (takes_world && (system->parallel ? takes_share : count == 1)) return;

    if (takes_world && takes_share)
        report_error(resolver->report, system->span, "'%s' takes an eg_share, so it must say 'parallel'",
                     system->name);
    else
        report_error(resolver->report, system->span, "a %ssystem must be 'void %s(eg_world *world%s)'",
                     system->parallel ? "parallel " : "", system->name,
                     system->parallel ? ", eg_share share" : "");
}

void check_condition(Resolver *resolver, const Token *name) {
    const char *wanted = string_format("bool %s(const eg_world *world)", name->text);
    const Identifier *function = find_function(resolver, name, wanted);
    if (!function) return;
    const Signature *signature = function->signature;
    const TypeUse *world = signature->parameters.count == 1 ? signature->parameters.items->pointee : NULL;
    bool fits =
        signature->returns_bool && !signature->is_variadic && world && is_named(world, "struct eg_world");
    if (!fits) report_mismatch(resolver, name, function, wanted);
}

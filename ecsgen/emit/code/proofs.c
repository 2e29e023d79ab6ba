/* Claims about the user's types, for the compiler to check; see <ecsgen/detail/proofs.h>. */
#include "emit/code/declarations.h"

#include <string.h>

/* Where a value of some shape is found, within a C type that has a name. */
typedef struct {
    StringList *claims;
    Map *proven;
    const char *root;
    const char *path;       /* ".a.b[0]"; empty for the root itself */
    const char *designator; /* the same, but through the last element of each array */
    const char *rest;       /* initializers for all that follows it in the root; NULL if there can be none */
} Site;

static void add_claims(Site site, const Shape *shape);

static const char *zero_of(const Shape *shape) {
    return shape->element || shape->fields.count ? "{0}" : "0";
}

static const char *zeros_after(const Shape *record, size_t member) {
    Text zeros = {0};
    for (size_t i = member + 1; record->kind == SHAPE_STRUCT && i < record->fields.count; i++)
        text_printf(&zeros, ", %s", zero_of(record->fields.items[i].shape));
    return text_string(&zeros);
}

/* ".first = 0, {0}, 0" */
static const char *initializers_of(const Shape *record) {
    const Field *first = record->fields.items;
    const char *start = first->name ? string_format(".%s = %s", first->name, zero_of(first->shape))
                                    : initializers_of(first->shape);
    return string_format("%s%s", start, zeros_after(record, 0));
}

static void claim_members(Site site, const Shape *record, bool is_anonymous) {
    const Field *first = record->fields.items;
    /* Without a member's name the initializers start at the very beginning, which a first scalar allows. */
    bool from_start = !is_anonymous && string_equal(zero_of(first->shape), "0");
    const char *initializers =
        from_start ? string_format(" = 0%s", zeros_after(record, 0)) : initializers_of(record);
    LIST_PUSH(*site.claims, string_format("EG_ENDS_AFTER(%s, [0]%s%s%s)", site.root, site.designator,
                                          initializers, site.rest));
    if (from_start || is_anonymous || !first->name) return;
    const char *start = *site.path ? string_format("offsetof(%s, %s)", site.root, site.path + 1) : "0";
    const char *member = string_format("%s.%s", site.path, first->name);
    LIST_PUSH(*site.claims, string_format("offsetof(%s, %s) == %s", site.root, member + 1, start));
}

/* A type with the members that the parser saw. */
static const char *twin_of(Site site, const Shape *record) {
    Text twin = {0};
    text_printf(&twin, "%s {", record->kind == SHAPE_UNION ? "union" : "struct");
    for (size_t i = 0; i < record->fields.count; i++) {
        const Field *field = &record->fields.items[i];
        if (field->name)
            text_printf(&twin, " EG_TWIN_MEMBER(%s, %s, %s)", site.root,
                        string_format("%s.%s", site.path, field->name) + 1, field->name);
        else
            text_printf(&twin, " %s;", twin_of(site, field->shape));
    }
    return string_format("%s }", text_string(&twin));
}

/* Where members cannot be counted, one more still shows if it takes room. */
static void claim_size(Site site, const Shape *record) {
    bool is_counted = site.rest && shape_can_be_counted(record) && !shape_has_overlaps(record);
    if (!is_counted && record->has_natural_size)
        LIST_PUSH(*site.claims,
                  string_format("EG_FITS_IN(%s, %s, %s)", site.root, site.path, twin_of(site, record)));
}

/* A union without EG_CASE is saved as the member that fills it, which another platform might make too small.
 */
static void claim_filling(Site site, const Shape *record) {
    const Field *filling = record->filling_field;
    if (!filling || !filling->name || shape_is_tagged(record)) return;
    for (size_t i = 0; i < record->fields.count; i++) {
        const Field *field = &record->fields.items[i];
        if (field != filling && field->name && !field->bit_width)
            LIST_PUSH(*site.claims, string_format("EG_IS_NO_LARGER(%s, %s.%s, %s.%s)", site.root, site.path,
                                                  field->name, site.path, filling->name));
    }
}

static void add_record_claims(Site site, const Shape *record, bool is_anonymous) {
    claim_filling(site, record);
    if (site.rest && shape_can_be_counted(record)) claim_members(site, record, is_anonymous);
    for (size_t i = 0; i < record->fields.count; i++) {
        const Field *field = &record->fields.items[i];
        Site inner = site;
        inner.rest = site.rest && !record->is_irregular
                         ? string_format("%s%s", zeros_after(record, i), site.rest)
                         : NULL;
        if (!field->name) {
            add_record_claims(inner, field->shape, true);
        } else if (!field->bit_width) {
            inner.path = string_format("%s.%s", site.path, field->name);
            inner.designator = string_format("%s.%s", site.designator, field->name);
            add_claims(inner, field->shape);
        }
    }
}

static void add_record_once(Site site, const Shape *record) {
    if (!map_add_address(site.proven, record)) return;
    /* By its own name, the proof need not reach past other members or to the end of a long array. */
    if (record->spelling && (!site.rest || strchr(site.path, '[')))
        site = (Site){site.claims, site.proven, record->spelling, "", "", ""};
    claim_size(site, record);
    add_record_claims(site, record, false);
}

static void add_claims(Site site, const Shape *shape) {
    if (shape->element || (shape->owned && shape->owned->kind != SHAPE_CHAR)) {
        if (shape->owned) site.rest = NULL;
        site.designator =
            string_format("%s[EG_LAST_INDEX(%s, %s)]", site.designator, site.root, site.path + 1);
        site.path = string_format("%s[0]", site.path);
        add_claims(site, shape_inner(shape));
    } else if (shape->fields.count) {
        add_record_once(site, shape);
    } else if (shape->kind == SHAPE_ENTITY) {
        LIST_PUSH(*site.claims, string_format("EG_IS_ID(%s, %s)", site.root, site.path));
    } else if (shape->kind <= SHAPE_LONG_DOUBLE || shape->kind == SHAPE_POINTER) {
        LIST_PUSH(*site.claims,
                  string_format("EG_HAS_KIND(%s, %s, %s)", site.root, site.path, kind_constant(shape)));
    }
}

static void write_proof(M4 *m4, const char *name, const StringList *claims) {
    if (!claims->count) return;
    Lines lines = {0};
    for (size_t i = 0; i < claims->count; i++)
        ADD_LINE(&lines, "eg_emit_claim", m4_flag(i > 0), m4_text(m4, claims->items[i]));
    slot_lines(m4, "CLAIMS", &lines);
    M4_CALL(m4, "eg_emit_proof", m4_text(m4, name));
}

static void prove_type(M4 *m4, const Type *type, Map *proven) {
    StringList claims = {0};
    add_claims((Site){&claims, proven, type->spelling, "", "", ""}, type->shape);
    write_proof(m4, type->name, &claims);
}

/* A bundle within it counts as one member, and has a proof of its own. */
static void prove_bundle(M4 *m4, const Bundle *bundle) {
    Shape record = {.kind = SHAPE_STRUCT}, nested = {.element = &record};
    for (size_t i = 0; i < bundle->members.count; i++) {
        const BundleMember *member = &bundle->members.items[i];
        size_t size = strcspn(member->path, ".");
        Field field = {.name = string_copy(member->path, size),
                       .shape = member->path[size] ? &nested : member->type->shape};
        if (member->type->shape->is_irregular) return;
        if (!i || !string_equal(field.name, record.fields.items[record.fields.count - 1].name))
            LIST_PUSH(record.fields, field);
    }
    StringList claims = {0};
    claim_members((Site){&claims, NULL, bundle->spelling, "", "", ""}, &record, false);
    write_proof(m4, bundle->name, &claims);
}

/* A row holds nothing but pointers and ids. */
static void prove_query(M4 *m4, const Query *query) {
    Text zeros = {0};
    for (size_t i = 0; i < query->fields.count; i++) text_add(&zeros, ", 0");
    StringList claims = {0};
    LIST_PUSH(claims, string_format("EG_ENDS_AFTER(%s%s)", query->spelling, text_string(&zeros)));
    write_proof(m4, query->name, &claims);
}

void write_conditional_checks(M4 *m4, const Unit *unit) {
    for (size_t i = 0; i < unit->conditionals.count; i++) {
        const Conditional *conditional = &unit->conditionals.items[i];
        M4_CALL(m4, "eg_emit_conditional_check", m4_text(m4, conditional->condition),
                m4_text(m4, conditional->owner), m4_flag(conditional->is_counted));
    }
}

void write_proofs(M4 *m4, const Schema *schema) {
    Map proven = {0};
    for (size_t i = 0; i < schema->types.count; i++) {
        const Type *type = schema->types.items[i];
        if (type->module->is_own && type->shape) prove_type(m4, type, &proven);
    }
    for (size_t i = 0; i < schema->bundles.count; i++)
        if (schema->bundles.items[i]->module->is_own) prove_bundle(m4, schema->bundles.items[i]);
    for (size_t i = 0; i < schema->queries.count; i++)
        if (schema->queries.items[i]->module->is_own) prove_query(m4, schema->queries.items[i]);
}

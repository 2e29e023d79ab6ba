/* What differs between two worlds, in words. */
#include "delta/format.h"

#include <ecsgen/delta.h>

#include <inttypes.h>

typedef struct {
    const eg_world *a, *b;
    FILE *out;
    size_t count;
    const eg_difference *step;
} world_diff;

/* The way from a value to one of its pieces, backwards. */
typedef struct piece_path {
    const struct piece_path *outer;
    const char *name;
    size_t index; /* without a name; SIZE_MAX for an anonymous member */
} piece_path;

static void print_id(const world_diff *diff, eg_entity id) {
    const char *name = eg_name(diff->b, id) ? eg_name(diff->b, id) : eg_name(diff->a, id);
    if (eg_type_of(diff->a, id) || eg_type_of(diff->b, id)) {
        fputs(name, diff->out);
        return;
    }
    fprintf(diff->out, "entity %" PRIu64, id);
    if (name) fprintf(diff->out, " \"%s\"", name);
}

/* Counts a difference, and starts its line. False if nothing is printed. */
static bool begin_line(world_diff *diff) {
    const eg_difference *step = diff->step;
    diff->count++;
    if (!diff->out) return false;
    if (step->entity) print_id(diff, step->entity);
    if (step->entity && step->id) fputc(' ', diff->out);
    if (step->target) fputc('(', diff->out);
    if (step->id) print_id(diff, step->id);
    if (step->target) {
        fputc(' ', diff->out);
        print_id(diff, step->target);
        fputc(')', diff->out);
    }
    return true;
}

static void print_piece_path(FILE *out, const piece_path *path) {
    if (!path) return;
    print_piece_path(out, path->outer);
    if (path->name) fprintf(out, ".%s", path->name);
    if (!path->name && path->index != SIZE_MAX) fprintf(out, "[%zu]", path->index);
}

static void print_leaf(FILE *out, eg_piece piece) {
    const eg_field *field = piece.field;
    union {
        float single;
        double twice;
    } number;
    if (field->element && !eg_pointer_get(piece)) {
        fputs("NULL", out);
    } else if (field->element && field->selector) {
        fputs("an array", out);
    } else if (field->element) {
        fprintf(out, "\"%s\"", eg_pointer_get(piece));
    } else if (field->kind == EG_KIND_FLOAT && field->size <= sizeof number) {
        memcpy(&number, eg_piece_bytes(piece), field->size);
        bool is_single = field->size == sizeof(float);
        fprintf(out, "%.*g", is_single ? 9 : 17, is_single ? (double)number.single : number.twice);
    } else if (field->kind == EG_KIND_BYTES || field->kind == EG_KIND_UNION ||
               field->size > sizeof(uint64_t)) {
        for (size_t i = 0; i < eg_data_size(field); i++)
            fprintf(out, "%02x", (unsigned char)eg_piece_bytes(piece)[i]);
    } else if (eg_is_signed(field)) {
        fprintf(out, "%" PRId64, (int64_t)eg_integer_get(piece));
    } else {
        fprintf(out, "%" PRIu64, eg_integer_get(piece));
    }
}

static bool are_equal_leaves(eg_piece a, eg_piece b) {
    if (a.field->bit_width) return eg_integer_get(a) == eg_integer_get(b);
    if (a.field->kind != EG_KIND_POINTER)
        return !memcmp(eg_piece_bytes(a), eg_piece_bytes(b), eg_data_size(a.field));
    const char *first = eg_pointer_get(a), *second = eg_pointer_get(b);
    return !a.field->element || first == second || (first && second && !strcmp(first, second));
}

static void tell_difference(world_diff *diff, eg_piece a, eg_piece b, const piece_path *path) {
    if (!begin_line(diff)) return;
    print_piece_path(diff->out, path);
    fputs(": ", diff->out);
    print_leaf(diff->out, a);
    fputs(" in a, ", diff->out);
    print_leaf(diff->out, b);
    fputs(" in b\n", diff->out);
}

/* Where a selector or a count differs, that is the difference, and only what both have is compared. */
static void diff_pieces(world_diff *diff, eg_piece a, eg_piece b, const piece_path *path) {
    const eg_field *field = a.field;
    if (field->transient) return;
    if (eg_is_leaf(field) || (field->element && !field->selector)) {
        if (!are_equal_leaves(a, b)) tell_difference(diff, a, b, path);
        return;
    }
    eg_pieces firsts = eg_pieces_of(a), seconds = eg_pieces_of(b);
    if (field->element && firsts.left != seconds.left &&
        eg_integer_get(eg_selector_piece(a)) == eg_integer_get(eg_selector_piece(b)))
        tell_difference(diff, a, b, path);
    for (size_t i = 0; eg_next_piece(&firsts, &a) && eg_next_piece(&seconds, &b) && a.field == b.field; i++)
        diff_pieces(diff, a, b, &(piece_path){path, a.field->name, eg_is_record(field) ? SIZE_MAX : i});
}

static const char *words_for(const eg_difference *step) {
    switch (step->kind) {
    case EG_DIFF_PAIR_REMOVED:
    case EG_DIFF_DESTROYED:
    case EG_DIFF_REMOVED: return "only in a";
    case EG_DIFF_DISABLED: return "disabled only in b";
    case EG_DIFF_ENABLED: return "disabled only in a";
    case EG_DIFF_PAIR_TURNED: return "related the other way round in a";
    case EG_DIFF_MADE_LAST: return "has another place among its siblings";
    case EG_DIFF_NAMED: return "has another name, or another place among those of its name";
    case EG_DIFF_DEACTIVATED: return "inactive only in b";
    case EG_DIFF_ACTIVATED: return "inactive only in a";
    default: return "only in b";
    }
}

static bool diff_step(void *context, const eg_difference *step) {
    world_diff *diff = context;
    diff->step = step;
    /* An entity that only one world has is one difference, whatever it holds. */
    bool is_new = step->entity && step->kind > EG_DIFF_CREATED && !eg_alive(diff->a, step->entity);
    if (step->is_implied || is_new) return true;
    if (step->before && eg_step_has_value(step->kind, step->type))
        diff_pieces(diff, eg_whole_value(step->type, step->before), eg_whole_value(step->type, step->after),
                    NULL);
    else if (begin_line(diff))
        fprintf(diff->out, ": %s\n", words_for(step));
    return true;
}

size_t eg_world_diff(eg_world *a, eg_world *b, FILE *out_or_null) {
    if (!a || !b) {
        eg_access_fail(a ? a : b, EG_ERR_INVALID, "world_diff", "a world is NULL");
        return a != b;
    }
    const eg_type *clash = eg_access_layout_clash(a, b);
    if (clash && out_or_null)
        fprintf(out_or_null, "%s: has another layout, so nothing more is compared\n", clash->name);
    if (clash) return 1;
    world_diff diff = {a, b, out_or_null, 0, NULL};
    eg_access_compare(a, b, false, diff_step, &diff);
    return diff.count;
}

/* eg_dump_schedule. It makes a plan of its own, so that a system may call it too. */
#include "schedule/schedule.h"

/* Which steps the program itself has put in order, by `after`, `before` or the order within a module,
 * directly or through others. Each step has a row, with a bit for each that it follows. Both go by system
 * order. */
typedef struct {
    eg_words bits;
    size_t row_words;
} declared_order;

static uint64_t *row_of(const declared_order *declared, const eg_schedule_step *step) {
    return declared->bits.words + step->order * declared->row_words;
}

static const eg_schedule_step *step_at(const eg_schedule_plan *plan, uint32_t order) {
    const eg_schedule_step *step = plan->steps.items;
    while (step->order != order) step++;
    return step;
}

static void fill_row(const eg_schedule_plan *plan, const declared_order *declared,
                     const eg_schedule_step *late) {
    uint64_t *row = row_of(declared, late);
    for (uint32_t i = 0; i < plan->steps.count; i++) {
        const eg_schedule_step *early = &plan->steps.items[i];
        if (early->order >= late->order ||
            (early->state->module != late->state->module && !eg_system_follows(late->state, early->state)))
            continue;
        row[early->order / 64] |= eg_bit(early->order);
        for (size_t word = 0; word < declared->row_words; word++) row[word] |= row_of(declared, early)[word];
    }
}

static void print_options(FILE *out, const eg_system_state *state) {
    const eg_system *system = state->system;
    const char *words[] = {system->options & EG_SYSTEM_PARALLEL ? "parallel" : NULL,
                           system->options & EG_SYSTEM_MAIN_THREAD ? "main_thread" : NULL,
                           system->options & EG_SYSTEM_CREATES ? "creates" : NULL,
                           eg_runs_alone(system) ? "alone" : NULL,
                           system->when ? "when" : NULL,
                           state->disabled ? "switched off" : NULL};
    bool any = false;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (words[i]) fprintf(out, "%s%s", any ? ", " : " (", words[i]);
        any |= words[i] != NULL;
    }
    fputs(any ? ")\n" : "\n", out);
}

static void print_step(FILE *out, const eg_schedule_plan *plan, const declared_order *declared,
                       const eg_schedule_step *late) {
    if (late == plan->steps.items || late->stage != late[-1].stage)
        fprintf(out, "  stage %lu\n", late->stage + 1UL);
    fprintf(out, "    %s", late->state->system->full_name);
    print_options(out, late->state);
    for (const eg_schedule_step *early = plan->steps.items; early < late; early++)
        if (!(row_of(declared, late)[early->order / 64] & eg_bit(early->order)) &&
            !eg_systems_may_overlap(early->state->system, late->state->system))
            fprintf(out, "      ! conflicts with %s, and runs later only because of the modules' names\n",
                    early->state->system->full_name);
}

static eg_status print_plan(const eg_world *world, const eg_schedule_plan *plan, FILE *out, eg_call call) {
    uint32_t count = plan->steps.count;
    declared_order declared = {.row_words = count / 64 + 1};
    if (!eg_words_cover(eg_allocator_of(world), &declared.bits, 64 * declared.row_words * count))
        return eg_fail_memory(world, call, EG_NONE);
    for (uint32_t order = 0; order < count; order++) fill_row(plan, &declared, step_at(plan, order));
    fprintf(out, "schedule %s\n", plan->name ? plan->name : "of eg_run");
    for (uint32_t i = 0; i < count; i++) print_step(out, plan, &declared, &plan->steps.items[i]);
    eg_words_free(eg_allocator_of(world), &declared.bits);
    if (fflush(out) || ferror(out)) return eg_fail(world, EG_ERR_IO, call, "the file could not be written");
    return EG_OK;
}

eg_status eg_dump_schedule(eg_world *world, const char *name, FILE *out) {
    eg_call call = EG_CALL("dump_schedule");
    if (!world) return eg_fail_no_world(call);
    if (!out) return eg_fail(world, EG_ERR_INVALID, call, "the file is NULL");
    if (name && !eg_known_schedule(world, name)) return eg_fail_unknown_schedule(world, call, name);
    eg_schedule_plan plan = {.name = name};
    eg_status status = eg_plan_refresh(world, &plan, call);
    if (!status) status = print_plan(world, &plan, out, call);
    eg_array_free(eg_allocator_of(world), &plan.steps);
    return status;
}

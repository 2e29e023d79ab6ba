/* Names of schedules that look like slips of the hand. A system in such a schedule silently never runs. */
#include "schedule/schedule.h"

static bool same_letter(char a, char b) {
    return (a | ' ') == (b | ' ');
}

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/* They differ in case, by two swapped letters, or by one letter. Names that are meant to differ mostly do so
 * in a digit, in the first two letters, or by another last letter, so those do not count. */
static bool look_alike(const char *a, const char *b) {
    size_t start = 0, a_end = strlen(a), b_end = strlen(b);
    while (a[start] && same_letter(a[start], b[start])) start++;
    while (a_end > start && b_end > start && same_letter(a[a_end - 1], b[b_end - 1])) a_end--, b_end--;
    size_t in_a = a_end - start, in_b = b_end - start;
    if (!in_a && !in_b) return strcmp(a, b) != 0;
    if ((in_a && is_digit(a[start])) || (in_b && is_digit(b[start]))) return false;
    if (in_a == 2 && in_b == 2)
        return same_letter(a[start], b[start + 1]) && same_letter(a[start + 1], b[start]);
    return start >= 2 && (in_a + in_b == 1 || (in_a == 1 && in_b == 1 && a[a_end]));
}

static const char *lookalike_in(const eg_system *system, const char *name) {
    for (const char *const *other = system->schedules; other && *other; other++)
        if (look_alike(*other, name)) return *other;
    return NULL;
}

eg_status eg_fail_unknown_schedule(const eg_world *world, eg_call call, const char *name) {
    for (uint32_t i = 0; i < world->systems.count; i++) {
        const char *other = lookalike_in(world->systems.items[i]->system, name);
        if (other)
            return eg_fail(world, EG_ERR_INVALID, call, "no registered system says in(%s); did you mean %s?",
                           name, other);
    }
    return eg_fail(world, EG_ERR_INVALID, call, "no registered system says in(%s)", name);
}

void eg_check_spelling(const eg_world *world, eg_call call, const char *name, uint32_t first_system) {
    for (uint32_t i = first_system; name && i < world->systems.count; i++) {
        const eg_system_state *state = world->systems.items[i];
        const char *other = state->module->checks_access ? lookalike_in(state->system, name) : NULL;
        if (!other || eg_find_plan(world, other) || eg_membership(state->system, name)) continue;
        eg_fail(world, EG_ERR_INVALID, call,
                "the system %s says in(%s), which has not run and looks like a misspelling of %s",
                state->system->full_name, other, name);
        return;
    }
}

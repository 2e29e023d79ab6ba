#include "scene/unions.h"

static void mark(const eg_field *member, char *mask, size_t size) {
    memset(mask, 0, size);
    eg_mark_data((eg_piece){member, mask}, false);
}

static const eg_field *covering_member(const eg_union_plan *plan, char *scratch) {
    const eg_field *whole = plan->field;
    for (size_t i = 0; i < eg_member_count(whole); i++) {
        const eg_field *member = &eg_members_of(whole)[i];
        if (!whole->anonymous && !member->anonymous && (member->size != whole->size || member->bit_width))
            continue;
        mark(member, scratch, plan->mask_size);
        if (!memcmp(scratch, plan->mask, plan->mask_size)) return member;
    }
    return NULL;
}

static const eg_field *first_member(const eg_field *record, const eg_field *anonymous) {
    for (size_t i = 0; i < record->member_count; i++) {
        const eg_field *member = &record->members[i];
        if (member->anonymous) member = first_member(member, anonymous);
        if (member && eg_starts_union(member, anonymous)) return member;
    }
    return NULL;
}

static eg_union_form choose_form(eg_union_plan *plan, char *scratch) {
    const eg_field *whole = plan->field;
    memset(plan->mask, 0, plan->mask_size);
    for (size_t i = 0; i < eg_member_count(whole); i++)
        eg_mark_data((eg_piece){&eg_members_of(whole)[i], plan->mask}, false);
    memset(scratch, 0, plan->mask_size);
    if (!memcmp(scratch, plan->mask, plan->mask_size)) return EG_WITHOUT_DATA;
    if ((plan->member = covering_member(plan, scratch))) return EG_BY_MEMBER;
    return !whole->anonymous || (plan->member = first_member(whole, whole)) ? EG_BY_BYTES : EG_BY_ALL_MEMBERS;
}

const eg_union_plan *eg_plan_union(eg_job *job, eg_union_plans *plans, const eg_field *field,
                                   size_t holder_size, size_t alignment) {
    for (size_t i = 0; i < plans->count; i++)
        if (plans->items[i].field == field) return &plans->items[i];

    size_t size = field->anonymous ? holder_size : field->size;
    if (!eg_list_push(job, plans, (eg_union_plan){.field = field, .mask_size = size})) return NULL;
    eg_union_plan *plan = &plans->items[plans->count - 1];
    plan->mask = eg_access_resize(job->world, NULL, 0, size, alignment);
    char *scratch = plan->mask ? eg_access_resize(job->world, NULL, 0, size, alignment) : NULL;
    if (!scratch) {
        eg_job_fail_memory(job);
        return NULL;
    }
    plan->form = choose_form(plan, scratch);
    eg_access_resize(job->world, scratch, size, 0, alignment);
    return plan;
}

void eg_free_union_plans(eg_job *job, eg_union_plans *plans) {
    for (size_t i = 0; i < plans->count; i++)
        if (plans->items[i].mask)
            eg_access_resize(job->world, plans->items[i].mask, plans->items[i].mask_size, 0, 1);
    eg_list_free(job, plans);
}

/* A query that is typed into the page. It is made anew for each request, so no search outlives a poll. */
#include "inspector/state.h"

enum { SHOWN_ROWS = 50, ROWS_A_STEP = 16 };

/* For how long rows are counted. A count cannot go on in a later poll, as the world will have changed. */
#define RUNNING_BUDGET (EG_MILLISECOND / 2)
#define PAUSED_BUDGET (20 * EG_MILLISECOND)

/* A join that finds no rows to count is given this many times as long. */
enum { JOIN_FACTOR = 10 };

static uint64_t budget_of(const eg_ask *ask) {
    return ask->inspector->paused ? PAUSED_BUDGET : RUNNING_BUDGET;
}

static bool gives_up(void *context) {
    eg_ask *ask = context;
    uint64_t now = eg_os_now();
    if (!ask->limit) ask->limit = now + JOIN_FACTOR * budget_of(ask);
    return ask->gave_up = now > ask->limit;
}

const eg_query *eg_query_typed(eg_ask *ask) {
    char text[EG_JSON_TEXT_SIZE];
    if (!eg_form_value(ask->form, "text", text, sizeof text)) {
        eg_ask_refuse(ask, "Give a query of up to %d bytes.", EG_JSON_TEXT_SIZE - 1);
        return NULL;
    }
    size_t index = 0;
    while (eg_probe_query(ask->world, index)) index++;
    ask->search = eg_search_new(ask->world, text);
    if (!eg_ask_check(ask, ask->search ? EG_OK : EG_ERR_INVALID)) return NULL;
    eg_probe_limit(ask->world, index, gives_up, ask);
    return eg_probe_query(ask->world, index);
}

void eg_answer_typed(eg_ask *ask) {
    uint64_t start = eg_os_now(), count = 0;
    if (!eg_query_typed(ask)) return;
    eg_json *json = ask->reply;
    size_t width = eg_search_subject_count(ask->search);
    eg_json_open(json, "subjects", '[');
    for (size_t i = 0; i < width; i++) eg_json_text(json, NULL, eg_search_subject(ask->search, i));
    eg_json_close(json, ']');

    ask->deadline = start + budget_of(ask);
    bool is_cut = false;
    eg_json_open(json, "matches", '[');
    eg_search_each(ask->search, ids, NULL) {
        is_cut = count % ROWS_A_STEP == 0 && eg_ask_is_late(ask, count / ROWS_A_STEP);
        if (is_cut) break;
        if (count++ >= SHOWN_ROWS) continue;
        eg_json_open(json, NULL, '[');
        for (size_t i = 0; i < width; i++) eg_json_entity(json, NULL, ask->world, ids[i]);
        eg_json_close(json, ']');
    }
    eg_json_close(json, ']');
    eg_json_number(json, "count", count);
    eg_json_bool(json, "cut", is_cut || ask->gave_up);
    eg_json_number(json, "cost", (eg_os_now() - start) / EG_MILLISECOND);
}

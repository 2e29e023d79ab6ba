/* A query that is typed into the page. It is made anew for each request, so that no search outlives a poll.
 */
#include "inspector/state.h"

#include <ecsgen/search.h>

enum { SHOWN_ROWS = 50 };

void eg_answer_typed(eg_ask *ask) {
    char text[EG_JSON_TEXT_SIZE];
    eg_form_value(ask->form, "text", text, sizeof text);
    eg_search *search = eg_search_new(ask->world, text);
    if (!search) {
        eg_ask_check(ask, EG_ERR_INVALID);
        return;
    }
    eg_json *json = ask->reply;
    size_t width = eg_search_subject_count(search);
    eg_json_open(json, "subjects", '[');
    for (size_t i = 0; i < width; i++) eg_json_text(json, NULL, eg_search_subject(search, i));
    eg_json_close(json, ']');

    uint64_t count = 0, start = eg_os_now();
    bool is_cut = false;
    eg_json_open(json, "matches", '[');
    eg_search_each(search, ids, NULL) {
        is_cut = count >= SHOWN_ROWS && eg_ask_is_late(ask, count);
        if (is_cut) break;
        if (count++ >= SHOWN_ROWS) continue;
        eg_json_open(json, NULL, '[');
        for (size_t i = 0; i < width; i++) eg_json_entity(json, NULL, ask->world, ids[i]);
        eg_json_close(json, ']');
    }
    eg_json_close(json, ']');
    eg_json_number(json, "count", count);
    eg_json_bool(json, "cut", is_cut);
    eg_json_number(json, "cost", (eg_os_now() - start) / EG_MILLISECOND);
    eg_search_free(search);
}

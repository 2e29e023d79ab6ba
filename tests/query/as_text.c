/* Each case as a query from text: its clauses as its header has them, and a `has` for each pointer of its
 * row. */
#include "case.h"
#include "test.h"

#include <ecsgen/search.h>

#include <stdio.h>
#include <string.h>

enum { MOST_TEXT = 1024, MOST_HEADER = 1 << 14 };

static bool find_clauses(const char *group, const char *name, char *clauses) {
    static char header[MOST_HEADER];
    char path[MOST_TEXT], ending[MOST_TEXT];
    snprintf(path, sizeof path, "%s/%s.h", CASES_FOLDER, group);
    snprintf(ending, sizeof ending, "\n} %s;", name);
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    header[fread(header, 1, sizeof header - 1, file)] = '\0';
    fclose(file);
    const char *start = strstr(header, ending);
    if (!start) return false;
    while (strncmp(start, "EG_QUERY(", strlen("EG_QUERY(")) != 0) start--;
    start += strlen("EG_QUERY(");
    snprintf(clauses, MOST_TEXT, "%.*s", (int)strcspn(start, ")"), start);
    for (char *binding; (binding = strstr(clauses, " as "));) memset(binding, ' ', strcspn(binding, ","));
    return true;
}

/* The cases call their subjects and fields by letters, or `scene`. A `?` does no harm before a subject. */
static void mark_fields(char *clauses) {
    for (char *word = clauses; *word; word += strspn(word, " ,")) {
        size_t length = strcspn(word, " ,");
        if (length == 1 || strncmp(word, "scene", length) == 0) {
            memmove(word + 1, word, strlen(word) + 1);
            *word++ = '?';
        }
        word += length;
    }
}

static eg_search *search_for(const query_case *tested) {
    static const char *const groups[] = {"single", "pairs", "joins", "optional", "fields"};
    char clauses[MOST_TEXT];
    size_t group = 0;
    while (!find_clauses(groups[group], tested->name, clauses))
        assert_true(++group < sizeof groups / sizeof *groups);
    if (strcmp(groups[group], "fields") == 0) mark_fields(clauses);
    const eg_query *query = tested->declared;
    for (const eg_subject *subject = query->subjects; subject < query->subjects + query->subject_count;
         subject++) {
        for (uint32_t i = 0; i < subject->test_count; i++) {
            const eg_test *test = &subject->tests[i];
            if (test->kind != EG_TEST_HAS || test->or_next || (i && test[-1].or_next)) continue;
            size_t length = strlen(clauses);
            snprintf(clauses + length, sizeof clauses - length, ", %s has %s", subject->name,
                     test->type->name);
        }
    }
    return eg_search_new(facts.world, clauses);
}

void case_run_as_text(const query_case *tested, const eg_entity *pins) {
    eg_search *search = search_for(tested);
    assert_non_null(search);
    size_t count = eg_search_subject_count(search), variables[MOST_VARIABLES];
    assert_int_equal(count, strlen(tested->sorts));
    eg_entity text_pins[MOST_VARIABLES];
    for (size_t i = 0; i < count; i++) {
        const char *name = eg_search_subject(search, i);
        variables[i] = strcmp(name, "self") == 0    ? 0
                       : strcmp(name, "scene") == 0 ? 1
                                                    : (size_t)(name[0] - 'a');
        text_pins[i] = pins[variables[i]];
    }
    eg_search_each(search, ids, text_pins) {
        eg_entity row[MOST_VARIABLES] = {0};
        for (size_t i = 0; i < count; i++) row[variables[i]] = ids[i];
        case_record(row, true);
    }
    eg_search_free(search);
}

/* Memory by archetype, relation, index and query. */
#include "inspector/state.h"

/* After the first parts of a kind, one with less than this share of it is only summed, to bound the reply. */
enum { FIRST_PARTS = 100, SMALLEST_SHARE = 500, KINDS = EG_PART_OTHER + 1 };

typedef struct {
    eg_json *json;
    size_t totals[KINDS], seen[KINDS];
    size_t small_count[KINDS], small_bytes[KINDS];
} survey;

static void add_part(eg_json *json, const eg_part *part) {
    static const char *const kinds[] = {"Archetypes", "Relations", "Indices", "Queries", "Names", "Other"};
    eg_json_open(json, NULL, '{');
    eg_json_text(json, "kind", kinds[part->kind]);
    eg_json_text(json, "name", part->name);
    eg_json_number(json, "count", part->count);
    eg_json_number(json, "bytes", part->bytes);
    eg_json_close(json, '}');
}

static void visit_part(const eg_part *part, void *context) {
    survey *taken = context;
    if (part->bytes && (taken->seen[part->kind]++ < FIRST_PARTS ||
                        part->bytes >= taken->totals[part->kind] / SMALLEST_SHARE)) {
        add_part(taken->json, part);
        return;
    }
    taken->small_count[part->kind] += part->count;
    taken->small_bytes[part->kind] += part->bytes;
}

void eg_answer_memory(eg_ask *ask) {
    eg_stats stats = eg_world_stats(ask->world);
    survey taken = {.json = ask->reply,
                    .totals = {stats.archetype_bytes, stats.relation_bytes, 0, stats.query_bytes}};
    eg_json_number(ask->reply, "bytes", stats.bytes);
    eg_json_number(ask->reply, "archetypes", stats.archetypes);
    eg_json_number(ask->reply, "pairs", stats.pairs);
    eg_json_open(ask->reply, "parts", '[');
    eg_world_parts(ask->world, visit_part, &taken);
    for (int kind = 0; kind < KINDS; kind++)
        if (taken.small_bytes[kind])
            add_part(ask->reply, &(eg_part){(eg_part_kind)kind, "further small ones", taken.small_count[kind],
                                            taken.small_bytes[kind]});
    eg_json_close(ask->reply, ']');
}

/* The table of workloads, and the command line that runs one case. */
#include "harness.h"
#include "inputs.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    uint32_t size;
    int passes;
} Workload;

static const Workload workloads[] = {
    {"iterate_hot", HOT, 10000},    {"iterate_1m", MILLION, 50},
    {"iterate_frag", MANY, 500},    {"spawn", MILLION, 1},
    {"spawn_bulk", MILLION, 1},     {"destroy", MILLION, 1},
    {"add_remove", MANY, 10},       {"messages", 10000, 500},
    {"order_by", MANY, 10},         {"order_by_shuffled", MANY, 10},
    {"sparse_changes", MANY, 20},   {"sparse_loop", MANY, 500},
    {"get_random", MANY, 100},      {"toggle", MANY, 50},
    {"tree_build", NODES, 1},       {"tree_propagate", NODES, 30},
    {"tree_reparent", NODES, 20},   {"tree_destroy", NODES, 1},
    {"contacts", CONTACTS, 10},     {"springs", SPRINGS, 30},
    {"by_target", FOODS, 50},       {"by_target_few", FEW_FOODS, 200},
    {"wildcard", FOODS, 50},        {"hub_move", 1, 100000},
    {"join_chain", FOODS, 30},      {"join_diamond", PARTICLES, 10},
    {"join_nearest", NODES, 20},    {"join_tag", SCENES, 200},
    {"empty_world", 0, 200},        {"memory_spawn", MILLION, 1},
    {"memory_tree", NODES, 1},      {"memory_contacts", CONTACTS, 1},
    {"memory_empty", 0, 1},         {"chain_down_100k", MANY, 1},
    {"chain_down_1m", MILLION, 1},  {"chain_up_100k", MANY, 1},
    {"chain_up_1m", MILLION, 1},    {"wide_100k", MANY, 1},
    {"wide_1m", MILLION, 1},        {"pinned_crowded", FOODS, 50},
    {"tree_mixed", NODES, 20},      {"tree_reversed", NODES, 20},
    {"aged_propagate", NODES, 20},  {"aged_reparent", NODES, 10},
    {"aged_springs", SPRINGS, 20},  {"aged_contacts", CONTACTS, 10},
    {"observed_changes", MANY, 10}, {"observed_contacts", CONTACTS, 10},
    {"hub_walk", 1, 100},           {"loop_changes", MANY, 10},
    {"many_types", MANY, 10},       {"game_frame", MANY, 20},
    {"parallel_system", MANY, 20},  {"two_systems", MANY, 10},
    {"empty_systems", 100, 10000},  {"spatial_still", NODES, 100},
    {"spatial_leaf", NODES, 100},   {"spatial_all", NODES, 10},
    {"find_key", MANY, 100},        {"tracked", MILLION, 30},
    {"watched", MILLION, 30},       {"delta_write", MANY, 10},
    {"delta_write_1m", MILLION, 2}, {"delta_apply", MANY, 10},
    {"delta_bytes", MANY, 1},       {"search", MANY, 50},
    {"world_copy", MANY, 50},       {"world_merge", MANY, 1},
    {"save_100k", MANY, 1},         {"load_100k", MANY, 1},
    {"memory_save_100k", MANY, 1},  {"memory_load_100k", MANY, 1},
    {"save_1m", MILLION, 1},        {"load_1m", MILLION, 1},
    {"memory_save_1m", MILLION, 1}, {"memory_load_1m", MILLION, 1},
    {"instantiate", MANY, 1},       {"instantiate_1m", MILLION, 1},
};

static const Case *offered[256];
static size_t offered_count;

void offer(const Case *cases, size_t count) {
    require(offered_count + count <= COUNT(offered), "too many cases");
    for (size_t i = 0; i < count; i++) offered[offered_count++] = &cases[i];
}

static const Case *find_case(const char *workload, const char *idiom) {
    for (size_t i = 0; i < offered_count; i++)
        if (strcmp(offered[i]->workload, workload) == 0 && strcmp(offered[i]->idiom, idiom) == 0)
            return offered[i];
    return NULL;
}

static const Workload *find_workload(const char *name) {
    for (size_t i = 0; i < COUNT(workloads); i++)
        if (strcmp(workloads[i].name, name) == 0) return &workloads[i];
    return NULL;
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "list") == 0) {
        for (size_t i = 0; i < offered_count; i++) printf("%s %s\n", offered[i]->workload, offered[i]->idiom);
        return 0;
    }
    const char *program = argv[0];
    direct = argc > 1 && strcmp(argv[1], "--direct") == 0;
    argc -= direct, argv += direct;
    const Case *chosen = argc > 2 ? find_case(argv[1], argv[2]) : NULL;
    const Workload *workload = chosen ? find_workload(argv[1]) : NULL;
    if (workload)
        passes = argc > 3 && workload->passes > 1 ? (int)strtol(argv[3], NULL, 10) : workload->passes;
    if (!workload || passes < 1) {
        fprintf(stderr, "usage: %s list | [--direct] WORKLOAD IDIOM [PASSES]\n", program);
        return 2;
    }
    Result result = chosen->run(workload->size, chosen->how);
    printf("%.5f %016" PRIx64 "\n", result.figure, result.checksum);
    return 0;
}

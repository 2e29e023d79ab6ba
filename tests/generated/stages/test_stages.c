/* The generator and the runtime each work out the stages. Every system here queues one entity, and a stage's
 * changes are applied when it ends, so the count that a system sees is that of the systems
 * in earlier stages. */
#include "stages.ecs.h"
#include "support/runner.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const char *name;
    size_t entities;
} Sight;

static Sight sights[64];
static size_t sight_count;

static void note(eg_world *world, const char *name) {
    sights[sight_count++] = (Sight){name, eg_count(world)};
    assert_ok(Spark_spawn_many(world, 1, &(Spark){0}, NULL));
}

#define DEFINE(name, ...)        \
    void name(eg_world *world) { \
        note(world, #name);      \
    }
SYSTEMS(DEFINE)

TEST(the_stages_that_explain_prints_are_those_that_run) {
    assert_ok(eg_run(world));
    FILE *file = fopen(EXPLAINED, "r");
    assert_non_null(file);

    char line[200];
    size_t listed = 0, in_earlier_stages = 0, stages = 0;
    while (fgets(line, sizeof line, file)) {
        if (strncmp(line, "  stage ", strlen("  stage ")) == 0) {
            in_earlier_stages = listed;
            stages++;
        }
        if (!stages || strspn(line, " ") != 4) continue;
        char *name = line + 4;
        name[strcspn(name, " \n")] = '\0';

        size_t i = 0;
        while (i < sight_count && strcmp(sights[i].name, name) != 0) i++;
        assert_true(i < sight_count);
        assert_int_equal(sights[i].entities, in_earlier_stages);
        listed++;
    }
    fclose(file);
    assert_int_equal(listed, sight_count);
    assert_in_range(stages, 2, listed - 1);
}

int main(int argc, char **argv) {
    return run_world_tests(stages_register, argc, argv);
}

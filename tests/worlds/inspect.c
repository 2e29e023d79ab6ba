#include "common.h"

#include <string.h>

enum { TEXT_SIZE = 4096 };

/* What was written to a temporary file, which is closed. */
static const char *written_to(FILE *file, char text[TEXT_SIZE]) {
    rewind(file);
    text[fread(text, 1, TEXT_SIZE - 1, file)] = 0;
    fclose(file);
    return text;
}

#define assert_holds(text, part) \
    if (!strstr(text, part)) fail_msg("no \"%s\" in:\n%s", part, text)

typedef struct {
    size_t bytes;
    eg_part archetype, relation;
} parts_seen;

static void note_part(const eg_part *part, void *context) {
    parts_seen *seen = context;
    seen->bytes += part->bytes;
    if (strcmp(part->name, "Position") == 0) seen->archetype = *part;
    if (strcmp(part->name, "PartOf") == 0) seen->relation = *part;
}

TEST(stats_account_for_every_byte_that_the_allocator_has_handed_out) {
    eg_entity car = named(world, "car");
    for (int i = 0; i < 1000; i++) Position_add(world, part_of(world, car, "bolt"));
    Road_relate(world, car, car, (Road){0});
    assert_int_equal(Parts_count(world), 1000);
    assert_ok(eg_run(world));

    eg_stats stats = eg_world_stats(world);
    assert_true(stats.entities == 1001 && stats.archetypes == 2 && stats.pairs == 1001);
    assert_int_equal(stats.bytes, t->allocator.bytes);
    assert_int_equal(stats.bytes, stats.archetype_bytes + stats.relation_bytes + stats.index_bytes +
                                      stats.query_bytes + stats.name_bytes + stats.other_bytes);
    parts_seen seen = {0};
    eg_world_parts(world, note_part, &seen);
    assert_int_equal(seen.bytes, stats.bytes);
    assert_true(seen.archetype.kind == EG_PART_ARCHETYPE && seen.archetype.count == 1000);
    assert_in_range(seen.archetype.bytes, 1000 * sizeof(Position), stats.archetype_bytes);
    assert_true(seen.relation.kind == EG_PART_RELATION && seen.relation.count == 1000);
    assert_in_range(seen.relation.bytes, 1000, stats.relation_bytes);
}

TEST(a_dump_shows_an_entitys_values_and_pairs_without_allocating) {
    eg_entity town = named(world, "town");
    eg_entity ann = part_of(world, town, "Ann \"A\"\n\xff\xc3\xa9");
    eg_entity ghost = eg_create(world);
    Person_set(world, ann,
               (Person){'A', 1.5, 7, -4, ANGRY, true, "hi\t", {0.25F, -2}, {.whole = 9}, NULL, -1});
    Aim_set(world, ann, (Aim){0, ghost});
    eg_destroy(world, ghost);
    Lit_add(world, ann);
    Lit_enable(world, ann, false);
    Road_relate(world, town, ann, (Road){3});
    eg_set_active(world, ann, false);

    char text[TEXT_SIZE];
    FILE *file = tmpfile();
    size_t calls = t->allocator.calls;
    assert_ok(eg_dump_entity(world, ann, file));
    assert_ok(eg_dump_entity(world, ghost, file));
    assert_int_equal(t->allocator.calls, calls);
    written_to(file, text);
    assert_holds(text, "entity 2 \"Ann \\\"A\\\"\\n\\377\xc3\xa9\" (inactive)\n");
    assert_holds(
        text,
        "  Person = {.initial = 65, .weight = 1.5, .level = 7, .debt = -4, .mood = ANGRY, .awake = true, "
        ".motto = \"hi\\011\", .scores = {0.25, -2}, .either = {.whole = 9}, .cache = 0x0, .frame = -1}\n");
    assert_holds(text, "  Aim = {.mark = 0, .target = entity 3 (dead)}\n");
    assert_holds(text, "  Lit (disabled)\n");
    assert_holds(text, "  PartOf -> entity 1 \"town\"\n");
    assert_holds(text, "  Road <-> entity 1 \"town\" = {.length = 3}\n");
    assert_holds(text, "entity 3 is not a living entity\n");
}

TEST(a_dump_of_a_world_has_its_resources_and_every_entity) {
    eg_entity car = named(world, "car");
    for (int i = 0; i < 40; i++) PartOf_relate(world, eg_create(world), car);
    char text[TEXT_SIZE];
    FILE *file = tmpfile();
    assert_ok(eg_dump_world(world, file));
    written_to(file, text);
    assert_holds(text, "entities: 41, archetypes: 1, pairs: 40, bytes: ");
    assert_holds(text, "resource Bank = {.goods = {.token = 0, .worth = 0, .owner = EG_NONE}}\n");
    assert_holds(text, "  PartOf <- entity 33\n  PartOf <- 8 more\n");
    assert_holds(text, "entity 41\n  PartOf -> entity 1 \"car\"\n");
}

TEST(names_stay_text_in_the_picture_of_pairs) {
    eg_entity sly = named(world, "a\"];\\N &lt;\n\xff\xc3\xa9\\");
    eg_entity plain = eg_create(world);
    eg_entity kind = named(world, "\"knows\"");
    Road_relate(world, sly, plain, (Road){0});
    eg_relate(world, plain, kind, sly, NULL);
    eg_set_active(world, plain, false);
    char text[TEXT_SIZE];
    FILE *file = tmpfile();
    assert_ok(eg_dump_dot(world, file));
    assert_string_equal(written_to(file, text), "digraph world {\n"
                                                "    node [shape=box];\n"
                                                "    e1 [label=\"a\\\"];\\\\N &amp;lt;\\n?\xc3\xa9\\\\\"];\n"
                                                "    e2 [label=\"2\", style=dashed];\n"
                                                "    e1 -> e2 [label=\"Road\", dir=none];\n"
                                                "    e2 -> e1 [label=\"\\\"knows\\\"\"];\n"
                                                "}\n");
}

TEST(a_dump_that_cannot_be_written_says_so) {
    FILE *read_only = fopen("/dev/null", "r");
    assert_non_null(read_only);
    assert_refused(t, eg_dump_world(world, read_only), EG_ERR_IO, "eg_dump_world: cannot write");
    fclose(read_only);
}

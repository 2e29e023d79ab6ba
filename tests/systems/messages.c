/* Messages: who gets which, in what order, and for how long. */
#include "post.ecs.h"
#include "support/runner.h"

#include <ecsgen/scene.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 4096, LAST = -1 };

typedef struct {
    int numbers[MOST];
    size_t count;
} letters;

/* What each system saw in its last call. */
static letters of_early, of_office, of_censor;
static size_t pings, parcels;
static bool closed, office_ran, loops_differ;

static void read_letters(eg_world *world, letters *into) {
    into->count = 0;
    Letter_each(world, letter) into->numbers[into->count++] = letter->number;
}

static bool same_letters(const letters *a, const letters *b) {
    return a->count == b->count && memcmp(a->numbers, b->numbers, a->count * sizeof(int)) == 0;
}

static eg_status send_letter(eg_world *world, int number) {
    return Letter_send(world, (Letter){.number = number});
}

#define assert_letters(got, ...) \
    assert_true(same_letters(&(got), &(letters){{__VA_ARGS__}, LENGTH(((int[]){__VA_ARGS__}))}))

bool is_open(const eg_world *world) {
    (void)world;
    return !closed;
}

void early(eg_world *world) {
    read_letters(world, &of_early);
}

void write_letters(eg_world *world, eg_share share) {
    Houses_share(world, house, share) send_letter(world, *house.address);
}

void write_last(eg_world *world) {
    send_letter(world, LAST);
}

void office(eg_world *world) {
    static letters again;
    office_ran = true;
    Letter_each(world, letter) break;
    read_letters(world, &of_office);
    read_letters(world, &again);
    loops_differ |= !same_letters(&of_office, &again);
}

void censor(eg_world *world) {
    read_letters(world, &of_censor);
}

void echo(eg_world *world) {
    pings = parcels = 0;
    Ping_each(world, ping) {
        pings++;
        if (*ping) Ping_send(world, (Ping)(*ping - 1));
    }
    Parcel_each(world, parcel) parcels += (uintptr_t)parcel % 64 == 0 && parcel->weight == 7;
}

void forget_to_declare(eg_world *world) {
    send_letter(world, 1);
    Ping_each(world, ping) pings++;
}

TEST(outside_systems_a_loop_gives_this_frame_and_uses_nothing_up) {
    letters seen;
    assert_ok(send_letter(world, 1));
    eg_frame_end(world);
    assert_ok(send_letter(world, 2));
    Letter_each(world, letter) assert_ok(send_letter(world, letter->number + 1));
    read_letters(world, &seen);
    assert_letters(seen, 2, 3);
    assert_ok(eg_run(world));
    assert_letters(of_early, 1, 2, 3);
    read_letters(world, &seen);
    assert_letters(seen, 2, 3);
    assert_ok(eg_run(world));
    assert_int_equal(of_early.count, 0);
}

TEST(letters_come_in_system_order_and_then_row_order_on_any_threads) {
    static letters expected = {.count = 3001};
    for (int threads = 1; threads <= 8; threads *= 2) {
        eg_world *town = eg_world_new(&(eg_world_options){.threads = threads});
        post_register(town);
        for (int i = 0; i < 3000; i++) Address_set(town, eg_create(town), expected.numbers[i] = i);
        expected.numbers[3000] = LAST;
        assert_ok(eg_run_schedule(town, "morning"));
        assert_true(same_letters(&of_office, &expected));
        assert_ok(eg_run_schedule(town, "evening"));
        assert_int_equal(of_office.count, 0);
        assert_true(same_letters(&of_censor, &expected));
        eg_world_free(town);
    }
    assert_false(loops_differ);
}

TEST(senders_share_a_stage_and_a_receiver_has_the_next) {
    char text[512] = {0};
    FILE *file = tmpfile();
    assert_ok(eg_dump_schedule(world, "morning", file));
    rewind(file);
    assert_true(fread(text, 1, sizeof text - 1, file) > 0);
    fclose(file);
    assert_non_null(
        strstr(text, "write_letters (parallel)\n    post.write_last\n  stage 2\n    post.office"));
}

TEST(a_system_gets_what_it_sent_at_its_next_turn) {
    Ping_send(world, 2);
    for (int turn = 0; turn < 5; turn++) {
        assert_ok(eg_run_schedule(world, "echoes"));
        assert_int_equal(pings, turn < 3);
    }
}

TEST(a_message_outlives_exactly_keep_frames) {
    for (int frames = 63; frames <= 66; frames++) {
        Ping_send(world, 0);
        for (int i = 0; i < frames; i++) eg_frame_end(world);
        assert_ok(eg_run_schedule(world, "echoes"));
        assert_int_equal(pings, frames <= 64);
    }
    Parcel_send(world, (struct Parcel){7});
    eg_frame_end(world);
    eg_defer_begin(world);
    Ping_send(world, 0);
    for (int i = 0; i < 100; i++) Parcel_send(world, (struct Parcel){7});
    assert_ok(eg_defer_end(world));
    assert_ok(eg_run_schedule(world, "echoes"));
    assert_int_equal(parcels, 100);
}

TEST(a_steady_frame_allocates_nothing_though_a_receiver_never_runs) {
    size_t calls = 0;
    for (int frame = 0; frame < 100; frame++) {
        if (frame == 30) calls = t->allocator.calls;
        for (int i = 0; i < 100; i++) send_letter(world, i);
        assert_ok(eg_run_schedule(world, "morning"));
        eg_frame_end(world);
    }
    assert_int_equal(t->allocator.calls, calls);
}

TEST(hashes_scenes_and_merges_leave_messages_out) {
    test_world other;
    letters seen;
    test_world_open(&other, post_register);
    send_letter(world, 1);
    assert_int_equal(eg_world_hash(world), eg_world_hash(other.world));
    char *text = NULL;
    size_t size = 0;
    assert_ok(eg_scene_write(world, &text, &size, NULL));
    assert_null(strstr(text, "Letter"));
    free(text);
    assert_ok(eg_world_merge(other.world, world, NULL, NULL));
    read_letters(other.world, &seen);
    assert_int_equal(seen.count, 0);
    read_letters(world, &seen);
    assert_letters(seen, 1);
    test_world_close(&other);
}

TEST(misuse_is_told) {
    eg_entity entity = eg_create(world);
    assert_refused(t, eg_add(world, entity, Letter_id()), EG_ERR_INVALID, "Letter is a message");
    assert_ok(eg_run_schedule(world, "careless"));
    assert_int_equal(t->error_count, 2);
    t->error_count = 1;
    assert_told(t, EG_ERR_INVALID, "add sends(Letter)");

    test_world bare;
    test_world_open(&bare, NULL);
    assert_refused(&bare, send_letter(bare.world, 1), EG_ERR_INVALID, "post_register");
    Letter_each(bare.world, letter) fail();
    assert_told(&bare, EG_ERR_INVALID, "Letter_each");
    test_world_close(&bare);
}

TEST(a_send_without_memory_changes_nothing) {
    letters seen;
    test_allocator_refuse(&t->allocator, true);
    assert_refused(t, send_letter(world, 1), EG_ERR_MEMORY, "Letter_send");
    eg_defer_begin(world);
    assert_refused(t, send_letter(world, 2), EG_ERR_MEMORY, "Letter_send");
    test_allocator_refuse(&t->allocator, false);
    assert_ok(send_letter(world, 3));
    test_allocator_refuse(&t->allocator, true);
    assert_refused(t, eg_defer_end(world), EG_ERR_MEMORY, "Letter_send");
    test_allocator_refuse(&t->allocator, false);
    assert_ok(send_letter(world, 4));
    read_letters(world, &seen);
    assert_letters(seen, 4);
}

/* The naive model: every letter that was ever sent, with its frame. */
typedef struct {
    letters sent;
    int sent_in[MOST], frame;
    size_t early_place, office_place;
} model;

static void model_send(model *naive, int number) {
    naive->sent_in[naive->sent.count] = naive->frame;
    naive->sent.numbers[naive->sent.count++] = number;
}

static void expect_letters(const model *naive, size_t from, int frames, const letters *got) {
    static letters expected;
    expected.count = 0;
    for (size_t i = from; i < naive->sent.count; i++)
        if (naive->frame - naive->sent_in[i] <= frames)
            expected.numbers[expected.count++] = naive->sent.numbers[i];
    assert_true(same_letters(got, &expected));
}

static void run_office(eg_world *world, model *naive, test_random *random) {
    bool is_morning = random_one_in(random, 2);
    bool is_off = random_one_in(random, 5);
    closed = random_one_in(random, 5);
    office_ran = false;
    assert_ok(eg_system_enable(world, "office", !is_off));
    assert_ok(eg_run_schedule(world, is_morning ? "morning" : "evening"));
    if (is_morning) model_send(naive, LAST);
    assert_int_equal(office_ran, !is_off && !closed);
    if (office_ran) expect_letters(naive, naive->office_place, LETTER_FRAMES, &of_office);
    if (!is_morning) expect_letters(naive, 0, 0, &of_censor);
    naive->office_place = naive->sent.count;
    closed = false;
}

static void send_some(eg_world *world, model *naive, test_random *random) {
    bool queued = random_one_in(random, 2);
    if (queued) eg_defer_begin(world);
    for (uint32_t left = random_below(random, 6); left > 0; left--) {
        int number = (int)random_below(random, 1000000);
        assert_ok(send_letter(world, number));
        model_send(naive, number);
        if (random_one_in(random, 3)) Ping_send(world, 0);
    }
    if (queued) assert_ok(eg_defer_end(world));
}

/* A copy that runs out of memory must leave its destination as it was. */
static void copy_world(test_world *to, eg_world *from, model *to_model, const model *from_model,
                       test_random *random) {
    test_allocator_fail_after(&to->allocator, 1 + random_below(random, 8));
    eg_status status = eg_world_copy(to->world, from);
    test_allocator_refuse(&to->allocator, false);
    if (status)
        assert_told(to, EG_ERR_MEMORY, "eg_world_copy");
    else
        *to_model = *from_model;
}

TEST(random_calls_agree_with_a_naive_model_across_rollback) {
    static model naive, saved;
    static letters seen;
    test_world save;
    test_world_open(&save, post_register);
    test_random random = {16};
    for (int step = 0; step < 6000 && naive.sent.count < MOST - 8; step++) {
        switch (random_below(&random, 16)) {
        case 0:
            assert_ok(eg_run(world));
            expect_letters(&naive, naive.early_place, LETTER_FRAMES, &of_early);
            naive.early_place = naive.sent.count;
            break;
        case 1:
        case 2: run_office(world, &naive, &random); break;
        case 3: copy_world(&save, world, &saved, &naive, &random); break;
        case 4: copy_world(t, save.world, &naive, &saved, &random); break;
        case 5: assert_ok(random_one_in(&random, 2) ? eg_world_trim(world) : eg_world_clear(world)); break;
        case 6:
        case 7:
        case 8:
        case 9:
            eg_frame_end(world);
            naive.frame++;
            break;
        default: send_some(world, &naive, &random);
        }
        read_letters(world, &seen);
        expect_letters(&naive, 0, 0, &seen);
    }
    assert_true(naive.frame > 100);
    test_world_close(&save);
}

int main(int argc, char **argv) {
    return run_world_tests(post_register, argc, argv);
}

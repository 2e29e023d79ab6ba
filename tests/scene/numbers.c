/* Reals: exact, as short as can be, and the same in every locale. */
#include "scenes.h"

#include <fenv.h>
#include <float.h>
#include <locale.h>
#include <math.h>

TEST(doubles_are_written_in_their_shortest_form) {
    static const struct {
        double value;
        const char *text;
    } cases[] = {{0, "0.0"},
                 {-0.0, "-0.0"},
                 {1, "1.0"},
                 {0.1, "0.1"},
                 {-1500, "-1500.0"},
                 {0.00001, "0.00001"},
                 {1e-6, "1e-6"},
                 {1e15, "1000000000000000.0"},
                 {1e16, "1e16"},
                 {1e23, "1e23"},
                 {5e-324, "5e-324"},
                 {0.30000000000000004, "0.30000000000000004"},
                 {DBL_MAX, "1.7976931348623157e308"},
                 {0x1p-44, "5.684341886080802e-14"},
                 {INFINITY, "'inf'"},
                 {-INFINITY, "'-inf'"},
                 {NAN, "'nan'"},
                 {-NAN, "'-nan'"}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        eg_entity entity = eg_create(world);
        Mass_set(world, entity, cases[i].value);
        char line[64];
        snprintf(line, sizeof line, "'saga.Mass': %s\n", cases[i].text);
        assert_written(world, line);
        eg_entity copy = reload(world, entity);
        assert_memory_equal(Mass_get(world, copy), &cases[i].value, sizeof(double));
        eg_destroy(world, entity);
        eg_destroy(world, copy);
    }
}

TEST(floats_are_written_with_no_more_digits_than_they_have) {
    const Position cases[] = {{0.1F, 16777216}, {FLT_MAX, 1e-45F}, {1.0F / 3, 7.038531e-26F}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        eg_entity entity = eg_create(world);
        Position_set(world, entity, cases[i]);
        assert_memory_equal(Position_get(world, reload(world, entity)), &cases[i], sizeof cases[i]);
    }
    assert_written(world, "{'x': 0.1, 'y': 16777216.0}");
    assert_written(world, "{'x': 3.4028235e38, 'y': 1e-45}");
    assert_written(world, "{'x': 0.33333334,");
}

static int digits_in(const char *number) {
    int count = 0;
    for (int zeros = 0; !strchr("e,", *number); number++) {
        if (*number == '0' && count) zeros++;
        if (*number < '1' || *number > '9') continue;
        count += zeros + 1;
        zeros = 0;
    }
    return count;
}

TEST(no_shorter_text_would_do_for_a_random_real) {
    test_random random = {1};
    eg_entity entity = eg_create(world);
    for (int i = 0; i < 2000; i++) {
        double real = ldexp((double)(random_next(&random) >> 11), (int)random_below(&random, 100) - 90);
        Numbers_set(world, entity, (Numbers){.real = real, .single = (float)real});
        const char *text = text_of(world, NULL);
        const char *wide = strstr(text, "\"real\": ") + strlen("\"real\": ");
        const char *narrow = strstr(text, "\"single\": ") + strlen("\"single\": ");
        assert_true(strtod(wide, NULL) == real && strtof(narrow, NULL) == (float)real);
        char shorter[512];
        snprintf(shorter, sizeof shorter, "%.*g", digits_in(wide) - 1, real);
        assert_true(digits_in(wide) == 1 || strtod(shorter, NULL) != real);
        snprintf(shorter, sizeof shorter, "%.*g", digits_in(narrow) - 1, (float)real);
        assert_true(digits_in(narrow) == 1 || strtof(shorter, NULL) != (float)real);
    }
}

TEST(a_nan_keeps_its_payload) {
    const uint32_t bits[] = {0x7F800001, 0xFFC12345};
    eg_entity entity = eg_create(world);
    eg_set(world, entity, Position_id(), bits);
    assert_memory_equal(Position_get(world, reload(world, entity)), bits, sizeof bits);
}

TEST(long_doubles_keep_all_their_digits) {
    const long double cases[] = {0.1L, 1.0L / 3, LDBL_MAX, LDBL_MIN / 8, -0.0L, -INFINITY};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        eg_entity entity = eg_create(world);
        Precise_set(world, entity, (Precise){cases[i]});
        long double back = Precise_get(world, reload(world, entity))->value;
        assert_true(back == cases[i] && !signbit(back) == !signbit(cases[i]));
    }
    assert_written(world, "{'value': '0.1'}");
}

TEST(the_programs_rounding_changes_nothing_and_is_kept) {
    eg_entity entity = eg_create(world);
    Position_set(world, entity, (Position){0.1F, 1e-45F});
    assert_int_equal(fesetround(FE_DOWNWARD), 0);
    eg_entity copy = reload(world, entity);
    int rounding = fegetround();
    fesetround(FE_TONEAREST);
    assert_int_equal(rounding, FE_DOWNWARD);
    assert_memory_equal(Position_get(world, copy), Position_get(world, entity), sizeof(Position));
}

#ifdef LOCALE_FOLDER
TEST(the_locale_changes_nothing) {
    assert_int_equal(setenv("LOCPATH", LOCALE_FOLDER, 1), 0);
    const char *const locales[] = {"de_DE", "ps_AF"};
    for (size_t i = 0; i < LENGTH(locales); i++) {
        assert_non_null(setlocale(LC_NUMERIC, locales[i]));
        eg_entity entity = eg_create(world);
        Mass_set(world, entity, 1.2345678901234567e-100);
        Precise_set(world, entity, (Precise){1.1L});
        assert_written(world, "1.2345678901234567e-100");
        eg_entity copy = reload(world, entity);
        assert_true(*Mass_get(world, copy) == 1.2345678901234567e-100 &&
                    Precise_get(world, copy)->value == 1.1L);
        assert_string_not_equal(localeconv()->decimal_point, ".");
    }
    setlocale(LC_NUMERIC, "C");
}
#endif

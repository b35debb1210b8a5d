/* The settings that a tuning draws, and the model that rates them. */
#include <string.h>

#include "bench/tune/surrogate.h"
#include "tests/support/testing.h"

static space space_of(const char *spec)
{
    space s = {0};
    hdx_error error;
    assert_true(space_set_pattern(&s, spec, true, &error));
    return s;
}

static void the_default_is_the_middle_or_the_first(void **state)
{
    (void)state;
    hdx_error error;
    space s = space_of("{a,b}:n={1..9},x={0.0..1},r={1e-4..1.0:log},k={1..100:log},m={-3..0}");
    char *text = space_fill(&s, &s.preset, &error);
    assert_string_equal(text, "a:n=5,x=0.5,r=0.01,k=10,m=-2");
    assert_string_equal(s.parameters[0].name, "solver");
    free(text);
    space_free(&s);
}

static void drawn_values_are_in_range_and_read_back_as_themselves(void **state)
{
    (void)state;
    hdx_error error;
    space s = space_of("f:a={-5..5},b={0.9991..0.9999},c={1e-9..1e9:log},d={3..4000000000:log},e={-"
                       "1.5..1.5},f={2.0..2.0}");
    random_source *source = random_new(&error);
    point at = s.preset;
    for (int i = 0; i < 2000; i++) {
        at = i % 2 ? space_draw(&s, source) : space_draw_near(&s, &at, source);
        for (size_t k = 0; k < s.count; k++) {
            const value_set *values = &s.parameters[k].values;
            number_text buffer;
            const char *text = space_value_text(&s, k, at.at[k], &buffer);
            assert_true(at.at[k] >= values->low && at.at[k] <= values->high);
            assert_true(strtod(text, NULL) == at.at[k] && strlen(text) <= 11);
            assert_true(values->kind == VALUES_REAL || !strpbrk(text, ".e"));
        }
    }
    random_free(source);
    space_free(&s);
}

static void counting_through_a_space_meets_each_setting_once(void **state)
{
    (void)state;
    space s = space_of("f:a={-1..1},b={x,y},c={4..7:log}");
    assert_true(space_size(&s) == 24);
    for (size_t i = 0; i < 24; i++)
        for (size_t k = 0; k < i; k++) {
            const point a = space_point_at(&s, i), b = space_point_at(&s, k);
            assert_true(space_differences(&s, &a, &b) > 0 && a.at[0] <= 1 && a.at[2] >= 4);
        }
    space_free(&s);
}

static void the_surrogate_sees_through_noise_and_an_idle_parameter(void **state)
{
    (void)state;
    hdx_error error;
    static surrogate model;
    space s = space_of("f:x={0.0..1.0},idle={0.0..1.0}");
    random_source *source = random_new(&error);
    surrogate_init(&model, &s);
    while (model.count < 100) {
        const point at = space_draw(&s, source);
        const double noise = (random_share(source) - 0.5) / 5;
        model.seen[model.count++] =
            (observation){at, 4 * (at.at[0] - 0.3) * (at.at[0] - 0.3) + noise, 1, 0};
    }
    surrogate_fit(&model, 5);
    for (int i = 1; i < 10; i++) {
        const point at = {{i / 10.0, i % 2}};
        assert_true(fabs(surrogate_estimate(&model, &at, NULL) -
                         4 * (at.at[0] - 0.3) * (at.at[0] - 0.3)) < 0.06);
    }
    random_free(source);
    space_free(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_is_the_middle_or_the_first),
        cmocka_unit_test(drawn_values_are_in_range_and_read_back_as_themselves),
        cmocka_unit_test(counting_through_a_space_meets_each_setting_once),
        cmocka_unit_test(the_surrogate_sees_through_noise_and_an_idle_parameter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* tests/support/statistics_reference.py made the expected values, with SciPy 1.10.1. */
#include <gsl/gsl_randist.h>

#include "bench/report/units.h"
#include "support/array.h"
#include "tests/support/experiments.h"

static const double top[] = {12, 7, 150, 33, 9, 4100, 61, 18, 5, 270, 44};
static const double bottom[] = {30, 6, 410, 95, 40, 2600, 200, 19, 22, 1300, 71};

static void descriptive_figures_match_scipy(void **state)
{
    (void)state;
    double values[HDX_COUNT_OF(top)];
    memcpy(values, top, sizeof top);
    const distribution d = describe(values, HDX_COUNT_OF(values));
    assert_close(d.mean, 428.090909091);
    assert_close(d.sd, 1220.52811967);
    assert_close(d.median, 33);
    assert_close(d.p90, 270);
    assert_close(d.p99, 3717);
    assert_close(d.min, 5);
    assert_close(d.max, 4100);
    assert_true(isnan(describe(values, 0).mean));
    assert_true(isnan(describe(values, 1).sd));
    assert_close(describe((double[]){5}, 1).p99, 5);
}

static void ratios_match_scipy(void **state)
{
    (void)state;
    const paired_ratios r = paired_ratios_of(top, bottom, HDX_COUNT_OF(top), 1);
    assert_close(r.typical.value, 0.456139867365);
    assert_close(r.total, 0.982474441894);
    const estimate student = repeated_ratio(top, bottom, HDX_COUNT_OF(top), 1);
    assert_close(student.low, 0.284269898245);
    assert_close(student.high, 0.73192265479);
    assert_close(r.typical.high, student.high * pow(20, 3.0 / 11));
    assert_close(estimate_inverse(student).low, 1 / 0.73192265479);
    assert_true(isnan(paired_counts_of(top, bottom, HDX_COUNT_OF(top)).typical.low));
}

static void tests_match_scipy(void **state)
{
    (void)state;
    assert_close(sign_test(9, 2), 0.0654296875);
    assert_close(sign_test(0, 6), 0.03125);
    assert_close(sign_test(5, 5), 1);
    assert_close(sign_test(900, 100), 1.340343558e-161);
    assert_close(sign_test(5100, 4900), 0.0465855277049);
    assert_close(sign_test(499000, 501000), 0.0456082998654);
    assert_close(sign_test(100000, 0), LEAST_P);
    assert_true(isnan(sign_test(0, 0)));
    /* Of the differences 1, 2 and 3, where t is the root of 12 and has a closed form. */
    assert_close(student_test(6, 14, 3, 0), 1 - sqrt(12.0 / 14));
    assert_close(student_test(-6, 14, 3, 0), 1);
    assert_true(student_test(6, 14, 3, 2) > 0.3);

    double p[] = {0.04, 0.001, 0.03, 0.6, 0.03, 0.011};
    const double expected[] = {0.12, 0.006, 0.12, 0.6, 0.12, 0.055};
    double with_a_gap[] = {NAN, 0.01};
    hdx_error error;
    REQUIRE(holm_adjust(p, HDX_COUNT_OF(p), &error) && holm_adjust(with_a_gap, 2, &error));
    for (size_t i = 0; i < HDX_COUNT_OF(p); i++)
        assert_close(p[i], expected[i]);
    assert_true(isnan(with_a_gap[0]));
    assert_close(with_a_gap[1], 0.02);
}

/* Against all 2^12 choices of signs. */
static void the_sign_flip_test_is_near_the_exact_p(void **state)
{
    (void)state;
    enum {
        PAIRS = 12,
    };
    assert_close(sign_flip_test((double[]){1, 50, 2, 9000, 0, 3, 7}, 7, 0), 2 / 64.0);
    assert_close(sign_flip_test((double[]){10, 50, 20, 9000, -1, 30, 70}, 7, 0), 2 / 64.0);
    assert_close(sign_flip_test((double[]){1, -1}, 2, 0), 1);
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    for (size_t sample = 0; sample < 300; sample++) {
        double d[PAIRS], as_good = 0;
        for (size_t i = 0; i < PAIRS; i++)
            d[i] = gsl_ran_lognormal(random, 0, (double)(sample % 4) + 0.2) *
                   (1 + gsl_ran_gaussian(random, 1));
        for (unsigned flips = 0; flips < 1U << PAIRS; flips++) {
            double flipped = 0;
            for (size_t i = 0; i < PAIRS; i++)
                flipped += flips >> i & 1 ? d[i] : 0;
            as_good += flipped <= 0;
        }
        const double exact = fmin(1, 2 * as_good / (1 << PAIRS)),
                     found = sign_flip_test(d, PAIRS, 0);
        if (exact < 0.1 && (found < exact / 1.5 || found > exact * 1.5))
            fail_msg("p is %g, not %g", found, exact);
    }
    gsl_rng_free(random);
}

static void degenerate_ratios_do_not_exist(void **state)
{
    (void)state;
    const double zeros[] = {0, 0}, some[] = {4, 16};
    assert_true(isnan(paired_ratios_of(top, bottom, 0, 1).typical.value));
    const paired_ratios one = paired_ratios_of(top, bottom, 1, 1);
    assert_close(one.typical.value, 0.4);
    assert_true(isnan(one.typical.low));

    const paired_ratios none_over_some = paired_ratios_of(zeros, some, 2, 1);
    assert_close(none_over_some.typical.value, 0.125);
    assert_true(none_over_some.total == 0);
    assert_true(isnan(paired_ratios_of(some, zeros, 2, 1).total));
    assert_close(repeated_ratio(some, some, 2, 1).high, 1);
}

/* The solvers are nearly equal, but for a rare kind of puzzle on which they differ 20 times. */
static size_t intervals_that_hold(gsl_rng *random, size_t pairs, double rarity, size_t samples)
{
    enum {
        MOST_PAIRS = 200,
    };
    const double truth = pow(20, rarity);
    size_t held = 0;
    for (size_t sample = 0; sample < samples; sample++) {
        double slow[MOST_PAIRS], fast[MOST_PAIRS];
        for (size_t i = 0; i < pairs; i++) {
            fast[i] = 1;
            slow[i] = (0.99 + 0.02 * gsl_rng_uniform(random)) *
                      (gsl_rng_uniform(random) < rarity ? 20 : 1);
        }
        const estimate r = paired_ratios_of(slow, fast, pairs, 0).typical;
        held += r.low < truth && truth < r.high;
    }
    return held;
}

static void intervals_hold_their_level(void **state)
{
    (void)state;
    static const size_t sizes[] = {10, 20, 100, 200};
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    for (size_t i = 0; i < HDX_COUNT_OF(sizes); i++) {
        assert_in_range(intervals_that_hold(random, sizes[i], 0.02, 500), 475, 500);
        assert_in_range(intervals_that_hold(random, sizes[i], 0.05, 500), 475, 500);
    }
    gsl_rng_free(random);
}

static void units_are_readable(void **state)
{
    (void)state;
    assert_string_equal(readable_seconds(85e-9).text, "85 ns");
    assert_string_equal(readable_seconds(999.6e-9).text, "1.00 us");
    assert_string_equal(readable_seconds(0.009996).text, "10.0 ms");
    assert_string_equal(readable_seconds(4321).text, "4321 s");
    assert_string_equal(readable_seconds(NAN).text, "-");
    assert_string_equal(readable_count(0).text, "0");
    assert_string_equal(readable_count(912345).text, "912k");
    assert_string_equal(readable_bytes(3.5 * 1048576).text, "3.50 MiB");
    assert_string_equal(readable_ratio(0.011).text, "0.0110");
    assert_string_equal(readable_ratio(2e-7).text, "2.0e-7");
    assert_string_equal(readable_ratio(INFINITY).text, "-");
    assert_string_equal(readable_estimate((estimate){91.23, 80.1, 104}).text, "91.2 [80.1, 104]");
    assert_string_equal(readable_percent(1).text, "100%");
    assert_string_equal(readable_percent(0.995).text, "99.5%");
    assert_string_equal(readable_percent(0.99999).text, ">99.9%");
    assert_string_equal(readable_percent(0.00001).text, "<0.1%");
    assert_string_equal(readable_p(3 * LEAST_P).text, "<1e-295");
    assert_string_equal(readable_p(0.03125).text, "0.031");
    assert_string_equal(readable_p(0.0503).text, "0.0503");
    assert_string_equal(readable_p(0.049996).text, "0.049996");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(descriptive_figures_match_scipy),
        cmocka_unit_test(ratios_match_scipy),
        cmocka_unit_test(tests_match_scipy),
        cmocka_unit_test(the_sign_flip_test_is_near_the_exact_p),
        cmocka_unit_test(degenerate_ratios_do_not_exist),
        cmocka_unit_test(intervals_hold_their_level),
        cmocka_unit_test(units_are_readable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

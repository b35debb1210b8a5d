#include <gsl/gsl_randist.h>

#include "tests/support/simulated_gate.h"
#include "tests/support/testing.h"

enum {
    TRIALS = 100,
    BLOCKS = 3,
    MOST_PAIRS = 1500,
};

typedef struct {
    double ratios[CLOCK_COUNT];
    double first_block; /* its further ratio */
    double lost_slices; /* the chance that a run's elapsed time is doubled by another process */
    double stalls[SIDE_COUNT]; /* the chance that a run takes 30 times as long */
    gsl_rng *random;
} machine;

/* The noise is Cauchy's, up to a factor of 2 either way. */
static pair_times draw(void *data, size_t block)
{
    const machine *self = data;
    const double noise = exp(fmax(-0.7, fmin(0.7, gsl_ran_cauchy(self->random, 0.01))));
    pair_times times = {{{1, 1}}};
    for (gate_clock clock = 0; clock < CLOCK_COUNT; clock++)
        times.of[SIDE_NEW][clock] = self->ratios[clock] * noise * (block ? 1 : self->first_block);
    for (side_id id = 0; id < SIDE_COUNT; id++) {
        const double stall = gsl_ran_bernoulli(self->random, self->stalls[id]) ? 30 : 1;
        times.of[id][BY_CPU] *= stall;
        times.of[id][BY_ELAPSED] *= stall + gsl_ran_bernoulli(self->random, self->lost_slices);
    }
    return times;
}

static int count_verdicts(machine setting, gate_verdict wanted)
{
    hdx_error error;
    random_source *random = random_new(&error);
    assert_non_null(random);
    setting.random = gsl_rng_alloc(gsl_rng_mt19937);
    const simulation plan = {0.02, BLOCKS, MOST_PAIRS, draw, &setting};
    int count = 0;
    for (int done = 0; done < TRIALS; done++)
        count += simulate_gate(&plan, random).verdict == wanted;
    gsl_rng_free(setting.random);
    random_free(random);
    return count;
}

static void assert_verdict(double cpu, double elapsed, double first_block, double lost_slices,
                           gate_verdict wanted)
{
    const machine setting = {{cpu, elapsed}, first_block, lost_slices, .random = NULL};
    assert_in_range(count_verdicts(setting, wanted), TRIALS - 2, TRIALS);
}

static void an_unchanged_build_passes(void **state)
{
    (void)state;
    assert_verdict(1, 1, 1, 0, GATE_PASSED);
}

/* Two of three first pairs may then be far out, and so is their median. */
static void lost_time_slices_make_no_block_stand_out(void **state)
{
    (void)state;
    assert_verdict(1, 1, 1, 0.2, GATE_PASSED);
}

static void a_slowdown_of_the_threshold_fails_on_either_clock(void **state)
{
    (void)state;
    assert_verdict(1.02, 1.02, 1, 0, GATE_REGRESSION);
    assert_verdict(1, 1.02, 1, 0, GATE_REGRESSION);
}

/* Clipped, the first block's loss would be less than the others' gain. */
static void a_great_slowdown_of_one_block_counts_in_full(void **state)
{
    (void)state;
    assert_verdict(0.9, 0.9, 2, 0, GATE_REGRESSION);
    assert_verdict(0.9, 0.9, 2, 0.2, GATE_REGRESSION);
}

static void stalls_of_new_alone_are_a_regression(void **state)
{
    (void)state;
    const machine setting = {{1, 1}, 1, .stalls = {0, 0.05}};
    assert_in_range(count_verdicts(setting, GATE_REGRESSION), TRIALS - 1, TRIALS);
}

static void stalls_of_both_are_no_regression(void **state)
{
    (void)state;
    const machine setting = {{1, 1}, 1, .stalls = {0.05, 0.05}};
    assert_in_range(count_verdicts(setting, GATE_REGRESSION), 0, 3);
}

static void one_stall_vetoes_and_many_convict(void **state)
{
    (void)state;
    const pair_times even = {{{1, 1}, {1, 1}}}, stalled = {{{1, 1}, {100, 100}}};
    plain_totals totals = {0};
    for (int i = 0; i < 200; i++)
        totals_add_pair(&totals, &even);
    assert_int_equal(totals_decide(&totals, BY_CPU, 0.02, 0), TOTALS_WITHIN);
    for (int stalls = 1; stalls <= 13; stalls++) {
        totals_add_pair(&totals, &stalled);
        assert_int_equal(totals_decide(&totals, BY_CPU, 0.02, 0),
                         stalls < 13 ? TOTALS_ABOVE : TOTALS_SHOWN_ABOVE);
    }
}

static void a_rule_for_both_ways_finds_a_gain(void **state)
{
    (void)state;
    for (int both_ways = 0; both_ways < 2; both_ways++) {
        sequential_test test = {.rule = sequential_usual_rule(0.02)};
        test.rule.both_ways = both_ways;
        hdx_error error;
        while (sequential_decide(&test) == SEQUENTIAL_OPEN)
            assert_true(sequential_add(&test, 0.9, &error));
        assert_int_equal(sequential_decide(&test),
                         both_ways ? SEQUENTIAL_FASTER : SEQUENTIAL_UNCHANGED);
        sequential_free(&test);
    }
}

/* Nine wins in a row happen once in 512, but the capital is spread over four stakes. */
static void few_pairs_decide_nothing_however_far_out(void **state)
{
    (void)state;
    sequential_test test = {.rule = sequential_usual_rule(0.02)};
    hdx_error error;
    while (sequential_decide(&test) == SEQUENTIAL_OPEN) {
        assert_true(isnan(sequential_estimate(&test).low));
        assert_true(sequential_add(&test, 1000, &error));
    }
    assert_int_equal(test.count, 10);
    const estimate ratio = sequential_estimate(&test);
    assert_true(ratio.low < 1000 && fabs(ratio.value - 1000) < 0.01 && ratio.high > 1000);
    sequential_free(&test);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unchanged_build_passes),
        cmocka_unit_test(lost_time_slices_make_no_block_stand_out),
        cmocka_unit_test(a_slowdown_of_the_threshold_fails_on_either_clock),
        cmocka_unit_test(a_great_slowdown_of_one_block_counts_in_full),
        cmocka_unit_test(stalls_of_new_alone_are_a_regression),
        cmocka_unit_test(stalls_of_both_are_no_regression),
        cmocka_unit_test(one_stall_vetoes_and_many_convict),
        cmocka_unit_test(a_rule_for_both_ways_finds_a_gain),
        cmocka_unit_test(few_pairs_decide_nothing_however_far_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

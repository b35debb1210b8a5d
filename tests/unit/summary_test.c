#include <gsl/gsl_randist.h>

#include "bench/report/findings.h"
#include "tests/support/experiments.h"

enum {
    A,
    B,
    C,
    LIMIT_NS = 1000000000,
};

static made_experiment m;
static summary s;
static char *printed;

static int clean_up(void **state)
{
    (void)state;
    summary_free(&s);
    made_free(&m);
    free(printed);
    printed = NULL;
    return 0;
}

static void start(size_t solvers, size_t puzzles, uint32_t rounds)
{
    clean_up(NULL);
    made_start(&m, solvers, puzzles, rounds, WHOLE_EXPERIMENT);
}

/* Gives the comparison of b with a, and holds the text to what every summary promises. */
static const comparison *summarise(void)
{
    hdx_error error;
    REQUIRE(summary_compute(&s, &m.e, 0, &error));
    printed = printed_summaries(&m.e);
    assert_null(strcasestr(printed, "nan"));
    assert_null(strstr(printed, " inf"));
    for (const char *line = printed; *line != '{'; line = strchr(line, '\n') + 1)
        assert_in_range(strcspn(line, "\n"), 0, 100);
    return s.all.comparisons;
}

static void rounds_are_reduced_to_their_median(void **state)
{
    (void)state;
    start(1, 2, 3);
    made_add(&m, 0, A, RUN_SOLVED, 9000);
    made_fill(&m, 0, 2, A, RUN_SOLVED, 100);
    made_add(&m, 0, A, RUN_SOLVED, 300);
    made_add(&m, 1, A, RUN_TIMEOUT, LIMIT_NS);
    summarise();
    const solver_summary *a = s.all.solvers;
    assert_int_equal(a->outcomes[RUN_SOLVED], 1);
    assert_int_equal(a->outcomes[RUN_TIMEOUT], 1);
    assert_int_equal(a->metrics[HDX_METRIC_EXPANDED], 300);
    assert_close(a->time.max, 300e-9);
    assert_close(a->coverage, 0.5);
    assert_close(a->par2, (300e-9 + 2) / 2);
    assert_true(isnan(summary_seconds(&s, 1, A)));
    assert_int_equal(experiment_missing_runs(&m.e), 0);
}

static void a_verdict_needs_the_least_effect(void **state)
{
    (void)state;
    start(3, 20, 1);
    made_fill(&m, 0, 20, A, RUN_SOLVED, 1000);
    made_fill(&m, 0, 20, B, RUN_SOLVED, 1040);
    made_fill(&m, 0, 20, C, RUN_SOLVED, 500);
    const comparison *c = summarise();
    assert_int_equal(c[0].par2.doubt, DOUBT_SMALL_EFFECT);
    assert_int_equal(c[1].verdict, VERDICT_FASTER);
    assert_close(c[1].time.typical.value, 0.5);
    assert_close(c[1].p_adjusted, 2 * 2 / 1048576.0);
    assert_int_equal(s.other_pair_count, 1);
    assert_close(s.other_pairs->p_adjusted, 3 * 2 / 1048576.0);
    assert_contains(printed, "c is faster than a: 2.00 times as fast in total");

    hdx_error error;
    summary_free(&s);
    REQUIRE(summary_compute(&s, &m.e, C, &error));
    assert_int_equal(s.all.comparisons->solver, A);
    assert_int_equal(s.all.comparisons->verdict, VERDICT_SLOWER);
}

static const comparison *with_rounds(const uint64_t *ns, uint32_t rounds)
{
    start(2, 20, rounds);
    for (uint32_t round = 0; round < rounds; round++) {
        made_fill(&m, 0, 20, A, RUN_SOLVED, 1000);
        made_fill(&m, 0, 20, B, RUN_SOLVED, ns[round]);
    }
    return summarise();
}

static void a_lead_must_exceed_the_luck_of_the_rounds(void **state)
{
    (void)state;
    assert_int_equal(with_rounds((uint64_t[]){1250, 800, 1120}, 3)->par2.doubt, DOUBT_LUCK);
    assert_contains(printed, "a lead of 12% could be the luck of a few rounds");
    assert_int_equal(with_rounds((uint64_t[]){1130, 1110, 1120}, 3)->verdict, VERDICT_SLOWER);
    assert_int_equal(with_rounds((uint64_t[]){2500, 1600, 2240}, 3)->verdict, VERDICT_SLOWER);
    /* Rounds that agree by chance must not decide, until there are enough of them. */
    const uint64_t steady[] = {1070, 1070, 1070, 1070, 1070, 1070, 1070, 1070};
    assert_int_equal(with_rounds(steady, 3)->par2.doubt, DOUBT_LUCK);
    assert_int_equal(with_rounds(steady, 8)->verdict, VERDICT_SLOWER);
}

static void edge_cases_say_something_true(void **state)
{
    (void)state;
    start(2, 8, 1);
    assert_int_equal(summarise()->par2.doubt, DOUBT_NO_DATA);
    assert_contains(printed, "unfinished, with 0 runs made and up to 16 to go");
    assert_contains(printed, "\"coverage\": null");

    start(2, 8, 1);
    made_fill(&m, 0, 8, A, RUN_TIMEOUT, LIMIT_NS);
    made_fill(&m, 0, 8, B, RUN_MEMOUT, 5);
    assert_int_equal(summarise()->ties, 8);
    assert_contains(printed, "neither finished any puzzle");
    assert_contains(printed, "\"expanded\": null");
    assert_contains(printed, "\"mean\": null");
    assert_contains(printed, "\"ratio\": null");
    assert_close(s.all.solvers[B].par2, 2);

    start(2, 1, 1);
    made_add(&m, 0, A, RUN_SOLVED, 1000);
    made_add(&m, 0, B, RUN_SOLVED, 10);
    assert_int_equal(summarise()->par2.doubt, DOUBT_TOO_FEW);
    assert_contains(printed, "\"ci_low\": null");

    start(2, 8, 1);
    made_fill(&m, 0, 8, A, RUN_UNSOLVABLE, 0);
    made_fill(&m, 0, 8, B, RUN_UNSOLVABLE, 0);
    assert_close(summarise()->time.typical.value, 1);
    assert_contains(printed, "their scores are the same");

    start(2, 0, 1);
    assert_int_equal(summarise()->verdict, VERDICT_INCONCLUSIVE);
}

static void timeouts_are_losses_and_never_times(void **state)
{
    (void)state;
    start(2, 10, 1);
    made_fill(&m, 0, 10, A, RUN_TIMEOUT, LIMIT_NS);
    made_fill(&m, 0, 10, B, RUN_SOLVED, 1000);
    const comparison *c = summarise();
    assert_int_equal(c->wins, 10);
    assert_int_equal(c->verdict, VERDICT_FASTER);
    assert_true(isnan(c->time.typical.value));
    assert_contains(printed,
                    "by coverage: within the limits it finishes 10 of 10 puzzles against 0");
}

static void speed_on_the_easy_puzzles_does_not_make_up_for_failing(void **state)
{
    (void)state;
    start(2, 100, 1);
    made_fill(&m, 0, 100, A, RUN_SOLVED, 1000);
    made_fill(&m, 0, 80, B, RUN_SOLVED, 100);
    made_fill(&m, 80, 100, B, RUN_TIMEOUT, LIMIT_NS);
    assert_int_equal(summarise()->verdict, VERDICT_SLOWER);
    assert_contains(printed, "it finishes 80 of 100 puzzles against 100");

    start(2, 100, 1);
    made_fill(&m, 0, 100, A, RUN_SOLVED, 1000);
    made_fill(&m, 0, 80, B, RUN_SOLVED, 100);
    made_fill(&m, 80, 100, B, RUN_CRASH, 100);
    assert_int_equal(summarise()->verdict, VERDICT_SLOWER);
}

static void an_opposite_total_is_in_the_sentence(void **state)
{
    (void)state;
    start(2, 100, 1);
    made_fill(&m, 0, 100, A, RUN_SOLVED, 1000);
    made_fill(&m, 0, 99, B, RUN_SOLVED, 500);
    made_add(&m, 99, B, RUN_SOLVED, 250500);
    assert_int_equal(summarise()->par2.doubt, DOUBT_CHANCE);
    assert_contains(printed, "It is 3.00 times as slow in total, but 1.88");

    /* No longer the work of one puzzle, the total is certain. */
    start(2, 100, 1);
    made_fill(&m, 0, 100, A, RUN_SOLVED, 1000);
    made_fill(&m, 0, 80, B, RUN_SOLVED, 100);
    made_fill(&m, 80, 100, B, RUN_SOLVED, 49600);
    assert_int_equal(summarise()->verdict, VERDICT_SLOWER);
    assert_contains(printed, "b is slower than a: 10.0 times as slow in total");
}

static void faults_earn_no_verdict(void **state)
{
    (void)state;
    hdx_error error;
    start(2, 50, 1);
    made_fill(&m, 0, 50, A, RUN_SOLVED, 1000);
    made_fill(&m, 0, 50, B, RUN_SOLVED, 10);
    const fault_record fault = {3, B, FAULT_WRONG, "too short", "holedox solve \x1b[2J"};
    REQUIRE(experiment_add_fault(&m.e, &fault, &error));
    assert_int_equal(summarise()->par2.doubt, DOUBT_FAULT);
    assert_int_equal(s.all.solvers[B].outcomes[RUN_WRONG], 1);
    assert_int_equal(s.all.solvers[B].time.count, 49);
    const run_record run = experiment_run(&m.e, 53);
    assert_int_equal(experiment_run_outcome(&m.e, &run), RUN_WRONG);
    assert_contains(printed, "b is WRONG on 1 puzzle.");
    assert_contains(printed, "wrong: b on puzzle #4: too short\n  to reproduce: holedox solve ");
    assert_null(strchr(printed, '\x1b'));
    assert_null(strstr(printed, "answers agree"));

    start(2, 50, 1);
    made_fill(&m, 0, 50, A, RUN_CRASH, 10);
    made_fill(&m, 0, 50, B, RUN_SOLVED, 1000);
    assert_int_equal(summarise()->verdict, VERDICT_INCONCLUSIVE);

    start(2, 1, 1);
    made_add(&m, 0, A, RUN_SOLVED, 10);
    made_add(&m, 0, B, RUN_UNSOLVABLE, 10);
    summarise();
    assert_contains(printed, "Answers DISAGREE on 1 puzzle");
}

static void batches_are_paired_whole(void **state)
{
    (void)state;
    start(2, 40, 1);
    m.e.solvers[B].batch = 10;
    for (size_t puzzle = 0; puzzle < 40; puzzle++)
        made_add(&m, puzzle, A, RUN_SOLVED, puzzle % 10 == 0 ? 9100 : 100);
    made_fill(&m, 0, 40, B, RUN_SOLVED, 1000);
    const comparison *c = summarise();
    assert_int_equal(c->time.pairs, 4);
    assert_close(c->time.typical.value, 1);
    assert_int_equal(c->nodes.pairs, 0);
    assert_true(isnan(s.all.solvers[B].time.median));
    assert_true(isnan(s.by[BY_FAMILY].groups->comparisons->time.typical.value));
    assert_true(isnan(s.all.solvers[B].metrics[HDX_METRIC_EXPANDED]));
    assert_contains(printed, "The times of b include process start-up");
}

static void results_are_broken_down(void **state)
{
    (void)state;
    start(2, 9, 1);
    for (size_t puzzle = 0; puzzle < 9; puzzle++) {
        made_add(&m, puzzle, A, RUN_SOLVED, 1000);
        made_add(&m, puzzle, B, RUN_SOLVED, puzzle % 2 ? 4000 : 100);
    }
    summarise();
    REQUIRE(s.by[BY_FAMILY].count == 2 && s.by[BY_LENGTH].count == 2);
    assert_string_equal(s.by[BY_FAMILY].groups[0].name, "even");
    assert_int_equal(s.by[BY_FAMILY].groups[0].instances, 5);
    assert_close(s.by[BY_FAMILY].groups[0].comparisons->time.typical.value, 0.1);
    assert_string_equal(s.by[BY_LENGTH].groups[1].name, "2");
    assert_close(s.by[BY_LENGTH].groups[1].comparisons->nodes.total, 4);
}

static void copies_of_a_puzzle_are_pointed_out(void **state)
{
    (void)state;
    start(2, 5, 1);
    summarise();
    assert_null(strstr(printed, "Copies"));
    start(2, 3, 1);
    hdx_error error;
    for (int i = 0; i < 2; i++)
        REQUIRE(experiment_add_instance(&m.e, m.puzzles[0], &error));
    summarise();
    assert_contains(printed, "Copies of earlier puzzles (2 of 5)");
}

static void long_names_and_many_solvers_fit_the_page(void **state)
{
    (void)state;
    start(20, 7, 1);
    for (size_t solver = 0; solver < 20; solver++) {
        char *name;
        REQUIRE(asprintf(&name, "%0*zu", (int)(7 * solver), solver) > 0);
        free((void *)m.e.solvers[solver].name);
        m.e.solvers[solver].name = name;
        made_fill(&m, 0, 7, solver, RUN_SOLVED, UINT64_C(1) << 3 * solver);
    }
    summarise();
    assert_contains(printed, m.e.solvers[10].name);
}

static size_t verdicts_on_noise(gsl_rng *random, double slowdown, verdict counted)
{
    size_t verdicts = 0;
    for (size_t sample = 0; sample < 100; sample++) {
        hdx_error error;
        start(2, 100, 1);
        for (size_t puzzle = 0; puzzle < 100; puzzle++) {
            const double ns = gsl_ran_lognormal(random, 12, 2);
            made_add(&m, puzzle, A, RUN_SOLVED,
                     (uint64_t)(ns * gsl_ran_lognormal(random, 0, 0.15)));
            made_add(&m, puzzle, B, RUN_SOLVED,
                     (uint64_t)(ns * slowdown * gsl_ran_lognormal(random, 0, 0.15)));
        }
        REQUIRE(summary_compute(&s, &m.e, 0, &error));
        verdicts += s.all.comparisons->verdict == counted;
    }
    return verdicts;
}

static void noise_gets_no_verdict_and_a_slowdown_does(void **state)
{
    (void)state;
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    assert_in_range(verdicts_on_noise(random, 1, VERDICT_INCONCLUSIVE), 95, 100);
    assert_in_range(verdicts_on_noise(random, 1.25, VERDICT_SLOWER), 90, 100);
    gsl_rng_free(random);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rounds_are_reduced_to_their_median),
        cmocka_unit_test(a_verdict_needs_the_least_effect),
        cmocka_unit_test(a_lead_must_exceed_the_luck_of_the_rounds),
        cmocka_unit_test(edge_cases_say_something_true),
        cmocka_unit_test(timeouts_are_losses_and_never_times),
        cmocka_unit_test(speed_on_the_easy_puzzles_does_not_make_up_for_failing),
        cmocka_unit_test(an_opposite_total_is_in_the_sentence),
        cmocka_unit_test(faults_earn_no_verdict),
        cmocka_unit_test(batches_are_paired_whole),
        cmocka_unit_test(results_are_broken_down),
        cmocka_unit_test(copies_of_a_puzzle_are_pointed_out),
        cmocka_unit_test(long_names_and_many_solvers_fit_the_page),
        cmocka_unit_test(noise_gets_no_verdict_and_a_slowdown_does),
    };
    return cmocka_run_group_tests(tests, NULL, clean_up);
}

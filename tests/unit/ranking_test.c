#include <gsl/gsl_randist.h>

#include "bench/report/brief.h"
#include "tests/support/experiments.h"
#include "tests/support/simulated_solvers.h"

enum {
    A,
    B,
    C,
    LIMIT_NS = 1000000000,
};

static made_experiment m;
static summary s;
static char *screen;
static gsl_rng *random_numbers;

static int clean_up(void **state)
{
    (void)state;
    summary_free(&s);
    made_free(&m);
    free(screen);
    screen = NULL;
    return 0;
}

static void start(size_t solvers, size_t puzzles, uint32_t rounds)
{
    clean_up(NULL);
    made_start(&m, solvers, puzzles, rounds, WHOLE_EXPERIMENT);
}

static void compute(summary_options options)
{
    hdx_error error;
    summary_free(&s);
    REQUIRE(summary_compute_with(&s, &m.e, options, &error));
}

/* Also holds the brief summary to its size. */
static void summarise(void)
{
    hdx_error error;
    size_t size, lines = 0;
    compute((summary_options){0});
    free(screen);
    FILE *out = open_memstream(&screen, &size);
    REQUIRE(out && print_summary_brief(out, &s, "r.jsonl", &error) && fclose(out) == 0);
    for (const char *line = screen; *line; line = strchr(line, '\n') + 1, lines++)
        assert_in_range(strcspn(line, "\n"), 0, 100);
    assert_in_range(lines, 4, 35);
    assert_contains(screen, "\nNext: holedox report ");
    assert_null(strstr(screen, "nan"));
}

static uint32_t rank_of(size_t solver)
{
    return s.all.ranking.entries[solver].rank;
}

static void solvers_that_cannot_be_told_apart_share_a_rank(void **state)
{
    (void)state;
    static const uint64_t times[] = {9000, 1000, 1020, 3000};
    start(4, 30, 1);
    for (size_t solver = 0; solver < 4; solver++)
        made_fill(&m, 0, 30, solver, RUN_SOLVED, times[solver]);
    summarise();
    assert_true(rank_of(A) == 4 && rank_of(B) == 1 && rank_of(C) == 1 && rank_of(3) == 3);
    assert_close(s.all.ranking.virtual_best, 1000e-9);
    assert_contains(screen, "b cannot be told from c: the lead of 2% is within the least effect");
    assert_contains(screen, "The answers agree");
}

/* Eight more puzzles finished outweigh losing on the trivial ones. */
static void coverage_ranks_ahead_of_wins(void **state)
{
    (void)state;
    start(2, 90, 1);
    made_fill(&m, 0, 82, A, RUN_SOLVED, 1000);
    made_fill(&m, 82, 90, A, RUN_TIMEOUT, LIMIT_NS);
    made_fill(&m, 0, 90, B, RUN_SOLVED, 1500);
    summarise();
    assert_true(rank_of(B) == 1 && rank_of(A) == 2);
    assert_int_equal(s.all.comparisons->verdict, VERDICT_FASTER);
    assert_contains(screen, "It finishes 90 of 90 puzzles, and a finishes 82.");
    assert_contains(screen,
                    "a beats b on the 82 puzzles where no solver hits a limit and the slowest");
}

static void a_timeout_that_both_pay_hides_nothing(void **state)
{
    (void)state;
    start(2, 40, 1);
    made_fill(&m, 0, 38, A, RUN_SOLVED, 9000);
    made_fill(&m, 0, 38, B, RUN_SOLVED, 1000);
    for (size_t solver = 0; solver < 2; solver++)
        made_fill(&m, 38, 40, solver, RUN_TIMEOUT, LIMIT_NS);
    summarise();
    assert_true(rank_of(B) == 1 && rank_of(A) == 2);
}

static void a_rare_timeout_does_not_outrank_being_slow(void **state)
{
    (void)state;
    start(3, 40, 1);
    made_fill(&m, 0, 40, A, RUN_SOLVED, 1000);
    made_fill(&m, 0, 40, B, RUN_SOLVED, 3000);
    made_fill(&m, 0, 38, C, RUN_SOLVED, 900);
    made_fill(&m, 38, 40, C, RUN_TIMEOUT, LIMIT_NS);
    summarise();
    assert_false(ranking_beats(&s.all.ranking, A, C));
    assert_true(rank_of(A) == 1 && rank_of(B) == 2 && rank_of(C) == 2);
}

static void a_faulty_solver_has_no_rank_and_outranks_nobody(void **state)
{
    (void)state;
    start(2, 50, 1);
    made_fill(&m, 0, 50, A, RUN_SOLVED, LIMIT_NS / 2);
    made_fill(&m, 0, 49, B, RUN_SOLVED, 10);
    made_add(&m, 49, B, RUN_CRASH, 10);
    summarise();
    assert_true(rank_of(A) == 1 && rank_of(B) == 0);
    assert_int_equal(s.by[BY_FAMILY].groups[0].ranking.entries[B].status, UNRANKED_FAULT);
    assert_int_equal(s.all.comparisons->verdict, VERDICT_INCONCLUSIVE);
    assert_contains(screen, "b CRASHED on 1 puzzle");
}

/* 1 where b is ahead and -1 where it is behind, by its verdict and by its rank. It ends the first
 * `slow` puzzles in the given way. */
static void standing_of_b(unsigned long seed, size_t slow, run_outcome ending, int standing[2])
{
    gsl_rng_set(random_numbers, seed);
    const size_t puzzles = 10 + gsl_rng_uniform_int(random_numbers, 50);
    const size_t failures = gsl_rng_uniform_int(random_numbers, 8);
    const double factor = gsl_ran_lognormal(random_numbers, 0, 1.5);
    start(2, puzzles, 1);
    for (size_t i = 0; i < puzzles; i++) {
        const double ns = fmin(gsl_ran_lognormal(random_numbers, 16, 2), LIMIT_NS);
        const double noise = gsl_ran_lognormal(random_numbers, 0, 0.3);
        made_add(&m, i, A, puzzles - i <= failures ? RUN_TIMEOUT : RUN_SOLVED, (uint64_t)ns);
        made_add(&m, i, B, i < slow ? ending : RUN_SOLVED,
                 i < slow ? LIMIT_NS - 1 : (uint64_t)fmin(ns * factor * noise, LIMIT_NS));
    }
    compute((summary_options){0});
    const verdict v = s.all.comparisons->verdict;
    standing[0] = (v == VERDICT_FASTER) - (v == VERDICT_SLOWER);
    standing[1] = rank_of(B) == 0 ? -1 : (int)rank_of(A) - (int)rank_of(B);
}

static void failing_never_beats_finishing_slowly(void **state)
{
    (void)state;
    size_t seen[3] = {0};
    for (unsigned long seed = 1; seed <= 400; seed++) {
        int finishing[2], failing[2];
        standing_of_b(seed, 1 + seed % 7, RUN_SOLVED, finishing);
        seen[finishing[0] + 1]++;
        for (run_outcome ending = RUN_TIMEOUT; ending <= RUN_CRASH; ending++) {
            standing_of_b(seed, 1 + seed % 7, ending, failing);
            if (failing[0] > finishing[0] || failing[1] > finishing[1])
                fail_msg("with seed %lu, a %s does better", seed, run_outcome_name(ending));
        }
    }
    assert_true(seen[0] > 10 && seen[1] > 10 && seen[2] > 10);
}

/* `make benchmark-separations` does the same at length. */
static void equal_solvers_are_not_separated(void **state)
{
    (void)state;
    gsl_rng_set(random_numbers, 1);
    simulated_world w = {.solvers = 2, .instances = 50, .rounds = 3, .luck = 0.03, .noise = 0.05};
    assert_in_range(count_separations(random_numbers, &w, 1000).any, 0, 9);
    w.solvers = 20;
    assert_in_range(count_separations(random_numbers, &w, 200).any, 0, 1);
    w.luck = 0.05;
    assert_in_range(count_separations(random_numbers, &w, 200).any, 0, 1);
    w.lead = 0.6;
    assert_in_range(count_separations(random_numbers, &w, 20).first_alone, 19, 20);
}

/* Nine more puzzles finished would not survive a correction for 105 pairs. */
static void the_leader_need_only_beat_its_closest_rival(void **state)
{
    (void)state;
    start(15, 100, 1);
    made_fill(&m, 0, 100, A, RUN_SOLVED, 1000);
    for (size_t solver = B; solver < 15; solver++) {
        made_fill(&m, 0, 92 - solver, solver, RUN_SOLVED, 1000);
        made_fill(&m, 92 - solver, 100, solver, RUN_TIMEOUT, LIMIT_NS);
    }
    summarise();
    assert_true(rank_of(A) == 1 && rank_of(B) == 2);
    assert_int_equal(s.all.comparisons->verdict, VERDICT_SLOWER);
    assert_false(ranking_beats(&s.all.ranking, B, B + 9));
    assert_contains(screen, "a ranks first.");
}

static void verdicts_and_ranks_never_disagree(void **state)
{
    (void)state;
    size_t decided = 0, open = 0;
    gsl_rng_set(random_numbers, 2);
    for (size_t sample = 0; sample < 30; sample++) {
        start(5, 30, 1);
        for (size_t i = 0; i < 150; i++)
            made_add(&m, i / 5, i % 5, RUN_SOLVED,
                     (uint64_t)gsl_ran_lognormal(random_numbers, 10 + 0.15 * (double)(i % 5), 0.3));
        compute((summary_options){.baseline = sample % 5});
        for (size_t a = 0; a < 5; a++)
            for (size_t b = 0; b < a; b++) {
                const comparison *c = summary_pair(&s, a, b);
                const ranking *r = &s.all.ranking;
                assert_true(c->solver + c->baseline == a + b && (c->solver == a || c->solver == b));
                assert_true((c->verdict == VERDICT_FASTER) ==
                            ranking_beats(r, c->solver, c->baseline));
                assert_true((c->verdict == VERDICT_SLOWER) ==
                            ranking_beats(r, c->baseline, c->solver));
                assert_true(c->verdict == VERDICT_INCONCLUSIVE || rank_of(a) != rank_of(b));
                ++*(c->verdict == VERDICT_INCONCLUSIVE ? &open : &decided);
            }
    }
    assert_true(decided > 50 && open > 50);
}

/* a is first unless a resample misses the one puzzle on which b fails. */
static void first_shares_are_those_of_the_bootstrap(void **state)
{
    (void)state;
    for (size_t puzzles = 10; puzzles <= 1000; puzzles *= 100) {
        start(3, puzzles, 1);
        made_fill(&m, 0, puzzles, A, RUN_SOLVED, 2000);
        for (size_t solver = B; solver <= C; solver++) {
            made_add(&m, 0, solver, RUN_TIMEOUT, LIMIT_NS);
            made_fill(&m, 1, puzzles, solver, RUN_SOLVED, 1000);
        }
        summarise();
        const rank_entry *entries = s.all.ranking.entries;
        const double missed = pow(1 - 1 / (double)puzzles, (double)puzzles);
        assert_true(fabs(entries[A].first_share - (1 - missed)) < 0.025);
        assert_close(entries[B].first_share, (1 - entries[A].first_share) / 2);
        assert_true(entries[B].near_leader && entries[B].place == 2 && entries[C].place == 2);
        assert_contains(screen, "a stays first in 6");
    }
}

static void a_single_puzzle_is_judged_by_its_rounds(void **state)
{
    (void)state;
    for (uint32_t rounds = 5; rounds <= 6; rounds++) {
        start(2, 1, rounds);
        for (uint64_t round = 0; round < rounds; round++) {
            made_add(&m, 0, A, RUN_SOLVED, 1000 + 50 * round);
            made_add(&m, 0, B, RUN_SOLVED, 3000 - 50 * round);
        }
        summarise();
        assert_int_equal(rank_of(B), rounds == 6 ? 2 : 1);
        assert_contains(screen, rounds == 6 ? "a ranks first on this one input." : "--rounds");
    }
    assert_true(s.all.comparisons->time.typical.low > 2 &&
                s.all.comparisons->time.typical.high < 3);
}

static void a_change_of_order_needs_a_win_on_each_side(void **state)
{
    (void)state;
    start(2, 100, 1);
    made_add(&m, 0, A, RUN_SOLVED, 900000000);
    made_add(&m, 0, B, RUN_SOLVED, 800000000);
    made_fill(&m, 1, 100, A, RUN_SOLVED, 8000);
    made_fill(&m, 1, 100, B, RUN_SOLVED, 10000);
    summarise();
    assert_int_equal(s.change_count, 0);
    assert_contains(screen, "a is ahead of b on 99 of the 100 puzzles");
}

static void the_penalty_counts_runs_that_did_not_finish(void **state)
{
    (void)state;
    start(1, 2, 1);
    made_add(&m, 0, A, RUN_SOLVED, 300);
    made_add(&m, 1, A, RUN_TIMEOUT, 2000);
    compute((summary_options){.metric = "nodes"});
    assert_close(s.all.ranking.entries[A].score, (300 + 4000) / 2.0);
}

static void the_order_changes_where_it_does(void **state)
{
    (void)state;
    start(2, 60, 1);
    for (size_t i = 0; i < 60; i++) {
        made_add(&m, i, A, RUN_SOLVED, 2000000);
        made_add(&m, i, B, RUN_SOLVED, i % 2 ? 1000000 : 9000000);
    }
    summarise();
    assert_true(rank_of(A) == 1 && rank_of(B) == 2);
    assert_contains(screen, "The order changes: b beats a on the 30 puzzles of family odd.\n");
    assert_close(s.all.ranking.virtual_best, 1.5e-3);
    REQUIRE(s.by[BY_DIFFICULTY].count == 1);
    assert_string_equal(s.by[BY_DIFFICULTY].groups->name, "1 to 10 ms");
}

static void a_slow_third_solver_does_not_hide_who_wins_the_easy_puzzles(void **state)
{
    (void)state;
    start(3, 100, 1);
    made_fill(&m, 0, 100, A, RUN_SOLVED, 50000000);
    made_fill(&m, 0, 100, B, RUN_SOLVED, 4000);
    made_fill(&m, 0, 70, C, RUN_SOLVED, 2000);
    made_fill(&m, 70, 100, C, RUN_SOLVED, 900000);
    summarise();
    assert_true(rank_of(B) == 1 && rank_of(C) == 2);
    assert_contains(screen, "c beats b on the 70 puzzles that both finish in under 10 us.");
}

static void other_metrics_rank_too(void **state)
{
    (void)state;
    hdx_error error;
    start(3, 20, 1);
    m.e.solvers[C].batch = 1;
    for (size_t i = 0; i < 60; i++) {
        run_record run = made_run(&m, i / 3, i % 3, RUN_SOLVED, i % 3 == A ? 100 : 900);
        if (i % 3 == A)
            run.result.metrics[HDX_METRIC_EXPANDED] = 5000;
        REQUIRE(experiment_add_run(&m.e, &run, &error));
    }
    compute((summary_options){.metric = "nodes"});
    assert_true(rank_of(A) == 2 && rank_of(B) == 1);
    assert_int_equal(s.all.ranking.entries[C].status, UNRANKED_NOT_MEASURED);
    compute((summary_options){.metric = "memory"});
    assert_int_equal(s.scale.metric, HDX_METRIC_PEAK_RSS);
    assert_true(rank_of(A) == 1 && rank_of(B) == 1 && rank_of(C) == 1);
}

static void an_inexact_solver_has_its_quality_beside_it(void **state)
{
    (void)state;
    static const hdx_improvement steps[] = {{100, 4 * MADE_ANSWER}, {500, 2 * MADE_ANSWER}};
    hdx_error error;
    start(3, 20, 1);
    m.e.solvers[B].promise = m.e.solvers[C].promise = HDX_PROMISE_LEGAL;
    m.e.solvers[B].proof = m.e.solvers[C].proof = HDX_PROOF_NONE;
    made_fill(&m, 0, 20, A, RUN_SOLVED, 90000);
    for (size_t i = 0; i < 40; i++) {
        const size_t solver = B + i / 20;
        run_record run =
            made_run(&m, i % 20, solver, i < 35 ? RUN_SOLVED : RUN_TIMEOUT, 1000 * solver);
        if (i < 35) {
            run.result.answer = 2 * MADE_ANSWER;
            run.result.upper = 2 * MADE_ANSWER;
            run.result.lower = 1;
            run.result.improvements = steps;
            run.result.improvement_count = 2;
        }
        REQUIRE(experiment_add_run(&m.e, &run, &error));
    }
    summarise();
    const solver_summary *sums = s.all.solvers;
    assert_close(sums[A].quality.score, 1);
    assert_close(sums[B].quality.score, 0.5);
    assert_close(sums[C].quality.score, 0.375);
    assert_close(sums[C].quality.gap, 1);
    assert_close(sums[B].quality.last_seconds, 500e-9);
    assert_true(sums[A].pareto && sums[B].pareto && !sums[C].pareto);
    assert_contains(screen, "b (quality 0.500) ranks first");
    double scores[3];
    quality_by_time(&s.measured, B, (double[]){50e-9, 200e-9, 1}, scores, 3);
    assert_true(scores[0] == 0 && scores[1] == 0.25 && scores[2] == 0.5);
    char *all = printed_summaries(&m.e);
    assert_contains(all, "b (quality 0.500) is faster than a");
    free(all);
}

static void times_of_another_day_count_only_with_a_control(void **state)
{
    (void)state;
    start(2, 20, 1);
    made_fill(&m, 0, 20, A, RUN_SOLVED, 9000);
    made_fill(&m, 0, 20, B, RUN_SOLVED, 1000);
    m.e.solvers[B].extension = 1;
    m.e.extensions = malloc(sizeof *m.e.extensions);
    REQUIRE(m.e.extensions);
    m.e.extensions[m.e.extension_count++] = (extension_record){A, 20, 0.5, 0.4, 0.6, false};
    summarise();
    assert_true(rank_of(A) == 1 && rank_of(B) == 1);
    assert_int_equal(s.all.comparisons->par2.doubt, DOUBT_NOT_COMPARABLE);
    assert_contains(screen, "Times CANNOT be compared");
    compute((summary_options){.metric = "nodes"});
    assert_int_equal(rank_of(A), 2);
    m.e.extensions->comparable = true;
    summarise();
    assert_int_equal(rank_of(A), 2);
}

static void any_results_fit_one_screen(void **state)
{
    (void)state;
    hdx_error error;
    for (size_t solvers = 1; solvers <= 25; solvers += 1 + solvers / 8) {
        start(solvers, 30, 1);
        for (size_t solver = 0; solver < solvers; solver++) {
            char *name;
            REQUIRE(asprintf(&name, "%0*zu", (int)(9 * solver), solver) > 0);
            free((void *)m.e.solvers[solver].name);
            m.e.solvers[solver].name = name;
            m.e.solvers[solver].promise = (double)(1 + solver % 2);
            made_fill(&m, 0, 30, solver, RUN_SOLVED, UINT64_C(10) << solver);
        }
        summarise();
        assert_contains(screen, "The answers ");
        for (uint32_t solver = 0; solver < solvers; solver += 2)
            REQUIRE(experiment_add_fault(
                &m.e,
                &(fault_record){1, solver, FAULT_WRONG, "too short", m.e.solvers[solvers - 1].name},
                &error));
        summarise();
        assert_contains(screen, "0 is WRONG on 1 puzzle.");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solvers_that_cannot_be_told_apart_share_a_rank),
        cmocka_unit_test(coverage_ranks_ahead_of_wins),
        cmocka_unit_test(a_timeout_that_both_pay_hides_nothing),
        cmocka_unit_test(a_rare_timeout_does_not_outrank_being_slow),
        cmocka_unit_test(a_faulty_solver_has_no_rank_and_outranks_nobody),
        cmocka_unit_test(failing_never_beats_finishing_slowly),
        cmocka_unit_test(equal_solvers_are_not_separated),
        cmocka_unit_test(the_leader_need_only_beat_its_closest_rival),
        cmocka_unit_test(verdicts_and_ranks_never_disagree),
        cmocka_unit_test(first_shares_are_those_of_the_bootstrap),
        cmocka_unit_test(a_single_puzzle_is_judged_by_its_rounds),
        cmocka_unit_test(a_change_of_order_needs_a_win_on_each_side),
        cmocka_unit_test(the_penalty_counts_runs_that_did_not_finish),
        cmocka_unit_test(the_order_changes_where_it_does),
        cmocka_unit_test(a_slow_third_solver_does_not_hide_who_wins_the_easy_puzzles),
        cmocka_unit_test(other_metrics_rank_too),
        cmocka_unit_test(an_inexact_solver_has_its_quality_beside_it),
        cmocka_unit_test(times_of_another_day_count_only_with_a_control),
        cmocka_unit_test(any_results_fit_one_screen),
    };
    random_numbers = gsl_rng_alloc(gsl_rng_mt19937);
    const int failures = cmocka_run_group_tests(tests, NULL, clean_up);
    gsl_rng_free(random_numbers);
    return failures;
}

#include "tests/support/experiments.h"

#include "bench/portfolio/portfolio.h"
#include "generators/support/random.h"

enum {
    SOLVERS = 5,
    PUZZLES = 60,
    SETS = 1 << SOLVERS,
    TRIALS = 20,
};

typedef struct {
    made_experiment made;
    summary s;
    portfolio p;
} random_runs;

/* Times are heavy-tailed and often tied, and a third of the runs time out. */
static void start(random_runs *r, size_t solvers, uint64_t seed)
{
    hdx_error error;
    random_source *random = random_new(&error);
    REQUIRE(random);
    random_start(random, seed, 0);
    made_start(&r->made, solvers, PUZZLES, 1, WHOLE_EXPERIMENT);
    for (size_t puzzle = 0; puzzle < PUZZLES; puzzle++)
        for (size_t solver = 0; solver < solvers; solver++) {
            const uint64_t root = random_between(random, 1, 31);
            made_add(&r->made, puzzle, solver,
                     random_chance(random, 333) ? RUN_TIMEOUT : RUN_SOLVED,
                     root * root * root * root * 997);
        }
    random_free(random);
    REQUIRE(summary_compute(&r->s, &r->made.e, 0, &error));
    REQUIRE(portfolio_compute(&r->p, &r->s, &error));
}

static void finish(random_runs *r)
{
    portfolio_free(&r->p);
    summary_free(&r->s);
    made_free(&r->made);
}

static double score_of_set(const cost_table *t, unsigned set)
{
    double total = 0;
    for (size_t i = 0; i < t->instance_count; i++) {
        double least = t->penalty;
        for (size_t solver = 0; solver < t->solver_count; solver++)
            if (set >> solver & 1)
                least = fmin(least, t->costs[i * t->solver_count + solver]);
        total += least;
    }
    return total / (double)t->instance_count;
}

static void contributions_are_as_defined(void **state)
{
    (void)state;
    static random_runs r;
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        start(&r, SOLVERS, seed);
        const cost_table *t = &r.p.table;
        const ranking *ranks = &r.s.all.ranking;
        assert_close(r.p.best, ranks->entries[ranks->order[0]].score);
        assert_close(r.p.virtual_best, ranks->virtual_best);
        for (unsigned solver = 0; solver < SOLVERS; solver++) {
            const unsigned bit = 1U << solver;
            double shapley = 0;
            for (unsigned set = 0; set < SETS; set++) {
                const int size = __builtin_popcount(set);
                if (!(set & bit))
                    shapley += tgamma(size + 1) * tgamma(SOLVERS - size) / tgamma(SOLVERS + 1) *
                               (score_of_set(t, set) - score_of_set(t, set | bit));
            }
            assert_close(r.p.contributions[solver].shapley, shapley);
            assert_close(r.p.virtual_best + r.p.contributions[solver].marginal,
                         score_of_set(t, SETS - 1 - bit));
        }
        finish(&r);
    }
}

static double total_of(const solver_schedule *plan, const cost_table *t)
{
    double total = 0;
    for (size_t i = 0; i < t->instance_count; i++)
        total += schedule_cost(plan, t, i);
    return total;
}

/* The search prices all times of a step in one pass, and this runs each. */
static void no_other_time_for_a_step_is_better(void **state)
{
    (void)state;
    static const double others[] = {0.001, 0.004, 0.01, 0.025, 0.05, 0.08,
                                    0.12,  0.2,   0.3,  0.5,   0.8};
    static random_runs r;
    size_t longest = 0;
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        start(&r, SOLVERS, seed);
        const solver_schedule *plan = &r.p.schedule;
        const double total = total_of(plan, &r.p.table);
        double length = plan->steps[plan->count - 1].seconds;
        for (size_t step = 0; step + 1 < plan->count; step++) {
            length += plan->steps[step].seconds;
            for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
                solver_schedule other = *plan;
                other.steps[step].seconds = others[i];
                other.steps[plan->count - 1].seconds += plan->steps[step].seconds - others[i];
                assert_true(other.steps[plan->count - 1].seconds < 1e-9 ||
                            total_of(&other, &r.p.table) >= total * (1 - 1e-8));
            }
        }
        assert_close(length, 1.0);
        assert_true(total <= r.p.best * PUZZLES);
        longest = plan->count > longest ? plan->count : longest;
        finish(&r);
    }
    assert_true(longest > 2);
}

static bool rule_holds(const selector_rule *rule, size_t instance)
{
    for (size_t i = 0; i < rule->condition_count; i++)
        if (!condition_holds(&rule->conditions[i], instance))
            return false;
    return true;
}

static void the_rules_pick_what_the_tree_picks(void **state)
{
    (void)state;
    static random_runs r;
    size_t most = 0;
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        start(&r, SOLVERS, seed);
        selector_rule rules[MOST_RULES];
        size_t taken[MOST_RULES] = {0};
        const size_t count = selector_rules(&r.p.selector, rules);
        for (size_t i = 0; i < PUZZLES; i++) {
            size_t first = 0;
            while (!rule_holds(&rules[first], i))
                first++;
            taken[first]++;
            assert_close(delayed_cost(&r.p.table, i, rules[first].solver, 0),
                         selector_cost(&r.p.selector, &r.p.table, &r.p.features, i, true));
        }
        for (size_t i = 0; i < count; i++)
            assert_int_equal(taken[i], rules[i].instances);
        most = count > most ? count : most;
        finish(&r);
    }
    assert_true(most > 3);
}

/* The times have nothing to do with the puzzles, though a tree can always be fitted to them. */
static void noise_shows_no_gain(void **state)
{
    (void)state;
    static random_runs r;
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        start(&r, SOLVERS, seed);
        assert_true(r.p.features.count > 0);
        assert_false(gain_is_shown(&r.p.selector_gain));
        finish(&r);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(contributions_are_as_defined),
        cmocka_unit_test(no_other_time_for_a_step_is_better),
        cmocka_unit_test(the_rules_pick_what_the_tree_picks),
        cmocka_unit_test(noise_shows_no_gain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

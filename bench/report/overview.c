#include "bench/report/overview.h"

#include <math.h>
#include <string.h>

#include "support/array.h"

static void solver_name(table *t, const summary *s, size_t solver)
{
    table_add_words(t, s->experiment->solvers[solver].name, solver);
}

static void speed_up(table *t, estimate ratio)
{
    const estimate inverse = estimate_inverse(ratio);
    table_add_figure(t, readable_estimate(inverse).text, inverse.value);
    table_add_part(t, "low", inverse.low);
    table_add_part(t, "high", inverse.high);
}

static bool solver_table(table *t, const summary *s, hdx_error *error)
{
    table_start(
        t,
        (const char *[]){"Solver", "Solved", "Unsolvable", "Timeout", "Memout", "Crash", "Wrong",
                         "Mean", "SD", "Median", "P90", "P99", "Max", "PAR2", "Nodes", NULL},
        "Counts are of puzzles. Times for one puzzle, and nodes expanded in all, cover only the "
        "puzzles that the solver finished. PAR2 is the mean time with twice the time limit for "
        "each of the others.");
    for (size_t i = 0; i < s->experiment->solver_count; i++) {
        const solver_summary *sum = &s->all.solvers[i];
        const distribution *d = &sum->time;
        const double times[] = {d->mean, d->sd, d->median, d->p90, d->p99, d->max, sum->par2};
        solver_name(t, s, i);
        for (run_outcome outcome = 0; outcome < RUN_OUTCOME_COUNT; outcome++)
            table_add_tally(t, sum->outcomes[outcome], outcome >= RUN_CRASH);
        for (size_t k = 0; k < HDX_COUNT_OF(times); k++)
            table_add_as(t, readable_seconds, times[k]);
        table_add_as(t, readable_count, metric_figure(sum->metrics, HDX_METRIC_EXPANDED));
    }
    return !t->failed || HDX_FAIL_MEMORY(error);
}

static bool comparison_table(table *t, const summary *s, hdx_error *error)
{
    if (s->experiment->solver_count == 1)
        return true;
    table_start(
        t,
        (const char *[]){"Solver", "Baseline", "Pairs", "Speed-up", "Total speed-up", "Node ratio",
                         "Wins", "Ties", "Losses", "p", "Verdict", NULL},
        "Ratios cover the pairs, the puzzles that both finished; brackets hold a 95% interval. "
        "Speed-up is "
        "the geometric mean of the baseline's time over the solver's, and node ratio that of the "
        "solver's nodes over the baseline's. Not finishing is a loss. The p-value is from the "
        "sign test, with Holm's correction. The verdict goes by PAR2.");
    for (size_t i = 0; i + 1 < s->experiment->solver_count; i++) {
        const comparison *c = &s->all.comparisons[i];
        solver_name(t, s, c->solver);
        solver_name(t, s, c->baseline);
        table_add_tally(t, c->time.pairs, false);
        speed_up(t, c->time.typical);
        table_add_as(t, readable_ratio, 1 / c->time.total);
        table_add_as(t, readable_ratio, c->nodes.typical.value);
        table_add_tally(t, c->wins, false);
        table_add_tally(t, c->ties, false);
        table_add_tally(t, c->losses, false);
        table_add_as(t, readable_p, c->p_adjusted);
        table_add_words(t, verdict_name(c->verdict), NO_SOLVER);
    }
    return !t->failed || HDX_FAIL_MEMORY(error);
}

bool overview_of(overview *o, const summary *s, hdx_error *error)
{
    *o = (overview){0};
    if (findings_of(&o->found, s, error) && solver_table(&o->solvers, s, error) &&
        comparison_table(&o->comparisons, s, error))
        return true;
    overview_free(o);
    return false;
}

void overview_free(overview *o)
{
    findings_free(&o->found);
    table_free(&o->solvers);
    table_free(&o->comparisons);
}

bool family_table(table *t, const summary *s, size_t most_families, hdx_error *error)
{
    table_start(
        t,
        (const char *[]){"Family", "Solver", "Puzzles", "Finished", "Median", "PAR2", "Nodes",
                         "Speed-up", NULL},
        "The median and the nodes cover the puzzles that the solver finished; the speed-up, with "
        "its 95% interval, those that the baseline finished too.");
    for (size_t family = 0; family < HDX_MIN(s->by[BY_FAMILY].count, most_families); family++) {
        const group_summary *group = &s->by[BY_FAMILY].groups[family];
        for (size_t i = 0; i < s->experiment->solver_count; i++) {
            const solver_summary *sum = &group->solvers[i];
            table_add_words(t, group->name, NO_SOLVER);
            solver_name(t, s, i);
            table_add_tally(t, group->instances, false);
            table_add_tally(t, sum->finished, false);
            table_add_as(t, readable_seconds, sum->time.median);
            table_add_as(t, readable_seconds, sum->par2);
            table_add_as(t, readable_count, metric_figure(sum->metrics, HDX_METRIC_EXPANDED));
            speed_up(t, i == s->baseline ? NO_ESTIMATE
                                         : group->comparisons[i - (i > s->baseline)].time.typical);
        }
    }
    return !t->failed || HDX_FAIL_MEMORY(error);
}

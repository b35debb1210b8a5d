#include "bench/report/overview.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "bench/report/rank_tables.h"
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

static bool can_occur(const summary *s, run_outcome outcome)
{
    const problem *p = s->experiment->problem;
    bool seen = false;
    for (size_t i = 0; i < s->experiment->solver_count; i++)
        seen = seen || s->all.solvers[i].outcomes[outcome] > 0;
    return seen ||
           (outcome == RUN_UNSOLVABLE ? p->counts_moves : outcome != RUN_WRONG || p->has_answers);
}

void add_outcome_headings(table *t, const summary *s, bool capitals)
{
    for (run_outcome outcome = 0; outcome < RUN_OUTCOME_COUNT; outcome++) {
        const bool bare = outcome == RUN_SOLVED && !s->experiment->problem->has_answers;
        const char *name = bare ? "finished" : run_outcome_name(outcome);
        if (can_occur(s, outcome))
            table_addf(t, "%c%s", capitals ? toupper(*name) : *name, name + 1);
    }
    if (s->answers[ANSWERS_CHECKER_FAILED] > 0)
        table_add(t, capitals ? "Checker failed" : "checker failed");
}

void add_outcome_counts(table *t, const summary *s, const solver_summary *sum)
{
    for (run_outcome outcome = 0; outcome < RUN_OUTCOME_COUNT; outcome++)
        if (can_occur(s, outcome))
            table_add_tally(t, sum->outcomes[outcome] - (outcome == RUN_SOLVED ? sum->unjudged : 0),
                            outcome_is_fault(s->experiment, outcome));
    if (s->answers[ANSWERS_CHECKER_FAILED] > 0)
        table_add_tally(t, sum->unjudged, false);
}

const distribution *times_shown(const summary *s, size_t solver)
{
    return s->all.instances == 1 ? &s->all.solvers[solver].rounds : &s->all.solvers[solver].time;
}

static bool solver_table(table *t, const summary *s, hdx_error *error)
{
    const bool with_nodes = reports_nodes(s);
    *t = (table){0};
    table_add(t, "Solver");
    add_outcome_headings(t, s, true);
    table_add_all(t, (const char *[]){"Mean", "SD", "Median", "P90", "P99", "Max", "PAR2",
                                      with_nodes ? "Nodes" : NULL, NULL});
    t->columns = t->count;
    table_explain(t,
                  "Counts are of %ss. Times are for one %s%s, and cover only what the solver "
                  "finished. PAR2 is the mean time, with twice the time limit for each %s not "
                  "finished.",
                  summary_noun(s), s->all.instances == 1 ? "run" : summary_noun(s),
                  with_nodes ? " and nodes are totals" : "", summary_noun(s));
    for (size_t i = 0; i < s->experiment->solver_count; i++) {
        const solver_summary *sum = &s->all.solvers[i];
        const distribution *d = times_shown(s, i);
        const double times[] = {d->mean, d->sd, d->median, d->p90, d->p99, d->max, sum->par2};
        solver_name(t, s, i);
        add_outcome_counts(t, s, sum);
        for (size_t k = 0; k < HDX_COUNT_OF(times); k++)
            table_add_as(t, readable_seconds, times[k]);
        if (with_nodes)
            table_add_as(t, readable_count, sum->metrics[HDX_METRIC_EXPANDED]);
    }
    return !t->failed || HDX_FAIL_MEMORY(error);
}

static bool comparison_table(table *t, const summary *s, hdx_error *error)
{
    if (s->experiment->solver_count == 1)
        return true;
    const bool with_nodes = reports_nodes(s);
    *t = (table){0};
    table_add_all(t, (const char *[]){"Solver", "Baseline", "Pairs", "Speed-up", "Total speed-up",
                                      with_nodes ? "Node ratio" : NULL, NULL});
    table_add_all(t, (const char *[]){"Wins", "Ties", "Losses", "p", "Verdict", NULL});
    t->columns = t->count;
    table_explain(
        t,
        "Pairs are the %ss that both finished, and the ratios cover only those. The "
        "speed-up is the geometric mean of the baseline's time over the solver's, with "
        "its 95%% interval.%s Not finishing is a loss. The verdict goes by PAR2, and needs "
        "a p-value under %g, which is corrected for the number of solvers.",
        summary_noun(s), with_nodes ? " The node ratio is the solver's over the baseline's." : "",
        SEPARATION_LEVEL);
    for (size_t i = 0; i + 1 < s->experiment->solver_count; i++) {
        const comparison *c = &s->all.comparisons[i];
        solver_name(t, s, c->solver);
        solver_name(t, s, c->baseline);
        table_add_tally(t, c->time.pairs, false);
        speed_up(t, c->time.typical);
        table_add_as(t, readable_ratio, 1 / c->time.total);
        if (with_nodes)
            table_add_as(t, readable_ratio, c->nodes.typical.value);
        table_add_tally(t, c->wins, false);
        table_add_tally(t, c->ties, false);
        table_add_tally(t, c->losses, false);
        table_add_as(t, readable_p, c->par2.p_adjusted);
        table_add_words(t, verdict_name(c->verdict), NO_SOLVER);
    }
    return !t->failed || HDX_FAIL_MEMORY(error);
}

bool own_metric_table(table *t, const summary *s, hdx_error *error)
{
    const problem *p = s->experiment->problem;
    *t = (table){.columns = 1 + p->metric_count};
    table_explain(t, "Each metric is the total over the finished %ss on which the solver gave it.",
                  summary_noun(s));
    table_add(t, "Metrics");
    for (size_t i = 0; i < p->metric_count; i++)
        table_add(t, p->metrics[i]);
    for (size_t solver = 0; solver < s->experiment->solver_count; solver++) {
        solver_name(t, s, solver);
        for (size_t i = 0; i < p->metric_count; i++)
            table_add_as(t, readable_count, s->all.solvers[solver].metrics[HDX_METRIC_COUNT + i]);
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
    const bool with_nodes = reports_nodes(s);
    const readable instances = plural_title(summary_noun(s));
    table_start(t,
                (const char *[]){"Family", "Solver", instances.text, "Finished", "Median", "PAR2",
                                 "Speed-up", with_nodes ? "Nodes" : NULL, NULL},
                NULL);
    table_explain(t,
                  "The median covers the %ss that the solver finished. The speed-up, with its 95%% "
                  "interval, covers those that the baseline finished too.",
                  summary_noun(s));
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
            speed_up(t, i == s->baseline ? NO_ESTIMATE
                                         : group->comparisons[i - (i > s->baseline)].time.typical);
            if (with_nodes)
                table_add_as(t, readable_count, sum->metrics[HDX_METRIC_EXPANDED]);
        }
    }
    return !t->failed || HDX_FAIL_MEMORY(error);
}

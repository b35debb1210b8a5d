#include "bench/report/rank_tables.h"

#include <inttypes.h>
#include <stdlib.h>

#include "support/array.h"

const char *score_name(const summary *s)
{
    if (s->scale.metric == s->measured.clock)
        return "PAR2";
    return s->scale.metric == HDX_METRIC_EXPANDED ? "nodes" : summary_metric(s).name;
}

readable readable_score(const summary *s, double score)
{
    if (metric_is_time(s->scale.metric))
        return readable_seconds(score);
    return (summary_metric(s).unit == HDX_UNIT_BYTES ? readable_bytes : readable_count)(score);
}

readable readable_quality(double quality)
{
    readable r = {"-"};
    /* Only the shortest solutions throughout may read as 1. */
    if (!isnan(quality))
        (void)snprintf(r.text, sizeof r.text, "%.3f", quality < 1 ? fmin(quality, 0.999) : 1);
    return r;
}

readable scope_words(const summary *s)
{
    readable r = {""};
    if (s->scale.rounds > 0 && s->all.instances == 1)
        (void)snprintf(r.text, sizeof r.text, " on this one input");
    else if (s->scale.rounds > 0)
        (void)snprintf(r.text, sizeof r.text, " on these %zu %ss", s->all.instances,
                       summary_noun(s));
    return r;
}

const char *unranked_words(rank_status status)
{
    return status == UNRANKED_FAULT     ? "at fault"
           : status == UNRANKED_NOT_RUN ? "not run"
                                        : "not measured";
}

bool reports_quality(const summary *s)
{
    for (size_t i = 0; i < s->experiment->solver_count; i++)
        if (solver_is_inexact(&s->experiment->solvers[i]) ||
            s->all.solvers[i].quality.improvements > 0)
            return true;
    return false;
}

static void add_standing(table *t, const summary *s, size_t solver, bool with_quality)
{
    const ranking *r = &s->all.ranking;
    const rank_entry *entry = &r->entries[solver];
    const solver_summary *sum = &s->all.solvers[solver];
    table_add_words(t, s->experiment->solvers[solver].name, solver);
    if (entry->status == RANKED)
        table_add_tally(t, entry->rank, false);
    else
        table_add_cell(t, (table_cell){(char *)unranked_words(entry->status), .value = NAN,
                                       .alarming = entry->status == UNRANKED_FAULT,
                                       .solver = NO_SOLVER});
    table_add_figure(t, readable_score(s, entry->score).text, entry->score);
    table_add_as(t, readable_ratio, entry->score / r->virtual_best);
    table_add_tally(t, sum->finished, false);
    if (with_quality) {
        table_add_as(t, readable_quality, sum->quality.score);
        table_add_as(t, readable_percent, sum->quality.gap);
        table_add_words(t, sum->pareto ? "yes" : "no", NO_SOLVER);
    }
}

#define RANK_NOTE                                                                                  \
    "The score is the mean for a puzzle, with a penalty for each that was not finished: for "      \
    "PAR2, "                                                                                       \
    "twice the time limit. Solvers share a rank unless the evidence separates them. The virtual "  \
    "best solver takes the best score on each puzzle."
#define QUALITY_NOTE                                                                               \
    " Quality is the shortest known length over the solver's, with 0 where it found none. The "    \
    "gap is how far its solutions lie above the best proven lower bound."

bool ranking_table(table *t, const summary *s, hdx_error *error)
{
    const bool with_quality = reports_quality(s);
    table_start(t,
                (const char *[]){"Solver", "Rank", score_name(s), "Over virtual best", "Finished",
                                 with_quality ? "Quality" : NULL, "Gap", "Pareto", NULL},
                with_quality ? RANK_NOTE QUALITY_NOTE : RANK_NOTE);
    for (size_t i = 0; i < s->experiment->solver_count; i++)
        add_standing(t, s, s->all.ranking.order[i], with_quality);
    return !t->failed || HDX_FAIL_MEMORY(error);
}

static void add_group_standing(table *t, const summary *s, const group_summary *g, size_t solver)
{
    const rank_entry *entry = &g->ranking.entries[solver];
    const bool inexact = solver_is_inexact(&s->experiment->solvers[solver]);
    char finished[32] = "", text[200] = "-";
    if (entry->finished < g->ranking.instances)
        (void)snprintf(finished, sizeof finished, " [%zu]", entry->finished);
    if (entry->status == RANKED)
        (void)snprintf(text, sizeof text, "%s%s%s%s (%" PRIu32 ")",
                       readable_score(s, entry->score).text, finished, inexact ? " q" : "",
                       inexact ? readable_quality(g->solvers[solver].quality.score).text : "",
                       entry->rank);
    table_add_figure(t, text, entry->score);
    table_add_part(t, "rank", entry->rank ? (double)entry->rank : NAN);
    table_add_part(t, "finished", (double)entry->finished);
    table_add_part(t, "quality", inexact ? g->solvers[solver].quality.score : NAN);
}

bool breakdown_table(table *t, const summary *s, const breakdown *b, size_t most_groups,
                     hdx_error *error)
{
    const ranking *overall = &s->all.ranking;
    *t = (table){.columns = 2 + overall->ranked,
                 .note = "Each cell has the score and (the rank); [the puzzles finished] where "
                         "that is not all, and q, the quality, for an inexact solver."};
    table_addf(t, "%s by %s", score_name(s), b->key.name);
    table_add(t, "puzzles");
    for (size_t i = 0; i < overall->ranked; i++)
        table_add(t, s->experiment->solvers[overall->order[i]].name);
    for (const group_summary *g = b->groups; g < b->groups + HDX_MIN(b->count, most_groups); g++) {
        table_add_words(t, g->name, NO_SOLVER);
        table_add_tally(t, g->instances, false);
        for (size_t i = 0; i < overall->ranked; i++)
            add_group_standing(t, s, g, overall->order[i]);
    }
    return !t->failed || HDX_FAIL_MEMORY(error);
}

static int by_option(const void *left, const void *right, void *data)
{
    const summary *s = data;
    const size_t i = *(const size_t *)left, j = *(const size_t *)right;
    key_value a, b;
    (void)swept_option(&s->experiment->solvers[i], s->options.by, &a);
    (void)swept_option(&s->experiment->solvers[j], s->options.by, &b);
    const int order = key_value_order(a.text, a.number, b.text, b.number);
    return order != 0 ? order : (i > j) - (i < j);
}

size_t option_order(const summary *s, size_t solvers[EXPERIMENT_MAX_SOLVERS])
{
    size_t count = 0;
    key_value value;
    for (size_t i = 0; i < s->experiment->solver_count; i++)
        if (swept_option(&s->experiment->solvers[i], s->options.by, &value))
            solvers[count++] = i;
    qsort_r(solvers, count, sizeof *solvers, by_option, (void *)s);
    return count;
}

bool option_table(table *t, const summary *s, hdx_error *error)
{
    table_start(t,
                (const char *[]){s->options.by, "Solver", "Puzzles", "Finished", "PAR2", "Nodes",
                                 "Quality", "Gap", NULL},
                "Nodes are the total over the puzzles that the solver finished." QUALITY_NOTE);
    size_t solvers[EXPERIMENT_MAX_SOLVERS];
    for (size_t i = 0, count = option_order(s, solvers); i < count; i++) {
        const solver_summary *sum = &s->all.solvers[solvers[i]];
        key_value value;
        (void)swept_option(&s->experiment->solvers[solvers[i]], s->options.by, &value);
        table_add_words(t, value.text, NO_SOLVER);
        table_add_words(t, s->experiment->solvers[solvers[i]].name, solvers[i]);
        table_add_tally(t, s->all.instances - sum->not_run, false);
        table_add_tally(t, sum->finished, false);
        table_add_as(t, readable_seconds, sum->par2);
        table_add_as(t, readable_count, metric_figure(sum->metrics, HDX_METRIC_EXPANDED));
        table_add_as(t, readable_quality, sum->quality.score);
        table_add_as(t, readable_percent, sum->quality.gap);
    }
    return !t->failed || HDX_FAIL_MEMORY(error);
}

bool chosen_table(table *t, const summary *s, hdx_error *error)
{
    return s->by_option ? option_table(t, s, error)
                        : breakdown_table(t, s, &s->by[BY_CHOSEN], SIZE_MAX, error);
}

size_t profile_times(const summary *s, double seconds[MAX_PROFILE_TIMES])
{
    double last = 0;
    for (size_t i = 0; i < s->experiment->solver_count; i++) {
        const solver_summary *sum = &s->all.solvers[i];
        last = fmax(last, sum->time.max);
        if (sum->outcomes[RUN_TIMEOUT] + sum->outcomes[RUN_MEMOUT] > 0)
            last = fmax(last, s->experiment->settings.limits.seconds);
    }
    size_t count = 0;
    do
        seconds[count] = pow(10, (double)count - 5);
    while (seconds[count++] < last && count < MAX_PROFILE_TIMES);
    return count;
}

bool profile_table(table *t, const summary *s, hdx_error *error)
{
    double seconds[MAX_PROFILE_TIMES], scores[MAX_PROFILE_TIMES];
    const size_t count = profile_times(s, seconds);
    *t = (table){.columns = 1 + count,
                 .note = "The quality of what each solver had found by each time."};
    table_add(t, "Quality by");
    for (size_t k = 0; k < count; k++)
        table_add(t, readable_seconds(seconds[k]).text);
    for (size_t solver = 0; solver < s->experiment->solver_count; solver++) {
        quality_by_time(&s->measured, solver, seconds, scores, count);
        table_add_words(t, s->experiment->solvers[solver].name, solver);
        for (size_t k = 0; k < count; k++)
            table_add_as(t, readable_quality, scores[k]);
    }
    return !t->failed || HDX_FAIL_MEMORY(error);
}

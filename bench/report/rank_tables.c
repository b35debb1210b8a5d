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

double score_ratio(double score, double other)
{
    return score >= 0 && other > 0 ? score / other : NAN;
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

static const char *unranked_words(rank_status status)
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

bool reports_nodes(const summary *s)
{
    for (size_t i = 0; i < s->experiment->solver_count; i++)
        if (!isnan(s->all.solvers[i].metrics[HDX_METRIC_EXPANDED]))
            return true;
    return false;
}

static readable readable_place(const rank_entry *entry)
{
    readable r;
    (void)snprintf(r.text, sizeof r.text, "%" PRIu32 "%s", entry->place,
                   entry->near_leader ? "*" : "");
    return r;
}

void add_solver_heading(table *t, const summary *s, solver_column column)
{
    const readable instances = plural_title(summary_noun(s));
    const char *const headings[] = {
        [COLUMN_SOLVER] = "Solver",
        [COLUMN_PLACE] = "Place",
        [COLUMN_OPTION] = s->options.by,
        [COLUMN_INSTANCES] = instances.text,
        [COLUMN_FINISHED] = "Finished",
        [COLUMN_SCORE] = score_name(s),
        [COLUMN_RELATIVE] = "Relative",
        [COLUMN_FIRST_SHARE] = "First in",
        [COLUMN_OVER_VIRTUAL_BEST] = "Over virtual best",
        [COLUMN_NODES] = "Nodes",
        [COLUMN_QUALITY] = "Quality",
        [COLUMN_GAP] = "Gap",
        [COLUMN_PARETO] = "Pareto",
    };
    table_add(t, headings[column]);
}

void add_solver_cell(table *t, const summary *s, size_t solver, solver_column column)
{
    const ranking *r = &s->all.ranking;
    const rank_entry *entry = &r->entries[solver];
    const solver_summary *sum = &s->all.solvers[solver];
    const bool ranked = entry->status == RANKED;
    key_value value;
    switch (column) {
    case COLUMN_SOLVER:
        table_add_words(t, s->experiment->solvers[solver].name, solver);
        break;
    case COLUMN_PLACE:
        table_add_cell(t, (table_cell){ranked ? readable_place(entry).text
                                              : (char *)unranked_words(entry->status),
                                       .value = ranked ? (double)entry->place : NAN,
                                       .alarming = entry->status == UNRANKED_FAULT,
                                       .solver = NO_SOLVER});
        table_add_part(t, "near leader", entry->near_leader);
        break;
    case COLUMN_OPTION:
        (void)swept_option(&s->experiment->solvers[solver], s->options.by, &value);
        table_add_words(t, value.text, NO_SOLVER);
        break;
    case COLUMN_INSTANCES:
        table_add_tally(t, ranked ? r->instances : s->all.instances - sum->not_run, false);
        break;
    case COLUMN_FINISHED:
        table_add_tally(t, ranked ? entry->finished : sum->finished, false);
        break;
    case COLUMN_SCORE:
        table_add_figure(t, readable_score(s, entry->score).text, entry->score);
        break;
    case COLUMN_RELATIVE:
        table_add_as(t, readable_ratio, score_ratio(entry->score, r->entries[r->order[0]].score));
        break;
    case COLUMN_FIRST_SHARE:
        table_add_as(t, readable_percent, r->too_few ? NAN : entry->first_share);
        break;
    case COLUMN_OVER_VIRTUAL_BEST:
        table_add_as(t, readable_ratio, score_ratio(entry->score, r->virtual_best));
        break;
    case COLUMN_NODES:
        table_add_as(t, readable_count, sum->metrics[HDX_METRIC_EXPANDED]);
        break;
    case COLUMN_QUALITY:
        table_add_as(t, readable_quality, sum->quality.score);
        break;
    case COLUMN_GAP:
        table_add_as(t, readable_percent, sum->quality.gap);
        break;
    case COLUMN_PARETO:
        table_add_words(t, sum->pareto ? "yes" : "no", NO_SOLVER);
        break;
    }
}

void explain_score(table *t, const summary *s)
{
    const bool by_time = s->scale.metric == s->measured.clock;
    const char *noun = summary_noun(s);
    if (by_time && s->all.instances == 1 && !s->experiment->solvers->randomised)
        table_explain(t,
                      "PAR2 is the median time of the rounds, or twice the limit if one failed.");
    else if (by_time && s->experiment->settings.limits.seconds > 0)
        table_explain(t, "PAR2 is the mean time per %s, with twice the limit for one not finished.",
                      noun);
    else
        table_explain(t, "The score is the mean per %s, with a penalty of %s for one not finished.",
                      noun, readable_score(s, s->scale.penalty).text);
}

#define STAR_NOTE "A star marks a solver that cannot be told from the leader."

void explain_stars(table *t, const ranking *r)
{
    bool any = false;
    for (size_t i = 0; i < r->solver_count; i++)
        any = any || r->entries[i].near_leader;
    if (any)
        table_explain(t, STAR_NOTE);
}

static void explain_quality(table *t, const summary *s)
{
    table_explain(t,
                  "Quality compares the solver's %s with the best known, from 1 for the same to 0 "
                  "for none found. The gap is how far it lies from the best proven bound.",
                  s->experiment->problem->counts_moves ? "number of moves" : "answer");
}

static void fill_solver_rows(table *t, const summary *s, const solver_column *columns, size_t count,
                             const size_t *solvers, size_t rows)
{
    *t = (table){.columns = count};
    for (size_t column = 0; column < count; column++)
        add_solver_heading(t, s, columns[column]);
    for (size_t row = 0; row < rows; row++)
        for (size_t column = 0; column < count; column++)
            add_solver_cell(t, s, solvers[row], columns[column]);
}

bool ranking_table(table *t, const summary *s, hdx_error *error)
{
    static const solver_column columns[] = {
        COLUMN_SOLVER,   COLUMN_PLACE,       COLUMN_SCORE,
        COLUMN_RELATIVE, COLUMN_FIRST_SHARE, COLUMN_OVER_VIRTUAL_BEST,
        COLUMN_FINISHED, COLUMN_QUALITY,     COLUMN_GAP,
        COLUMN_PARETO,
    };
    const size_t columns_of_quality = 3;
    const ranking *r = &s->all.ranking;
    const bool with_quality = reports_quality(s);
    fill_solver_rows(t, s, columns, HDX_COUNT_OF(columns) - (with_quality ? 0 : columns_of_quality),
                     r->order, r->solver_count);
    explain_score(t, s);
    explain_stars(t, r);
    table_explain(t,
                  "\"First in\" is how often the solver has the best score when the %ss are "
                  "resampled. The virtual best solver takes the best score on each %s.",
                  s->scale.rounds > 0 ? "run" : summary_noun(s), summary_noun(s));
    if (with_quality)
        explain_quality(t, s);
    return !t->failed || HDX_FAIL_MEMORY(error);
}

static void add_group_standing(table *t, const summary *s, const group_summary *g, size_t solver)
{
    const ranking *r = &g->ranking;
    const rank_entry *entry = &r->entries[solver];
    const bool inexact = solver_is_inexact(&s->experiment->solvers[solver]);
    const bool placed = entry->status == RANKED && !r->too_few && r->virtual_finished > 0;
    char finished[32] = "", place[32] = "", text[256] = "-";
    if (entry->finished < r->instances)
        (void)snprintf(finished, sizeof finished, " [%zu]", entry->finished);
    if (placed)
        (void)snprintf(place, sizeof place, " (%.16s)", readable_place(entry).text);
    if (entry->status == RANKED)
        (void)snprintf(text, sizeof text, "%s%s%s%s%s", readable_score(s, entry->score).text,
                       finished, inexact ? " q" : "",
                       inexact ? readable_quality(g->solvers[solver].quality.score).text : "",
                       place);
    table_add_figure(t, text, entry->score);
    table_add_part(t, "place", placed ? (double)entry->place : NAN);
    table_add_part(t, "finished", (double)entry->finished);
    table_add_part(t, "quality", inexact ? g->solvers[solver].quality.score : NAN);
}

bool breakdown_table(table *t, const summary *s, const breakdown *b, size_t most_groups,
                     hdx_error *error)
{
    const ranking *overall = &s->all.ranking;
    *t = (table){.columns = 2 + overall->ranked};
    table_explain(t,
                  "Each cell has the score, and the place in parentheses. " STAR_NOTE
                  " Brackets hold the number of %ss finished, where that is not all.%s",
                  summary_noun(s), reports_quality(s) ? " The quality follows a q." : "");
    table_addf(t, "%s by %s", score_name(s), b->key.name);
    table_addf(t, "%ss", summary_noun(s));
    for (size_t i = 0; i < overall->ranked; i++)
        table_add(t, s->experiment->solvers[overall->order[i]].name);
    for (const group_summary *g = b->groups; g < b->groups + HDX_MIN(b->count, most_groups); g++) {
        char count[64];
        (void)snprintf(count, sizeof count, "%s%zu",
                       g->ranking.too_few && overall->ranked > 1 ? "too few to rank: " : "",
                       g->instances);
        table_add_words(t, g->name, NO_SOLVER);
        table_add_figure(t, count, (double)g->instances);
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
    solver_column columns[] = {COLUMN_OPTION, COLUMN_SOLVER, COLUMN_INSTANCES, COLUMN_FINISHED,
                               COLUMN_SCORE,  COLUMN_NODES,  COLUMN_QUALITY,   COLUMN_GAP};
    const bool has_costs = s->experiment->problem->goal != GOAL_EQUAL;
    size_t solvers[EXPERIMENT_MAX_SOLVERS], count = 0;
    for (size_t i = 0; i < HDX_COUNT_OF(columns); i++)
        if (columns[i] == COLUMN_NODES ? reports_nodes(s) : columns[i] < COLUMN_NODES || has_costs)
            columns[count++] = columns[i];
    fill_solver_rows(t, s, columns, count, solvers, option_order(s, solvers));
    explain_score(t, s);
    if (reports_nodes(s))
        table_explain(t, "Nodes are the total over the %ss that the solver finished.",
                      summary_noun(s));
    if (has_costs)
        explain_quality(t, s);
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

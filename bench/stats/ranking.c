#include "bench/stats/ranking.h"

#include <gsl/gsl_sort_double.h>

#include "bench/stats/bootstrap.h"
#include "bench/stats/paired.h"
#include "support/array.h"
#include "support/error.h"

enum {
    NAME_TIME,
    NAME_NODES,
    NAME_MEMORY,
    SHORT_NAMES,
};

static const char *metric_name_at(const void *list, size_t index)
{
    static const char *const names[] = {"time", "nodes", "memory"};
    const problem *p = list;
    if (index < SHORT_NAMES)
        return names[index];
    return index - SHORT_NAMES < problem_metric_count(p)
               ? problem_metric(p, (hdx_metric)(index - SHORT_NAMES)).name
               : NULL;
}

bool ranking_metric_named(const experiment *e, const char *name, hdx_metric *metric,
                          hdx_error *error)
{
    size_t index;
    if (!hdx_names_find((hdx_names){"metric", "metrics", metric_name_at, e->problem}, name, &index,
                        error))
        return false;
    /* Of a program, only the resident memory is known. */
    bool programs = false;
    for (size_t i = 0; i < e->solver_count; i++)
        programs = programs || e->solvers[i].batch > 0;
    const hdx_metric meant[SHORT_NAMES] = {
        [NAME_TIME] = e->settings.by_cpu_time ? HDX_METRIC_CPU : HDX_METRIC_WALL,
        [NAME_NODES] = HDX_METRIC_EXPANDED,
        [NAME_MEMORY] = programs ? HDX_METRIC_PEAK_RSS : HDX_METRIC_PEAK_BYTES,
    };
    *metric = index < SHORT_NAMES ? meant[index] : (hdx_metric)(index - SHORT_NAMES);
    /* A problem's own "nodes" go first. Unlike the states expanded, they need not be a count. */
    for (size_t own = 0; own < e->problem->metric_count; own++)
        if (strcmp(name, e->problem->metrics[own]) == 0)
            *metric = (hdx_metric)(HDX_METRIC_COUNT + own);
    return true;
}

/* A ranking in the making. The first `ranked` of its order are the solvers that take part. */
typedef struct {
    ranking *r;
    const ranking_rules *rules;
    instance_subset common;
    cost_column *columns; /* as in the experiment */
} ranking_work;

static void choose_solvers(ranking *r, const ranking_rules *rules, instance_subset chosen)
{
    const experiment *e = rules->measured->experiment;
    const bool divided = metric_is_time(rules->scale.metric) && subset_is_partial(e, chosen);
    for (size_t solver = 0, last = e->solver_count; solver < e->solver_count; solver++) {
        rank_status status = rules->status[solver];
        if (status == RANKED && divided && batch_span(e, solver) > 1)
            status = UNRANKED_NOT_MEASURED;
        r->entries[solver] = (rank_entry){status, .score = NAN, .first_share = NAN};
        r->order[status == RANKED ? r->ranked++ : --last] = solver;
    }
}

/* Fills the columns, on the instances for which every solver has a cost. Call end_work() even after
 * a failure. */
static bool start_work(ranking_work *w, ranking *r, const ranking_rules *rules,
                       instance_subset chosen, hdx_error *error)
{
    size_t *common = calloc(chosen.count + 1, sizeof *common);
    *w = (ranking_work){r, rules, {common, 0}, calloc(r->solver_count, sizeof *w->columns)};
    bool ok = (common && w->columns) || HDX_FAIL_MEMORY(error);
    for (size_t item = 0; ok && item < chosen.count; item++) {
        size_t i = 0;
        while (i < r->ranked && has_cost(rules, chosen.instances[item], r->order[i]))
            i++;
        if (i == r->ranked)
            common[w->common.count++] = chosen.instances[item];
    }
    for (size_t i = 0; ok && i < r->ranked; i++)
        ok = cost_column_fill(&w->columns[r->order[i]], rules->measured, &rules->scale, r->order[i],
                              w->common, error);
    return ok;
}

static void end_work(ranking_work *w)
{
    for (size_t i = 0; w->columns && i < w->r->solver_count; i++)
        cost_column_free(&w->columns[i]);
    free(w->columns);
    free((size_t *)w->common.instances);
}

static bool can_compare(const ranking_work *w, size_t a, size_t b)
{
    return !metric_is_time(w->rules->scale.metric) ||
           times_are_comparable(w->rules->measured->experiment, a, b);
}

static bool can_compare_all(const ranking_work *w)
{
    for (size_t i = 1; i < w->r->ranked; i++)
        if (!can_compare(w, w->r->order[0], w->r->order[i]))
            return false;
    return true;
}

static size_t widest_span(const ranking_work *w)
{
    size_t span = 1;
    for (size_t i = 0; i < w->r->ranked; i++)
        span = HDX_MAX(span, w->columns[w->r->order[i]].span);
    return span;
}

static void find_virtual_best(const ranking_work *w)
{
    ranking *r = w->r;
    const cost_scale *scale = &w->rules->scale;
    double total = 0;
    for (size_t item = 0; item < r->instances; item++) {
        double best = NAN;
        for (size_t i = 0; i < r->ranked; i++)
            best = fmin(best, scale->rounds == 0
                                  ? w->columns[r->order[i]].costs[item]
                                  : measured_figure(w->rules->measured, w->common.instances[item],
                                                    r->order[i], scale->metric));
        r->virtual_finished += isnan(best) ? 0U : 1U;
        total += isnan(best) ? scale->penalty : best;
    }
    if (r->ranked > 0 && widest_span(w) == 1 && can_compare_all(w))
        r->virtual_best = total / (double)r->instances;
}

static int by_score(const void *left, const void *right, void *entries)
{
    const size_t i = *(const size_t *)left, j = *(const size_t *)right;
    const rank_entry *a = (const rank_entry *)entries + i, *b = (const rank_entry *)entries + j;
    if ((a->status == RANKED) != (b->status == RANKED))
        return a->status == RANKED ? -1 : 1;
    if (a->status == RANKED && a->score != b->score)
        return a->score < b->score ? -1 : 1;
    return (i > j) - (i < j);
}

static void score_solvers(const ranking_work *w)
{
    ranking *r = w->r;
    r->instances = w->common.count;
    r->too_few = units_in(&w->rules->scale, r->instances) < FEWEST_UNITS;
    while (r->instances == 0 && r->ranked > 0)
        r->entries[r->order[--r->ranked]].status = UNRANKED_NOT_RUN;
    for (size_t i = 0; i < r->ranked; i++) {
        const cost_column *column = &w->columns[r->order[i]];
        rank_entry *entry = &r->entries[r->order[i]];
        entry->score = (column->total + w->rules->scale.penalty * (double)column->failures) /
                       (double)r->instances;
        entry->finished = r->instances - column->failures;
    }
    qsort_r(r->order, r->solver_count, sizeof *r->order, by_score, r->entries);
    for (size_t i = 0; i < r->ranked; i++) {
        rank_entry *entry = &r->entries[r->order[i]];
        const rank_entry *above = &r->entries[r->order[i - (i > 0)]];
        entry->place = i > 0 && above->score == entry->score ? above->place : (uint32_t)i + 1;
        entry->rank = 1;
    }
    find_virtual_best(w);
}

/* Pairs are kept by their positions in the order, with i before j. */
static size_t pair_index(size_t i, size_t j)
{
    return j * (j - 1) / 2 + i;
}

/* The leader was picked by its score, so a test against one of n rivals is one of all the pairs
 * among the n + 1. But a leader that beats even its closest rival has beaten them all, and that
 * needs no correction. So the p-values are taken from the largest down, each is corrected for the
 * pairs among the solvers so far, and one that passes takes the smaller ones with it. */
static void relax_for_leader(const ranking *r, double *adjusted)
{
    const size_t rivals = r->ranked - 1;
    double p[EXPERIMENT_MAX_SOLVERS] = {0}, least = 1;
    size_t ascending[EXPERIMENT_MAX_SOLVERS];
    for (size_t i = 0; i < rivals; i++)
        p[i] = fmin(r->pairs[pair_index(0, i + 1)].p, 1);
    gsl_sort_index(ascending, p, 1, rivals);
    for (size_t seen = 1; seen <= rivals; seen++) {
        const size_t rival = ascending[rivals - seen];
        double *own = &adjusted[pair_index(0, rival + 1)];
        least = fmin(least, p[rival] * (double)(seen * (seen + 1)) / 2);
        *own = least < *own ? least : *own;
    }
}

static bool test_pairs(const ranking_work *w, size_t groups, hdx_error *error)
{
    ranking *r = w->r;
    const size_t pairs = r->ranked * (r->ranked - 1) / 2;
    /* A group's p-values are never shown. */
    const double small_enough = groups > 1 ? SEPARATION_LEVEL / (double)(groups * pairs) : 0;
    double *p = calloc(pairs + units_in(&w->rules->scale, r->instances), sizeof *p);
    r->pairs = calloc(pairs, sizeof *r->pairs);
    bool ok = (p && r->pairs) || HDX_FAIL_MEMORY(error);
    for (size_t j = 1, k = 0; ok && j < r->ranked; j++)
        for (size_t i = 0; i < j; i++, k++) {
            r->pairs[k] =
                separation_test(w->rules, &w->columns[r->order[i]], &w->columns[r->order[j]],
                                w->common, small_enough, p + pairs);
            p[k] = r->pairs[k].p;
        }
    ok = ok && holm_adjust(p, pairs, error);
    if (ok)
        relax_for_leader(r, p);
    for (size_t j = 1, k = 0; ok && j < r->ranked; j++)
        for (size_t i = 0; i < j; i++, k++) {
            separation_judge(&r->pairs[k], p[k] * (double)groups);
            r->beats[r->order[i] * r->solver_count + r->order[j]] = first_is_better(&r->pairs[k]);
        }
    free(p);
    return ok;
}

/* For the rank, a solver that beats another also counts against all that score worse than that one.
 * Otherwise one that times out now and then, and so is hard to tell from any, would outrank one
 * that is merely slow. */
static void count_ranks(const ranking_work *w)
{
    ranking *r = w->r;
    for (size_t i = 0; i < r->ranked; i++) {
        const size_t ours = r->order[i];
        bool passed = false;
        for (size_t j = i + 1; j < r->ranked; j++) {
            const size_t theirs = r->order[j];
            passed = passed || ranking_beats(r, ours, theirs);
            r->entries[theirs].rank += passed && can_compare(w, ours, theirs);
        }
        r->entries[ours].near_leader = i > 0 && !ranking_beats(r, r->order[0], ours);
    }
}

bool ranking_compute(ranking *r, const ranking_rules *rules, instance_subset chosen, size_t groups,
                     hdx_error *error)
{
    const size_t solvers = rules->measured->experiment->solver_count;
    *r = (ranking){.solver_count = solvers,
                   .entries = calloc(solvers, sizeof *r->entries),
                   .order = calloc(solvers, sizeof *r->order),
                   .virtual_best = NAN,
                   .beats = calloc(solvers * solvers, sizeof *r->beats)};
    if (!r->entries || !r->order || !r->beats)
        return HDX_FAIL_MEMORY(error);
    choose_solvers(r, rules, chosen);
    ranking_work w;
    bool ok = start_work(&w, r, rules, chosen, error);
    if (ok)
        score_solvers(&w);
    ok = ok && (r->ranked < 2 || (r->too_few && groups > 1) || test_pairs(&w, groups, error));
    if (ok)
        count_ranks(&w);
    if (groups > 1) {
        free(r->pairs);
        r->pairs = NULL;
    }
    end_work(&w);
    return ok;
}

bool ranking_resample(ranking *r, const ranking_rules *rules, instance_subset chosen,
                      hdx_error *error)
{
    ranking_work w;
    bool ok = start_work(&w, r, rules, chosen, error);
    if (ok && r->ranked > 0 && can_compare_all(&w)) {
        const cost_column *columns[EXPERIMENT_MAX_SOLVERS];
        double shares[EXPERIMENT_MAX_SOLVERS];
        for (size_t i = 0; i < r->ranked; i++)
            columns[i] = &w.columns[r->order[i]];
        ok = bootstrap_first_shares(shares, columns, r->ranked, w.common, widest_span(&w),
                                    rules->scale.penalty, error);
        for (size_t i = 0; ok && i < r->ranked; i++)
            r->entries[r->order[i]].first_share = shares[i];
    }
    end_work(&w);
    return ok;
}

static size_t position_of(const ranking *r, size_t solver)
{
    size_t position = r->entries[solver].place - 1;
    while (r->order[position] != solver)
        position++;
    return position;
}

separation ranking_pair(const ranking *r, size_t first, size_t second)
{
    const size_t i = position_of(r, first), j = position_of(r, second);
    return i < j ? r->pairs[pair_index(i, j)] : separation_reversed(r->pairs[pair_index(j, i)]);
}

void ranking_free(ranking *r)
{
    free(r->entries);
    free(r->order);
    free(r->beats);
    free(r->pairs);
    *r = (ranking){0};
}

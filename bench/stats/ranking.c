#include "bench/stats/ranking.h"

#include <string.h>

#include "bench/stats/paired.h"
#include "bench/validate/trials.h"
#include "support/array.h"
#include "support/error.h"

/* Noise does not make a lead of this factor, so the usual level does for one. Smaller leads need
 * the strict level, which keeps false separations under 1 in 100. */
#define LARGE_LEAD 1.5
#define STRICT_SIGNIFICANCE 0.005

enum {
    ENOUGH_ROUNDS = 3, /* to tell a worker's luck from a lead of the least effect */
};

static rank_status status_of(const measurements *m, size_t solver, hdx_metric metric)
{
    const experiment *e = m->experiment;
    bool started = false, finished = false, measured = false;
    for (size_t instance = 0; instance < e->instance_count; instance++) {
        const trial *t = experiment_trial(e, instance, solver);
        /* The dispute may be a refuted stored answer's, which is no fault of the solver. */
        if (outcome_is_fault(e, t->outcome) ||
            (t->faults && standing_of_answers(e, instance) == ANSWERS_DISPUTED))
            return UNRANKED_FAULT;
        started = started || trial_started(t);
        finished = finished || trial_finished(t);
        measured = measured || !isnan(measured_figure(m, instance, solver, metric));
    }
    return !started ? UNRANKED_NOT_RUN : finished && !measured ? UNRANKED_NOT_MEASURED : RANKED;
}

void ranking_rules_init(ranking_rules *rules, const measurements *m, hdx_metric metric)
{
    *rules = (ranking_rules){.measured = m, .scale = cost_scale_of(m, metric)};
    for (size_t solver = 0; solver < m->experiment->solver_count; solver++)
        rules->status[solver] = status_of(m, solver, metric);
}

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
    return true;
}

/* A ranking in the making. The first `ranked` of its order are the solvers that take part. */
typedef struct {
    ranking *r;
    const ranking_rules *rules;
    instance_subset common;
    cost_column *columns; /* in that order */
} ranking_work;

static void choose_solvers(ranking *r, const ranking_rules *rules, instance_subset chosen)
{
    const experiment *e = rules->measured->experiment;
    const bool divided = metric_is_time(rules->scale.metric) && subset_is_partial(e, chosen);
    for (size_t solver = 0, last = e->solver_count; solver < e->solver_count; solver++) {
        rank_status status = rules->status[solver];
        if (status == RANKED && divided && batch_span(e, solver) > 1)
            status = UNRANKED_NOT_MEASURED;
        r->entries[solver] = (rank_entry){status, .score = NAN};
        r->order[status == RANKED ? r->ranked++ : --last] = solver;
    }
}

static bool all_have_a_cost(const ranking_work *w, size_t instance)
{
    const measurements *m = w->rules->measured;
    for (size_t i = 0; i < w->r->ranked; i++) {
        const size_t solver = w->r->order[i];
        const trial *t = experiment_trial(m->experiment, instance, solver);
        if (trial_finished(t) ? isnan(measured_figure(m, instance, solver, w->rules->scale.metric))
                              : !trial_started(t))
            return false;
    }
    return true;
}

static bool can_compare(const ranking_work *w, size_t i, size_t j)
{
    return !metric_is_time(w->rules->scale.metric) ||
           times_are_comparable(w->rules->measured->experiment, w->r->order[i], w->r->order[j]);
}

static void find_virtual_best(const ranking_work *w)
{
    ranking *r = w->r;
    double total = 0;
    for (size_t item = 0; item < r->instances; item++) {
        double best = NAN;
        for (size_t i = 0; i < r->ranked; i++)
            best = fmin(best, w->columns[i].costs[item]);
        r->virtual_finished += isnan(best) ? 0U : 1U;
        total += isnan(best) ? w->rules->scale.penalty : best;
    }
    for (size_t i = 0; i < r->ranked; i++)
        if (w->columns[i].span > 1 || !can_compare(w, 0, i))
            return;
    r->virtual_best = total / (double)r->instances;
}

static bool score_solvers(const ranking_work *w, hdx_error *error)
{
    const cost_scale scale = w->rules->scale;
    for (size_t i = 0; i < w->r->ranked; i++) {
        cost_column *column = &w->columns[i];
        if (!cost_column_fill(column, w->rules->measured, w->r->order[i], w->common, scale.metric,
                              error))
            return false;
        const double total = column->total + scale.penalty * (double)column->failures;
        w->r->entries[w->r->order[i]] = (rank_entry){RANKED, 1, total / (double)w->common.count,
                                                     w->common.count - column->failures};
    }
    find_virtual_best(w);
    return true;
}

/* The lead that must be shown. */
static double margin_of(const ranking_work *w)
{
    const experiment_settings *settings = &w->rules->measured->experiment->settings;
    bool few_rounds = false;
    for (size_t i = 0; i < w->r->ranked; i++)
        few_rounds =
            few_rounds || (w->columns[i].rounds > 0 && w->columns[i].rounds < ENOUGH_ROUNDS);
    return (few_rounds ? 2 : 1) * settings->least_effect;
}

static bool separates_ranks(const separation *found, double p, double margin)
{
    const double lead = fmin(separation_lead(found), found->steady_lead);
    return lead > 1 + margin && p < (lead >= LARGE_LEAD ? SIGNIFICANCE : STRICT_SIGNIFICANCE);
}

static bool test_pairs(const ranking_work *w, size_t places, hdx_error *error)
{
    ranking *r = w->r;
    const double margin = margin_of(w);
    const size_t pairs = r->ranked * (r->ranked - 1) / 2;
    separation *found = calloc(pairs + 1, sizeof *found);
    double *p = calloc(pairs + 1, sizeof *p);
    bool ok = (found && p) || HDX_FAIL_MEMORY(error);
    for (size_t i = 0, k = 0; ok && i < r->ranked; i++)
        for (size_t j = 0; ok && j < i; j++, k++) {
            found[k] = NO_SEPARATION;
            ok = !can_compare(w, i, j) ||
                 separate(&found[k], &w->columns[i], &w->columns[j], w->common,
                          w->rules->scale.penalty, margin, error);
            p[k] = found[k].p;
        }
    ok = ok && holm_adjust(p, pairs, error);
    for (size_t i = 0, k = 0; ok && i < r->ranked; i++)
        for (size_t j = 0; j < i; j++, k++)
            if (separates_ranks(&found[k], p[k] * (double)places, margin)) {
                const size_t winner = found[k].ratio < 1 ? i : j, loser = i + j - winner;
                r->beats[r->order[winner] * r->solver_count + r->order[loser]] = true;
            }
    free(found);
    free(p);
    return ok;
}

/* A solver that beats another is also ahead of all that score worse than that one. Otherwise one
 * that times out now and then, and so is hard to tell from any, would outrank one that is slow. */
static void count_ranks(const ranking_work *w)
{
    ranking *r = w->r;
    for (size_t i = 0; i < r->ranked; i++) {
        double best_beaten = NAN;
        for (size_t j = 0; j < r->ranked; j++)
            if (ranking_beats(r, r->order[i], r->order[j]))
                best_beaten = fmin(best_beaten, r->entries[r->order[j]].score);
        for (size_t j = 0; j < r->ranked; j++)
            if (j != i && r->entries[r->order[j]].score >= best_beaten && can_compare(w, i, j))
                r->entries[r->order[j]].rank++;
    }
}

static int by_rank(const void *left, const void *right, void *entries)
{
    const size_t i = *(const size_t *)left, j = *(const size_t *)right;
    const rank_entry *a = (const rank_entry *)entries + i, *b = (const rank_entry *)entries + j;
    if (a->rank != b->rank)
        return a->rank != 0 && (b->rank == 0 || a->rank < b->rank) ? -1 : 1;
    if (a->rank != 0 && a->score != b->score)
        return a->score < b->score ? -1 : 1;
    return (i > j) - (i < j);
}

bool ranking_compute(ranking *r, const ranking_rules *rules, instance_subset chosen, size_t places,
                     hdx_error *error)
{
    const size_t solvers = rules->measured->experiment->solver_count;
    *r = (ranking){.solver_count = solvers,
                   .entries = calloc(solvers, sizeof *r->entries),
                   .order = calloc(solvers, sizeof *r->order),
                   .virtual_best = NAN,
                   .beats = calloc(solvers * solvers, sizeof *r->beats)};
    size_t *common = calloc(chosen.count + 1, sizeof *common);
    ranking_work w = {r, rules, {common, 0}, calloc(solvers, sizeof *w.columns)};
    bool ok = (r->entries && r->order && r->beats && common && w.columns) || HDX_FAIL_MEMORY(error);
    if (ok)
        choose_solvers(r, rules, chosen);
    for (size_t i = 0; ok && i < chosen.count; i++)
        if (all_have_a_cost(&w, chosen.instances[i]))
            common[w.common.count++] = chosen.instances[i];
    r->instances = w.common.count;
    while (ok && r->instances == 0 && r->ranked > 0)
        r->entries[r->order[--r->ranked]].status = UNRANKED_NOT_RUN;
    ok = ok && (r->ranked == 0 || (score_solvers(&w, error) && test_pairs(&w, places, error)));
    if (ok) {
        count_ranks(&w);
        qsort_r(r->order, solvers, sizeof *r->order, by_rank, r->entries);
    }
    for (size_t i = 0; w.columns && i < solvers; i++)
        cost_column_free(&w.columns[i]);
    free(w.columns);
    free(common);
    return ok;
}

void ranking_free(ranking *r)
{
    free(r->entries);
    free(r->order);
    free(r->beats);
    *r = (ranking){0};
}

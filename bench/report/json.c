#include "bench/report/json.h"

#include "bench/records/lines.h"
#include "bench/report/findings.h"
#include "bench/report/json_values.h"
#include "bench/report/portfolio_view.h"
#include "bench/report/rank_tables.h"
#include "support/error.h"

static json_t *metric_json(const solver_summary *sum, hdx_metric metric)
{
    const double amount = sum->metrics[metric];
    return metric >= HDX_METRIC_COUNT || isnan(amount)
               ? real(amount)
               : whole((uint64_t)fmin(amount, LARGEST_AMOUNT));
}

static json_t *metrics_json(const problem *p, const solver_summary *sum)
{
    json_t *object = json_object();
    for (hdx_metric metric = 0; object && metric < problem_metric_count(p); metric++) {
        if (json_object_set_new(object, problem_metric(p, metric).name, metric_json(sum, metric)) !=
            0) {
            json_decref(object);
            return NULL;
        }
    }
    return object;
}

// clang-format off
static json_t *estimate_json(estimate e)
{
    return json_pack("{so so so}",
        "ratio", real(e.value), "ci_low", real(e.low), "ci_high", real(e.high));
}

static json_t *distribution_json(const distribution *d)
{
    return json_pack("{so so so so so so so so}",
        "total", real(d->total), "mean", real(d->mean), "sd", real(d->sd), "min", real(d->min),
        "median", real(d->median), "p90", real(d->p90), "p99", real(d->p99), "max", real(d->max));
}

static json_t *solver_json(const problem *p, const solver_record *who, const solver_summary *sum)
{
    return json_pack("{ss so so so so so so so so so so so so so so sb so so so so so sb so so sb so s{so so so}}",
        "name", who->name,
        "solved", whole(sum->outcomes[RUN_SOLVED]),
        "unsolvable", whole(sum->outcomes[RUN_UNSOLVABLE]),
        "timeout", whole(sum->outcomes[RUN_TIMEOUT]),
        "memout", whole(sum->outcomes[RUN_MEMOUT]),
        "crash", whole(sum->outcomes[RUN_CRASH]),
        "wrong", whole(sum->outcomes[RUN_WRONG]),
        "not_run", whole(sum->not_run),
        "expanded", metric_json(sum, HDX_METRIC_EXPANDED),
        "coverage", real(sum->coverage),
        "par2", real(sum->par2),
        "seconds", distribution_json(&sum->time),
        "cpu_seconds", real(metric_figure(sum->metrics, HDX_METRIC_CPU)),
        "peak_bytes", metric_json(sum, HDX_METRIC_PEAK_BYTES),
        "peak_rss", sum->metrics[HDX_METRIC_PEAK_RSS] > 0 ? metric_json(sum, HDX_METRIC_PEAK_RSS)
                                                      : json_null(),
        "includes_startup", who->batch > 0,
        "promise", promise_to_json(who->promise),
        "metrics", metrics_json(p, sum),
        "quality", real(sum->quality.score),
        "quality_puzzles", whole(sum->quality.instances),
        "gap", real(sum->quality.gap),
        "pareto", sum->pareto,
        "gave_up", whole(sum->gave_up),
        "checker_failed", whole(sum->unjudged),
        "randomised", who->randomised,
        "success_rate", real(sum->success),
        "improvements",
            "count", real(sum->quality.improvements),
            "first_seconds", real(sum->quality.first_seconds),
            "last_seconds", real(sum->quality.last_seconds));
}

static json_t *comparison_json(const experiment *e, const comparison *c, bool judged)
{
    return json_pack("{ss ss so so so so ss? so so so so so so so s{so so so} s{so so so}}",
        "solver", e->solvers[c->solver].name,
        "baseline", e->solvers[c->baseline].name,
        "ratio", real(c->time.typical.value),
        "ci_low", real(c->time.typical.low),
        "ci_high", real(c->time.typical.high),
        "p_adjusted", real(c->p_adjusted),
        "verdict", judged ? verdict_name(c->verdict) : NULL,
        "p", real(c->p),
        "wins", whole(c->wins),
        "ties", whole(c->ties),
        "losses", whole(c->losses),
        "both_finished", whole(c->both_finished),
        "batch", whole(c->batch),
        "total", estimate_json((estimate){c->time.total, NAN, NAN}),
        "nodes",
            "pairs", whole(c->nodes.pairs),
            "typical", estimate_json(c->nodes.typical),
            "total", estimate_json((estimate){c->nodes.total, NAN, NAN}),
        "par2",
            "ratio", real(c->par2.ratio),
            "p", real(c->par2.p),
            "p_adjusted", real(c->par2.p_adjusted));
}

static json_t *rank_json(const experiment *e, const ranking *r, size_t solver)
{
    const rank_entry *entry = &r->entries[solver];
    json_t *beaten = json_array();
    for (size_t i = 0; i < r->ranked; i++)
        if (ranking_beats(r, solver, r->order[i]))
            beaten = appended(beaten, json_string(e->solvers[r->order[i]].name));
    return json_pack("{ss so so so so so so so}",
        "solver", e->solvers[solver].name,
        "rank", entry->status == RANKED ? whole(entry->rank) : json_null(),
        "score", real(entry->score),
        "finished", entry->status == RANKED ? whole(entry->finished) : json_null(),
        "over_virtual_best", real(score_ratio(entry->score, r->virtual_best)),
        "beats", beaten,
        "place", entry->status == RANKED ? whole(entry->place) : json_null(),
        "first_share", real(entry->first_share));
}

static json_t *virtual_best_json(const ranking *r)
{
    return isnan(r->virtual_best) ? json_null() : json_pack("{so so so}",
        "puzzles", whole(r->instances),
        "finished", whole(r->virtual_finished),
        "score", real(r->virtual_best));
}

static json_t *extension_json(const experiment *e, size_t index)
{
    const extension_record *x = &e->extensions[index];
    json_t *added = json_array();
    for (size_t i = 0; i < e->solver_count; i++)
        if (e->solvers[i].extension == index + 1)
            added = appended(added, json_string(e->solvers[i].name));
    return json_pack("{so ss? so so so so sb}",
        "solvers", added,
        "control", x->instances > 0 && x->control < e->solver_count ? e->solvers[x->control].name : NULL,
        "puzzles", whole(x->instances),
        "ratio", real(x->ratio), "ci_low", real(x->low), "ci_high", real(x->high),
        "comparable", x->comparable);
}

static json_t *fault_json(const experiment *e, const fault_record *fault)
{
    instance_name_buffer name;
    return json_pack("{ss so ss ss ss?}",
        "solver", e->solvers[fault->solver].name,
        "puzzle", text(experiment_instance_name(e, fault->instance, &name)),
        "kind", fault_kind_name(fault->kind),
        "reason", fault->reason,
        "command", fault->command);
}
// clang-format on

static json_t *solvers_json(const experiment *e, const group_summary *group)
{
    json_t *list = json_array();
    for (size_t i = 0; i < e->solver_count; i++)
        list = appended(list, solver_json(e->problem, &e->solvers[i], &group->solvers[i]));
    return list;
}

static json_t *comparisons_json(const experiment *e, const comparison *items, size_t count,
                                bool judged)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        list = appended(list, comparison_json(e, &items[i], judged));
    return list;
}

static json_t *ranking_json(const experiment *e, const ranking *r)
{
    json_t *list = json_array();
    for (size_t i = 0; i < e->solver_count; i++)
        list = appended(list, rank_json(e, r, r->order[i]));
    return list;
}

static json_t *breakdown_json(const experiment *e, const breakdown *b)
{
    json_t *list = json_array();
    for (const group_summary *g = b->groups; g < b->groups + b->count; g++) {
        json_t *pairs = comparisons_json(e, g->comparisons, e->solver_count - 1, false);
        list = appended(list,
                        json_pack("{so so so so so so sb}", "name", text(g->name), "puzzles",
                                  whole(g->instances), "solvers", solvers_json(e, g), "comparisons",
                                  pairs, "ranking", ranking_json(e, &g->ranking), "virtual_best",
                                  virtual_best_json(&g->ranking), "too_few", g->ranking.too_few));
    }
    return list;
}

/* A group for each solver that sets the option. */
static json_t *option_json(const summary *s)
{
    const experiment *e = s->experiment;
    size_t solvers[EXPERIMENT_MAX_SOLVERS];
    json_t *list = json_array();
    for (size_t i = 0, count = option_order(s, solvers); i < count; i++) {
        const size_t solver = solvers[i];
        key_value value;
        (void)swept_option(&e->solvers[solver], s->options.by, &value);
        list = appended(
            list, json_pack("{so so s[o] s[] s[o]}", "name", text(value.text), "puzzles",
                            whole(s->all.instances), "solvers",
                            solver_json(e->problem, &e->solvers[solver], &s->all.solvers[solver]),
                            "comparisons", "ranking", rank_json(e, &s->all.ranking, solver)));
    }
    return list;
}

/* Gives the object, with by_KEY where the user chose a key. */
static json_t *with_chosen(json_t *object, const summary *s)
{
    if (!s->options.by)
        return object;
    json_t *name = json_sprintf("by_%s", s->options.by);
    json_t *groups =
        s->by_option ? option_json(s) : breakdown_json(s->experiment, &s->by[BY_CHOSEN]);
    const bool ok = json_object_set_new(object, json_string_value(name), groups) == 0;
    json_decref(name);
    if (ok)
        return object;
    json_decref(object);
    return NULL;
}

static json_t *reals_json(const double *values, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        list = appended(list, real(values[i]));
    return list;
}

static json_t *profiles_json(const summary *s)
{
    double seconds[MAX_PROFILE_TIMES], scores[MAX_PROFILE_TIMES];
    const size_t count = profile_times(s, seconds);
    json_t *list = json_array();
    for (size_t i = 0; reports_quality(s) && i < s->experiment->solver_count; i++) {
        quality_by_time(&s->measured, i, seconds, scores, count);
        list = appended(list, json_pack("{ss so so}", "solver", s->experiment->solvers[i].name,
                                        "seconds", reals_json(seconds, count), "quality",
                                        reals_json(scores, count)));
    }
    return list;
}

static json_t *order_changes_json(const summary *s)
{
    const solver_record *solvers = s->experiment->solvers;
    json_t *list = json_array();
    for (const order_change *c = s->changes; c && c < s->changes + s->change_count; c++)
        list = appended(
            list, json_pack("{ss ss ss? so so so}", "solver", solvers[c->winner].name, "beats",
                            solvers[c->loser].name, "key", c->by ? c->by->key.name : NULL, "value",
                            c->group ? text(c->group->name) : json_null(), "both_under_seconds",
                            real(c->seconds), "puzzles", whole(c->instances)));
    return list;
}

static json_t *extensions_json(const experiment *e)
{
    json_t *list = json_array();
    for (size_t i = 0; i < e->extension_count; i++)
        list = appended(list, extension_json(e, i));
    return list;
}

static json_t *faults_json(const experiment *e)
{
    json_t *list = json_array();
    for (size_t i = 0; i < e->fault_count; i++)
        list = appended(list, fault_json(e, &e->faults[i]));
    return list;
}

static json_t *findings_json(const findings *found)
{
    json_t *list = json_array();
    for (size_t i = 0; i < found->count; i++)
        list = appended(list, text(found->items[i].text));
    return list;
}

/* `p` may be NULL. */
static bool print_json(FILE *out, const summary *s, const portfolio *p, hdx_error *error)
{
    const experiment *e = s->experiment;
    findings found;
    if (!findings_of(&found, s, error))
        return false;
    // clang-format off
    json_t *object = json_pack("{so so sb s{so so so so so} so so so so so so so ss ss ss? so so so so so so so so so ss ss}",
        "puzzles", whole(e->instance_count),
        "left_out", whole(e->left_out),
        "finished", e->finished,
        "answers",
            "confirmed", whole(s->answers[ANSWERS_CONFIRMED]),
            "not_refuted", whole(s->answers[ANSWERS_NOT_REFUTED]),
            "unchecked", whole(s->answers[ANSWERS_UNCHECKED]),
            "disputed", whole(s->answers[ANSWERS_DISPUTED]),
            "checker_failed", whole(s->answers[ANSWERS_CHECKER_FAILED]),
        "solvers", solvers_json(e, &s->all),
        "comparisons", comparisons_json(e, s->all.comparisons, e->solver_count - 1, true),
        "other_pairs", comparisons_json(e, s->other_pairs, s->other_pair_count, true),
        "by_family", breakdown_json(e, &s->by[BY_FAMILY]),
        "by_length", breakdown_json(e, &s->by[BY_LENGTH]),
        "faults", faults_json(e),
        "findings", findings_json(&found),
        "clock", e->settings.by_cpu_time ? "cpu" : "wall",
        "metric", summary_metric(s).name,
        "by", s->options.by,
        "ranking", ranking_json(e, &s->all.ranking),
        "virtual_best", virtual_best_json(&s->all.ranking),
        "by_difficulty", breakdown_json(e, &s->by[BY_DIFFICULTY]),
        "by_size", breakdown_json(e, &s->by[BY_SIZE]),
        "by_answer", breakdown_json(e, &s->by[BY_ANSWER]),
        "order_changes", order_changes_json(s),
        "disturbed_runs", whole(s->measured.disturbed),
        "quality_by_time", profiles_json(s),
        "extensions", extensions_json(e),
        "unit", s->scale.rounds > 0 ? "run" : "instance",
        "problem", e->problem->name);
    // clang-format on
    object = with_chosen(object, s);
    findings_free(&found);
    const bool ok = object &&
                    (!p || json_object_set_new(object, "portfolio", portfolio_json(p)) == 0) &&
                    write_json(out, object);
    json_decref(object);
    return ok || HDX_FAIL_MEMORY(error);
}

bool print_summary_json(FILE *out, const summary *s, hdx_error *error)
{
    return print_json(out, s, NULL, error);
}

bool print_portfolio_json(FILE *out, const portfolio *p, hdx_error *error)
{
    return print_json(out, p->summary, p, error);
}

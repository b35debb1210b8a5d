#include "bench/report/details.h"

#include <inttypes.h>

#include "bench/report/findings.h"
#include "bench/report/overview.h"
#include "bench/report/rank_tables.h"
#include "bench/support/escape.h"
#include "support/array.h"

/* --json has whatever is left out. */
enum {
    MAX_SOLVERS_FOR_ALL_PAIRS = 4,
    MAX_GROUPS = 20,
    MAX_FAULTS = 5, /* of each solver and kind */
};

bool print_heading(FILE *out, const summary *s, hdx_error *error)
{
    const experiment *e = s->experiment;
    const experiment_settings *set = &e->settings;
    findings line = {0};
    findings_add(&line, FINDING_NOTE, "%s", counted(e->instance_count, summary_noun(s)).text);
    if (s->options.selection)
        findings_extend(&line, " (%.100s)", s->options.selection);
    findings_extend(&line, ", %s", counted(set->rounds, "round").text);
    if (e->problem->imported)
        findings_extend(&line, ", imported");
    else
        findings_extend(&line, ", seed %" PRIu64 ", %s time", set->seed,
                        set->by_cpu_time ? "CPU" : "wall");
    if (set->limits.seconds > 0)
        findings_extend(&line, "; at most %g s", set->limits.seconds);
    else
        findings_extend(&line, "; no time limit");
    if (set->limits.bytes > 0)
        findings_extend(&line, ", %s", readable_bytes((double)set->limits.bytes).text);
    if (set->limits.expansions > 0)
        findings_extend(&line, ", %s expanded",
                        readable_count((double)set->limits.expansions).text);
    const bool ok =
        line.failed ? HDX_FAIL_MEMORY(error) : print_paragraph(out, "", line.items->text, error);
    findings_free(&line);
    return ok;
}

/* For a table that was just `made`, or failed to be. */
static bool print_noted(FILE *out, table *t, bool made, bool with_note, hdx_error *error)
{
    const bool ok = made && (!with_note || print_paragraph(out, "", t->note, error)) &&
                    table_print(out, t, STYLE_TERMINAL, error);
    table_free(t);
    return ok;
}

bool print_chosen_table(FILE *out, const summary *s, hdx_error *error)
{
    table t;
    return !s->options.by || print_noted(out, &t, chosen_table(&t, s, error), true, error);
}

static bool print_rankings(FILE *out, const summary *s, hdx_error *error)
{
    table t;
    bool ok = print_noted(out, &t, ranking_table(&t, s, error), true, error), first = true;
    for (const breakdown *b = s->by; ok && s->all.ranking.ranked > 1 && b < s->by + BY_CHOSEN; b++)
        if (b->count > 1) {
            ok = print_noted(out, &t, breakdown_table(&t, s, b, MAX_GROUPS, error), first, error);
            first = false;
            if (b->count > MAX_GROUPS)
                (void)fprintf(out, "--by %s has the other %zu.\n\n", b->key.name,
                              b->count - MAX_GROUPS);
        }
    if (ok && reports_quality(s))
        ok = print_noted(out, &t, profile_table(&t, s, error), false, error);
    return ok && print_chosen_table(out, s, error);
}

static bool print_outcomes(FILE *out, const summary *s, hdx_error *error)
{
    const experiment *e = s->experiment;
    bool incomplete = false;
    for (size_t i = 0; i < e->solver_count; i++)
        incomplete = incomplete || s->all.solvers[i].not_run > 0;

    table t = {0};
    table_add(&t, "Outcomes");
    add_outcome_headings(&t, s, false);
    /* A coverage of 100% would hide the instances that are still to come. */
    table_add_all(&t, (const char *[]){incomplete ? "not run" : "coverage", "PAR2",
                                       reports_nodes(s) ? "expanded" : NULL, NULL});
    t.columns = t.count;
    for (size_t i = 0; i < e->solver_count; i++) {
        const solver_summary *sum = &s->all.solvers[i];
        table_add(&t, e->solvers[i].name);
        add_outcome_counts(&t, s, sum);
        if (incomplete)
            table_addf(&t, "%zu", sum->not_run);
        else
            table_add(&t, readable_percent(sum->coverage).text);
        table_add(&t, readable_seconds(sum->par2).text);
        if (reports_nodes(s))
            table_add(&t, readable_count(sum->metrics[HDX_METRIC_EXPANDED]).text);
    }
    return table_print(out, &t, STYLE_TERMINAL, error);
}

static bool print_own_metrics(FILE *out, const summary *s, hdx_error *error)
{
    table t;
    return s->experiment->problem->metric_count == 0 ||
           print_noted(out, &t, own_metric_table(&t, s, error), true, error);
}

static const comparison *against_baseline(const summary *s, const group_summary *g, size_t solver)
{
    return &g->comparisons[solver - (solver > s->baseline)];
}

static readable speed_up(estimate ratio)
{
    return readable_estimate(estimate_inverse(ratio));
}

static bool print_times(FILE *out, const summary *s, hdx_error *error)
{
    const experiment *e = s->experiment;
    table t = {.columns = 8};
    table_addf(&t, "Time per %s", e->instance_count == 1 ? "run" : summary_noun(s));
    table_add_all(&t, (const char *[]){"mean", "std dev", "median", "p90", "p99", "max",
                                       e->solver_count > 1 ? "speed-up [95% CI]" : "", NULL});
    for (size_t i = 0; i < e->solver_count; i++) {
        const distribution *d = times_shown(s, i);
        const double figures[] = {d->mean, d->sd, d->median, d->p90, d->p99, d->max};
        if (s->all.solvers[i].finished < e->instance_count)
            table_addf(&t, "%s (on %zu)", e->solvers[i].name, s->all.solvers[i].finished);
        else
            table_add(&t, e->solvers[i].name);
        for (size_t f = 0; f < HDX_COUNT_OF(figures); f++)
            table_add(&t, readable_seconds(figures[f]).text);
        if (i == s->baseline)
            table_add(&t, e->solver_count > 1 ? "baseline" : "");
        else
            table_add(&t, speed_up(against_baseline(s, &s->all, i)->time.typical).text);
    }
    return table_print(out, &t, STYLE_TERMINAL, error);
}

/* The pairs that are shown, those with the baseline first; NULL after the last. */
static const comparison *pair_at(const summary *s, size_t index)
{
    const size_t solvers = s->experiment->solver_count;
    if (index < solvers - 1)
        return &s->all.comparisons[index];
    index -= solvers - 1;
    return solvers <= MAX_SOLVERS_FOR_ALL_PAIRS && index < s->other_pair_count
               ? &s->other_pairs[index]
               : NULL;
}

/* Starts a pair's row, under a line that names what it is compared with. */
static void start_pair(table *t, const summary *s, const comparison *c, const comparison *last)
{
    if (!last || last->baseline != c->baseline) {
        table_addf(t, "over %s", s->experiment->solvers[c->baseline].name);
        for (size_t column = 1; column < t->columns; column++)
            table_add(t, "");
    }
    table_addf(t, "  %s", s->experiment->solvers[c->solver].name);
}

static bool print_time_pairs(FILE *out, const summary *s, hdx_error *error)
{
    table t = {.columns = 6};
    table_add_all(&t, (const char *[]){"Speed-up", "pairs", "typical [95% CI]", "in total",
                                       "won/tied/lost", "adjusted p", NULL});
    const comparison *c, *last = NULL;
    for (size_t i = 0; (c = pair_at(s, i)); i++, last = c) {
        start_pair(&t, s, c, last);
        table_addf(&t, "%zu", c->time.pairs);
        table_add(&t, speed_up(c->time.typical).text);
        table_add(&t, readable_ratio(1 / c->time.total).text);
        table_addf(&t, "%zu/%zu/%zu", c->wins, c->ties, c->losses);
        table_add(&t, readable_p(c->par2.p_adjusted).text);
    }
    return table_print(out, &t, STYLE_TERMINAL, error);
}

static bool print_node_pairs(FILE *out, const summary *s, hdx_error *error)
{
    table t = {.columns = 4};
    const comparison *c, *last = NULL;
    for (size_t i = 0; (c = pair_at(s, i)); i++) {
        if (c->nodes.pairs == 0)
            continue;
        if (!last)
            table_add_all(&t, (const char *[]){"Node ratio (<1: fewer)", "pairs",
                                               "typical [95% CI]", "in total", NULL});
        start_pair(&t, s, c, last);
        table_addf(&t, "%zu", c->nodes.pairs);
        table_add(&t, readable_estimate(c->nodes.typical).text);
        table_add(&t, readable_ratio(c->nodes.total).text);
        last = c;
    }
    return !last || table_print(out, &t, STYLE_TERMINAL, error);
}

static void add_group_cell(table *t, const summary *s, const group_summary *g, size_t solver)
{
    const solver_summary *sum = &g->solvers[solver];
    const bool is_baseline = solver == s->baseline;
    const double figure =
        is_baseline ? sum->time.median : 1 / against_baseline(s, g, solver)->time.typical.value;
    const readable shown = is_baseline ? readable_seconds(figure) : readable_ratio(figure);
    const char *unit = is_baseline || isnan(figure) ? "" : "x";
    if (sum->finished < g->instances)
        table_addf(t, "%s%s (%zu)", shown.text, unit, sum->finished);
    else
        table_addf(t, "%s%s", shown.text, unit);
}

static bool print_breakdown(FILE *out, const summary *s, const breakdown *b, const char *title,
                            hdx_error *error)
{
    const experiment *e = s->experiment;
    if (b->count < 2)
        return true;
    table t = {.columns = 2 + e->solver_count};
    table_add(&t, title);
    table_addf(&t, "%ss", summary_noun(s));
    for (size_t solver = 0; solver < e->solver_count; solver++)
        table_add(&t, e->solvers[solver].name);
    for (const group_summary *g = b->groups; g < b->groups + HDX_MIN(b->count, MAX_GROUPS); g++) {
        table_add(&t, g->name);
        table_addf(&t, "%zu", g->instances);
        for (size_t solver = 0; solver < e->solver_count; solver++)
            add_group_cell(&t, s, g, solver);
    }
    if (b->count > MAX_GROUPS) {
        table_addf(&t, "and %zu more", b->count - MAX_GROUPS);
        for (size_t column = 1; column < t.columns; column++)
            table_add(&t, "");
    }
    return table_print(out, &t, STYLE_TERMINAL, error);
}

static bool print_breakdowns(FILE *out, const summary *s, hdx_error *error)
{
    bool partial = false;
    for (size_t i = 0; i < s->experiment->solver_count; i++)
        partial = partial || s->all.solvers[i].finished < s->all.instances;
    if ((s->by[BY_FAMILY].count < 2 && s->by[BY_LENGTH].count < 2) ||
        s->experiment->solvers[s->baseline].batch > 1)
        return true;
    (void)fprintf(out, "%s%s:\n",
                  s->experiment->solver_count > 1
                      ? "The baseline's median time, and typical speed-ups over it"
                      : "Median time",
                  partial ? " (the number finished, where not all)" : "");
    return print_breakdown(out, s, &s->by[BY_FAMILY], "By family", error) &&
           print_breakdown(out, s, &s->by[BY_LENGTH], "By length", error);
}

static void print_fault(FILE *out, const experiment *e, const fault_record *fault)
{
    instance_name_buffer name;
    (void)fprintf(out, "%s: ", fault_kind_name(fault->kind));
    escape_terminal(out, e->solvers[fault->solver].name);
    (void)fprintf(out, " on %s ", e->problem->type->noun);
    escape_terminal(out, experiment_instance_name(e, fault->instance, &name));
    (void)fputs(": ", out);
    escape_terminal(out, fault->reason);
    /* A command stays on one line, to be copied. */
    if (fault->command) {
        (void)fputs("\n  to reproduce: ", out);
        escape_terminal(out, fault->command);
    }
    (void)fputc('\n', out);
}

static void print_faults(FILE *out, const experiment *e)
{
    size_t seen[EXPERIMENT_MAX_SOLVERS][FAULT_DISPUTE + 1] = {0}, hidden = 0;
    for (size_t i = 0; i < e->fault_count; i++) {
        if (seen[e->faults[i].solver][e->faults[i].kind]++ < MAX_FAULTS)
            print_fault(out, e, &e->faults[i]);
        else
            hidden++;
    }
    if (hidden > 0)
        (void)fprintf(out, "and %zu more, which --json lists\n", hidden);
    if (e->fault_count > 0)
        (void)fputc('\n', out);
}

static bool print_findings(FILE *out, const findings *found, finding_kind kind, hdx_error *error)
{
    bool any = false;
    for (size_t i = 0; i < found->count; i++) {
        if (found->items[i].kind != kind)
            continue;
        if (!any && (kind == FINDING_FAULT || kind == FINDING_RANKING))
            (void)fputc('\n', out);
        if (!print_paragraph(out, kind == FINDING_NOTE ? "- " : "", found->items[i].text, error))
            return false;
        any = true;
    }
    if (any && kind == FINDING_NOTE)
        (void)fputc('\n', out);
    return true;
}

static bool print_other_verdicts(FILE *out, const summary *s, hdx_error *error)
{
    findings found = {0};
    const comparison *c;
    for (size_t i = s->experiment->solver_count - 1; (c = pair_at(s, i)); i++)
        findings_add_verdict(&found, s, c);
    const bool ok =
        found.failed ? HDX_FAIL_MEMORY(error) : print_findings(out, &found, FINDING_VERDICT, error);
    if (found.count > 0)
        (void)fputc('\n', out);
    findings_free(&found);
    return ok;
}

/* What matters most comes last, where a terminal leaves it in view. */
bool print_summary_details(FILE *out, const summary *s, hdx_error *error)
{
    const experiment *e = s->experiment;
    if (!print_heading(out, s, error))
        return false;
    (void)fputc('\n', out);
    findings found;
    if (!print_outcomes(out, s, error) || !print_own_metrics(out, s, error) ||
        !print_times(out, s, error) || (e->solver_count > 1 && !print_time_pairs(out, s, error)) ||
        !print_node_pairs(out, s, error) || !print_breakdowns(out, s, error) ||
        !print_rankings(out, s, error) || !findings_of(&found, s, error))
        return false;
    print_faults(out, e);
    const bool ok = print_findings(out, &found, FINDING_NOTE, error) &&
                    print_other_verdicts(out, s, error) &&
                    print_findings(out, &found, FINDING_VERDICT, error) &&
                    print_findings(out, &found, FINDING_RANKING, error) &&
                    print_findings(out, &found, FINDING_FAULT, error);
    findings_free(&found);
    return ok;
}

/* A tuning's outcome on a terminal, and as JSON. */
#include "bench/report/json_values.h"
#include "bench/support/shell.h"
#include "bench/tune/report.h"

static bool print_findings(FILE *out, const findings *words, finding_kind kind, hdx_error *error)
{
    bool any = false;
    for (const finding *each = words->items; each < words->items + words->count; each++) {
        if (each->kind != kind)
            continue;
        if (!print_paragraph(out, any ? "  " : "", each->text, error))
            return false;
        any = true;
    }
    (void)fputs(any && kind != FINDING_FAULT ? "\n" : "", out);
    return true;
}

static void print_first_command(FILE *out, const tuning *t)
{
    if (tuning_first_command(t))
        (void)fprintf(out, "To repeat the first:\n  %s\n", tuning_first_command(t));
    (void)fputs(t->fault_count > 0 ? "\n" : "", out);
}

static void print_advice(FILE *out, const tuning *t, const tuning_outcome *found)
{
    const size_t advised = tuning_advice(t, found);
    if (advised == NO_SETTING)
        return;
    const solver_config *who = &t->settings[advised].config;
    (void)fprintf(out, "%s\n  ", tuning_advice_heading(t, found));
    if (who->kind == SOLVER_EXTERNAL)
        escape_terminal(out, who->text);
    else
        escape_shell(out, who->text);
    (void)putc('\n', out);
}

bool tuning_print(FILE *out, const tuning *t, const tuning_outcome *found, hdx_error *error)
{
    findings words;
    table rows;
    tuning_table(&rows, t, found);
    const bool ok = tuning_findings(&words, t, found, error) &&
                    print_findings(out, &words, FINDING_VERDICT, error) &&
                    (rows.count == 0 || table_print(out, &rows, STYLE_TERMINAL, error)) &&
                    print_findings(out, &words, FINDING_NOTE, error) &&
                    print_findings(out, &words, FINDING_FAULT, error);
    if (ok) {
        print_first_command(out, t);
        print_advice(out, t, found);
    }
    table_free(&rows);
    findings_free(&words);
    return ok;
}

static json_t *setting_to_json(const tuning *t, size_t index)
{
    return index == NO_SETTING ? json_null()
                               : space_point_to_json(t->space, &t->settings[index].point);
}

static json_t *cost_to_json(const tuning *t, double cost)
{
    return real(t->request.by_solutions ? cost_as_value(t->base->problem, cost) : cost);
}

static json_t *side_to_json(const tuning *t, const held_out_test *test, test_side side)
{
    const test_figures *figures = &test->sides[side];
    return !test->made
               ? json_null()
               : json_pack("{so so so}", "mean", cost_to_json(t, figures->cost), "quality",
                           real(figures->quality), "unfinished", whole(figures->unfinished));
}

static json_t *test_to_json(const tuning *t, const tuning_outcome *found)
{
    const held_out_test *test = &found->test;
    // clang-format off
    return json_pack("{so so ss so so so so}",
        "puzzles", whole(t->test_count),
        "ratio", real(test->found.ratio),
        "verdict", verdict_name(outcome_verdict(t, found)),
        "p", real(test->found.p),
        "rounds", whole(test->rounds),
        "choice", side_to_json(t, test, SIDE_CHOICE),
        "default", side_to_json(t, test, SIDE_DEFAULT));
    // clang-format on
}

static json_t *step_to_json(const tuning *t, const ablation_step *step)
{
    return json_pack("{so so sb so}", "name", text(t->space->parameters[step->parameter].name),
                     "share", real(step->share), "clear", step->clear, "mean",
                     cost_to_json(t, step->cost));
}

static json_t *importance_to_json(const tuning *t, const tuning_outcome *found)
{
    const size_t best = outcome_best(t, found),
                 steps = best == found->choice ? found->ablation.count : 0;
    json_t *list = json_array();
    for (size_t i = 0; i < steps; i++)
        list = appended(list, step_to_json(t, &found->ablation.steps[i]));
    for (size_t i = 0; best != NO_SETTING && i < t->space->count; i++)
        if (t->settings[best].point.at[i] == t->space->preset.at[i])
            list = appended(list, step_to_json(t, &(ablation_step){.parameter = i, .cost = NAN}));
    return list;
}

static json_t *faults_to_json(const tuning *t)
{
    json_t *list = json_array();
    instance_name_buffer buffer;
    for (size_t i = 0; i < t->setting_count; i++) {
        const fault_record *fault = &t->settings[i].fault;
        if (fault->reason)
            list = appended(
                list, json_pack("{so so ss ss ss?}", "setting", setting_to_json(t, i), "puzzle",
                                text(experiment_instance_name(t->base, fault->instance, &buffer)),
                                "kind", fault_kind_name(fault->kind), "reason", fault->reason,
                                "command", fault->command));
    }
    return list;
}

json_t *tuning_to_json(const tuning *t, const tuning_outcome *found)
{
    const size_t best = outcome_best(t, found);
    // clang-format off
    return json_pack("{so so so so so so so so so so}",
        "best", setting_to_json(t, best),
        "spec", best == NO_SETTING ? json_null() : text(t->settings[best].config.text),
        "default", setting_to_json(t, DEFAULT_SETTING),
        "metric", text(t->request.metric_name),
        "runs", whole(t->search_runs),
        "cut", whole(t->cut_runs),
        "settings", whole(tuning_count_tried(t)),
        "test", test_to_json(t, found),
        "importance", importance_to_json(t, found),
        "faults", faults_to_json(t));
    // clang-format on
}

static json_t *values_to_json(const value_set *values)
{
    if (values->kind != VALUES_LIST)
        return json_pack("{sf sf sb sb}", "low", values->low, "high", values->high, "whole",
                         values->kind == VALUES_WHOLE, "log", values->logarithmic);
    json_t *list = json_array();
    for (size_t i = 0; i < values->count; i++)
        list = appended(list, text(values->items[i]));
    return list;
}

json_t *tuning_request_to_json(const tuning *t)
{
    const tuning_request *asked = &t->request;
    json_t *parameters = json_array();
    for (const parameter *each = t->space->parameters;
         each < t->space->parameters + t->space->count; each++)
        parameters = appended(parameters, json_pack("{so so}", "name", text(each->name), "values",
                                                    values_to_json(&each->values)));
    // clang-format off
    return json_pack("{so so so so so sf so sb}",
        "pattern", text(t->space->pattern),
        "parameters", parameters,
        "metric", text(asked->metric_name),
        "runs", asked->most_runs == UINT64_MAX ? json_null() : whole(asked->most_runs),
        "seconds", real(asked->most_seconds),
        "least_quality", asked->least_quality,
        "test_puzzles", whole(t->test_count),
        "rounds_given", asked->rounds_given);
    // clang-format on
}

#include "bench/tune/tasks.h"

#include <string.h>

#include "bench/records/lines.h"
#include "bench/stats/quality.h"
#include "support/array.h"
#include "support/error.h"

enum {
    RUNS_TO_GIVE_A_VALUE = 10,
};

/* Below these a run is not worth cutting, and a time is mostly noise. */
#define LEAST_CUT_SECONDS 0.03
#define LEAST_CUT_NODES 1000

bool tasks_can_be_cut(const tuning *t)
{
    return tuning_is_timed(t) ||
           (!t->request.by_solutions && t->request.metric == HDX_METRIC_EXPANDED &&
            !solver_is_program(t->places->items));
}

double pace_limit(const tuning *t, pace to_beat, double spent)
{
    return fmax(fmax(to_beat.slack * to_beat.total - spent, to_beat.slack * to_beat.last),
                tuning_is_timed(t) ? LEAST_CUT_SECONDS : LEAST_CUT_NODES);
}

double value_of_run(const tuning *t, const run_result *made)
{
    if (!t->request.by_solutions)
        return hdx_stop_is_answer(made->stop) ? metric_figure(made->metrics, t->request.metric)
                                              : NAN;
    if (made->stop == HDX_STOP_UNSOLVABLE)
        return 0;
    return cost_of_run(made) < NO_SOLUTION ? cost_of_run(made) : NAN;
}

task task_on_sample(const tuning *t, size_t index, size_t sample)
{
    return (task){.setting = index,
                  .instance = t->training[sample % t->training_count],
                  .round = (uint32_t)(sample / t->training_count),
                  .sample = sample};
}

/* Where there is no terminal, a line for each tenth of the search. */
void tuning_show_progress(tuning *t, const task *latest)
{
    char note[200] = "testing the choice";
    if (!latest->in_test)
        (void)snprintf(note, sizeof note, "best so far: %s",
                       t->leader == NO_SETTING ? "none" : t->settings[t->leader].config.label);
    make_printable(note);
    const double spent = latest->in_test ? 1 : fmin(tuning_spent(t), 1);
    const uint64_t whole = 1000, done = (uint64_t)(spent * (double)whole);
    progress_draw(
        &t->bar,
        &(progress){.done = done, .left = whole - done, .faults = t->fault_count, .note = note});
    if (!t->bar.wanted && done / 100 > t->tenths_shown) {
        t->tenths_shown = done / 100;
        (void)fprintf(stderr, "holedox tune: %3.0f%%, %s\n", floor(100 * spent), note);
    }
}

static bool note_in_setting(tuning *t, const task *made, hdx_error *error)
{
    setting *s = &t->settings[made->setting];
    if (!HDX_RESERVE(s->runs, s->capacity, made->sample + 1, error))
        return false;
    while (s->sample_count <= made->sample)
        s->runs[s->sample_count++] = 0;
    s->runs[made->sample] = (uint32_t)t->run_count;
    t->sample_count = HDX_MAX(t->sample_count, made->sample + 1);
    t->search_runs++;
    return true;
}

static bool absorb(tuning *t, task *made, hdx_error *error)
{
    run_result *result = &made->record.result;
    const setting *s = &t->settings[made->setting];
    if (!run_read(t->base->problem, made->line, &made->record, error) ||
        !HDX_RESERVE(t->runs, t->run_capacity, t->run_count + 1, error))
        return false;
    if (result->checker_failed)
        return HDX_FAIL_SYSTEM(error, "the checker failed on a run of %s: %s", s->config.label,
                               result_reason(result));
    if (result->stop == HDX_STOP_UNSOLVABLE && !solver_is_program(&s->config))
        result->lower = NO_SOLUTION;
    const json_t *limit = json_object_get(made->line, "cut_at");
    const bool cut = limit != NULL;
    tuning_run *run = &t->runs[t->run_count++];
    *run = (tuning_run){(uint32_t)made->setting,
                        made->instance,
                        made->round,
                        t->last_runs[made->instance],
                        made->in_test,
                        cut,
                        cut ? json_number_value(limit) : value_of_run(t, result),
                        result->answer,
                        result->lower,
                        result->upper,
                        cost_of_run(result)};
    t->last_runs[made->instance] = (uint32_t)t->run_count;
    t->cut_runs += cut;
    t->least_value = fmin(t->least_value, run->value);
    t->most_value = fmax(t->most_value, run->value);
    const run_outcome outcome = run_outcome_of(result->stop);
    t->finished_runs += run_finished(outcome);
    if (t->finished_runs == RUNS_TO_GIVE_A_VALUE && isnan(t->most_value))
        return HDX_FAIL(error, "%d runs have finished, and none gave the metric '%s'",
                        RUNS_TO_GIVE_A_VALUE, t->request.metric_name);
    return (made->in_test || note_in_setting(t, made, error)) &&
           evidence_add(&t->base->evidence[made->instance], result, s->proof, error) &&
           (outcome < RUN_CRASH ||
            tuning_blame(t, run, outcome == RUN_CRASH ? FAULT_CRASH : FAULT_WRONG,
                         result_reason(result), error));
}

static bool replay(tuning *t, task *wanted, hdx_error *error)
{
    json_t *identity = task_identity(t, wanted);
    const bool ok = identity ? journal_take(t->journal, identity, &wanted->line, error)
                             : HDX_FAIL_MEMORY(error);
    json_decref(identity);
    t->elapsed =
        fmax(t->elapsed, json_number_value(json_object_get(wanted->line, "elapsed_ms")) / 1e3);
    return ok;
}

static bool make_runs(tuning *t, task *tasks, size_t count, pace to_beat, hdx_error *error)
{
    if (count > 0 && !tasks->in_test)
        count = HDX_MIN(count, t->request.most_runs - t->search_runs);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = replay(t, &tasks[i], error);
    ok = ok && jobs_run(t, tasks, count, to_beat, error);
    for (size_t i = 0; ok && i < count; i++)
        ok = !tasks[i].line || absorb(t, &tasks[i], error);
    return ok;
}

static bool validate_runs(tuning *t, const task *made, hdx_error *error)
{
    bool wants_default = false;
    if (!tuning_validate(t, made->instance, made->in_test ? NULL : &wants_default, error))
        return false;
    if (!wants_default)
        return true;
    task reference = task_on_sample(t, DEFAULT_SETTING, made->sample);
    const bool ok = make_runs(t, &reference, 1, NO_PACE, error) &&
                    tuning_validate(t, made->instance, NULL, error);
    tasks_release(&reference, 1);
    return ok;
}

bool tasks_run(tuning *t, task *tasks, size_t count, pace to_beat, hdx_error *error)
{
    bool ok = make_runs(t, tasks, count, to_beat, error);
    for (size_t i = 0; ok && t->base->problem->has_answers && i < count; i++)
        if (tasks[i].line &&
            (i == 0 || !tasks[i - 1].line || tasks[i].instance != tasks[i - 1].instance))
            ok = validate_runs(t, &tasks[i], error);
    return ok;
}

void tasks_release(task *tasks, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        json_decref(tasks[i].line);
        tasks[i].line = NULL;
    }
}

bool tasks_complete(tuning *t, const size_t *settings, size_t setting_count, const size_t *samples,
                    size_t sample_count, hdx_error *error)
{
    task *tasks = calloc(setting_count * sample_count + 1, sizeof *tasks);
    if (!tasks)
        return HDX_FAIL_MEMORY(error);
    size_t count = 0;
    for (const size_t *sample = samples; sample < samples + sample_count; sample++)
        for (size_t i = 0; i < setting_count; i++) {
            const tuning_run *run = tuning_run_of(t, settings[i], *sample);
            if (!run || run->cut)
                tasks[count++] = task_on_sample(t, settings[i], *sample);
        }
    const bool ok = tasks_run(t, tasks, count, NO_PACE, error);
    tasks_release(tasks, count);
    free(tasks);
    return ok;
}

bool tasks_refresh(tuning *t, hdx_error *error)
{
    memset(t->warm, 0, t->pool->count * t->places->count * sizeof *t->warm);
    for (size_t i = 0; i < t->pool->count; i++)
        if (!runner_refresh(t->pool->runners[i], error))
            return false;
    return true;
}

/* The test of the choice against the default, on the instances that were set aside. Its runs make
 * an experiment of two solvers, which the harness's one rule judges. */
#include "bench/stats/quality.h"
#include "bench/tune/outcome.h"
#include "bench/tune/tasks.h"
#include "support/array.h"
#include "support/error.h"

enum {
    INSTANCES_AT_ONCE = 64,
    LEAST_RUNS = 20, /* of each side, where there are too few instances to be the units */
};

typedef struct {
    tuning *tuning;
    size_t settings[SIDES];
    /* The tuning's problem, with the value that is minimised as its one metric of its own. The
     * tuning itself checks the answers. */
    problem problem;
    hdx_metric metric;
    experiment experiment;
    size_t unmeasured[SIDES];
    task tasks[SIDES * INSTANCES_AT_ONCE];
} test_run;

static uint32_t count_rounds(const tuning *t)
{
    const uint32_t rounds = t->base->settings.rounds;
    if (t->request.rounds_given)
        return rounds;
    if (!tuning_is_timed(t) && !tuning_is_randomised(t))
        return 1;
    return t->test_count < FEWEST_UNITS ? HDX_MAX(rounds, (uint32_t)(LEAST_RUNS / t->test_count))
                                        : rounds;
}

static bool set_up(test_run *self, hdx_error *error)
{
    const tuning *t = self->tuning;
    self->problem = *t->base->problem;
    self->problem.references = 0;
    self->problem.has_answers = false;
    self->metric = t->request.metric;
    if (t->request.by_solutions) {
        self->problem.metrics[0] = t->request.metric_name;
        self->problem.metric_count = 1;
        self->metric = HDX_METRIC_COUNT;
    }
    experiment *e = &self->experiment;
    *e = (experiment){.settings = t->base->settings, .shard = WHOLE_EXPERIMENT};
    e->settings.rounds = count_rounds(t);
    bool ok = experiment_set_problem(e, &self->problem, error);
    for (test_side side = 0; ok && side < SIDES; side++) {
        const solver_config *who = &t->settings[self->settings[side]].config;
        ok = experiment_add_solver(e,
                                   &(solver_record){.name = who->label,
                                                    .spec = who->text,
                                                    .external = true,
                                                    .batch = solver_is_program(who),
                                                    .randomised = tuning_is_randomised(t)},
                                   error);
    }
    instance_buffer buffer;
    for (size_t i = 0; ok && i < t->test_count; i++)
        ok = experiment_offer_instance(e, experiment_instance(t->base, t->test[i], &buffer), error);
    return ok;
}

/* A task's `sample` is its instance's place in the test. */
static bool record(test_run *self, const task *made, hdx_error *error)
{
    const run_result *result = &made->record.result;
    run_record run = {(uint32_t)made->sample, made->setting != DEFAULT_SETTING, made->round,
                      .result = result_of_stop(result->stop, NULL)};
    for (hdx_metric metric = 0; metric < problem_metric_count(&self->problem); metric++)
        run.result.metrics[metric] = result->metrics[metric];
    const double value = value_of_run(self->tuning, result);
    if (self->tuning->request.by_solutions)
        run.result.metrics[self->metric] = value;
    else
        self->unmeasured[run.solver] += isnan(value) && hdx_stop_is_answer(result->stop);
    /* A solution counts even at a limit, and a run without the figure pays the penalty. */
    if (!hdx_stop_is_fault(result->stop) && isnan(value) == hdx_stop_is_answer(result->stop))
        run.result.stop = isnan(value) ? HDX_STOP_GAVE_UP : HDX_STOP_SOLVED;
    return experiment_add_run(&self->experiment, &run, error);
}

/* The two take turns at going first. */
static bool run_part(test_run *self, size_t first, uint32_t round, hdx_error *error)
{
    tuning *t = self->tuning;
    size_t count = 0;
    for (size_t i = first; i < HDX_MIN(first + INSTANCES_AT_ONCE, t->test_count); i++)
        for (size_t turn = 0; turn < SIDES; turn++) {
            const size_t side = (i + round + turn) % SIDES;
            if (experiment_needs_run(&self->experiment, i, side, round))
                self->tasks[count++] =
                    (task){self->settings[side], t->test[i], round, .in_test = true, .sample = i};
        }
    bool ok = tasks_run(t, self->tasks, count, NO_PACE, error);
    for (size_t i = 0; ok && i < count; i++)
        ok = record(self, &self->tasks[i], error);
    tasks_release(self->tasks, count);
    return ok;
}

static test_figures figures_of(const test_run *self, const ranking_rules *rules, test_side side)
{
    const tuning *t = self->tuning;
    test_figures made = {.unmeasured = self->unmeasured[side]};
    for (size_t i = 0; i < t->test_count; i++) {
        const double cost = measured_figure(rules->measured, i, side, self->metric);
        made.cost += (isnan(cost) ? rules->scale.penalty : cost) / (double)t->test_count;
        made.unfinished += isnan(cost) != 0;
    }
    double scored = 0;
    for (const tuning_run *run = t->runs; run < t->runs + t->run_count; run++) {
        const double quality =
            run->in_test && run->setting == self->settings[side] ? tuning_run_quality(t, run) : NAN;
        made.quality += isnan(quality) ? 0 : quality;
        scored += !isnan(quality);
    }
    made.quality = scored > 0 ? made.quality / scored : NAN;
    return made;
}

static bool judge(const test_run *self, held_out_test *test, hdx_error *error)
{
    const size_t count = self->tuning->test_count;
    measurements measured;
    if (!measure_trials(&measured, &self->experiment, error))
        return false;
    ranking_rules rules;
    ranking_rules_init(&rules, &measured, self->metric);
    size_t *instances = calloc(count, sizeof *instances);
    for (size_t i = 0; instances && i < count; i++)
        instances[i] = i;
    test->made = instances ? separate_solvers(&test->found, &rules, SIDE_CHOICE, SIDE_DEFAULT,
                                              (instance_subset){instances, count}, 1, error)
                           : HDX_FAIL_MEMORY(error);
    test->rounds = self->experiment.settings.rounds;
    test->by_runs = rules.scale.rounds > 0;
    for (test_side side = 0; side < SIDES; side++)
        test->sides[side] = figures_of(self, &rules, side);
    /* Of the means that are shown. Values that are maximised are negative costs. */
    const double ours = test->sides[SIDE_CHOICE].cost, theirs = test->sides[SIDE_DEFAULT].cost;
    test->found.ratio = ours == theirs            ? 1
                        : ours >= 0 && theirs > 0 ? ours / theirs
                        : ours < 0 && theirs <= 0 ? theirs / ours
                                                  : NAN;
    free(instances);
    measurements_free(&measured);
    return test->made;
}

bool tuning_test(tuning *t, size_t choice, held_out_test *test, hdx_error *error)
{
    *test = (held_out_test){.sides = {{NAN, NAN, 0, 0}, {NAN, NAN, 0, 0}},
                            .found = NO_SEPARATION(DOUBT_NO_DATA)};
    if (choice == DEFAULT_SETTING)
        test->found.ratio = 1;
    if (choice == NO_SETTING || choice == DEFAULT_SETTING)
        return true;
    test_run *self = calloc(1, sizeof *self);
    if (!self)
        return HDX_FAIL_MEMORY(error);
    self->tuning = t;
    self->settings[SIDE_CHOICE] = choice;
    bool ok = set_up(self, error);
    for (uint32_t round = 0; ok && round < self->experiment.settings.rounds; round++) {
        ok = tasks_refresh(t, error);
        for (size_t i = 0; ok && i < t->test_count && tuning_is_sound(t, choice);
             i += INSTANCES_AT_ONCE)
            ok = run_part(self, i, round, error);
    }
    ok = ok && (!tuning_is_sound(t, choice) || judge(self, test, error));
    experiment_free(&self->experiment);
    free(self);
    return ok;
}

size_t outcome_best(const tuning *t, const tuning_outcome *found)
{
    if (found->choice == NO_SETTING || tuning_is_sound(t, found->choice))
        return found->choice;
    return tuning_may_win(t, DEFAULT_SETTING) ? DEFAULT_SETTING : NO_SETTING;
}

bool outcome_lacks_quality(const tuning *t, const tuning_outcome *found, test_side side)
{
    return found->test.sides[side].quality < t->request.least_quality;
}

verdict outcome_verdict(const tuning *t, const tuning_outcome *found)
{
    const separation *test = &found->test.found;
    if (test->doubt != DOUBT_NONE ||
        (test->first_ahead ? outcome_lacks_quality(t, found, SIDE_CHOICE)
                           : !tuning_is_sound(t, DEFAULT_SETTING)))
        return VERDICT_INCONCLUSIVE;
    /* The penalty for a missing figure says nothing of what the figure was. */
    const test_figures *sides = found->test.sides;
    if (sides[test->first_ahead ? SIDE_DEFAULT : SIDE_CHOICE].unmeasured >
        sides[test->first_ahead ? SIDE_CHOICE : SIDE_DEFAULT].unmeasured)
        return VERDICT_INCONCLUSIVE;
    return test->first_ahead ? VERDICT_FASTER : VERDICT_SLOWER;
}

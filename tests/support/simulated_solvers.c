#include "tests/support/simulated_solvers.h"

#include <gsl/gsl_randist.h>
#include <stdlib.h>

#include "puzzle/puzzle.h"

#define LIMIT_NS 1e9

static void require(bool ok)
{
    if (!ok)
        abort();
}

static double factor(gsl_rng *random, double deviation)
{
    return deviation > 0 ? exp(gsl_ran_gaussian_ziggurat(random, deviation)) : 1;
}

static void start(experiment *e, const simulated_world *w, const hdx_puzzle *puzzle)
{
    hdx_error error;
    *e = (experiment){.settings = settings_default(), .shard = WHOLE_EXPERIMENT};
    e->settings.rounds = w->rounds;
    e->settings.limits.seconds = LIMIT_NS / 1e9;
    require(experiment_set_problem(e, problem_default(), &error));
    for (size_t i = 0; i < w->solvers; i++) {
        char name[24];
        (void)snprintf(name, sizeof name, "%zu", i);
        require(experiment_add_solver(e, &(solver_record){.name = name, .spec = "bfs"}, &error));
    }
    for (size_t i = 0; i < w->instances; i++)
        require(experiment_add_instance(e, puzzle, &error));
}

/* `times` has the solver's true time on each instance. */
static void run_solver(experiment *e, gsl_rng *random, const simulated_world *w, uint32_t solver,
                       const double *times)
{
    hdx_error error;
    for (uint32_t round = 0; round < w->rounds; round++) {
        const double luck = factor(random, w->luck);
        for (uint32_t i = 0; i < w->instances; i++) {
            const double ns = ceil(times[i] * luck * factor(random, w->noise));
            const hdx_stop stop = ns < LIMIT_NS ? HDX_STOP_SOLVED : HDX_STOP_TIME_LIMIT;
            run_record run = {i, solver, round, .result = result_of_stop(stop, NULL)};
            run.result.answer = stop == HDX_STOP_SOLVED ? 0 : NO_ANSWER;
            run.result.metrics[HDX_METRIC_WALL] = ns;
            require(!experiment_needs_run(e, i, solver, round) ||
                    experiment_add_run(e, &run, &error));
        }
    }
}

static void run_all(experiment *e, gsl_rng *random, const simulated_world *w)
{
    double *hardness = calloc(2 * w->instances, sizeof *hardness);
    require(hardness);
    double *times = hardness + w->instances;
    for (size_t i = 0; i < w->instances; i++)
        hardness[i] = (w->timeouts ? 0.3 : 1e-4) * LIMIT_NS * factor(random, 1.5);
    for (uint32_t solver = 0; solver < w->solvers; solver++) {
        for (size_t i = 0; i < w->instances; i++)
            times[i] = hardness[i] * factor(random, w->differences) * (solver ? 1 + w->lead : 1);
        run_solver(e, random, w, solver, times);
    }
    free(hardness);
}

static void add_outcome(separation_counts *seen, const experiment *e, instance_subset all)
{
    hdx_error error;
    measurements m;
    ranking_rules rules;
    ranking r;
    require(measure_trials(&m, e, &error));
    ranking_rules_init(&rules, &m, m.clock);
    require(ranking_compute(&r, &rules, all, 1, &error));
    size_t beaten = 0;
    for (size_t solver = 0; solver < r.solver_count; solver++)
        beaten += ranking_beats(&r, 0, solver);
    seen->any += r.entries[r.order[r.ranked - 1]].rank > 1;
    seen->first_alone += beaten + 1 == r.solver_count;
    ranking_free(&r);
    measurements_free(&m);
}

separation_counts count_separations(gsl_rng *random, const simulated_world *w, size_t benchmarks)
{
    hdx_error error;
    const hdx_cell corner = {0, 0};
    hdx_puzzle *puzzle = hdx_puzzle_new(2, 2, NULL, &corner, 1, corner, HDX_RULE_STRICT, &error);
    size_t *instances = calloc(w->instances, sizeof *instances);
    require(puzzle && instances);
    for (size_t i = 0; i < w->instances; i++)
        instances[i] = i;
    separation_counts seen = {0};
    for (size_t i = 0; i < benchmarks; i++) {
        experiment e;
        start(&e, w, puzzle);
        run_all(&e, random, w);
        add_outcome(&seen, &e, (instance_subset){instances, w->instances});
        experiment_free(&e);
    }
    free(instances);
    hdx_puzzle_free(puzzle);
    return seen;
}

#include "cli/bench_plan.h"

#include <inttypes.h>
#include <string.h>

#include "bench/records/lines.h"
#include "bench/support/shell.h"
#include "support/array.h"
#include "support/error.h"

enum {
    KEY_SUITE = 0x1200,
    KEY_JOBS,
    KEY_MIX_BUILDS,
};

/* Where there is no instance, the rounds are all the evidence. */
enum {
    ROUNDS_WITHOUT_INSTANCES = 20,
};

static const struct argp_option plan_options[] = {
    {"suite", KEY_SUITE, "NAME|FILE", 0,
     "The suite to run; any FILE replaces its instances (default " SUITE_DEFAULT ")", 0},
    {"jobs", KEY_JOBS, "N", 0, "Runs at once, each pinned to a CPU (default 1)", 0},
    {"mix-builds", KEY_MIX_BUILDS, NULL, 0,
     "Go on from earlier runs although a solver's code has changed", RARE_OPTIONS},
    {0},
};

static void start_parsing(bench_plan *plan, void **child_inputs)
{
    plan->jobs = 1;
    child_inputs[0] = &plan->solvers;
    child_inputs[1] = &plan->plugins;
    child_inputs[2] = &plan->input;
    child_inputs[3] = plan->settings;
}

static bool add_file(bench_plan *plan, char *path, hdx_error *error)
{
    if (!HDX_RESERVE(plan->files, plan->file_capacity, plan->file_count + 1, error))
        return false;
    plan->files[plan->file_count++] = path;
    return true;
}

static error_t parse_plan(int key, char *text, struct argp_state *state)
{
    bench_plan *plan = state->input;
    hdx_error error;
    switch (key) {
    case ARGP_KEY_INIT:
        start_parsing(plan, state->child_inputs);
        return 0;
    case ARGP_KEY_ARG:
        cli_require(state, add_file(plan, text, &error), &error);
        return 0;
    case KEY_SUITE:
        plan->suite_name = text;
        return 0;
    case KEY_MIX_BUILDS:
        plan->mix_builds = true;
        return 0;
    case KEY_JOBS:
        plan->jobs = cli_integer(state, "--jobs", text, 1, MAX_JOBS);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp_child plan_children[] = {
    {.argp = &solver_parser},
    {.argp = &plugin_parser},
    {.argp = &input_parser},
    {.argp = &settings_parser},
    {0},
};
const struct argp bench_plan_parser = {
    .options = plan_options, .parser = parse_plan, .children = plan_children};

bool bench_plan_apply_settings(const bench_plan *plan, experiment_settings *settings,
                               hdx_error *error)
{
    for (setting_id id = 0; id < SETTING_COUNT; id++)
        if (plan->settings[id] && !settings_set(settings, id, "", plan->settings[id], error))
            return false;
    return true;
}

static bool settle_settings(bench_plan *plan, hdx_error *error)
{
    experiment_settings *settings = &plan->experiment.settings;
    *settings = plan->suite ? plan->suite->settings : settings_default();
    if (!plan->suite && plan->file_count == 0)
        settings->rounds = ROUNDS_WITHOUT_INSTANCES;
    if (!bench_plan_apply_settings(plan, settings, error))
        return false;
    if (plan->suite)
        plan->suite->settings = *settings;
    return true;
}

/* A flag overrides the suite's parameter of the same name. */
static bool add_suite_parameters(bench_plan *plan, hdx_error *error)
{
    solver_option *option = &plan->solvers;
    const size_t flags = option->parameter_count;
    for (size_t i = 0; i < plan->suite->parameter_count; i++) {
        const char *text = plan->suite->parameters[i];
        const size_t name = strcspn(text, " \t=");
        size_t k = 0;
        while (k < flags && (strncmp(option->parameters[k], text, name) != 0 ||
                             option->parameters[k][name] != '='))
            k++;
        if (k == flags && !solver_option_add_parameter(option, text, error))
            return false;
    }
    return true;
}

static bool add_suite_solvers(bench_plan *plan, hdx_error *error)
{
    solver_list *all = &plan->solvers.list;
    for (size_t i = 0; i < plan->suite->solver_count; i++) {
        const suite_solver *solver = &plan->suite->solvers[i];
        const size_t first = all->count;
        if (!solver_list_add(all, solver->external ? SOLVER_EXTERNAL : SOLVER_IN_WORKER,
                             solver->text, error) ||
            (solver->promise &&
             !promise_parse(solver->promise, &all->items[all->count - 1].promise, error)) ||
            !solver_option_use_plugins(&plan->solvers, &plan->plugins, error)) {
            hdx_error_locate(error, plan->suite->name, solver->line);
            return false;
        }
        for (size_t added = first; added < all->count; added++)
            all->items[added].randomised |= solver->randomised;
    }
    return true;
}

static bool settle_solvers(bench_plan *plan, hdx_error *error)
{
    static const char *const classics[] = {"bfs", "astar-manhattan", "astar-distance",
                                           "astar-bound"};
    solver_list *all = &plan->solvers.list;
    for (size_t i = 0; plan->suite && i < plan->suite->plugin_count; i++)
        if (!plugin_option_load(&plan->plugins, plan->suite->plugins[i], error))
            return false;
    if (all->count == 0 && plan->suite &&
        !(add_suite_solvers(plan, error) && add_suite_parameters(plan, error)))
        return false;
    const bool unnamed = all->count == 0;
    if (unnamed && !solver_list_problem(all)->type->worker)
        return HDX_FAIL(
            error,
            "the problem %s has no solvers of its own; name each with --external LABEL=COMMAND",
            solver_list_problem(all)->name);
    for (size_t i = 0; unnamed && i < HDX_COUNT_OF(classics); i++)
        if (!solver_list_add(all, SOLVER_IN_WORKER, classics[i], error))
            return false;
    return solver_option_finish(&plan->solvers, &plan->plugins, error);
}

bool bench_plan_has_program(const bench_plan *plan)
{
    const solver_list *all = &plan->solvers.list;
    for (size_t i = plan->first_solver; i < all->count; i++)
        if (solver_is_program(&all->items[i]))
            return true;
    return false;
}

bool bench_plan_record_solvers(bench_plan *plan, uint32_t extension, hdx_error *error)
{
    const solver_list *all = &plan->solvers.list;
    if (plan->solvers.batch > 1 && !bench_plan_has_program(plan))
        return HDX_FAIL(error, "--batch is for --external and --process, and neither is given");
    for (size_t i = plan->first_solver; i < all->count; i++) {
        const solver_config *who = &all->items[i];
        const size_t batch = solver_is_program(who) ? HDX_MAX(plan->solvers.batch, 1) : 0;
        const solver_record record = {.name = who->label,
                                      .spec = who->text,
                                      .parameters = who->parameters,
                                      .external = who->kind == SOLVER_EXTERNAL,
                                      .batch = (uint32_t)batch,
                                      .promise = who->promise,
                                      .randomised = who->randomised,
                                      .extension = extension};
        if (!experiment_add_solver(&plan->experiment, &record, error) ||
            !(record.external ? code_add_command(&plan->code, who->label, who->text, error)
                              : code_add_built(&plan->code, who->label, all->plugins,
                                               who->built_in ? 0 : all->plugin_count, error)))
            return false;
    }
    return true;
}

static bool settle_problem(bench_plan *plan, hdx_error *error)
{
    solver_option *option = &plan->solvers;
    if (!option->problem &&
        !(option->problem = problem_open(plan->suite ? plan->suite->problem : NULL, error)))
        return false;
    solver_list_set_problem(&option->list, option->problem);
    if (option->problem != problem_default() &&
        (plan->input.rule_given || plan->input.concatenated || plan->settings[SETTING_EXPANSIONS]))
        return HDX_FAIL(
            error,
            "--rule, --concatenated and --expansions are for snake puzzles, not for the problem %s",
            option->problem->name);
    return experiment_set_problem(&plan->experiment, option->problem, error);
}

bool bench_plan_settle(bench_plan *plan, hdx_error *error)
{
    const bool is_default = solver_list_problem(&plan->solvers.list) == problem_default();
    if (plan->suite_name || (plan->file_count == 0 && is_default)) {
        plan->suite = suite_open(plan->suite_name ? plan->suite_name : SUITE_DEFAULT, error);
        if (!plan->suite)
            return false;
    }
    return settle_problem(plan, error) && settle_settings(plan, error) &&
           settle_solvers(plan, error) && bench_plan_record_solvers(plan, 0, error);
}

typedef struct {
    bench_plan *plan;
    bool has_program;
    hdx_error first_unfit;
} gathering;

/* One that a program cannot be given is left out for every solver, so that all are still compared
 * on the same puzzles. */
static bool take_instance(void *data, const instance_data *instance, hdx_error *error)
{
    gathering *self = data;
    experiment *e = &self->plan->experiment;
    const problem_type *type = e->problem->type;
    const char *id = self->plan->input.id, *name = type->format->name(instance);
    hdx_error why;
    if (id && strcmp(name, id) != 0)
        return true;
    if (!self->has_program || type->uses_files || type->fits_program(instance, &why))
        return experiment_offer_instance(e, instance, error);
    if (e->left_out++ == 0)
        HDX_FAIL(&self->first_unfit, "the first is %s: %s", name, why.message);
    return true;
}

static bool gather_instances(gathering *self, hdx_error *error)
{
    const bench_plan *plan = self->plan;
    const problem *p = plan->experiment.problem;
    const instance_request request = {plan->files, plan->file_count, plan->input.id, plan->output,
                                      &plan->input};
    return plan->file_count > 0 || !plan->suite
               ? p->type->load(p, &request, take_instance, self, error)
               : suite_load(plan->suite, p, request, plan->plugins.registry, take_instance, self,
                            error);
}

bool bench_plan_make_experiment(bench_plan *plan, shard_id shard, hdx_error *error)
{
    experiment *e = &plan->experiment;
    gathering self = {plan, .has_program = bench_plan_has_program(plan)};
    e->shard = shard;
    if (!gather_instances(&self, error))
        return false;
    if (e->set_size == 0 && e->left_out == 0 && plan->input.id)
        return HDX_FAIL(error, "no %s has the id '%s'", e->problem->type->noun, plan->input.id);
    if (e->set_size == 0)
        return HDX_FAIL(error, "no puzzle fits the judge's format that a program is given; %s",
                        self.first_unfit.message);
    if (e->left_out > 0) {
        hdx_error warning;
        hdx_error_set(&warning, HDX_ERROR_NONE,
                      "warning: %" PRIu32 " of %" PRIu64 " puzzles are left out, since the judge's "
                      "format that a program is given cannot hold them; %s",
                      e->left_out, e->left_out + e->set_size, self.first_unfit.message);
        cli_remark(&warning);
    }
    return true;
}

bool bench_plan_add_session(bench_plan *plan, size_t jobs, hdx_error *error)
{
    char *command = shell_join(cli_typed_arguments);
    provenance captured = {0};
    bool ok = command ? provenance_capture(&captured, command, (uint32_t)jobs, error)
                      : HDX_FAIL_MEMORY(error);
    provenance session = captured;
    session.code = plan->code;
    ok = ok && experiment_add_session(&plan->experiment, &session, error);
    provenance_free(&captured);
    free(command);
    return ok;
}

void bench_plan_free(bench_plan *plan)
{
    code_free(&plan->code);
    experiment_free(&plan->experiment);
    solver_option_free(&plan->solvers);
    plugin_option_free(&plan->plugins);
    suite_free(plan->suite);
    free(plan->files);
}

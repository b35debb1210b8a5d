#include "cli/bench_extend.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include "bench/schedule/driver.h"
#include "bench/stats/control.h"
#include "bench/validate/trials.h"
#include "support/array.h"
#include "support/error.h"

#define NO_CONTROL "none"

static bool check_request(const bench_extension *self, const bench_plan *plan, hdx_error *error)
{
    struct stat file;
    if (plan->suite_name || plan->file_count > 0 || plan->input.rule_given || plan->input.id)
        return HDX_FAIL(error, "--extend runs the stored instances, so it takes no FILE, --suite, "
                               "--rule or --id");
    if (plan->solvers.list.count == 0)
        return HDX_FAIL(error, "--extend needs a solver to add: --solver, --process or --external");
    if (strcmp(self->path, "-") == 0 || (stat(self->path, &file) == 0 && S_ISFIFO(file.st_mode)))
        return HDX_FAIL(error, "--extend reads its results twice, so it needs a file, not a pipe");
    return true;
}

static bool keep_settings(const bench_extension *self, bench_plan *plan, hdx_error *error)
{
    experiment_settings asked = plan->experiment.settings = self->head.settings;
    hdx_error why;
    return bench_plan_apply_settings(plan, &asked, error) &&
           (settings_same(&self->head.settings, &asked, &why) ||
            HDX_FAIL(error, "--extend keeps the settings of %s: there, %s", self->path,
                     why.message));
}

/* --problem may name it again, as where its file has moved. */
static bool keep_problem(const bench_extension *self, bench_plan *plan, hdx_error *error)
{
    solver_option *option = &plan->solvers;
    hdx_error why;
    if (!problem_check_runnable(self->head.problem, self->path, error))
        return false;
    if (!option->problem)
        option->problem = problem_retain(self->head.problem);
    const problem *p = option->problem;
    solver_list_set_problem(&option->list, p);
    return (problem_same(self->head.problem, p, &why) ||
            HDX_FAIL(error, "--extend keeps the problem of %s: there, %s", self->path,
                     why.message)) &&
           (!p->type->is_ready || p->type->is_ready(p, error)) &&
           experiment_set_problem(&plan->experiment, p, error);
}

static bool add_config(solver_list *all, const solver_record *stored, hdx_error *error)
{
    if (!HDX_RESERVE(all->items, all->capacity, all->count + 1, error))
        return false;
    const solver_kind ours = stored->batch ? SOLVER_AS_PROCESS : SOLVER_IN_WORKER;
    solver_config *added = &all->items[all->count++];
    *added = (solver_config){.kind = stored->external ? SOLVER_EXTERNAL : ours,
                             .label = strdup(stored->name),
                             .text = strdup(stored->spec),
                             .promise = stored->promise,
                             .built_in = stored->built_in};
    return (added->label && added->text) || HDX_FAIL_MEMORY(error);
}

/* The earlier solvers are never run, but an added one may show them wrong. */
static bool put_earlier_first(solver_list *all, const experiment *head, hdx_error *error)
{
    const size_t added = all->count;
    for (size_t i = 0; i < head->solver_count; i++) {
        if (!add_config(all, &head->solvers[i], error))
            return false;
        const solver_config earlier = all->items[i + added];
        memmove(all->items + i + 1, all->items + i, added * sizeof earlier);
        all->items[i] = earlier;
    }
    return true;
}

/* A plug-in or a program is run only while its files are as they were. */
static bool try_control(bench_extension *self, const bench_plan *plan, hdx_error *error)
{
    const solver_record *stored = &self->head.solvers[self->control];
    const code_list *before = experiment_code(&self->head, stored->name);
    solver_option option = {.list.problem = plan->solvers.problem};
    code_list now = {0};
    bool ok = stored->extension == 0 || HDX_FAIL(error, "it is not of the first benchmark");
    if (ok && stored->external)
        ok = code_add_command(&now, stored->name, stored->spec, error) &&
             (code_covers(&now, stored->name) || !code_covers(before, stored->name) ||
              HDX_FAIL(error, "its files are not here")) &&
             code_same(before, &now, stored->name, error);
    for (size_t i = 0; ok && i < before->count; i++) {
        const code_file *file = &before->files[i];
        if (file->kind == CODE_PLUGIN && strcmp(file->solver, stored->name) == 0)
            ok = code_check_unchanged(file, error) &&
                 plugin_option_load(&self->plugins, file->path, error);
    }
    ok = ok && add_config(&option.list, stored, error) &&
         solver_option_use_plugins(&option, self->plugins.count ? &self->plugins : &plan->plugins,
                                   error);
    code_free(&now);
    self->alone = option.list;
    if (!ok) {
        solver_list_free(&self->alone);
        plugin_option_free(&self->plugins);
        self->plugins = (plugin_option){0};
    }
    return ok;
}

static bool choose_control(bench_extension *self, const bench_plan *plan, hdx_error *error)
{
    hdx_error why;
    size_t named;
    if (!self->control_name) {
        for (self->control = 0; self->control < self->head.solver_count; self->control++)
            if (try_control(self, plan, &why))
                return true;
        hdx_error_set(&why, HDX_ERROR_NONE,
                      "warning: no earlier solver is here as it was, so there is no control");
        cli_remark(&why);
    } else if (strcmp(self->control_name, NO_CONTROL) != 0) {
        if (!hdx_names_find(experiment_solver_names(&self->head), self->control_name, &named,
                            error))
            return false;
        self->control = (uint32_t)named;
        return try_control(self, plan, &why) ||
               HDX_FAIL(error, "'%s' cannot be the control: %s", self->control_name, why.message);
    }
    self->control = 0;
    return true;
}

bool extension_settle(bench_extension *self, bench_plan *plan, hdx_error *error)
{
    experiment *e = &plan->experiment;
    bool ok = check_request(self, plan, error) &&
              results_load_head(&self->head, self->path, error) &&
              keep_settings(self, plan, error) && keep_problem(self, plan, error) &&
              solver_option_finish(&plan->solvers, &plan->plugins, error);
    for (size_t i = 0; ok && i < self->head.solver_count; i++)
        ok = experiment_add_solver(e, &self->head.solvers[i], error);
    plan->first_solver = e->solver_count;
    return ok && put_earlier_first(&plan->solvers.list, &self->head, error) &&
           bench_plan_record_solvers(plan, (uint32_t)self->head.extension_count + 1, error) &&
           choose_control(self, plan, error) &&
           (self->alone.count == 0 || pool_start(&self->pool, &self->alone, plan->jobs, error));
}

static bool check_instances_fit(const bench_extension *self, const experiment *e, hdx_error *error)
{
    for (size_t i = 0; i < e->instance_count; i++) {
        instance_buffer buffer;
        instance_name_buffer name;
        hdx_error why;
        if (!e->problem->type->fits_program(experiment_instance(e, i, &buffer), &why))
            return HDX_FAIL(error,
                            "a program cannot be added to %s, since %s cannot be given to one: %s",
                            self->path, experiment_instance_name(e, i, &name), why.message);
    }
    return true;
}

static bool run_control(bench_extension *self, const experiment *e, extension_record *found,
                        hdx_error *error)
{
    control_sample sample;
    recorder *in_memory = NULL;
    bool ok = control_sample_draw(&sample, e, self->control, error) &&
              (in_memory = recorder_open(NULL, RECORD_NEW, error)) &&
              recorder_begin(in_memory, &sample.again, error);
    if (ok && sample.again.instance_count > 0) {
        const solver_record *control = &e->solvers[self->control];
        hdx_error line;
        hdx_error_set(&line, HDX_ERROR_NONE, "running %s again on %zu of the %ss, as a control%s%s",
                      control->name, sample.again.instance_count, e->problem->type->noun,
                      control->external ? ": " : "", control->external ? control->spec : "");
        cli_remark(&line);
        const benchmark bench = {.all = &self->alone,
                                 .pool = &self->pool,
                                 .experiment = &sample.again,
                                 .recorder = in_memory,
                                 .program = cli_typed_arguments[0]};
        const driver_result result = driver_run(&bench, error);
        if (result == DRIVER_UNUSABLE_SOLVER) {
            hdx_error_set(&line, HDX_ERROR_NONE, "warning: there is no control: %s",
                          error->message);
            cli_remark(&line);
        }
        ok = result != DRIVER_FAILED && control_sample_judge(&sample, e, found, error);
    }
    ok = ok && recorder_close(in_memory, error);
    if (!ok)
        (void)recorder_close(in_memory, &(hdx_error){0});
    control_sample_free(&sample);
    pool_stop(&self->pool);
    return ok;
}

bool extension_make_experiment(bench_extension *self, bench_plan *plan, hdx_error *error)
{
    experiment earlier, *e = &plan->experiment;
    if (!results_load_validated(&earlier, self->path, error))
        return false;
    hdx_error why;
    const bool ok =
        (experiment_same(&earlier, &self->head, &why) ||
         HDX_FAIL(error, "%s was replaced while it was read", self->path)) &&
        (earlier.finished ||
         HDX_FAIL(error, "%s is unfinished; finish it with --resume, and then extend it",
                  self->path)) &&
        (!bench_plan_has_program(plan) || check_instances_fit(self, &earlier, error)) &&
        experiment_inherit(e, &earlier, error);
    experiment_free(&earlier);
    extension_record found = NO_CONTROL_RECORD;
    return ok && (self->alone.count == 0 || run_control(self, e, &found, error)) &&
           experiment_note_control(e, e->extension_count, &found, error);
}

void extension_free(bench_extension *self)
{
    pool_stop(&self->pool);
    solver_list_free(&self->alone);
    plugin_option_free(&self->plugins);
    experiment_free(&self->head);
}

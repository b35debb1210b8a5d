/* Makes a solver from its spec, and runs it. */
#include <string.h>

#include "solvers/registry.h"
#include "support/error.h"

static const hdx_option options[HDX_OPTION_COUNT] = {
#define OPTION(id, name, summary, preset, ...) {name, summary, preset, __VA_ARGS__},
#include "solvers/options.def"
#undef OPTION
};

const hdx_option *hdx_option_at(size_t index)
{
    return index < HDX_OPTION_COUNT ? &options[index] : NULL;
}

/* The options that a spec may set: the built-in ones, then a plug-in solver's, then a plug-in
 * heuristic's. */
enum {
    MOST_OPTIONS = HDX_OPTION_COUNT + 2 * HDX_PLUGIN_MAX_OPTIONS,
};
_Static_assert((int)MOST_OPTIONS <= (int)HDX_MAX_OPTIONS, "each has a bit");

typedef struct {
    hdx_settings settings;
    hdx_option options[MOST_OPTIONS];
    hdx_value values[MOST_OPTIONS];
    char long_names[HDX_PLUGIN_MAX_OPTIONS][128];
} option_table;

static bool is_offered(const option_table *table, const char *name)
{
    for (size_t i = 0; i < table->settings.count; i++)
        if (table->settings.offered >> i & 1 && strcmp(table->options[i].name, name) == 0)
            return true;
    return false;
}

/* Gives where their values will be. One whose name is taken goes by OWNER.NAME. */
static const hdx_value *offer(option_table *table, const char *owner,
                              const hdx_extension *extension)
{
    hdx_settings *settings = &table->settings;
    const hdx_value *first = &table->values[settings->count];
    for (size_t i = 0; extension && i < extension->option_count; i++) {
        hdx_option option = extension->options[i];
        if (is_offered(table, option.name)) {
            (void)snprintf(table->long_names[i], sizeof table->long_names[i], "%s.%s", owner,
                           option.name);
            option.name = table->long_names[i];
        }
        settings->offered |= UINT64_C(1) << settings->count;
        table->options[settings->count++] = option;
    }
    return first;
}

/* The solver's own settings say which built-in options it takes, and the user's then override them.
 * Which others there are depends on the heuristic, so `typed` is read twice. All three are cut up.
 */
static bool set_options(hdx_solver *solver, const hdx_registry *registry, char *own, char *typed,
                        char *typed_again, hdx_error *error)
{
    const hdx_solver_type *type = solver->type;
    option_table table = {.settings = {type->info.name, "option", table.options, HDX_OPTION_COUNT,
                                       UINT64_MAX, .values = table.values}};
    hdx_settings *settings = &table.settings;
    memcpy(table.options, options, sizeof options);
    if (!hdx_settings_preset(settings, error) || !hdx_settings_parse(settings, own, error))
        return false;
    settings->offered = settings->given;
    settings->given = 0;
    settings->skips_unknown = true;
    if (!hdx_settings_parse(settings, typed, error))
        return false;
    const char *name = table.values[HDX_OPTION_HEURISTIC].text;
    const hdx_heuristic *heuristic = name ? hdx_find_heuristic(registry, name, error) : NULL;
    if (name && !heuristic)
        return false;
    memcpy(solver->settings, table.values, sizeof solver->settings);
    solver->settings[HDX_OPTION_HEURISTIC].text = NULL;

    const hdx_value *of_solver = offer(&table, type->info.name, type->extension);
    const hdx_value *of_heuristic = of_solver;
    if (heuristic && heuristic->info.extension != type->extension)
        of_heuristic = offer(&table, heuristic->info.name, heuristic->info.extension);
    settings->given = 0;
    settings->skips_unknown = false;
    if (!hdx_settings_preset(settings, error) || !hdx_settings_parse(settings, typed_again, error))
        return false;
    if (type->extension)
        hdx_instance_open(&solver->instance, type->extension, of_solver);
    return !heuristic || hdx_heuristic_open(&solver->heuristic, heuristic, of_heuristic, error);
}

static bool configure(hdx_solver *solver, const hdx_registry *registry, char *spec,
                      hdx_error *error)
{
    const hdx_solver_type *type = solver->type =
        hdx_find_solver(registry, strsep(&spec, ":"), error);
    if (!type)
        return false;
    char *own = strdup(type->info.settings);
    char *again = strdup(spec ? spec : "");
    const bool ok = own && again ? set_options(solver, registry, own, spec, again, error)
                                 : HDX_FAIL_MEMORY(error);
    free(own);
    free(again);
    if (!ok)
        return false;
    solver->seed = 1;
    solver->run.promise = type->promise ? type->promise(solver) : HDX_PROMISE_EXACT;
    if (solver->heuristic.heuristic && !hdx_heuristic_is_admissible(&solver->heuristic))
        solver->run.promise = HDX_PROMISE_LEGAL;
    solver->run.reports_improvements =
        type->reports_improvements || solver->run.promise > HDX_PROMISE_EXACT;
    return !type->data_size || (solver->data = calloc(1, type->data_size)) ||
           HDX_FAIL_MEMORY(error);
}

hdx_solver *hdx_solver_new(const hdx_registry *registry, const char *spec, hdx_error *error)
{
    hdx_solver *solver = calloc(1, sizeof *solver);
    char *text = strdup(spec);
    const bool ok =
        solver && text ? configure(solver, registry, text, error) : HDX_FAIL_MEMORY(error);
    free(text);
    if (ok)
        return solver;
    hdx_solver_free(solver);
    return NULL;
}

void hdx_solver_free(hdx_solver *solver)
{
    if (!solver)
        return;
    hdx_run_clear(&solver->run);
    hdx_heuristic_close(&solver->heuristic);
    hdx_instance_close(&solver->instance);
    free(solver->data);
    free(solver);
}

void hdx_solver_set_limits(hdx_solver *solver, hdx_limits limits)
{
    solver->run.limits = limits;
}

void hdx_solver_set_seed(hdx_solver *solver, uint32_t seed)
{
    solver->seed = seed;
}

bool hdx_solver_is_randomised(const hdx_solver *solver)
{
    return solver->type->extension && solver->type->extension->declared.randomised;
}

const hdx_heuristic_info *hdx_solver_heuristic(const hdx_solver *solver)
{
    return solver->heuristic.heuristic ? &solver->heuristic.heuristic->info : NULL;
}

bool hdx_solver_is_built_in(const hdx_solver *solver)
{
    return !solver->type->plugin && !solver->heuristic.instance.extension;
}

void hdx_solver_use_cpu_time(hdx_solver *solver, bool by_cpu_time)
{
    solver->run.by_cpu_time = by_cpu_time;
}

void hdx_solver_trim(hdx_solver *solver, uint64_t bytes)
{
    hdx_run_trim(&solver->run, bytes);
}

void hdx_solver_observe(hdx_solver *solver, hdx_observer *observer, void *data)
{
    solver->run.observer = observer;
    solver->run.observer_data = data;
}

double hdx_solver_promise(const hdx_solver *solver)
{
    return solver->run.promise;
}

hdx_proof hdx_proof_by_heuristic(const hdx_solver *solver)
{
    const hdx_heuristic *used = solver->heuristic.heuristic;
    const bool plain = used == &hdx_zero_heuristic || used == &hdx_manhattan_heuristic ||
                       used == &hdx_distance_heuristic;
    return plain ? HDX_PROOF_ASTAR : HDX_PROOF_NONE;
}

hdx_proof hdx_solver_proof(const hdx_solver *solver)
{
    const bool exact = solver->run.promise == HDX_PROMISE_EXACT;
    return exact && solver->type->proof ? solver->type->proof(solver) : HDX_PROOF_NONE;
}

const hdx_record *hdx_solver_run(hdx_solver *solver, const hdx_puzzle *puzzle)
{
    hdx_run_begin(&solver->run);
    const bool answered = solver->type->solve(solver, puzzle);
    hdx_heuristic_finish(&solver->heuristic);
    hdx_run_end(&solver->run, answered);
    return &solver->run.record;
}

const hdx_result *hdx_solve(hdx_solver *solver, const hdx_puzzle *puzzle)
{
    const hdx_record *record = hdx_solver_run(solver, puzzle);
    const hdx_outcome outcome =
        record->stop == HDX_STOP_GAVE_UP ? HDX_EXPANSION_LIMIT : (hdx_outcome)record->stop;
    solver->result = (hdx_result){outcome, record->lower, record->upper, record->moves, {0}};
    memcpy(solver->result.counters, &record->metrics[HDX_METRIC_EXPANDED],
           sizeof solver->result.counters);
    return &solver->result;
}

static const hdx_record *record_behind(const hdx_result *result)
{
    return &((const hdx_solver *)result)->run.record;
}

const char *hdx_result_reason(const hdx_result *result)
{
    return hdx_record_reason(record_behind(result));
}

bool hdx_result_metric(const hdx_result *result, const char *name, uint64_t *value)
{
    for (hdx_metric metric = 0; metric < HDX_METRIC_COUNT; metric++)
        if (strcmp(name, hdx_metrics[metric].name) == 0)
            return (*value = record_behind(result)->metrics[metric]) != HDX_ABSENT;
    return false;
}

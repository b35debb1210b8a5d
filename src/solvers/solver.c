/* Makes a solver from its spec, and runs it. */
#include <string.h>

#include "solvers/registry.h"
#include "support/error.h"

#define VALUES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The values are in the order of the enums that the solvers cast them to. */
static const hdx_option_info options[HDX_OPTION_COUNT] = {
    [HDX_OPTION_HEURISTIC] = {"heuristic", "The estimate of the moves still needed", NULL},
    [HDX_OPTION_TIES] = {"ties", "Which of the states with the least f goes first",
                         VALUES("deep", "shallow", "fifo")},
    [HDX_OPTION_BOUND] = {"bound",
                          "Bounds before searching: frozen body, grown detours, exact sweeps",
                          VALUES("off", "on", "detour", "sweep")},
    [HDX_OPTION_FORGET] = {"forget", "Leave segments that cannot matter out of the state",
                           VALUES("off", "on")},
    [HDX_OPTION_PROBE] = {"probe", "First try a short bit-parallel search, on boards to 31x31",
                          VALUES("off", "on")},
};

const hdx_option_info *hdx_option_at(size_t index)
{
    return index < HDX_OPTION_COUNT ? &options[index] : NULL;
}

/* What has been read of a spec. Each set has a bit for each option. */
typedef struct {
    const hdx_registry *registry;
    hdx_solver *solver;
    const hdx_heuristic *heuristic;
    uint32_t allowed;
    uint32_t given;
} parse;

static bool set_value(parse *spec, hdx_option option, const char *value, hdx_error *error)
{
    const char *const *values = options[option].values;
    if (!values)
        return (spec->heuristic = hdx_find_heuristic(spec->registry, value, error)) != NULL;
    for (uint32_t i = 0; values[i]; i++) {
        spec->solver->settings[option] = i;
        if (strcmp(values[i], value) == 0)
            return true;
    }
    HDX_FAIL(error, "unknown value '%s' for %s; the values are:", value, options[option].name);
    for (uint32_t i = 0; values[i]; i++)
        hdx_error_append(error, "%s %s", i ? "," : "", values[i]);
    return false;
}

static bool set_option(parse *spec, const char *name, const char *value, hdx_error *error)
{
    for (hdx_option option = 0; option < HDX_OPTION_COUNT; option++) {
        if (!(spec->allowed >> option & 1) || strcmp(options[option].name, name) != 0)
            continue;
        if (spec->given >> option & 1)
            return HDX_FAIL(error, "the option %s is given twice", name);
        spec->given |= UINT32_C(1) << option;
        return set_value(spec, option, value ? value : "", error);
    }
    const char *solver = spec->solver->type->info.name;
    if (!spec->allowed)
        return HDX_FAIL(error, "the solver %s takes no options", solver);
    HDX_FAIL(error, "unknown option '%s' for %s; the options are:", name, solver);
    const char *comma = "";
    for (hdx_option option = 0; option < HDX_OPTION_COUNT; option++) {
        if (spec->allowed >> option & 1) {
            hdx_error_append(error, "%s %s", comma, options[option].name);
            comma = ",";
        }
    }
    return false;
}

static bool set_options(parse *spec, const char *settings, hdx_error *error)
{
    char *copy = strdup(settings);
    if (!copy)
        return HDX_FAIL_MEMORY(error);
    bool ok = true;
    char *rest;
    for (char *item = strtok_r(copy, ", ", &rest); ok && item; item = strtok_r(NULL, ", ", &rest)) {
        const char *name = strsep(&item, "=");
        ok = set_option(spec, name, item, error);
    }
    free(copy);
    return ok;
}

static bool configure(hdx_solver *solver, const hdx_registry *registry, char *text,
                      hdx_error *error)
{
    const char *name = strsep(&text, ":");
    if (!(solver->type = hdx_find_solver(registry, name, error)))
        return false;
    parse spec = {.registry = registry, .solver = solver, .allowed = UINT32_MAX};
    if (!set_options(&spec, solver->type->info.settings, error))
        return false;
    spec.allowed = spec.given;
    spec.given = 0;
    if ((text && !set_options(&spec, text, error)) ||
        (spec.heuristic && !hdx_heuristic_open(&solver->heuristic, spec.heuristic, error)))
        return false;
    const size_t size = solver->type->data_size;
    return !size || (solver->data = calloc(1, size)) || HDX_FAIL_MEMORY(error);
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
    free(solver->heuristic.data);
    free(solver->data);
    free(solver);
}

void hdx_solver_set_limits(hdx_solver *solver, hdx_limits limits)
{
    solver->run.limits = limits;
}

const hdx_heuristic_info *hdx_solver_heuristic(const hdx_solver *solver)
{
    return solver->heuristic.heuristic ? &solver->heuristic.heuristic->info : NULL;
}

void hdx_solver_observe(hdx_solver *solver, hdx_observer *observer, void *data)
{
    solver->run.observer = observer;
    solver->run.observer_data = data;
}

const hdx_result *hdx_solve(hdx_solver *solver, const hdx_puzzle *puzzle)
{
    hdx_run_begin(&solver->run);
    const bool answered = solver->type->solve(solver, puzzle);
    hdx_heuristic_finish(&solver->heuristic);
    hdx_run_end(&solver->run, answered);
    return &solver->run.result;
}

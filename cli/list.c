#include "bench/suites/suite.h"
#include "cli/options.h"
#include "generators/families/family.h"
#include "solvers/catalog.h"

#define EXAMPLE "holedox list"

static void print_entry(const char *name, const char *summary, const char *detail)
{
    printf("  %-17s %s\n", name, summary);
    if (detail[0])
        printf("  %-17s   %s\n", "", detail);
}

static void print_own_options(const hdx_extension *extension)
{
    for (size_t i = 0; extension && i < extension->option_count; i++) {
        const hdx_option *option = &extension->options[i];
        printf("%22s%s=%s: %s (%s)\n", "", option->name, option->preset, option->summary,
               hdx_option_describe(option).text);
    }
}

static void list_solvers(const hdx_registry *registry)
{
    (void)puts("Solvers, with their default options (--solver NAME[:OPTION=VALUE,...])");
    const hdx_solver_info *solver;
    for (size_t i = 0; (solver = hdx_solver_at(registry, i)); i++) {
        print_entry(solver->name, solver->summary, solver->settings);
        print_own_options(hdx_solver_extension(solver));
    }
}

static void list_options(void)
{
    (void)puts("\nOptions");
    const hdx_option *option;
    for (size_t i = 0; (option = hdx_option_at(i)); i++)
        print_entry(option->name, option->summary, hdx_option_describe(option).text);
}

static void list_metrics(void)
{
    (void)puts("\nMetrics of a run");
    for (hdx_metric metric = 0; metric < HDX_METRIC_COUNT; metric++)
        print_entry(hdx_metrics[metric].name, hdx_metrics[metric].summary, "");
}

static void list_heuristics(const hdx_registry *registry)
{
    (void)puts("\nHeuristics");
    const hdx_heuristic_info *heuristic;
    for (size_t i = 0; (heuristic = hdx_heuristic_at(registry, i)); i++) {
        const char *promise = heuristic->admissible ? "admissible" : "not admissible";
        printf("  %-17s %s (%s)\n", heuristic->name, heuristic->summary,
               heuristic->admissible && heuristic->consistent ? "consistent" : promise);
        print_own_options(heuristic->extension);
    }
}

static void list_problems(void)
{
    (void)puts("\nProblems (--problem NAME, or a problem file)");
    const char *name, *summary;
    for (size_t i = 0; (name = problem_name_at(i, &summary)); i++)
        print_entry(name, summary, "");
}

static void list_families(void)
{
    (void)puts("\nFamilies, with their default parameters (--family NAME[:PARAMETER=VALUE,...])");
    const puzzle_family *family;
    for (size_t i = 0; (family = family_at(i)); i++) {
        printf("  %-17s %s (version %u)\n", family->name, family->summary, family->version);
        for (const hdx_option *parameter = family->parameters; parameter->name; parameter++)
            printf("%22s%s=%s: %s\n", "", parameter->name, parameter->preset, parameter->summary);
    }
}

static exit_status list_suites(void)
{
    (void)puts("\nSuites, with how long each takes (--suite NAME)");
    for (size_t i = 0; suite_shipped_name(i); i++) {
        hdx_error error;
        bench_suite *suite = suite_open(suite_shipped_name(i), &error);
        if (!suite)
            return cli_fail(&error);
        print_entry(suite->name, suite->purpose, suite->duration);
        suite_free(suite);
    }
    return STATUS_OK;
}

static exit_status run(int argc, char **argv)
{
    /* With no parser of its own, this hands its input to its first child. */
    static const struct argp_child children[] = {{.argp = &plugin_parser}, {0}};
    static const struct argp parser = {
        .doc = "List the solvers, options, heuristics, metrics, problems, families and "
               "suites.\n\nExample:\n "
               " " EXAMPLE,
        .children = children,
    };
    plugin_option plugins = {0};
    if (argp_parse(&parser, argc, argv, 0, NULL, &plugins))
        return STATUS_SYSTEM;
    list_solvers(plugins.registry);
    list_options();
    list_heuristics(plugins.registry);
    plugin_option_free(&plugins);
    list_metrics();
    list_problems();
    list_families();
    return list_suites();
}

const cli_command list_command = {"list", "List solvers, heuristics, families and suites", EXAMPLE,
                                  run};

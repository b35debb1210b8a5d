/* A suite: an INI file that names puzzle sets, solvers, limits and a seed. */
#ifndef BENCH_SUITES_SUITE_H
#define BENCH_SUITES_SUITE_H

#include "bench/problem/problem.h"
#include "bench/records/settings.h"
#include "problems/snake/inputs.h"

#define SUITE_DEFAULT "quick"

typedef struct {
    const char *text; /* as for --solver, [LABEL=]SPEC, or for --external, LABEL=COMMAND */
    bool external;
    const char *promise; /* an external one's: exact, legal or a factor; or NULL */
    uint64_t line;       /* for hdx_error_locate(error, suite->name, line) */
    bool randomised;
} suite_solver;

typedef struct {
    const char *name;      /* a shipped suite's name, or the path as it was given */
    const char *purpose;   /* "" where the file does not say */
    const char *duration;  /* likewise */
    suite_solver *solvers; /* the baseline first; there may be none */
    size_t solver_count;
    const char
        *problem; /* a name, or a path that can be opened from the working directory; or NULL */
    const char **parameters; /* as for --param */
    size_t parameter_count;
    const char **plugins; /* paths that can be opened from the working directory */
    size_t plugin_count;
    experiment_settings settings; /* the defaults, where it does not say */
    struct suite_contents *contents;
} bench_suite;

/* A shipped suite's name, or else the path of a file. It makes no puzzles, so it is quick. */
bench_suite *suite_open(const char *name_or_path, hdx_error *error);
/* `path` is for messages and for the paths in the text; nothing is opened. */
bench_suite *suite_parse(const char *text, size_t size, const char *path, hdx_error *error);
/* Adds the suite's puzzles to `list`, each with an id and a family. They depend on
 * suite->settings.seed, which the caller may have changed. `rule`, unless NULL, overrides the
 * suite's. The registry is for solvers that filters name, and may be NULL. */
bool suite_make_puzzles(const bench_suite *suite, const hdx_rule *rule,
                        const hdx_registry *registry, puzzle_list *list, hdx_error *error);
/* Visits the instances of any problem: those puzzles, or the files that the suite names. The
 * request's paths are not used. */
bool suite_load(const bench_suite *suite, const problem *p, instance_request request,
                const hdx_registry *registry, instance_visitor *visit, void *data,
                hdx_error *error);
void suite_free(bench_suite *suite);

/* Counts from 0, and gives NULL past the last. */
const char *suite_shipped_name(size_t index);

#endif

/* Problems whose instances are files and whose solvers are programs. A convention says how the
 * programs of one field answer; a problem file adds patterns and a checker to one. */
#ifndef PROBLEMS_FILES_FILE_PROBLEM_H
#define PROBLEMS_FILES_FILE_PROBLEM_H

#include <regex.h>

#include "bench/exec/call.h"
#include "problems/files/instance.h"

typedef struct file_problem file_problem;

/* A run whose program has ended. */
typedef struct {
    const file_problem *problem;
    const file_instance *instance;
    const char *input;  /* the path of the instance as the program got it */
    const char *output; /* the path of what it printed */
    program_output *call;
    run_result result;

} file_run;

/* A built-in problem is one of these, and a line in problems/Makefile.inc. */
typedef struct {
    const char *name, *summary;
    const char *files;      /* globs for the instances in a folder; NULL for any file */
    const char *exit_codes; /* with which a program has finished; NULL for 0 */
    const char *solvable, *unsolvable;
    bool unpacks;          /* programs get a compressed instance unpacked */
    bool has_answer_files; /* NAME.ans or NAME.out */
    /* May be NULL. Refuses a damaged instance, and adds its features. `plain` is its unpacked path.
     */
    bool (*inspect)(const file_problem *p, file_instance *instance, const char *plain,
                    hdx_error *error);
    /* NULL where there are no answers. Sets the result of a program that finished: its answer, with
     * `upper` where that passed a check, or a fault. False means that the system failed. */
    bool (*read)(file_run *run, hdx_error *error);
} convention;

typedef struct {
    const char *text; /* NULL where there is none */
    regex_t compiled;
} line_pattern;

typedef struct {
    bool has[256];
} exit_codes;

enum {
    PATTERN_ANSWER,
    PATTERN_UNSOLVABLE,
    PATTERN_BOUND,
    PATTERN_METRIC, /* plus an hdx_metric */
    PATTERN_COUNT = PATTERN_METRIC + MOST_METRICS,
};

/* Its texts are those of its description. */
struct file_problem {
    problem base;
    const convention *convention;
    const char *files, *checker, *features;
    const char *folder; /* in which those two commands run */
    exit_codes finished, accepts, rejects;
    double tool_seconds; /* for each of them, or 0 for the default */
    bool compares_reals; /* the file states a tolerance */
    line_pattern patterns[PATTERN_COUNT];
};

extern const problem_type file_type;

static inline const file_problem *as_file_problem(const problem *p)
{
    return (const file_problem *)p;
}

/* What the output is held against, or NULL. */
static inline const char *file_run_answer(const file_run *run)
{
    return run->instance->makes_answer ? run->output : run->instance->answer_path;
}

/* Makes the run a fault of the solver's. */
void file_run_blame(file_run *run, hdx_stop stop, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#endif

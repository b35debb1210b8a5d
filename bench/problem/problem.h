/* The seam between the harness and a problem. The harness knows instances, answers and evidence;
 * a problem says how to hand an instance to a solver, read its answer and check it. */
#ifndef BENCH_PROBLEM_PROBLEM_H
#define BENCH_PROBLEM_PROBLEM_H

#include "bench/problem/evidence.h"
#include "bench/problem/instances.h"

typedef struct problem problem;
struct program_call;   /* in bench/exec/call.h */
struct program_output; /* likewise */
struct reproduction;   /* in bench/exec/command.h */

/* What follows from a solver's spec. */
typedef struct {
    double promise;
    hdx_proof proof;
    bool built_in; /* all of its code is ours */
    bool randomised;
} solver_traits;

/* Solvers that are functions, and run inside a worker process. */
typedef struct {
    /* Fails unless the spec names a solver. */
    bool (*describe)(const hdx_registry *registry, const char *spec, solver_traits *traits,
                     hdx_error *error);
    /* The bytes that it wrote, or 0 where the room is too small. */
    size_t (*pack)(const instance_data *instance, unsigned char *to, size_t room);
    /* The rest are called in the worker. NULL or 0 means out of memory. */
    void *(*open)(const hdx_registry *registry, const char *spec);
    void (*set_limits)(void *solver, hdx_limits limits, bool by_cpu_time);
    /* Makes a packed instance the solver's next, and gives its bytes. */
    size_t (*load)(void *solver, const unsigned char *from, uint32_t seed);
    const hdx_record *(*solve)(void *solver);
    /* What it has found so far. It is called from a signal handler. */
    const hdx_record *(*progress)(void *solver);
} worker_protocol;

/* Searches of the problem's own, which give the validator more evidence. Their limits are counts,
 * so that an instance is judged alike on every machine. */
typedef struct {
    void *(*start)(uint64_t expansions, hdx_error *error);
    void (*free)(void *searches);
    /* With more effort than `known` has had. */
    bool (*gather)(void *searches, const instance_data *instance, evidence *known,
                   validation_effort effort, hdx_error *error);
    /* Tries to prove that no solution costs less than `bound`. */
    bool (*certify)(void *searches, const instance_data *instance, evidence *known,
                    validation_effort effort, double bound, hdx_error *error);
} reference_protocol;

/* How a page shows an instance. Each writes markup, or members of a JSON object with a comma
 * after each. */
typedef struct {
    const char *legend; /* sentences that explain the picture */
    void (*write_caption)(FILE *out, const instance_data *instance);
    void (*write_picture)(FILE *out, const instance_data *instance);
    void (*write_members)(FILE *out, const instance_data *instance, const evidence *known);
} instance_view;

/* The instances that a user asks for. */
typedef struct {
    char *const *paths; /* of files and folders */
    size_t count;
    const char *id;      /* of the only one that is wanted, or NULL */
    const char *output;  /* a file that is none of them, or NULL */
    const void *choices; /* in the problem's own terms, or NULL */
} instance_request;

/* The instance lasts until it returns. */
typedef bool instance_visitor(void *data, const instance_data *instance, hdx_error *error);

typedef struct {
    const char *noun; /* for an instance */
    const instance_format *format;
    const instance_view *view;
    const worker_protocol *worker;        /* NULL where every solver is a program */
    const reference_protocol *references; /* or NULL */
    bool takes_batches;                   /* a program may get several instances */
    bool uses_files;                      /* so each runner needs a workspace */

    /* Visits at least one instance, or fails. Call it before making threads. */
    bool (*load)(const problem *p, const instance_request *request, instance_visitor *visit,
                 void *data, hdx_error *error);
    /* Whether a program can be given the instance. A file can be as it is loaded, and later if it
     * has not changed. */
    bool (*fits_program)(const instance_data *instance, hdx_error *why);
    /* With batches: whether one program can be given both. */
    bool (*go_together)(const instance_data *a, const instance_data *b);
    /* Readies a call of a solver's command on the instances. */
    bool (*prepare)(const problem *p, const instance_data *const *instances, size_t count,
                    struct program_call *call, hdx_error *error);
    /* Fills in the first *done results but for their times: at least one, unless an interrupt came.
     */
    bool (*read)(const problem *p, const instance_data *const *instances, size_t count,
                 struct program_output *output, run_result *results, size_t *done,
                 hdx_error *error);
    /* One line for a shell that repeats a run. */
    bool (*reproduce)(FILE *out, const struct reproduction *run, hdx_error *error);
    /* Where solutions are kept as text, and otherwise NULL: the cost of one, or NO_SOLUTION and why
     * it is none. Without an instance it is taken on trust. */
    double (*check_solution)(const instance_data *instance, const char *solution, hdx_error *why);
    /* May be NULL, where features are free. A bit for each step of work that an attribute needs;
     * the format's step_seconds() says what each took. */
    uint64_t (*feature_steps)(const problem *p, const char *attribute);
    /* May be NULL. False where it is plain, without a search, that no solution has this cost. */
    bool (*may_be_cost)(const instance_data *instance, double cost, hdx_error *why);
    /* May be NULL. Whether two descriptions mean the same problem. */
    bool (*same)(const problem *a, const problem *b, hdx_error *why);
    /* May be NULL. Whether one that results describe can be run on here. */
    bool (*is_ready)(const problem *p, hdx_error *why);
    void (*free)(problem *p);
} problem_type;

typedef enum {
    GOAL_EQUAL, /* answers are right or wrong, and none is better */
    GOAL_MINIMIZE,
    GOAL_MAXIMIZE,
} problem_goal;

struct problem {
    const problem_type *type;
    const char *name;
    problem_goal goal;
    bool has_answers;  /* otherwise nothing is checked */
    bool imported;     /* its runs were made elsewhere: none was checked, and no more can be made */
    bool counts_moves; /* costs are whole and at least 0, and files write no solution as -1 */
    double tolerance;  /* the share by which two costs may differ and be the same */
    double promise;    /* of a program whose user states none */
    const char *solvable, *unsolvable; /* those answers in its own words, or NULL */
    const char *metrics[MOST_OWN_METRICS];
    size_t metric_count;
    json_t *description; /* for a results file; NULL for the default problem */
    size_t references;   /* 0 for one that is never freed */
};

/* These are the registry's, in problems/. NULL or "snake" is the default. */
const problem *problem_default(void);
const problem *problem_open(const char *name_or_path, hdx_error *error);
bool problem_is_built_in(const char *name);
/* From its description in a results file. It opens no file. */
const problem *problem_described(const json_t *description, hdx_error *error);
/* Counts from 0, and gives NULL past the last. */
const char *problem_name_at(size_t index, const char **summary);

const problem *problem_retain(const problem *p);
/* Accepts NULL. */
void problem_release(const problem *p);
/* `why` names the first difference, with a's side first. */
bool problem_same(const problem *a, const problem *b, hdx_error *why);

/* For a results file from which something is to be run. Fails where its runs were imported. */
bool problem_check_runnable(const problem *p, const char *results, hdx_error *error);

static inline size_t problem_metric_count(const problem *p)
{
    return HDX_METRIC_COUNT + p->metric_count;
}

hdx_metric_info problem_metric(const problem *p, hdx_metric metric);

/* Whether a cost is above another by more than the tolerance. Whole numbers have none. */
bool cost_exceeds(const problem *p, double cost, double other);

static inline bool costs_differ(const problem *p, double a, double b)
{
    return cost_exceeds(p, a, b) || cost_exceeds(p, b, a);
}

/* A cost as users know it, and the reverse. */
static inline double cost_as_value(const problem *p, double cost)
{
    return p->goal == GOAL_MAXIMIZE ? 0 - cost : cost;
}

typedef struct {
    char text[40];
} number_text;

/* The fewest digits that read back as the same finite number. */
number_text exact_number(double number);
/* An answer or a bound for people: "7", "-1", "UNSAT". */
number_text cost_text(const problem *p, double cost);

/* Checks a run's solution, if it has one. Where that fails it becomes HDX_STOP_ILLEGAL_MOVES, with
 * no bounds, and its reason is in `why`. */
void problem_check_run(const problem *p, const instance_data *instance, run_result *run,
                       hdx_error *why);

#endif

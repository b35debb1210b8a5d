#include <inttypes.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "bench/solve/pool.h"
#include "bench/support/clock.h"
#include "bench/support/guard.h"
#include "bench/validate/validator.h"
#include "cli/certify.h"
#include "cli/options.h"
#include "problems/snake/inputs.h"
#include "problems/snake/snake.h"
#include "prove/prove.h"
#include "puzzle/puzzle.h"
#include "solvers/catalog.h"
#include "support/array.h"
#include "support/error.h"

#define EXAMPLE "holedox solve --moves puzzles.poj"
#define DEFAULT_MEMORY_MIB 4096
#define TEXT_OF(value) #value
#define TEXT(macro) TEXT_OF(macro)

typedef struct {
    const char *spec;
    bool moves;
    bool bare;
    input_choice input;
    hdx_limits limits;
    plugin_option plugins;
    certifier certifier;
    char **files;
    size_t file_count;
    size_t jobs;
    uint64_t seed; /* or 0 */

    hdx_solver *solvers[MAX_JOBS];
    double promise;
    bool hit_limit;
    bool found_fault;
} solve_job;

enum {
    KEY_SOLVER = 0x100,
    KEY_MOVES,
    KEY_BARE,
    KEY_JOBS,
    KEY_SEED,
};

static error_t parse_option(int key, char *text, struct argp_state *state)
{
    solve_job *job = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &job->input;
        state->child_inputs[1] = &job->limits;
        state->child_inputs[2] = &job->plugins;
        state->child_inputs[3] = &job->certifier;
        return 0;
    case KEY_SOLVER:
        job->spec = text;
        return 0;
    case KEY_MOVES:
        job->moves = true;
        return 0;
    case KEY_BARE:
        job->bare = true;
        return 0;
    case KEY_JOBS:
        job->jobs = cli_integer(state, "--jobs", text, 1, MAX_JOBS);
        return 0;
    case KEY_SEED:
        job->seed = cli_integer(state, "--seed", text, 1, INT32_MAX);
        return 0;
    case ARGP_KEY_END:
        if (!job->seed && job->plugins.count && getenv("HOLEDOX_SEED"))
            job->seed = cli_integer(state, "HOLEDOX_SEED", getenv("HOLEDOX_SEED"), 1, INT32_MAX);
        return 0;
    case ARGP_KEY_ARGS:
        job->files = state->argv + state->next;
        job->file_count = (size_t)(state->argc - state->next);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp_option options[] = {
    {"solver", KEY_SOLVER, "SPEC", 0, "The solver (default: auto); see 'holedox list'", 0},
    {"moves", KEY_MOVES, NULL, 0, "Print the moves too, as letters of UDLR", 0},
    {"bare", KEY_BARE, NULL, 0, "Print the answer without 'Case K:'", 0},
    {"jobs", KEY_JOBS, "N", 0,
     "Puzzles at once, each with the whole of --memory (default 1); the output keeps its order", 0},
    {"seed", KEY_SEED, "N", 0,
     "The seed that a plug-in gets for each puzzle (default: $HOLEDOX_SEED, or 1)", 0},
    {0},
};
static const struct argp_child children[] = {{.argp = &input_parser},
                                             {.argp = &limits_parser},
                                             {.argp = &plugin_parser},
                                             {.argp = &certify_parser},
                                             {0}};
static const struct argp parser = {
    .options = options,
    .parser = parse_option,
    .args_doc = "[FILE...]",
    .doc = "Print the fewest moves for each puzzle: -1 if there is no way, or ? at a limit.\n\n"
           "Examples:\n  " EXAMPLE "\n"
           "  holedox solve --timeout 1 --jobs 4 puzzles/\n"
           "  holedox solve --certificate proofs.jsonl puzzles.poj\v"
           "With no FILE, or with -, it reads standard input. The limits are for each puzzle, and "
           "cover the search for its certificate too. By default there is no time limit, "
           "and the memory limit is " TEXT(DEFAULT_MEMORY_MIB) " MiB.",
    .children = children,
};

/* The line is built backwards by hand: printf would take as long as solving a small puzzle. */
static char *prepend_number(char *start, uint64_t value)
{
    do
        *--start = (char)('0' + value % 10);
    while (value /= 10);
    return start;
}

#define PREPEND(start, literal) memcpy((start)-strlen(literal), literal, strlen(literal))

static void print_answer(const solve_job *job, const input_puzzle *input, const hdx_record *record)
{
    const bool with_moves = job->moves && record->stop == HDX_STOP_SOLVED && record->upper > 0;
    char line[64];
    char *start = line + sizeof line;
    *--start = with_moves ? ' ' : '\n';
    if (record->stop == HDX_STOP_SOLVED)
        start = prepend_number(start, record->upper);
    else
        start = record->stop == HDX_STOP_UNSOLVABLE ? PREPEND(start, "-1") : PREPEND(start, "?");
    if (!job->bare) {
        start = prepend_number(PREPEND(start, ": "), input->number);
        start =
            input->format == HDX_FORMAT_GRID ? PREPEND(start, "Case #") : PREPEND(start, "Case ");
    }
    (void)fwrite_unlocked(start, 1, (size_t)(line + sizeof line - start), stdout);
    if (with_moves)
        (void)puts(record->moves);
}

static void print_remark(const input_puzzle *input, const hdx_error *remark)
{
    hdx_error located;
    HDX_FAIL_AT(&located, input->file, input->line, "case %" PRIu64 ": %s", input->number,
                remark->message);
    cli_remark(&located);
}

static void describe_limit(const hdx_record *record, hdx_error *remark)
{
    static const char *const limits[] = {[HDX_STOP_TIME_LIMIT] = "time limit reached",
                                         [HDX_STOP_MEMORY_LIMIT] = "memory limit reached",
                                         [HDX_STOP_EXPANSION_LIMIT] = "expansion limit reached",
                                         [HDX_STOP_GAVE_UP] = "the solver gave up"};
    HDX_FAIL(remark, "%s; ", record->reason ? record->reason : limits[record->stop]);
    if (record->lower == 0)
        hdx_error_append(remark, "no lower bound, ");
    else
        hdx_error_append(remark, "lower bound %" PRIu32 ", ", record->lower);
    if (record->upper == HDX_INFINITE)
        hdx_error_append(remark, "no upper bound");
    else
        hdx_error_append(remark, "upper bound %" PRIu32, record->upper);
}

/* The tests replay the built-in solvers, so they are checked only against a stored answer. */
static bool check_answer(const solve_job *job, const hdx_puzzle *puzzle, const hdx_record *record,
                         hdx_error *fault)
{
    if (!job->plugins.count && puzzle->expected == HDX_ANSWER_UNKNOWN)
        return true;
    run_result run = result_of_record(record);
    problem_check_run(&snake_problem, puzzle, &run, fault);
    if (hdx_stop_is_fault(run.stop))
        return false;
    evidence known = NO_EVIDENCE;
    known.upper = run.upper;
    claim said = claim_of_run(job->spec, job->promise, false, &run);
    validation v = validation_new(&snake_problem, puzzle, &known, &said, 1);
    validate_as_known(&v);
    return v.stored.standing < STANDING_DISPUTED ||
           HDX_FAIL(fault, "the answer is %" PRId32 ", but the file expects %" PRId64 "%s",
                    record->answer, puzzle->expected,
                    v.stored.standing == STANDING_REFUTED ? ", which these moves refute" : "");
}

typedef struct {
    hdx_solver *solver;
    const hdx_puzzle *puzzle;
    const hdx_record *record;
} solve_call;

static void call_solver(void *data)
{
    solve_call *call = data;
    call->record = hdx_solver_run(call->solver, call->puzzle);
}

/* A plug-in may crash, or ignore the time limit. Nothing in this process can be trusted after that,
 * so it ends, with the earlier answers delivered. */
static const hdx_record *solve_guarded(const solve_job *job, const input_puzzle *input)
{
    solve_call call = {job->solvers[0], input->puzzle, NULL};
    const uint32_t patience = job->limits.seconds > 0 ? (uint32_t)job->limits.seconds + 2 : 0;
    const int signal_number = guarded_call(call_solver, &call, patience);
    if (!signal_number)
        return call.record;
    hdx_error fault;
    HDX_FAIL(&fault, "the solver failed: %s",
             signal_number == SIGALRM ? "it ignores the time limit" : strsignal(signal_number));
    print_remark(input, &fault);
    _exit(STATUS_SOLVER_FAULT);
}

/* The prover has what the solver left of the limits, and at least a tenth of the time. */
static bool prove_task(const solve_job *job, hdx_solver *solver, solve_task *task,
                       double seconds_used, hdx_error *error)
{
    const hdx_limits given = job->limits;
    const hdx_prover_limits limits = {HDX_PROVER_MOST_WORK,
                                      HDX_MAX(given.seconds - seconds_used, given.seconds / 10),
                                      given.bytes};
    hdx_solver_trim(solver, given.bytes / 16);
    task->certificate = hdx_prove(task->input.puzzle, task->record, job->promise, limits,
                                  &task->prover_stop, error);
    return task->certificate != NULL;
}

static bool solve_task_by(void *data, size_t number, solve_task *task, hdx_error *error)
{
    const solve_job *job = data;
    hdx_solver *solver = job->solvers[number];
    const bool proves = certify_is_wanted(&job->certifier);
    const double start = proves ? now_seconds() : 0;
    task->record = job->plugins.count ? solve_guarded(job, &task->input)
                                      : hdx_solver_run(solver, task->input.puzzle);
    return !proves || prove_task(job, solver, task, now_seconds() - start, error);
}

static bool deliver(void *data, const solve_task *task, hdx_error *error)
{
    solve_job *job = data;
    const input_puzzle *input = &task->input;
    const hdx_record *record = task->record;
    print_answer(job, input, record);
    hdx_error remark;
    if (record->answer == HDX_ANSWER_UNKNOWN) {
        job->hit_limit = true;
        describe_limit(record, &remark);
        print_remark(input, &remark);
    } else if (!check_answer(job, input->puzzle, record, &remark)) {
        job->found_fault = true;
        print_remark(input, &remark);
    }
    if (task->certificate) {
        if (!certify_puzzle(&job->certifier, task, &remark, error))
            return false;
        if (remark.message[0])
            print_remark(input, &remark);
    }
    return !ferror_unlocked(stdout) ||
           HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot write the answers");
}

static bool solve_now(void *data, const input_puzzle *input, hdx_error *error)
{
    solve_task task = {.input = *input};
    const bool ok = solve_task_by(data, 0, &task, error) && deliver(data, &task, error);
    json_decref(task.certificate);
    return ok;
}

static bool solve_files(solve_job *job, hdx_error *error)
{
    input_walk walk = {solve_now, job, job->input, .may_be_empty = true};
    if (job->jobs == 1)
        return visit_inputs(&walk, job->files, job->file_count, error);
    solve_pool *pool = solve_pool_new(job->jobs, (solve_steps){solve_task_by, deliver, job}, error);
    if (!pool)
        return false;
    walk.visit = solve_pool_add;
    walk.before_read = solve_pool_publish;
    walk.data = pool;
    const bool all_read = visit_inputs(&walk, job->files, job->file_count, error);
    return solve_pool_finish(pool, error) && all_read;
}

/* Nothing else would show it: the moves of such a search are legal, only too many. */
static void warn_if_inexact(const solve_job *job)
{
    const hdx_heuristic_info *heuristic = hdx_solver_heuristic(job->solvers[0]);
    hdx_error warning;
    if (heuristic && !heuristic->admissible)
        HDX_FAIL(&warning,
                 "warning: %s is not declared admissible, so its answers may not be the shortest",
                 heuristic->name);
    else if (job->promise == HDX_PROMISE_LEGAL)
        HDX_FAIL(&warning, "warning: the answers of %s may not be the shortest", job->spec);
    else if (job->promise > HDX_PROMISE_EXACT)
        HDX_FAIL(
            &warning,
            "warning: the answers of %s may not be the shortest, but are at most %g times as long",
            job->spec, job->promise);
    else
        return;
    cli_remark(&warning);
}

static bool start_solvers(solve_job *job, hdx_error *error)
{
    if (job->plugins.count && job->jobs > 1) {
        HDX_FAIL(error,
                 "warning: --jobs is lowered to 1, since a plug-in need not be safe in threads");
        cli_remark(error);
        job->jobs = 1;
    }
    for (size_t i = 0; i < job->jobs; i++) {
        if (!(job->solvers[i] = hdx_solver_new(job->plugins.registry, job->spec, error)))
            return false;
        hdx_solver_set_limits(job->solvers[i], job->limits);
        if (job->seed)
            hdx_solver_set_seed(job->solvers[i], (uint32_t)job->seed);
    }
    job->promise = hdx_solver_promise(job->solvers[0]);
    warn_if_inexact(job);
    return true;
}

static exit_status solve_all(solve_job *job)
{
    hdx_error error;
    const bool ok = start_solvers(job, &error) &&
                    certify_begin(&job->certifier, job->files, job->file_count, &error) &&
                    solve_files(job, &error);
    if (!certify_end(&job->certifier, ok, &error))
        return cli_fail(&error);
    if (job->found_fault || job->certifier.found_fault)
        return STATUS_SOLVER_FAULT;
    return job->hit_limit ? STATUS_LIMIT : STATUS_OK;
}

static exit_status run(int argc, char **argv)
{
    solve_job job = {.spec = "auto", .limits.bytes = (uint64_t)DEFAULT_MEMORY_MIB << 20, .jobs = 1};
    const exit_status status =
        argp_parse(&parser, argc, argv, 0, NULL, &job) ? STATUS_SYSTEM : solve_all(&job);
    for (size_t i = 0; i < job.jobs; i++)
        hdx_solver_free(job.solvers[i]);
    plugin_option_free(&job.plugins);
    return status;
}

const cli_command solve_command = {"solve", "Answer puzzles, as a judge would want", EXAMPLE, run};

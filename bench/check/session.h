/* One run of `holedox check`, on any problem. Tests come in groups, such as a file's or the ones
 * that are made, and each solver gets a verdict on each group. */
#ifndef BENCH_CHECK_SESSION_H
#define BENCH_CHECK_SESSION_H

#include "bench/check/input_style.h"
#include "generators/support/digest_set.h"

#define NO_REFERENCE SIZE_MAX

typedef struct {
    const solver_list *solvers;
    hdx_limits limits; /* a limit on expansions of 0 is the default */
    bool by_cpu_time;
    uint32_t repeats;           /* the most runs of a test that has not failed yet */
    double shrink_seconds;      /* 0: failures are reported as they were found */
    const char *folder;         /* for failing inputs */
    const char *tests;          /* the folder for a judge's tests, or NULL */
    const char *replay_command; /* quoted for a shell; solvers and a file complete it */
    FILE *out;                  /* for each failure, as soon as it is shrunk */

    /* Of a problem of files. */
    const char *generator; /* or NULL */
    size_t reference;      /* the solver whose answers are trusted, or NO_REFERENCE */

    /* Of the snake. */
    size_t batch;       /* cases to a process; 0 where not given */
    puzzle_sizes sizes; /* 0 where not given */
    bool stone_on_exit; /* a program may be given one, which the judges rule out */
    bool exact;         /* a program's output must be the judge's */
    uint64_t reference_expansions;
} check_settings;

/* Why an answer that nothing speaks against is not called right. */
typedef enum {
    DOUBT_NO_SEARCH, /* finished */
    DOUBT_NO_MOVES,  /* show that a solution of that length exists */
    DOUBT_AGREES_WITH_REFERENCE,
    DOUBT_IS_REFERENCE,
    DOUBT_MAY_NOT_BE_BEST,
    DOUBT_AGREES_WITH_OTHERS,
    DOUBT_NOTHING_TO_COMPARE,
    DOUBT_NO_ANSWERS, /* the problem has none */
    DOUBT_COUNT,
} answer_doubt;

typedef struct {
    size_t solver;
    char *group;
    uint64_t tried;
    uint64_t skipped; /* beyond its judge's limits or format, or the reference's reach */
    /* Of those tried. */
    uint64_t undecided; /* it reached a limit, and was not at fault */
    uint64_t unjudged;  /* the checker or the reference failed */
    uint64_t unconfirmed[DOUBT_COUNT];
    double seconds;
    const char *failure; /* its name, or NULL */
    char *explanation;   /* of the failure, in lines that are safe for a terminal */
    bool by_relation;    /* as the failure was when it was found */
    failure_rate rate;
    failing_input *found, *shrunk; /* owned; of the snake, where tests are to be written */
} check_verdict;

typedef struct {
    test_runner test_runner;
    hdx_error unusable; /* unless of kind HDX_ERROR_NONE, why it cannot be tested */

    /* Of the snake. */
    input_style styles[2]; /* of a program, by rule */
    failing_input stumble; /* on the way to learning them, and not yet reported */
    size_t portion;        /* of cases, between looks at the clock */
} check_subject;

typedef enum {
    GROUP_MADE,
    GROUP_FILE,
    GROUP_SUITE_FILE, /* its failures are shrunk and saved already */
    GROUP_NEW_TEST,   /* and they are explained already */
} group_kind;

/* The puzzles of the present group that have not been run yet. */
typedef struct {
    case_list waiting; /* all of one rule */
    size_t most_waiting;
    uint64_t added;
    uint64_t line; /* of the next case in its file */
} puzzle_queue;

typedef struct {
    check_settings settings;
    const problem *problem;
    runner *runner;
    validator validator;
    check_subject *subjects; /* as in the solver list */
    check_verdict *verdicts; /* group by group */
    size_t verdict_count;
    size_t verdict_capacity;
    uint64_t distinct[HDX_PROOF_COUNT]; /* instances that were tried, by what settled them */
    digest_set seen;
    hdx_error trouble; /* the first failure of a checker, a generator or the reference, if any */

    /* The present group. */
    group_kind kind;
    double deadline; /* by now_seconds(), or 0 */
    bool out_of_time;
    puzzle_queue queue;
} check_session;

/* Call session_free() even after a failure. */
bool session_start(check_session *self, const check_settings *settings, hdx_error *error);
void session_free(check_session *self);

/* `seconds` is 0 for no limit. */
bool session_begin_group(check_session *self, const char *name, group_kind kind, double seconds,
                         hdx_error *error);
/* Of the present group. It moves when another begins. */
check_verdict *session_verdict(const check_session *self, size_t solver);
/* Whether the solver can be tested, and has not yet failed in the present group. */
bool session_is_standing(const check_session *self, size_t solver);
bool session_has_survivor(const check_session *self);
/* Whether the group's time is up, or an interrupt came. */
bool session_must_stop(check_session *self);
/* Gives the group back the time since `start`, so that shrinking costs the other solvers none. */
void session_refund_time(check_session *self, double start);

/* Leaves out a solver that cannot be tested. False where it is the only one. */
bool session_set_aside(check_session *self, size_t solver, const hdx_error *why);
bool session_is_usable(const check_session *self, size_t solver);
/* Keeps the first. */
void session_note_trouble(check_session *self, const hdx_error *what);
/* Counts an instance as tried, unless it is counted already. */
bool session_count(check_session *self, hdx_digest digest, hdx_proof proof, hdx_error *error);

uint64_t session_distinct(const check_session *self);
size_t session_failures(const check_session *self);

#endif

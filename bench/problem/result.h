/* What one solver did on one instance, of any problem.
 *
 * Answers and bounds are costs, of which less is better: a problem that maximises negates its
 * values. An answer that is no number is the digest of its text. */
#ifndef BENCH_PROBLEM_RESULT_H
#define BENCH_PROBLEM_RESULT_H

#include "state/record.h"

#define NO_ANSWER ((double)NAN)
#define NO_SOLUTION ((double)INFINITY) /* as an answer or a lower bound: there is none */
#define NO_BOUND (-(double)INFINITY)
/* Every digest is larger. */
#define LARGEST_COST 1e50

/* The built-in metrics are whole numbers, which in a file must fit 63 bits. */
#define LARGEST_AMOUNT 0x1.fffffffffffffp62

enum {
    MOST_OWN_METRICS = 16, /* that a problem declares; they follow the built-in ones */
    MOST_METRICS = HDX_METRIC_COUNT + MOST_OWN_METRICS,
    NO_EXIT_STATUS = -1,
};

typedef struct {
    hdx_stop stop;
    int16_t exit_status; /* of a program that exited, or NO_EXIT_STATUS */
    uint8_t signal;      /* that killed it, or 0 */
    bool checker_failed; /* so it has no answer, and `reason` is about the checker */
    double answer;       /* what it claims */
    double lower;        /* that it says it proved */
    double upper;        /* the cost of its best solution that passed a check, or NO_SOLUTION */
    /* The texts are their maker's, and last until its next run. Each may be NULL. */
    const char *solution; /* behind `upper`, where the problem keeps solutions */
    const char *words;    /* the answer, where a number does not say it: "SAT" */
    const char *reason;   /* why it stopped, where there is more to say than `stop` */
    const hdx_improvement *improvements;
    uint32_t improvement_count;
    double metrics[MOST_METRICS]; /* each in its own unit, or NAN */
} run_result;

/* A result with no answer, bound or metric. */
run_result result_of_stop(hdx_stop stop, const char *reason);
/* What a solver of the library reported. Its solution is still to be checked. */
run_result result_of_record(const hdx_record *record);

/* The library's answers and bounds as costs, and back. */
double cost_of_answer(int64_t answer);
int64_t answer_of_cost(double cost);
double cost_of_distance(uint32_t distance);
uint32_t distance_of_cost(double cost);

/* The answer that stands for a text with this hash, and the bits that it keeps of the hash. */
double answer_of_hash(uint64_t hash);
uint64_t hash_of_answer(double answer);

static inline bool answer_is_digest(double answer)
{
    return answer > LARGEST_COST && answer < NO_SOLUTION;
}

static inline const char *result_reason(const run_result *result)
{
    return result->reason ? result->reason : hdx_stop_words(result->stop);
}

/* A solver that gives up of its own accord goes on to the next instance. */
static inline bool stops_batch(hdx_stop stop)
{
    return !hdx_stop_is_answer(stop) && stop != HDX_STOP_GAVE_UP;
}

#endif

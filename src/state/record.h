/* What one solver did on one puzzle. The same record goes from the solver, through a worker, to the
 * results file; hdx_result is the released view of it. */
#ifndef HDX_STATE_RECORD_H
#define HDX_STATE_RECORD_H

#include <math.h>

#include "support/answer.h"

/* Why a run stopped. The first five are hdx_outcome's. */
typedef enum {
    HDX_STOP_SOLVED, /* with a solution that keeps the solver's promise */
    HDX_STOP_UNSOLVABLE,
    HDX_STOP_TIME_LIMIT,
    HDX_STOP_MEMORY_LIMIT,
    HDX_STOP_EXPANSION_LIMIT,
    HDX_STOP_GAVE_UP, /* for a reason of its own, and claiming no answer */
    /* The rest are faults, which only a harness can see. */
    HDX_STOP_CRASH,        /* a signal, a failing exit status, no answer, or output without end */
    HDX_STOP_ONLY_FIRST,   /* on a batch's second puzzle: a program ended well after one answer */
    HDX_STOP_CANNOT_START, /* the shell could not find or run the command */
    HDX_STOP_BAD_OUTPUT,   /* a line that ends in no answer, or more lines than puzzles */
    HDX_STOP_ILLEGAL_MOVES,
    HDX_STOP_WRONG_ANSWER, /* its claim is refuted */
    HDX_STOP_COUNT,
} hdx_stop;

/* What a solver did: "ran out of time", "gave up". */
const char *hdx_stop_words(hdx_stop stop);

typedef enum {
#define METRIC(id, ...) HDX_METRIC_##id,
#include "state/metrics.def"
#undef METRIC
    HDX_METRIC_COUNT,
} hdx_metric;

typedef enum {
    HDX_UNIT_COUNT,
    HDX_UNIT_BYTES,
    HDX_UNIT_NANOSECONDS,
} hdx_metric_unit;

typedef enum {
    HDX_COMBINE_SUM,
    HDX_COMBINE_PEAK,
} hdx_metric_combination;

typedef struct {
    const char *name;
    hdx_metric_unit unit;
    hdx_metric_combination combination;
    const char *summary;
} hdx_metric_info;

extern const hdx_metric_info hdx_metrics[HDX_METRIC_COUNT];

/* A metric that was not measured. Any other value fits 63 bits, as a file's integers must. */
#define HDX_ABSENT UINT64_MAX

/* A sum or a peak, as the metric declares, of those of the two that are not absent. */
static inline uint64_t hdx_metric_combine(hdx_metric metric, uint64_t a, uint64_t b)
{
    if (a == HDX_ABSENT || b == HDX_ABSENT)
        return a < b ? a : b;
    if (hdx_metrics[metric].combination == HDX_COMBINE_PEAK)
        return a > b ? a : b;
    return a + b < INT64_MAX ? a + b : INT64_MAX;
}

/* A solver's promise is a factor: its solutions are at most so many times the shortest. */
#define HDX_PROMISE_EXACT 1.0
#define HDX_PROMISE_LEGAL ((double)INFINITY)

/* The shortest that the optimum can be, if a solution of `moves` keeps the promise. The slack
 * covers the rounding of a factor such as 1.1. */
static inline uint32_t hdx_least_optimum(uint32_t moves, double promise)
{
    return promise == HDX_PROMISE_EXACT ? moves : (uint32_t)ceil(moves / promise * (1 - 1e-12));
}

/* What a solver's lower bounds are worth as evidence. A plain search prunes nothing, and is short
 * enough to be read and believed. Later values are the stronger. */
typedef enum {
    HDX_PROOF_NONE,
    HDX_PROOF_ASTAR, /* plain A* or IDA*, with a heuristic that ignores the body */
    HDX_PROOF_BFS,
    HDX_PROOF_CERTIFICATE, /* that the checker accepted; no solver's word is one */
    HDX_PROOF_COUNT,
} hdx_proof;

/* A solution that was shorter than any before it in its run. */
typedef struct {
    uint64_t ns; /* since the run began */
    uint32_t moves;
} hdx_improvement;

enum {
    HDX_MAX_IMPROVEMENTS = 256, /* past this, each takes the place of the last */
};

typedef struct {
    hdx_stop stop;
    int32_t answer; /* what it claims: moves, HDX_ANSWER_UNSOLVABLE or HDX_ANSWER_UNKNOWN */
    uint32_t lower; /* that it proved: 0 for none, HDX_INFINITE for no way out */
    uint32_t upper; /* the length of its best solution, or HDX_INFINITE where it showed none */
    /* Both texts are their maker's, and last until its next run. */
    const char *moves;  /* `upper` letters of UDLR */
    const char *reason; /* why it stopped, where there is more to say than `stop`; or NULL */
    /* Likewise its maker's. Only solvers that report them have any; the last is `upper`. */
    const hdx_improvement *improvements;
    uint32_t improvement_count;
    uint64_t metrics[HDX_METRIC_COUNT];
} hdx_record;

/* A record with no answer, bound or metric. */
static inline hdx_record hdx_record_of_stop(hdx_stop stop, const char *reason)
{
    return (hdx_record){.stop = stop,
                        .answer = HDX_ANSWER_UNKNOWN,
                        .upper = HDX_INFINITE,
                        .moves = "",
                        .reason = reason,
                        .metrics = {
#define METRIC(...) HDX_ABSENT,
#include "state/metrics.def"
#undef METRIC
                        }};
}

static inline bool hdx_stop_is_answer(hdx_stop stop)
{
    return stop <= HDX_STOP_UNSOLVABLE;
}

static inline bool hdx_stop_is_fault(hdx_stop stop)
{
    return stop >= HDX_STOP_CRASH;
}

static inline const char *hdx_record_reason(const hdx_record *record)
{
    return record->reason ? record->reason : hdx_stop_words(record->stop);
}

#endif

/* Runs two builds on the same instances until it knows whether the new one is slower.
 *
 * A sharp measure finds small changes by looking away from something: it clips outliers, takes off
 * start-up, or counts. So the plain totals are measured too, and a pass needs both. */
#ifndef BENCH_GATE_GATE_H
#define BENCH_GATE_GATE_H

#include "bench/gate/sequential.h"
#include "bench/gate/totals.h"
#include "bench/gate/workload.h"
#include "bench/records/results.h"
#include "bench/report/findings.h"
#include "bench/validate/validator.h"
#include "generators/support/random.h"

#define GATE_TIME_THRESHOLD 0.02
#define GATE_COUNT_THRESHOLD 0.01
#define GATE_WATCHED_SHARE (1.0 / 3) /* of the time */

typedef enum {
    GATE_TIME,
    GATE_INSTRUCTIONS,
    GATE_REPORTED, /* a count that the builds give themselves, such as nodes */
} gate_measure;

typedef struct {
    const char *name;
    gate_measure measure;
    hdx_metric reported;
} gate_metric;

/* "time", "instructions", "nodes", or a metric of the problem's own. */
bool gate_metric_named(const problem *p, const char *name, gate_metric *metric, hdx_error *error);

/* Of the last four, a later one overrules an earlier one. */
typedef enum {
    GATE_UNDECIDED,
    GATE_PASSED,
    GATE_FASTER, /* only where the rule goes both ways */
    GATE_REGRESSION,
    GATE_FAULT,
} gate_verdict;

/* What made a regression, or stood in the way of a pass. */
typedef enum {
    GROUND_METRIC,
    GROUND_TOTALS,       /* the plain totals of the blocks */
    GROUND_WHOLE_RUNS,   /* those of the whole set in one process */
    GROUND_WHOLE_COUNTS, /* instructions, with start-up */
    GROUND_CLOCK,        /* the test on time, where a count is incomplete */
    GROUND_LIMITS,       /* NEW hit a limit more often */
    GROUND_LOST,         /* NEW does not finish an instance */
    GROUND_UNREPEATED,   /* a count differs, and was not taken again */
    GROUND_UNSTEADY,     /* counts vary from run to run */
    GROUND_MEAN_COUNTS,  /* the reported counts of all the runs */
    GROUND_TOO_LITTLE,   /* a plug-in's work is lost among that of its host */
    GROUND_NOTHING,      /* no instance was finished by both */
    GROUND_UNCHECKED,    /* time ran out in the first pass */
} gate_ground;

/* Of one build. Valgrind loses a process's count at an exec, and repeats it in a forked child. */
typedef struct {
    size_t instances; /* 0 while it is not known */
    double whole;
    double idle; /* what starting and reading cost, or NAN */
    size_t lost_counts, repeated_counts;
} build_count;

typedef struct {
    gate_metric metric;
    sequential_rule rule;
    double clock_margin; /* beside counts: what the plain totals may grow by, or INFINITY */
    double seconds;
    /* A pass waits for so many pairs, lest it miss a stall, but no longer than so many seconds. */
    size_t watched_pairs;
    double watched_seconds;
    uint64_t seed;
    uint64_t order; /* gates with one seed draw other orders of runs, if this differs */
    hdx_limits limits;
    const char *spec;  /* or NULL */
    double promise;    /* of programs, or 0 */
    bool valgrind;     /* even where there are hardware counters */
    bool may_cut;      /* a picked workload, once it is costly enough */
    bool answers_only; /* nothing is measured */
    bool verdict_only; /* the slowest instances are not looked for */
    bool keeps_runs;   /* for gate_save() */
    FILE *timings;     /* gets each pair as CSV, or is NULL */
} gate_settings;

typedef struct {
    claim claims[SIDE_COUNT];
    uint32_t rounds[SIDE_COUNT];  /* that are kept */
    double least[SIDE_COUNT];     /* of its own measurements in the metric, or NAN */
    double count_sum[SIDE_COUNT]; /* of the counts that its runs reported */
    size_t counted_runs[SIDE_COUNT];
    bool unjudged;
    bool blamed[SIDE_COUNT];
    bool left_out;
} gate_instance;

/* Neighbouring instances that are timed together. */
typedef struct {
    size_t first;
    size_t count;
    size_t repeats;
    size_t processes; /* that each side starts for it */
    uint32_t round;   /* gives the seeds */
    pair_times times; /* of a recent pair */
    plain_totals totals;
    /* How much more it changed than most blocks did, as a ratio; and its chance to be drawn. */
    double excess[CLOCK_COUNT];
    double weight;
} gate_block;

enum {
    GATE_MOST_SLOWEST = 5,
    GATE_WATCHED_PAIRS = 150,
};

/* The caller sets the first four members, and zeroes the rest. */
typedef struct {
    gate_settings settings;
    workload *work;
    gate_side sides[SIDE_COUNT];
    build_count counts[SIDE_COUNT]; /* those that an earlier gate took need not be taken again */

    gate_verdict verdict;
    gate_ground ground;
    gate_clock ground_clock;
    estimate ratio;               /* NEW over OLD, in the metric */
    estimate clocks[CLOCK_COUNT]; /* by the test on time */
    double totals[SIDE_COUNT];    /* of the metric, over the instances that were compared */
    double taken_off[SIDE_COUNT]; /* seconds for each process, or instructions in all */
    plain_totals block_totals;    /* for once round the workload */
    gate_block whole;             /* the workload in one process; its count is 0 if none is run */
    size_t pairs;                 /* in the metric */
    size_t checked;               /* the instances before this one have been */
    size_t compared;
    size_t unfit;                  /* for a program's input */
    size_t unfinished[SIDE_COUNT]; /* instances that only this side does not finish */
    size_t limit_hits[SIDE_COUNT]; /* by runs that finished when they were made again */
    size_t batch;                  /* the most instances that one process may be given */
    bool at_fault[SIDE_COUNT];     /* a dispute is neither's */
    bool unusable[SIDE_COUNT];     /* gate_run() failed, as this side cannot be loaded or counted */
    size_t slowest[GATE_MOST_SLOWEST];
    size_t slowest_count;
    size_t measured_alone; /* the instances among which those are the slowest */
    const char *counter;   /* of instructions */
    double seconds;
    findings found;

    gate_instance *instances;
    gate_block *blocks;
    size_t block_count, block_capacity;
    run_store runs;
    size_t run_count;
    fault_record *faults;
    size_t fault_count, fault_capacity;
    double start_up; /* the lesser of the two, in seconds for each process */
    double started, restarted;
    validator judge;
    random_source *random;
    char *scratch;
    int hardware_counter; /* a descriptor, or -1 */
} gate;

/* False means bad input or a failure of the system or the checker, and no verdict on a build.
 * After an interrupt it is undecided. Call gate_free() in any case. */
bool gate_run(gate *g, hdx_error *error);
/* Saves the runs and faults as a results file. `command` is what the user typed. */
bool gate_save(const gate *g, recorder *output, const char *command, hdx_error *error);
void gate_free(gate *g);

/* The plain totals that are nearest to a user's own run. */
static inline plain_totals gate_plain_totals(const gate *g)
{
    plain_totals whole = {0};
    totals_add_mean(&whole, &g->whole.totals, 1);
    return whole.pairs > 0 && g->ground != GROUND_TOTALS ? whole : g->block_totals;
}

/* NEW over OLD, by each instance's mean over all the runs that reported a count; or NAN. */
double gate_mean_count_ratio(const gate *g);

/* With nothing taken off, or NAN. */
static inline double gate_whole_count(const gate *g, side_id id)
{
    return g->totals[id] + g->taken_off[id];
}

static inline bool gate_count_is_incomplete(const gate *g)
{
    return g->counts[SIDE_NEW].lost_counts + g->counts[SIDE_NEW].repeated_counts > 0;
}

/* Of the test on time. Where that stands in for such a count, less than usual is slow to show. */
static inline double gate_timed_threshold(const gate *g)
{
    return fmax(g->settings.rule.threshold,
                g->settings.metric.measure == GATE_TIME ? 0 : GATE_TIME_THRESHOLD);
}

#endif

/* A tuning in memory: the settings that were tried, and their runs. docs/tuning.md has the method.
 *
 * A sample is an instance with a seed. Settings are compared on the same samples. Every decision
 * follows from the seed and the results of runs, so a tuning resumes by replaying its journal. */
#ifndef BENCH_TUNE_TUNING_H
#define BENCH_TUNE_TUNING_H

#include "bench/schedule/pool.h"
#include "bench/schedule/progress.h"
#include "bench/tune/journal.h"
#include "bench/tune/space.h"
#include "bench/validate/validator.h"

#define NO_SETTING SIZE_MAX

enum {
    DEFAULT_SETTING = 0,
};

typedef struct {
    const char *metric_name; /* as the user would give it */
    hdx_metric metric;
    bool by_solutions;           /* their cost is minimised, and `metric` is not used */
    double least_quality;        /* or 0 */
    uint64_t most_runs;          /* of the search; UINT64_MAX for no limit */
    double most_seconds;         /* likewise, INFINITY */
    double test_share;           /* of the instances, where no test set is given */
    size_t first_given_for_test; /* the instances from this one on are a test set; or SIZE_MAX */
    bool rounds_given;
} tuning_request;

typedef struct {
    point point;
    solver_config config; /* its label is "a=1,b=2" */
    hdx_proof proof;
    uint32_t *runs; /* for each sample, an index plus 1, or 0 */
    size_t sample_count, capacity;
    fault_record fault; /* its first, which bars it from winning; `reason` is NULL without one */
    uint32_t fault_round;
} setting;

typedef struct {
    uint32_t setting, instance, round;
    uint32_t previous; /* on the same instance, as an index plus 1, or 0 */
    bool in_test;
    bool cut;     /* it was stopped once it could not win */
    double value; /* what is minimised; its limit, if it was cut; or NAN */
    double answer, lower, upper;
    double solution; /* the cost of the one that it ended with */
} tuning_run;

typedef struct {
    /* Given. */
    tuning_request request;
    const space *space;
    experiment *base; /* the settings, instances and evidence; the default is its one solver */
    const solver_list *places; /* the pool's: copies of the default, for variants to stand in */
    const pool *pool;
    journal *journal;
    const char *program; /* how commands name holedox */

    uint32_t *training, *test; /* instances, no two of them equal unless there is only one */
    size_t training_count, test_count, copies;
    size_t most_samples;
    size_t sample_count; /* that some setting has run */

    setting *settings;
    size_t setting_count, setting_capacity;
    size_t fault_count;
    size_t leader; /* the best so far, or NO_SETTING */
    tuning_run *runs;
    size_t run_count, run_capacity;
    size_t search_runs, cut_runs, finished_runs;
    uint32_t *last_runs; /* for each instance, as an index plus 1, or 0 */
    double least_value, most_value;
    double elapsed; /* seconds, at the end of the latest run of the search */

    /* Private. */
    random_source *random;
    validator validator;
    progress_bar bar;
    uint64_t tenths_shown;
    double clock_start; /* NAN until this process makes a run */
    size_t *warm;       /* for each job and place, the setting whose worker is there, plus 1 */
} tuning;

/* Fills in a setting for its point, after the list's first solver. Free its label and text even
 * after a failure. */
bool setting_configure(setting *made, const space *s, const solver_list *all, hdx_error *error);

/* Splits the instances, and adds the default. Free it even after a failure. */
bool tuning_start(tuning *t, hdx_error *error);
void tuning_free(tuning *t);
/* In split.c. */
bool tuning_split(tuning *t, hdx_error *error);

size_t tuning_find(const tuning *t, const point *at);
/* Finds the setting, or adds it. */
bool tuning_add(tuning *t, const point *at, size_t *index, hdx_error *error);

/* NULL if it has not been made. */
static inline const tuning_run *tuning_run_of(const tuning *t, size_t index, size_t sample)
{
    const setting *s = &t->settings[index];
    return sample < s->sample_count && s->runs[sample] ? &t->runs[s->runs[sample] - 1] : NULL;
}

size_t tuning_count_runs(const tuning *t, size_t index);
/* The settings that have run. */
size_t tuning_count_tried(const tuning *t);

static inline bool tuning_is_sound(const tuning *t, size_t index)
{
    return !t->settings[index].fault.reason;
}

bool tuning_is_timed(const tuning *t);
/* Whether another seed may give another result. */
bool tuning_is_randomised(const tuning *t);

/* With only one instance, the test can have nothing new but its seeds. */
static inline bool tuning_has_one_instance(const tuning *t)
{
    return t->training[0] == t->test[0];
}

static inline uint32_t tuning_seed(const tuning *t, uint32_t instance, uint32_t round, bool in_test)
{
    return experiment_run_seed(t->base, instance, round | (uint32_t)in_test << 31);
}

/* Its value, or a penalty that is more than any value. */
double tuning_cost(const tuning *t, const tuning_run *run);

/* Against the best solution of any run; NAN where there is none, or the run was cut. */
double tuning_run_quality(const tuning *t, const tuning_run *run);

/* Over a setting's runs in the search. Without any it is 1. */
typedef struct {
    double mean, standard_error;
} mean_quality;

mean_quality tuning_quality(const tuning *t, size_t index);
/* It has no fault, and reaches the least quality with a standard error to spare. */
bool tuning_may_win(const tuning *t, size_t index);

/* The share of the budget that is used, and the runs that the whole should allow. */
double tuning_spent(const tuning *t);
double tuning_expected_runs(const tuning *t);

#endif

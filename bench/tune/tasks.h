/* Making a tuning's runs, or replaying them, and judging their answers. */
#ifndef BENCH_TUNE_TASKS_H
#define BENCH_TUNE_TASKS_H

#include "bench/tune/tuning.h"

/* One run that is wanted. */
typedef struct {
    size_t setting;
    uint32_t instance, round;
    bool in_test;
    size_t sample;   /* in the search */
    bool may_be_cut; /* by the batch's pace */
    double spent;    /* by its setting, earlier in the race */
    /* Set once it is made. The record's texts are the line's. */
    json_t *line;
    run_record record;
} task;

/* The costs of the setting to beat: in the race so far with this sample, and on it alone. */
typedef struct {
    double total, last;
    double slack; /* the factor by which a run must exceed both, to be cut */
} pace;

#define NO_PACE ((pace){INFINITY, INFINITY, 1})

/* A time, or the nodes of a solver in a worker, can be stopped at a limit. */
bool tasks_can_be_cut(const tuning *t);
double pace_limit(const tuning *t, pace to_beat, double spent);

task task_on_sample(const tuning *t, size_t index, size_t sample);
/* Makes as many as the budget allows; those of the test are outside it. The order in which they end
 * has no effect. Fails after an interrupt. Release the tasks even after a failure. */
bool tasks_run(tuning *t, task *tasks, size_t count, pace to_beat, hdx_error *error);
void tasks_release(task *tasks, size_t count);
/* Runs each setting on each sample, where that is missing or was cut. */
bool tasks_complete(tuning *t, const size_t *settings, size_t setting_count, const size_t *samples,
                    size_t sample_count, hdx_error *error);
/* Ends the workers, so that the next runs get fresh ones. */
bool tasks_refresh(tuning *t, hdx_error *error);

/* In jobs.c. Gives a line to each task that has none, unless time runs out. */
bool jobs_run(tuning *t, task *tasks, size_t count, pace to_beat, hdx_error *error);
/* The members that name a task's line. */
json_t *task_identity(const tuning *t, const task *wanted);
/* By what is minimised; NAN for a run that has no such figure. */
double value_of_run(const tuning *t, const run_result *made);
void tuning_show_progress(tuning *t, const task *latest);

/* In faults.c. Keeps the first fault of a run's setting. */
bool tuning_blame(tuning *t, const tuning_run *run, fault_kind kind, const char *reason,
                  hdx_error *error);
/* Validates all the runs on an instance. If `wants_default` is not NULL, it is set where a run of
 * the default would help, and disputes are then left for the next call. */
bool tuning_validate(tuning *t, uint32_t instance, bool *wants_default, hdx_error *error);

#endif

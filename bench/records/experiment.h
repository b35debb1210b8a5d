/* A benchmark in memory: its settings, solvers, instances and runs. Every summary and view is
 * computed from this, and a results file holds all of it.
 *
 * Start from {.settings = ...}; set the problem, then add the solvers, the instances, and runs and
 * faults. Members may be read freely. Text is copied, and made valid UTF-8 as it will be in the
 * file. */
#ifndef BENCH_RECORDS_EXPERIMENT_H
#define BENCH_RECORDS_EXPERIMENT_H

#include "bench/problem/problem.h"
#include "bench/records/provenance.h"
#include "bench/records/run_store.h"
#include "bench/records/settings.h"
#include "bench/records/trial_store.h"
#include "support/names.h"

enum {
    EXPERIMENT_MAX_SOLVERS = 256,
};

/* Of `count` shards, number `index`, from 1, has each instance whose position in the whole set is
 * index - 1 modulo count. */
typedef struct {
    uint32_t index;
    uint32_t count;
} shard_id;

#define WHOLE_EXPERIMENT ((shard_id){1, 1})

typedef struct {
    const char *name;       /* its label; no two are the same */
    const char *spec;       /* a solver's spec, or an external one's command */
    const char *parameters; /* that were filled into the command, as "a=1,b=2"; or NULL */
    bool external;
    /* 0: timed inside a worker. 1: a process for each instance, whose start-up is in the time.
     * More: at most so many instances to a process, each given an equal share of its time. */
    uint32_t batch;
    double promise;  /* as hdx_solver_promise() gives it; 0 is taken for exact */
    bool randomised; /* its rounds are samples, so a limit in one does not end the others */
    /* 0 for a solver of the first benchmark, or the number of the extension that added it. Times
     * are paired only within one. */
    uint32_t extension;
    /* These follow from the spec. */
    bool built_in; /* all of its code is ours */
    hdx_proof proof;
} solver_record;

/* Solvers that were added later, and the control that was run again beside them. */
typedef struct {
    uint32_t control;        /* a solver of the first benchmark */
    uint32_t instances;      /* in the sample that it finished both times */
    double ratio, low, high; /* its time now over its time then, with a 95% interval; or NAN */
    bool comparable;         /* the interval lies within the least effect of 1 */
} extension_record;

#define NO_CONTROL_RECORD ((extension_record){.ratio = NAN, .low = NAN, .high = NAN})

typedef struct {
    experiment_settings settings;
    const problem *problem;
    shard_id shard;
    uint64_t set_size; /* of the whole set of instances, before sharding */
    hdx_digest set_digest;
    uint32_t left_out; /* instances kept out of that set, as no program could be given them */
    uint32_t merged;   /* the number of shards that it was joined from, or 0 */
    /* Every run is made and cross-checked. Otherwise it was interrupted, or is going on. */
    bool finished;

    provenance *sessions; /* one for each start, resumption and merged shard */
    size_t session_count;
    solver_record *solvers; /* the first is the baseline */
    size_t solver_count;
    extension_record *extensions; /* malloc'ed; number k is at k - 1 */
    size_t extension_count;
    size_t instance_count;
    /* malloc'ed where it is a selection from another: each instance's place in the whole set. */
    uint64_t *positions;
    evidence *evidence; /* for each instance */
    size_t run_count;
    fault_record *faults;
    size_t fault_count;

    /* Private. */
    trial_store trials;
    size_t controls_noted;
    instance_store *store;
    run_store run_store;
    size_t session_capacity, solver_capacity, fault_capacity, evidence_capacity;
} experiment;

bool experiment_set_problem(experiment *e, const problem *p, hdx_error *error);
bool experiment_add_session(experiment *e, const provenance *session, hdx_error *error);
/* A solver of a new extension starts it, with no control yet. */
bool experiment_add_solver(experiment *e, const solver_record *solver, hdx_error *error);
/* Copies the shard's next instance. */
bool experiment_add_instance(experiment *e, const instance_data *instance, hdx_error *error);
/* Counts those that were read straight into `e->store`. */
bool experiment_note_stored(experiment *e, hdx_error *error);
/* Counts the next instance of the whole set, and copies it if it belongs to `e->shard`. */
bool experiment_offer_instance(experiment *e, const instance_data *instance, hdx_error *error);

/* Each trial's rounds must come in order. Its solution must have been checked. */
bool experiment_add_run(experiment *e, const run_record *run, hdx_error *error);
/* A second fault of one kind in one trial is dropped. */
bool experiment_add_fault(experiment *e, const fault_record *fault, hdx_error *error);
/* Frees the solutions and keeps their costs, once they are checked and saved. */
void experiment_drop_solutions(experiment *e);
/* Saves memory where another experiment has the same instances. `e` can then be read only while
 * that one lives, and neither takes more instances. */
void experiment_share_instances(experiment *e, const experiment *other);
void experiment_free(experiment *e);

/* It lasts as long as the buffer. */
static inline const instance_data *experiment_instance(const experiment *e, size_t instance,
                                                       instance_buffer *buffer)
{
    return e->problem->type->format->at(e->store, instance, buffer);
}

static inline instance_facts experiment_facts(const experiment *e, size_t instance)
{
    return e->problem->type->format->facts(e->store, instance);
}

static inline hdx_digest experiment_digest(const experiment *e, size_t instance)
{
    return e->problem->type->format->digest_at(e->store, instance);
}

static inline attribute_info experiment_attribute(const experiment *e, size_t which)
{
    return e->problem->type->format->attribute_at(e->store, which);
}

#define NO_ATTRIBUTE SIZE_MAX

size_t experiment_find_attribute(const experiment *e, const char *name);
/* Accepts NO_ATTRIBUTE. */
attribute_value experiment_value(const experiment *e, size_t instance, size_t which);
/* How a generator made it, as the text of a JSON object; or NULL. */
const char *experiment_origin(const experiment *e, size_t instance, instance_buffer *buffer);

/* In the order in which they were made; see experiment_run_outcome(). */
run_record experiment_run(const experiment *e, size_t index);

/* Runs are made in a shuffled order, so a reader that goes by instance mostly waits for memory. It
 * can name a run that it wants `soon`, and one that it will name as that `later`. */
static inline void experiment_prefetch_runs(const experiment *e, size_t soon, size_t later)
{
    prefetch(&e->run_store.runs.starts[later]);
    prefetch(packed_at(&e->run_store.runs, soon));
    prefetch(packed_at(&e->run_store.runs, soon) + USUAL_RUN_BYTES);
}

/* As it is now: a later run or fault does not change what this points to. */
static inline const trial *experiment_trial(const experiment *e, size_t instance, size_t solver)
{
    return trial_state(&e->trials, e->trials.slots[instance * e->solver_count + solver].state);
}

/* The trial's last run, as an index plus 1; or 0. Each run names the one before. */
static inline uint32_t experiment_last_run(const experiment *e, size_t instance, size_t solver)
{
    return e->trials.slots[instance * e->solver_count + solver].last_run;
}

/* For one who will soon add a run of the instance, which may be out of range. */
static inline void experiment_prefetch_instance(const experiment *e, size_t instance)
{
    if (instance >= e->instance_count)
        return;
    prefetch(&e->trials.slots[instance * e->solver_count]);
    prefetch(&e->evidence[instance]);
}

void trial_add(trial *t, const run_result *made);

static inline bool trial_started(const trial *t)
{
    return t->rounds > 0 || t->outcome >= RUN_CRASH;
}

static inline bool trial_finished(const trial *t)
{
    return t->rounds > 0 && run_finished(t->outcome);
}

/* Whether a solver is at fault for ending so. In imported runs a crash is a result, like a timeout.
 */
static inline bool outcome_is_fault(const experiment *e, run_outcome outcome)
{
    return outcome == RUN_WRONG || (outcome == RUN_CRASH && !e->problem->imported);
}

/* A fault ends a trial. So does a limit, unless another seed may do better. */
static inline bool trial_goes_on(const trial *t)
{
    return t->randomised ? t->outcome < (t->imported ? RUN_WRONG : RUN_CRASH)
                         : run_finished(t->outcome);
}

/* False if it is recorded already, or if the trial has ended. */
bool experiment_needs_run(const experiment *e, size_t instance, size_t solver, uint32_t round);
bool experiment_checker_failed(const experiment *e);
uint64_t experiment_missing_runs(const experiment *e);
/* A run's outcome with what was found later: RUN_WRONG for each run of a wrong trial. */
run_outcome experiment_run_outcome(const experiment *e, const run_record *run);
/* For hdx_names_find(). */
hdx_names experiment_solver_names(const experiment *e);

/* The instance's position in the whole set, from 0. */
static inline uint64_t experiment_position(const experiment *e, size_t instance)
{
    if (e->positions)
        return e->positions[instance];
    return (uint64_t)instance * e->shard.count + e->shard.index - 1;
}

static inline uint32_t experiment_run_seed(const experiment *e, size_t instance, uint32_t round)
{
    return run_seed(e->settings.seed, experiment_position(e, instance), round);
}

/* How many of the set's instances belong to the shard. */
uint64_t experiment_share(const experiment *e);

/* Its id, or else "#" and its position from 1. */
const char *experiment_instance_name(const experiment *e, size_t instance,
                                     instance_name_buffer *buffer);

bool settings_same(const experiment_settings *a, const experiment_settings *b, hdx_error *why);
/* Whether the settings, solvers and whole sets of instances are the same, whatever the shards.
 * `why` names the first difference: "the seed is 3, not 4", with a's value first. */
bool experiment_same(const experiment *a, const experiment *b, hdx_error *why);
/* The code of the last session that ran the solver; empty if none recorded it. */
const code_list *experiment_code(const experiment *e, const char *solver);
/* Whether each solver of `later` has the code that it last had in `earlier`. */
bool experiment_same_code(const experiment *earlier, const experiment *later, hdx_error *why);
/* False if a solver's runs come from two builds, as --mix-builds allows. */
bool experiment_has_one_build(const experiment *e, hdx_error *why);
/* The absolute path of each plug-in that its solvers were last run with, and NULL past the last. */
const char *experiment_plugin(const experiment *e, size_t index);

/* Copies all of `earlier` into `e`, which has only solvers: those of `earlier`, and then more. */
bool experiment_inherit(experiment *e, const experiment *earlier, hdx_error *error);
/* An extension that is made in several sessions or shards keeps the worst of their controls. */
bool experiment_note_control(experiment *e, size_t extension, const extension_record *control,
                             hdx_error *error);
/* Joins loaded shards 1 to `count` of one experiment, given in that order. It empties them as it
 * goes, and they must still be freed. */
bool experiment_join(experiment *joined, experiment *shards, size_t count, hdx_error *error);

#endif

/* Finds the commits of a range at which a program got slower, faster, wrong, or right again. */
#ifndef BENCH_HISTORY_HISTORY_H
#define BENCH_HISTORY_HISTORY_H

#include "bench/gate/gate.h"
#include "bench/gate/repository.h"

#define NO_COMMIT SIZE_MAX

typedef enum {
    COMMIT_PENDING,
    COMMIT_OK,
    COMMIT_SKIPPED, /* its build is the same as that of the commit before, which is sound */
    COMMIT_FAULT,
    COMMIT_UNBUILT,
    COMMIT_STATUS_COUNT,
} commit_status;

typedef enum {
    CHANGE_NONE,
    CHANGE_SLOWER,
    CHANGE_FASTER,
    CHANGE_UNDECIDED,
    CHANGE_BROKEN,
    CHANGE_MENDED,
    CHANGE_KIND_COUNT,
} change_kind;

extern const char *const commit_status_names[COMMIT_STATUS_COUNT + 1];
extern const char *const change_kind_names[CHANGE_KIND_COUNT + 1];

/* A sound commit against an earlier one. */
typedef struct {
    change_kind kind;
    estimate ratio; /* NAN where one of them does not finish an instance */
    size_t since;
} commit_step;

typedef struct {
    commit_hash hash;
    const char *subject;
    commit_status status;
    char *reason;      /* for a fault, a failed build or a step without a size; or NULL */
    commit_step step;  /* from the last sound commit; it has a ratio even if it is no change */
    commit_step drift; /* from the last change, where no step accounts for that */
    double seconds;    /* that a comparison was allowed */
    double ratio;      /* over the first sound commit, or NAN */
} history_commit;

/* The caller sets the first four members, and zeroes the rest. */
typedef struct {
    gate_settings settings;
    workload *work;
    build_recipe recipe;
    const char *output; /* or NULL */

    history_commit *commits; /* oldest first */
    size_t count;
    size_t reused;   /* from the output */
    size_t left_out; /* the most instances that a comparison could not use */
    double seconds, build_seconds;

    char *log;      /* of git, which holds the subjects */
    json_t *header; /* the output's first line */
    json_t *saved;  /* its other lines, by commit, with those of other ranges */
    repository repository;
} history;

/* Lists the commits. Call history_free() even after a failure. */
bool history_open(history *h, const char *older, const char *newer, hdx_error *error);
/* Shows progress on standard error. After an interrupt, the last commits are still pending. */
bool history_run(history *h, hdx_error *error);
void history_free(history *h);

static inline bool commit_is_sound(const history_commit *commit)
{
    return commit->status == COMMIT_OK || commit->status == COMMIT_SKIPPED;
}

static inline commit_hash short_hash(const char *hash)
{
    commit_hash made;
    (void)snprintf(made.text, sizeof made.text, "%.10s", hash);
    return made;
}

/* The last sound commit before that one, or NO_COMMIT. */
size_t history_previous(const history *h, size_t index);

typedef struct {
    commit_step step;
    size_t commit;
    bool gradual;
} history_change;

/* Starts as {0}. */
typedef struct {
    history_change *items;
    size_t count, capacity;
} change_list;

/* In changes.c. Oldest first, with the undecided steps. Free the items. */
bool history_changes(const history *h, change_list *changes, hdx_error *error);
/* GATE_FAULT if a commit broke an answer, else GATE_REGRESSION if one is slower, and so on. */
gate_verdict history_verdict(const history *h, const change_list *changes);

/* In store.c. Reads the output, if there is one, and refuses it if it has other settings. */
bool history_load(history *h, hdx_error *error);
/* Fills in the commit from the output, if what that says of it holds in this range. */
bool history_recall(history *h, size_t index, bool *found, hdx_error *error);
/* Adds the commit to the output. */
bool history_store(history *h, size_t index, hdx_error *error);

#endif

/* The inside of history_run(). */
#ifndef BENCH_HISTORY_WALKER_H
#define BENCH_HISTORY_WALKER_H

#include "bench/history/footprint.h"
#include "bench/history/history.h"
#include "bench/schedule/progress.h"

/* Of one commit. Commits with the same build share that of the first, its `holder`. */
typedef struct {
    build_copy copy;
    footprint files;
    bool has_run;
    build_count count;
    size_t holder;
} commit_build;

typedef struct {
    history *h;
    commit_build *builds;
    size_t last_built; /* the last commit that was built in this run, or NO_COMMIT */
    uint64_t comparisons;
    bool has_shown_log;
    progress_bar bar;
} walker;

typedef struct {
    commit_step step;
    size_t faulty; /* the commit that is at fault, or NO_COMMIT */
    hdx_error words;
} comparison_result;

static inline commit_build *build_of(const walker *w, size_t index)
{
    return &w->builds[w->builds[index].holder];
}

/* In steps.c. Both fail after an interrupt. This checks the answers of a commit with no other. */
bool check_alone(walker *w, size_t index, comparison_result *result, hdx_error *error);
/* Sets the commit's step and drift, unless `result` names a faulty commit. */
bool measure_step(walker *w, size_t anchor, size_t previous, size_t index,
                  comparison_result *result, hdx_error *error);

#endif

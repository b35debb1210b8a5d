#include "bench/gate/print.h"
#include "bench/history/views.h"
#include "bench/report/json_values.h"

static json_t *commits_json(const history *h)
{
    json_t *array = json_array();
    for (const history_commit *commit = h->commits; commit < h->commits + h->count; commit++) {
        const commit_status status =
            commit->status == COMMIT_PENDING ? COMMIT_SKIPPED : commit->status;
        array =
            appended(array, json_pack("{ss so ss so so}", "commit", commit->hash.text, "subject",
                                      text(commit->subject), "status", commit_status_names[status],
                                      "ratio", real(commit->ratio), "reason",
                                      commit->reason ? text(commit->reason) : json_null()));
    }
    return array;
}

/* Only a change that is laid on one commit is among "changes". */
typedef enum {
    LIST_CHANGES,
    LIST_GRADUAL,
    LIST_UNDECIDED,
} change_group;

static change_group group_of(const history_change *change)
{
    return change->gradual                         ? LIST_GRADUAL
           : change->step.kind == CHANGE_UNDECIDED ? LIST_UNDECIDED
                                                   : LIST_CHANGES;
}

static json_t *changes_json(const history_view *view, change_group group)
{
    const history_commit *commits = view->history->commits;
    json_t *array = json_array();
    for (size_t i = 0; i < view->changes.count; i++) {
        const history_change *change = &view->changes.items[i];
        const commit_step *step = &change->step;
        if (group_of(change) != group)
            continue;
        // clang-format off
        array = appended(array, json_pack("{ss so ss so so so ss}",
            "commit", commits[change->commit].hash.text,
            "subject", text(commits[change->commit].subject),
            "kind", change_kind_names[step->kind],
            "ratio", real(step->ratio.value),
            "ci_low", real(step->ratio.low),
            "ci_high", real(step->ratio.high),
            "since", commits[step->since].hash.text));
        // clang-format on
    }
    return array;
}

bool print_history_json(FILE *out, const history_view *view, hdx_error *error)
{
    const history *h = view->history;
    // clang-format off
    json_t *object = json_pack("{so so sf so so so so so so sf sf so so}",
        "conclusion", text(view->conclusion.message),
        "metric", text(h->settings.metric.name),
        "threshold_percent", 100 * h->settings.rule.threshold,
        "commits", commits_json(h),
        "changes", changes_json(view, LIST_CHANGES),
        "gradual", changes_json(view, LIST_GRADUAL),
        "undecided", changes_json(view, LIST_UNDECIDED),
        "puzzles", whole(h->work->count),
        "reused", whole(h->reused),
        "seconds", h->seconds,
        "build_seconds", h->build_seconds,
        "failures", sentences_json(&view->notes, FINDING_FAULT),
        "notes", sentences_json(&view->notes, FINDING_NOTE));
    // clang-format on
    return print_json_object(out, object, error);
}

/* The walk along the commits: building each, and keeping the builds that the next one needs. */
#include "bench/history/history.h"

#include <string.h>

#include "bench/history/walker.h"
#include "bench/support/clock.h"
#include "bench/support/interrupt.h"
#include "support/array.h"

size_t history_previous(const history *h, size_t index)
{
    while (index-- > 0)
        if (commit_is_sound(&h->commits[index]))
            return index;
    return NO_COMMIT;
}

static size_t anchor_before(const history *h, size_t index)
{
    size_t anchor = NO_COMMIT;
    while (index-- > 0) {
        const history_commit *commit = &h->commits[index];
        anchor = commit_is_sound(commit) ? index : anchor;
        if (anchor != NO_COMMIT && (commit->step.kind || commit->drift.kind))
            break;
    }
    return anchor;
}

static build_result build(walker *w, size_t index, hdx_error *error)
{
    history *h = w->h;
    const char *hash = h->commits[index].hash.text;
    commit_build *made = &w->builds[index];
    *made = (commit_build){.holder = index};
    const double start = now_seconds();
    const build_result result =
        build_revision(&h->repository, hash, h->recipe, short_hash(hash).text, &made->copy, error);
    h->build_seconds += now_seconds() - start;
    return result;
}

/* A commit from an earlier run has no build yet. */
static bool revive(walker *w, size_t index, comparison_result *result, hdx_error *error)
{
    if (result->faulty != NO_COMMIT || build_of(w, index)->copy.root)
        return true;
    commit_build *made = &w->builds[index];
    return build(w, index, error) == BUILD_DONE &&
           footprint_start(&made->files, made->copy.root, error) &&
           check_alone(w, index, result, error);
}

static bool set_reason(history_commit *commit, const char *reason, hdx_error *error)
{
    free(commit->reason);
    return (commit->reason = strdup(reason)) || HDX_FAIL_MEMORY(error);
}

/* A fault that is rare may show only in a later comparison. It is then that of every commit with
 * the build. */
static bool convict(walker *w, const comparison_result *result, size_t end, hdx_error *error)
{
    const size_t holder = w->builds[result->faulty].holder;
    /* A later commit may mend it by adding a file. */
    w->builds[holder].files.needs_names = true;
    for (size_t i = holder; i <= end; i++) {
        if (w->builds[i].holder != holder)
            continue;
        w->h->commits[i].status = COMMIT_FAULT;
        if (!set_reason(&w->h->commits[i], result->words.message, error) ||
            !history_store(w->h, i, error))
            return false;
    }
    return true;
}

static bool take_if_same(walker *w, size_t other, size_t index, bool *same, hdx_error *error)
{
    history_commit *commit = &w->h->commits[index];
    if (*same || other == NO_COMMIT)
        return true;
    if (!footprint_matches(&build_of(w, other)->files, w->builds[index].copy.root, same, error))
        return false;
    if (!*same)
        return true;
    build_remove(&w->builds[index].copy);
    w->builds[index].holder = w->builds[other].holder;
    const history_commit *twin = &w->h->commits[other];
    if (twin->status == COMMIT_FAULT) {
        commit->status = COMMIT_FAULT;
        return set_reason(commit, twin->reason, error);
    }
    commit->status =
        w->last_built == NO_COMMIT || other == w->last_built ? COMMIT_SKIPPED : COMMIT_OK;
    commit->step = (commit_step){CHANGE_NONE, {1, NAN, NAN}, other};
    return true;
}

/* Leaves the commit pending if it was an earlier one that turned out to be at fault. */
static bool judge(walker *w, size_t index, hdx_error *error)
{
    history *h = w->h;
    history_commit *commit = &h->commits[index];
    commit_build *made = &w->builds[index];
    const size_t previous = history_previous(h, index), anchor = anchor_before(h, index);
    const bool after_fault =
        w->last_built != NO_COMMIT && h->commits[w->last_built].status == COMMIT_FAULT;
    comparison_result result = {.faulty = NO_COMMIT};
    bool same = false;
    if (previous != NO_COMMIT && !revive(w, previous, &result, error))
        return false;
    if (result.faulty != NO_COMMIT)
        return convict(w, &result, index, error);
    if (!take_if_same(w, previous, index, &same, error) ||
        !take_if_same(w, after_fault ? w->last_built : NO_COMMIT, index, &same, error))
        return false;
    if (same)
        return true;
    if (!made->has_run && !footprint_start(&made->files, made->copy.root, error))
        return false;
    if (previous == NO_COMMIT ? !check_alone(w, index, &result, error)
                              : !revive(w, anchor, &result, error) ||
                                    (result.faulty == NO_COMMIT &&
                                     !measure_step(w, anchor, previous, index, &result, error)))
        return false;
    if (result.faulty != NO_COMMIT) {
        commit->step = (commit_step){.since = NO_COMMIT};
        return convict(w, &result, index, error);
    }
    commit->status = COMMIT_OK;
    const bool needs_words = commit->step.kind == CHANGE_UNDECIDED ||
                             (commit->step.kind && !isfinite(commit->step.ratio.value));
    return !needs_words || set_reason(commit, result.words.message, error);
}

static void release(commit_build *held)
{
    build_remove(&held->copy);
    footprint_free(&held->files);
}

/* At most three builds are kept for the next commit. */
static void release_unneeded(walker *w, size_t index)
{
    const size_t needed[] = {history_previous(w->h, index + 1), anchor_before(w->h, index + 1),
                             w->last_built};
    for (size_t i = 0; i <= index; i++) {
        bool is_needed = false;
        for (size_t k = 0; k < HDX_COUNT_OF(needed); k++)
            is_needed |= needed[k] != NO_COMMIT && w->builds[needed[k]].holder == i;
        if (!is_needed && w->builds[i].copy.root)
            release(&w->builds[i]);
    }
}

static bool visit(walker *w, size_t index, hdx_error *error)
{
    history *h = w->h;
    history_commit *commit = &h->commits[index];
    hdx_error line;
    HDX_FAIL(&line, "[%zu/%zu] %s %s", index + 1, h->count, short_hash(commit->hash.text).text,
             commit->subject);
    progress_say(&w->bar, line.message);
    commit->seconds = h->settings.seconds;
    const build_result result = build(w, index, error);
    if (result == BUILD_FAILED)
        return false;
    if (result == BUILD_BROKEN) {
        commit->status = COMMIT_UNBUILT;
        if (!set_reason(commit, error->message, error))
            return false;
        /* Until something builds, the command is the likelier cause. */
        if (!w->has_shown_log && w->builds[index].copy.log &&
            history_previous(h, index) == NO_COMMIT) {
            w->has_shown_log = true;
            progress_erase(&w->bar);
            (void)fputs(w->builds[index].copy.log, stderr);
        }
    }
    while (commit->status == COMMIT_PENDING)
        if (!judge(w, index, error))
            return false;
    w->last_built = result == BUILD_DONE ? index : w->last_built;
    release_unneeded(w, index);
    return history_store(h, index, error);
}

static bool check_some_built(const walker *w, hdx_error *error)
{
    for (size_t i = 0; i < w->h->count; i++)
        if (w->h->commits[i].status != COMMIT_UNBUILT)
            return true;
    return HDX_FAIL(error, "no commit of the range can be built: %.900s", w->h->commits->reason);
}

static void find_ratios(history *h)
{
    for (size_t i = 0, previous = NO_COMMIT; i < h->count; i++) {
        history_commit *commit = &h->commits[i];
        if (!commit_is_sound(commit))
            continue;
        if (previous == NO_COMMIT)
            commit->step.kind = commit->drift.kind = CHANGE_NONE;
        commit->ratio =
            previous == NO_COMMIT ? 1 : h->commits[previous].ratio * commit->step.ratio.value;
        previous = i;
    }
}

bool history_run(history *h, hdx_error *error)
{
    const double start = now_seconds();
    walker w = {h, calloc(h->count, sizeof *w.builds), NO_COMMIT, .bar = progress_start()};
    bool ok = w.builds || HDX_FAIL_MEMORY(error);
    for (size_t i = 0; ok && i < h->count; i++) {
        bool known = false;
        w.builds[i].holder = i;
        ok = history_recall(h, i, &known, error) && (known || visit(&w, i, error));
        h->reused += known;
    }
    progress_erase(&w.bar);
    for (size_t i = 0; w.builds && i < h->count; i++)
        release(&w.builds[i]);
    free(w.builds);
    find_ratios(h);
    h->seconds = now_seconds() - start;
    return ok ? check_some_built(&w, error) : interrupt_signal() != 0;
}

bool history_open(history *h, const char *older, const char *newer, hdx_error *error)
{
    gate_settings *settings = &h->settings;
    settings->rule.both_ways = settings->verdict_only = true;
    settings->clock_margin = INFINITY;
    settings->watched_pairs = GATE_WATCHED_PAIRS;
    settings->watched_seconds = GATE_WATCHED_SHARE * settings->seconds;
    if (!repository_open(&h->repository, error) || !(h->log = repository_line(older, newer, error)))
        return false;
    size_t capacity = 0;
    for (char *rest = h->log, *line; (line = strsep(&rest, "\n")) && *line;) {
        if (!HDX_RESERVE(h->commits, capacity, h->count + 1, error))
            return false;
        history_commit *commit = &h->commits[h->count++];
        const char *hash = strsep(&line, " ");
        *commit = (history_commit){.subject = line ? line : "",
                                   .step.since = NO_COMMIT,
                                   .drift.since = NO_COMMIT,
                                   .ratio = NAN};
        (void)snprintf(commit->hash.text, sizeof commit->hash.text, "%s", hash);
    }
    return history_load(h, error);
}

void history_free(history *h)
{
    for (size_t i = 0; i < h->count; i++)
        free(h->commits[i].reason);
    free(h->commits);
    free(h->log);
    json_decref(h->header);
    json_decref(h->saved);
    repository_close(&h->repository);
}

/* The changes that the commits' statuses and steps amount to. */
#include "bench/history/history.h"
#include "support/array.h"

const char *const commit_status_names[] = {"pending", "ok", "skipped", "fault", "unbuilt", NULL};
const char *const change_kind_names[] = {"none",   "slower", "faster", "undecided",
                                         "broken", "mended", NULL};

static bool add(change_list *changes, history_change change, hdx_error *error)
{
    history_change *last = changes->count > 0 ? &changes->items[changes->count - 1] : NULL;
    if (change.step.kind == CHANGE_NONE)
        return true;
    /* One drift that goes on from another is the same. */
    if (change.gradual && last && last->gradual && last->commit == change.step.since &&
        last->step.kind == change.step.kind) {
        last->commit = change.commit;
        last->step.ratio.value *= change.step.ratio.value;
        last->step.ratio.low *= change.step.ratio.low;
        last->step.ratio.high *= change.step.ratio.high;
        return true;
    }
    if (!HDX_RESERVE(changes->items, changes->capacity, changes->count + 1, error))
        return false;
    changes->items[changes->count++] = change;
    return true;
}

bool history_changes(const history *h, change_list *changes, hdx_error *error)
{
    for (size_t i = 0, built = NO_COMMIT; i < h->count; i++) {
        const history_commit *commit = &h->commits[i];
        const bool sound = commit_is_sound(commit);
        if (!sound && commit->status != COMMIT_FAULT)
            continue;
        const bool turned = built != NO_COMMIT && commit_is_sound(&h->commits[built]) != sound;
        const commit_step turn = {sound ? CHANGE_MENDED : CHANGE_BROKEN, NO_ESTIMATE, built};
        if ((turned && !add(changes, (history_change){turn, i, false}, error)) ||
            (sound && !(add(changes, (history_change){commit->step, i, false}, error) &&
                        add(changes, (history_change){commit->drift, i, true}, error))))
            return false;
        built = i;
    }
    return true;
}

static bool has_kind(const change_list *changes, change_kind kind)
{
    for (size_t i = 0; i < changes->count; i++)
        if (changes->items[i].step.kind == kind)
            return true;
    return false;
}

gate_verdict history_verdict(const history *h, const change_list *changes)
{
    size_t sound = 0, faulty = 0;
    for (size_t i = 0; i < h->count; i++) {
        sound += commit_is_sound(&h->commits[i]);
        faulty += h->commits[i].status == COMMIT_FAULT;
    }
    if (has_kind(changes, CHANGE_BROKEN) || (sound == 0 && faulty > 0))
        return GATE_FAULT;
    if (has_kind(changes, CHANGE_SLOWER))
        return GATE_REGRESSION;
    const bool compared_nothing = sound < 2 && h->count > 1;
    return has_kind(changes, CHANGE_UNDECIDED) || compared_nothing ||
                   h->commits[h->count - 1].status == COMMIT_PENDING
               ? GATE_UNDECIDED
               : GATE_PASSED;
}

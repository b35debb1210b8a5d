/* Finding which of a process's cases a solver fails on. */
#include "bench/check/test_runner.h"
#include "bench/support/clock.h"
#include "bench/support/interrupt.h"
#include "support/array.h"

/* A batch that timed out, and then takes less than this share of the limit, had hung. */
#define HUNG_SHARE 0.25

typedef struct {
    test_runner *subject;
    test_case *items;
    size_t attempts;
    failure first;  /* of the whole batch */
    failure last;   /* of the last process that failed */
    bool was_quick; /* the whole batch, when it was given more time */
    double seconds; /* of the last process */
} narrowing;

static bool may_lie_elsewhere(const test_runner *subject, const failure *found)
{
    return subject->is_program && found->count > 1 &&
           (found->kind == HDX_STOP_CRASH || found->kind == HDX_STOP_TIME_LIMIT ||
            found->kind == HDX_STOP_MEMORY_LIMIT);
}

static bool run_part(void *data, batch_attempt attempt, batch_ending *ending, hdx_error *error)
{
    narrowing *self = data;
    test_runner *subject = self->subject;
    const batch_range part = attempt.input;
    const bool is_whole = self->attempts++ == 0, is_repeat = attempt.more_seconds > 0;
    /* A short wait can only lead to smaller parts, and a single case gets the full one. */
    const bool hurries = self->first.kind == HDX_STOP_TIME_LIMIT && part.count > 1 && !is_repeat;
    const double limit = hurries ? test_runner_patience(subject, part.count)
                                 : subject->limits.seconds + attempt.more_seconds;
    const uint64_t undecided = subject->undecided;
    const double start = now_seconds();
    failure found;
    if (!examine_within(subject, self->items + part.first, part.count, limit, &found, error))
        return false;
    self->seconds = now_seconds() - start;
    self->was_quick = is_repeat && self->seconds < HUNG_SHARE * subject->limits.seconds;
    failure_shift(&found, part.first);
    if (is_whole)
        self->first = found;
    ending->is_cut = interrupt_signal() != 0;
    ending->is_certain = !may_lie_elsewhere(subject, &found);
    ending->at = found.index;
    /* The search is for the crash that was seen, and for no other failure on the way. */
    const bool counts = self->first.kind != HDX_STOP_CRASH || failures_alike(&self->first, &found);
    if (found.kind != NO_FAILURE && counts) {
        self->last = found;
        ending->stop = stops_batch(found.kind) ? found.kind : HDX_STOP_WRONG_ANSWER;
    } else if (!is_whole && part.count == 1 && subject->undecided > undecided) {
        ending->stop = HDX_STOP_TIME_LIMIT;
        ending->is_excused = true;
    }
    if (is_repeat || !ending->is_certain)
        subject->undecided = undecided;
    return true;
}

static bool examine_process(test_runner *subject, test_case *items, size_t count, failure *found,
                            hdx_error *error)
{
    narrowing self = {subject, .items = items};
    const batch_caller caller = {run_part, NULL, &self, &subject->habits, subject->limits.seconds};
    batch_failure cause;
    if (!batch_run(&caller, (batch_range){0, count}, &cause, error))
        return false;
    *found = (failure){0};
    if (interrupt_signal())
        return true;
    if (cause.verdict != BATCH_SOUND)
        *found = self.last;
    else if (self.first.kind == HDX_STOP_CRASH || self.was_quick)
        *found = self.first;
    else if (self.attempts == 1)
        subject->case_seconds =
            (subject->case_seconds +
             HDX_MAX(0, self.seconds - subject->start_seconds) / (double)count) /
            2;
    else
        subject->case_seconds =
            HDX_MAX(subject->case_seconds, subject->limits.seconds / (double)count);
    return true;
}

bool examine(test_runner *self, test_case *items, size_t count, failure *found, hdx_error *error)
{
    *found = (failure){0};
    for (size_t at = 0; at < count && found->kind == NO_FAILURE && !interrupt_signal();
         at += self->batch) {
        if (!examine_process(self, items + at, HDX_MIN(count - at, self->batch), found, error))
            return false;
        failure_shift(found, at);
    }
    return true;
}

bool examine_repeatedly(test_runner *self, test_case *items, size_t count, failure *found,
                        hdx_error *error)
{
    const uint64_t undecided = self->undecided;
    *found = (failure){0};
    for (uint32_t i = 0; i < self->repeats && found->kind == NO_FAILURE && !interrupt_signal();
         i++) {
        self->undecided = undecided;
        if (!examine(self, items, count, found, error))
            return false;
    }
    return true;
}

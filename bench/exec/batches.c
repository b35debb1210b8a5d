#include "bench/exec/batches.h"

#include <string.h>

#include "bench/support/clock.h"

typedef struct {
    const batch_caller *caller;
    batch_failure *first;
    bool is_over;
    hdx_error *error;
} search;

/* Of the processes whose results stand. */
typedef struct {
    size_t processes;
    double seconds;
    bool broke;
} tally;

batch_ending batch_ending_of(batch_range input, const run_result *results, size_t done,
                             bool is_certain)
{
    batch_ending ending = {HDX_STOP_SOLVED, .is_certain = is_certain, .is_cut = done == 0};
    for (size_t i = 0; i < done && !stops_batch(ending.stop); i++) {
        if (!stops_batch(results[i].stop))
            continue;
        const char *reason = result_reason(&results[i]);
        ending.stop = results[i].stop;
        ending.at = input.first + i;
        reason_append(&ending.reason, reason, strlen(reason));
    }
    return ending;
}

static bool attempt(search *self, batch_attempt what, batch_ending *ending)
{
    *ending = (batch_ending){.stop = HDX_STOP_SOLVED};
    if (!self->caller->run(self->caller->data, what, ending, self->error))
        return false;
    self->is_over |= ending->is_cut;
    return true;
}

static bool report(search *self, batch_verdict verdict, batch_range input,
                   const batch_ending *ending)
{
    const batch_caller *caller = self->caller;
    const batch_failure found = {verdict, input, *ending};
    if (self->first->verdict == BATCH_SOUND || verdict == BATCH_READS_ONE)
        *self->first = found;
    self->is_over |= !caller->blame || verdict == BATCH_READS_ONE;
    return verdict != BATCH_BAD_TOGETHER || !caller->blame ||
           caller->blame(caller->data, &found, self->error);
}

static bool run_part(search *self, batch_range part, tally *sum);

static bool run_halves(search *self, batch_range whole, tally *sum)
{
    const size_t half = whole.count / 2;
    return run_part(self, (batch_range){whole.first, half}, sum) &&
           (self->is_over ||
            run_part(self, (batch_range){whole.first + half, whole.count - half}, sum));
}

/* A sound program that buffers its output is silent for as long as the whole batch takes. So it
 * hangs only if it overruns, by far, what its parts took. */
static bool test_for_hang(search *self, batch_range whole, const tally *parts, batch_ending *ending)
{
    /* Where a half was itself too slow, the whole is no surprise. */
    if (parts->processes > 2 && parts->seconds > self->caller->limit_seconds) {
        ending->stop = HDX_STOP_SOLVED;
        return true;
    }
    if (!attempt(self, (batch_attempt){whole, 2 * parts->seconds}, ending))
        return false;
    if (ending->stop == HDX_STOP_TIME_LIMIT && !self->is_over && self->caller->blame)
        atomic_store(&self->caller->habits->hanging_size, whole.count);
    return true;
}

static bool narrow_down(search *self, batch_range whole, batch_ending *ending, tally *sum)
{
    tally parts = {0};
    if (!run_halves(self, whole, &parts))
        return false;
    sum->processes += parts.processes;
    sum->seconds += parts.seconds;
    sum->broke |= parts.broke;
    if (parts.broke || self->is_over)
        return true;
    if (ending->stop == HDX_STOP_TIME_LIMIT && !test_for_hang(self, whole, &parts, ending))
        return false;
    if (!stops_batch(ending->stop) || self->is_over)
        return true;
    sum->broke = true;
    return report(self, BATCH_BAD_TOGETHER, whole, ending);
}

static bool run_part(search *self, batch_range part, tally *sum)
{
    batch_habits *habits = self->caller->habits;
    /* One hang condemns the solver, and each more would cost two timeouts. */
    const size_t hanging = atomic_load(&habits->hanging_size);
    if (hanging && part.count >= hanging)
        return run_halves(self, part, sum);

    const double start = now_seconds();
    batch_ending ending;
    if (!attempt(self, (batch_attempt){part, 0}, &ending))
        return false;
    if (self->is_over)
        return true;
    if (ending.stop == HDX_STOP_ONLY_FIRST && !atomic_load(&habits->answers_many))
        return report(self, BATCH_READS_ONE, part, &ending);
    if (!batch_is_final(part, &ending))
        return narrow_down(self, part, &ending, sum);
    const bool broke = stops_batch(ending.stop);
    if (!broke && part.count > 1)
        atomic_store(&habits->answers_many, true);
    sum->processes++;
    sum->seconds += now_seconds() - start;
    sum->broke |= broke;
    return !broke || ending.is_excused || report(self, BATCH_BAD_INSTANCE, part, &ending);
}

bool batch_run(const batch_caller *caller, batch_range whole, batch_failure *first,
               hdx_error *error)
{
    first->verdict = BATCH_SOUND;
    return run_part(&(search){caller, first, .error = error}, whole, &(tally){0});
}

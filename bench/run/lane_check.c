/* Cross-checking the answers to a puzzle, and putting the referee's ruling into words. */
#include <inttypes.h>

#include "bench/run/interrupt.h"
#include "bench/run/lane.h"
#include "bench/support/plural.h"
#include "support/array.h"
#include "support/error.h"

/* Tight limits on the contestants must not keep the reference from ruling. */
#define REFERENCE_SECONDS 10.0
#define REFERENCE_BYTES (UINT64_C(1) << 30)

typedef struct {
    lane *lane;
    uint32_t puzzle;
    ruling ruled;
} hearing;

static bool consult(void *data, bool quick, int64_t *answer, hdx_error *error)
{
    const hearing *h = data;
    const hdx_limits given = h->lane->driver->bench.experiment->settings.limits;
    const hdx_limits limits = {.seconds = HDX_MAX(given.seconds, REFERENCE_SECONDS),
                               .bytes = HDX_MAX(given.bytes, REFERENCE_BYTES)};
    return runner_consult(h->lane->runner, lane_puzzle(h->lane, h->puzzle), limits, quick, answer,
                          error);
}

static void explain_refutation(const hearing *h, int64_t answer, hdx_error *reason)
{
    const ruling *ruled = &h->ruled;
    if (ruling_beats(ruled, answer))
        hdx_error_append(reason, "%s has a solution of %" PRId64 " move%s",
                         h->lane->driver->bench.all->items[ruled->shortest - h->lane->claims].label,
                         ruled->shortest->answer, plural((uint64_t)ruled->shortest->answer));
    else
        hdx_error_append(reason, "the %s answer is %" PRId64,
                         ruled->basis == RULED_BY_EXPECTED ? "expected" : "reference's",
                         ruled->answer);
}

/* A program may be wrong only after other puzzles, through state that they left behind. Then its
 * input is the batch up to this puzzle. */
static bool choose_input(const hearing *h, size_t solver, size_t *count)
{
    lane *self = h->lane;
    const experiment *e = self->driver->bench.experiment;
    const hdx_puzzle *puzzle = lane_puzzle(self, h->puzzle);
    const run_request alone = {
        .contestant = solver, .puzzles = &puzzle, .count = 1, .limits = e->settings.limits};
    attempt made;
    size_t done = 0;
    if (e->solvers[solver].batch > 1 &&
        !runner_run(self->runner, &alone, &made, &done, &self->error))
        return false;
    const bool needs_batch = done == 1 && made.answer != self->claims[solver].answer;
    *count = 0;
    for (const uint32_t *before = self->chunk.puzzles; needs_batch && *before != h->puzzle;
         before++)
        if (lane_puzzle(self, *before)->rule == puzzle->rule)
            self->puzzles[(*count)++] = lane_puzzle(self, *before);
    self->puzzles[(*count)++] = puzzle;
    return true;
}

static bool blame(const hearing *h, size_t solver, fault_kind kind, hdx_error *reason)
{
    size_t count = 0;
    if (!choose_input(h, solver, &count))
        return false;
    if (count > 1)
        hdx_error_append(reason, "; alone, without the %zu before it, it answers otherwise",
                         count - 1);
    const fault_record fault = {
        .puzzle = h->puzzle, .solver = (uint32_t)solver, .kind = kind, .reason = reason->message};
    return lane_blame(h->lane, fault, h->lane->puzzles, count);
}

/* `expected_noted` keeps a wrong expected answer to one fault. */
static bool judge(const hearing *h, size_t solver, bool *expected_noted)
{
    const int64_t answer = h->lane->claims[solver].answer;
    const int64_t expected = lane_puzzle(h->lane, h->puzzle)->expected;
    const bool refuted = ruling_refutes(&h->ruled, answer);
    if (answer == HDX_ANSWER_UNKNOWN ||
        !(refuted || h->ruled.disputed || (h->ruled.expected_refuted && !*expected_noted)))
        return true;

    hdx_error reason;
    hdx_error_set(&reason, HDX_ERROR_NONE, "answered %" PRId64, answer);
    if (refuted) {
        hdx_error_append(&reason, ", but ");
        explain_refutation(h, answer, &reason);
    } else if (h->ruled.disputed) {
        hdx_error_append(&reason, ", another solver differs, and the reference hit a limit");
    } else {
        hdx_error_append(&reason,
                         "; the puzzle's expected answer, %" PRId64 ", is wrong: ", expected);
        explain_refutation(h, expected, &reason);
        *expected_noted = true;
    }
    return blame(h, solver, refuted ? FAULT_WRONG : FAULT_DISPUTE, &reason);
}

bool lane_cross_check(lane *self, uint32_t puzzle)
{
    const driver *d = self->driver;
    const experiment *e = d->bench.experiment;
    for (size_t i = 0; i < e->solver_count; i++) {
        const trial *t = experiment_trial(e, puzzle, i);
        const bool stands = t->rounds > 0 && t->outcome != RUN_WRONG;
        self->claims[i] = (claim){.answer = stands ? t->answer : HDX_ANSWER_UNKNOWN,
                                  .replayed = !contestant_is_program(&d->bench.all->items[i]),
                                  .built_in = d->contestants[i].built_in};
    }
    hearing h = {.lane = self, .puzzle = puzzle};
    if (!referee_rule(self->claims, e->solver_count, lane_puzzle(self, puzzle)->expected, consult,
                      &h, &h.ruled, &self->error))
        return false;
    /* Where an interrupt silenced the reference, only replays count. Resuming asks it again. */
    if (interrupt_signal() && h.ruled.basis != RULED_BY_REFERENCE)
        h.ruled = (ruling){.answer = HDX_ANSWER_UNKNOWN, .shortest = h.ruled.shortest};

    bool expected_noted = false;
    for (size_t i = 0; i < e->solver_count; i++)
        expected_noted |= experiment_trial(e, puzzle, i)->faults >> FAULT_DISPUTE & 1;
    for (size_t i = 0; i < e->solver_count; i++)
        if (!judge(&h, i, &expected_noted))
            return false;
    return true;
}

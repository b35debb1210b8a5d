#include "bench/records/experiment.h"

#include <endian.h>
#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

#include "bench/support/escape.h"
#include "support/array.h"
#include "support/error.h"

bool experiment_add_session(experiment *e, const provenance *session, hdx_error *error)
{
    if (!HDX_RESERVE(e->sessions, e->session_capacity, e->session_count + 1, error) ||
        !provenance_copy(&e->sessions[e->session_count], session, error))
        return false;
    e->session_count++;
    return true;
}

bool experiment_add_solver(experiment *e, const solver_record *solver, hdx_error *error)
{
    if (e->solver_count == EXPERIMENT_MAX_SOLVERS)
        return HDX_FAIL(error, "there are more than %d solvers", EXPERIMENT_MAX_SOLVERS);
    if (!HDX_RESERVE(e->solvers, e->solver_capacity, e->solver_count + 1, error))
        return false;
    solver_record *added = &e->solvers[e->solver_count++];
    *added = *solver;
    added->name = escaped_copy(escape_utf8, solver->name);
    added->spec = escaped_copy(escape_utf8, solver->spec);
    if (!added->name || !added->spec)
        return HDX_FAIL_MEMORY(error);
    for (const solver_record *other = e->solvers; other < added; other++)
        if (strcmp(other->name, added->name) == 0)
            return HDX_FAIL(error, "two solvers are named '%s'; give one a label", added->name);
    return true;
}

static bool append_puzzle(experiment *e, const puzzle_record *puzzle, hdx_error *error)
{
    if (e->puzzle_count == UINT32_MAX)
        return HDX_FAIL(error, "there are more than %" PRIu32 " puzzles", UINT32_MAX);
    const size_t first = e->puzzle_count * e->solver_count;
    if (!HDX_RESERVE(e->puzzles, e->puzzle_capacity, e->puzzle_count + 1, error) ||
        !HDX_RESERVE(e->trials, e->trial_capacity, first + e->solver_count, error))
        return false;
    for (size_t solver = 0; solver < e->solver_count; solver++)
        e->trials[first + solver] = (trial){.answer = HDX_ANSWER_UNKNOWN};
    e->puzzles[e->puzzle_count++] = *puzzle;
    return true;
}

/* The expected answer is included because it decides who is wrong. */
static hdx_digest extend_set_digest(hdx_digest set, const puzzle_record *next)
{
    const uint64_t words[] = {htole64(set.high), htole64(set.low), htole64(next->digest.high),
                              htole64(next->digest.low), htole64((uint64_t)next->puzzle->expected)};
    const XXH128_hash_t hash = XXH3_128bits(words, sizeof words);
    return (hdx_digest){hash.high64, hash.low64};
}

bool experiment_set_puzzles(experiment *e, hdx_puzzle *const *puzzles, size_t count, shard_id shard,
                            hdx_error *error)
{
    e->shard = shard;
    e->set_size = count;
    puzzle_record record = {0};
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || puzzles[i]->board != puzzles[i - 1]->board)
            record.board_digest = hdx_board_digest(puzzles[i]->board);
        record.puzzle = puzzles[i];
        record.digest = hdx_puzzle_digest(puzzles[i], record.board_digest);
        e->set_digest = extend_set_digest(e->set_digest, &record);
        if (i % shard.count == shard.index - 1 && !append_puzzle(e, &record, error))
            return false;
    }
    return true;
}

bool experiment_adopt_puzzle(experiment *e, hdx_puzzle *puzzle, hdx_digest board, hdx_error *error)
{
    const puzzle_record record = {puzzle, hdx_puzzle_digest(puzzle, board), board};
    e->owns_puzzles = true;
    if (append_puzzle(e, &record, error))
        return true;
    hdx_puzzle_free(puzzle);
    return false;
}

static trial *find_trial(experiment *e, uint32_t puzzle, uint32_t solver, hdx_error *error)
{
    if (puzzle < e->puzzle_count && solver < e->solver_count)
        return &e->trials[puzzle * e->solver_count + solver];
    HDX_FAIL(error, "there is no %s %" PRIu32, puzzle < e->puzzle_count ? "solver" : "puzzle",
             puzzle < e->puzzle_count ? solver : puzzle);
    return NULL;
}

static bool check_run(const experiment *e, const run_record *run, const trial *t, hdx_error *error)
{
    if (run->round >= e->settings.rounds)
        return HDX_FAIL(error, "there is no round %" PRIu32, run->round);
    if (run->round != t->rounds)
        return HDX_FAIL(error, "round %" PRIu32 " of solver %" PRIu32 " on puzzle %" PRIu32 " %s",
                        HDX_MIN(run->round, t->rounds), run->solver, run->puzzle,
                        run->round < t->rounds ? "is recorded twice" : "is missing");
    if (run->answer < HDX_ANSWER_UNKNOWN || (run->outcome == RUN_SOLVED && run->answer < 0) ||
        (run->outcome == RUN_UNSOLVABLE && run->answer != HDX_ANSWER_UNSOLVABLE))
        return HDX_FAIL(error, "the answer does not fit the outcome '%s'",
                        run_outcome_name(run->outcome));
    return true;
}

/* A plug-in may count anything, and a file's integers are signed. */
static void clamp_figures(run_record *run)
{
    run->wall_ns = HDX_MIN(run->wall_ns, (uint64_t)INT64_MAX);
    run->cpu_ns = HDX_MIN(run->cpu_ns, (uint64_t)INT64_MAX);
    run->peak_rss = HDX_MIN(run->peak_rss, (uint64_t)INT64_MAX);
    for (size_t i = 0; i < HDX_COUNTER_COUNT; i++)
        run->counters[i] = run->has_counters ? HDX_MIN(run->counters[i], (uint64_t)INT64_MAX) : 0;
}

bool experiment_add_run(experiment *e, const run_record *run, hdx_error *error)
{
    trial *t = find_trial(e, run->puzzle, run->solver, error);
    if (!t || !check_run(e, run, t, error) ||
        !HDX_RESERVE(e->runs, e->run_capacity, e->run_count + 1, error))
        return false;
    e->runs[e->run_count] = *run;
    clamp_figures(&e->runs[e->run_count++]);
    t->rounds++;
    t->outcome = HDX_MAX(t->outcome, run->outcome);
    /* A trial that turns out wrong is remembered by its wrong answer. */
    if (run->answer != HDX_ANSWER_UNKNOWN &&
        (t->answer == HDX_ANSWER_UNKNOWN || run->outcome == RUN_WRONG))
        t->answer = run->answer;
    e->finished = false;
    return true;
}

bool experiment_add_fault(experiment *e, const fault_record *fault, hdx_error *error)
{
    trial *t = find_trial(e, fault->puzzle, fault->solver, error);
    if (!t)
        return false;
    if (t->faults >> fault->kind & 1)
        return true;
    if (!HDX_RESERVE(e->faults, e->fault_capacity, e->fault_count + 1, error))
        return false;
    fault_record *added = &e->faults[e->fault_count++];
    *added = *fault;
    added->reason = escaped_copy(escape_utf8, fault->reason);
    added->command = fault->command ? escaped_copy(escape_utf8, fault->command) : NULL;
    t->faults |= (uint8_t)(1U << fault->kind);
    if (fault->kind != FAULT_DISPUTE)
        t->outcome = fault->kind == FAULT_WRONG ? RUN_WRONG : HDX_MAX(t->outcome, RUN_CRASH);
    return (added->reason && (added->command || !fault->command)) || HDX_FAIL_MEMORY(error);
}

void experiment_free(experiment *e)
{
    for (size_t i = 0; i < e->session_count; i++)
        provenance_free(&e->sessions[i]);
    for (size_t i = 0; i < e->solver_count; i++) {
        free((void *)e->solvers[i].name);
        free((void *)e->solvers[i].spec);
    }
    for (size_t i = 0; e->owns_puzzles && i < e->puzzle_count; i++)
        hdx_puzzle_free((hdx_puzzle *)e->puzzles[i].puzzle);
    for (size_t i = 0; i < e->fault_count; i++) {
        free((void *)e->faults[i].reason);
        free((void *)e->faults[i].command);
    }
    free(e->sessions);
    free(e->solvers);
    free(e->puzzles);
    free(e->runs);
    free(e->faults);
    free(e->trials);
    *e = (experiment){0};
}

bool experiment_needs_run(const experiment *e, size_t puzzle, size_t solver, uint32_t round)
{
    const trial *t = experiment_trial(e, puzzle, solver);
    return round >= t->rounds && run_finished(t->outcome);
}

uint64_t experiment_missing_runs(const experiment *e)
{
    uint64_t missing = 0;
    for (size_t i = 0; i < e->puzzle_count * e->solver_count; i++)
        if (run_finished(e->trials[i].outcome))
            missing += e->settings.rounds - e->trials[i].rounds;
    return missing;
}

run_outcome experiment_run_outcome(const experiment *e, const run_record *run)
{
    const trial *t = experiment_trial(e, run->puzzle, run->solver);
    return t->outcome == RUN_WRONG ? RUN_WRONG : run->outcome;
}

bool experiment_find_solver(const experiment *e, const char *name, size_t *index, hdx_error *error)
{
    for (*index = 0; *index < e->solver_count; ++*index)
        if (strcmp(e->solvers[*index].name, name) == 0)
            return true;
    HDX_FAIL(error, "no solver is named '%s'; the solvers are:", name);
    for (size_t i = 0; i < e->solver_count; i++)
        hdx_error_append(error, "%s %s", i ? "," : "", e->solvers[i].name);
    return false;
}

uint64_t experiment_share(const experiment *e)
{
    return e->set_size / e->shard.count + (e->set_size % e->shard.count >= e->shard.index);
}

const char *experiment_puzzle_name(const experiment *e, size_t puzzle, puzzle_name_buffer *buffer)
{
    const char *id = e->puzzles[puzzle].puzzle->id;
    if (id)
        return id;
    (void)snprintf(buffer->text, sizeof buffer->text, "#%" PRIu64,
                   experiment_position(e, puzzle) + 1);
    return buffer->text;
}

#include "bench/gate/pair.h"

#include <sched.h>
#include <string.h>

#include "bench/support/clock.h"
#include "bench/support/interrupt.h"
#include "support/array.h"

#define LEAST_SECONDS 1e-9
/* However much starting and reading seem to cost, so much of a run is the solver's. */
#define LEAST_SOLVING_SHARE 0.1

enum {
    MOST_TURNS = 12,
    MOST_SHIFT_PAGES = 4096,
    EXIT_BAD_USAGE = 2,
    EXIT_LIMIT = 4,
};

/* A block's puzzles in the order in which they are run. */
typedef struct {
    size_t *indices;
    const instance_data **puzzles;
    run_result *records;
    size_t count;
} run_list;

double gate_time_left(const gate *g)
{
    return interrupt_signal() ? 0 : g->started + g->settings.seconds - now_seconds();
}

static bool both_are(const gate *g, side_kind kind)
{
    return g->sides[SIDE_OLD].kind == kind && g->sides[SIDE_NEW].kind == kind;
}

bool sides_restart(gate *g, hdx_error *error)
{
    const int cpu = sched_getcpu();
    const size_t shift = random_between(g->random, 1, MOST_SHIFT_PAGES);
    const uint32_t first = random_below(g->random, SIDE_COUNT);
    side_stop(&g->sides[SIDE_OLD]);
    side_stop(&g->sides[SIDE_NEW]);
    return side_start(&g->sides[first], cpu, shift, error) &&
           side_start(&g->sides[!first], cpu, shift, error);
}

/* The puzzle with stones round its head: as much to read, and nothing to search. */
static hdx_puzzle *walled_in(const hdx_puzzle *puzzle, hdx_error *error)
{
    const int32_t rows = hdx_puzzle_rows(puzzle), cols = hdx_puzzle_cols(puzzle);
    uint8_t *stones = malloc((size_t)rows * (size_t)cols);
    if (!stones) {
        HDX_FAIL_MEMORY(error);
        return NULL;
    }
    for (int32_t i = 0; i < rows * cols; i++) {
        const hdx_cell cell = {i / cols, i % cols};
        stones[i] = !hdx_puzzle_is_open(puzzle, cell) ||
                    (hdx_cell_distance(cell, puzzle->snake[0]) == 1 &&
                     !hdx_cell_equal(cell, puzzle->exit) &&
                     hdx_cell_index(puzzle->snake, puzzle->length, cell) == puzzle->length);
    }
    hdx_puzzle *made = hdx_puzzle_new(rows, cols, stones, puzzle->snake, puzzle->length,
                                      puzzle->exit, puzzle->rule, error);
    free(stones);
    return made;
}

static bool list_runs(gate *g, const gate_block *block, bool idle, run_list *runs, hdx_error *error)
{
    const size_t most = block->count * block->repeats;
    *runs = (run_list){calloc(most, sizeof(size_t)), calloc(most, sizeof(hdx_puzzle *)),
                       calloc(most, sizeof(run_result)), 0};
    if (!runs->indices || !runs->puzzles || !runs->records)
        return HDX_FAIL_MEMORY(error);
    for (size_t i = 0; i < most; i++) {
        const size_t index = block->first + i % block->count;
        gate_puzzle *p = &g->puzzles[index];
        if (p->left_out)
            continue;
        if (idle && !p->idle && !(p->idle = walled_in(g->list.items[index], error)))
            return false;
        runs->indices[runs->count] = index;
        runs->puzzles[runs->count++] = idle ? p->idle : g->list.items[index];
    }
    return true;
}

static bool note_claim(gate *g, side_id id, size_t index, const run_result *run, hdx_error *error)
{
    gate_puzzle *p = &g->puzzles[index];
    const gate_side *s = &g->sides[id];
    const claim said = claim_of_run(side_name(id), s->promise, false, run);
    claim *kept = &p->claims[id];
    p->unjudged |= (said.answer != kept->answer && !(isnan(said.answer) && isnan(kept->answer))) ||
                   said.lower != kept->lower;
    *kept = said;
    if (s->kind == KIND_PLUGIN && hdx_stop_is_answer(run->stop)) {
        if (g->settings.metric == GATE_TIME)
            p->least[id] = fmin(p->least[id], run->metrics[HDX_METRIC_WALL] / 1e9);
        else if (g->settings.metric == GATE_NODES)
            p->least[id] = run->metrics[HDX_METRIC_EXPANDED];
    }
    return evidence_add(&p->known, run, HDX_PROOF_NONE, error);
}

static void note_run(const gate_side *s, const run_result *run, size_t index,
                     block_outcome *outcome)
{
    outcome->seconds[BY_CPU] += run->metrics[HDX_METRIC_CPU] / 1e9;
    outcome->seconds[BY_ELAPSED] += run->metrics[HDX_METRIC_WALL] / 1e9;
    if (!hdx_stop_is_answer(outcome->stop))
        return;
    outcome->stop = side_exited_with(s, run, EXIT_LIMIT) ? HDX_STOP_GAVE_UP : run->stop;
    outcome->puzzle = index;
    if (!hdx_stop_is_answer(run->stop)) {
        outcome->bad_usage = side_exited_with(s, run, EXIT_BAD_USAGE);
        HDX_FAIL(&outcome->reason, "%s", result_reason(run));
    }
}

/* A program's input has one format, and so one rule. */
static size_t next_batch(const gate_side *s, const run_list *runs, size_t at)
{
    size_t count = 1;
    while (at + count < runs->count && count < s->batch &&
           problem_default()->type->go_together(runs->puzzles[at + count], runs->puzzles[at]))
        count++;
    return count;
}

bool block_run(gate *g, side_id id, side_role role, const gate_block *block, double seconds,
               block_outcome *outcome, hdx_error *error)
{
    const gate_side *s = &g->sides[id];
    *outcome = (block_outcome){.stop = HDX_STOP_SOLVED, .side = id, .puzzle = block->first};
    run_list runs;
    bool ok = list_runs(g, block, role == ROLE_IDLE || role == ROLE_COUNT_IDLE, &runs, error);
    for (size_t at = 0, done = 0; ok && at < runs.count && hdx_stop_is_answer(outcome->stop);
         at += done) {
        const double left = gate_time_left(g);
        const run_request request = {
            .solver = role,
            .instances = runs.puzzles + at,
            .count = next_batch(s, &runs, at),
            .limits = {fmin(seconds, left), role < ROLE_COUNT ? g->settings.limits.bytes : 0, 0},
            .slice = left,
            .less_queueing = true,
            .retry = RETRY_NONE,
        };
        done = 0;
        ok = left <= 0 || runner_run(s->runner, &request, runs.records, &done, error);
        outcome->processes += s->kind != KIND_PLUGIN;
        for (size_t i = 0; ok && i < done; i++) {
            note_run(s, &runs.records[i], runs.indices[at + i], outcome);
            ok = role != ROLE_SOLVE ||
                 note_claim(g, id, runs.indices[at + i], &runs.records[i], error);
        }
        if (done == 0)
            outcome->stop = HDX_STOP_TIME_LIMIT;
    }
    free(runs.indices);
    free(runs.puzzles);
    free(runs.records);
    return ok;
}

void gate_blame(gate *g, const block_outcome *outcome)
{
    const bool fault = hdx_stop_is_fault(outcome->stop);
    findings_add(&g->found, FINDING_FAULT, "On %s, %s %s%s%s.", g->list.items[outcome->puzzle]->id,
                 side_name(outcome->side),
                 outcome->stop == HDX_STOP_GAVE_UP ? "gave no answer: " : "",
                 outcome->reason.message, fault ? "" : ", where OLD finishes");
    g->lost += !fault;
    g->verdict = HDX_MAX(g->verdict, fault ? GATE_FAULT : GATE_REGRESSION);
}

static bool judge(gate *g, size_t index, hdx_error *error)
{
    gate_puzzle *p = &g->puzzles[index];
    /* Where the sides agree, a long search of its own is worth only a part of the gate's time. */
    p->claims[SIDE_OLD].built_in = p->claims[SIDE_NEW].built_in = gate_is_hurried(g);
    p->unjudged = false;
    validation v =
        validation_new(problem_default(), g->list.items[index], &p->known, p->claims, SIDE_COUNT);
    if (!validate(&g->judge, &v, error))
        return false;
    const claim *const claims[] = {&p->claims[SIDE_OLD], &p->claims[SIDE_NEW], &v.stored};
    for (size_t i = 0; i < HDX_COUNT_OF(claims); i++) {
        if (claims[i]->standing < STANDING_DISPUTED)
            continue;
        hdx_error words;
        validation_explain(&v, claims[i], &words);
        findings_add(&g->found, FINDING_FAULT, "On %s, %s%s%s.", g->list.items[index]->id,
                     i < SIDE_COUNT ? claims[i]->name : "", i < SIDE_COUNT ? " " : "",
                     words.message);
        g->verdict = GATE_FAULT;
    }
    return true;
}

static bool time_side(gate *g, side_id id, const gate_block *block, double seconds, double *times,
                      block_outcome *outcome, hdx_error *error)
{
    block_outcome idle = {0};
    if (!block_run(g, id, ROLE_SOLVE, block, seconds, outcome, error))
        return false;
    if (g->sides[id].kind == KIND_HOLEDOX && g->settings.metric == GATE_TIME &&
        hdx_stop_is_answer(outcome->stop)) {
        if (!block_run(g, id, ROLE_IDLE, block, seconds, &idle, error))
            return false;
        if (!hdx_stop_is_answer(idle.stop))
            *outcome = idle;
    }
    for (gate_clock clock = 0; clock < CLOCK_COUNT; clock++) {
        const double whole = fmax(outcome->seconds[clock], LEAST_SECONDS);
        times[clock] += fmax(whole - idle.seconds[BY_CPU], whole * LEAST_SOLVING_SHARE);
    }
    return true;
}

/* Both lose the same amount, so that a change in a command's start-up still shows. */
static void take_off_start_up(pair_times *times, double seconds)
{
    for (gate_clock clock = 0; clock < CLOCK_COUNT; clock++) {
        const double least = fmin(times->of[SIDE_OLD][clock], times->of[SIDE_NEW][clock]);
        const double shared = fmin(seconds, least / 2);
        times->of[SIDE_OLD][clock] -= shared;
        times->of[SIDE_NEW][clock] -= shared;
    }
}

static bool time_both(gate *g, const gate_block *block, double seconds, pair_times *times,
                      block_outcome *outcome, hdx_error *error)
{
    const side_id first = random_below(g->random, SIDE_COUNT), second = !first;
    if (!time_side(g, first, block, seconds, times->of[first], outcome, error))
        return false;
    const size_t processes = outcome->processes;
    if (hdx_stop_is_answer(outcome->stop) &&
        !time_side(g, second, block, seconds, times->of[second], outcome, error))
        return false;
    if (both_are(g, KIND_COMMAND))
        take_off_start_up(times, g->start_up * (double)HDX_MIN(processes, outcome->processes));
    return true;
}

/* Whatever runs first in fresh processes finds the caches cold, which is noise to both sides. A
 * puzzle that fills a block by itself is too long for that to matter, and a block
 * without a weight is not being tested yet. */
static bool warm_up(gate *g, const gate_block *block, double seconds, hdx_error *error)
{
    const gate_block one = block_of_puzzle(block->first);
    const side_id first = random_below(g->random, SIDE_COUNT);
    block_outcome ignored;
    if (block->weight == 0 || block->count * block->repeats == 1)
        return true;
    if (g->sides[first].kind != KIND_PLUGIN)
        return block_run(g, first, ROLE_IDLE, &one, seconds, &ignored, error);
    return block_run(g, first, ROLE_SOLVE, &one, seconds, &ignored, error) &&
           block_run(g, !first, ROLE_SOLVE, &one, seconds, &ignored, error);
}

bool pair_run(gate *g, const gate_block *block, double seconds, pair_times *times,
              block_outcome *outcome, hdx_error *error)
{
    /* A machine's speed drifts within milliseconds, and workers can take turns faster than that. */
    const size_t turns = both_are(g, KIND_PLUGIN) ? HDX_MIN(block->count, MOST_TURNS) : 1;
    *times = (pair_times){0};
    *outcome = (block_outcome){.stop = HDX_STOP_SOLVED};
    if (!sides_restart(g, error) || !warm_up(g, block, seconds, error))
        return false;
    for (size_t turn = 0; turn < turns && hdx_stop_is_answer(outcome->stop); turn++) {
        const size_t from = block->count * turn / turns, to = block->count * (turn + 1) / turns;
        const gate_block part = {
            .first = block->first + from, .count = to - from, .repeats = block->repeats};
        if (!time_both(g, &part, seconds, times, outcome, error))
            return false;
    }
    for (size_t i = block->first; i < block->first + block->count && g->verdict != GATE_FAULT; i++)
        if (g->puzzles[i].unjudged && !judge(g, i, error))
            return false;
    return true;
}

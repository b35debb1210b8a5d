#include "bench/gate/run.h"

#include <string.h>

#include "bench/gate/pair.h"
#include "support/array.h"

/* The exit statuses of a holedox program. */
enum {
    EXIT_BAD_USAGE = 2,
    EXIT_LIMIT = 4,
};

typedef struct {
    side_role role;
    bool idle;
    bool heard;  /* its answers are judged */
    bool blamed; /* and so is a crash */
    bool kept;
} run_manner;

static const run_manner manners[] = {
    [RUN_TO_TIME] = {ROLE_SOLVE, .heard = true, .blamed = true, .kept = true},
    [RUN_TO_TRY] = {ROLE_SOLVE, .heard = true, .blamed = true, .kept = true},
    [RUN_TO_WARM_UP] = {ROLE_SOLVE, .heard = true, .blamed = true},
    [RUN_IDLE] = {ROLE_SOLVE, .idle = true},
    [RUN_COUNTED] = {ROLE_COUNT, .heard = true},
    [RUN_COUNTED_IDLE] = {ROLE_COUNT_IDLE, .idle = true},
    [RUN_AS_BENCHMARK] = {ROLE_COUNT, .heard = false},
};

/* The arrays have the block's instances in the order in which they are run. */
typedef struct {
    gate *g;
    side_id id;
    run_purpose purpose;
    double seconds;
    block_outcome *outcome;
    uint32_t round;
    size_t *indices;
    const instance_data **instances;
    uint32_t *seeds;
    run_result *results;
    size_t count;
    size_t distinct; /* the rest are repeats */
} block_call;

static bool list_runs(block_call *call, const gate_block *block, hdx_error *error)
{
    gate *g = call->g;
    const size_t most = block->count * block->repeats;
    call->indices = calloc(most, sizeof *call->indices);
    call->instances = calloc(most, sizeof(instance_data *));
    call->seeds = calloc(most, sizeof *call->seeds);
    call->results = calloc(HDX_MIN(most, g->batch), sizeof *call->results);
    if (!call->indices || !call->instances || !call->seeds || !call->results)
        return HDX_FAIL_MEMORY(error);
    for (size_t i = 0; i < most; i++) {
        const size_t index = block->first + i % block->count, at = call->count;
        if (g->instances[index].left_out)
            continue;
        call->instances[at] = manners[call->purpose].idle ? workload_idle(g->work, index, error)
                                                          : g->work->items[index].data;
        if (!call->instances[at])
            return false;
        call->indices[at] = index;
        call->seeds[at] = run_seed(g->settings.seed, index, block->round);
        call->count++;
        call->distinct += i < block->count;
    }
    return true;
}

static bool keep_run(const block_call *call, size_t at, const run_result *run, hdx_error *error)
{
    gate *g = call->g;
    const gate_metric *metric = &g->settings.metric;
    gate_instance *instance = &g->instances[call->indices[at]];
    double *least = &instance->least[call->id];
    if (metric->measure == GATE_REPORTED && g->sides[call->id].kind != KIND_HOLEDOX) {
        const double count = run->metrics[metric->reported];
        if (call->round == 0)
            *least = count;
        if (hdx_stop_is_answer(run->stop) && count >= 0) {
            instance->count_sum[call->id] += count;
            instance->counted_runs[call->id]++;
        }
    } else if (metric->measure == GATE_TIME && hdx_stop_is_answer(run->stop) &&
               (g->sides[call->id].kind == KIND_PLUGIN || g->batch == 1)) {
        *least = fmin(*least, run->metrics[HDX_METRIC_WALL] / 1e9);
    }
    if (!g->settings.keeps_runs || at >= call->distinct ||
        instance->rounds[call->id] == EXPERIMENT_MAX_ROUNDS)
        return true;
    const run_record record = {(uint32_t)call->indices[at], call->id, instance->rounds[call->id]++,
                               .result = *run, .seed = call->seeds[at]};
    g->run_count++;
    return run_store_add(&g->runs, &record, error);
}

static bool refuse_unusable(const block_call *call, size_t at, const run_result *run,
                            hdx_error *error)
{
    gate *g = call->g;
    const gate_side *s = &g->sides[call->id];
    const char *name = side_name(call->id);
    if (run->checker_failed)
        return HDX_FAIL_SYSTEM(error, "the output of %s on %s cannot be judged: %s", name,
                               workload_name(g->work, call->indices[at]), result_reason(run));
    if (!manners[call->purpose].blamed)
        return true;
    if (side_exited_with(s, run, EXIT_BAD_USAGE))
        return HDX_FAIL(error, "%s, '%s', %s", name, s->argument, result_reason(run));
    g->unusable[call->id] = run->stop == HDX_STOP_CANNOT_START;
    return !g->unusable[call->id] || HDX_FAIL_SYSTEM(error, "cannot start %s, '%s': it %s", name,
                                                     s->argument, result_reason(run));
}

static int gravity(hdx_stop stop)
{
    return !hdx_stop_is_answer(stop) + hdx_stop_is_fault(stop);
}

/* `stands` says that the run will not be made again in a smaller batch. */
static bool take_result(const block_call *call, size_t at, const run_result *run, bool stands,
                        hdx_error *error)
{
    const run_manner *manner = &manners[call->purpose];
    block_outcome *outcome = call->outcome;
    outcome->seconds[BY_CPU] += run->metrics[HDX_METRIC_CPU] / 1e9;
    outcome->seconds[BY_ELAPSED] += run->metrics[HDX_METRIC_WALL] / 1e9;
    if (gravity(run->stop) > gravity(outcome->stop)) {
        outcome->reason.text[0] = '\0';
        outcome->stop = run->stop;
        outcome->instance = call->indices[at];
        outcome->signal = run->signal;
        reason_append(&outcome->reason, result_reason(run), strlen(result_reason(run)));
    }
    return refuse_unusable(call, at, run, error) &&
           (!manner->heard || hear_claim(call->g, call->id, call->indices[at], run, error)) &&
           (!manner->kept || !stands || keep_run(call, at, run, error));
}

static bool take_results(const block_call *call, batch_range input, size_t first, size_t done,
                         batch_ending *ending, hdx_error *error)
{
    const gate_side *s = &call->g->sides[call->id];
    run_result *last = &call->results[done - 1];
    if (side_exited_with(s, last, EXIT_LIMIT))
        last->stop = HDX_STOP_GAVE_UP;
    /* Halving a batch that hits a limit would cost that limit at each step. */
    const bool limited = !hdx_stop_is_answer(last->stop) && !hdx_stop_is_fault(last->stop);
    *ending = batch_ending_of((batch_range){first, done}, call->results, done,
                              limited || s->kind == KIND_PLUGIN || !manners[call->purpose].blamed);
    const bool stands = batch_is_final(input, ending) &&
                        !(limited && (call->purpose == RUN_TO_TRY || gate_time_left(call->g) <= 0));
    for (size_t i = 0; i < done; i++)
        if (!take_result(call, first + i, &call->results[i], stands, error))
            return false;
    return true;
}

static bool attempt(void *data, batch_attempt what, batch_ending *ending, hdx_error *error)
{
    const block_call *call = data;
    const gate *g = call->g;
    const gate_side *s = &g->sides[call->id];
    const side_role role = manners[call->purpose].role;
    const size_t end = what.input.first + what.input.count;
    for (size_t at = what.input.first, done = 0; at < end && !stops_batch(ending->stop);
         at += done) {
        const double left = gate_time_left(g);
        const run_request request = {
            .solver = role,
            .instances = call->instances + at,
            .seeds = call->seeds + at,
            .count = end - at,
            .limits = {fmin(call->seconds, left), role == ROLE_SOLVE ? g->settings.limits.bytes : 0,
                       0},
            .slice = left,
            .less_queueing = true,
            .retry = RETRY_NONE,
        };
        done = 0;
        if (left > 0 && !runner_run(s->runner, &request, call->results, &done, error))
            return false;
        ending->is_cut = done == 0;
        if (done == 0 && hdx_stop_is_answer(call->outcome->stop))
            call->outcome->stop = HDX_STOP_TIME_LIMIT;
        if (done == 0)
            return true;
        call->outcome->processes += s->kind != KIND_PLUGIN || role != ROLE_SOLVE;
        if (!take_results(call, what.input, at, done, ending, error))
            return false;
    }
    return true;
}

static bool blame_failure(const block_call *call, const batch_failure *failure, hdx_error *error)
{
    hdx_error words;
    HDX_FAIL(&words, "%s", failure->ending.reason.text);
    if (failure->verdict == BATCH_BAD_TOGETHER)
        hdx_error_append(&words, ", in a batch of %zu, and not when the halves were run again",
                         failure->input.count);
    const bool wrong = run_outcome_of(failure->ending.stop) == RUN_WRONG;
    return gate_blame(call->g,
                      (fault_record){(uint32_t)call->indices[failure->ending.at], call->id,
                                     wrong ? FAULT_WRONG : FAULT_CRASH, words.message, NULL},
                      error);
}

static bool run_batch(block_call *call, batch_range batch, hdx_error *error)
{
    gate *g = call->g;
    block_outcome *outcome = call->outcome;
    const batch_caller caller = {attempt, NULL, call, &g->sides[call->id].habits, call->seconds};
    batch_failure failure;
    if (!batch_run(&caller, batch, &failure, error))
        return false;
    if (failure.verdict == BATCH_READS_ONE) {
        /* Both get a process for each, or one would pay for many starts and the other for one. */
        g->batch = 1;
        findings_add(&g->found, FINDING_NOTE, "%s answers only the first %s of its input.",
                     side_name(call->id), workload_noun(g->work));
        return true;
    }
    if (!manners[call->purpose].blamed || !hdx_stop_is_fault(outcome->stop))
        return true;
    /* A limit or the end of the time may have ended the search, and the fault still counts. */
    if (failure.verdict == BATCH_SOUND || !hdx_stop_is_fault(failure.ending.stop)) {
        failure = (batch_failure){
            BATCH_BAD_INSTANCE, batch, {outcome->stop, batch.first, .reason = outcome->reason}};
        while (call->indices[failure.ending.at] != outcome->instance)
            failure.ending.at++;
    }
    return blame_failure(call, &failure, error);
}

static batch_range next_batch(const block_call *call, size_t at)
{
    const problem_type *type = call->g->work->problem->type;
    size_t count = 1;
    while (at + count < call->count && count < call->g->batch &&
           type->go_together(call->instances[at + count], call->instances[at]))
        count++;
    return (batch_range){at, count};
}

bool block_run(gate *g, side_id id, run_purpose purpose, const gate_block *block, double seconds,
               block_outcome *outcome, hdx_error *error)
{
    *outcome = (block_outcome){.stop = HDX_STOP_SOLVED, .instance = block->first};
    block_call call = {g, id, purpose, seconds, .outcome = outcome, .round = block->round};
    bool ok = list_runs(&call, block, error);
    for (size_t at = 0; ok && at < call.count && hdx_stop_is_answer(outcome->stop);) {
        const batch_range batch = next_batch(&call, at);
        ok = run_batch(&call, batch, error);
        at += batch.count;
    }
    free(call.indices);
    free(call.instances);
    free(call.seeds);
    free(call.results);
    return ok;
}

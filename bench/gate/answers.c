/* Bringing every answer of both sides before the validator. */
#include <string.h>

#include "bench/gate/pair.h"
#include "bench/validate/conduct.h"
#include "support/array.h"

enum {
    MOST_TOLD = 10,
};

bool gate_blame(gate *g, fault_record fault, hdx_error *error)
{
    bool *blamed = &g->instances[fault.instance].blamed[fault.solver];
    g->verdict = GATE_FAULT;
    g->at_fault[fault.solver] |= fault.kind != FAULT_DISPUTE;
    if (*blamed)
        return true;
    *blamed = true;
    if (g->fault_count < MOST_TOLD)
        findings_add(&g->found, FINDING_FAULT, "On %s, %s %s.",
                     workload_name(g->work, fault.instance), side_name(fault.solver), fault.reason);
    if (!HDX_RESERVE(g->faults, g->fault_capacity, g->fault_count + 1, error))
        return false;
    if (!(fault.reason = strdup(fault.reason)))
        return HDX_FAIL_MEMORY(error);
    g->faults[g->fault_count++] = fault;
    return true;
}

static bool judge(gate *g, size_t index, hdx_error *error)
{
    gate_instance *instance = &g->instances[index];
    workload_item *item = &g->work->items[index];
    claim *claims = instance->claims;
    /* Where the sides agree, a long search of its own is worth only a part of the gate's time. */
    claims[SIDE_OLD].built_in = claims[SIDE_NEW].built_in =
        gate_is_hurried(g) && claims[SIDE_OLD].answer == claims[SIDE_NEW].answer;
    instance->unjudged = false;
    validation v = validation_new(g->work->problem, item->data, &item->known, claims, SIDE_COUNT);
    if (!validate(&g->judge, &v, error))
        return false;
    hdx_error words;
    for (side_id id = 0; id < SIDE_COUNT; id++) {
        if (claims[id].standing < STANDING_DISPUTED)
            continue;
        validation_explain(&v, &claims[id], &words);
        const fault_kind kind =
            claims[id].standing == STANDING_REFUTED ? FAULT_WRONG : FAULT_DISPUTE;
        if (!gate_blame(g, (fault_record){(uint32_t)index, id, kind, words.message, NULL}, error))
            return false;
    }
    if (v.stored.standing == STANDING_REFUTED && g->verdict != GATE_FAULT) {
        validation_explain(&v, &v.stored, &words);
        findings_add(&g->found, FINDING_FAULT, "On %s, %s.", workload_name(g->work, index),
                     words.message);
        g->verdict = GATE_FAULT;
    }
    return true;
}

bool judge_claims(gate *g, const gate_block *block, hdx_error *error)
{
    for (size_t i = block->first; i < block->first + block->count; i++)
        if (g->instances[i].unjudged && !judge(g, i, error))
            return false;
    return true;
}

static bool blame_contradiction(gate *g, side_id id, size_t index, double earlier, double later,
                                hdx_error *error)
{
    const problem *p = g->work->problem;
    hdx_error words;
    HDX_FAIL(&words, "answered %s at first, but later %s", cost_text(p, earlier).text,
             answer_is_digest(later) ? "another" : cost_text(p, later).text);
    return gate_blame(g, (fault_record){(uint32_t)index, id, FAULT_WRONG, words.message, NULL},
                      error);
}

bool hear_claim(gate *g, side_id id, size_t index, const run_result *run, hdx_error *error)
{
    gate_instance *instance = &g->instances[index];
    claim *kept = &instance->claims[id];
    const bool had_answer = !isnan(kept->answer), has_answer = !isnan(run->answer);
    if (!g->work->problem->has_answers || hdx_stop_is_fault(run->stop))
        return true;
    if (!evidence_add(&g->work->items[index].known, run, HDX_PROOF_NONE, error))
        return false;
    if (had_answer && (!has_answer || (run->answer == kept->answer && run->lower == kept->lower)))
        return true;
    /* No claim may give way to another before it has been judged. */
    if (had_answer && instance->unjudged && !judge(g, index, error))
        return false;
    if (had_answer && kept->standing != STANDING_REFUTED &&
        claim_contradicts(g->work->problem, kept, run) &&
        !blame_contradiction(g, id, index, kept->answer, run->answer, error))
        return false;
    *kept = claim_of_run(side_name(id), g->sides[id].promise, false, run);
    instance->unjudged = true;
    return true;
}

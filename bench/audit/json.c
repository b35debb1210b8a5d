/* An audit as one JSON object. A figure that does not exist is null. */
#include <jansson.h>
#include <signal.h>

#include "bench/audit/audit.h"
#include "bench/report/json_values.h"
#include "support/error.h"

/* As an answer is written: -1 for a dead end. */
static json_t *moves_of(uint32_t moves)
{
    return json_integer(hdx_answer_of_distance(moves));
}

static json_t *figure(const audited_heuristic *heuristic, double part, uint64_t total)
{
    return !heuristic->crash_signal ? real(part / (double)total) : json_null();
}

/* A line of a puzzle file, so that other commands can read it. */
static json_t *state_of(const counterexample *example)
{
    if (!example->state)
        return json_null();
    char *line = NULL;
    size_t size;
    FILE *out = open_memstream(&line, &size);
    if (!out)
        return NULL;
    hdx_error error;
    const bool written = hdx_write_puzzle(out, HDX_FORMAT_JSONL, example->state, &error);
    json_t *puzzle = fclose(out) == 0 && written ? json_loadb(line, size, 0, NULL) : NULL;
    free(line);
    return puzzle;
}

static json_t *overestimate_of(const counterexample *example)
{
    if (!example->state)
        return json_null();
    return json_pack("{so so so}", "estimate", moves_of(example->estimate), "distance",
                     moves_of(example->distance), "state", state_of(example));
}

static json_t *inconsistency_of(const counterexample *example)
{
    if (!example->state)
        return json_null();
    return json_pack("{so so so so}", "estimate", moves_of(example->estimate), "move",
                     example->move ? json_stringn(&example->move, 1) : json_null(), "next_estimate",
                     example->move ? moves_of(example->next_estimate) : json_null(), "state",
                     state_of(example));
}

static json_t *crash_of(const audited_heuristic *heuristic)
{
    if (!heuristic->crash_signal)
        return json_null();
    return json_pack("{sb si so}", "hangs", heuristic->crash_signal == SIGALRM, "signal",
                     heuristic->crash_signal, "state", state_of(&heuristic->crash));
}

/* A heuristic that crashed was not seen on every state. */
static json_t *held(const audited_heuristic *heuristic, const counterexample *against)
{
    return heuristic->crash_signal && !against->state ? json_null() : json_boolean(!against->state);
}

static json_t *related(const heuristic_audit *audit, size_t a, dominance wanted)
{
    json_t *names = json_array();
    for (size_t b = 0; b < audit->count; b++)
        if (audit_dominance(audit, a, b) == wanted)
            names = appended(names, text(audit->heuristics[b].info->name));
    return names;
}

static json_t *heuristic_at(const heuristic_audit *audit, size_t index)
{
    const audited_heuristic *h = &audit->heuristics[index];
    const heuristic_figures *sums = &h->figures;
    /* clang-format off */
    return json_pack("{so sb s{sb sb} so so so so so so so so so so so so}",
        "name", text(h->info->name),
        "ok", audit_promise_kept(h),
        "declared", "admissible", h->info->admissible, "consistent", h->info->consistent,
        "admissible", held(h, &h->overestimate),
        "consistent", held(h, &h->inconsistency),
        "share", figure(h, sums->share_sum, sums->shares),
        "dead_ends_seen", figure(h, (double)sums->dead_ends_seen, audit->dead_ends),
        "must_expand", h->crash_signal ? json_null() : whole(sums->must_expand),
        "seconds_per_call", figure(h, sums->estimate_seconds, audit->states),
        "seconds_per_puzzle", figure(h, sums->prepare_seconds, audit->puzzles),
        "dominates", related(audit, index, DOMINANCE_ABOVE),
        "equals", related(audit, index, DOMINANCE_EQUAL),
        "overestimate", overestimate_of(&h->overestimate),
        "inconsistency", inconsistency_of(&h->inconsistency),
        "crash", crash_of(h));
    /* clang-format on */
}

bool audit_write_json(FILE *out, const heuristic_audit *audit, hdx_error *error)
{
    json_t *heuristics = json_array();
    for (size_t i = 0; i < audit->count; i++)
        heuristics = appended(heuristics, heuristic_at(audit, i));
    json_t *all = json_pack("{sI sI sI sI so}", "puzzles", (json_int_t)audit->puzzles, "left_out",
                            (json_int_t)audit->skipped, "states", (json_int_t)audit->states,
                            "dead_ends", (json_int_t)audit->dead_ends, "heuristics", heuristics);
    char *dumped = all ? json_dumps(all, JSON_INDENT(2) | JSON_REAL_PRECISION(10)) : NULL;
    json_decref(all);
    if (!dumped)
        return HDX_FAIL_MEMORY(error);
    (void)fprintf(out, "%s\n", dumped);
    free(dumped);
    return true;
}

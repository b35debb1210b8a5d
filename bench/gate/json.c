#include "bench/gate/print.h"
#include "bench/gate/words.h"
#include "bench/report/json_values.h"

static json_t *amount(const gate *g, double value)
{
    const bool is_whole = g->settings.metric.measure != GATE_TIME && value == floor(value) &&
                          value >= 0 && value <= LARGEST_AMOUNT;
    return is_whole ? whole((uint64_t)value) : real(value);
}

static json_t *text_or_null(const char *bytes)
{
    return bytes ? text(bytes) : json_null();
}

static json_t *side_json(const gate *g, side_id id)
{
    static const char *const kinds[] = {"plugin", "holedox", "command"};
    const gate_side *s = &g->sides[id];
    return json_pack("{so ss so so so sb so}", "name", text(s->title), "kind", kinds[s->kind],
                     "solver", text_or_null(s->spec), "total", amount(g, g->totals[id]),
                     "taken_off", amount(g, g->taken_off[id]), "at_fault", g->at_fault[id],
                     "limit_hits", whole(g->limit_hits[id]));
}

static json_t *clock_json(const gate *g, gate_clock clock)
{
    const estimate ratio = g->clocks[clock];
    return isnan(ratio.value) ? json_null()
                              : json_pack("{so so so}", "ratio", real(ratio.value), "ci_low",
                                          real(ratio.low), "ci_high", real(ratio.high));
}

static json_t *totals_json(json_t *older, json_t *newer)
{
    const double ratio = json_number_value(newer) / json_number_value(older);
    return json_pack("{so so so}", "old", older, "new", newer, "ratio", real(ratio));
}

static json_t *whole_runs_json(const gate *g)
{
    const plain_totals plain = gate_plain_totals(g);
    const double(*seconds)[CLOCK_COUNT] = plain.sums.of;
    if (plain.pairs == 0)
        return json_null();
    return json_pack(
        "{so so so so}", "cpu",
        totals_json(real(seconds[SIDE_OLD][BY_CPU]), real(seconds[SIDE_NEW][BY_CPU])), "elapsed",
        totals_json(real(seconds[SIDE_OLD][BY_ELAPSED]), real(seconds[SIDE_NEW][BY_ELAPSED])),
        "count",
        g->settings.metric.measure == GATE_TIME
            ? json_null()
            : totals_json(amount(g, gate_whole_count(g, SIDE_OLD)),
                          amount(g, gate_whole_count(g, SIDE_NEW))),
        "pairs", whole(g->block_totals.pairs + g->whole.totals.pairs));
}

static json_t *slowest_json(const gate *g)
{
    json_t *array = json_array();
    for (size_t i = 0; i < g->slowest_count; i++) {
        const double *least = g->instances[g->slowest[i]].least;
        array = appended(
            array, json_pack("{so so so so}", "id", text(workload_name(g->work, g->slowest[i])),
                             "old", amount(g, least[SIDE_OLD]), "new", amount(g, least[SIDE_NEW]),
                             "ratio", real(least[SIDE_NEW] / least[SIDE_OLD])));
    }
    return array;
}

json_t *sentences_json(const findings *lines, finding_kind kind)
{
    json_t *array = lines->failed ? NULL : json_array();
    for (size_t i = 0; i < lines->count; i++)
        if (lines->items[i].kind == kind)
            array = appended(array, text(lines->items[i].text));
    return array;
}

bool print_json_object(FILE *out, json_t *object, hdx_error *error)
{
    const bool ok =
        object &&
        (json_dumpf(object, out, JSON_INDENT(2) | JSON_REAL_PRECISION(12)) == 0 || ferror(out));
    json_decref(object);
    (void)fputc('\n', out);
    return ok || HDX_FAIL_MEMORY(error);
}

bool print_gate_json(FILE *out, const gate *g, hdx_error *error)
{
    static const char *const verdicts[] = {[GATE_UNDECIDED] = "undecided",
                                           [GATE_PASSED] = "passed",
                                           [GATE_FASTER] = "passed",
                                           [GATE_REGRESSION] = "regression",
                                           [GATE_FAULT] = "fault"};
    findings lines = {0};
    hdx_error conclusion;
    describe_scope(&lines, g);
    describe_verdict(&conclusion, g);
    // clang-format off
    json_t *object = json_pack("{ss so so sf so so so so so so so so so so so so so sf so so so}",
        "verdict", verdicts[g->verdict],
        "conclusion", text(conclusion.message),
        "metric", text(g->settings.metric.name),
        "threshold_percent", 100 * g->settings.rule.threshold,
        "ratio", real(g->ratio.value),
        "ci_low", real(g->ratio.low),
        "ci_high", real(g->ratio.high),
        "cpu", clock_json(g, BY_CPU),
        "elapsed", clock_json(g, BY_ELAPSED),
        "whole_runs", whole_runs_json(g),
        "counter", text_or_null(g->counter),
        "old", side_json(g, SIDE_OLD),
        "new", side_json(g, SIDE_NEW),
        "puzzles", whole(g->work->count),
        "compared", whole(g->compared),
        "lost", whole(g->unfinished[SIDE_NEW]),
        "pairs", whole(g->pairs),
        "seconds", g->seconds,
        "slowest", slowest_json(g),
        "failures", sentences_json(&lines, FINDING_FAULT),
        "notes", sentences_json(&lines, FINDING_NOTE));
    // clang-format on
    findings_free(&lines);
    return print_json_object(out, object, error);
}

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "bench/records/lines.h"
#include "support/error.h"
#include "support/number.h"

#define UNSOLVABLE_WORD "unsolvable"
#define RUN_START "{\"type\":\"run\""

/* A line is written by hand: through Jansson, a benchmark of quick solvers takes 1.3 to 1.5 times
 * as long. */
static void put_key(FILE *out, const char *key)
{
    (void)fputs_unlocked(",\"", out);
    (void)fputs_unlocked(key, out);
    (void)fputs_unlocked("\":", out);
}

static void put_number(FILE *out, const char *key, int64_t value)
{
    put_key(out, key);
    if (value < 0)
        (void)putc_unlocked('-', out);
    hdx_put_number(out, (uint64_t)llabs(value));
}

/* The text needs no escaping. */
static void put_word(FILE *out, const char *key, const char *text)
{
    put_key(out, key);
    (void)putc_unlocked('"', out);
    (void)fputs_unlocked(text, out);
    (void)putc_unlocked('"', out);
}

static void put_literal(FILE *out, const char *key, const char *literal)
{
    put_key(out, key);
    (void)fputs_unlocked(literal, out);
}

static void put_real(FILE *out, const char *key, double value)
{
    if (fabs(value) < 0x1p63 && value == (double)(int64_t)value)
        put_number(out, key, (int64_t)value);
    else
        put_literal(out, key, exact_number(value).text);
}

static void put_cost(FILE *out, const problem *p, const char *key, double cost)
{
    if (isnan(cost)) {
        put_literal(out, key, "null");
    } else if (cost == NO_SOLUTION) {
        put_literal(out, key, p->counts_moves ? "-1" : "\"" UNSOLVABLE_WORD "\"");
    } else if (answer_is_digest(cost)) {
        put_key(out, key);
        (void)fprintf(out, "\"#%013" PRIx64 "\"", hash_of_answer(cost));
    } else {
        put_real(out, key, cost_as_value(p, cost));
    }
}

static void put_evidence(FILE *out, const problem *p, const evidence *known)
{
    if (known->solution)
        put_word(out, "best_moves", known->solution);
    if (known->proof != HDX_PROOF_NONE) {
        put_cost(out, p, "proven", known->lower);
        put_word(out, "proven_by", proof_name(known->proof));
    }
    if (known->effort != EFFORT_NONE)
        put_number(out, "effort", known->effort);
}

static void put_improvements(FILE *out, const run_result *made)
{
    put_key(out, "improvements");
    for (uint32_t i = 0; i < made->improvement_count; i++)
        (void)fprintf(out, "%c[%" PRIu64 ",%" PRIu32 "]", i ? ',' : '[', made->improvements[i].ns,
                      made->improvements[i].moves);
    (void)putc_unlocked(']', out);
}

/* Nothing for NULL. */
static bool put_text(FILE *out, const char *key, const char *text)
{
    if (!text)
        return true;
    json_t *string = json_string(text);
    put_key(out, key);
    const bool ok = json_dumpf(string, out, JSON_ENCODE_ANY) == 0 || ferror(out);
    json_decref(string);
    return ok;
}

/* A problem's own metrics are in an object, where no name of theirs can clash. */
static void put_metrics(FILE *out, const problem *p, const run_result *made)
{
    for (hdx_metric metric = 0; metric < HDX_METRIC_COUNT; metric++)
        if (!isnan(made->metrics[metric]))
            put_real(out, hdx_metrics[metric].name, made->metrics[metric]);
    for (size_t i = 0; i < p->metric_count; i++) {
        const double value = made->metrics[HDX_METRIC_COUNT + i];
        (void)fprintf(out, "%s\"%s\":%s%s", i ? "," : ",\"metrics\":{", p->metrics[i],
                      isnan(value) ? "null" : exact_number(value).text,
                      i + 1 == p->metric_count ? "}" : "");
    }
}

bool run_write_line(FILE *out, const problem *p, const run_record *run, const evidence *known)
{
    const run_result *made = &run->result;
    (void)fputs_unlocked(RUN_START, out);
    put_number(out, "puzzle", run->instance);
    put_number(out, "solver", run->solver);
    put_number(out, "round", run->round);
    put_word(out, "outcome", run_outcome_name(run_outcome_of(made->stop)));
    put_cost(out, p, "answer", made->answer);
    put_metrics(out, p, made);
    if (isfinite(made->lower))
        put_cost(out, p, "lower", made->lower);
    if (made->upper != NO_SOLUTION)
        put_cost(out, p, "upper", made->upper);
    if (run->seed != 0)
        put_number(out, "seed", run->seed);
    if (made->exit_status != NO_EXIT_STATUS)
        put_number(out, "exit_status", made->exit_status);
    if (made->signal != 0)
        put_number(out, "signal", made->signal);
    if (made->checker_failed)
        put_literal(out, "checker_failed", "true");
    if (made->stop == HDX_STOP_EXPANSION_LIMIT || made->stop == HDX_STOP_GAVE_UP)
        put_literal(out, made->stop == HDX_STOP_GAVE_UP ? "gave_up" : "expansion_limit", "true");
    if (made->improvement_count > 0)
        put_improvements(out, made);
    if (run->disturbed)
        put_literal(out, "disturbed", "true");
    if (!put_text(out, "reason", made->reason) || !put_text(out, "answer_text", made->words))
        return false;
    if (known)
        put_evidence(out, p, known);
    (void)fputs_unlocked("}\n", out);
    return true;
}

/* What a line says, however it is laid out. */
typedef struct {
    run_record run;
    size_t outcome;
    bool expansion_limit, gave_up, has_lower, has_upper;
    char *best_moves;
    const char *prover;
    double proven;
    uint64_t effort, seed, exit_status, signal;
} run_line;

static bool add_evidence(const problem *p, const run_line *line, evidence *known, hdx_error *error)
{
    hdx_proof proof = HDX_PROOF_NONE;
    if (line->prover && !proof_parse(line->prover, &proof, error))
        return false;
    evidence more = NO_EVIDENCE;
    if (line->best_moves && p->type->check_solution) {
        more.solution = line->best_moves;
        more.upper = p->type->check_solution(NULL, line->best_moves, error);
    }
    if (line->prover && !isnan(line->proven))
        more.lower = line->proven;
    more.proof = (uint8_t)proof;
    more.effort = (uint8_t)line->effort;
    const bool ok = evidence_merge(known, &more, error);
    known->unsaved = false;
    return ok;
}

static void complete_run(run_line *line)
{
    static const hdx_stop stops[RUN_OUTCOME_COUNT] = {
        [RUN_SOLVED] = HDX_STOP_SOLVED,      [RUN_UNSOLVABLE] = HDX_STOP_UNSOLVABLE,
        [RUN_TIMEOUT] = HDX_STOP_TIME_LIMIT, [RUN_MEMOUT] = HDX_STOP_MEMORY_LIMIT,
        [RUN_CRASH] = HDX_STOP_CRASH,        [RUN_WRONG] = HDX_STOP_WRONG_ANSWER,
    };
    run_record *run = &line->run;
    run_result *made = &run->result;
    made->stop = stops[line->outcome];
    run->seed = (uint32_t)line->seed;
    made->exit_status =
        (int16_t)(line->exit_status > UINT8_MAX ? NO_EXIT_STATUS : (int)line->exit_status);
    made->signal = (uint8_t)line->signal;
    if (line->outcome == RUN_TIMEOUT && (line->gave_up || line->expansion_limit))
        made->stop = line->gave_up ? HDX_STOP_GAVE_UP : HDX_STOP_EXPANSION_LIMIT;
}

static bool add_line(experiment *e, run_line *line, hdx_error *error)
{
    complete_run(line);
    run_record *run = &line->run;
    run_result *made = &run->result;
    /* A worker's answer always came with its bounds and was replayed, also in files without them.
     */
    if (e->problem->type->worker && run->solver < e->solver_count &&
        e->solvers[run->solver].batch == 0 && hdx_stop_is_answer(made->stop) && !line->has_upper) {
        made->upper = made->answer;
        made->lower = line->has_lower ? made->lower : made->upper;
    }
    return experiment_add_run(e, run, error) &&
           add_evidence(e->problem, line, &e->evidence[run->instance], error);
}

static const char *outcome_at(const void *list, size_t index)
{
    (void)list;
    return index < RUN_OUTCOME_COUNT ? run_outcome_name((run_outcome)index) : NULL;
}

static bool read_cost(const problem *p, const json_t *object, const char *key, double *cost,
                      hdx_error *error)
{
    const json_t *member = json_object_get(object, key);
    const double value = json_number_value(member);
    const char *text = json_string_value(member);
    *cost = NO_ANSWER;
    if (json_is_null(member))
        return true;
    if (p->counts_moves) {
        if (!json_is_integer(member) || value < HDX_ANSWER_UNSOLVABLE || value > INT32_MAX)
            return HDX_FAIL(error, "\"%s\" must be a number of moves, -1 or null", key);
        *cost = cost_of_answer((int64_t)value);
    } else if (json_is_number(member) && fabs(value) <= LARGEST_COST) {
        *cost = cost_as_value(p, value);
    } else if (text && (*text == '#' || strcmp(text, UNSOLVABLE_WORD) == 0)) {
        *cost = *text == '#' ? answer_of_hash(strtoull(text + 1, NULL, 16)) : NO_SOLUTION;
    }
    return !isnan(*cost) ||
           HDX_FAIL(error, "\"%s\" must be a number, a digest, \"" UNSOLVABLE_WORD "\" or null",
                    key);
}

static bool read_bound(const problem *p, const json_t *object, const char *key, double *bound,
                       hdx_error *error)
{
    return !json_object_get(object, key) ||
           (read_cost(p, object, key, bound, error) &&
            (isfinite(*bound) || HDX_FAIL(error, "\"%s\" must be a number", key)));
}

static bool read_metrics(const problem *p, const json_t *object, run_result *made, hdx_error *error)
{
    for (hdx_metric metric = 0; metric < HDX_METRIC_COUNT; metric++) {
        const char *name = hdx_metrics[metric].name;
        uint64_t amount;
        if (metric != HDX_METRIC_WALL && !json_object_get(object, name))
            continue;
        if (!member_integer(object, name, 0, INT64_MAX, &amount, error))
            return false;
        made->metrics[metric] = fmin((double)amount, LARGEST_AMOUNT);
    }
    for (size_t i = 0; i < p->metric_count; i++) {
        const json_t *value = json_object_get(json_object_get(object, "metrics"), p->metrics[i]);
        made->metrics[HDX_METRIC_COUNT + i] =
            json_is_number(value) ? json_number_value(value) : NAN;
    }
    return true;
}

/* A member that is absent leaves the value as it is. */
static bool read_optional(const json_t *object, const char *key, uint64_t most, uint64_t *value,
                          hdx_error *error)
{
    return !json_object_get(object, key) || member_integer(object, key, 0, most, value, error);
}

static bool read_improvements(const json_t *object, hdx_improvement *room, run_result *made,
                              hdx_error *error)
{
    const json_t *list = json_object_get(object, "improvements");
    made->improvements = room;
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_int_t ns, moves;
        if (i == HDX_MAX_IMPROVEMENTS ||
            json_unpack(json_array_get(list, i), "[II]", &ns, &moves) != 0 || ns < 0 || moves < 0 ||
            moves > INT32_MAX)
            return HDX_FAIL(error,
                            "\"improvements\" must be at most %d pairs of nanoseconds and moves",
                            HDX_MAX_IMPROVEMENTS);
        room[made->improvement_count++] = (hdx_improvement){(uint64_t)ns, (uint32_t)moves};
    }
    return true;
}

/* All but the improvements. */
static bool read_members(const problem *p, const json_t *object, run_line *line, hdx_error *error)
{
    const char *outcome, *reason = json_string_value(json_object_get(object, "reason"));
    *line = (run_line){
        .run.result = result_of_stop(HDX_STOP_SOLVED, reason),
        .exit_status = UINT64_MAX,
        .run.disturbed = json_is_true(json_object_get(object, "disturbed")),
        .expansion_limit = json_is_true(json_object_get(object, "expansion_limit")),
        .gave_up = json_is_true(json_object_get(object, "gave_up")),
        .has_lower = json_object_get(object, "lower"),
        .has_upper = json_object_get(object, "upper"),
        .best_moves = (char *)json_string_value(json_object_get(object, "best_moves")),
        .prover = json_string_value(json_object_get(object, "proven_by")),
    };
    run_result *made = &line->run.result;
    made->checker_failed = json_is_true(json_object_get(object, "checker_failed"));
    made->words = json_string_value(json_object_get(object, "answer_text"));
    return read_metrics(p, object, made, error) &&
           member_u32(object, "puzzle", &line->run.instance, error) &&
           member_u32(object, "solver", &line->run.solver, error) &&
           member_u32(object, "round", &line->run.round, error) &&
           member_text(object, "outcome", &outcome, error) &&
           hdx_names_find((hdx_names){"outcome", "outcomes", outcome_at, NULL}, outcome,
                          &line->outcome, error) &&
           read_cost(p, object, "answer", &made->answer, error) &&
           read_bound(p, object, "lower", &made->lower, error) &&
           read_bound(p, object, "upper", &made->upper, error) &&
           read_optional(object, "seed", INT32_MAX, &line->seed, error) &&
           read_optional(object, "exit_status", UINT8_MAX, &line->exit_status, error) &&
           read_optional(object, "signal", UINT8_MAX, &line->signal, error) &&
           (!line->prover || read_cost(p, object, "proven", &line->proven, error)) &&
           read_optional(object, "effort", EFFORT_THOROUGH, &line->effort, error);
}

bool run_from_json(experiment *e, json_t *object, hdx_error *error)
{
    run_line line;
    hdx_improvement improvements[HDX_MAX_IMPROVEMENTS];
    return read_members(e->problem, object, &line, error) &&
           read_improvements(object, improvements, &line.run.result, error) &&
           add_line(e, &line, error);
}

bool run_read(const problem *p, const json_t *object, run_record *run, hdx_error *error)
{
    run_line line;
    if (!read_members(p, object, &line, error))
        return false;
    complete_run(&line);
    *run = line.run;
    return true;
}

static bool scan_improvements(char **at, hdx_improvement *room, run_result *made)
{
    made->improvements = room;
    if (!scan_key(at, "improvements"))
        return true;
    for (uint64_t ns, moves; scan_text(at, made->improvement_count ? "," : "[");) {
        if (made->improvement_count == HDX_MAX_IMPROVEMENTS || !scan_pair(at, &ns, &moves))
            return false;
        room[made->improvement_count++] = (hdx_improvement){ns, (uint32_t)moves};
    }
    return made->improvement_count > 0 && scan_text(at, "]");
}

static bool scan_moves(char **at, const char *key, double *cost)
{
    int32_t answer;
    const bool found = scan_answer(at, key, &answer);
    *cost = found ? cost_of_answer(answer) : *cost;
    return found;
}

static bool scan_whole(char **at, const char *key, uint64_t most, double *figure)
{
    uint64_t amount;
    const bool found = scan_member(at, key, most, &amount);
    *figure = found ? (double)amount : *figure;
    return found;
}

static inline void scan_amount(char **at, const char *end, const char *key, size_t length,
                               double *figure)
{
    if ((size_t)(end - *at) < length || memcmp(*at, key, length) != 0)
        return;
    char *value = *at + length;
    uint64_t amount;
    if (scan_number(&value, INT64_MAX, &amount)) {
        *figure = (double)amount;
        *at = value;
    }
}

/* Their keys are most of a line. As constants, they are compared a word at a time. */
static void scan_metrics(char **at, const char *end, double *metrics)
{
#define METRIC(id, name, ...)                                                                      \
    scan_amount(at, end, ",\"" name "\":", sizeof(",\"" name "\":") - 1, &metrics[HDX_METRIC_##id]);
#include "state/metrics.def"
#undef METRIC
}

scan_result run_scan(experiment *e, char *at, const char *end, hdx_error *error)
{
    if (!e->problem->counts_moves || !scan_text(&at, RUN_START))
        return SCAN_DECLINED;
    run_line line = {.run.result = result_of_stop(HDX_STOP_SOLVED, NULL),
                     .exit_status = UINT64_MAX};
    run_result *made = &line.run.result;
    hdx_improvement improvements[HDX_MAX_IMPROVEMENTS];
    char *outcome, *reason = NULL, *prover = NULL;
    if (!scan_u32(&at, "puzzle", &line.run.instance) ||
        !scan_u32(&at, "solver", &line.run.solver) || !scan_u32(&at, "round", &line.run.round) ||
        !scan_word(&at, "outcome", &outcome) ||
        !(scan_moves(&at, "answer", &made->answer) || scan_text(&at, ",\"answer\":null")))
        return SCAN_DECLINED;
    experiment_prefetch_instance(e, line.run.instance);
    while (line.outcome < RUN_OUTCOME_COUNT && !word_is(outcome, outcome_at(NULL, line.outcome)))
        line.outcome++;
    scan_metrics(&at, end, made->metrics);
    line.has_lower = scan_whole(&at, "lower", INT32_MAX, &made->lower);
    line.has_upper = scan_whole(&at, "upper", INT32_MAX, &made->upper);
    (void)scan_member(&at, "seed", INT32_MAX, &line.seed);
    (void)scan_member(&at, "exit_status", UINT8_MAX, &line.exit_status);
    line.expansion_limit = scan_text(&at, ",\"expansion_limit\":true");
    line.gave_up = scan_text(&at, ",\"gave_up\":true");
    if (!scan_improvements(&at, improvements, made))
        return SCAN_DECLINED;
    line.run.disturbed = scan_text(&at, ",\"disturbed\":true");
    (void)scan_word(&at, "reason", &reason);
    (void)scan_word(&at, "best_moves", &line.best_moves);
    if (scan_moves(&at, "proven", &line.proven))
        (void)scan_word(&at, "proven_by", &prover);
    (void)scan_member(&at, "effort", EFFORT_THOROUGH, &line.effort);
    if (!scan_text(&at, "}") || at != end || line.outcome == RUN_OUTCOME_COUNT ||
        isnan(made->metrics[HDX_METRIC_WALL]))
        return SCAN_DECLINED;
    made->reason = end_word(reason);
    line.prover = end_word(prover);
    (void)end_word(line.best_moves);
    return scan_outcome(add_line(e, &line, error));
}

#include <inttypes.h>
#include <string.h>

#include "bench/records/lines.h"
#include "solvers/catalog.h"
#include "support/error.h"

enum {
    SAFE_DIGITS = 18, /* any number of so many fits 63 bits */
};

size_t run_to_line(const run_record *run, char line[RUN_LINE_BYTES])
{
    char answer[16] = "null";
    if (run->answer != HDX_ANSWER_UNKNOWN)
        (void)snprintf(answer, sizeof answer, "%" PRId32, run->answer);
    int length = snprintf(
        line, RUN_LINE_BYTES,
        "{\"type\":\"run\",\"puzzle\":%" PRIu32 ",\"solver\":%" PRIu32 ",\"round\":%" PRIu32
        ",\"outcome\":\"%s\",\"answer\":%s"
        ",\"wall_ns\":%" PRIu64 ",\"cpu_ns\":%" PRIu64 ",\"peak_rss\":%" PRIu64 "%s",
        run->puzzle, run->solver, run->round, run_outcome_name(run->outcome), answer, run->wall_ns,
        run->cpu_ns, run->peak_rss, run->expansion_limit ? ",\"expansion_limit\":true" : "");
    for (hdx_counter c = 0; run->has_counters && c < HDX_COUNTER_COUNT; c++)
        length += snprintf(line + length, RUN_LINE_BYTES - (size_t)length, ",\"%s\":%" PRIu64,
                           hdx_counter_name(c), run->counters[c]);
    line[length++] = '}';
    line[length++] = '\n';
    return (size_t)length;
}

/* Each take_* moves past what it matches. */
typedef struct {
    const char *at;
    const char *end;
} cursor;

static bool take(cursor *c, const char *text)
{
    const size_t length = strlen(text);
    if ((size_t)(c->end - c->at) < length || memcmp(c->at, text, length) != 0)
        return false;
    c->at += length;
    return true;
}

static bool take_number(cursor *c, uint64_t *value)
{
    const char *first = c->at;
    for (*value = 0; c->at < c->end && *c->at >= '0' && *c->at <= '9'; c->at++)
        *value = *value * 10 + (uint64_t)(*c->at - '0');
    return c->at > first && c->at - first <= SAFE_DIGITS;
}

static bool take_member(cursor *c, const char *key, uint64_t *value)
{
    return take(c, ",\"") && take(c, key) && take(c, "\":") && take_number(c, value);
}

static bool take_index(cursor *c, const char *key, uint32_t *index)
{
    uint64_t value;
    if (!take_member(c, key, &value))
        return false;
    *index = (uint32_t)value;
    return value <= UINT32_MAX;
}

static bool take_outcome(cursor *c, run_outcome *outcome)
{
    for (*outcome = 0; *outcome < RUN_OUTCOME_COUNT; ++*outcome)
        if (take(c, run_outcome_name(*outcome)))
            return true;
    return false;
}

static bool take_answer(cursor *c, int32_t *answer)
{
    uint64_t moves;
    if (take(c, "null"))
        *answer = HDX_ANSWER_UNKNOWN;
    else if (take(c, "-1"))
        *answer = HDX_ANSWER_UNSOLVABLE;
    else if (take_number(c, &moves) && moves <= INT32_MAX)
        *answer = (int32_t)moves;
    else
        return false;
    return true;
}

bool run_from_line(run_record *run, const char *line, size_t length)
{
    cursor c = {line, line + length};
    *run = (run_record){0};
    if (!take(&c, "{\"type\":\"run\"") || !take_index(&c, "puzzle", &run->puzzle) ||
        !take_index(&c, "solver", &run->solver) || !take_index(&c, "round", &run->round) ||
        !take(&c, ",\"outcome\":\"") || !take_outcome(&c, &run->outcome) ||
        !take(&c, "\",\"answer\":") || !take_answer(&c, &run->answer) ||
        !take_member(&c, "wall_ns", &run->wall_ns) || !take_member(&c, "cpu_ns", &run->cpu_ns) ||
        !take_member(&c, "peak_rss", &run->peak_rss))
        return false;
    run->expansion_limit = take(&c, ",\"expansion_limit\":true");
    run->has_counters = c.end - c.at > 1;
    for (hdx_counter i = 0; run->has_counters && i < HDX_COUNTER_COUNT; i++)
        if (!take_member(&c, hdx_counter_name(i), &run->counters[i]))
            return false;
    return take(&c, "}") && c.at == c.end;
}

static bool read_outcome(const json_t *line, run_outcome *outcome, hdx_error *error)
{
    const char *name;
    if (!member_text(line, "outcome", &name, error))
        return false;
    cursor c = {name, name + strlen(name)};
    if (take_outcome(&c, outcome) && c.at == c.end)
        return true;
    HDX_FAIL(error, "\"outcome\" must be one of:");
    for (run_outcome o = 0; o < RUN_OUTCOME_COUNT; o++)
        hdx_error_append(error, "%s %s", o ? "," : "", run_outcome_name(o));
    return false;
}

static bool read_answer(const json_t *line, int32_t *answer, hdx_error *error)
{
    const json_t *member = json_object_get(line, "answer");
    const json_int_t value = json_integer_value(member);
    if (json_is_null(member))
        *answer = HDX_ANSWER_UNKNOWN;
    else if (json_is_integer(member) && value >= HDX_ANSWER_UNSOLVABLE && value <= INT32_MAX)
        *answer = (int32_t)value;
    else
        return HDX_FAIL(error, "\"answer\" must be a number of moves, -1 or null");
    return true;
}

bool run_from_json(experiment *e, json_t *line, hdx_error *error)
{
    run_record run = {
        .expansion_limit = json_is_true(json_object_get(line, "expansion_limit")),
        .has_counters = json_object_get(line, hdx_counter_name(HDX_EXPANDED)) != NULL,
    };
    for (hdx_counter c = 0; run.has_counters && c < HDX_COUNTER_COUNT; c++)
        if (!member_integer(line, hdx_counter_name(c), 0, INT64_MAX, &run.counters[c], error))
            return false;
    return member_u32(line, "puzzle", &run.puzzle, error) &&
           member_u32(line, "solver", &run.solver, error) &&
           member_u32(line, "round", &run.round, error) &&
           read_outcome(line, &run.outcome, error) && read_answer(line, &run.answer, error) &&
           member_integer(line, "wall_ns", 0, INT64_MAX, &run.wall_ns, error) &&
           member_integer(line, "cpu_ns", 0, INT64_MAX, &run.cpu_ns, error) &&
           member_integer(line, "peak_rss", 0, INT64_MAX, &run.peak_rss, error) &&
           experiment_add_run(e, &run, error);
}

#include "bench/records/lines.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "support/array.h"
#include "support/error.h"
#include "support/number.h"

enum {
    HALF_DIGEST_DIGITS = 16,
    DIGEST_DIGITS = 32,
};

bool member_integer(const json_t *line, const char *key, uint64_t least, uint64_t most,
                    uint64_t *value, hdx_error *error)
{
    const json_t *member = json_object_get(line, key);
    *value = (uint64_t)json_integer_value(member);
    return (json_is_integer(member) && *value >= least && *value <= most) ||
           HDX_FAIL(error,
                    "\"%s\" must be an integer, in digits alone, from %" PRIu64 " to %" PRIu64, key,
                    least, most);
}

bool member_u32(const json_t *line, const char *key, uint32_t *value, hdx_error *error)
{
    uint64_t wide;
    if (!member_integer(line, key, 0, UINT32_MAX, &wide, error))
        return false;
    *value = (uint32_t)wide;
    return true;
}

bool member_text(const json_t *line, const char *key, const char **text, hdx_error *error)
{
    *text = json_string_value(json_object_get(line, key));
    return *text || HDX_FAIL(error, "\"%s\" must be a string", key);
}

bool member_real(const json_t *line, const char *key, double *value, hdx_error *error)
{
    const double most = 1e18;
    const json_t *member = json_object_get(line, key);
    *value = json_number_value(member);
    return (json_is_number(member) && *value >= 0 && *value <= most) ||
           HDX_FAIL(error, "\"%s\" must be a number from 0 to %g", key, most);
}

bool member_digest(const json_t *line, hdx_digest *digest, hdx_error *error)
{
    const char *text;
    if (!member_text(line, "digest", &text, error))
        return false;
    if (strlen(text) != DIGEST_DIGITS || strspn(text, "0123456789abcdef") != DIGEST_DIGITS)
        return HDX_FAIL(error, "\"digest\" must be %d hexadecimal digits", DIGEST_DIGITS);
    char high[HALF_DIGEST_DIGITS + 1] = {0};
    memcpy(high, text, HALF_DIGEST_DIGITS);
    *digest = (hdx_digest){strtoull(high, NULL, 16), strtoull(text + HALF_DIGEST_DIGITS, NULL, 16)};
    return true;
}

bool member_is_next(const json_t *line, const char *key, size_t next, hdx_error *error)
{
    uint32_t index;
    return member_u32(line, key, &index, error) &&
           (index == next ||
            HDX_FAIL(error, "%s %zu should come next, not %s %" PRIu32, key, next, key, index));
}

json_t *digest_to_json(hdx_digest digest)
{
    return json_sprintf("%016" PRIx64 "%016" PRIx64, digest.high, digest.low);
}

json_t *append_to(json_t *list, json_t *item)
{
    if (json_array_append_new(list, item) == 0)
        return list;
    json_decref(list);
    return NULL;
}

/* The header */

json_t *promise_to_json(double promise)
{
    if (promise > HDX_PROMISE_EXACT && promise < HDX_PROMISE_LEGAL)
        return json_real(promise);
    return json_string(promise == HDX_PROMISE_EXACT ? "exact" : "legal");
}

bool promise_parse(const char *text, double *promise, hdx_error *error)
{
    *promise = strcmp(text, "legal") == 0 ? HDX_PROMISE_LEGAL : HDX_PROMISE_EXACT;
    return strcmp(text, "legal") == 0 || strcmp(text, "exact") == 0 ||
           hdx_parse_real("", text, 1, 1e9, promise, error) ||
           HDX_FAIL(error, "a promise is exact, legal or a factor of at least 1, not '%s'", text);
}

static json_t *solvers_to_json(const experiment *e)
{
    json_t *list = json_array();
    for (const solver_record *s = e->solvers; list && s < e->solvers + e->solver_count; s++)
        list = append_to(list,
                         json_pack("{ss ss sb sI so sI ss* so*}", "name", s->name, "spec", s->spec,
                                   "external", s->external, "batch", (json_int_t)s->batch,
                                   "promise", promise_to_json(s->promise), "extension",
                                   (json_int_t)s->extension, "parameters", s->parameters,
                                   "randomised", s->randomised ? json_true() : NULL));
    return list;
}

/* A reader of the first version would take a randomised solver for its worst round. */
static int version_needed(const experiment *e)
{
    bool first_will_do = !e->problem->description;
    for (size_t i = 0; i < e->solver_count; i++)
        first_will_do = first_will_do && !e->solvers[i].randomised;
    return first_will_do ? RESULTS_FIRST_VERSION : RESULTS_VERSION;
}

json_t *header_to_json(const experiment *e)
{
    const experiment_settings *s = &e->settings;
    /* Most readers of JSON would round a 64-bit seed, so it is a string. */
    // clang-format off
    return json_pack("{ss si so sI sI sf sI sI ss sf sI sI sI sI sI so so sO*}",
        "format", RESULTS_FORMAT,
        "version", version_needed(e),
        "seed", json_sprintf("%" PRIu64, s->seed),
        "rounds", (json_int_t)s->rounds,
        "warmup", (json_int_t)s->warmup,
        "limit_seconds", s->limits.seconds,
        "limit_bytes", (json_int_t)HDX_MIN(s->limits.bytes, (uint64_t)INT64_MAX),
        "limit_expansions", (json_int_t)HDX_MIN(s->limits.expansions, (uint64_t)INT64_MAX),
        "clock", s->by_cpu_time ? "cpu" : "wall",
        "least_effect", s->least_effect,
        "shard", (json_int_t)e->shard.index,
        "shards", (json_int_t)e->shard.count,
        "merged", (json_int_t)e->merged,
        "puzzles", (json_int_t)e->set_size,
        "left_out", (json_int_t)e->left_out,
        "digest", digest_to_json(e->set_digest),
        "solvers", solvers_to_json(e),
        "problem", e->problem->description);
    // clang-format on
}

static bool check_format(const json_t *line, hdx_error *error)
{
    const char *format = json_string_value(json_object_get(line, "format"));
    if (format && strcmp(format, "holedox-puzzle") == 0)
        return HDX_FAIL(error, "these are puzzles; 'holedox bench --output FILE' makes results");
    if (format && strcmp(format, TUNING_FORMAT) == 0)
        return HDX_FAIL(error, "this is the file of a tuning; its own 'holedox tune' command with "
                               "--resume prints it again");
    if (!format || strcmp(format, RESULTS_FORMAT) != 0)
        return HDX_FAIL(error, NOT_RESULTS);
    uint64_t version;
    if (!member_integer(line, "version", 1, INT64_MAX, &version, error))
        return false;
    return version <= RESULTS_VERSION ||
           HDX_FAIL(error,
                    "these results have version %" PRIu64 ", and this holedox reads up to version "
                    "%d; use a newer holedox",
                    version, RESULTS_VERSION);
}

static bool read_settings(experiment_settings *s, const json_t *line, hdx_error *error)
{
    const char *seed;
    uint64_t rounds;
    if (!member_integer(line, "rounds", 1, EXPERIMENT_MAX_ROUNDS, &rounds, error))
        return false;
    s->rounds = (uint32_t)rounds;
    const char *clock = json_string_value(json_object_get(line, "clock"));
    return (!clock || settings_set(s, SETTING_CLOCK, "\"clock\"", clock, error)) &&
           member_text(line, "seed", &seed, error) &&
           hdx_parse_integer("the seed", seed, 0, UINT64_MAX, &s->seed, error) &&
           member_u32(line, "warmup", &s->warmup, error) &&
           member_real(line, "limit_seconds", &s->limits.seconds, error) &&
           member_integer(line, "limit_bytes", 0, INT64_MAX, &s->limits.bytes, error) &&
           member_integer(line, "limit_expansions", 0, INT64_MAX, &s->limits.expansions, error) &&
           member_real(line, "least_effect", &s->least_effect, error);
}

static bool read_set(experiment *e, const json_t *line, hdx_error *error)
{
    uint64_t index, count;
    if (!member_integer(line, "shards", 1, UINT32_MAX, &count, error) ||
        !member_integer(line, "shard", 1, count, &index, error) ||
        !member_u32(line, "merged", &e->merged, error) ||
        !member_integer(line, "puzzles", 0, UINT32_MAX, &e->set_size, error) ||
        (json_object_get(line, "left_out") && !member_u32(line, "left_out", &e->left_out, error)) ||
        !member_digest(line, &e->set_digest, error))
        return false;
    e->shard = (shard_id){(uint32_t)index, (uint32_t)count};
    return true;
}

static bool read_solvers(experiment *e, const json_t *solvers, hdx_error *error)
{
    if (json_array_size(solvers) == 0)
        return HDX_FAIL(error, "\"solvers\" must be a list of at least one solver");
    for (size_t i = 0; i < json_array_size(solvers); i++) {
        const json_t *item = json_array_get(solvers, i);
        solver_record solver = {.external = json_is_true(json_object_get(item, "external"))};
        const json_t *promise = json_object_get(item, "promise");
        solver.promise = json_number_value(promise);
        solver.randomised = json_is_true(json_object_get(item, "randomised"));
        solver.parameters = json_string_value(json_object_get(item, "parameters"));
        if ((json_is_string(promise) &&
             !promise_parse(json_string_value(promise), &solver.promise, error)) ||
            !member_text(item, "name", &solver.name, error) ||
            !member_text(item, "spec", &solver.spec, error) ||
            !member_u32(item, "batch", &solver.batch, error) ||
            (json_object_get(item, "extension") &&
             !member_u32(item, "extension", &solver.extension, error)) ||
            !experiment_add_solver(e, &solver, error))
            return false;
    }
    return true;
}

static bool read_problem(experiment *e, const json_t *description, hdx_error *error)
{
    const problem *p = description ? problem_described(description, error) : problem_default();
    const bool ok = p && experiment_set_problem(e, p, error);
    problem_release(p);
    return ok;
}

bool header_from_json(experiment *e, json_t *line, hdx_error *error)
{
    return check_format(line, error) && read_settings(&e->settings, line, error) &&
           read_set(e, line, error) && read_problem(e, json_object_get(line, "problem"), error) &&
           read_solvers(e, json_object_get(line, "solvers"), error);
}

/* Faults */

json_t *fault_to_json(const fault_record *fault)
{
    return json_pack("{ss sI sI ss ss ss*}", "type", "fault", "puzzle", (json_int_t)fault->instance,
                     "solver", (json_int_t)fault->solver, "kind", fault_kind_name(fault->kind),
                     "reason", fault->reason, "command", fault->command);
}

bool fault_from_json(experiment *e, json_t *line, hdx_error *error)
{
    const char *kind;
    fault_record fault = {.command = json_string_value(json_object_get(line, "command"))};
    if (!member_u32(line, "puzzle", &fault.instance, error) ||
        !member_u32(line, "solver", &fault.solver, error) ||
        !member_text(line, "kind", &kind, error) ||
        !member_text(line, "reason", &fault.reason, error))
        return false;
    for (fault.kind = 0; fault.kind <= FAULT_DISPUTE; fault.kind++)
        if (strcmp(kind, fault_kind_name(fault.kind)) == 0)
            return experiment_add_fault(e, &fault, error);
    return HDX_FAIL(error, "\"kind\" must be crash, wrong or dispute");
}

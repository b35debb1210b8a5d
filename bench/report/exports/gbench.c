/* Google Benchmark's JSON: a solver on an instance is a benchmark, and a round is a repetition. Its
 * compare.py averages all the rows of each side, so every solver is given over the same runs. */
#include <inttypes.h>
#include <jansson.h>

#include "bench/report/exports/export.h"
#include "support/error.h"

static bool write_value(FILE *out, const char *before, json_t *value)
{
    (void)fputs(before, out);
    const bool ok = value && (json_dumpf(value, out, 0) == 0 || ferror(out));
    json_decref(value);
    return ok;
}

static json_t *context_of(const experiment *e)
{
    if (e->session_count == 0)
        return json_object();
    const provenance *first = e->sessions;
    return json_pack("{ss ss ss sI s[f]}", "date", first->started, "host_name", first->host,
                     "executable", "holedox", "num_cpus", (json_int_t)first->cores, "load_avg",
                     first->load);
}

/* Readers take rows of one name for repetitions, so instances that share an id are told apart. */
static json_t *distinct_names(const experiment *e)
{
    json_t *names = json_array();
    json_t *taken = json_object();
    bool ok = true;
    for (size_t instance = 0; ok && instance < e->instance_count; instance++) {
        instance_name_buffer buffer;
        const char *id = experiment_instance_name(e, instance, &buffer);
        json_t *name = json_object_get(taken, id)
                           ? json_sprintf("%s/%" PRIu64, id, experiment_position(e, instance) + 1)
                           : json_string(id);
        ok = json_array_append_new(names, name) == 0 && json_object_set(taken, id, name) == 0;
    }
    json_decref(taken);
    if (ok)
        return names;
    json_decref(names);
    return NULL;
}

static json_t *row_of(const experiment *e, const run_record *run, uint32_t rounds,
                      const json_t *names)
{
    json_t *name = json_sprintf("%s/%s", e->solvers[run->solver].name,
                                json_string_value(json_array_get(names, run->instance)));
    const double *metrics = run->result.metrics;
    const double nodes = metrics[HDX_METRIC_EXPANDED], cpu = metrics[HDX_METRIC_CPU];
    json_t *expanded = isnan(nodes) ? NULL : json_integer((json_int_t)nodes);
    return json_pack("{sO so ss sI sI si si sf sf ss so*}", "name", name, "run_name", name,
                     "run_type", "iteration", "repetitions", (json_int_t)rounds, "repetition_index",
                     (json_int_t)run->round, "threads", 1, "iterations", 1, "real_time",
                     metrics[HDX_METRIC_WALL], "cpu_time", isnan(cpu) ? 0.0 : cpu, "time_unit",
                     "ns", "expanded", expanded);
}

/* Google Benchmark lists a benchmark's repetitions together, and its readers pair them in order. */
static bool write_trial(FILE *out, const experiment *e, uint32_t link, uint32_t rounds,
                        const json_t *names, size_t *rows)
{
    uint32_t *links = calloc(e->settings.rounds, sizeof *links), count = 0;
    for (; links && link != 0; link = experiment_run(e, link - 1).previous)
        links[count++] = link;
    bool ok = links != NULL;
    for (uint32_t round = 0; ok && round < rounds; round++) {
        const run_record run = experiment_run(e, links[--count] - 1);
        ok = write_value(out, (*rows)++ ? ",\n  " : "\n  ", row_of(e, &run, rounds, names));
    }
    free(links);
    return ok;
}

static bool write_gbench(FILE *out, const summary *s, hdx_error *error)
{
    const experiment *e = s->experiment;
    json_t *names = distinct_names(e);
    bool ok = names && write_value(out, "{\"context\": ", context_of(e));
    size_t rows = 0;
    if (ok) {
        (void)fputs(",\n \"benchmarks\": [", out);
        for (size_t solver = 0; solver < e->solver_count; solver++)
            for (size_t i = 0; ok && i < e->instance_count && !ferror(out); i++) {
                const trial *t = experiment_trial(e, i, solver);
                ok = !trial_finished(t) || write_trial(out, e, experiment_last_run(e, i, solver),
                                                       rounds_finished_by_all(s, i), names, &rows);
            }
        (void)fputs("\n ]}\n", out);
    }
    json_decref(names);
    return ok || HDX_FAIL_MEMORY(error);
}

const exporter gbench_export = {
    .name = "gbench",
    .summary = "Google Benchmark's JSON, with a row for each run",
    .write = write_gbench,
    .omits_unfinished = true,
};

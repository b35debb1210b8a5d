/* hyperfine's JSON: a solver is a command, and an instance is one of its runs. Its readers compare
 * the means, so every solver is given over the same instances: those that all of them finished.
 * On a single instance, the runs are its rounds. */
#include <jansson.h>
#include <math.h>

#include "bench/report/exports/export.h"
#include "bench/report/json_values.h"
#include "support/error.h"

static double figure_at(const summary *s, size_t solver, const size_t *instances, size_t item,
                        hdx_metric metric)
{
    return s->all.instances == 1 ? round_figure(&s->measured, 0, solver, (uint32_t)item, metric)
                                 : summary_figure(s, instances[item], solver, metric);
}

static json_t *result_of(const summary *s, size_t solver, const size_t *instances, size_t count,
                         double *seconds)
{
    json_t *times = json_array();
    json_t *codes = json_array();
    double cpu_seconds = 0;
    int failed = 0;
    for (size_t i = 0; i < count; i++) {
        seconds[i] = figure_at(s, solver, instances, i, s->measured.clock);
        cpu_seconds += fmax(0, figure_at(s, solver, instances, i, HDX_METRIC_CPU));
        failed |= json_array_append_new(times, json_real(seconds[i]));
        failed |= json_array_append_new(codes, json_integer(0));
    }
    const distribution time = describe(seconds, count);
    json_t *result = json_pack("{ss sf so? sf sf sf sf sf so so}", "command",
                               s->experiment->solvers[solver].name, "mean", time.mean, "stddev",
                               json_real(time.sd), "median", time.median, "user",
                               cpu_seconds / (double)count, "system", 0.0, "min", time.min, "max",
                               time.max, "times", times, "exit_codes", codes);
    if (!failed)
        return result;
    json_decref(result);
    return NULL;
}

static bool write_hyperfine(FILE *out, const summary *s, hdx_error *error)
{
    const experiment *e = s->experiment;
    size_t *instances = calloc(e->instance_count + 1, sizeof *instances);
    double *seconds = calloc(e->instance_count + e->settings.rounds, sizeof *seconds);
    json_t *root = json_pack("{s[]}", "results");
    bool ok = instances && seconds && root;
    size_t count = 0;
    for (size_t instance = 0; ok && instance < e->instance_count; instance++)
        if (rounds_finished_by_all(s, instance) > 0)
            instances[count++] = instance;
    if (e->instance_count == 1)
        count = rounds_finished_by_all(s, 0);
    for (size_t solver = 0; ok && count > 0 && solver < e->solver_count; solver++)
        if (s->all.solvers[solver].finished)
            ok = json_array_append_new(json_object_get(root, "results"),
                                       result_of(s, solver, instances, count, seconds)) == 0;
    ok = ok && write_json(out, root);
    json_decref(root);
    free(seconds);
    free(instances);
    return ok || HDX_FAIL_MEMORY(error);
}

const exporter hyperfine_export = {
    .name = "hyperfine",
    .summary = "hyperfine's JSON, with a time for each instance",
    .write = write_hyperfine,
    .omits_unfinished = true,
};

/* What the dialog shows of one instance beyond its row, as JSON. script/puzzle.js reads it. */
#include <inttypes.h>
#include <math.h>

#include "bench/report/page/sections.h"
#include "bench/support/escape.h"

static void write_reasons(FILE *out, const experiment *e, size_t instance, size_t solver)
{
    const trial *t = experiment_trial(e, instance, solver);
    const char *separator = "";
    (void)fputs("\"reasons\":[", out);
    for (size_t i = 0; t->faults && i < e->fault_count; i++) {
        if (e->faults[i].instance != instance || e->faults[i].solver != solver)
            continue;
        (void)fputs(separator, out);
        escape_script(out, e->faults[i].reason);
        separator = ",";
    }
    if (!t->faults && t->last_run) {
        const run_record last = experiment_run(e, t->last_run - 1);
        escape_script(out, result_reason(&last.result));
    }
    (void)putc(']', out);
}

static void write_run(FILE *out, const summary *s, size_t instance, size_t solver)
{
    const trial *t = experiment_trial(s->experiment, instance, solver);
    double bytes = summary_figure(s, instance, solver, HDX_METRIC_PEAK_BYTES);
    if (isnan(bytes) && s->experiment->solvers[solver].external)
        bytes = summary_figure(s, instance, solver, HDX_METRIC_PEAK_RSS);
    const double cost = !isnan(t->answer)         ? t->answer
                        : t->upper != NO_SOLUTION ? t->upper
                                                  : NO_ANSWER;
    const int64_t moves = answer_of_cost(cost);
    const char *separator = "";
    (void)putc('{', out);
    if (trial_started(t) && (!trial_finished(t) || t->faults)) {
        (void)fprintf(out, "\"moves\":%" PRId64 ",", t->rounds ? moves : HDX_ANSWER_UNKNOWN);
        write_reasons(out, s->experiment, instance, solver);
        separator = ",";
    }
    if (t->rounds && t->lower > 0 && t->lower != NO_SOLUTION && t->lower != cost) {
        (void)fprintf(out, "%s\"lower\":%s", separator, exact_number(t->lower).text);
        separator = ",";
    }
    if (!isnan(bytes))
        (void)fprintf(out, "%s\"bytes\":%.0f", separator, bytes);
    (void)putc('}', out);
}

void write_detail(FILE *out, const summary *s, size_t instance)
{
    const experiment *e = s->experiment;
    instance_buffer buffer;
    (void)putc('{', out);
    e->problem->type->view->write_members(out, experiment_instance(e, instance, &buffer),
                                          &e->evidence[instance]);
    (void)fputs("\"runs\":[", out);
    for (size_t solver = 0; solver < e->solver_count; solver++) {
        (void)fputs(solver ? "," : "", out);
        write_run(out, s, instance, solver);
    }
    (void)fputs("]}", out);
}

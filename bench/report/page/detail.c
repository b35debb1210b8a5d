/* What the dialog shows of one instance beyond its row, as JSON. explore/instance.js reads it. */
#include <math.h>

#include "bench/report/page/sections.h"
#include "bench/support/escape.h"

/* Gives the stream, for the member's value. */
static FILE *start_member(FILE *out, const char *name, bool *any)
{
    (void)fprintf(out, "%s\"%s\":", *any ? "," : "", name);
    *any = true;
    return out;
}

static void write_reasons(FILE *out, const page *pg, size_t instance, size_t solver)
{
    const experiment *e = pg->summary->experiment;
    const trial *t = experiment_trial(e, instance, solver);
    const char *separator = "";
    (void)putc('[', out);
    for (size_t link = pg->first_fault[instance]; link; link = pg->next_fault[link - 1]) {
        if (e->faults[link - 1].solver != solver)
            continue;
        (void)fputs(separator, out);
        escape_script(out, e->faults[link - 1].reason);
        separator = ",";
    }
    if (!t->faults && t->rounds) {
        const run_record run = telling_run(e, instance, solver);
        escape_script(out, result_reason(&run.result));
    }
    (void)putc(']', out);
}

/* Where instances are files, a program's own command repeats its run, with the same seed. */
static bool write_program_run(FILE *out, const experiment *e, size_t instance, size_t solver,
                              bool *any, hdx_error *error)
{
    const run_record run = telling_run(e, instance, solver);
    if (run.result.words && answer_is_digest(run.result.answer))
        escape_script(start_member(out, "words", any), run.result.words);
    if (!can_run_again(e))
        return true;
    document command;
    const bool ok = document_start(&command, error) &&
                    write_own_command(command.out, e, &run, error) &&
                    document_finish(&command, error);
    if (ok)
        escape_script(start_member(out, "command", any), command.text);
    document_free(&command);
    return ok;
}

static bool write_run(FILE *out, const page *pg, size_t instance, size_t solver, hdx_error *error)
{
    const summary *s = pg->summary;
    const experiment *e = s->experiment;
    const trial *t = experiment_trial(e, instance, solver);
    double bytes = summary_figure(s, instance, solver, HDX_METRIC_PEAK_BYTES);
    if (isnan(bytes) && e->solvers[solver].external)
        bytes = summary_figure(s, instance, solver, HDX_METRIC_PEAK_RSS);
    bool any = false;
    (void)putc('{', out);
    if (trial_started(t) && (!trial_finished(t) || t->faults || t->checker_failed))
        write_reasons(start_member(out, "reasons", &any), pg, instance, solver);
    if (t->rounds && isfinite(t->lower) && t->lower != shown_answer(t) &&
        (t->lower > 0 || !e->problem->counts_moves))
        write_answer_value(start_member(out, "bound", &any), e->problem, t->lower);
    if (!isnan(bytes))
        (void)fprintf(start_member(out, "bytes", &any), "%.0f", bytes);
    const bool ok = results_hold_instances(e) || !t->rounds ||
                    write_program_run(out, e, instance, solver, &any, error);
    (void)putc('}', out);
    return ok;
}

bool write_detail(FILE *out, const page *pg, size_t instance, hdx_error *error)
{
    const experiment *e = pg->summary->experiment;
    instance_buffer buffer;
    bool ok = true;
    (void)putc('{', out);
    e->problem->type->view->write_members(out, experiment_instance(e, instance, &buffer),
                                          &e->evidence[instance]);
    (void)fputs("\"runs\":[", out);
    for (size_t solver = 0; ok && solver < e->solver_count; solver++) {
        (void)fputs(solver ? "," : "", out);
        ok = write_run(out, pg, instance, solver, error);
    }
    (void)fputs("]}", out);
    return ok;
}

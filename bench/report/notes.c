/* What a reader must know not to be misled by the figures. */
#include <inttypes.h>
#include <string.h>

#include "bench/report/findings.h"
#include "bench/report/table.h"

static void note_scope(findings *found, const summary *s)
{
    const experiment *e = s->experiment;
    const uint64_t missing = experiment_missing_runs(e);
    if (s->options.selection) {
        findings_add(found, FINDING_NOTE, "This is the part of the results selected by %s.",
                     s->options.selection);
        findings_mark(found, USE_WITH_TABLES);
    }
    if (!e->finished)
        findings_add(found, FINDING_NOTE,
                     "This benchmark is unfinished, with %zu run%s made and up to %" PRIu64
                     " to go, so its figures are provisional.",
                     e->run_count, plural(e->run_count), missing);
    for (size_t i = 0; e->finished && i < e->solver_count; i++)
        if (s->all.solvers[i].not_run > 0)
            findings_add(found, FINDING_NOTE, "%s was not run on %s.", e->solvers[i].name,
                         counted(s->all.solvers[i].not_run, summary_noun(s)).text);
    if (s->all.ranking.ranked > 1 && s->all.ranking.instances < e->instance_count)
        findings_add(found, FINDING_NOTE,
                     "The ranking covers the %s on which all its solvers were measured.",
                     counted(s->all.ranking.instances, summary_noun(s)).text);
    if (e->left_out > 0)
        findings_add(found, FINDING_NOTE,
                     "Left out for every solver: %" PRIu32 " of the %" PRIu64
                     " %ss given, which a program's format cannot hold.",
                     e->left_out, e->set_size + e->left_out, summary_noun(s));
    if (e->shard.count > 1)
        findings_add(found, FINDING_NOTE,
                     "This is shard %" PRIu32 "/%" PRIu32 ", with %" PRIu64 " of the %" PRIu64
                     " %ss; 'holedox merge' joins shards.",
                     e->shard.index, e->shard.count, experiment_share(e), e->set_size,
                     summary_noun(s));
    if (s->repeated_instances > 0 && e->solver_count > 1)
        findings_add(found, FINDING_NOTE,
                     "Copies of earlier %ss (%zu of %zu) count as new evidence, which narrows "
                     "intervals and lowers p-values.",
                     summary_noun(s), s->repeated_instances, e->instance_count);
}

static void note_units(findings *found, const summary *s)
{
    if (s->scale.rounds > 0 && s->all.ranking.ranked > 1 && s->all.instances > 1)
        findings_add(found, FINDING_NOTE,
                     "%zu %ss are too few to speak for others, so the test compares the runs on "
                     "these, and its result holds for them alone.",
                     s->all.instances, summary_noun(s));
}

static void note_limits(findings *found, const summary *s)
{
    const experiment *e = s->experiment;
    bool partial = false, programs = false;
    for (size_t i = 0; i < e->solver_count; i++) {
        partial = partial || s->all.solvers[i].finished < e->instance_count;
        programs = programs || e->solvers[i].batch > 0;
    }
    if (partial) {
        findings_add(found, FINDING_NOTE,
                     "A solver's times and totals cover only the %ss that it finished, and a ratio "
                     "only those that both did. PAR2 and the losses count failures too.",
                     summary_noun(s));
        findings_mark(found, USE_WITH_TABLES);
    }
    if (s->measured.expansion_limit)
        findings_add(found, FINDING_NOTE,
                     "Runs stopped by the limit of %" PRIu64 " expansion%s count as timeouts%s.",
                     e->settings.limits.expansions, plural(e->settings.limits.expansions),
                     programs ? "; programs are not held to that limit" : "");
}

static void note_giving_up(findings *found, const summary *s)
{
    const experiment *e = s->experiment;
    for (size_t solver = 0; solver < e->solver_count; solver++) {
        if (s->measured.solvers[solver].first_reason == 0)
            continue;
        const run_record run = experiment_run(e, s->measured.solvers[solver].first_reason - 1);
        const size_t count = s->all.solvers[solver].gave_up;
        instance_name_buffer name;
        findings_add(found, FINDING_NOTE, "%s stopped by itself", e->solvers[solver].name);
        if (count > 1)
            findings_extend(found, " on %s", counted(count, summary_noun(s)).text);
        findings_extend(found, ", which counts as a %s. On %s: %s.",
                        run_outcome_name(run_outcome_of(run.result.stop)),
                        experiment_instance_name(e, run.instance, &name),
                        result_reason(&run.result));
    }
}

static void note_start_up(findings *found, const experiment *e)
{
    /* Elsewhere every solver is a program, and starting it is plainly part of the job. */
    if (!e->problem->type->worker)
        return;
    size_t programs = 0;
    uint32_t batch = 0;
    for (const solver_record *who = e->solvers; who < e->solvers + e->solver_count; who++) {
        if (who->batch == 0)
            continue;
        if (programs++ == 0)
            findings_add(found, FINDING_NOTE, "The times of %s", who->name);
        else
            findings_extend(found, ", %s", who->name);
        batch = who->batch > batch ? who->batch : batch;
    }
    if (programs == 0)
        return;
    findings_extend(found, " include process start-up, input and output.%s",
                    programs < e->solver_count
                        ? " The others' do not; --process SPEC times a built-in solver in that way."
                        : "");
    if (batch > 1)
        findings_add(found, FINDING_NOTE,
                     "Programs got up to %" PRIu32 " %ss to a process, so their times have "
                     "only a mean, and their ratios, wins and losses are of whole batches.",
                     batch, e->problem->type->noun);
}

static void note_zero_expansions(findings *found, const summary *s)
{
    const experiment *e = s->experiment;
    size_t instances = 0;
    for (size_t instance = 0; instance < e->instance_count; instance++) {
        bool zero = false, positive = false;
        for (size_t solver = 0; solver < e->solver_count; solver++) {
            const double nodes = summary_figure(s, instance, solver, HDX_METRIC_EXPANDED);
            zero = zero || nodes == 0;
            positive = positive || nodes > 0;
        }
        instances += zero && positive;
    }
    if (instances == 0)
        return;
    findings_add(found, FINDING_NOTE,
                 "On %s some solver expanded no node; typical node ratios count that as one.",
                 counted(instances, summary_noun(s)).text);
    findings_mark(found, USE_WITH_TABLES);
}

/* A solver that computes, and takes so much longer by the wall, was kept waiting. */
#define WALL_OVER_CPU 1.25
#define LEAST_WAIT_SECONDS 0.01

static void note_clocks(findings *found, const summary *s)
{
    const experiment *e = s->experiment;
    const size_t disturbed = s->measured.disturbed;
    size_t waiting = 0;
    double most = 0;
    for (size_t i = 0; !e->settings.by_cpu_time && i < e->solver_count; i++) {
        const double wall = metric_figure(s->all.solvers[i].metrics, HDX_METRIC_WALL);
        const double cpu = metric_figure(s->all.solvers[i].metrics, HDX_METRIC_CPU);
        if (cpu > 0 && wall - cpu > LEAST_WAIT_SECONDS && wall / cpu > fmax(most, WALL_OVER_CPU)) {
            most = wall / cpu;
            waiting = i;
        }
    }
    if (most > 0)
        findings_add(found, FINDING_NOTE,
                     "%s took %s times as long as its CPU time, so it slept or was kept "
                     "waiting. On a busy machine, use --clock cpu.",
                     e->solvers[waiting].name, readable_ratio(most).text);
    if (disturbed > 0)
        findings_add(found, FINDING_NOTE,
                     "%zu of %zu run%s disturbed, also when made again: something else took part "
                     "of the time.",
                     disturbed, e->run_count,
                     e->run_count == 1 ? " was"
                     : disturbed == 1  ? "s was"
                                       : "s were");
}

static void note_extension(findings *found, const experiment *e, uint32_t number)
{
    size_t added = 0;
    for (const solver_record *who = e->solvers; who < e->solvers + e->solver_count; who++) {
        if (who->extension == number && added++ == 0)
            findings_add(found, FINDING_NOTE, "Added later: %s", who->name);
        else if (who->extension == number)
            findings_extend(found, ", %s", who->name);
    }
    if (added == 0)
        return;
    const extension_record *x = &e->extensions[number - 1];
    findings_extend(found, x->comparable ? ". Times can be compared with the earlier ones"
                                         : ". Times CANNOT be compared with the earlier ones, so "
                                           "they decide no rank or verdict");
    if (isnan(x->ratio))
        findings_extend(found, ": no control was timed.");
    else
        findings_extend(found, ": run again on %s, %s took %s times as long.",
                        counted(x->instances, e->problem->type->noun).text,
                        x->control < e->solver_count ? e->solvers[x->control].name : "the control",
                        readable_estimate((estimate){x->ratio, x->low, x->high}).text);
}

static void note_conditions(findings *found, const experiment *e)
{
    const provenance *first = e->sessions, *busy = NULL;
    bool processors = false, builds = false, instrumented = false;
    for (size_t i = 0; i < e->session_count; i++) {
        const provenance *p = &e->sessions[i];
        processors = processors || strcmp(p->cpu, first->cpu) != 0;
        builds = builds || strcmp(p->commit, first->commit) != 0 ||
                 strcmp(p->compiler, first->compiler) != 0 || strcmp(p->flags, first->flags) != 0;
        instrumented = instrumented || strstr(p->flags, "-O0") || strstr(p->flags, "-fsanitize");
        if (p->load >= p->cores)
            busy = p;
    }
    if (processors || builds)
        findings_add(found, FINDING_NOTE, "The runs were made with different %s.",
                     !builds      ? "processors"
                     : processors ? "processors and builds of holedox"
                                  : "builds of holedox");
    hdx_error why;
    if (!experiment_has_one_build(e, &why))
        findings_add(found, FINDING_NOTE, "Runs of two builds are mixed (--mix-builds): %s.",
                     why.message);
    if (instrumented && e->problem->type->worker)
        findings_add(found, FINDING_NOTE,
                     "This was a debugging build, whose times are not typical.");
    if (busy)
        findings_add(found, FINDING_NOTE,
                     "The machine was busy at the start (load %.1f on %" PRIu32
                     " core%s), so times may be noisy.",
                     busy->load, busy->cores, plural(busy->cores));
}

static void note_success_rates(findings *found, const summary *s)
{
    const size_t most_named = 12;
    size_t count = 0;
    for (size_t i = 0; i < s->experiment->solver_count; i++) {
        const size_t solver = s->all.ranking.order[i];
        if (!s->experiment->solvers[solver].randomised || count++ >= most_named)
            continue;
        if (count == 1)
            findings_add(found, FINDING_NOTE, "Success rate over seeds:");
        findings_extend(found, "%s %s %s", count > 1 ? "," : "",
                        s->experiment->solvers[solver].name,
                        readable_percent(s->all.solvers[solver].success).text);
    }
    if (count > 0)
        findings_extend(
            found,
            "%s. A randomised solver has finished each %s that it finished in any round. Its "
            "figure there is the mean of its rounds, with a penalty for each that did not finish.",
            count > most_named ? ", and more in --json" : "", summary_noun(s));
}

void findings_add_notes(findings *found, const summary *s)
{
    note_scope(found, s);
    note_units(found, s);
    for (uint32_t number = 1; number <= s->experiment->extension_count; number++)
        note_extension(found, s->experiment, number);
    note_success_rates(found, s);
    note_limits(found, s);
    note_giving_up(found, s);
    note_start_up(found, s->experiment);
    note_zero_expansions(found, s);
    note_clocks(found, s);
    note_conditions(found, s->experiment);
}

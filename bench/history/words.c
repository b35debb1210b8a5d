/* A history in sentences and as a table. */
#include "bench/gate/words.h"
#include "bench/gate/print.h"
#include "bench/history/views.h"
#include "bench/support/document.h"
#include "bench/support/escape.h"

enum {
    MOST_STRETCHES_NAMED = 12,
    SUBJECT_WIDTH = 42,
};

static commit_hash name_of(const history *h, size_t index)
{
    return short_hash(h->commits[index].hash.text);
}

static size_t count_status(const history *h, commit_status status)
{
    size_t count = 0;
    for (size_t i = 0; i < h->count; i++)
        count += h->commits[i].status == status;
    return count;
}

static void note_change(findings *notes, const history *h, const history_change *change)
{
    const history_commit *commit = &h->commits[change->commit];
    const commit_step *step = &change->step;
    const commit_hash name = name_of(h, change->commit);
    const size_t between = change->commit - step->since - 1;
    if (change->gradual) {
        findings_add(
            notes, FINDING_NOTE,
            "The change from %s to %s is spread over %zu commits, none of which stands out.",
            name_of(h, step->since).text, name.text, between + 1);
        return;
    }
    if (commit->reason && step->kind != CHANGE_MENDED)
        findings_add(notes, step->kind == CHANGE_BROKEN ? FINDING_FAULT : FINDING_NOTE, "%s: %s",
                     name.text, commit->reason);
    if (between > 0)
        findings_add(notes, FINDING_NOTE,
                     "%s (%s) is compared with %s, so the cause may be in the %zu commit%s between "
                     "them, which could not be measured.",
                     name.text, change_kind_names[step->kind], name_of(h, step->since).text,
                     between, plural(between));
}

static void note_unbuilt(findings *notes, const history *h)
{
    const size_t count = count_status(h, COMMIT_UNBUILT);
    if (count > 0)
        findings_add(notes, FINDING_NOTE,
                     "Passed over, as %s not build:", count == 1 ? "it does" : "they do");
    size_t stretches = 0, named = 0;
    for (size_t i = 0; i < h->count && stretches < MOST_STRETCHES_NAMED; i++) {
        const size_t first = i;
        while (i < h->count && h->commits[i].status == COMMIT_UNBUILT)
            i++;
        if (i > first)
            findings_extend(notes, "%s %s", stretches++ ? "," : "", name_of(h, first).text);
        if (i > first + 1)
            findings_extend(notes, " %s %s", i > first + 2 ? "to" : "and", name_of(h, i - 1).text);
        named += i - first;
    }
    if (named < count)
        findings_extend(notes, ", and %zu more that --json names", count - named);
    if (count > 0)
        findings_extend(notes, ".");
}

static void note_start(findings *notes, const history *h)
{
    size_t first = 0;
    while (first + 1 < h->count && h->commits[first].status == COMMIT_UNBUILT)
        first++;
    if (h->commits[first].status == COMMIT_FAULT)
        findings_add(notes, FINDING_FAULT, "%s is at fault already. %s", name_of(h, first).text,
                     h->commits[first].reason);
    while (first < h->count && !commit_is_sound(&h->commits[first]))
        first++;
    if (first > 0 && first < h->count)
        findings_add(notes, FINDING_NOTE, "Ratios are over %s, the first commit that is sound.",
                     name_of(h, first).text);
}

static void note_scope(findings *notes, const history *h)
{
    const workload *w = h->work;
    const size_t same = count_status(h, COMMIT_SKIPPED), pending = count_status(h, COMMIT_PENDING);
    findings_add(notes, FINDING_NOTE, "%zu commit%s, by %s on %zu %s%s%s.", h->count - pending,
                 plural(h->count - pending), h->settings.metric.name, w->count, workload_noun(w),
                 plural(w->count), w->picked ? " that were picked" : "");
    if (!w->problem->has_answers)
        findings_extend(notes, " No output is checked.");
    if (h->settings.metric.measure == GATE_TIME)
        findings_extend(notes, " Most commits get too few runs to show a rare stall.");
    if (h->left_out > 0)
        findings_extend(notes, " Comparisons left out up to %zu that a build could not finish.",
                        h->left_out);
    if (same > 0)
        findings_extend(notes, " %zu had the same build as the commit before.", same);
    if (h->reused > 0)
        findings_extend(notes, " %zu came from an earlier run.", h->reused);
    findings_extend(notes, " Building took %s, and measuring %s.",
                    readable_seconds(h->build_seconds).text,
                    readable_seconds(h->seconds - h->build_seconds).text);
    if (pending > 0)
        findings_add(notes, FINDING_NOTE, "It was interrupted with %zu commit%s to go%s.", pending,
                     plural(pending), h->output ? "; the same command goes on from there" : "");
}

static void conclude(history_view *view)
{
    const history *h = view->history;
    const gate_settings *settings = &h->settings;
    hdx_error *words = &view->conclusion;
    size_t counts[CHANGE_KIND_COUNT] = {0};
    for (size_t i = 0; i < view->changes.count; i++)
        counts[view->changes.items[i].step.kind]++;
    const gate_verdict found = history_verdict(h, &view->changes);
    if (view->changes.count > 0)
        HDX_FAIL(words, "Found:");
    else if (found == GATE_FAULT)
        HDX_FAIL(words, "Every commit that was built is at fault.");
    else if (found == GATE_UNDECIDED || h->count == 1)
        HDX_FAIL(words, "Too few commits were measured to say anything of the range.");
    else if (settings->rule.threshold > 0)
        HDX_FAIL(words, "No commit that was measured changed the %s by %g%% or more.",
                 settings->metric.name, 100 * settings->rule.threshold);
    else
        HDX_FAIL(words, "No commit that was measured changed the %s.", settings->metric.name);
    size_t left = view->changes.count;
    for (change_kind kind = 0; kind < CHANGE_KIND_COUNT; kind++)
        if (counts[kind] > 0)
            hdx_error_append(words, " %zu %s%s", counts[kind], change_kind_names[kind],
                             (left -= counts[kind]) > 0 ? "," : ".");
}

bool history_view_make(history_view *view, const history *h, hdx_error *error)
{
    *view = (history_view){.history = h};
    if (!history_changes(h, &view->changes, error))
        return false;
    note_start(&view->notes, h);
    for (size_t i = 0; i < view->changes.count; i++)
        note_change(&view->notes, h, &view->changes.items[i]);
    note_unbuilt(&view->notes, h);
    note_scope(&view->notes, h);
    conclude(view);
    return !view->notes.failed || HDX_FAIL_MEMORY(error);
}

void history_view_free(history_view *view)
{
    free(view->changes.items);
    findings_free(&view->notes);
}

static void add_commit(table *t, const history *h, const history_change *change, size_t width)
{
    document cell = {0};
    hdx_error error;
    if (document_start(&cell, &error)) {
        (void)fprintf(cell.out, "%s ", name_of(h, change->commit).text);
        if (change->gradual)
            (void)fprintf(cell.out, "(little by little since %s)",
                          name_of(h, change->step.since).text);
        else
            (void)escape_terminal_within(cell.out, h->commits[change->commit].subject, width);
    }
    if (cell.out && document_finish(&cell, &error))
        table_add_words(t, cell.text, NO_SOLVER);
    else
        t->failed = true;
    document_free(&cell);
}

void history_change_table(table *t, const history_view *view, size_t subject_width)
{
    const history *h = view->history;
    const bool by_time = h->settings.metric.measure == GATE_TIME;
    table_start(
        t,
        (const char *[]){"Commit", "change", "size", by_time ? "99% interval" : "seen from", NULL},
        NULL);
    for (size_t i = 0; i < view->changes.count; i++) {
        const history_change *change = &view->changes.items[i];
        const estimate ratio = change->step.ratio;
        add_commit(t, h, change, subject_width);
        table_add_words(t, change_kind_names[change->step.kind], NO_SOLVER);
        table_add_figure(t, readable_change(ratio.value).text, ratio.value);
        if (ratio.low <= ratio.high)
            table_addf(t, "%s to %s", readable_change(ratio.low).text,
                       readable_change(ratio.high).text);
        else
            table_add(t, "-");
    }
}

bool print_history(FILE *out, const history_view *view, text_style style, hdx_error *error)
{
    table t = {0};
    if (style == STYLE_MARKDOWN)
        print_headline(out, view->conclusion.message);
    if (view->changes.count > 0) {
        history_change_table(&t, view, style == STYLE_TERMINAL ? SUBJECT_WIDTH : PAGE_WIDTH);
        if (!table_print(out, &t, style, error))
            return false;
    }
    return print_sentences(out, &view->notes, style, error) &&
           (style == STYLE_MARKDOWN || print_paragraph(out, "", view->conclusion.message, error));
}

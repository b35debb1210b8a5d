#include "bench/report/findings.h"

#include <stdarg.h>

#include "bench/report/text_table.h"
#include "support/array.h"

HDX_PRINTF(2, 0) static void extend(findings *found, const char *format, va_list arguments)
{
    char *more, *joined;
    if (found->failed || vasprintf(&more, format, arguments) < 0) {
        found->failed = true;
        return;
    }
    char **text = &found->items[found->count - 1].text;
    found->failed = asprintf(&joined, "%s%s", *text ? *text : "", more) < 0;
    free(more);
    free(*text);
    *text = found->failed ? NULL : joined;
}

void findings_add(findings *found, finding_kind kind, const char *format, ...)
{
    hdx_error ignored;
    if (HDX_RESERVE(found->items, found->capacity, found->count + 1, &ignored))
        found->items[found->count++] = (finding){kind, NULL};
    else
        found->failed = true;
    va_list arguments;
    va_start(arguments, format);
    extend(found, format, arguments);
    va_end(arguments);
}

void findings_extend(findings *found, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    extend(found, format, arguments);
    va_end(arguments);
}

void findings_free(findings *found)
{
    for (size_t i = 0; i < found->count; i++)
        free(found->items[i].text);
    free(found->items);
    *found = (findings){0};
}

static void add_solver_faults(findings *found, const summary *s)
{
    for (size_t i = 0; i < s->experiment->solver_count; i++) {
        const char *name = s->experiment->solvers[i].name;
        const size_t wrong = s->all.solvers[i].outcomes[RUN_WRONG];
        const size_t crashes = s->all.solvers[i].outcomes[RUN_CRASH];
        if (wrong > 0)
            findings_add(found, FINDING_FAULT, "%s is WRONG on %zu puzzle%s.", name, wrong,
                         plural(wrong));
        if (crashes > 0)
            findings_add(found, FINDING_FAULT, "%s CRASHED on %zu puzzle%s.", name, crashes,
                         plural(crashes));
    }
}

typedef struct {
    size_t answered, compared, disputed; /* puzzles */
} agreement;

/* Looks at the answers themselves, since a run may have been stopped before a ruling. */
static void add_puzzle(agreement *sum, const experiment *e, size_t puzzle)
{
    int64_t agreed = e->puzzles[puzzle].puzzle->expected;
    const size_t expected = agreed != HDX_ANSWER_UNKNOWN;
    size_t answers = 0;
    bool disputed = false;
    for (size_t solver = 0; solver < e->solver_count; solver++) {
        const trial *t = experiment_trial(e, puzzle, solver);
        disputed = disputed || t->faults >> FAULT_DISPUTE & 1;
        if (t->answer == HDX_ANSWER_UNKNOWN || t->outcome == RUN_WRONG)
            continue;
        disputed = disputed || (agreed != HDX_ANSWER_UNKNOWN && agreed != t->answer);
        agreed = t->answer;
        answers++;
    }
    sum->answered += answers > 0;
    sum->compared += answers + expected > 1;
    sum->disputed += disputed;
}

static void add_agreement(findings *found, const agreement *a)
{
    if (a->compared == 0)
        return;
    findings_add(found, FINDING_NOTE, "The answers agree on ");
    if (a->compared == a->answered)
        findings_extend(found, "%s %zu puzzle%s answered.", a->compared == 1 ? "the" : "all",
                        a->compared, plural(a->compared));
    else
        findings_extend(found, "the %zu puzzle%s with more than one answer; %zu had only one.",
                        a->compared, plural(a->compared), a->answered - a->compared);
}

bool findings_of(findings *found, const summary *s, hdx_error *error)
{
    const experiment *e = s->experiment;
    agreement answers = {0};
    for (size_t puzzle = 0; puzzle < e->puzzle_count; puzzle++)
        add_puzzle(&answers, e, puzzle);

    *found = (findings){0};
    add_solver_faults(found, s);
    if (answers.disputed > 0)
        findings_add(found, FINDING_FAULT,
                     "Answers DISAGREE on %zu puzzle%s where no solver was proved wrong.",
                     answers.disputed, plural(answers.disputed));
    const bool faultless = found->count == 0;

    if (e->solver_count == 1)
        findings_add(found, FINDING_VERDICT, "%s finished %zu of %zu puzzle%s.", e->solvers->name,
                     s->all.solvers->finished, e->puzzle_count, plural(e->puzzle_count));
    for (size_t i = 0; i + 1 < e->solver_count; i++)
        findings_add_verdict(found, s, &s->all.comparisons[i]);
    findings_add_notes(found, s);
    if (faultless)
        add_agreement(found, &answers);
    if (!found->failed)
        return true;
    findings_free(found);
    return HDX_FAIL_MEMORY(error);
}

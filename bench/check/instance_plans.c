#include "bench/check/instance_plans.h"

#include "bench/check/explain.h"
#include "bench/check/explain_instance.h"
#include "bench/check/save.h"
#include "bench/records/experiment.h"
#include "bench/support/interrupt.h"
#include "support/array.h"
#include "support/error.h"

typedef struct {
    file_instance *file;
    size_t first_verdict;
} listed_test;

typedef struct {
    check_session *session;
    uint32_t repeats;
    bool borrows_answers; /* the answer files are the reference's outputs */
    failing_test *first;  /* one for each solver; NULL where the failures are explained already */
    listed_test *items;
    size_t count, capacity;
} test_list;

static bool list_test(void *data, const instance_data *instance, hdx_error *error)
{
    test_list *list = data;
    const size_t first_verdict = list->session->verdict_count;
    file_instance *file = HDX_RESERVE(list->items, list->capacity, list->count + 1, error)
                              ? file_format.copy(instance, error)
                              : NULL;
    if (!file)
        return false;
    list->items[list->count++] = (listed_test){file, first_verdict};
    return session_begin_group(list->session, file->id, list->first ? GROUP_FILE : GROUP_NEW_TEST,
                               0, error);
}

static int by_size(const void *a, const void *b)
{
    const listed_test *x = a, *y = b;
    if (x->file->bytes != y->file->bytes)
        return x->file->bytes < y->file->bytes ? -1 : 1;
    return (x->first_verdict > y->first_verdict) - (x->first_verdict < y->first_verdict);
}

/* A solver's first failure is on its smallest failing test, and is the one that is shown in full.
 */
static bool report_failures(check_session *session, const instance_test *test,
                            check_verdict *verdicts, failing_test *first, hdx_error *error)
{
    for (size_t i = 0; i < session->settings.solvers->count; i++) {
        if (test->outcomes[i].kind != OUTCOME_FAILED)
            continue;
        const bool is_first = !first[i].is_found;
        if ((is_first && !(instance_test_measure(test, session, i, &verdicts[i].rate, error) &&
                           failing_test_keep(&first[i], session, test, &verdicts[i], error))) ||
            !explain_instance(session, &verdicts[i], test, (instance_notes){.is_brief = !is_first},
                              error))
            return false;
    }
    return true;
}

static bool run_test(const test_list *list, const listed_test *item, hdx_error *error)
{
    check_session *session = list->session;
    check_verdict *verdicts = &session->verdicts[item->first_verdict];
    const size_t reference = session->settings.reference;
    bool everyone[EXPERIMENT_MAX_SOLVERS];
    for (size_t i = 0; i < HDX_COUNT_OF(everyone); i++)
        everyone[i] = true;
    instance_test test;
    bool ok = instance_test_open(&test, session, item->file, error);
    test.borrows_answer = list->borrows_answers;
    ok = ok && instance_test_run(&test, session, everyone, list->repeats, error) &&
         instance_test_tally(&test, session, verdicts, error) &&
         (!list->first || report_failures(session, &test, verdicts, list->first, error));
    /* A reference that is too slow for some tests is usual, and the summary counts those. */
    if (ok && test.trouble.kind != HDX_ERROR_NONE &&
        (reference == NO_REFERENCE || test.outcomes[reference].kind != OUTCOME_LIMIT))
        ok = explain_trouble(session, &test, error);
    instance_test_close(&test);
    return ok;
}

static bool run_files(test_list list, const instance_request *request, hdx_error *error)
{
    const problem *p = list.session->problem;
    bool ok = p->type->load(p, request, list_test, &list, error);
    if (ok)
        qsort(list.items, list.count, sizeof *list.items, by_size);
    for (size_t i = 0; i < list.count; i++) {
        ok = ok && (interrupt_signal() || run_test(&list, &list.items[i], error));
        file_format.free(list.items[i].file);
    }
    free(list.items);
    return ok;
}

static bool has_failed_since(const check_session *session, size_t solver, size_t first_verdict)
{
    for (size_t i = first_verdict + solver; i < session->verdict_count;
         i += session->settings.solvers->count)
        if (session->verdicts[i].failure)
            return true;
    return false;
}

/* Each test is run on all the solvers, and one that fails it needs no test of its own. */
static bool write_tests(check_session *session, const failing_test *first, hdx_error *error)
{
    const check_settings *settings = &session->settings;
    const size_t before = session->verdict_count;
    size_t written = 0;
    for (size_t i = 0; i < settings->solvers->count && !interrupt_signal(); i++) {
        if (!first[i].is_found || has_failed_since(session, i, before))
            continue;
        const file_instance *file = first[i].test.file;
        if (file) {
            char *path = save_instance(session->problem, settings->tests,
                                       settings->solvers->items[i].label, "", file, error);
            const test_list list = {session, runs_to_show(first[i].rate),
                                    .borrows_answers = first[i].test.borrows_answer};
            const bool ok = path && run_files(list, &(instance_request){&path, .count = 1}, error);
            free(path);
            if (!ok)
                return false;
            written++;
        }
        explain_coverage(session, &(check_verdict){.solver = i, .rate = first[i].rate},
                         file && (is_flaky(first[i].rate) || has_failed_since(session, i, before)));
    }
    explain_tests_written(session, written);
    return true;
}

bool check_instances(check_session *session, const instance_request *request, stress_plan plan,
                     hdx_error *error)
{
    const check_settings *settings = &session->settings;
    failing_test *first = calloc(settings->solvers->count, sizeof *first);
    if (!first)
        return HDX_FAIL_MEMORY(error);
    const bool ok =
        ((request->count == 0 && settings->generator) ||
         run_files((test_list){session, settings->repeats, .first = first}, request, error)) &&
        (!settings->generator || interrupt_signal() || stress_test(session, plan, first, error)) &&
        (!settings->tests || interrupt_signal() || write_tests(session, first, error));
    for (size_t i = 0; i < settings->solvers->count; i++)
        instance_test_close(&first[i].test);
    free(first);
    return ok;
}

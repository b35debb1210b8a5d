#include "bench/check/test_set.h"

#include "bench/check/explain.h"
#include "bench/check/plans.h"
#include "bench/check/save.h"
#include "bench/support/interrupt.h"
#include "support/array.h"
#include "support/error.h"

enum {
    MOST_JOINED = 8, /* cases in a test that serves several solvers, so that it can still be read */
};

typedef struct {
    case_list cases;
    const char *label; /* of the first solver that it was made for */
} judge_test;

typedef struct {
    check_session *session;
    judge_test *tests; /* room for one a solver */
    size_t count;
} test_set;

static bool takes_one_case(const check_session *session)
{
    for (size_t i = 0; i < session->settings.solvers->count; i++)
        if (session->subjects[i].test_runner.batch == 1)
            return true;
    return false;
}

static bool is_fit(const check_session *session, const case_list *cases)
{
    const bool single_case = takes_one_case(session);
    for (const test_case *item = cases->items; item < cases->items + cases->count; item++) {
        const puzzle_domain domain = domain_of_judge(cases->items->puzzle->rule, single_case);
        if (!domain_holds(&domain, item->puzzle) || !evidence_is_settled(&item->known))
            return false;
    }
    return cases->count > 0 && (cases->count == 1 || !single_case);
}

static bool kills(test_runner *subject, case_list *cases, bool *killed, hdx_error *error)
{
    failure found = {0};
    const bool readable =
        domain_holds(&subject->accepted[cases->items->puzzle->rule], cases->items->puzzle);
    const bool ok =
        !readable || examine_repeatedly(subject, cases->items, cases->count, &found, error);
    *killed = found.kind != NO_FAILURE;
    return ok;
}

/* Adds the input to the end of a test, which keeps it if the solver then fails. What comes first is
 * unchanged, so the others still do. */
static bool try_joining(test_set *set, test_runner *subject, judge_test *test,
                        const case_list *input, bool *killed, hdx_error *error)
{
    case_list joined = {0};
    bool ok = cases_add_copies(&joined, test->cases.items, test->cases.count, error) &&
              cases_add_copies(&joined, input->items, input->count, error);
    if (ok && is_fit(set->session, &joined))
        ok = kills(subject, &joined, killed, error);
    cases_free(ok && *killed ? &test->cases : &joined);
    if (ok && *killed)
        test->cases = joined;
    return ok;
}

static bool add_input(test_set *set, test_runner *subject, failing_input *input, bool *killed,
                      hdx_error *error)
{
    /* Cases after the one that failed were never judged. */
    for (size_t i = 0; i < input->cases.count; i++)
        if (!validator_gather(subject->validator, input->cases.items[i].puzzle,
                              &input->cases.items[i].known, EFFORT_USUAL, error))
            return false;
    for (judge_test *test = set->tests; test < set->tests + set->count && !*killed; test++)
        if (test->cases.count + input->cases.count <= MOST_JOINED &&
            !try_joining(set, subject, test, &input->cases, killed, error))
            return false;
    if (*killed)
        return true;
    judge_test *fresh = &set->tests[set->count];
    fresh->label = subject->label;
    const bool ok = try_joining(set, subject, fresh, &input->cases, killed, error);
    set->count += *killed;
    return ok;
}

/* A shrunken input only just passes a limit, so a slow solver gets the one that was found. */
static bool cover(test_set *set, check_verdict *verdict, bool *killed, hdx_error *error)
{
    test_runner *subject = &set->session->subjects[verdict->solver].test_runner;
    subject->repeats = runs_to_show(verdict->rate);
    const bool is_slow = !hdx_stop_is_fault(verdict->found->found.kind);
    failing_input *inputs[] = {is_slow ? verdict->found : verdict->shrunk,
                               is_slow ? verdict->shrunk : verdict->found};
    for (size_t i = 0; i < set->count && !*killed && !is_slow; i++)
        if (!kills(subject, &set->tests[i].cases, killed, error))
            return false;
    for (size_t i = 0; i < HDX_COUNT_OF(inputs) && !*killed; i++)
        if (!add_input(set, subject, inputs[i], killed, error))
            return false;
    return true;
}

static bool cover_solver(test_set *set, size_t solver, hdx_error *error)
{
    const check_session *session = set->session;
    const check_verdict *failed = NULL;
    bool killed = false;
    for (size_t i = solver; i < session->verdict_count && !killed;
         i += session->settings.solvers->count) {
        failed = session->verdicts[i].failure ? &session->verdicts[i] : failed;
        if (session->verdicts[i].failure && !cover(set, &session->verdicts[i], &killed, error))
            return false;
    }
    if (failed && !interrupt_signal())
        explain_coverage(session, failed, killed);
    return true;
}

static bool save_and_run(test_set *set, const judge_test *test, hdx_error *error)
{
    check_session *session = set->session;
    char *path = save_test(session->settings.tests, test->label, &test->cases,
                           takes_one_case(session), error);
    session->kind = GROUP_NEW_TEST;
    const bool ok = path && check_files(session, &path, 1, (input_choice){0}, error);
    free(path);
    return ok;
}

bool write_test_set(check_session *session, hdx_error *error)
{
    const size_t solvers = session->settings.solvers->count;
    test_set set = {session, calloc(solvers + 1, sizeof *set.tests), 0};
    bool ok = set.tests || HDX_FAIL_MEMORY(error);
    for (size_t solver = 0; ok && solver < solvers; solver++)
        ok = cover_solver(&set, solver, error);
    for (size_t i = 0; i < set.count; i++) {
        ok = ok && save_and_run(&set, &set.tests[i], error);
        cases_free(&set.tests[i].cases);
    }
    free(set.tests);
    if (ok)
        explain_tests_written(session, set.count);
    return ok;
}

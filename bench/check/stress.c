#include "bench/check/stress.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "bench/check/explain_instance.h"
#include "bench/records/experiment.h"
#include "bench/support/clock.h"
#include "bench/support/escape.h"
#include "bench/support/interrupt.h"
#include "bench/support/template.h"
#include "support/array.h"
#include "support/error.h"

enum {
    IDLE_TRIES = 200, /* in a row without a smaller failing instance, which end the search */
};

typedef struct {
    check_session *session;
    size_ladder ladder;
    failing_test *first;
    digest_set seen;
    hdx_range judged; /* the sizes on which the solvers were run; it starts empty */
    bool is_over;
} stress_run;

/* A file in a test's folder goes with that, so it gets a second name. */
static bool keep_file(char **path, const instance_test *from, const instance_test *to,
                      hdx_error *error)
{
    char name[PATH_MAX];
    if (!*path || strncmp(*path, from->folder, strlen(from->folder)) != 0)
        return true;
    if (link(*path, workspace_file(to->folder, basename(*path), name)) != 0)
        return HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot keep %s", *path);
    free(*path);
    return (*path = strdup(name)) || HDX_FAIL_MEMORY(error);
}

bool failing_test_keep(failing_test *self, check_session *session, const instance_test *test,
                       const check_verdict *verdict, hdx_error *error)
{
    const file_instance *file = test->file;
    if (self->test.file)
        return true;
    self->is_found = true;
    self->rate = verdict->rate;
    if (!session->settings.tests || !file->path || test->outcomes[verdict->solver].found.disputed ||
        (problem_has_answer_files(session->problem) && !file->answer_path))
        return true;
    if (!instance_test_open(&self->test, session, file, error))
        return false;
    self->test.borrows_answer = test->borrows_answer;
    return keep_file(&self->test.file->path, test, &self->test, error) &&
           keep_file(&self->test.file->answer_path, test, &self->test, error);
}

/* Says whether the test has an instance that is not in the set, and adds it. */
static bool is_new(digest_set *seen, const instance_test *test, bool *fresh, hdx_error *error)
{
    *fresh = test->file && !digest_set_contains(seen, test->file->digest);
    return !*fresh || digest_set_add(seen, test->file->digest, error);
}

/* Only the generator knows what a valid instance is, so a smaller one is drawn and never cut out.
 * `smallest` stays {0} where none fails in the same way. */
static bool find_smaller(const stress_run *self, const instance_test *found, size_t solver,
                         instance_test *smallest, bool *cut_short, hdx_error *error)
{
    check_session *session = self->session;
    const double deadline = now_seconds() + session->settings.shrink_seconds;
    bool wanted[EXPERIMENT_MAX_SOLVERS];
    instance_test_witnesses(found, session, solver, wanted);
    if (session->settings.reference != NO_REFERENCE)
        wanted[session->settings.reference] = true;
    size_ladder ladder =
        ladder_start((hdx_range){self->ladder.sizes.low, found->size}, self->ladder.seed, 0);
    digest_set seen = {0};
    /* The same seed at a smaller size often gives a part of the same instance, so that goes first.
     */
    uint64_t cut = (found->size - ladder.sizes.low + 1) / 2;
    bool ok = true;
    for (uint32_t idle = 0; ok && idle < IDLE_TRIES && !*cut_short; idle++) {
        const instance_test *best = smallest->file ? smallest : found;
        const generator_order order =
            cut > 0 ? (generator_order){best->seed, best->size - cut} : ladder_next(&ladder);
        cut /= 2;
        instance_test test;
        bool fresh = false;
        ok = generate_test(&test, session, order, error) && is_new(&seen, &test, &fresh, error);
        const bool is_smaller = fresh && test.file->bytes < best->file->bytes;
        ok = ok && (!is_smaller || instance_test_run(&test, session, wanted, 1, error));
        if (ok && failures_alike(&test.outcomes[solver].found, &found->outcomes[solver].found)) {
            instance_test_close(smallest);
            *smallest = test;
            ladder.sizes.high = test.size;
            cut = (test.size - ladder.sizes.low + 1) / 2;
            idle = 0;
        } else {
            instance_test_close(&test);
        }
        *cut_short = now_seconds() > deadline || interrupt_signal();
    }
    digest_set_free(&seen);
    return ok;
}

/* A solver's rival in a dispute is told of with it, since the instance is the same. */
static bool explain_with_rival(stress_run *self, const instance_test *test, size_t solver,
                               instance_notes notes, hdx_error *error)
{
    check_session *session = self->session;
    const test_outcome *outcome = &test->outcomes[solver];
    check_verdict *verdict = session_verdict(session, solver);
    if (!explain_instance(session, verdict, test, notes, error))
        return false;
    if (!outcome->found.disputed || outcome->rival == NO_RIVAL)
        return true;
    check_verdict *rival = session_verdict(session, outcome->rival);
    if (rival->explanation || !rival->failure)
        return true;
    rival->rate = verdict->rate;
    notes.is_brief = true;
    return explain_instance(session, rival, test, notes, error) &&
           failing_test_keep(&self->first[outcome->rival], session, test, rival, error);
}

static bool convict(stress_run *self, const instance_test *found, size_t solver, hdx_error *error)
{
    check_session *session = self->session;
    check_verdict *verdict = session_verdict(session, solver);
    const double start = now_seconds();
    instance_test smaller = {0};
    instance_notes notes = {0};
    bool ok = session->settings.shrink_seconds == 0 ||
              find_smaller(self, found, solver, &smaller, &notes.cut_short, error);
    const instance_test *shown = smaller.file ? &smaller : found;
    /* The smallest instance only just passes a limit, so a slow solver's test is the first. */
    const bool is_slow = !hdx_stop_is_fault(found->outcomes[solver].found.kind);
    ok = ok && instance_test_measure(shown, session, solver, &verdict->rate, error) &&
         explain_with_rival(self, shown, solver, notes, error) &&
         failing_test_keep(&self->first[solver], session, is_slow ? found : shown, verdict, error);
    instance_test_close(&smaller);
    session_refund_time(session, start);
    return ok;
}

/* A slow reference is expected to give out at some size. Smaller instances are still of use. */
static bool stay_below(stress_run *self, const instance_test *test)
{
    const check_settings *settings = &self->session->settings;
    if (settings->reference == NO_REFERENCE ||
        test->outcomes[settings->reference].kind != OUTCOME_LIMIT ||
        test->size <= self->ladder.sizes.low || !template_names(settings->generator, "size"))
        return false;
    self->ladder.sizes.high = test->size - 1;
    (void)fprintf(settings->out, "At size %" PRIu64 ", seed %" PRIu32 ", ", test->size, test->seed);
    escape_terminal(settings->out, test->trouble.message);
    (void)fputs(", so only smaller instances follow.\n", settings->out);
    return true;
}

static bool run_test(stress_run *self, instance_test *test, hdx_error *error)
{
    check_session *session = self->session;
    const size_t solvers = session->settings.solvers->count;
    const size_t reference = session->settings.reference;
    bool wanted[EXPERIMENT_MAX_SOLVERS];
    for (size_t i = 0; i < solvers; i++)
        wanted[i] = session_is_standing(session, i);
    if (!instance_test_run(test, session, wanted, session->settings.repeats, error) ||
        !instance_test_tally(test, session, session_verdict(session, 0), error))
        return false;
    for (size_t i = 0; i < solvers; i++)
        if (test->outcomes[i].kind == OUTCOME_FAILED && !session_verdict(session, i)->explanation &&
            !convict(self, test, i, error))
            return false;
    self->is_over = !session_has_survivor(session) ||
                    (reference != NO_REFERENCE && !session_is_standing(session, reference));
    if (test->trouble.kind == HDX_ERROR_NONE) {
        self->judged.low = HDX_MIN(self->judged.low, test->size);
        self->judged.high = HDX_MAX(self->judged.high, test->size);
    } else if (!stay_below(self, test)) {
        self->is_over = true;
        return explain_trouble(session, test, error);
    }
    return true;
}

static bool take_turn(stress_run *self, hdx_error *error)
{
    instance_test test;
    bool fresh = false;
    bool ok = generate_test(&test, self->session, ladder_next(&self->ladder), error) &&
              is_new(&self->seen, &test, &fresh, error);
    if (ok && test.trouble.kind != HDX_ERROR_NONE) {
        session_note_trouble(self->session, &test.trouble);
        self->is_over = true;
    } else if (ok && fresh) {
        ok = run_test(self, &test, error);
    }
    instance_test_close(&test);
    return ok;
}

bool stress_test(check_session *session, stress_plan plan, failing_test *first, hdx_error *error)
{
    const check_settings *settings = &session->settings;
    stress_run self = {session, ladder_start(plan.sizes, plan.seed, plan.count), first,
                       .judged = {UINT64_MAX, 0}};
    char name[48];
    (void)snprintf(name, sizeof name, "generator, from seed %" PRIu32, plan.seed);
    bool ok = session_begin_group(session, name, GROUP_MADE, plan.seconds, error);
    uint64_t calls = 0;
    while (ok && !self.is_over && (plan.count == 0 || calls < plan.count)) {
        ok = take_turn(&self, error);
        self.is_over |= session_must_stop(session);
        calls++;
    }
    const size_t distinct = self.seen.count;
    digest_set_free(&self.seen);
    if (!ok || interrupt_signal())
        return ok;
    hdx_error empty;
    HDX_FAIL(&empty, "the generator printed nothing; it must print an instance on standard output");
    if (distinct == 0)
        session_note_trouble(session, &empty);
    if (distinct == 1 && calls > 1)
        (void)fputs("The generator printed the same instance each time. Does it use {seed}?\n",
                    settings->out);
    if (session_has_survivor(session) && self.judged.low <= self.judged.high &&
        template_names(settings->generator, "size"))
        (void)fprintf(settings->out, "The sizes that were tested are %s.\n",
                      hdx_range_format(self.judged, HDX_RANGE_WHOLE).text);
    return true;
}

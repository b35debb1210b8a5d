#include "bench/check/instance_test.h"

#include <string.h>
#include <unistd.h>

#include "bench/records/experiment.h"
#include "bench/support/interrupt.h"
#include "bench/support/scratch.h"
#include "bench/support/template.h"
#include "bench/validate/conduct.h"
#include "problems/files/file_problem.h"
#include "support/error.h"

enum {
    REFERENCE_RERUNS = 3, /* before its output convicts a solver */
};

/* What the solvers have said in one pass over the instance. */
typedef struct {
    instance_test *test;
    check_session *session;
    evidence known;
    claim claims[EXPERIMENT_MAX_SOLVERS];
} hearing;

bool instance_test_open_empty(instance_test *self, check_session *session, hdx_error *error)
{
    char path[PATH_MAX];
    *self = (instance_test){0};
    (void)workspace_file(runner_workspace(session->runner)->root, "test-XXXXXX", path);
    if (!mkdtemp(path))
        return HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot make %s", path);
    self->folder = strdup(path);
    self->outcomes = calloc(session->settings.solvers->count, sizeof *self->outcomes);
    return (self->folder && self->outcomes) || HDX_FAIL_MEMORY(error);
}

bool instance_test_open(instance_test *self, check_session *session, const file_instance *file,
                        hdx_error *error)
{
    return instance_test_open_empty(self, session, error) &&
           (self->file = file_format.copy(file, error));
}

void instance_test_close(instance_test *self)
{
    scratch_remove(self->folder);
    if (self->file)
        file_format.free(self->file);
    free(self->outcomes);
    free(self->command);
    *self = (instance_test){0};
}

const char *instance_test_output(const instance_test *self, size_t solver, char path[PATH_MAX])
{
    char name[32];
    (void)snprintf(name, sizeof name, "output-%zu", solver);
    return workspace_file(self->folder, name, path);
}

static bool checker_reads_answer(const problem *p)
{
    const char *checker = as_file_problem(p)->checker;
    return checker && template_names(checker, "answer");
}

bool problem_has_answer_files(const problem *p)
{
    return as_file_problem(p)->convention->has_answer_files || checker_reads_answer(p);
}

bool problem_needs_answer_files(const problem *p)
{
    const file_problem *files = as_file_problem(p);
    return files->checker ? checker_reads_answer(p)
                          : files->convention->has_answer_files && files->compares_reals;
}

static bool run_solver(hearing *self, size_t solver, const file_instance *file, run_result *run,
                       hdx_error *error)
{
    test_runner *subject = &self->session->subjects[solver].test_runner;
    char printed[PATH_MAX], kept[PATH_MAX];
    size_t done;
    *run = result_of_stop(HDX_STOP_GAVE_UP, NULL);
    if (!test_runner_call(subject, (const instance_data *[]){file}, 1, subject->limits.seconds, run,
                          &done, error))
        return false;
    self->test->outcomes[solver].seconds += done ? run->metrics[HDX_METRIC_WALL] / 1e9 : 0;
    /* A problem without answers keeps no output. */
    (void)rename(workspace_file(runner_workspace(subject->runner)->root, WORKSPACE_OUTPUT, printed),
                 instance_test_output(self->test, solver, kept));
    return true;
}

static bool hear(hearing *self, size_t solver, const run_result *run, bool demands_answer,
                 hdx_error *error)
{
    const test_runner *subject = &self->session->subjects[solver].test_runner;
    test_outcome *outcome = &self->test->outcomes[solver];
    if (run->checker_failed) {
        outcome->kind = OUTCOME_UNJUDGED;
        HDX_FAIL_SYSTEM(&self->test->trouble, "%s, which is no verdict on %s", result_reason(run),
                        subject->label);
        return true;
    }
    if (stop_convicts(run->stop, subject->promise, demands_answer)) {
        outcome->kind = OUTCOME_FAILED;
        failure_set_run(&outcome->found, run, "");
        return true;
    }
    outcome->kind = hdx_stop_is_answer(run->stop) ? OUTCOME_NOT_REFUTED : OUTCOME_LIMIT;
    outcome->answers_in_text = answer_is_digest(run->answer);
    self->claims[solver] = claim_of_run(subject->label, subject->promise, false, run);
    return evidence_add(&self->known, run, HDX_PROOF_NONE, error);
}

static bool borrow_answer(instance_test *test, size_t reference, hdx_error *error)
{
    char output[PATH_MAX], answer[PATH_MAX];
    if (link(instance_test_output(test, reference, output),
             workspace_file(test->folder, "answer", answer)) != 0)
        return HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot keep the reference's output");
    test->borrows_answer = true;
    return ((test->file->answer_path = strdup(answer)) || HDX_FAIL_MEMORY(error)) &&
           file_instance_identify(test->file, error);
}

/* Where no answer came with the instance, the reference goes first, and its output may serve as
 * the answer file: for its own run too, so that a checker still sees whether that output is sound.
 */
static bool ask_reference(hearing *self, size_t reference, hdx_error *error)
{
    instance_test *test = self->test;
    test_outcome *outcome = &test->outcomes[reference];
    const bool borrows = problem_has_answer_files(self->session->problem) && test->file->path;
    file_instance file = *test->file;
    file.makes_answer = borrows;
    run_result run;
    if (!run_solver(self, reference, &file, &run, error) ||
        !hear(self, reference, &run, false, error))
        return false;
    if (outcome->kind == OUTCOME_NOT_REFUTED)
        return !borrows || borrow_answer(test, reference, error);
    if (outcome->kind == OUTCOME_UNJUDGED || run.stop == HDX_STOP_WRONG_ANSWER)
        return true;
    HDX_FAIL_SYSTEM(&test->trouble, "the reference %s %s",
                    self->session->subjects[reference].test_runner.label, result_reason(&run));
    if (outcome->kind == OUTCOME_FAILED)
        outcome->kind = OUTCOME_UNJUDGED;
    return true;
}

static answer_doubt doubt_of(const hearing *self, const validation *v, size_t solver)
{
    const size_t reference = self->session->settings.reference;
    const claim *own = &self->claims[solver];
    if (!v->problem->has_answers)
        return DOUBT_NO_ANSWERS;
    if (solver == reference)
        return DOUBT_IS_REFERENCE;
    if (self->test->borrows_answer ||
        (reference != NO_REFERENCE && !isnan(self->claims[reference].answer)))
        return DOUBT_AGREES_WITH_REFERENCE;
    if (own->upper != NO_SOLUTION)
        return DOUBT_MAY_NOT_BE_BEST;
    for (size_t other = 0; other < v->count; other++)
        if (other != solver && !isnan(self->claims[other].answer))
            return DOUBT_AGREES_WITH_OTHERS;
    return DOUBT_NOTHING_TO_COMPARE;
}

static size_t rival_of(const validation *v, size_t solver, size_t reference)
{
    const claim *own = &v->claims[solver];
    const bool is_beaten = claim_is_beaten(v->problem, own, v->known);
    if (own->standing == STANDING_REFUTED && !is_beaten && reference != NO_REFERENCE)
        return reference;
    for (size_t i = 0; i < v->count; i++)
        if (is_beaten ? v->claims[i].upper == v->known->upper
                      : v->claims[i].standing == STANDING_DISPUTED &&
                            claims_conflict(v->problem, &v->claims[i], own))
            return i;
    return NO_RIVAL;
}

/* Then an output is only as right, or as wrong, as the reference's makes it. */
static bool rests_on_reference(const instance_test *test, const problem *p)
{
    return test->borrows_answer && (!as_file_problem(p)->checker || checker_reads_answer(p));
}

static void decide(hearing *self)
{
    const check_session *session = self->session;
    const problem *p = session->problem;
    const size_t reference = session->settings.reference;
    validation v = validation_new(p, self->test->file, &self->known, self->claims,
                                  session->settings.solvers->count);
    validate_as_known(&v);
    if (reference != NO_REFERENCE)
        validation_trust(&v, reference);
    for (size_t i = 0; i < v.count; i++) {
        test_outcome *outcome = &self->test->outcomes[i];
        const claim_standing standing = self->claims[i].standing;
        hdx_error words;
        if (standing >= STANDING_DISPUTED) {
            validation_explain_trusting(&v, &self->claims[i], reference, &words);
            failure_set_claim(&outcome->found, standing == STANDING_DISPUTED, words.message);
            outcome->kind = OUTCOME_FAILED;
            outcome->rival = rival_of(&v, i, reference);
        } else if (standing == STANDING_CONFIRMED && !rests_on_reference(self->test, p)) {
            outcome->kind = OUTCOME_RIGHT;
        } else {
            outcome->doubt = doubt_of(self, &v, i);
        }
    }
}

static bool ask_all(hearing *self, const bool *wanted, hdx_error *error)
{
    check_session *session = self->session;
    instance_test *test = self->test;
    const size_t reference = session->settings.reference;
    const bool leads = reference != NO_REFERENCE && wanted[reference] && !test->file->answer_path;
    if (leads && !ask_reference(self, reference, error))
        return false;
    const outcome_kind lead = leads ? test->outcomes[reference].kind : OUTCOME_NOT_REFUTED;
    for (size_t i = 0; i < session->settings.solvers->count; i++) {
        run_result run;
        if (!wanted[i] || !session_is_usable(session, i) || (leads && i == reference))
            continue;
        if (lead != OUTCOME_NOT_REFUTED)
            test->outcomes[i].kind = lead == OUTCOME_LIMIT ? OUTCOME_SKIPPED : OUTCOME_UNJUDGED;
        else if (run_solver(self, i, test->file, &run, error)
                     ? !hear(self, i, &run, true, error)
                     : !(session->subjects[i].test_runner.cannot_start &&
                         session_set_aside(session, i, error)))
            return false;
    }
    return true;
}

static bool run_passes(instance_test *self, check_session *session, const bool *wanted,
                       uint32_t repeats, hdx_error *error)
{
    const size_t solvers = session->settings.solvers->count;
    for (bool passed = true; passed && repeats > 0 && !interrupt_signal(); repeats--) {
        hearing pass = {self, session, .known = NO_EVIDENCE};
        for (size_t i = 0; i < solvers; i++) {
            pass.claims[i] = SILENT_CLAIM;
            self->outcomes[i] =
                (test_outcome){.rival = NO_RIVAL, .seconds = self->outcomes[i].seconds};
        }
        const bool ok = ask_all(&pass, wanted, error);
        if (ok)
            decide(&pass);
        evidence_free(&pass.known);
        if (!ok)
            return false;
        passed = self->trouble.kind == HDX_ERROR_NONE;
        for (size_t i = 0; i < solvers; i++)
            passed = passed && self->outcomes[i].kind != OUTCOME_FAILED;
    }
    return true;
}

static bool is_wrong(const test_outcome *outcome)
{
    return outcome->kind == OUTCOME_FAILED && outcome->found.kind == HDX_STOP_WRONG_ANSWER;
}

/* A reference that contradicts its own output convicts nobody, and that output is no answer file.
 */
static bool confirm_reference(instance_test *self, check_session *session, hdx_error *error)
{
    const size_t solvers = session->settings.solvers->count;
    const size_t reference = session->settings.reference;
    bool accuses = false;
    for (size_t i = 0; i < solvers; i++)
        accuses = accuses || is_wrong(&self->outcomes[i]);
    if (!accuses)
        return true;
    bool wanted[EXPERIMENT_MAX_SOLVERS] = {false};
    wanted[reference] = true;
    instance_test again;
    const bool ok = instance_test_open(&again, session, self->file, error) &&
                    run_passes(&again, session, wanted, REFERENCE_RERUNS, error);
    const bool varies =
        ok && (is_wrong(&again.outcomes[reference]) || is_wrong(&self->outcomes[reference]));
    instance_test_close(&again);
    if (!varies)
        return ok;
    HDX_FAIL_SYSTEM(&self->trouble, "the reference %s gave another answer when it was run again",
                    session->subjects[reference].test_runner.label);
    for (size_t i = 0; i < solvers; i++)
        if (is_wrong(&self->outcomes[i]) || self->outcomes[i].kind == OUTCOME_NOT_REFUTED)
            self->outcomes[i] = (test_outcome){OUTCOME_UNJUDGED, .rival = NO_RIVAL,
                                               .seconds = self->outcomes[i].seconds};
    free(self->file->answer_path);
    self->file->answer_path = NULL;
    self->borrows_answer = false;
    return true;
}

bool instance_test_run(instance_test *self, check_session *session, const bool *wanted,
                       uint32_t repeats, hdx_error *error)
{
    const bool has_own_answer = self->file->answer_path != NULL;
    if (!run_passes(self, session, wanted, repeats, error) ||
        (!has_own_answer && rests_on_reference(self, session->problem) &&
         !confirm_reference(self, session, error)))
        return false;
    if (interrupt_signal()) {
        memset(self->outcomes, 0, session->settings.solvers->count * sizeof *self->outcomes);
        self->trouble.kind = HDX_ERROR_NONE;
    }
    return true;
}

void instance_test_witnesses(const instance_test *self, const check_session *session, size_t solver,
                             bool *wanted)
{
    for (size_t i = 0; i < session->settings.solvers->count; i++)
        wanted[i] = i == solver || i == self->outcomes[solver].rival;
}

typedef struct {
    const instance_test *first;
    check_session *session;
    size_t solver;
} repetition;

static bool run_again(void *data, failure *again, hdx_error *error)
{
    const repetition *self = data;
    bool wanted[EXPERIMENT_MAX_SOLVERS] = {false};
    instance_test test;
    instance_test_witnesses(self->first, self->session, self->solver, wanted);
    const bool ok = instance_test_open(&test, self->session, self->first->file, error) &&
                    instance_test_run(&test, self->session, wanted, 1, error);
    if (ok)
        *again = test.outcomes[self->solver].found;
    instance_test_close(&test);
    return ok;
}

bool instance_test_measure(const instance_test *self, check_session *session, size_t solver,
                           failure_rate *rate, hdx_error *error)
{
    return measure_failure_rate(&self->outcomes[solver].found, run_again,
                                &(repetition){self, session, solver}, rate, error);
}

bool instance_test_tally(const instance_test *self, check_session *session, check_verdict *verdicts,
                         hdx_error *error)
{
    bool was_tried = false;
    for (size_t i = 0; i < session->settings.solvers->count; i++) {
        const test_outcome *outcome = &self->outcomes[i];
        check_verdict *verdict = &verdicts[i];
        if (verdict->failure)
            continue;
        was_tried |= outcome->kind > OUTCOME_SKIPPED;
        verdict->seconds += outcome->seconds;
        verdict->tried += outcome->kind > OUTCOME_SKIPPED;
        verdict->skipped += outcome->kind == OUTCOME_SKIPPED;
        verdict->unjudged += outcome->kind == OUTCOME_UNJUDGED;
        verdict->undecided += outcome->kind == OUTCOME_LIMIT;
        verdict->unconfirmed[outcome->doubt] += outcome->kind == OUTCOME_NOT_REFUTED;
        if (outcome->kind == OUTCOME_FAILED)
            verdict->failure = failure_name(&outcome->found);
    }
    return !was_tried || session_count(session, self->file->digest, HDX_PROOF_NONE, error);
}

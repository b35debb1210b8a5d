#include "bench/check/session.h"

#include <string.h>

#include "bench/support/clock.h"
#include "bench/support/interrupt.h"
#include "support/array.h"
#include "support/error.h"

bool session_start(check_session *self, const check_settings *settings, hdx_error *error)
{
    *self = (check_session){*settings, .problem = solver_list_problem(settings->solvers)};
    self->runner = runner_start(settings->solvers, RUNNER_ANY_CPU, error);
    if (!self->runner ||
        !validator_start(&self->validator, self->problem, settings->reference_expansions, error))
        return false;
    self->subjects = calloc(settings->solvers->count, sizeof *self->subjects);
    if (!self->subjects)
        return HDX_FAIL_MEMORY(error);
    for (size_t i = 0; i < settings->solvers->count; i++) {
        const solver_config *who = &settings->solvers->items[i];
        self->subjects[i].test_runner = (test_runner){.runner = self->runner,
                                                      .validator = &self->validator,
                                                      .promise = who->promise,
                                                      .solver = i,
                                                      .label = who->label,
                                                      .is_program = solver_is_program(who),
                                                      .limits = settings->limits,
                                                      .by_cpu_time = settings->by_cpu_time,
                                                      .repeats = settings->repeats};
    }
    return true;
}

static void free_input(failing_input *input)
{
    if (input)
        cases_free(&input->cases);
    free(input);
}

void session_free(check_session *self)
{
    for (size_t i = 0; i < self->verdict_count; i++) {
        free(self->verdicts[i].group);
        free(self->verdicts[i].explanation);
        free_input(self->verdicts[i].found);
        free_input(self->verdicts[i].shrunk);
    }
    for (size_t i = 0; self->subjects && i < self->settings.solvers->count; i++)
        cases_free(&self->subjects[i].stumble.cases);
    free(self->verdicts);
    free(self->subjects);
    cases_free(&self->queue.waiting);
    digest_set_free(&self->seen);
    validator_free(&self->validator);
    runner_stop(self->runner);
}

bool session_begin_group(check_session *self, const char *name, group_kind kind, double seconds,
                         hdx_error *error)
{
    const size_t solvers = self->settings.solvers->count;
    if (!HDX_RESERVE(self->verdicts, self->verdict_capacity, self->verdict_count + solvers, error))
        return false;
    for (size_t i = 0; i < solvers; i++) {
        self->verdicts[self->verdict_count] = (check_verdict){.solver = i, .group = strdup(name)};
        if (!self->verdicts[self->verdict_count++].group)
            return HDX_FAIL_MEMORY(error);
    }
    self->kind = kind;
    self->deadline = seconds > 0 ? now_seconds() + seconds : 0;
    self->out_of_time = false;
    return true;
}

check_verdict *session_verdict(const check_session *self, size_t solver)
{
    return &self->verdicts[self->verdict_count - self->settings.solvers->count + solver];
}

bool session_is_standing(const check_session *self, size_t solver)
{
    return session_is_usable(self, solver) && !session_verdict(self, solver)->failure;
}

bool session_has_survivor(const check_session *self)
{
    const size_t solvers = self->settings.solvers->count;
    for (size_t i = 0; i < solvers; i++)
        if (session_is_standing(self, i) && (i != self->settings.reference || solvers == 1))
            return true;
    return false;
}

bool session_must_stop(check_session *self)
{
    self->out_of_time = self->deadline > 0 && now_seconds() > self->deadline;
    return self->out_of_time || interrupt_signal();
}

void session_refund_time(check_session *self, double start)
{
    if (self->deadline > 0)
        self->deadline += now_seconds() - start;
}

bool session_set_aside(check_session *self, size_t solver, const hdx_error *why)
{
    self->subjects[solver].unusable = *why;
    return self->settings.solvers->count > 1;
}

bool session_is_usable(const check_session *self, size_t solver)
{
    return self->subjects[solver].unusable.kind == HDX_ERROR_NONE;
}

void session_note_trouble(check_session *self, const hdx_error *what)
{
    if (self->trouble.kind == HDX_ERROR_NONE)
        self->trouble = *what;
}

bool session_count(check_session *self, hdx_digest digest, hdx_proof proof, hdx_error *error)
{
    if (digest_set_contains(&self->seen, digest))
        return true;
    self->distinct[proof]++;
    return digest_set_add(&self->seen, digest, error);
}

uint64_t session_distinct(const check_session *self)
{
    uint64_t total = 0;
    for (size_t source = 0; source < HDX_COUNT_OF(self->distinct); source++)
        total += self->distinct[source];
    return total;
}

size_t session_failures(const check_session *self)
{
    size_t failures = 0;
    for (size_t i = 0; i < self->verdict_count; i++)
        failures += self->verdicts[i].failure != NULL;
    return failures;
}

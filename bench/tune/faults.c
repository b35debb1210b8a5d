/* Finding the settings that are at fault. The validator says which claims are refuted or in
 * dispute; this says who may no longer win. */

#include "bench/exec/command.h"
#include "bench/support/document.h"
#include "bench/support/escape.h"
#include "bench/tune/tasks.h"
#include "support/error.h"

enum {
    MOST_COMMANDS = 20,
};

/* The runs on one instance, with a claim for each. */
typedef struct {
    validation validation;
    const tuning_run **runs;
    size_t count;
} hearing;

bool tuning_blame(tuning *t, const tuning_run *run, fault_kind kind, const char *reason,
                  hdx_error *error)
{
    setting *s = &t->settings[run->setting];
    if (s->fault.reason)
        return true;
    s->fault =
        (fault_record){run->instance, run->setting, kind, escaped_copy(escape_utf8, reason), NULL};
    s->fault_round = run->round;
    instance_buffer buffer;
    const instance_data *instance = experiment_instance(t->base, run->instance, &buffer);
    const reproduction again = {
        t->program, t->places, &s->config,
        &instance,  1,         tuning_seed(t, run->instance, run->round, run->in_test)};
    document command = {0};
    hdx_error no_command;
    if ((t->fault_count++ < MOST_COMMANDS || run->in_test) &&
        document_start(&command, &no_command) &&
        write_reproduction(command.out, &again, &no_command) &&
        document_finish(&command, &no_command))
        s->fault.command = escaped_copy(escape_utf8, command.text);
    document_free(&command);
    return s->fault.reason || HDX_FAIL_MEMORY(error);
}

/* A setting that has been wrong has no word left, though its checked solutions still count. */
static void gather_claims(const tuning *t, hearing *h)
{
    for (size_t i = 0; i < h->count; i++) {
        const tuning_run *run = h->runs[i];
        const setting *s = &t->settings[run->setting];
        const bool heard = !s->fault.reason || s->fault.kind == FAULT_CRASH;
        h->validation.claims[i] =
            (claim){.name = run->setting == DEFAULT_SETTING ? "the default" : s->config.label,
                    .promise = s->config.promise,
                    .built_in = s->config.built_in,
                    .answer = heard ? run->answer : NO_ANSWER,
                    .lower = heard ? run->lower : NO_BOUND,
                    .upper = run->upper};
    }
}

/* With a `trusted` claim, only those that conflict with it. */
static bool blame_all(tuning *t, hearing *h, claim_standing standing, const claim *trusted,
                      hdx_error *error)
{
    validation *v = &h->validation;
    for (size_t i = 0; i < h->count; i++) {
        const claim *c = &v->claims[i];
        if (c->standing != standing || (trusted && !claims_conflict(v->problem, c, trusted)) ||
            (isnan(c->answer) && c->lower == NO_BOUND))
            continue;
        hdx_error words;
        validation_explain(v, c, &words);
        if (!tuning_blame(t, h->runs[i], standing == STANDING_REFUTED ? FAULT_WRONG : FAULT_DISPUTE,
                          words.message, error))
            return false;
    }
    gather_claims(t, h);
    validate_as_known(v);
    return true;
}

/* No evidence decides a dispute, but one setting that lies must not bar all the others. So the
 * stored answer is trusted, or else the default, which the user would go on using. */
static bool judge(tuning *t, hearing *h, bool *wants_default, hdx_error *error)
{
    validation *v = &h->validation;
    gather_claims(t, h);
    if (!validate(&t->validator, v, error) || !blame_all(t, h, STANDING_REFUTED, NULL, error))
        return false;
    const claim *trusted = NULL;
    bool disputed = false;
    for (size_t i = 0; i < h->count; i++) {
        disputed = disputed || v->claims[i].standing == STANDING_DISPUTED;
        if (h->runs[i]->setting == DEFAULT_SETTING && (!trusted || !isnan(v->claims[i].answer)))
            trusted = &v->claims[i];
    }
    const bool lacks_measure = t->request.least_quality > 0 && !evidence_is_settled(v->known);
    if (wants_default && (*wants_default = !trusted && (disputed || lacks_measure)))
        return true;
    if (v->stored.standing == STANDING_DISPUTED)
        trusted = &v->stored;
    return !disputed || ((!trusted || blame_all(t, h, STANDING_DISPUTED, trusted, error)) &&
                         blame_all(t, h, STANDING_DISPUTED, NULL, error));
}

bool tuning_validate(tuning *t, uint32_t instance, bool *wants_default, hdx_error *error)
{
    size_t count = 0;
    for (uint32_t link = t->last_runs[instance]; link != 0; link = t->runs[link - 1].previous)
        count++;
    instance_buffer buffer;
    claim *claims = calloc(count + 1, sizeof *claims);
    hearing h = {validation_new(t->base->problem, experiment_instance(t->base, instance, &buffer),
                                &t->base->evidence[instance], claims, count),
                 calloc(count + 1, sizeof(tuning_run *)), count};
    for (size_t i = 0; h.runs && i < count; i++)
        h.runs[i] = &t->runs[(i == 0 ? t->last_runs[instance] : h.runs[i - 1]->previous) - 1];
    const bool ok = claims && h.runs ? judge(t, &h, wants_default, error) : HDX_FAIL_MEMORY(error);
    free(claims);
    free(h.runs);
    return ok;
}

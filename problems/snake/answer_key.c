#include "problems/snake/answer_key.h"

#include <inttypes.h>

#include "problems/snake/snake.h"
#include "support/error.h"

static bool add_answer(answer_key *key, hdx_puzzle *puzzle, uint64_t expansions, hdx_error *error)
{
    if (!key->solver &&
        !(validator_start(&key->validator, &snake_problem, VALIDATOR_EXPANSIONS, error) &&
          (key->solver = hdx_solver_new(NULL, "auto", error))))
        return false;
    filter_limit_solver(key->solver, expansions);
    const hdx_record *found = filter_solve(NULL, key->solver, puzzle, error);
    if (!found)
        return false;
    run_result run = result_of_record(found);
    hdx_error why;
    problem_check_run(&snake_problem, puzzle, &run, &why);
    evidence known = NO_EVIDENCE;
    claim said = claim_of_run("auto", HDX_PROMISE_EXACT, true, &run);
    validation v = validation_new(&snake_problem, puzzle, &known, &said, 1);
    const bool ok =
        evidence_add(&known, &run, HDX_PROOF_NONE, error) && validate(&key->validator, &v, error);
    if (ok && said.standing >= STANDING_DISPUTED)
        validation_explain(&v, &said, &why);
    evidence_free(&known);
    if (ok && (said.standing >= STANDING_DISPUTED || hdx_stop_is_fault(run.stop)))
        return HDX_FAIL_SYSTEM(error, "auto is at fault on %s: it %s", puzzle->id, why.message);
    puzzle->expected = answer_of_cost(said.answer);
    ++*(said.standing == STANDING_SILENT ? &key->unanswered : &key->stored);
    key->unconfirmed += said.standing == STANDING_NOT_REFUTED;
    return ok;
}

const hdx_puzzle *answer_key_next(answer_key *key, generator *maker, hdx_error *error)
{
    const gen_request *request = generator_request(maker);
    hdx_puzzle *puzzle = generator_next(maker, error);
    return !puzzle || !request->answers || add_answer(key, puzzle, request->solve_limit, error)
               ? puzzle
               : NULL;
}

void answer_key_report(const answer_key *key, const char *prefix, FILE *out)
{
    if (key->unanswered)
        (void)fprintf(out, "%s: warning: %" PRIu64 " reached the solve limit and have no answer\n",
                      prefix, key->unanswered);
    if (key->unconfirmed)
        (void)fprintf(out,
                      "%s: note: %" PRIu64 " of the %" PRIu64
                      " answers are not refuted, but rest on auto's word\n",
                      prefix, key->unconfirmed, key->stored);
}

void answer_key_free(answer_key *key)
{
    validator_free(&key->validator);
    hdx_solver_free(key->solver);
}

/* What speaks against a claim, in words. */
#include "bench/support/plural.h"
#include "bench/validate/validator.h"
#include "support/error.h"

static void say_range(const problem *p, hdx_error *words, double low, double high)
{
    const bool negated = p->goal == GOAL_MAXIMIZE;
    low = p->counts_moves ? fmax(low, 0) : low;
    if (low == NO_SOLUTION || low == high)
        hdx_error_append(words, "%s", cost_text(p, low).text);
    else if (high == NO_SOLUTION)
        hdx_error_append(words, "at %s %s", negated ? "most" : "least", cost_text(p, low).text);
    else if (low == NO_BOUND)
        hdx_error_append(words, "at %s %s", negated ? "least" : "most", cost_text(p, high).text);
    else
        hdx_error_append(words, "from %s to %s", cost_text(p, negated ? high : low).text,
                         cost_text(p, negated ? low : high).text);
}

static void say_rival(const problem *p, const claim *rival, hdx_error *words)
{
    hdx_error_append(words, "%s says ", rival->name);
    if (answer_is_digest(rival->answer))
        hdx_error_append(words, "something else");
    else
        say_range(p, words, claim_low(p, rival), claim_high(rival));
}

void validation_add_refutation(const validation *v, const claim *c, hdx_error *words)
{
    const problem *p = v->problem;
    const evidence *known = v->known;
    const char *finder = evidence_is_settled(known) ? NULL : "the reference";
    for (size_t i = v->count; i-- > 0;)
        if (v->claims[i].upper == known->upper)
            finder = v->claims[i].name;
    hdx_error why;
    if (!claim_is_outside(p, c, known) && claim_is_impossible(v, c, &why)) {
        hdx_error_append(words, "%s", why.message);
    } else if (!finder || !claim_is_beaten(p, c, known)) {
        hdx_error_append(words, "the reference's answer is ");
        say_range(p, words, known->lower, known->upper);
    } else if (p->counts_moves) {
        hdx_error_append(words, "%s has a solution of %s move%s", finder,
                         cost_text(p, known->upper).text, plural((uint64_t)known->upper));
    } else if (p->goal == GOAL_EQUAL) {
        hdx_error_append(words, "%s has a solution that passed the check", finder);
    } else {
        hdx_error_append(words, "%s has a checked solution of %s", finder,
                         cost_text(p, known->upper).text);
        if (c->promise == HDX_PROMISE_EXACT && c->answer != NO_SOLUTION)
            hdx_error_append(words, " (a heuristic needs the promise 'legal'; see --promise)");
    }
}

static void say_dispute(const validation *v, const claim *c, hdx_error *words)
{
    const problem *p = v->problem;
    claim rival = claim_of_reference(v->known);
    rival.upper = v->known->upper;
    for (size_t i = v->count + 1; i-- > 0;) {
        const claim *other = i < v->count ? &v->claims[i] : &v->stored;
        if (other->standing == STANDING_DISPUTED && claims_conflict(p, other, c))
            rival = *other;
    }
    say_rival(p, &rival, words);
    hdx_error_append(words, ", and no evidence decides between them");
}

static void say_claim(const validation *v, const claim *c, hdx_error *words)
{
    const problem *p = v->problem;
    const bool refuted = c->standing == STANDING_REFUTED;
    const double low = claim_low(p, c);
    if (c == &v->stored) {
        HDX_FAIL(words, "%s, %s, is %s: ", c->name, cost_text(p, c->answer).text,
                 refuted ? "wrong" : "in dispute");
    } else if (isnan(c->answer)) {
        HDX_FAIL(words, "reported a %sbound of %s, but ", p->goal == GOAL_MAXIMIZE ? "" : "lower ",
                 cost_text(p, c->lower).text);
    } else if (answer_is_digest(c->answer)) {
        HDX_FAIL(words, "gave one answer, but ");
    } else {
        HDX_FAIL(words, "answered %s", cost_text(p, c->answer).text);
        if (c->promise > HDX_PROMISE_EXACT && isfinite(low) && (low > 0 || !p->counts_moves)) {
            hdx_error_append(words, ", which by its promise and bounds makes the %s ",
                             p->counts_moves ? "shortest" : "optimum");
            say_range(p, words, low, NO_SOLUTION);
        }
        hdx_error_append(words, ", but ");
    }
}

void validation_explain(const validation *v, const claim *c, hdx_error *words)
{
    say_claim(v, c, words);
    (c->standing == STANDING_REFUTED ? validation_add_refutation : say_dispute)(v, c, words);
}

void validation_explain_trusting(const validation *v, const claim *c, size_t trusted,
                                 hdx_error *words)
{
    if (c->standing != STANDING_REFUTED || claim_is_outside(v->problem, c, v->known)) {
        validation_explain(v, c, words);
        return;
    }
    say_claim(v, c, words);
    hdx_error_append(words, "the reference ");
    say_rival(v->problem, &v->claims[trusted], words);
}

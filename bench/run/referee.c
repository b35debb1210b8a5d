#include "bench/run/referee.h"

/* Of the claims that no replayed solution beats. */
typedef struct {
    int64_t answer; /* any one of them */
    bool differ;
    bool has_built_in;
    bool built_in_as_expected;
} standing_claims;

bool ruling_beats(const ruling *ruled, int64_t answer)
{
    return ruled->shortest && (answer == HDX_ANSWER_UNSOLVABLE || answer > ruled->shortest->answer);
}

bool ruling_refutes(const ruling *ruled, int64_t answer)
{
    return answer != HDX_ANSWER_UNKNOWN &&
           (ruling_beats(ruled, answer) ||
            (ruled->basis != RULED_BY_NOTHING && answer != ruled->answer));
}

static const claim *shortest_replayed(const claim *claims, size_t count)
{
    const claim *shortest = NULL;
    for (size_t i = 0; i < count; i++)
        if (claims[i].replayed && claims[i].answer >= 0 &&
            (!shortest || claims[i].answer < shortest->answer))
            shortest = &claims[i];
    return shortest;
}

static standing_claims survey(const claim *claims, size_t count, int64_t expected,
                              const ruling *ruled)
{
    standing_claims standing = {.answer = HDX_ANSWER_UNKNOWN};
    for (size_t i = 0; i < count; i++) {
        const int64_t answer = claims[i].answer;
        if (answer == HDX_ANSWER_UNKNOWN || ruling_beats(ruled, answer))
            continue;
        standing.differ |= standing.answer != HDX_ANSWER_UNKNOWN && standing.answer != answer;
        standing.answer = answer;
        standing.has_built_in |= claims[i].built_in;
        standing.built_in_as_expected |= claims[i].built_in && answer == expected;
    }
    return standing;
}

/* Takes an answer as the truth, unless there is none or a replayed solution beats it. */
static bool settle(ruling *ruled, ruling_basis basis, int64_t answer)
{
    if (answer == HDX_ANSWER_UNKNOWN || ruling_beats(ruled, answer))
        return false;
    ruled->basis = basis;
    ruled->answer = answer;
    return true;
}

bool referee_rule(const claim *claims, size_t count, int64_t expected, reference_function *consult,
                  void *data, ruling *ruled, hdx_error *error)
{
    *ruled = (ruling){.answer = HDX_ANSWER_UNKNOWN, .shortest = shortest_replayed(claims, count)};
    const standing_claims standing = survey(claims, count, expected, ruled);
    if (standing.answer == HDX_ANSWER_UNKNOWN)
        return true;
    const bool has_expected = expected != HDX_ANSWER_UNKNOWN;
    const bool agree = !standing.differ && (!has_expected || expected == standing.answer);
    if (has_expected && (agree || standing.built_in_as_expected))
        return settle(ruled, RULED_BY_EXPECTED, expected);
    if (agree && standing.has_built_in)
        return settle(ruled, RULED_BY_AGREEMENT, standing.answer);

    int64_t reference = HDX_ANSWER_UNKNOWN;
    /* A quick answer may confirm a claim; only the plain reference may refute one. */
    if (agree && !consult(data, true, &reference, error))
        return false;
    if ((!agree || (reference != HDX_ANSWER_UNKNOWN && reference != standing.answer)) &&
        !consult(data, false, &reference, error))
        return false;
    if (!settle(ruled, RULED_BY_REFERENCE, reference) &&
        !settle(ruled, RULED_BY_EXPECTED, expected))
        ruled->disputed = standing.differ;
    ruled->expected_refuted = ruling_refutes(ruled, expected);
    return true;
}

#include "bench/check/input_style.h"

#include <string.h>

#include "bench/support/clock.h"
#include "support/array.h"

#define EASY_MOVES "UU"

enum {
    EASY_COUNT = 2,
};

/* Two moves straight up, within the limits of every judge. It needs no search. */
static bool add_easy_case(case_list *list, int32_t cols, hdx_rule rule, hdx_error *error)
{
    const hdx_cell snake[] = {{2, 0}, {2, 1}, {2, 2}};
    const evidence known = {(char[]){EASY_MOVES}, strlen(EASY_MOVES), strlen(EASY_MOVES),
                            .proof = HDX_PROOF_BFS, .effort = EFFORT_THOROUGH};
    return cases_take(list,
                      hdx_puzzle_new(3, cols, NULL, snake, HDX_COUNT_OF(snake), (hdx_cell){0, 0},
                                     rule, error),
                      error) &&
           evidence_merge(&list->items[list->count - 1].known, &known, error);
}

/* A failure that goes away at the next try says nothing of how the program reads, but it is a
 * failure all the same. `seconds` is the time of the last try. */
static bool try_cases(test_runner *self, test_case *easy, size_t count, failure *found,
                      double *seconds, failing_input *stumble, hdx_error *error)
{
    failure first = {0};
    for (int tries = 0; tries < 2; tries++) {
        const double start = now_seconds();
        if (!examine(self, easy, count, found, error))
            return false;
        *seconds = now_seconds() - start;
        if (found->kind == NO_FAILURE || found->kind == HDX_STOP_ONLY_FIRST)
            break;
        first = *found;
    }
    if (first.kind == NO_FAILURE || found->kind != NO_FAILURE || !stumble || stumble->cases.count)
        return true;
    *stumble = (failing_input){.found = first, .is_probe = true, .rate = {.runs = 1}};
    stumble->found.index -= first.first;
    return cases_add_copies(&stumble->cases, easy + first.first, first.count, error);
}

static bool try_with(test_runner *self, test_case *easy, input_style *style, failing_input *stumble,
                     hdx_error *error)
{
    failure found;
    double alone, together;
    if (!try_cases(self, easy, 1, &found, &alone, stumble, error))
        return false;
    *style = found.kind == NO_FAILURE ? READS_ONE : READS_NOTHING;
    if (*style == READS_NOTHING)
        return true;
    self->start_seconds = alone;
    self->case_seconds = 0;
    if (self->batch == 1)
        return true;
    if (!try_cases(self, easy, EASY_COUNT, &found, &together, stumble, error))
        return false;
    if (found.kind == HDX_STOP_ONLY_FIRST)
        return true;
    self->start_seconds = HDX_MIN(alone, together);
    self->case_seconds = HDX_MAX(0, HDX_MIN(together - alone, alone));
    /* Leftover state ends in a signal or a wrong answer. An error before any answer is more like a
     * script that takes all of its input for one case. */
    const bool refused = found.kind == HDX_STOP_CRASH && found.index == 0 && !found.signal &&
                         found.exit_status != NO_EXIT_STATUS;
    *style = refused ? READS_UNCLEAR : READS_MANY;
    return true;
}

static bool try_format(test_runner *self, hdx_rule rule, input_style *style, failing_input *stumble,
                       hdx_error *error)
{
    case_list easy = {0};
    const bool ok = add_easy_case(&easy, 3, rule, error) && add_easy_case(&easy, 4, rule, error) &&
                    try_with(self, easy.items, style, stumble, error);
    cases_free(&easy);
    return ok;
}

bool detect_input_style(test_runner *self, hdx_rule rule, input_style *style,
                        failing_input *stumble, hdx_error *error)
{
    const bool exact = self->exact;
    self->exact = false;
    input_style other = READS_NOTHING;
    const bool ok =
        try_format(self, rule, style, stumble, error) &&
        (*style != READS_NOTHING || try_format(self, other_rule(rule), &other, NULL, error));
    self->exact = exact;
    if (other != READS_NOTHING)
        *style = READS_OTHER_FORMAT;
    return ok;
}

#include "bench/check/probe.h"

#include <string.h>

#include "bench/run/clock.h"
#include "support/array.h"

enum {
    EASY_COUNT = 2,
    EASY_ANSWER = 2,
};

/* Two moves straight up, within the limits of every judge. */
static bool add_easy_case(case_list *list, int32_t cols, hdx_rule rule, hdx_error *error)
{
    const hdx_cell snake[] = {{2, 0}, {2, 1}, {2, 2}};
    test_case item = {.puzzle = hdx_puzzle_new(3, cols, NULL, snake, HDX_COUNT_OF(snake),
                                               (hdx_cell){0, 0}, rule, error)};
    return item.puzzle && cases_take(list, &item, error);
}

static bool probe_with(examiner *self, const test_case *easy, reading_habit *habit,
                       hdx_error *error)
{
    attempt attempts[EASY_COUNT];
    size_t done;
    const double start = now_seconds();
    if (!examiner_run(self, easy, 1, self->limits.seconds, attempts, &done, error))
        return false;
    const double alone = now_seconds() - start;
    if (done == 0 || attempts[0].outcome != ATTEMPT_ANSWERED || attempts[0].answer != EASY_ANSWER) {
        *habit = READS_NOTHING;
        return true;
    }
    self->start_seconds = alone;
    *habit = READS_ONE;
    if (self->batch == 1)
        return true;
    if (!examiner_run(self, easy, EASY_COUNT, self->limits.seconds, attempts, &done, error))
        return false;
    if (done > 0 && attempts[done - 1].outcome == ATTEMPT_ONLY_FIRST)
        return true;
    const double together = now_seconds() - start - alone;
    self->start_seconds = HDX_MIN(alone, together);
    self->case_seconds = HDX_MAX(0, HDX_MIN(together - alone, alone));
    /* Leftover state ends in a signal or a wrong answer. An error before any answer is more like a
     * script that takes all of its input for one case. */
    const bool refused = done == 1 && attempts[0].outcome == ATTEMPT_CRASHED &&
                         strstr(attempts[0].detail, "exited with") == attempts[0].detail;
    *habit = refused ? READS_UNCLEAR : READS_MANY;
    return true;
}

static bool probe_format(examiner *self, hdx_rule rule, reading_habit *habit, hdx_error *error)
{
    case_list easy = {0};
    const bool ok = add_easy_case(&easy, 3, rule, error) && add_easy_case(&easy, 4, rule, error) &&
                    probe_with(self, easy.items, habit, error);
    cases_free(&easy);
    return ok;
}

bool probe_program(examiner *self, hdx_rule rule, reading_habit *habit, hdx_error *error)
{
    if (!probe_format(self, rule, habit, error))
        return false;
    reading_habit other = READS_NOTHING;
    if (*habit == READS_NOTHING && !probe_format(self, other_rule(rule), &other, error))
        return false;
    if (other != READS_NOTHING)
        *habit = READS_OTHER_FORMAT;
    return true;
}

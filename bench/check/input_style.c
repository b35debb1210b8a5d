#include "bench/check/input_style.h"

#include <string.h>

#include "bench/support/clock.h"
#include "support/array.h"

enum {
    EASY_COUNT = 2,
    EASY_ANSWER = 2,
};

/* Two moves straight up, within the limits of every judge. */
static bool add_easy_case(case_list *list, int32_t cols, hdx_rule rule, hdx_error *error)
{
    const hdx_cell snake[] = {{2, 0}, {2, 1}, {2, 2}};
    return cases_take(
        list,
        hdx_puzzle_new(3, cols, NULL, snake, HDX_COUNT_OF(snake), (hdx_cell){0, 0}, rule, error),
        error);
}

static bool try_with(test_runner *self, const test_case *easy, input_style *style, hdx_error *error)
{
    run_result records[EASY_COUNT];
    size_t done;
    const double start = now_seconds();
    if (!test_runner_run(self, easy, 1, self->limits.seconds, records, &done, error))
        return false;
    const double alone = now_seconds() - start;
    if (done == 0 || !hdx_stop_is_answer(records[0].stop) ||
        (records[0].answer != EASY_ANSWER && self->promise == HDX_PROMISE_EXACT)) {
        *style = READS_NOTHING;
        return true;
    }
    self->start_seconds = alone;
    *style = READS_ONE;
    if (self->batch == 1)
        return true;
    if (!test_runner_run(self, easy, EASY_COUNT, self->limits.seconds, records, &done, error))
        return false;
    if (done > 0 && records[done - 1].stop == HDX_STOP_ONLY_FIRST)
        return true;
    const double together = now_seconds() - start - alone;
    self->start_seconds = HDX_MIN(alone, together);
    self->case_seconds = HDX_MAX(0, HDX_MIN(together - alone, alone));
    /* Leftover state ends in a signal or a wrong answer. An error before any answer is more like a
     * script that takes all of its input for one case. */
    const bool refused = done == 1 && records[0].stop == HDX_STOP_CRASH && records[0].reason &&
                         strstr(records[0].reason, "exited with") == records[0].reason;
    *style = refused ? READS_UNCLEAR : READS_MANY;
    return true;
}

static bool try_format(test_runner *self, hdx_rule rule, input_style *style, hdx_error *error)
{
    case_list easy = {0};
    const bool ok = add_easy_case(&easy, 3, rule, error) && add_easy_case(&easy, 4, rule, error) &&
                    try_with(self, easy.items, style, error);
    cases_free(&easy);
    return ok;
}

bool detect_input_style(test_runner *self, hdx_rule rule, input_style *style, hdx_error *error)
{
    if (!try_format(self, rule, style, error))
        return false;
    input_style other = READS_NOTHING;
    if (*style == READS_NOTHING && !try_format(self, other_rule(rule), &other, error))
        return false;
    if (other != READS_NOTHING)
        *style = READS_OTHER_FORMAT;
    return true;
}

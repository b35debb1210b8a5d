#include "bench/check/judge_output.h"

#include <inttypes.h>
#include <string.h>

#include "problems/snake/answers.h"
#include "support/array.h"
#include "support/error.h"

judge_line judge_line_for(hdx_rule rule, bool single_case, size_t number, int64_t answer)
{
    judge_line line;
    if (rule == HDX_RULE_FOLLOW && single_case)
        (void)snprintf(line.text, sizeof line.text, "%" PRId64, answer);
    else
        (void)snprintf(line.text, sizeof line.text, "Case %s%zu: %" PRId64,
                       rule == HDX_RULE_FOLLOW ? "#" : "", number, answer);
    return line;
}

static bool reads(const char *line, size_t size, judge_line wanted)
{
    return size == strlen(wanted.text) && memcmp(line, wanted.text, size) == 0;
}

size_t hold_to_judge(const runner *ran, hdx_rule rule, bool single_case, run_result *records,
                     size_t count, hdx_error *why)
{
    size_t left;
    const char *line = runner_output(ran, &left);
    for (size_t i = 0; i < count && hdx_stop_is_answer(records[i].stop); i++) {
        const char *end = memchr(line, '\n', left);
        const size_t taken = end ? (size_t)(end - line) + 1 : left;
        size_t size = taken - (end != NULL);
        size -= size > 0 && line[size - 1] == '\r';
        /* With --batch 1, a program for the other grid judge has one case too. */
        const judge_line wanted =
            judge_line_for(rule, single_case, i + 1, answer_of_cost(records[i].answer));
        if (!reads(line, size, wanted) &&
            !reads(line, size,
                   judge_line_for(rule, false, i + 1, answer_of_cost(records[i].answer)))) {
            HDX_FAIL(why, "printed '%.*s', where the judge wants '%s'", (int)HDX_MIN(size, 60),
                     line, wanted.text);
            make_printable(why->message);
            records[i] = result_of_stop(HDX_STOP_BAD_OUTPUT, why->message);
            return i + 1;
        }
        line += taken;
        left -= taken;
    }
    return count;
}

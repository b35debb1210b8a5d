#include "problems/files/patterns.h"

#include <string.h>
#include <xxhash.h>

#include "generators/support/lines.h"
#include "problems/files/words.h"
#include "support/array.h"

enum {
    LINE_BYTES = 1 << 16, /* patterns see no more of a line */
    EXACT_DIGITS = 15,
};

/* Perl's classes compile here, but match a plain letter. */
static const char *find_perl_class(const char *text)
{
    for (const char *at = text; (at = strchr(at, '\\')) && at[1]; at += 2)
        if (at[1] == 'd' || at[1] == 'D')
            return at;
    return NULL;
}

bool pattern_compile(line_pattern *pattern, const char *text, bool needs_group, hdx_error *error)
{
    if (find_perl_class(text))
        return HDX_FAIL(error, "the pattern '%s' has \\d, which POSIX patterns lack; write [0-9]",
                        text);
    const int failure = regcomp(&pattern->compiled, text, REG_EXTENDED);
    if (failure) {
        char cause[128];
        (void)regerror(failure, &pattern->compiled, cause, sizeof cause);
        return HDX_FAIL(error, "the pattern '%s' is not valid: %s", text, cause);
    }
    pattern->text = text;
    return !needs_group || pattern->compiled.re_nsub > 0 ||
           HDX_FAIL(error, "the pattern '%s' needs a group round its value, as in ^cost ([0-9]+)",
                    text);
}

bool patterns_exist(const file_problem *p)
{
    for (size_t i = 0; i < PATTERN_COUNT; i++)
        if (p->patterns[i].text)
            return true;
    return false;
}

typedef struct {
    uint64_t line; /* 0 where nothing matched */
    double number; /* or NAN */
    uint64_t hash;
    bool is_cut; /* the value may go on past the part of the line that was seen */
    char text[64];
} last_match;

typedef struct {
    char text[LINE_BYTES + 1];
    uint64_t number;
    bool is_cut, has_newline;
} output_line;

static bool next_line(FILE *file, output_line *line)
{
    size_t size = 0;
    int byte;
    line->is_cut = false;
    while ((byte = getc_unlocked(file)) != EOF && byte != '\n') {
        line->is_cut = size == LINE_BYTES;
        if (!line->is_cut)
            line->text[size++] = (char)(byte ? byte : ' ');
    }
    line->has_newline = byte == '\n';
    line->text[size - (size > 0 && line->text[size - 1] == '\r')] = '\0';
    line->number++;
    return line->has_newline || size > 0;
}

/* A group such as ([0-9.]+) would take 1.5e-7 for 1.5. */
static size_t end_of_number(const char *text, size_t start, size_t end)
{
    const char *digits = "0123456789";
    if (end <= start || !strchr(digits, text[end - 1]) || (text[end] != 'e' && text[end] != 'E'))
        return end;
    const size_t exponent = end + 1 + (text[end + 1] == '+' || text[end + 1] == '-');
    const size_t size = strspn(text + exponent, digits);
    return size > 0 ? exponent + size : end;
}

static void match_line(const line_pattern *pattern, output_line *line, last_match *last)
{
    regmatch_t groups[2];
    /* Finding the groups costs far more than finding that there are none. */
    const int flags = line->is_cut ? REG_NOTEOL : 0;
    if (regexec(&pattern->compiled, line->text, 0, NULL, flags) != 0 ||
        regexec(&pattern->compiled, line->text, HDX_COUNT_OF(groups), groups, flags) != 0)
        return;
    size_t start = (size_t)HDX_MAX(groups[1].rm_so, 0), end = (size_t)HDX_MAX(groups[1].rm_eo, 0);
    *last = (last_match){.line = line->number, .is_cut = line->is_cut && end == LINE_BYTES};
    while (end > start && strchr(LINES_SPACE, line->text[end - 1]))
        end--;
    end = end_of_number(line->text, start, end);
    const char after = line->text[end];
    line->text[end] = '\0';
    const char *value = line->text + start + strspn(line->text + start, LINES_SPACE);
    if (!read_decimal(value, &last->number))
        last->number = NAN;
    last->hash = XXH3_64bits(value, strlen(value));
    (void)memccpy(last->text, value, '\0', sizeof last->text - 1);
    line->text[end] = after;
}

static bool find_matches(const file_run *run, last_match *found, hdx_error *error)
{
    /* A program that was stopped may have printed half of a number. */
    const bool cut_short = run->result.stop != HDX_STOP_SOLVED;
    FILE *file = fopen(run->output, "re");
    output_line line;
    line.number = 0;
    while (file && next_line(file, &line) && (line.has_newline || !cut_short))
        for (size_t i = 0; i < PATTERN_COUNT; i++)
            if (run->problem->patterns[i].text)
                match_line(&run->problem->patterns[i], &line, &found[i]);
    const bool ok = (file && !ferror(file)) ||
                    HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot read %s", run->output);
    if (file)
        (void)fclose(file);
    return ok;
}

static double as_count(double number)
{
    return number >= 0 && number <= LARGEST_AMOUNT ? round(number) : NAN;
}

static void take_metrics(file_run *run, const last_match *found)
{
    const problem *p = &run->problem->base;
    double *metrics = run->result.metrics;
    for (size_t i = 0; i < problem_metric_count(p); i++) {
        if (!found[i].line)
            continue;
        metrics[i] = i < HDX_METRIC_COUNT ? as_count(found[i].number) : found[i].number;
        /* Tables of states expanded show a problem's own "nodes" too, but never rounded. */
        if (i >= HDX_METRIC_COUNT && !found[HDX_METRIC_EXPANDED].line &&
            as_count(found[i].number) == found[i].number &&
            strcmp(p->metrics[i - HDX_METRIC_COUNT], "nodes") == 0)
            metrics[HDX_METRIC_EXPANDED] = found[i].number;
    }
}

/* A double would take two long integers for one. */
static bool is_long_integer(const char *text)
{
    return strlen(text) > EXACT_DIGITS && !strpbrk(text, ".eE") &&
           fabs(strtod(text, NULL)) >= 0x1p53;
}

static void take_answer(file_run *run, const last_match *answer)
{
    const problem *p = &run->problem->base;
    const bool is_number = fabs(answer->number) <= LARGEST_COST;
    if (answer->is_cut) {
        file_run_blame(run, HDX_STOP_BAD_OUTPUT,
                       "printed an answer that goes on past %d bytes of its line", LINE_BYTES);
    } else if (p->goal == GOAL_EQUAL && (!is_number || is_long_integer(answer->text))) {
        run->result.answer = answer_of_hash(answer->hash);
        reason_buffer *words = run->call->words;
        words->text[0] = '\0';
        reason_append(words, answer->text, strlen(answer->text));
        run->result.words = words->text;
    } else if (is_number) {
        run->result.answer = cost_as_value(p, answer->number);
    } else {
        file_run_blame(run, HDX_STOP_BAD_OUTPUT,
                       "printed the cost '%s', which is no number from %g to %g", answer->text,
                       -LARGEST_COST, LARGEST_COST);
    }
}

bool patterns_read(file_run *run, hdx_error *error)
{
    const file_problem *p = run->problem;
    run_result *made = &run->result;
    last_match found[PATTERN_COUNT] = {0};
    if (!find_matches(run, found, error))
        return false;
    take_metrics(run, found + PATTERN_METRIC);
    if (!p->patterns[PATTERN_ANSWER].text || hdx_stop_is_fault(made->stop))
        return true;
    const last_match *answer = &found[PATTERN_ANSWER], *bound = &found[PATTERN_BOUND];
    if (bound->line && fabs(bound->number) <= LARGEST_COST)
        made->lower = cost_as_value(&p->base, bound->number);
    if (made->stop != HDX_STOP_SOLVED) {
        if (p->base.goal != GOAL_EQUAL && answer->line && fabs(answer->number) <= LARGEST_COST)
            made->answer = cost_as_value(&p->base, answer->number);
    } else if (found[PATTERN_UNSOLVABLE].line && found[PATTERN_UNSOLVABLE].line >= answer->line) {
        /* A heuristic that finds nothing has proved nothing. */
        const bool proves = run->call->who->promise != HDX_PROMISE_LEGAL;
        made->stop = proves ? HDX_STOP_UNSOLVABLE : HDX_STOP_GAVE_UP;
        made->answer = proves ? NO_SOLUTION : NO_ANSWER;
    } else if (answer->line) {
        take_answer(run, answer);
    } else {
        file_run_blame(run, HDX_STOP_CRASH, "exited without an answer: no line matches '%s'",
                       p->patterns[PATTERN_ANSWER].text);
    }
    return true;
}

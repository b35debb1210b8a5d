#include "problems/snake/answers.h"

#include <ctype.h>
#include <string.h>

#include "puzzle/puzzle.h"
#include "support/array.h"

enum {

    QUOTED_BYTES = 60,
};

typedef struct {
    char *start;
    size_t size;
} span;

static span trimmed(span text)
{
    while (text.size > 0 && isspace((unsigned char)text.start[text.size - 1]))
        text.size--;
    return text;
}

/* Takes the next line that is not blank from `rest`; its size is 0 where there is none. */
static span next_line(span *rest)
{
    span line = {rest->start, 0};
    while (line.size == 0 && rest->size > 0) {
        const char *end = memchr(rest->start, '\n', rest->size);
        const size_t taken = end ? (size_t)(end - rest->start) + 1 : rest->size;
        line = trimmed((span){rest->start, taken});
        *rest = (span){rest->start + taken, rest->size - taken};
    }
    return line;
}

/* Where the run of these characters that ends the text starts. */
static size_t start_of_last(span text, const char *characters)
{
    size_t at = text.size;
    while (at > 0 && text.start[at - 1] != '\0' && strchr(characters, text.start[at - 1]))
        at--;
    return at;
}

/* "Case 3:" has no answer, nor do "2.5" and "x86". */
static bool read_number(span line, int32_t *answer)
{
    size_t at = start_of_last(line, "0123456789");
    if (at == line.size || line.size - at > 9)
        return false;
    *answer = 0;
    for (size_t i = at; i < line.size; i++)
        *answer = *answer * 10 + (line.start[i] - '0');
    if (at > 0 && line.start[at - 1] == '-') {
        *answer = -*answer;
        at--;
    }
    const unsigned char before = at > 0 ? (unsigned char)line.start[at - 1] : ' ';
    return *answer >= HDX_ANSWER_UNSOLVABLE && !isalnum(before) && before != '.' && before != '-';
}

static run_result garbled(const char *before, span line, reason_buffer *detail)
{
    (void)snprintf(detail->text, sizeof detail->text, "%s: '", before);
    reason_append(detail, line.start, HDX_MIN(line.size, (size_t)QUOTED_BYTES));
    const char *end = line.size > QUOTED_BYTES ? "...'" : "'";
    reason_append(detail, end, strlen(end));
    return result_of_stop(HDX_STOP_BAD_OUTPUT, detail->text);
}

/* As "holedox solve" prints them: the answer, "?" for none, or the answer and the moves. */
static run_result read_line(span line, reason_buffer *detail)
{
    const size_t mark = start_of_last(line, "?");
    if (mark + 1 == line.size && (mark == 0 || line.start[mark - 1] == ' '))
        return result_of_stop(HDX_STOP_GAVE_UP, NULL);
    const size_t moves_at = start_of_last(line, HDX_MOVE_LETTERS);
    const bool has_moves = moves_at < line.size && moves_at > 0 && line.start[moves_at - 1] == ' ';
    run_result read = result_of_stop(HDX_STOP_SOLVED, NULL);
    int32_t answer;
    if (!read_number(has_moves ? trimmed((span){line.start, moves_at}) : line, &answer))
        return garbled("printed a line that does not end in an answer", line, detail);
    read.answer = cost_of_answer(answer);
    if (answer == HDX_ANSWER_UNSOLVABLE)
        read.stop = HDX_STOP_UNSOLVABLE;
    if (has_moves) {
        read.upper = (double)(line.size - moves_at);
        line.start[line.size] = '\0';
        read.solution = line.start + moves_at;
    }
    return read;
}

static bool ended_well(const work_ending *ending)
{
    return ending_exit_status(ending) == 0;
}

bool answers_complete(const char *output, const work_ending *ending, size_t count)
{
    span rest = {(char *)output, ending->output_size};
    size_t lines = 0;
    while (lines <= count && next_line(&rest).size > 0)
        lines++;
    return ended_well(ending) && lines == count;
}

run_result answers_next(char *output, const work_ending *ending, size_t *offset,
                        reason_buffer *detail)
{
    span rest = {output + *offset, ending->output_size - *offset};
    const span line = next_line(&rest);
    *offset = ending->output_size - rest.size;
    return read_line(line, detail);
}

/* Of a program that ended well, after `answered` good lines with `rest` left over. */
static size_t check_count(span rest, const work_ending *ending, size_t answered, size_t count,
                          run_result *records, reason_buffer *detail)
{
    if (answered < count) {
        records[answered] = answered == 1 ? result_of_stop(HDX_STOP_ONLY_FIRST, NULL)
                                          : result_of_ending(ending, detail);
        return answered + 1;
    }
    const span extra = next_line(&rest);
    if (extra.size > 0)
        records[count - 1] = garbled("printed more lines than there are puzzles", extra, detail);
    return count;
}

size_t answers_read(char *output, const work_ending *ending, size_t count, run_result *records,
                    reason_buffer *detail)
{
    const bool well = ended_well(ending);
    span rest = {output, ending->output_size};
    /* A program that was stopped may have printed half of a number. */
    while (!well && rest.size > 0 && output[rest.size - 1] != '\n')
        rest.size--;

    size_t answered = 0;
    for (span line; answered < count && (line = next_line(&rest)).size > 0; answered++) {
        records[answered] = read_line(line, detail);
        const hdx_stop stop = records[answered].stop;
        if (stop == HDX_STOP_BAD_OUTPUT && !well)
            break;
        if (stops_batch(stop))
            return answered + 1;
    }
    if (well)
        return check_count(rest, ending, answered, count, records, detail);
    const size_t blamed = HDX_MIN(answered, count - 1);
    records[blamed] = result_of_ending(ending, detail);
    if (ending_could_not_start(ending))
        records[blamed].stop = HDX_STOP_CANNOT_START;
    return blamed + 1;
}

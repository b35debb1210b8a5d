#include "tests/fuzz/fuzz.h"

#include <string.h>

#include "formats/format.h"

enum {
    MOST_CELLS_WRITTEN = 1600, /* a few bytes can declare a board that takes seconds to write */
    MOST_PUZZLES = 32,
};

void fuzz_abort(const char *condition, const char *file, int line)
{
    (void)fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
    abort();
}

FILE *fuzz_open(const uint8_t *data, size_t size)
{
    FILE *in = size ? fmemopen((void *)data, size, "r") : fopen("/dev/null", "r");
    DEMAND(in);
    return in;
}

void demand_clear_refusal(const hdx_error *error)
{
    DEMAND(error->kind == HDX_ERROR_INPUT);
    DEMAND(strstr(error->message, FUZZ_NAME));
}

void demand_valid_puzzle(const hdx_puzzle *puzzle)
{
    hdx_error error;
    hdx_puzzle *checked = hdx_puzzle_on_board(puzzle->board, puzzle->snake, puzzle->length,
                                              puzzle->exit, puzzle->rule, &error);
    DEMAND(checked);
    hdx_puzzle_free(checked);
}

static void demand_round_trip(const hdx_puzzle *puzzle, hdx_format format)
{
    hdx_error error;
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    DEMAND(out && hdx_write_puzzle(out, format, puzzle, &error));
    DEMAND(hdx_write_end(out, format, &error) && fclose(out) == 0);
    hdx_reader *reader = hdx_reader_from_text(text, size, FUZZ_NAME, &error);
    DEMAND(reader);
    if (format != HDX_FORMAT_JSONL)
        hdx_reader_set_rule(reader, puzzle->rule);
    const hdx_puzzle *again = hdx_reader_next(reader, &error);
    DEMAND(again && hdx_puzzle_equal(puzzle, again));
    hdx_reader_free(reader);
    free(text);
}

static void read_puzzles(const char *text, size_t size)
{
    hdx_error error;
    hdx_reader *reader = hdx_reader_from_text(text, size, FUZZ_NAME, &error);
    DEMAND(reader);
    const hdx_puzzle *puzzle = NULL;
    for (int count = 0; count < MOST_PUZZLES && (puzzle = hdx_reader_next(reader, &error));
         count++) {
        demand_valid_puzzle(puzzle);
        for (hdx_format format = HDX_FORMAT_POJ; format <= HDX_FORMAT_JSONL; format++)
            if (puzzle->board->rows * puzzle->board->cols <= MOST_CELLS_WRITTEN &&
                hdx_format_holds(format, puzzle, &error))
                demand_round_trip(puzzle, format);
    }
    if (!puzzle && error.kind != HDX_ERROR_NONE)
        demand_clear_refusal(&error);
    hdx_reader_free(reader);
}

void fuzz_puzzles(const char *opening, const uint8_t *data, size_t size)
{
    read_puzzles((const char *)data, size);
    const size_t length = strlen(opening);
    char *text = malloc(length + size);
    DEMAND(text);
    memcpy(mempcpy(text, opening, length), data, size);
    read_puzzles(text, length + size);
    free(text);
}

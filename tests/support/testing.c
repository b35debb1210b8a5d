#include "tests/support/testing.h"

hdx_puzzle *puzzle_from_text(const char *text)
{
    hdx_error error;
    hdx_reader *reader = hdx_reader_from_text(text, strlen(text), "test", &error);
    REQUIRE(reader);
    const hdx_puzzle *read = hdx_reader_next(reader, &error);
    REQUIRE(read);
    hdx_puzzle *puzzle = hdx_puzzle_copy(read, &error);
    REQUIRE(puzzle);
    hdx_reader_free(reader);
    return puzzle;
}

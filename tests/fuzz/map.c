#include "generators/maps/map.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    hdx_error error;
    FILE *in = fuzz_open(data, size);
    hdx_board *board = map_read(in, FUZZ_NAME, &error);
    if (board)
        DEMAND(hdx_board_count_stones(board) <= (uint32_t)(board->rows * board->cols) &&
               (size_t)board->rows * (size_t)board->cols <= size);
    else
        demand_clear_refusal(&error);
    hdx_board_release(board);
    (void)fclose(in);
    return 0;
}

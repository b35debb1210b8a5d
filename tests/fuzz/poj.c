#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_puzzles("1 2 1\n1 2\n0\n", data, size);
    return 0;
}

#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_puzzles("1 2\n@1\n", data, size);
    return 0;
}

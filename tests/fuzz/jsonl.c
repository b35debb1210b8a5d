#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_puzzles("{\"format\":\"holedox-puzzle\",\"version\":1,\"rule\":\"strict\",\"exit\":[1,1],"
                 "\"snake\":[[1,2]],\"board\":[\"..\"]}\n",
                 data, size);
    return 0;
}

#include "bench/records/run.h"

#include <endian.h>
#include <xxhash.h>

run_outcome run_outcome_of(hdx_stop stop)
{
    if (hdx_stop_is_answer(stop))
        return stop == HDX_STOP_SOLVED ? RUN_SOLVED : RUN_UNSOLVABLE;
    if (hdx_stop_is_fault(stop))
        return stop >= HDX_STOP_BAD_OUTPUT ? RUN_WRONG : RUN_CRASH;
    return stop == HDX_STOP_MEMORY_LIMIT ? RUN_MEMOUT : RUN_TIMEOUT;
}

const char *run_outcome_name(run_outcome outcome)
{
    static const char *const names[RUN_OUTCOME_COUNT] = {
        [RUN_SOLVED] = "solved", [RUN_UNSOLVABLE] = "unsolvable", [RUN_TIMEOUT] = "timeout",
        [RUN_MEMOUT] = "memout", [RUN_CRASH] = "crash",           [RUN_WRONG] = "wrong",
    };
    return names[outcome];
}

const char *fault_kind_name(fault_kind kind)
{
    static const char *const names[] = {
        [FAULT_CRASH] = "crash",
        [FAULT_WRONG] = "wrong",
        [FAULT_DISPUTE] = "dispute",
    };
    return names[kind];
}

uint32_t run_seed(uint64_t benchmark_seed, uint64_t position, uint32_t round)
{
    const uint64_t word = htole64(position << 32 | round);
    return (uint32_t)(XXH3_64bits_withSeed(&word, sizeof word, benchmark_seed) % INT32_MAX) + 1;
}

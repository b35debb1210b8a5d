#include "bench/records/results.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    hdx_error error;
    FILE *in = fuzz_open(data, size);
    experiment loaded;
    if (results_read(&loaded, in, FUZZ_NAME, &error)) {
        for (size_t i = 0; i < loaded.puzzle_count; i++)
            demand_valid_puzzle(loaded.puzzles[i].puzzle);
        for (size_t i = 0; i < loaded.run_count; i++)
            DEMAND(loaded.runs[i].puzzle < loaded.puzzle_count &&
                   loaded.runs[i].solver < loaded.solver_count);
        experiment_free(&loaded);
    } else {
        demand_clear_refusal(&error);
    }
    (void)fclose(in);
    return 0;
}

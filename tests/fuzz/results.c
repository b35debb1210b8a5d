#include "bench/records/results.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    hdx_error error;
    FILE *in = fuzz_open(data, size);
    experiment loaded;
    instance_buffer buffer;
    if (results_read(&loaded, in, FUZZ_NAME, &error)) {
        for (size_t i = 0; i < loaded.instance_count; i++)
            demand_valid_puzzle(experiment_instance(&loaded, i, &buffer));
        for (size_t i = 0; i < loaded.run_count; i++)
            DEMAND(experiment_run(&loaded, i).instance < loaded.instance_count &&
                   experiment_run(&loaded, i).solver < loaded.solver_count);
        experiment_free(&loaded);
    } else {
        demand_clear_refusal(&error);
    }
    (void)fclose(in);
    return 0;
}

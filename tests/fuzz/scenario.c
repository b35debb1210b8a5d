#include "generators/maps/scenario.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    hdx_error error;
    FILE *in = fuzz_open(data, size);
    map_scenario scenario = {0};
    if (scenario_read(in, FUZZ_NAME, &scenario, &error)) {
        DEMAND(scenario.count > 0 && scenario_file_name(scenario.map));
        const hdx_board bounds = {.rows = scenario.rows, .cols = scenario.cols};
        for (size_t i = 0; i < scenario.count; i++)
            DEMAND(hdx_board_contains(&bounds, scenario.entries[i].start) &&
                   hdx_board_contains(&bounds, scenario.entries[i].goal));
    } else {
        demand_clear_refusal(&error);
    }
    scenario_free(&scenario);
    (void)fclose(in);
    return 0;
}

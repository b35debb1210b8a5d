#include "heuristics/heuristic.h"

#include "support/error.h"

bool hdx_heuristic_open(hdx_heuristic_use *use, const hdx_heuristic *heuristic, hdx_error *error)
{
    use->heuristic = heuristic;
    use->data = heuristic->data_size ? calloc(1, heuristic->data_size) : NULL;
    return use->data || !heuristic->data_size || HDX_FAIL_MEMORY(error);
}

bool hdx_heuristic_prepare(hdx_heuristic_use *use, hdx_space *space)
{
    return !use->heuristic->prepare || use->heuristic->prepare(use, space);
}

void hdx_heuristic_finish(hdx_heuristic_use *use)
{
    if (use->heuristic && use->heuristic->finish)
        use->heuristic->finish(use);
}

#include "bench/problem/result.h"

enum {
    DIGEST_BITS = 52, /* those of a double's fraction */
    DIGEST_SHIFT = 148,
};

#define DIGEST_ONE (UINT64_C(1) << DIGEST_BITS)

run_result result_of_stop(hdx_stop stop, const char *reason)
{
    run_result made = {.stop = stop,
                       .exit_status = NO_EXIT_STATUS,
                       .answer = NO_ANSWER,
                       .lower = NO_BOUND,
                       .upper = NO_SOLUTION,
                       .reason = reason};
    for (size_t metric = 0; metric < MOST_METRICS; metric++)
        made.metrics[metric] = NAN;
    return made;
}

run_result result_of_record(const hdx_record *record)
{
    run_result made = result_of_stop(record->stop, record->reason);
    made.answer = cost_of_answer(record->answer);
    if (record->lower > 0 || record->upper == 0)
        made.lower = cost_of_distance(record->lower);
    made.upper = cost_of_distance(record->upper);
    made.solution = record->upper == HDX_INFINITE ? NULL : record->moves;
    made.improvements = record->improvements;
    made.improvement_count = record->improvement_count;
    for (hdx_metric metric = 0; metric < HDX_METRIC_COUNT; metric++)
        if (record->metrics[metric] != HDX_ABSENT)
            made.metrics[metric] = fmin((double)record->metrics[metric], LARGEST_AMOUNT);
    return made;
}

double cost_of_answer(int64_t answer)
{
    return answer >= 0 ? (double)answer : answer == HDX_ANSWER_UNSOLVABLE ? NO_SOLUTION : NO_ANSWER;
}

int64_t answer_of_cost(double cost)
{
    return isnan(cost) ? HDX_ANSWER_UNKNOWN : hdx_answer_of_distance(distance_of_cost(cost));
}

double cost_of_distance(uint32_t distance)
{
    return distance == HDX_INFINITE ? NO_SOLUTION : distance;
}

uint32_t distance_of_cost(double cost)
{
    return cost >= HDX_INFINITE ? HDX_INFINITE : cost > 0 ? (uint32_t)cost : 0;
}

double answer_of_hash(uint64_t hash)
{
    return ldexp((double)(DIGEST_ONE + hash % DIGEST_ONE), DIGEST_SHIFT);
}

uint64_t hash_of_answer(double answer)
{
    return (uint64_t)ldexp(answer, -DIGEST_SHIFT) % DIGEST_ONE;
}

/* Answers as files and users write them: a number of moves, or one of these. */
#ifndef HDX_SUPPORT_ANSWER_H
#define HDX_SUPPORT_ANSWER_H

#include "holedox.h"

enum {
    HDX_ANSWER_UNSOLVABLE = -1,
    HDX_ANSWER_UNKNOWN = -2,
};

/* An answer as a bound: unsolvable is further than any number of moves. */
static inline uint32_t hdx_distance_of_answer(int64_t answer)
{
    return answer == HDX_ANSWER_UNSOLVABLE ? HDX_INFINITE : (uint32_t)answer;
}

static inline int64_t hdx_answer_of_distance(uint32_t distance)
{
    return distance == HDX_INFINITE ? HDX_ANSWER_UNSOLVABLE : (int64_t)distance;
}

#endif

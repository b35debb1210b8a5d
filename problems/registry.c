#include "problems/snake/snake.h"
const problem *problem_default(void)
{
    return &snake_problem;
}
const problem *problem_described(const json_t *d, hdx_error *e)
{
    return 0;
}

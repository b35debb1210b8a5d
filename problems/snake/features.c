#include "problems/snake/features.h"

#include <math.h>

#include "generators/builder/flood.h"

/* To three decimals, so that --where can name a value as it is printed. */
static double ratio_of(double top, double bottom)
{
    return round(1000 * top / bottom) / 1000;
}

double puzzle_stone_share(const hdx_puzzle *puzzle)
{
    const hdx_board *board = puzzle->board;
    return ratio_of(hdx_board_count_stones(board), (double)board->rows * board->cols);
}

static double distance_round(const hdx_puzzle *puzzle, uint32_t frozen)
{
    flood field = {0};
    uint32_t distance;
    const bool ok = flood_head_distance(&field, puzzle, frozen, &distance, &(hdx_error){0});
    flood_free(&field);
    return ok && distance != HDX_INFINITE ? (double)distance : NAN;
}

double puzzle_exit_distance(const hdx_puzzle *puzzle)
{
    return distance_round(puzzle, 0);
}

double puzzle_body_detour(const hdx_puzzle *puzzle)
{
    const double frozen = distance_round(puzzle, puzzle->length - 1);
    return isnan(frozen) ? NAN : frozen - puzzle_exit_distance(puzzle);
}

double puzzle_head_room(const hdx_puzzle *puzzle)
{
    flood field = {0};
    const bool ok = flood_from_head(&field, puzzle, &(hdx_error){0});
    const double room = ok ? (double)field.reached_count - 1 : NAN;
    flood_free(&field);
    return room;
}

double puzzle_room_ratio(const hdx_puzzle *puzzle)
{
    return ratio_of(puzzle_head_room(puzzle), puzzle->length);
}
